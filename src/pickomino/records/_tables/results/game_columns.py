"""Read a table with a row for each player and a column for each game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import groupby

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
    """Add the games of a table whose players are in the columns `names`.

    If its rows have labels such as dates, each run of rows with one label has games of its own.
    """
    reading.shape, table = Shape.COLUMN_FOR_EACH_GAME, reading.table
    games = _columns_that_may_be_games(table)
    labels = [column for column in table.of_kind(*LABEL_KINDS) if column.kind != "number"]
    indexes = range(len(table.row_numbers))
    with_scores = [n for n in indexes if any(has_digit(column.cells[n]) for column in games)]
    _ask_about_hidden_games(reading, games)
    ask_about_errors(reading, table, [*names, *labels], with_scores)
    reading.leave_out_unread_columns(table, [*games, *labels])
    label_cells = [filled_down(column.cells) for column in labels]
    for cells, run in groupby(indexes, lambda index: [each[index] for each in label_cells]):
        part = table.with_rows(list(run))
        own = dict(zip(table.columns, part.columns, strict=True))
        turned = part.turned(full_names([own[each] for each in names]), [own[g] for g in games])
        games_before = len(reading.games)
        read_column_for_each_player(reading, turned)
        tags = {c.kind: cell for c, cell in zip(labels, cells, strict=True) if c.kind in _TAG_KINDS}
        for game in reading.games[games_before:]:
            game.headers = {kind: cell for kind, cell in tags.items() if cell} | game.headers


def _stem_of(column: Column) -> str:
    """Return the words of a name such as "Heat 2" without its number, or "" for any other name."""
    kinds, rest, number = parts_of(column.name)
    return rest if number is not None and kinds.isdisjoint([*NAME_KINDS, "place", "total"]) else ""


def _columns_that_may_be_games(table: Table) -> list[Column]:
    """Return the columns of numbers, without those whose names say that they are no games."""
    named = set(columns_named_as_games(table))
    return [
        column
        for column in table.columns
        if column in named
        or (column.is_given and column.kind in ("player", "worms"))
        or (
            column.kind == ""
            and column.holds_numbers
            and parts_of(column.name).kinds.isdisjoint(["place", "tile"])
        )
    ]


def _ask_about_hidden_games(reading: Reading, games: Sequence[Column]) -> None:
    table = reading.table
    if hidden := [column for column in games if table.is_hidden(column) and not column.is_given]:
        reading.ask(
            table.block.first_row,
            Phrase("{column} is hidden. Is it a game?", column=table.column_in_words(hidden[0])),
            Answer(Phrase("it is a game"), table.choices_for_columns(hidden[:1], "worms")),
            Answer(LEAVE_IT_OUT, table.choices_for_columns(hidden[:1], "ignore")),
        )
