"""Read the guests in a table with a column for each regular player.

A guest has no column of their own, so each row names them: either in a pair of columns such as
`Guest, Guest's worms`, or in a cell such as "Cy 7".
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

import attrs

from ...._core.table import MIN_PLAYERS
from ...._core.words.language import Phrase
from ..._text.quoting import is_among, tidy_name
from ..._text.results import parse_named_scores
from ..doubts import LEAVE_IT_OUT, Answer
from ..words import SCORE_KINDS, is_word_for, words_in
from .cells import has_digit, has_digit_or_error
from .details import add_player, ask_about_errors, ask_about_words
from .game_rows import Pair, add_pair, ask_about_missing_scores
from .reading import NotedGame, Reading
from .table import Column, Table


@attrs.frozen
class Guests:
    """The columns of a table that hold its guests."""

    pairs: Sequence[Pair] = ()
    lists: Sequence[Column] = ()
    """The columns with cells such as "Cy 7" or "Cy 7, Dee 3"."""

    @property
    def columns(self) -> list[Column]:
        return [*(column for pair in self.pairs for column in pair), *self.lists]

    def rows_with_scores(self) -> set[int]:
        """Return the indexes of the rows in which some guest has a score."""
        columns = [*(pair.worms for pair in self.pairs), *self.lists]
        return {
            n for each in columns for n, cell in enumerate(each.cells) if has_digit_or_error(cell)
        }

    def add_to(self, game: NotedGame, index: int) -> None:
        """Append to the game the names and scores of the guests in the row at `index`."""
        for pair in self.pairs:
            add_pair(game, pair, index)
        for column in self.lists:
            for name, score in parse_named_scores(column.cells[index]):
                add_player(game, game.line, tidy_name(name), str(score))

    def ask_about_odd_cells(self, reading: Reading, indexes: list[int]) -> None:
        """Store a question in `reading` if a guest in one of these rows has no proper score."""
        ask_about_missing_scores(reading, self.pairs, indexes)
        for names, worms in self.pairs:
            ask_about_words(reading, reading.table, worms, indexes, "worms")
            ask_about_errors(reading, reading.table, [names], indexes)
        for column in self.lists:
            ask_about_words(reading, reading.table, column, indexes, "player")


def find_guests(table: Table) -> Guests:
    """Return the columns that are named as those of guests, or that the user has given as such."""
    pairs = [
        Pair(names, worms)
        for names, worms in pairwise(table.columns)
        if _is_named_for_guests(names) and names.holds_words and _holds_a_guests_worms(worms)
    ]
    if table.of_kind("player") and not pairs:
        given_names = [column for column in table.of_kind("name") if column.is_given]
        given_worms = [column for column in table.of_kind("worms") if column.is_given]
        pairs = list(map(Pair, given_names, given_worms))
    lists = [
        column
        for column in table.columns
        if column.kind == "player" or _is_named_for_guests(column)
        if holds_named_scores(column) and all(column is not pair.names for pair in pairs)
    ]
    return Guests(pairs, lists)


def holds_named_scores(column: Column) -> bool:
    """Return whether the column's cells with digits, one at least, are all such as "Cy 7"."""
    with_digits = list(filter(has_digit, column.values))
    return bool(with_digits) and all(map(parse_named_scores, with_digits))


def ask_about_opponents(reading: Reading, table: Table, players: Sequence[Column]) -> None:
    """Store a question in `reading` if one of two columns of scores may belong to changing players.

    That is so in a table such as `Opponent, Me, Them`.
    """
    if len(players) != MIN_PLAYERS:
        return
    names = [column.player for column in players]
    for opponents in table.of_kind("loser"):
        names_a_player = any(is_among(cell, names) for cell in opponents.values)
        if opponents.is_given or names_a_player or not opponents.holds_words:
            continue
        answers = []
        for worms, own in (players[::-1], players):
            kinds = {opponents: "name", worms: "worms", own: "player"}
            answers.append(Answer(table.column_in_words(worms), table.choices_for_kinds(kinds)))
        answers.append(Answer(LEAVE_IT_OUT, table.choices_for_columns([opponents], "ignore")))
        question = Phrase(
            "which column has the worms of the players in {column}?",
            column=table.column_in_words(opponents),
        )
        reading.ask(table.block.first_row, question, *answers, first=True)


def _is_named_for_guests(column: Column) -> bool:
    has_the_word = any(is_word_for("guest", word) for word in words_in(column.name))
    return has_the_word and column.kind != "ignore"


def _holds_a_guests_worms(column: Column) -> bool:
    """Return whether a column has numbers, and no name or one such as "Worms" or "Guest score"."""
    is_named_so = not column.name or column.kind in SCORE_KINDS or _is_named_for_guests(column)
    return column.holds_numbers and is_named_so and column.kind != "ignore"
