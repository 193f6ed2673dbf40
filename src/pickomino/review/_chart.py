"""The course of a game: each player's chance of winning, in a strip of its own.

On shared axes, the lines of a large table would lie on top of each other.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from ..svg._markup import at, document, element, text
from ..svg._pieces import FELT, GOLD, IVORY, LINE, PALE, PANEL
from ..svg._wrapping import wrapped

_WIDTH, _LEFT, _RIGHT = 672, 56, 648
_NAME_HEIGHT, _STRIP_HEIGHT, _AXIS_HEIGHT = 30, 72, 32
_ROW_HEIGHT = _NAME_HEIGHT + _STRIP_HEIGHT
_WIDEST_NAME = 40  # In ems.


def draw(chances: Sequence[Sequence[float]], names: Sequence[str]) -> str:
    turns = max(len(chances) - 1, 1)
    bottom = _ROW_HEIGHT * len(names)
    height = bottom + _AXIS_HEIGHT
    parts = [element("rect", width=_WIDTH, height=height, rx=14, fill=FELT)]
    for seat, name in enumerate(names):
        strip = _strip([each[seat] for each in chances], turns)
        parts.append(at(0, _NAME_HEIGHT + seat * _ROW_HEIGHT, _name(name), *strip))
    parts.append(at(0, bottom, *_turn_numbers(turns)))
    ends = zip(names, chances[0], chances[-1], strict=True)
    summary = "; ".join(f"{name}: {first:.0%} → {last:.0%}" for name, first, last in ends)
    return document(parts, _WIDTH, height, summary)


def _name(name: str) -> Element:
    first_line, *more = wrapped(name, _WIDEST_NAME)
    return text(f"{first_line}…" if more else first_line, _LEFT, -7, 14, IVORY)


def _strip(chances: Sequence[float], turns: int) -> list[Element]:
    line = "L".join(f"{_x(turn, turns):.1f} {_y(each):.1f}" for turn, each in enumerate(chances))
    labels = [
        text(f"{share:.0%}", _LEFT - 8, _y(share) + 4, 12, PALE, text_anchor="end")
        for share in (0, 0.5, 1)
    ]
    return [
        element("rect", x=_LEFT, width=_RIGHT - _LEFT, height=_STRIP_HEIGHT, fill=PANEL),
        element("path", d=f"M{_LEFT} {_y(0.5)}H{_RIGHT}", stroke=LINE),
        element("path", d=f"M{line}V{_y(0)}H{_LEFT}z", fill=GOLD, fill_opacity=0.3),
        element("path", d=f"M{line}", fill="none", stroke=GOLD, stroke_width=2),
        *labels,
    ]


def _turn_numbers(turns: int) -> list[Element]:
    step = 1 if turns < 15 else 5 * math.ceil(turns / 60)
    return [
        text(turn, round(_x(turn, turns)), 20, 12, PALE, text_anchor="middle")
        for turn in range(0, turns + 1, step)
    ]


def _x(turn: int, turns: int) -> float:
    return _LEFT + (_RIGHT - _LEFT) * turn / turns


def _y(chance: float) -> float:
    return _STRIP_HEIGHT * (1 - chance)
