"""The doubts that a table of any shape may leave: missing names, places, and lines of text."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from ...._core.support.arguments import shown
from ...._core.table import MIN_PLAYERS
from ...._core.words.language import Phrase
from ..._text.line_kinds import key_for_word
from ..doubts import LEAVE_IT_OUT, Answer, DoubtError, new_doubt
from ..words import NAME_KINDS, parts_of
from .blocks import has_rows_of_scores
from .cells import Content, is_a_list, score_in
from .comparing import has_a_possible_game
from .details import filled_down
from .grid import Row
from .reading import NotedGame, Reading, Shape, sums_by_player
from .rows_of_names import holds_scores
from .shapes import MOST_COLUMNS_OFFERED
from .table import Column, Table
from .which_tables import choices_that_keep

# A row that has another delimiter than its table is one cell, such as "2;4;9".
_NUMBERS_IN_ONE_CELL = re.compile(r"[^,;\t]*+(?:([,;\t]) *+[0-9]{1,2})(?:\1 *+[0-9]{1,2})++\1*+")
_HEADERS_THAT_CHANGE_A_GAME = ("rules", "seed", "start", "version")
_SCORES_THAT_SHOW_FIXED_POINTS = 6


def doubt_about_missing_names(reading: Reading, kept: Sequence[Reading]) -> DoubtError | None:
    """Return an error that asks the user what the scores in a table without a header row are.

    Return `None` if it has no possible scores, if the user has said to read it, or if it only holds
    the sums of the file's other tables, `kept`.
    """
    grid, block = reading.table.grid, reading.table.block
    rows = [row for row in block.rows if not parts_of(row.filled[0]).kinds & {"total", "tally"}]
    is_settled = reading.games and reading.is_given
    if is_settled or not has_rows_of_scores(rows) or _hold_the_sums(rows, kept):
        return None
    numbers = range(block.first_row, block.last_row + 1)
    without = grid.choices.with_rows(grid.row_choices(numbers, "ignore", block.columns))
    answers = [Answer(Phrase("leave out those rows"), without)]
    if reading.is_only_table:  # An option about a column would hold for the other tables too.
        answers = [*_answers_with_a_row_for_each_player(reading), *answers]
    names = next((list(map(shown, game.names)) for game in reading.games if game.names), [])
    if names and has_a_possible_game(reading):
        choices = grid.choices.with_rows(grid.row_choices([block.first_row], "read"))
        answers.insert(0, Answer(Phrase("they are games among {names}", names=names), choices))
        may_be_names = not reading.games[0].names or block.rows[0].filled[1:3] == ["1", "2"]
        if may_be_names and reading.is_only_table and not grid.choices.rows:
            choices = grid.choices.with_rows(grid.row_choices(numbers, "table"))
            answers.insert(0, Answer(Phrase("their first row has the names"), choices))
    question = Phrase("these scores have no row of names above them. Add one, or say what they are")
    return new_doubt(grid.sheet, block.first_row, question, answers)


def _answers_with_a_row_for_each_player(reading: Reading) -> list[Answer]:
    """Return an answer for each column that may hold the worms, in a table without a header row.

    There are no answers unless some column could name a player in every row. Nor are there any if
    the table gives games as it is, and has no column that could number its games.
    """
    # Reading a table notes guesses about its columns, and this one is free of them.
    table = Table.from_block(reading.table.grid, reading.table.block)
    names = next(filter(_may_name_a_player_in_each_row, table.of_kind("")), None)
    numbers = [column for column in table.of_kind("") if column.holds_numbers]
    numbers = [column for column in numbers if not column.contents[Content.TEXT]]
    labels = dict.fromkeys(filter(_may_number_games, numbers), "game")
    if names is None or (has_a_possible_game(reading) and not labels):
        return []
    first_row = table.grid.row_choices([table.block.first_row], "read")
    scores = [column for column in numbers if column.holds_possible_scores]
    scores.sort(key=lambda column: column in labels)  # The likeliest answers come first.
    answers = []
    for worms in scores[:MOST_COLUMNS_OFFERED]:
        kinds = {**labels, names: "name", worms: "worms"}
        label = Phrase(
            "{names} has the players, and {worms} their worms",
            names=table.column_in_words(names),
            worms=table.column_in_words(worms),
        )
        answers.append(Answer(label, table.choices_for_kinds(kinds).with_rows(first_row)))
    return answers


def _may_name_a_player_in_each_row(column: Column) -> bool:
    return column.contents[Content.TEXT] == len(column.cells) and len(column.values) >= MIN_PLAYERS


def _may_number_games(column: Column) -> bool:
    """Return whether each of the column's numbers covers two or more rows, as a game's would."""
    return all(len(list(run)) >= MIN_PLAYERS for _, run in groupby(filled_down(column.cells)))


def _hold_the_sums(rows: Sequence[Row], readings: Sequence[Reading]) -> bool:
    """Return whether the numbers in these rows are the players' sums over two or more games."""
    games = [game for reading in readings for game in reading.games]
    numbers = [score for row in rows for cell in row.cells if (score := score_in(cell)) is not None]
    return len(games) > 1 and sorted(numbers) == sorted(sums_by_player(games).values())


def doubt_about_places(
    reading: Reading, kept: Sequence[Reading], sheets_with_turns: Sequence[str]
) -> DoubtError | None:
    """Return an error that asks whether a table's numbers are worms, or `None` if that is clear.

    It asks if they look like places, or like fixed points for each place. One answer reads only the
    other tables in `kept`, and the sheets named in `sheets_with_turns`.
    """
    unconfirmed = [each for each in reading.may_hold_places if not each[1].is_given]
    if not unconfirmed or not _look_like_places(reading.games):
        return None
    table, _, kind = unconfirmed[0]
    columns = [column for _, column, _ in unconfirmed]
    answers = [Answer(Phrase("they are worms"), table.choices_for_columns(columns, kind))]
    if others := [other for other in kept if other is not reading]:
        choices = choices_that_keep([others], kept, sheets_with_turns)
        answers.append(Answer(Phrase("leave out this table"), choices))
    question = Phrase(
        "are these numbers worms? They look like places, or like points for places, and a game"
        " cannot be read from those"
    )
    return new_doubt(table.grid.sheet, table.block.first_row, question, answers)


def _look_like_places(games: Sequence[NotedGame]) -> bool:
    if len(games) > 1 and all(_are_ranks(game.scores) for game in games):
        return True
    if len(games) < 2 or len(games) * len(games[0].scores) < _SCORES_THAT_SHOW_FIXED_POINTS:
        return False
    # The same numbers for changing players are the points that a club gives for each place.
    first = games[0]
    return all(sorted(game.scores) == sorted(first.scores) for game in games) and any(
        (game.names, game.scores) != (first.names, first.scores) for game in games
    )


def _are_ranks(scores: Sequence[int]) -> bool:
    """Return whether the numbers count up from 1 or 0, perhaps with ties as in 1, 1, 3."""
    ranked = sorted(scores)
    if len(set(ranked)) < 2 or ranked[0] not in (0, 1):
        return False
    return all(
        number in (above, above + 1, ranked[0] + index)
        for index, (above, number) in enumerate(pairwise(ranked), start=1)
    )


def refuse_pairs_down_columns(reading: Reading) -> None:
    """Mark a table's games as faulty if its row of names is labelled like "Player 1".

    Such a row holds one seat of several games, and not the players of one game.
    """
    names = reading.table.block.names
    if names is None or reading.shape is not Shape.COLUMN_FOR_EACH_PLAYER:
        return
    label = parts_of(names.filled[0])
    is_a_seat = label.kinds & set(NAME_KINDS) and label.number is not None and not label.rest
    # Players may also be called "Player 1" and so on, and then there are scores below that name.
    if is_a_seat and all(names.filled[0] not in game.names for game in reading.games):
        cause = Phrase(
            "each game seems to run down a column, with its names and scores in turn. Swap the rows"
            " and columns, so that each game has a row"
        )
        for game in reading.games:
            game.fail(names.number, cause)


def ask_about_lines_of_text(reading: Reading) -> None:
    """Store a question in `reading` if a line like "rules: x" or "Ann 8, Bob 5" is among its rows.

    The question offers to leave that line out, and replaces any earlier question.
    """
    grid, block = reading.table.grid, reading.table.block
    data = (row.number for row in reversed(block.rows) if holds_scores(row, block.names))
    last_data = next(data, 0)
    for row in [*block.rows, *block.footer]:
        if row.cell_count > 1 and holds_scores(row, block.names):
            continue
        is_above_a_table = block.has_a_next and row.number > block.last_row
        is_odd = _has_scores_as_text(row, reading.shape) or (
            not is_above_a_table and _is_a_header(row, is_among_rows=row.number < last_data)
        )
        if is_odd and row.number not in grid.given_rows:
            question = Phrase(
                "{text} is no row of the table. Move it above the table or into a column, or leave"
                " it out",
                text=shown(row.text.strip(",; \t\n")),
            )
            choices = grid.choices.with_rows(
                grid.row_choices([row.number], "ignore", block.columns)
            )
            reading.ask(row.number, question, Answer(LEAVE_IT_OUT, choices), first=True)
            return


def _is_a_header(row: Row, *, is_among_rows: bool) -> bool:
    """Return whether a row is a line such as "rules: x" or "seed: 1" that would change a game.

    A tag such as "site: home" counts only if it `is_among_rows` of data, and not below them.
    """
    word, _, value = ": ".join(row.filled).partition(":")
    key = key_for_word(word) if value.strip(": ") else ""
    if ":" not in row.filled[0]:
        return key == "rules"
    return key in _HEADERS_THAT_CHANGE_A_GAME or bool(key and is_among_rows)


def _has_scores_as_text(row: Row, shape: Shape) -> bool:
    """Return whether a row holds scores as text, such as "Ann 8, Bob 5" or "2;4;9" in one cell.

    A total does not count, and nor does a lone list in a table whose `shape` is one of lists.
    """
    text = ", ".join(row.filled)
    word, _, value = text.partition(":")
    if "total" in parts_of(word).kinds:
        return False
    if shape is Shape.LISTS and row.cell_count == 1 and is_a_list(text):
        return False
    return is_a_list(text) or is_a_list(value.strip()) or bool(_NUMBERS_IN_ONE_CELL.fullmatch(text))
