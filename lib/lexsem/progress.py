"""Progress bars. They stay hidden unless a program asks for them and has a terminal."""

from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")
_wanted = False


def show_progress(wanted: bool = True) -> None:
    """Let long loops draw a bar on standard error, if that is a terminal."""
    global _wanted
    _wanted = wanted


def track(items: Iterable[T], description: str, total: int | None = None) -> Iterable[T]:
    if not _wanted:
        return items
    return tqdm(items, description, total, leave=False, delay=1, disable=None)
