"""Cut a grid into blocks, each of which is a row of names with the rows of data below it."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress, count, pairwise

import attrs

from ...._core.values.errors import ParseError
from ..._limits import MAX_TITLE_LINES
from ..words import LABEL_KINDS, NAME_KINDS, meanings_of
from .cells import (
    Content,
    content_of,
    has_numbers,
    is_a_possible_score,
)
from .grid import MAX_CELLS, TOO_LARGE, Grid, Row, runs_of
from .rows_of_names import holds_scores, indexes_of_names, with_upper_names

_ROWS_LOOKED_AT = 80
_COLUMNS_LOOKED_AT = 30
# Columns of these kinds say something about a game, but hold neither its players nor its scores.
_ABOUT_A_GAME = {*LABEL_KINDS, "site", "event", "title", "rules", "comment"}
_ABOUT_A_GAME |= {"winner", "place", "tile", "total", "other"}


@attrs.define
class Block:
    """A part of a grid that is one table."""

    names: Row | None
    """`None` if the rows have no row of names above them."""
    rows: list[Row]
    heading: list[Row] = attrs.Factory(list)
    """The titles and other lines above the row of names."""
    footer: list[Row] = attrs.Factory(list)
    """The lines without numbers that follow the data after a gap."""
    columns: range | None = None
    """The columns that it takes up, if another block stands beside it."""
    has_a_next: bool = False
    """Whether another block stands below it, so that its footer is that block's heading."""

    @property
    def first_row(self) -> int:
        return (self.names or self.rows[0]).number

    @property
    def last_row(self) -> int:
        return self.rows[-1].number if self.rows else self.first_row


def find_blocks(grid: Grid, rows: list[Row]) -> list[Block]:
    """Return the separate tables in these rows of a sheet, ordered by their first rows."""
    blocks = []
    for columns, part in _side_by_side_parts(grid, rows):
        stacked = _stacked_blocks(grid, part, columns)
        for block in stacked:
            # A column may be empty beside one block, though another block uses it.
            blocks += _parted_again(grid, block) if len(stacked) > 1 else [block]
    return sorted(blocks, key=lambda block: block.first_row)


def used_positions(rows: Sequence[Row]) -> list[int]:
    """Return the positions of the columns in which any of the rows has a cell."""
    used: set[int] = set()
    for row in rows:
        used.update(compress(count(), row.cells))
    if len(used) * len(rows) > 2 * MAX_CELLS:
        raise ParseError(TOO_LARGE)
    return sorted(used)


def has_rows_of_scores(rows: Sequence[Row]) -> bool:
    """Return whether the rows hold two possible scores, or a list like "Ann 8, Bob 5".

    Rows with only one filled cell do not count.
    """
    cells = [cell for row in rows if len(row.filled) > 1 for cell in row.cells]
    return sum(map(is_a_possible_score, cells)) > 1 or Content.LIST in map(content_of, cells)


# Tables that stand side by side


def _side_by_side_parts(grid: Grid, rows: list[Row]) -> list[tuple[range | None, list[Row]]]:
    """Split a sheet's rows at each empty column that has a separate table on either side.

    Return each part's column positions and rows, or `[(None, rows)]` if there is only one part.
    """
    without_titles = [row for row in rows if row.cell_count > 1]
    runs = [range(first, last + 1) for first, last in runs_of(used_positions(without_titles))]
    parts = runs[:1]
    for run in runs[1:]:
        is_given_as_a_spacer = grid.given_kind("", run.start - 1)
        if not is_given_as_a_spacer and _stand_apart(without_titles, parts[-1], run):
            parts.append(run)
        else:
            parts[-1] = range(parts[-1].start, run.stop)
    if len(parts) < 2:
        return [(None, rows)]
    edges = [0, *(part.stop for part in parts[:-1]), max(len(row.cells) for row in rows)]
    if len(parts) * edges[-1] * len(rows) > 10 * MAX_CELLS:  # Each part is padded from column A.
        raise ParseError(TOO_LARGE)
    return [
        (part, _cut_to(rows, range(*span)))
        for part, span in zip(parts, pairwise(edges), strict=True)
    ]


def _stand_apart(rows: Sequence[Row], left: range, right: range) -> bool:
    """Return whether the columns on the right are another table than those on the left."""
    rows, left = rows[:_ROWS_LOOKED_AT], left[-_COLUMNS_LOOKED_AT:]
    if not _has_players_and_scores(rows, left):
        return False
    tops = [next((row for row in rows if row.cell(position)), rows[-1]) for position in right]
    shares_the_row_of_names = not any(
        has_numbers(top.cells[left.start : right.stop]) for top in tops
    )
    return not shares_the_row_of_names or _has_players_and_scores(rows, right)


def _has_players_and_scores(rows: Sequence[Row], positions: range) -> bool:
    """Return whether the columns at these positions could be a table of results on their own."""
    part = [row.cells[positions.start : positions.stop] for row in rows]
    tops = [next((row.cell(n) for row in rows if row.cell(n)), "") for n in positions]
    kinds = [next(iter(meanings_of(top)), "") for top in tops]
    has_names_and_more = not set(kinds).isdisjoint(NAME_KINDS) and not set(kinds) & set(LABEL_KINDS)
    has_two_of_its_own = sum(kind not in _ABOUT_A_GAME for kind in kinds) > 1
    return any(map(has_numbers, part)) and (has_two_of_its_own or has_names_and_more)


def _cut_to(rows: Sequence[Row], positions: range) -> list[Row]:
    """Return the rows with only their cells at `positions`, dropping rows that become empty."""
    cut, follows_a_gap = [], False
    for row in rows:
        cells = row.cells[positions.start : positions.stop]
        follows_a_gap |= row.follows_a_gap or not any(cells)
        if any(cells):
            cut.append(Row(row.number, [""] * positions.start + cells, follows_a_gap))
            follows_a_gap = False
    return cut


def _parted_again(grid: Grid, block: Block) -> list[Block]:
    """Split a table into the tables that stand side by side in it, or return it as the only one."""
    if not block.names:
        return [block]
    parts = _side_by_side_parts(grid, [block.names, *block.rows, *block.footer])
    if len(parts) == 1:
        return [block]
    blocks = [each for columns, rows in parts for each in _stacked_blocks(grid, rows, columns)]
    blocks[0].heading = block.heading
    return blocks


# Tables that stand below one another


def _stacked_blocks(grid: Grid, rows: list[Row], columns: range | None) -> list[Block]:
    """Split rows into the tables that stand below one another, each starting at a header row.

    Scores above the first header row become a table without one. `columns` gives the positions that
    the rows take up if other tables stand beside them, and is stored in each block.
    """
    starts = list(indexes_of_names(grid, rows))
    above = rows[: starts[0]] if starts else rows
    blocks = []
    if has_rows_of_scores(above) or (not starts and any(has_numbers(r.cells) for r in above)):
        first = next(index for index, row in enumerate(above) if has_numbers(row.cells))
        data, rest = _data_and_rest(above[first:], None)
        blocks.append(Block(None, data, above[:first], columns=columns))
        above = rest
    for start, end in pairwise([*starts, len(rows)]):
        names, heading = with_upper_names(rows[start], above)
        data, above = _data_and_rest(rows[start + 1 : end], names, has_a_next=end < len(rows))
        blocks.append(
            Block(names, data, heading[-MAX_TITLE_LINES:], above, columns, end < len(rows))
        )
    return blocks


def _data_and_rest(
    rows: list[Row], names: Row | None, *, has_a_next: bool = True
) -> tuple[list[Row], list[Row]]:
    """Split the rows below the header row `names` into the table's data and the notes after it.

    If another table follows (`has_a_next`), a row with one cell after the scores is its title.
    """
    end = len(rows)
    while end and not holds_scores(rows[end - 1], names):
        end -= 1
    # A row without scores still belongs to the table, unless a gap or a title comes first.
    while end < len(rows) and not rows[end].follows_a_gap:
        if has_a_next and len(rows[end].filled) == 1:
            break
        end += 1
    return rows[:end], rows[end:]
