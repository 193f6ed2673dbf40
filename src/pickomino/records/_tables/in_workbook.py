"""Find and read the tables on the worksheets of a workbook."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from ..._core.support.arguments import shown
from ..._core.values.errors import ParseError
from ..._core.words.language import Phrase
from .._building.draft import Draft
from .._errors import Place
from .._files.workbook import ErrorValue, Worksheet, read_worksheets
from .._text.game_splitter import GameSplitter
from .._text.line_kinds import classify_line
from .._text.quoting import is_among
from .choices import Choices
from .doubts import Answer, new_doubt
from .in_text import ROWS_LOOKED_AT, has_players_above, pop_titles
from .left_out import LeftOut, OnLeftOut
from .results.cells import has_numbers
from .results.drafts import drafts_of
from .results.grid import Grid, Row
from .results.reading import Reading
from .results.spreadsheet import read_results, why_no_games
from .results.start import starts_results
from .turn_columns import TurnColumns, turn_columns_in
from .turns import TableOfTurns, TurnRow
from .words import is_a_known_name

_MOST_SHEETS_SHOWN = 20


class _Turns(NamedTuple):
    """A stretch of a worksheet that holds tables of turns, and the lines of text around them."""

    sheet: str
    rows: list[Row]
    columns_by_row: dict[int, TurnColumns]
    """The columns of each table, by the number of its row of names."""


def games_in_workbook(
    file: Any,
    new_splitter: Callable[[str | None], GameSplitter],
    choices: Choices,
    on_left_out: OnLeftOut,
) -> Iterator[Draft]:
    """Yield an unchecked draft of each game in an open .xlsx file.

    If the file is faulty or ambiguous as a whole, one draft with that error is all that is yielded.
    `new_splitter` makes the collector of games for a sheet's name, `choices` selects sheets, rows
    and columns, and `on_left_out` is called for each part that is skipped.
    """
    try:
        sheets = _read_sheets(file, choices)
        wanted = [sheet for sheet in sheets if sheet.rows is not None]
        parts = [
            part
            for sheet in wanted
            for part in _parts_of(sheet, choices, is_one_of_several=len(sheets) > 1)
        ]
        with_turns = [part.sheet for part in parts if isinstance(part, _Turns)]
        readings, left_out = read_results([p for p in parts if isinstance(p, Grid)], with_turns)
        if not readings and not with_turns:
            raise _error_for_no_games(sheets, choices, left_out)
    except ParseError as error:
        yield Draft(error.line or 1, fault=error)
        return
    for sheet in sheets:
        if sheet.rows is None:
            on_left_out(LeftOut("caller" if choices.sheets else "hidden", sheet.name))
    for each in left_out:
        on_left_out(each)
    readings_of: defaultdict[Grid, list[Reading]] = defaultdict(list)
    for reading in readings:
        readings_of[reading.table.grid].append(reading)
    for part in parts:
        if isinstance(part, Grid):
            yield from drafts_of(part, readings_of[part], new_splitter(part.sheet))
        else:
            yield from _drafts_of_turns(part, choices, new_splitter(part.sheet))


def _read_sheets(file: Any, choices: Choices) -> list[Worksheet]:
    """Return all sheets of an .xlsx file, with the rows of the chosen or else the visible ones.

    Raise `ParseError` if the choices name a sheet that does not exist.
    """

    def is_wanted(name: str, is_hidden: bool) -> bool:
        return is_among(name, choices.sheets) if choices.sheets else not is_hidden

    sheets = read_worksheets(file, is_wanted)
    names = [sheet.name for sheet in sheets]
    for name in [*(choices.sheets or ()), *(row.sheet for row in choices.rows if row.sheet)]:
        if not is_among(name, names):
            cause = Phrase(
                "there is no sheet {sheet}: the workbook has {sheets}",
                sheet=shown(name),
                sheets=list(map(shown, names[:_MOST_SHEETS_SHOWN])),
            )
            raise ParseError(cause)
    return sheets


def _error_for_no_games(
    sheets: Sequence[Worksheet], choices: Choices, left_out: list[LeftOut]
) -> ParseError:
    """Return the error for a workbook without games, which offers to read any hidden sheets."""
    hidden = [sheet.name for sheet in sheets if sheet.rows is None and not choices.sheets]
    if not hidden:
        return ParseError(why_no_games(left_out))
    answers = [
        Answer(Phrase("the sheet {sheet}", sheet=shown(name)), choices.with_sheets([name]))
        for name in hidden[:_MOST_SHEETS_SHOWN]
    ]
    question = Phrase("the visible sheets hold no games. Should a hidden sheet be read?")
    return new_doubt(hidden[0], 1, question, answers)


def _parts_of(
    sheet: Worksheet, choices: Choices, *, is_one_of_several: bool
) -> list[Grid | _Turns]:
    """Split a worksheet, from top to bottom, into tables of turns and grids of all other rows.

    `is_one_of_several` says that the workbook has other sheets too.
    """

    def new_grid(rows: list[Row]) -> Grid:
        return Grid(sheet.name, rows, choices, sheet.hidden_columns, [], is_one_of_several)

    rows = _rows_of(sheet)
    parts: list[Grid | _Turns] = [first := new_grid([])]
    for index, row in enumerate(rows):
        part = parts[-1]
        may_have_given_names = choices.columns and isinstance(part, Grid)
        if has_numbers(row.cells) or not (
            may_have_given_names or any(map(is_a_known_name, row.filled))
        ):
            part.rows.append(row)
            continue
        below = [each.cells for each in rows[index + 1 : index + 1 + ROWS_LOOKED_AT]]
        has_players = isinstance(part, _Turns) or has_players_above(part.rows)
        columns = turn_columns_in(row.cells, below.copy, first, has_players=has_players)
        if isinstance(part, _Turns) and columns:
            part.columns_by_row[row.number] = columns
        elif columns:
            parts.append(_Turns(sheet.name, pop_titles(part.rows), {row.number: columns}))
        elif isinstance(part, _Turns) and starts_results(row.cells, below, is_in_a_game=True):
            is_titled = part.rows[-1].follows_a_gap and len(part.rows[-1].filled) == 1
            parts.append(new_grid([part.rows.pop()] if is_titled else []))
        parts[-1].rows.append(row)
    for grid in parts:
        if isinstance(grid, Grid):
            grid.comments = [
                (row.number, row.text[2:].strip()) for row in grid.rows if _is_a_comment(row)
            ]
            grid.rows = [row for row in grid.rows if not _is_a_comment(row)]
    return parts


def _is_a_comment(row: Row) -> bool:
    return row.cells[-1].startswith("# ") and len(row.filled) == 1


def _rows_of(sheet: Worksheet) -> list[Row]:
    rows, above = [], 0
    for number, texts in sheet.rows or ():
        cells = [text if isinstance(text, ErrorValue) else text.strip() for text in texts]
        if any(cells):
            rows.append(Row(number, cells, follows_a_gap=number > above + 1))
            above = number
    return rows


def _drafts_of_turns(part: _Turns, choices: Choices, splitter: GameSplitter) -> Iterator[Draft]:
    """Yield a draft of each game in a part of a worksheet that has a row for each turn."""
    table = None
    for row in part.rows:
        turn = TurnRow(Place(row.number), row.cells)
        if columns := part.columns_by_row.get(row.number):
            splitter.open_table(turn.at, of_results=False)
            table = TableOfTurns(columns, splitter)
        elif not table or table.is_text(turn, row.text):
            splitter.add(classify_line((row.number, row.text), splitter.names, typed=True))
        elif not choices.leaves_out_row(part.sheet, row.number):
            table.add(turn)
        yield from splitter.pop_finished()
    splitter.finish()
    yield from splitter.pop_finished()
