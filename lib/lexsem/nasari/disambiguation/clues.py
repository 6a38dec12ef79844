"""The evidence for each candidate sense of each target word."""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd

from lexsem.errors import InputError
from lexsem.nasari.base import SenseVectors
from lexsem.nasari.disambiguation.context import Context, Words, as_tokens, blocks, unit
from lexsem.nasari.disambiguation.tagged import TaggedText
from lexsem.nasari.disambiguation.tagger import TAGGER_CLUES, SenseTagger
from lexsem.nasari.lexicon import term
from lexsem.nasari.mapping import translate_terms
from lexsem.nasari.pages import TermCounts
from lexsem.nasari.senses import Nasari
from lexsem.parallel import parallel_map

CLUES = {
    "prior": ("prior", "lower-case name"),
    "NASARI": ("near words", "near senses", "wide senses", "whole text"),
    "graph": ("degree", "walk"),
    "tagger": TAGGER_CLUES,
}
ALL_CLUES = tuple(clue for group in CLUES.values() for clue in group)
_WALK_NODES, _WALK_TOLERANCE = 1000, 3e-5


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
    """`target row` and the `clues`, for each candidate sense of each target.

    `target` numbers the targets from 0, and `row` is a sense's position. A clue that the model
    cannot give is 0.

    Args:
        counted: a text whose tags are among the inventory's counts. They
            are taken out of the prior, as they must be whenever SemCor is trained or tested on.
    """
    tokens, targets = as_tokens(words, targets)
    language = language or model.inventory_.language
    lexicon = model.inventory_.lexicon(language)
    if tagger is not None and tagger.model_ != model.fingerprint():
        raise InputError("The tagger was fitted with other sense vectors. Fit one with these.")
    seen = counted.tally() if counted else Counter()
    entities = np.array(model.inventory_.entities, int)

    def priors(word: str) -> dict[int, float]:
        counts = {s: max(0, n - seen[word, s]) for s, n in lexicon.counted(word).items()}
        # WordNet's order comes from the same tags, so it has to go with them.
        order = sorted(counts, key=lambda s: (-counts[s], s)) if counted else counts
        return {sense: np.log(counts[sense] + 1 / rank) for rank, sense in enumerate(order, 1)}

    def gather(block: tuple[slice, np.ndarray]) -> pd.DataFrame:
        span, held = block
        context = Context(model, tokens[span], [targets[n] - span.start for n in held], language)
        options = [
            (number, sense, prior)
            for number, word in enumerate(context.target_words)
            for sense, prior in priors(context.terms[word]).items()
        ]
        table = pd.DataFrame(options, columns=["target", "row", "prior"])
        if not options:
            return table
        numbers, senses = table.target.to_numpy(), table.row.to_numpy()
        found = _from_vectors(model, context, numbers, senses)
        small = np.array([context.tokens[at].text.islower() for at in context.targets])
        found["lower-case name"] = 1.0 * (small[numbers] & np.isin(senses, entities))
        if "whole text" in clues and isinstance(model, Nasari):
            text = [context.terms[word] for word in context.sequence]
            found["whole text"] = (
                np.nan_to_num(text_scores(model, text, senses, language))
                * context.wide.sum(axis=1)[numbers]
            )
        if {*CLUES["graph"]} & {*clues}:
            found |= _from_graph(model, context, numbers, senses)
        if tagger is not None:
            found |= dict(zip(TAGGER_CLUES, tagger.clues(context, numbers, senses).T, strict=True))
        return table.assign(target=held[numbers], **found)

    parts = parallel_map(gather, list(blocks(len(tokens), targets)), "Disambiguating")
    table = pd.concat([part for part in parts if len(part)] or [pd.DataFrame()], ignore_index=True)
    table = table.reindex(columns=["target", "row", *clues], fill_value=0.0)
    return table.astype({"target": int, "row": int}).sort_values(
        "target", kind="stable", ignore_index=True
    )


def text_scores(
    model: Nasari, terms: Sequence[str], senses: np.ndarray, language: str, kind: str = "lexical"
) -> np.ndarray:
    """How well the vector of a whole text, given as its `terms`, matches each of `senses`."""
    text = translate_terms(TermCounts.of([map(term, terms)]), model.inventory_, language)
    return model.score_texts(model.vectorise(text), 0, senses, kind)


def _from_vectors(
    model: SenseVectors, context: Context, targets: np.ndarray, senses: np.ndarray
) -> dict[str, np.ndarray]:
    if model.embedded_ is None:
        return {}
    surroundings = {
        "near words": context.near @ context.word_vectors,
        "near senses": context.pooled(context.near @ context.sense_vectors),
        "wide senses": context.pooled(context.wide @ context.sense_vectors),
    }
    own = unit(model.embedded_[senses])
    return {name: np.einsum("md,md->m", own, v[targets]) for name, v in surroundings.items()}


def _from_graph(
    model: SenseVectors, context: Context, targets: np.ndarray, senses: np.ndarray
) -> dict[str, np.ndarray]:
    """A walk from the sense meets each word so many times as often as a walk from anywhere."""
    graph = model.inventory_.graph
    degrees = graph.degrees
    distinct, which = np.unique(senses, return_inverse=True)
    visits = graph.pagerank(graph.starts(distinct), _WALK_NODES, tolerance=_WALK_TOLERANCE)
    visits.data *= graph.edges.nnz / degrees[visits.indices]
    meetings = np.log1p((visits @ context.nodes.T).toarray())
    walk = (meetings @ context.pooled(context.wide).T)[which, targets]
    return {"degree": np.log(degrees[senses]), "walk": walk}
