"""The table in plain text."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .state import State


def picture(state: State, names: Sequence[str]) -> str:
    lines = [_row("Grill", state.grill)]
    if state.face_down:
        lines.append(_row("Face down", state.face_down))
    for seat, (name, score) in enumerate(zip(names, state.scores(), strict=True)):
        marker = ">" if seat == state.player and not state.is_terminal() else " "
        worms = "1 worm" if score == 1 else f"{score} worms"
        lines.append(f"{marker} {name} ({worms}): {_listed(state.stacks[seat])}")
    if state.kept:
        lines.append(f"Kept: {state.kept} (total {state.total})")
    if state.thrown:
        lines.append(f"Thrown: {state.thrown}")
    if state.rolling:
        lines.append(f"Rolling: {state.dice_left} of {state.rules.dice} dice")
    if state.is_terminal():
        lines.append(f"Won by: {', '.join(names[seat] for seat in state.winners())}")
    return "\n".join(lines)


def _row(label: str, tiles: Iterable[int]) -> str:
    return textwrap.fill(f"{label}: {_listed(tiles)}", subsequent_indent="  ")


def _listed(tiles: Iterable[int]) -> str:
    return " ".join(map(str, tiles)) or "-"
