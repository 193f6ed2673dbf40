"""Read all the tables of results in one file, or refuse the file with its first doubt."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import attrs

from ...._core.support.arguments import shown
from ...._core.values.errors import ParseError
from ...._core.words.language import Phrase
from ..._text.error_hints import NO_SHAPE
from ..doubts import DoubtError
from ..left_out import LeftOut
from .blocks import Block, find_blocks
from .comparing import has_a_possible_game, report_table, tables_with_games
from .grid import Grid, Row, name_key
from .reading import Reading
from .shapes import read_table
from .table import Table
from .which_tables import doubt_between
from .whole_table_doubts import (
    ask_about_lines_of_text,
    doubt_about_missing_names,
    doubt_about_places,
    refuse_pairs_down_columns,
)

_LETTERS_OF_A_COLUMN = re.compile(r"\$?[A-Z]{1,2}|.*!.*")


class Results(NamedTuple):
    readings: list[Reading]
    """The tables that hold the games."""
    left_out: list[LeftOut]


def read_results(grids: Sequence[Grid], sheets_with_turns: Sequence[str] = ()) -> Results:
    """Return the tables of final scores in these sheets with their games, and what was left out.

    `sheets_with_turns` names the workbook's sheets that hold games turn by turn. Those are not
    reported as having no games.

    :raises DoubtError: if any number could be read in more than one way.
    """
    left_out: list[LeftOut] = []
    blocks: list[tuple[Grid, Block]] = []
    for grid in grids:
        rows, ignored = grid.rows_to_read()
        found = find_blocks(grid, rows)
        blocks += [(grid, block) for block in found]
        left_out += ignored
        if rows and not found and grid.sheet is not None and grid.sheet not in sheets_with_turns:
            left_out.append(LeftOut("no_game", grid.sheet))
    readings = _read_blocks(blocks)
    _refuse_misspelt_columns(readings)
    kept, other_tables = tables_with_games([r for r in readings if r.has_names or r.is_given])
    for doubt in filter(None, _doubts(readings, kept, sheets_with_turns)):
        raise doubt
    left_out += other_tables
    left_out += [report_table(r, "no_game") for r in readings if not (r.has_names or r.is_given)]
    left_out += [part for reading in kept for part in reading.left_out]
    return Results([each for each in kept if each.games], list(dict.fromkeys(left_out)))


def why_no_games(left_out: Sequence[LeftOut]) -> Phrase:
    """Return the message for a file without games, which says so if `left_out` has standings."""
    if any(part.reason == "standings" for part in left_out):
        return Phrase("these are standings, which do not give the scores of each game")
    return NO_SHAPE


def _doubts(
    readings: Sequence[Reading], kept: Sequence[Reading], sheets_with_turns: Sequence[str]
) -> Iterator[DoubtError | None]:
    """Yield the questions for the user about a file's tables, in the order in which to ask them.

    A check that passes yields `None`. `readings` are all tables, and `kept` those that may hold
    games. The answers keep the sheets named in `sheets_with_turns` selected.
    """
    # This goes first, since any other answer that names sheets would settle it unasked.
    yield doubt_between([reading for reading in kept if reading.has_names], sheets_with_turns)
    for reading in readings:
        if not reading.has_names:
            yield doubt_about_missing_names(reading, kept)
    for reading in kept:
        yield reading.doubt
        yield doubt_about_places(reading, kept, sheets_with_turns)


def _read_blocks(blocks: Sequence[tuple[Grid, Block]]) -> list[Reading]:
    """Read the games of each table that was found in a sheet, and return a `Reading` for each.

    A table without a header row borrows that of an earlier table, if that gives possible games.
    """
    readings: list[Reading] = []
    names_above: Row | None = None
    for grid, block in blocks:
        reading = _read_block(grid, block, is_only_table=len(blocks) == 1)
        if has_a_possible_game(reading):
            names_above = block.names or names_above
        elif names_above and not block.names:
            named = attrs.evolve(block, names=names_above._replace(number=block.first_row))
            with_names = _read_block(grid, named, is_only_table=False)
            reading = with_names if has_a_possible_game(with_names) else reading
        reading.has_names = bool(block.names)
        readings.append(reading)
    return readings


def _read_block(grid: Grid, block: Block, *, is_only_table: bool) -> Reading:
    """Read one table of a sheet, and return its games with any question for the user."""
    reading = Reading(Table.from_block(grid, block), is_only_table)
    read_table(reading)
    ask_about_lines_of_text(reading)
    refuse_pairs_down_columns(reading)
    return reading


def _refuse_misspelt_columns(readings: Sequence[Reading]) -> None:
    """Raise `ParseError` if a key of the user's option `columns` is a misspelling of a header."""
    if not readings or not readings[0].table.grid.choices.columns:
        return
    import difflib  # It is slow to import, and few calls need it.

    names = {column.name for reading in readings for column in reading.table.columns}
    known = set(map(name_key, names))
    for key in readings[0].table.grid.choices.columns:
        if _LETTERS_OF_A_COLUMN.fullmatch(key) or name_key(key) in known:
            continue
        for close in difflib.get_close_matches(key, names, n=1, cutoff=0.75):
            hint = Phrase("did you mean {word}?", word=shown(close))
            cause = Phrase("there is no column {column}: {hint}", column=shown(key), hint=hint)
            raise ParseError(cause)
