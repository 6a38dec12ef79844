"""Tags, lemmas and dependencies from the packaged spaCy pipelines."""

import json
from collections.abc import Callable, Sequence
from functools import lru_cache
from importlib.metadata import version
from itertools import batched, chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from joblib import Parallel, cpu_count, delayed

from lexsem import text
from lexsem.datasets.cache import cache_folder, digest
from lexsem.datasets.registry import pipeline_folder
from lexsem.errors import InputError, warn_unknown
from lexsem.formats.atomic import staged
from lexsem.text import Occurrence, Token, fold

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_BATCH_SIZE = 32
_SHARD_SIZE = 1024
_MAX_WORKERS = 2  # each holds its own pipeline, of up to 1 GB


def annotate(texts: Sequence[str], language: str, *, parse: bool = False) -> list[list[Token]]:
    """Tokenise, tag and lemmatise each text; with `parse`, add dependencies."""
    if isinstance(texts, str):
        raise InputError("annotate takes a list of texts; wrap a single text in [ ].")
    pipeline = _pipeline(language)
    tidy = (" ".join(text.split()) for text in texts)  # spaCy makes tokens of extra spaces
    docs = pipeline.pipe(tidy, disable=[] if parse else ["parser"], batch_size=_BATCH_SIZE)
    return [_tokens(doc) for doc in docs]


def annotate_tagged(
    sentences: Sequence[Sequence[tuple[str, str]]], *, parse: bool = False
) -> list[list[Token]]:
    """Lemmatise English (word, Penn tag) pairs; with `parse`, add dependencies.

    Lemmas follow from the given tags by rule, so they are the same on every processor.
    """
    from spacy.tokens import Doc

    pipeline = _pipeline("en")
    docs = (
        Doc(
            pipeline.vocab,
            [word for word, _ in sentence],
            tags=[tag for _, tag in sentence],
            pos=["X"] * len(sentence),  # stays for tags that the pipeline does not know
        )
        for sentence in sentences
    )
    tagged = pipeline.pipe(docs, disable=["tok2vec", "tagger", "parser"])
    if parse:
        others = [name for name in pipeline.pipe_names if name not in ("tok2vec", "parser")]
        tagged = pipeline.pipe(tagged, disable=others, batch_size=_BATCH_SIZE)
    return [_tokens(doc) for doc in tagged]


def annotate_corpus(
    sentences: Sequence[Any], language: str, annotator: Callable[[Any], list[list[Token]]]
) -> list[list[Token]]:
    """Run `annotator` on shards of a public corpus, in parallel, and cache the result."""
    code = [Path(__file__), Path(text.__file__)]
    key = digest(sentences, pipeline_folder(language).name, version("spacy"), code)
    path = cache_folder("annotations") / f"{language}-{key}.json"
    if not path.exists():
        workers = Parallel(min(_MAX_WORKERS, cpu_count()), idle_worker_timeout=10)
        shards = workers(delayed(annotator)(shard) for shard in batched(sentences, _SHARD_SIZE))
        with staged(path) as draft:
            # Most tokens repeat, so each is stored once and sentences refer to it by number.
            numbers: dict[Token, int] = {}
            encoded = [
                [numbers.setdefault(t, len(numbers)) for t in tokens] for tokens in chain(*shards)
            ]
            draft.write_text(json.dumps([list(numbers), encoded]))
    fields, encoded = json.loads(path.read_text())
    distinct = list(map(Token._make, fields))
    return [[distinct[number] for number in sentence] for sentence in encoded]


def find_occurrences(
    texts: Sequence[str], word: str, language: str, *, parse: bool = False
) -> list[Occurrence | None]:
    """The first use of `word`, in any inflection, in each text; None where there is none."""
    wanted = fold(word)
    found: list[Occurrence | None] = []
    for tokens in annotate(texts, language, parse=parse):
        matches = (i for i, t in enumerate(tokens) if wanted in (t.lemma, fold(t.text)))
        position = next(matches, None)
        found.append(None if position is None else Occurrence(tokens, position))
    lacking = [text for text, hit in zip(texts, found, strict=True) if hit is None]
    warn_unknown(lacking, f"No {word!r} in")
    return found


@lru_cache(maxsize=1)
def _pipeline(language: str) -> "Language":
    import spacy
    from thinc.api import use_ops

    with use_ops("numpy", use_blis=False):  # NumPy's own BLAS tags twice as fast
        return spacy.load(pipeline_folder(language), exclude=["ner", "senter"])


def _tokens(doc: "Doc") -> list[Token]:
    return [
        Token(
            token.text,
            fold(token.lemma_ or token.text),
            token.pos_,
            token.tag_,
            token.is_stop,
            token.head.i if token.dep_ else -1,
            token.dep_,
        )
        for token in doc
    ]
