"""What the routes give the page. `make wire` writes these as static/api.d.ts."""

from typing import TypedDict

from pickomino import rooms, wire


class TableView(rooms.RoomView):
    """A room's view, and what the server adds. `endings` has what each way to stop would do."""

    hints: bool
    fast: bool
    rules_in_force: str
    endings: dict[str, list[wire.EventView]]


class Options(TypedDict):
    """What a host may choose. An option lists its values, unless it is typed in."""

    presets: list[str]
    bots: list[str]
    options: dict[str, list[str]]


class RuleBook(TypedDict):
    """A rule set: its text, its options as text, and each rule's sentence by its id."""

    rules: str
    options: dict[str, str]
    sentences: dict[str, str]


class Hint(TypedDict):
    """What an action promises. If the turn goes on, a tile is the likeliest to be won."""

    action: str
    value: float
    bust_chance: float
    likely_tile: int | None
    likely_chance: float


class CostlyMove(TypedDict):
    """A move that gave up some chance of winning, and the game before it."""

    turn: int
    player: int
    loss: float
    played: str
    best: str
    game: wire.View


class Performance(TypedDict):
    """A player's skill and luck, and their own costliest moves."""

    error_rate: float
    decisions: int
    luck: float
    net_luck: float
    moves: list[CostlyMove]


class Review(TypedDict):
    """A game's review. `chances` has every seat's, at the start and after each turn."""

    names: list[str]
    chances: list[list[float]]
    players: list[Performance]
    moves: list[CostlyMove]


class Picture(TypedDict):
    """A position, as the replays give it."""

    grill: list[int]
    face_down: list[int]
    stacks: list[list[int]]
    player: int
    kept: str
    thrown: str
    dice_left: int
    total: int
    scores: list[int]
    winners: list[int]


class LastDice(TypedDict):
    """The dice as they lay before a turn's ending."""

    kept: str
    thrown: str
    total: int
    has_worm: bool


class Frame(Picture):
    """The table after a turn, and what happened in it."""

    log: list[str]
    events: list[wire.EventView]
    dice: LastDice
    comment: str


class Replay(TypedDict):
    """An uploaded game. The first frame is its start, with the comment on the whole game."""

    names: list[str]
    worms: dict[str, int]
    rules: str
    tags: dict[str, str]
    resigned: int | None
    noted_scores: list[int] | None
    frames: list[Frame]


class Listed(TypedDict):
    """One of an upload's games."""

    number: int
    names: list[str]
    tags: dict[str, str]
