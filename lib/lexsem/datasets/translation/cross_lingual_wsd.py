"""SemEval's cross-lingual disambiguation sets (Lefever and Hoste 2010, 2013), into French."""

from pathlib import Path
from xml.etree import ElementTree

import pandas as pd

from lexsem.resources.registry import dataset

EDITIONS = {"development": "semeval2010-task3", "test": "semeval2013-task10"}


def load_cross_lingual_wsd(part: str) -> pd.DataFrame:
    """`noun sentence votes`: 20 English nouns in 50 sentences each.

    `votes` maps each French translation to the number of annotators who chose it.
    """
    folder = dataset(EDITIONS[part]).folder()
    rows = []
    for path in sorted(folder.glob("*.data")):
        votes = _read_votes(folder / "fr" / f"{path.stem}_gold.txt")
        for instance in ElementTree.parse(path).iter("instance"):
            sentence = "".join(instance.itertext()).strip()
            rows.append((path.stem, sentence, votes[instance.attrib["id"]]))
    return pd.DataFrame(rows, columns=["noun", "sentence", "votes"])


def _read_votes(path: Path) -> dict[str, dict[str, int]]:
    """Lines read `coach.n.fr 3 :: entraîneur 3;capitaine 1;`."""
    votes = {}
    for line in filter(str.strip, path.read_text(encoding="utf-8-sig").lower().splitlines()):
        item, answers = line.split(" :: ")
        counted = (answer.rsplit(" ", 1) for answer in answers.strip().split(";") if answer)
        votes[item.split()[1]] = {translation: int(count) for translation, count in counted}
    return votes
