"""Errors that say where in a record they arose."""

from __future__ import annotations

import copy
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
    line: int
    column: int


def place_in(text: str, offset: int) -> Place:
    return Place(text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset))


class IllegalStepError(ParseError, IllegalActionError):
    """A step that can be read but breaks the rules."""


def failure(where: Place | str, cause: str | PickominoError) -> ParseError:
    """`where` is a spot in a text, or a path in JSON."""
    error = IllegalStepError(cause) if isinstance(cause, IllegalActionError) else ParseError()
    if isinstance(where, Place):
        error.line, error.column = where
        where = f"line {error.line}, column {error.column}"
    error.args = (_STRAY_SEED.sub("...", _QUOTED_SEED.sub(r"\1...", f"{where}: {cause}")),)
    return error


def in_archive(error: ParseError, game: int, line: int) -> ParseError:
    """A copy that names the game, and the line in the whole file."""
    cause = str(error) if error.line is None else str(error).partition(": ")[2]
    moved = copy.copy(error)
    moved.line = line
    column = "" if error.column is None else f", column {error.column}"
    moved.args = (f"game {game}, line {line}{column}: {cause}",)
    return moved


def located(where: Place | str, build: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs) -> _T:
    """Call `build`, and say where if it objects."""
    try:
        return build(*args, **kwargs)
    except PickominoError as error:
        raise failure(where, error) from None
