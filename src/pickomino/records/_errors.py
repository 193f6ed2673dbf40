"""Errors that say where in a record they arose."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple, ParamSpec, TypeVar

from .._core.support.arguments import shown
from .._core.values.errors import (
    IllegalActionError,
    ParseError,
    PickominoError,
    reworded,
    sentence_of,
)
from .._core.words.language import Phrase

_P = ParamSpec("_P")
_T = TypeVar("_T")

_ANOTHER_GAME = Phrase("another game starts here")
SEVERAL_GAMES = reworded(
    ParseError(_ANOTHER_GAME), f"{_ANOTHER_GAME}: use records.read for a file of several"
)

# A lost line break or quote can put the seed inside some other value that a message quotes.
_QUOTED_SEED = re.compile(r"(?i)(seed(?:\W|\\t|\\xa0)*)\d+")
# Or the word is lost too, and what shows it is a long run of digits that cannot be dice.
_STRAY_SEED = re.compile(r"(?<![0-9])(?=[1-6]*+[07-9])[0-9]{9,}")


class Place(NamedTuple):
    """A line and a column in a text, both counted from 1."""

    line: int
    column: int | None = None
    """The column from 1, or `None` where a whole line or row is meant."""

    def after(self, characters: int) -> Place:
        """Return the place that many characters further along the line."""
        return Place(self.line, self.column and self.column + characters)


def place_of_offset(text: str, offset: int) -> Place:
    """Return the line and the column of the character at that offset in the text."""
    return Place(text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset))


class IllegalStepError(ParseError, IllegalActionError):
    """A step that can be read but breaks the rules."""


class NotTextError(ParseError, UnicodeError):
    """Bytes that are not in the file's encoding."""


class _PlacedPhrase(Phrase):
    """A sentence of the form "place: cause", from which anything like a seed is removed."""

    def __init__(self, where: Phrase | str, cause: Phrase) -> None:
        self.where, self.cause = where, cause

    def say(self, language: str = "en") -> str:
        """Return the message "place: cause" in that language, with any possible seed masked."""
        return _without_seeds(
            Phrase("{place}: {cause}", place=self.where, cause=self.cause).say(language)
        )


def parse_error_at(where: Place | str, cause: str | Phrase | ValueError) -> ParseError:
    """Return a `ParseError` that gives the cause after a place in a text, or a path in JSON."""
    error = NotTextError() if isinstance(cause, NotTextError) else ParseError()
    if isinstance(cause, IllegalActionError):
        error = IllegalStepError(cause)
    if isinstance(where, Place):
        error.line, error.column = where
    return _set_place_and_cause(
        error, where if isinstance(where, str) else _describe_place(error), cause
    )


def relocate_in_file(
    error: ParseError, line: int, *, game: int | None, sheet: str | None
) -> ParseError:
    """Return a copy of an error whose message starts with a place such as "game 3, line 40".

    `line` counts in the whole file, and is called a row if a spreadsheet's `sheet` is named. `game`
    is the game's number in the file, or None to leave it out.
    """
    cause = error if error.line is None else _without_place(error)
    moved = type(error)(error)  # Once Dask is imported, `copy.copy` would share the attributes.
    vars(moved).update(vars(error), line=line)
    place = _describe_place(moved)
    if sheet is not None:
        place = Phrase("sheet {sheet}, row {row}", sheet=shown(sheet), row=line)
    if game:
        place = Phrase("game {game}, {place}", game=game, place=place)
    return _set_place_and_cause(moved, place, cause)


def add_hint(error: ParseError, hint: Phrase) -> None:
    """Append a hint to an error that already names its place."""
    sentence = sentence_of(error)
    assert isinstance(sentence, _PlacedPhrase)
    cause = Phrase("{cause}; {hint}", cause=sentence.cause, hint=hint)
    reworded(error, f"{error}; {hint}", _PlacedPhrase(sentence.where, cause))


def _set_place_and_cause(
    error: ParseError, where: Phrase | str, cause: str | Phrase | ValueError
) -> ParseError:
    """Set the error's message, in every language, to the place and the cause, and return it."""
    message = _without_seeds(f"{where}: {cause}")
    return reworded(error, message, _PlacedPhrase(where, _cause_of(sentence_of(cause))))


def _describe_place(error: ParseError) -> Phrase:
    """Return the error's line and column in words."""
    if error.column is None:
        return Phrase("line {line}", line=error.line)
    return Phrase("line {line}, column {column}", line=error.line, column=error.column)


def _without_place(error: ParseError) -> ParseError:
    """Return a new error whose message is this one's without the place at its start."""
    return reworded(ParseError(), str(error).partition(": ")[2], sentence_of(error))


def _cause_of(sentence: Phrase) -> Phrase:
    """Return an error's phrase without its prefix such as "line 3:", if it has one."""
    return sentence.cause if isinstance(sentence, _PlacedPhrase) else sentence


def _without_seeds(text: str) -> str:
    """Return a message with "..." in the place of any digits that could be a secret seed."""
    return _STRAY_SEED.sub("...", _QUOTED_SEED.sub(r"\1...", text))


def call_at(where: Place | str, build: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs) -> _T:
    """Return `build(*args, **kwargs)`, and re-raise its `PickominoError` as a `ParseError`.

    The new message starts with `where`, which is a line and column, or a path in JSON.
    """
    try:
        return build(*args, **kwargs)
    except PickominoError as error:
        raise parse_error_at(where, error) from None
