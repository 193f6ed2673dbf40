"""The records in a file that a command is given."""

from __future__ import annotations

import argparse
import itertools
import logging
import os
import sys
from collections.abc import Generator, Iterator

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
        self._entries = self._scanned(file, encoding)
        first = list(itertools.islice(self._entries, game - 1 if game else 0, game or 2))
        if game and not first:
            raise pk.PickominoError(f"{self._name} has no game {game}")
        if not first:
            raise pk.ParseError(f"{self._name}: line 1, column 1: the record is empty")
        self.is_archive, self._is_chosen = len(first) > 1, bool(game)
        self._first = first
        if not self.is_archive:
            self._entries.close()

    def __iter__(self) -> Iterator[tuple[int, records.Record]]:
        for entry in itertools.chain(self._first, self._entries):
            try:
                record = entry.record()
            except pk.ParseError as error:
                is_alone = not (self.is_archive or self._is_chosen)
                cause = str(error).removeprefix("game 1, ") if is_alone else str(error)
                if not self.is_archive:
                    raise pk.ParseError(f"{self._name}: {cause}") from None
                self._faults += 1
                complain(f"pickomino: {self._name}: {cause}")
            else:
                yield entry.number, record

    def only(self) -> records.Record:
        if self.is_archive:
            raise pk.PickominoError(f"{self._name} holds several games: pick one with --game N")
        return next(iter(self))[1]

    def check(self) -> None:
        """After the result, fail if it lacks any game."""
        if self._faults:
            raise pk.PickominoError(f"{self._name}: {self._faults} of its games could not be read")

    def _scanned(self, file: str, encoding: str | None) -> Generator[records.Entry, None, None]:
        if file == "-" and getattr(sys.stdin, "name", None) == os.devnull:
            raise pk.PickominoError("standard input is closed")
        entries = records.scan(sys.stdin.buffer if file == "-" else file, encoding=encoding)
        while entry := self._next_of(entries):
            yield entry

    def _next_of(self, entries: Iterator[records.Entry]) -> records.Entry | None:
        logger = logging.getLogger("pickomino.records")
        logger.addFilter(self._say_plainly)
        try:
            return next(entries, None)
        finally:
            logger.removeFilter(self._say_plainly)

    def _say_plainly(self, warning: logging.LogRecord) -> bool:
        words = warning.getMessage().replace("encoding='cp1250'", "--encoding cp1250")
        complain(f"pickomino: {self._name}: {words}")
        return False
