"""Reading the games in a file that a command is given."""

from __future__ import annotations

import argparse
import io
import itertools
import os
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import IO

import pickomino as pk
from pickomino import records

from .._core.words.language import Phrase
from ..records._limits import MAX_BYTES
from ..records._positions import starts_a_position
from ._reading_options import options_for_answer, spreadsheet_arguments
from ._terminal import print_error, print_to_stderr


def turn_starts(game: pk.Game) -> list[pk.State]:
    """Return the state at the start of each turn, including a turn that is about to begin."""
    turns = list(game.turns())
    starts = [turn.before for turn in turns]
    is_between_turns = not turns or isinstance(turns[-1].actions[-1], pk.Ending)
    if is_between_turns and not game.is_terminal():
        starts.append(game.state)
    return starts


class RecordFile:
    """A file of one game or many, read as the command's options say. "-" is the standard input."""

    def __init__(
        self, path: str, arguments: argparse.Namespace, stream: IO[bytes] | None = None
    ) -> None:
        """Start to read the file at `path`, through the `stream` if it is already open."""
        self._path = path
        self._arguments = arguments
        self._name = _name_in_messages(path)
        self._language: str = arguments.language
        self._chosen_game: int | None = arguments.game
        self.skipped_games = 0
        """How many faulty games have been reported and skipped so far."""
        self._summary = records.TableSummary()
        self._later_entries = self._scan(stream)
        self._first_entries = self._read_first_entries()
        self.is_archive = len(self._first_entries) > 1
        """Whether there are several games to read. It is false once `--game` has picked one."""
        if not self.is_archive:
            if self._summary.describe():  # It counts all of a spreadsheet's games.
                deque(self._later_entries, maxlen=0)
            self._later_entries.close()

    def games(
        self, on_fault: Callable[[int, pk.Game], None] | None = None
    ) -> Iterator[tuple[int, records.Record]]:
        """Yield the number and the record of each game that can be read.

        A faulty game of an archive is reported on the standard error and skipped, while the fault
        of a single game is raised. Before either, `on_fault` is called with the game's number and
        the game up to its fault.
        """
        for entry in itertools.chain(self._first_entries, self._later_entries):
            try:
                record = entry.record()
            except pk.ParseError as error:
                if error.game and on_fault:
                    on_fault(entry.number, error.game)
                    sys.stdout.flush()  # The fault is told after the turns that led to it.
                if not self.is_archive:
                    raise self._reword(error) from None
                self.skipped_games += 1
                print_error(self._reword(error))
            else:
                yield entry.number, record

    def single_game(self, *, up_to_turn: int | None = None) -> records.Record:
        """Return the file's only game, and refuse an archive or a game without turns.

        A fault that comes after the start of `up_to_turn` is only reported, and the game is then
        returned as far as the fault.
        """
        if self.is_archive:
            raise pk.PickominoError(f"{self._name} holds several games: pick one with --game N")
        try:
            record = self._first_entries[0].record()
        except pk.ParseError as error:
            if not (up_to_turn and error.game and up_to_turn <= len(turn_starts(error.game))):
                raise self._reword(error) from None
            print_error(self._reword(error))
            return records.Record(error.game)
        if record.noted_scores is not None:
            raise self._error(Phrase("this record has final scores, but no turns"))
        return record

    def fail_if_games_were_skipped(self) -> None:
        if self.skipped_games:
            raise self._error(
                Phrase("{count} of its games could not be read", count=self.skipped_games)
            )

    def _read_first_entries(self) -> list[records.Entry]:
        """Read and return the entry of the game that `--game` picks, or else the file's first two.

        A second entry shows that the file holds several games. Raise `PickominoError` if the file
        is empty, or has no game of that number.
        """
        if number := self._chosen_game:
            # If the game is not there, the last entry may tell why.
            entries = list(deque(itertools.islice(self._later_entries, number), maxlen=1))
            if entries and entries[0].number < number:
                self._raise_if_in_doubt(entries.pop())
            why_none = Phrase("there is no game {number}", number=number)
        else:
            entries = list(itertools.islice(self._later_entries, 2))
            why_none = Phrase("the record is empty")
        if not entries:
            raise self._error(why_none)
        return entries

    def _raise_if_in_doubt(self, entry: records.Entry) -> None:
        """Raise an error, with the file's name, if reading the entry gives a `DoubtError`.

        That happens for a spreadsheet that can be read in several ways. Other parse errors are
        ignored.
        """
        try:
            entry.record()
        except pk.ParseError as error:
            if isinstance(error, records.DoubtError):
                raise self._reword(error) from None

    def _scan(self, stream: IO[bytes] | None) -> Generator[records.Entry, None, None]:
        """Yield an entry for each game in this file, read through `stream` if it is already open.

        After the last one, print to stderr a summary of how any spreadsheet in it was read.
        """
        path, arguments = self._path, self._arguments
        with nullcontext(stream) if stream else _open_input(path) as source:
            for entry in records.scan(
                source,
                encoding=arguments.encoding,
                house_rules=arguments.plugins.house_rules,
                on_left_out=self._summary.add,
                **spreadsheet_arguments(arguments, path),
            ):
                self._summary.add(entry)
                yield entry
        if lines := self._summary.describe(self._language):
            sys.stdout.flush()
            for line in lines:
                print_to_stderr(f"{self._name}: {line}")

    def _reword(self, error: pk.ParseError) -> pk.PickominoError:
        """Return a reader's error in the command's language, with the file's name before it."""
        if isinstance(error, records.DoubtError):
            question = pk.PickominoError(f"{self._name}: {error.question(self._language)}")
            for answer in error.answers:
                options = options_for_answer(self._arguments, self._path, answer)
                question.add_note(f"{answer.label(self._language)}: {options}")
            return question
        message = error.describe(self._language)
        if isinstance(error, UnicodeError):
            message += " (--encoding cp1252)"
        if not (self.is_archive or self._chosen_game):  # The only game of a file needs no number.
            game_one = Phrase("game {game}, {place}", game=1, place="").say(self._language)
            message = message.removeprefix(game_one)
        return pk.PickominoError(f"{self._name}: {message}")

    def _error(self, cause: Phrase) -> pk.PickominoError:
        """Return an error that gives the file's name and then the cause."""
        return pk.PickominoError(f"{self._name}: {cause.say(self._language)}")


def read_game_or_state(
    path: str, arguments: argparse.Namespace, *, up_to_turn: int | None
) -> records.Record | pk.State:
    """Return the position that the file holds as JSON or as a line, or else its only game."""
    with _open_input(path) as stream:
        if not starts_a_position(_peek(stream)):
            return RecordFile(path, arguments, stream).single_game(up_to_turn=up_to_turn)
        content = stream.read(MAX_BYTES + 1)  # That is enough for `loads_state` to refuse it.
    try:
        return records.loads_state(
            content, encoding=arguments.encoding, house_rules=arguments.plugins.house_rules
        )
    except pk.ParseError as error:
        cause = error.describe(arguments.language)
        raise pk.PickominoError(f"{_name_in_messages(path)}: {cause}") from None


def _open_input(path: str) -> AbstractContextManager[IO[bytes]]:
    """Open the file for reading, or give the standard input for "-" and leave that open."""
    if path != "-":
        return open(path, "rb")
    if getattr(sys.stdin, "name", None) == os.devnull:
        raise pk.PickominoError("standard input is closed")
    return nullcontext(sys.stdin.buffer)


def _peek(stream: IO[bytes]) -> bytes:
    """Return the first bytes of the stream, and leave them there to be read again."""
    if isinstance(stream, io.BufferedReader):  # It may be a pipe, which cannot seek.
        return stream.peek()
    start = stream.read(io.DEFAULT_BUFFER_SIZE)
    stream.seek(-len(start), os.SEEK_CUR)
    return start


def _name_in_messages(path: str) -> str:
    """Return the path as it is, or "standard input" for "-"."""
    return "standard input" if path == "-" else path
