"""Errors that say where in a record they arose."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple, ParamSpec, TypeVar

from .._core.values.errors import IllegalActionError, ParseError, PickominoError

_P = ParamSpec("_P")
_T = TypeVar("_T")

SEVERAL_GAMES = "another game starts here: use records.read for a file of several"

# A lost line break or quote can put the seed inside some other value that a message quotes.
_QUOTED_SEED = re.compile(r"(?i)(seed(?:\W|\\t|\\xa0)*)\d+")
# Or the word is lost too, and what shows it is a long run of digits that cannot be dice.
_STRAY_SEED = re.compile(r"(?<![0-9])(?=[1-6]*+[07-9])[0-9]{9,}")


class Place(NamedTuple):
    """A spot in a text. Its line is counted only if an error needs it."""

    text: str
    offset: int

    def line_and_column(self) -> tuple[int, int]:
        line = self.text.count("\n", 0, self.offset) + 1
        return line, self.offset - self.text.rfind("\n", 0, self.offset)


class IllegalStepError(ParseError, IllegalActionError):
    """A step that can be read but breaks the rules."""


def failure(where: Place | str, cause: str | PickominoError) -> ParseError:
    """`where` is a spot in a text, or a path in JSON."""
    error = IllegalStepError(cause) if isinstance(cause, IllegalActionError) else ParseError()
    if isinstance(where, Place):
        error.line, error.column = where.line_and_column()
        where = f"line {error.line}, column {error.column}"
    error.args = (_STRAY_SEED.sub("...", _QUOTED_SEED.sub(r"\1...", f"{where}: {cause}")),)
    return error


def in_archive(error: ParseError, game: int, first_line: int) -> ParseError:
    """The same error, with the game's number and its line in the whole file."""
    cause = str(error) if error.line is None else str(error).partition(": ")[2]
    error.line = first_line + (error.line or 1) - 1
    column = "" if error.column is None else f", column {error.column}"
    error.args = (f"game {game}, line {error.line}{column}: {cause}",)
    return error


def located(where: Place | str, build: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs) -> _T:
    """Call `build`, and say where if it objects."""
    try:
        return build(*args, **kwargs)
    except PickominoError as error:
        raise failure(where, error) from None
