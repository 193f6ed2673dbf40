"""Answering questions that people ask without naming their dice."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations_with_replacement

import attrs

from .._core import house_answers, table
from .._core.support.arguments import instance, integer_in
from .._core.support.internal import legal_endings, state_after_ending, state_with_kept, turn_start
from .._core.values.actions import BUST
from .._core.values.dice import Dice, Face
from .._core.values.errors import InvalidStateError, PickominoError
from .._core.values.events import Busted, Event
from .._core.values.house_rule import HouseRule, one_line_text
from .._core.values.state import State
from .._core.words.language import Phrase, quoting
from .._core.words.narration import events_of
from ._other_rules import with_suspended

_ONE_WORM = Dice([Face.WORM])


def state_with_total(state: State, total: int) -> State:
    """Return the position in which the mover has kept a worm and has this total.

    Use it to ask about a take, a steal or a bust when nobody remembers the dice. They are made up:
    as many worms as fit, and one more die for the rest. So they do not say whether the real
    player could roll again.

    >>> from pickomino import referee
    >>> referee.state_with_total(State.setup([[30], [26]]), 26).legal_actions()[1:]
    (Steal(tile=26), Take(tile=25))

    :param state: the tiles, the mover and the rules. Any dice in it are dropped.
    :raises PickominoError: if no dice with a worm have that total, if the game is over, or if a
        house rule makes it matter which dice they are.
    """
    start = turn_start(instance(state, State, "the state"))
    if start.is_terminal():
        raise InvalidStateError(Phrase("the game is over"))
    if rule := _first_rule_that_counts_dice_otherwise(start):
        raise _dice_needed(rule)
    worm = Face.WORM.points
    total = integer_in(total, worm, start.dice_left * worm, Phrase("a total with a worm"))
    if rule := _first_rule_that_tells_dice_apart(start, total):
        raise _dice_needed(rule)
    worms, rest = divmod(total, worm)
    return attrs.evolve(start, kept=[Face.WORM] * worms + ([rest] if rest else []))


@attrs.frozen
class BustCost:
    """What a bust would lead to, in a turn whose dice are not known yet."""

    events: tuple[Event, ...]
    """What follows the bust itself, if a worm was kept."""
    after: State = attrs.field(eq=False)
    """The state that those events lead to. It holds the rules, so it is not compared."""
    is_free_without_a_worm: bool
    """Whether a player who has kept no worm would be spared these events (V9)."""
    rules_reading_dice: tuple[HouseRule, ...]
    """The house rules whose part depends on the dice. `events` leaves that part out."""


def cost_of_a_bust(start: State) -> BustCost:
    """Return the events and state that a bust would lead to, in the turn that begins at `start`.

    It assumes that a worm is kept. The result also says whether a bust without one is free, and
    which house rules were left out because they depend on the dice.
    """
    rules = start.rules
    with_a_worm = state_with_kept(start, _ONE_WORM, choices=(BUST,))
    reading = house_answers.rules_reading_dice_after(with_a_worm, BUST)
    if reading:
        start = attrs.evolve(start, rules=with_suspended(rules, reading))
        with_a_worm = state_with_kept(start, _ONE_WORM, choices=(BUST,))
    after = state_after_ending(with_a_worm, BUST)
    events = events_of(with_a_worm, BUST, after)
    penalty = table.penalty(rules, start.grill, start.stacks[start.player], _ONE_WORM.total)
    return BustCost(
        events=tuple(event for event in events if not isinstance(event, Busted)),
        after=after,
        is_free_without_a_worm=rules.penalty_needs_worm and penalty != (None, None),
        rules_reading_dice=reading,
    )


def _dice_needed(rule: HouseRule) -> PickominoError:
    """Return the error that asks for the kept dice, because this house rule reads them."""
    words = Phrase(
        "give the kept dice and not only their total, since the house rule {rule} reads them",
        rule=rule.name,
    )
    return PickominoError(quoting(words, one_line_text(rule)))


def _first_rule_that_counts_dice_otherwise(start: State) -> HouseRule | None:
    """Return a house rule that changes the total or the worm of some kept dice, or None."""
    if not house_answers.rules_that_count_dice(start.rules):
        return None
    for dice in _all_handfuls(start.dice_left):
        stop = state_with_kept(start, dice)
        for method, usual in [("total", dice.total), ("has_worm", Face.WORM in dice)]:
            for change in house_answers.changes(method, stop, usual):
                return change.rule
    return None


def _first_rule_that_tells_dice_apart(start: State, total: int) -> HouseRule | None:
    """Return the first house rule under which it matters which dice make this total, or None."""
    house_rules = start.rules.house_rules
    if not house_rules:
        return None
    handfuls = [d for d in _all_handfuls(start.dice_left) if d.total == total and Face.WORM in d]
    for position, rule in enumerate(house_rules):
        up_to_this_rule = with_suspended(start.rules, house_rules[position + 1 :])
        there = attrs.evolve(start, rules=up_to_this_rule)
        if len({_ways_to_end(attrs.evolve(there, kept=dice)) for dice in handfuls}) > 1:
            return rule
    return None


def _ways_to_end(stop: State) -> object:
    """Return each legal ending with the state after it, in a form that can be compared."""
    return tuple((ending, stop.apply(ending)) for ending in legal_endings(stop))


def _all_handfuls(most_dice: int) -> Iterator[Dice]:
    """Yield every handful of one die or more, up to so many."""
    for size in range(1, most_dice + 1):
        yield from map(Dice, combinations_with_replacement(Face, size))
