"""Files that commands write. Paths stay strings, so they mean what they mean to `open`."""

from __future__ import annotations

import gzip
import itertools
import os
import secrets
import shlex
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import pickomino as pk
from pickomino import records

from ._terminal import complain, explain


class _OwnFile:
    """A file that may be replaced for as long as nobody else has changed it."""

    def __init__(self, path: str, content: bytes | None = None, mode: int = 0o600) -> None:
        self.path, self._content, self._mode = path, content, mode

    def is_ours(self) -> bool:
        if not os.path.lexists(self.path):
            return True
        return os.path.isfile(self.path) and Path(self.path).read_bytes() == self._content

    def write(self, record: records.Record) -> None:
        is_new = not os.path.lexists(self.path)
        if is_new:  # Saving keeps a file's mode.
            os.close(os.open(self.path, os.O_CREAT | os.O_EXCL, self._mode))
            self._content = b""
        elif not self.is_ours():
            raise pk.PickominoError(f"{self.path} has been changed, and is left as it is")
        try:
            records.save(record, self.path, overwrite=True)
        except (OSError, pk.PickominoError):
            if is_new:
                self.remove()
            raise
        finally:  # Also after an interrupt, which may come once the file is replaced.
            with suppress(OSError):
                self._content = Path(self.path).read_bytes()

    def remove(self) -> None:
        with suppress(OSError):
            if self.is_ours():
                os.remove(self.path)


class SaveFile:
    """Where a game in play is kept: in the user's file, or else in one that stands in for it."""

    def __init__(self, opened: records.Record, path: str | None, plugins: Sequence[str]) -> None:
        self._opened, self._is_named = opened, path is not None
        self._plugin_options = [word for plugin in plugins for word in ("--plugin", plugin)]
        self._file = _OwnFile(path, Path(path).read_bytes()) if path else None

    def record(self, game: pk.Game) -> records.Record:
        return self._opened.with_game(game)

    def choose(self, path: str, game: pk.Game) -> None:
        """Save there from now on, unless that would overwrite something else."""
        if path == "-":
            raise pk.PickominoError("a game in play is saved to a file, not to standard output")
        file = self._file
        if not (file and _is_same(path, file.path)):
            check_is_new(path)
            # A seed tells the dice to come, but a score sheet is there to be shared.
            file = _OwnFile(path, mode=0o666 if game.seed is None else 0o600)
        file.write(self.record(game))
        if file is not self._file:
            self._remove_stand_in()
        self._file, self._is_named = file, True

    def update(self, game: pk.Game) -> None:
        """Windows ends a program whose terminal is closed, with no time to save."""
        if self._file or game != self._opened.game:
            self._save(game, here=True)

    def close(self, game: pk.Game, *, for_review: bool) -> None:
        """Save the game somewhere, or failing that print it.

        A finished one needs no file of its own, but for a temporary one to review.
        """
        is_wanted = self._is_named or not game.is_terminal()
        if not is_wanted:
            self._remove_stand_in()
        if not (is_wanted or for_review):
            return
        path = self._save(game, here=is_wanted)
        if path is None:
            complain("Copy this record into a file to resume the game:")
            complain(records.dumps(self.record(game)))
            return
        if not game.is_terminal():
            purpose, command = "open it", "play --resume"
        elif game.state.rules.house_rules:  # A review needs winning chances.
            purpose, command = "go through it again", "replay"
        else:
            purpose, command = "see the moves that decided it", "review"
        words = _quoted([path, *self._plugin_options])
        complain(f"Saved. To {purpose}: pickomino {command} {words}")

    def _save(self, game: pk.Game, *, here: bool) -> str | None:
        """Returns the first place that takes it."""
        for failures, file in enumerate(self._places(here=here)):
            try:
                file.write(self.record(game))
            except (OSError, pk.PickominoError) as error:
                complain(f"Could not save: {explain(error)}")
                continue
            if failures:
                complain(f"The game is kept in {file.path} instead.")
            self._file = file
            return file.path
        return None

    def _places(self, *, here: bool) -> Iterator[_OwnFile]:
        if self._file:
            yield self._file
        if here:
            names = (f"pickomino-{number}.json" for number in itertools.count(1))
            yield _OwnFile(next(name for name in names if not os.path.lexists(name)))
        with suppress(FileNotFoundError):  # No temporary folder can be written to.
            name = f"pickomino-{secrets.token_hex(4)}.json"
            yield _OwnFile(os.path.join(tempfile.gettempdir(), name))

    def _remove_stand_in(self) -> None:
        if self._file and not self._is_named:
            self._file.remove()
            self._file = None


def check_is_new(path: str) -> None:
    if os.path.lexists(path):
        raise pk.PickominoError(f"{path} already exists: choose another name")


@contextmanager
def new_file(path: str) -> Iterator[str]:
    """For long work. Gives a name to write to, which becomes `path` if that is still free."""
    check_is_new(path)
    folder, name = os.path.split(path)
    draft = os.path.join(folder, f"{secrets.token_hex(4)}-{name}") if name else path
    try:
        yield draft
    except OSError as error:
        if error.filename == draft:
            error.filename = path
        raise
    if os.path.lexists(path):
        complain(f"pickomino: {path} has appeared meanwhile, so {draft} is written instead")
    else:
        os.rename(draft, path)


def can_be_rewritten(path: str, record: records.Record) -> bool:
    """Saving would undo the layout of a typed record, and drop an archive's other games."""
    return os.path.isfile(path) and (
        _holds(path, records.dumps(record)) or _holds(path, records.dumps(record, format="text"))
    )


def _holds(path: str, text: str) -> bool:
    opener = gzip.open if path.lower().endswith(".gz") else open
    with suppress(gzip.BadGzipFile), opener(path, "rt", encoding="utf-8", errors="replace") as file:
        return file.read(2 * len(text)).strip() == text.strip()
    return False


def _is_same(path: str, other: str) -> bool:
    return os.path.exists(path) and os.path.exists(other) and os.path.samefile(path, other)


def _quoted(words: Sequence[str]) -> str:
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
