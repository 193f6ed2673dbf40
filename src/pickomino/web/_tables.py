"""A table: a room, and the little that the server adds to it."""

from __future__ import annotations

import secrets
import time

import attrs
from attrs.validators import instance_of

import pickomino as pk
from pickomino import records, rooms

from ._guards import is_fit_for_a_secret, owner_of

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
    changed_at: float = attrs.field(factory=time.time, converter=float)

    @property
    def game(self) -> pk.Game:
        if self.room.game is None:
            raise rooms.RoomError("not_started")
        return self.room.game

    @property
    def date(self) -> str:
        """Of its last change, where the server stands."""
        return time.strftime("%Y-%m-%d", time.localtime(self.changed_at))

    def member(self, secret: str) -> str | None:
        """Without a secret, one is nobody. So is one with a word that others might send too."""
        who = owner_of(secret)
        return who if secret and (is_fit_for_a_secret(secret) or self.knows(who)) else None

    def knows(self, who: str) -> bool:
        return who == self.room.host or any(seat.owner == who for seat in self.room.seats)

    def is_seated(self, who: str | None) -> bool:
        return any(who and seat.owner == who and not seat.has_left for seat in self.room.seats)

    def with_room(self, room: rooms.Room) -> Table:
        return attrs.evolve(self, room=room)

    def claimed_by(self, who: str) -> Table:
        """Whoever had a plain table's key moved for everyone. Now the first to come does."""
        if self.room.host != UNCLAIMED:
            return self
        room = self.room
        seats = [attrs.evolve(seat, owner=who) if seat.owner else seat for seat in room.seats]
        return self.with_room(attrs.evolve(room, seats=seats, host=who, version=room.version + 1))

    def with_dated_records(self) -> Table:
        return self._with_records(tuple(map(self._dated, self.room.records)))

    def without_records(self) -> Table:
        return self._with_records(())

    def record_texts(self) -> dict[int, bytes]:
        """By their round: the finished games that are not yet in rows of their own."""
        return {
            int(record.tags["round"]): records.dumps(record).encode()
            for record in self.room.records
        }

    def _dated(self, record: records.Record) -> records.Record:
        return attrs.evolve(record, tags={"date": self.date, **record.tags})

    def _with_records(self, kept: tuple[records.Record, ...]) -> Table:
        return self.with_room(attrs.evolve(self.room, records=kept)) if self.room.records else self
