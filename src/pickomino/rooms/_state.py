"""The data of a room: its seats, its game, and the bookkeeping behind its requests.

The other modules are functions from one `RoomState` to the next. `Room` offers them as methods.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from numbers import Integral, Real
from typing import Any, Literal, TypeAlias, TypeVar, final, get_args

import attrs
from attrs.converters import optional as unless_none
from attrs.validators import deep_mapping, in_, instance_of, min_len, optional

from .._core.support.arguments import instance, shown, wrong_type
from .._core.support.immutable import FrozenMap
from .._core.values.errors import InvalidRulesError, PickominoError
from .._core.values.game import Game
from .._core.values.rules import Rules, to_rules
from ..bots import BOTS, Bot
from ..records import Record
from ._errors import RoomError

NewsType: TypeAlias = Literal[
    "joined",
    "left",
    "removed",
    "handed_over",
    "replaced",
    "taken_back",
    "timed_out",
    "resigned",
    "new_host",
]

_MAX_NEWS = 12
_IS_INTEGER = instance_of(int)
_IS_TIME = instance_of((int, float))


# These converters give exact built-in types, since some JSON encoders refuse NumPy's subclasses.


def to_text(text: str, what: str = "a name") -> str:
    """Return the text as a plain `str`. `what` names it in the error for any other type."""
    return str.__str__(instance(text, str, what))


def to_time(seconds: float) -> float:
    """Return a finite number of seconds as a plain `int` or `float`, or raise."""
    if type(seconds) not in (int, float):
        if isinstance(seconds, bool) or not isinstance(seconds, Real):
            raise wrong_type("a time", "a number of seconds", seconds)
        seconds = int(seconds) if isinstance(seconds, Integral) else float(seconds)
    if not -math.inf < seconds < math.inf:
        raise PickominoError("a time must be a finite number of seconds")
    return seconds


def _to_duration(seconds: float) -> float:
    """Return the seconds as a plain `int` or `float`, or raise unless finite and above 0."""
    seconds = to_time(seconds)
    if seconds <= 0:
        raise PickominoError("a span of time must be more than 0 seconds")
    return seconds


def with_built_in_bots(bots: Mapping[str, Bot]) -> Mapping[str, Bot]:
    """Check a caller's bots, and return them together with the library's own."""
    if bots is BOTS:
        return bots
    for name, bot in instance(bots, Mapping, "the bots").items():
        if not instance(name, str, "a bot's name").isprintable() or not name.strip():
            raise PickominoError(f"a bot cannot be named {shown(name)}")
        if not callable(bot):
            raise wrong_type(f"the bot {shown(name)}", "a function", bot)
        if BOTS.get(name, bot) is not bot:
            raise PickominoError(f"there is a bot named {shown(name)} already")
    own_bots = {to_text(name): bot for name, bot in bots.items() if name not in BOTS}
    # Every change to a room converts its fields again, and `BOTS` itself needs no check.
    return FrozenMap({**BOTS, **own_bots}) if own_bots else BOTS


@final
@attrs.frozen(kw_only=True)
class Seat:
    """One player's place in a room. It belongs to a person or to a bot."""

    id: int = attrs.field(validator=_IS_INTEGER)
    """The number by which requests name the seat. It never changes, and is never used again."""
    name: str = attrs.field(converter=to_text)
    """The player's name."""
    owner: str | None = attrs.field(default=None, converter=unless_none(to_text))
    """The member who may move for this seat, or ``None`` if the seat belongs to a bot."""
    bot: str | None = attrs.field(default=None, converter=unless_none(to_text))
    """The name of the bot that plays this seat now, for itself or in place of the owner."""
    has_resigned: bool = attrs.field(default=False, validator=instance_of(bool))
    """Whether the owner has given up the current game."""
    has_left: bool = attrs.field(default=False, validator=instance_of(bool))
    """Whether the seat has been freed. It stays in the room until the next game starts."""
    was_removed: bool = attrs.field(default=False, validator=instance_of(bool))
    """Whether the host freed the seat, in which case its owner cannot return to it."""

    def __attrs_post_init__(self) -> None:
        """Raise `PickominoError` if the seat has neither an owner nor a bot."""
        if self.owner is None and self.bot is None:
            raise PickominoError("a seat needs an owner or a bot")


@attrs.frozen(kw_only=True)
class News:
    """Something that happened to a seat, such as that its player joined or resigned."""

    type: NewsType = attrs.field(validator=in_(get_args(NewsType)))
    version: int = attrs.field(validator=_IS_INTEGER)
    # These are copied from the seat, which may be gone by the time that the news is read.
    name: str = attrs.field(validator=instance_of(str))
    owner: str | None = attrs.field(validator=optional(instance_of(str)))


@attrs.frozen(kw_only=True)
class Bookkeeping:
    """The private counters, times and news of a room. The field names are part of its storage."""

    next_seat: int = attrs.field(validator=_IS_INTEGER)
    """The id that the next new seat gets."""

    # A request is stale if its version is older than the last change to what it concerns.
    seats_version: int = attrs.field(validator=_IS_INTEGER)
    move_version: int = attrs.field(validator=_IS_INTEGER)
    start_version: int = attrs.field(validator=_IS_INTEGER)
    action_versions: tuple[int, ...] = attrs.field(validator=min_len(1))
    """The room's version when the game started, and then its version after each action."""

    moved_at: float | None = attrs.field(default=None, validator=optional(_IS_TIME))
    turn_began: float | None = attrs.field(default=None, validator=optional(_IS_TIME))
    paused_at: float | None = attrs.field(default=None, validator=optional(_IS_TIME))
    is_overdue: bool = attrs.field(default=False, validator=instance_of(bool))
    """Whether the mover's time has run out, so that the stand-in finishes this turn."""
    seen: Mapping[str, float] = attrs.field(
        default=FrozenMap({}), validator=deep_mapping(instance_of(str), _IS_TIME)
    )
    """The time of each member's last request."""
    news: tuple[News, ...] = ()

    gave_up: tuple[int, ...] = ()
    """The players, from 0, who resigned from this game or left it, in the order that they went."""
    comments: Mapping[int, str] = FrozenMap({})
    """The record's comment on each turn that a bot played for a person, by the turn's number."""


def _to_seats(seats: Iterable[Seat]) -> tuple[Seat, ...]:
    return tuple(instance(seat, Seat, "a seat") for seat in seats)


def _default_bookkeeping(room: RoomState) -> Bookkeeping:
    """Return the first counters for a room built without any, from its seats and its version."""
    return Bookkeeping(
        next_seat=max((seat.id for seat in room.seats), default=0) + 1,
        seats_version=room.version,
        move_version=room.version,
        start_version=room.version,
        action_versions=(room.version,),
        gave_up=players_who_gave_up(playing_seats(room)),
    )


def _default_records(room: RoomState) -> tuple[Record, ...]:
    """Return the record of the room's game if that game has ended, and otherwise no records."""
    record = None if room.mover else room.record
    return (record,) if record else ()


@attrs.frozen(kw_only=True)
class RoomState:
    """The fields and read-only properties of a `Room`."""

    rules: Rules = attrs.field(default=Rules(), converter=to_rules)
    """The rules of the next game. You may give a preset's name."""
    turn_limit: float | None = attrs.field(default=None, converter=unless_none(_to_duration))
    """The seconds after which a bot finishes a person's turn, or ``None`` for no limit."""
    away_after: float = attrs.field(default=120, converter=_to_duration)
    """The seconds without a request after which a member counts as away."""
    stand_in: str = attrs.field(default="greedy", converter=to_text)
    """The name of the bot that plays for people who leave, resign or run out of time."""
    bots: Mapping[str, Bot] = attrs.field(
        factory=lambda: BOTS, converter=with_built_in_bots, eq=False, repr=False
    )
    """The bots that can play here, by name: the :data:`~pickomino.bots.BOTS`, and any you give."""
    seats: tuple[Seat, ...] = attrs.field(default=(), converter=_to_seats)
    """The seats of the game's players in order, and then those that wait for the next game."""
    host: str | None = attrs.field(default=None, converter=unless_none(to_text))
    """The member who runs the room. The first to join becomes the host."""
    game: Game | None = attrs.field(default=None, validator=optional(instance_of(Game)))
    """The running game, or else the last one. It holds the seed, so do not hand it out."""
    games_started: int = attrs.field(default=0, validator=_IS_INTEGER)
    """How many games have been started in this room."""
    version: int = attrs.field(default=0, validator=_IS_INTEGER)
    """A number that grows with every change. A :meth:`visit` that changes nothing else keeps it."""
    _bookkeeping: Bookkeeping = attrs.field(
        default=attrs.Factory(_default_bookkeeping, takes_self=True),
        alias="_bookkeeping",
        repr=False,
    )
    records: tuple[Record, ...] = attrs.field(
        default=attrs.Factory(_default_records, takes_self=True),
        validator=instance_of(tuple),
        repr=False,
    )
    """The :attr:`record` of each finished game, oldest first."""

    def __attrs_post_init__(self) -> None:
        """Raise if the room's fields contradict each other.

        Its bots must be known and its seats' ids distinct. Its game needs a seed, and must have the
        first seats as its players.
        """
        bots_in_use = [self.stand_in, *(seat.bot for seat in self.seats if seat.bot is not None)]
        if any(bot not in self.bots for bot in bots_in_use):
            raise RoomError("unknown_bot")
        if len({seat.id for seat in self.seats}) < len(self.seats):
            raise PickominoError("two seats have the same id")
        if self.game and self.game.names != tuple(seat.name for seat in playing_seats(self)):
            raise PickominoError("the first seats must be the game's players")
        if self.game and self.game.seed is None:
            raise PickominoError("a room's game needs a seed, since nobody else throws the dice")

    @property
    def resigned(self) -> int | None:
        """The player, from 0, who ended a game for two by resigning, or ``None``."""
        seats = playing_seats(self)
        if len(seats) != 2:
            return None
        return next((player for player, seat in enumerate(seats) if seat.has_resigned), None)

    @property
    def record(self) -> Record | None:
        """The record of the running or the last game. It has no seed, so you may hand it out.

        Its tag ``round`` is the game's number. It also says who gave up, and which turns a bot
        played for a person.
        """
        if self.game is None:
            return None
        return make_record(self, self.game, self.resigned)

    @property
    def forfeited(self) -> tuple[int, ...]:
        """The players, from 0, who resigned, left or were removed while the game went on."""
        return tuple(player for player in self._bookkeeping.gave_up if player != self.resigned)

    @property
    def mover(self) -> Seat | None:
        """The seat whose turn it is, or ``None`` if no game is running."""
        if self.game is None or self.game.is_terminal() or self.resigned is not None:
            return None
        return self.seats[self.game.state.player]

    @property
    def is_paused(self) -> bool:
        """Whether the clock is stopped. The next request by someone seated restarts it."""
        return self._bookkeeping.paused_at is not None

    @property
    def bot_to_move(self) -> str | None:
        """The name of the bot that acts at the next :meth:`tick`, or ``None`` if no bot does."""
        if self.mover is None:
            return None
        if self.mover.bot:
            return self.mover.bot
        return self.stand_in if self._bookkeeping.is_overdue else None


AnyRoom = TypeVar("AnyRoom", bound=RoomState)


def bookkeeping_of(room: RoomState) -> Bookkeeping:
    """Return the room's private record of its version counters, clock times, visits and news."""
    return room._bookkeeping  # noqa: SLF001


def playing_seats(room: RoomState) -> tuple[Seat, ...]:
    """Return the seats of the running or the last game, including those that have been left."""
    return room.seats[: len(room.game.names)] if room.game else ()


def occupied_seats(room: RoomState) -> list[Seat]:
    """Return every seat that has not been left, whether it plays or waits for the next game."""
    return [seat for seat in room.seats if not seat.has_left]


def seats_owned_by(room: RoomState, who: str | None) -> list[Seat]:
    """Return the member's seats, without those that they have left."""
    return [seat for seat in occupied_seats(room) if who is not None and seat.owner == who]


def has_given_up(seat: Seat) -> bool:
    return seat.has_left or seat.has_resigned


def players_who_gave_up(seats: Iterable[Seat]) -> tuple[int, ...]:
    """Return the positions, from 0, of the seats whose players have resigned or left."""
    return tuple(player for player, seat in enumerate(seats) if has_given_up(seat))


def make_record(room: RoomState, game: Game, resigned: int | None) -> Record:
    """Return the game's record without its seed, with the room's forfeits and comments.

    `resigned` is the player, from 0, whose resignation ended the game, if there is one.
    """
    return Record(
        game.without_seed(),
        tags={"round": str(room.games_started)},
        comments=bookkeeping_of(room).comments,
        resigned=resigned,
        forfeited=[player for player in room.forfeited if player != resigned],
    )


def check_house_rule_names(room: RoomState) -> None:
    """Raise if two different house rules in the room's games or its next rules share a name."""
    # A stored room knows a house rule by its name alone.
    games = [record.game for record in room.records] + ([room.game] if room.game else [])
    rules_by_name = {rule.name: rule for rule in room.rules.house_rules}
    for game in games:
        for rule in game.state.rules.house_rules:
            if rules_by_name.setdefault(rule.name, rule) != rule:
                raise InvalidRulesError(
                    f"this room has played under another house rule named {shown(rule.name)}:"
                    " give the new one a name of its own"
                )


def next_version(room: AnyRoom, **fields: Any) -> AnyRoom:
    """Return the room with those fields changed, and its version raised by one."""
    return attrs.evolve(room, version=room.version + 1, **fields)


def with_bookkeeping(room: AnyRoom, **fields: Any) -> AnyRoom:
    """Return the room with those fields of its bookkeeping changed, at the same version."""
    return attrs.evolve(room, _bookkeeping=attrs.evolve(bookkeeping_of(room), **fields))


def with_news(room: AnyRoom, news_type: NewsType, seat: Seat) -> AnyRoom:
    """Return the room with one more item of news about the seat. Only the latest are kept."""
    news = News(type=news_type, version=room.version, name=seat.name, owner=seat.owner)
    return with_bookkeeping(room, news=(*bookkeeping_of(room).news, news)[-_MAX_NEWS:])
