"""What turns a language's text into tokens: a spaCy pipeline, or else a simplemma dictionary."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from typing import TYPE_CHECKING, Any, Self

from threadpoolctl import threadpool_limits

from lexsem.errors import InputError, MissingDataError, require_type, warn
from lexsem.nlp.dictionaries import (
    dictionary_form,
    dictionary_languages,
    dictionary_tokens,
    stop_words,
)
from lexsem.nlp.pipelines import load_pipeline
from lexsem.nlp.spelling import lower_case, normalise
from lexsem.resources.packaged import lacking_packages
from lexsem.resources.registry import PIPELINE_NAME, PIPELINES, dataset
from lexsem.text import Token, fold

if TYPE_CHECKING:
    from spacy.tokens import Doc

BATCH_SIZE = 32
_SIMPLEMMA = "simplemma:"
_PIPELINE_ONLY = {"hr": "news", "ja": "news", "ko": "news", "zh": "web"}


@dataclass(frozen=True)
class Tagger:
    """A pipeline such as "es_core_news_md", or a dictionary such as "simplemma:es".

    A dictionary gives lemmas but no word classes, and is far quicker. It has spaCy's list of the
    language's stop words, if there is one.

    Args:
        name: the pipeline's or the dictionary's. `choose` takes a language code too.

    Example:
        >>> [tokens] = Tagger.choose("simplemma:es").annotate(["Los peces nadan"])
        >>> [token.lemma for token in tokens]
        ['el', 'pez', 'nadar']
    """

    name: str

    @classmethod
    def choose(cls, language: str, *, quick: bool = False) -> Self:
        """The best installed tagger for a language code, or the `quick` one: its dictionary.

        A tagger's own name selects that one.
        """
        require_type("language", language, str, 'a code such as "es", or a tagger\'s name')
        language = language.strip().lower()
        if PIPELINE_NAME.fullmatch(language):
            if lacking := lacking_packages(dataset(language).folder()):
                raise MissingDataError(lacking)
            return cls(language)
        if language.isalpha() and len(language) <= 3 and not (quick and _suffices(language)):
            preferred = [PIPELINES[language].name] if language in PIPELINES else []
            others = [
                f"{language}_core_{g}_{s}" for s in ("lg", "md", "sm") for g in ("news", "web")
            ]
            for name in filter(PIPELINE_NAME.fullmatch, preferred + others):
                if folder := dataset(name).find():
                    if not (lacking := lacking_packages(folder)):
                        return cls(name)
                    if language not in dictionary_languages():
                        raise MissingDataError(lacking)
                    warn(f"Using a dictionary in place of the pipeline. {lacking}")
        code = language.removeprefix(_SIMPLEMMA)
        if code in dictionary_languages():
            return cls(_SIMPLEMMA + code)
        if code in _PIPELINE_ONLY:
            name = f"{code}_core_{_PIPELINE_ONLY[code]}_sm"
            raise MissingDataError(
                f"{code} needs a spaCy pipeline. Get one with: lexsem data fetch {name}"
            )
        codes = " ".join(sorted({*dictionary_languages(), *_PIPELINE_ONLY}))
        raise InputError(f"There is no language {language!r}. The codes are: {codes}")

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Self:
        """The tagger that a saved model was trained with."""
        tagger = cls.choose(record["tagger"])
        if tagger.record()["version"] != record["version"]:
            warn(
                f"The model was trained with {tagger.name} {record['version']}, but "
                f"{tagger.record()['version']} is installed. A few lemmas may differ."
            )
        return tagger

    @property
    def language(self) -> str:
        return self.name.removeprefix(_SIMPLEMMA).partition("_")[0]

    @property
    def is_pipeline(self) -> bool:
        return not self.name.startswith(_SIMPLEMMA)

    def record(self) -> dict[str, str]:
        if not self.is_pipeline:
            return {"tagger": self.name, "version": version("simplemma")}
        meta = json.loads((dataset(self.name).folder() / "meta.json").read_bytes())
        return {"tagger": self.name, "version": meta["version"]}

    def dictionary_form(self, word: str) -> str:
        """The lemma of a word on its own, which a dictionary finds better than a pipeline."""
        return dictionary_form(word, self.language)

    def annotate(
        self, texts: Sequence[str], *, parse: bool = False, verbatim: bool = False
    ) -> list[list[Token]]:
        """Normalise, tokenise and lemmatise each text.

        Args:
            texts: each a sentence or a paragraph.
            parse: add dependencies.
            verbatim: leave the spelling as it is.
        """
        if isinstance(texts, str):
            raise InputError("annotate takes a list of texts; wrap a single text in [ ].")
        if parse and not self.is_pipeline:
            raise InputError(f"Dependencies need a spaCy pipeline, and {self.name} is none.")
        texts = texts if verbatim else [normalise(text, self.language).text for text in texts]
        if not self.is_pipeline:
            return [dictionary_tokens(text, self.language) for text in texts]
        nlp = load_pipeline(self.name)
        # spaCy makes tokens of extra spaces, and takes a text in capitals for a list of names.
        tidy = [" ".join(text.split()) for text in texts]
        quiet = (lower_case(t, self.language) if t.isupper() else t for t in tidy)
        quiet = (q if len(q) == len(t) else t for q, t in zip(quiet, tidy, strict=True))
        with threadpool_limits(1):  # sums, and so tags, must not depend on the number of cores
            docs = nlp.pipe(quiet, disable=[] if parse else ["parser"], batch_size=BATCH_SIZE)
            return [tokens_of(doc, text) for doc, text in zip(docs, tidy, strict=True)]


def tokens_of(doc: "Doc", text: str) -> list[Token]:
    """The tokens of `doc`, spelled as in `text`."""
    return [
        Token(
            text[token.idx : token.idx + len(token)],
            fold(token.lemma_ or token.text),
            token.pos_,
            token.tag_,
            token.is_stop,
            token.head.i if token.dep_ else -1,
            token.dep_,
        )
        for token in doc
    ]


def _suffices(language: str) -> bool:
    """Whether a dictionary can tell the language's content words."""
    return language in dictionary_languages() and bool(stop_words(language))
