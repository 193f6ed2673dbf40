"""The records in a file that a command is given."""

from __future__ import annotations

import argparse
import itertools
import os
import sys
from collections.abc import Iterator

import pickomino as pk
from pickomino import records

from ._arguments import count
from ._terminal import complain


def add_source_options(parser: argparse.ArgumentParser, *, game: bool = True) -> None:
    if game:
        parser.add_argument("--game", type=count, metavar="N", help="that game of an archive")
    parser.add_argument("--encoding", help="of a file in a legacy encoding, such as mac_roman")


class Source:
    """Iterates over the sound games with their numbers, and reports an archive's faulty ones."""

    def __init__(self, file: str, encoding: str | None, game: int | None = None) -> None:
        self._name = "standard input" if file == "-" else file
        self._faults = 0
        items = enumerate(_records_and_faults(file, encoding), start=1)
        if game:
            first = list(itertools.islice(items, game - 1, game))
            if not first:
                raise pk.PickominoError(f"{self._name} has no game {game}")
        else:
            first = list(itertools.islice(items, 2))
            if not first:
                raise pk.ParseError(f"{self._name}: line 1, column 1: the record is empty")
        self.is_archive = len(first) > 1
        if not self.is_archive and isinstance(fault := first[0][1], pk.ParseError):
            raise self._named(str(fault) if game else str(fault).removeprefix("game 1, "))
        self._items = itertools.chain(first, items if self.is_archive else ())

    def __iter__(self) -> Iterator[tuple[int, records.Record]]:
        for number, item in self._items:
            if isinstance(item, records.Record):
                yield number, item
            else:
                self._faults += 1
                complain(f"pickomino: {self._named(str(item))}")

    def only(self) -> records.Record:
        if self.is_archive:
            raise pk.PickominoError(f"{self._name} holds several games: pick one with --game N")
        return next(iter(self))[1]

    def check(self) -> None:
        """After the result, fail if it lacks any game."""
        if self._faults:
            raise pk.PickominoError(f"{self._name}: {self._faults} of its games could not be read")

    def _named(self, cause: str) -> pk.ParseError:
        cause = cause.replace("encoding='mac_roman'", "--encoding mac_roman")
        return pk.ParseError(f"{self._name}: {cause}")


def _records_and_faults(
    file: str, encoding: str | None
) -> Iterator[records.Record | pk.ParseError]:
    if file == "-" and getattr(sys.stdin, "name", None) == os.devnull:
        raise pk.PickominoError("standard input is closed")
    faults: list[pk.ParseError] = []
    source = sys.stdin.buffer if file == "-" else file
    for record in records.read(source, on_error=faults.append, encoding=encoding):
        yield from faults
        faults.clear()
        yield record
    yield from faults
