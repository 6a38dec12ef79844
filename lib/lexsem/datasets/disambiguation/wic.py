"""Word-in-Context (Pilehvar and Camacho-Collados 2019): does a word mean the same twice?"""

import pandas as pd

from lexsem.errors import require_choice
from lexsem.resources.registry import dataset
from lexsem.text import Occurrence, Token, fold


def load_wic(part: str) -> pd.DataFrame:
    """`word first second same` for the `part` "train", "dev" or "test". Half are the `same`."""
    require_choice("part", part, ("train", "dev", "test"))
    folder = dataset("wic").folder() / "wic/package" / part
    lines, answers = (
        (folder / f"{part}.{kind}.txt").read_text(encoding="utf-8").splitlines()
        for kind in ("data", "gold")
    )
    rows = []
    for line, answer in zip(lines, answers, strict=True):
        word, pos, places, *sentences = line.split("\t")
        uses = []
        for sentence, at in zip(sentences, map(int, places.split("-")), strict=True):
            tokens = [Token(text, fold(text)) for text in sentence.split(" ")]
            tokens[at] = Token(tokens[at].text, fold(word), "NOUN" if pos == "N" else "VERB")
            uses.append(Occurrence(tokens, at))
        rows.append((word, *uses, answer == "T"))
    return pd.DataFrame(rows, columns=["word", "first", "second", "same"])
