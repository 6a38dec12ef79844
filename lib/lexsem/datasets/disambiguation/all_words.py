"""Sense-tagged texts: Raganato et al.'s (2017) English sets, and SemEval's in four languages."""

from collections.abc import Callable, Sequence
from pathlib import Path
from xml.etree import ElementTree

from lexsem.datasets.inventories.babelnet import load_babelnet_nouns
from lexsem.datasets.inventories.wordnet import noun_rows, sense_key_rows
from lexsem.nasari.disambiguation.tagged import TaggedText
from lexsem.resources.registry import dataset
from lexsem.text import Token, fold

DEVELOPMENT_SET = "semeval2007"
TEST_SETS = ("senseval2", "senseval3", "semeval2013", "semeval2015")
MULTILINGUAL_SETS = (
    *(f"semeval2013-{code}" for code in ("de", "es", "fr", "it")),
    *(f"semeval2015-{code}" for code in ("es", "it")),
)


def load_tagged_nouns(name: str) -> list[TaggedText]:
    """One set's texts, with the tags of its nouns. Instances that have no key are left untagged."""
    if name in MULTILINGUAL_SETS:
        offsets, folder = noun_rows(), dataset("wsd-multilingual").folder() / name
        keys = folder / f"{name}.wnids.gold.key.txt"
        return _read(keys, lambda key: offsets.get(int(key[3:11])) if key[-1] == "n" else None)
    return _read(_english_keys(name), sense_key_rows().get)


def load_tagged_words(name: str) -> list[TaggedText]:
    """One of the English sets, with the tags of all four word classes."""
    classes = ("NOUN", "VERB", "ADJ", "ADV")
    return _read(_english_keys(name), sense_key_rows(all_words=True).get, classes)


def load_task_lexicon(language: str, counts: Sequence[int]) -> dict[str, dict[int, int]]:
    """Each noun's candidate synsets, as they come with the multilingual sets.

    Their order there means nothing, so they are ordered and counted by the English `counts` (S,).
    """
    folder, nouns = dataset("wsd-multilingual").folder(), load_babelnet_nouns()
    path = folder / "inventories" / language / f"inventory.{language}.withgold.txt"
    lexicon = {}
    for entry, *names in (x.split("\t") for x in path.read_text(encoding="utf-8").splitlines()):
        if entry.endswith("#NOUN"):
            rows = sorted((nouns[n] for n in names if n in nouns), key=lambda r: (-counts[r], r))
            lexicon[entry.removesuffix("#NOUN")] = {row: counts[row] for row in rows}
    return lexicon


def _english_keys(name: str) -> Path:
    return dataset("wsd-unified").folder() / name / f"{name}.gold.key.txt"


def _read(
    keys: Path, row_of: Callable[[str], int | None], classes: Sequence[str] = ("NOUN",)
) -> list[TaggedText]:
    lines = map(str.split, keys.read_text(encoding="utf-8").splitlines())
    answers = {
        name: [row for row in map(row_of, listed) if row is not None] for name, *listed in lines
    }
    texts = []
    for text in ElementTree.parse(keys.with_name(f"{keys.parent.name}.data.xml")).iter("text"):
        tokens: list[Token] = []
        gold, starts = {}, []
        for sentence in text.iter("sentence"):
            starts.append(len(tokens))
            for word in sentence:
                if word.get("pos") in classes and word.get("id") in answers:
                    gold[len(tokens)] = answers[word.attrib["id"]]
                written = word.text or ""
                tokens.append(
                    Token(written, fold(word.get("lemma", written)), word.get("pos", "X"))
                )
        texts.append(TaggedText(tokens, gold, starts))
    return texts
