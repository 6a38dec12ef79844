"""Word classes, as users name them."""

from collections.abc import Iterable

from lexsem.choices import WORD_CLASSES
from lexsem.errors import require_choice

_LETTERS = {name: letter for letter, name in WORD_CLASSES.items()} | {"adj": "a", "adv": "r"}


def class_letters(pos: str | Iterable[str] | None) -> str:
    """WordNet's letters for "noun", "Verbs", "adj,adv" and the like. None stands for all four."""
    listed = [pos] if isinstance(pos, str) else pos or WORD_CLASSES
    names = [name for entry in listed for name in str(entry).lower().replace(",", " ").split()]
    letters = {_LETTERS.get(name.removesuffix("s"), name) for name in names or [""]}
    for stray in letters - WORD_CLASSES.keys():
        require_choice("pos", stray, list(WORD_CLASSES.values()))
    return "".join(letter for letter in WORD_CLASSES if letter in letters)
