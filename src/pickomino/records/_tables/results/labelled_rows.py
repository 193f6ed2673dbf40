"""Tell the games from the summaries, in a table with a column for each player."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto

from ...._core.words.language import Phrase
from ..._text.quoting import is_among
from ..choices import Choices
from ..doubts import Answer
from ..words import LABEL_KINDS, is_word_for, parts_of, words_in
from .cells import Content, content_of, has_digit, is_a_possible_game, score_in
from .reading import LEAVE_IT_OUT, Reading
from .summaries import Scores, Tally, is_word_for_a_summary
from .table import Column, Table

_LETTER = re.compile(r"[^\W\d_]")
_ROWS_AT_THE_END = 8  # So many summaries may stand below the games.
_GAMES_THAT_PROVE_A_SUMMARY = 3
_WORMS_OF_A_SMALL_GAME = 20


class _Label(Enum):
    """How a row's label compares with those of the games."""

    USUAL = auto()
    EMPTY = auto()
    UNUSUAL = auto()
    """It has other words than most, which may mean nothing, as in "5 Jan (final)"."""
    UNLIKE = auto()
    """It lacks the number or the date that the games have, or holds a word for a total."""
    TOTAL = auto()


class _Verdict(Enum):
    GAME = auto()
    SUMMARY = auto()
    DOUBT = auto()


def rows_of_games(reading: Reading, table: Table, players: Sequence[Column]) -> list[int]:
    """Return the indexes of the rows that are games. Report summaries, and ask about odd rows."""
    judge = _Judge(table, players)
    rows: dict[_Verdict, list[int]] = {verdict: [] for verdict in _Verdict}
    for index in judge.rows_with_scores:
        rows[judge.verdict_on(index)].append(index)
    games, doubtful = rows[_Verdict.GAME], rows[_Verdict.DOUBT]
    while len(games) > 1 and judge.has_only_zeros(games[-1]) and not table.is_row_given(games[-1]):
        doubtful.append(games.pop())  # Formulas may have filled in games that are yet to come.
    reading.leave_out_rows(table, rows[_Verdict.SUMMARY], "summary")
    if doubtful:
        first = min(doubtful)
        answers = _answers(reading, table, sorted(doubtful), games, rows[_Verdict.SUMMARY])
        question = Phrase("is {row} a game?", row=table.row_in_words(first, judge.labels[first]))
        reading.ask(table.line_of(first), question, *answers)
    return sorted(games + doubtful)


class _Judge:
    """Gives a verdict on each row that has scores, from top to bottom."""

    def __init__(self, table: Table, players: Sequence[Column]) -> None:
        self._table, self._players = table, players
        left = [c for c in table.columns if c.position < players[0].position and c.kind != "ignore"]
        self._may_say_total = [*left, *table.of_kind(*LABEL_KINDS)]
        label_columns = table.of_kind(*LABEL_KINDS, "turn") or left
        self.labels = [
            " ".join(filter(None, cells))
            for cells in zip(*(column.cells for column in label_columns), strict=True)
        ] or [""] * len(table.row_numbers)
        self.rows_with_scores = _rows_with_scores(players)
        self._totals = self._rows_labelled_as_totals()
        labels = [self.labels[n] for n in self.rows_with_scores if n not in self._totals]
        filled = Counter(filter(None, labels))
        self._are_numbered = (
            2 * sum(n for text, n in filled.items() if _counts(text)) >= filled.total() > 0
        )
        forms = Counter(_words_of(label) for label in filled.elements())
        self._usual_words = max(forms, key=forms.__getitem__, default=())
        self._games: list[int] = []
        self._tally = Tally()  # It catches up with the games only when a row needs it.
        self._section_start = 0  # The first of the games below the last summary, gap or label.
        self._part_start = 0  # The first of the games below the last summary.
        self._has_an_unlabelled_game = self._is_below_a_summary = False
        self._last_rows = set(self.rows_with_scores[-_ROWS_AT_THE_END:])
        self._last_row = max(set(self.rows_with_scores) - self._totals, default=-1)

    def verdict_on(self, index: int) -> _Verdict:
        label = self._label_of(index)
        verdict = (
            _Verdict.GAME if label is _Label.USUAL else self._verdict_by_arithmetic(index, label)
        )
        if verdict is _Verdict.GAME:
            if self._is_below_a_summary:
                self._part_start = len(self._games)
            if self._is_below_a_summary or self._table.gaps[index] or label is not _Label.EMPTY:
                self._section_start = len(self._games)
            self._games.append(index)
            self._has_an_unlabelled_game |= label is _Label.EMPTY
        if verdict is not _Verdict.DOUBT:
            self._is_below_a_summary = verdict is _Verdict.SUMMARY
        return verdict

    def has_only_zeros(self, index: int) -> bool:
        return all(score_in(cell) == 0 for cell in self._cells(index).values() if cell)

    def _rows_labelled_as_totals(self) -> set[int]:
        totals = set()
        for column in [*self._may_say_total, self._players[0]]:
            words = {cell for cell in column.values if is_word_for_a_summary(cell)}
            totals |= (
                {n for n, cell in enumerate(column.cells) if cell in words} if words else set()
            )
        return totals

    def _label_of(self, index: int) -> _Label:
        label = self.labels[index]
        if self._table.is_row_given(index):
            return _Label.USUAL
        if index in self._totals:
            return _Label.TOTAL
        if not label:
            return _Label.EMPTY
        words = _words_of(label)
        if words and parts_of(label).kinds & {"total", "tally"}:
            return _Label.UNLIKE
        if not self._are_numbered:
            return _Label.UNUSUAL
        if not _counts(label):
            return _Label.UNLIKE
        return _Label.USUAL if words == self._usual_words else _Label.UNUSUAL

    def _verdict_by_arithmetic(self, index: int, label: _Label) -> _Verdict:
        if label is _Label.TOTAL:
            return _Verdict.SUMMARY
        scores = list(self._scores(index).values())
        is_possible = is_a_possible_game(scores) and not self._has_decimals(index)
        is_set_apart = self._is_below_a_summary and not self._table.gaps[index]
        if label is _Label.EMPTY and len(scores) == 1 and not self._has_decimals(index):
            return _Verdict.DOUBT
        if label is _Label.UNLIKE or not is_possible:
            if self._is_a_summary(index, is_possible=is_possible):
                return _Verdict.SUMMARY
            is_only_faulty = label is not _Label.UNLIKE and not self._is_below_a_summary
            return _Verdict.GAME if is_only_faulty else _Verdict.DOUBT
        # What is left could be a game, and its label does not say that it is none.
        if (
            self._is_below_a_summary
            and not _counts(self.labels[index])
            and (is_set_apart or label is _Label.EMPTY)
        ):
            is_a_summary = self._is_a_summary(index, is_possible=True)
            return _Verdict.SUMMARY if is_a_summary else _Verdict.DOUBT
        return self._verdict_on_a_possible_game(index, label, sum(scores))

    def _verdict_on_a_possible_game(self, index: int, label: _Label, worms: int) -> _Verdict:
        """Judge a row whose label is empty or unusual, and whose numbers could be a game's."""
        stands_out = self._are_numbered and not (
            label is _Label.EMPTY and self._has_an_unlabelled_game
        )
        cells = self._cells(index)
        if index in self._last_rows and len(self._games) > 1 and self._all_games().has_sums(cells):
            if index != self._last_row:
                return _Verdict.DOUBT if stands_out else _Verdict.GAME
            is_sure = stands_out or worms > _WORMS_OF_A_SMALL_GAME
            return _Verdict.SUMMARY if is_sure else _Verdict.DOUBT
        ends_a_section = self._table.gaps[index + 1 : index + 2] != [False]
        section = self._games[self._section_start :] if ends_a_section else []
        if len(section) > 1 and Tally(map(self._scores, section)).has_sums(cells):
            return _Verdict.DOUBT
        is_at_the_end = index in self._last_rows and len(self._games) >= _GAMES_THAT_PROVE_A_SUMMARY
        if stands_out and is_at_the_end and self._all_games().has_other_summary(cells):
            return _Verdict.DOUBT
        return _Verdict.GAME

    def _is_a_summary(self, index: int, *, is_possible: bool) -> bool:
        """Return whether the row sums up all games above it, or those of its own part."""
        cells, label = self._cells(index), self.labels[index]
        says_total = "total" in parts_of(label).kinds
        if self._is_one_players_total(index):
            return True
        for tally in self._tallies():
            if tally.has_sums(cells) and (tally.game_count > 1 or says_total):
                return True
            is_beyond_chance = tally.game_count >= _GAMES_THAT_PROVE_A_SUMMARY or says_total
            is_no_game = not is_possible and tally.game_count > 1
            if tally.has_other_summary(cells) and (is_beyond_chance or is_no_game):
                return True
        return False

    def _is_one_players_total(self, index: int) -> bool:
        """Return whether the row is a line of standings, with a player's name and one number."""
        names = (player.player_name or player.name for player in self._players)
        return len(self._scores(index)) == 1 and is_among(self.labels[index], names)

    def _tallies(self) -> list[Tally]:
        starts = {self._part_start, self._section_start} - {0}
        parts = [self._games[start:] for start in starts if len(self._games) - start <= 1000]
        return [self._all_games(), *(Tally(map(self._scores, part)) for part in parts)]

    def _all_games(self) -> Tally:
        self._tally.add(map(self._scores, self._games[self._tally.game_count :]))
        return self._tally

    def _cells(self, index: int) -> dict[Column, str]:
        return {player: player.cells[index] for player in self._players}

    def _scores(self, index: int) -> Scores:
        scores = {player: score_in(player.cells[index]) for player in self._players}
        return {player: score for player, score in scores.items() if score is not None}

    def _has_decimals(self, index: int) -> bool:
        return Content.NUMBER in map(content_of, self._cells(index).values())


def _rows_with_scores(players: Sequence[Column]) -> list[int]:
    """Return the indexes of the rows in which a player's cell has a digit or an error."""
    values = {cell for player in players for cell in player.values}
    scores = {cell for cell in values if has_digit(cell) or content_of(cell) is Content.ERROR}
    rows = zip(*(player.cells for player in players), strict=True)
    return [index for index, cells in enumerate(rows) if not scores.isdisjoint(cells)]


def _counts(label: str) -> bool:
    """Return whether the label has a number, a date or a weekday."""
    return label[:1].isdigit() or has_digit(label) or is_word_for("weekday", label)


def _words_of(label: str) -> tuple[str, ...]:
    """Return the words of a label, without its numbers, months and weekdays."""
    if label.isdigit() or not _LETTER.search(label):
        return ()
    return tuple(
        word
        for word in words_in(re.sub("[0-9]++", "0", label))
        if not (word[0].isdigit() or is_word_for("month", word) or is_word_for("weekday", word))
    )


def _answers(
    reading: Reading, table: Table, doubtful: list[int], games: list[int], summaries: list[int]
) -> list[Answer]:
    """Return the answers for the first doubtful row, and for all of them if there are several."""

    def choices(indexes: list[int], role: str) -> Choices:
        wanted = sorted(games + indexes) if role == "read" else games
        is_all = reading.is_only_table and indexes == doubtful and wanted and table.block.names
        is_one_run = is_all and not any(n < wanted[-1] for n in {*summaries, *doubtful} - {*wanted})
        if is_one_run and not (
            table.turned_from or table.grid.choices.rows or reading.left_out[len(summaries) :]
        ):
            numbers = range(table.block.first_row, table.row_numbers[wanted[-1]] + 1)
            return table.grid.choices.with_rows(table.grid.row_choices(numbers, "table"))
        return table.choices_for_rows(indexes, role)

    answers = [
        Answer(Phrase("it is a game"), choices(doubtful[:1], "read")),
        Answer(LEAVE_IT_OUT, choices(doubtful[:1], "ignore")),
    ]
    if len(doubtful) > 1:
        others = len(doubtful) - 1
        all_games = Phrase("it is a game, and so are those like it ({count})", count=others)
        no_games = Phrase("leave it out, with those like it ({count})", count=others)
        answers.append(Answer(all_games, choices(doubtful, "read")))
        answers.append(Answer(no_games, choices(doubtful, "ignore")))
    return answers
