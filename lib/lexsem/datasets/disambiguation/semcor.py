"""SemCor 3.0: texts of the Brown corpus, whose words Princeton's lexicographers tagged."""

from pathlib import Path
from xml.etree import ElementTree

from lexsem.datasets.inventories.wordnet import sense_key_rows
from lexsem.nasari.disambiguation.tagged import TaggedText
from lexsem.resources.registry import dataset
from lexsem.text import Token, fold

_CLASSES = {"NN": "NOUN", "VB": "VERB", "JJ": "ADJ", "RB": "ADV"}
_KEY_CLASSES = dict(zip("12345", ["NOUN", "VERB", "ADJ", "ADV", "ADJ"], strict=True))
FULLY_TAGGED = 186


def load_semcor(step: int = 1, *, all_words: bool = False) -> list[TaggedText]:
    """Every `step`-th of 186 texts, with its nouns' tags, except names tagged "person" or such.

    Args:
        all_words: keep the tags of every class, and go on with 166 texts in which only the verbs
            are tagged.
    """
    rows, parts = sense_key_rows(all_words), "12v" if all_words else "12"
    paths = sorted(dataset("semcor").folder().glob(f"brown[{parts}]/tagfiles/*.xml"))
    return [_read(path, rows, all_words) for path in paths[::step]]


def _read(path: Path, rows: dict[str, int], all_words: bool) -> TaggedText:
    tokens: list[Token] = []
    gold, starts = {}, []
    for sentence in ElementTree.parse(path).iter("s"):
        starts.append(len(tokens))
        for word in sentence:
            text, named = word.text or "", "pn" in word.attrib or "rdf" in word.attrib
            lemma = fold(text if named else word.get("lemma", text))
            pos, codes = _CLASSES.get(word.get("pos", "")[:2], "X"), word.get("lexsn", "")
            keys = (f"{lemma}%{code}" for code in codes.split(";"))
            if not named and (senses := [rows[key] for key in keys if key in rows]):
                gold[len(tokens)] = senses
                pos = _KEY_CLASSES[codes[0]] if all_words else pos
            tokens.append(Token(text, lemma, pos))
    return TaggedText(tokens, gold, starts)
