"""Read a table with a row for each player of each game."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

import attrs

from ...._core.support.arguments import shown
from ...._core.table import MAX_PLAYERS, MIN_PLAYERS
from ...._core.words.language import Phrase
from ...._core.words.vocabulary import plain, words_for
from ..._text.quoting import is_among, quoted, tidy_name
from ..._text.results import is_list_of_numbers
from ..doubts import LEAVE_IT_OUT, Answer
from ..labels import ROWS_ARE_APART, comparable, empty_above
from ..words import LABEL_KINDS, NAME_KINDS, is_word_for, meanings_of, parts_of
from .cells import (
    ALL_WORMS,
    Content,
    content_of,
    has_digit,
    has_digit_or_error,
    is_a_placeholder,
    is_counting,
    score_in,
)
from .details import (
    Details,
    add_player,
    add_winner,
    ask_about_errors,
    ask_about_words,
    no_score_question,
    place_in,
)
from .reading import Fault, NotedGame, Reading, Shape, has_the_highest, sums_up
from .summaries import is_word_for_a_summary
from .table import Column, Table, is_label_of_a_game

_KINDS_OF_FIGURES = {"other", "total", "tally", "unsure"}
_MARKS_OF_A_WIN = ("w", "🏆", "👑", "⭐", "✅")


@attrs.define
class _Run:
    """Consecutive rows that have the same labels."""

    labels: tuple[str, ...]
    indexes: list[int] = attrs.Factory(list)
    fault: Fault | None = None


def read_row_for_each_player(reading: Reading, names: Sequence[Column], worms: Column) -> None:
    """Append to `reading.games` the games of a table with a row for each player of each game.

    The columns `names` hold the players' names, and `worms` holds their scores.
    """
    reading.shape = Shape.ROW_FOR_EACH_PLAYER
    if worms.kind != "worms":
        reading.may_hold_places.append((reading.table, worms, "worms"))
    _Reader(reading, names, worms).read()


def full_names(columns: Sequence[Column]) -> list[str]:
    """Return the name in each row, from one column or from a first name and a surname."""
    texts = list(map(" ".join, zip(*(column.cells for column in columns), strict=True)))
    tidied = {text: tidy_name(text) for text in set(texts)}
    return [tidied[text] for text in texts]


class _Reader:
    """Groups the rows of one table into games, and reads each of them."""

    def __init__(self, reading: Reading, name_columns: Sequence[Column], worms: Column) -> None:
        """Prepare to read `reading.table`, which has a player's name and score in each row."""
        self._reading, self._table = reading, reading.table
        self._name_columns, self._worms = name_columns, worms
        self._names = full_names(name_columns)
        self._labels = _columns_that_part_games(self._table)
        self._place, self._tile, self._winner, self._how = (
            self._table.of_kind(kind)[:1] for kind in ("place", "tile", "winner", "how")
        )
        repeated = [column.kind for column in self._labels]
        self._details = Details(self._table, name_columns, repeated=repeated)
        self._unknown_counts = [
            column
            for column in self._table.of_kind("")
            if column.position < name_columns[0].position
            and is_counting(column.cells)
            and len(column.values) * 2 <= len(column.cells)
        ]
        self._summary_rows: list[int] = []
        self._all_worms = 0  # The sum of the players' rows so far.
        self._below_a_break: set[int] = set()  # The rows below a gap, a title or a total.

    def read(self) -> None:
        """Group the table's rows into games, and store those and any question in its `Reading`."""
        reading, table = self._reading, self._table
        runs = self._gathered(list(self._runs()))
        groups = [(run, part) for run in runs for part in self._parted(run.indexes)]
        games = [self._game(indexes, run) for run, indexes in groups]
        last_stands_out = len(groups) > 2 and self._is_unlabelled(groups[-1][1], groups[0][1])
        may_end_in_totals = last_stands_out or (len(groups) > 2 and not self._labels)
        if may_end_in_totals and self._is_a_summary_of(games[-1], groups[-1][1], games[:-1]):
            if last_stands_out:
                self._summary_rows += groups.pop()[1]
                games.pop()
            else:
                self._ask_whether_they_are_sums(groups[-1][1])
        reading.games += games
        indexes = [index for _, part in groups for index in part]
        self._ask_about_missing_scores(indexes)
        self._ask_about_odd_names(indexes, games)
        self._ask_about_rows_below_a_total([part for _, part in groups])
        ask_about_words(reading, table, self._worms, indexes, "worms")
        ask_about_errors(reading, table, [*self._name_columns, *self._details.columns], indexes)
        reading.leave_out_rows(table, self._summary_rows, "summary")
        read = [*self._name_columns, self._worms, *self._details.columns]
        reading.leave_out_unread_columns(table, [*read, *self._place, *self._tile, *self._winner])

    # Which rows are one game

    def _runs(self) -> Iterator[_Run]:
        """Yield each group of consecutive player rows that have the same game number, date etc."""
        table = self._table
        run, above = _Run(()), [""] * len(self._labels)
        follows_a_break = False
        for index in range(len(self._names)):
            changed, begun = False, None
            for number, column in enumerate(self._labels):
                cell = column.cells[index]
                if cell and cell != above[number]:
                    if not above[number]:
                        begun = column
                    elif comparable(cell) != comparable(above[number]):
                        changed = True
                    above[number] = cell
            if changed or (begun and not run.indexes):
                yield run
                run = _Run(tuple(map(comparable, above)))
            elif begun and not (table.of_kind("game") and above[0] and begun.kind != "game"):
                run.fault = run.fault or Fault(table.line_of(index), empty_above(begun.name))
            follows_a_break |= table.gaps[index]
            if self._is_a_player(index, run):
                if follows_a_break:
                    self._below_a_break.add(index)
                run.indexes.append(index)
                self._all_worms += score_in(self._worms.cells[index]) or 0
                follows_a_break = False
            else:
                follows_a_break = True
        yield run

    def _is_a_player(self, index: int, run: _Run) -> bool:
        """Return whether the table's row at `index` is a player's, and not a title or a total.

        A total is added to `self._summary_rows`. `run` holds the rows of the current game so far.
        """
        name, worms = self._names[index], self._worms.cells[index]
        if not worms:
            is_a_title = is_label_of_a_game(name) or is_word_for("this game", name)
            return bool(name) and not (is_a_title or is_word_for_a_summary(name))
        if self._table.is_row_given(index):
            return True
        if not name and not has_digit(worms):
            return False
        if self._is_a_summary(index, run):
            self._summary_rows.append(index)
            return False
        return True

    def _is_a_summary(self, index: int, run: _Run) -> bool:
        """Return whether the row at `index` is a total, either by its label or by its number.

        That number is the sum of all player rows so far, or of those in `run`, the current game,
        that stand below its last empty row, title or total.
        """
        name = self._names[index]
        for label in (label for label in run.labels if not label.isdigit()):
            # A row with a player may be of a game such as "Total chaos night".
            if "total" in (meanings_of(label) if name else parts_of(label).kinds):
                return True
        if name and "total" not in parts_of(name).kinds:
            return False
        if any(column.cells[index] for column in self._place):
            return False  # Someone who has a place is a player, even one named "Total".
        if len(name) > 3 and is_word_for_a_summary(name):  # A shorter one may be a name, as "Gem".
            return True
        if not name and any("total" in meanings_of(c.cells[index]) for c in self._table.columns):
            return True
        last_part = self._parted_at_breaks(run.indexes[-MAX_PLAYERS:])[-1]
        scores = [score_in(self._worms.cells[each]) or 0 for each in last_part]
        return len(run.indexes) > 1 and score_in(self._worms.cells[index]) in (
            sum(scores),
            self._all_worms,
        )

    def _gathered(self, runs: list[_Run]) -> list[_Run]:
        """Return those groups of rows that have scores, and deal with groups whose labels repeat.

        Groups with the same game number, date etc. are merged if the table is sorted by player.
        Otherwise the later one is marked as faulty.
        """
        runs = [
            run
            for run in runs
            if any(has_digit_or_error(self._worms.cells[n]) for n in run.indexes)
        ]
        names = [self._names[index] for run in runs for index in run.indexes]
        is_sorted_by_player = len(list(groupby(names))) == len(set(names))
        has_all_labels = all(all(column.cells) for column in self._labels)
        may_join = is_sorted_by_player and has_all_labels and len(set(names)) < len(names)
        by_labels: dict[tuple[str, ...], _Run] = {}
        gathered = []
        for run in runs:
            # A column of unknown name may still number the rounds, and so tell two games apart.
            unknown = [column.cells[run.indexes[0]] for column in self._unknown_counts]
            earlier = by_labels.setdefault((*run.labels, *unknown), run)
            if earlier is not run and may_join:
                earlier.indexes += run.indexes
                continue
            if earlier is not run:
                run.fault = Fault(self._table.line_of(run.indexes[0]), ROWS_ARE_APART)
            gathered.append(run)
        return gathered

    def _parted(self, indexes: list[int]) -> list[list[int]]:
        """Split row indexes into a list for each game, if they cannot all be one game.

        They are split at empty rows, titles and totals, or else into equal parts. If neither gives
        valid games, they stay one list.
        """
        names = [self._names[index] for index in indexes]
        players = set(names)
        if len(players) == len(names) <= MAX_PLAYERS:
            return [indexes]
        at_breaks = self._parted_at_breaks(indexes)
        size = len(players)
        evenly = [indexes[start : start + size] for start in range(0, len(indexes), size)]
        has_equal_parts = len(indexes) % size == 0
        for parts in (at_breaks, evenly) if has_equal_parts else (at_breaks,):
            if all(MIN_PLAYERS <= len(p) == len({self._names[n] for n in p}) for p in parts):
                return parts
        return [indexes]

    def _parted_at_breaks(self, indexes: list[int]) -> list[list[int]]:
        """Split row indexes into lists, starting a new one below each empty row, title or total."""
        parts = [indexes[:1]]
        for index in indexes[1:]:
            if index in self._below_a_break:
                parts.append([])
            parts[-1].append(index)
        return parts

    def _is_unlabelled(self, indexes: Sequence[int], first_game: Sequence[int]) -> bool:
        """Return whether the rows at `indexes` lack a game number or date, and so stand out.

        They stand out if the rows at `first_game` have one, or if a gap, title or total is above
        them.
        """
        own, usual = (
            any(has_digit(column.cells[rows[0]]) for column in self._labels)
            for rows in (indexes, first_game)
        )
        return not own and (usual or indexes[0] in self._below_a_break)

    def _is_a_summary_of(self, last: NotedGame, indexes: list[int], games: list[NotedGame]) -> bool:
        """Return whether `last`, read from the rows at `indexes`, only summarises `games`.

        It does if it holds each player's sum, or has a label and holds each player's highest score.
        """
        has_a_label = any(column.cells[indexes[0]] for column in self._labels)
        if self._table.is_row_given(indexes[0]):
            return False
        return sums_up(last, games) or (has_a_label and has_the_highest(last, games))

    # One game

    def _game(self, indexes: list[int], run: _Run) -> NotedGame:
        """Return the game whose players are in the table's rows at `indexes`.

        `run` is the group of equally labelled rows that they come from. The game inherits its
        fault.
        """
        table = self._table
        game = NotedGame(table.line_of(indexes[0]), fault=run.fault)
        played = []
        for index in indexes:
            name, line = self._names[index], table.line_of(index)
            if name in game.names or len(game.names) == MAX_PLAYERS:
                cause = Phrase(
                    "{name} does not fit into the game above: a column 'game' tells games apart",
                    name=shown(name),
                )
                game.fail(line, cause)
                break
            if add_player(game, line, name, self._worms.cells[index]):
                played.append(index)
                self._details.add_to(game, index)
        self._check_breaks(game, played)
        for index in played if self._winner else ():
            self._add_winner(game, index)
        if self._place:
            game.places = [self._number_in(self._place[0], index, game) for index in played]
        if self._tile:
            game.tiles = [self._number_in(self._tile[0], index, game) for index in played]
        if self._how:
            words = {plain(self._how[0].cells[index]) for index in played}
            game.is_resigned = not words.isdisjoint(words_for("resign"))
        return game

    def _check_breaks(self, game: NotedGame, played: list[int]) -> None:
        """Mark a game as faulty if a gap among its rows, `played`, could separate two games.

        A table with a column "game" is not checked.
        """
        for index in played[MIN_PLAYERS : 1 - MIN_PLAYERS]:
            if index in self._below_a_break and not self._table.of_kind("game"):
                cause = Phrase(
                    "an empty row stands among these players: remove it if they played one game,"
                    " or tell the games apart by a column 'game'"
                )
                game.fail(self._table.line_of(index), cause)

    def _add_winner(self, game: NotedGame, index: int) -> None:
        """Add to `game.winners` whoever the winner column names in the row at `index`.

        A mark such as "x" or a trophy there means the row's own player.
        """
        cell, name = self._winner[0].cells[index], self._names[index]
        line = self._table.line_of(index)
        is_a_mark = is_word_for("yes", cell) or cell.lower() in _MARKS_OF_A_WIN
        if is_among(cell, game.names) and not (is_a_mark and not is_among(cell, [name])):
            add_winner(game, line, cell)
        elif is_a_mark or "winner" in meanings_of(cell):
            game.winners = [*game.winners, (line, quoted(name))]
        elif not is_word_for("no", cell) and cell.lower() != "l":
            add_winner(game, line, cell)

    def _number_in(self, column: Column, index: int, game: NotedGame) -> int:
        """Return the number in a column of places or tiles at row `index`, or 0 if there is none.

        Text that is no number also marks the game as faulty.
        """
        cell = column.cells[index]
        number = place_in(cell) if column.kind == "place" else _highest_tile_in(cell)
        if number is None and content_of(cell) not in (Content.EMPTY, Content.ABSENCE):
            cause = Phrase(
                "{cell} in the column {column} is no number",
                cell=shown(cell),
                column=shown(column.name),
            )
            game.fail(self._table.line_of(index), cause, column)
        return number or 0

    def _ask_about_missing_scores(self, indexes: Sequence[int]) -> None:
        """Store a question for the user if a player's row at one of these indexes has no score."""
        missing = [index for index in indexes if not self._worms.cells[index]]
        if missing:
            question = no_score_question(self._names[missing[0]])
            choices = self._table.choices_for_rows(missing, "ignore")
            answer = Answer(Phrase("the player did not play"), choices)
            self._reading.ask(self._table.line_of(missing[0]), question, answer)

    def _ask_whether_they_are_sums(self, indexes: Sequence[int]) -> None:
        """Store a question for the user: are these rows a game, or the sums of the games above?"""
        table = self._table
        self._reading.ask(
            table.line_of(indexes[0]),
            Phrase("these rows hold the sums of the games above them. Are they a game?"),
            Answer(Phrase("leave out those rows"), table.choices_for_rows(indexes, "ignore")),
            Answer(Phrase("it is a game"), table.choices_for_rows(indexes, "read")),
        )

    def _ask_about_rows_below_a_total(self, games: Sequence[Sequence[int]]) -> None:
        """Store a question for the user if a game's rows go on below a row with its total.

        `games` has the indexes of each game's rows.
        """
        totals = set(self._summary_rows)
        for indexes in games if totals else ():
            for position, (above, index) in enumerate(pairwise(indexes), start=1):
                # The rows of a table that is sorted by player are further apart.
                is_below_a_total = index - above == 2 and above + 1 in totals
                if is_below_a_total and not self._table.is_row_given(index):
                    self._ask_whether_players(indexes[position:])
                    return

    def _ask_about_odd_names(self, indexes: Sequence[int], games: Sequence[NotedGame]) -> None:
        """Store a question for the user if a row at `indexes` has a name such as "Rest" or "-".

        It asks whether that is a player. A row that has a finishing place is taken to be one.
        """
        table = self._table
        names = set(filter(_may_be_no_player, set(self._names))) | _names_of_what_is_left(games)
        odd = (
            [n for n in indexes if self._names[n] in names and not table.is_row_given(n)]
            if names
            else []
        )
        if odd and not any(column.cells[odd[0]] for column in self._place):
            self._ask_whether_players([n for n in odd if self._names[n] == self._names[odd[0]]])

    def _ask_whether_players(self, indexes: Sequence[int]) -> None:
        """Store a question for the user: is the first of these rows a player's, like the others?"""
        table, first = self._table, indexes[0]
        self._reading.ask(
            table.line_of(first),
            Phrase("is {column} a player?", column=table.row_in_words(first, self._names[first])),
            Answer(LEAVE_IT_OUT, table.choices_for_rows(indexes, "ignore")),
            Answer(Phrase("it is a player"), table.choices_for_rows(indexes, "read")),
        )


def _may_be_no_player(name: str) -> bool:
    return is_a_placeholder(name) or not _KINDS_OF_FIGURES.isdisjoint(meanings_of(name)[:1])


def _names_of_what_is_left(games: Sequence[NotedGame]) -> set[str]:
    """Return the names of last rows such as "on the table", if they make up every game's worms."""
    if any(sum(game.scores) != ALL_WORMS for game in games):
        return set()
    return {game.names[-1] for game in games if parts_of(game.names[-1]).kinds - {*NAME_KINDS}}


def _highest_tile_in(cell: str) -> int | None:
    """Return the highest tile in a cell such as "30" or "21, 30", 0 for "none", or `None`."""
    if is_list_of_numbers(cell):
        return max(map(int, re.findall("[0-9]+", cell)))
    return 0 if is_word_for("score", cell) else score_in(cell)


def _columns_that_part_games(table: Table) -> list[Column]:
    """Return the columns whose values tell one game from the next, such as "Game" and "Date".

    A column such as "No." is left out if it only counts the rows.
    """
    labels = table.of_kind(*(kind for kind in LABEL_KINDS if kind != "number"))
    for column in table.of_kind("number"):
        cells = column.cells
        numbers_games = any(not cell or cell == above for above, cell in pairwise(cells))
        if numbers_games and len(column.values) > 1 and not table.of_kind("game"):
            labels.append(column)
    # The French "tour" is a round as well as a turn.
    rounds = table.of_kind("turn")
    return labels + [
        each
        for each in rounds
        if each.cells[:2] in (["1", "1"], ["1", ""]) and is_counting(each.cells)
    ]
