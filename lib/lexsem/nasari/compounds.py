"""Finding the nouns of a lexicon in running text, compounds such as "ice cream" included."""

from collections.abc import Sequence

from lexsem.nasari.lexicon import Lexicon, term
from lexsem.text import Token

_LONGEST_COMPOUND = 3


def join_compounds(
    located: Sequence[tuple[Token, int, int]], lexicon: Lexicon
) -> tuple[list[Token], dict[int, tuple[int, int]]]:
    """The tokens with each listed compound as one, and the characters of each noun among them."""
    tokens: list[Token] = []
    spans, at = {}, 0
    while at < len(located):
        length, entry = _entry_at(located[at : at + _LONGEST_COMPOUND], lexicon)
        (_, start, _), (last, _, end) = located[at], located[at + length - 1]
        # With no tagger to say what is a noun, the inventory decides.
        untagged = not last.pos and not last.is_stop and term(entry) in lexicon
        if last.is_word and (last.pos == "NOUN" or untagged):
            spans[len(tokens)] = start, end
            written = "_".join(token.text for token, _, _ in located[at : at + length])
            last = last._replace(text=written, lemma=entry)
        tokens.append(last)
        at += length
    return tokens, spans


def _entry_at(tokens: Sequence[tuple[Token, int, int]], lexicon: Lexicon) -> tuple[int, str]:
    """The longest noun of the lexicon that these tokens begin with, and how many it takes."""
    for length in range(len(tokens), 0, -1):
        *before, (head, _, _) = tokens[:length]
        if length == 1 or (head.pos == "NOUN" and not tokens[0][0].is_stop):
            for ending in head.forms:
                entry = " ".join([*(token.text for token, _, _ in before), ending])
                if term(entry) in lexicon:
                    return length, entry
    return 1, tokens[0][0].lemma
