"""Sentences that show each of WordNet's senses in use: SemCor's, and WordNet's own examples."""

import re
from collections.abc import Iterator
from itertools import pairwise

from lexsem.datasets.disambiguation.semcor import load_semcor
from lexsem.datasets.inventories.wordnet import synset_lines
from lexsem.nasari.examples import DICTIONARY, Example, SenseExamples
from lexsem.nasari.lexicon import term
from lexsem.nlp.dictionaries import dictionary_form
from lexsem.resources.cache import Codec, cached

_QUOTED = re.compile(r'"([^"]+)"')
_TOKEN = re.compile(r"\w+(?:[-']\w+)*|\S")


def load_sense_examples() -> SenseExamples:
    """For all of WordNet's synsets. A SemCor sentence's source is its text's number."""
    codec = Codec(SenseExamples.state, SenseExamples.restore)
    return cached("senses/examples", codec, _read, data=["semcor", "wordnet"])


def _read() -> SenseExamples:
    return SenseExamples.of([*_from_semcor(), *_from_wordnet()])


def _from_semcor() -> Iterator[Example]:
    for number, (tokens, gold, starts) in enumerate(load_semcor(all_words=True)):
        for start, end in pairwise([*starts, len(tokens)]):
            # The corpus has its own marks for quotation, which no encoder has met.
            sentence = " ".join(re.sub("``|''", '"', t.text) or "-" for t in tokens[start:end])
            for at in range(start, end):
                for sense in gold.get(at, ()):
                    yield Example(sense, term(tokens[at].lemma), sentence, at - start, number)


def _from_wordnet() -> Iterator[Example]:
    for sense, (_, line) in enumerate(synset_lines("nvar")):
        head, _, gloss = line.partition("|")
        if '"' not in gloss:
            continue
        fields = head.split()
        lemmas = [w.partition("(")[0].lower() for w in fields[4 : 4 + 2 * int(fields[3], 16) : 2]]
        for words in map(_TOKEN.findall, _QUOTED.findall(gloss)):
            if found := _locate(words, lemmas):
                lemma, first, stop = found
                joined = [*words[:first], "_".join(words[first:stop]), *words[stop:], "."]
                yield Example(sense, lemma, " ".join(joined), first, DICTIONARY)


def _locate(words: list[str], lemmas: list[str]) -> tuple[str, int, int] | None:
    """The longest of the `lemmas` that the example holds, in any inflection."""
    for lemma in sorted(lemmas, key=len, reverse=True):
        parts = lemma.split("_")
        for first in range(len(words) - len(parts) + 1):
            if all(map(_is_form_of, words[first:], parts)):
                return lemma, first, first + len(parts)
    return None


def _is_form_of(word: str, lemma: str) -> bool:
    word, stem = word.lower(), lemma[:-1] if len(lemma) > 3 else lemma
    if word.startswith(stem) and len(word) <= len(lemma) + 4:
        return True
    return word[0] == lemma[0] and dictionary_form(word, "en") == lemma
