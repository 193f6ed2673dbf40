"""What a server tells its clients, as typed, plain JSON values."""

from __future__ import annotations

from typing import Literal, cast

import attrs

from .._core.values.events import Event, GameOver
from .._core.values.game import Game
from .._core.values.state import State
from .._core.words.language import to_language
from ..records import Record, event_to_dict, state_to_dict
from ..records._record import to_record
from ._types import EventView, ResultView, StateView, TileView, View

__all__ = ["EventView", "ResultView", "StateView", "TileView", "View", "view"]


def view(game: Game | Record, *, since: int | None = None, language: str = "en") -> View:
    """All that a client needs to draw the table and offer moves. It never holds the seed.

    >>> from pickomino import wire
    >>> seen = wire.view(new_game(["Ann", "Bob"], seed=42).apply(Roll()))
    >>> seen["phase"], seen["legal_actions"][-1], seen["events"][0]["text"]
    ('keep', 'keep W', 'Ann throws 112445WW')

    :param game: or its record, whose result then names the winners. It knows of resignations and
        forfeits, which a game does not.
    :param since: give the events after this ply; by default, those of the latest action.
    :param language: for the sentences and labels, one of the :data:`~pickomino.LANGUAGES`.
    :raises PickominoError: if the game has no such ply.
    """
    record = to_record(game)
    game, result = record.game, record.result
    state, names = game.state, game.names
    language = to_language(language)
    happened = game.last_events if since is None else game.events_since(since)
    events = [_event_view(each, record, language) for each in happened]
    actions = () if state.rolling or result else game.legal_actions()
    labels = {str(action): action.describe(language) for action in actions}
    return {
        "ply": game.ply,
        "names": list(names),
        "scores": list(result.scores if result else state.scores()),
        "places": list(result.places if result else state.places()),
        "winners": list(result.winners() if result else ()),
        "result": _result_view(record),
        "state": cast(StateView, state_to_dict(state)),
        "legal_actions": list(labels),
        "labels": labels,
        "events": events,
        "phase": "over" if result else state.phase.value,
        "total": state.total,
        "has_worm": state.has_worm,
        "dice_left": state.dice_left,
        "rethrows_left": state.rethrows_left,
        "tiles": _tiles(state),
        "language": language,
    }


def _result_view(record: Record) -> ResultView | None:
    if (result := record.result) is None:
        return None
    return {
        "scores": list(result.scores),
        "places": list(result.places),
        "winners": list(result.winners()),
        "how": result.how,
        "resigned": record.resigned,
        "forfeited": list(record.forfeited),
    }


def _event_view(event: Event, record: Record, language: str) -> EventView:
    worded = event
    if isinstance(event, GameOver) and record.forfeited and (result := record.result):
        winners = result.winners()
        if winners != event.winners:
            event = GameOver(scores=event.scores, winners=winners)
        # A tie with someone who forfeited needed no tie-break, so the sentence must not see one.
        out, least = set(record.forfeited) - set(winners), min(event.scores) - 1
        scores = tuple(least if seat in out else each for seat, each in enumerate(event.scores))
        worded = attrs.evolve(event, scores=scores)
    text = worded.describe(record.game.names, language)
    return cast(EventView, event_to_dict(event) | {"text": text})


def _tiles(state: State) -> list[TileView]:
    held = {
        number: (seat, depth)
        for seat, stack in enumerate(state.stacks)
        for depth, number in enumerate(reversed(stack))
    }
    tiles: list[TileView] = []
    for number, worms in state.rules.tiles.items():
        if number in held:
            seat, depth = held[number]
            tiles.append(
                {"number": number, "worms": worms, "place": "stack", "seat": seat, "depth": depth}
            )
        else:
            place: Literal["grill", "face_down"] = "grill" if number in state.grill else "face_down"
            tiles.append(
                {"number": number, "worms": worms, "place": place, "seat": None, "depth": None}
            )
    return tiles
