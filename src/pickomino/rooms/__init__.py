"""A table that people share: who sits where, who may do what, and what each is told."""

from ._errors import RoomError, RoomReason
from ._room import Room
from ._seats import Seat
from ._view import NewsView, RoomView, SeatView

__all__ = ["NewsView", "Room", "RoomError", "RoomReason", "RoomView", "Seat", "SeatView"]
