"""What the caller has said about a spreadsheet: the arguments `sheets`, `rows` and `columns`."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import attrs

from ..._core.support.arguments import at_least, instance, sequence, shown, suggestion
from ..._core.values.errors import PickominoError
from .words import KINDS, meanings_of

RowsArgument: TypeAlias = Sequence[int] | Sequence[str]

_COLUMN_ROLES = ("player", "ignore")
_RUN = r"(?:([A-Z]{1,3})([0-9]{1,9}):([A-Z]{1,3})([0-9]{1,9})|([0-9]{1,9})(?:-([0-9]{1,9}))?)"
_ROWS = re.compile(r"(?s)(?:(?P<sheet>.+)!)?(?P<runs>[^=!]++)(?:=(?P<role>ignore|read))?")


class RowChoice(NamedTuple):
    """What the caller has said about a run of rows."""

    sheet: str | None
    """`None` means every sheet."""
    first: int
    last: int
    role: str
    """It is "ignore", "read", or "table" for a row of names with its data."""
    columns: range | None = None
    """The columns that it concerns, where A is 0. `None` means all."""

    def cells(self) -> str:
        """Return the range as the option `rows` spells it, such as `7`, `3-14` or `F1:H9`."""
        if self.columns:
            left, right = letters_of(self.columns[0]), letters_of(self.columns[-1])
            return f"{left}{self.first}:{right}{self.last}"
        if self.first == self.last and self.role != "table":
            return str(self.first)
        return f"{self.first}-{self.last}"


@attrs.frozen
class Choices:
    """The checked arguments `sheets`, `rows` and `columns`."""

    sheets: tuple[str, ...] | None = None
    rows: tuple[RowChoice, ...] = ()
    columns: Mapping[str, str] = attrs.Factory(dict)

    @classmethod
    def from_arguments(
        cls,
        sheets: Iterable[str] | None,
        rows: RowsArgument | None,
        columns: Mapping[str, str] | None,
    ) -> Choices:
        """Validate and parse the options that say which sheets, rows and columns to read, and how.

        `rows` is such as `(3, 14)` or `["7=ignore"]`, and `columns` such as `{"Rounds": "ignore"}`.
        A value that makes no sense raises `PickominoError`.
        """
        if sheets is not None:
            sheets = tuple(instance(name, str, "a sheet") for name in sequence(sheets, "sheets"))
        roles = {} if columns is None else dict(instance(columns, Mapping, "columns"))
        for name, role in roles.items():
            instance(name, str, "a column's name or letter")
            if not kind_meant_by(instance(role, str, "what a column holds")):
                hint = suggestion(role, [*_COLUMN_ROLES, *sorted(KINDS)])
                raise PickominoError(f"a column cannot hold {shown(role)}: {hint}")
        return cls(sheets or None, _row_choices(() if rows is None else rows), roles)

    def rows_on(self, sheet: str | None) -> list[RowChoice]:
        return [choice for choice in self.rows if choice.sheet in (None, sheet)]

    def leaves_out_row(self, sheet: str | None, number: int) -> bool:
        """Return whether the option `rows` ignores this row, or selects only other rows."""
        choices = self.rows_on(sheet)
        roles = {c.role for c in choices if c.first <= number <= c.last and not c.columns}
        return "ignore" in roles or (not roles and any(c.role == "table" for c in choices))

    def with_rows(self, choices: Iterable[RowChoice]) -> Choices:
        return attrs.evolve(self, rows=(*self.rows, *choices))

    def with_columns(self, roles: Mapping[str, str]) -> Choices:
        return attrs.evolve(self, columns={**self.columns, **roles})

    def with_sheets(self, sheets: Iterable[str]) -> Choices:
        return attrs.evolve(self, sheets=tuple(sheets))

    def as_arguments(self) -> dict[str, Any]:
        """Return these choices as a dict for JSON, with the keys `sheets`, `rows` and `columns`."""
        rows: RowsArgument = self._rows_as_texts()
        if [(choice.sheet, choice.role) for choice in self.rows] == [(None, "table")]:
            rows = (self.rows[0].first, self.rows[0].last)
        arguments = {"sheets": list(self.sheets or ()), "rows": rows, "columns": dict(self.columns)}
        return {name: value for name, value in arguments.items() if value}

    def as_flags(self) -> str:
        """Return the command-line flags that give these choices, quoted for a shell."""
        flags = [("--sheet", name) for name in self.sheets or ()]
        flags += [("--rows", text) for text in self._rows_as_texts()]
        flags += [("--column", f"{name}={role}") for name, role in self.columns.items()]
        # A value that starts with a dash would be taken for another flag.
        return " ".join(
            f"{flag}{'=' if value.startswith('-') else ' '}{_quoted(value)}"
            for flag, value in flags
        )

    def _rows_as_texts(self) -> list[str]:
        """Return the choices of rows as texts such as `3-14` or `Feb!7,9-11=ignore`."""
        runs: defaultdict[tuple[str | None, str], list[str]] = defaultdict(list)
        for choice in self.rows:
            runs[choice.sheet, choice.role].append(choice.cells())
        return [
            (f"{sheet}!" if sheet else "")
            + ",".join(cells)
            + ("" if role == "table" else f"={role}")
            for (sheet, role), cells in runs.items()
        ]


def kind_meant_by(role: str) -> str:
    """Return the kind of column, such as "worms" or "ignore", that a user's word means, or ""."""
    role = role.strip().lower()
    if role in _COLUMN_ROLES or role in KINDS:
        return role
    return next(iter(meanings_of(role)), "")


def letters_of(position: int) -> str:
    """Return a column's letters as a spreadsheet shows them: 0 is A, and 26 is AA."""
    before, last = divmod(position, 26)
    return (letters_of(before - 1) if before else "") + chr(ord("A") + last)


def position_of(letters: str) -> int:
    """Return the position of the column with these letters: A is 0, and AA is 26."""
    number = 0
    for letter in letters:
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def _row_choices(rows: RowsArgument) -> tuple[RowChoice, ...]:
    """Parse the option `rows`: a pair such as `(3, 14)`, or texts such as `"7=ignore"`."""
    items: tuple[Any, ...] = sequence(rows, "rows")
    if all(isinstance(item, str) for item in items):
        return tuple(choice for text in items for choice in _parse_rows(text))
    if len(items) != 2:
        raise PickominoError("rows must be the row of names and the last row, as in (3, 14)")
    first = at_least(items[0], 1, "the row of names")
    return (RowChoice(None, first, at_least(items[1], first, "the last row"), "table"),)


def _parse_rows(text: str) -> Iterable[RowChoice]:
    """Yield the runs of rows in a text such as `3-14` or `Feb!7,9-11=ignore`."""
    mistake = PickominoError(
        f"{shown(text)} gives no rows: write them as in 3-14, 7=ignore or March!7=read"
    )
    if not (whole := _ROWS.fullmatch(text)):
        raise mistake
    for run in whole["runs"].replace(" ", "").upper().split(","):
        if not (found := re.fullmatch(_RUN, run)):
            raise mistake
        left, top, right, bottom, first, last = found.groups()
        columns = range(position_of(left), position_of(right) + 1) if left else None
        numbers = int(top or first), int(bottom or last or first)
        is_complete = whole["role"] or last
        if not (1 <= numbers[0] <= numbers[1] and is_complete and (columns or not left)):
            raise mistake
        yield RowChoice(whole["sheet"], *numbers, whole["role"] or "table", columns)


def _quoted(value: str) -> str:
    """Quote a flag's value. Double quotes are preferred, since Windows knows no others."""
    import shlex  # Only doubts need it.

    if re.fullmatch(r"[\w=:.-]+", value):
        return value
    return shlex.quote(value) if re.search(r'["$`\\!]', value) else f'"{value}"'
