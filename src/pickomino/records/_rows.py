"""Games as a flat table, one row for each turn."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal, assert_never, overload

from .. import events
from .._core.support.internal import turns_without_statuses
from .._core.values.actions import Ending
from .._core.values.game import Game
from .._core.values.history import Turn
from .._core.words.rules_text import format_rules
from ._record import USUAL_TAGS, Record, to_record
from ._text.players import format_players
from ._text.writer import format_start, format_steps

if TYPE_CHECKING:
    # Not a TypedDict, which a program could not pass where a dict is expected.
    class Row(dict[str, Any]):
        @overload
        def __getitem__(self, key: Literal["game", "turn", "seat", "score"]) -> int: ...
        @overload
        def __getitem__(self, key: Literal["name", "players", "rules"]) -> str: ...
        @overload
        def __getitem__(self, key: Literal["tile", "returned", "flipped"]) -> int | None: ...
        @overload
        def __getitem__(self, key: str) -> Any: ...
        def __getitem__(self, key: str) -> Any: ...
else:
    Row = dict


def rows(items: Iterable[Record | Game]) -> Iterator[Row]:
    """Yield a flat dict for each finished turn, for ``pandas.DataFrame`` or ``csv.DictWriter``.

    All rows have :ref:`the same keys <rows>`, with ``None`` for what does not apply.

    >>> from pickomino import records
    >>> game = records.loads("players: Ann, Bob\\n1. Ann: take 25")
    >>> (row,) = records.rows([game])
    >>> row["game"], row["turn"], row["name"], row["ending"], row["tile"], row["score"]
    (1, 1, 'Ann', 'take', 25, 2)
    """
    for number, record in enumerate(map(to_record, items), start=1):
        names, tags = record.game.names, {name: record.tags.get(name) for name in USUAL_TAGS}
        setup = {"players": format_players(names), "rules": format_rules(record.game.start.rules)}
        start = format_start(record.game)
        for turn in turns_without_statuses(record.game):
            if isinstance(turn.actions[-1], Ending):
                result = _ending_columns(turn, names)
                # An ending that a house rule undid stays among the steps, so that it reads back.
                steps = turn.actions[:-1] if result["ending"] else turn.actions
                yield Row(
                    game=number,
                    turn=turn.number,
                    seat=turn.player,
                    name=names[turn.player],
                    **result,
                    score=turn.after.scores()[turn.player],
                    comment=record.comments.get(turn.number),
                    **tags,
                    dice=format_steps(steps, turn.before.thrown) or None,
                    **setup,
                    start_position=start,
                )


def _ending_columns(turn: Turn, names: tuple[str, ...]) -> dict[str, int | str | None]:
    """Return a row's `ending`, `tile`, `victim`, `returned` and `flipped` for a finished turn."""
    row: dict[str, int | str | None] = dict.fromkeys(
        ["ending", "tile", "victim", "returned", "flipped"]
    )
    for event in turn.events:
        match event:
            case events.Rolled() | events.Rethrew() | events.Kept():
                pass
            case events.Ruled() | events.StatusChanged() | events.GameOver():
                pass
            case events.Took():
                row |= {"ending": "take", "tile": event.tile}
            case events.Stole():
                row |= {"ending": "steal", "tile": event.tile, "victim": names[event.victim]}
            case events.Busted():
                row["ending"] = "bust"
            case events.Returned():
                row["returned"] = event.tile
            case events.Flipped():
                row["flipped"] = event.tile
            case _:
                assert_never(event)
    return row
