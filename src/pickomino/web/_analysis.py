"""What the analysis board is told about a position: its legal moves, and rulings on any move.

A position comes as a record that has no history yet, since a record also holds the players' names
and the seats that have forfeited.
"""

from __future__ import annotations

import contextlib
import json
import random
from typing import TypedDict

import attrs

import pickomino as pk
from pickomino import records, referee, wire

from ._verdicts import VerdictPart, verdict_parts


class Setup(TypedDict):
    """A position in the parts that the board's editor changes. `notes` is JSON, or "" for none."""

    rules: str
    stacks: list[list[int]]
    face_down: list[int]
    player: int
    kept: str
    thrown: str
    rolling: bool
    rethrown: int
    notes: str


class MoveEffect(TypedDict):
    """The `total` and the `dice_left` after a legal move, and its `events` if it ends the turn."""

    events: list[wire.EventView]
    total: int
    dice_left: int


class Analysis(TypedDict):
    """A position on the analysis board. `dice_to_throw` is 0 where no throw can come next."""

    position: str
    setup: Setup
    game: wire.View
    effects: dict[str, MoveEffect]
    refused_labels: dict[str, str]
    dice_to_throw: int


class OtherRuling(TypedDict):
    """How a preset, or a setting such as "steal=never", would rule in the same position."""

    name: str
    position: str
    verdict: str
    verdict_parts: list[VerdictPart]


class BoardRuling(TypedDict):
    """The referee's verdict, its rules' sentences by id, and the rules that would differ."""

    legal: bool
    verdict: str
    verdict_parts: list[VerdictPart]
    sentences: dict[str, str]
    presets: list[OtherRuling]
    options: list[OtherRuling]


def position_line(state: pk.State) -> str:
    """Return the state as the one line of text that the analysis board's address holds."""
    return records.dumps_state(state, format="text")


def analyse(position: records.Record, language: str) -> Analysis:
    """Return a JSON dict that describes the record's last position and each legal move's effect."""
    state = position.game.state
    view = wire.view(position, since=0, language=language)
    effects = {}
    for action in view["legal_actions"]:
        # If a house rule fails on a move, whoever chooses that move is told why.
        with contextlib.suppress(pk.HouseRuleError):
            effects[action] = _effect_of(pk.parse_action(action), position, language)
    if state.rolling:
        dice_to_throw = state.dice_left
    else:
        dice_to_throw = effects["roll"]["dice_left"] if "roll" in effects else 0
    return {
        "position": position_line(state),
        "setup": _setup_of(state),
        "game": view,
        "effects": effects,
        # Every other move has a piece on the board that can be tapped for a ruling.
        "refused_labels": {
            str(action): action.describe(language)
            for action in (pk.Roll(), pk.Bust())
            if view["legal_actions"] and str(action) not in view["legal_actions"]
        },
        "dice_to_throw": dice_to_throw,
    }


def play(position: records.Record, action: pk.Action) -> records.Record:
    """Apply the action to the record's game, and return the result as a new record.

    A `Roll` is followed at once by a random throw. A `Throw` is preceded by a `Roll` if it needs
    one.
    """
    game = position.game
    if isinstance(action, pk.Roll | pk.Throw) and not game.is_chance():
        game = game.apply(pk.Roll())
    if isinstance(action, pk.Roll):
        action = game.state.sample_throw(random.Random())
    return records.Record(game.apply(action), forfeited=position.forfeited)


def rule_on(position: records.Record, move: str, language: str) -> BoardRuling:
    """Return a JSON dict that says whether a typed move is legal in the position, and why.

    It also lists the presets and options that would rule otherwise. The move may be typed in any of
    the `LANGUAGES`, and the answer is in `language`.
    """
    game, rules = position.game, position.game.state.rules
    ruling = referee.explain(position, move, language=language)
    presets = [
        _other_ruling(name, other, game, _preset_with_pieces_of(rules, name), language)
        for name, other in referee.compare(position, move, language=language).items()
        if (other.legal, other.events, other.if_bust)
        != (ruling.legal, ruling.events, ruling.if_bust)
    ]
    options = [
        _other_ruling(setting, other, game, _with_setting(rules, setting), language)
        for setting, other in referee.alternatives(position, move, language=language).items()
    ]
    book = referee.rule_book(rules, language=language)
    return {
        "legal": ruling.legal,
        "verdict": ruling.verdict,
        "verdict_parts": verdict_parts(ruling, game, language),
        "sentences": {rule: book[rule] for rule in ruling.rules if rule in book},
        "presets": presets,
        "options": options,
    }


def _setup_of(state: pk.State) -> Setup:
    """Return the state's rules, stacks, dice and mover as JSON fields for the position editor."""
    return {
        "rules": pk.format_rules(state.rules),
        "stacks": [list(stack) for stack in state.stacks],
        "face_down": list(state.face_down),
        "player": state.player,
        "kept": str(state.kept),
        "thrown": str(state.thrown),
        "rolling": state.rolling,
        "rethrown": state.rethrown,
        "notes": json.dumps(dict(state.notes), ensure_ascii=False) if state.notes else "",
    }


def _effect_of(action: pk.Action, position: records.Record, language: str) -> MoveEffect:
    """Return the total and the dice left after the action, and its events if it ends the turn."""
    after = position.game.apply(action)
    events = []
    if isinstance(action, pk.Ending):
        record = records.Record(after, forfeited=position.forfeited)
        events = wire.view(record, language=language)["events"]
    return {"events": events, "total": after.state.total, "dice_left": after.state.dice_left}


def _other_ruling(
    name: str, ruling: referee.Ruling, game: pk.Game, rules: pk.Rules, language: str
) -> OtherRuling:
    """Return a JSON dict of a move's verdict under other `rules`, and of the state under them.

    `name` is the preset or the setting, such as "steal=never", that those rules stand for.
    """
    return {
        "name": name,
        "position": position_line(attrs.evolve(game.state, rules=rules)),
        "verdict": ruling.verdict,
        "verdict_parts": verdict_parts(ruling, game, language),
    }


def _preset_with_pieces_of(rules: pk.Rules, preset: str) -> pk.Rules:
    """Return the preset with the dice, the tiles and the house rules of `rules`."""
    return attrs.evolve(
        pk.PRESETS[preset], dice=rules.dice, tiles=rules.tiles, house_rules=rules.house_rules
    )


def _with_setting(rules: pk.Rules, setting: str) -> pk.Rules:
    """Return the rules with one option changed, as in "steal=never"."""
    option = setting.partition("=")[0]
    return attrs.evolve(rules, **{option: getattr(pk.parse_rules(setting), option)})
