"""Raganato, Camacho-Collados and Navigli's (2017) sense-tagged English texts."""

from typing import NamedTuple
from xml.etree import ElementTree

from lexsem.datasets.registry import dataset
from lexsem.datasets.wordnet import wordnet_reader

DEVELOPMENT_SET = "semeval2007"
TEST_SETS = ("senseval2", "senseval3", "semeval2013", "semeval2015")


class TaggedText(NamedTuple):
    """A text's content lemmas, and the right synsets for the nouns at some positions."""

    lemmas: list[str]
    gold: dict[int, set[str]]


def load_tagged_nouns(name: str) -> list[TaggedText]:
    folder, reader = dataset("wsd-unified").folder() / name, wordnet_reader()
    lines = (folder / f"{name}.gold.key.txt").read_text(encoding="utf-8").splitlines()
    keys = {instance: senses for instance, *senses in map(str.split, lines)}
    texts = []
    for text in ElementTree.parse(folder / f"{name}.data.xml").iter("text"):
        words = [w for w in text.iterfind("sentence/*") if w.get("pos") in ("NOUN", "VERB", "ADJ")]
        gold = {
            at: {reader.lemma_from_key(key).synset().name() for key in keys[word.attrib["id"]]}
            for at, word in enumerate(words)
            if word.tag == "instance" and word.get("pos") == "NOUN"
        }
        texts.append(TaggedText([word.attrib["lemma"] for word in words], gold))
    return texts
