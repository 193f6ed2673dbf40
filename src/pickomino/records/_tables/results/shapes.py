"""Decide a table's shape, and hand the table to the reader of that shape."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from ...._core.support.arguments import shown
from ...._core.table import MIN_PLAYERS
from ...._core.words.language import Phrase
from ..._text.quoting import is_among
from ..doubts import Answer
from ..words import LABEL_KINDS, NAME_KINDS, SCORE_KINDS, names_this_game, parts_of, words_in
from .cells import Content, content_of, has_digit, is_a_possible_game, is_counting, score_in
from .details import place_in
from .game_columns import are_weekdays, columns_named_as_games, read_column_for_each_game
from .game_rows import Pair, find_lists, find_pairs, read_lists, read_pairs
from .games_in_a_row import split_by_game
from .guests import Guests, find_guests
from .other_games import leave_out_other_games
from .player_columns import read_column_for_each_player
from .player_rows import read_row_for_each_player
from .reading import Reading, Shape
from .table import Column, Table, is_label_of_a_game

MOST_COLUMNS_OFFERED = 8
_MOST_NAMES_SHOWN = 3
_MOST_COLUMNS_TRIED = 20  # As the column of names. It limits the time for a vast table.


def read_table(reading: Reading) -> None:
    """Work out how `reading.table` is laid out, and store its shape and its games in `reading`."""
    leave_out_other_games(reading)
    table = reading.table
    _find_a_label_by_its_cells(table)
    pairs, guests = find_pairs(table), find_guests(table)
    of_guests = set(guests.columns)
    regulars = table.with_columns([each for each in table.columns if each not in of_guests])
    if of_guests and _has_columns_for_players(regulars):
        reading.shape = Shape.COLUMN_FOR_EACH_PLAYER
        read_column_for_each_player(reading, regulars, guests)
    elif pairs and _has_a_game_above_each(table, pairs):
        _read_each_pair_as_a_game(reading, pairs)
    elif pairs:
        read_pairs(reading, pairs)
    elif lists := find_lists(table):
        read_lists(reading, *lists)
    elif names := _columns_named_as_names(table) or _unnamed_column_of_names(table):
        _read_with_names_down_the_side(reading, names)
    else:
        reading.shape = Shape.COLUMN_FOR_EACH_PLAYER
        for part in split_by_game(reading, table):
            read_column_for_each_player(reading, part, Guests())
        reading.games.sort(key=lambda game: game.line)


def _has_columns_for_players(table: Table) -> bool:
    """Return whether the table has numbers below unknown names, and no sign of another shape."""
    has_names_or_worms = table.of_kind(*SCORE_KINDS) or _columns_named_as_names(table)
    return bool(_unknown_numbers(table)) and not (has_names_or_worms or find_pairs(table))


def _find_a_label_by_its_cells(table: Table) -> None:
    """Give the kind "period" to the first column of dates or of cells such as "Game 2".

    Nothing happens if a header such as "Game" or "Date" already says what tells the games apart.
    A column of finishing places, which looks much the same, gets the kind "place".
    """
    if table.of_kind(*LABEL_KINDS):
        return
    has_names = bool(table.of_kind("name"))
    for column in table.of_kind("", "turn", *NAME_KINDS):
        labels = [
            cell
            for cell in column.values.elements()
            if content_of(cell) in (Content.DATE, Content.TEXT) and is_label_of_a_game(cell)
        ]
        # In the corner, a word such as "Players" is about the names to its right.
        is_a_corner = column is table.columns[0] and column.kind and column.holds_numbers
        if column.kind == "turn" and has_names and len(column.values) == len(column.cells):
            continue  # It gives the order of play, since it differs for each player.
        if not column.is_given and has_names and _holds_places(column):
            column.kind = "place"
        elif not column.is_given and (2 * len(labels) > column.values.total() or is_a_corner):
            column.kind = "period"
            return


def _holds_places(column: Column) -> bool:
    """Return whether each cell is such as "1st" or "2nd", and some stand in one row alone.

    As labels of games, each would stand in the rows of two or more players.
    """
    are_ordinals = all(place_in(cell) and not cell[-1].isdigit() for cell in column.cells)
    return are_ordinals and any(len(list(run)) == 1 for _, run in groupby(column.cells))


def _has_a_game_above_each(table: Table, pairs: Sequence[Pair]) -> bool:
    """Return whether a label such as "Game 2" stands above each pair's column of names."""
    return bool(table.block.heading) and all(
        is_label_of_a_game(table.block.heading[-1].cell(pair.names.position)) for pair in pairs
    )


def _read_each_pair_as_a_game(reading: Reading, pairs: Sequence[Pair]) -> None:
    """Append to `reading.games` a game for each pair of a name column and a score column."""
    whole = reading.table
    reading.leave_out_unread_columns(whole, [column for pair in pairs for column in pair])
    for pair in pairs:
        reading.table = whole.with_columns(pair)
        read_row_for_each_player(reading, [pair.names], pair.worms)
    reading.table = whole


# Whether the players are named down the side


def _columns_named_as_names(table: Table) -> list[Column]:
    """Return the column of first names and the column of names, as far as the table has them."""
    has_scores = any(column.number_count for column in table.of_kind(*SCORE_KINDS))
    columns = [
        column
        for column in table.of_kind(*NAME_KINDS)[:_MOST_COLUMNS_TRIED]
        if column.is_given or column.holds_words or (has_scores and column.values)
    ]
    columns = [
        column for column in columns if not column.holds_numbers
    ] or columns  # Not "player id".
    if table.of_kind(*LABEL_KINDS):
        # A form notes who has sent in each game, and a table may list who played.
        columns = [each for each in columns if each.is_given or not _mentions_the_top(table, each)]
    first_names = [column for column in columns if column.kind == "first name"]
    return first_names[:1] + [column for column in columns if column not in first_names][:1]


def _unnamed_column_of_names(table: Table) -> list[Column]:
    """Return a column of words to the left of the scores, if those words may be the players."""
    scores = [
        column
        for column in table.columns
        if column.holds_numbers and column.kind not in (*LABEL_KINDS, "place")
    ]
    games = columns_named_as_games(table)
    has_games_on_top = len(games) > 1 or any(names_this_game(game.name) for game in games)
    # With games along the top, the corner may be about them, as in "Round, 1, 2, 3".
    corner = [c for c in table.columns[:1] if has_games_on_top and c.kind in (*LABEL_KINDS, "turn")]
    side = [
        column
        for column in [*table.of_kind("")[:_MOST_COLUMNS_TRIED], *corner]
        if scores and column.position < scores[0].position and _may_hold_names(table, column)
    ][:1]
    parts = [parts_of(column.name) for column in scores if not is_label_of_a_game(column.name)]
    if not side or sum(bool(p.rest and p.kinds & {*SCORE_KINDS}) for p in parts) >= MIN_PLAYERS:
        return []  # Columns such as "Ann worms" and "Bob worms" name the players themselves.
    if has_games_on_top or len(_unknown_numbers(table)) < MIN_PLAYERS:
        side[0].kind = "name"
        return side
    repeats_itself = side[0].values.total() > len(side[0].values)
    is_about_games = repeats_itself or table.of_kind(*LABEL_KINDS) or are_weekdays(side[0].values)
    return [] if is_about_games else side


def _may_hold_names(table: Table, column: Column) -> bool:
    has_labels = 2 * sum(map(is_label_of_a_game, column.values.elements())) >= column.values.total()
    is_open = not column.is_given and not has_labels
    return is_open and column.holds_words and not _mentions_the_top(table, column)


def _mentions_the_top(table: Table, column: Column) -> bool:
    """Return whether most of a column's cells name players who head other columns of the table.

    A column of hosts does so. The names down the side of a table of who beat whom do not count.
    """
    players = [each.name for each in _unknown_numbers(table) if not is_label_of_a_game(each.name)]
    words = {word for player in players for word in words_in(player)}
    mentions = [cell for cell in column.values.elements() if words.intersection(words_in(cell))]
    # A table of who has beaten whom has the same names along both edges.
    is_a_cross_table = (
        not column.name
        and column.values.total() == len(players)
        and all(is_among(player, column.values) for player in players)
    )
    return 2 * len(mentions) > column.values.total() and not is_a_cross_table


def _unknown_numbers(table: Table) -> list[Column]:
    """Return the columns of numbers whose header is no known word, or is declared a player's."""
    return [column for column in table.of_kind("", "player") if column.holds_numbers]


# The shapes that name the players down the side


def _read_with_names_down_the_side(reading: Reading, names: list[Column]) -> None:
    """Store in `reading` the shape and games of a table whose players are in the columns `names`.

    The table may have one column of scores, have a column for each game, or be mere standings.
    """
    table = reading.table
    if not table.block.names:
        _read_without_a_row_of_names(reading, names)
        return
    _find_a_first_column_that_counts(table)
    games, unknown = columns_named_as_games(table), _unknown_numbers(table)
    has_labels = any(column.kind != "number" for column in table.of_kind(*LABEL_KINDS))
    worms = [c for c in table.of_kind(*SCORE_KINDS) if c.number_count and not has_digit(c.name)]
    worms = _with_longer_names(worms, unknown)
    given = [column for column in worms if column.is_given and column.kind == "worms"]
    # Beside the columns `game`, `name` and `points`, columns named only "2" and "3" are no games.
    has_games = bool(games) and not (
        worms and has_labels and not any(parts_of(column.name).kinds for column in games)
    )
    if has_games or len(given) > 1:
        _ask_about_worms_beside_games(reading, worms, games)
        read_column_for_each_game(reading, names)
    elif given:
        read_row_for_each_player(reading, names, given[0])
    elif _are_standings(table, has_scores=bool(worms or unknown)):
        reading.shape = Shape.STANDINGS
    elif worms:
        best = [column for column in worms if column.kind == "worms"] or worms
        if not names[0].kind:
            _ask_which_edge_has_the_players(reading, names[0])
        if len(best) > 1:
            _ask_which_column_has_the_worms(reading, best)
        read_row_for_each_player(reading, names, best[0])
    elif len(unknown) > 1 and not has_labels:
        if not names[0].is_given:
            _ask_which_edge_has_the_players(reading, names[0])
        read_column_for_each_game(reading, names)
    elif possible := [c for c in [*unknown, *table.of_kind("total")] if c.holds_possible_scores]:
        _ask_which_column_has_the_worms(reading, possible, names if len(unknown) > 1 else [])
        read_row_for_each_player(reading, names, possible[0])


def _read_without_a_row_of_names(reading: Reading, names: list[Column]) -> None:
    """Store in `reading` the games of a table that has players down its side, and no header row."""
    worms = reading.table.of_kind("worms")
    given = [column for column in worms if column.is_given and column.number_count]
    scores = [*given, *_unknown_numbers(reading.table)]
    # Giving a column as worms is also how the caller says that it is one game among several. That
    # is not what is meant if they have given the column of names too.
    if len(scores) == 1 or (len(given) == 1 and names[0].is_given):
        read_row_for_each_player(reading, names, scores[0])
    else:
        read_column_for_each_game(reading, names)


def _with_longer_names(named: list[Column], unknown: Sequence[Column]) -> list[Column]:
    """Return the columns that may hold the worms, including those headed like "Worms collected".

    `named` are the columns headed just "Worms" or "Points", and `unknown` those in which longer
    headers are looked for.
    """
    longer = {
        kind: [c for c in unknown if kind in parts_of(c.name).kinds and not has_digit(c.name)]
        for kind in SCORE_KINDS
    }
    return longer["worms"] + named or longer["scores"]


def _find_a_first_column_that_counts(table: Table) -> None:
    """Give the kind "number" to a first column that counts the games or the rows."""
    first = table.columns[0]
    starts_a_count = len(first.values) > 1 and score_in(first.cells[0]) in (0, 1)
    if first.kind == "" and starts_a_count and is_counting(first.cells):
        first.kind = "number"


def _are_standings(table: Table, *, has_scores: bool) -> bool:
    """Return whether the table counts games or wins, or has only totals, and no single games.

    `has_scores` says whether any column other than a total could hold scores.
    """
    if table.of_kind("game", "date", "round", "table"):
        return False
    wins = [score_in(cell) or 0 for column in table.of_kind("winner") for cell in column.values]
    has_only_totals = bool(table.of_kind("total")) and not has_scores
    return bool(table.of_kind("tally")) or max(wins, default=0) > 1 or has_only_totals


def _ask_which_column_has_the_worms(
    reading: Reading, columns: Sequence[Column], names: Sequence[Column] = ()
) -> None:
    """Store in `reading` a question for the user: which of these columns holds the worms?

    If the name columns `names` are given, one more answer ignores them, so that each of `columns`
    is read as a player.
    """
    table = reading.table
    answers = [
        Answer(table.column_in_words(column), table.choices_for_columns([column], "worms"))
        for column in columns[:MOST_COLUMNS_OFFERED]
    ]
    if names:
        label = Phrase("each of them is a player")
        answers.append(Answer(label, table.choices_for_columns(names, "ignore")))
    reading.ask(table.block.first_row, Phrase("which column holds the worms?"), *answers)


def _ask_about_worms_beside_games(
    reading: Reading, worms: Sequence[Column], games: Sequence[Column]
) -> None:
    """Store a question in `reading` if the scores could be in `worms` as well as in `games`.

    `worms` are columns named like "Worms" or "Points", and `games` are named like "Game 1". There
    is no question about the sums of the games, or about points beside several games.
    """
    table = reading.table
    sums = [
        sum(score_in(cell) or 0 for cell in row)
        for row in zip(*(g.cells for g in games), strict=True)
    ]
    for column in worms if games else ():
        are_sums = all(score_in(c) in (None, n) for c, n in zip(column.cells, sums, strict=True))
        is_a_rival = column.kind == "worms" or len(games) == 1
        if is_a_rival and column.holds_possible_scores and not (are_sums or column.is_given):
            in_words = table.column_in_words(column)
            names = [shown(game.name) for game in games[:MOST_COLUMNS_OFFERED]]
            answers = [
                Answer(
                    Phrase("only {tables}", tables=in_words),
                    table.choices_for_columns(games, "ignore"),
                ),
                Answer(
                    Phrase("only {tables}", tables=names),
                    table.choices_for_columns([column], "ignore"),
                ),
            ]
            if len(games) == 1 and "table" in parts_of(games[0].name).kinds:
                label = Phrase(
                    "{column}, and {name} says who sat together", column=in_words, name=names[0]
                )
                answers.insert(0, Answer(label, table.choices_for_columns(games, "table")))
            reading.ask(table.block.first_row, Phrase("which column holds the worms?"), *answers)


def _ask_which_edge_has_the_players(reading: Reading, side: Column) -> None:
    """Store in `reading` a question: are the players in the column `side`, or in the header row?"""
    table = reading.table
    rows = zip(*(column.cells for column in _unknown_numbers(table)), strict=True)
    reading.has_games_the_other_way = any(
        is_a_possible_game([score for score in map(score_in, row) if score is not None])
        for row in rows
    )
    down = [shown(cell) for cell in list(side.values)[:_MOST_NAMES_SHOWN]]
    along = [shown(column.name) for column in _unknown_numbers(table)[:_MOST_NAMES_SHOWN]]
    reading.ask(
        table.block.first_row,
        Phrase("there are words both down the side and along the top. Which are the players?"),
        Answer(
            Phrase("down the side: {names}", names=down), table.choices_for_columns([side], "name")
        ),
        Answer(
            Phrase("along the top: {names}", names=along), table.choices_for_columns([side], "game")
        ),
    )
