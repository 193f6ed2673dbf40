"""Replacing a file or adding to it, either wholly or not at all.

One rule holds for everything that this package writes: a file with content is replaced only when
the caller says so, or when the same game is saved again.

A path means what it means to `open`, so it stays a string and is never tidied: to the system,
`missing/../notes.txt` and `old.json/` name no file, whatever `Path` and `realpath` make of them.
"""

from __future__ import annotations

import os
import secrets
import shutil
import stat
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import IO

from ..._core.support.arguments import instance
from ..._core.values.errors import PickominoError

_BYTES_APPENDED_AT_ONCE = 2**24


class OverwriteError(PickominoError):
    """A file was left as it is, because writing would have destroyed what it holds."""


OverwriteError.__module__ = "pickomino.records"  # Tracebacks then show the name to catch.


def check_replaceable(path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
    """Check that writing to the path would destroy no content, and write nothing.

    Call this before long work whose result goes to the path.

    >>> from pickomino import records
    >>> records.check_replaceable("a-new-page.html")

    :raises OverwriteError: if the path is a file that is not empty, and ``overwrite`` is false.
    """
    if not instance(overwrite, bool, "overwrite") and _has_content(os.fspath(path)):
        raise _not_empty_error(os.fspath(path))


@contextmanager
def replacing(path: str | os.PathLike[str], *, overwrite: bool = False) -> Iterator[IO[bytes]]:
    """Open a binary file that takes the path's place only if the ``with`` block succeeds.

    :func:`write` uses it, and so can a front end, for a page or a table of its own.

    >>> from pickomino import records
    >>> with records.replacing("table.txt") as file:
    ...     size = file.write(str(new_game(2)).encode())

    :param overwrite: replace a file that has content.
    :raises OverwriteError: if the path has content and ``overwrite`` is false. That is checked
        before the block, and again after it.
    :raises PickominoError: if the block wrote nothing, and so would only erase the file.
    """
    name = os.fspath(path)
    check_replaceable(name, overwrite=overwrite)

    def check_content(_: IO[bytes]) -> None:
        """Raise `OverwriteError` for the existing file with content, unless `overwrite` is set."""
        if not overwrite:
            raise _not_empty_error(name)

    with replacing_after_check(name, check_content) as file:
        yield file


@contextmanager
def replacing_after_check(
    path: str, check_content: Callable[[IO[bytes]], object]
) -> Iterator[IO[bytes]]:
    """Open a temporary file, and move it to `path` if the `with` block succeeds.

    If `path` has content at that moment, `check_content` gets the open file and may raise.
    """
    if not _is_or_can_be_a_file(path):
        with open(path, "wb") as file:  # A pipe or a device is written to, and the rest raises.
            yield file
        return
    target = _follow_links(path)
    temporary = os.path.join(os.path.dirname(target), f".pickomino-{secrets.token_hex(16)}")
    exists = os.path.exists(target)
    mode = 0o600 if exists else 0o666  # Nobody may open it who could not open the old file.
    try:
        with _naming_in_errors(path, temporary, target):
            if exists:
                open(target, "ab").close()  # Write protection should show before the work.
            with open(
                temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)
            ) as file:
                yield file
                file.flush()
                _sync(file.fileno())
            if not _link_if_name_is_free(temporary, target):
                _replace_existing(path, temporary, target, check_content)
    finally:
        with suppress(OSError):
            os.remove(temporary)
    _sync_folder_of(target)


@contextmanager
def appending(path: str, separator_after: Callable[[IO[bytes]], bytes]) -> Iterator[IO[bytes]]:
    """Open a temporary file, and add its content to `path` if the `with` block succeeds.

    `separator_after` gets the open file if it has content. It returns the bytes that must stand
    between that content and the addition, or raises if nothing can be added.
    """
    if not _is_or_can_be_a_file(path):
        with open(path, "ab") as file:  # A pipe or a device is written to, and the rest raises.
            yield file
        return
    with _naming_in_errors(path), _leaving_no_empty_file(path), tempfile.TemporaryFile() as added:
        with _open_locked(path) as file:  # A refusal should come before the work.
            separator = separator_after(file) if _size_of(file) else b""
            before = _fingerprint(file)
        yield added
        if not _size_of(added):
            return
        with _open_locked(path) as file:
            if _fingerprint(file) != before:  # Another program has written meanwhile.
                separator = separator_after(file) if _size_of(file) else b""
            _append_or_restore(file, separator, added)
    _sync_folder_of(_follow_links(path))  # The file may be new.


def _not_empty_error(path: str) -> OverwriteError:
    return OverwriteError(
        f"{path} is not empty, and its content would be lost: choose another name, or pass"
        " overwrite=True"
    )


def _link_if_name_is_free(temporary: str, target: str) -> bool:
    """Give the temporary file the target's name unless that is taken, and return whether it did."""
    try:
        os.link(temporary, target)  # Unlike renaming, this never replaces a file.
    except OSError:  # The name is taken, or the file system has no hard links.
        return False
    return True


def _replace_existing(
    path: str, temporary: str, target: str, check_content: Callable[[IO[bytes]], object]
) -> None:
    """Rename the file `temporary` over `target`, under a lock and with the target's permissions.

    If the target has content, `check_content` first gets it open and may raise, and an empty
    replacement is refused. `path` is the user's name for the target, for the error's message.
    """
    with _leaving_no_empty_file(target), _open_locked(target) as old:
        if _size_of(old):
            check_content(old)
            if not os.path.getsize(temporary):
                raise PickominoError(f"there is nothing to write, so {path} is left as it is")
        _copy_permissions(target, temporary)
        try:
            os.replace(temporary, target)
        except OSError:  # Windows and its network shares cannot replace a file that is open.
            old.close()
            os.replace(temporary, target)


def _append_or_restore(file: IO[bytes], separator: bytes, added: IO[bytes]) -> None:
    """Add the separator and all of `added` to the file, or cut it back to its size on a failure."""
    size = _size_of(file)
    added.seek(0)
    try:
        # A buffer of its own is emptied or dropped here, before the file is cut back.
        with open(file.fileno(), "ab", closefd=False) as end:
            end.write(separator)
            shutil.copyfileobj(added, end, _BYTES_APPENDED_AT_ONCE)
        _sync(file.fileno())
    except BaseException:
        os.ftruncate(file.fileno(), size)
        raise


@contextmanager
def _open_locked(path: str) -> Iterator[IO[bytes]]:
    """Open the file at its start, making it if need be, and keep other writers waiting."""
    while True:
        with open(path, "a+b") as file:
            with suppress(ImportError, OSError):  # Windows and some file systems have no such lock.
                import fcntl

                fcntl.flock(file, fcntl.LOCK_EX)
            # The writer that held the lock may have replaced or removed the file.
            if _is_still_at(path, file):
                file.seek(0)
                yield file
                return


def _is_still_at(path: str, file: IO[bytes]) -> bool:
    """Return whether the path still names this open file."""
    try:
        return os.path.samestat(os.stat(path), os.fstat(file.fileno()))
    except FileNotFoundError:
        return False


@contextmanager
def _leaving_no_empty_file(path: str) -> Iterator[None]:
    """Run the `with` block, and if it fails, remove any empty file that it made at the path."""
    existed = os.path.exists(path)
    try:
        yield
    except BaseException:
        if not existed:
            with suppress(OSError), _open_locked(path) as file:
                if not _size_of(file):
                    os.remove(_follow_links(path))
        raise


@contextmanager
def _naming_in_errors(path: str, *other_names: str) -> Iterator[None]:
    """Make an `OSError` about one of the other names, or about no file, name `path` instead."""
    try:
        yield
    except OSError as error:
        if error.filename not in (None, *other_names):  # It may stem from the caller's own code.
            raise
        raise OSError(error.errno, error.strerror or str(error), path) from error


def _has_content(path: str) -> bool:
    return os.path.isfile(path) and os.path.getsize(path) > 0


def _size_of(file: IO[bytes]) -> int:
    file.flush()
    return os.fstat(file.fileno()).st_size


def _fingerprint(file: IO[bytes]) -> tuple[int, int, int]:
    """Return numbers that change when the file is replaced or written to."""
    status = os.fstat(file.fileno())
    return status.st_ino, status.st_size, status.st_mtime_ns


def _copy_permissions(source: str, destination: str) -> None:
    status = os.stat(source)
    # The mode speaks of this group and owner. Only root may give a file away, and Windows nobody.
    with suppress(OSError, AttributeError):
        os.chown(destination, -1, status.st_gid)
        os.chown(destination, status.st_uid, -1)
    shutil.copymode(source, destination)


def _sync(descriptor: int) -> None:
    """Wait until the file's content would outlast a power cut."""
    try:
        import fcntl

        # On macOS, plain `fsync` leaves the data in the drive's own cache.
        fcntl.fcntl(descriptor, getattr(fcntl, "F_FULLFSYNC"))  # noqa: B009
    except (ImportError, AttributeError, OSError):  # Another system, or a drive without it.
        os.fsync(descriptor)


def _sync_folder_of(path: str) -> None:
    """Wait until the file's name would outlast a power cut, where the system can do that."""
    with suppress(OSError):
        folder = os.open(os.path.dirname(path) or os.curdir, os.O_RDONLY)
        try:
            _sync(folder)
        finally:
            os.close(folder)


def _is_or_can_be_a_file(path: str) -> bool:
    """Return whether the path names a regular file, or is free to name a new one."""
    try:
        return stat.S_ISREG(os.stat(path).st_mode)
    except FileNotFoundError:
        return os.path.basename(_follow_links(path)) not in ("", os.curdir, os.pardir)


def _follow_links(path: str) -> str:
    """Return the path that a chain of symbolic links ends at, which need not exist."""
    while os.path.islink(path):  # `os.stat` has refused any loop by now.
        path = os.path.join(os.path.dirname(path), os.readlink(path))
    return path
