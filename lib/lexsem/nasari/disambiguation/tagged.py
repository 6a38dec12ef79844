"""A text in which people have said what some of the words mean."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from lexsem.nasari.lexicon import term
from lexsem.text import Token


class TaggedText(NamedTuple):
    """A text's tokens, the right senses of those at some positions, and where sentences start.

    Args:
        tokens: the whole text.
        gold: a token's position → its right senses, by their positions in the inventory.
        starts: the position of each sentence's first token.

    Example:
        >>> from lexsem.text import Token
        >>> text = TaggedText([Token("Cranes", "crane"), Token("fly", "fly")], {0: [7]})
        >>> text.tally()
        Counter({('crane', 7): 1})
    """

    tokens: Sequence[Token]
    gold: Mapping[int, Sequence[int]]
    starts: Sequence[int] = (0,)

    def tally(self) -> Counter[tuple[str, int]]:
        """How often each (term, sense) is tagged."""
        lemmas = ((term(self.tokens[at].lemma), senses) for at, senses in self.gold.items())
        return Counter((lemma, sense) for lemma, senses in lemmas for sense in senses)

    def sentences(self) -> list["TaggedText"]:
        """Each sentence that has a tag, as a text of its own."""
        parts = (
            TaggedText(
                self.tokens[start:end],
                {at - start: self.gold[at] for at in range(start, end) if at in self.gold},
            )
            for start, end in pairwise([*self.starts, len(self.tokens)])
        )
        return [part for part in parts if part.gold]
