"""Documents as their lemmas, with the function words and the frequent phrases among those."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from lexsem.nlp.passages import Passage, map_passages
from lexsem.nlp.spelling import lower_case, spelling_key
from lexsem.nlp.taggers import Tagger
from lexsem.text import Token

_NOMINAL = {"NOUN", "PROPN", "ADJ"}
_LINKS = {"de", "del", "da", "do", "di", "du", "of", "van", "-"}  # as in "tarjeta de crédito"
_MIN_COUNT, _MIN_HYPHENATED, _MIN_DICE = 5, 2, 0.4
_LONGEST_PARTICLE = 4  # letters; a longer stop word, such as "medio", may be part of a phrase
_BATCH = 20_000_000  # characters, whose tokens are held at a time
_BREAK = Token("¶", "¶")


class Side(NamedTuple):
    """The texts of one language.

    Attributes:
        documents: the lemmas of each text's words.
        function_words: the lemmas that are seldom content words.
        phrases: a run of lemmas → its commonest spelling, the commonest phrases first.
    """

    documents: list[list[str]]
    function_words: set[str]
    phrases: dict[tuple[str, ...], str]


def read_side(texts: Sequence[str], tagger: Tagger) -> Side:
    """Each word is given in the commonest of its spellings, such as œuf for oeuf."""
    numbers: dict[Token, int] = defaultdict(lambda: len(numbers))
    documents = []
    batch = 1 + _BATCH * len(texts) // (1 + sum(map(len, texts)))
    for start in range(0, len(texts), batch):
        tagged = map_passages(_with_break, texts[start : start + batch], tagger)
        documents += [list(map(numbers.__getitem__, tokens)) for tokens in tagged]
    tokens, counts = list(numbers), Counter(chain.from_iterable(documents))
    usual: dict[str, str] = {}
    lemmas, uses, votes = [""] * len(tokens), Counter[str](), Counter[str]()
    for number, count in counts.most_common():
        if (token := tokens[number]).is_word:
            lemma = headword(token)
            lemma = lemmas[number] = usual.setdefault(spelling_key(lemma, tagger.language), lemma)
            uses[lemma] += count
            votes[lemma] += count * token.is_content
    return Side(
        [list(filter(None, map(lemmas.__getitem__, document))) for document in documents],
        {lemma for lemma, count in uses.items() if 2 * votes[lemma] < count},
        _find_phrases(documents, tokens, lemmas, uses, tagger.language),
    )


def content_words(texts: Sequence[str], tagger: Tagger) -> list[list[str]]:
    return map_passages(_content_words, texts, tagger)


def headword(token: Token) -> str:
    """A pipeline's lemma for a verb with its pronoun is two words, as in "repetir él"."""
    return token.lemma.split()[0]


def _find_phrases(
    documents: Sequence[Sequence[int]],
    tokens: Sequence[Token],
    lemmas: Sequence[str],
    uses: Counter[str],
    language: str,
) -> dict[tuple[str, ...], str]:
    """Two words that mostly come together, in several documents, perhaps with a link between.

    Their Dice coefficient is 2 n(a b) / (n(a) + n(b)). Words joined by a hyphen need only recur.
    """
    fits = [
        bool(lemma) and uses[lemma] > 1 and _is_nominal(t)
        for t, lemma in zip(tokens, lemmas, strict=True)
    ]
    joins = [token.text.lower() in _LINKS for token in tokens]
    spread = Counter[tuple[int, ...]]()
    counts = Counter[tuple[int, ...]]()
    for document in documents:
        runs: list[tuple[int, ...]] = [(a, b) for a, b in pairwise(document) if fits[a] and fits[b]]
        triples = zip(document, document[1:], document[2:], strict=False)
        runs += [(a, link, b) for a, link, b in triples if joins[link] and fits[a] and fits[b]]
        counts.update(runs)
        spread.update(set(runs))
    spellings: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for run, count in counts.items():
        if spread[run] > 1 and not all(tokens[number].is_stop for number in run):
            written = " ".join(tokens[number].text for number in run).replace(" - ", "-")
            key = tuple(filter(None, map(lemmas.__getitem__, run)))
            spellings[key][lower_case(written, language)] += count
    phrases = {}
    for key, own in sorted(spellings.items(), key=lambda entry: -entry[1].total()):
        [(written, _)], dice = own.most_common(1), 2 * own.total() / (uses[key[0]] + uses[key[-1]])
        least = _MIN_COUNT if " " in written else _MIN_HYPHENATED
        if own.total() >= least and (dice >= _MIN_DICE or " " not in written):
            phrases[key] = written
    return phrases


def _is_nominal(token: Token) -> bool:
    if token.pos:
        return token.pos in _NOMINAL
    return not token.is_stop or len(token.text) > _LONGEST_PARTICLE


def _with_break(passage: Passage, tokens: list[Token]) -> list[Token]:
    return [*tokens, _BREAK]


def _content_words(passage: Passage, tokens: list[Token]) -> list[str]:
    return [headword(token) for token in tokens if token.is_content]
