"""The hooks that Pydantic and notebooks call. Each imports a higher layer only when it runs."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..values.state import State


class PydanticField:
    """A base class that lets its subclasses be the types of fields in Pydantic models."""

    __slots__ = ()

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        from ...wire._pydantic import core_schema_of

        return core_schema_of(cls, handler)


def notebook_picture(
    state: State,
    names: Sequence[str] | None = None,
    caption: Iterable[str] = (),
    language: str = "en",
) -> str:
    """Return the state as SVG for a notebook, with the paragraphs of `caption` under it."""
    from ...svg._layout import draw

    return draw(state, names, language, caption)
