"""What a member is told."""

from __future__ import annotations

import bisect
from typing import TypedDict

from .. import wire
from .._core.support.hooks import PydanticField
from .._core.words.rules_text import format_rules
from ..records import Record
from ._clock import seconds_left
from ._ledger import News, NewsType
from ._permissions import is_kept_waiting, obstacle_to_a_start
from ._seating import free_seats, is_here, may_return
from ._seats import Seat
from ._state import RoomState, ledger_of, players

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
    may_return: bool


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
    is_paused: bool
    games_finished: int
    news: list[NewsView]
    is_backlog: bool
    game: wire.View | None


# On Python 3.11, Pydantic refuses the standard library's TypedDict unless it brings this hook.
_HOOK = "__get_pydantic_core_schema__"
for _shape in (SeatView, NewsView, RoomView):
    setattr(_shape, _HOOK, vars(PydanticField)[_HOOK])


def view_of(
    room: RoomState, who: str | None, now: float, since: int | None, language: str, with_game: bool
) -> RoomView:
    is_host, unseen = who is not None and who == room.host, _actions_since(room, since)
    seconds = seconds_left(room, now)
    news = [each for each in ledger_of(room).news if each.version > (since or 0)]
    return {
        "version": room.version,
        "rules": format_rules(room.rules),
        "turn_limit": room.turn_limit,
        "seats": [_seat_view(room, seat, who, now) for seat in room.seats],
        "free_seats": free_seats(room),
        "is_host": is_host,
        "may_start": is_host and not obstacle_to_a_start(room),
        "is_your_turn": bool(room.mover and not room.bot_to_move and room.mover.owner == who),
        "seconds_left": seconds,
        "is_paused": seconds is not None and room.is_paused,
        "games_finished": room.games_started - bool(room.mover),
        "news": [_news_view(each, who, language) for each in news],
        "is_backlog": unseen is None,
        "game": _game_view(room, unseen, language) if with_game else None,
    }


def _actions_since(room: RoomState, version: int | None) -> int | None:
    """How many there have been, if the version is one of this game."""
    versions = ledger_of(room).action_versions
    if room.game is None or version is None or not versions[0] <= version <= room.version:
        return None
    return len(versions) - bisect.bisect_right(versions, version)


def _seat_view(room: RoomState, seat: Seat, who: str | None, now: float) -> SeatView:
    is_person = seat.owner is not None
    may_ask = who is not None and who in (seat.owner, room.host)
    return {
        "id": seat.id,
        "name": seat.name,
        "bot": seat.bot,
        "is_person": is_person,
        "is_present": is_here(room, seat.owner, now),
        "is_yours": is_person and seat.owner == who and not seat.has_left,
        "is_host": is_person and seat.owner == room.host and not seat.has_left,
        "is_playing": seat in players(room),
        "has_resigned": seat.has_resigned,
        "has_left": seat.has_left,
        "may_hand_over": not (seat.bot or seat.has_resigned)
        and (may_ask or is_kept_waiting(room, who, seat, now)),
        "may_return": seat.owner == who and may_return(room, seat),
    }


def _news_view(news: News, who: str | None, language: str) -> NewsView:
    return {
        "type": news.type,
        "version": news.version,
        "name": news.name,
        "is_yours": who is not None and news.owner == who,
        "text": news.describe(language),
    }


def _game_view(room: RoomState, unseen: int | None, language: str) -> wire.View | None:
    if (game := room.game) is None:
        return None
    since: int | None
    if unseen is None:  # With a seed, an action is two plies at most.
        since = game.undo(_BACKLOG).ply if game.ply > 2 * _BACKLOG else 0
    else:  # One action is the usual case, and needs no search for its ply.
        since = None if unseen == 1 else game.undo(unseen).ply
    record = Record(game, resigned=room.resigned, forfeited=room.forfeited)
    return wire.view(record, since=since, language=language)
