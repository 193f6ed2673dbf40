"""Cut a grid into blocks, each of which is a row of names with the rows of data below it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import compress, count, pairwise

import attrs

from ...._core.values.errors import ParseError
from ..._limits import MAX_TITLE_LINES
from ..words import LABEL_KINDS, NAME_KINDS, SCORE_KINDS, is_word_for, meanings_of, parts_of
from .cells import (
    NUMERIC,
    Content,
    content_of,
    has_digit,
    has_numbers,
    is_a_possible_score,
    is_counting,
    score_in,
)
from .grid import MAX_CELLS, TOO_LARGE, Grid, Row, runs_of

_ROWS_LOOKED_AT = 8
_TWO_NUMBERS = re.compile(r"[0-9]{1,2}(?: ?[-:,;/\u2013] ?[0-9]{1,2})++")
# Columns of these kinds say something about a game, but hold neither its players nor its scores.
_ABOUT_A_GAME = {*LABEL_KINDS, "site", "event", "title", "rules", "comment"}
_ABOUT_A_GAME |= {"winner", "place", "tile", "total", "other"}
# In a table with a column for each game, a row with such a label has words and is still data.
_ROWS_OF_WORDS = {"winner", "loser", "comment", "site", "other"}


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

    @property
    def first_row(self) -> int:
        return (self.names or self.rows[0]).number

    @property
    def last_row(self) -> int:
        return self.rows[-1].number if self.rows else self.first_row


def find_blocks(grid: Grid, rows: list[Row]) -> list[Block]:
    """Return the blocks in these rows, from top to bottom and from left to right."""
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


def holds_scores(row: Row, names: Row | None) -> bool:
    """Return whether the row has a number, or has "8, 5" or "8:5" below a word for the scores."""
    return has_numbers(row.cells) or bool(names and _listed_score_positions(row, names))


def has_rows_of_scores(rows: Sequence[Row]) -> bool:
    """Return whether one row has two possible scores or a list, or two rows have one each."""
    cells = [cell for row in rows if len(row.filled) > 1 for cell in row.cells]
    return sum(map(is_a_possible_score, cells)) > 1 or Content.LIST in map(content_of, cells)


# Tables that stand side by side


def _side_by_side_parts(grid: Grid, rows: list[Row]) -> list[tuple[range | None, list[Row]]]:
    """Part the rows at each empty column that has a table of its own on either side."""
    without_titles = [row for row in rows if len(row.cells) - row.cells.count("") > 1]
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
    if len(parts) * edges[-1] * len(rows) > 10 * MAX_CELLS:
        raise ParseError(TOO_LARGE)
    return [
        (part, _cut_to(rows, range(*span)))
        for part, span in zip(parts, pairwise(edges), strict=True)
    ]


def _stand_apart(rows: Sequence[Row], left: range, right: range) -> bool:
    """Return whether the columns on the right are another table than those on the left."""
    rows = rows[: 10 * _ROWS_LOOKED_AT]
    if not _has_players_and_scores(rows, left):
        return False
    tops = [next((row for row in rows if row.cell(position)), rows[-1]) for position in right]
    shares_the_row_of_names = not any(
        has_numbers(top.cells[left.start : right.stop]) for top in tops
    )
    return not shares_the_row_of_names or _has_players_and_scores(rows, right)


def _has_players_and_scores(rows: Sequence[Row], positions: range) -> bool:
    """Return whether these columns could be a table without any others."""
    part = [row.cells[positions.start : positions.stop] for row in rows]
    tops = [next((row.cell(n) for row in rows if row.cell(n)), "") for n in positions]
    kinds = [next(iter(meanings_of(top)), "") for top in tops]
    has_names_and_more = not set(kinds).isdisjoint(NAME_KINDS) and not set(kinds) & set(LABEL_KINDS)
    has_two_of_its_own = sum(kind not in _ABOUT_A_GAME for kind in kinds) > 1
    return any(map(has_numbers, part)) and (has_two_of_its_own or has_names_and_more)


def _cut_to(rows: Sequence[Row], positions: range) -> list[Row]:
    """Return the rows with all other columns emptied, and without the rows that are then empty."""
    cut, follows_a_gap = [], False
    for row in rows:
        cells = row.cells[positions.start : positions.stop]
        follows_a_gap |= row.follows_a_gap or not any(cells)
        if any(cells):
            cut.append(Row(row.number, [""] * positions.start + cells, follows_a_gap))
            follows_a_gap = False
    return cut


def _parted_again(grid: Grid, block: Block) -> list[Block]:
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
    """Start a block at each row of names."""
    starts = list(_indexes_of_names(grid, rows))
    above = rows[: starts[0]] if starts else rows
    blocks = []
    if has_rows_of_scores(above) or (not starts and any(has_numbers(r.cells) for r in above)):
        first = next(index for index, row in enumerate(above) if has_numbers(row.cells))
        data, rest = _data_and_rest(above[first:], None)
        blocks.append(Block(None, data, above[:first], columns=columns))
        above = rest
    for start, end in pairwise([*starts, len(rows)]):
        names, heading = _with_upper_names(rows[start], above)
        data, above = _data_and_rest(rows[start + 1 : end], names, has_a_next=end < len(rows))
        blocks.append(Block(names, data, heading[-MAX_TITLE_LINES:], above, columns))
    return blocks


def _data_and_rest(
    rows: list[Row], names: Row | None, *, has_a_next: bool = True
) -> tuple[list[Row], list[Row]]:
    """Part a table's rows from the notes and titles that follow them."""
    end = len(rows)
    while end and not holds_scores(rows[end - 1], names):
        end -= 1
    # A row without scores still belongs to the table, unless a gap or a title comes first.
    while end < len(rows) and not rows[end].follows_a_gap:
        if has_a_next and len(rows[end].filled) == 1:
            break
        end += 1
    return rows[:end], rows[end:]


def _with_upper_names(names: Row, heading: list[Row]) -> tuple[Row, list[Row]]:
    """Join two rows of names, such as "Ann" above "Worms" and "Place", and return the rest."""
    repeated = [cell for cell, uses in Counter(names.filled).items() if uses > 1]
    if not heading or not repeated or len(heading[-1].filled) < 2:
        return names, heading
    if any(set(meanings_of(cell)) & {*NAME_KINDS} for cell in repeated):
        return names, heading
    upper, cells, group = heading[-1], [], ""
    for position in range(max(len(upper.cells), len(names.cells))):
        lower = names.cell(position)
        group = upper.cell(position) or (group if lower else "")
        cells.append(f"{group} {lower}".strip() if group != lower else lower)
    joined = names._replace(cells=cells)
    # A title above the names would not tell the repeated ones apart.
    return (
        (joined, heading[:-1])
        if len(set(joined.filled)) == len(joined.filled)
        else (names, heading)
    )


def _indexes_of_names(grid: Grid, rows: list[Row]) -> Iterator[int]:
    """Yield the index of each row of names."""
    names: Row | None = None
    after_data = 0  # The index below the last row that had scores.
    for index, row in enumerate(rows):
        found = None
        if row.number in grid.given_rows_of_names:
            found = index
        elif not has_numbers(row.cells) and not _has_listed_scores(
            row, rows, after_data, index, names
        ):
            continue
        elif names and grid.given_rows_of_names and row.number in grid.given_rows:
            pass  # The caller has said that the rows of this table are data.
        elif (not names or row.follows_a_gap or after_data < index) and _are_numbered_names(
            row, rows[index + 1 : index + 3], names
        ):
            found = index
        elif after_data < index:
            found = _best_row_of_names(rows, range(after_data, index), is_the_first=not names)
        if found is not None:
            names = rows[found]
            yield found
        after_data = index + 1


def _has_listed_scores(
    row: Row, rows: Sequence[Row], after_data: int, index: int, names: Row | None
) -> bool:
    """Return whether the row has "8:5" below a word for scores, in the row above or the names."""
    candidates = [*rows[max(after_data, index - 1) : index], *([names] if names else [])]
    return any(_listed_score_positions(row, each) for each in candidates)


def _listed_score_positions(row: Row, names: Row) -> list[int]:
    return [
        position
        for position, cell in enumerate(row.cells)
        if _TWO_NUMBERS.fullmatch(cell) and set(meanings_of(names.cell(position))) & {*SCORE_KINDS}
    ]


def _best_row_of_names(rows: Sequence[Row], indexes: range, *, is_the_first: bool) -> int | None:
    """Choose a row of names among rows without numbers, which stand above a row with numbers."""
    below = rows[indexes.stop : indexes.stop + _ROWS_LOOKED_AT]
    positions = {
        position
        for row in below
        for position, cell in enumerate(row.cells)
        if content_of(cell) in NUMERIC or _TWO_NUMBERS.fullmatch(cell)
    }
    possible = [index for index in reversed(indexes) if len(rows[index].filled) > 1]
    sure = [
        n for n in possible if _surely_names_columns(rows[n], positions, is_the_first=is_the_first)
    ]
    if sure:
        while sure[0] - 1 in sure and _adds_details(rows[sure[0]], rows[sure[0] - 1], positions):
            sure.pop(0)
        return sure[0]
    # One name may stand above both a column of players and the column of their scores.
    positions |= {position - 1 for position in positions if position}
    above_numbers = [n for n in possible if any(map(rows[n].cell, positions))]
    return (
        max(above_numbers, key=lambda n: len(rows[n].filled), default=None)
        if is_the_first
        else None
    )


def _adds_details(row: Row, above: Row, number_positions: set[int]) -> bool:
    """Return whether the row above has the names, and this one only colours, sites or the like."""
    is_as_complete = all(
        above.cell(position) for position in number_positions if row.cell(position)
    )
    if not is_as_complete or row.follows_a_gap:
        return False
    if _ROWS_OF_WORDS.intersection(meanings_of(row.filled[0])):
        return all(
            content_of(above.cell(n)) is Content.DATE or has_digit(above.cell(n))
            for n in number_positions
        )
    has_known_words = [any(parts_of(cell).kinds for cell in each.filled) for each in (above, row)]
    return has_known_words == [True, False] and not any(map(has_digit, row.filled))


def _surely_names_columns(row: Row, number_positions: set[int], *, is_the_first: bool) -> bool:
    """Return whether the row has two names above numbers, or one such name and a known word."""
    if not is_the_first and _ROWS_OF_WORDS & set(meanings_of(row.filled[0])[:1]):
        return any(map(meanings_of, row.filled[1:])) or row.follows_a_gap
    names = [
        cell
        for position, cell in enumerate(row.cells)
        if position in number_positions and content_of(cell) in (Content.TEXT, Content.DATE)
    ]
    is_a_dated_row = content_of(row.filled[0]) is Content.DATE and len(names) < 3
    if is_a_dated_row and row.filled[0] in names:
        names.remove(row.filled[0])
    return len(names) > 1 or bool(names and any(map(meanings_of, row.filled)))


def _are_numbered_names(row: Row, below: Sequence[Row], names_above: Row | None) -> bool:
    """Return whether a row with numbers is a row of names, as "Name, 1, 2, 3" is."""
    kinds = {kind for cell in row.filled for kind in meanings_of(cell)}
    score_names = [cell for cell in row.filled if set(meanings_of(cell)) & set(SCORE_KINDS)]
    if not names_above and len(score_names) + bool(kinds & set(NAME_KINDS)) > 1:
        return True
    numbers = [cell for cell in row.filled if content_of(cell) in NUMERIC]
    first = row.cells.index(numbers[0]) if numbers else 0
    corner = next((cell for cell in row.cells[:first] if cell), "")
    corner_kinds = set(meanings_of(corner)[:1])
    if not any(_is_a_name(cell) for each in below for cell in each.cells[:first]):
        return False
    if corner_kinds & {*NAME_KINDS, *LABEL_KINDS}:
        return True
    counts_from_one = is_counting(numbers) and score_in(numbers[0].rstrip(".")) == 1
    if corner:
        return not names_above and counts_from_one and len(set(numbers)) == len(numbers) > 2
    return len(numbers) > 1 and (counts_from_one or not names_above)


def _is_a_name(cell: str) -> bool:
    """Return whether the cell could be a player's name, and is no label of a game or a total."""
    parts = parts_of(cell)
    is_a_label = has_digit(cell) and not parts.kinds & set(NAME_KINDS)
    is_known = (is_word_for("weekday", cell) and len(cell) > 3) or (
        parts.kinds and not parts.number
    )
    return content_of(cell) is Content.TEXT and not is_a_label and not is_known
