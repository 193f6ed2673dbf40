"""Where things go: the grill, the dice and the players, from top to bottom."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pickomino import Game, State

from . import _pieces as pieces
from ._markup import at, element, escaped, text, wrapped
from ._pieces import FELT, GOLD, IVORY, LINE, PALE, PANEL

_GAP, _PADDING, _MARGIN = 4, 10, 18
_TILE_STEP, _DIE_STEP = pieces.TILE_WIDTH + _GAP, pieces.DIE_SIZE + _GAP
_GRILL_COLUMNS, _STACK_COLUMNS = 16, 9
_WIDTH = _GRILL_COLUMNS * _TILE_STEP - _GAP
_STACK_X = _WIDTH - _PADDING - _STACK_COLUMNS * _TILE_STEP + _GAP
_HEADING_HEIGHT, _KEPT_HEADING_WIDTH = 22, 210
_NAME_SIZE, _LINE_HEIGHT = 15, 19


class _Block(NamedTuple):
    markup: str
    height: int


def draw(game: Game) -> str:
    state = game.state
    blocks = [_grill(state)] if state.is_terminal() else [_grill(state), _dice(state)]
    blocks += [_player(state, seat, name) for seat, name in enumerate(game.names)]
    parts, y = [], _MARGIN
    for block in blocks:
        parts.append(at(_MARGIN, y, block.markup))
        y += block.height + _PADDING
    width, height = _WIDTH + 2 * _MARGIN, y - _PADDING + _MARGIN
    alternative = element("title", "Pickomino table") + element("desc", escaped(game))
    # A background of its own suits any page. With no ids or style sheet, many can share one.
    felt = element("rect", x=1, y=1, width=width - 2, height=height - 2, rx=14, fill=FELT)
    return element(
        "svg",
        alternative + element("g", felt, stroke=LINE) + "".join(parts),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        width=width,
        height=height,
        role="img",
        font_family="sans-serif",
        style="max-width:100%;height:auto",
    )


def _grill(state: State) -> _Block:
    places = dict.fromkeys(state.rules.tiles, pieces.empty_place())
    places |= {tile: pieces.tile(tile, state.rules.worms(tile)) for tile in state.grill}
    places |= {tile: pieces.face_down_tile(tile) for tile in state.face_down}
    grid = _grid(list(places.values()), _GRILL_COLUMNS)
    heading = _heading("Game over" if state.is_terminal() else "Grill")
    return _Block(heading + at(0, _HEADING_HEIGHT, grid.markup), _HEADING_HEIGHT + grid.height)


def _dice(state: State) -> _Block:
    groups, x = [], 0
    if state.kept:
        heading = f"Kept: total {state.total}{'' if state.has_worm else ', no worm'}"
        groups.append(_row_of_dice(heading, [pieces.die(face) for face in state.kept]))
        x = max(len(state.kept) * _DIE_STEP + _MARGIN, _KEPT_HEADING_WIDTH)
        x = min(x, _WIDTH - state.dice_left * _DIE_STEP + _GAP)
    if state.thrown:
        thrown = [pieces.die(face, faded=face in state.kept) for face in state.thrown]
        groups.append(at(x, 0, _row_of_dice("Thrown", thrown, _indent(state, x))))
    elif state.dice_left:
        heading = "Rolling" if state.rolling else "Left"
        unthrown = [pieces.unthrown_die()] * state.dice_left
        groups.append(at(x, 0, _row_of_dice(heading, unthrown, _indent(state, x))))
    return _Block("".join(groups), _HEADING_HEIGHT + pieces.DIE_SIZE + _GAP)


def _indent(state: State, x: int) -> int:
    """Many dice start so far left that their heading must make way for the total."""
    return max(_KEPT_HEADING_WIDTH - x, 0) if state.kept else 0


def _row_of_dice(heading: str, dice: Sequence[str], indent: int = 0) -> str:
    row = [at(place * _DIE_STEP, _HEADING_HEIGHT, die) for place, die in enumerate(dice)]
    return _heading(heading, indent) + "".join(row)


def _player(state: State, seat: int, name: str) -> _Block:
    score, stack = state.scores()[seat], state.stacks[seat]
    status = "1 worm" if score == 1 else f"{score} worms"
    if marked := seat in (state.winners() or [state.player]):
        status += " \u00b7 winner" if state.is_terminal() else " \u00b7 to move"

    parts, y = [], _PADDING - _GAP
    for line in wrapped(name, (_STACK_X - 2 * _PADDING) / _NAME_SIZE):
        y += _LINE_HEIGHT
        parts.append(text(line, _PADDING, y, _NAME_SIZE, IVORY, font_weight="bold"))
    y += _LINE_HEIGHT
    parts.append(text(status, _PADDING, y, 14, GOLD if marked else PALE))

    tiles = [pieces.tile(t, state.rules.worms(t), covered=t != stack[-1]) for t in stack]
    grid = _grid(tiles, _STACK_COLUMNS)
    height = max(y + _GAP, _PADDING + grid.height) + _PADDING
    edge = GOLD if marked else PANEL
    panel = element(
        "rect", width=_WIDTH, height=height, rx=8, fill=PANEL, stroke=edge, stroke_width=2
    )
    return _Block(panel + "".join(parts) + at(_STACK_X, _PADDING, grid.markup), height)


def _grid(tiles: Sequence[str], columns: int) -> _Block:
    parts, bottom = [], 0
    for place, tile in enumerate(tiles):
        top = place // columns * (pieces.TILE_HEIGHT + _GAP)
        parts.append(at(place % columns * _TILE_STEP, top, tile))
        bottom = top + pieces.TILE_HEIGHT
    return _Block("".join(parts), bottom)


def _heading(words: str, x: int = 0) -> str:
    return text(words, x, 14, 14, PALE)
