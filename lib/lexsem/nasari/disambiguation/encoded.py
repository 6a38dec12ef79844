"""The clues that an encoder gives: how like each candidate sense's examples a target is."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from lexsem.arrays import unit
from lexsem.nasari.contextual import ContextualSenses
from lexsem.nasari.disambiguation.context import TargetBlock
from lexsem.nasari.lexicon import term
from lexsem.nlp.sentences import sentence_groups
from lexsem.text import Occurrence

SENSE_VECTOR = "sense vector"
# These rest on examples of the very word, so they serve only in the inventory's own language.
ENCODER_CLUES = (
    "definition",
    "word's examples",
    "word's examples, all uses",
    "nearest example",
    "examples",
    "any example",
    "synonyms' examples",
)
_WINDOW = 80  # tokens that the encoder reads at once
_QUOTES = {"``": '"', "''": '"'}


def encoder_clues(
    contextual: ContextualSenses,
    passages: Sequence[TargetBlock],
    candidates: pd.DataFrame,
    native: bool,
) -> pd.DataFrame:
    """`SENSE_VECTOR` and `ENCODER_CLUES` for the `target row` of `candidates`.

    A target with one candidate is not encoded, and has zeros.
    """
    clues = np.zeros((len(candidates), 1 + len(ENCODER_CLUES)))
    sizes = candidates.groupby("target").row.transform("size")
    open_rows = candidates[sizes > 1]
    wanted = set(open_rows.target)
    found = [(n, *use) for n, p in enumerate(passages) for use in _uses(p) if use[0] in wanted]
    if found:
        uses = pd.DataFrame(found, columns=["passage", "target", "use"]).set_index("target")
        uses["word"] = [term(tokens[at].lemma) for tokens, at in uses.use]
        vectors = contextual.token_vectors(list(uses.use))
        # A word tends to keep its sense within a text, so its uses there are also taken together.
        groups = uses.groupby([uses.passage, uses.word, open_rows.groupby("target").row.min()])
        places, pools = uses.index.get_indexer(open_rows.target), groups.ngroup().to_numpy()
        pooled = unit(pd.DataFrame(vectors).groupby(pools).mean().to_numpy())
        heads = [contextual.inventory.lemmas[sense][0] for sense in open_rows.row]
        words = uses.word.to_numpy()[places] if native else np.array(heads)
        entries = open_rows.groupby([words, "row"]).indices
        evidences = contextual.evidence([(word, int(sense)) for word, sense in entries])
        for rows, evidence in zip(entries.values(), evidences, strict=True):
            x, n_own = vectors[places[rows]], evidence.own.sum()
            own = np.vstack([evidence.uses[evidence.own], evidence.headword])
            usual, at = unit(own.sum(axis=0)), open_rows.index[rows]
            clues[at, :3] = x @ np.c_[evidence.vector(), evidence.definition, usual]
            clues[at, 3] = pooled[pools[places[rows]]] @ usual
            clues[at, 4] = (x @ own.T).max(axis=1)
            clues[at, 5:] = np.log1p(n_own), n_own > 0, np.log1p(len(evidence.own) - n_own)
    return pd.DataFrame(clues, columns=[SENSE_VECTOR, *ENCODER_CLUES])


def _uses(passage: TargetBlock) -> Iterator[tuple[int, Occurrence]]:
    """Each target's number, and the target within a few whole sentences."""
    numbers: dict[int, list[int]] = {}
    for at, number in zip(passage.targets, passage.numbers.tolist(), strict=True):
        numbers.setdefault(at, []).append(number)
    for window in sentence_groups(passage.tokens, _WINDOW):
        kept = [at for at in range(window.start, window.stop) if passage.tokens[at].text != "¶"]
        tokens = [
            t._replace(text=_QUOTES.get(t.text, t.text))
            for t in map(passage.tokens.__getitem__, kept)
        ]
        for position, at in enumerate(kept):
            yield from ((number, Occurrence(tokens, position)) for number in numbers.get(at, ()))
