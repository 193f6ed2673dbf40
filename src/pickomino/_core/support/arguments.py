"""Checks on callers' arguments, and the wording that their errors share."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Mapping, Set
from typing import TypeVar

from ..values.errors import PickominoError
from ..words.language import Phrase

_T = TypeVar("_T")
_USUAL = (tuple, list)  # They are spared the checks of abstract classes, which are slow.
_LONGEST_SHOWN = 30
_LARGEST_SHOWN = 10**9
_TOO_LARGE = Phrase("a number that large")


def wrong_type(what: str | Phrase, expected: str, value: object) -> TypeError:
    return TypeError(f"{what} must be {expected}, not {type(value).__name__}")


def instance(value: _T, kind: type, what: str) -> _T:
    if not isinstance(value, kind):
        article = "an" if kind.__name__[0] in "AEIOU" else "a"
        raise wrong_type(what, f"{article} {kind.__name__}", value)
    return value


def is_boolean(value: object) -> bool:
    """Python's or NumPy's. The latter is no `bool`, and is known by name to spare the import."""
    return type(value).__name__ in {"bool", "bool_"}


def integer(value: object, what: str | Phrase) -> int:
    """Accept Python's and NumPy's integers, but no booleans or floats."""
    if type(value) is int:
        return value
    if is_boolean(value) or not hasattr(value, "__index__"):
        raise wrong_type(what, "an integer", value)
    return int(operator.index(value))


def integers(values: tuple[int, ...], what: str) -> tuple[int, ...]:
    for value in values:
        if type(value) is not int:
            return tuple([integer(each, what) for each in values])
    return values


def integer_in(
    value: object,
    low: int,
    high: int,
    what: str | Phrase,
    error: type[PickominoError] = PickominoError,
) -> int:
    number = integer(value, what)
    if not low <= number <= high:
        given = number if abs(number) < _LARGEST_SHOWN else _TOO_LARGE
        raise error(
            Phrase(
                "{what} must be from {low} to {high}, not {given}",
                what=what,
                low=low,
                high=high,
                given=given,
            )
        )
    return number


def at_least(value: object, low: int, what: str) -> int:
    number = integer(value, what)
    if number < low:
        raise PickominoError(f"{what} must be {low} or more, not {shown(number)}")
    return number


def collection(values: Iterable[_T], what: str) -> tuple[_T, ...]:
    """Refuse the iterables whose items are not what the caller meant."""
    if type(values) not in _USUAL and (
        isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable)
    ):
        raise wrong_type(what, "a list", values)
    return tuple(values)


def sequence(values: Iterable[_T], what: str) -> tuple[_T, ...]:
    """A collection whose order matters."""
    if type(values) not in _USUAL and isinstance(values, Set):
        raise wrong_type(what, "a list", values)
    return collection(values, what)


def shown(value: str | int) -> str:
    """Quote input for a message: short, and with no live control characters."""
    if isinstance(value, int):
        return str(value) if abs(value) < _LARGEST_SHOWN else str(_TOO_LARGE)
    if len(value) > _LONGEST_SHOWN:
        return f"{value[:_LONGEST_SHOWN]!r}..."
    return repr(value)


def suggestion(word: str, choices: Iterable[str]) -> Phrase:
    """The end of a message about an unknown word."""
    import difflib  # Only errors need it.

    choices = list(choices)
    close = difflib.get_close_matches(word[:_LONGEST_SHOWN].lower(), choices, n=1)
    if close:
        return Phrase("did you mean {word}?", word=repr(close[0]))
    return Phrase("choose from {choices}", choices=choices)
