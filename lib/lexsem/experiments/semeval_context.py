"""The paper's context models, learned from Wikipedia and judged by SemEval's annotators."""

from collections.abc import Callable, Collection, Mapping
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from lexsem.datasets.annotation import annotate
from lexsem.datasets.cross_lingual_wsd import EDITIONS, load_cross_lingual_wsd
from lexsem.datasets.wikipedia_pairs import TAGGERS, WIKIPEDIA_DATA
from lexsem.evaluation.in_context import balanced_accuracy_by_noun
from lexsem.evaluation.intervals import mean_interval
from lexsem.evaluation.votes import by_votes, credit, distinct_translations, sole_match
from lexsem.experiments import wikipedia
from lexsem.experiments.europarl import MOST_FREQUENT
from lexsem.experiments.experiment import Experiment, Row, scored
from lexsem.model import best_first
from lexsem.text import CONTENT_POS
from lexsem.topics import FUSIONS, SIMILARITIES, BilingualLDA

# (noun, context, candidates) → each system's scores of those candidates
Scorer = Callable[[str, list[str], list[str]], Mapping[str, np.ndarray]]
Scores = Mapping[str, pd.DataFrame]  # system → noun × metric

_TABULATED = [(fusion, s) for s in ("bhattacharyya", "cue") for fusion in FUSIONS]
_SIZES = (1, 2, 5, 10)
_VARIATIONS: dict[str, dict[str, Any]] = {
    **{f"M={m or 'all'}": {"n_context": m} for m in (*_SIZES, None)},
    **{f"unsorted M={m}": {"n_context": m, "sort": False} for m in sorted((3, *_SIZES))},
    **{f"λ={weight}": {"context_weight": weight} for weight in (0.1, 0.3, 0.5, 0.7, 1.0)},
    "100 topics": {"top_topics": 100},
}


@cache
def _items(part: str) -> pd.DataFrame:
    items = load_cross_lingual_wsd(part)
    return items.assign(tokens=annotate(items.sentence.tolist(), TAGGERS["en"].name))


@cache
def _candidates() -> dict[str, tuple[list[str], list[str]]]:
    """For each noun: its development translations that occur as French nouns, and the distinct."""
    french = wikipedia.paper_model(min(wikipedia.TOPIC_COUNTS)).target_vocabulary_.ids
    return {
        noun: ([t for t in by_votes(votes) if t in french], distinct_translations(votes, french))
        for noun, votes in _items("development").groupby("noun").votes
    }


def _evaluate(scorer: Scorer, part: str, pos: Collection[str]) -> Scores:
    records = []
    for item in _items(part).itertuples():
        candidates, distinct = _candidates()[item.noun]
        gold = sole_match(item.votes, distinct) if len(distinct) > 1 else None
        context = [t.lemma for t in item.tokens if t.pos in pos or t.lemma == item.noun]
        for system, scores in scorer(item.noun, context, candidates).items():
            ranked = [candidates[i] for i in best_first(scores)]
            chosen = next((t for t in ranked if t in distinct), None)
            official = credit(ranked[:1], item.votes), credit(ranked[:5], item.votes)
            records.append((system, item.noun, gold, chosen, *official, 100 * (official[0] > 0)))
    official_metrics = ["best", "out-of-five", "accuracy"]
    table = pd.DataFrame(records, columns=["system", "noun", "gold", "chosen", *official_metrics])
    by_system = {}
    for system, answers in table.groupby("system", sort=False):
        clear = answers[answers.groupby("noun").gold.transform("nunique") > 1].dropna(subset="gold")
        by_system[system] = answers.groupby("noun")[official_metrics].mean()
        by_system[system]["balanced accuracy"] = balanced_accuracy_by_noun(clear, clear.chosen)
    return by_system


def _rows(dataset: str, scores: Scores) -> list[Row]:
    """`n` counts nouns, which is also what the intervals resample."""
    return [
        scored(dataset, system, metric, mean_interval(values.dropna()), values.count())
        for system, table in scores.items()
        for metric, values in table.items()
    ]


def _paper_scorer(model: BilingualLDA, systems: Mapping[str, Mapping[str, Any]]) -> Scorer:
    def score(noun: str, context: list[str], candidates: list[str]) -> dict[str, np.ndarray]:
        occurrence = model.in_context(noun, context, candidates)
        return {name: occurrence.score(**options) for name, options in systems.items()}

    return score


def _paper_systems(similarities: Collection[str]) -> dict[str, dict[str, Any]]:
    systems: dict[str, dict[str, Any]] = {}
    for similarity in similarities:
        systems[f"none, {similarity}"] = {"similarity": similarity, "n_context": 0}
        systems |= {f"{f}, {similarity}": {"similarity": similarity, "fusion": f} for f in FUSIONS}
    return systems


def _contrasts(scores: Scores) -> Scores:
    """The paper's claims as differences within each noun, averaged over the models it tabulates."""

    def mean(variation: str = "", fusions: Collection[str] = FUSIONS, by: str = "") -> pd.DataFrame:
        models = [(f, s) for f, s in _TABULATED if f in fusions and by in ("", s)]
        return sum(scores[f"{f}, {s}{variation}"] for f, s in models) / len(models)

    alone = (scores["none, bhattacharyya"] + scores["none, cue"]) / 2
    return {
        **{f"{f.title()}-Fusion less no context": mean(fusions=[f]) - alone for f in FUSIONS},
        "Smoothed and Late less Direct": mean(fusions=FUSIONS[1:]) - mean(fusions=["direct"]),
        "Cue less Bhattacharyya": mean(by="cue") - mean(by="bhattacharyya"),
        "Three words less all": mean() - mean(", M=all"),
        "Sorted less unsorted": mean() - mean(", unsorted M=3"),
        "100 topics less all": mean(", 100 topics") - mean(),
    }


def _all_paper_scores(part: str) -> Scores:
    """Every variation at the largest K, and the tabulated models at the others."""
    *smaller, largest = sorted(wikipedia.TOPIC_COUNTS)
    systems = _paper_systems(SIMILARITIES)
    for fusion, similarity in _TABULATED:
        for label, options in _VARIATIONS.items():
            if fusion != "direct" or "context_weight" not in options:
                name = f"{fusion}, {similarity}"
                systems[f"{name}, {label}"] = systems[name] | options
    plain = _paper_systems(["bhattacharyya", "cue"]).items()
    by_size = {largest: systems} | {k: {f"{n}, K={k}": o for n, o in plain} for k in smaller}
    scores: dict[str, pd.DataFrame] = {}
    for n_topics, named in by_size.items():
        scorer = _paper_scorer(wikipedia.paper_model(n_topics), named)
        scores |= _evaluate(scorer, part, wikipedia.NOUNS)
    return scores


def _run_paper() -> list[Row]:
    development, test = map(_all_paper_scores, EDITIONS)
    differences = dict(_contrasts(test))
    winner = max(development, key=lambda name: development[name]["balanced accuracy"].mean())
    alone = test["none, cue" if ", cue" in winner else "none, bhattacharyya"]
    differences["Tuned less no context"] = test[winner] - alone
    parts = {"development": development, "test": test, "test, differences": differences}
    return [row for part, scores in parts.items() for row in _rows(part, scores)]


def _run_others() -> list[Row]:
    model = wikipedia.default_model()
    choices = {noun: model.choice(noun, listed) for noun, (listed, _) in _candidates().items()}

    def score(noun: str, context: list[str], candidates: list[str]) -> dict[str, np.ndarray]:
        return {
            MOST_FREQUENT: -np.arange(len(candidates)),
            "Default, no context": choices[noun].prior,
            "Default": choices[noun].probabilities(context),
            "Default, uniform prior": choices[noun].probabilities(context, "uniform"),
        }

    parts = {part: _evaluate(score, part, CONTENT_POS) for part in EDITIONS}
    gain = parts["test"]["Default, uniform prior"] - parts["test"]["Default, no context"]
    parts["test, differences"] = {"Uniform prior less no context": gain}
    rows = [row for part, scores in parts.items() for row in _rows(part, scores)]
    test = _items("test")
    within = [credit(_candidates()[i.noun][0], i.votes) > 0 for i in test.itertuples()]
    sizes = np.array([[len(listed) for listed in both] for both in _candidates().values()])
    facts = {
        "coverage": 100 * np.mean(within),
        "candidates a noun": sizes[:, 0].mean(),
        "distinct candidates a noun": sizes[sizes[:, 1] > 1, 1].mean(),
    }
    return rows + [scored("test", "Candidates", k, v, len(sizes)) for k, v in facts.items()]


_STEPS = {"the paper's models": _run_paper, "other systems": _run_others}
EXPERIMENT = Experiment(
    name="semeval-context",
    summary="English nouns into French, in SemEval's sentences, with topics from Wikipedia",
    minutes=20,
    quick=False,
    data=[*WIKIPEDIA_DATA, *EDITIONS.values()],
    steps=list(_STEPS),
    run=lambda step: _STEPS[step](),
    settings=BilingualLDA.paper(n_sweeps=wikipedia.N_SWEEPS).get_params() | {"M": 3, "λ": 0.9},
    tolerance={"best": 5, "out-of-five": 5, "accuracy": 12, "balanced accuracy": 12}
    | {"coverage": 1, "candidates a noun": 1, "distinct candidates a noun": 0.5},
)
