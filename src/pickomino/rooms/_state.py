"""What a room holds. The other modules read and change it, and `Room` offers their work."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import attrs
from attrs.validators import instance_of, optional

from .._core.support.arguments import instance, shown, wrong_type
from .._core.values.errors import InvalidRulesError, PickominoError
from .._core.values.game import Game
from .._core.values.rules import Rules, to_rules
from ..bots import BOTS, Bot
from ..records import Record
from ._bots import to_bots
from ._errors import RoomError
from ._ledger import MOST_NEWS, Ledger, News, NewsType
from ._seats import Seat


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
        gave_up=tuple(number for number, seat in enumerate(players(room)) if is_given_up(seat)),
    )


def _first_records(room: RoomState) -> tuple[Record, ...]:
    record = None if room.mover else room.record
    return (record,) if record else ()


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
    stand_in: str = attrs.field(default="greedy", validator=instance_of(str))
    """The bot that plays for people."""
    bots: Mapping[str, Bot] = attrs.field(
        factory=lambda: BOTS, converter=to_bots, eq=False, repr=False
    )
    """The bots that can play here, by name: the :data:`~pickomino.bots.BOTS`, and any you give."""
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
    records: tuple[Record, ...] = attrs.field(
        default=attrs.Factory(_first_records, takes_self=True),
        validator=instance_of(tuple),
        repr=False,
    )
    """The :attr:`record` of each finished game, oldest first."""

    def __attrs_post_init__(self) -> None:
        playing = [self.stand_in, *(seat.bot for seat in self.seats if seat.bot is not None)]
        if any(bot not in self.bots for bot in playing):
            raise RoomError("unknown_bot")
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
        """The running or the last game, fit to hand out: it has no seed.

        Its tag ``round`` is its number. It says who gave up, and which turns a bot played for whom.
        """
        return self.game and record_of(self, self.game.without_seed(), self.resigned)

    @property
    def forfeited(self) -> tuple[int, ...]:
        """The players, from 0, who resigned, left or were removed while the game went on."""
        return tuple(seat for seat in self._ledger.gave_up if seat != self.resigned)

    @property
    def mover(self) -> Seat | None:
        """The seat whose turn it is; ``None`` unless a game is running."""
        if self.game is None or self.game.is_terminal() or self.resigned is not None:
            return None
        return self.seats[self.game.state.player]

    @property
    def is_paused(self) -> bool:
        """Whether the clock stands until someone seated makes a request."""
        return self._ledger.paused_at is not None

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


def is_given_up(seat: Seat) -> bool:
    return seat.has_left or seat.has_resigned


def record_of(room: RoomState, game: Game, resigned: int | None) -> Record:
    return Record(
        game,
        tags={"round": str(room.games_started)},
        comments=ledger_of(room).comments,
        resigned=resigned,
        forfeited=[seat for seat in room.forfeited if seat != resigned],
    )


def check_rule_names(room: RoomState) -> None:
    """A stored room knows a house rule by its name alone."""
    games = [record.game for record in room.records] + ([room.game] if room.game else [])
    named = {rule.name: rule for rule in room.rules.house_rules}
    for game in games:
        for rule in game.state.rules.house_rules:
            if named.setdefault(rule.name, rule) != rule:
                raise InvalidRulesError(
                    f"this room has played under another house rule named {shown(rule.name)}:"
                    " give the new one a name of its own"
                )


def next_version(room: AnyRoom, **fields: Any) -> AnyRoom:
    return attrs.evolve(room, version=room.version + 1, **fields)


def with_ledger(room: AnyRoom, **entries: Any) -> AnyRoom:
    return attrs.evolve(room, _ledger=attrs.evolve(ledger_of(room), **entries))


def with_news(room: AnyRoom, what: NewsType, seat: Seat) -> AnyRoom:
    news = News(type=what, version=room.version, name=seat.name, owner=seat.owner)
    return with_ledger(room, news=(*ledger_of(room).news, news)[-MOST_NEWS:])
