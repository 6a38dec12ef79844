"""The errors and warnings that lexsem raises on purpose."""

import math
import warnings
from collections.abc import Collection, Sequence
from numbers import Integral, Real
from pathlib import Path

_LIBRARY = str(Path(__file__).parent)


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


class UnknownWordWarning(UserWarning):
    """Some query words got no answer; the others did."""


def warn_unknown(words: Sequence[str], reason: str) -> None:
    """Name the first few unanswered `words`, if there are any."""
    if words:
        shown = ", ".join(map(repr, words[:5]))
        rest = f" and {len(words) - 5} more" if len(words) > 5 else ""
        warnings.warn(
            f"{reason}: {shown}{rest}", UnknownWordWarning, skip_file_prefixes=(_LIBRARY,)
        )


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
