"""The layout of a picture: the grill, the dice and the players, from top to bottom."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from .._core.support.names import to_names
from .._core.values.state import State
from .._core.words.language import Counted, Phrase, worms
from .._core.words.text_picture import reasons_for_the_total, rethrows_left, text_picture
from . import _pieces as pieces
from ._markup import at, document, element, text
from ._pieces import FELT, GOLD, IVORY, LINE, PALE, PANEL
from ._wrapping import wrapped

_GAP, _PADDING, _MARGIN = 4, 10, 18
_TILE_STEP, _DIE_STEP = pieces.TILE_WIDTH + _GAP, pieces.DIE_SIZE + _GAP
_GRILL_COLUMNS, _STACK_COLUMNS = 16, 9
_WIDTH = _GRILL_COLUMNS * _TILE_STEP - _GAP
_STACK_X = _WIDTH - _PADDING - _STACK_COLUMNS * _TILE_STEP + _GAP
_HEADING_HEIGHT, _KEPT_HEADING_WIDTH = 22, 250
_NAME_SIZE, _LINE_HEIGHT = 15, 19


class _Block(NamedTuple):
    """A part of the picture: its elements, drawn from the origin, and its height."""

    parts: list[Element]
    height: int


def draw(
    state: State, names: Iterable[str] | None, language: str, caption: Iterable[str] = ()
) -> str:
    """Return the position as an SVG document, with the paragraphs of `caption` under it."""
    names = to_names(names, len(state.stacks), language)
    blocks = [_draw_grill(state, language), *_paragraphs(_statuses_of(state, None), GOLD)]
    if not state.is_terminal():
        blocks.append(_draw_dice(state, language))
        blocks += _paragraphs([each.say(language) for each in reasons_for_the_total(state)], PALE)
    blocks += [_draw_player(state, seat, name, language) for seat, name in enumerate(names)]
    blocks += _paragraphs(caption, IVORY)
    parts, y = [], _MARGIN
    for block in blocks:
        parts.append(at(_MARGIN, y, *block.parts))
        y += block.height + _PADDING
    width, height = _WIDTH + 2 * _MARGIN, y - _PADDING + _MARGIN
    # With a background of its own, the picture suits light and dark pages.
    felt = element(
        "rect", x=1, y=1, width=width - 2, height=height - 2, rx=14, fill=FELT, stroke=LINE
    )
    title = Phrase("Pickomino table").say(language)
    return document([felt, *parts], width, height, title, text_picture(state, names, language))


def _draw_grill(state: State, language: str) -> _Block:
    """Return the grill's SVG elements and height, with a heading and a place for every tile.

    A place shows its tile face up or face down, or is empty if a player holds the tile.
    """
    places = dict.fromkeys(state.rules.tiles, pieces.empty_place())
    places |= {tile: pieces.tile(tile, state.rules.worms(tile)) for tile in state.grill}
    places |= {tile: pieces.face_down_tile(tile) for tile in state.face_down}
    grid = _grid(list(places.values()), _GRILL_COLUMNS)
    heading = Phrase("Game over") if state.is_terminal() else Phrase("Grill")
    parts = [_heading(heading.say(language)), at(0, _HEADING_HEIGHT, *grid.parts)]
    return _Block(parts, _HEADING_HEIGHT + grid.height)


def _draw_dice(state: State, language: str) -> _Block:
    """Return the SVG elements and height of the kept dice, then those thrown or still to roll."""
    parts: list[Element] = []
    x = indent = 0
    if state.kept:
        kept = Phrase("Kept: total {total}", total=state.total)
        if not state.has_worm:
            kept = Phrase("Kept: total {total}, no worm", total=state.total)
        parts += _row_of_dice(kept.say(language), [pieces.die(face) for face in state.kept])
        x = max(len(state.kept) * _DIE_STEP + _MARGIN, _KEPT_HEADING_WIDTH)
        x = min(x, _WIDTH - state.dice_left * _DIE_STEP + _GAP)
        # Many dice start so far left that their heading must make way for the total.
        indent = max(_KEPT_HEADING_WIDTH - x, 0)
    if state.thrown:
        thrown = [pieces.die(face, faded=face in state.kept) for face in state.thrown]
        parts.append(at(x, 0, *_row_of_dice(Phrase("Thrown").say(language), thrown, indent)))
    elif state.dice_left:
        to_roll = Counted("{count} die to roll", "{count} dice to roll", count=state.dice_left)
        heading = (Phrase("Rolling") if state.rolling else to_roll).say(language)
        unthrown = [pieces.unthrown_die()] * state.dice_left
        parts.append(at(x, 0, *_row_of_dice(heading, unthrown, indent)))
    height = _HEADING_HEIGHT + pieces.DIE_SIZE + _GAP
    if state.rethrows_left:
        parts.append(at(0, height, _heading(rethrows_left(state).say(language))))
        height += _HEADING_HEIGHT
    return _Block(parts, height)


def _row_of_dice(heading: str, dice: Sequence[list[Element]], indent: int = 0) -> list[Element]:
    """Return SVG elements for dice side by side, under a heading moved right by `indent`."""
    row = [at(place * _DIE_STEP, _HEADING_HEIGHT, *die) for place, die in enumerate(dice)]
    return [_heading(heading, indent), *row]


def _draw_player(state: State, seat: int, name: str, language: str) -> _Block:
    """Return the SVG elements and height of a seat's panel: name, score, statuses and stack."""
    score, stack = state.scores()[seat], state.stacks[seat]
    summary = worms(score).say(language)
    highlighted = seat in state.winners() if state.is_terminal() else seat == state.player
    if highlighted:
        role = Phrase("winner") if state.is_terminal() else Phrase("to move")
        summary += f" \u00b7 {role.say(language)}"

    parts, y = [], _PADDING - _GAP
    for line in wrapped(name, (_STACK_X - 2 * _PADDING) / _NAME_SIZE):
        y += _LINE_HEIGHT
        parts.append(text(line, _PADDING, y, _NAME_SIZE, IVORY, font_weight="bold"))
    y += _LINE_HEIGHT
    parts.append(text(summary, _PADDING, y, 14, GOLD if highlighted else PALE))
    for status in _statuses_of(state, seat):
        for line in wrapped(status, (_STACK_X - 2 * _PADDING) / 14):
            y += _LINE_HEIGHT
            parts.append(text(line, _PADDING, y, 14, IVORY))

    tiles = [pieces.tile(t, state.rules.worms(t), covered=t != stack[-1]) for t in stack]
    grid = _grid(tiles, _STACK_COLUMNS)
    height = max(y + _GAP, _PADDING + grid.height) + _PADDING
    edge = GOLD if highlighted else PANEL
    panel = element(
        "rect", width=_WIDTH, height=height, rx=8, fill=PANEL, stroke=edge, stroke_width=2
    )
    return _Block([panel, *parts, at(_STACK_X, _PADDING, *grid.parts)], height)


def _statuses_of(state: State, seat: int | None) -> list[str]:
    """Return the house rules' texts about a seat, or about the whole table if `seat` is None."""
    return [status.text for status in state.statuses() if status.seat == seat]


def _paragraphs(paragraphs: Iterable[str], colour: str) -> list[_Block]:
    """Return a list of one block of SVG text lines, wrapped to the picture's width.

    The list is empty if there is no text.
    """
    # `wrapped` allows for bold text, and plain text is a fifth narrower.
    lines = [line for words in paragraphs for line in wrapped(words, 1.2 * _WIDTH / 14)]
    rows = [text(line, 0, 14 + row * _LINE_HEIGHT, 14, colour) for row, line in enumerate(lines)]
    return [_Block(rows, len(rows) * _LINE_HEIGHT)] if rows else []


def _grid(tiles: Sequence[list[Element]], columns: int) -> _Block:
    """Return the SVG elements and height of these drawn tiles, laid out in rows of `columns`."""
    parts, bottom = [], 0
    for place, tile in enumerate(tiles):
        row, column = divmod(place, columns)
        top = row * (pieces.TILE_HEIGHT + _GAP)
        parts.append(at(column * _TILE_STEP, top, *tile))
        bottom = top + pieces.TILE_HEIGHT
    return _Block(parts, bottom)


def _heading(words: str, x: int = 0) -> Element:
    return text(words, x, 14, 14, PALE)
