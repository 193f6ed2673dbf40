"""The types of a table's view and its hints. `make wire` writes them to static/api.d.ts."""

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
    """An action's value and chances. `likely_tile` is the tile that it most often leads to."""

    action: str
    value: float
    bust_chance: float
    ends_won: float
    ends_lost: float
    likely_tile: int | None
    likely_chance: float
