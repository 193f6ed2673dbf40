"""A record turn by turn, as the page steps through it."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterator
from typing import TypedDict

import pickomino as pk
from pickomino import records, wire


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
    """A record. The first frame is its start, with the comment on the whole game."""

    names: list[str]
    worms: dict[str, int]
    rules: str
    house_rules: list[str]
    tags: dict[str, str]
    result: wire.ResultView | None
    noted_scores: list[int] | None
    frames: list[Frame]


def replay_of(record: records.Record, language: str) -> Replay:
    game = record.game
    whole = wire.view(record, since=0, language=language)
    events = iter(whole["events"])
    frames = [_frame(record, turn, events) for turn in (None, *game.turns())]
    frames[-1]["winners"] = whole["winners"]
    rules = game.start.rules
    return {
        "names": list(game.names),
        "worms": {str(tile): worms for tile, worms in rules.tiles.items()},
        "rules": pk.format_rules(rules),
        "house_rules": [rule.name for rule in rules.house_rules],
        "tags": dict(record.tags),
        "result": whole["result"],
        "noted_scores": list(record.noted_scores) if record.noted_scores else None,
        "frames": frames,
    }


def _frame(record: records.Record, turn: pk.Turn | None, events: Iterator[wire.EventView]) -> Frame:
    """It takes the turn's own events off the front of the game's."""
    game = record.game
    state, dice = (turn.after, _before_the_ending(turn)) if turn else (game.start, game.start)
    return {
        "grill": list(state.grill),
        "stacks": [list(stack) for stack in state.stacks],
        "player": state.player,
        "scores": list(state.scores()),
        "winners": [],
        "events": list(itertools.islice(events, len(turn.events) if turn else 0)),
        "dice": {
            "kept": str(dice.kept),
            "thrown": str(dice.thrown),
            "total": dice.total,
            "has_worm": dice.has_worm,
        },
        "comment": record.comments.get(turn.number if turn else 0, ""),
    }


def _before_the_ending(turn: pk.Turn) -> pk.State:
    actions = [action for action in turn.actions if not isinstance(action, pk.Ending)]
    return functools.reduce(pk.State.apply, actions, turn.before)
