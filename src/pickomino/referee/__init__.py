"""Rulings on disputed moves, with the rules that decide them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import final

import attrs

from .._core.support.arguments import wrong_type
from .._core.support.hooks import notebook_picture
from .._core.support.names import to_names
from .._core.values.actions import Action
from .._core.values.errors import IllegalActionError, InvalidRulesError, InvalidStateError, Reason
from .._core.values.game import Game
from .._core.values.rules import CHOICES, PRESETS, Rules
from .._core.values.state import State
from .._core.words.language import Phrase
from .._core.words.refusals import describe_without_quote
from .._core.words.settings import write_settings
from ..events import Event, GameOver, Ruled
from ._grounds import grounds_for_allowing, grounds_for_refusing, under
from ._rule_book import rule_book, wording

__all__ = ["Ruling", "alternatives", "compare", "explain", "rule_book"]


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
    verdict: str
    """The same without the wording of the rules, for a front end that links to them."""
    _picture: tuple[State, tuple[str, ...], str] = attrs.field(eq=False, repr=False)

    def _repr_svg_(self) -> str:
        state, names, language = self._picture
        return notebook_picture(state, names, [self.text], language)


def explain(
    state: State | Game, action: Action, *, language: str = "en", names: Iterable[str] | None = None
) -> Ruling:
    """The ruling on an action. An illegal one raises no error.

    >>> from pickomino import referee
    >>> ruling = referee.explain(State.setup([[], []], kept="55554"), Take(24))
    >>> ruling.legal, ruling.reason, ruling.rules
    (False, 'no_worm', ('C1',))

    :param state: or a game, whose names and optional dice then count. Its seed does not, so a
        ruling gives no dice away.
    :param language: for the text, one of the :data:`~pickomino.LANGUAGES`.
    :param names: for the text, by seat; by default the game's, or ``Player 1`` and so on.
    """
    game = _game_at(state, names, language)
    names = game.names
    reason: Reason | None = None
    events: tuple[Event, ...]
    try:
        played = game.apply(action)
    except IllegalActionError as error:
        refusal = describe_without_quote(error, language)
        after, events, reason, rules = None, (), error.reason, grounds_for_refusing(game, error)
        said = [refusal[0].upper() + refusal[1:]]
    else:
        after, events = played.state, played.last_events
        rules = grounds_for_allowing(game, action, events)
        said = [Phrase("That is allowed").say(language)]
        said += [_without_quote(event).describe(names, language) for event in events]
    verdict = " ".join(f"{sentence}." for sentence in said)
    quoted = [f"{wording(rule, game.state.rules, language)} ({rule})." for rule in rules]
    return Ruling(
        legal=reason is None,
        reason=reason,
        rules=tuple(rules),
        events=events,
        after=after,
        text=" ".join([verdict, *quoted]),
        verdict=verdict,
        picture=(after or game.state, names, language),
    )


def compare(
    state: State | Game, action: Action, *, language: str = "en", names: Iterable[str] | None = None
) -> Mapping[str, Ruling]:
    """Each preset's ruling on the position, with its own dice, tiles and house rules.

    >>> from pickomino import referee
    >>> rulings = referee.compare(State.setup([[], []], kept="WWWW4"), Take(21))
    >>> [preset for preset, ruling in rulings.items() if ruling.legal]
    ['brettspielwelt', 'brettspielwelt-quick']
    """
    game = _game_at(state, names, language)
    own = game.state.rules
    presets = [
        (name, attrs.evolve(preset, dice=own.dice, tiles=own.tiles, house_rules=own.house_rules))
        for name, preset in PRESETS.items()
    ]
    return _rulings_under(presets, game, action, language)


def alternatives(
    state: State | Game, action: Action, *, language: str = "en", names: Iterable[str] | None = None
) -> Mapping[str, Ruling]:
    """The ruling under each single change of an option, V3 to V10, that would rule otherwise.

    That is a change to whether the action is legal, to the state after it or to who wins. Each key
    is a setting as :func:`~pickomino.parse_rules` reads it.

    >>> from pickomino import referee
    >>> list(referee.alternatives(State.setup([[], []], kept="W"), Bust()))
    ['flip_without_return=true']
    """
    game = _game_at(state, names, language)
    usual = _outcome(explain(game, action))
    rulings = _rulings_under(_single_changes(game.state.rules), game, action, language)
    return {setting: ruling for setting, ruling in rulings.items() if _outcome(ruling) != usual}


def _without_quote(event: Event) -> Event:
    """Return the event without its house rule's sentence, which a ruling quotes at its end."""
    return attrs.evolve(event, sentence=None) if isinstance(event, Ruled | GameOver) else event


def _game_at(position: State | Game, names: Iterable[str] | None, language: str) -> Game:
    """A game with manual dice that starts at the position."""
    if isinstance(position, Game):
        return Game.from_state(
            position.state,
            names=position.names if names is None else names,
            manual_dice=True,
            optional_dice=position.optional_dice,
        )
    if not isinstance(position, State):
        raise wrong_type("the state", "a State or a Game", position)
    names = to_names(names, len(position.stacks), language)
    return Game.from_state(position, names=names, manual_dice=True)


def _rulings_under(
    rule_sets: Iterable[tuple[str, Rules]], game: Game, action: Action, language: str
) -> dict[str, Ruling]:
    rulings = {}
    for name, rules in rule_sets:
        with suppress(InvalidStateError):  # There a house rule would have dealt other dice.
            rulings[name] = explain(under(rules, game), action, language=language)
    return rulings


def _single_changes(rules: Rules) -> Iterator[tuple[str, Rules]]:
    for name, values in CHOICES.items():
        for value in values:
            if value != getattr(rules, name):
                with suppress(InvalidRulesError):  # No exact total could win the lowest tile.
                    yield write_settings({name: value}), attrs.evolve(rules, **{name: value})


def _outcome(ruling: Ruling) -> object:
    """All that a ruling leads to, without the rules that it was made under."""
    if ruling.after is None:
        return None
    fields = attrs.asdict(ruling.after, recurse=False, filter=attrs.filters.exclude("rules"))
    return fields, ruling.after.winners()
