"""Replacing a file, or adding to it, wholly or not at all.

A path means what it means to `open`, so it stays a string and is never tidied: to the system,
`missing/../notes.txt` and `old.json/` name no file, whatever `Path` and `realpath` make of them.
"""

from __future__ import annotations

import os
import secrets
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO

_ADDED_AT_ONCE = 2**24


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
    exists = os.path.exists(target)
    mode = 0o600 if exists else 0o666  # Nobody may open the draft who could not open the file.
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if exists:
                open(target, "ab").close()  # Renaming alone would ignore write protection.
                _copy_permissions(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)  # Only now, since Windows cannot rename an open file.
        _sync_folder_of(target)
    except OSError as error:
        if error.filename not in (None, draft, target):  # It stems from the caller's items.
            raise
        raise OSError(error.errno, error.strerror or str(error), path) from error
    finally:
        with suppress(OSError):
            os.remove(draft)


@contextmanager
def appending(path: str) -> Iterator[IO[bytes]]:
    """A binary file that is added to the path's only if the ``with`` block succeeds.

    It is added in place, so that what another program adds meanwhile stays.
    """
    with open(path, "ab", buffering=0) as file, tempfile.TemporaryFile() as addition:
        yield addition
        addition.seek(0)
        size = file.seek(0, os.SEEK_END)
        try:
            with open(file.fileno(), "ab", closefd=False) as buffered:
                shutil.copyfileobj(addition, buffered, _ADDED_AT_ONCE)
            os.fsync(file.fileno())
        except BaseException:
            file.truncate(size)
            raise


def _copy_permissions(target: str, draft: str) -> None:
    status = os.stat(target)
    # The mode speaks of this group and owner. Only root may give a file away, and Windows nobody.
    with suppress(OSError, AttributeError):
        os.chown(draft, -1, status.st_gid)
        os.chown(draft, status.st_uid, -1)
    shutil.copymode(target, draft)


def _sync_folder_of(path: str) -> None:
    """So that the new name outlasts a power cut. Windows and some file systems cannot."""
    with suppress(OSError):
        folder = os.open(os.path.dirname(path) or os.curdir, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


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
