"""A naive search of a turn on the public API, to check the solver against."""

import functools

import pytest

import pickomino as pk
from pickomino import odds


def close(value):
    return pytest.approx(value, abs=1e-9, rel=0)


def expectimax(worth_of_ending):
    """Return two functions that search a turn plainly: a state's value, and an action's value.

    `worth_of_ending` is given the state before an ending, and that ending.
    """

    def of_state(state):
        return best_action(state) if state.thrown else between_throws(state)

    @functools.cache  # Many throws lead to one such state, and each throw comes but once.
    def between_throws(state):
        if state.is_chance():
            return sum(p * of_action(state, throw) for throw, p in state.chance_outcomes())
        return best_action(state)

    def best_action(state):
        return max(of_action(state, action) for action in state.legal_actions())

    known = {}

    def of_action(state, action):
        if not state.thrown:
            return searched(state, action)
        # The dice that are not kept are gone, so many throws have one answer.
        kept = state.thrown.count(action.face) if isinstance(action, pk.Keep) else 0
        table = state.rules, state.grill, state.stacks, state.player, state.notes
        key = table, state.kept, state.rethrown, action, kept
        if key not in known:
            known[key] = searched(state, action)
        return known[key]

    def searched(state, action):
        if isinstance(action, pk.Take | pk.Steal | pk.Bust):
            return worth_of_ending(state, action)
        return of_state(state.apply(action))

    return of_state, of_action


def worth_for(objective):
    """Return the `worth_of_ending` for "worms", "lead" or a function of the state after it."""

    def worth(state, action):
        after = state.apply(action)
        if callable(objective):
            return objective(after)
        changes = [new - old for new, old in zip(after.scores(), state.scores(), strict=True)]
        own = changes.pop(state.player)
        return own - sum(changes) / len(changes) if objective == "lead" else own

    return worth


def followed(objective):
    """Return a function that gives each ending's chance, for a player who follows the advice."""

    @functools.cache
    def chances(state, action):
        if isinstance(action, pk.Take | pk.Steal | pk.Bust):
            return {action: 1}
        after, found = state.apply(action), {}
        for step, p in after.chance_outcomes() or [(odds.advise(after, objective)[0].action, 1)]:
            for ending, chance in chances(after, step).items():
                found[ending] = found.get(ending, 0) + p * chance
        return found

    return chances
