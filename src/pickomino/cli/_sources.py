"""The records in a file that a command is given."""

from __future__ import annotations

import argparse
import itertools
import os
import sys
from collections.abc import Callable, Generator, Iterator

import pickomino as pk
from pickomino import records

from ._arguments import count
from ._language import translated
from ._terminal import complain


def add_source_options(parser: argparse.ArgumentParser, *, game: bool = True) -> None:
    parser.set_defaults(game=None, language="en")  # For a command without those options.
    if game:
        parser.add_argument("--game", type=count, metavar="N", help="that game of an archive")
    parser.add_argument("--encoding", help="of a file that is not UTF-8, such as cp1252")


def turn_starts(game: pk.Game) -> list[pk.State]:
    """Of each turn that was begun, and of the one that is due."""
    turns = list(game.turns())
    is_due = not game.is_terminal() and (not turns or isinstance(turns[-1].actions[-1], pk.Ending))
    starts = [turn.before for turn in turns]
    return [*starts, game.state] if is_due else starts


class Source:
    """Iterates over the sound games with their numbers, and reports an archive's faulty ones."""

    def __init__(self, file: str, arguments: argparse.Namespace) -> None:
        game, language = arguments.game, arguments.language
        self._name = "standard input" if file == "-" else file
        self._faults, self._language = 0, language
        self._entries = _scanned(file, arguments)
        first = list(itertools.islice(self._entries, game - 1 if game else 0, game or 2))
        if game and not first:
            raise self._error(translated("there is no game {number}", language, number=game))
        if not first:
            raise self._error(translated("the record is empty", language))
        self.is_archive, self._is_chosen = len(first) > 1, bool(game)
        self._first = first
        if not self.is_archive:
            self._entries.close()

    def __iter__(self) -> Iterator[tuple[int, records.Record]]:
        return self.games(lambda number, game: None)

    def games(
        self, before_a_fault: Callable[[int, pk.Game], None]
    ) -> Iterator[tuple[int, records.Record]]:
        """`before_a_fault` gets the sound part of each faulty game."""
        for entry in itertools.chain(self._first, self._entries):
            try:
                record = entry.record()
            except pk.ParseError as error:
                if error.game:
                    before_a_fault(entry.number, error.game)
                    sys.stdout.flush()
                if not self.is_archive:
                    raise self._fault(error) from None
                self._faults += 1
                complain(f"pickomino: {self._fault(error)}")
            else:
                yield entry.number, record

    def only(self, *, turn: int | None = None) -> records.Record:
        """The one game. With `turn`, it need be sound only up to the start of that turn."""
        if self.is_archive:
            raise pk.PickominoError(f"{self._name} holds several games: pick one with --game N")
        try:
            record = self._first[0].record()
        except pk.ParseError as error:
            if not (turn and error.game and turn <= len(turn_starts(error.game))):
                raise self._fault(error) from None
            complain(f"pickomino: {self._fault(error)}")
            return records.Record(error.game)
        if record.noted_scores is not None:
            raise self._error(
                translated("this record has final scores, but no turns", self._language)
            )
        return record

    def check(self) -> None:
        """After the result, fail if it lacks any game."""
        if self._faults:
            raise self._error(
                translated(
                    "{count} of its games could not be read", self._language, count=self._faults
                )
            )

    def _fault(self, error: pk.ParseError) -> pk.PickominoError:
        """The only game of a file needs no number."""
        number = translated("game {game}, {place}", self._language, game=1, place="")
        words = error.describe(self._language)
        if isinstance(error, UnicodeError):
            words += " (--encoding cp1252)"
        return self._error(
            words if self.is_archive or self._is_chosen else words.removeprefix(number)
        )

    def _error(self, words: str) -> pk.PickominoError:
        return pk.PickominoError(f"{self._name}: {words}")


def _scanned(file: str, arguments: argparse.Namespace) -> Generator[records.Entry, None, None]:
    if file == "-" and getattr(sys.stdin, "name", None) == os.devnull:
        raise pk.PickominoError("standard input is closed")
    source, rules = sys.stdin.buffer if file == "-" else file, arguments.plugins.house_rules
    yield from records.scan(source, encoding=arguments.encoding, house_rules=rules)
