"""What a table's connections say about who is there, which its room cannot tell from requests."""

from __future__ import annotations

from collections import deque

from pickomino import rooms

PULSE_INTERVAL = 2
"""The seconds between the pulses that each page is sent."""
LOST_AFTER = 2 * PULSE_INTERVAL + 0.5
"""The seconds of silence after which a page counts as out of reach."""
_MAX_UNTOLD_OUTAGES = 16
_RELOAD_SECONDS = 3  # A page that is back within this time was only reloaded.


class Departures:
    """The members who have closed their last page at a table, and have not been back since."""

    def __init__(self) -> None:
        self._closed_at: dict[str, float] = {}

    def note_closed_page(self, who: str, now: float) -> None:
        """Note that the member's last open page has closed."""
        self._closed_at[who] = now

    def note_return(self, who: str) -> None:
        """Note that the member has opened a page or sent a request."""
        self._closed_at.pop(who, None)

    def tell(self, room: rooms.Room, now: float) -> rooms.Room:
        """Return the room after telling it who has been gone for longer than a reload takes."""
        for seat in room.seats:
            if seat.owner and now - self._closed_at.get(seat.owner, now) >= _RELOAD_SECONDS:
                room = room.note_departure(seat.owner)
        return room


class Outages:
    """The times in which none of a table's players could be reached. They count against nobody."""

    def __init__(self) -> None:
        self._last_contact_at: float | None = None
        self._ended: deque[tuple[float, float]] = deque(maxlen=_MAX_UNTOLD_OUTAGES)
        self._told_until = 0.0

    def note_contact(self, now: float, *, has_a_page: bool) -> None:
        """Note that a player has been heard from, which ends any outage."""
        self._ended += self._current_outage(now)
        # A program without a page sends no pulses, so its silence says nothing about the network.
        self._last_contact_at = now if has_a_page else None

    def tell(self, room: rooms.Room, now: float) -> rooms.Room:
        """Return the room after telling it of each outage up to now, as far as it does not know.

        The caller must keep that room, since no time is told twice.
        """
        for began, until in [*self._ended, *self._current_outage(now)]:
            since = max(began, self._told_until)
            room = room.note_outage(since=since, until=until)
            self._told_until = until
            # Without a limit, the clock still counts how long the mover keeps the others waiting.
            # Under one, the table itself stops it during an outage, since its pages must be told.
            if room.turn_limit is None or (began, until) in self._ended:
                room = room.pause(now=since)
        self._ended.clear()
        return room

    def _current_outage(self, now: float) -> list[tuple[float, float]]:
        """Return a list with the start of the outage that is under way and `now`, or else `[]`."""
        last = self._last_contact_at
        return [(last, now)] if last is not None and now - last > LOST_AFTER else []
