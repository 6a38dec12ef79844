"""Tagging English contexts in which a target word is marked."""

from collections.abc import Mapping
from functools import partial
from itertools import chain

from lexsem.datasets.annotation import annotate_corpus, annotate_verbatim
from lexsem.formats.lexical_sample import KeywordInContext
from lexsem.nlp.passages import token_spans
from lexsem.text import Occurrence, Token

KEPT = 30  # words on each side of a target

Contexts = Mapping[str, Mapping[str, Occurrence]]  # word.pos → instance → the target in context


def annotate_contexts(sample: Mapping[str, Mapping[str, KeywordInContext]]) -> Contexts:
    """Tag and parse each context. Where a whole sentence is marked, its first use is the target."""
    cut = [
        KeywordInContext(" ".join(before.split()[-KEPT:]), target, " ".join(after.split()[:KEPT]))
        for before, target, after in chain.from_iterable(uses.values() for uses in sample.values())
    ]
    tagger = partial(annotate_verbatim, language="en", parse=True)
    tagged = zip(cut, annotate_corpus(list(map(" ".join, cut)), "en", tagger), strict=True)
    return {
        word: {name: _locate(word.partition(".")[0], *next(tagged)) for name in uses}
        for word, uses in sample.items()
    }


def _locate(lemma: str, context: KeywordInContext, tokens: list[Token]) -> Occurrence:
    start = len(context.before) + 1
    spans = token_spans(" ".join(context), tokens)
    inside = [i for i, (at, _) in enumerate(spans) if start <= at < start + len(context.target)]
    forms = [i for i in inside if {lemma, f"{lemma}s"} & set(tokens[i].forms)]
    return Occurrence(tokens, (forms or inside)[0])
