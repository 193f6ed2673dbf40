"""Read all the tables of results in one file, or refuse the file with its first doubt."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import attrs

from ...._core.support.arguments import shown
from ...._core.values.errors import ParseError
from ...._core.words.language import Phrase
from ..._text.error_hints import NO_SHAPE
from ..._text.line_kinds import key_for_word
from ..doubts import Answer, DoubtError, new_doubt
from ..left_out import LeftOut
from ..words import parts_of
from .blocks import Block, find_blocks, has_rows_of_scores, holds_scores
from .cells import is_a_list, score_in
from .comparing import (
    choices_that_keep,
    doubt_between,
    has_a_possible_game,
    report_table,
    tables_with_games,
)
from .grid import Grid, Row, is_the_same_name
from .reading import LEAVE_IT_OUT, NotedGame, Reading, sums_by_player
from .shapes import read_table
from .table import Table

_NUMBERS_IN_ONE_CELL = re.compile(
    r"[^,;\t]*+(?:[;\t] *+[0-9]{1,2}){2,};*+|[^,;\t]*+(?:,[0-9]{1,2}){2,},*+"
)
_KEYS_THAT_CHANGE_A_GAME = ("rules", "seed", "start", "version")
_GAMES_THAT_SHOW_FIXED_POINTS = 4


class Results(NamedTuple):
    readings: list[Reading]
    """The tables that hold the games."""
    left_out: list[LeftOut]


def read_results(grids: Sequence[Grid], sheets_with_turns: Sequence[str] = ()) -> Results:
    """Return the games in these grids, and what was left out.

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
    named_or_given = [each for each in readings if not _lacks_names(each) or each.is_given]
    kept, other_tables = tables_with_games(named_or_given)
    other_tables += [
        report_table(each, "no_game")
        for each in readings
        if _lacks_names(each) and not each.is_given
    ]
    named = [reading for reading in kept if not _lacks_names(reading)]
    if doubt := doubt_between(named, sheets_with_turns) or _first_doubt(
        readings, kept, sheets_with_turns
    ):
        raise doubt
    left_out += other_tables + [part for reading in kept for part in reading.left_out]
    return Results([each for each in kept if each.games], list(dict.fromkeys(left_out)))


def why_no_games(left_out: Sequence[LeftOut]) -> Phrase:
    """Return the cause for a file in which no game was found, and of which this was left out."""
    if any(part.reason == "standings" for part in left_out):
        return Phrase("these are standings, which do not give the scores of each game")
    return NO_SHAPE


def _read_blocks(blocks: Sequence[tuple[Grid, Block]]) -> list[Reading]:
    readings: list[Reading] = []
    names_above: Row | None = None
    for grid, block in blocks:
        reading = _read_block(grid, block, is_only_table=len(blocks) == 1)
        if not block.names and names_above and not has_a_possible_game(reading):
            reading = _read_with_borrowed_names(grid, block, names_above) or reading
        if block.names and has_a_possible_game(reading):
            names_above = block.names
        readings.append(reading)
    return readings


def _read_block(grid: Grid, block: Block, *, is_only_table: bool) -> Reading:
    reading = Reading(Table.from_block(grid, block), is_only_table)
    _ask_about_lines_of_text(reading)
    read_table(reading)
    return reading


def _read_with_borrowed_names(grid: Grid, block: Block, names: Row) -> Reading | None:
    """Read rows that have no names below those of an earlier table, if that gives games."""
    borrowed = attrs.evolve(block, names=names._replace(number=block.first_row))
    reading = _read_block(grid, borrowed, is_only_table=False)
    return reading if has_a_possible_game(reading) else None


def _lacks_names(reading: Reading) -> bool:
    """Return whether the table has no row of names of its own."""
    block = reading.table.block
    return bool(block.rows) and block.first_row == block.rows[0].number


def _first_doubt(
    readings: Sequence[Reading], kept: Sequence[Reading], other_sheets: Sequence[str]
) -> ParseError | None:
    for reading in filter(_lacks_names, readings):
        if doubt := _doubt_about_missing_names(reading, kept):
            return doubt
    for reading in kept:
        if doubt := reading.doubt or _doubt_about_places(reading, kept, other_sheets):
            return doubt
    return None


def _doubt_about_missing_names(reading: Reading, kept: Sequence[Reading]) -> DoubtError | None:
    grid, block = reading.table.grid, reading.table.block
    rows = [
        row for row in block.rows if parts_of(row.filled[0]).kinds.isdisjoint(["total", "tally"])
    ]
    if (
        not has_rows_of_scores(rows)
        or _holds_the_sums(rows, kept)
        or (reading.games and reading.is_given)
    ):
        return None
    numbers = range(block.first_row, block.rows[-1].number + 1)
    without = grid.choices.with_rows(grid.row_choices(numbers, "ignore", block.columns))
    answers = [Answer(Phrase("leave out those rows"), without)]
    if has_a_possible_game(reading):
        names = list(map(shown, reading.games[0].names))
        choices = grid.choices.with_rows(grid.row_choices([block.first_row], "read"))
        answers.insert(0, Answer(Phrase("they are games among {names}", names=names), choices))
    question = Phrase("these scores have no row of names above them. Add one, or say what they are")
    return new_doubt(grid.sheet, block.first_row, question, answers)


def _holds_the_sums(rows: Sequence[Row], readings: Sequence[Reading]) -> bool:
    """Return whether the numbers in these rows are the players' sums over two or more games."""
    games = [game for reading in readings if not _lacks_names(reading) for game in reading.games]
    numbers = [score for row in rows for cell in row.cells if (score := score_in(cell)) is not None]
    return len(games) > 1 and sorted(numbers) == sorted(sums_by_player(games).values())


def _doubt_about_places(
    reading: Reading, kept: Sequence[Reading], other_sheets: Sequence[str]
) -> DoubtError | None:
    """Return a doubt if the numbers of every game look like places, or like points for places."""
    unconfirmed = [each for each in reading.may_hold_places if not each[1].is_given]
    if not unconfirmed or not _look_like_places(reading.games):
        return None
    table, _, kind = unconfirmed[0]
    columns = [column for _, column, _ in unconfirmed]
    answers = [Answer(Phrase("they are worms"), table.choices_for_columns(columns, kind))]
    if others := [other for other in kept if other is not reading]:
        choices = choices_that_keep([others], kept, other_sheets)
        answers.append(Answer(Phrase("leave out this table"), choices))
    question = Phrase(
        "are these numbers worms? They look like places, or like points for places, and a game"
        " cannot be read from those"
    )
    return new_doubt(table.grid.sheet, table.block.first_row, question, answers)


def _look_like_places(games: Sequence[NotedGame]) -> bool:
    if len(games) < 2:
        return False
    if all(_are_ranks(game.scores) for game in games):
        return True
    # The same numbers in changing orders are the points that a club gives for each place.
    first = sorted(games[0].scores)
    has_fixed_points = all(sorted(game.scores) == first for game in games)
    orders = (
        {frozenset(zip(g.names, g.scores, strict=False)) for g in games} if has_fixed_points else ()
    )
    return len(games) >= _GAMES_THAT_SHOW_FIXED_POINTS and len(orders) > 1


def _are_ranks(scores: Sequence[int]) -> bool:
    """Return whether the numbers count up from 1 or 0, perhaps with ties as in 1, 1, 3."""
    ranked = sorted(scores)
    if len(set(ranked)) < 2 or ranked[0] not in (0, 1):
        return False
    return all(
        number in (above, above + 1, ranked[0] + index)
        for index, (above, number) in enumerate(pairwise(ranked), start=1)
    )


def _ask_about_lines_of_text(reading: Reading) -> None:
    """Ask about a header, a result or other scores that stand as text among the table's rows."""
    table, block = reading.table, reading.table.block
    lines = [
        row
        for row in [*block.rows, *block.footer]
        if len(row.cells) - row.cells.count("") == 1 or not holds_scores(row, block.names)
    ]
    if not lines:
        return
    last_data = next((r.number for r in reversed(block.rows) if holds_scores(r, block.names)), 0)
    for row in lines:
        if row.number not in table.grid.given_rows and _is_text_form(
            row, is_among_rows=row.number < last_data
        ):
            question = Phrase(
                "{text} is no row of the table. Move it above the table or into a column, or leave"
                " it out",
                text=shown(row.text.strip(",; \t\n")),
            )
            rows = table.grid.row_choices([row.number], "ignore", block.columns)
            reading.ask(
                row.number, question, Answer(LEAVE_IT_OUT, table.grid.choices.with_rows(rows))
            )


def _is_text_form(row: Row, *, is_among_rows: bool) -> bool:
    word, colon, value = ", ".join(row.filled).partition(":")
    key = key_for_word(word) if colon else ""
    if key in _KEYS_THAT_CHANGE_A_GAME or (
        key_for_word(row.filled[0]) == "rules" and row.filled[1:]
    ):
        return True
    if key and value.strip() and is_among_rows:
        return True
    has_scores = colon and is_a_list(value.strip(", ")) and "total" not in parts_of(word).kinds
    is_a_bare_list = len(row.filled) > 1 and is_a_list(word) and is_among_rows
    return bool(
        has_scores
        or is_a_bare_list
        or (_NUMBERS_IN_ONE_CELL.fullmatch(row.filled[0]) and len(row.filled) == 1)
    )


def _refuse_misspelt_columns(readings: Sequence[Reading]) -> None:
    """Refuse a key of `columns` that no column has, if a column has nearly that name."""
    if not readings or not readings[0].table.grid.choices.columns:
        return
    import difflib  # It is slow to import, and few calls need it.

    names = {column.name for reading in readings for column in reading.table.columns}
    for key in readings[0].table.grid.choices.columns:
        if any(is_the_same_name(key, name) for name in names) or re.fullmatch(
            r"\$?[A-Z]{1,2}|.*!.*", key
        ):
            continue
        for close in difflib.get_close_matches(key, names, n=1, cutoff=0.75):
            hint = Phrase("did you mean {word}?", word=shown(close))
            raise ParseError(
                Phrase("there is no column {column}: {hint}", column=shown(key), hint=hint)
            )
