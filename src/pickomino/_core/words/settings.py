"""Lists of settings as text, such as `steal=forced, tiles=8:1 11:2`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from ..support.arguments import shown, suggestion
from ..values.errors import ParseError, PickominoError, reworded, sentence_of
from .language import Phrase

MAX_DIGITS = 100

_VALUE = Phrase("the value")
_BOOLEANS = {"true": True, "yes": True, "false": False, "no": False}


def split_at_commas(text: str) -> Iterator[tuple[str, int]]:
    """Yield each non-blank part between commas or semicolons, with its index in the text."""
    start = 0
    for part in text.replace(";", ",").split(","):
        if words := part.lstrip():
            yield words.rstrip(), start + len(part) - len(words)
        start += len(part) + 1


def error_at(index: int, cause: Phrase | PickominoError) -> ParseError:
    """Return a `ParseError` with the message of `cause`, at line 1 and column `index + 1`."""
    error = reworded(ParseError(), str(cause), sentence_of(cause))
    error.line, error.column = 1, index + 1
    return error


def read_settings(
    given: Iterable[tuple[str, int]], readers: Mapping[str, Callable[[str], object]]
) -> dict[str, Any]:
    """Read parts of the form `name=value` into a dict, each value with the reader for its name.

    Each part comes with its index in the line, at which an error is placed.
    """
    settings: dict[str, Any] = {}
    for text, index in given:
        name, equals, value = text.partition("=")
        key = "_".join(name.lower().replace("-", " ").split())
        if not equals and settings and text[0].isdigit():
            raise error_at(index, Phrase("a comma ends a setting: separate its tiles with spaces"))
        if not equals:
            raise error_at(index, Phrase("expected a setting in the form name=value"))
        if key not in readers:
            raise error_at(
                index,
                Phrase(
                    "unknown setting {key}: {hint}", key=shown(key), hint=suggestion(key, readers)
                ),
            )
        if key in settings:
            raise error_at(index, Phrase("{key} is given twice", key=key))
        before_next_sign, next_sign, _ = value.partition("=")
        next_key = before_next_sign.strip().lower().rpartition(" ")[2]
        if next_sign and next_key in readers:
            raise error_at(index, Phrase("a comma is missing before {key}", key=next_key))
        try:
            settings[key] = readers[key](value.strip())
        except PickominoError as error:
            raise error_at(index, error) from None
    return settings


def read_boolean(text: str) -> bool:
    """Read "true", "yes", "false" or "no", in any letter case."""
    if text.lower() not in _BOOLEANS:
        raise ParseError(Phrase("the value must be true or false"))
    return _BOOLEANS[text.lower()]


def whole_number(text: str, what: str | Phrase = _VALUE) -> int:
    """Read a number that is written in digits alone, or raise a `ParseError` about `what`."""
    # No message quotes the text, since it may be a secret seed.
    if not (text.isascii() and text.isdigit()):
        raise ParseError(Phrase("{what} must be a whole number, in digits alone", what=what))
    if len(text) > MAX_DIGITS:
        raise ParseError(Phrase("{what} has more than {most} digits", what=what, most=MAX_DIGITS))
    return int(text)


def write_settings(settings: Mapping[str, object]) -> str:
    """Return the settings as text in the form `name=value, name=value`."""
    return ", ".join(f"{key}={_write_value(value)}" for key, value in settings.items())


def _write_value(value: object) -> str:
    """Return a setting's value as text, such as `true`, `8:1 11:2` or `22 / -`."""
    if isinstance(value, Mapping):
        return " ".join(f"{tile}:{worms}" for tile, worms in value.items())
    if isinstance(value, list):
        separator = " / " if value and isinstance(value[0], list) else " "
        return separator.join(map(_write_value, value)) or "-"
    return str(value).lower() if isinstance(value, bool) else str(value)
