"""Read a table with a row for each player and a column for each game."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from ...._core.support.arguments import shown
from ...._core.words.language import Phrase
from ..doubts import LEAVE_IT_OUT, Answer
from ..words import LABEL_KINDS, NAME_KINDS, SCORE_KINDS, is_word_for, meanings_of, parts_of
from .cells import has_digit
from .details import ask_about_errors, filled_down
from .guests import Guests
from .other_games import ask_about_columns_of_other_games
from .player_columns import read_column_for_each_player
from .player_rows import full_names
from .reading import Reading, Shape
from .summaries import is_word_for_a_summary
from .table import Column, Table, is_label_of_a_game

_TAG_KINDS = ("date", "table", "round")


def columns_named_as_games(table: Table) -> list[Column]:
    """Return the columns of numbers whose names are dates, numbers or such as "Game 2".

    If there are none, columns named as weekdays count, or those beside one named "Pickomino".
    """
    columns = [column for column in table.of_kind("", *SCORE_KINDS) if column.number_count]
    # "Heat 1" and "Heat 2" are games too, since they differ only in their numbers.
    stems = Counter(map(_stem_of, columns))
    games = [
        column
        for column in columns
        if is_label_of_a_game(column.name) or (_stem_of(column) and stems[_stem_of(column)] > 1)
    ]
    unknown = [column for column in columns if column.kind == ""]
    names = [column.name for column in unknown]
    has_this_game = any(is_word_for("this game", name) for name in names)
    return games or (unknown if has_this_game or (len(names) > 1 and are_weekdays(names)) else [])


def are_weekdays(labels: Collection[str]) -> bool:
    """Return whether each label is a weekday, or else a word for a summary."""
    return all(is_word_for("weekday", label) or is_word_for_a_summary(label) for label in labels)


def read_column_for_each_game(reading: Reading, names: Sequence[Column]) -> None:
    """Append to `reading.games` the games of a table with a column per game and a row per player.

    The columns `names` hold the players' names. If the rows have labels such as dates, each group
    of consecutive rows with one label has games of its own.
    """
    reading.shape, table = Shape.COLUMN_FOR_EACH_GAME, reading.table
    games = _columns_that_may_be_games(table)
    labels = [column for column in table.of_kind(*LABEL_KINDS) if _groups_players(column)]
    indexes = range(len(table.row_numbers))
    with_scores = [n for n in indexes if any(has_digit(column.cells[n]) for column in games)]
    _ask_about_hidden_games(reading, games)
    ask_about_errors(reading, table, [*names, *labels], with_scores)
    ask_about_columns_of_other_games(reading, games)
    seatings = _seatings_by_round(table)
    seating_of = {game: seatings.get(parts_of(game.name).number) for game in games}
    if seatings:
        _ask_about_missing_seats(reading, names, seating_of, list(seatings.values()))
        parts = [
            (rows, [game], {"table": number} if number else {})
            for game, seating in seating_of.items()
            for number, rows in _indexes_by_cell(seating.cells if seating else [""] * len(indexes))
        ]
        labels += seatings.values()
    else:
        parts = [(run, games, tags) for run, tags in _runs_of_players(table, names, labels, games)]
    reading.leave_out_unread_columns(table, [*games, *labels])
    for rows, columns, tags in parts:
        part = table.with_rows(rows)
        own = dict(zip(table.columns, part.columns, strict=True))
        turned = part.turned(full_names([own[each] for each in names]), [own[c] for c in columns])
        games_before = len(reading.games)
        read_column_for_each_player(reading, turned, Guests())
        for game in reading.games[games_before:]:
            game.headers = tags | game.headers


def _groups_players(column: Column) -> bool:
    """Return whether a column of labels, such as "Date" or "Table", says who played together."""
    # Below "Evening" or "Season", a number that only one player has is their total for that time.
    has_totals = column.kind == "period" and column.holds_numbers and all(column.cells)
    has_totals = has_totals and not column.is_given and 1 in column.values.values()
    return column.kind != "number" and not has_totals


def _seatings_by_round(table: Table) -> dict[int | None, Column]:
    """Map each round's number to the column that says where each player sat, as "Table R1" does.

    A column "Table 1" counts only beside one such as "Worms 1", since it may hold scores itself.
    """
    names = {column: parts_of(column.name) for column in table.of_kind("", *SCORE_KINDS)}
    with_scores = {number for kinds, _, number in names.values() if kinds & {*SCORE_KINDS}}
    return {
        number: column
        for column, (kinds, rest, number) in names.items()
        if "table" in kinds and number is not None and not column.kind
        if rest or kinds & {"round", "game"} or (kinds == {"table"} and number in with_scores)
    }


def _ask_about_missing_seats(
    reading: Reading,
    names: Sequence[Column],
    seating_of: Mapping[Column, Column | None],
    seatings: Sequence[Column],
) -> None:
    """Store a question in `reading` if a player has a score in a round, but no table in it.

    The columns `names` hold the players. `seating_of` maps each column of scores to its column of
    table numbers, if it has one, and `seatings` are all columns of table numbers.
    """
    table, players = reading.table, full_names(names)
    for game, seating in seating_of.items():
        for index, player in enumerate(players):
            is_a_score = has_digit(game.cells[index]) and player and not meanings_of(player)
            if is_a_score and not (seating and seating.cells[index]):
                question = Phrase(
                    "{name} has a score in {column}, but no table for that round. Fill it in, or"
                    " say what to read",
                    name=shown(player),
                    column=table.column_in_words(game),
                )
                unseated = table.choices_for_columns(seatings, "ignore")
                reading.ask(
                    table.line_of(index),
                    question,
                    Answer(
                        Phrase("leave out that column"), table.choices_for_columns([game], "ignore")
                    ),
                    Answer(Phrase("all played at one table"), unseated),
                )
                return


def _indexes_by_cell(cells: Sequence[str]) -> list[tuple[str, list[int]]]:
    """Return each different cell with the indexes at which it occurs, sorted by the cells."""
    indexes = defaultdict(list)
    for index, cell in enumerate(cells):
        indexes[cell].append(index)
    return sorted(indexes.items())


def _runs_of_players(
    table: Table, names: Sequence[Column], labels: Sequence[Column], games: Sequence[Column]
) -> list[tuple[list[int], dict[str, str]]]:
    """Split a table with a row for each player into groups of rows that played together.

    Return each group's row indexes, and its tags (such as its date) from the columns `labels`. A
    group ends at a new label, at a title such as "Table 2" in the columns `names`, or at an empty
    row if players are repeated. `games` are the columns of scores.
    """
    label_cells = {column: filled_down(column.cells) for column in labels}
    players = full_names(names)
    has_repeats = len(set(filter(None, players))) < len(list(filter(None, players)))
    runs: list[tuple[list[int], dict[str, str]]] = []
    above = None
    for index, player in enumerate(players):
        own = {column: cells[index] for column, cells in label_cells.items()}
        is_a_title = is_label_of_a_game(player) and not any(game.cells[index] for game in games)
        if own != above or is_a_title or (has_repeats and table.gaps[index]):
            runs.append(
                ([], {c.kind: cell for c, cell in own.items() if cell and c.kind in _TAG_KINDS})
            )
        runs[-1][0].append(index)
        above = own
    return runs


def _stem_of(column: Column) -> str:
    """Return the words of a name such as "Heat 2" without its number, or "" for any other name."""
    kinds, rest, number = parts_of(column.name)
    return rest if number is not None and kinds.isdisjoint([*NAME_KINDS, "place", "total"]) else ""


def _columns_that_may_be_games(table: Table) -> list[Column]:
    """Return the columns of numbers, without those whose names say that they are no games."""
    named = set(columns_named_as_games(table)).difference(_seatings_by_round(table).values())
    if sum("worms" in parts_of(column.name).kinds for column in named) > 1:
        # Beside each game's worms, its points are the league's.
        named = {column for column in named if "scores" not in parts_of(column.name).kinds}
    return [
        column
        for column in table.columns
        if column in named
        or (column.is_given and column.kind in ("player", "worms"))
        or (
            column.kind == ""
            and column.holds_numbers
            and parts_of(column.name).kinds.isdisjoint(["place", "tile", "table", "scores"])
        )
    ]


def _ask_about_hidden_games(reading: Reading, games: Sequence[Column]) -> None:
    """Store a question in `reading` if one of these columns of games is hidden in the workbook."""
    table = reading.table
    if hidden := [column for column in games if table.is_hidden(column) and not column.is_given]:
        reading.ask(
            table.block.first_row,
            Phrase("{column} is hidden. Is it a game?", column=table.column_in_words(hidden[0])),
            Answer(Phrase("it is a game"), table.choices_for_columns(hidden[:1], "worms")),
            Answer(LEAVE_IT_OUT, table.choices_for_columns(hidden[:1], "ignore")),
        )
