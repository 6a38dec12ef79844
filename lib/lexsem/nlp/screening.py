"""Picking out the stretches of a text that may use some words, so that only those are tagged."""

import re
from functools import cache

from lexsem.nlp.dictionaries import listed_lemma
from lexsem.nlp.passages import Passage, passages_of
from lexsem.nlp.spelling import normalise
from lexsem.nlp.targets import TargetFinder

_WORD = re.compile(r"[^\W_]+")
_ENDING = re.compile(r"(?<=...)(?:[aeiou]+[nr]e?|[aeiouyfz]+)$")  # that inflection may replace
_LONGEST_ENDING = 6
_UNSPACED = ("ja", "ko", "zh")


class Screen:
    """Errs on the side of keeping. A stretch has `reach` words on each side of a possible use."""

    def __init__(self, finder: TargetFinder, reach: int) -> None:
        self._finder, self._reach, self._language = finder, reach, finder.tagger.language
        self._targets = [set(_WORD.findall(key)) for key in finder.keys.values()]
        self._parts = set[str]().union(*self._targets)
        self._by_stem: dict[str, list[str]] = {}
        for part in self._parts:
            stem = _ENDING.sub("", part) if part.isascii() else part[: max(3, len(part) - 2)]
            self._by_stem.setdefault(stem.casefold(), []).append(part)
        initials = {part[0] for part in self._parts}
        self._is_initial = cache(lambda letter: finder.key(letter)[:1] in initials)
        self._seen: set[str] = set()
        self._forms: dict[str, set[str]] = {}  # a word as written → the parts that it may be

    def stretches(self, document: int, text: str) -> tuple[list[Passage], int]:
        """The passages to tag, and about how many uses they hold."""
        kept, n_uses = [], 0
        for passage in passages_of(document, text):
            plain = normalise(passage.text, self._language)
            if self._language in _UNSPACED or not all(self._targets):
                counts = list(map(self._finder.key(plain.text).count, self._finder.keys.values()))
                initials = (key[:1] for key in self._finder.keys.values())
                if self._language == "ko" or any(map(plain.text.lower().__contains__, initials)):
                    kept.append(passage)
                    n_uses += sum(counts)
            elif hits := self._hits(plain.text):
                words = list(_WORD.finditer(plain.text))
                places = [at for at, word in enumerate(words) if word[0] in hits]
                n_uses += len(places) // max(map(len, self._targets))
                for first, last in self._runs(places):
                    start = plain.source_span(*words[first].span())[0] if first > 0 else 0
                    end = plain.source_span(*words[last].span())[1] if last < len(words) else None
                    kept.append(Passage(document, passage.start + start, passage.text[start:end]))
        return kept, n_uses

    def _hits(self, text: str) -> set[str]:
        """The words of `text` that may belong to a target, all of whose parts it may have."""
        words = set(_WORD.findall(text))
        for word in words - self._seen:
            if parts := self._readings(word):
                self._forms[word] = parts
        self._seen |= words
        if not (forms := self._forms.keys() & words):
            return forms
        present = set[str]().union(*map(self._forms.__getitem__, forms))
        wanted = set[str]().union(*filter(present.issuperset, self._targets))
        return {word for word in forms if self._forms[word] & wanted}

    def _readings(self, word: str) -> set[str]:
        """By the dictionary, or else by its stem, since a pipeline may find another lemma."""
        lemma = listed_lemma(word, self._language)
        if not (self._is_initial(word[0]) or (lemma and self._is_initial(lemma[0]))):
            return set()
        key = self._finder.key(word)
        stems = (
            key.casefold()[:n] for n in range(max(1, len(key) - _LONGEST_ENDING), len(key) + 2)
        )
        alike = {part for stem in stems for part in self._by_stem.get(stem, ())}
        return alike | self._parts & {
            key,
            self._finder.key(self._finder.tagger.dictionary_form(word)),
        }

    def _runs(self, places: list[int]) -> list[list[int]]:
        """The first and last word of each stretch. Those that overlap are joined."""
        runs: list[list[int]] = []
        for place in places:
            if not runs or place - self._reach > runs[-1][1]:
                runs.append([place - self._reach, 0])
            runs[-1][1] = place + self._reach
        return runs
