"""A position drawn as plain text."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from .. import house_answers
from ..values.house_rule import one_line_text
from .language import Counted, Phrase, quoting, worms

if TYPE_CHECKING:
    from ..values.state import State

_WIDTH = 70


def text_picture(state: State, names: Sequence[str], language: str = "en") -> str:
    """Return the position as lines of text: the tiles, the players, the statuses and the dice."""
    tiles = [Phrase("Grill: {tiles}", tiles=_tile_list(state.grill))]
    if state.face_down:
        tiles.append(Phrase("Face down: {tiles}", tiles=_tile_list(state.face_down)))
    lines = [_wrapped(row.say(language)) for row in tiles]
    for seat, (name, score) in enumerate(zip(names, state.scores(), strict=True)):
        marker = ">" if seat == state.player and not state.is_terminal() else " "
        lines.append(
            f"{marker} {name} ({worms(score).say(language)}): {_tile_list(state.stacks[seat])}"
        )
    below = [*_status_lines(state, names), *_dice_and_result(state, names)]
    return "\n".join([*lines, *(line.say(language) for line in below)])


def rethrows_left(state: State) -> Phrase:
    """Return the line that says how many re-throws the mover has left."""
    return Phrase("Re-throws left: {count}", count=state.rethrows_left)


def reasons_for_the_total(state: State) -> list[Phrase]:
    """Return a sentence for each house rule that changed the total, which quotes that rule."""
    return [
        quoting(
            Phrase(
                "The total is {total} and not {usual}, by the house rule {rule}",
                total=change.answer,
                usual=change.usual,
                rule=change.rule.name,
            ),
            one_line_text(change.rule),
        )
        for change in house_answers.changes_to_the_total(state)
    ]


def _status_lines(state: State, names: Sequence[str]) -> Iterator[Phrase]:
    """Yield a line such as "Status of Ann: ..." for each text that house rules show players."""
    for status in state.statuses():
        if status.seat is None:
            yield Phrase("Status: {status}", status=status.text)
        else:
            yield Phrase("Status of {name}: {status}", name=names[status.seat], status=status.text)


def _dice_and_result(state: State, names: Sequence[str]) -> Iterator[Phrase]:
    """Yield the lines about the dice in play, or the line that names the winners."""
    if state.kept:
        yield Phrase("Kept: {dice} (total {total})", dice=state.kept, total=state.total)
        yield from reasons_for_the_total(state)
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


def _wrapped(line: str) -> str:
    """Break a line that is too wide for the text picture, and indent its continuation lines."""
    return textwrap.fill(line, _WIDTH, subsequent_indent="  ") if len(line) > _WIDTH else line


def _tile_list(tiles: Iterable[int]) -> str:
    """Return the tiles' numbers with spaces between them, or a dash if there are none."""
    return " ".join(map(str, tiles)) or "-"
