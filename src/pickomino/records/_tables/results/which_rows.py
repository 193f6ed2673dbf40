"""Tell the games from the summaries, in a table with a column for each player."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto

from ...._core.words.language import Phrase
from ..._text.quoting import is_among
from ..choices import Choices
from ..doubts import LEAVE_IT_OUT, Answer
from ..words import LABEL_KINDS, SCORE_KINDS, is_word_for, meanings_of, parts_of, words_in
from .cells import Content, content_of, has_digit, has_digit_or_error, is_a_possible_game, score_in
from .reading import Reading
from .summaries import Scores, Tally
from .table import Column, Table
from .which_columns import rows_with_a_word_for_a_summary

_LETTER = re.compile(r"[^\W\d_]")
_ONLY_A_YEAR = re.compile(r"[^0-9]*+20[0-9]{2}(?:/[0-9]{2,4})?")  # As in "2025" or "May 2026".
_ROWS_AT_THE_END = 8  # So many summaries may stand below the games.
_SCORES_THAT_RULE_OUT_CHANCE = 6
_WORMS_OF_A_SMALL_GAME = 20
_LONGEST_SECTION = 1000


class _Label(Enum):
    """How a row's label compares with those of the games."""

    USUAL = auto()
    EMPTY = auto()
    UNUSUAL = auto()
    """It has other words than most, which may mean nothing, as in "5 Jan (final)"."""
    UNLIKE = auto()
    """It lacks the number or the date that the games have, or holds a word for a total."""
    TOTAL = auto()
    """All of it is a word for a total."""


class _Verdict(Enum):
    GAME = auto()
    SUMMARY = auto()
    DOUBT = auto()


def rows_of_games(reading: Reading, table: Table, players: Sequence[Column]) -> list[int]:
    """Return the indexes of the rows that may be games, in a table with a column for each player.

    Totals and other summaries are added to `reading.left_out`. Unclear rows are returned too, and a
    question about them is stored in `reading`.
    """
    with_scores = _rows_with_scores(players)
    labels = _Labels(table, players, with_scores)
    judge = _Judge(table, players, labels, with_scores)
    rows: dict[_Verdict, list[int]] = {verdict: [] for verdict in _Verdict}
    for index in with_scores:
        rows[judge.verdict_on(index)].append(index)
    games, doubtful = rows[_Verdict.GAME], rows[_Verdict.DOUBT]
    # A first row without a label may hold the sums of the games below it.
    if (
        games
        and labels.compare(games[0]) is _Label.EMPTY
        and judge.has_sums_of(games[0], games[1:])
    ):
        doubtful.append(games.pop(0))
    # Zeros may be a starting row, or formulas may have filled them in for games yet to come.
    for end in (-1, 0) if len(games) > 1 else ():
        while games and _are_zeros(players, games[end]) and not table.is_row_given(games[end]):
            doubtful.append(games.pop(end))
    reading.leave_out_rows(table, rows[_Verdict.SUMMARY], "summary")
    if doubtful:
        doubtful.sort()
        row = table.row_in_words(doubtful[0], labels.texts[doubtful[0]])
        answers = _answers(reading, table, doubtful, games)
        reading.ask(table.line_of(doubtful[0]), Phrase("is {row} a game?", row=row), *answers)
    return sorted(games + doubtful)


class _Labels:
    """The rows' labels, and what most of them look like."""

    def __init__(self, table: Table, players: Sequence[Column], indexes: Sequence[int]) -> None:
        """Collect each row's label, such as "Game 2", and find the rows labelled as totals.

        What a usual label looks like is learned from the rows at `indexes`, which have scores.
        """
        self._table = table
        on_the_left = [
            column
            for column in table.columns
            if column.position < players[0].position and column.kind != "ignore"
        ]
        columns = table.of_kind(*LABEL_KINDS, "turn") or on_the_left
        rows = zip(*(column.cells for column in columns), strict=True)
        self.texts = [" ".join(filter(None, row)) for row in rows] or [""] * len(table.row_numbers)
        self.totals = {
            index
            for column in {*on_the_left, *columns, players[0]}
            for index in rows_with_a_word_for_a_summary(column)
        }
        # Where a row has no label on its left, a word such as "wins" may stand on its right.
        on_the_right = [column for column in table.of_kind("") if column.holds_words]
        found = (n for column in on_the_right for n in rows_with_a_word_for_a_summary(column))
        self.totals |= {index for index in found if not self.texts[index]}
        self.totals |= _lines_of_standings([*columns, *players], players)
        if len(indexes) == 1 and set(meanings_of(self.texts[indexes[0]])[:1]) & set(SCORE_KINDS):
            self.totals, self.texts[indexes[0]] = set(), ""  # A lone row "Worms" sums up nothing.
        filled = [self.texts[n] for n in indexes if self.texts[n] and n not in self.totals]
        numbered = list(map(_has_a_number_or_day, filled))
        self.are_numbered = bool(filled) and (numbered[0] or 2 * sum(numbered) >= len(filled))
        """Whether the first label, or half of all, has a number, a date or a weekday."""
        years = sum(map(bool, map(_ONLY_A_YEAR.fullmatch, filled)))
        self._has_few_years = (
            2 * years < len(filled) and years <= _ROWS_AT_THE_END and "1999" not in filled
        )
        uses = Counter(map(_words_of, filled))
        self._usual_words = max(uses, key=uses.__getitem__, default=())

    def compare(self, index: int) -> _Label:
        """Return how the label of the row at `index`, such as "Game 2", compares with the rest."""
        text = self.texts[index]
        if self._table.is_row_given(index):
            return _Label.USUAL
        if index in self.totals:
            return _Label.TOTAL
        if not text:
            return _Label.EMPTY
        words = _words_of(text)
        if words and parts_of(text).kinds & {"total", "tally"}:
            return _Label.UNLIKE
        if self._has_few_years and _ONLY_A_YEAR.fullmatch(text):
            return _Label.UNLIKE
        if words != self._usual_words and self.are_numbered and _names_a_figure(text):
            return _Label.UNLIKE
        if not self.are_numbered:
            return _Label.UNUSUAL
        if not _has_a_number_or_day(text):
            return _Label.UNLIKE
        return _Label.USUAL if words == self._usual_words else _Label.UNUSUAL


class _Judge:
    """Gives a verdict on each row that has scores. It must be asked from top to bottom."""

    def __init__(
        self, table: Table, players: Sequence[Column], labels: _Labels, indexes: Sequence[int]
    ) -> None:
        """Prepare to sort the table's rows of scores, at `indexes`, into games and summaries."""
        self._table, self._players, self._labels = table, players, labels
        self._last_rows = [n for n in indexes if n not in labels.totals][-_ROWS_AT_THE_END:]
        self._games: list[int] = []
        self._tally = Tally()  # It catches up with the games only when a row needs it.
        self._part_start = 0  # The first of the games below the last summary.
        self._section_start = 0  # The first of the games below the last summary, gap or label.
        self._has_an_unlabelled_game = self._is_below_a_summary = False

    def verdict_on(self, index: int) -> _Verdict:
        """Return whether the row at `index` is a game, a summary or unclear, and remember it.

        The rows must be passed from top to bottom.
        """
        label = self._labels.compare(index)
        if label is _Label.USUAL:
            verdict = _Verdict.GAME
        elif label is _Label.TOTAL:
            verdict = _Verdict.SUMMARY
        else:
            verdict = self._verdict_by_arithmetic(index, label)
        if verdict is _Verdict.GAME:
            self._note_game(index, label)
        if verdict is not _Verdict.DOUBT:
            self._is_below_a_summary = verdict is _Verdict.SUMMARY
        return verdict

    def _note_game(self, index: int, label: _Label) -> None:
        """Remember the row at `index` as a game, and whether it starts a section of the table."""
        if self._is_below_a_summary:
            self._part_start = len(self._games)
        if self._is_below_a_summary or self._table.gaps[index] or label is not _Label.EMPTY:
            self._section_start = len(self._games)
        self._games.append(index)
        self._has_an_unlabelled_game |= label is _Label.EMPTY

    def _verdict_by_arithmetic(self, index: int, label: _Label) -> _Verdict:
        """Return whether a row is a game, a summary or unclear, judging by the games above."""
        scores = list(self._scores(index).values())
        has_decimals = Content.NUMBER in map(content_of, self._cells(index).values())
        is_possible = is_a_possible_game(scores) and not has_decimals
        # Below a summary, a game needs a number or a date to show that the games go on.
        is_suspect = label is _Label.UNLIKE or (
            self._is_below_a_summary and not _has_a_number_or_day(self._labels.texts[index])
        )
        if is_possible and not is_suspect:
            return self._verdict_on_a_likely_game(index, label, sum(scores))
        if self._is_a_summary(index, is_possible=is_possible):
            return _Verdict.SUMMARY
        is_a_stray_number = label is _Label.EMPTY and len(scores) == 1
        # Any other row is a faulty game, which gets an error of its own.
        return _Verdict.DOUBT if is_suspect or is_a_stray_number else _Verdict.GAME

    def _verdict_on_a_likely_game(self, index: int, label: _Label, worms: int) -> _Verdict:
        """Return GAME, SUMMARY or DOUBT for a row with possible scores but an empty or odd label.

        It is a game unless it also matches the sums or other statistics of the games above it.
        `worms` is the sum of its scores.
        """
        is_like_an_earlier_game = label is _Label.EMPTY and self._has_an_unlabelled_game
        stands_out = self._labels.are_numbered and not is_like_an_earlier_game
        is_at_the_end, cells = index in self._last_rows and len(self._games) > 1, self._cells(index)
        if is_at_the_end and self._all_games().has_sums(cells):
            if index == self._last_rows[-1]:
                is_sure = stands_out or worms > _WORMS_OF_A_SMALL_GAME
                return _Verdict.SUMMARY if is_sure else _Verdict.DOUBT
            return _Verdict.DOUBT if stands_out else _Verdict.GAME
        ends_a_section = self._table.gaps[index + 1 : index + 2] != [False]
        section = self._games[self._section_start :] if ends_a_section else []
        if len(section) > 1 and Tally(map(self._scores, section)).has_sums(cells):
            return _Verdict.DOUBT
        is_set_apart = stands_out or (label is _Label.EMPTY and self._table.gaps[index])
        if is_set_apart and is_at_the_end and self._is_nearly_a_summary(index):
            return _Verdict.DOUBT
        return _Verdict.GAME

    def _is_nearly_a_summary(self, index: int) -> bool:
        """Return whether the row at `index` holds the means, wins or such of the games above.

        The sums of all those games but the last count too.
        """
        tally, cells = self._all_games(), self._cells(index)
        is_a_figure = tally.has_other_summary(cells) or tally.has_rounded_means(cells)
        has_old_sums = self.has_sums_of(index, self._games[:-1])
        return has_old_sums or (is_a_figure and self._is_beyond_chance(tally))

    def has_sums_of(self, index: int, games: Sequence[int]) -> bool:
        """Return whether the row at `index` holds each player's sum over the rows `games`.

        It is false for fewer than two games.
        """
        return len(games) > 1 and all(
            (score_in(each.cells[index]) or 0) == sum(score_in(each.cells[n]) or 0 for n in games)
            for each in self._players
        )

    def _is_a_summary(self, index: int, *, is_possible: bool) -> bool:
        """Return whether the row at `index` holds sums or other statistics of the games above it.

        Those are all games, or the ones since the last summary, gap or label. If the row could also
        be a real game (`is_possible`), statistics other than sums need more evidence.
        """
        cells, says_total = self._cells(index), "total" in parts_of(self._labels.texts[index]).kinds
        starts = {self._part_start, self._section_start} - {0}
        parts = [self._games[n:] for n in starts if len(self._games) - n <= _LONGEST_SECTION]
        for tally in [self._all_games(), *(Tally(map(self._scores, part)) for part in parts)]:
            if tally.game_count < (1 if says_total else 2):
                continue
            is_no_chance = says_total or not is_possible or self._is_beyond_chance(tally)
            if tally.has_sums(cells) or (is_no_chance and tally.has_other_summary(cells)):
                return True
        return False

    def _is_beyond_chance(self, tally: Tally) -> bool:
        """Return whether the tally has too many scores for a row to match it by chance."""
        return tally.game_count * len(self._players) >= _SCORES_THAT_RULE_OUT_CHANCE

    def _all_games(self) -> Tally:
        """Return the players' sums and other statistics over all rows judged to be games so far."""
        self._tally.add(map(self._scores, self._games[self._tally.game_count :]))
        return self._tally

    def _cells(self, index: int) -> dict[Column, str]:
        return {player: player.cells[index] for player in self._players}

    def _scores(self, index: int) -> Scores:
        scores = {player: score_in(player.cells[index]) for player in self._players}
        return {player: score for player, score in scores.items() if score is not None}


def _rows_with_scores(players: Sequence[Column]) -> list[int]:
    """Return the indexes of the rows in which a player's cell has a digit, an error or "five"."""
    values = {cell for player in players for cell in player.values}
    scores = {cell for cell in values if has_digit_or_error(cell)}
    scores |= {cell for cell in values if is_word_for("score", cell)}
    rows = zip(*(player.cells for player in players), strict=True)
    return [index for index, cells in enumerate(rows) if not scores.isdisjoint(cells)]


def _lines_of_standings(columns: Sequence[Column], players: Sequence[Column]) -> set[int]:
    """Return the rows that have a player's name in one of these columns, and a single score."""
    names = [each.player for each in players]
    found = set()
    for column in columns:
        texts = (
            [cell for cell in column.values if cell[0].isalpha()]
            if column.contents[Content.TEXT]
            else []
        )
        if named := {cell for cell in texts if not has_digit(cell) and is_among(cell, names)}:
            found |= {index for index, cell in enumerate(column.cells) if cell in named}
    return {n for n in found if sum(has_digit(player.cells[n]) for player in players) == 1}


def _are_zeros(players: Sequence[Column], index: int) -> bool:
    return all(score_in(each.cells[index]) == 0 for each in players if each.cells[index])


def _has_a_number_or_day(label: str) -> bool:
    return label[:1].isdigit() or has_digit(label) or is_word_for("weekday", label)


def _names_a_figure(label: str) -> bool:
    """Return whether the label has a word such as "place" or "top", as "Top 3" has."""
    return not parts_of(label).kinds.isdisjoint(["place", "winner", "unsure"])


def _words_of(label: str) -> tuple[str, ...]:
    """Return the words of a row's label, without its numbers, months and weekdays."""
    if label.isdigit() or not _LETTER.search(label):
        return ()
    return tuple(
        word
        for word in words_in(re.sub("[0-9]++", "0", label))
        if not (word[0].isdigit() or is_word_for("month", word) or is_word_for("weekday", word))
    )


def _answers(reading: Reading, table: Table, doubtful: list[int], games: list[int]) -> list[Answer]:
    """Return the answers to offer for the question whether a table's row is a game.

    They read or ignore the first row in `doubtful`, or all of those if there are several. `games`
    are the indexes of the rows that surely are games.
    """

    def choices(indexes: list[int], role: str) -> Choices:
        """Return the reading options that "read" or "ignore" (`role`) the rows at these indexes."""
        wanted = sorted(games + indexes) if role == "read" else games
        simple = indexes == doubtful and _as_one_run(reading, table, wanted, doubtful)
        return simple or table.choices_for_rows(indexes, role)

    answers = [
        Answer(Phrase("it is a game"), choices(doubtful[:1], "read")),
        Answer(LEAVE_IT_OUT, choices(doubtful[:1], "ignore")),
    ]
    if others := len(doubtful) - 1:
        all_games = Phrase("it is a game, and so are those like it ({count})", count=others)
        no_games = Phrase("leave it out, with those like it ({count})", count=others)
        answers.append(Answer(all_games, choices(doubtful, "read")))
        answers.append(Answer(no_games, choices(doubtful, "ignore")))
    return answers


def _as_one_run(
    reading: Reading, table: Table, wanted: list[int], doubtful: list[int]
) -> Choices | None:
    """Return reading options with one range, such as `rows=(3, 14)`, that ends at the wanted rows.

    `wanted` and `doubtful` are row indexes. Return `None` if the range would include a summary or
    an unwanted doubtful row, or if the file has other tables or a choice of rows already.
    """
    grid = table.grid
    if not (wanted and reading.is_only_table) or table.turned_from or grid.choices.rows:
        return None
    last = table.row_numbers[wanted[-1]]
    unwanted = [table.row_numbers[index] for index in set(doubtful).difference(wanted)]
    unwanted += [part.rows[0] for part in reading.left_out if part.rows]
    if any(number < last for number in unwanted):
        return None
    return grid.choices.with_rows(grid.row_choices(range(table.block.first_row, last + 1), "table"))
