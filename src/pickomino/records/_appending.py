"""Checking that games which are added to a file will be read back from it."""

from __future__ import annotations

import gzip
import io
import zlib
from contextlib import suppress
from typing import IO

from .._core.values.errors import ParseError, PickominoError
from .._core.values.game import new_game
from . import _strings
from ._archives import scan
from ._files.forms import FileForm
from ._record import Record

_BLOCK_SIZE = 2**16


def separator_after(file: IO[bytes], name: str, form: FileForm) -> str:
    """Return the line breaks that must stand between a file's content and a game added to it.

    Raise `PickominoError` if a game in that form would not be read back from the file.
    """
    try:
        first, tail = _first_character_and_tail(file, form)
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise _cannot_append_error(name, "it is not packed with gzip, or is cut off") from None
    except UnicodeError:
        raise _cannot_append_error(name, "it is not text in UTF-8") from None
    if not first:
        return ""
    holds_text = first != "{"
    if holds_text != form.is_text:
        raise _cannot_append_error(
            name, f"it is not in the {'text' if form.is_text else 'JSON'} form"
        )
    usual_tail = "\nend\n\n" if form.is_text else "}\n"
    file.seek(0)
    if tail.endswith(usual_tail) and any(entry.names for entry in scan(file)):
        return ""  # It ends as `write` leaves it, so a long archive need not be gone through.
    separator = "\n\n" if form.is_text else "\n"
    if tail.endswith("\n"):
        separator = separator[1:]
    if not _added_game_reads_back(file, form, separator):
        raise _cannot_append_error(name, "it does not end in a game")
    return separator


def _first_character_and_tail(file: IO[bytes], form: FileForm) -> tuple[str, str]:
    """Return the file's first character that is not blank, and its last ten characters."""
    first = tail = ""
    with form.reading(file) as text:
        while block := text.read(_BLOCK_SIZE):
            if "\0" in block:  # UTF-16 without its mark is valid UTF-8.
                raise UnicodeError
            first = first or block.lstrip()[:1]
            tail = (tail + block)[-10:]
    return first, tail


def _added_game_reads_back(file: IO[bytes], form: FileForm, separator: str) -> bool:
    """Add a trial game to a copy of the file, and return whether it is read back unchanged."""
    trial = Record(new_game(2, manual_dice=True))
    with form.reading(file) as text:
        copy = text.read() + separator + _strings.record_to_string(trial, as_text=form.is_text)
    with suppress(ParseError):
        *earlier, last = scan(io.StringIO(copy))
        return (not earlier or any(entry.names for entry in earlier)) and last.record() == trial
    return False


def _cannot_append_error(name: str, cause: str) -> PickominoError:
    return PickominoError(
        f"cannot add games to {name}: {cause}. Read it, and write all the games to a new file"
    )
