"""The errors and warnings that lexsem raises on purpose."""

import math
import warnings
from collections.abc import Collection, Sequence
from numbers import Integral, Real


class LexsemError(Exception):
    """A problem that the user can put right; the message says how."""


class InputError(LexsemError, ValueError):
    """Data or a setting that a method cannot work with."""


class NotFittedError(LexsemError, AttributeError):
    """A model was queried before `fit`."""


class ModelFileError(LexsemError):
    """A file is not a readable saved model of the kind asked for."""


class MissingDataError(LexsemError):
    """A named dataset is not installed, or could not be fetched."""


class AlignmentError(LexsemError):
    """No map was found that lays one space of word vectors on the other."""


class InputWarning(UserWarning):
    """Part of the input was left out, or had to be interpreted; the rest was used."""


class UnknownWordWarning(InputWarning):
    """Some query words got no answer; the others did."""


def some(items: Sequence[object], shown: int = 5) -> str:
    """The first few `items`, for a message."""
    rest = f" and {len(items) - shown:,} more" if len(items) > shown else ""
    return ", ".join(repr(str(item)[:200]) for item in items[:shown]) + rest


def warn(message: str) -> None:
    warnings.warn(message, InputWarning, stacklevel=3)


def warn_unknown(words: Sequence[str], reason: str) -> None:
    """Name the first few unanswered `words`, if there are any."""
    if words:
        warnings.warn(f"{reason}: {some(words)}", UnknownWordWarning, stacklevel=3)


def require_choice(name: str, value: object, choices: Collection[object]) -> None:
    if value not in choices:
        raise InputError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")


def require_counts(minimum: int, **settings: object) -> None:
    for name, value in settings.items():
        if not isinstance(value, Integral) or int(value) < minimum:
            raise InputError(f"{name} must be a whole number, {minimum} or more, not {value!r}.")


def require_positive(**settings: object) -> None:
    for name, value in settings.items():
        if not isinstance(value, Real) or not 0 < float(value) < math.inf:
            raise InputError(f"{name} must be a positive number, not {value!r}.")


def require_word_list(name: str, value: object) -> None:
    """Refuse a string where words belong: Python would take it for a list of letters."""
    if isinstance(value, str):
        raise InputError(f"{name} must be a list of words, not the string {value[:40]!r}.")
