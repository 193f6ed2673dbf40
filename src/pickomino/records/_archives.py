"""Many games in one file, read one at a time."""

from __future__ import annotations

import io
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import IO, final

import attrs

from .._core.support.arguments import wrong_type
from .._core.support.immutable import FrozenMap
from .._core.values.errors import ParseError
from .._core.values.house_rule import HouseRule, house_rules_by_name
from .._core.words.language import Phrase
from ._building.builder import build
from ._building.draft import Draft
from ._errors import SEVERAL_GAMES, Place, parse_error_at, relocate_in_file
from ._files import reading, workbook
from ._finding import Found, games_in, games_in_text
from ._json import syntax
from ._json.plain_data import expect_field, expect_items, expect_type
from ._json.reader import expect_strings_by_key
from ._limits import check_lines, check_size
from ._record import SURROGATE, Record


@final
@attrs.frozen(slots=False, eq=False)
class Entry:
    """A game that :func:`scan` has found, and not yet replayed."""

    number: int
    """Its place in the file, from 1."""
    line: int
    """The line on which it starts, from 1. In a workbook, it is the row."""
    _found: Found = attrs.field(repr=False)
    _house_rules: tuple[HouseRule, ...] = attrs.field(repr=False)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The players; none if they cannot be read."""
        names: Sequence[str] = ()
        if isinstance(self._found, Draft):
            names = self._found.names
        with suppress(ParseError):
            names = names or expect_items(
                expect_field(self._json, "$", "players", list), "$.players", str
            )
        return () if SURROGATE.search("".join(names)) else tuple(names)

    @cached_property
    def tags(self) -> Mapping[str, str]:
        """The tags; none if they cannot be read."""
        tags = self._found.tags if isinstance(self._found, Draft) else {}
        with suppress(ParseError):
            tags = tags or expect_strings_by_key(self._json.get("tags", {}), "$.tags")
        return FrozenMap({} if SURROGATE.search("".join([*tags, *tags.values()])) else tags)

    @property
    def turns(self) -> int:
        """How many turns are written down, sound or not."""
        if isinstance(self._found, Draft):
            return self._found.turns
        history = self._json.get("history")
        actions = map(str, history if isinstance(history, list) else ())
        return sum(each.lstrip().lower().startswith(("take", "steal", "bust")) for each in actions)

    def record(self) -> Record:
        """Replay the game.

        :raises ParseError: if it is faulty.
        """
        return _record_of(self._found, self._house_rules, self.number)

    @cached_property
    def _json(self) -> Mapping[str, object]:
        with suppress(ParseError):
            if not isinstance(self._found, Draft):
                return expect_type(syntax.parse(self._found.text), "$", dict)
        return {}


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
    reading.check_encoding(encoding)
    known = tuple(house_rules_by_name(house_rules).values())
    games = enumerate(games_in(source, encoding, known), start=1)
    return (Entry(number, found.line, found, known) for number, found in games)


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


def only_record(
    content: str | bytes, encoding: str | None, house_rules: Iterable[HouseRule]
) -> Record:
    known = tuple(house_rules_by_name(house_rules).values())
    if isinstance(content, bytes | bytearray) and workbook.is_workbook(bytes(content[:8])):
        games = games_in(io.BytesIO(content), encoding, known)
    elif syntax.START.match(text := reading.to_text(content, encoding)):
        return Record.from_dict(syntax.parse(text), house_rules=known)
    else:
        check_lines(text)
        games = games_in_text([text], encoding, known)
    if (first := next(games, None)) is None:
        raise parse_error_at(Place(1, 1), Phrase("the record is empty"))
    record = _record_of(first, known)
    for other in games:
        if isinstance(other, Draft) and not other.names:
            _record_of(other, known)  # It is no game, and its fault says more.
        raise parse_error_at(Place(other.line, 1), SEVERAL_GAMES)
    return record


def _record_of(found: Found, house_rules: Sequence[HouseRule], number: int | None = None) -> Record:
    try:
        if isinstance(found, Draft):
            return build(found, house_rules)
        if found.fault:
            raise found.fault
        check_size(found.text)
        return Record.from_dict(syntax.parse(found.text), house_rules=house_rules)
    except ParseError as error:
        if isinstance(found, Draft) and error.line is None:  # Of a whole workbook.
            raise
        # JSON counts its lines from the record's first.
        above, sheet = (0, found.sheet) if isinstance(found, Draft) else (found.line - 1, None)
        line = found.line if error.line is None else above + error.line
        raise relocate_in_file(error, line, game=number, sheet=sheet) from None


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
