"""The pages of text that NASARI's sub-corpora are drawn from."""

from array import array
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Self

import numpy as np
from scipy import sparse

from lexsem.errors import InputError, require_word_list


def incidence(rows: Sequence[Sequence[int]], n_columns: int) -> sparse.csr_array:
    """The matrix that counts how often each column is listed in each of `rows`."""
    columns = np.fromiter(chain.from_iterable(rows), np.int32)
    row_numbers = np.repeat(np.arange(len(rows), dtype=np.int32), [len(row) for row in rows])
    shape = (len(rows), n_columns)
    return sparse.csr_array((np.ones(len(columns)), (row_numbers, columns)), shape=shape)


@dataclass(frozen=True, repr=False)
class TermCounts:
    """P texts as bags of words.

    Attributes:
        terms: (V,) distinct.
        counts: (P, V) CSR.

    Example:
        >>> counted = TermCounts.of([["wing", "egg", "wing"], ["egg"]])
        >>> counted.terms, counted.counts.toarray().tolist()
        (['wing', 'egg'], [[2.0, 1.0], [0.0, 1.0]])
    """

    terms: Sequence[str]
    counts: sparse.csr_array

    @classmethod
    def of(cls, texts: Iterable[Iterable[str] | Mapping[str, float]]) -> Self:
        """Count each text's terms as it arrives, so that the texts need not all be in memory."""
        numbers: dict[str, int] = {}
        columns, counts, starts = array("i"), array("f"), [0]
        for text in texts:
            require_word_list("Each text", text)
            bag = Counter(text)
            columns.extend(numbers.setdefault(word, len(numbers)) for word in bag)
            counts.extend(bag.values())
            starts.append(len(columns))
        parts = np.asarray(counts), np.asarray(columns), np.asarray(starts, np.int32)
        return cls(list(numbers), sparse.csr_array(parts, shape=(len(starts) - 1, len(numbers))))

    def over(self, columns: Mapping[str, int]) -> sparse.csr_array:
        """The counts of other terms, given by term → column. Any term not among them is dropped."""
        moves = [[columns[word]] if word in columns else [] for word in self.terms]
        return self.counts @ incidence(moves, len(columns)).astype(self.counts.dtype)

    def __add__(self, other: "TermCounts") -> "TermCounts":
        terms = list(dict.fromkeys([*self.terms, *other.terms]))
        columns = {word: column for column, word in enumerate(terms)}
        return TermCounts(terms, sparse.vstack([self.over(columns), other.over(columns)], "csr"))

    def __len__(self) -> int:
        return self.counts.shape[0]


class Pages:
    """P pages, which together are the reference corpus, and how they bear on S senses.

    Args:
        texts: (P,) each page's content terms, or their `TermCounts`.
        links: relation → (S, P) matrix, non-zero where a page stands in that relation to a sense.
        hyperlinks: (P, P), non-zero where the row's page links to the column's.

    Example:
        >>> from lexsem.nasari import incidence
        >>> pages = Pages([["wing", "egg"], ["cable"]], {"own": incidence([[0], [1]], 2)})
        >>> len(pages.texts)
        2
    """

    def __init__(
        self,
        texts: TermCounts | Iterable[Iterable[str]],
        links: Mapping[str, sparse.csr_array],
        hyperlinks: sparse.csr_array | None = None,
    ) -> None:
        self.texts = texts if isinstance(texts, TermCounts) else TermCounts.of(texts)
        self.links, self.hyperlinks = links, hyperlinks
        n_pages = len(self.texts)
        if hyperlinks is not None and (hyperlinks.shape != (n_pages,) * 2 or "own" not in links):
            raise InputError(
                f'Hyperlinks need the shape ({n_pages}, {n_pages}), and the relation "own".'
            )
