"""WordNet 3.0 as a sense inventory, with other languages' words from OMW."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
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
_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}  # in the order of the inventory
_KEY_CLASSES = dict(zip("12345", "nvara", strict=True))
Synset = tuple[str, int]  # its class and its offset


def wordnet_reader() -> Any:
    """NLTK's reader, independent of NLTK's default corpora, which want a newer OMW."""
    from nltk.corpus.reader import CorpusReader, WordNetCorpusReader

    class Reader(WordNetCorpusReader):
        def map_wn(self, version: str = "wordnet") -> None:
            """OMW 1.4 already uses this WordNet's offsets."""

    omw = CorpusReader(str(dataset("omw-1.4").folder()), list(OMW_FILES.values()))
    return Reader(str(dataset("wordnet").folder()), omw)


def synset_lines(classes: str) -> Iterator[tuple[Synset, str]]:
    """The lines of WordNet's data files for these `classes`, in the order of the inventory."""
    for word_class in classes:
        path = dataset("wordnet").folder() / f"data.{_FILES[word_class]}"
        lines = path.read_text(encoding="utf-8").splitlines()
        yield from (((word_class, int(line[:8])), line) for line in lines if line[0] != " ")


def synset_rows(all_words: bool) -> dict[Synset, int]:
    """Each synset's position in the inventory. The nouns come first."""
    return {synset: row for row, (synset, _) in enumerate(synset_lines(_classes(all_words)))}


def noun_rows() -> dict[int, int]:
    """Each noun synset's offset → its position in the inventory."""
    return {offset: row for (_, offset), row in synset_rows(all_words=False).items()}


def sense_key_rows(all_words: bool = False) -> dict[str, int]:
    """Each sense key, such as "bank%1:17:01::" → its synset's position in the inventory."""
    rows, index = synset_rows(all_words), dataset("wordnet").folder() / "index.sense"
    entries = map(str.split, index.read_text(encoding="utf-8").splitlines())
    synsets = ((key, (_KEY_CLASSES[key[key.index("%") + 1]], int(at))) for key, at, *_ in entries)
    return {key: rows[synset] for key, synset in synsets if synset in rows}


def load_inventory(
    languages: Sequence[str] = ("en", *OMW_FILES),
    reader: Any = None,
    wiktionary: bool = False,
    all_words: bool = False,
) -> Inventory:
    """All 82,115 noun synsets, with a lexicon for each of `languages`.

    A foreign word's senses are ordered, and counted, by their synsets' English tag counts.

    Args:
        wiktionary: add the words that Extended OMW matched to synsets automatically.
        all_words: add the verbs, adjectives and adverbs, for 117,659 synsets in all.
    """
    for language in languages:
        require_choice("language", language, LANGUAGES if wiktionary else ("en", *OMW_FILES))
    reader, classes = reader or wordnet_reader(), _classes(all_words)
    synsets, counts = [s for c in classes for s in reader.all_synsets(c)], tag_counts(reader)
    rows = {_place(synset): row for row, synset in enumerate(synsets)}
    uses = [{term(w.name()): counts.get(w.key(), 0) for w in s.lemmas()} for s in synsets]
    above = [{rows[_place(h)] for h in s.hypernyms() + s.instance_hypernyms()} for s in synsets]
    return Inventory(
        names=[synset.name() for synset in synsets],
        glosses=[_QUOTED.sub("", synset.definition()) for synset in synsets],
        lemmas=[list(lemmas) for lemmas in uses],
        # Two verbs are each other's hypernyms. The later one loses its link.
        hypernyms=[
            sorted(h for h in own if h > row or row not in above[h])
            for row, own in enumerate(above)
        ],
        lexicons={
            code: _english_lexicon(reader, rows, uses, classes)
            if code == "en"
            else _foreign_lexicon(code, rows, uses, wiktionary)
            for code in languages
        },
        entities=[row for row, s in enumerate(synsets) if s.pos() == "n" and _is_name(s)],
        classes="".join(word_class for word_class, _ in rows) if all_words else "",
        keys=[" ".join(lemma.key() for lemma in synset.lemmas()) for synset in synsets],
    )


def _classes(all_words: bool) -> str:
    return "".join(_FILES) if all_words else "n"


def _place(synset: Any) -> Synset:
    return synset.pos().replace("s", "a"), synset.offset()


def _is_name(synset: Any) -> bool:
    """WordNet calls the moon an instance, and NATO a class; their spelling tells otherwise."""
    lemmas = synset.lemma_names()
    if synset.instance_hypernyms():
        return not any(lemma.islower() and "_" not in lemma for lemma in lemmas)
    return all(lemma[0].isupper() for lemma in lemmas)


def _english_lexicon(
    reader: Any, rows: dict[Synset, int], uses: list[dict[str, int]], classes: str
) -> dict[str, dict[int, int]]:
    """Each lemma's senses in WordNet's order, and those of common inflections that are no lemma."""
    import wordfreq

    places, listed = list(rows), defaultdict[str, set[str]](set)
    for (word_class, _), lemmas in zip(places, uses, strict=True):
        for word in lemmas:
            listed[word].add(word_class)
    lexicon: dict[str, dict[int, int]] = {}
    for word in dict.fromkeys([*listed, *wordfreq.top_n_list("en", 100_000)]):
        lexicon[word] = {}
        # "Building" is a noun of its own, so it does not get the senses of the verb "build".
        for word_class in (c for c in classes if c == "n" or c in listed.get(word, c)):
            senses = [rows[_place(synset)] for synset in reader.synsets(word, word_class)]
            # NLTK adds the senses of every possible base form: "boss" would include the genus Bos.
            own = {sense: uses[sense][word] for sense in senses if word in uses[sense]}
            base = reader.morphy(word, word_class) if senses and not own else ""
            lexicon[word] |= own or {sense: uses[sense].get(base, 0) for sense in senses}
    return lexicon


def _foreign_lexicon(
    language: str, rows: dict[Synset, int], uses: list[dict[str, int]], wiktionary: bool
) -> dict[str, dict[int, int]]:
    paths = [dataset("omw-1.4").folder() / OMW_FILES[language]] if language in OMW_FILES else []
    if wiktionary:
        paths.append(dataset("extended_omw").folder() / f"wikt/wn-wikt-{_WIKTIONARY[language]}.tab")
    lexicon: dict[str, dict[int, int]] = defaultdict(dict)
    for line in (line for path in paths for line in path.read_text(encoding="utf-8").splitlines()):
        synset, kind, *value = line.split("\t")
        if kind.endswith("lemma") and synset[:8].isdecimal():
            row = rows.get((synset[-1].replace("s", "a"), int(synset[:8])))
            if row is not None:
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
