"""Rulings on disputed moves, with the rules that decide them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import final

import attrs

from .._core.support.arguments import instance
from .._core.support.hooks import notebook_picture
from .._core.support.names import to_names
from .._core.values.actions import Action
from .._core.values.errors import IllegalActionError, Reason
from .._core.values.game import Game
from .._core.values.rules import PRESETS
from .._core.values.state import State
from .._core.words.language import Phrase
from ..events import Event
from ._grounds import grounds_for_allowing, grounds_for_refusing
from ._rule_book import wording

__all__ = ["Ruling", "compare", "explain"]


@final
@attrs.frozen(kw_only=True)
class Ruling:
    """Whether an action is allowed, why, and what follows."""

    legal: bool
    """Whether the rules allow it."""
    reason: Reason | None
    """The code of the refusal; ``None`` if it is legal."""
    rules: tuple[str, ...]
    """The ids of the rules that decide the case; never empty."""
    events: tuple[Event, ...]
    """What it does; empty if it is illegal."""
    after: State | None
    """The state after it; ``None`` if it is illegal."""
    text: str
    """What a fair referee would say at the table."""
    _picture: tuple[State, tuple[str, ...], str] = attrs.field(eq=False, repr=False)

    def _repr_svg_(self) -> str:
        state, names, language = self._picture
        return notebook_picture(state, names, [self.text], language)


def explain(
    state: State, action: Action, *, language: str = "en", names: Iterable[str] | None = None
) -> Ruling:
    """The ruling on an action. An illegal one raises no error.

    >>> from pickomino import referee
    >>> ruling = referee.explain(State.setup([[], []], kept="55554"), Take(24))
    >>> ruling.legal, ruling.reason, ruling.rules
    (False, 'no_worm', ('C1',))

    :param language: for the text, one of the :data:`~pickomino.LANGUAGES`.
    :param names: for the text, by seat; by default ``Player 1`` and so on.
    """
    names = to_names(names, len(instance(state, State, "the state").stacks), language)
    game = Game.from_state(state, names=names, manual_dice=True)
    reason: Reason | None = None
    events: tuple[Event, ...]
    try:
        played = game.apply(action)
    except IllegalActionError as error:
        refusal = error.describe(language)
        after, events, reason, rules = None, (), error.reason, grounds_for_refusing(game, error)
        said = [refusal[0].upper() + refusal[1:]]
    else:
        after, events = played.state, played.last_events
        rules = grounds_for_allowing(game, action, events)
        said = [Phrase("That is allowed").say(language)]
        said += [event.describe(names, language) for event in events]
    said += [f"{wording(rule, state.rules, language)} ({rule})" for rule in rules]
    return Ruling(
        legal=reason is None,
        reason=reason,
        rules=tuple(rules),
        events=events,
        after=after,
        text=" ".join(f"{sentence}." for sentence in said),
        picture=(after or state, names, language),
    )


def compare(
    state: State, action: Action, *, language: str = "en", names: Iterable[str] | None = None
) -> Mapping[str, Ruling]:
    """Each preset's ruling on the position, with its own dice, tiles and house rules.

    >>> from pickomino import referee
    >>> rulings = referee.compare(State.setup([[], []], kept="WWWW4"), Take(21))
    >>> [preset for preset, ruling in rulings.items() if ruling.legal]
    ['brettspielwelt', 'brettspielwelt-quick']
    """
    own = instance(state, State, "the state").rules
    names = to_names(names, len(state.stacks), language)
    return {
        name: explain(
            attrs.evolve(
                state,
                rules=attrs.evolve(
                    preset, dice=own.dice, tiles=own.tiles, house_rules=own.house_rules
                ),
            ),
            action,
            language=language,
            names=names,
        )
        for name, preset in PRESETS.items()
    }
