"""Read a table with a row for each game and a column for each player.

A table with a column for each game is turned first, and then read here too.
"""

from __future__ import annotations

from collections.abc import Sequence

from ...._core.table import MIN_PLAYERS
from ...._core.values.errors import ParseError
from ...._core.words.language import Phrase
from ..._text.quoting import comparable_name, is_among
from ..words import (
    LABEL_KINDS,
    SCORE_KINDS,
    is_near_a_known_word,
    is_word_for,
    parts_of,
)
from .cells import ALL_WORMS, Content, content_of, is_counting, score_in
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
from .grid import TOO_LARGE
from .labelled_rows import rows_of_games
from .reading import NotedGame, Reading
from .summaries import games_that_agree, is_word_for_a_summary
from .table import Column, Table

_MOST_PLAYERS = 1000
_GAMES_THAT_PROVE_A_SUMMARY = 4
_ROWS_THAT_PROVE_A_COUNT = 5
# Numbers below a name of these kinds are unexpected, so the name may be a player's, as "Des" is.
_KINDS_WITHOUT_NUMBERS = ("dice", "move", "name", "first name", "comment", "how", "title", "site")


def read_column_for_each_player(reading: Reading, table: Table) -> None:
    """Add the games of the table, which is the reading's own or a turned copy of it."""
    _name_players_by_their_columns(table)
    _find_unnamed_labels(table)
    candidates = [column for column in table.columns if _may_be_a_player(column)]
    candidates = _with_columns_of_words_for_scores(table, candidates)
    if len(candidates) > _MOST_PLAYERS:
        raise ParseError(TOO_LARGE)
    players = _players_among(reading, table, candidates)
    if len(players) < MIN_PLAYERS:
        return
    indexes = rows_of_games(reading, table, players)
    players = _without_an_oversized_column(reading, table, players, indexes)
    details = Details(table, players, repeated=("date", "table"))
    place_columns = _place_columns(table, players)
    winners = _winner_columns(table, players)[:1]
    games, places = [], []
    for index in indexes:
        game = NotedGame(table.line_of(index))
        seated = [
            c
            for c in players
            if c.cells[index]
            and add_player(game, game.line, c.player_name or c.name, c.cells[index])
        ]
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
    reading.may_hold_places += [(table, player, "player") for player in players]
    reading.leave_out_unread_columns(table, read)


# Which columns are players


def _name_players_by_their_columns(table: Table) -> None:
    """Read names such as "Ann worms" and "Score (Bob)" as the players Ann and Bob."""
    for kind in SCORE_KINDS:
        parts = [(column, parts_of(column.name)) for column in table.columns]
        own = [(c, p.rest) for c, p in parts if p.kinds == {kind} and p.rest and c.number_count]
        if len(own) < MIN_PLAYERS:
            continue
        is_first_kind = not any(column.player_name for column in table.columns)
        for column, name in own:
            if column.kind != "ignore":
                column.kind, column.player_name = (
                    ("player" if column.is_given else "", name) if is_first_kind else ("other", "")
                )
    players = {comparable_name(c.player_name or c.name) for c in table.of_kind("", "player")}
    for column in table.of_kind("", "place", *SCORE_KINDS):
        kinds, rest, _ = parts_of(column.name)
        if kinds and rest and not column.player_name and comparable_name(rest) in players:
            column.kind = "total" if "total" in kinds else "place" if "place" in kinds else "other"


def _find_unnamed_labels(table: Table) -> None:
    """Give the kind "number" to a first column that plainly counts the games."""
    first = table.columns[0]
    if first.kind or not first.holds_numbers:
        return
    is_long_enough = len(first.values) == first.number_count >= _ROWS_THAT_PROVE_A_COUNT
    is_no_player = not first.name or is_long_enough or not first.contents[Content.SCORE]
    if is_no_player and is_counting(cell for cell in first.cells if cell[:1].isdigit()):
        first.kind = "number"


def _may_be_a_player(column: Column) -> bool:
    if column.kind == "player":
        return True
    has_only_errors = set(column.contents) == {Content.ERROR}
    if column.is_given or not (column.number_count or has_only_errors):
        return False
    if column.kind in ("", *SCORE_KINDS):
        return column.number_count > column.contents[Content.DATE] or has_only_errors
    if column.kind in _KINDS_WITHOUT_NUMBERS:
        return column.holds_numbers and column.holds_possible_scores
    # A short word such as "N" or "Pos" may be someone's initials.
    is_short = len(column.name) <= 3 and column.name.isalpha() and column.kind != "total"
    is_a_label = column.kind in LABEL_KINDS and _rises(column)
    return is_short and column.holds_possible_scores and not is_a_label


def _with_columns_of_words_for_scores(table: Table, candidates: list[Column]) -> list[Column]:
    """Add each column that has no number, and whose words may stand for a player's scores."""

    def may_hold_scores(column: Column) -> bool:
        words = [cell for cell in column.values if content_of(cell) is Content.TEXT]
        if column.kind or not column.name or not words or is_near_a_known_word(column.name):
            return False
        if all(is_word_for("score", word) or word == "?" for word in words):
            return True
        is_among_players = candidates[0].position < column.position < candidates[-1].position
        are_plain_words = all(word.isalpha() and word.islower() for word in words)
        return are_plain_words and (is_among_players or len(table.row_numbers) == 1)

    known = set(candidates)
    return [c for c in table.columns if c in known or (candidates and may_hold_scores(c))]


def _rises(column: Column) -> bool:
    numbers = [score for score in map(score_in, column.cells) if score is not None]
    is_sorted = sorted(numbers) in (numbers, numbers[::-1])
    return is_counting(map(str, numbers)) or (is_sorted and column.position == 0)


def _players_among(reading: Reading, table: Table, candidates: list[Column]) -> list[Column]:
    """Return the candidates that are players. Ask about any of which that is unsure."""
    labels = [
        c for c in table.columns if c not in candidates and c.kind not in ("comment", "winner")
    ]
    indexes = [
        index
        for index in range(len(table.row_numbers))
        if not any(is_word_for_a_summary(column.cells[index]) for column in labels)
    ]
    players: list[Column] = []
    for number, column in enumerate(candidates):
        others = players if len(players) >= MIN_PLAYERS else []
        if number == 0:
            others = candidates[1:]
        if column.is_given or _is_a_player(
            reading, table, column, others, indexes, is_last=column is candidates[-1]
        ):
            players.append(column)
    return players


def _is_a_player(
    reading: Reading,
    table: Table,
    column: Column,
    others: Sequence[Column],
    indexes: Sequence[int],
    *,
    is_last: bool,
) -> bool:
    """Return whether to read the column as a player's, and note a doubt if that is a guess."""
    in_words = table.column_in_words(column)
    measure, agreeing = games_that_agree(column, others, indexes)
    has_an_odd_name = not column.player_name and (
        not column.name or bool(column.kind) or is_near_a_known_word(column.name)
    )
    # Players who tie, or who both have no worms, agree with the highest or the lowest by chance.
    is_varied = has_an_odd_name or measure not in ("highest", "lowest", "count")
    is_proven = agreeing >= _GAMES_THAT_PROVE_A_SUMMARY and (is_varied or len(column.values) > 3)
    if is_proven or (agreeing and "total" in parts_of(column.name).kinds):
        column.kind = "total"
        return False
    is_first = bool(others) and column.position < others[0].position
    may_be_a_summary = agreeing > 1 or (agreeing and is_last and measure == "sum")
    if (
        may_be_a_summary
        and (not is_first or measure == "sum")
        and any(map(score_in, column.values))
    ):
        question = Phrase(
            "is {column} a player, or is it worked out from the other scores?", column=in_words
        )
        ask_whether_a_player(reading, table, column, question)
    elif table.is_hidden(column):
        question = Phrase("{column} is hidden. Is it a player?", column=in_words)
        ask_whether_a_player(reading, table, column, question)
    elif has_an_odd_name or _counts_the_games(table, column) or _is_unlike_scores(column, indexes):
        ask_whether_a_player(reading, table, column)
    return bool(column.name) and not _is_unlike_scores(column, indexes)


def _counts_the_games(table: Table, column: Column) -> bool:
    """Return whether the column runs 1, 2, 3 and so on, where the games' numbers would stand."""
    numbers = [score for score in map(score_in, column.cells) if score is not None]
    fewest = 2 if column is table.columns[0] else 4
    return len(numbers) >= fewest and numbers == list(range(1, len(numbers) + 1))


def _is_unlike_scores(column: Column, indexes: Sequence[int]) -> bool:
    """Return whether the column has many decimals, or numbers that no player could score."""
    if column.holds_possible_scores and not column.contents[Content.NUMBER]:
        return False
    cells = [column.cells[index] for index in indexes]
    in_games = Column(column.name, column.position, cells)
    has_many_decimals = in_games.contents[Content.NUMBER] > max(1, len(indexes) // 4)
    return bool(in_games.number_count) and (has_many_decimals or not in_games.holds_possible_scores)


def _without_an_oversized_column(
    reading: Reading, table: Table, players: list[Column], indexes: Sequence[int]
) -> list[Column]:
    """Ask about the largest column, if only it takes many games past the worms that exist."""
    sample = indexes[:100]
    scores = {each: [score_in(each.cells[index]) or 0 for index in sample] for each in players}
    totals = [sum(game) for game in zip(*scores.values(), strict=True)]
    largest = max(players, key=lambda player: sum(scores[player]))
    too_many = sum(total > ALL_WORMS for total in totals)
    rest = [total - own for total, own in zip(totals, scores[largest], strict=True)]
    is_to_blame = too_many * 3 >= len(sample) > 0 and too_many and max(rest) <= ALL_WORMS
    if not is_to_blame or largest.is_given or len(players) <= MIN_PLAYERS or table.of_kind("rules"):
        return players
    question = Phrase(
        "with {column}, the scores add up to more worms than the game has. Is it a player?",
        column=table.column_in_words(largest),
    )
    ask_whether_a_player(reading, table, largest, question)
    return [player for player in players if player is not largest]


# The columns that part ties


def _place_columns(table: Table, players: Sequence[Column]) -> dict[Column, Column]:
    """Return the column with each player's place, such as "Ann place", if all players have one."""
    by_name = {
        comparable_name(parts_of(column.name).rest): column for column in table.of_kind("place")
    }
    names = {player: comparable_name(player.player_name or player.name) for player in players}
    if not by_name.keys() >= set(names.values()):
        return {}
    return {player: by_name[name] for player, name in names.items()}


def _winner_columns(table: Table, players: Sequence[Column]) -> list[Column]:
    """Return the columns named "winner", and those such as "Who won?" that name only players."""
    names = [player.player_name or player.name for player in players]
    alike = [
        column
        for column in table.of_kind("")
        if "winner" in parts_of(column.name).kinds
        and all(is_among(cell, names) for cell in column.values)
    ]
    return table.of_kind("winner") + alike
