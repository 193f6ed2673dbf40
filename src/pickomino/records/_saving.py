"""Writing games to files."""

from __future__ import annotations

import gzip
import os
from collections.abc import Iterable
from contextlib import nullcontext
from typing import IO, Any

from .._core.support.arguments import wrong_type
from .._core.values.game import Game
from . import _forms
from ._files import writing
from ._record import Record, to_record


def write(items: Iterable[Record | Game], path: str | os.PathLike[str]) -> None:
    """Write an archive in UTF-8: as text for ``.txt``, otherwise as one JSON object a line.

    A further ``.gz`` packs it. If anything fails, an earlier file of that name stays whole.

    >>> from pickomino import records
    >>> records.write((new_game(2, seed=seed) for seed in range(3)), "season.txt.gz")
    >>> [record.game.seed for record in records.read("season.txt.gz")]
    [0, 1, 2]
    """
    if not isinstance(items, Iterable):
        raise wrong_type("the games", "an iterable of games or records", items)
    name = os.fspath(path)
    as_text = is_text_name(name.lower().removesuffix(".gz"))
    with writing.replacing(name) as file, _packed(file, name) as out:
        for item in items:
            out.write(f"{_forms.written(to_record(item), as_text=as_text)}\n".encode())


def is_text_name(name: str) -> bool:
    return os.path.splitext(name)[1].lower() == ".txt"  # noqa: PTH122


def _packed(file: IO[bytes], name: str) -> Any:
    if not name.lower().endswith(".gz"):
        return nullcontext(file)
    return gzip.GzipFile("", "wb", 6, file, mtime=0)  # The same games give the same bytes.
