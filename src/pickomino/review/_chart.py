"""The course of a game: a line for each player's chance of winning."""

from __future__ import annotations

import math
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from ..svg._markup import document, element, text
from ..svg._pieces import FELT, IVORY, LINE, PALE
from ..svg._wrapping import wrapped

_WIDTH, _LEFT, _RIGHT, _TOP, _BOTTOM = 672, 56, 648, 20, 220
_LEGEND_COLUMNS, _LEGEND_ROW = 3, 22
# The dashes tell the lines apart for those who cannot tell the colours.
_COLOURS = ("#ffd166", "#7fd4ff", "#ff8f7a", "#b8f28c", "#e0aaff", "#ffffff", "#ffa94d")
_DASHES = ("none", "8 3", "2 3", "10 3 2 3", "5 5", "14 4", "1 5")


def draw(chances: Sequence[Sequence[float]], names: Sequence[str]) -> str:
    turns = max(len(chances) - 1, 1)
    height = _BOTTOM + 42 + _LEGEND_ROW * math.ceil(len(names) / _LEGEND_COLUMNS)
    parts = [element("rect", width=_WIDTH, height=height, rx=14, fill=FELT), *_axes(turns)]
    for seat, name in enumerate(names):
        points = [
            f"{_x(turn, turns):.1f} {_y(each[seat]):.1f}" for turn, each in enumerate(chances)
        ]
        row, column = divmod(seat, _LEGEND_COLUMNS)
        x, y = (
            _LEFT + column * (_RIGHT - _LEFT) // _LEGEND_COLUMNS,
            _BOTTOM + 44 + row * _LEGEND_ROW,
        )
        first_line, *more = wrapped(name, 12)
        label = f"{first_line}…" if more else first_line
        parts += [
            _line(f"M{'L'.join(points)}h0M{x} {y - 5}h28", seat),
            text(label, x + 34, y, 14, IVORY),
        ]
    ends = zip(names, chances[0], chances[-1], strict=True)
    summary = "; ".join(f"{name}: {first:.0%} → {last:.0%}" for name, first, last in ends)
    return document(parts, _WIDTH, height, summary)


def _axes(turns: int) -> list[Element]:
    parts = []
    for quarter in range(5):
        y = _y(quarter / 4)
        parts.append(element("path", d=f"M{_LEFT} {y}H{_RIGHT}", stroke=LINE, stroke_opacity=0.5))
        parts.append(text(f"{quarter / 4:.0%}", _LEFT - 8, y + 4, 12, PALE, text_anchor="end"))
    for turn in range(0, turns + 1, 1 if turns < 15 else 5 * math.ceil(turns / 60)):
        parts.append(
            text(turn, round(_x(turn, turns)), _BOTTOM + 18, 12, PALE, text_anchor="middle")
        )
    return parts


def _line(path: str, seat: int) -> Element:
    style = {"stroke": _COLOURS[seat], "stroke_dasharray": _DASHES[seat], "stroke_width": 2.5}
    return element("path", d=path, fill="none", stroke_linejoin="round", **style)


def _x(turn: int, turns: int) -> float:
    return _LEFT + (_RIGHT - _LEFT) * turn / turns


def _y(chance: float) -> float:
    return _BOTTOM - (_BOTTOM - _TOP) * chance
