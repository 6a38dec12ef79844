"""SemEval-2018 task 9: terms, their hypernyms, and the vocabulary to find those in."""

from pathlib import Path

from lexsem.nasari.lexicon import term
from lexsem.resources.registry import dataset

SUBTASKS = {"General": "1A.english", "Medical": "2A.medical", "Music": "2B.music"}


def load_hypernyms(subtask: str, part: str) -> list[tuple[str, list[str]]]:
    """Each term of the `part` "training", "trial" or "test", with its hypernyms."""
    folder, name = dataset("semeval2018-task9").folder() / part, f"{SUBTASKS[subtask]}.{part}"
    terms, gold = (_lines(folder / kind / f"{name}.{kind}.txt") for kind in ("data", "gold"))
    return [
        (term(line.split("\t")[0]), [term(word) for word in answers.split("\t")])
        for line, answers in zip(terms, gold, strict=True)
    ]


def load_hypernym_vocabulary(subtask: str) -> list[str]:
    folder = dataset("semeval2018-task9").folder() / "vocabulary"
    return list(map(term, _lines(folder / f"{SUBTASKS[subtask]}.vocabulary.txt")))


def _lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").strip().split("\n")
