"""Leave out the rows of other games, in a table that lists everything that a group has played."""

from __future__ import annotations

from collections.abc import Sequence

from ...._core.support.arguments import shown
from ...._core.words.language import Phrase
from ..doubts import LEAVE_IT_OUT, Answer
from ..words import is_word_for, meanings_of, names_this_game, nearly_names_this_game, parts_of
from .cells import Content, content_of, has_digit
from .details import filled_down
from .reading import Reading
from .summaries import is_word_for_a_summary
from .table import Column, is_label_of_a_game


def leave_out_other_games(reading: Reading) -> None:
    """Remove the rows about other board games from `reading.table`, and report them as left out.

    This happens only if a column, or a title among the rows, names Pickomino.
    """
    for column in reading.table.of_kind("game", ""):
        ours = {cell for cell in column.values if not cell.isdigit() and names_this_game(cell)}
        if column.kind == "game" and not any(map(has_digit, column.values)):
            ours |= {cell for cell in column.values if "worms" in meanings_of(cell)}  # A nickname.
        if not ours:
            continue
        others = {cell for cell in column.values if cell not in ours and _may_name_a_game(cell)}
        if column.kind == "":
            rows = zip(column.cells, reading.table.block.rows, strict=True)
            in_data = {cell for cell, row in rows if cell in ours and row.cell_count > 1}
            if not others or not any(is_word_for("this game", cell) for cell in in_data):
                continue
            _ask_whether_it_names_games(reading, column)
        games = filled_down(["" if _means_the_same(cell) else cell for cell in column.cells])
        # The game's name does not tell one game of ours from the next, so it is no label.
        labels = [
            "" if (cell in ours and not has_digit(cell)) or _means_the_same(cell) else cell
            for cell in column.cells
        ]
        has_numbers = any(has_digit(cell) for cell in column.values if cell not in others)
        without_names = Column(
            column.name, column.position, labels, "game" if has_numbers else "other"
        )
        reading.table = reading.table.with_columns(
            [without_names if each is column else each for each in reading.table.columns]
        )
        _remove_rows(reading, games, others, set(filter(nearly_names_this_game, others)))
        return
    _ask_about_titles(reading)


def ask_about_columns_of_other_games(reading: Reading, games: Sequence[Column]) -> None:
    """Store a question in `reading` if some columns of scores name Pickomino, and others do not.

    `games` are the table's columns that each hold one game. A name counts in a column's header,
    above that, or in one of its cells.
    """
    table = reading.table
    above = [row for row in table.block.heading[-1:] if row.cell_count > 1]
    titles = filled_down(["".join(row.cell(game.position) for row in above) for game in games])
    texts = {
        game: [title, game.name, *(c for c in game.values if content_of(c) is Content.TEXT)]
        for game, title in zip(games, titles, strict=True)
    }
    ours = {game for game in games if any(map(names_this_game, texts[game]))}
    # "Worms" may be a nickname too. Beside "Worms 1", a column without a number may be their sum.
    of_worms = {game for game in games if any("worms" in parts_of(t).kinds for t in texts[game])}
    others = {
        game: next(filter(_may_name_a_game, texts[game]), "")
        for game in games
        if game not in ours and game not in of_worms and not game.is_given
        if ours or (of_worms and has_digit(game.name))
    }
    if name := next(filter(None, others.values()), ""):
        columns = [game for game in others if others[game] == name]
        reading.ask(
            table.block.first_row,
            Phrase("does {name} mean this game?", name=shown(name)),
            Answer(LEAVE_IT_OUT, table.choices_for_columns(columns, "ignore")),
            Answer(Phrase("it is this game"), table.choices_for_columns(columns, "worms")),
        )


def _ask_about_titles(reading: Reading) -> None:
    """If a title row reads "Pickomino", remove the rows below other titles from `reading.table`.

    A question is stored in `reading` too, which asks whether such a title means Pickomino.
    """
    titles = [row.filled[0] if row.cell_count == 1 else "" for row in reading.table.block.rows]
    if any(is_word_for("this game", title) for title in set(titles)):
        others = {
            t
            for t in titles
            if _may_name_a_game(t) and not (names_this_game(t) or is_word_for("month", t))
        }
        _remove_rows(
            reading,
            filled_down([t if t in others or names_this_game(t) else "" for t in titles]),
            others,
            others,
        )


def _means_the_same(cell: str) -> bool:
    """Return whether the cell is a ditto mark, or a word such as "ditto" or "rematch"."""
    return is_word_for("same game", cell) or not any(map(str.isalnum, cell))


def _may_name_a_game(cell: str) -> bool:
    is_a_label = is_label_of_a_game(cell) or is_word_for_a_summary(cell)
    return content_of(cell) is Content.TEXT and not is_a_label and not _means_the_same(cell)


def _remove_rows(
    reading: Reading, games: Sequence[str], others: set[str], unsure: set[str]
) -> None:
    """Remove other board games' rows from `reading.table`, unless the user said to read them.

    `games` has the name of the game played in each row, and `others` the names to remove. If a
    removed name is in `unsure`, a question is stored that asks whether it means Pickomino.
    """
    table = reading.table
    asked_for = () if table.grid.given_rows_of_names else table.grid.given_rows
    foreign = [
        index
        for index, game in enumerate(games)
        if game in others and table.row_numbers[index] not in asked_for
    ]
    if misspelt := [index for index in foreign if games[index] in unsure]:
        reading.ask(
            table.line_of(misspelt[0]),
            Phrase("does {name} mean this game?", name=shown(games[misspelt[0]])),
            Answer(Phrase("it is this game"), table.choices_for_rows(misspelt, "read")),
            Answer(LEAVE_IT_OUT, table.choices_for_rows(misspelt, "ignore")),
        )
    reading.leave_out_rows(table, foreign, "other_game")
    reading.table = table.with_rows(sorted(set(range(len(games))) - set(foreign)))


def _ask_whether_it_names_games(reading: Reading, column: Column) -> None:
    """Store in `reading` a question for the user: does this column name the board game played?"""
    table = reading.table
    reading.ask(
        table.block.first_row,
        Phrase("does {column} say which game was played?", column=table.column_in_words(column)),
        Answer(Phrase("it names the game"), table.choices_for_columns([column], "game")),
        Answer(LEAVE_IT_OUT, table.choices_for_columns([column], "ignore")),
    )
