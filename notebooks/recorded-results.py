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
# How good are the commands' defaults, and what do they cost? These tables were not computed when the
# book was built. Each was recorded by the [`lexsem reproduce`](../book/manual/datasets.md) command
# under its heading, and is read from `data/results/`. Brackets hold 95% intervals.

# %% tags=["remove-cell"]
import matplotlib.pyplot as plt
import pandas as pd

from lexsem import plots
from lexsem.alignment.stability import MIN_STABILITY
from lexsem.experiments.tables import recorded, table

plots.use_style()


def values(rows):
    return rows.set_index(["metric", "system", "dataset"]).value.sort_index()


# %% [markdown]
# Part 1's tables stand in its chapters: [the paper's models and the sampler's speed](1c-comparable-text.ipynb),
# and [the defaults of `topics` and `translate`](1d-beyond-topics.ipynb). So do Part 2's:
# [`senses` and `similarity`](2b-wikipedia-senses.ipynb), [other languages](2c-across-languages.ipynb),
# [`disambiguate`](2d-choosing-senses.ipynb), and [clusters, domains and hypernyms](2e-organising-senses.ipynb).
#
# ## Inducing senses from few uses
#
# `lexsem reproduce induction-by-size`
#
# The score is [Part 3's](3a-sense-induction.ipynb) mapping accuracy, averaged over its four words, so
# it is a development score. Each of four seeds draws its own sample of uses.

# %% tags=["remove-input"]
rows = recorded("induction-by-size")
score = values(rows)["accuracy"]
assert score["Default", "100 uses"] < score["Default", "400 uses"] < score["Default", "2,000 uses"]
table(rows)

# %% [markdown]
# ## Aligning English with Spanish
#
# `lexsem reproduce alignment`
#
# The vectors are [Part 4's](4a-density-matching.ipynb), and the test words are MUSE's
# {cite:p}`conneau2018`. The dictionary is MUSE's 5,000 training words. P@1 is on the covered words.
# With fewer candidates and other vectors than the papers', it is not comparable with theirs.

# %% tags=["remove-input"]
rows = recorded("alignment")
assert rows.query("metric == 'P@1'").value.agg(lambda p: p.max() - p.min()) < 4
table(rows, columns="metric")

# %% [markdown]
# ### Knowing when it has failed
#
# `lexsem reproduce alignment-check`
#
# We align English with Spanish and Spanish with Italian, with 500 or 4,000 words and in 50 or 300
# dimensions, from three kinds of start. Some of these maps work and some do not. P@1 is on MUSE's
# training words, linked through English for the second pair. The threshold was chosen on runs like these.

# %% tags=["remove-input"] mystnb={"figure": {"caption": "Stability, which needs no dictionary, against accuracy. `lexsem align` refuses maps to the left of the dashed line.", "name": "stability"}, "image": {"alt": "A scatter plot. Every map left of the line has an accuracy near zero, and every map to its right an accuracy above fifty."}}
runs = values(recorded("alignment-check")).unstack("metric")
assert ((runs.stability >= MIN_STABILITY) == (runs["P@1"] > 50)).all()
assert not runs["P@1"].between(5, 50).any()
for (start, points), marker in zip(runs.groupby("system"), "o^s", strict=True):
    plt.scatter(points.stability, points["P@1"], marker=marker, alpha=0.8, label=f"From {start}")
plt.axvline(MIN_STABILITY, color=plots.GREY, linestyle="--", linewidth=1)
plt.gca().set(xlabel="Stability", ylabel="P@1")
plt.legend(loc="lower right")
plt.show()

# %% [markdown]
# In {numref}`stability` the line separates the two groups. The start from no word pairs succeeds between
# Spanish and Italian, and fails between English and Spanish.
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
