"""SemEval's key files: a line `word.pos instance sense[/weight] ...` for each instance."""

import math
import re
from collections.abc import Mapping
from pathlib import Path

from lexsem.errors import InputError
from lexsem.formats.atomic import staged_text
from lexsem.formats.paths import PathLike
from lexsem.formats.text_files import read_text, split_lines

_WORD = re.compile(r"[^,;]+\.\w+")
Answer = Mapping[str, float]  # sense → weight; empty if the instance is unanswered
Key = Mapping[str, Mapping[str, Answer]]  # word → instance → answer


def read_key(path: PathLike, encoding: str | None = None) -> Key:
    """A missing weight is 1, and `!!` starts a comment."""
    key: dict[str, dict[str, Answer]] = {}
    for number, line in enumerate(split_lines(read_text(Path(path), encoding)), start=1):
        if not (fields := line.partition("!!")[0].split()):
            continue
        where = f"{path}, line {number},"
        if len(fields) < 2 or not _WORD.fullmatch(fields[0]):
            raise InputError(
                f"{where} is not `word.pos instance sense`, with spaces or tabs between: "
                f"{line[:80]!r}"
            )
        word, instance, *senses = fields
        answer = dict(_weighted(sense, where) for sense in senses)
        if key.setdefault(word.lower(), {}).setdefault(instance, answer) != answer:
            raise InputError(f"{where} gives {instance} a second, different answer.")
    if not key:
        raise InputError(f"{path} holds no answers.")
    return key


def write_key(path: PathLike, key: Key) -> None:
    """Write `key` so that the official scorers and `read_key` can read it."""
    with staged_text(Path(path)) as file:
        for word, answers in key.items():
            for instance, answer in answers.items():
                for name in (word, instance, *answer):
                    if len(name.split()) != 1 or "!!" in name:
                        raise InputError(f"A name in a key must be one word, not {name!r}.")
                senses = (f"{sense}/{float(weight)!r}" for sense, weight in answer.items())
                file.write(" ".join([word, instance, *senses]) + "\n")


def _weighted(field: str, where: str) -> tuple[str, float]:
    sense, slash, written = field.rpartition("/")
    if not slash:
        return field, 1.0
    try:
        weight = float(written)
    except ValueError:
        weight = math.nan
    if not 0 <= weight < math.inf:
        raise InputError(f"{where} has {written!r} where a weight such as 0.8 belongs.")
    return sense, weight
