"""Putting a position under other rules, to see what difference a rule or an option makes."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import suppress

import attrs

from .._core.values.errors import InvalidRulesError
from .._core.values.game import Game
from .._core.values.house_rule import HouseRule
from .._core.values.rules import CHOICES, OPTIONS, PRESETS, Rules, changed_options
from .._core.values.state import State
from .._core.words.settings import write_settings


@attrs.frozen
class _Suspended(HouseRule):
    """Stands in for a house rule and does nothing, to show what would happen without that rule.

    It still passes on `dice` and `rethrows`, or the dice on the table might become impossible.
    """

    name: str
    text: str
    rule: HouseRule

    def dice(self, state: State, usual: int) -> int:
        """Return the number of dice that the suspended house rule gives, given the `usual` one."""
        return self.rule.dice(state, usual)

    def rethrows(self, state: State, usual: int) -> int:
        """Return the re-throws that the suspended house rule gives, given the `usual` number."""
        return self.rule.rethrows(state, usual)

    def total(self, state: State, usual: int) -> int:
        """Return the `usual` points of the kept dice, ignoring the suspended house rule."""
        # Overriding this stops `Rules` from refusing tiles that only the real rule can reach.
        return usual


def game_under(rules: Rules, game: Game) -> Game:
    """Return a game with manual dice that starts at this game's position, under other rules."""
    state = attrs.evolve(game.state, rules=rules)
    return Game.from_state(
        state, names=game.names, manual_dice=True, optional_dice=game.optional_dice
    )


def with_suspended(rules: Rules, suspended: Collection[HouseRule]) -> Rules:
    """Return the same rules, except that these house rules do nothing."""
    house_rules = [
        _Suspended(rule.name, rule.text, rule) if rule in suspended else rule
        for rule in rules.house_rules
    ]
    return attrs.evolve(rules, house_rules=house_rules)


def without_each_house_rule(rules: Rules) -> dict[str, Rules]:
    """Map the name of each house rule to the same rules with that one suspended."""
    return {rule.name: with_suspended(rules, [rule]) for rule in rules.house_rules}


def without_each_option(rules: Rules) -> dict[str, Rules]:
    """Return a copy of the rules for each non-default option, with that one reset to its default.

    The keys are the options' ids, "V3" to "V10". The number of dice and the tiles are never reset.
    """
    return {
        str(OPTIONS[name].id): attrs.evolve(rules, **{name: OPTIONS[name].default})
        for name in changed_options(rules)
        if name in CHOICES
    }


def presets_like(rules: Rules) -> Iterator[tuple[str, Rules]]:
    """Yield each preset's name, and that preset with the dice, tiles and house rules of `rules`."""
    for name, preset in PRESETS.items():
        yield (
            name,
            attrs.evolve(preset, dice=rules.dice, tiles=rules.tiles, house_rules=rules.house_rules),
        )


def single_changes(rules: Rules) -> Iterator[tuple[str, Rules]]:
    """Yield each setting that changes one option, such as `steal=never`, with its rules."""
    for name, values in CHOICES.items():
        for value in values:
            if value != getattr(rules, name):
                with suppress(InvalidRulesError):  # No exact total could win the lowest tile.
                    yield write_settings({name: value}), attrs.evolve(rules, **{name: value})
