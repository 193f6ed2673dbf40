"""Tell by arithmetic whether a row or a column only sums up the scores in others."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import TypeAlias

from ..words import SCORE_KINDS, meanings_of, parts_of
from .cells import ALL_WORMS, has_digit, number_in, score_in
from .table import Column

Scores: TypeAlias = Mapping[Column, int]
"""The scores of one game, by the columns of those who played."""

_SUMMARY_KINDS = frozenset(["total", "tally", "place", "winner", *SCORE_KINDS])
_MEASURES_OF_A_GAME: dict[str, Callable[[Sequence[int]], float]] = {
    "sum": sum,
    "highest": max,
    "lowest": min,
    "count": len,
    "mean": lambda scores: sum(scores) / len(scores),
    "margin": lambda scores: max(scores) - sorted(scores)[-2],
}


@lru_cache(maxsize=2**10)
def is_word_for_a_summary(label: str) -> bool:
    """Return whether the whole label is words such as "Total", "Wins" or "Average worms"."""
    if label.isdigit():
        return False
    if meanings := meanings_of(label):
        return meanings[0] in _SUMMARY_KINDS
    kinds, rest, _ = parts_of(label)
    counts_wins = kinds > {"winner"} and not has_digit(label)
    return not rest and (counts_wins or not kinds.isdisjoint(["total", "tally"]))


class Tally:
    """The sums, extremes, counts and wins of each player over some games."""

    def __init__(self, games: Iterable[Scores] = ()) -> None:
        self.game_count = 0
        self._sums: Counter[Column] = Counter()
        self._counts: Counter[Column] = Counter()
        self._wins: Counter[Column] = Counter()
        self._sole_wins: Counter[Column] = Counter()
        self._highest: dict[Column, int] = {}
        self._lowest: dict[Column, int] = {}
        self.add(games)

    def add(self, games: Iterable[Scores]) -> None:
        """Count these games into each player's sum, highest, lowest, number of games and wins."""
        for game in games:
            self.game_count += 1
            best = max(game.values(), default=0)
            winners = [player for player, score in game.items() if score == best]
            self._wins.update(winners)
            self._sole_wins.update(winners if len(winners) == 1 else ())
            for player, score in game.items():
                self._sums[player] += score
                self._counts[player] += 1
                self._highest[player] = max(score, self._highest.get(player, score))
                self._lowest[player] = min(score, self._lowest.get(player, score))

    def has_sums(self, cells: Mapping[Column, str]) -> bool:
        """Return whether each player's cell holds their sum over the games counted so far."""
        return self._agrees(cells, self._sums)

    def has_other_summary(self, cells: Mapping[Column, str]) -> bool:
        """Return whether the players' cells all hold one statistic of the games counted so far.

        That is their mean, highest or lowest score, their number of games or wins, or their rank.
        """
        means = {player: self._sums[player] / count for player, count in self._counts.items()}
        sums = self._sums.values()
        ranks = {
            player: 1 + sum(other > own for other in sums) for player, own in self._sums.items()
        }
        summaries = (
            means,
            self._highest,
            self._lowest,
            self._counts,
            self._wins,
            self._sole_wins,
            ranks,
        )
        return any(self._agrees(cells, summary) for summary in summaries)

    def has_rounded_means(self, cells: Mapping[Column, str]) -> bool:
        """Return whether each player's cell holds their mean score so far, as a whole number."""
        means = {each: int(self._sums[each] / count + 0.5) for each, count in self._counts.items()}
        return self._agrees(cells, means)

    def _agrees(self, cells: Mapping[Column, str], summary: Mapping[Column, float]) -> bool:
        """Return whether each player's cell shows their number in `summary`; a blank means 0."""
        return all(_is_rounded(cell, summary.get(player, 0)) for player, cell in cells.items())


def games_that_agree(
    column: Column, players: Sequence[Column], indexes: Sequence[int]
) -> tuple[str, int]:
    """Return which statistic of the players' scores a column holds, and in how many distinct games.

    The statistic is such as "sum", "highest" or "running sum". It must match in every row at
    `indexes` in which the column has a number. Otherwise the result is `("", 0)`.
    """
    for name, measure in _MEASURES_OF_A_GAME.items() if len(players) > 1 else ():
        if count := _count_agreeing(_measured(column, players, indexes, measure)):
            return name, count
    for player in players:
        sums = accumulate(score_in(player.cells[index]) or 0 for index in indexes)
        rows = ((column.cells[n], total, total) for n, total in zip(indexes, sums, strict=True))
        if count := _count_agreeing(rows):
            return "running sum", count
    return "", 0


def _measured(
    column: Column,
    players: Sequence[Column],
    indexes: Sequence[int],
    measure: Callable[[Sequence[int]], float],
) -> Iterator[tuple[str, float | None, object]]:
    """Yield for each row at `indexes` the column's cell, `measure(scores)` and the players' scores.

    Rows with more worms than exist are skipped. With fewer than two scores the measure is `None`,
    and the row is yielded only if the cell has a score other than 0.
    """
    for index in indexes:
        cells = (player.cells[index] for player in players)
        scores = tuple(score for score in map(score_in, cells) if score is not None)
        if sum(scores) > ALL_WORMS:
            continue  # It may be a row of totals that has no label.
        if len(scores) > 1:
            yield column.cells[index], measure(scores), scores
        elif score_in(column.cells[index]):
            yield column.cells[index], None, scores


def _count_agreeing(rows: Iterable[tuple[str, float | None, object]]) -> int:
    """Return how many distinct games show the expected number, or 0 if any shows another.

    Each row is a cell, the number expected in it, and a key for the game. Cells without a number
    are skipped.
    """
    games = set()
    for cell, expected, game in rows:
        if number_in(cell) is None:
            continue
        if expected is None or not _is_rounded(cell, expected):
            return 0
        games.add(game)
    return len(games)


def _is_rounded(cell: str, exact: float) -> bool:
    """Return whether the cell shows this number, exactly or rounded to one or more decimals."""
    decimals = len(cell.replace(",", ".").partition(".")[2])
    tolerance = 0.51 / 10 ** min(decimals, 9) if decimals else 0
    return abs((number_in(cell) or 0) - exact) <= tolerance
