"""Read what all shapes share: a player's score, and a game's tags, winner and comments."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import permutations

from ...._core.support.arguments import shown
from ...._core.values.rules import PRESETS
from ...._core.words.language import Phrase
from ..._files.workbook import UNCOMPUTED, Uncomputed
from ..._limits import MAX_REPEATED, TOO_LONG_TO_REPEAT
from ..._record import USUAL_TAGS
from ..doubts import LEAVE_IT_OUT, Answer
from ..labels import NAME_IS_MISSING, comparable, failed_formula, preset_in_wrong_column, two_values
from ..words import LABEL_KINDS, is_word_for
from .cells import Content, content_of, has_a_winners_mark, has_digit, score_in
from .reading import NotedGame, Reading
from .table import Column, Table

_HEADER_KINDS = ("rules", "start", "table", *USUAL_TAGS)
_PLACE = re.compile(r"[=#T]?([0-9]{1,2})(?:[.,]0++|\.|=|st|nd|rd|th|e|er|re|ère|ème|de|ste)?")
_MEDALS = {"🥇": 1, "🥈": 2, "🥉": 3}
_MOST_WORDS_SHOWN = 5
_WHOLE_NUMBER = Phrase("give the worms as a whole number, or a dash for one who did not play")


class Details:
    """The columns of a table that say something about each game as a whole."""

    def __init__(self, table: Table, players: Iterable[Column], *, repeated: Sequence[str]) -> None:
        """Find the table's columns of tags, rules and comments; `players` are never among them.

        `repeated` lists the kinds of column, such as "date", in which an empty cell means the same
        as the one above it.
        """
        self._table = table
        firsts = [found[0] for kind in _HEADER_KINDS if (found := table.of_kind(kind))]
        self._headers = [
            (column, filled_down(column.cells) if column.kind in repeated else column.cells)
            for column in firsts
        ]
        self._comments = table.of_kind("comment")
        unknown = set(table.of_kind("")).difference(players)
        self._with_presets = [c for c in table.columns if c in unknown and _names_a_preset(c)]
        self.columns = [*table.of_kind(*LABEL_KINDS), *firsts, *self._comments]
        """The columns that are read as labels, tags or comments."""

    def add_to(self, game: NotedGame, index: int) -> None:
        """Add the tags, rules and comments in the table's row at `index` to the game."""
        line = self._table.line_of(index)
        for column, cells in self._headers:
            if value := cells[index]:
                self._add_header(game, column, value, line)
        for column in self._comments:
            lines = [text.strip() for text in column.cells[index].split("\n") if text.strip()]
            game.comments = [*game.comments, *lines]
        for column in self._with_presets:
            if (cell := column.cells[index]).lower() in PRESETS:
                game.fail(line, preset_in_wrong_column(cell))

    def _add_header(self, game: NotedGame, column: Column, value: str, line: int) -> None:
        """Store a cell's value as the game's tag or rules, under the column's kind, such as "date".

        Mark the game as faulty at `line` if it has another value already, or a label is too long.
        """
        given = game.headers.setdefault(column.kind, value)
        if len(value) > MAX_REPEATED and column.kind in LABEL_KINDS:
            game.fail(line, TOO_LONG_TO_REPEAT)
        elif given != value and comparable(given) != comparable(value):
            game.fail(line, two_values(given, value, column.name), column)


def filled_down(cells: Sequence[str]) -> list[str]:
    """Return the cells, with each empty one replaced by the last filled one above it."""
    above = ""
    return [above := cell or above for cell in cells]


def add_player(game: NotedGame, line: int, name: str, cell: str) -> bool:
    """Append a name and the score in `cell` to the game, and return whether that player played.

    A cell without a number means that they did not, and adds nothing. An unreadable score or an
    empty name marks the game as faulty at row `line`.
    """
    if not cell:
        return False
    score = score_in(cell)
    if score is None and isinstance(cell, Uncomputed):
        game.fail(line, UNCOMPUTED)
    elif score is None and _has_no_number(cell):
        return False
    elif score is None:
        cause = Phrase(
            "{cell} is no score for {name}: {cause}",
            cell=shown(cell),
            name=shown(name),
            cause=_WHOLE_NUMBER,
        )
        game.fail(line, cause)
    if not name:
        game.fail(line, NAME_IS_MISSING)
    if not cell.isdigit() and has_a_winners_mark(cell):
        game.marked = [*game.marked, len(game.names)]
    game.names.append(name)
    game.scores.append(score or 0)
    return True


def add_winner(game: NotedGame, line: int, cell: str) -> None:
    """Append `(line, cell)` to `game.winners` if the cell is a name, and no word such as "draw"."""
    is_a_name = cell in game.names or content_of(cell) is Content.TEXT
    if is_a_name and (cell in game.names or not is_word_for("draw", cell)):
        game.winners = [*game.winners, (line, cell)]


def place_in(cell: str) -> int | None:
    """Return the place in a cell such as "2", "2." or "2nd", or else `None`."""
    found = _PLACE.fullmatch(cell)
    return int(found[1]) if found else _MEDALS.get(cell)


def add_places_that_fit(games: Sequence[NotedGame], places: Sequence[Sequence[int]]) -> bool:
    """Store each game's places in it if all agree with the worms, and return whether they do.

    `places` has a list for each game, by seat, with 0 where a place is unknown.
    """
    # Numbers that contradict the worms are something else, such as seats or ranks in a league.
    for game, own in zip(games, places, strict=True):
        for (score, place), (other, other_place) in permutations(
            zip(game.scores, own, strict=True), 2
        ):
            if score > other and 0 < other_place <= place:
                return False
    for game, own in zip(games, places, strict=True):
        game.places = own if 1 in own else ()
    return True


def ask_about_words(
    reading: Reading, table: Table, column: Column, indexes: Sequence[int], kind: str
) -> None:
    """Store a question in `reading` if a column of scores has unknown words or failed formulas.

    It asks whether they mean that the player did not play, and replaces any earlier question. Only
    the rows at `indexes` are checked. `kind`, "player" or "worms", is what the answer "yes"
    declares the column to hold.
    """
    has_words = column.contents[Content.TEXT] or column.contents[Content.ERROR]
    if column.is_given or not has_words:
        return
    odd = [index for index in indexes if _is_an_unusual_word(column.cells[index])]
    if not odd:
        return
    words = list(dict.fromkeys(column.cells[index] for index in odd))[:_MOST_WORDS_SHOWN]
    question = Phrase(
        "{column} has {words} in place of a score. Does that mean that the player did not play?"
        " If it stands for a score, write the number in the cell",
        column=table.column_in_words(column),
        words=list(map(shown, words)),
    )
    answers = [
        Answer(Phrase("the player did not play"), table.choices_for_columns([column], kind)),
        Answer(Phrase("this is no player"), table.choices_for_columns([column], "ignore")),
    ]
    # It goes first, since any other answer that gives this column a kind would settle it unasked.
    line = column.position if table.turned_from else table.line_of(odd[0])
    reading.ask(line, question, *answers[: 2 if kind == "player" else 1], first=True)


def ask_about_errors(
    reading: Reading, table: Table, columns: Iterable[Column], indexes: Sequence[int]
) -> None:
    """Store a question in `reading` if a formula has failed in these columns of names or labels.

    Only the rows at `indexes` are checked. The user is offered to leave out the rows or the column.
    """
    for column in columns:
        if not column.contents[Content.ERROR]:
            continue
        failed = [index for index in indexes if content_of(column.cells[index]) is Content.ERROR]
        if not failed or column.is_given:
            continue
        cell = column.cells[failed[0]]
        question = Phrase(
            "in {column}, {cause}. Or can it be left out?",
            column=table.column_in_words(column),
            cause=failed_formula(cell),
        )
        without_rows = table.choices_for_rows(failed, "ignore")
        without_column = table.choices_for_columns([column], "ignore")
        answers = [Answer(Phrase("leave out those rows"), without_rows)]
        if column.kind in (*LABEL_KINDS, *_HEADER_KINDS):
            answers.insert(0, Answer(Phrase("leave out that column"), without_column))
        reading.ask(table.line_of(failed[0]), question, *answers)


def ask_whether_a_player(
    reading: Reading, table: Table, column: Column, question: Phrase | None = None
) -> None:
    """Store in `reading` a question for the user: does this column hold a player's scores?

    `question` replaces the default wording. Nothing happens if a question is stored already.
    """
    if reading.doubt:
        return
    in_words = table.column_in_words(column)
    answers = [Answer(LEAVE_IT_OUT, table.choices_for_columns([column], "ignore"))]
    if column.name:
        as_a_player = table.choices_for_columns([column], "player")
        answers.append(Answer(Phrase("it is a player"), as_a_player))
    else:
        question = Phrase(
            "{column} has numbers but no name. If it is a player, give it a name", column=in_words
        )
    question = question or Phrase("is {column} a player?", column=in_words)
    reading.ask(table.line_of_column(column), question, *answers)


def no_score_question(name: str) -> Phrase:
    """Return the question for a player who is named in a game and has an empty score."""
    return Phrase(
        "{name} has no score. Does that mean that the player did not play? If it stands for no"
        " worms, write 0 in the cell",
        name=shown(name),
    )


def _has_no_number(cell: str) -> bool:
    return not has_digit(cell) or content_of(cell) is Content.ERROR


def _is_an_unusual_word(cell: str) -> bool:
    is_a_word = content_of(cell) in (Content.TEXT, Content.ERROR) and _has_no_number(cell)
    return is_a_word and not isinstance(cell, Uncomputed)


def _names_a_preset(column: Column) -> bool:
    return any(cell.lower() in PRESETS for cell in column.values)
