"""The shape of a view. `make wire` writes its JSON Schema and TypeScript declarations from this."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict, is_typeddict

from .._core.support.hooks import PydanticField
from .._core.values.rules import (
    GiveBackOption,
    StealFromOption,
    StealOption,
    TakeOption,
    TieBreakOption,
)
from ..events import BustReason, TilePlace

_NoteItem: TypeAlias = bool | int | str | None


class RulesView(TypedDict):
    """The options. `tiles` maps each tile's number to its worms, and house rules go by name."""

    dice: int
    tiles: dict[str, int]
    take: TakeOption
    steal: StealOption
    steal_from: StealFromOption
    give_back: GiveBackOption
    flip_returned: bool
    flip_without_return: bool
    penalty_needs_worm: bool
    tie_break: TieBreakOption
    house_rules: NotRequired[list[str]]


class StateView(TypedDict):
    """A position, as a record gives it. Stacks go from bottom to top; dice are like "445W"."""

    format: Literal["pickomino-state"]
    version: int
    rules: RulesView
    grill: list[int]
    stacks: list[list[int]]
    player: int
    kept: str
    thrown: str
    rolling: bool
    notes: NotRequired[dict[str, _NoteItem | list[_NoteItem]]]
    rethrown: NotRequired[int]


class HeldTileView(TypedDict):
    """A tile in the stack of this seat, at a depth that is 0 on top."""

    number: int
    worms: int
    place: Literal["stack"]
    seat: int
    depth: int


class UnheldTileView(TypedDict):
    """A tile that is in no stack."""

    number: int
    worms: int
    place: Literal["grill", "face_down"]
    seat: None
    depth: None


TileView: TypeAlias = HeldTileView | UnheldTileView


class RolledView(TypedDict):
    """The player's roll came up as these dice."""

    type: Literal["rolled"]
    player: int
    dice: str
    text: str


class RethrewView(TypedDict):
    """The player used a re-throw to discard these dice. The new throw is the next event."""

    type: Literal["rethrew"]
    player: int
    dice: str
    text: str


class KeptView(TypedDict):
    """The player set aside so many dice of one face."""

    type: Literal["kept"]
    player: int
    face: Literal["1", "2", "3", "4", "5", "W"]
    count: int
    text: str


class MovedView(TypedDict):
    """The player took a tile from the grill, returned one to it, or turned one face down."""

    type: Literal["took", "returned", "flipped"]
    player: int
    tile: int
    text: str


class StoleView(TypedDict):
    """The player took a tile from the victim's stack."""

    type: Literal["stole"]
    player: int
    tile: int
    victim: int
    text: str


class BustedView(TypedDict):
    """The player's turn failed."""

    type: Literal["busted"]
    player: int
    reason: BustReason
    text: str


class TileMoveView(TypedDict):
    """A tile's move between two places. A number is a seat, on top of whose stack it goes."""

    tile: int
    source: TilePlace
    target: TilePlace


class RuledView(TypedDict):
    """A house rule moved tiles, gave or took worms, or chose the next mover as a turn ended."""

    type: Literal["ruled"]
    player: int
    rule: str
    moves: list[TileMoveView]
    gains: list[int]
    next_player: NotRequired[int]
    skipped: list[int]
    sentence: NotRequired[str]
    text: str


class StatusChangedView(TypedDict):
    """A house rule's status changed from old to new. With no seat, it is for the whole table."""

    type: Literal["status_changed"]
    player: int
    rule: str
    seat: NotRequired[int]
    old: NotRequired[str]
    new: NotRequired[str]
    text: str


class GameOverView(TypedDict):
    """The grill is empty. Scores are by seat. `rule` names a house rule that chose the winners."""

    type: Literal["game_over"]
    scores: list[int]
    winners: list[int]
    rule: NotRequired[str]
    sentence: NotRequired[str]
    text: str


EventView: TypeAlias = (
    RolledView
    | RethrewView
    | KeptView
    | MovedView
    | StoleView
    | BustedView
    | RuledView
    | StatusChangedView
    | GameOverView
)


class StatusView(TypedDict):
    """A text that a house rule shows. It is about one seat, or with no seat the whole table."""

    rule: str
    seat: int | None
    text: str


class ResultView(TypedDict):
    """How a game ended, which `outcome` says in sentences. `forfeited` is in order of leaving."""

    scores: list[int]
    places: list[int]
    winners: list[int]
    how: Literal["played", "noted", "resigned"]
    resigned: int | None
    forfeited: list[int]
    outcome: list[str]


class View(TypedDict):
    """A game as a client may see it. Seats count from 0."""

    ply: int
    names: list[str]
    scores: list[int]
    places: list[int]
    winners: list[int]
    result: ResultView | None
    state: StateView
    legal_actions: list[str]
    labels: dict[str, str]
    events: list[EventView]
    phase: Literal["decide", "throw", "keep", "over"]
    total: int
    total_rules: list[str]
    has_worm: bool
    dice_left: int
    rethrows_left: int
    tiles: list[TileView]
    statuses: list[StatusView]
    language: str


SHAPES: list[Any] = [value for value in list(globals().values()) if is_typeddict(value)]

# On Python 3.11, Pydantic refuses the standard library's TypedDict unless it brings this hook.
for _shape in SHAPES:
    _shape.__get_pydantic_core_schema__ = vars(PydanticField)["__get_pydantic_core_schema__"]
