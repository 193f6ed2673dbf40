"""Writing a record in the text form."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import accumulate, count, repeat
from typing import assert_never

from ..._core.support.internal import turns_without_statuses
from ..._core.table import next_player
from ..._core.values.actions import Action, Bust, Keep, Roll, Steal, Take, Throw
from ..._core.values.dice import Dice
from ..._core.values.errors import PickominoError
from ..._core.values.game import Game
from ..._core.values.history import split_turns
from ..._core.words.rules_text import format_rules
from .._json.writer import reached_to_dict, start_to_dict
from .._limits import MAX_BYTES, MAX_LINE_LENGTH, MAX_LINES, TOO_MANY_LINES, check_writable
from .._record import USUAL_TAGS, Record, version_of
from .position import write_position_settings
from .quoting import quoted, quoted_if_needed

_LONGEST_BARE = 200  # Of a tag's value in a header, and of a comment beside its turn.


def write(record: Record) -> str:
    """Return the record in the text form, or raise `PickominoError` if it is past the limits."""
    check_writable(record.game)
    names = list(map(quoted_if_needed, record.game.names))
    headers = list(_header_lines(record, names))
    if any(len(line) > MAX_LINE_LENGTH and line[0].isalpha() for line in headers):
        raise PickominoError("the rules or a position are too long for a line: write it as JSON")
    closing = [*_result_lines(record, names), "end\n"]
    text = "\n".join(
        [*headers, "", *_turn_lines(record, [f"{name}: " for name in names]), *closing]
    )
    if len(text.encode()) > MAX_BYTES:  # Long names in a very long game.
        text = "\n".join([*headers, "", *_turn_lines(record, [""] * len(names)), *closing])
    if text.count("\n") > MAX_LINES:
        raise PickominoError(TOO_MANY_LINES)
    return text


def format_start(game: Game) -> str | None:
    """Return the value of the game's `start` header, or `None` if it has the usual start."""
    return write_position_settings(start_to_dict(game) or {}) or None


def _result_lines(record: Record, names: list[str]) -> Iterator[str]:
    """Yield the lines that state a resignation or a noted result, given the names as written."""
    if record.resigned is not None:
        yield f"resigned: {names[record.resigned]}"
    if record.noted_scores is not None:
        yield f"scores: {', '.join(map(str, record.noted_scores))}"
    if record.noted_winners:
        yield f"winner: {', '.join(names[seat] for seat in record.noted_winners)}"
    if record.noted_places:
        yield f"places: {', '.join(map(str, record.noted_places))}"


def _header_lines(record: Record, names: list[str]) -> Iterator[str]:
    """Yield the lines above the turns: headers, tags and the comments on the whole game."""
    game = record.game
    yield f"version: {version_of(record)}"
    yield f"players: {', '.join(names)}"
    yield f"rules: {format_rules(game.start.rules)}"
    if game.seed is not None:
        yield f"seed: {game.seed}"
    if game.optional_dice:
        yield "optional_dice: true"
    if start := format_start(game):
        yield f"start: {start}"
    if reached := reached_to_dict(record):
        yield f"reached: {write_position_settings(reached)}"
    if record.forfeited:
        yield f"forfeited: {', '.join(names[seat] for seat in record.forfeited)}"
    yield from (_tag_line(key, value) for key, value in record.tags.items())
    yield from _comment_lines(record, 0)


def _tag_line(key: str, value: str) -> str:
    """Return a tag as `key: value` if that reads back exactly, or else as `[key "value"]`."""
    if (
        key in USUAL_TAGS
        and _needs_no_quotes(value)
        and "#" not in value
        and len(value) <= _LONGEST_BARE
    ):
        return f"{key}: {value}"
    return f"[{key if re.fullmatch('[A-Za-z0-9_-]+', key) else quoted(key)} {quoted(value)}]"


def _comment_lines(record: Record, turn: int) -> list[str]:
    """Return the lines of the comment on a turn, each with its `#`."""
    lines = record.comments[turn].split("\n") if turn in record.comments else []
    return [f"# {line}" if _needs_no_quotes(line) else f"#{quoted(line)}" for line in lines]


def _needs_no_quotes(text: str) -> bool:
    """Return whether a text is printable, not empty, and has no space at either end."""
    return text.isprintable() and text == text.strip() != ""


def _turn_lines(record: Record, labels: list[str]) -> Iterator[str]:
    """Yield each turn's line and comments. `labels` has what stands before each seat's steps."""
    game = record.game
    seats: Iterator[int] = (turn.player for turn in turns_without_statuses(game))
    if not game.start.rules.house_rules:  # Then the order is known without a replay.
        seats = accumulate(
            repeat(game.start.stacks),
            lambda seat, stacks: next_player(stacks, seat),
            initial=game.start.player,
        )
    for number, actions, seat in zip(count(1), split_turns(game.history), seats):
        steps = format_steps(actions, game.start.thrown if number == 1 else None)
        line, comments = f"{number}. {labels[seat]}{steps}", _comment_lines(record, number)
        if comments and len(comments[0]) <= _LONGEST_BARE:
            line += f"  {comments.pop(0)}"
        yield line
        yield from comments


def format_steps(actions: tuple[Action, ...], thrown: Dice | None = None) -> str:
    """Return a turn's actions as steps with commas between them, as in "112335WW W, take 23".

    `thrown` is what lies on the table before the first action.
    """
    # A throw stands for its roll too, and shares a step with the keep or bust that answers it.
    # A re-throw keeps its `roll`, since dice alone after a throw could be those that are kept.
    steps: list[str] = []
    is_rethrow = False
    for previous, action in zip((None, *actions), actions, strict=False):
        if type(action) is Roll:
            is_rethrow = type(previous) is Throw or (previous is None and bool(thrown))
        elif type(previous) is Roll and not is_rethrow:
            steps.pop()
        if type(previous) is Throw and type(action) is not Roll:
            steps[-1] += f" {action.face if type(action) is Keep else action}"
        elif type(action) is Throw and is_rethrow:
            steps[-1] += f" {action.dice}"
        elif type(action) is Throw:
            steps.append(str(action.dice))
        elif isinstance(action, Roll | Keep | Take | Steal | Bust):
            steps.append(str(action))
        else:
            assert_never(action)
    return ", ".join(steps)
