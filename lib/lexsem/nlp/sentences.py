"""Cutting tokens at the ends of sentences, with no parser."""

from collections.abc import Iterator, Sequence

from lexsem.text import Token

SENTENCE_ENDS = frozenset(".!?…。！？")
_LONGEST = 150  # tokens


def sentence_groups(tokens: Sequence[Token], size: int = 0) -> Iterator[slice]:
    """Single sentences, or runs of them with up to `size` tokens. A huge one is cut anywhere."""
    start = end = 0
    for at, token in enumerate(tokens, start=1):
        if at - start > size and end > start:
            yield slice(start, end)
            start = end
        if token.text in SENTENCE_ENDS or token.text == "¶" or at - start >= _LONGEST:
            end = at
    if start < len(tokens):
        yield slice(start, len(tokens))
