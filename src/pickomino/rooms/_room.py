"""A room, and the requests that change it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from random import Random
from typing import final

import attrs

from .._core.support.arguments import instance, integer
from .._core.values.actions import Action
from .._core.values.house_rule import HouseRule
from .._core.values.rules import Rules, to_rules
from .._core.words.moves import parse_move
from ..bots import Bot
from . import _clock as clock
from . import _data
from . import _permissions as permissions
from . import _play as play
from . import _seating as seating
from ._bots import playable_bot
from ._errors import RoomError
from ._seats import name_for_a_bot
from ._state import (
    RoomState,
    check_rule_names,
    next_version,
    players,
    seats_of,
    staying,
    to_time,
    with_ledger,
    with_news,
)
from ._view import RoomView, view_of


@final
@attrs.frozen(kw_only=True)
class Room(RoomState):
    """Seats, a host and one game after another. Each request gives a new room, or raises.

    In every request, ``who`` is any text by which you know a member, and ``now`` is the time in
    seconds. ``seat`` is a :attr:`Seat.id`; without it, the member's own seats are meant.
    ``version`` is the :attr:`version` that the member saw, and makes a stale request fail.

    >>> from pickomino import rooms
    >>> room = rooms.Room(rules="quick").join("a", "Ann", now=0).add_bot("a", "greedy", now=1)
    >>> room.start("a", now=2).game.names
    ('Ann', 'Robo 1')
    """

    def visit(self, who: str, *, now: float) -> Room:
        """Note that someone is here, if only to watch. Every other request does that too."""
        room = clock.paused_if_deserted(self, to_time(now))
        room = seating.with_visitor(room, instance(who, str, "a member"), now)
        if seats_of(room, who):
            room = clock.running(room, now)
        return seating.with_a_host(room, now)

    def pause(self, *, now: float) -> Room:
        """Stop the clock, as when the last page closes. A request by someone seated restarts it.

        :param now: may lie in the past, such as when your server went down.
        """
        return clock.paused(self, to_time(now))

    def join(self, who: str, name: str, *, now: float, next_game: bool = False) -> Room:
        """Take a seat, which during a game is for the next one. A member may have several.

        Whoever has left a game and joins under the same name gets their seat back, unless the host
        removed them.

        :param next_game: never return to the running game.
        """
        room, name = self.visit(who, now=now), instance(name, str, "the name").strip()
        left = seating.seat_to_return_to(room, who, name)
        if left and not (next_game and room.mover):
            room = seating.with_return(room, left)
        elif all(seat.name != name for seat in seats_of(room, who)):
            room = seating.with_new_seat(room, name, owner=who)
        return room.visit(who, now=now)

    def add_bot(
        self, who: str, bot: str, *, now: float, name: str | None = None, version: int | None = None
    ) -> Room:
        """As the host, seat one of the :attr:`bots`.

        :param name: by default ``Robo 1`` and so on. If that bot has it already, nothing changes.
        """
        room = self._visit_of_the_host(who, now)
        permissions.check_same_seats(room, version)
        name = name_for_a_bot(room.seats) if name is None else instance(name, str, "the name")
        wanted = (None, playable_bot(bot, room.bots), name.strip())
        if any((seat.owner, seat.bot, seat.name) == wanted for seat in staying(room)):
            return room
        return seating.with_new_seat(room, name.strip(), bot=bot)

    def leave(
        self, who: str, seat: int | None = None, *, now: float, version: int | None = None
    ) -> Room:
        """Free a seat, as its owner or the host. It forfeits a running game, which goes on."""
        room = self.visit(who, now=now)
        permissions.check_same_seats(room, version)
        if seat is not None and permissions.is_gone(room, seat):
            return room
        for each in permissions.seats_meant(room, who, seat):
            permissions.check_owner_or_host(room, who, each)
            is_own = each.owner == who
            left = attrs.evolve(each, has_left=True, was_removed=not is_own, bot=room.stand_in)
            room = seating.with_seat(room, left, "left" if is_own else "removed")
        return seating.with_a_host(room, now)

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
        permissions.check_same_seats(room, version)
        for each in permissions.seats_meant(room, who, seat):
            if not permissions.is_kept_waiting(room, who, each, now):
                permissions.check_owner_or_host(room, who, each)
            permissions.check_is_a_persons(each)
            handed = attrs.evolve(each, bot=playable_bot(bot, room.bots))
            room = seating.with_seat(
                room, handed, "handed_over" if each.owner == who else "replaced"
            )
        return room

    def take_back(
        self, who: str, seat: int | None = None, *, now: float, version: int | None = None
    ) -> Room:
        """Undo :meth:`hand_over`, as the seat's owner or the host."""
        room = self.visit(who, now=now)
        permissions.check_same_seats(room, version)
        for each in permissions.seats_meant(room, who, seat):
            permissions.check_owner_or_host(room, who, each)
            permissions.check_is_a_persons(each)
            room = seating.with_seat(room, attrs.evolve(each, bot=None), "taken_back")
        return room

    def set_rules(self, who: str, rules: Rules | str, *, now: float) -> Room:
        """As the host, choose the rules of the next game.

        :raises InvalidRulesError: if the room has played under another house rule of that name.
        """
        room, rules = self._visit_of_the_host(who, now), to_rules(rules)
        if rules != room.rules:
            room = next_version(room, rules=rules)
            check_rule_names(room)
        return room

    def set_turn_limit(self, who: str, seconds: float | None, *, now: float) -> Room:
        """As the host, set or lift the limit. A running turn gets the whole of the new one."""
        room = self._visit_of_the_host(who, now)
        if seconds == room.turn_limit:
            return room
        return with_ledger(
            next_version(room, turn_limit=seconds), turn_began=clock.reading(room, now)
        )

    def start(
        self, who: str, *, now: float, seed: int | None = None, version: int | None = None
    ) -> Room:
        """As the host, start a game. The next seat opens each new one.

        A running game can be replaced only if all its people have resigned or left.

        :param seed: for tests. Never let a player choose it.
        """
        room = self._visit_of_the_host(who, now)
        if obstacle := permissions.obstacle_to_a_start(room):
            raise RoomError(obstacle)
        permissions.check_same_game(room, version)
        return play.with_new_game(room, seed, now)

    def move(
        self, who: str, action: Action | str, *, now: float, version: int | None = None
    ) -> Room:
        """Make a move for one's own seat. It is stale only if the game has moved.

        :param action: an action, or words for :func:`~pickomino.parse_move`.
        :raises IllegalActionError: if the rules forbid it.
        :raises ParseError: if the words name no move.
        """
        room = self.visit(who, now=now)
        permissions.check_same_position(room, version)
        game, mover = permissions.running_game(room, who)
        if room.bot_to_move:
            raise RoomError("bots_turn")
        if mover.owner != who:
            raise RoomError("not_your_turn")
        action = parse_move(game, action) if isinstance(action, str) else action
        return play.after_action(room, game, action, now)

    def resign(
        self, who: str, seat: int | None = None, *, now: float, version: int | None = None
    ) -> Room:
        """Give up this game, and stay for the next. A game for two ends; else a bot plays on."""
        room = self.visit(who, now=now)
        permissions.check_same_game(room, version)
        for each in permissions.seats_meant(room, who, seat):
            if each.owner != who:
                raise RoomError("not_your_seat")
            if each.has_resigned:
                continue
            game, _ = permissions.running_game(room, who)
            if each not in players(room) or each.has_left:
                if seat is None:
                    continue
                raise RoomError("not_seated")
            bot = each.bot if len(players(room)) == 2 else room.stand_in
            resigned = attrs.evolve(each, has_resigned=True, bot=bot)
            room = seating.with_seat(room, resigned, "resigned")
            if room.resigned is not None:
                room = clock.after_a_move(room, now, begins_a_turn=True)
                return play.with_record_kept(room, game, room.resigned)
        return room

    def tick(self, *, now: float, rng: Random | None = None) -> Room:
        """Do what nobody has to ask for. If nothing is due, the :attr:`version` stays.

        It replaces a host who is away. Then it lets a bot make one action, or else notes that a
        turn's time is up. Call it about once a second, which also sets the bots' pace.

        :raises PickominoError: if the bot raises, or chooses what is not legal.
        """
        room = seating.with_a_host(self, to_time(now))
        if room.game and (bot := room.bot_to_move):
            return play.after_bots_action(room, room.game, bot, rng or Random(), now)
        room = clock.paused_if_deserted(room, now)
        if (mover := room.mover) and clock.seconds_left(room, now) == 0:
            return with_news(with_ledger(next_version(room), is_overdue=True), "timed_out", mover)
        return room

    def view(
        self,
        who: str | None,
        *,
        now: float,
        since: Room | int | None = None,
        language: str = "en",
        with_game: bool = True,
    ) -> RoomView:
        """All that a member needs, as plain JSON values. It holds no seed and no ``who``.

        :param who: ``None`` for what anyone may see.
        :param since: the room as the member saw it last, or its :attr:`version`, to give the news
            and events after that. Without it, the view has the recent ones.
        :param with_game: if false, ``game`` is ``None``. That part costs the most and is the same
            for every member, so a server can build it once for all.
        """
        if since is not None:
            since = since.version if isinstance(since, Room) else integer(since, "since")
        return view_of(self, who, to_time(now), since, language, with_game)

    def to_dict(self) -> dict[str, object]:
        """The whole room as plain JSON values, for storage. They hold the seed and each ``who``."""
        return _data.written(self)

    @classmethod
    def from_dict(
        cls,
        data: object,
        *,
        house_rules: Iterable[HouseRule] = (),
        bots: Mapping[str, Bot] | None = None,
    ) -> Room:
        """The room that :meth:`to_dict` gave, in this release or an earlier one.

        :param house_rules: those that the room may name.
        :param bots: your own :attr:`bots`.
        :raises ParseError: if the data is damaged, or names a rule or bot that is not given.
        """
        return _data.read(cls, data, house_rules, {} if bots is None else bots)

    def _visit_of_the_host(self, who: str, now: float) -> Room:
        room = self.visit(who, now=now)
        permissions.check_host(room, who)
        return room
