"""What a room remembers about its own past."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal, TypeAlias, get_args

import attrs
from attrs.validators import deep_mapping, in_, instance_of, min_len, optional

from .._core.support.immutable import FrozenMap
from .._core.words.language import Phrase

NewsType: TypeAlias = Literal[
    "joined",
    "left",
    "removed",
    "handed_over",
    "replaced",
    "taken_back",
    "timed_out",
    "resigned",
    "new_host",
]
MOST_NEWS = 12

_IS_COUNT = instance_of(int)
_IS_TIME = instance_of((int, float))


@attrs.frozen(kw_only=True)
class News:
    """Something that happened to a seat. It keeps the name and owner, since the seat may go."""

    type: NewsType = attrs.field(validator=in_(get_args(NewsType)))
    version: int = attrs.field(validator=_IS_COUNT)
    name: str = attrs.field(validator=instance_of(str))
    owner: str | None = attrs.field(validator=optional(instance_of(str)))

    def describe(self, language: str) -> str:
        name = self.name
        sentences: dict[NewsType, Phrase] = {
            "joined": Phrase("{name} sits down", name=name),
            "left": Phrase("{name} leaves the table", name=name),
            "removed": Phrase("The host has removed {name}", name=name),
            "handed_over": Phrase("{name} lets a bot play", name=name),
            "replaced": Phrase("The seat of {name} has been handed to a bot", name=name),
            "taken_back": Phrase("{name} is playing again", name=name),
            "timed_out": Phrase("Time is up for {name}, so a bot finishes the turn", name=name),
            "resigned": Phrase("{name} resigns the game", name=name),
            "new_host": Phrase("{name} is now the host", name=name),
        }
        return sentences[self.type].say(language)


@attrs.frozen(kw_only=True)
class Ledger:
    next_seat: int = attrs.field(validator=_IS_COUNT)
    # The room's version when each of these last changed. A request from before that is stale.
    seats_version: int = attrs.field(validator=_IS_COUNT)
    move_version: int = attrs.field(validator=_IS_COUNT)
    start_version: int = attrs.field(validator=_IS_COUNT)
    # The version from which the game's actions are counted, and then the one that each gave.
    action_versions: tuple[int, ...] = attrs.field(validator=min_len(1))

    moved_at: float | None = attrs.field(default=None, validator=optional(_IS_TIME))
    turn_began: float | None = attrs.field(default=None, validator=optional(_IS_TIME))
    paused_at: float | None = attrs.field(default=None, validator=optional(_IS_TIME))
    is_overdue: bool = attrs.field(default=False, validator=instance_of(bool))
    seen: Mapping[str, float] = attrs.field(
        default=FrozenMap({}), validator=deep_mapping(instance_of(str), _IS_TIME)
    )
    news: tuple[News, ...] = ()

    # For the game's record: the players, from 0, who are out of it, and the turns that bots played.
    gave_up: tuple[int, ...] = ()
    comments: Mapping[int, str] = FrozenMap({})
