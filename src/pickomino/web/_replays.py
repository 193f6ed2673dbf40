"""A record turn by turn, as the page steps through it."""

from __future__ import annotations

import functools
from typing import TypedDict

import pickomino as pk
from pickomino import records, wire

from ._views import events_view


class LastDice(TypedDict):
    """The dice as they lay before a turn's ending."""

    kept: str
    thrown: str
    total: int
    has_worm: bool


class Frame(TypedDict):
    """The table after a turn, and what happened in it."""

    grill: list[int]
    stacks: list[list[int]]
    player: int
    scores: list[int]
    winners: list[int]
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


def replay_of(record: records.Record, language: str) -> Replay:
    game = record.game

    def frame(turn: pk.Turn | None) -> Frame:
        state, dice = (turn.after, _before_the_ending(turn)) if turn else (game.start, game.start)
        return {
            "grill": list(state.grill),
            "stacks": [list(stack) for stack in state.stacks],
            "player": state.player,
            "scores": list(state.scores()),
            "winners": list(state.winners()),
            "events": events_view(turn.events if turn else (), game.names, language),
            "dice": {
                "kept": str(dice.kept),
                "thrown": str(dice.thrown),
                "total": dice.total,
                "has_worm": dice.has_worm,
            },
            "comment": record.comments.get(turn.number if turn else 0, ""),
        }

    return {
        "names": list(game.names),
        "worms": {str(tile): worms for tile, worms in game.start.rules.tiles.items()},
        "rules": pk.format_rules(game.start.rules),
        "tags": dict(record.tags),
        "resigned": record.resigned,
        "noted_scores": list(record.noted_scores) if record.noted_scores else None,
        "frames": [frame(None), *map(frame, game.turns())],
    }


def _before_the_ending(turn: pk.Turn) -> pk.State:
    actions = [action for action in turn.actions if not isinstance(action, pk.Ending)]
    return functools.reduce(pk.State.apply, actions, turn.before)
