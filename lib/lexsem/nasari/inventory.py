"""What NASARI is built from: a list of senses, and pages of text linked to them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from scipy import sparse

from lexsem.errors import InputError, require_choice
from lexsem.text import fold


def term(word: str) -> str:
    """The spelling under which words are listed: lower case, with `_` inside multiwords."""
    return "_".join(fold(word).split())


@dataclass(frozen=True, repr=False)
class Inventory:
    """S senses, each known by its position.

    Attributes:
        names: (S,) distinct identifiers, such as "bank.n.01".
        glosses: (S,) definitions, for display.
        lemmas: (S,) the terms that name each sense in the language of the pages.
        hypernyms: (S,) each sense's direct hypernyms.
        lexicons: language → term → its senses, the commonest first where that is known. The
            language of the pages comes first.
    """

    names: Sequence[str]
    glosses: Sequence[str]
    lemmas: Sequence[Sequence[str]]
    hypernyms: Sequence[Sequence[int]]
    lexicons: Mapping[str, Mapping[str, Sequence[int]]]

    def __post_init__(self) -> None:
        n_senses = len(self.names)
        if {len(set(self.names)), len(self.glosses), len(self.lemmas), len(self.hypernyms)} != {
            n_senses
        }:
            raise InputError(
                "Names must be distinct, and glosses, lemmas and hypernyms need one entry for each."
            )
        lexicons = {code: _by_term(lexicon) for code, lexicon in self.lexicons.items()}
        listed = chain(self.hypernyms, *(lexicon.values() for lexicon in lexicons.values()))
        for stray in set(chain.from_iterable(listed)).difference(range(n_senses)):
            raise InputError(
                f"There is no sense number {stray}: they run from 0 to {n_senses - 1}."
            )
        object.__setattr__(self, "lexicons", lexicons)

    @property
    def language(self) -> str:
        return next(iter(self.lexicons))

    def senses(self, word: str, language: str = "en") -> list[int]:
        """The senses of `word`; none if it is unknown."""
        require_choice("language", language, self.lexicons)
        return list(self.lexicons[language].get(term(word), ()))

    def translations(self, word: str, language: str) -> set[str]:
        """The lemmas of all the senses of `word`."""
        return {lemma for sense in self.senses(word, language) for lemma in self.lemmas[sense]}


def _by_term(lexicon: Mapping[str, Sequence[int]]) -> dict[str, Sequence[int]]:
    merged: dict[str, Sequence[int]] = {}
    for word, senses in lexicon.items():
        key = term(word)
        merged[key] = list(dict.fromkeys([*merged[key], *senses])) if key in merged else senses
    return merged


@dataclass(frozen=True, repr=False)
class Pages:
    """P pages, which together are the reference corpus.

    Attributes:
        terms: (P,) each page's content terms.
        links: relation → (S, P) matrix, non-zero where a page stands in that relation to a sense.
    """

    terms: Sequence[Sequence[str]]
    links: Mapping[str, sparse.csr_array]


def incidence(rows: Sequence[Sequence[int]], n_columns: int) -> sparse.csr_array:
    """The matrix that counts how often each column is listed in each of `rows`."""
    columns = [column for row in rows for column in row]
    row_numbers = [number for number, row in enumerate(rows) for _ in row]
    shape = (len(rows), n_columns)
    return sparse.csr_array(([1.0] * len(columns), (row_numbers, columns)), shape=shape)
