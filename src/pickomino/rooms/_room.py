"""The public `Room`, with a method for each request that a member can make."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from random import Random
from typing import final

import attrs

from .._core.support.arguments import instance, integer
from .._core.values.actions import Action
from .._core.values.errors import PickominoError
from .._core.values.house_rule import HouseRule
from .._core.values.rules import Rules, to_rules
from .._core.words.moves import parse_move
from ..bots import Bot
from . import _clock as clock
from . import _permissions as permissions
from . import _play as play
from . import _seating as seating
from ._errors import RoomError
from ._state import (
    RoomState,
    check_house_rule_names,
    next_version,
    occupied_seats,
    playing_seats,
    seats_owned_by,
    to_text,
    to_time,
    with_bookkeeping,
    with_news,
)
from ._storage import room_from_dict, room_to_dict
from ._view import RoomView, make_view


@final
@attrs.frozen(kw_only=True)
class Room(RoomState):
    """A room with seats and a host, in which one game after another is played.

    A room never changes. Each request returns a new room, or raises :class:`RoomError`.
    The requests share these arguments:

    - ``who`` is any text by which you know the member who asks.
    - ``now`` is the time in seconds.
    - ``seat`` is a :attr:`Seat.id`. Without it, all the member's own seats are meant.
    - ``version`` is the :attr:`version` that the member last saw. With it, the request is refused
      if what it concerns has changed since.

    >>> from pickomino import rooms
    >>> room = rooms.Room(rules="quick").join("a", "Ann", now=0).add_bot("a", "greedy", now=1)
    >>> room.start("a", now=2).game.names
    ('Ann', 'Robo 1')
    """

    def visit(self, who: str, *, now: float) -> Room:
        """Return the room with the member ``who`` marked as present at ``now``, if only to watch.

        This restarts a paused clock if they are seated, and replaces a host who is away. Every
        other request does the same.
        """
        who, now = to_text(who, "a member"), to_time(now)
        room = clock.pause_if_deserted(self, now)
        room = seating.note_visit(room, who, now)
        if seats_owned_by(room, who):
            room = clock.resume(room, now)
        return seating.replace_absent_host(room, now)

    def pause(self, *, now: float) -> Room:
        """Stop the clock until the next request by someone seated.

        Call it when you know that nobody can move, as when the last page closes.

        :param now: the time at which the clock stops. It may lie in the past, such as the moment
            when your server went down.
        """
        return clock.pause(self, to_time(now))

    def note_outage(self, *, since: float, until: float) -> Room:
        """Return the room in which the time between these two counts towards nobody's being away.

        Call it for a time in which nobody could be reached, before the first request after it.
        Otherwise, whoever is back first would replace the host. To stop the clock for that time
        too, call :meth:`pause`.
        """
        return seating.excuse_silence(self, to_time(since), to_time(until))

    def note_departure(self, who: str) -> Room:
        """Return the room with the member away at once, if a bot has been playing for them.

        Call it when you know that someone has gone, as when their last page has closed. They are
        then not dealt into a new game until their next request. The host, and anyone who has been
        playing for themselves, still has the whole of :attr:`away_after` to come back.
        """
        who = to_text(who, "a member")
        seats = seats_owned_by(self, who)
        if who != self.host and any(play.has_a_bot_been_playing(self, seat) for seat in seats):
            return seating.mark_as_away(self, who)
        return self

    def join(self, who: str, name: str, *, now: float, next_game: bool = False) -> Room:
        """Give the member a seat under that name. During a game, the seat is for the next one.

        A member may have several seats. Someone who has left a game and joins under the same name
        gets their seat back, unless the host removed them.

        :param next_game: take a seat for the next game, even if one could return to this game.
        """
        room, name = self.visit(who, now=now), instance(name, str, "the name").strip()
        left_seat = seating.find_left_seat(room, who, name)
        if left_seat and not (next_game and room.mover):
            room = seating.return_to_seat(room, left_seat)
        elif all(seat.name != name for seat in seats_owned_by(room, who)):
            room = seating.add_seat(room, name, owner=who)
        return room.visit(who, now=now)  # With a seat, the member may now become the host.

    def add_bot(
        self, who: str, bot: str, *, now: float, name: str | None = None, version: int | None = None
    ) -> Room:
        """Give a seat to one of the :attr:`bots`. Only the host may ask.

        :param name: the seat's name, by default ``Robo 1`` and so on. If that bot already has a
            seat under this name, nothing changes.
        """
        room = self._visit_as_host(who, now)
        permissions.check_seats_unchanged_since(room, version)
        if name is None:
            name = seating.unused_bot_name(room)
        name = instance(name, str, "the name").strip()
        play.check_bot_can_play(bot, room.bots)
        for seat in occupied_seats(room):
            if seat.owner is None and (seat.bot, seat.name) == (bot, name):
                return room
        return seating.add_seat(room, name, bot=bot)

    def leave(
        self, who: str, seat: int | None = None, *, now: float, version: int | None = None
    ) -> Room:
        """Return the room with the seat of that id freed, or by default all the seats of ``who``.

        A seat's owner and the host may ask. If the seat is in a running game, it forfeits, and the
        :attr:`stand_in` plays it to the end.
        """
        room = self.visit(who, now=now)
        permissions.check_seats_unchanged_since(room, version)
        if seat is not None and permissions.is_already_freed(room, seat):
            return room
        for each in permissions.requested_seats(room, who, seat):
            permissions.check_is_owner_or_host(room, who, each)
            is_own = each.owner == who
            left = attrs.evolve(each, has_left=True, was_removed=not is_own, bot=room.stand_in)
            room = seating.replace_seat(room, left, "left" if is_own else "removed")
        return seating.replace_absent_host(room, now)

    def hand_over(
        self,
        who: str,
        seat: int | None = None,
        *,
        now: float,
        bot: str | None = None,
        version: int | None = None,
    ) -> Room:
        """Let a bot play a person's seat, until :meth:`take_back`.

        Its owner and the host may ask. So may anyone seated, once the seat has let
        :attr:`away_after` seconds of its turn pass without a move. If someone else asks, the owner
        counts as away until their next request, unless they are the host.

        :param bot: by default, the :attr:`stand_in`.
        """
        room, bot = self.visit(who, now=now), self.stand_in if bot is None else bot
        permissions.check_seats_unchanged_since(room, version)
        for each in permissions.requested_seats(room, who, seat):
            if not permissions.is_kept_waiting(room, who, each, now):
                permissions.check_is_owner_or_host(room, who, each)
            permissions.check_can_change_hands(each)
            play.check_bot_can_play(bot, room.bots)
            if each.bot is None and each.owner not in (who, room.host):
                room = seating.mark_as_away(room, each.owner)
            handed = attrs.evolve(each, bot=bot)
            room = seating.replace_seat(
                room, handed, "handed_over" if each.owner == who else "replaced"
            )
        return room

    def take_back(
        self, who: str, seat: int | None = None, *, now: float, version: int | None = None
    ) -> Room:
        """Return the room with a seat played by its owner again, and no longer by a bot.

        This undoes :meth:`hand_over`. ``who`` must be the owner or the host. ``seat`` is a seat's
        id, and without it all the seats of ``who`` are meant.
        """
        room = self.visit(who, now=now)
        permissions.check_seats_unchanged_since(room, version)
        for each in permissions.requested_seats(room, who, seat):
            permissions.check_is_owner_or_host(room, who, each)
            permissions.check_can_change_hands(each)
            room = seating.replace_seat(room, attrs.evolve(each, bot=None), "taken_back")
        return room

    def set_rules(self, who: str, rules: Rules | str, *, now: float) -> Room:
        """Choose the rules of the next game. Only the host may ask.

        :raises InvalidRulesError: if one of the house rules has the name of a different rule that
            this room has played under.
        """
        room, rules = self._visit_as_host(who, now), to_rules(rules)
        if rules != room.rules:
            room = next_version(room, rules=rules)
            check_house_rule_names(room)
        return room

    def set_turn_limit(self, who: str, seconds: float | None, *, now: float) -> Room:
        """Set the time for a turn, or lift the limit with ``None``. Only the host may ask.

        A turn that is under way gets the whole of the new time.
        """
        room = self._visit_as_host(who, now)
        if seconds == room.turn_limit:
            return room
        room = next_version(room, turn_limit=seconds)
        return with_bookkeeping(room, turn_began=clock.clock_time(room, to_time(now)))

    def start(
        self,
        who: str,
        *,
        now: float,
        seed: int | None = None,
        version: int | None = None,
        only_present: bool = False,
    ) -> Room:
        """Start a game. Only the host may ask. The seat after the last game's opener opens it.

        Someone who is away, and for whom a bot has been playing, is not dealt in. Their seat waits
        for them. A running game can be replaced only if all its people have resigned or left.

        :param seed: fixes the dice, for tests. Never let a player choose it.
        :param only_present: deal in nobody who is away. Pass it if you call :meth:`visit` for
            everyone who is still there, so that silence means that someone has gone. In a rematch,
            every person who is dealt in then plays their own seat again.
        """
        room = self._visit_as_host(who, now)
        players = play.next_players(room, who, now, only_present=only_present)
        if reason := permissions.why_no_game_can_start(room, players):
            raise RoomError(reason)
        permissions.check_no_game_started_since(room, version)
        return play.start_game(room, players, seed, to_time(now), only_present=only_present)

    def move(
        self, who: str, action: Action | str, *, now: float, version: int | None = None
    ) -> Room:
        """Make a move for the member's seat, whose turn it must be.

        :param action: an action, or words for :func:`~pickomino.parse_move`.
        :param version: refuses the move only if the game has moved on since.
        :raises IllegalActionError: if the rules forbid it.
        :raises ParseError: if the words name no move.
        """
        room = self.visit(who, now=now)
        permissions.check_no_move_since(room, version)
        game, mover = permissions.game_and_mover_for(room, who)
        if room.bot_to_move:
            raise RoomError("bots_turn")
        if mover.owner != who:
            raise RoomError("not_your_turn")
        action = parse_move(game, action) if isinstance(action, str) else action
        return play.apply_action(room, game, action, to_time(now))

    def resign(
        self, who: str, seat: int | None = None, *, now: float, version: int | None = None
    ) -> Room:
        """Give up this game, and keep the seat for the next one. Only its owner may ask.

        A game for two ends. In a larger game, the seat forfeits and the :attr:`stand_in` plays on.
        """
        room = self.visit(who, now=now)
        permissions.check_no_game_started_since(room, version)
        for each in permissions.requested_seats(room, who, seat):
            if each.owner != who:
                raise RoomError("not_your_seat")
            if each.has_resigned:
                continue
            game, _ = permissions.game_and_mover_for(room, who)
            if each not in playing_seats(room) or each.has_left:
                if seat is None:
                    continue
                raise RoomError("not_seated")
            bot = each.bot if len(playing_seats(room)) == 2 else room.stand_in
            resigned = attrs.evolve(each, has_resigned=True, bot=bot)
            room = seating.replace_seat(room, resigned, "resigned")
            if room.resigned is not None:
                room = clock.note_move(room, to_time(now), begins_a_turn=True)
                return play.keep_record(room, game, room.resigned)
        return room

    def tick(
        self, *, now: float, rng: Random | None = None, bots_action: Action | None = None
    ) -> Room:
        """Let time pass: replace a host who is away, and let a bot act or a turn's time run out.

        Call it about once a second. A bot makes one action for each call, so that also sets the
        bots' pace. If nothing is due, the :attr:`version` stays the same.

        :param rng: the source of the bot's random choices.
        :param bots_action: the answer of :meth:`ask_bot`, which is then not asked again.
        :raises PickominoError: if the bot raises, or chooses what is not legal.
        """
        now = to_time(now)
        room = seating.replace_absent_host(self, now)
        if room.game and room.bot_to_move:
            action = room.ask_bot(rng=rng) if bots_action is None else bots_action
            return play.apply_bots_action(room, room.game, room.bot_to_move, action, now)
        room = clock.pause_if_deserted(room, now)
        if room.mover and clock.seconds_left(room, now) == 0:
            overdue = with_bookkeeping(next_version(room), is_overdue=True)
            return with_news(overdue, "timed_out", room.mover)
        return room

    def ask_bot(self, *, rng: Random | None = None) -> Action:
        """Return the action that the :attr:`bot_to_move` chooses, without making it.

        A server can let a slow bot think outside its lock. If the :attr:`game` and the bot to
        move are still the same afterwards, it passes the answer to :meth:`tick`.

        >>> from pickomino import rooms
        >>> room = rooms.Room().join("a", "Ann", now=0).add_bot("a", "greedy", now=0)
        >>> room.start("a", now=0).hand_over("a", now=0).ask_bot()
        Roll()

        :raises PickominoError: if no bot is to move, or if it raises or chooses what is not legal.
        """
        if self.game is None or self.bot_to_move is None:
            raise PickominoError("no bot is to move")
        return play.ask_bot(self, self.game, self.bot_to_move, rng or Random())

    def view(
        self,
        who: str | None,
        *,
        now: float,
        since: Room | int | None = None,
        language: str = "en",
        with_game: bool = True,
    ) -> RoomView:
        """Return all that a member needs to know, as plain JSON values.

        The view holds no seed, and nobody's ``who``.

        :param who: the member, or ``None`` for what anyone may see.
        :param since: the room as the member last saw it, or its :attr:`version`. The view then has
            the news and events after that. Without it, the view has the recent ones.
        :param with_game: if false, the key ``game`` is ``None``. That part costs the most and is
            the same for every member, so a server can build it once for all.
        """
        if since is not None:
            since = since.version if isinstance(since, Room) else integer(since, "since")
        return make_view(self, who, to_time(now), since, language, with_game)

    def to_dict(self) -> dict[str, object]:
        """Return the whole room as plain JSON values, for storage.

        They hold the seed and every member's ``who``, so keep them on the server.
        """
        return room_to_dict(self)

    @classmethod
    def from_dict(
        cls,
        data: object,
        *,
        house_rules: Iterable[HouseRule] = (),
        bots: Mapping[str, Bot] | None = None,
    ) -> Room:
        """Return the room that :meth:`to_dict` stored, in this release or an earlier one.

        :param house_rules: the house rules that the room may name.
        :param bots: your own :attr:`bots`.
        :raises ParseError: if the data is damaged, or names a rule or bot that is not given.
        """
        return room_from_dict(cls, data, house_rules, {} if bots is None else bots)

    def _visit_as_host(self, who: str, now: float) -> Room:
        """Return the room with `who` marked as present, or raise unless they are then its host."""
        room = self.visit(who, now=now)
        permissions.check_is_host(room, who)
        return room
