"""The review of one game."""

from __future__ import annotations

from collections import Counter
from typing import Literal, final

import attrs

from .._core.support.arguments import at_least, integer_in
from ..records import Record
from . import _chart, _page
from ._figures import Decision, Performance, is_costly, worst_first


@final
@attrs.frozen(kw_only=True)
class Report:
    """The review of one game. A notebook shows it as a page."""

    record: Record
    """The game, with its tags and comments. It holds the seed; the page and the chart do not."""
    chances: tuple[tuple[float, ...], ...]
    """Every seat's chance of winning, at the start and after each turn. The last are the record's
    result, if it has one. Under ``"standing"`` there are no chances, and this is empty."""
    decisions: tuple[Decision, ...]
    """Each action that had an alternative, in the order of play, unless a bot stood in."""
    players: tuple[Performance, ...]
    """Each seat's skill and luck."""
    objective: Literal["win", "standing"] = "win"
    """``"win"`` if losses and luck are chances of winning. Under house rules it is ``"standing"``,
    and they are worms of lead."""
    leads: tuple[tuple[float, ...], ...] = ()
    """The lead in worms of every seat's side over its rivals' mean, at the start and after each
    turn. A side that is behind has a negative lead."""

    @property
    def forfeited_by_turn(self) -> tuple[tuple[int, ...], ...]:
        """The seats that had forfeited, at the start of the game and after each turn."""
        return self.record.forfeited_by_turn

    def costliest(self, count: int = 5, *, player: int | None = None) -> tuple[Decision, ...]:
        """Return up to ``count`` of the decisions that gave up most, the worst first.

        A loss below 0.05%, or below 0.005 worms, is never listed.

        >>> from pickomino import review
        >>> review.analyse(new_game(2)).costliest()
        ()

        :param player: a seat, to get its decisions alone.
        """
        costly = list(filter(is_costly, self.decisions))
        if player is not None:
            seat = integer_in(player, 0, len(self.players) - 1, "the player")
            costly = [each for each in costly if each.player == seat]
        costly.sort(key=worst_first)
        return tuple(costly[: at_least(count, 0, "the count")])

    def outcome(self) -> tuple[str, ...]:
        """Return English sentences on how the game ended, and on the turns that bots stood in for.

        The first are those of :meth:`Record.outcome <pickomino.records.Record.outcome>`.

        >>> from pickomino import records, review
        >>> review.analyse(records.Record(new_game(["Ann", "Bob"]), resigned=0)).outcome()
        ('Ann gave up.', 'Bob wins as the last player in the game.')
        """
        record = self.record
        sentences = list(record.outcome() or ["The game is not over"])
        stand_ins = set(record.stand_in_turns)
        seats = Counter(turn.player for turn in record.game.turns() if turn.number in stand_ins)
        for seat, count in sorted(seats.items()):
            turns = "1 turn, which is" if count == 1 else f"{count} turns, which are"
            sentences.append(f"For {record.game.names[seat]}, a bot played {turns} not judged")
        # One that ends by quoting a house rule's sentence has its full stop already.
        return tuple(each if each.endswith('."') else f"{each}." for each in sentences)

    def chart(self) -> str:
        """Return the course of the game as an SVG document, which has no words but the names.

        It shows the :attr:`chances`, or under ``"standing"`` the :attr:`leads`.

        >>> from pickomino import review
        >>> review.analyse(new_game(2)).chart()
        '<svg ...</svg>'
        """
        if self.objective == "win":
            return _chart.draw_chances(self.chances, self.record.game.names)
        return _chart.draw_leads(self.leads, self.record.game.names)

    def html(self, *, player: int | None = None) -> str:
        """Return the whole review as one HTML page that needs no network.

        >>> from pickomino import review
        >>> review.analyse(new_game(2)).html()
        '<!doctype html>...'

        :param player: a seat, to list its costliest moves alone.
        """
        return _page.whole_page(_page.title_of(self.record), _page.body_for_game(self, player))

    def _repr_html_(self) -> str:
        return _page.body_for_game(self, None)

    def _repr_svg_(self) -> str:
        return self.chart()
