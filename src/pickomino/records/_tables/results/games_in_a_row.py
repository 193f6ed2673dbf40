"""Split a table with several games in each row, such as `Date, Ann 1, Bob 1, Ann 2, Bob 2`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import TypeAlias

from ...._core.support.arguments import shown
from ...._core.table import MIN_PLAYERS
from ...._core.values.errors import ParseError
from ...._core.words.language import Phrase
from ..doubts import LEAVE_IT_OUT, Answer
from ..words import meanings_of, names_this_game, parts_of
from .details import ask_whether_a_player
from .grid import TOO_LARGE
from .reading import Reading
from .table import Column, Table, is_label_of_a_game, new_column

_Groups: TypeAlias = dict[str, dict[Column, str]]
"""A mapping from each label, such as "Game 1", to the columns that have it in their names. Each of
those columns maps to the rest of its name, such as "Ann"."""

# A label has one or two words, before or after the player's name.
_PLACES_OF_A_LABEL = (slice(0, 2), slice(-2, None), slice(0, 1), slice(-1, None))
_MOST_REPEATED_COLUMNS = 10_000


def split_by_game(reading: Reading, table: Table) -> list[Table]:
    """Return a table for each game that a row holds, or only the given table if that is one game.

    Each has the columns of one game's players, and those that all games share, such as the date.
    A question is stored in `reading` about any column of scores that belongs to no one game.
    """
    groups = _groups_of_columns(table)
    if not groups:
        return [table]
    grouped = {column for columns in groups.values() for column in columns}
    shared = [
        column for column in table.columns if column not in grouped or column.kind == "ignore"
    ]
    if len(groups) * len(shared) > _MOST_REPEATED_COLUMNS:
        raise ParseError(TOO_LARGE)
    for column in shared:
        if _is_a_players_total(column):
            column.kind = "total"
        elif not column.kind and column.holds_possible_scores:
            ask_whether_a_player(reading, table, column)
    # The winner of the whole row need not have won each of its games.
    shared = [column for column in shared if column.kind != "winner"]
    tables = []
    for label, columns in groups.items():
        if not (is_label_of_a_game(label) or names_this_game(label)):
            _ask_whether_it_is_this_game(reading, table, label, list(columns))
        own = [
            _named_without_its_label(column, rest)
            for column, rest in columns.items()
            if column.kind != "ignore"
        ]
        tables.append(table.with_columns(sorted(shared + own, key=lambda each: each.position)))
    return tables


def _groups_of_columns(table: Table) -> _Groups:
    """Group a table's columns by the game in their names, or return `{}` if they are one game."""
    for place in _PLACES_OF_A_LABEL:
        groups: _Groups = defaultdict(dict)
        for column in table.columns:
            words = column.name.split()
            label = " ".join(words[place])
            del words[place]
            if words and not _is_a_players_total(column):
                groups[label][column] = " ".join(words)
        groups = {label: own for label, own in groups.items() if len(_players_in(own)) > 1}
        if _are_games_among_the_same_players(groups):
            return groups
    return {}


def _is_a_players_total(column: Column) -> bool:
    return not column.kind and "total" in parts_of(column.name).kinds


def _players_in(columns: dict[Column, str]) -> set[str]:
    return {rest for column, rest in columns.items() if not column.holds_words}


def _are_games_among_the_same_players(groups: _Groups) -> bool:
    """Return whether one label is a game's, and another group shares two players with that game."""
    games = [label for label in groups if is_label_of_a_game(label) or names_this_game(label)]
    if not games:
        return False
    players = _players_in(groups[games[0]])
    in_common = [players & _players_in(groups[label]) for label in groups if label != games[0]]
    # Known words alone, such as "Worms" and "Place", are figures and not players.
    return any(
        len(names) >= MIN_PLAYERS and not all(map(meanings_of, names)) for names in in_common
    )


def _named_without_its_label(column: Column, rest: str) -> Column:
    """Return a copy of the column as if `rest`, such as "Ann" or "Winner", were its name."""
    renamed = new_column(
        rest, column.position, column.cells, column.kind if column.is_given else ""
    )
    renamed.header = column.header
    return renamed


def _ask_whether_it_is_this_game(
    reading: Reading, table: Table, label: str, columns: Sequence[Column]
) -> None:
    """Store a question in `reading`: do the columns with this label, such as "Catan", count?"""
    scores = [column for column in columns if column.holds_numbers and not column.is_given]
    if scores:
        reading.ask(
            table.block.first_row,
            Phrase("does {name} mean this game?", name=shown(label)),
            Answer(LEAVE_IT_OUT, table.choices_for_columns(columns, "ignore")),
            Answer(Phrase("it is this game"), table.choices_for_columns(scores, "player")),
        )
