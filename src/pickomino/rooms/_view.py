"""The view of a room: all that one member is told, as plain JSON values."""

from __future__ import annotations

import bisect
from typing import TypedDict

from .. import wire
from .._core.support.hooks import PydanticField
from .._core.values.game import Game
from .._core.words.language import Phrase
from .._core.words.rules_text import format_rules
from ..records import Record
from . import _clock as clock
from . import _seating as seating
from ._permissions import is_kept_waiting, why_no_game_can_start
from ._play import TIME_RAN_OUT, TurnSpan, count_missed_turns, next_players, turn_spans
from ._state import (
    News,
    NewsType,
    RoomState,
    Seat,
    bookkeeping_of,
    playing_seats,
)

_BACKLOG_ACTIONS = 80  # How many of the game's actions a member is told of on arriving.


class SeatView(TypedDict):
    """A seat as one member sees it. It does not say which member owns the seat."""

    id: int
    name: str
    bot: str | None
    is_person: bool
    is_present: bool
    is_away: bool
    is_yours: bool
    is_host: bool
    is_playing: bool
    has_resigned: bool
    has_left: bool
    missed_turns: int
    may_hand_over: bool
    may_return: bool


class NewsView(TypedDict):
    """Something that happened to a seat. Its ``text`` says so in a sentence."""

    type: NewsType
    version: int
    name: str
    is_yours: bool
    text: str


class BotTurnView(TypedDict):
    """A turn that a bot played or finished for a person. Its ``text`` says so in a sentence."""

    turn: int
    player: int
    is_yours: bool
    first_event: int | None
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
    seconds_until_hand_over: float | None
    is_paused: bool
    games_finished: int
    news: list[NewsView]
    bot_turns: list[BotTurnView]
    is_backlog: bool
    game: wire.View | None


# On Python 3.11, Pydantic refuses the standard library's TypedDict unless it brings this hook.
_HOOK = "__get_pydantic_core_schema__"
for _shape in (SeatView, NewsView, BotTurnView, RoomView):
    setattr(_shape, _HOOK, vars(PydanticField)[_HOOK])


def make_view(
    room: RoomState, who: str | None, now: float, since: int | None, language: str, with_game: bool
) -> RoomView:
    """Return the room as member `who` sees it, as JSON values: its seats, clock, news and game.

    The news and events are those after the room's version `since`, or the recent ones for `None`.
    Unless `with_game` is true, the key `game` is `None`.
    """
    is_host = who is not None and who == room.host
    persons_turn = room.mover if not room.bot_to_move else None
    seconds_left = clock.seconds_left(room, now)
    unseen_actions = _count_actions_since(room, since)
    news = [each for each in bookkeeping_of(room).news if each.version > (since or 0)]
    return {
        "version": room.version,
        "rules": format_rules(room.rules),
        "turn_limit": room.turn_limit,
        "seats": [_seat_view(room, seat, who, now) for seat in room.seats],
        "free_seats": seating.count_free_seats(room),
        "is_host": is_host,
        "may_start": is_host and _may_start(room, who, now),
        "is_your_turn": persons_turn is not None and persons_turn.owner == who,
        "seconds_left": seconds_left,
        "seconds_until_hand_over": clock.seconds_until_stalled(room, now) if persons_turn else None,
        "is_paused": seconds_left is not None and room.is_paused,
        "games_finished": room.games_started - bool(room.mover),
        "news": [_news_view(each, who, language) for each in news],
        "bot_turns": _bot_turn_views(room, who, unseen_actions, language),
        "is_backlog": unseen_actions is None,
        "game": _game_view(room, unseen_actions, language) if with_game else None,
    }


def _count_actions_since(room: RoomState, version: int | None) -> int | None:
    """Return how many actions the room's game has had since the room was at that version.

    Return `None` if there is no version or no game, or if the version is not from this game.
    """
    versions = bookkeeping_of(room).action_versions
    if room.game is None or version is None or not versions[0] <= version <= room.version:
        return None
    return len(versions) - bisect.bisect_right(versions, version)


def _last_seen_ply(game: Game, unseen_actions: int | None) -> int:
    """Return the game's ply before its last `unseen_actions` actions, which a viewer has missed.

    For `None`, which means a newcomer, go back `_BACKLOG_ACTIONS` actions, or to 0 in a short game.
    """
    if unseen_actions is not None:
        return game.undo(unseen_actions).ply
    if game.ply > 2 * _BACKLOG_ACTIONS:  # With a seed, an action is two plies at most.
        return game.undo(_BACKLOG_ACTIONS).ply
    return 0


def _game_view(room: RoomState, unseen_actions: int | None, language: str) -> wire.View | None:
    """Return the room's game as JSON values, or `None` before the first game.

    The events are those of the last `unseen_actions` actions, or the recent ones for `None`.
    """
    if room.game is None:
        return None
    # One unseen action is the usual case. It is `wire.view`'s default, which needs no search.
    since = None if unseen_actions == 1 else _last_seen_ply(room.game, unseen_actions)
    record = Record(room.game, resigned=room.resigned, forfeited=room.forfeited)
    return wire.view(record, since=since, language=language)


def _may_start(room: RoomState, host: str | None, now: float) -> bool:
    """Return whether a game could start now: two seats would play, and no game is in the way.

    `host` is the member who would start it, and is dealt in even if away.
    """
    players = next_players(room, host, now, only_present=False)
    return why_no_game_can_start(room, players) is None


def _seat_view(room: RoomState, seat: Seat, who: str | None, now: float) -> SeatView:
    """Return the seat's name and status as a JSON dict, with what the viewer `who` may do to it."""
    is_person = seat.owner is not None
    is_owner_or_host = who is not None and who in (seat.owner, room.host)
    is_played_by_its_owner = not (seat.bot or seat.has_resigned)
    return {
        "id": seat.id,
        "name": seat.name,
        "bot": seat.bot,
        "is_person": is_person,
        "is_present": seating.is_here(room, seat.owner, now),
        "is_away": seat.owner != who and seating.is_away(room, seat, now),
        "is_yours": is_person and seat.owner == who and not seat.has_left,
        "is_host": is_person and seat.owner == room.host and not seat.has_left,
        "is_playing": seat in playing_seats(room),
        "has_resigned": seat.has_resigned,
        "has_left": seat.has_left,
        "missed_turns": count_missed_turns(room, seat),
        "may_hand_over": is_played_by_its_owner
        and (is_owner_or_host or is_kept_waiting(room, who, seat, now)),
        "may_return": seat.owner == who and seating.may_return(room, seat),
    }


def _news_view(news: News, who: str | None, language: str) -> NewsView:
    """Return an item of news, such as a join, as a JSON dict with a sentence, for viewer `who`."""
    name = news.name
    sentences: dict[NewsType, Phrase] = {
        "joined": Phrase("{name} sits down", name=name),
        "left": Phrase("{name} leaves the table", name=name),
        "removed": Phrase("The host has removed {name}", name=name),
        "handed_over": Phrase("{name} lets a bot play", name=name),
        "replaced": Phrase("The seat of {name} has been handed to a bot", name=name),
        "taken_back": Phrase("{name} is playing again", name=name),
        "timed_out": Phrase("Time is up for {name}, so a bot finishes the turn", name=name),
        "resigned": Phrase("{name} resigns the game", name=name),
        "new_host": Phrase("{name} is now the host", name=name),
    }
    return {
        "type": news.type,
        "version": news.version,
        "name": name,
        "is_yours": who is not None and news.owner == who,
        "text": sentences[news.type].say(language),
    }


def _bot_turn_views(
    room: RoomState, who: str | None, unseen_actions: int | None, language: str
) -> list[BotTurnView]:
    """Return a JSON dict for each turn that a bot played or finished for a person in this game.

    Each has a sentence for the viewer `who`, and the index at which the turn begins among the
    events of the last `unseen_actions` actions, or among the recent events for `None`.
    """
    game, comments = room.game, bookkeeping_of(room).comments
    if game is None or not comments:
        return []
    last_seen_ply = _last_seen_ply(game, unseen_actions)
    views: list[BotTurnView] = []
    for number, turn in turn_spans(game).items():
        if number not in comments:
            continue
        seat = room.seats[turn.player]
        if comments[number].endswith(TIME_RAN_OUT):
            sentence = Phrase("A bot finishes this turn for {name}: time ran out", name=seat.name)
        else:
            sentence = Phrase("A bot plays this turn for {name}", name=seat.name)
        views.append(
            {
                "turn": number,
                "player": turn.player,
                "is_yours": who is not None and seat.owner == who,
                "first_event": _index_of_first_event(game, turn, last_seen_ply),
                "text": sentence.say(language),
            }
        )
    return views


def _index_of_first_event(game: Game, turn: TurnSpan, last_seen_ply: int) -> int | None:
    """Return the index of the turn's first event among the game's events after `last_seen_ply`.

    Return 0 if the turn was under way at that ply, and `None` if it had ended.
    """
    if turn.end <= last_seen_ply:
        return None
    if turn.start <= last_seen_ply:
        return 0
    return len(wire.view(game.at(turn.start), since=last_seen_ply)["events"])
