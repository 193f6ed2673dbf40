"""What tables of turns and of results share: how labels compare, and the words for faults."""

from __future__ import annotations

import re

from ..._core.support.arguments import shown
from ..._core.words.language import Phrase
from .._files.workbook import UNCOMPUTED, Uncomputed
from .._text.quoting import comparable_name

NUMBER = re.compile(r"(?:[^\W\d]++ |[#(])?([0-9]{1,9})(?:[.,]0++|[.):])?")
"""A number as people write it in a label: "3", "3.", "3.0", "#3" or "Turn 3"."""

NAME_IS_MISSING = Phrase("the player's name is missing")
ROWS_ARE_APART = Phrase(
    "this game has rows further up: keep a game's rows together, or tell the games"
    " apart by number or date"
)


def comparable(cell: str) -> str:
    """Normalise a cell for comparison, so that "3" and "3.0" are equal, as are "Ann" and "ann"."""
    number = NUMBER.fullmatch(cell) if cell[:1].isdigit() else None
    return str(int(number[1])) if number else comparable_name(cell)


def two_values(first: str, second: str, column: str) -> Phrase:
    """Return the error message for a game whose rows have two values in a column such as `site`."""
    return Phrase(
        "one game cannot have both {first} and {second} in the column {column}: a"
        " column 'game' tells games apart",
        first=shown(first),
        second=shown(second),
        column=shown(column),
    )


def empty_above(column: str) -> Phrase:
    """Return the error message for a column like "Date" that is first filled in mid-game."""
    return Phrase(
        "the column {column} is empty above, so this row may or may not start a game: fill"
        " it in from each game's first row",
        column=shown(column),
    )


def preset_in_wrong_column(cell: str) -> Phrase:
    """Return the error message for a name of preset rules in a column that is not named "rules"."""
    return Phrase("{cell} is a preset: name its column 'rules'", cell=shown(cell))


def failed_formula(cell: str) -> Phrase:
    """Return the error message for a cell such as `#N/A`, or a formula without a stored value."""
    if isinstance(cell, Uncomputed):
        return UNCOMPUTED
    return Phrase("a formula has failed with {error}: correct it", error=shown(cell))
