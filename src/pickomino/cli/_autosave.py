"""Keeping a game in the terminal on disk after every move, so that no way of leaving loses it.

Paths stay strings, since `pathlib` tidies a path and can so change which file it means.
"""

from __future__ import annotations

import gzip
import itertools
import os
import secrets
import stat
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext, suppress

import attrs

import pickomino as pk
from pickomino import records

from ._output_file import is_same_file
from ._terminal import error_message, print_to_stderr, quote_for_shell


class Autosave:
    """Saves a game in play: to the file that the user named, or else to a spare file."""

    def __init__(self, opened: records.Record, path: str | None, plugins: Sequence[str]) -> None:
        """Prepare to save a game as it is played. Nothing is written yet.

        `opened` is its record as play begins, and `path` is a file that already holds it, if any.
        `plugins` are the `--plugin` values to repeat in the command that is printed at the end.
        """
        self._opened = opened
        self._plugins = plugins
        self._file = _WatchedFile(path, _read_bytes(path)) if path else None
        self._is_named_by_user = path is not None

    def record_of(self, game: pk.Game) -> records.Record:
        """Return a record of `game` with the tags, comments and forfeits it had as play began."""
        record = self._opened.with_game(game)
        if record.forfeited == self._opened.forfeited:
            return record
        # To undo moves does not bring back a player who has left.
        return attrs.evolve(record, forfeited=self._opened.forfeited)

    def is_saving_to(self, path: str) -> bool:
        return self._file is not None and is_same_file(self._file.path, path)

    def save_as(self, path: str, game: pk.Game, *, overwrite: bool = False) -> None:
        """Save the game to that path now and from now on. Only `overwrite` replaces content."""
        if path == "-":
            raise pk.PickominoError("a game in play is saved to a file, not to standard output")
        if self._file and self.is_saving_to(path):
            self._file.write(self.record_of(game))
        else:
            # A seed tells the dice to come, but a game with real dice is there to be shared.
            is_private = game.seed is not None
            file = _take_over(path, overwrite=overwrite, is_private=is_private)
            with _made_private(path) if is_private else nullcontext():
                file.write(self.record_of(game))
            self._remove_spare_file()
            self._file = file
        self._is_named_by_user = True

    def save_progress(self, game: pk.Game) -> None:
        """Save the game, unless it has no file yet and no move has been made."""
        # Saving cannot wait for the end: Windows stops a program at once when its terminal closes.
        if self._file or game != self._opened.game:
            self._save_anywhere(game, try_current_folder=True)

    def finish(self, game: pk.Game, *, offer_review: bool) -> None:
        """Save the game for the last time, and print the command that resumes or reviews it.

        A finished game whose file the user did not name is kept only with `offer_review`, and then
        in the temporary folder. If no place takes the game, its record is printed.
        """
        must_be_kept = self._is_named_by_user or not game.is_terminal()
        if not must_be_kept:
            self._remove_spare_file()
            if not offer_review:
                return
        path = self._save_anywhere(game, try_current_folder=must_be_kept)
        if path is None:
            print_to_stderr("Copy this record into a file to resume the game:")
            print_to_stderr(records.dumps(self.record_of(game)))
            return
        if not game.is_terminal():
            purpose, command = "open it", "play --resume"
        else:
            purpose, command = "see the moves that decided it", "review"
        words = [path]
        for plugin in self._plugins:
            words += ["--plugin", plugin]
        print_to_stderr(f"Saved. To {purpose}: pickomino {command} {quote_for_shell(words)}")

    def _save_anywhere(self, game: pk.Game, *, try_current_folder: bool) -> str | None:
        """Save the game to its usual file or a fallback, and return the path, or None if all fail.

        The fallbacks are a new file in the current folder, if `try_current_folder`, and then one in
        the temporary folder. Each failure is printed to stderr. Later saves use the file that
        worked.
        """
        has_failed = False
        for file in self._files_to_try(try_current_folder=try_current_folder):
            try:
                file.write(self.record_of(game))
            except (OSError, pk.PickominoError) as error:
                print_to_stderr(f"Could not save: {error_message(error)}")
                has_failed = True
                continue
            if has_failed:
                print_to_stderr(f"The game is kept in {file.path} instead.")
            self._file = file
            return file.path
        return None

    def _files_to_try(self, *, try_current_folder: bool) -> Iterator[_WatchedFile]:
        """Yield the files that the game in play may be saved to, in order of preference.

        They are the file it was last saved to, if any, a new "pickomino-N.json" in the current
        folder, if `try_current_folder`, and a new file in the temporary folder.
        """
        if self._file:
            yield self._file
        if try_current_folder:
            names = (f"pickomino-{number}.json" for number in itertools.count(1))
            yield _WatchedFile(next(name for name in names if not os.path.lexists(name)))
        with suppress(FileNotFoundError):  # No temporary folder can be written to.
            name = f"pickomino-{secrets.token_hex(4)}.json"
            yield _WatchedFile(os.path.join(tempfile.gettempdir(), name))

    def _remove_spare_file(self) -> None:
        """Delete the game's file, if the user did not name it and nobody has changed it."""
        if self._file and not self._is_named_by_user:
            self._file.remove()
            self._file = None


class _WatchedFile:
    """A file that we replace or delete only while it holds what we last saw there."""

    def __init__(self, path: str, content: bytes | None = None, *, is_private: bool = True) -> None:
        """Remember a path and its expected `content`, to notice if someone else changes the file.

        `content` is None if no file is there yet. With `is_private`, a file that is created there
        can be read by its owner alone.
        """
        self.path = path
        self._content = content
        self._mode = 0o600 if is_private else 0o666

    def write(self, record: records.Record) -> None:
        """Save the record, or raise an error if someone else has changed the file."""
        is_new = not os.path.lexists(self.path)
        if is_new:  # Saving keeps a file's mode, so an empty file with the right mode comes first.
            os.close(os.open(self.path, os.O_CREAT | os.O_EXCL, self._mode))
            self._content = b""
        elif not self._is_unchanged():
            raise pk.PickominoError(f"{self.path} has been changed, and is left as it is")
        try:
            # `save` alone would take a game for another one after several turns were undone.
            records.save(record, self.path, overwrite=True)
        except (OSError, pk.PickominoError):
            if is_new:
                self.remove()
            raise
        finally:  # An interrupt may come once the file is replaced.
            with suppress(OSError):
                self._content = _read_bytes(self.path)

    def remove(self) -> None:
        """Delete the file, unless someone else has changed it."""
        with suppress(OSError):
            if self._is_unchanged():
                os.remove(self.path)

    def _is_unchanged(self) -> bool:
        return os.path.isfile(self.path) and _read_bytes(self.path) == self._content


def _take_over(path: str, *, overwrite: bool, is_private: bool) -> _WatchedFile:
    """Return a watcher for saving a game to `path`, which notices changes made by anyone else.

    Raise `PickominoError` if the path is no regular file, or has content and `overwrite` is false.
    With `is_private`, a file that is created there can be read by its owner alone.
    """
    if not os.path.lexists(path):
        return _WatchedFile(path, is_private=is_private)
    if not os.path.isfile(path):
        raise pk.PickominoError(f"{path} is no ordinary file: choose another name")
    try:
        records.check_replaceable(path, overwrite=overwrite)
    except records.OverwriteError:
        raise pk.PickominoError(f"{path} already exists: choose another name") from None
    return _WatchedFile(path, _read_bytes(path), is_private=is_private)


@contextmanager
def _made_private(path: str) -> Iterator[None]:
    """Limit the file at `path`, if it exists, to its owner, and then run the `with` block.

    If the block raises, the file gets its earlier permissions back.
    """
    with ExitStack() as on_failure:
        with suppress(OSError):  # There is no file yet, or it belongs to someone else.
            mode = os.stat(path).st_mode
            os.chmod(path, mode & stat.S_IRWXU)
            on_failure.callback(os.chmod, path, stat.S_IMODE(mode))
        yield
        on_failure.pop_all()


def holds_only_what_we_would_write(path: str, record: records.Record) -> bool:
    """Return whether the file is just what saving this record gives, as JSON or as text.

    Saving over any other file would undo a typed record's layout, or drop an archive's other games.
    """
    if not os.path.isfile(path):
        return False
    forms = [records.dumps(record).strip(), records.dumps(record, format="text").strip()]
    opener = gzip.open if path.lower().endswith(".gz") else open
    with suppress(gzip.BadGzipFile), opener(path, "rt", encoding="utf-8", errors="replace") as file:
        return file.read(2 * max(map(len, forms))).strip() in forms
    return False


def _read_bytes(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()
