"""The course of a game as SVG: each player's chance of winning or lead, in a strip of its own.

On shared axes, the lines of many players would lie on top of each other.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from ..svg._markup import at, document, element, text
from ..svg._pieces import FELT, GOLD, IVORY, LINE, PALE, PANEL
from ..svg._wrapping import wrapped

_WIDTH, _LEFT, _RIGHT = 672, 56, 648
_NAME_HEIGHT, _STRIP_HEIGHT, _AXIS_HEIGHT = 30, 72, 32
_ROW_HEIGHT = _NAME_HEIGHT + _STRIP_HEIGHT
_WIDEST_NAME = 40  # In ems.


class _Scale(NamedTuple):
    """The vertical axis of every strip."""

    lowest: float
    highest: float
    number_format: str

    def y(self, figure: float) -> float:
        """Return how many pixels below the top of a player's chart this value is plotted."""
        return _STRIP_HEIGHT * (self.highest - figure) / (self.highest - self.lowest)

    def label(self, figure: float) -> str:
        return format(figure, self.number_format)


def draw_chances(chances: Sequence[Sequence[float]], names: Sequence[str]) -> str:
    """Return an SVG chart of the chances of winning, which are given by turn and seat."""
    return _draw(chances, names, _Scale(0, 1, ".0%"))


def draw_leads(leads: Sequence[Sequence[float]], names: Sequence[str]) -> str:
    """Return an SVG chart of the leads in worms, which are given by turn and seat."""
    largest = max(1, math.ceil(max(abs(lead) for by_seat in leads for lead in by_seat)))
    return _draw(leads, names, _Scale(-largest, largest, "z.0f"))


def _draw(figures: Sequence[Sequence[float]], names: Sequence[str], scale: _Scale) -> str:
    """Return an SVG document with a line chart for each named player, one below the other.

    `figures` has the values to plot, by turn and seat, and `scale` is each chart's vertical axis.
    """
    turns = max(len(figures) - 1, 1)
    bottom = _ROW_HEIGHT * len(names)
    height = bottom + _AXIS_HEIGHT
    parts = [element("rect", width=_WIDTH, height=height, rx=14, fill=FELT)]
    for seat, name in enumerate(names):
        strip = _draw_strip([each[seat] for each in figures], turns, scale)
        parts.append(at(0, _NAME_HEIGHT + seat * _ROW_HEIGHT, _draw_name(name), *strip))
    parts.append(at(0, bottom, *_draw_turn_numbers(turns)))
    summary = "; ".join(
        f"{name}: {scale.label(first)} → {scale.label(last)}"
        for name, first, last in zip(names, figures[0], figures[-1], strict=True)
    )
    return document(parts, _WIDTH, height, summary)


def _draw_name(name: str) -> Element:
    """Return an SVG text element with a player's name for their chart, cut short if too wide."""
    first_line, *more = wrapped(name, _WIDEST_NAME)
    return text(f"{first_line}…" if more else first_line, _LEFT, -7, 14, IVORY)


def _draw_strip(figures: Sequence[float], turns: int, scale: _Scale) -> list[Element]:
    """Return the SVG elements of one player's line chart, filled between the line and zero.

    `figures` has a value for each turn. The horizontal axis spans `turns`, and the vertical
    `scale`.
    """
    points = [f"{_x(turn, turns):.1f} {scale.y(each):.1f}" for turn, each in enumerate(figures)]
    line, middle = "L".join(points), (scale.lowest + scale.highest) / 2
    labels = [
        text(scale.label(figure), _LEFT - 8, scale.y(figure) + 4, 12, PALE, text_anchor="end")
        for figure in (scale.lowest, middle, scale.highest)
    ]
    return [
        element("rect", x=_LEFT, width=_RIGHT - _LEFT, height=_STRIP_HEIGHT, fill=PANEL),
        element("path", d=f"M{_LEFT} {scale.y(middle)}H{_RIGHT}", stroke=LINE),
        element("path", d=f"M{line}V{scale.y(0)}H{_LEFT}z", fill=GOLD, fill_opacity=0.3),
        element("path", d=f"M{line}", fill="none", stroke=GOLD, stroke_width=2),
        *labels,
    ]


def _draw_turn_numbers(turns: int) -> list[Element]:
    """Return the labels of the horizontal axis. In a long game, only some turns get one."""
    step = 1 if turns < 15 else 5 * math.ceil(turns / 60)
    return [
        text(turn, round(_x(turn, turns)), 20, 12, PALE, text_anchor="middle")
        for turn in range(0, turns + 1, step)
    ]


def _x(turn: int, turns: int) -> float:
    """Return the horizontal position of a turn, in a game of so many turns."""
    return _LEFT + (_RIGHT - _LEFT) * turn / turns
