"""SVG pictures of a position and of single pieces."""

from __future__ import annotations

from collections.abc import Iterable

from .._core.support.arguments import instance, integer_in
from .._core.values.dice import Face, to_face
from .._core.values.rules import MAX_TILE, MAX_WORMS
from .._core.values.state import State
from . import _pieces
from ._layout import draw
from ._markup import document

__all__ = ["render", "render_die", "render_tile"]


def render(state: State, *, names: Iterable[str] | None = None, language: str = "en") -> str:
    """Return the position as a self-contained SVG document, with a text alternative.

    >>> from pickomino import svg
    >>> svg.render(State.initial(2), names=["Ann", "Bob"])
    '<svg ...</svg>'

    :param names: by seat, checked as :func:`~pickomino.new_game` checks them; by default
        ``Player 1`` and so on.
    :param language: for the labels, one of the :data:`~pickomino.LANGUAGES`.
    """
    return draw(instance(state, State, "the state"), names, language)


def render_die(face: Face | int | str) -> str:
    """Return one die as an SVG document, for a front end with a layout of its own.

    >>> from pickomino import svg
    >>> svg.render_die("W")
    '<svg ...</svg>'
    """
    face = to_face(face)
    return document(_pieces.die(face), _pieces.DIE_SIZE, _pieces.DIE_SIZE, str(face))


def render_tile(number: int, worms: int) -> str:
    """Return one face-up tile as an SVG document.

    >>> from pickomino import svg
    >>> svg.render_tile(29, Rules().worms(29))
    '<svg ...</svg>'
    """
    number = integer_in(number, 1, MAX_TILE, "a tile's number")
    drawn = _pieces.tile(number, integer_in(worms, 1, MAX_WORMS, "a tile's worms"))
    return document(drawn, _pieces.TILE_WIDTH, _pieces.TILE_HEIGHT, str(number))
