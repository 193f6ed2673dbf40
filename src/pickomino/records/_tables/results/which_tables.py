"""Ask which tables to read, where a file has some that do not belong together."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TypeAlias

from ...._core.support.arguments import shown
from ...._core.words.language import Phrase
from ..choices import Choices, letters_of
from ..doubts import Answer, DoubtError, new_doubt
from .comparing import groups_of_alike_tables
from .reading import Reading

_Group: TypeAlias = Sequence[Reading]

_MOST_GROUPS_OFFERED = 6
_MOST_TABLES_SHOWN = 3


def doubt_between(
    readings: Sequence[Reading], sheets_with_turns: Sequence[str]
) -> DoubtError | None:
    """Return an error that asks which tables to read, if a file's tables do not belong together.

    Return `None` if they do, or if the user has chosen among them. Each answer keeps the sheets
    named in `sheets_with_turns` selected.
    """
    tables = [reading for reading in readings if reading.games or reading.doubt]
    groups = groups_of_alike_tables(tables)
    if len(groups) < 2 or _has_the_caller_chosen(groups):
        return None
    offers: list[tuple[Phrase, Sequence[_Group]]] = []
    for group in groups[:_MOST_GROUPS_OFFERED]:
        offers.append((Phrase("only {tables}", tables=_in_words(group, tables)), [group]))
    for group in groups[:_MOST_GROUPS_OFFERED] if len(groups) > 2 else ():
        others = [other for other in groups if other is not group]
        offers.append((Phrase("all but {tables}", tables=_in_words(group, tables)), others))
    offers.append((Phrase("all of them"), groups))
    answers = [
        Answer(label, choices_that_keep(kept, tables, sheets_with_turns)) for label, kept in offers
    ]
    one, other = groups[0][0], groups[1][0]
    question = Phrase(
        "{one} and {other} may not both be results of this game, since they differ or repeat each"
        " other. Which tables should be read?",
        one=_in_words([one], tables),
        other=_in_words([other], tables),
    )
    answers += _answer_that_joins(one, other)
    return new_doubt(other.sheet, other.table.block.first_row, question, answers)


def choices_that_keep(
    groups: Sequence[_Group], readings: Sequence[Reading], sheets_with_turns: Sequence[str]
) -> Choices:
    """Return the user's reading options, changed to select only the tables in `groups`.

    `readings` are all the tables to choose from. The sheets named in `sheets_with_turns` stay
    selected too.
    """
    kept = {reading for group in groups for reading in group}
    groups_on = _count_groups_by_sheet(groups)
    choices = readings[0].table.grid.choices
    if readings[0].table.grid.is_one_of_several:
        sheets = [reading.sheet or "" for reading in readings if reading in kept]
        choices = choices.with_sheets(dict.fromkeys([*sheets, *sheets_with_turns]))
    rows = []
    for reading in readings:
        grid, block = reading.table.grid, reading.table.block
        if reading not in kept and groups_on[grid.sheet]:
            numbers = range(block.first_row, block.last_row + 1)
            rows += grid.row_choices(numbers, "ignore", block.columns)
        elif reading in kept and groups_on[grid.sheet] > 1:
            rows += grid.row_choices([block.first_row], "read")
    return choices.with_rows(dict.fromkeys(rows))


def _count_groups_by_sheet(groups: Sequence[_Group]) -> Counter[str | None]:
    return Counter(sheet for group in groups for sheet in {reading.sheet for reading in group})


def _has_the_caller_chosen(groups: Sequence[_Group]) -> bool:
    """Return whether the user's options explicitly select every table in these groups.

    A table is selected by its first row, or by its sheet if no other group is on that sheet.
    """
    groups_on = _count_groups_by_sheet(groups)
    return all(
        reading.is_given
        or (reading.sheet and reading.table.grid.choices.sheets and groups_on[reading.sheet] == 1)
        for group in groups
        for reading in group
    )


def _answer_that_joins(left: Reading, right: Reading) -> list[Answer]:
    """Return a list with the answer "they are one table", to offer to the user, or an empty list.

    It is offered if the two tables stand side by side and have no header in common.
    """
    grid, block = right.table.grid, right.table.block
    is_beside = left.table.grid is grid and left.table.block.first_row == block.first_row
    names = [{column.name for column in each.table.columns} for each in (left, right)]
    if not (is_beside and block.columns and names[0].isdisjoint(names[1])):
        return []
    choices = grid.choices.with_columns({grid.key_for_letters(block.columns.start - 1): "ignore"})
    return [Answer(Phrase("they are one table"), choices)]


def _in_words(group: _Group, all_tables: Sequence[Reading]) -> Phrase | list[Phrase]:
    """Return words for the first few tables of a group, such as "the sheet 'May'"."""
    tables_on = Counter(reading.sheet for reading in all_tables)
    parts = []
    for reading in group[:_MOST_TABLES_SHOWN]:
        sheet, table = reading.sheet, reading.table
        corner = f"{letters_of(table.columns[0].position)}{table.block.first_row}"
        part = Phrase("the table at {cell}", cell=corner)
        if sheet is not None and tables_on[sheet] == 1:
            part = Phrase("the sheet {sheet}", sheet=shown(sheet))
        elif len(tables_on) > 1:
            part = Phrase("{part} of the sheet {sheet}", part=part, sheet=shown(sheet or ""))
        parts.append(part)
    more = len(group) - len(parts)
    return Phrase("{items} and {count} more", items=parts, count=more) if more else parts
