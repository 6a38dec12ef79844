"""WordNet 3.0's nouns as a sense inventory, with other languages' words from OMW."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from lexsem.errors import require_choice
from lexsem.nasari.inventory import Inventory
from lexsem.nasari.lexicon import term
from lexsem.nlp.english_terms import tag_counts
from lexsem.resources.registry import dataset

OMW_FILES = {
    "es": "mcr/wn-data-spa.tab",
    "it": "ita/wn-data-ita.tab",
    "nl": "nld/wn-data-nld.tab",
    "fr": "fra/wn-data-fra.tab",
    "pt": "por/wn-data-por.tab",
}
_WIKTIONARY = {
    "es": "spa", "it": "ita", "nl": "nld", "fr": "fra", "pt": "por", "de": "deu", "fa": "fas"
}  # fmt: skip
_QUOTED = re.compile(r"(\s*;)+\s*(-.*)?$")  # what NLTK leaves of a quotation: its author
LANGUAGES = ("en", *_WIKTIONARY)


def wordnet_reader() -> Any:
    """NLTK's reader, independent of NLTK's default corpora, which want a newer OMW."""
    from nltk.corpus.reader import CorpusReader, WordNetCorpusReader

    class Reader(WordNetCorpusReader):
        def map_wn(self, version: str = "wordnet") -> None:
            """OMW 1.4 already uses this WordNet's offsets."""

    omw = CorpusReader(str(dataset("omw-1.4").folder()), list(OMW_FILES.values()))
    return Reader(str(dataset("wordnet").folder()), omw)


def noun_rows() -> dict[int, int]:
    """Each noun synset's offset → its position in the inventory."""
    lines = (dataset("wordnet").folder() / "data.noun").read_text(encoding="utf-8").splitlines()
    offsets = (int(line[:8]) for line in lines if not line.startswith(" "))
    return {offset: row for row, offset in enumerate(offsets)}


def sense_key_rows() -> dict[str, int]:
    """Each noun's sense key, such as "bank%1:17:01::" → its synset's position in the inventory."""
    rows, index = noun_rows(), dataset("wordnet").folder() / "index.sense"
    entries = map(str.split, index.read_text(encoding="utf-8").splitlines())
    return {key: rows[int(offset)] for key, offset, *_ in entries if "%1:" in key}


def load_inventory(
    languages: Sequence[str] = ("en", *OMW_FILES), reader: Any = None, wiktionary: bool = False
) -> Inventory:
    """All 82,115 noun synsets, with a lexicon for each of `languages`.

    A foreign word's senses are ordered, and counted, by their synsets' English tag counts.

    Args:
        wiktionary: add the words that Extended OMW matched to synsets automatically.
    """
    for language in languages:
        require_choice("language", language, LANGUAGES if wiktionary else ("en", *OMW_FILES))
    reader = reader or wordnet_reader()
    synsets, counts = list(reader.all_synsets("n")), tag_counts(reader)
    rows = {synset.offset(): row for row, synset in enumerate(synsets)}
    uses = [{term(w.name()): counts.get(w.key(), 0) for w in s.lemmas()} for s in synsets]
    return Inventory(
        names=[synset.name() for synset in synsets],
        glosses=[_QUOTED.sub("", synset.definition()) for synset in synsets],
        lemmas=[list(lemmas) for lemmas in uses],
        hypernyms=[
            sorted(rows[h.offset()] for h in synset.hypernyms() + synset.instance_hypernyms())
            for synset in synsets
        ],
        lexicons={
            code: _english_lexicon(reader, rows, uses)
            if code == "en"
            else _foreign_lexicon(code, rows, uses, wiktionary)
            for code in languages
        },
        entities=[row for row, synset in enumerate(synsets) if _is_name(synset)],
    )


def _is_name(synset: Any) -> bool:
    """WordNet calls the moon an instance, and NATO a class; their spelling tells otherwise."""
    lemmas = synset.lemma_names()
    if synset.instance_hypernyms():
        return not any(lemma.islower() and "_" not in lemma for lemma in lemmas)
    return all(lemma[0].isupper() for lemma in lemmas)


def _english_lexicon(
    reader: Any, rows: dict[int, int], uses: list[dict[str, int]]
) -> dict[str, dict[int, int]]:
    """Each lemma's senses in WordNet's order, and those of common plurals that are no lemma."""
    import wordfreq

    words = dict.fromkeys([*(w for own in uses for w in own), *wordfreq.top_n_list("en", 100_000)])
    lexicon = {}
    for word in words:
        senses = [rows[synset.offset()] for synset in reader.synsets(word, "n")]
        # NLTK adds the senses of every possible base form: "boss" would include the genus Bos.
        own = {sense: uses[sense][word] for sense in senses if word in uses[sense]}
        singular = reader.morphy(word, "n") if senses and not own else ""
        lexicon[word] = own or {sense: uses[sense].get(singular, 0) for sense in senses}
    return lexicon


def _foreign_lexicon(
    language: str, rows: dict[int, int], uses: list[dict[str, int]], wiktionary: bool
) -> dict[str, dict[int, int]]:
    paths = [dataset("omw-1.4").folder() / OMW_FILES[language]] if language in OMW_FILES else []
    if wiktionary:
        paths.append(dataset("extended_omw").folder() / f"wikt/wn-wikt-{_WIKTIONARY[language]}.tab")
    lexicon: dict[str, dict[int, int]] = defaultdict(dict)
    for line in (line for path in paths for line in path.read_text(encoding="utf-8").splitlines()):
        synset, kind, *value = line.split("\t")
        if synset.endswith("-n") and kind.endswith("lemma") and int(synset[:8]) in rows:
            row = rows[int(synset[:8])]
            lexicon[term(value[0])][row] = sum(uses[row].values())
    return {w: dict(sorted(s.items(), key=lambda e: (-e[1], e[0]))) for w, s in lexicon.items()}


def omw_dictionary(
    inventory: Inventory, language: str, foreign: Iterable[str], english: Collection[str]
) -> dict[str, set[str]]:
    """Each `foreign` noun with the `english` words that share a synset with it, if any do."""
    entries = ((word, inventory.translations(word, language)) for word in foreign)
    listed = ((word, {t for t in translations if t in english}) for word, translations in entries)
    return {word: translations for word, translations in listed if translations}


def load_idioms() -> frozenset[str]:
    """WordNet's adverbs and adjectives of several words, such as "in_fact" and "in_force"."""
    files = (dataset("wordnet").folder() / f"index.{pos}" for pos in ("adv", "adj"))
    lines = (line for file in files for line in file.read_text(encoding="utf-8").splitlines())
    return frozenset(word for line in lines if "_" in (word := line.partition(" ")[0]))
