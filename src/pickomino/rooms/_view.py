"""What a member is told."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypedDict

from .. import wire
from ._ledger import Ledger, NewsType

if TYPE_CHECKING:
    from ._room import Room

_BACKLOG = 80  # Actions that a member is told of on arriving.


class SeatView(TypedDict):
    """A seat as one member sees it. It does not give its owner away."""

    id: int
    name: str
    bot: str | None
    is_person: bool
    is_present: bool
    is_yours: bool
    is_host: bool
    is_playing: bool
    has_resigned: bool
    has_left: bool
    may_hand_over: bool


class NewsView(TypedDict):
    """Something that happened to a seat, with a sentence as its text."""

    type: NewsType
    version: int
    name: str
    is_yours: bool
    text: str


class RoomView(TypedDict):
    """A room as one member sees it. The game's players are the first seats, in order."""

    version: int
    rules: str
    turn_limit: float | None
    seats: list[SeatView]
    free_seats: int
    is_host: bool
    may_start: bool
    is_your_turn: bool
    seconds_left: float | None
    news: list[NewsView]
    is_backlog: bool
    game: wire.View | None


def news_since(version: int, ledger: Ledger, who: str | None, language: str) -> list[NewsView]:
    return [
        {
            "type": each.type,
            "version": each.version,
            "name": each.name,
            "is_yours": who is not None and each.owner == who,
            "text": each.describe(language),
        }
        for each in ledger.news
        if each.version > version
    ]


def game_view(room: Room, since_ply: int | None, language: str) -> wire.View | None:
    if (game := room.game) is None:
        return None
    if since_ply is None:  # With a seed, an action is two plies at most.
        since_ply = game.undo(_BACKLOG).ply if game.ply > 2 * _BACKLOG else 0
    seen = wire.view(game, since=since_ply, language=language)
    if room.resigned is not None:
        winners = [1 - room.resigned]
        seen.update({"phase": "over", "winners": winners, "legal_actions": [], "labels": {}})
    return seen
