"""The two corpora that are compared, and the uses of words in them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple, Self

import numpy as np

from lexsem.text import Occurrence, Token

_FEWEST_DOCUMENTS, _STRETCHES, _MOST_BLOCKS = 10, 20, 100
LEAST_USES = 20  # in each corpus, for a word to be a candidate
_MOST_CANDIDATES = 2000


class Period(NamedTuple):
    """A corpus, from one time or of one kind.

    Attributes:
        sentences: (N,) their tokens.
        blocks: (N,) each one's block, from 0. Chance deals out whole blocks.

    Example:
        >>> from lexsem.text import Token
        >>> Period.of([[Token("Hi", "hi")]] * 40).blocks[:5].tolist()
        [0, 0, 1, 1, 2]
    """

    sentences: Sequence[list[Token]]
    blocks: np.ndarray

    @classmethod
    def of(cls, sentences: Sequence[list[Token]], documents: Sequence[int] = ()) -> Self:
        """The blocks are whole `documents` (N,) or, with fewer than ten, twenty equal stretches."""
        distinct, units = np.unique(documents, return_inverse=True)
        n_units, n_blocks = len(distinct), _MOST_BLOCKS
        if n_units < _FEWEST_DOCUMENTS:
            units, n_units, n_blocks = np.arange(len(sentences)), len(sentences), _STRETCHES
        return cls(sentences, units * min(n_blocks, n_units) // max(n_units, 1))


class CorpusUse(NamedTuple):
    """An `occurrence` in sentence number `sentence` of corpus 0 or 1."""

    corpus: int
    sentence: int
    occurrence: Occurrence


Uses = Sequence[CorpusUse]


def candidates(periods: Sequence[Period], keep_capitals: bool = False) -> list[str]:
    """The commonest content words that both corpora have often enough, less most names."""
    counts, capitals = [Counter[str](), Counter[str]()], Counter[str]()
    for own, period in zip(counts, periods, strict=True):
        for token, n in Counter(t for tokens in period.sentences for t in tokens).items():
            if token.is_content and token.lemma.isalpha() and not _is_scrap(token.lemma):
                own[token.lemma] += n
                capitals[token.lemma] += n * (token.text[0].isupper() and not keep_capitals)
    return [
        word
        for word, n in (counts[0] & counts[1]).most_common()
        if n >= LEAST_USES and 2 * capitals[word] < counts[0][word] + counts[1][word]
    ][:_MOST_CANDIDATES]


def lemma_uses(periods: Sequence[Period], words: Collection[str]) -> dict[str, Uses]:
    """Where each of `words` is the lemma."""
    places, wanted = defaultdict[str, list[tuple[int, int, int]]](list), set(words)
    for corpus, period in enumerate(periods):
        for number, tokens in enumerate(period.sentences):
            for at, token in enumerate(tokens):
                if token.lemma in wanted:
                    places[token.lemma].append((corpus, number, at))
    return {
        word: [
            CorpusUse(c, n, Occurrence(periods[c].sentences[n], at))
            for c, n, at in places.pop(word, ())
        ]
        for word in words
    }


def sample(uses: Uses, size: int, rng: np.random.Generator) -> list[CorpusUse]:
    """Up to `size` uses from each corpus, in their order."""
    corpora = np.array([use.corpus for use in uses])
    drawn = [rng.permutation(np.flatnonzero(corpora == corpus))[:size] for corpus in (0, 1)]
    return [uses[row] for row in np.sort(np.concatenate(drawn))]


def background(
    periods: Sequence[Period], size: int, rng: np.random.Generator
) -> Iterator[Occurrence]:
    """Any word from each of up to `size` sentences of each corpus; a content word if it has one."""
    for period in periods:
        for number in rng.permutation(len(period.sentences))[:size].tolist():
            tokens = period.sentences[number]
            places = [at for at, token in enumerate(tokens) if token.is_content]
            yield Occurrence(tokens, int(rng.choice(places or [0])))


def _is_scrap(word: str) -> bool:
    return len(word) < 3 and word.isascii()
