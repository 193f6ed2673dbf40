"""A table as an immutable value: a room, and the little that the server adds to it."""

from __future__ import annotations

import secrets
import time

import attrs
from attrs.validators import instance_of

import pickomino as pk
from pickomino import records, rooms

from ._guards import is_long_enough_secret, owner_of

# An early release had tables without secrets. This member owns their seats until someone claims
# them. No secret's hash looks like it.
UNCLAIMED = "anyone"
STAND_IN = "expert"
_MAX_SEATS = 7


@attrs.frozen(kw_only=True)
class Table:
    """A room, with the key in its link, the time of its last change and the server's options."""

    room: rooms.Room
    hints: bool = attrs.field(default=True, validator=instance_of(bool))
    fast: bool = attrs.field(default=False, validator=instance_of(bool))
    # A key has letters and digits alone, since chat programs cut a final dash off a link.
    key: str = attrs.field(factory=lambda: secrets.token_hex(16), validator=instance_of(str))
    changed_at: float = attrs.field(factory=lambda: time.time(), converter=float)

    @property
    def game(self) -> pk.Game:
        """The running or the last game. Before the first game, asking for it raises a refusal."""
        if self.room.game is None:
            raise rooms.RoomError("not_started")
        return self.room.game

    @property
    def date(self) -> str:
        """The day of the table's last change in the server's time zone, as YYYY-MM-DD."""
        return time.strftime("%Y-%m-%d", time.localtime(self.changed_at))

    @property
    def has_house_rules(self) -> bool:
        """Whether the running or the last game has house rules."""
        return bool(self.room.game and self.room.game.state.rules.house_rules)

    @property
    def is_full(self) -> bool:
        """Whether no seat is free, in which case a watcher may have to become the host."""
        return sum(not seat.has_left for seat in self.room.seats) >= _MAX_SEATS

    def member_with_secret(self, secret: str) -> str | None:
        """Return the member id for a visitor's secret token, which is the token's hash.

        Return `None` if the secret is empty, or is too short and belongs to no host or seat's
        owner.
        """
        who = owner_of(secret)
        # Many visitors might send the same short word, such as "null". It counts only if it
        # already has a seat.
        if secret and (is_long_enough_secret(secret) or self.is_host_or_owner(who)):
            return who
        return None

    def is_host_or_owner(self, who: str) -> bool:
        """Return whether the member is the host or owns a seat, even one that they have left."""
        return who == self.room.host or any(seat.owner == who for seat in self.room.seats)

    def is_seated(self, who: str | None) -> bool:
        """Return whether the member has a seat that they have not left."""
        return any(who and seat.owner == who and not seat.has_left for seat in self.room.seats)

    def with_room(self, room: rooms.Room) -> Table:
        return attrs.evolve(self, room=room)

    def claimed_by(self, who: str) -> Table:
        """Return the table with `who` as its host and owner of all people's seats, if unclaimed.

        Only a table from an early release, which had no secrets, is unclaimed. Any other is
        returned as it is.
        """
        room = self.room
        if room.host != UNCLAIMED:
            return self
        seats = [attrs.evolve(seat, owner=who) if seat.owner else seat for seat in room.seats]
        return self.with_room(attrs.evolve(room, seats=seats, host=who, version=room.version + 1))

    def add_date_tag(self, record: records.Record) -> records.Record:
        """Return the record with the table's date as its tag `date`, unless it has that tag."""
        return attrs.evolve(record, tags={"date": self.date, **record.tags})

    def with_dated_records(self) -> Table:
        """Return the table with its date as the `date` tag of each finished game that lacks one."""
        return self._with_records(tuple(map(self.add_date_tag, self.room.records)))

    def without_records(self) -> Table:
        """Return the table without its finished games, which have rows of their own once stored."""
        return self._with_records(())

    def records_as_json(self) -> dict[int, bytes]:
        """Return the finished games that the room still holds, by their number."""
        return {
            int(record.tags["round"]): records.dumps(record).encode()
            for record in self.room.records
        }

    def _with_records(self, kept: tuple[records.Record, ...]) -> Table:
        """Return the table with `kept` in place of its room's finished games, if it has any."""
        return self.with_room(attrs.evolve(self.room, records=kept)) if self.room.records else self
