"""Whether games that are added to a file will be read back from it."""

from __future__ import annotations

import gzip
import io
import zlib
from contextlib import suppress

from .._core.values.errors import ParseError, PickominoError
from .._core.values.game import new_game
from . import _forms
from ._archives import scan
from ._files.naming import Form
from ._record import Record

_BLOCK = 2**16


def separator_after(name: str, form: Form) -> str:
    """The line breaks that must come before the first game that is added."""
    try:
        start, end = _start_and_end(name, form)
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise _refusal(name, "it is not packed with gzip, or is cut off") from None
    except UnicodeError:
        raise _refusal(name, "it is not text in UTF-8") from None
    if not start:
        return ""
    if (start == "{") == form.is_text:
        raise _refusal(name, f"it is not in the {'text' if form.is_text else 'JSON'} form")
    closing = "\nend\n\n" if form.is_text else "}\n"
    if end.endswith(closing) and any(entry.names for entry in scan(name)):
        return ""  # It ends as `write` leaves it, so a long archive need not be gone through.
    separator = "\n\n" if form.is_text else "\n"
    if end.endswith("\n"):
        separator = separator[1:]
    if not _reads_back(name, form, separator):
        raise _refusal(name, "it does not end in a game")
    return separator


def _start_and_end(name: str, form: Form) -> tuple[str, str]:
    """The first character that is not blank, and the last few."""
    start = end = ""
    with form.open(name) as file:
        while block := file.read(_BLOCK):
            if "\0" in block:  # UTF-16 without its mark is valid UTF-8.
                raise UnicodeError
            start, end = start or block.lstrip()[:1], (end + block)[-10:]
    return start, end


def _reads_back(name: str, form: Form, separator: str) -> bool:
    trial = Record(new_game(2, manual_dice=True))
    with form.open(name) as file:
        text = file.read() + separator + _forms.written(trial, as_text=form.is_text)
    with suppress(ParseError):
        *earlier, last = scan(io.StringIO(text))
        return (not earlier or any(entry.names for entry in earlier)) and last.record() == trial
    return False


def _refusal(name: str, cause: str) -> PickominoError:
    return PickominoError(
        f"cannot add games to {name}: {cause}. Read it, and write all the games to a new file"
    )
