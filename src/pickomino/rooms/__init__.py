"""A room that people share: it knows who sits where, who may do what, and what each is told."""

from ._errors import RoomError, RoomReason
from ._room import Room
from ._state import Seat
from ._view import BotTurnView, NewsView, RoomView, SeatView

__all__ = [
    "BotTurnView",
    "NewsView",
    "Room",
    "RoomError",
    "RoomReason",
    "RoomView",
    "Seat",
    "SeatView",
]
