"""A game as text."""

from __future__ import annotations

from collections.abc import Mapping

from .._core.actions import Action, Keep, Roll, Throw
from .._core.game import Game, split_turns
from .._core.rules import Rules, changed_options, preset_name
from .._core.table import next_player
from ._dict_writer import custom_start
from ._limits import MAX_BYTES, VERSION, check_writable
from ._quoting import written


def write(game: Game) -> str:
    check_writable(game)
    names = list(map(written, game.names))
    headers = [
        f"version: {VERSION}",
        f"players: {', '.join(names)}",
        f"rules: {_rules(game.start.rules)}",
    ]
    if game.seed is not None:
        headers.append(f"seed: {game.seed}")
    if start := custom_start(game):
        headers.append(
            f"start: {_settings({key: start[key] for key in start if start[key] != ''})}"
        )

    record = _joined(headers, _turns(game, [f"{name}: " for name in names]))
    if len(record.encode()) > MAX_BYTES:  # Long names in a very long game.
        return _joined(headers, _turns(game, [""] * len(names)))
    return record


def _joined(headers: list[str], turns: list[str]) -> str:
    return "\n".join([*headers, "", *turns, "end\n"])


def _rules(rules: Rules) -> str:
    return preset_name(rules) or f"standard, {_settings(changed_options(rules))}"


def _settings(settings: Mapping[str, object]) -> str:
    return ", ".join(f"{key}={_value(value)}" for key, value in settings.items())


def _value(value: object) -> str:
    if isinstance(value, Mapping):
        return " ".join(f"{tile}:{worms}" for tile, worms in value.items())
    if isinstance(value, list):
        separator = " / " if value and isinstance(value[0], list) else " "
        return separator.join(map(_value, value)) or "-"
    return str(value).lower() if isinstance(value, bool) else str(value)


def _turns(game: Game, labels: list[str]) -> list[str]:
    lines, seat = [], game.start.player
    for number, actions in enumerate(split_turns(game.history), start=1):
        lines.append(f"{number}. {labels[seat]}{_steps(actions)}")
        seat = next_player(game.start.stacks, seat)
    return lines


def _steps(actions: tuple[Action, ...]) -> str:
    """A throw stands for its roll too, and shares a step with what answers it."""
    steps: list[str] = []
    for previous, action in zip((None, *actions), actions, strict=False):
        if isinstance(previous, Roll):
            steps.pop()
        if isinstance(previous, Throw):
            steps[-1] += f" {action.face if isinstance(action, Keep) else action}"
        else:
            steps.append(str(action.dice if isinstance(action, Throw) else action))
    return ", ".join(steps)
