"""What a table's connections say about who is there, which its room cannot tell from requests."""

from __future__ import annotations

from pickomino import rooms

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
