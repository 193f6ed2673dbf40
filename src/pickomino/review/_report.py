"""The review of one game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import final

import attrs

from .._core.support.arguments import at_least, integer_in
from ..records import Record
from . import _chart, _page
from ._figures import Decision, Performance

_LEAST_COSTLY_LOSS = 0.0005  # Less would be shown as 0.0%.


@final
@attrs.frozen(kw_only=True)
class Report:
    """The review of one game. A notebook shows it as a page."""

    record: Record
    """The game, with its tags and comments. It holds the seed; the page and the chart do not."""
    chances: tuple[tuple[float, ...], ...]
    """Every seat's chance of winning, at the start and after each turn. The last are the record's
    result, if it has one."""
    decisions: tuple[Decision, ...]
    """Each action that had an alternative, in the order of play, unless a bot stood in."""
    players: tuple[Performance, ...]
    """By seat."""

    def costliest(self, count: int = 5, *, player: int | None = None) -> tuple[Decision, ...]:
        """Up to so many decisions that gave up 0.05% or more, the worst first.

        >>> from pickomino import review
        >>> review.analyse(new_game(2)).costliest()
        ()

        :param player: a seat, to get its decisions alone.
        """
        costly = [each for each in self.decisions if each.loss >= _LEAST_COSTLY_LOSS]
        if player is not None:
            seat = integer_in(player, 0, len(self.players) - 1, "the player")
            costly = [each for each in costly if each.player == seat]
        costly.sort(key=lambda decision: -decision.loss)
        return tuple(costly[: at_least(count, 0, "the count")])

    def outcome(self) -> tuple[str, ...]:
        """In English sentences: who won, who gave up, and for whom a bot stood in.

        >>> from pickomino import records, review
        >>> review.analyse(records.Record(new_game(["Ann", "Bob"]), resigned=0)).outcome()
        ('Won by Bob.', 'Ann resigned.')
        """
        return tuple(_outcome(self.record))

    def chart(self) -> str:
        """The course of the game as an SVG document, which has no words but the names.

        >>> from pickomino import review
        >>> review.analyse(new_game(2)).chart()
        '<svg ...</svg>'
        """
        return _chart.draw(self.chances, self.record.game.names)

    def html(self, *, player: int | None = None) -> str:
        """The whole review as one page that needs no network.

        >>> from pickomino import review
        >>> review.analyse(new_game(2)).html()
        '<!doctype html>...'

        :param player: a seat, to list its costliest moves alone.
        """
        return _page.page(self.record, self._body(player))

    def _repr_html_(self) -> str:
        return self._body(None)

    def _repr_svg_(self) -> str:
        return self.chart()

    def _body(self, player: int | None) -> str:
        overview = _page.overview(self.record, self.outcome(), self.chart(), self.players)
        return "\n".join(
            [*overview, *_page.moves(self.record, self.costliest(player=player), player)]
        )


def _outcome(record: Record) -> Iterator[str]:
    names, stand_ins = record.game.names, set(record.stand_in_turns)
    if result := record.result:
        yield f"Won by {' and '.join(names[seat] for seat in result.winners())}."
    else:
        yield "The game is not over."
    for seat in record.forfeited:
        yield f"{names[seat]} forfeited."
    if record.resigned is not None:
        yield f"{names[record.resigned]} resigned."
    seats = Counter(turn.player for turn in record.game.turns() if turn.number in stand_ins)
    for seat, count in sorted(seats.items()):
        turns = "1 turn, which is" if count == 1 else f"{count} turns, which are"
        yield f"For {names[seat]}, a bot played {turns} not judged."
