"""Draws a position as pixels, for videos."""

from __future__ import annotations

import io
import tempfile
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import resvg_py
from numpy.typing import NDArray
from PIL import Image, ImageFont

from .. import svg
from .._core.values.game import Game
from .._core.values.state import State
from ..svg._pieces import FELT

_ROOM_FOR_A_STACK = 24  # How much a player's panel grows with their first tile.


def frame(game: Game) -> NDArray[np.uint8]:
    """Return the game's position as RGB pixels.

    All frames of a game have the same size, so a picture that is too tall is shrunk.
    """
    picture = ElementTree.fromstring(svg.render(game.state, names=game.names))
    picture.set("height", str(_frame_height(game)))
    picture.set("preserveAspectRatio", "xMidYMin")
    return _pixels(ElementTree.tostring(picture, encoding="unicode"))


def _frame_height(game: Game) -> int:
    """Return the height in pixels that all frames of this game have."""
    players = len(game.names)
    opening = ElementTree.fromstring(svg.render(State.initial(players, rules=game.state.rules)))
    height = int(opening.attrib["height"]) + players * _ROOM_FOR_A_STACK
    return height + height % 2  # Video encoders need an even height.


def _pixels(picture: str) -> NDArray[np.uint8]:
    """Draw an SVG picture, and return its RGB pixels."""
    # The font that Pillow carries, since a training machine may have none.
    font = ImageFont.load_default(10)
    assert isinstance(font, ImageFont.FreeTypeFont)
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "font.ttf")).write_bytes(font.font_bytes)
        png = resvg_py.svg_to_bytes(
            svg_string=picture,
            background=FELT,
            skip_system_fonts=True,
            font_files=[str(path)],
            sans_serif_family=font.getname()[0],
        )
    return np.array(Image.open(io.BytesIO(bytes(png))).convert("RGB"))
