"""SemCor 3.0: 186 texts of the Brown corpus, whose words Princeton's lexicographers tagged."""

from pathlib import Path
from xml.etree import ElementTree

from lexsem.datasets.inventories.wordnet import sense_key_rows
from lexsem.nasari.disambiguation.tagged import TaggedText
from lexsem.resources.registry import dataset
from lexsem.text import Token, fold

_CLASSES = {"NN": "NOUN", "VB": "VERB", "JJ": "ADJ", "RB": "ADV"}


def load_semcor(step: int = 1) -> list[TaggedText]:
    """Every `step`-th text. Nouns keep their tags, except names tagged merely "person" or such."""
    rows = sense_key_rows()
    paths = sorted(dataset("semcor").folder().glob("brown[12]/tagfiles/*.xml"))
    return [_read(path, rows) for path in paths[::step]]


def _read(path: Path, rows: dict[str, int]) -> TaggedText:
    tokens: list[Token] = []
    gold, starts = {}, []
    for sentence in ElementTree.parse(path).iter("s"):
        starts.append(len(tokens))
        for word in sentence:
            text, named = word.text or "", "pn" in word.attrib or "rdf" in word.attrib
            lemma = fold(text if named else word.get("lemma", text))
            keys = (f"{lemma}%{code}" for code in word.get("lexsn", "").split(";"))
            if not named and (senses := [rows[key] for key in keys if key in rows]):
                gold[len(tokens)] = senses
            tokens.append(Token(text, lemma, _CLASSES.get(word.get("pos", "")[:2], "X")))
    return TaggedText(tokens, gold, starts)
