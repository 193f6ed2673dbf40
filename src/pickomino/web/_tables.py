"""A table: a room, and the little that the server adds to it."""

from __future__ import annotations

import secrets

import attrs
from attrs.validators import instance_of

import pickomino as pk
from pickomino import rooms

# The one member of a plain table in an old database. No secret's hash looks like this.
UNCLAIMED = "anyone"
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
    def game(self) -> pk.Game:
        if self.room.game is None:
            raise rooms.RoomError("not_started")
        return self.room.game

    def knows(self, who: str) -> bool:
        return who == self.room.host or any(seat.owner == who for seat in self.room.seats)

    def with_room(self, room: rooms.Room) -> Table:
        return attrs.evolve(self, room=room)

    def claimed_by(self, who: str) -> Table:
        """Whoever had a plain table's key moved for everyone. Now the first to come does."""
        if self.room.host != UNCLAIMED:
            return self
        room = self.room
        seats = [attrs.evolve(seat, owner=who) if seat.owner else seat for seat in room.seats]
        return self.with_room(attrs.evolve(room, seats=seats, host=who, version=room.version + 1))
