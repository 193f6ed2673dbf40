"""Pictures of the table."""

from __future__ import annotations

from collections.abc import Iterable

from pickomino import Game, State

from ._layout import draw

__all__ = ["render"]


def render(state: State, *, names: Iterable[str] | None = None) -> str:
    """The table as a self-contained SVG document, with a text alternative.

    >>> from pickomino import svg
    >>> svg.render(State.initial(2), names=["Ann", "Bob"])
    '<svg ...</svg>'

    :param names: by seat, checked as :func:`~pickomino.new_game` checks them; by default
        ``Player 1`` and so on.
    """
    return draw(Game.from_state(state, names=names, manual_dice=True))
