"""Where a game in play is kept. Paths stay strings, so they mean what they mean to `open`."""

from __future__ import annotations

import itertools
import os
import shlex
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import suppress

import pickomino as pk
from pickomino import records

from ._terminal import complain, explain


class SaveFile:
    def __init__(self, opened: records.Record, path: str | None = None) -> None:
        self._opened, self._path = opened, path
        self._stand_in: str | None = None  # Our own file, for as long as none is named.

    def choose(self, path: str, game: pk.Game) -> None:
        """Save there from now on, unless that would overwrite something else."""
        if path == "-":
            raise pk.PickominoError("a game in play is saved to a file, not to standard output")
        ours = self._path or self._stand_in
        if ours and os.path.exists(ours) and _is_same(path, ours):
            self._stand_in = None
        else:
            check_is_new(path)
        records.save(self._record(game), path)
        self._path = path
        self._remove_stand_in()

    def update(self, game: pk.Game) -> None:
        """Windows ends a program whose terminal is closed, with no time to save."""
        if path := self._path or self._stand_in:
            records.save(self._record(game), path)
        elif game != self._opened.game:
            for path in self._places(here=True):
                with suppress(OSError):  # Leaving tries again, and reports it.
                    records.save(self._record(game), path)
                    self._stand_in = path
                    break

    def close(self, game: pk.Game, *, for_review: bool) -> None:
        """Save the game somewhere, or failing that print it.

        A finished one needs no file of its own, but for a temporary one to review.
        """
        if game.is_terminal():
            self._remove_stand_in()
        if game.is_terminal() and not (self._path or for_review):
            return
        for path in self._places(here=not game.is_terminal()):
            try:
                records.save(self._record(game), path)
            except OSError as error:
                complain(f"Could not save to {explain(error)}")
                continue
            if game.is_terminal():
                complain(
                    f"Saved. To see the moves that decided it: pickomino review {_quoted(path)}"
                )
            else:
                complain(f"Saved. To open it: pickomino play --resume {_quoted(path)}")
            return
        complain("Copy this record into a file to resume the game:")
        complain(records.dumps(self._record(game)))

    def _remove_stand_in(self) -> None:
        if self._stand_in:
            with suppress(OSError):
                os.remove(self._stand_in)
        self._stand_in = None

    def _record(self, game: pk.Game) -> records.Record:
        """With the tags it was opened with, and the comments on turns that were not undone."""
        comments = self._opened.comments
        turns = sum(1 for _ in game.turns()) if comments else 0
        kept = {turn: comment for turn, comment in comments.items() if turn <= turns}
        return records.Record(game, tags=self._opened.tags, comments=kept)

    def _places(self, *, here: bool) -> Iterator[str]:
        if path := self._path or self._stand_in:
            yield path
        if here:
            names = (f"pickomino-{number}.json" for number in itertools.count(1))
            yield next(name for name in names if not os.path.lexists(name))
        try:
            descriptor, path = tempfile.mkstemp(".json", "pickomino-")
        except OSError as error:
            complain(explain(error))
        else:
            os.close(descriptor)
            yield path


def check_is_new(path: str) -> None:
    if os.path.lexists(path):
        raise pk.PickominoError(f"{path} already exists: choose another name")


def can_be_rewritten(path: str, record: records.Record) -> bool:
    """Saving would undo the layout of a typed record, and drop an archive's other games."""
    if not os.path.isfile(path):
        return False
    written = records.dumps(record), records.dumps(record, format="text").strip()
    with open(path, encoding="utf-8", errors="replace") as file:
        return file.read(2 * max(map(len, written))).strip() in written


def _is_same(path: str, other: str) -> bool:
    return os.path.exists(path) and os.path.samefile(path, other)


def _quoted(path: str) -> str:
    return subprocess.list2cmdline([path]) if os.name == "nt" else shlex.quote(path)
