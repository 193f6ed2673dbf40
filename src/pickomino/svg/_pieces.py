"""The artwork: tiles and dice, each drawn with its corner at the origin."""

from __future__ import annotations

from xml.etree.ElementTree import Element

from .._core.values.dice import Face
from ._markup import at, element, text

FELT, PANEL, LINE = "#1d4438", "#28574a", "#6f9a8b"
IVORY, PALE, GOLD = "#fbf5e4", "#c4dbd1", "#ffd166"
_INK, _WORM, _COVERED, _CHARRED = "#26211c", "#b92d20", "#c2bda9", "#12261f"

TILE_WIDTH, TILE_HEIGHT, DIE_SIZE = 36, 60, 40
_MOST_WORMS_DRAWN = 4

_DIAGONAL, _OTHER_DIAGONAL, _CENTRE = [(11, 11), (29, 29)], [(29, 11), (11, 29)], [(20, 20)]
_PIPS = {
    Face.ONE: _CENTRE,
    Face.TWO: _DIAGONAL,
    Face.THREE: _DIAGONAL + _CENTRE,
    Face.FOUR: _DIAGONAL + _OTHER_DIAGONAL,
    Face.FIVE: _DIAGONAL + _OTHER_DIAGONAL + _CENTRE,
}


def tile(number: int, worms: int, *, covered: bool = False) -> list[Element]:
    """Return the SVG elements of a face-up tile. A `covered` one, under another, is grey."""
    return [
        _tile_body(fill=_COVERED if covered else IVORY),
        _text_centred_on_tile(number, 20, 16, _INK),
        element("path", d="M6 26h24", stroke=_INK, stroke_opacity=0.35),
        *_worms_on_a_tile(worms),
    ]


def face_down_tile(number: int) -> list[Element]:
    cross = element("path", d="M11 33l14 16m0-16l-14 16", stroke=LINE, stroke_width=2)
    return [
        _tile_body(fill=_CHARRED, stroke=LINE),
        _text_centred_on_tile(number, 20, 13, PALE),
        cross,
    ]


def empty_place() -> list[Element]:
    """Return the SVG elements of a dashed outline, for a tile that has left the grill."""
    return [_tile_body(fill="none", stroke=LINE, stroke_dasharray="3 4")]


def die(face: Face, *, faded: bool = False) -> list[Element]:
    """Return the SVG elements of a die that shows the face. A `faded` one is grey."""
    body = _die_body(fill=_COVERED if faded else IVORY)
    if face is Face.WORM:
        head = element("circle", cx=29, cy=12, r=4.5, fill=_WORM)
        eye = element("circle", cx=30.3, cy=11, r=1.3, fill=IVORY)
        return [body, _worm("M8 30c1-13 8-11 10-4s11 7 10-13", 5), head, eye]
    return [body, *(element("circle", cx=x, cy=y, r=3.7, fill=_INK) for x, y in _PIPS[face])]


def unthrown_die() -> list[Element]:
    """Return the SVG elements of a die that is still to roll: a dashed outline around a "?"."""
    mark = text("?", DIE_SIZE / 2, 26, 17, PALE, text_anchor="middle")
    return [_die_body(fill="none", stroke=PALE, stroke_dasharray="4 3"), mark]


def _worms_on_a_tile(count: int) -> list[Element]:
    """Return SVG elements for a tile's worms, or for one worm and the count if too many to fit."""
    worm = _worm("M0 0q3.5-4 7 0t7 0t7-1", 3)
    if count > _MOST_WORMS_DRAWN:
        return [at(7, 34, worm), _text_centred_on_tile(f"\u00d7{count}", 53, 12, _WORM)]
    top = 46 - 3.5 * count
    return [at(7, top + 7 * row, worm) for row in range(count)]


def _tile_body(**style: object) -> Element:
    return element("rect", width=TILE_WIDTH, height=TILE_HEIGHT, rx=5, **style)


def _die_body(**style: object) -> Element:
    return element("rect", width=DIE_SIZE, height=DIE_SIZE, rx=8, **style)


def _text_centred_on_tile(words: object, y: int, size: int, fill: str) -> Element:
    return text(words, TILE_WIDTH / 2, y, size, fill, text_anchor="middle", font_weight="bold")


def _worm(path: str, thickness: int) -> Element:
    """Return an SVG `<path>` for a worm's body, with `path` as its `d` attribute."""
    return element(
        "path", d=path, fill="none", stroke=_WORM, stroke_width=thickness, stroke_linecap="round"
    )
