"""Tags, lemmas and dependencies, for a few sentences or a public corpus."""

from collections.abc import Callable, Iterable, Sequence
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from typing import Any

from lexsem import text
from lexsem.datasets import taggers
from lexsem.datasets.cache import cached_tokens, digest
from lexsem.datasets.passages import MAX_TAGGERS
from lexsem.datasets.registry import pipeline
from lexsem.datasets.taggers import BATCH_SIZE, Tagger, load_pipeline, tokens_of
from lexsem.errors import InputError, warn_unknown
from lexsem.parallel import parallel_map
from lexsem.text import Occurrence, Token, fold

_SHARD_SIZE = 1024


def annotate(texts: Sequence[str], language: str, *, parse: bool = False) -> list[list[Token]]:
    """Tokenise, tag and lemmatise each text; with `parse`, add dependencies."""
    if isinstance(texts, str):
        raise InputError("annotate takes a list of texts; wrap a single text in [ ].")
    return Tagger.choose(language).annotate(texts, parse=parse)


def annotate_tagged(
    sentences: Sequence[Sequence[tuple[str, str]]], *, parse: bool = False
) -> list[list[Token]]:
    """Lemmatise English (word, Penn tag) pairs; with `parse`, add dependencies.

    Lemmas follow from the given tags by rule, so they are the same on every processor.
    """
    from spacy.tokens import Doc

    nlp = load_pipeline(Tagger(pipeline("en").name))
    docs = (
        Doc(
            nlp.vocab,
            [word for word, _ in sentence],
            tags=[tag for _, tag in sentence],
            pos=["X"] * len(sentence),  # stays for tags that the pipeline does not know
        )
        for sentence in sentences
    )
    tagged = nlp.pipe(docs, disable=["tok2vec", "tagger", "parser"])
    if parse:
        others = [name for name in nlp.pipe_names if name not in ("tok2vec", "parser")]
        tagged = nlp.pipe(tagged, disable=others, batch_size=BATCH_SIZE)
    return [tokens_of(doc, doc.text, (fold(t.lemma_ or t.text) for t in doc)) for doc in tagged]


def annotate_corpus(
    sentences: Sequence[Any], language: str, annotator: Callable[[Any], list[list[Token]]]
) -> list[list[Token]]:
    """Run `annotator` on shards of a public corpus, in parallel, and cache the result."""
    code = [Path(__file__), Path(taggers.__file__), Path(text.__file__)]
    key = digest(sentences, pipeline(language).folder() / "meta.json", version("spacy"), code)

    def tag() -> Iterable[list[Token]]:
        shards = [sentences[i : i + _SHARD_SIZE] for i in range(0, len(sentences), _SHARD_SIZE)]
        return chain(*parallel_map(annotator, shards, "Tagging", processes=MAX_TAGGERS))

    return cached_tokens(f"{language}-{key}", tag, Token._make)


def find_occurrences(
    texts: Sequence[str], word: str, language: str, *, parse: bool = False
) -> list[Occurrence | None]:
    """The first use of `word`, in any inflection, in each text; None where there is none."""
    wanted = fold(word)
    found: list[Occurrence | None] = []
    for tokens in annotate(texts, language, parse=parse):
        position = next((i for i, token in enumerate(tokens) if wanted in token.forms), None)
        found.append(None if position is None else Occurrence(tokens, position))
    lacking = [text for text, hit in zip(texts, found, strict=True) if hit is None]
    warn_unknown(lacking, f"No {word!r} in")
    return found
