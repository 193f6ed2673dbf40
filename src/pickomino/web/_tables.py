"""A table: a room, and the little that the server adds to it."""

from __future__ import annotations

import secrets
import time

import attrs
from attrs.validators import instance_of

import pickomino as pk
from pickomino import rooms

ANYONE = "anyone"  # The one member of a plain table. No secret's hash looks like this.
STAND_IN = "expert"


@attrs.frozen(kw_only=True)
class Table:
    room: rooms.Room
    hints: bool = attrs.field(default=True, validator=instance_of(bool))
    fast: bool = attrs.field(default=False, validator=instance_of(bool))
    # Letters and digits alone, since chat programs cut a final dash off a link.
    key: str = attrs.field(factory=lambda: secrets.token_hex(16), validator=instance_of(str))
    changed_at: float = attrs.field(default=0, converter=float)

    @property
    def is_plain(self) -> bool:
        """At a plain table, whoever has the key moves for everyone."""
        return self.room.host == ANYONE

    @property
    def game(self) -> pk.Game:
        if self.room.game is None:
            raise rooms.RoomError("not_started")
        return self.room.game

    def knows(self, who: str) -> bool:
        return who == self.room.host or any(seat.owner == who for seat in self.room.seats)

    def with_room(self, room: rooms.Room) -> Table:
        return attrs.evolve(self, room=room)

    def after(self, who: str, action: str, version: int | None = None) -> Table:
        if self.is_plain and (self.room.bot_to_move or not self.room.mover):
            # The room would say that nobody is seated, if there are bots alone.
            raise rooms.RoomError("bots_turn" if self.room.mover else "game_over")
        who, move = ANYONE if self.is_plain else who, pk.parse_action(action)
        return self.with_room(self.room.move(who, move, now=time.time(), version=version))


def plain_table(game: pk.Game, bots: list[str | None]) -> Table:
    seats = [
        rooms.Seat(id=number, name=name, owner=None if bot else ANYONE, bot=bot)
        for number, (name, bot) in enumerate(zip(game.names, bots, strict=True), 1)
    ]
    rules = game.state.rules
    room = rooms.Room(rules=rules, seats=seats, host=ANYONE, game=game, games_started=1, version=1)
    return Table(room=room)
