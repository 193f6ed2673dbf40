"""What Pydantic and notebooks look for on a value. Each loads its code only when it is asked."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..values.state import State


class PydanticField:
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
    from ...svg._layout import draw

    return draw(state, names, language, caption)
