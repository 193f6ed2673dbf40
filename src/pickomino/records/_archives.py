"""Read the games of a file one at a time: `read`, `scan` and the entries that `scan` gives."""

from __future__ import annotations

import io
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import IO, final

import attrs

from .._core.support.arguments import wrong_type
from .._core.support.immutable import FrozenMap
from .._core.values.errors import ParseError
from .._core.values.house_rule import HouseRule, house_rules_by_name
from .._core.words.language import Phrase
from ._building.builder import build
from ._building.draft import Draft, NotedResult
from ._errors import SEVERAL_GAMES, Place, parse_error_at, relocate_in_file
from ._files import reading, workbook
from ._finding import Found, ReadOptions, games_in, games_in_text
from ._json import syntax
from ._json.plain_data import expect_field, expect_items, expect_type
from ._json.reader import expect_strings_by_key
from ._limits import check_lines, check_size
from ._record import SURROGATE, Record
from ._tables.choices import Choices
from ._tables.doubts import DoubtError
from ._tables.left_out import LeftOut
from ._tables.results.drafts import with_advice_on_a_column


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
        """The players' names. It is empty if they cannot be read."""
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
        """The game's tags. It is empty if they cannot be read."""
        tags = self._found.tags if isinstance(self._found, Draft) else {}
        with suppress(ParseError):
            tags = tags or expect_strings_by_key(self._json.get("tags", {}), "$.tags")
        return FrozenMap({} if SURROGATE.search("".join([*tags, *tags.values()])) else tags)

    @property
    def sheet(self) -> str | None:
        """The worksheet that the game is on; ``None`` if the file is no workbook."""
        return self._found.sheet if isinstance(self._found, Draft) else None

    @property
    def is_from_a_table_of_results(self) -> bool:
        """Whether the game was found in a spreadsheet that gives final scores and no turns."""
        body = self._found.body if isinstance(self._found, Draft) else []
        return bool(body) and isinstance(body[0], NotedResult)

    @property
    def turns(self) -> int:
        """The number of turns that are written down, whether or not they are legal."""
        if isinstance(self._found, Draft):
            return self._found.turns
        history = self._json.get("history")
        actions = map(str, history if isinstance(history, list) else ())
        return sum(each.lstrip().lower().startswith(("take", "steal", "bust")) for each in actions)

    def record(self) -> Record:
        """Replay the game, and return its record.

        :raises ParseError: if it is faulty.
        """
        return _record_of(self._found, self._house_rules, self.number)

    @cached_property
    def _json(self) -> Mapping[str, object]:
        """The game's JSON object. It is empty if the game is not in JSON, or cannot be parsed."""
        with suppress(ParseError):
            if not isinstance(self._found, Draft):
                return expect_type(syntax.parse(self._found.text), "$", dict)
        return {}


def scan(
    source: str | os.PathLike[str] | IO[bytes] | IO[str],
    *,
    encoding: str | None = None,
    house_rules: Iterable[HouseRule] = (),
    sheets: Iterable[str] | None = None,
    rows: Sequence[int] | Sequence[str] | None = None,
    columns: Mapping[str, str] | None = None,
    on_left_out: Callable[[LeftOut], object] | None = None,
) -> Iterator[Entry]:
    """Yield an :class:`Entry` for each game in a file, without replaying or checking its moves.

    An entry gives the players and tags, and :meth:`Entry.record` replays that game alone.
    ``source`` is a path or an open file in any form, and the games may name the ``house_rules``. In
    a spreadsheet, ``sheets``, ``rows`` and ``columns`` say what to read, and ``on_left_out`` is
    called for each part that is skipped. :func:`read` describes these arguments in full.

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
    options = ReadOptions(encoding, known, Choices.from_arguments(sheets, rows, columns))
    if on_left_out is not None:
        if not callable(on_left_out):
            raise wrong_type("on_left_out", "a function", on_left_out)
        options = attrs.evolve(options, on_left_out=on_left_out)
    games = enumerate(games_in(source, options), start=1)
    return (Entry(number, found.line, found, known) for number, found in games)


def read(
    source: str | os.PathLike[str] | IO[bytes] | IO[str],
    *,
    on_error: Callable[[ParseError], object] | None = None,
    encoding: str | None = None,
    house_rules: Iterable[HouseRule] = (),
    sheets: Iterable[str] | None = None,
    rows: Sequence[int] | Sequence[str] | None = None,
    columns: Mapping[str, str] | None = None,
    on_left_out: Callable[[LeftOut], object] | None = None,
) -> Iterator[Record]:
    """Yield each record in a file of one game or many, in any form, packed with gzip or not.

    It holds one game at a time, so an archive may be of any length. Only a workbook or a
    :doc:`table of results </spreadsheets>` is held whole.

    >>> import io
    >>> from pickomino import records
    >>> sheets = "players: Ann, Bob\\n1. take 24\\n\\nplayers: Bob, Cy\\n1. take 30"
    >>> [record.game.scores() for record in records.read(io.StringIO(sheets))]
    [(1, 0), (3, 0)]

    :param source: a path or an open file.
    :param on_error: gets the error of each faulty game, and the other games are still read.
        Without it, the first fault is raised.
    :param encoding: as for :func:`loads`.
    :param house_rules: the house rules that the games may name.
    :param sheets: the names of the only worksheets to read, hidden or not.
    :param rows: a table's row of names and its last row, as in ``(3, 14)``. Every row between them
        is data. It may also be a list of texts such as ``"7=ignore"`` or ``"May!7=read"``.
    :param columns: what some columns hold, by their name or letter: ``"player"``, ``"ignore"``,
        or the English name of a known column, such as ``"worms"``.
    :param on_left_out: gets a :class:`LeftOut` for each sheet, column or run of rows that is not
        read.
    :raises DoubtError: if a spreadsheet can be read in more than one way. Like any other fault, it
        goes to ``on_error`` if that is given.
    :raises OSError: if the file cannot be opened.
    """
    if on_error is not None and not callable(on_error):
        raise wrong_type("on_error", "a function", on_error)
    entries = scan(
        source,
        encoding=encoding,
        house_rules=house_rules,
        sheets=sheets,
        rows=rows,
        columns=columns,
        on_left_out=on_left_out,
    )
    return _records(entries, on_error)


def only_record(
    content: str | bytes, encoding: str | None, house_rules: Iterable[HouseRule]
) -> Record:
    """Parse and replay the one game in a text or workbook; refuse none or several."""
    known = tuple(house_rules_by_name(house_rules).values())
    options = ReadOptions(encoding, known)
    if isinstance(content, bytes | bytearray) and workbook.is_workbook(bytes(content[:8])):
        games = games_in(io.BytesIO(content), options)
    elif syntax.START.match(text := reading.to_text(content, encoding)):
        return Record.from_dict(syntax.parse(text), house_rules=known)
    else:
        check_lines(text)
        games = games_in_text([text], options)
    if (first := next(games, None)) is None:
        raise parse_error_at(Place(1, 1), Phrase("the record is empty"))
    record = _record_of(first, known)
    for other in games:
        if isinstance(other, Draft) and not other.names:
            _record_of(other, known)  # This raises its fault, which says more than "another game".
        raise parse_error_at(Place(other.line, 1), SEVERAL_GAMES)
    return record


def _record_of(found: Found, house_rules: Sequence[HouseRule], number: int | None = None) -> Record:
    """Replay a game from its draft or JSON text, and return its record.

    A `ParseError` names the line in the file and, if given, the game's `number` in that file.
    """
    try:
        if isinstance(found, Draft):
            return build(found, house_rules)
        if found.fault:
            raise found.fault
        check_size(found.text)
        return Record.from_dict(syntax.parse(found.text), house_rules=house_rules)
    except ParseError as error:
        if isinstance(error, DoubtError) or (isinstance(found, Draft) and error.line is None):
            raise  # It is about a whole spreadsheet, and not about one game.
        # JSON counts its lines from the record's first.
        above, sheet = (0, found.sheet) if isinstance(found, Draft) else (found.line - 1, None)
        line = found.line if error.line is None else above + error.line
        placed = relocate_in_file(error, line, game=number, sheet=sheet)
        if isinstance(found, Draft):
            is_sound = partial(_is_sound, house_rules=house_rules)
            placed = with_advice_on_a_column(placed, found, is_sound)
        raise placed from None


def _is_sound(draft: Draft, house_rules: Sequence[HouseRule]) -> bool:
    """Return whether the draft gives a record without an error."""
    with suppress(ParseError):
        build(draft, house_rules)
        return True
    return False


def _records(
    entries: Iterable[Entry], on_error: Callable[[ParseError], object] | None
) -> Iterator[Record]:
    """Yield each entry's record. A fault goes to `on_error`, or is raised if there is none."""
    for entry in entries:
        try:
            record = entry.record()
        except ParseError as error:
            if on_error is None:
                raise
            on_error(error)
        else:
            yield record
