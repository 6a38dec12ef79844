"""The evidence for each candidate sense of each target word."""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lexsem.arrays import unit
from lexsem.errors import InputError
from lexsem.nasari.base import SenseVectors
from lexsem.nasari.disambiguation.context import Context, TargetBlock, Words, as_tokens, blocks
from lexsem.nasari.disambiguation.encoded import ENCODER_CLUES, SENSE_VECTOR, encoder_clues
from lexsem.nasari.disambiguation.plurals import plural_odds
from lexsem.nasari.disambiguation.tagged import TaggedText
from lexsem.nasari.disambiguation.tagger import COUNT_CLUES, TAGGER_CLUES, SenseTagger
from lexsem.nasari.disambiguation.walks import visits_from
from lexsem.nasari.graph import SenseGraph
from lexsem.nasari.lexicon import term
from lexsem.nasari.mapping import translate_terms
from lexsem.nasari.pages import TermCounts
from lexsem.nasari.senses import Nasari
from lexsem.parallel import parallel_map, workers
from lexsem.text import Occurrence, Token

CLUES = {
    "prior": ("prior", "lower-case name"),
    "NASARI": ("near words", "near senses", "wide senses", "whole text"),
    "graph": ("degree", "walk"),
    "tagger": TAGGER_CLUES,
}
# For an inventory of all word classes
WORD_CLUES = CLUES | {
    "NASARI": (*CLUES["NASARI"], "wide nouns", "subject", "object"),
    "tagger": (*TAGGER_CLUES, *COUNT_CLUES),
    "encoder": ENCODER_CLUES,
    "sense vector": (SENSE_VECTOR,),
}
ALL_CLUES = tuple(clue for group in WORD_CLUES.values() for clue in group)


def gather_clues(
    model: SenseVectors,
    words: Words,
    targets: Sequence[int] | None = None,
    *,
    language: str | None = None,
    tagger: SenseTagger | None = None,
    clues: Collection[str] = ALL_CLUES,
    counted: TaggedText | None = None,
) -> pd.DataFrame:
    """`target row class` and the `clues`, for each candidate sense of each target.

    `target` numbers the targets from 0, `row` is a sense's position, and `class` its letter. A
    clue that the model cannot give is 0.

    Args:
        counted: a text whose tags are among the inventory's counts. They
            are taken out of the prior, as they must be whenever SemCor is trained or tested on.
    """
    return _gather(model, _passages([as_tokens(words, targets)]), language, tagger, clues, counted)


def gather_running_clues(
    model: SenseVectors,
    texts: Sequence[tuple[Sequence[Token], Sequence[int]]],
    *,
    language: str | None = None,
    tagger: SenseTagger | None = None,
    clues: Collection[str] = ALL_CLUES,
) -> pd.DataFrame:
    """`gather_clues` for the tokens and targets of several `texts`, numbered through.

    Their lemmas are a tagger's, so a plural may also have senses of its own, as "glasses" has.
    """
    return _gather(model, _passages(texts), language, tagger, clues, None, running=True)


def gather_clues_apart(
    model: SenseVectors,
    occurrences: Sequence[Occurrence],
    *,
    language: str | None = None,
    tagger: SenseTagger | None = None,
    clues: Collection[str] = ALL_CLUES,
) -> pd.DataFrame:
    """`gather_clues` for many short texts with one target each. None is context for another."""
    passages = [
        TargetBlock(tokens, [at], np.array([n])) for n, (tokens, at) in enumerate(occurrences)
    ]
    with workers(1):  # short texts spend their time in Python, where threads only queue
        return _gather(model, passages, language, tagger, clues, None)


def text_scores(
    model: Nasari,
    texts: Sequence[Sequence[str]],
    rows: ArrayLike,
    senses: np.ndarray,
    language: str,
    kind: str = "lexical",
) -> np.ndarray:
    """How well each of `senses` matches a whole text, whose terms are `texts[row]`."""
    counts = TermCounts.of([map(term, terms) for terms in texts])
    vectors = model.vectorise(translate_terms(counts, model.inventory_, language))
    return model.score_texts(vectors, rows, senses, kind)


def _passages(texts: Sequence[tuple[Sequence[Token], Sequence[int]]]) -> list[TargetBlock]:
    passages, n_before = [], 0
    for tokens, targets in texts:
        for span, held in blocks(len(tokens), targets):
            places = [targets[n] - span.start for n in held]
            passages.append(TargetBlock(tokens[span], places, held + n_before))
        n_before += len(targets)
    return passages


def _gather(
    model: SenseVectors,
    passages: Sequence[TargetBlock],
    language: str | None,
    tagger: SenseTagger | None,
    clues: Collection[str],
    counted: TaggedText | None,
    running: bool = False,
) -> pd.DataFrame:
    language = language or model.inventory_.language
    inventory, lexicon = model.inventory_, model.inventory_.lexicon(language)
    if tagger is not None and tagger.model_ != model.fingerprint():
        raise InputError("The tagger was fitted with other sense vectors. Fit one with these.")
    seen = counted.tally() if counted else Counter()
    is_name = np.isin(np.arange(len(model.inventory_.names)), model.inventory_.entities)

    def priors(word: str, tokens: Sequence[Token], at: int) -> dict[int, float]:
        listed, word_class = lexicon.counted(word), inventory.class_of_tag(tokens[at].pos)
        if inventory.classes and listed and not word_class:
            [(word_class, _)] = inventory.class_counts(listed).most_common(1)
        listed = inventory.of_class(listed, word_class)
        counts = {s: max(0, n - seen[word, s]) for s, n in listed.items()}
        # WordNet's order comes from the same tags, so it has to go with them.
        order = sorted(counts, key=lambda s: (-counts[s], s)) if counted else counts
        weights = {sense: counts[sense] + 1 / rank for rank, sense in enumerate(order, 1)}
        if running and word_class in "n" and (written := term(tokens[at].text)) != word:
            plural = inventory.of_class(lexicon.counted(written), "n").items()
            own = {s: n + 1 / rank for rank, (s, n) in enumerate(plural, 1) if s not in weights}
            weights |= {sense: plural_odds(tokens, at) * weight for sense, weight in own.items()}
        return {sense: np.log(weight) for sense, weight in weights.items()}

    def gather(passage: TargetBlock) -> tuple[dict[str, np.ndarray], list[str]] | None:
        context = Context(model, passage.tokens, passage.targets, language)
        options = [
            (number, sense, prior)
            for number, at in enumerate(context.targets)
            for sense, prior in priors(term(context.tokens[at].lemma), context.tokens, at).items()
        ]
        if not options:
            return None
        numbers, senses, prior = map(np.array, zip(*options, strict=True))
        found = {"target": passage.numbers[numbers], "row": senses, "prior": prior}
        found |= _from_vectors(model, context, numbers, senses, "object" in clues)
        small = np.array([context.tokens[at].text.islower() for at in context.targets])
        found["lower-case name"] = 1.0 * (small[numbers] & is_name[senses])
        found["wide share"] = context.wide.sum(axis=1)[numbers]
        if {*CLUES["graph"]} & {*clues}:
            needed = np.bincount(numbers)[numbers] > running  # a sole sense wins in any case
            found |= _from_graph(model.inventory_.graph, context, numbers, senses, needed)
        if tagger is not None:
            found |= tagger.clues(context, numbers, senses)
        return found, [context.terms[word] for word in context.sequence]

    parts = [part for part in parallel_map(gather, passages, "Disambiguating") if part]
    names = parts[0][0] if parts else {}
    table = pd.DataFrame({n: np.concatenate([found[n] for found, _ in parts]) for n in names})
    if parts and "whole text" in clues and isinstance(model, Nasari):
        rows = np.repeat(np.arange(len(parts)), [len(found["row"]) for found, _ in parts])
        texts = [terms for _, terms in parts]
        overlaps = text_scores(model, texts, rows, table.row.to_numpy(), language)
        table["whole text"] = np.nan_to_num(overlaps) * table["wide share"]
    if parts and model.contextual_ and {SENSE_VECTOR, *ENCODER_CLUES} & {*clues}:
        native = language == inventory.language
        table = table.join(encoder_clues(model.contextual_, passages, table, native))
    table = table.reindex(columns=["target", "row", *clues], fill_value=0.0)
    table = table.astype({"target": int, "row": int})
    table.insert(2, "class", list(map(inventory.class_of, table.row.tolist())))
    return table.sort_values("target", kind="stable", ignore_index=True)


def _from_vectors(
    model: SenseVectors, context: Context, targets: np.ndarray, senses: np.ndarray, by_class: bool
) -> dict[str, np.ndarray]:
    if model.embedded_ is None or context.word_vectors is None:
        return {}
    surroundings = {
        "near words": context.near @ context.word_vectors,
        "near senses": context.pooled(context.near @ context.sense_vectors),
        "wide senses": context.pooled(context.wide @ context.sense_vectors),
    }
    if by_class:
        surroundings["wide nouns"] = context.pooled(context.wide @ context.noun_vectors())
        for name, step in (("subject", -1), ("object", 1)):
            nouns = context.nearest_nouns(step)
            surroundings[name] = context.word_vectors[nouns] * (nouns >= 0)[:, None]
    stacked = np.stack(list(surroundings.values()), axis=2, dtype=np.float32)
    own = unit(model.embedded_[senses]).astype(np.float32, copy=False)
    # A target's candidates are consecutive, so its vectors need not be copied for each.
    present, starts = np.unique(targets, return_index=True)
    parts = [rows @ stacked[t] for t, rows in zip(present, np.split(own, starts[1:]), strict=True)]
    return dict(zip(surroundings, np.concatenate(parts, dtype=np.float64).T, strict=True))


def _from_graph(
    graph: SenseGraph, context: Context, targets: np.ndarray, senses: np.ndarray, needed: np.ndarray
) -> dict[str, np.ndarray]:
    walk = np.zeros(len(senses))
    if needed.any():
        distinct, which = np.unique(senses[needed], return_inverse=True)
        meetings = (visits_from(graph, distinct.tolist()) @ context.nodes.T).log1p()
        shares = context.pooled(context.wide)[targets[needed]]
        walk[needed] = meetings[which].multiply(shares).sum(axis=1)
    return {"degree": np.log(graph.degrees[senses]), "walk": walk}
