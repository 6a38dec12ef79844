"""WordNet 3.0's nouns as a sense inventory, with other languages' words from OMW."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from lexsem.datasets.registry import dataset
from lexsem.errors import require_choice
from lexsem.nasari.inventory import Inventory, term

OMW_FILES = {
    "es": "mcr/wn-data-spa.tab",
    "it": "ita/wn-data-ita.tab",
    "nl": "nld/wn-data-nld.tab",
    "fr": "fra/wn-data-fra.tab",
}
LANGUAGES = ("en", *OMW_FILES)


def wordnet_reader() -> Any:
    """NLTK's reader, independent of NLTK's default corpora, which want a newer OMW."""
    from nltk.corpus.reader import CorpusReader, WordNetCorpusReader

    class Reader(WordNetCorpusReader):
        def map_wn(self, version: str = "wordnet") -> None:
            """OMW 1.4 already uses this WordNet's offsets."""

    omw = CorpusReader(str(dataset("omw-1.4").folder()), list(OMW_FILES.values()))
    return Reader(str(dataset("wordnet").folder()), omw)


def load_inventory(languages: Sequence[str] = LANGUAGES, reader: Any = None) -> Inventory:
    """All 82,115 noun synsets, with a lexicon for each of `languages`."""
    for language in languages:
        require_choice("language", language, LANGUAGES)
    reader = reader or wordnet_reader()
    synsets = list(reader.all_synsets("n"))
    rows = {synset.offset(): row for row, synset in enumerate(synsets)}
    lemmas = [list(dict.fromkeys(map(term, synset.lemma_names()))) for synset in synsets]
    return Inventory(
        names=[synset.name() for synset in synsets],
        glosses=[synset.definition() for synset in synsets],
        lemmas=lemmas,
        hypernyms=[
            sorted(rows[h.offset()] for h in synset.hypernyms() + synset.instance_hypernyms())
            for synset in synsets
        ],
        lexicons={
            code: _english_lexicon(reader, rows, lemmas)
            if code == "en"
            else _omw_lexicon(code, rows)
            for code in languages
        },
    )


def _english_lexicon(
    reader: Any, rows: dict[int, int], lemmas: list[list[str]]
) -> dict[str, list[int]]:
    """Each lemma's senses in WordNet's order, and those of common plurals that are no lemma."""
    import wordfreq

    words = dict.fromkeys(
        [*(w for own in lemmas for w in own), *wordfreq.top_n_list("en", 100_000)]
    )
    lexicon = {}
    for word in words:
        senses = list(dict.fromkeys(rows[s.offset()] for s in reader.synsets(word, "n")))
        # NLTK adds the senses of every possible base form: "boss" would include the genus Bos.
        own = [sense for sense in senses if word in lemmas[sense]]
        if senses:
            lexicon[word] = own or senses
    return lexicon


def _omw_lexicon(language: str, rows: dict[int, int]) -> dict[str, list[int]]:
    lexicon: dict[str, set[int]] = defaultdict(set)
    path = dataset("omw-1.4").folder() / OMW_FILES[language]
    for line in path.read_text(encoding="utf-8").splitlines():
        synset, kind, *value = line.split("\t")
        if synset.endswith("-n") and kind.endswith("lemma") and int(synset[:8]) in rows:
            lexicon[term(value[0])].add(rows[int(synset[:8])])
    return {word: sorted(senses) for word, senses in lexicon.items()}
