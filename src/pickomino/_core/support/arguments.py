"""Checks on callers' arguments, and the wording that their errors share.

The parameter `what` names the argument in the error, as in "a seed must be an integer".
"""

from __future__ import annotations

import operator
from collections.abc import Iterable, Mapping, Set
from typing import TypeVar

from ..values.errors import PickominoError
from ..words.language import Phrase

_T = TypeVar("_T")
_PLAIN_SEQUENCES = (tuple, list)  # These skip the checks against abstract classes, which are slow.
_LONGEST_SHOWN = 30
_LARGEST_SHOWN = 10**9
_TOO_LARGE = Phrase("a number that large")


def wrong_type(what: str | Phrase, expected: str, value: object) -> TypeError:
    """Return a `TypeError` that says which type `what` must have, and which type it has."""
    return TypeError(f"{what} must be {expected}, not {type(value).__name__}")


def instance(value: _T, kind: type, what: str) -> _T:
    """Return the value if it is a `kind`, or else raise a `TypeError` that calls it `what`."""
    if not isinstance(value, kind):
        article = "an" if kind.__name__[0] in "AEIOU" else "a"
        raise wrong_type(what, f"{article} {kind.__name__}", value)
    return value


def is_boolean(value: object) -> bool:
    """Return whether the value is a boolean, either Python's or NumPy's."""
    # NumPy's is no subclass of `bool`. It is known by its name, so that NumPy need not be imported.
    return type(value).__name__ in {"bool", "bool_"}


def integer(value: object, what: str | Phrase) -> int:
    """Return a Python or NumPy integer as an `int`.

    Anything else, even a boolean, raises a `TypeError` that calls the value `what`.
    """
    if type(value) is int:
        return value
    if is_boolean(value) or not hasattr(value, "__index__"):
        raise wrong_type(what, "an integer", value)
    return int(operator.index(value))


def integers(values: tuple[int, ...], what: str) -> tuple[int, ...]:
    """Return the values as plain `int`s, or raise a `TypeError` that calls a non-integer `what`."""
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
    """Return the value as an `int`, or raise `error` unless it is from `low` to `high`.

    A non-integer raises a `TypeError`. Both messages call the value `what`.
    """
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
    """Return the value as an `int`, or raise an error that calls it `what` if it is below `low`."""
    number = integer(value, what)
    if number < low:
        raise PickominoError(f"{what} must be {low} or more, not {shown(number)}")
    return number


def collection(values: Iterable[_T], what: str) -> tuple[_T, ...]:
    """Return the items as a tuple.

    Text, bytes, a mapping or a non-iterable raises a `TypeError` that calls the argument `what`.
    """
    if type(values) not in _PLAIN_SEQUENCES and (
        isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable)
    ):
        raise wrong_type(what, "a list", values)
    return tuple(values)


def sequence(values: Iterable[_T], what: str) -> tuple[_T, ...]:
    """Return the items of an ordered iterable as a tuple.

    A set, text, bytes, a mapping or a non-iterable raises a `TypeError` that calls the argument
    `what`.
    """
    if type(values) not in _PLAIN_SEQUENCES and isinstance(values, Set):
        raise wrong_type(what, "a list", values)
    return collection(values, what)


def shown(value: str | int) -> str:
    """Return a user's input for an error message: quoted, cut short and with controls escaped."""
    if isinstance(value, int):
        return str(value) if abs(value) < _LARGEST_SHOWN else str(_TOO_LARGE)
    if len(value) > _LONGEST_SHOWN:
        return f"{value[:_LONGEST_SHOWN]!r}..."
    return repr(value)


def suggestion(word: str, choices: Iterable[str]) -> Phrase:
    """Return "did you mean ...?" with the choice nearest to the word, or else list all choices."""
    import difflib  # Only errors need it.

    choices = list(choices)
    close = difflib.get_close_matches(word[:_LONGEST_SHOWN].lower(), choices, n=1)
    if close:
        return Phrase("did you mean {word}?", word=repr(close[0]))
    return Phrase("choose from {choices}", choices=choices)
