"""The file that a command is asked to write, and the rule that protects what it holds.

A file with content is replaced only with `--overwrite`, and never if the command reads it.
"""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import IO

import pickomino as pk
from pickomino import records

from ._signals import interrupt_on_first_signal


def add_overwrite_option(parser: argparse.ArgumentParser, file_option: str) -> None:
    """Add `--overwrite`, whose help says that it applies to the file named by `file_option`."""
    parser.add_argument(
        "--overwrite",
        action="store_true",
        help=f"let {file_option} replace a file that has content",
    )


class OutputFile:
    """A path that a command may write to. Making one checks that, so make it before the work."""

    def __init__(self, path: str, arguments: argparse.Namespace, files_read: Iterable[str]) -> None:
        """Check that a command may write its result to `path`, and store it. Nothing is written.

        Raise `PickominoError` if the path is "-", is one of `files_read` or a plugin, or has
        content while `--overwrite` was not given. Raise `OSError` if no file can be there.
        """
        self.path = path
        self.overwrite: bool = arguments.overwrite
        if path == "-":
            raise pk.PickominoError("this command writes to a file, not to standard output")
        for file_read in (*files_read, *arguments.plugins.files):
            if is_same_file(file_read, path):
                raise pk.PickominoError(f"{path} is among the files to read: choose another name")
        with self.rewording_refusals():
            records.check_replaceable(path, overwrite=self.overwrite)
        if not os.path.isdir(os.path.dirname(path) or os.curdir) or os.path.isdir(path):
            # No file can be there. Trying to open one gives the system's own words for why not.
            open(path, "rb").close()

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """Open a binary file that takes the path's place only if the block succeeds."""
        with (
            interrupt_on_first_signal(),
            self.rewording_refusals(),
            records.replacing(self.path, overwrite=self.overwrite) as file,
        ):
            yield file

    @contextmanager
    def rewording_refusals(self) -> Iterator[None]:
        """Turn an `OverwriteError` in the `with` block into an error that names `--overwrite`."""
        try:
            yield
        except records.OverwriteError:
            raise pk.PickominoError(
                f"{self.path} already exists: choose another name, or replace it with --overwrite"
            ) from None

    def nothing_to_write(self) -> pk.PickominoError:
        """Return the error to raise when the command has found nothing to put in the file."""
        return pk.PickominoError(f"there is nothing to write, so {self.path} is left as it was")

    def check_can_take_partial_result(self) -> None:
        """Raise `PickominoError` if the output file has content, even with `--overwrite`.

        Call it when some games could not be read, so that an incomplete result replaces nothing.
        """
        try:
            records.check_replaceable(self.path)
        except records.OverwriteError:
            raise pk.PickominoError(
                f"some games are missing from the result, so {self.path} is left as it was:"
                " mend them, or choose a new name"
            ) from None


def is_same_file(path: str, other: str) -> bool:
    """Return whether both paths lead to one regular file. `path` may be "-" for standard input."""
    with suppress(OSError):  # One of the two is not there.
        status = os.fstat(sys.stdin.fileno()) if path == "-" else os.stat(path)
        return os.path.isfile(other) and os.path.samestat(status, os.stat(other))
    return False
