"""The table in plain text."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from .language import Counted, Phrase, worms

if TYPE_CHECKING:
    from ..values.state import State

_WIDTH = 70


def picture(state: State, names: Sequence[str], language: str = "en") -> str:
    tiles = [Phrase("Grill: {tiles}", tiles=_listed(state.grill))]
    if state.face_down:
        tiles.append(Phrase("Face down: {tiles}", tiles=_listed(state.face_down)))
    lines = [_wrapped(row.say(language)) for row in tiles]
    for seat, (name, score) in enumerate(zip(names, state.scores(), strict=True)):
        marker = ">" if seat == state.player and not state.is_terminal() else " "
        lines.append(
            f"{marker} {name} ({worms(score).say(language)}): {_listed(state.stacks[seat])}"
        )
    return "\n".join([*lines, *(line.say(language) for line in _dice_and_result(state, names))])


def _dice_and_result(state: State, names: Sequence[str]) -> Iterator[Phrase]:
    if state.kept:
        yield Phrase("Kept: {dice} (total {total})", dice=state.kept, total=state.total)
    if state.thrown:
        yield Phrase("Thrown: {dice}", dice=state.thrown)
    if state.rolling:
        yield Counted(
            "Rolling: {left} of {all} die",
            "Rolling: {left} of {all} dice",
            all=len(state.kept) + state.dice_left,
            left=state.dice_left,
        )
    if state.rethrows_left:
        yield rethrows_left(state)
    if state.is_terminal():
        yield Phrase("Won by: {names}", names=", ".join(names[seat] for seat in state.winners()))


def rethrows_left(state: State) -> Phrase:
    return Phrase("Re-throws left: {count}", count=state.rethrows_left)


def _wrapped(line: str) -> str:
    return textwrap.fill(line, _WIDTH, subsequent_indent="  ") if len(line) > _WIDTH else line


def _listed(tiles: Iterable[int]) -> str:
    return " ".join(map(str, tiles)) or "-"
