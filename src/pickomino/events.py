"""What an action does, as frozen records for logs, animations and sounds."""

from ._core.values.events import (
    Busted,
    BustReason,
    Event,
    Flipped,
    GameOver,
    Kept,
    Rethrew,
    Returned,
    Rolled,
    Ruled,
    StatusChanged,
    Stole,
    TileMove,
    TilePlace,
    Took,
)

__all__ = [
    "BustReason",
    "Busted",
    "Event",
    "Flipped",
    "GameOver",
    "Kept",
    "Rethrew",
    "Returned",
    "Rolled",
    "Ruled",
    "StatusChanged",
    "Stole",
    "TileMove",
    "TilePlace",
    "Took",
]
