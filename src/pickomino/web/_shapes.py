"""What the routes give the page. `make wire` writes these as static/api.d.ts."""

from typing import TypedDict

from pickomino import rooms, wire


class TableView(rooms.RoomView):
    """A room's view, and what the server adds. `endings` has what each way to stop would do."""

    hints: bool
    fault: str | None
    fast: bool
    rules_in_force: str
    endings: dict[str, list[wire.EventView]]


class Hint(TypedDict):
    """What an action promises. If the turn goes on, a tile is the likeliest to be won."""

    action: str
    value: float
    bust_chance: float
    likely_tile: int | None
    likely_chance: float
