"""A room, and the requests that change it."""

# ruff: noqa: SLF001  # A request goes through several rooms, and calls the private methods of each.

from __future__ import annotations

import math
from collections.abc import Iterable
from random import Random
from typing import Any, final

import attrs
from attrs.validators import instance_of, optional

from .._core.support.arguments import instance, integer, wrong_type
from .._core.support.immutable import FrozenMap
from .._core.values.actions import Action, Ending
from .._core.values.errors import PickominoError
from .._core.values.game import Game, new_game
from .._core.values.house_rule import HouseRule
from .._core.values.rules import Rules, to_rules
from .._core.words.moves import parse_move
from .._core.words.rules_text import format_rules
from ..bots import BOTS
from ..records import Record
from . import _data
from ._errors import RoomError, RoomReason
from ._ledger import MOST_NEWS, Ledger, News, NewsType
from ._seats import Seat, check_name, name_for_a_bot, to_bot, working
from ._view import RoomView, SeatView, game_view, news_since

_MOST_SEATS = 7


def _to_time(seconds: float) -> float:
    if isinstance(seconds, bool) or not isinstance(seconds, int | float):
        raise wrong_type("a time", "a number of seconds", seconds)
    if not -math.inf < seconds < math.inf:
        raise PickominoError("a time must be a finite number of seconds")
    return seconds


def _to_span(seconds: float) -> float:
    if _to_time(seconds) <= 0:
        raise PickominoError("a span of time must be more than 0 seconds")
    return seconds


def _to_seats(seats: Iterable[Seat]) -> tuple[Seat, ...]:
    return tuple(instance(seat, Seat, "a seat") for seat in seats)


def _first_ledger(room: Room) -> Ledger:
    return Ledger(
        next_seat=max((seat.id for seat in room.seats), default=0) + 1,
        seats_version=room.version,
        move_version=room.version,
        start_version=room.version,
    )


@final
@attrs.frozen(kw_only=True)
class Room:
    """Seats, a host and one game after another. Each request gives a new room, or raises.

    In every request, ``who`` is any text by which you know a member, and ``now`` is the time in
    seconds. ``seat`` is a :attr:`Seat.id`; without it, the member's own seats are meant.
    ``version`` is the :attr:`version` that the member saw, and makes a stale request fail.

    >>> from pickomino import rooms
    >>> room = rooms.Room(rules="quick").join("a", "Ann", now=0).add_bot("a", "greedy", now=1)
    >>> room.start("a", now=2).game.names
    ('Ann', 'Robo 1')
    """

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
        if self.game and self.game.names != tuple(seat.name for seat in self._players):
            raise PickominoError("the first seats must be the game's players")
        if self.game and self.game.seed is None:
            raise PickominoError("a room's game needs a seed, since nobody else throws the dice")

    @property
    def resigned(self) -> int | None:
        """The player, from 0, whose resigning has ended a game for two."""
        if len(self._players) != 2:
            return None
        return next((n for n, seat in enumerate(self._players) if seat.has_resigned), None)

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

    def visit(self, who: str, *, now: float) -> Room:
        """Note that someone is here, if only to watch. Every other request does that too."""
        ledger, now = self._ledger, _to_time(now)
        seen = {each: time for each, time in ledger.seen.items() if self._is_here(each, now)}
        seen[instance(who, str, "a member")] = now
        ledger = attrs.evolve(ledger, seen=FrozenMap(seen))
        if ledger.moved_at is None:
            ledger = attrs.evolve(ledger, moved_at=now, turn_began=now)
        return attrs.evolve(self, _ledger=ledger)._with_a_host(now)

    def join(self, who: str, name: str, *, now: float) -> Room:
        """Take a seat, which during a game is for the next one. A member may have several.

        Whoever has left a game and joins under the same name gets their seat back.
        """
        room, name = self.visit(who, now=now), instance(name, str, "the name").strip()
        own = next((seat for seat in room.seats if (seat.owner, seat.name) == (who, name)), None)
        if own is None:
            return room._with_new_seat(name, owner=who)._with_a_host(now)
        if not own.has_left:
            return room
        room._check_room_for(name)
        back = attrs.evolve(own, has_left=False, bot=own.bot if own.has_resigned else None)
        return room._with_seat(back, "joined")._with_a_host(now)

    def add_bot(
        self, who: str, bot: str, *, now: float, name: str | None = None, version: int | None = None
    ) -> Room:
        """As the host, seat one of the :data:`~pickomino.bots.BOTS`.

        :param name: by default ``Robo 1`` and so on. If that bot has it already, nothing changes.
        """
        room = self._for_the_host(who, now)
        room._check_seats(version)
        name = name_for_a_bot(room.seats) if name is None else instance(name, str, "the name")
        wanted = (None, working(bot), name.strip())
        if any((seat.owner, seat.bot, seat.name) == wanted for seat in room._staying):
            return room
        return room._with_new_seat(name.strip(), bot=bot)

    def leave(
        self, who: str, seat: int | None = None, *, now: float, version: int | None = None
    ) -> Room:
        """Free a seat, as its owner or the host. A bot plays it until a running game ends."""
        room = self.visit(who, now=now)
        room._check_seats(version)
        if seat is not None and room._is_gone(seat):
            return room
        for each in room._meant(who, seat):
            room._check_owner_or_host(who, each)
            left = attrs.evolve(each, has_left=True, bot=each.bot or room.stand_in)
            room = room._with_seat(left, "left" if each.owner == who else "removed")
        return room._with_a_host(now)

    def hand_over(
        self,
        who: str,
        seat: int | None = None,
        *,
        now: float,
        bot: str | None = None,
        version: int | None = None,
    ) -> Room:
        """Let a bot play a person's seat, until it is taken back.

        Its owner and the host may ask. So may anyone seated, if it has not moved for
        :attr:`away_after` seconds of its turn.

        :param bot: by default, the :attr:`stand_in`.
        """
        room, bot = self.visit(who, now=now), self.stand_in if bot is None else bot
        room._check_seats(version)
        for each in room._meant(who, seat):
            if not room._is_kept_waiting(who, each, now):
                room._check_owner_or_host(who, each)
            _check_is_a_persons(each)
            handed = attrs.evolve(each, bot=working(bot))
            room = room._with_seat(handed, "handed_over" if each.owner == who else "replaced")
        return room

    def take_back(
        self, who: str, seat: int | None = None, *, now: float, version: int | None = None
    ) -> Room:
        """Undo :meth:`hand_over`, as the seat's owner or the host."""
        room = self.visit(who, now=now)
        room._check_seats(version)
        for each in room._meant(who, seat):
            room._check_owner_or_host(who, each)
            _check_is_a_persons(each)
            room = room._with_seat(attrs.evolve(each, bot=None), "taken_back")
        return room

    def set_rules(self, who: str, rules: Rules | str, *, now: float) -> Room:
        """As the host, choose the rules of the next game."""
        room, rules = self._for_the_host(who, now), to_rules(rules)
        return room if rules == room.rules else room._changed(rules=rules)

    def set_turn_limit(self, who: str, seconds: float | None, *, now: float) -> Room:
        """As the host, set or lift the limit. A running turn gets the whole of the new one."""
        room = self._for_the_host(who, now)
        if seconds == room.turn_limit:
            return room
        return room._changed(turn_limit=seconds)._noting(turn_began=now)

    def start(
        self, who: str, *, now: float, seed: int | None = None, version: int | None = None
    ) -> Room:
        """As the host, start a game. The next seat opens each new one.

        A running game can be replaced only if all its people have resigned or left.

        :param seed: for tests. Never let a player choose it.
        """
        room = self._for_the_host(who, now)
        if obstacle := room._obstacle_to_a_start():
            raise RoomError(obstacle)
        room._check_fresh(version, room._ledger.start_version, "stale_version")
        seats = [
            attrs.evolve(seat, has_resigned=False, bot=None) if seat.has_resigned else seat
            for seat in room._staying
        ]
        names, first = [seat.name for seat in seats], room.games_started % len(seats)
        game = new_game(names, rules=room.rules, seed=seed, first=first)
        room = room._changed(seats=seats, game=game, games_started=room.games_started + 1)
        if room.seats != self.seats:
            room = room._noting(seats_version=room.version)
        return room._noting(start_version=room.version)._moved(now, begins_a_turn=True)

    def move(
        self, who: str, action: Action | str, *, now: float, version: int | None = None
    ) -> Room:
        """Make a move for one's own seat. It is stale only if the game has moved.

        :param action: an action, or words for :func:`~pickomino.parse_move`.
        :raises IllegalActionError: if the rules forbid it.
        :raises ParseError: if the words name no move.
        """
        room = self.visit(who, now=now)
        room._check_fresh(version, room._ledger.move_version, "stale_version")
        game, mover = room._running_for(who)
        if room.bot_to_move:
            raise RoomError("bots_turn")
        if mover.owner != who:
            raise RoomError("not_your_turn")
        action = parse_move(game, action) if isinstance(action, str) else action
        return room._after(game, action, now)

    def resign(
        self, who: str, seat: int | None = None, *, now: float, version: int | None = None
    ) -> Room:
        """Give up this game, and stay for the next. A game for two ends; else a bot plays on."""
        room = self.visit(who, now=now)
        room._check_fresh(version, room._ledger.start_version, "stale_version")
        for each in room._meant(who, seat):
            if each.owner != who:
                raise RoomError("not_your_seat")
            if each.has_resigned:
                continue
            room._running_for(who)
            if each not in room._players or each.has_left:
                if seat is None:
                    continue
                raise RoomError("not_seated")
            bot = each.bot if len(room._players) == 2 else each.bot or room.stand_in
            room = room._with_seat(attrs.evolve(each, has_resigned=True, bot=bot), "resigned")
            if room.resigned is not None:
                return room._moved(now, begins_a_turn=True)
        return room

    def tick(self, *, now: float, rng: Random | None = None) -> Room:
        """Do what nobody has to ask for. If nothing is due, the :attr:`version` stays.

        It replaces a host who is away. Then it lets a bot make one action, or else notes that a
        turn's time is up. Call it about once a second, which also sets the bots' pace.
        """
        room = self._with_a_host(_to_time(now))
        if room.game and (bot := room.bot_to_move):
            return room._after(room.game, BOTS[bot](room.game.state, rng or Random()), now)
        if room.mover and room._seconds_left(now) == 0:
            return room._changed()._noting(is_overdue=True)._telling("timed_out", room.mover)
        return room

    def view(
        self, who: str | None, *, now: float, since: Room | None = None, language: str = "en"
    ) -> RoomView:
        """All that a member needs, as plain JSON values. It holds no seed and no ``who``.

        :param who: ``None`` for what anyone may see.
        :param since: the room as the member saw it last, to give the news and events after that.
            Without it, the view has the recent ones.
        """
        now, is_host = _to_time(now), who is not None and who == self.host
        ply = None
        if since and since.game and since.games_started == self.games_started:
            ply = since.game.ply
        return {
            "version": self.version,
            "rules": format_rules(self.rules),
            "turn_limit": self.turn_limit,
            "seats": [self._seat_view(number, who, now) for number in range(len(self.seats))],
            "free_seats": _MOST_SEATS - len(self._staying),
            "is_host": is_host,
            "may_start": is_host and not self._obstacle_to_a_start(),
            "is_your_turn": bool(self.mover and not self.bot_to_move and self.mover.owner == who),
            "seconds_left": self._seconds_left(now),
            "news": news_since(since.version if since else 0, self._ledger, who, language),
            "is_backlog": ply is None,
            "game": game_view(self, ply, language),
        }

    def to_dict(self) -> dict[str, object]:
        """The whole room as plain JSON values, for storage. They hold the seed and each ``who``."""
        return _data.written(self, self._ledger)

    @classmethod
    def from_dict(cls, data: object, *, house_rules: Iterable[HouseRule] = ()) -> Room:
        """The room that :meth:`to_dict` gave, in this release or an earlier one.

        :param house_rules: those that the room may name.
        :raises ParseError: if the data is damaged.
        """
        return _data.read(cls, data, house_rules)

    # Who is where

    @property
    def _players(self) -> tuple[Seat, ...]:
        return self.seats[: len(self.game.names)] if self.game else ()

    @property
    def _staying(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.has_left]

    def _own(self, who: str | None) -> list[Seat]:
        return [seat for seat in self._staying if who is not None and seat.owner == who]

    def _meant(self, who: str, seat: int | None) -> list[Seat]:
        if seat is None:
            found = self._own(who)
        else:
            found = [each for each in self.seats if each.id == integer(seat, "a seat's id")]
        if not found:
            raise RoomError("not_seated" if seat is None else "no_such_seat")
        return found

    def _is_gone(self, seat: int) -> bool:
        has_existed = 0 < integer(seat, "a seat's id") < self._ledger.next_seat
        return has_existed and all(each.id != seat for each in self._staying)

    def _is_here(self, who: str | None, now: float) -> bool:
        seen = self._ledger.seen
        return who is not None and who in seen and now - seen[who] < self.away_after

    def _is_kept_waiting(self, who: str | None, seat: Seat, now: float) -> bool:
        moved_at = self._ledger.moved_at
        has_stalled = moved_at is not None and now - moved_at >= self.away_after
        return has_stalled and seat == self.mover and bool(self._own(who))

    def _seconds_left(self, now: float) -> float | None:
        began = self._ledger.turn_began
        if self.turn_limit is None or began is None or not self.mover or self.bot_to_move:
            return None
        return max(began + self.turn_limit - now, 0)

    def _seat_view(self, number: int, who: str | None, now: float) -> SeatView:
        seat = self.seats[number]
        is_person = seat.owner is not None
        may_ask = who is not None and who in (seat.owner, self.host)
        return {
            "id": seat.id,
            "name": seat.name,
            "bot": seat.bot,
            "is_person": is_person,
            "is_present": self._is_here(seat.owner, now),
            "is_yours": is_person and seat.owner == who and not seat.has_left,
            "is_host": is_person and seat.owner == self.host and not seat.has_left,
            "is_playing": number < len(self._players),
            "has_resigned": seat.has_resigned,
            "has_left": seat.has_left,
            "may_hand_over": not (seat.bot or seat.has_resigned)
            and (may_ask or self._is_kept_waiting(who, seat, now)),
        }

    # Who may do what

    def _for_the_host(self, who: str, now: float) -> Room:
        room = self.visit(who, now=now)
        if room.host != who:
            raise RoomError("not_the_host")
        return room

    def _running_for(self, who: str) -> tuple[Game, Seat]:
        if self.game is None:
            raise RoomError("not_started")
        if all(seat.owner != who or seat.has_left for seat in self._players):
            raise RoomError("not_seated")
        if (mover := self.mover) is None:
            raise RoomError("game_over")
        return self.game, mover

    def _check_owner_or_host(self, who: str, seat: Seat) -> None:
        if who not in (seat.owner, self.host):
            raise RoomError("not_the_host")

    def _check_room_for(self, name: str) -> None:
        if len(self._staying) >= _MOST_SEATS:
            raise RoomError("table_full")
        check_name(name, beside=self._staying)

    def _check_seats(self, version: int | None) -> None:
        self._check_fresh(version, self._ledger.seats_version, "stale_seats")

    def _check_fresh(self, version: int | None, changed: int, reason: RoomReason) -> None:
        if version is not None and not changed <= integer(version, "the version") <= self.version:
            raise RoomError(reason)

    def _obstacle_to_a_start(self) -> RoomReason | None:
        gave_up = [seat for seat in self._players if seat.has_left or seat.has_resigned]
        people = [seat for seat in self._players if seat.owner is not None]
        if self.mover and not (gave_up and set(people) <= set(gave_up)):
            return "already_started"
        return "too_few_players" if len(self._staying) < 2 else None

    # Changes

    def _changed(self, **fields: Any) -> Room:
        return attrs.evolve(self, version=self.version + 1, **fields)

    def _noting(self, **entries: Any) -> Room:
        return attrs.evolve(self, _ledger=attrs.evolve(self._ledger, **entries))

    def _telling(self, what: NewsType, seat: Seat) -> Room:
        news = News(type=what, version=self.version, name=seat.name, owner=seat.owner)
        return self._noting(news=(*self._ledger.news, news)[-MOST_NEWS:])

    def _with_new_seat(self, name: str, owner: str | None = None, bot: str | None = None) -> Room:
        self._check_room_for(name)
        seat = Seat(id=self._ledger.next_seat, name=name, owner=owner, bot=bot)
        room = self._changed(seats=(*self.seats, seat))
        room = room._noting(next_seat=seat.id + 1, seats_version=room.version)
        return room._telling("joined", seat)

    def _with_seat(self, seat: Seat, what: NewsType) -> Room:
        """With the seat of that id replaced. One that has left goes, unless the game has it."""
        if seat in self.seats:
            return self
        seats = [seat if each.id == seat.id else each for each in self.seats]
        count = len(self._players)
        seats[count:] = [each for each in seats[count:] if not each.has_left]
        room = self._changed(seats=seats)
        return room._noting(seats_version=room.version)._telling(what, seat)

    def _with_a_host(self, now: float) -> Room:
        """The host is someone seated who is here. Failing that, a watcher who finds no seat."""
        is_here = self._is_here(self.host, now)
        if is_here and self._own(self.host):
            return self
        heirs = [seat.owner for seat in self._staying]
        if not is_here and len(self._staying) == _MOST_SEATS:
            heirs += self._ledger.seen
        heir = next((who for who in heirs if self._is_here(who, now)), None)
        return self if heir is None else self._hosted_by(heir)

    def _hosted_by(self, who: str) -> Room:
        if self.host is None:
            return attrs.evolve(self, host=who)
        room, own = self._changed(host=who), self._own(who)
        return room._telling("new_host", own[0]) if own else room

    def _after(self, game: Game, action: Action, now: float) -> Room:
        room = self._changed(game=game.apply(action))
        return room._moved(now, begins_a_turn=isinstance(action, Ending))

    def _moved(self, now: float, *, begins_a_turn: bool) -> Room:
        turn = {"turn_began": now, "is_overdue": False} if begins_a_turn else {}
        return self._noting(move_version=self.version, moved_at=now, **turn)


def _check_is_a_persons(seat: Seat) -> None:
    if seat.owner is None:
        raise RoomError("bots_seat")
    if seat.has_left or seat.has_resigned:
        raise RoomError("seat_given_up")
