"""Read a table with a row for each game and a column for each player.

A table with a column for each game is turned first, and then read here too.
"""

from __future__ import annotations

from collections.abc import Sequence

from ...._core.table import MIN_PLAYERS
from ...._core.words.language import Phrase
from ..._text.quoting import comparable_name, is_among
from ..words import parts_of
from .cells import Content, has_digit_or_error
from .details import (
    Details,
    add_places_that_fit,
    add_player,
    add_winner,
    ask_about_errors,
    ask_about_words,
    ask_whether_a_player,
    place_in,
)
from .guests import Guests, ask_about_opponents, holds_named_scores
from .reading import NotedGame, Reading
from .table import Column, Table
from .which_columns import columns_of_players, without_an_oversized_column
from .which_rows import rows_of_games


def read_column_for_each_player(reading: Reading, table: Table, guests: Guests) -> None:
    """Append to `reading.games` a game for each row of a table with a column for each player.

    `table` is `reading.table`, a part of it, or a copy with rows and columns swapped. It is without
    the columns of the `guests`.
    """
    players = columns_of_players(reading, table)
    # A turned table may be one group of a larger one, where a lone player is a fault to report.
    if len(players) < (1 if table.turned_from or guests.columns else MIN_PLAYERS):
        return
    ask_about_opponents(reading, table, players)
    indexes = rows_of_games(reading, table, players)
    players = without_an_oversized_column(reading, table, players, indexes)
    indexes = sorted({*indexes, *_rows_of_guests_alone(guests, players)})
    details = Details(table, players, repeated=("date", "table"))
    place_columns = {} if guests.columns else _place_columns(table, players)
    winners = _winner_columns(table, players)[:1]
    games, places = [], []
    for index in indexes:
        game = NotedGame(table.line_of(index))
        seated = [
            each for each in players if add_player(game, game.line, each.player, each.cells[index])
        ]
        guests.add_to(game, index)
        if not game.names:
            continue
        details.add_to(game, index)
        for column in winners:
            add_winner(game, game.line, column.cells[index])
        games.append(game)
        if place_columns:
            places.append([place_in(place_columns[each].cells[index]) or 0 for each in seated])
    reading.games += games
    read = [*players, *details.columns]
    if place_columns and add_places_that_fit(games, places):
        read += place_columns.values()
    for player in players:
        ask_about_words(reading, table, player, indexes, "player")
    ask_about_errors(reading, table, details.columns, indexes)
    guests.ask_about_odd_cells(reading, indexes)
    _ask_about_named_scores(reading, table)
    reading.may_hold_places += [(table, player, "player") for player in players]
    reading.leave_out_unread_columns(table, read)


def _rows_of_guests_alone(guests: Guests, players: Sequence[Column]) -> list[int]:
    """Return the indexes of the rows in which guests have scores, and no regular player has."""
    return [
        index
        for index in guests.rows_with_scores()
        if not any(has_digit_or_error(player.cells[index]) for player in players)
    ]


def _ask_about_named_scores(reading: Reading, table: Table) -> None:
    """Store a question in `reading` if a column of unknown name has lists such as "Cy 7, Dee 3"."""
    for column in table.of_kind(""):
        if column.contents[Content.LIST] and holds_named_scores(column):
            question = Phrase(
                "does {column} hold more players with their scores?",
                column=table.column_in_words(column),
            )
            ask_whether_a_player(reading, table, column, question)


def _place_columns(table: Table, players: Sequence[Column]) -> dict[Column, Column]:
    """Map each player's column to their column of places, such as "Ann place".

    Return `{}` unless every player has one.
    """
    by_name = {
        comparable_name(parts_of(column.name).rest): column for column in table.of_kind("place")
    }
    names = {each: comparable_name(each.player) for each in players}
    if not by_name.keys() >= set(names.values()):
        return {}
    return {player: by_name[name] for player, name in names.items()}


def _winner_columns(table: Table, players: Sequence[Column]) -> list[Column]:
    """Return the columns named "winner", and those such as "Who won?" that name only players."""
    names = [each.player for each in players]
    alike = [
        column
        for column in table.of_kind("")
        if "winner" in parts_of(column.name).kinds
        and all(is_among(cell, names) for cell in column.values)
    ]
    return table.of_kind("winner") + alike
