"""A sense for each word: by all the clues together, or by the paper's rule."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from lexsem.errors import InputError, require_choice, warn_unknown
from lexsem.nasari.base import SenseVectors
from lexsem.nasari.disambiguation.clues import (
    ALL_CLUES,
    gather_clues,
    gather_running_clues,
    text_scores,
)
from lexsem.nasari.disambiguation.context import Words, as_tokens
from lexsem.nasari.disambiguation.tagger import TAGGER_CLUES, SenseTagger
from lexsem.nasari.disambiguation.weights import WEIGHTS, Weights, probabilities, word_weights
from lexsem.nasari.senses import Nasari
from lexsem.text import Token, content_lemmas


def disambiguate(
    model: SenseVectors,
    words: Words,
    targets: Sequence[int] | None = None,
    *,
    language: str | None = None,
    tagger: SenseTagger | None = None,
    weights: Weights | None = None,
) -> pd.DataFrame:
    """`word sense gloss score` for each of the `targets`, which are positions in `words`.

    The score is the sense's probability, given how common it is, how well its vectors fit the
    context, how close the context is in the graph and, with a `tagger`, how it was used in tagged
    text. A model `with_encoder` also weighs its contextual vectors. A word with no senses gets an
    empty row.

    Args:
        words: a text's tokens, or just its content lemmas, each taken in its commonest word class.
        language: of the text; by default the inventory's own.
        weights: for the clues; by default those that were fitted to SemCor.
    """
    tokens, targets = as_tokens(words, targets)
    weights = weights or default_weights(model, tagger, language)
    for clue in weights:
        require_choice("Each clue", clue, ALL_CLUES)
    if tagger is None and weights.keys() & {*TAGGER_CLUES}:
        raise InputError(f"The clues {TAGGER_CLUES} need a tagger.")
    clues = gather_clues(model, tokens, targets, language=language, tagger=tagger, clues=weights)
    return answers(model, tokens, targets, best_candidates(clues, probabilities(clues, weights)))


def default_weights(
    model: SenseVectors, tagger: SenseTagger | None, language: str | None
) -> Weights:
    """Those that were fitted to SemCor for the clues that `model` and `tagger` can give."""
    preset = "default" if tagger else "no tagger"
    if model.contextual_:
        native = language in (None, model.inventory_.language)
        return word_weights("encoder" if tagger and native else "encoder, no tagger")
    return word_weights(preset) if model.inventory_.classes else WEIGHTS[preset]


def rank_running(
    model: SenseVectors,
    texts: Sequence[tuple[Sequence[Token], Sequence[int]]],
    language: str,
    tagger: SenseTagger | None,
) -> pd.DataFrame:
    """`target row score rank` for every candidate of the targets of several freshly tagged `texts`.

    The targets are numbered through, and each one's candidates are ranked from 1.
    """
    weights = default_weights(model, tagger, language)
    clues = gather_running_clues(model, texts, language=language, tagger=tagger, clues=weights)
    scores = probabilities(clues, weights)
    ranks = scores.groupby(clues.target).rank("first", ascending=False)
    return clues[["target", "row"]].assign(score=scores, rank=ranks)


def is_unsure(scores: pd.Series, n_senses: pd.Series) -> pd.Series:
    """Whether an answer is more likely wrong than right, or within 0.1 of a blind guess."""
    return (n_senses > 1) & (scores < np.maximum(0.5, 1 / n_senses + 0.1))


def disambiguate_globally(
    model: Nasari,
    words: Words,
    targets: Sequence[int] | None = None,
    *,
    language: str | None = None,
    threshold: float = 0.2,
    kind: str = "lexical",
    fallback: Sequence[str] | None = None,
) -> pd.DataFrame:
    """The paper's rule: the sense whose vector is closest to that of the whole text.

    Like `disambiguate`, but `score` is that closeness. Unless it exceeds θ, the `threshold`, the
    answer is the target's `fallback` sense, by default its first, and `fell_back` is true.
    """
    tokens, targets = as_tokens(words, targets)
    language = language or model.inventory_.language
    senses = (model.inventory_.senses(tokens[at].lemma, language) for at in targets)
    options = [(number, sense) for number, own in enumerate(senses) for sense in own]
    table = pd.DataFrame(options, columns=["target", "row"], dtype=int)
    scores = text_scores(model, [content_lemmas(tokens)], 0, table.row.to_numpy(), language, kind)
    best = best_candidates(table, np.nan_to_num(scores))
    unsure = best.index[best.score <= threshold]
    if fallback is None:
        best.loc[unsure, "row"] = table.groupby("target").row.first()[unsure]
    elif len(fallback) == len(targets):
        best.loc[unsure, "row"] = model.rows(np.array(fallback)[unsure])
    else:
        raise InputError(f"There are {len(targets)} targets, but {len(fallback)} fallback senses.")
    chosen = answers(model, tokens, targets, best)
    return chosen.assign(fell_back=chosen.index.isin(unsure))


def best_candidates(candidates: pd.DataFrame, scores: pd.Series | np.ndarray) -> pd.DataFrame:
    """`row score` of each target's best candidate, indexed by target. Ties go to the earlier."""
    scored = candidates[["target", "row"]].assign(score=scores)
    return scored.loc[scored.groupby("target").score.idxmax()].set_index("target")


def answers(
    model: SenseVectors, tokens: Sequence[Token], targets: Sequence[int], best: pd.DataFrame
) -> pd.DataFrame:
    """The table that users see, from that of `best_candidates`."""
    described = model.describe(best.row).set_axis(best.index).assign(score=best.score)
    table = pd.DataFrame({"word": [tokens[at].lemma for at in targets]}).join(described)
    warn_unknown(list(table.word[table.sense.isna()].unique()), "No senses for")
    return table
