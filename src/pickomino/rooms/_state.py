"""What a room holds. The other modules read and change it, and `Room` offers their work."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any, TypeVar

import attrs
from attrs.validators import instance_of, optional

from .._core.support.arguments import instance, wrong_type
from .._core.values.errors import PickominoError
from .._core.values.game import Game
from .._core.values.rules import Rules, to_rules
from ..records import Record
from ._ledger import MOST_NEWS, Ledger, News, NewsType
from ._seats import Seat, to_bot


def to_time(seconds: float) -> float:
    if isinstance(seconds, bool) or not isinstance(seconds, int | float):
        raise wrong_type("a time", "a number of seconds", seconds)
    if not -math.inf < seconds < math.inf:
        raise PickominoError("a time must be a finite number of seconds")
    return seconds


def _to_span(seconds: float) -> float:
    if to_time(seconds) <= 0:
        raise PickominoError("a span of time must be more than 0 seconds")
    return seconds


def _to_seats(seats: Iterable[Seat]) -> tuple[Seat, ...]:
    return tuple(instance(seat, Seat, "a seat") for seat in seats)


def _first_ledger(room: RoomState) -> Ledger:
    return Ledger(
        next_seat=max((seat.id for seat in room.seats), default=0) + 1,
        seats_version=room.version,
        move_version=room.version,
        start_version=room.version,
        action_versions=(room.version,),
    )


@attrs.frozen(kw_only=True)
class RoomState:
    rules: Rules = attrs.field(default=Rules(), converter=to_rules)
    """The rules of the next game; a preset's name will do."""
    turn_limit: float | None = attrs.field(
        default=None, converter=attrs.converters.optional(_to_span)
    )
    """The seconds after which a bot finishes a person's turn, if there is a limit."""
    away_after: float = attrs.field(default=120, converter=_to_span)
    """The seconds without a request after which a member is away."""
    stand_in: str = attrs.field(default="greedy", converter=to_bot)
    """The bot that plays for people."""
    seats: tuple[Seat, ...] = attrs.field(default=(), converter=_to_seats)
    """The game's players in order, and then those who wait for the next game."""
    host: str | None = attrs.field(default=None, validator=optional(instance_of(str)))
    """The member who runs the room: at first, whoever joins first."""
    game: Game | None = attrs.field(default=None, validator=optional(instance_of(Game)))
    """The running or the last game. It holds the seed."""
    games_started: int = attrs.field(default=0, validator=instance_of(int))
    """How many there have been."""
    version: int = attrs.field(default=0, validator=instance_of(int))
    """It grows with every change but a mere :meth:`visit`."""
    _ledger: Ledger = attrs.field(
        default=attrs.Factory(_first_ledger, takes_self=True), alias="_ledger", repr=False
    )

    def __attrs_post_init__(self) -> None:
        if len({seat.id for seat in self.seats}) < len(self.seats):
            raise PickominoError("two seats have the same id")
        if self.game and self.game.names != tuple(seat.name for seat in players(self)):
            raise PickominoError("the first seats must be the game's players")
        if self.game and self.game.seed is None:
            raise PickominoError("a room's game needs a seed, since nobody else throws the dice")

    @property
    def resigned(self) -> int | None:
        """The player, from 0, whose resigning has ended a game for two."""
        if len(players(self)) != 2:
            return None
        return next((n for n, seat in enumerate(players(self)) if seat.has_resigned), None)

    @property
    def record(self) -> Record | None:
        """The game, fit to hand out: it has no seed, and says if a player has resigned."""
        return self.game and Record(self.game.without_seed(), resigned=self.resigned)

    @property
    def mover(self) -> Seat | None:
        """The seat whose turn it is; ``None`` unless a game is running."""
        if self.game is None or self.game.is_terminal() or self.resigned is not None:
            return None
        return self.seats[self.game.state.player]

    @property
    def bot_to_move(self) -> str | None:
        """The bot that the next :meth:`tick` lets act, if any."""
        if (mover := self.mover) is None:
            return None
        return mover.bot or (self.stand_in if self._ledger.is_overdue else None)


AnyRoom = TypeVar("AnyRoom", bound=RoomState)


def ledger_of(room: RoomState) -> Ledger:
    return room._ledger  # noqa: SLF001


def players(room: RoomState) -> tuple[Seat, ...]:
    return room.seats[: len(room.game.names)] if room.game else ()


def staying(room: RoomState) -> list[Seat]:
    return [seat for seat in room.seats if not seat.has_left]


def seats_of(room: RoomState, who: str | None) -> list[Seat]:
    return [seat for seat in staying(room) if who is not None and seat.owner == who]


def next_version(room: AnyRoom, **fields: Any) -> AnyRoom:
    return attrs.evolve(room, version=room.version + 1, **fields)


def with_ledger(room: AnyRoom, **entries: Any) -> AnyRoom:
    return attrs.evolve(room, _ledger=attrs.evolve(ledger_of(room), **entries))


def with_news(room: AnyRoom, what: NewsType, seat: Seat) -> AnyRoom:
    news = News(type=what, version=room.version, name=seat.name, owner=seat.owner)
    return with_ledger(room, news=(*ledger_of(room).news, news)[-MOST_NEWS:])
