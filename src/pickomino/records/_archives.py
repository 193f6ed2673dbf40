"""Many games in one file, read and written one at a time."""

from __future__ import annotations

import gzip
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from typing import IO, Any

from .._core.support.arguments import wrong_type
from .._core.values.errors import ParseError
from .._core.values.game import Game
from ._failures import in_archive
from ._files import reading, writing
from ._files.encodings import Decoder, to_encoding
from ._forms import parsed, written
from ._json.syntax import end_of_object
from ._limits import MAX_BYTES, TOO_LARGE, check_size
from ._record import Record, to_record
from ._text.boundaries import end_of_game

_BLOCK = 2**16
_MOST_SKIPPED = 4 * MAX_BYTES  # Past a game that is too large, in search of the next.
_CONTENT = re.compile(r"[^\s\ufeff]")
_JSON_LINE = re.compile(r"\n(?=\{)")
_NEXT_GAME = re.compile(r"\n(?=\{|[Vv]ersion:|[Pp]layers:)")


def read(
    source: str | os.PathLike[str] | IO[bytes] | IO[str],
    *,
    on_error: Callable[[ParseError], object] | None = None,
    encoding: str | None = None,
) -> Iterator[Record]:
    """Each record in a file of one game or many, in either form, packed with gzip or not.

    It holds one game at a time, so an archive may be of any length.

    >>> import io
    >>> from pickomino import records
    >>> sheets = "players: Ann, Bob\\n1. take 24\\n\\nplayers: Bob, Cy\\n1. take 30"
    >>> [record.game.scores() for record in records.read(io.StringIO(sheets))]
    [(1, 0), (3, 0)]

    :param source: a path or an open file.
    :param on_error: gets the error of each faulty game, and the other games are still read.
        Without it, the first fault is raised.
    :param encoding: as for :func:`loads`.
    :raises OSError: if the file cannot be opened.
    """
    if on_error is not None and not callable(on_error):
        raise wrong_type("on_error", "a function", on_error)
    return _records(source, on_error, to_encoding(encoding))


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
            out.write(f"{written(to_record(item), as_text=as_text)}\n".encode())


def is_text_name(name: str) -> bool:
    return os.path.splitext(name)[1].lower() == ".txt"  # noqa: PTH122


def _packed(file: IO[bytes], name: str) -> Any:
    if not name.lower().endswith(".gz"):
        return nullcontext(file)
    return gzip.GzipFile("", "wb", 6, file, mtime=0)  # The same games give the same bytes.


def _records(
    source: reading.Source, on_error: Callable[[ParseError], object] | None, encoding: str | None
) -> Iterator[Record]:
    with reading.opened(source) as read_block:
        games, number = _Splitter(read_block, encoding), 0
        while not games.exhausted:
            number, line = number + 1, games.line
            try:
                text = games.next_game()
                record = None if text is None else parsed(text)
            except ParseError as error:
                if on_error is None:
                    raise in_archive(error, number, line) from None
                on_error(in_archive(error, number, line))
                continue
            if record is not None:
                yield record


class _Splitter:
    """Cuts a source into the texts of its games."""

    def __init__(self, read_block: Callable[[int], Any], encoding: str | None) -> None:
        self._read_block, self._encoding = read_block, encoding
        self._decoder: Decoder | None = None
        self._text, self._at_end, self._in_huge_game = "", False, False
        self._damage: ParseError | None = None
        self.line, self.exhausted = 1, False

    def next_game(self) -> str | None:
        if self._in_huge_game and not self._skip_to_next_game():
            return None
        while (end := self._end_of_game()) is None:
            if len(self._text) > MAX_BYTES + _BLOCK:
                self._in_huge_game = True
                raise ParseError(TOO_LARGE)
            if self._at_end:
                self.exhausted = True
                if self._damage:
                    raise self._damage
                if not _CONTENT.search(self._text):
                    return None
                end = len(self._text)
                break
            # Ever larger blocks, since each is followed by a search from the game's start.
            held = len(self._text)
            self._read_more(max(_BLOCK, min(held, MAX_BYTES // 4, MAX_BYTES - held)))
        check_size(text := self._take(end))
        assert self._decoder
        return self._decoder.checked(text)

    def _end_of_game(self) -> int | None:
        """Only whole lines are looked at, since the last may go on in the next block."""
        text = self._text
        if not (first := _CONTENT.search(text)):
            return None
        limit = len(text) if self._at_end else text.rfind("\n") + 1
        if first[0] == "{":
            return end_of_object(text, first.start())
        end = end_of_game(text, limit)
        json_line = _JSON_LINE.search(text, first.start(), end or limit)
        return json_line.end() if json_line else end

    def _skip_to_next_game(self) -> bool:
        self._in_huge_game, skipped = False, 0
        self._take(MAX_BYTES)
        while not (found := _NEXT_GAME.search(self._text)):
            skipped += len(self._take(max(len(self._text) - 10, 0)))
            if self._at_end or skipped > _MOST_SKIPPED:
                self.exhausted = True
                return False
            self._read_more(16 * _BLOCK)
        self._take(found.end())
        return True

    def _read_more(self, size: int) -> None:
        blocks = []
        try:
            while size > 0 and not self._at_end:
                block = self._read_block(size)
                self._decoder = self._decoder or Decoder(block, self._encoding)
                self._at_end, size = not block, size - len(block)
                blocks.append(self._decoder.decode(block, final=self._at_end))
        except ParseError as error:  # The games before it are whole.
            self._damage, self._at_end = error, True
        self._text += "".join(blocks)

    def _take(self, length: int) -> str:
        taken, self._text = self._text[:length], self._text[length:]
        self.line += taken.count("\n")
        return taken
