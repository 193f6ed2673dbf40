"""Replacing a file in a single step.

A path means what it means to `open`, so it stays a string and is never tidied: to the system,
`missing/../notes.txt` and `old.json/` name no file, whatever `Path` and `realpath` make of them.
"""

from __future__ import annotations

import os
import secrets
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[IO[bytes]]:
    """A binary file that takes the path's place only if the ``with`` block succeeds.

    :func:`save` and :func:`write` use it. So can a front end, for a page or a table.

    >>> from pickomino import records
    >>> with records.replacing("table.txt") as file:
    ...     size = file.write(str(new_game(2)).encode())
    """
    path = os.fspath(path)
    if not _is_or_can_be_a_file(path):
        with open(path, "wb") as file:  # A pipe or a device is written to, and the rest raises.
            yield file
        return
    target = _followed(path)
    draft = os.path.join(os.path.dirname(target), f".pickomino-{secrets.token_hex(16)}")
    try:
        with open(draft, "xb") as file:
            if os.path.exists(target):
                open(target, "ab").close()  # Renaming alone would ignore write protection.
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)  # Only now, since Windows cannot rename an open file.
    except OSError as error:
        if error.filename not in (None, draft, target):  # It stems from the caller's items.
            raise
        raise OSError(error.errno, error.strerror or str(error), path) from error
    finally:
        with suppress(OSError):
            os.remove(draft)


def _is_or_can_be_a_file(path: str) -> bool:
    try:
        return stat.S_ISREG(os.stat(path).st_mode)
    except FileNotFoundError:
        return os.path.basename(_followed(path)) not in ("", os.curdir, os.pardir)


def _followed(path: str) -> str:
    """A link goes on pointing at the record. `os.stat` has refused any loop by now."""
    while os.path.islink(path):
        path = os.path.join(os.path.dirname(path), os.readlink(path))
    return path
