"""Playing in a room: starting a game, moving, asking a bot, and keeping each game's record."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import NamedTuple

import attrs

from .._core.support.arguments import instance, shown
from .._core.support.immutable import FrozenMap
from .._core.values.actions import Action, Ending
from .._core.values.errors import HouseRuleError, PickominoError
from .._core.values.game import Game, new_game
from .._core.values.state import State
from ..bots import BOTS, Bot
from ..records._record import STAND_IN_COMMENT, count_turns
from ._clock import note_move
from ._errors import RoomError
from ._seating import is_away
from ._state import (
    AnyRoom,
    RoomState,
    Seat,
    bookkeeping_of,
    make_record,
    next_version,
    occupied_seats,
    with_bookkeeping,
)

TIME_RAN_OUT = "time ran out"
_STATE_WITH_A_CHOICE = State.setup([[], []], kept="WWWW111")


class TurnSpan(NamedTuple):
    """Who played a turn, and the game's ply before its first action and after its last."""

    player: int
    start: int
    end: int


def next_players(
    room: RoomState, host: str | None, now: float, *, only_present: bool
) -> list[Seat]:
    """Return the seats that a game would have if the host started it now.

    Someone who is away is left out if a bot has been playing for them, or with `only_present`.
    """

    def is_left_out(seat: Seat) -> bool:
        """Return whether the next game leaves this seat out because its owner is away."""
        if seat.owner == host or not is_away(room, seat, now):
            return False
        return only_present or has_a_bot_been_playing(room, seat)

    return [seat for seat in occupied_seats(room) if not is_left_out(seat)]


def has_a_bot_been_playing(room: RoomState, seat: Seat) -> bool:
    """Return whether a bot has the seat, or played or finished its latest turn."""
    return seat.bot is not None or count_missed_turns(room, seat) > 0


def start_game(
    room: AnyRoom, players: Sequence[Seat], seed: int | None, now: float, *, only_present: bool
) -> AnyRoom:
    """Return the room with a new game among those seats. Its other seats wait for the next one.

    With `only_present`, the people are known to be there, so no stand-in stays for a rematch.
    """
    if room.game and room.mover:
        # All the people of the running game have given it up, and so the last of them ends it.
        room = keep_record(room, room.game, resigned=bookkeeping_of(room).gave_up[-1])
    first = _first_player(room, players)
    game = new_game([seat.name for seat in players], rules=room.rules, seed=seed, first=first)
    # A seat that was handed over before the room's first game was handed over for that game.
    ends_hand_overs = only_present and room.game is not None
    playing = [
        _taken_back(seat) if seat.has_resigned or (seat.owner and ends_hand_overs) else seat
        for seat in players
    ]
    waiting = [_taken_back(seat) for seat in occupied_seats(room) if seat not in players]
    seats, version = (*playing, *waiting), room.version + 1
    room = with_bookkeeping(
        room,
        seats_version=bookkeeping_of(room).seats_version if seats == room.seats else version,
        start_version=version,
        action_versions=(version,),
        paused_at=None,
        gave_up=(),
        comments=FrozenMap({}),
    )
    room = next_version(room, seats=seats, game=game, games_started=room.games_started + 1)
    return note_move(room, now, begins_a_turn=True)


def apply_action(room: AnyRoom, game: Game, action: Action, now: float) -> AnyRoom:
    """Return the room after that action in its game, with the game's record kept if it ends."""
    game = game.apply(action)
    room = next_version(room, game=game)
    versions = (*bookkeeping_of(room).action_versions, room.version)
    room = with_bookkeeping(room, action_versions=versions)
    room = note_move(room, now, begins_a_turn=isinstance(action, Ending))
    return keep_record(room, game) if game.is_terminal() else room


def apply_bots_action(room: AnyRoom, game: Game, bot: str, action: Action, now: float) -> AnyRoom:
    """Return the room after the action that the named bot chose in the room's running `game`.

    If the bot plays for a person, the turn gets a comment in the record that says why.
    """
    seat = room.seats[game.state.player]
    if seat.owner is not None:
        comments = dict(bookkeeping_of(room).comments)
        comment = f"{STAND_IN_COMMENT} ({bot}): {_why_a_bot_plays(seat)}"
        comments.setdefault(count_turns(game.apply(action)), comment)
        room = with_bookkeeping(room, comments=FrozenMap(comments))
    return apply_action(room, game, action, now)


def keep_record(room: AnyRoom, game: Game, resigned: int | None = None) -> AnyRoom:
    """Return the room with the record of a game that has just ended added to its records.

    `resigned` is the player, from 0, whose resignation ended the game, if there is one.
    """
    return attrs.evolve(room, records=(*room.records, make_record(room, game, resigned)))


def count_missed_turns(room: RoomState, seat: Seat) -> int:
    """Return how many of the seat's latest turns in a row a bot played or finished for it."""
    bots_turns = bookkeeping_of(room).comments
    if room.game is None or not bots_turns:
        return 0
    missed = 0
    for number, turn in turn_spans(room.game).items():
        if room.seats[turn.player].id == seat.id:
            missed = missed + 1 if number in bots_turns else 0
    return missed


@functools.lru_cache(maxsize=16)  # Every seat of every member's view asks about the same game.
def turn_spans(game: Game) -> dict[int, TurnSpan]:
    """Return each turn's player and its start and end ply, by the turn's number from 1.

    An unfinished last turn is included.
    """
    # `Game.turns` would also work out every event, which is too slow to do after each move.
    spans, number, state = {}, 1, game.start
    player, start = state.player, 0
    for ply, action in enumerate(game.history, start=1):
        state = state.apply(action)
        if isinstance(action, Ending) or ply == game.ply:
            spans[number] = TurnSpan(player, start, ply)
            number, player, start = number + 1, state.player, ply
    return spans


def check_bot_can_play(name: str, bots: Mapping[str, Bot]) -> None:
    """Raise if there is no bot of that name, or if it needs an extra that is not installed."""
    if instance(name, str, "a bot's name") not in bots:
        raise RoomError("unknown_bot")
    if name in BOTS:  # Try it now, so that it does not fail in the middle of a game.
        BOTS[name](_STATE_WITH_A_CHOICE, Random(0))


def ask_bot(room: RoomState, game: Game, bot: str, rng: Random) -> Action:
    """Return the action that the bot chooses. If it fails or cheats, raise an error naming it."""
    try:
        if bot in BOTS:  # A caller's own bots take only the state and the random numbers.
            built_in: Callable[..., Action] = BOTS[bot]
            action = built_in(game.state, rng, forfeited=room.forfeited)
        else:
            action = room.bots[bot](game.state, rng)
    except HouseRuleError:  # The rule is to blame, and not the bot that asked it.
        raise
    except (Exception, SystemExit) as error:
        raise PickominoError(f"the bot {shown(bot)} raised {error!r}") from error
    if action not in game.legal_actions():
        raise PickominoError(f"the bot {shown(bot)} chose {action!r}, which is not legal")
    return action


def _taken_back(seat: Seat) -> Seat:
    """Return a copy of the seat with no bot playing it and its resignation cleared."""
    return attrs.evolve(seat, has_resigned=False, bot=None)


def _first_player(room: RoomState, players: Sequence[Seat]) -> int:
    """Return the index in `players` of the seat that opens the next game.

    That is the first of them who sat after the last game's opener, or 0 if there was no game.
    """
    if room.game is None:
        return 0
    last = room.game.start.player
    others_in_turn = room.seats[last + 1 :] + room.seats[:last]
    # The last opener may have left and joined again, and should still not open twice running.
    last_name = room.seats[last].name
    first = next(seat for seat in others_in_turn if seat in players and seat.name != last_name)
    return players.index(first)


def _why_a_bot_plays(seat: Seat) -> str:
    """Return why a bot plays a person's seat, as an English clause like "the player had left"."""
    if seat.has_resigned:
        return "the player had resigned"
    if seat.was_removed:
        return "the host had removed the player"
    if seat.has_left:
        return "the player had left"
    return "the seat was handed over" if seat.bot else TIME_RAN_OUT
