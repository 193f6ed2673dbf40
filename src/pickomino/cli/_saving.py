"""Where a game in play is kept."""

from __future__ import annotations

import itertools
import shlex
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pickomino as pk
from pickomino import records

from ._terminal import complain, explain


class SaveFile:
    def __init__(self, path: Path | None = None) -> None:
        self._path = path

    def choose(self, path: Path, game: pk.Game) -> None:
        """Save there from now on, unless that would overwrite something else."""
        if path == Path("-"):
            raise pk.PickominoError("a game in play is saved to a file, not to standard output")
        if path.exists() and not (self._path and path.resolve() == self._path.resolve()):
            raise pk.PickominoError(f"{path} already exists: choose another name")
        records.save(game, path)
        self._path = path

    def update(self, game: pk.Game) -> None:
        if self._path:
            records.save(game, self._path)

    def close(self, game: pk.Game) -> None:
        """Save the game somewhere, or failing that print it. A finished one needs no new file."""
        if game.is_terminal() and not self._path:
            return
        for path in self._places():
            try:
                records.save(game, path)
            except OSError as error:
                complain(f"Could not save to {explain(error)}")
                continue
            command = "replay" if game.is_terminal() else "play --resume"
            complain(f"Saved. To open it: pickomino {command} {shlex.quote(str(path))}")
            return
        complain("Copy this record into a file to resume the game:")
        complain(records.dumps(game))

    def _places(self) -> Iterator[Path]:
        if self._path:
            yield self._path
        yield _unused_name(Path())
        try:
            yield _unused_name(Path(tempfile.gettempdir()))
        except OSError as error:
            complain(explain(error))


def can_be_rewritten(path: Path, game: pk.Game) -> bool:
    """A record that someone typed or edited may hold remarks, which saving would lose."""
    written = records.dumps(game), records.dumps(game, format="text").strip()
    return path.is_file() and path.read_text("utf-8", "replace").strip() in written


def _unused_name(folder: Path) -> Path:
    paths = (folder / f"pickomino-{number}.json" for number in itertools.count(1))
    return next(path for path in paths if not path.exists())
