"""Building what the routes give. All of it comes from views, which never hold the seed."""

from __future__ import annotations

import contextlib
import functools
import time
from collections.abc import Sequence

from starlette.responses import PlainTextResponse

import pickomino as pk
from pickomino import odds, records, wire

from ._guards import owner_of
from ._live_table import LiveTable
from ._shapes import Hint, TableView
from ._tables import Table


def table_view(
    live: LiveTable, who: str | None, language: str, since: int | None = None
) -> TableView:
    table, room, present = live.table, live.table.room, live.present
    seen = room.view(who, now=time.time(), since=since, language=language, with_game=False)
    for seat, seat_view in zip(room.seats, seen["seats"], strict=True):
        seat_view["is_present"] = seat.owner in present  # A page says it sooner than a time-out.
    in_force = table.game.state.rules if room.mover else room.rules
    return {
        **seen,
        "game": _game_view(live, room.version, since, language),
        "hints": table.hints,
        "fault": live.fault.body(language)["message"] if live.fault else None,
        "fast": table.fast,
        "rules_in_force": seen["rules"] if in_force is room.rules else pk.format_rules(in_force),
        "endings": _endings(table, seen["is_your_turn"], language) if room.mover else {},
    }


@functools.lru_cache(maxsize=2**4)  # A table's pages ask one after the other.
def _game_view(live: LiveTable, version: int, since: int | None, language: str) -> wire.View | None:
    return live.table.room.view(None, now=time.time(), since=since, language=language)["game"]


def _endings(table: Table, is_your_turn: bool, language: str) -> dict[str, list[wire.EventView]]:
    """The mover learns what each way to stop would do. Everyone learns of a forced one."""
    game, endings = table.game, {}
    legal = game.legal_actions()
    for action in legal:
        if (is_your_turn or len(legal) == 1) and isinstance(action, pk.Ending):
            with contextlib.suppress(pk.HouseRuleError):  # Whoever chooses it is told why.
                after = records.Record(game.apply(action), forfeited=table.room.forfeited)
                endings[str(action)] = wire.view(after, language=language)["events"]
    return endings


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


def download(table: Table, games: Sequence[records.Record]) -> PlainTextResponse:
    """Its name tells days and tables apart, and gives no key away."""
    name = f"pickomino-{games[-1].tags.get('date', table.date)}-{owner_of(table.key)[:6]}.txt"
    text = "\n".join(records.dumps(record, format="text") for record in games)
    return PlainTextResponse(text, headers={"Content-Disposition": f"attachment; filename={name}"})
