"""Errors that say where in a record they arose."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple, ParamSpec, TypeVar

from .._core.errors import IllegalActionError, ParseError, PickominoError

_P = ParamSpec("_P")
_T = TypeVar("_T")

# A lost line break or quote can put the seed inside some other value that a message quotes.
_QUOTED_SEED = re.compile(r"(?i)(seed(?:\W|\\t|\\xa0)*)\d+")
# Or the word is lost too, and what shows it is a long run of digits that cannot be dice.
_STRAY_SEED = re.compile(r"(?<![0-9])(?=[1-6]*+[07-9])[0-9]{9,}")


class Place(NamedTuple):
    """A spot in a text. Its line is counted only if an error needs it."""

    text: str
    offset: int

    def __str__(self) -> str:
        line = self.text.count("\n", 0, self.offset) + 1
        column = self.offset - self.text.rfind("\n", 0, self.offset)
        return f"line {line}, column {column}"


class IllegalStepError(ParseError, IllegalActionError):
    """A step that can be read but breaks the rules."""


def failure(where: Place | str, cause: str | PickominoError) -> ParseError:
    message = _STRAY_SEED.sub("...", _QUOTED_SEED.sub(r"\1...", f"{where}: {cause}"))
    if isinstance(cause, IllegalActionError):
        return IllegalStepError(message, cause.action, cause.reason)
    return ParseError(message)


def located(where: Place | str, build: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs) -> _T:
    """Call `build`, and say where if it objects."""
    try:
        return build(*args, **kwargs)
    except PickominoError as error:
        raise failure(where, error) from None
