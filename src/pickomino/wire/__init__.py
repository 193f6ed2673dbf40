"""What a server tells its clients, as typed, plain JSON values."""

from __future__ import annotations

from typing import Literal, cast

from .._core.values.events import Event, GameOver
from .._core.values.game import Game
from .._core.values.house_rule import one_line_text
from .._core.values.state import State
from .._core.words.language import to_language
from ..records import Record, event_to_dict, state_to_dict
from ..records._record import to_record
from ._types import EventView, ResultView, StateView, StatusView, TileView, View

__all__ = ["EventView", "ResultView", "StateView", "StatusView", "TileView", "View", "view"]


def view(game: Game | Record, *, since: int | None = None, language: str = "en") -> View:
    """Return all that a client needs to draw the game and offer moves. It never holds the seed.

    >>> from pickomino import wire
    >>> seen = wire.view(new_game(["Ann", "Bob"], seed=42).apply(Roll()))
    >>> seen["phase"], seen["legal_actions"][-1], seen["events"][0]["text"]
    ('keep', 'keep W', 'Ann throws 112445WW')

    :param game: a game, or its record. A record knows of resignations and forfeits, which a game
        does not, and its result then names the winners.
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
    labels = {str(action): state.label(action, language) for action in actions}
    return {
        "ply": game.ply,
        "names": list(names),
        "scores": list(result.scores if result else state.scores()),
        "places": list(result.places if result else state.places()),
        "winners": list(result.winners() if result else ()),
        "result": _result_view(record, language),
        "state": cast(StateView, state_to_dict(state)),
        "legal_actions": list(labels),
        "labels": labels,
        "events": events,
        "phase": "over" if result else state.phase.value,
        "total": state.total,
        "total_rules": [one_line_text(rule) for rule in state.rules_behind_total()],
        "has_worm": state.has_worm,
        "dice_left": state.dice_left,
        "rethrows_left": state.rethrows_left,
        "tiles": _tile_views(state),
        "statuses": [
            {"rule": rule, "seat": seat, "text": text} for rule, seat, text in state.statuses()
        ],
        "language": language,
    }


def _result_view(record: Record, language: str) -> ResultView | None:
    """Return how the game ended as plain data, or None if it is still open."""
    if (result := record.result) is None:
        return None
    return {
        "scores": list(result.scores),
        "places": list(result.places),
        "winners": list(result.winners()),
        "how": result.how,
        "resigned": record.resigned,
        "forfeited": list(record.forfeited),
        "outcome": list(record.outcome(language)),
    }


def _event_view(event: Event, record: Record, language: str) -> EventView:
    """Return the event as plain data, with its sentence as `text`."""
    if isinstance(event, GameOver) and (result := record.result):
        # The game does not know who forfeited, so the record names the winners and says why.
        text = record.outcome(language)[-1]
        if result.winners() != event.winners:
            event = GameOver(scores=event.scores, winners=result.winners())
    else:
        text = event.describe(record.game.names, language)
    return cast(EventView, event_to_dict(event) | {"text": text})


def _tile_views(state: State) -> list[TileView]:
    """Return each tile of the rules with its worms and its place, by rising number."""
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
