"""Decide which of a file's tables hold its games, by comparing them with one another."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import groupby, pairwise

from ...._core.support.arguments import shown
from ...._core.words.language import Phrase
from ..._text.quoting import comparable_name
from ..choices import Choices, letters_of
from ..doubts import Answer, DoubtError, new_doubt
from ..left_out import LeftOut, Reason
from ..words import LABEL_KINDS, is_word_for, meanings_of, names_this_game, parts_of, words_in
from .cells import Content, is_a_possible_game
from .reading import Reading, Shape
from .table import Column

_MOST_GROUPS_OFFERED = 6
_MOST_TABLES_SHOWN = 3


def tables_with_games(readings: Sequence[Reading]) -> tuple[list[Reading], list[LeftOut]]:
    """Return the tables that may hold games, and a report of the standings and other tables."""
    possible = [reading for reading in readings if has_a_possible_game(reading)]
    layouts = set(map(_layout_of, possible))
    standings = _standings_among(possible) | _running_sums_among(readings)
    kept: list[Reading] = []
    left_out: list[tuple[Reading, Reason]] = []
    for reading in readings:
        is_wanted = _layout_of(reading) in layouts or not layouts or reading.is_given
        if reading.shape is Shape.STANDINGS or reading in standings or _has_only_totals(reading):
            left_out.append((reading, "standings"))
        elif is_wanted and (reading.games or reading.doubt or reading.left_out):
            kept.append(reading)
        else:
            left_out.append((reading, "no_game"))
    tables_on = Counter(reading.table.grid for reading in readings)
    return kept, [
        report_table(each, why, is_whole_sheet=tables_on[each.table.grid] == 1)
        for each, why in left_out
    ]


def has_a_possible_game(reading: Reading) -> bool:
    return reading.has_games_the_other_way or any(
        is_a_possible_game(game.scores) or "rules" in game.headers for game in reading.games
    )


def doubt_between(readings: Sequence[Reading], other_sheets: Sequence[str]) -> DoubtError | None:
    """Return the doubt about tables that differ, unless the caller has chosen among them.

    `other_sheets` hold tables of turns, which every answer must keep.
    """
    everything = [each for each in readings if each.games or each.doubt]
    groups = _groups_of_alike_tables(everything)
    if len(groups) < 2:
        return None
    groups_on = Counter(sheet for group in groups for sheet in set(map(_sheet_of, group)))
    if all(
        each.is_given
        or (each.table.grid.choices.sheets and _sheet_of(each) and groups_on[_sheet_of(each)] == 1)
        for each in everything
    ):
        return None
    offers = [
        (Phrase("only {tables}", tables=_in_words(g, everything)), [g])
        for g in groups[:_MOST_GROUPS_OFFERED]
    ]
    for group in groups[:_MOST_GROUPS_OFFERED] if len(groups) > 2 else ():
        others = [other for other in groups if other is not group]
        offers.append((Phrase("all but {tables}", tables=_in_words(group, everything)), others))
    offers.append((Phrase("all of them"), groups))
    answers = [
        Answer(label, choices_that_keep(kept, everything, other_sheets)) for label, kept in offers
    ]
    answers += _answer_that_joins(groups[0][0], groups[1][0])
    question = Phrase(
        "{one} and {other} may not both be results of this game, since they differ or repeat each"
        " other. Which tables should be read?",
        one=_in_words(groups[0][:1], everything),
        other=_in_words(groups[1][:1], everything),
    )
    second = groups[1][0].table
    return new_doubt(second.grid.sheet, second.block.first_row, question, answers)


def choices_that_keep(
    groups: Sequence[Sequence[Reading]], readings: Sequence[Reading], other_sheets: Sequence[str]
) -> Choices:
    """Return the caller's choices, changed so that of these readings only the groups are read."""
    kept = {reading for group in groups for reading in group}
    groups_on = Counter(sheet for group in groups for sheet in set(map(_sheet_of, group)))
    choices = readings[0].table.grid.choices
    if readings[0].table.grid.is_one_of_several:
        sheets = [reading.table.grid.sheet or "" for reading in readings if reading in kept]
        choices = choices.with_sheets(dict.fromkeys([*sheets, *other_sheets]))
    rows = []
    for reading in readings:
        grid, block = reading.table.grid, reading.table.block
        if reading not in kept and groups_on[grid.sheet]:
            numbers = range(block.first_row, block.rows[-1].number + 1)
            rows += grid.row_choices(numbers, "ignore", block.columns)
        elif reading in kept and groups_on[grid.sheet] > 1:
            rows += grid.row_choices([block.first_row], "read")
    return choices.with_rows(dict.fromkeys(rows))


def _sheet_of(reading: Reading) -> str | None:
    return reading.table.grid.sheet


def _layout_of(reading: Reading) -> Hashable:
    """Return what is equal for two tables of the same shape with the same kinds of labels."""
    return reading.shape, frozenset(map(_kind_of_label, reading.table.of_kind(*LABEL_KINDS)))


def _kind_of_label(column: Column) -> Hashable:
    """Return what tells one column of labels from another, such as weeks from months."""
    is_a_named_period = column.kind == "period" and meanings_of(column.name)
    has_months = is_word_for("month", next(iter(column.values), ""))
    return words_in(column.name) if is_a_named_period else column.kind, has_months


def _titles_of(reading: Reading) -> list[str]:
    """Return the name of the table's sheet and the line above the table, where it has them."""
    return [
        *filter(None, [_sheet_of(reading)]),
        *(row.text for row in reading.table.block.heading[-1:]),
    ]


def _has_only_totals(reading: Reading) -> bool:
    """Return whether each column with numbers has a word for a total in its name."""
    columns = [column for column in reading.table.columns if column.number_count]
    return bool(columns) and all("total" in parts_of(column.name).kinds for column in columns)


def _standings_among(readings: Sequence[Reading]) -> set[Reading]:
    """Return the tables of one row of numbers that are titled as standings, or hold the sums."""
    single = [r for r in readings if len(r.games) == 1 and not r.table.of_kind(*LABEL_KINDS[:-1])]
    layouts = set(map(_layout_of, single))
    others = [reading for reading in readings if _layout_of(reading) not in layouts]
    games = [game for reading in others for game in reading.games]
    sums: Counter[str] = Counter()
    wins: Counter[str] = Counter()
    for game in games if single else ():
        for name, score in zip(game.names, game.scores, strict=False):
            sums[comparable_name(name)] += score
            wins[comparable_name(name)] += score == max(game.scores)
    standings = set()
    for reading in single:
        (game,) = reading.games
        numbers = dict(zip(map(comparable_name, game.names), game.scores, strict=False))
        is_titled = any(parts_of(title).kinds & {"total", "place"} for title in _titles_of(reading))
        if games and (is_titled or (len(games) > 1 and numbers in (sums, wins))):
            standings.add(reading)
    return standings


def _running_sums_among(readings: Sequence[Reading]) -> set[Reading]:
    """Return each table that has the running sums of the games in the table before it."""

    def has_running_sums(table: Reading, other: Reading) -> bool:
        sums: Counter[str] = Counter()
        for game, row in zip(table.games, other.games, strict=False):
            sums.update(dict(zip(game.names, game.scores, strict=True)))
            if +Counter(dict(zip(row.names, row.scores, strict=True))) != +sums:
                return False
        return 1 < len(table.games) <= len(other.games)

    return {other for table, other in pairwise(readings) if has_running_sums(table, other)}


def _groups_of_alike_tables(readings: Sequence[Reading]) -> list[list[Reading]]:
    """Group the tables that have the same layout and subject, and are linked by shared players."""
    copies = _copies_among(readings)
    is_game_named = any(map(names_this_game, {t for r in readings for t in _titles_of(r)[:1]}))
    alike: defaultdict[Hashable, list[Reading]] = defaultdict(list)
    for reading in readings:
        subject = _other_subject_of(reading, is_game_named=is_game_named)
        alike[_layout_of(reading), has_a_possible_game(reading), subject, reading in copies].append(
            reading
        )
    return [group for tables in alike.values() for group in _linked_by_players(tables)]


def _other_subject_of(reading: Reading, *, is_game_named: bool) -> str:
    """Return the table's title if it suggests something else than this game's scores, or else "".

    If another table `is_game_named`, a title with a single unknown word may be another game.
    """
    for title in _titles_of(reading):
        kinds, rest, _ = parts_of(title)
        if not rest and kinds & {"other", "total", "tally", "place"}:
            return title
    title = next(iter(_titles_of(reading)), "")
    is_a_time = bool(re.search("[0-9]", title)) or any(
        is_word_for("month", w) for w in words_in(title)
    )
    is_ours = any(map(names_this_game, _titles_of(reading)))
    return title if is_game_named and not (is_ours or is_a_time) else ""


def _copies_among(readings: Sequence[Reading]) -> set[Reading]:
    """Return the tables that begin with the same games as a table on an earlier sheet."""
    if len(set(map(_sheet_of, readings))) < 2:
        return set()
    copies = set()
    earlier: set[Hashable] = set()
    for _, on_one_sheet in groupby(readings, _sheet_of):
        own: set[Hashable] = set()
        for reading in on_one_sheet:
            games = [
                (game.headers.get("date"), frozenset(zip(game.names, game.scores, strict=False)))
                for game in reading.games
            ]
            repeated = earlier.intersection(games)
            if len(repeated) > 1 or (repeated and len(games) == 1):
                copies.add(reading)
            own.update(games)
        earlier |= own
    return copies


def _linked_by_players(readings: list[Reading]) -> list[list[Reading]]:
    """Part the tables into groups of which no two share a player."""
    if all(reading.table.of_kind("worms") for reading in readings):
        return [readings]  # They say that they hold worms, as the tables of a tournament do.
    tables_of: defaultdict[str, list[Reading]] = defaultdict(list)
    players = {reading: _players_of(reading) for reading in readings}
    for reading, names in players.items():
        for name in names:
            tables_of[name].append(reading)
    group_of: dict[Reading, Reading] = {}
    for first in readings:
        waiting = [first]
        while waiting:
            if (reading := waiting.pop()) not in group_of:
                group_of[reading] = first
                waiting += [other for name in players[reading] for other in tables_of.pop(name, ())]
    groups: defaultdict[Reading, list[Reading]] = defaultdict(list)
    for reading in readings:
        groups[group_of[reading]].append(reading)
    return list(groups.values())


def _players_of(reading: Reading) -> set[str]:
    """Return the comparable names of a table's players, including any who were always absent."""
    names = {name for game in reading.games for name in game.names}
    for column in reading.table.of_kind(""):
        if set(column.contents) <= {Content.ABSENCE} and column.name:
            names.add(column.name)
    return set(map(comparable_name, names))


def _answer_that_joins(left: Reading, right: Reading) -> list[Answer]:
    """Offer to read two tables that stand side by side as one, if no name is in both."""
    grid, block = right.table.grid, right.table.block
    is_beside = left.table.grid is grid and left.table.block.first_row == block.first_row
    names = [{column.name for column in each.table.columns} for each in (left, right)]
    if not (is_beside and block.columns and names[0].isdisjoint(names[1])):
        return []
    choices = grid.choices.with_columns({grid.key_for_letters(block.columns.start - 1): "ignore"})
    return [Answer(Phrase("they are one table"), choices)]


def _in_words(group: Sequence[Reading], readings: Iterable[Reading]) -> Phrase | list[Phrase]:
    """Return words for the first few tables of a group, such as "the sheet 'May'"."""
    tables_on = Counter(map(_sheet_of, readings))
    parts = []
    for reading in group[:_MOST_TABLES_SHOWN]:
        sheet, block = _sheet_of(reading), reading.table.block
        corner = f"{letters_of(reading.table.columns[0].position)}{block.first_row}"
        part = Phrase("the table at {cell}", cell=corner)
        if sheet is not None and tables_on[sheet] == 1:
            part = Phrase("the sheet {sheet}", sheet=shown(sheet))
        elif len(tables_on) > 1:
            part = Phrase("{part} of the sheet {sheet}", part=part, sheet=shown(sheet or ""))
        parts.append(part)
    more = len(group) - len(parts)
    return Phrase("{items} and {count} more", items=parts, count=more) if more else parts


def report_table(reading: Reading, reason: Reason, *, is_whole_sheet: bool = False) -> LeftOut:
    """Return the report that a whole table was left out."""
    sheet, block = _sheet_of(reading), reading.table.block
    if sheet is not None and is_whole_sheet:
        return LeftOut(reason, sheet)
    if block.columns:
        letters = f"{letters_of(block.columns[0])}:{letters_of(block.columns[-1])}"
        return LeftOut(reason, sheet, column=letters)
    return LeftOut(
        reason, sheet, (block.first_row, max([block.first_row, *reading.table.row_numbers]))
    )
