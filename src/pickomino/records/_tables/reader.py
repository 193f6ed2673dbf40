"""Finding the tables among the lines of a text, and among the rows of a workbook."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from typing import Any

from ..._core.values.errors import ParseError
from .._building.draft import Draft
from .._errors import NotTextError, Place
from .._files.workbook import Worksheet, worksheets
from .._limits import MAX_LINE_LENGTH, MAX_TITLE_LINES
from .._text.error_hints import NO_SHAPE
from .._text.game_splitter import GameSplitter
from .._text.line_kinds import classify_line, key_for_word
from .._text.lines import DECORATION, Lookahead, NumberedLine, split_cells
from .columns import SCORE, Columns, Shape, columns_in, count_filled, meanings_of
from .delimited import DELIMITERS, row_in, without_margin
from .results import ColumnForAPlayer, RowForAGame, RowForAPlayer
from .table import Row, Table
from .turns import Turns

_ROWS_LOOKED_AT = 6
_BY_SHAPE: dict[Shape, type[Table]] = {
    Shape.TURNS: Turns,
    Shape.ROW_FOR_A_PLAYER: RowForAPlayer,
    Shape.COLUMN_FOR_A_PLAYER: ColumnForAPlayer,
    Shape.LISTS: RowForAGame,
}


class _Tables:
    """A table runs from its row of names to the next."""

    def __init__(self, layout: GameSplitter) -> None:
        self.layout = layout
        self.table: Table | None = None

    def columns_in(self, row: Row) -> Columns | None:
        if self.table and not _may_name_other_columns(row, self.table):
            return None
        return columns_in(row.cells, row.below, has_players=bool(self.layout.names))

    def open(
        self, columns: Columns, at: Place, not_text: ParseError | None = None
    ) -> ParseError | None:
        """Returns the fault of bytes that do not decode, which may have garbled the names."""
        self.layout.open_table(at, of_results=columns.shape is not Shape.TURNS)
        self.table = _BY_SHAPE.get(columns.shape, Table)(columns, self.layout)
        not_text = not_text or self.layout.heading_fault(NotTextError)
        if columns.shape is Shape.NONE and not not_text:
            self.layout.refuse(at, NO_SHAPE)
        return not_text

    def is_text(self, row: Row, text: str) -> bool:
        """Headers, results and comments may stand among the rows."""
        assert self.table
        if count_filled(row.cells) > 1 and not key_for_word(row.label().partition(":")[0]):
            return False
        if count_filled(row.cells) == 1 and self._is_above_names(row):
            return True
        line = classify_line((row.at.line, text), self.layout.names, typed=True)
        if line.key in ("players", "version") and line.is_marked:
            # Rows of turns may go on below it, but other tables end.
            self.table = self.table if isinstance(self.table, Turns) else None
            return True
        return self.table.is_no_row(line, row)

    def _is_above_names(self, row: Row) -> bool:
        rows = [cells for cells in row.below() if count_filled(cells) > 1]
        return bool(rows and self.columns_in(Row(row.at, rows[0], lambda: rows[1:])))


def _may_name_other_columns(row: Row, table: Table) -> bool:
    if any(SCORE.fullmatch(cell.strip()) for cell in row.cells):
        return False
    return not any(table.columns.kinds) or any(map(meanings_of, row.cells))


class TablesInText(_Tables):
    def __init__(self, lines: Lookahead[NumberedLine], layout: GameSplitter) -> None:
        super().__init__(layout)
        self._lines, self._delimiter = lines, ","
        self._follows_a_gap = False

    def take_names(self, raw: NumberedLine, fault: ParseError | None) -> bool:
        """Returns whether the line is a row of names."""
        text, _, comment = without_margin(raw[1][:MAX_LINE_LENGTH]).partition(" # ")
        for delimiter in filter(text.__contains__, DELIMITERS):
            row = Row(Place(raw[0]), split_cells(text, delimiter), self._rows_below(delimiter))
            if columns := self.columns_in(row):
                if columns.shape is Shape.STANDINGS and not self.table:
                    columns = columns._replace(shape=Shape.NONE)
                fault = self.open(columns, row.at, fault)
                self._delimiter = delimiter
                if comment:
                    self.layout.add(classify_line((raw[0], f"# {comment}"), (), typed=True))
                self._stop_at(row.at, fault)
                return True
        return False

    def take_row(self, raw: NumberedLine, fault: ParseError | None) -> bool:
        """Returns whether the line is the table's."""
        text, at = without_margin(raw[1]), Place(raw[0])
        follows_a_gap, self._follows_a_gap = self._follows_a_gap, bool(DECORATION.fullmatch(text))
        if self._follows_a_gap or text.lstrip().startswith("# "):
            return False
        if self.take_names(raw, fault):
            return True
        assert self.table
        try:
            cells = row_in(text, self._lines, self._delimiter)
        except ParseError as error:
            self._stop_at(at, error)
            return True
        row = Row(at, cells, self._rows_below(self._delimiter), follows_a_gap)
        if not fault and self.is_text(row, raw[1]):
            return False
        self._stop_at(at, fault)
        if not fault:
            self.table.add(row)
        return True

    def _stop_at(self, at: Place, fault: ParseError | None) -> None:
        """A game whose rows may go on is lost with the rest."""
        if fault:
            game = self.layout.game
            if game and self.table and not isinstance(self.table, RowForAGame):
                game.draft.fault = None
                game.draft.fail(at, fault)
            else:
                self.layout.refuse(at, fault)
            self._lines.close()

    def _rows_below(self, delimiter: str) -> Callable[[], list[list[str]]]:
        def rows() -> list[list[str]]:
            texts = (
                without_margin(text[:MAX_LINE_LENGTH])
                for _, text in self._lines.peek(_ROWS_LOOKED_AT)
            )
            return [
                split_cells(text, delimiter)
                for text in texts
                if not (DECORATION.fullmatch(text) or text.lstrip().startswith("# "))
            ]

        return rows


def games_in_workbook(file: Any, new_layout: Callable[[str], GameSplitter]) -> Iterator[Draft]:
    """A worksheet with no table, or with standings alone, is passed over."""
    draft = None
    try:
        for sheet in worksheets(file):
            for draft in _games_on(sheet, _Tables(new_layout(sheet.name))):
                yield draft
        if not draft:
            raise ParseError(NO_SHAPE)
    except ParseError as error:
        yield Draft(1, fault=error)


def _games_on(sheet: Worksheet, tables: _Tables) -> Iterator[Draft]:
    layout, rows = tables.layout, Lookahead(sheet.rows)
    above: deque[NumberedLine] = deque(
        maxlen=MAX_TITLE_LINES
    )  # They count only once a table follows.
    previous = 0

    def below() -> list[list[str]]:
        return [cells for _, cells in rows.peek(_ROWS_LOOKED_AT)]

    for number, cells in rows:
        row, previous = Row(Place(number), cells, below, number > previous + 1), number
        text = "\t".join(filter(str.strip, cells)).replace("\n", " ")
        if columns := tables.columns_in(row):
            while above:
                layout.add(classify_line(above.popleft(), layout.names, typed=True))
            tables.open(columns, row.at)
        elif not (tables.table or layout.game):
            above.append((number, text))
        elif not tables.table or tables.is_text(row, text):
            layout.add(classify_line((number, text), layout.names, typed=True))
        else:
            tables.table.add(row)
        yield from layout.pop_finished()
    layout.finish()
    yield from layout.pop_finished()
