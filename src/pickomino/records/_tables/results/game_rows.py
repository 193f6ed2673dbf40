"""Read a table with a row for each game, which names its players in pairs or in a list."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from ...._core.table import MIN_PLAYERS
from ...._core.values.errors import ParseError, sentence_of
from ...._core.words.language import Phrase
from ..._text.players import parse_players
from ..._text.quoting import tidy_name
from ..._text.results import is_list_of_numbers, parse_named_scores, scores_by_seat
from ..doubts import LEAVE_IT_OUT, Answer
from ..words import LABEL_KINDS, NAME_KINDS, SCORE_KINDS, parts_of, words_in
from .cells import Content, has_digit, has_digit_or_error, is_a_placeholder, score_in
from .details import (
    Details,
    add_places_that_fit,
    add_player,
    add_winner,
    ask_about_errors,
    ask_about_words,
    no_score_question,
    place_in,
)
from .reading import NotedGame, Reading, Shape, sums_up
from .summaries import is_word_for_a_summary
from .table import Column, Table, is_label_of_a_game

_REPEATED = ("date", "table")
_KINDS_THAT_NAME_A_SEAT = ("name", "players", "winner", "loser")


class Pair(NamedTuple):
    """A column of names and the column with those players' worms."""

    names: Column
    worms: Column


def find_pairs(table: Table) -> list[Pair]:
    """Return each column of names with its column of worms, if the table has several such pairs."""
    seats = [c for c in table.columns if c.holds_words and c.kind in _KINDS_THAT_NAME_A_SEAT]
    columns = [column for column in table.columns if column.kind != "ignore"]
    pairs = [Pair(left, right) for left, right in pairwise(columns) if _is_a_pair(left, right)]
    for kind in SCORE_KINDS:
        # A column "Score" that is given as the worms still belongs with the others of its name.
        alike = [c for c in table.of_kind("worms") if c.is_given and kind in parts_of(c.name).kinds]
        worms = [c for c in table.columns if c.holds_numbers and (c.kind == kind or c in alike)]
        # The worms may also follow all the names, as in `Player 1, Player 2, Score 1, Score 2`.
        names = seats if len(seats) <= len(worms) else [c for c in seats if c.kind != "winner"]
        if not seats and len({column.name for column in worms}) == 1:  # `Home, Score, Score, Away`
            names = [column for column in table.of_kind("") if column.holds_words]
        if len(worms) == len(names) >= max(MIN_PLAYERS, len(pairs)):
            return list(map(Pair, names, worms))
    return pairs if len(pairs) >= MIN_PLAYERS else []


def _is_a_pair(names: Column, worms: Column) -> bool:
    may_hold_names = names.holds_words and names.kind in ("", "place", *_KINDS_THAT_NAME_A_SEAT)
    may_hold_names |= names.kind == "name" and not names.values
    if not (may_hold_names and worms.number_count):
        return False
    left, right = parts_of(names.name), parts_of(worms.name)
    if not worms.name or (worms.kind in SCORE_KINDS and not right.rest):
        return True
    # "Home, Home score" is a pair, and "Host, Ann score" is not.
    has_the_same_words = left.rest.lower() == right.rest.lower()
    if has_the_same_words and not right.kinds.isdisjoint(SCORE_KINDS):
        return True
    return left.number is not None and worms.kind == "" and "winner" not in left.kinds


def find_lists(table: Table) -> tuple[Column, list[Column]] | None:
    """Return the column with cells such as "Ann 8, Bob 5" or "8, 5", and any columns of players.

    Return `None` if the table has no such column.
    """
    seats = [column for column in table.of_kind(*NAME_KINDS) if column.holds_words]
    numbers = [c for c in table.of_kind("", "player", *SCORE_KINDS) if c.holds_numbers]
    # Beside columns of scores, a list under an unknown name is only a remark.
    has_other_scores = len(numbers) > 1 or bool(numbers and seats)
    for column in table.of_kind(
        *SCORE_KINDS, "players", *([] if has_other_scores else ["", "winner", "place", "name"])
    ):
        if column.contents[Content.LIST] > column.contents[Content.SCORE]:
            return column, [c for c in seats if c.kind == "players"][:1]
    players = _columns_of_players(table, seats)
    for column in table.of_kind(*SCORE_KINDS) if players else ():
        texts = [cell for cell in column.values.elements() if score_in(cell) is None]
        if sum(map(is_list_of_numbers, texts)) > column.contents[Content.SCORE]:
            return column, players
    return None


def _columns_of_players(table: Table, seats: list[Column]) -> list[Column]:
    """Return the columns that name the players of a table whose scores are lists such as "8, 5".

    That is a column for each seat, one column that lists all players, or none. `seats` are the
    columns with a header such as "Player"; without any, other columns of words are tried.
    """
    columns = seats or [column for column in table.of_kind("") if column.holds_words]
    lists = [each for each in columns if all(len(words_in(cell)) > 1 for cell in each.values)]
    with_commas = [each for each in lists if all("," in cell for cell in each.values)]
    if len(columns) == 1:
        return lists
    if len(with_commas) == 1:
        return with_commas
    # Without known names, two columns are such as "Home" and "Away".
    return columns if seats or len(columns) == MIN_PLAYERS else []


def read_pairs(reading: Reading, pairs: Sequence[Pair]) -> None:
    """Append to `reading.games` a game for each row of a table with paired names and scores.

    Such a table has columns like `Player 1, Score 1, Player 2, Score 2`.
    """
    reading.shape, table = Shape.PAIRS, reading.table
    name_columns = [pair.names for pair in pairs]
    details = Details(table, name_columns, repeated=_REPEATED)
    winners = [column for column in table.of_kind("winner") if column not in name_columns]
    place_columns = table.of_kind("place") if len(table.of_kind("place")) == len(pairs) else []
    indexes = _rows_of_games(reading, [pair.worms for pair in pairs], name_columns)
    games, places = [], []
    for index in indexes:
        game = _new_game(table, index, details)
        seats = [seat for seat, pair in enumerate(pairs) if add_pair(game, pair, index)]
        for column in winners[:1]:
            add_winner(game, game.line, column.cells[index])
        games.append(game)
        places.append([_place_of(pairs, place_columns, seat, index) for seat in seats])
    reading.games += _without_a_last_summary(reading, games, indexes)
    reading.may_hold_places += [(table, p.worms, "worms") for p in pairs if p.worms.kind != "worms"]
    places_fit = add_places_that_fit(games, places)
    ask_about_missing_scores(reading, pairs, indexes)
    for pair in pairs:
        ask_about_words(reading, table, pair.worms, indexes, "worms")
    ask_about_errors(reading, table, [*name_columns, *details.columns], indexes)
    read = [column for pair in pairs for column in pair] + details.columns
    reading.leave_out_unread_columns(table, read + (place_columns if places_fit else []))


def read_lists(reading: Reading, first: Column, players: Sequence[Column]) -> None:
    """Append to `reading.games` the games of a table with cells like "Ann 8, Bob 5" or "8, 5".

    `first` is the first column of such cells. `players` has one column with a list of names, a
    column for each seat, or no column at all.
    """
    reading.shape, table = Shape.LISTS, reading.table
    details = Details(table, players, repeated=_REPEATED)
    columns = _columns_of_games(reading, first)
    winners = [column for column in table.of_kind("winner") if column is not first][:1]
    indexes = _rows_of_games(reading, columns, players)
    rows, games = [], []
    for index, column in product(indexes, columns):
        if has_digit_or_error(column.cells[index]):
            games.append(game := _new_game(table, index, details))
            rows.append(index)
            _add_list(game, column.cells[index], [each.cells[index] for each in players])
            for winner in winners if len(columns) == 1 else ():
                add_winner(game, game.line, winner.cells[index])
    reading.games += _without_a_last_summary(reading, games, rows)
    reading.may_hold_places += [(table, each, "worms") for each in columns if each.kind != "worms"]
    ask_about_errors(reading, table, [*players, *details.columns], indexes)
    reading.leave_out_unread_columns(table, [*columns, *players, *details.columns])


def _columns_of_games(reading: Reading, first: Column) -> list[Column]:
    """Return the columns that each have a game in a cell, of which `first` is known to be one.

    The others are named like "Game 2", or given by the user. If a further column has lists and may
    be another game too, a question is stored in `reading`.
    """
    table = reading.table
    with_lists = [c for c in table.of_kind("", *SCORE_KINDS) if c.contents[Content.LIST]]
    numbered = [column for column in with_lists if is_label_of_a_game(column.name)]
    given = [column for column in with_lists if column.is_given]
    wanted = {first, *given, *(numbered if first in numbered else ())}
    columns = [column for column in table.columns if column in wanted]
    # Beside a column that is named for the worms, lists of points are the league's.
    others = [c for c in with_lists if c not in wanted and not (first.kind == "worms" and c.kind)]
    if others:
        reading.ask(
            table.block.first_row,
            Phrase("does {column} hold games too?", column=table.column_in_words(others[0])),
            Answer(
                Phrase("they are games"), table.choices_for_columns([*columns, others[0]], "worms")
            ),
            Answer(LEAVE_IT_OUT, table.choices_for_columns(others[:1], "ignore")),
        )
    return columns


def _add_list(game: NotedGame, scores: str, players: Sequence[str]) -> None:
    """Set a game's scores and names from a cell such as "Ann 8, Bob 5" or "8, 5".

    `players` are the row's cells with names, if it has any. A cell that cannot be parsed marks the
    game as faulty.
    """
    names = tuple(tidy_name(cell) for cell in players if cell)
    try:
        if len(players) == 1 and names:
            listed = players[0] if "," in players[0] else players[0].replace("/", ",")
            names = parse_players(listed, typed=True)
        names = names or tuple(name for name, _ in parse_named_scores(scores))
        game.scores, game.names = scores_by_seat(scores, names), list(names)
    except ParseError as error:
        game.fail(game.line, sentence_of(error))


def _without_a_last_summary(
    reading: Reading, games: list[NotedGame], indexes: Sequence[int]
) -> list[NotedGame]:
    """Return the games without the last one, if that is only an unlabelled row of their sums.

    `indexes` gives each game's row in the table. A dropped row is added to `reading.left_out`.
    """
    table = reading.table
    if not games or table.is_row_given(indexes[-1]):
        return games
    is_labelled = any(has_digit(each.cells[indexes[-1]]) for each in table.of_kind(*LABEL_KINDS))
    if is_labelled or not sums_up(games[-1], games[:-1]):
        return games
    reading.leave_out_rows(table, indexes[-1:], "summary")
    return games[:-1]


def _rows_of_games(reading: Reading, worms: Sequence[Column], names: Sequence[Column]) -> list[int]:
    """Return the indexes of the table's rows that have scores in the columns `worms`.

    Rows with a word such as "Total" as their label, or in the first column of `names`, are added to
    `reading.left_out` instead.
    """
    table = reading.table
    labels = [table.columns[0], *table.of_kind(*LABEL_KINDS), *names[:1]]
    games, summaries = [], []
    for index in range(len(table.row_numbers)):
        cells = [column.cells[index] for column in worms]
        is_a_summary = any(is_word_for_a_summary(column.cells[index]) for column in labels)
        if is_a_summary and not table.is_row_given(index):
            summaries.append(index)
        elif any(map(has_digit_or_error, cells)):
            games.append(index)
    reading.leave_out_rows(table, summaries, "summary")
    return games


def _new_game(table: Table, index: int, details: Details) -> NotedGame:
    """Return a game with the tags, rules and comments of the row at `index`, and no players yet."""
    game = NotedGame(table.line_of(index))
    details.add_to(game, index)
    return game


def add_pair(game: NotedGame, pair: Pair, index: int) -> bool:
    """Add to the game the name and score that two columns hold in the row at `index`.

    Return whether a player was added, which is not so for an empty seat or an absent player.
    """
    name, worms = pair.names.cells[index], pair.worms.cells[index]
    if _is_an_empty_seat(name) and not score_in(worms):
        return False
    return add_player(game, game.line, "" if is_a_placeholder(name) else tidy_name(name), worms)


def _is_an_empty_seat(name: str) -> bool:
    return not any(map(str.isalnum, name)) or is_a_placeholder(name)


def _place_of(pairs: Sequence[Pair], place_columns: Sequence[Column], seat: int, index: int) -> int:
    """Return the finishing place of the player at `seat` in the row at `index`, or 0 if unknown.

    It comes from that seat's column in `place_columns`, or else from a header such as "2nd" or
    "Winner" above the seat's names in `pairs`.
    """
    if place_columns and place_columns[seat] is not pairs[seat].names:
        return place_in(place_columns[seat].cells[index]) or 0
    names = pairs[seat].names
    if names.kind == "winner":
        return 1
    kinds, rest, number = parts_of(names.name)
    return (number or 0) if kinds <= {"place"} and not rest else 0


def ask_about_missing_scores(reading: Reading, pairs: Iterable[Pair], indexes: list[int]) -> None:
    """Store a question in `reading` if a row at `indexes` names a player but has no score."""
    table = reading.table
    for names, worms in pairs:
        missing = [
            n for n in indexes if not worms.cells[n] and not _is_an_empty_seat(names.cells[n])
        ]
        if missing and not worms.is_given:
            question = no_score_question(names.cells[missing[0]])
            choices = table.choices_for_columns([worms], "worms")
            answer = Answer(Phrase("the player did not play"), choices)
            reading.ask(table.line_of(missing[0]), question, answer)
