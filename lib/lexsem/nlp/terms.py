"""Running text as words, each with the terms that it stands for."""

from collections.abc import Callable, Iterable
from functools import partial

from lexsem.nlp.english_terms import EnglishTerms
from lexsem.nlp.passages import Passage, map_passages
from lexsem.nlp.spelling import normalise
from lexsem.nlp.taggers import Tagger
from lexsem.text import Token, content_lemmas, fold

# A word in lower case, and the terms that it stands for: none, for a function word.
Word = tuple[str, tuple[str, ...]]
Analyser = Callable[[list[str]], Iterable[list[Word]]]


def english_analyser(terms: EnglishTerms) -> Analyser:
    return lambda texts: (
        [(w, terms.of_word(w)) for w in terms.words(normalise(text).text)] for text in texts
    )


def tagging_analyser(tagger: Tagger) -> Analyser:
    return partial(map_passages, _tagged_words, tagger=tagger)


def _tagged_words(passage: Passage, tokens: list[Token]) -> list[Word]:
    return [(fold(token.text), tuple(content_lemmas([token]))) for token in tokens]
