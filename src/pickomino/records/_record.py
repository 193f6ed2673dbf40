"""A game with its tags and comments, and the version of the format that it needs."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import final

import attrs

from .._core.support.arguments import instance, integer, shown, wrong_type
from .._core.support.immutable import FrozenMap
from .._core.values.actions import Ending
from .._core.values.errors import ParseError, PickominoError
from .._core.values.game import Game
from .._core.values.rules import OPTIONS
from .._core.values.state import State

VERSION_WITH_NOTES = 3
LATEST_VERSION = max(VERSION_WITH_NOTES, *(option.latest_version() for option in OPTIONS.values()))
USUAL_TAGS = ("title", "event", "site", "date", "round")
SURROGATE = re.compile("[\ud800-\udfff]")


def _to_text(text: str, what: str) -> str:
    if SURROGATE.search(instance(text, str, what)):
        raise PickominoError(f"{what} holds a lone surrogate, which no file can")
    return str.__str__(text)


def _to_tags(tags: Mapping[str, str]) -> Mapping[str, str]:
    pairs = instance(tags, Mapping, "the tags").items()
    return FrozenMap(
        {_to_text(key, "a tag's name"): _to_text(text, "a tag") for key, text in pairs}
    )


def _to_comments(comments: Mapping[int, str]) -> Mapping[int, str]:
    pairs = instance(comments, Mapping, "the comments").items()
    checked = {integer(turn, "a comment's turn"): _to_text(t, "a comment") for turn, t in pairs}
    return FrozenMap(dict(sorted(checked.items())))


@final
@attrs.frozen
class Record:
    """A game, and what people noted about it.

    >>> from pickomino import records
    >>> record = records.Record(new_game(2), tags={"event": "Club night"}, comments={0: "Rain"})
    >>> record.tags["event"], record.comments
    ('Club night', {0: 'Rain'})

    :raises PickominoError: for a comment on a turn that the game does not have.
    """

    game: Game
    """The game."""
    tags: Mapping[str, str] = attrs.field(default=FrozenMap({}), converter=_to_tags, kw_only=True)
    """Facts about it, such as ``title``, ``event``, ``site``, ``date`` and ``round``; read-only."""
    comments: Mapping[int, str] = attrs.field(
        default=FrozenMap({}), converter=_to_comments, kw_only=True
    )
    """Remarks by the number of their turn, with 0 for the game as a whole; read-only."""

    def __attrs_post_init__(self) -> None:
        instance(self.game, Game, "the game")
        turns = count_turns(self.game) if any(self.comments) else 0
        for turn in self.comments:
            if not 0 <= turn <= turns:
                raise PickominoError(
                    f"a comment is on turn {shown(turn)}, but the game has {turns}"
                )


def count_turns(game: Game) -> int:
    """An unfinished last turn counts."""
    history = game.history
    return sum(isinstance(action, Ending) for action in history[:-1]) + bool(history)


def to_record(item: Record | Game) -> Record:
    if not isinstance(item, Record | Game):
        raise wrong_type("the game", "a Game or a Record", item)
    return item if isinstance(item, Record) else Record(item)


def version_of(record: Record) -> int:
    """The lowest that can hold the record, so that older releases open all that they can."""
    is_annotated = record.tags or record.comments or record.game.optional_dice
    return max(2 if is_annotated else 1, version_of_state(record.game.start))


def version_of_state(state: State) -> int:
    needed = [option.version_for(getattr(state.rules, name)) for name, option in OPTIONS.items()]
    return max(VERSION_WITH_NOTES if state.notes else 1, *needed)


def check_version(version: int) -> None:
    if not 1 <= version <= LATEST_VERSION:
        which = f"version {version}" if 0 <= version < 1000 else "that version"
        hint = "; upgrade pickomino" if version > LATEST_VERSION else ""
        raise ParseError(f"this release reads versions 1 to {LATEST_VERSION}, not {which}{hint}")
