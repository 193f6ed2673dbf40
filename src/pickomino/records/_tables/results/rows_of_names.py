"""Find the rows that name a table's columns.

Most of them have no number and stand above a row that has one. A few hold numbers themselves, as
"Name, 1, 2, 3" does.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..words import LABEL_KINDS, NAME_KINDS, SCORE_KINDS, is_word_for, meanings_of, parts_of
from .cells import NUMERIC, Content, content_of, has_digit, has_numbers, is_counting, number_in
from .grid import Grid, Row

_ROWS_LOOKED_AT = 8
_LISTED_NUMBERS = re.compile(r"[0-9]{1,2}(?: ?[-:,;/\u2013] ?[0-9]{1,2})++")
# In a table with a column for each game, a row with such a label has words and is still data.
_KINDS_OF_ROWS_WITH_WORDS = ("winner", "loser", "comment", "site", "other")


def indexes_of_names(grid: Grid, rows: list[Row]) -> Iterator[int]:
    """Yield the index in `rows` of each header row, which names the columns of a table."""
    names: Row | None = None
    after_data = 0  # The index below the last row that had scores.
    for index, row in enumerate(rows):
        just_above = rows[index - 1] if after_data < index else None
        if row.number in grid.given_rows_of_names:
            found: int | None = index
        elif not (holds_scores(row, names) or holds_scores(row, just_above)):
            continue
        elif names and grid.given_rows_of_names and row.number in grid.given_rows:
            found = None  # The caller has said that the rows of this table are data.
        elif names and not just_above and not row.follows_a_gap:
            found = None
        else:
            found = _names_at_or_above(rows, range(after_data, index), is_the_first=not names)
        if found is not None:
            names = rows[found]
            yield found
        after_data = index + 1


def holds_scores(row: Row, names: Row | None) -> bool:
    """Return whether the row has a number, or has "8, 5" or "8:5" below a header like "Score".

    `names` is the header row above it, if there is one.
    """
    if has_numbers(row.cells):
        return True
    return bool(names) and any(
        _LISTED_NUMBERS.fullmatch(cell) and _means(name, SCORE_KINDS)
        for cell, name in zip(row.cells, names.cells if names else (), strict=False)
    )


def with_upper_names(names: Row, heading: list[Row]) -> tuple[Row, list[Row]]:
    """Join the header row `names` with the row above it, as with "Ann" above "Worms" and "Place".

    `heading` holds the rows above `names`. Return the joined row and the rest of the heading, or
    both unchanged if the header has only one row.
    """
    repeated = [cell for cell, uses in Counter(names.filled).items() if uses > 1]
    has_an_upper_row = heading and len(heading[-1].filled) > 1
    if not (has_an_upper_row and repeated) or any(_means(cell, NAME_KINDS) for cell in repeated):
        return names, heading
    upper, cells, group = heading[-1], [], ""
    for position in range(max(len(upper.cells), len(names.cells))):
        lower = names.cell(position)
        group = upper.cell(position) or (group if lower else "")
        cells.append(f"{group} {lower}".strip() if group != lower else lower)
    joined = names._replace(cells=cells)
    if len(set(joined.filled)) < len(joined.filled):
        return names, heading  # The upper row is only a title, since it tells no names apart.
    return joined, heading[:-1]


def _means(cell: str, kinds: Sequence[str]) -> bool:
    """Return whether the cell is a known header for any of these column kinds, such as "worms"."""
    return any(meaning in kinds for meaning in meanings_of(cell))


def _names_at_or_above(rows: Sequence[Row], above: range, *, is_the_first: bool) -> int | None:
    """Return the index of the header row for `rows[above.stop]`, or `None` if it starts no table.

    That row has numbers, and `above` gives the rows without numbers just before it. The header is
    one of those, or the row itself. If no header was found before (`is_the_first`), weaker evidence
    is accepted.
    """
    index = above.stop
    further_down = _number_positions(rows[index + 1 : index + _ROWS_LOOKED_AT])
    positions = further_down | _number_positions([rows[index]])
    possible = [n for n in reversed(above) if len(rows[n].filled) > 1]
    sure = [n for n in possible if _has_names(rows[n], positions, is_the_first=is_the_first)]
    could_be_any = is_the_first and not sure
    if _has_numbers_as_names(rows[index], rows[index + 1 : index + 3], could_be_any=could_be_any):
        return index
    if not sure and _has_names_beside_one_number(rows[index], further_down):
        return index
    if sure:
        while sure[0] - 1 in sure and _only_adds_details(
            rows[sure[0]], rows[sure[0] - 1], positions
        ):
            sure.pop(0)
        return sure[0]
    if not is_the_first:
        return None
    # One name may stand above both a column of players and the column of their scores.
    positions |= {position - 1 for position in positions if position}
    above_numbers = [n for n in possible if any(map(rows[n].cell, positions))]
    return max(above_numbers, key=lambda n: len(rows[n].filled), default=None)


def _number_positions(rows: Sequence[Row]) -> set[int]:
    return {
        position
        for row in rows
        for position, cell in enumerate(row.cells)
        if content_of(cell) in NUMERIC or _LISTED_NUMBERS.fullmatch(cell)
    }


def _has_names_beside_one_number(row: Row, number_positions: set[int]) -> bool:
    """Return whether the row has two words above numbers and one number, as "2026, Ann, Bob"."""
    words = [n for n in number_positions if content_of(row.cell(n)) is Content.TEXT]
    return len(words) > 1 and len(_number_positions([row])) == 1


def _has_names(row: Row, number_positions: set[int], *, is_the_first: bool) -> bool:
    """Return whether a row looks like a header for the columns of numbers at these positions.

    It needs two words above them, or one and a known header such as "Date". Unless it would be the
    sheet's first header (`is_the_first`), a row that starts with a word like "Winner" needs a gap
    above it or another known header.
    """
    first, *others = row.filled
    if not is_the_first and _means(first, _KINDS_OF_ROWS_WITH_WORDS):
        return any(map(meanings_of, others)) or row.follows_a_gap
    names = [
        cell
        for position, cell in enumerate(row.cells)
        if position in number_positions and content_of(cell) in (Content.TEXT, Content.DATE)
    ]
    return len(names) > 1 or bool(names and any(map(meanings_of, row.filled)))


def _only_adds_details(row: Row, above: Row, number_positions: set[int]) -> bool:
    """Return whether `above` is the real header row, and `row` only adds colours, sites or such.

    `number_positions` are the columns that have numbers further down.
    """
    names_above = [above.cell(position) for position in number_positions if row.cell(position)]
    if row.follows_a_gap or not all(names_above):
        return False
    if _means(row.filled[0], _KINDS_OF_ROWS_WITH_WORDS):
        return all(map(has_digit, names_above))
    has_known_words = [any(parts_of(cell).kinds for cell in each.filled) for each in (above, row)]
    return has_known_words == [True, False] and not any(map(has_digit, row.filled))


def _has_numbers_as_names(row: Row, below: Sequence[Row], *, could_be_any: bool) -> bool:
    """Return whether a row with numbers is a header row, as "Name, 1, 2, 3" is.

    `below` are the next rows, which must start with players' names. `could_be_any` says that no
    other row can be the header, so that any rising numbers or dates are accepted.
    """
    score_names = sum(_means(cell, SCORE_KINDS) for cell in row.filled)
    if could_be_any and score_names + any(_means(cell, NAME_KINDS) for cell in row.filled) > 1:
        return True
    cells = [cell for cell in row.filled if content_of(cell) in NUMERIC]
    first = row.cells.index(cells[0]) if cells else 0
    if not any(_may_be_a_player(cell) for each in below for cell in each.cells[:first]):
        return False
    corner = next(filter(None, row.cells[:first]), "")
    if _means(corner, (*NAME_KINDS, *LABEL_KINDS)):
        return True
    numbers = [number_in(cell.rstrip(".")) or 0 for cell in cells]
    counts = numbers[0] == 1 and len(set(numbers)) > 1 and is_counting(cells)
    if corner:
        return could_be_any and counts and len(set(numbers)) > 2
    rises = len(numbers) > 1 and all(one < other for one, other in pairwise(numbers))
    are_dates = Content.SCORE not in map(content_of, cells)  # Such as 28.1 and 4.2.
    if could_be_any:
        return counts or rises or are_dates
    return counts and (len(numbers) > 2 or row.follows_a_gap)


def _may_be_a_player(cell: str) -> bool:
    """Return whether the cell could be a player's name, and is no label of a game or a total."""
    kinds, _, number = parts_of(cell)
    if number is not None:
        return bool(kinds) and kinds <= {*NAME_KINDS}
    is_a_day = is_word_for("weekday", cell) and len(cell) > 3
    return content_of(cell) is Content.TEXT and kinds <= {"unsure"} and not is_a_day
