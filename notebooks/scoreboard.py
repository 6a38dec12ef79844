# ---
# jupyter:
#   jupytext:
#     formats: ipynb,py:percent
#     notebook_metadata_filter: needs,-jupytext.text_representation
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Recorded results
#
# How good are the commands' defaults, and what do they cost? A recorded table is not computed when the
# book is built. It was written by [`lexsem reproduce`](../book/manual/datasets.md), and is read from
# `data/results/`.

# %% tags=["remove-cell"]
import pandas as pd

from lexsem import plots
from lexsem.experiments.tables import recorded, table

plots.use_style()

# %% [markdown]
# Part 1's tables stand in its chapters: [the paper's models and the sampler's speed](1c-comparable-text.ipynb),
# and [the defaults of `topics` and `translate`](1d-beyond-topics.ipynb). So do Part 2's:
# [`senses` and `similarity`](2b-wikipedia-senses.ipynb), [other languages](2c-across-languages.ipynb),
# [`disambiguate`](2d-choosing-senses.ipynb), and [clusters, domains and hypernyms](2e-organising-senses.ipynb).
# Part 3's are under [the paper's benchmark](3b-semeval-senses.ipynb) and [`induce`](3c-better-senses.ipynb),
# and Part 4's are under [`align`](4b-alignment-in-seconds.ipynb) and [its rivals](4c-aligners-on-trial.ipynb).
#
# ## Time and memory
#
# `lexsem reproduce command-costs`
#
# Each command ran once in a process of its own on two cores of an AMD EPYC, with `--jobs 1` where it
# has that option. Times include starting Python and loading the taggers. The size counts words in each
# language for the vector commands, which use synthetic vectors of 300 dimensions and 1,500 test
# words. It counts pairs of 3,000-character documents for `topics`, contexts for `induce`, pairs for
# `similarity`, words of text for `disambiguate`, and Wikispeedia's articles, as a dump, for `senses`.

# %% tags=["remove-input"]
rows = recorded("command-costs")
sized = rows[rows.dataset != "first run"]
costs = sized.pivot_table("value", "system", ["dataset", "metric"], sort=False)
sizes = sized.pivot_table("n", "system", "dataset", sort=False)
assert costs["ten times", "gigabytes"].max() < 3
columns = {
    (size, name): column.map(spec.format)
    for size in sizes
    for name, column, spec in [
        ("size", sizes[size], "{:,.0f}"),
        ("seconds", costs[size, "seconds"], "{:.0f}"),
        ("GB", costs[size, "gigabytes"], "{:.1f}"),
    ]
}
pd.DataFrame(columns).rename_axis(None)

# %% [markdown]
# Training an alignment looks only at frequent words, so more words cost little beyond reading them.
# `evaluate` grows most, since each candidate translation is compared with every source word.
#
# The first run of `senses`, `similarity` or `disambiguate` also builds all three vectors for WordNet's 82,115 noun
# synsets. From an empty cache, compilation included, that run costs:

# %% tags=["remove-input"]
first = rows[rows.dataset == "first run"]
table(first, "dataset", "metric")
