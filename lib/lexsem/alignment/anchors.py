"""The word pairs that an alignment starts from, as rows (n, 2) of the two spaces."""

from collections.abc import Iterable, Sequence

import torch
from torch import Tensor

from lexsem.alignment.space import Space
from lexsem.errors import InputError, warn_unknown
from lexsem.vocabulary import seems_reversed


def identical_words(source: Space, target: Space) -> Tensor:
    """The words spelled alike in both languages, by source frequency."""
    return _rows(source, target, ((word, word) for word in source.vocabulary))


def dictionary_words(source: Space, target: Space, pairs: Sequence[tuple[str, str]]) -> Tensor:
    """Those (word, translation) `pairs` that have vectors. A warning names the others."""
    rows = _rows(source, target, pairs)
    ours, theirs = source.vocabulary, target.vocabulary
    if seems_reversed(pairs, ours, theirs):
        raise InputError(
            "The dictionary's columns seem to be the other way round from the vectors."
        )
    if len(pairs) and not len(rows):
        raise InputError("No pair of the dictionary has both its words among the vectors.")
    unknown = [f"{a} {b}" for a, b in pairs if a not in ours or b not in theirs]
    warn_unknown(unknown, "Dictionary pairs left out for want of a vector")
    return rows


def _rows(source: Space, target: Space, pairs: Iterable[tuple[str, str]]) -> Tensor:
    found = ((source.vocabulary.find(a), target.vocabulary.find(b)) for a, b in pairs)
    rows = list(dict.fromkeys(pair for pair in found if None not in pair))
    return torch.tensor(rows, dtype=torch.long).reshape(-1, 2)
