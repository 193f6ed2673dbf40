"""A record as text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import assert_never

from ..._core.table import next_player
from ..._core.values.actions import Action, Bust, Keep, Roll, Steal, Take, Throw
from ..._core.values.errors import PickominoError
from ..._core.values.history import split_turns
from ..._core.words.rules_text import format_rules
from ..._core.words.settings import write_settings
from .._json.writer import custom_start
from .._limits import MAX_BYTES, MAX_LINES, TOO_MANY_LINES, check_writable
from .._record import USUAL_TAGS, Record, version_of
from .quoting import quoted, written

_LONGEST_BARE = 200  # Of a tag's value in a header, and of a comment beside its turn.


def write(record: Record) -> str:
    check_writable(record.game)
    names = list(map(written, record.game.names))
    headers = list(_headers(record, names))
    text = _joined(headers, _turns(record, [f"{name}: " for name in names]))
    if len(text.encode()) > MAX_BYTES:  # Long names in a very long game.
        text = _joined(headers, _turns(record, [""] * len(names)))
    if text.count("\n") > MAX_LINES:
        raise PickominoError(TOO_MANY_LINES)
    return text


def _joined(headers: list[str], turns: Iterator[str]) -> str:
    return "\n".join([*headers, "", *turns, "end\n"])


def _headers(record: Record, names: list[str]) -> Iterator[str]:
    game = record.game
    yield f"version: {version_of(record)}"
    yield f"players: {', '.join(names)}"
    yield f"rules: {format_rules(game.start.rules)}"
    if game.seed is not None:
        yield f"seed: {game.seed}"
    if game.optional_dice:
        yield "optional_dice: true"
    if start := custom_start(game):
        yield f"start: {write_settings({key: start[key] for key in start if start[key] != ''})}"
    yield from (_tag(key, value) for key, value in record.tags.items())
    yield from _comments(record, 0)


def _tag(key: str, value: str) -> str:
    if key in USUAL_TAGS and _is_plain(value) and "#" not in value and len(value) <= _LONGEST_BARE:
        return f"{key}: {value}"
    return f"[{key if re.fullmatch('[A-Za-z0-9_-]+', key) else quoted(key)} {quoted(value)}]"


def _comments(record: Record, turn: int) -> list[str]:
    lines = record.comments[turn].split("\n") if turn in record.comments else []
    return [f"# {line}" if _is_plain(line) else f"#{quoted(line)}" for line in lines]


def _is_plain(text: str) -> bool:
    return text.isprintable() and text == text.strip() != ""


def _turns(record: Record, labels: list[str]) -> Iterator[str]:
    game = record.game
    seat = game.start.player
    for number, actions in enumerate(split_turns(game.history), start=1):
        line, comments = f"{number}. {labels[seat]}{_steps(actions)}", _comments(record, number)
        if comments and len(comments[0]) <= _LONGEST_BARE:
            line += f"  {comments.pop(0)}"
        yield line
        yield from comments
        seat = next_player(game.start.stacks, seat)


def _steps(actions: tuple[Action, ...]) -> str:
    """A throw stands for its roll too, and shares a step with what answers it."""
    steps: list[str] = []
    for previous, action in zip((None, *actions), actions, strict=False):
        if type(previous) is Roll:
            steps.pop()
        if type(previous) is Throw:
            steps[-1] += f" {action.face if type(action) is Keep else action}"
        elif type(action) is Throw:
            steps.append(str(action.dice))
        elif isinstance(action, Roll | Keep | Take | Steal | Bust):
            steps.append(str(action))
        else:
            assert_never(action)
    return ", ".join(steps)
