"""Building what the routes give. All of it comes from views, which never hold the seed."""

from __future__ import annotations

import time
from collections.abc import Iterable, Sequence
from typing import cast

from starlette.responses import PlainTextResponse

import pickomino as pk
from pickomino import odds, records, rooms, wire

from ._shapes import Hint, TableView
from ._tables import Table


def table_view(
    table: Table, who: str, present: set[str], language: str, since: rooms.Room | None = None
) -> TableView:
    room = table.room
    seen = room.view(who, now=time.time(), since=since, language=language)
    for seat, seat_view in zip(room.seats, seen["seats"], strict=True):
        seat_view["is_present"] = seat.owner in present  # A page says it sooner than a time-out.
    in_force = table.game.state.rules if room.mover else room.rules
    return {
        **seen,
        "hints": table.hints,
        "fast": table.fast,
        "rules_in_force": seen["rules"] if in_force is room.rules else pk.format_rules(in_force),
        "endings": _endings(table.game, seen["is_your_turn"], language) if room.mover else {},
    }


def _endings(game: pk.Game, is_your_turn: bool, language: str) -> dict[str, list[wire.EventView]]:
    """The mover learns what each way to stop would do. Everyone learns of a forced one."""
    legal = game.legal_actions()
    return {
        str(action): events_view(game.state.events(action), game.names, language)
        for action in legal
        if (is_your_turn or len(legal) == 1) and isinstance(action, pk.Ending)
    }


def events_view(
    events: Iterable[pk.events.Event], names: Sequence[str], language: str
) -> list[wire.EventView]:
    told = [records.event_to_dict(e) | {"text": e.describe(names, language)} for e in events]
    return cast(list[wire.EventView], told)


def hints_for(state: pk.State, objective: odds.Objective) -> list[Hint]:
    return [_hint(advice) for advice in odds.advise(state, objective)]


def _hint(advice: odds.Advice) -> Hint:
    tiles = [
        (chance, ending.tile)
        for ending, chance in advice.outcomes.items()
        if isinstance(ending, pk.Take | pk.Steal) and ending != advice.action
    ]
    chance, tile = max(tiles, default=(0.0, None))
    return {
        "action": str(advice.action),
        "value": advice.value,
        "bust_chance": advice.bust_chance,
        "likely_tile": tile,
        "likely_chance": chance,
    }


def download_of(table: Table) -> PlainTextResponse:
    if (record := table.room.record) is None:
        raise rooms.RoomError("not_started")
    return PlainTextResponse(
        records.dumps(record, format="text"),
        headers={"Content-Disposition": "attachment; filename=pickomino.txt"},
    )
