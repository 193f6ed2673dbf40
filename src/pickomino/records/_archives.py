"""Many games in one file, read one at a time."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, suppress
from functools import cached_property
from typing import IO, final

import attrs

from .._core.support.arguments import wrong_type
from .._core.support.immutable import FrozenMap
from .._core.values.errors import ParseError
from .._core.values.house_rule import HouseRule, by_name
from . import _forms
from ._failures import in_archive
from ._files import reading
from ._files.encodings import Decoder
from ._limits import check_size
from ._record import Record
from ._text import boundaries, spreadsheet
from ._text.lines import numbered


@final
@attrs.frozen(slots=False, eq=False)
class Entry:
    """A game that :func:`scan` has found, and not yet replayed."""

    number: int
    """Its place in the file, from 1."""
    line: int
    """The line on which it starts, from 1."""
    _found: boundaries.Found = attrs.field(repr=False)
    _house_rules: tuple[HouseRule, ...] = attrs.field(repr=False)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The players; none if they cannot be read."""
        with suppress(ParseError):
            return tuple(_forms.names(self._found.lines, self._house_rules))
        return ()

    @cached_property
    def tags(self) -> Mapping[str, str]:
        """The tags; none if the game's headers are faulty."""
        with suppress(ParseError):
            return FrozenMap(_forms.tags(self._found.lines))
        return FrozenMap({})

    @property
    def turns(self) -> int:
        """How many turns are written down, sound or not."""
        with suppress(ParseError):
            if _forms.is_json(self._found.lines):
                return _forms.count_endings(self._found.lines)
        return self._found.turns

    def record(self) -> Record:
        """Replay the game.

        :raises ParseError: if it is faulty.
        """
        lines, fault, _ = self._found
        try:
            if fault:
                raise fault
            return _forms.from_lines(lines, self._house_rules)
        except ParseError as error:
            # Only the text form knows its lines by their numbers in the file.
            above = self.line - 1 if fault or _forms.is_json(lines) else 0
            line = self.line if error.line is None else above + error.line
            raise in_archive(error, self.number, line) from None


def scan(
    source: str | os.PathLike[str] | IO[bytes] | IO[str],
    *,
    encoding: str | None = None,
    house_rules: Iterable[HouseRule] = (),
) -> Iterator[Entry]:
    """Go through a file as :func:`read` does, but replay only the games that you ask for.

    >>> import io
    >>> from pickomino import records
    >>> sheets = "players: Ann, Bob\\n1. take 24\\n\\nplayers: Bob, Cy\\n1. take 30"
    >>> (entry,) = [each for each in records.scan(io.StringIO(sheets)) if "Cy" in each.names]
    >>> entry.number, entry.line, entry.record().game.scores()
    (2, 4, (3, 0))

    :raises OSError: if the file cannot be opened.
    """
    return _entries(source, Decoder(encoding), tuple(by_name(house_rules).values()))


def read(
    source: str | os.PathLike[str] | IO[bytes] | IO[str],
    *,
    on_error: Callable[[ParseError], object] | None = None,
    encoding: str | None = None,
    house_rules: Iterable[HouseRule] = (),
) -> Iterator[Record]:
    """Each record in a file of one game or many, in any form, packed with gzip or not.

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
    :param house_rules: those that the games may name.
    :raises OSError: if the file cannot be opened.
    """
    if on_error is not None and not callable(on_error):
        raise wrong_type("on_error", "a function", on_error)
    return _records(scan(source, encoding=encoding, house_rules=house_rules), on_error)


def _entries(
    source: reading.Source, decoder: Decoder, house_rules: tuple[HouseRule, ...]
) -> Iterator[Entry]:
    with closing(reading.blocks(source)) as blocks:
        games = boundaries.games(spreadsheet.as_text(numbered(decoder.whole_lines(blocks))))
        for number, game in enumerate(games, start=1):
            yield Entry(number, game.lines[0][0], _decoded(game, decoder), house_rules)


def _decoded(game: boundaries.Found, decoder: Decoder) -> boundaries.Found:
    try:
        check_size(text := _forms.joined(game.lines))
        if game.fault or not (own := decoder.own_encoding(text)):
            return game
    except ParseError as error:
        return game._replace(fault=error)
    lines = [(n, line.encode(errors="surrogateescape").decode(own)) for n, line in game.lines]
    return game._replace(lines=lines)


def _records(
    entries: Iterable[Entry], on_error: Callable[[ParseError], object] | None
) -> Iterator[Record]:
    for entry in entries:
        try:
            record = entry.record()
        except ParseError as error:
            if on_error is None:
                raise
            on_error(error)
        else:
            yield record
