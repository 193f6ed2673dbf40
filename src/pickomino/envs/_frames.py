"""The table's picture as pixels, for videos."""

from __future__ import annotations

import io
import re
import tempfile
from pathlib import Path

import numpy as np
import resvg_py
from numpy.typing import NDArray
from PIL import Image, ImageFont

from .. import svg
from .._core.values.game import Game
from .._core.values.state import State

_BACKGROUND = "#1d4438"
_ROOM_FOR_A_STACK = 24  # How much a player's panel grows with their first tile.


def frame(game: Game) -> NDArray[np.uint8]:
    """All of one game's frames have one size, as a video needs. A taller picture is shrunk."""
    players = len(game.names)
    width, height = _size(svg.render(State.initial(players, rules=game.state.rules)))
    height += players * _ROOM_FOR_A_STACK + height % 2
    picture = svg.render(game.state, names=game.names)
    fitted = re.sub(
        r'height="\d+"', f'height="{height}" preserveAspectRatio="xMidYMin"', picture, count=1
    )
    # The font that Pillow carries, since a training machine may have none.
    font = ImageFont.load_default(10)
    assert isinstance(font, ImageFont.FreeTypeFont)
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "font.ttf")).write_bytes(font.font_bytes)
        png = resvg_py.svg_to_bytes(
            svg_string=fitted,
            background=_BACKGROUND,
            skip_system_fonts=True,
            font_files=[str(path)],
            sans_serif_family=font.getname()[0],
        )
    pixels = np.array(Image.open(io.BytesIO(bytes(png))).convert("RGB"))
    assert pixels.shape[:2] == (height, width)
    return pixels


def _size(picture: str) -> tuple[int, int]:
    found = re.search(r'width="(\d+)" height="(\d+)"', picture)
    assert found
    return int(found[1]), int(found[2])
