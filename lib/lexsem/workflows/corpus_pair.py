"""Two corpora read into sentences, for `change` to compare and to quote."""

from collections.abc import Iterable, Sequence
from functools import partial

import pandas as pd

from lexsem.change import Comparison, Period, candidates, compare, lemma_uses
from lexsem.change.periods import LEAST_USES, CorpusUse, Uses
from lexsem.errors import InputError, argument, some, warn
from lexsem.formats.corpus import TextCorpus
from lexsem.formats.paths import PathLike
from lexsem.nlp.encoder import Encoder
from lexsem.nlp.passages import Passage, map_passages
from lexsem.nlp.screening import Screen
from lexsem.nlp.sentences import sentence_groups
from lexsem.nlp.taggers import Tagger
from lexsem.nlp.targets import TargetFinder
from lexsem.text import Token
from lexsem.workflows.layers import sense_layers

_FEWEST = 5  # uses in each corpus, of a word that was asked for
_BATCH, _SHOWN = 5_000_000, 120  # characters


class CorpusPair:
    """Both corpora, whole in memory.

    Attributes:
        names, periods: (2,) what they are called, and their sentences' tokens.
    """

    def __init__(
        self, corpora: Sequence[TextCorpus], tagger: Tagger, encoder: PathLike | None
    ) -> None:
        self.tagger, self.names = tagger, [corpus.name for corpus in corpora]
        self.encoder = Encoder(encoder) if encoder else None
        self.periods: list[Period] = []
        self._texts: list[list[str]] = []
        self._counts: dict[str, list[int]] = {}
        for corpus in corpora:
            self._read(corpus)

    def compare(
        self, asked: Sequence[str] | None, language: str, top: int, seed: int
    ) -> Comparison:
        if asked is None:
            uses = lemma_uses(self.periods, candidates(self.periods, self.tagger.language == "de"))
            if not uses:
                raise InputError(
                    f"No content word occurs {LEAST_USES} times in both {self.names[0]} and "
                    f"{self.names[1]}. Give more text, or name words with {argument('words')}."
                )
        else:
            uses = self._frequent(self._uses_of(asked))
        layers = sense_layers(language)
        return compare(self.periods, uses, layers, encoder=self.encoder, top=top, seed=seed)

    def table(self, comparison: Comparison, asked: Iterable[str], top: int) -> pd.DataFrame:
        """The comparison's own, with what explains it, and the words that were too rare."""
        table = comparison.table.copy()
        words = [comparison.words[word] for word in table.index]
        for c in (0, 1):
            table[f"shares{c + 1}"] = [" ".join(f"{p:.2f}" for p in w.shares()[c]) for w in words]
        for c in (0, 1):
            table[f"near{c + 1}"] = [", ".join(w.neighbours(c)) for w in words]
        for c in (0, 1):
            table[f"example{c + 1}"] = ["".join(self.quote(w.typical(c)[0])) for w in words]
        rare = [word for word in asked if min(self._counts[word]) < _FEWEST]
        table = table.reindex([*table.index, *rare][:top])
        for word in table.index.intersection(rare):
            table.loc[word, ["uses1", "uses2"]] = self._counts[word]
        return table.astype({"changed": "boolean", "uses1": int, "uses2": int}).reset_index()

    def quote(self, use: CorpusUse) -> tuple[str, str, str]:
        """The text before the use, its form and the text after it, as the corpus spells them."""
        text, tokens = self._texts[use.corpus][use.sentence], self._tokens(use)
        spans, first = (
            Passage(0, 0, text).spans(tokens, self.tagger.language),
            use.occurrence.position,
        )
        start, end = spans[first][0], spans[first + len(tokens) - len(use.occurrence.tokens)][1]
        before = text[:start] if start <= _SHOWN else "…" + text[start - _SHOWN : start]
        after = text[end:] if len(text) - end <= _SHOWN else text[end : end + _SHOWN] + "…"
        return before.lstrip(")]”’ "), text[start:end], after  # those close the sentence before

    def _tokens(self, use: CorpusUse) -> list[Token]:
        return self.periods[use.corpus].sentences[use.sentence]

    def _read(self, corpus: TextCorpus) -> None:
        sentences, texts, documents, numbers = [], [], [], dict[object, int]()
        split = partial(_sentences, self.tagger.language)
        for records in corpus.batches(_BATCH):
            found = map_passages(split, [record.text for record in records], self.tagger)
            for record, own in zip(records, found, strict=True):
                # Plain text has a document to a file, and a table or a list has one to a row.
                source = record.metadata.get("file"), record.counts_lines or record.line
                documents += [numbers.setdefault(source, len(numbers))] * len(own)
                sentences += [tokens for tokens, _ in own]
                texts += [text for _, text in own]
        if not any(token.is_content for tokens in sentences for token in tokens):
            raise InputError(f"There are no words in {corpus.name}.")
        self.periods.append(Period.of(sentences, documents))
        self._texts.append(texts)

    def _uses_of(self, words: Sequence[str]) -> dict[str, list[CorpusUse]]:
        finder, uses = TargetFinder(words, self.tagger), {word: list[CorpusUse]() for word in words}
        screen = Screen(finder, 1)
        for corpus, (period, texts) in enumerate(zip(self.periods, self._texts, strict=True)):
            for number, (tokens, text) in enumerate(zip(period.sentences, texts, strict=True)):
                if screen.stretches(number, text)[0]:
                    spans = Passage(0, 0, text).spans(tokens, self.tagger.language)
                    for match in finder.matches(tokens, spans):
                        uses[match.word].append(CorpusUse(corpus, number, match.occurrence(tokens)))
        return uses

    def _frequent(self, uses: dict[str, list[CorpusUse]]) -> dict[str, Uses]:
        self._counts = {w: [sum(u.corpus == c for u in uses[w]) for c in (0, 1)] for w in uses}
        rare = [
            f"{word} ({a} and {b})" for word, (a, b) in self._counts.items() if min(a, b) < _FEWEST
        ]
        complaint = f"Each corpus needs {_FEWEST} uses of a word. Too few of: {some(rare)}"
        if len(rare) == len(uses):
            raise InputError(f"{complaint}. Is {argument('language')} right?")
        if rare:
            warn(complaint)
        return {word: own for word, own in uses.items() if min(self._counts[word]) >= _FEWEST}


def _sentences(
    language: str, passage: Passage, tokens: list[Token]
) -> list[tuple[list[Token], str]]:
    """Each sentence's tokens, and its text."""
    spans = passage._replace(start=0).spans(tokens, language)
    ends = (
        (part, spans[part.start][0], spans[part.stop - 1][1]) for part in sentence_groups(tokens)
    )
    return [(tokens[part], " ".join(passage.text[start:end].split())) for part, start, end in ends]
