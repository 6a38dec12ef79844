"""The errors and warnings that lexsem raises on purpose."""

import math
import warnings
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

_options: dict[str, str] = {}


class LexsemError(Exception):
    """A problem that the user can put right; the message says how."""


class InputError(LexsemError, ValueError):
    """Data or a setting that a method cannot work with."""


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


class InputTypeError(InputError, TypeError):
    """An argument of a type that is not taken; the message lists those that are."""


if TYPE_CHECKING:

    class NotFittedError(LexsemError, AttributeError): ...

else:

    @cache
    def __getattr__(name: str) -> Any:
        """`NotFittedError` is made on first use, since importing scikit-learn takes a second."""
        if name != "NotFittedError":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from sklearn import exceptions

        about = {"__doc__": "A model was queried before `fit`. It is scikit-learn's error too."}
        return type(name, (LexsemError, exceptions.NotFittedError), about)


def name_options(options: Mapping[str, str]) -> None:
    """From now on, messages name each of these arguments by its option on the command line."""
    _options.clear()
    _options.update(options)


def argument(name: str, value: object = None) -> str:
    """An argument as the user gives it: `raw=True` in Python, and `--raw` to the command."""
    if name not in _options:
        return name if value is None else f"{name}={value!r}"
    if value is False:
        return _options[name].replace("--", "--no-", 1)
    return _options[name] if value is None or value is True else f"{_options[name]} {value}"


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
        raise InputError(
            f"{argument(name)} must be one of {', '.join(map(repr, choices))}, not {value!r}."
        )


def require_counts(minimum: int, **settings: object) -> None:
    for name, value in settings.items():
        if not isinstance(value, Integral) or int(value) < minimum:
            raise InputError(
                f"{argument(name)} must be a whole number, {minimum} or more, not {value!r}."
            )


def require_optional_counts(minimum: int, **settings: object) -> None:
    require_counts(minimum, **{name: v for name, v in settings.items() if v is not None})


def require_positive(**settings: object) -> None:
    for name, value in settings.items():
        if not isinstance(value, Real) or not 0 < float(value) < math.inf:
            raise InputError(f"{argument(name)} must be a positive number, not {value!r}.")


def wrong_type(name: str, value: object, taken: str) -> InputTypeError:
    return InputTypeError(f"{name} must be {taken}, not {type(value).__name__}: {value!r:.60}")


def require_type(name: str, value: object, kinds: Any, taken: str) -> None:
    if not isinstance(value, kinds):
        raise wrong_type(name, value, taken)


def require_word_list(name: str, value: object) -> None:
    """Refuse a string where words belong: Python would take it for a list of letters."""
    if isinstance(value, str):
        raise InputError(f"{name} must be a list of words, not the string {value[:40]!r}.")
