"""What a server tells its clients, as typed, plain JSON values."""

from __future__ import annotations

from typing import Literal, cast

from .._core.support.arguments import instance
from .._core.values.game import Game
from .._core.values.state import State
from .._core.words.language import to_language
from ..records import event_to_dict, state_to_dict
from ._types import EventView, StateView, TileView, View

__all__ = ["EventView", "StateView", "TileView", "View", "view"]


def view(game: Game, *, since: int | None = None, language: str = "en") -> View:
    """All that a client needs to draw the table and offer moves. It never holds the seed.

    >>> from pickomino import wire
    >>> seen = wire.view(new_game(["Ann", "Bob"], seed=42).apply(Roll()))
    >>> seen["phase"], seen["legal_actions"][-1], seen["events"][0]["text"]
    ('keep', 'keep W', 'Ann throws 112445WW')

    :param since: give the events after this ply; by default, those of the latest action.
    :param language: for the sentences and labels, one of the :data:`~pickomino.LANGUAGES`.
    :raises PickominoError: if the game has no such ply.
    """
    state, names = instance(game, Game, "the game").state, game.names
    language = to_language(language)
    happened = game.last_events if since is None else game.events_since(since)
    events = [event_to_dict(each) | {"text": each.describe(names, language)} for each in happened]
    actions = () if state.rolling else game.legal_actions()
    labels = {str(action): action.describe(language) for action in actions}
    return {
        "ply": game.ply,
        "names": list(names),
        "scores": list(state.scores()),
        "places": list(state.places()),
        "winners": list(state.winners()),
        "state": cast(StateView, state_to_dict(state)),
        "legal_actions": list(labels),
        "labels": labels,
        "events": cast(list[EventView], events),
        "phase": state.phase.value,
        "total": state.total,
        "has_worm": state.has_worm,
        "dice_left": state.dice_left,
        "rethrows_left": state.rethrows_left,
        "tiles": _tiles(state),
        "language": language,
    }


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
