"""The report of a part of a spreadsheet that was not read."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, TypeAlias, final

import attrs

from ..._core.support.arguments import shown
from ..._core.words.language import Phrase

Reason: TypeAlias = Literal[
    "summary", "extra", "other_game", "hidden", "standings", "no_game", "caller"
]

_REASONS: dict[Reason, Phrase] = {
    "summary": Phrase("totals or other summaries"),
    "extra": Phrase("not scores"),
    "other_game": Phrase("another game"),
    "hidden": Phrase("hidden"),
    "standings": Phrase("standings"),
    "no_game": Phrase("no games"),
    "caller": Phrase("as you asked"),
}


@final
@attrs.frozen
class LeftOut:
    """A sheet, a column or a run of rows that was not read. It prints as a sentence."""

    reason: Reason
    """A stable code for the cause."""
    sheet: str | None = None
    """The worksheet; ``None`` in a CSV file."""
    rows: tuple[int, int] | None = None
    """The first and the last row; ``None`` for a column or a whole sheet."""
    column: str | None = None
    """The column's name, or its letter if it has no name; ``None`` for rows or a whole sheet."""

    def describe(self, language: str = "en") -> str:
        """Return a sentence that says what was left out, and why."""
        return Phrase("Left out: {parts}.", parts=part_with_reason(self)).say(language)

    def __str__(self) -> str:
        return self.describe()


OnLeftOut: TypeAlias = Callable[[LeftOut], object]


def part_with_reason(left_out: LeftOut) -> Phrase:
    """Return words such as "row 9 of the sheet 'May' (standings)"."""
    part = _part(left_out.sheet, left_out.rows, left_out.column)
    return Phrase("{part} ({reason})", part=part, reason=_REASONS[left_out.reason])


def _part(sheet: str | None, rows: tuple[int, int] | None, column: str | None) -> Phrase:
    """Return words such as "rows 3 to 5 of the sheet 'May'" or "the column 'Beer'"."""
    if column is not None:
        part = Phrase("the column {column}", column=shown(column))
    elif rows is None:
        return Phrase("the sheet {sheet}", sheet=shown(sheet or ""))
    elif rows[0] == rows[1]:
        part = Phrase("row {row}", row=rows[0])
    else:
        part = Phrase("rows {first} to {last}", first=rows[0], last=rows[1])
    if sheet is None:
        return part
    return Phrase("{part} of the sheet {sheet}", part=part, sheet=shown(sheet))
