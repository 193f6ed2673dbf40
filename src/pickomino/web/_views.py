"""Building a page's view of its table, and its hints. Neither ever holds the seed."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Sequence

import pickomino as pk
from pickomino import odds, records, rooms, wire

from ._live_table import LiveTable, run_rules_of
from ._shapes import Hint, TableView
from ._threads import TookTooLong


async def table_view(
    live: LiveTable, who: str | None, language: str, since: int | None = None
) -> TableView:
    """Return the member's view of the table, with the news and events after version `since`."""
    async with live.view_lock:
        table, room, shared = live.table, live.table.room, live.shared_views
        now = time.time()
        view = await run_rules_of(
            table,
            lambda: live.departures.tell(room, now).view(
                who, now=now, since=since, language=language, with_game=False
            ),
        )
        game_key = ("game", since, language)
        if game_key not in shared:
            shared[game_key] = await run_rules_of(
                table, lambda: room.view(None, now=now, since=since, language=language)["game"]
            )
        endings_key = ("endings", view["is_your_turn"], language)
        if endings_key not in shared:
            try:
                shared[endings_key] = await run_rules_of(
                    table, lambda: _preview_endings(room, view["is_your_turn"], language)
                )
            except TookTooLong:  # Whoever chooses that ending is told why it fails.
                shared[endings_key] = {}
    # An open page shows who is present sooner than the room's time-out does.
    present = {page.member for page in live.pages if page.member}
    for seat, seat_view in zip(room.seats, view["seats"], strict=True):
        seat_view["is_present"] = seat.owner in present
    # The table deals in nobody who is away, which is stricter than a room's default.
    next_players = [seat for seat in view["seats"] if not (seat["has_left"] or seat["is_away"])]
    rules = table.game.state.rules if room.mover else room.rules
    return {
        **view,
        "may_start": view["may_start"] and len(next_players) >= 2,
        "game": shared[game_key],
        "hints": table.hints,
        "fault": live.fault.body(language)["message"] if live.fault else None,
        "fast": table.fast,
        "rules_in_force": view["rules"] if rules is room.rules else pk.format_rules(rules),
        "endings": shared[endings_key],
    }


def _preview_endings(
    room: rooms.Room, is_your_turn: bool, language: str
) -> dict[str, list[wire.EventView]]:
    """Return the events that each legal way to end the turn would cause, by the action's text.

    The result is empty if no game is running. It is also empty if the viewer is not to move
    (`is_your_turn` is false), unless ending the turn is the only legal action.
    """
    if room.game is None or room.mover is None:
        return {}
    legal, endings = room.game.legal_actions(), {}
    for action in legal:
        if (is_your_turn or len(legal) == 1) and isinstance(action, pk.Ending):
            with contextlib.suppress(pk.HouseRuleError):  # Whoever chooses it is told why.
                after = records.Record(room.game.apply(action), forfeited=room.forfeited)
                endings[str(action)] = wire.view(after, language=language)["events"]
    return endings


def hints_for(state: pk.State, objective: odds.Objective, forfeited: Sequence[int]) -> list[Hint]:
    """Return a hint for each legal action, the best first. Seats in `forfeited` cannot win."""
    # If every seat has forfeited, the last to do so wins, as it does in a record.
    cannot_win = forfeited[: len(state.stacks) - 1]
    return [_to_hint(advice) for advice in odds.advise(state, objective, forfeited=cannot_win)]


def _to_hint(advice: odds.Advice) -> Hint:
    """Return a JSON dict of an action's value, its chances, and the tile it most often leads to."""
    later_tiles = [
        (chance, ending.tile)
        for ending, chance in advice.outcomes.items()
        if isinstance(ending, pk.Take | pk.Steal) and ending != advice.action
    ]
    likely_chance, likely_tile = max(later_tiles, default=(0.0, None))
    return {
        "action": str(advice.action),
        "value": advice.value,
        "bust_chance": advice.bust_chance,
        "ends_won": advice.ends_won,
        "ends_lost": advice.ends_lost,
        "likely_tile": likely_tile,
        "likely_chance": likely_chance,
    }
