"""How many senses `lexsem induce` finds in sets of uses whose true number is known."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import combinations

import numpy as np
import pandas as pd

from lexsem.datasets.induction.noun_uses import (
    Uses,
    disguised,
    europarl_texts,
    noun_sentences,
    wikipedia_texts,
    word_salad,
)
from lexsem.datasets.inventories.wordnet import wordnet_reader
from lexsem.evaluation.intervals import mean_interval
from lexsem.experiments.experiment import Experiment, ResultRow, require_packages, scored
from lexsem.experiments.induction.defaults import senseval_sample
from lexsem.experiments.induction.systems import DISTILBERT, substitute_items
from lexsem.induction import LayeredSenseModel, extract_features, fit_each
from lexsem.induction.layers import Item
from lexsem.workflows import sense_layers

# Frequent words with one sense in all of WordNet, less people's names, in the order of a hash.
# The thresholds were set on the words that alternate with these, and on "Kosovo".
_NOUNS = {
    "Wikipedia": """moscow belgium disease december legacy movie mayor rugby nitrogen habitat
        propaganda income spain india february dialect germany norway museum daughter oxygen iraq
        comet software""",
    "Europarl": """rapporteur solidarity amsterdam consumer opportunity treaty unemployment
        poverty tourism""",
}
_TEXTS = {"Wikipedia": wikipedia_texts, "Europarl": europarl_texts}
_SIZES = {"Default": (30, 100, 400), "Substitutes": (30, 100), "No word vectors": (100,)}
_LARGER_SHARES = (0.5, 0.75)
_N_SALADS = 4
_RIGHT = {"One": (1, 1), "Two": (2, 3), "Six": (4, 16), "No ": (1, 1)}  # by a set's name
Describe = Callable[[Uses], list[Item]]
Sets = Iterator[tuple[str, list[Item]]]


@cache
def _sentences(corpus: str) -> dict[str, Uses]:
    return noun_sentences(_TEXTS[corpus](), _NOUNS[corpus].split(), max(_SIZES["Default"]))


def _mixed(first: list[Item], second: list[Item], size: int, turn: int) -> list[Item]:
    larger = int(size * _LARGER_SHARES[turn % 2])
    return first[:larger] + second[: size - larger]


def _noun_sets(corpus: str, describe: Describe, sizes: tuple[int, ...]) -> Sets:
    """Two nouns are two plain senses if WordNet files them apart, as it does places and times."""
    most, wordnet = max(sizes), wordnet_reader()
    uses = {noun: _sentences(corpus)[noun][:most] for noun in _NOUNS[corpus].split()}
    shown = {noun: describe(uses[noun]) for noun in uses}
    hidden = {n: describe(disguised(uses[n][: int(most * max(_LARGER_SHARES))])) for n in uses}
    salads = [describe(word_salad(found)) for found in list(uses.values())[:_N_SALADS]]
    nouns, field = list(uses), {noun: wordnet.synsets(noun)[0].lexname() for noun in uses}
    pairs = [
        (a, b) for a, b in zip(nouns, nouns[1:] + nouns[:1], strict=True) if field[a] != field[b]
    ]
    for size in sizes:
        yield from ((f"One noun, {corpus}", items[:size]) for items in shown.values())
        yield from (("No structure", items[:size]) for items in salads)
        for turn, (a, b) in enumerate(pairs):
            yield f"Two nouns, {corpus}", _mixed(hidden[a], hidden[b], size, turn)
        if size >= 100:
            for six in np.reshape(nouns, (-1, 6)):
                yield "Six nouns", [item for noun in six for item in hidden[noun][: size // 6]]


def _senseval_sets(describe: Describe, size: int = 100) -> Sets:
    for occurrences, senses in senseval_sample(10**6).values():
        by_sense = pd.Series(occurrences, dtype=object).groupby(np.array(senses))
        pools = [describe(list(uses)[:size]) for _, uses in by_sense if len(uses) >= size]
        yield from (("One sense, Senseval", items) for items in pools)
        for turn, pair in enumerate(combinations(pools, 2)):
            yield "Two senses, Senseval", _mixed(*pair, size, turn)


def _describer(system: str) -> Describe:
    if system == "Substitutes":
        require_packages("transformers")
        return substitute_items
    layers = sense_layers("en" if system == "Default" else "simplemma:en")
    return partial(extract_features, layers=layers)


def _run(system: str) -> list[ResultRow]:
    describe, sizes = _describer(system), _SIZES[system]
    sets = [
        *_noun_sets("Wikipedia", describe, sizes),
        *_noun_sets("Europarl", describe, (80,)),
        *_senseval_sets(describe),
    ]
    models = fit_each(LayeredSenseModel(), {str(n): items for n, (_, items) in enumerate(sets)})
    found = pd.DataFrame(
        (kind, len(items), len(model.shares_), model.distinctness_)
        for (kind, items), model in zip(sets, models.values(), strict=True)
    ).set_axis(["kind", "size", "senses", "distinctness"], axis=1)
    found["right"] = [
        100 * (_RIGHT[k[:3]][0] <= n <= _RIGHT[k[:3]][1]) for k, _, n, _ in found.values
    ]
    rows = []
    for kind, group in found.groupby("kind"):
        row = partial(scored, kind, system, n=len(group))
        rows += [row("right (%)", mean_interval(group.right)), row("senses", group.senses.mean())]
        rows.append(row("one sense (%)", 100 * (group.senses == 1).mean()))
        rows.append(row("distinctness", group.distinctness.median()))
        for size, part in group.groupby("size") if kind.endswith("Wikipedia") else ():
            rows.append(
                scored(f"{kind}, {size} uses", system, "right (%)", part.right.mean(), len(part))
            )
    return rows


EXPERIMENT = Experiment(
    name="sense-counts",
    summary="senses found where there are known to be one, two or six; needs transformers",
    minutes=15,
    quick=False,
    data=["senseval", "wikispeedia", "europarl_raw", "wordnet", "omw-1.4", "en_core_web_lg"],
    steps=list(_SIZES),
    run=_run,
    settings=LayeredSenseModel().get_params() | {"network": DISTILBERT},
    tolerance={"right (%)": 15, "one sense (%)": 15, "senses": 0.5, "distinctness": 0.05},
)
