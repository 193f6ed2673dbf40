"""Finding the tables among the lines of a text, and among the rows of a workbook."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from typing import Any

from ..._core.values.errors import ParseError
from .._building.draft import Draft
from .._failures import NotTextError, Place
from .._files.workbook import Worksheet, worksheets
from .._limits import MAX_LINE_LENGTH, MAX_TITLE_LINES
from .._text.kinds import classify, key_named
from .._text.layout import Layout
from .._text.lines import DECORATION, Ahead, Raw, cells_of
from .._text.misfits import NO_SHAPE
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

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.table: Table | None = None

    def columns_in(self, row: Row) -> Columns | None:
        table, game = self.table, self.layout.game
        if table and not _may_name_other_columns(row, table):
            return None
        return columns_in(row.cells, row.below, has_players=bool(game and game.draft.names))

    def open(self, columns: Columns, at: Place) -> None:
        self.layout.open_table(at, of_results=columns.shape is not Shape.TURNS)
        self.table = _BY_SHAPE.get(columns.shape, Table)(columns, self.layout)
        if columns.shape not in _BY_SHAPE:
            self.layout.refuse(at, NO_SHAPE)

    def is_text(self, row: Row, text: str) -> bool:
        """Headers, results and comments may stand among the rows."""
        assert self.table
        first = next((cell for cell in row.cells if cell.strip()), "")
        if count_filled(row.cells) > 1 and not key_named(first.partition(":")[0]):
            return False
        game = self.layout.game
        line = classify((row.at.line, text), game.draft.names if game else (), typed=True)
        is_text = self.table.is_no_row(line, row)
        if is_text and line.key in ("players", "version") and not isinstance(self.table, Turns):
            self.table = None
        return is_text


def _may_name_other_columns(row: Row, table: Table) -> bool:
    if any(SCORE.fullmatch(cell.strip()) for cell in row.cells):
        return False
    return not any(table.columns.kinds) or any(map(meanings_of, row.cells))


class TablesInText(_Tables):
    def __init__(self, lines: Ahead[Raw], layout: Layout) -> None:
        super().__init__(layout)
        self._lines, self._delimiter = lines, ","

    def take_names(self, raw: Raw, fault: ParseError | None) -> bool:
        """Returns whether the line is a row of names."""
        text, _, comment = without_margin(raw[1][:MAX_LINE_LENGTH]).partition(" # ")
        for delimiter in filter(text.__contains__, DELIMITERS):
            row = Row(Place(raw[0]), cells_of(text, delimiter), self._rows_below(delimiter))
            if columns := self.columns_in(row):
                self.open(columns, row.at)
                self._delimiter = delimiter
                if comment:
                    self.layout.add(classify((raw[0], f"# {comment}"), (), typed=True))
                self._stop_at(row.at, fault or self.layout.heading_fault(NotTextError))
                return True
        return False

    def take_row(self, raw: Raw, fault: ParseError | None) -> bool:
        """Returns whether the line is the table's."""
        text, at = without_margin(raw[1]), Place(raw[0])
        if DECORATION.fullmatch(text) or text.lstrip().startswith("# "):
            return False
        if self.take_names(raw, fault):
            return True
        assert self.table
        try:
            row = Row(
                at, row_in(text, self._lines, self._delimiter), self._rows_below(self._delimiter)
            )
        except ParseError as error:
            self._stop_at(at, error)
            return True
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
                cells_of(text, delimiter)
                for text in texts
                if not (DECORATION.fullmatch(text) or text.lstrip().startswith("# "))
            ]

        return rows


def games_in_workbook(file: Any, new_layout: Callable[[str], Layout]) -> Iterator[Draft]:
    """A worksheet with no table, or with standings alone, is passed over."""
    has_a_table = False
    try:
        for sheet in worksheets(file):
            tables = _Tables(new_layout(sheet.name))
            yield from _games_on(sheet, tables)
            has_a_table |= tables.table is not None
        if not has_a_table:
            raise ParseError(NO_SHAPE)
    except ParseError as error:
        yield Draft(1, fault=error)


def _games_on(sheet: Worksheet, tables: _Tables) -> Iterator[Draft]:
    layout, rows = tables.layout, Ahead(sheet.rows)
    above: deque[Raw] = deque(maxlen=MAX_TITLE_LINES)  # They count only once a table follows.
    for number, cells in rows:
        row = Row(Place(number), cells, lambda: [each for _, each in rows.peek(_ROWS_LOOKED_AT)])
        columns = tables.columns_in(row)
        text = "\t".join(filter(str.strip, cells)).replace("\n", " ")
        if not columns and tables.table and not tables.is_text(row, text):
            tables.table.add(row)
        elif not columns:
            above.append((number, text))
        while above and (tables.table or (columns and columns.shape is not Shape.STANDINGS)):
            names = layout.game.draft.names if layout.game else ()
            layout.add(classify(above.popleft(), names, typed=True))
        if columns and columns.shape is Shape.STANDINGS:
            tables.table = tables.table and Table(columns, layout)
        elif columns:
            tables.open(columns, row.at)
        yield from layout.taken()
    layout.finish()
    yield from layout.taken()
