"""Compare a file's tables: which are standings or hold no games, and which belong together."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from itertools import groupby, pairwise

from ...._core.words.language import Phrase
from ..._text.quoting import comparable_name
from ..choices import letters_of
from ..doubts import Answer
from ..left_out import LeftOut, Reason
from ..words import (
    LABEL_KINDS,
    is_word_for,
    meanings_of,
    names_this_game,
    parts_of,
    words_in,
)
from .cells import Content, has_digit, is_a_possible_game
from .reading import NotedGame, Reading, Shape
from .table import Column, is_label_of_a_game


def tables_with_games(readings: Sequence[Reading]) -> tuple[list[Reading], list[LeftOut]]:
    """Sort a file's tables into those that may hold games and those to leave out.

    Return the former, and for each of the latter a report with the reason, such as "standings".
    """
    possible = [reading for reading in readings if has_a_possible_game(reading)]
    layouts = set(map(_layout_of, possible))
    likely_standings = _standings_among(possible) | _running_sums_among(readings)
    tables_on = Counter(reading.table.grid for reading in readings)
    has_a_sheet_of_ours = any(names_this_game(reading.sheet or "") for reading in possible)
    of_other_games = {
        r
        for r in readings
        if has_a_sheet_of_ours
        and _layout_of(r) in layouts
        and _may_name_another_game(r.sheet or "")
    }
    players = {name for reading in possible for name in _players_of(reading)}
    kept, left_out = [], []
    for reading in readings:
        is_alone = tables_on[reading.table.grid] == 1
        is_wanted = _layout_of(reading) in layouts or not layouts or reading.is_given
        is_standings = reading.shape is Shape.STANDINGS or _has_only_totals(reading)
        if is_standings or (reading in likely_standings and not reading.is_given):
            left_out.append(report_table(reading, "standings", is_whole_sheet=is_alone))
        elif reading in of_other_games and not has_a_possible_game(reading):
            left_out.append(report_table(reading, "other_game", is_whole_sheet=is_alone))
        elif is_wanted and (reading.games or reading.doubt or reading.left_out):
            kept.append(reading)
        elif possible and _has_unread_games(reading, players):
            _ask_to_leave_out(reading)
            kept.append(reading)
        else:
            left_out.append(report_table(reading, "no_game", is_whole_sheet=is_alone))
    return kept, left_out


def groups_of_alike_tables(readings: Sequence[Reading]) -> list[list[Reading]]:
    """Group the tables that have the same layout and subject, and are linked by shared players."""
    if len(readings) < 2:
        return [list(readings)]
    copies, subjects = _copies_among(readings), _other_subjects(readings)
    alike: defaultdict[Hashable, list[Reading]] = defaultdict(list)
    for reading in readings:
        nature = has_a_possible_game(reading), subjects.get(reading), reading in copies
        alike[_layout_of(reading), nature].append(reading)
    return [group for tables in alike.values() for group in _linked_by_players(tables)]


def has_a_possible_game(reading: Reading) -> bool:
    """Return whether any game read from a table has scores that the standard rules allow.

    A game that names its own rules counts too, as does one that swapping rows and columns gives.
    """
    return reading.has_games_the_other_way or any(
        is_a_possible_game(game.scores) or "rules" in game.headers for game in reading.games
    )


def report_table(reading: Reading, reason: Reason, *, is_whole_sheet: bool = False) -> LeftOut:
    """Return a `LeftOut` for a whole table, which names its rows or its columns.

    If the table `is_whole_sheet` of a workbook, only that sheet is named.
    """
    sheet, block = reading.sheet, reading.table.block
    if sheet is not None and is_whole_sheet:
        return LeftOut(reason, sheet)
    if block.columns:
        letters = f"{letters_of(block.columns[0])}:{letters_of(block.columns[-1])}"
        return LeftOut(reason, sheet, column=letters)
    return LeftOut(reason, sheet, (block.first_row, block.last_row))


def _has_unread_games(reading: Reading, players: set[str]) -> bool:
    """Return whether a table that gave no possible game still looks like a table of games.

    It does if it has possible scores below "Worms" beside a header such as "Date" or "Game 2", or
    if two of the normalised names `players` head its columns and no row has two scores.
    """
    table = reading.table
    of_players = [column for column in table.columns if comparable_name(column.name) in players]
    if len(of_players) > 1 and all(len(game.scores) < 2 for game in reading.games):
        return any(column.holds_possible_scores for column in of_players)
    has_labels = bool(table.of_kind("game", "date")) or is_label_of_a_game(table.columns[0].name)
    return has_labels and any(column.holds_possible_scores for column in table.of_kind("worms"))


def _ask_to_leave_out(reading: Reading) -> None:
    """Store a question in `reading`: may its table, which gave no possible game, be left out?"""
    table = reading.table
    grid, block = table.grid, table.block
    rows = grid.row_choices(range(block.first_row, block.last_row + 1), "ignore", block.columns)
    question = Phrase(
        "no game can be read from the scores in this table. Correct it, or leave it out"
    )
    answer = Answer(Phrase("leave out this table"), grid.choices.with_rows(rows))
    reading.ask(block.first_row, question, answer)


def _layout_of(reading: Reading) -> Hashable:
    """Return a key that is equal for tables with the same shape and kinds of label columns.

    A label column is one that tells games apart, such as "Game" or "Date".
    """
    return reading.shape, frozenset(map(_kind_of_label, reading.table.of_kind(*LABEL_KINDS)))


def _kind_of_label(column: Column) -> Hashable:
    """Return a key for how a column labels games, which differs for weeks, months, dates etc."""
    is_a_named_period = column.kind == "period" and meanings_of(column.name)
    has_months = is_word_for("month", next(iter(column.values), ""))
    return words_in(column.name) if is_a_named_period else column.kind, has_months


# Standings


def _has_only_totals(reading: Reading) -> bool:
    """Return whether each column with numbers has a word for a total in its name."""
    columns = [column for column in reading.table.columns if column.number_count]
    return bool(columns) and all("total" in parts_of(column.name).kinds for column in columns)


def _standings_among(readings: Sequence[Reading]) -> set[Reading]:
    """Return the tables that are overall standings, though they were read as a single game.

    Such a table is laid out unlike the others. It either has a title such as "Total", or holds each
    player's sum or number of wins over the games of those others.
    """
    game_labels = [kind for kind in LABEL_KINDS if kind != "number"]
    single = [r for r in readings if len(r.games) == 1 and not r.table.of_kind(*game_labels)]
    layouts = set(map(_layout_of, single))
    others = [reading for reading in readings if single and _layout_of(reading) not in layouts]
    games = [_scores_by_name(game) for reading in others for game in reading.games]
    sums: Counter[str] = Counter()
    wins: Counter[str] = Counter()
    for game in games:
        sums.update(game)
        wins.update({name: int(score == max(game.values())) for name, score in game.items()})
    standings = set()
    for reading in single if games else ():
        is_titled = any(parts_of(title).kinds & {"total", "place"} for title in reading.titles)
        if is_titled or (len(games) > 1 and _scores_by_name(reading.games[0]) in (sums, wins)):
            standings.add(reading)
    return standings


def _running_sums_among(readings: Sequence[Reading]) -> set[Reading]:
    """Return each table that has the running sums of the games in the table before it."""

    def has_running_sums(table: Reading, other: Reading) -> bool:
        """Return whether the rows of `other` hold the running sums of the games in `table`."""
        if not 1 < len(table.games) <= len(other.games):
            return False
        sums: Counter[str] = Counter()
        for game, row in zip(table.games, other.games, strict=False):
            sums.update(_scores_by_name(game))
            if Counter(_scores_by_name(row)) != sums:
                return False
        return True

    return {other for table, other in pairwise(readings) if has_running_sums(table, other)}


def _scores_by_name(game: NotedGame) -> dict[str, int]:
    return dict(zip(map(comparable_name, game.names), game.scores, strict=True))


# Tables that look alike and may still not belong together


def _other_subjects(readings: Sequence[Reading]) -> dict[Reading, str]:
    """Return the title of each table that may be about something else than this game's scores."""
    sheets = {reading.sheet or "" for reading in readings}
    headings = {reading.heading for reading in readings}
    has_a_sheet_of_ours = any(names_this_game(s) or "worms" in meanings_of(s) for s in sheets)
    has_a_heading_of_ours = any(is_word_for("this game", heading) for heading in headings)
    subjects = {}
    for reading in readings:
        # Beside a title that names this game, a title that is no time may name another.
        rivals = [reading.sheet or ""] * has_a_sheet_of_ours + [
            reading.heading
        ] * has_a_heading_of_ours
        for title in reading.titles:
            if _is_about_something_else(title) or (
                title in rivals and _may_name_another_game(title)
            ):
                subjects[reading] = title
    return subjects


def _is_about_something_else(title: str) -> bool:
    """Return whether a title is only words such as "Beer", "Wins" or "Overview"."""
    kinds, rest, _ = parts_of(title)
    return not rest and not kinds.isdisjoint(["other", "total", "tally", "place", "unsure"])


def _may_name_another_game(title: str) -> bool:
    """Return whether a title has no digit or month, and names neither Pickomino nor worms."""
    is_a_time = has_digit(title) or any(is_word_for("month", word) for word in words_in(title))
    return not (is_a_time or names_this_game(title) or "worms" in meanings_of(title))


def _copies_among(readings: Sequence[Reading]) -> set[Reading]:
    """Return the tables that repeat an earlier sheet's games, or its dates with their players."""
    if len({reading.sheet for reading in readings}) < 2:
        return set()
    copies = set()
    earlier: set[Hashable] = set()
    for _, on_one_sheet in groupby(readings, lambda reading: reading.sheet):
        own: set[Hashable] = set()
        for reading in on_one_sheet:
            dated = [(game.headers.get("date"), _scores_by_name(game)) for game in reading.games]
            games = {(date, frozenset(scores.items())) for date, scores in dated}
            meetings = {(date, frozenset(scores)) for date, scores in dated if date}
            # One game without a date may equal another by chance.
            fewest = 1 if meetings or len(games) == 1 else 2
            if len(earlier & games) >= fewest or len(earlier & meetings) > 1:
                copies.add(reading)
            own |= games | meetings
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
    first_of_group: dict[Reading, Reading] = {}
    for first in readings:
        waiting = [first]
        while waiting:
            if (reading := waiting.pop()) not in first_of_group:
                first_of_group[reading] = first
                waiting += [other for name in players[reading] for other in tables_of.pop(name, ())]
    groups: defaultdict[Reading, list[Reading]] = defaultdict(list)
    for reading in readings:
        groups[first_of_group[reading]].append(reading)
    return list(groups.values())


def _players_of(reading: Reading) -> set[str]:
    """Return the normalised names of a table's players, including any who were always absent."""
    names = {name for game in reading.games for name in game.names}
    for column in reading.table.of_kind(""):
        if set(column.contents) <= {Content.ABSENCE} and column.name:
            names.add(column.name)
    return set(map(comparable_name, names))
