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
# # Aligners on trial
#
# Between English and Spanish, density matching improved a rough map and then made no difference: refinement
# led both to the same place. But {cite:t}`zhou2019` promise most for distant languages, and for those that
# inflect heavily. Is there a pair for which it matters?
#
# This chapter tries eight languages in both directions, takes the method apart, and asks how one can know
# that an alignment has failed without a dictionary to tell one so.
#
# ## Before you start
#
# You need the [two](4a-density-matching.ipynb) [chapters](4b-alignment-in-seconds.ipynb) before this one. You
# will learn to read coverage beside accuracy, to tell a better start from a better end, and to build a check
# that fitting cannot fool. Allow an hour to study it. It runs in seconds, as its real results are recorded.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from gensim.models import KeyedVectors
from myst_nb import glue

from lexsem import plots
from lexsem.alignment import Procrustes
from lexsem.alignment.stability import min_stability
from lexsem.experiments.alignment import LANGUAGES
from lexsem.experiments.claims import verdicts
from lexsem.experiments.tables import estimates, published, recorded, table

plots.use_style()
rows = recorded("alignment")
outward, inward = [f"en-{code}" for code in LANGUAGES], [f"{code}-en" for code in LANGUAGES]


def scores(metric):
    return rows[rows.metric == metric].pivot_table("value", "system", "dataset", sort=False)


def tidy(frame):
    return frame.map("{:.1f}".format).replace("nan", "").rename_axis(index=None, columns=None)


# %% [markdown]
# ## The test
#
# MUSE {cite:p}`conneau2018` lists translations for 5,000 training words and the next 1,500 test words, in
# each direction. The papers use 200,000 fastText vectors a language. **Ours are not theirs**: we have up to
# 20,000 a language, from spaCy's pipelines for Spanish, French, German, Italian, Finnish, Greek, Japanese and
# Chinese. Fewer candidates make the task easier, and vectors from unlike text make it harder. Only the
# Spanish and German splits are MUSE's own files; we cut the others from its full dictionaries by the same rule.
#
# A test word is *covered* if it has a vector, and so has one of its translations. P@1 can be taken over those
# or over all. By hand: if 750 of 1,500 words are covered and 300 are right, the first is 40 and the second 20.
# Papers report the first. Here are both for our default, as recorded by `lexsem reproduce alignment`.

# %%
p_at_1 = scores("P@1")
both = {"Coverage": scores("coverage").loc["All"], "P@1, covered words": p_at_1.loc["Default"]}
both = pd.DataFrame(both | {"P@1, all words": scores("P@1, all words").loc["Default"]}).T
assert np.allclose((both.iloc[0] * both.iloc[1] / 100)[outward], both.iloc[2][outward], atol=0.01)
pd.concat(
    {
        "From English": tidy(both[outward]).set_axis(LANGUAGES, axis=1),
        "Into English": tidy(both[inward]).set_axis(LANGUAGES, axis=1),
    }
)

# %% [markdown]
# Half the Finnish test words, and most of the Chinese, are out of reach, whatever the method. From here on P@1 is over covered words.
#
# ## The rivals
#
# You have met Procrustes, refinement and VecMap's re-weighting. Two more complete the field. VecMap's own
# *self-learning* {cite:p}`artetxe2018` hides most candidate pairs at random, to shake a map out of a poor
# start. *RCSLS* {cite:p}`joulin2018` runs gradient descent on the CSLS scores of a dictionary's pairs. These
# are slow, so they ran on Spanish and Finnish only, the former with 4,000 words and a fifth of its patience.
# Adversarial training ran on Spanish alone, and [failed](4b-alignment-in-seconds.ipynb).
#
# DeMa-BWE by Adam has the authors' variances and weights for each language, but 600 steps from a Procrustes
# start. Every system uses words spelled alike, except Procrustes, VecMap and RCSLS when they have the dictionary.

# %% tags=["remove-input"]
free = p_at_1[~p_at_1.index.str.startswith("Dictionary")]
assert (free.loc["Default"] > free.max() - 0.5).drop("zh-en").all()
worst = rows.query("metric == 'P@1'").eval("(high - low) / 2")
glue("margins", f"{worst.median():.0f}", display=False)
tidy(p_at_1[outward])

# %% tags=["remove-input"]
assert p_at_1.loc["Dictionary: VecMap", "en-zh"] > p_at_1.loc["Dictionary: default", "en-zh"] + 3
tidy(p_at_1[inward].dropna(how="all"))

# %% [markdown]
# A score's 95% interval reaches about {glue:text}`margins` points each way. Without a dictionary the default is
# first or level everywhere but from Chinese. With one it does well too, except into Chinese, where VecMap's single
# step is clearly better. A dictionary adds little for the close languages, and much for Finnish and Chinese.
#
# ## What density matching adds
#
# All systems answer the same words, so we can compare each with Procrustes word by word.

# %% tags=["remove-input"] mystnb={"figure": {"caption": "What the closed-form solver adds to Procrustes on identical words, before and after both are refined, with 95% intervals. The two scales differ.", "name": "density-gains"}, "image": {"alt": "Two panels of dots. Before refinement every direction gains, Greek and Japanese by thirty to fifty points. After it only Finnish and Chinese are clear of zero."}}
gains = rows.query("metric == 'gain'").groupby("system")
clear = {name: set(part.dataset[part.low > 0]) for name, part in gains}
assert len(clear["Closed form"]) == 16 and clear["Closed form, refined"] == {
    "fi-en",
    "en-zh",
    "zh-en",
}
assert len(clear["Adam"]) == 13 and clear["Adam, refined"] == {"en-it", "en-fi", "fi-en"}
panels = {"Before refinement": "Closed form", "After refinement": "Closed form, refined"}
panels = {title: estimates(gains.get_group(name), "dataset") for title, name in panels.items()}
plots.intervals(panels, "Points of P@1 gained", reference=0, share_scale=False)
plt.show()

# %% [markdown]
# The left of {numref}`density-gains` is the paper's promise come true. Greek, Japanese and Chinese share few
# spellings with English, so their first map is poor, and density matching repairs it. But so does refinement.
# On the right a gain survives only for Finnish and Chinese, the two hardest pairs.
# Adam tells the same story, with gains after refinement for Finnish and into Italian, and a loss from
# Japanese. Among sixteen comparisons, one or two such results may be chance.
#
# So density matching is another way to climb the same hill. It adds something only where refinement
# stops far short of what a dictionary gives.
#
# ### Retrieval

# %% tags=["remove-input"]
by_method = {
    "Nearest neighbour": scores("P@1, nearest"),
    "CSLS": p_at_1,
    "CSLS-D": scores("P@1, csls-d"),
}
four = list(by_method["CSLS-D"].index)
assert (
    (by_method["CSLS"] > by_method["Nearest neighbour"].reindex(p_at_1.index))
    .loc[four]
    .all(axis=None)
)
means = pd.DataFrame({name: frame.loc[four].mean(axis=1) for name, frame in by_method.items()})
assert (means["CSLS-D"] - means["CSLS"]).abs().max() < 0.5
tidy(means)

# %% [markdown]
# These are means over the sixteen directions. CSLS beats nearest neighbour in every one. CSLS-D adds nothing,
# though its rank penalty has less to work with among 20,000 words than among 200,000. The folded table has
# each direction.

# %% tags=["hide-output", "remove-input"]
nearest, csls, csls_d = (tidy(frame.loc[four, outward + inward].T) for frame in by_method.values())
(nearest + " / " + csls + " / " + csls_d).rename_axis(columns="Nearest / CSLS / CSLS-D")

# %% [markdown]
# ### Taking it apart
#
# `lexsem reproduce alignment-ablations` removes one ingredient at a time from DeMa-BWE by Adam.

# %% tags=["remove-input"]
ablations = recorded("alignment-ablations").query("metric == 'P@1'")
seeds = ablations.system.str.startswith("Seed")
left = ablations.pivot_table("value", "system", "dataset")
change = left - left.loc["Whole"]
assert change.loc[["No back-translation", "Unconditional weights"]].abs().max(axis=None) < 1
assert (
    change.loc["No density matching", "en-es"] < -10
    and left.loc["Random start, no identical words"].max() < 1
)
five = left[left.index.str.match("Seed|Whole")]["en-fi, refined"]
glue("seed-range", f"{five.min():.1f} to {five.max():.1f}", display=False)
table(ablations[~seeds])

# %% [markdown]
# Without the density term, Adam overfits the identical words and loses much of its Spanish start. Back-translation
# and the rank weights change nothing on this schedule. From a random start, 600 steps learn little: refinement
# rescues Spanish, but only because it brings the identical words back. With none at all, both languages fail.
# Four times the steps barely help Finnish. Over five seeds its refined score runs from {glue:text}`seed-range`, so
# differences of a point or two in that column are noise.
#
# ## Similarity across languages
#
# SemEval-2017 {cite:p}`camacho2017` has people's ratings for pairs of words in two languages. We correlate
# them with cosines in the shared space, on the pairs of single words that we cover. The last two rows are from
# {cite:t}`conneau2018`, with fastText's vectors.

# %% tags=["remove-input"]
pearson = rows.query("metric == 'Pearson'")
refined = scores("Pearson").filter(like="refined", axis=0)
assert (refined.max() - refined.min()).max() < 0.02
theirs = published("conneau2018").filter(like="SemEval").unstack(0).map("{:.2f}".format)
covered = (
    scores("coverage").filter(like="SemEval").map("{:.0f}%".format).rename({"All": "Coverage"})
)
shown = pd.concat([covered, table(pearson, spec=".2f"), theirs.rename("Published: {}".format)])
shown.rename(columns=lambda name: name[-5:]).rename_axis(index=None, columns=None)

# %% [markdown]
# This test hardly tells the methods apart: a map can put a word in the right neighbourhood and still miss its translation.
#
# ## Knowing that it has failed
#
# The paper's label-free *quality* is the mean cosine of words with their chosen translations. Watch it align two
# clouds of pure noise.

# %% tags=["digits-vary"]
rng = np.random.default_rng(0)


def cloud(prefix, points):
    vectors = KeyedVectors(points.shape[1])
    vectors.add_vectors([f"{prefix}{n}" for n in range(len(points))], points)
    return vectors


points, noise = rng.normal(size=(2, 400, 100))
known = [(f"a{n}", f"b{n}") for n in range(150)]
targets = {"A noisy copy": points + noise, "Unrelated": noise}
fits = {
    k: Procrustes(verify=False).fit(cloud("a", points), cloud("b", v), known)
    for k, v in targets.items()
}
assert (
    fits["Unrelated"].quality_ > 0.4
    and fits["Unrelated"].stability_ < 0.1 < 0.5 < fits["A noisy copy"].stability_
)
pd.DataFrame(
    {k: {"Quality": m.quality_, "Stability": m.stability_} for k, m in fits.items()}
).T.round(2)

# %% [markdown]
# A rotation has thousands of parameters, enough to bring any two clouds fairly close. But then each pair is close
# only because it was fitted. So we refit the rotation to just $d$ of the map's own pairs, and count how many of the
# others come back. That is its *stability*. Here are both figures for every run of this part, with those of
# `lexsem reproduce alignment-check`, which adds small spaces, narrow spaces and random anchors.

# %% tags=["remove-input"] mystnb={"figure": {"caption": "Two label-free figures against P@1, over all recorded runs. `lexsem align` refuses a map to the left of the dashed line.", "name": "stability"}, "image": {"alt": "Two scatter plots. Failed maps have qualities as high as good ones. Stability rises steadily with accuracy, and every failed map is left of the line."}}
names = ["alignment", "alignment-ablations", "alignment-check", "alignment-speed"]
runs = pd.concat(map(recorded, names), keys=names, names=["table"]).reset_index()
runs = runs.pivot_table("value", ["table", "dataset", "system"], "metric").dropna(
    subset="stability"
)
passed = runs.stability >= min_stability(300)
assert runs["P@1"][passed].min() > 15 and runs["P@1"][~passed].max() < 25
assert runs.quality[runs["P@1"] < 5].max() > runs.quality[runs["P@1"] > 70].median()
glue("n-runs", f"{len(runs)}", display=False)
glue("worst-passed", f"{runs['P@1'][passed].min():.0f}", display=False)
glue("best-refused", f"{runs['P@1'][~passed].max():.0f}", display=False)
figure, row = plt.subplots(1, 2, sharey=True)
for axes, name in zip(row, ["quality", "stability"], strict=True):
    axes.scatter(runs[name], runs["P@1"], s=12, alpha=0.6, linewidths=0)
    axes.set_xlabel(name.capitalize())
row[1].axvline(min_stability(300), color=plots.GREY, linestyle="--", linewidth=1)
row[0].set_ylabel("P@1")
plt.show()

# %% [markdown]
# In {numref}`stability` quality cannot tell a failure from a success, and stability can. Of {glue:text}`n-runs`
# runs, the worst that passes has a P@1 of {glue:text}`worst-passed`, and the best that is refused has
# {glue:text}`best-refused`. The line was drawn on Spanish and Italian, before the other languages were tried.
#
# ## What reproduced
#
# **We have not run the paper's schedule**, for want of a GPU and of fastText's vectors. Ours has one step for each
# 250 of theirs, so a failure here counts for less than a success. The [manual](../book/manual/align.md#the-papers-settings)
# says how to run theirs. We could check the paper's abstract and its code, but not its tables, so we quote none of its scores.
# The claims that go beyond the abstract are as we recall them.
#
# The [scoreboard](scoreboard.ipynb) has the figures behind each verdict.

# %% tags=["remove-input"]
verdicts(4)

# %% [markdown]
# That is the last of the four methods. The [closing chapter](5a-head-to-head.ipynb) sets them all one task.
#
# ## Take-aways
#
# - Give coverage with accuracy. A small vocabulary raises one by lowering the other.
# - A method that improves the start may not improve the end. Compare whole pipelines.
# - A score that was optimised cannot also be the check. Hold something out, even when there are no labels.
#
# ## Exercises
#
# ````{exercise} CSLS-D in disguise
# :label: csls-d-is-csls
# Show that for unit vectors, $\sigma^2$ times CSLS-D is CSLS less $2 \sigma^2 \lvert \ln r_x - \ln r_y \rvert / \tau$.
# How large is that penalty, with the paper's settings, for words of ranks 5,000 and 20,000?
# ````
#
# ````{solution} csls-d-is-csls
# :class: dropdown
# The log-density is $-\lVert u - y \rVert^2 / 2\sigma^2 = (\cos - 1) / \sigma^2$. CSLS-D takes it twice and subtracts
# two of its means, so the constants cancel and leave CSLS over $\sigma^2$. The penalty is $0.01 \ln 4 \approx 0.014$,
# which can only break near ties.
# ````
#
# ````{exercise} Two denominators
# :label: my-denominators
# Write `my_scores(answers, gold, targets)`. `answers` maps each source word that has a vector to its first translation,
# `gold` maps every test word to its right ones, and `targets` is the target vocabulary. Return coverage, P@1 on covered
# words and P@1 on all words, as fractions. Pass it to `check_scores`.
# ````


# %%
def check_scores(function):
    gold = {
        "dog": {"perro"},
        "cat": {"gato", "gata"},
        "yak": {"yak"},
        "gnu": {"ñu"},
        "cow": {"vaca"},
    }
    answers = {"dog": "perro", "cat": "gata", "gnu": "vaca", "cow": "gato"}
    coverage, on_covered, on_all = function(answers, gold, {"perro", "gato", "gata", "vaca", "yak"})
    assert np.isclose(coverage, 3 / 5), "A covered word needs a vector, and a translation with one."
    assert np.isclose(on_covered, 2 / 3), "Any listed translation is right."
    assert np.isclose(on_all, 2 / 5), "Count the words that are not covered as wrong."
    print("Correct.")


# %% [markdown]
# ````{solution-start} my-denominators
# :class: dropdown
# ````


# %%
def my_scores(answers, gold, targets):
    covered = [word for word in gold if word in answers and gold[word] & targets]
    right = sum(answers[word] in gold[word] for word in covered)
    return len(covered) / len(gold), right / len(covered), right / len(gold)


check_scores(my_scores)

# %% [markdown]
# ````{solution-end}
# ````
#
# ````{exercise} Fooling stability
# :label: fool-stability
# Repeat the experiment on noise in 8, 16 and 50 dimensions. How high does the stability of unrelated clouds go? Compare
# it with `min_stability`. What if both clouds consist of a few tight clusters? This one is open.
# ````
