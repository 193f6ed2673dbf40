"""Tell the players from the other columns, in a table with a column for each player."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from enum import Enum, auto

from ...._core.table import MAX_PLAYERS, MIN_PLAYERS
from ...._core.values.errors import ParseError
from ...._core.words.language import Phrase
from ..._text.quoting import comparable_name
from ..doubts import LEAVE_IT_OUT, Answer
from ..words import (
    LABEL_KINDS,
    SCORE_KINDS,
    is_near_a_known_word,
    is_word_for,
    meanings_of,
    names_this_game,
    parts_of,
)
from .cells import ALL_WORMS, Content, content_of, has_digit, is_a_list, is_counting, score_in
from .details import ask_whether_a_player
from .grid import TOO_LARGE
from .reading import Reading
from .summaries import games_that_agree, is_word_for_a_summary
from .table import Column, Table

# Such as "?", "IIII", "(4)", "ca. 4", "4+2" or "4 (31)".
_WRITTEN_SCORE = re.compile(r"\?|[I|]++|(?:\(|ca\.? ?|~)?[0-9]{1,2}(?![0-9]).{1,9}|ca\.? ?[0-9]")
_MOST_PLAYERS = 1000
_GAMES_THAT_PROVE_A_SUMMARY = 4
_ROWS_THAT_PROVE_A_COUNT = 5
_GAMES_SAMPLED = 100
# Numbers below a name of these kinds are unexpected, so the name may be a player's, as "Des" is.
_KINDS_WITHOUT_NUMBERS = ("dice", "move", "name", "first name", "comment", "how", "title", "site")


class _Summary(Enum):
    """How sure it is that a column is worked out from the players' scores."""

    NO = auto()
    MAYBE = auto()
    SURELY = auto()


def columns_of_players(reading: Reading, table: Table) -> list[Column]:
    """Return the table's columns that each hold one player's scores.

    Columns that prove to be totals get the kind "total". For an unclear column, a question for the
    user is stored in `reading`.
    """
    _read_players_in_longer_names(table)
    _find_a_first_column_of_labels(table)
    candidates = _candidates(table)
    if len(candidates) > _MOST_PLAYERS:
        raise ParseError(TOO_LARGE)
    indexes = _rows_not_labelled_as_totals(table, candidates)
    players: list[Column] = []
    for column in candidates:
        # A summary is about the players to its left, unless it stands before them all.
        others = candidates[1:] if column is candidates[0] else players
        summary = _as_a_summary(table, column, others, indexes, is_last=column is candidates[-1])
        if summary is _Summary.SURELY:
            column.kind = "total"
        elif column.is_given or _ask_if_unsure(reading, table, column, summary, players, indexes):
            players.append(column)
    return players


def without_an_oversized_column(
    reading: Reading, table: Table, players: list[Column], games: Sequence[int]
) -> list[Column]:
    """Return the players' columns, without one that gives the games more worms than there are.

    That must be so in a third of the rows at the indexes `games`. A question is then stored in
    `reading`, which offers to leave out any one column that would mend all those games.
    """
    sample = games[:_GAMES_SAMPLED]
    scores = {each: [score_in(each.cells[index]) or 0 for index in sample] for each in players}
    totals = [sum(game) for game in zip(*scores.values(), strict=True)]
    too_large = [n for n, total in enumerate(totals) if total > ALL_WORMS]
    is_often = 0 < len(sample) <= 3 * len(too_large)
    if not is_often or len(players) <= MIN_PLAYERS or table.of_kind("rules"):
        return players
    # Most people put other figures after the players, so the last column is the first suspect.
    suspects = [
        column
        for column in reversed(players)
        if not column.is_given
        and all(totals[n] - scores[column][n] <= ALL_WORMS for n in too_large)
    ]
    if not suspects:
        return players
    question = Phrase(
        "with {column}, the scores add up to more worms than the game has. Is it a player?",
        column=table.column_in_words(suspects[0]),
    )
    answers = [
        Answer(LEAVE_IT_OUT, table.choices_for_columns(suspects[:1], "ignore")),
        Answer(Phrase("it is a player"), table.choices_for_columns(suspects, "player")),
    ]
    for other in suspects[1:MAX_PLAYERS]:
        label = Phrase("leave out {column} instead", column=table.column_in_words(other))
        answers.append(Answer(label, table.choices_for_columns([other], "ignore")))
    reading.ask(table.line_of_column(suspects[0]), question, *answers)
    return [player for player in players if player is not suspects[0]]


# What the names say


def _read_players_in_longer_names(table: Table) -> None:
    """Mark a column "Ann worms" as the player Ann's, and "Ann total" or "Ann place" as no player.

    This sets `player` and `kind` on the table's columns.
    """
    for kind in SCORE_KINDS:  # Where a table has both worms and points, the worms count.
        columns = [
            column
            for column in table.of_kind("", "player", kind)
            if parts_of(column.name).kinds == {kind} and parts_of(column.name).rest
        ]
        if len(columns) >= MIN_PLAYERS:
            for column in columns:
                column.kind = "player" if column.is_given else ""
                column.player = (
                    parts_of(column.name).rest.removesuffix("'s").removesuffix("\u2019s")
                )
            _mark_other_figures_of(table, columns)
            break
    players = {
        comparable_name(column.player)
        for column in table.of_kind("", "player")
        if column.number_count
    }
    for column in table.of_kind("", "place", *SCORE_KINDS):
        kinds, rest, _ = parts_of(column.name)
        if kinds and rest and column.player == column.name and comparable_name(rest) in players:
            column.kind = next((kind for kind in ("total", "place") if kind in kinds), "other")


def _mark_other_figures_of(table: Table, players: Sequence[Column]) -> None:
    """Give the kind "other" to columns such as "Ann best throw", if each player has one."""
    by_figure: defaultdict[str, list[Column]] = defaultdict(list)
    names = {column.player for column in players}
    for column in set(table.of_kind("")).difference(players):
        words = column.name.split()
        for length in range(1, len(words)):
            if " ".join(words[:length]) in names:
                by_figure[" ".join(words[length:])].append(column)
    for figure, columns in by_figure.items():
        if len(columns) == len(players) and not parts_of(figure).kinds & {"total", "place"}:
            for column in columns:
                column.kind = "other"


def _find_a_first_column_of_labels(table: Table) -> None:
    """Give the kind "number" to a first column whose numbers plainly label the games."""
    first = table.columns[0]
    if first.kind or not first.holds_numbers:
        return
    counts = is_counting(cell for cell in first.cells if cell[:1].isdigit())
    is_long = len(first.values) == first.number_count >= _ROWS_THAT_PROVE_A_COUNT
    signs = [counts, not first.holds_possible_scores, content_of(first.name) is not Content.TEXT]
    if (counts and is_long) or sum(signs) > 1:
        first.kind = "number"


def _candidates(table: Table) -> list[Column]:
    """Return the columns that may be players, from left to right."""
    unknown = (column.position for column in table.of_kind("") if column.holds_numbers)
    first_player = next(unknown, table.columns[-1].position + 1)
    found = {
        c for c in table.columns if _has_a_players_numbers(table, c, c.position < first_player)
    }
    positions = [column.position for column in found]
    between = range(min(positions, default=0), max(positions, default=0))
    return [
        column
        for column in table.columns
        if column in found
        or (
            found
            and _has_words_for_scores(column, bool(table.turned_from) or column.position in between)
        )
    ]


def _has_a_players_numbers(table: Table, column: Column, is_before_the_players: bool) -> bool:
    """Return whether a column's header and numbers allow it to be one player's scores.

    `is_before_the_players` says that it stands left of the first column that is likely a player's.
    """
    if column.is_given:
        return column.kind == "player"
    if column.kind in ("", *SCORE_KINDS):
        has_only_errors = set(column.contents) == {Content.ERROR}
        is_first = column is table.columns[0]
        has_numbers = column.number_count > (column.contents[Content.DATE] if is_first else 0)
        return has_numbers or has_only_errors
    if column.kind in _KINDS_WITHOUT_NUMBERS:
        return column.holds_numbers and column.holds_possible_scores
    # A known word of up to three letters, such as "N" or "Win", may be a name or initials too.
    is_short = len(column.name) <= 3 and column.name.isalpha()
    return (
        is_short
        and column.holds_possible_scores
        and not _is_plainly_a_label(column, is_before_the_players)
    )


def _is_plainly_a_label(column: Column, is_before_the_players: bool) -> bool:
    """Return whether a column with a short header such as "No" surely numbers the games.

    It does if its numbers count up, or if it stands left of the players' columns and its header has
    more than one letter.
    """
    if column.kind not in LABEL_KINDS:
        return False
    numbers = [cell for cell in column.cells if score_in(cell) is not None]
    return is_counting(numbers) or (is_before_the_players and len(column.name) > 1)


def _has_words_for_scores(column: Column, is_between_players: bool) -> bool:
    """Return whether a column without numbers has words that may stand for a player's scores."""
    words = [cell for cell in column.values if content_of(cell) is Content.TEXT]
    if column.kind or not column.name or not words or is_near_a_known_word(column.name):
        return False
    if all(map(meanings_of, words)):
        return False  # They label their rows, as "worms" does.
    if all(is_word_for("score", word) or _WRITTEN_SCORE.fullmatch(word) for word in words):
        return True
    if all(is_a_list(f"{word}, {word}") for word in words):
        return True  # Each cell has a guest's name and score, as "Cy 12" has.
    are_plain_words = all(word.isalpha() and word.islower() for word in words)
    return are_plain_words and (is_between_players or len(column.cells) == 1)


def _has_an_odd_name(column: Column) -> bool:
    """Return whether the header is empty, a number, nearly a known word, or names Pickomino."""
    if column.player != column.name:
        return False
    is_no_word = content_of(column.name) in (
        Content.EMPTY,
        Content.SCORE,
        Content.NUMBER,
        Content.DATE,
    )
    is_known = is_near_a_known_word(column.name) or names_this_game(column.name)
    return is_no_word or bool(column.kind) or is_known


# What the numbers say


def _rows_not_labelled_as_totals(table: Table, candidates: Sequence[Column]) -> list[int]:
    labels = set(table.columns).difference(candidates, table.of_kind("comment", "winner"))
    totals = {index for column in labels for index in rows_with_a_word_for_a_summary(column)}
    return [index for index in range(len(table.row_numbers)) if index not in totals]


def rows_with_a_word_for_a_summary(column: Column) -> list[int]:
    words = set(filter(is_word_for_a_summary, column.values))
    return [index for index, cell in enumerate(column.cells) if cell in words] if words else []


def _as_a_summary(
    table: Table, column: Column, others: Sequence[Column], indexes: Sequence[int], *, is_last: bool
) -> _Summary:
    """Return NO, MAYBE or SURELY: is the column a sum, mean or the like of the columns `others`?

    The rows at `indexes` are compared. `is_last` says that no possible player stands to its right.
    """
    if column.is_given:
        return _Summary.NO
    measure, game_count = games_that_agree(column, others, indexes)
    if not game_count:
        return _Summary.NO
    says_total = "total" in parts_of(column.name).kinds
    # In a turned table, this is the last row of the sheet, with no label and the sums.
    is_a_row_of_sums = table.turned_from and is_last and not column.name and measure == "sum"
    # Players who tie, or who both have no worms, agree with the highest or the lowest by chance.
    may_be_chance = measure in ("highest", "lowest", "count", "margin") and not (
        _has_an_odd_name(column) or len(column.values) >= _GAMES_THAT_PROVE_A_SUMMARY
    )
    if (
        says_total
        or is_a_row_of_sums
        or (game_count >= _GAMES_THAT_PROVE_A_SUMMARY and not may_be_chance)
    ):
        return _Summary.SURELY
    if measure == "sum":
        is_suspect = game_count > 1 or is_last
    else:
        is_suspect = game_count > 1 and column.position > others[0].position
    return _Summary.MAYBE if is_suspect and any(map(score_in, column.values)) else _Summary.NO


def _ask_if_unsure(
    reading: Reading,
    table: Table,
    column: Column,
    summary: _Summary,
    players: Sequence[Column],
    indexes: Sequence[int],
) -> bool:
    """Return whether a column is probably a player's, and store a question in `reading` if unsure.

    `summary` says whether it may be computed from other columns. `players` are the columns accepted
    so far, and `indexes` the rows that may be games.
    """
    in_words = table.column_in_words(column)
    is_repeated = any(column.player == player.player for player in players)
    is_no_player = not column.name or is_repeated or _is_unlike_scores(column, indexes)
    texts = [cell for cell in column.values if content_of(cell) is Content.TEXT]
    has_other_digits = not column.number_count and any(map(has_digit, texts))
    if summary is _Summary.MAYBE:
        question = Phrase(
            "is {column} a player, or is it worked out from the other scores?", column=in_words
        )
        ask_whether_a_player(reading, table, column, question)
    elif table.is_hidden(column):
        question = Phrase("{column} is hidden. Is it a player?", column=in_words)
        ask_whether_a_player(reading, table, column, question)
    elif (
        is_no_player
        or has_other_digits
        or _has_an_odd_name(column)
        or _counts_the_games(table, column)
        or _follows_the_sum_of(players, table, column, indexes)
    ):
        ask_whether_a_player(reading, table, column)
    return not is_no_player


def _follows_the_sum_of(
    players: Sequence[Column], table: Table, column: Column, indexes: Sequence[int]
) -> bool:
    """Return whether a column of totals, which adds up only `players`, stands before `column`."""
    between = range(players[-1].position, column.position) if players else range(0)
    totals = [total for total in table.of_kind("total") if total.position in between]
    return bool(totals) and games_that_agree(totals[0], players, indexes)[0] == "sum"


def _counts_the_games(table: Table, column: Column) -> bool:
    """Return whether the column runs 1, 2, 3 and so on for too long to be chance."""
    fewest = 2 if column is table.columns[0] else _GAMES_THAT_PROVE_A_SUMMARY
    if len(column.values) < fewest or len(column.values) != column.values.total():
        return False
    numbers = [score for score in map(score_in, column.cells) if score is not None]
    return len(numbers) >= fewest and numbers == list(range(1, len(numbers) + 1))


def _is_unlike_scores(column: Column, indexes: Sequence[int]) -> bool:
    """Return whether in these rows the column has many decimals, or numbers too high for worms."""
    if column.holds_possible_scores and not column.contents[Content.NUMBER]:
        return False
    in_games = Column(column.name, column.position, [column.cells[index] for index in indexes])
    has_many_decimals = in_games.contents[Content.NUMBER] > max(1, len(indexes) // 4)
    return bool(in_games.number_count) and (has_many_decimals or not in_games.holds_possible_scores)
