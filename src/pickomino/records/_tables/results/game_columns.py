"""Read a table with a row for each player and a column for each game."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from ...._core.words.language import Phrase
from ..doubts import Answer
from ..words import LABEL_KINDS, NAME_KINDS, SCORE_KINDS, is_word_for, parts_of
from .cells import has_digit
from .details import ask_about_errors, filled_down
from .player_columns import read_column_for_each_player
from .player_rows import full_names
from .reading import LEAVE_IT_OUT, Reading, Shape
from .summaries import is_word_for_a_summary
from .table import Column, Table, is_label_of_a_game

_TAG_KINDS = ("date", "table", "round")


def columns_named_as_games(table: Table) -> list[Column]:
    """Return the columns of numbers whose names are dates, numbers or such as "Game 2"."""
    columns = [column for column in table.of_kind("", *SCORE_KINDS) if column.number_count]
    # "Heat 1" and "Heat 2" are games too, since they differ only in their numbers.
    stems = Counter(map(_stem_of, columns))
    games = [
        column
        for column in columns
        if is_label_of_a_game(column.name) or (_stem_of(column) and stems[_stem_of(column)] > 1)
    ]
    unknown = [column for column in columns if column.kind == ""]
    if not games and len(unknown) > 1 and are_weekdays([column.name for column in unknown]):
        return unknown
    return games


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
    labels = [column for column in table.of_kind(*LABEL_KINDS) if column.kind != "number"]
    indexes = range(len(table.row_numbers))
    with_scores = [n for n in indexes if any(has_digit(column.cells[n]) for column in games)]
    _ask_about_hidden_games(reading, games)
    ask_about_errors(reading, table, [*names, *labels], with_scores)
    seatings = [column for column in table.columns if _names_a_table_of_a_round(column)]
    if len(seatings) == len(games):
        parts = [
            (rows, [game], {"table": number})
            for seating, game in zip(seatings, games, strict=True)
            for number, rows in _indexes_by_cell(seating).items()
        ]
        labels += seatings
    else:
        parts = [(run, games, tags) for run, tags in _runs_of_players(table, names, labels, games)]
    reading.leave_out_unread_columns(table, [*games, *labels])
    for rows, columns, tags in parts:
        part = table.with_rows(rows)
        own = dict(zip(table.columns, part.columns, strict=True))
        turned = part.turned(full_names([own[each] for each in names]), [own[c] for c in columns])
        games_before = len(reading.games)
        read_column_for_each_player(reading, turned)
        for game in reading.games[games_before:]:
            game.headers = tags | game.headers


def _names_a_table_of_a_round(column: Column) -> bool:
    """Return whether the column says where each player sat in one round, as "Table R1" does."""
    kinds, rest, number = parts_of(column.name)
    return "table" in kinds and number is not None and bool(rest or kinds - {"table"})


def _indexes_by_cell(column: Column) -> dict[str, list[int]]:
    indexes = defaultdict(list)
    for index, cell in enumerate(column.cells):
        indexes[cell].append(index)
    return dict(sorted(indexes.items()))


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
    named = {c for c in columns_named_as_games(table) if not _names_a_table_of_a_round(c)}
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
