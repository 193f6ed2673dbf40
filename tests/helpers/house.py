"""House rules for tests: the examples, and arbitrary ones."""

import random

import attrs
from house_rules import BonusForOnes, ExactLowTiles, FatWorms, SafeForARound
from hypothesis import strategies as st

import pickomino as pk
from pickomino import testing

EXAMPLES = (SafeForARound(), FatWorms(), ExactLowTiles(), BonusForOnes())


def house_rule(name="test", text="A rule under test.", **methods):
    """A rule with these methods, which take no `self`."""
    static = {key: staticmethod(method) for key, method in methods.items()}
    return type("Rule", (pk.HouseRule,), {"name": name, "text": text, **static})()


def under(*house_rules, **options):
    return pk.Rules(house_rules=house_rules, **options)


def with_house_rules(state, *house_rules):
    return attrs.evolve(state, rules=attrs.evolve(state.rules, house_rules=house_rules))


@attrs.frozen
class Whim(pk.HouseRule):
    """Every method answers arbitrarily, by all that it can see."""

    seed: int
    name = "whim"
    text = "Anything can happen."

    def _rng(self, state, *more):
        assert not state.thrown
        assert not state.rolling
        seen = state.grill, state.stacks, state.player, state.kept, state.notes
        return random.Random(f"{self.seed} {seen} {more}")

    def total(self, state, usual):
        return self._rng(state).choice([usual, usual, usual + 3, usual - 1, 0, -2])

    def has_worm(self, state, usual):
        return usual != (self._rng(state, "worm").random() < 0.2)

    def allows(self, state, ending):
        return self._rng(state, ending).random() < 0.6

    def after(self, state, ending, usual):
        rng = self._rng(state, ending, "after")
        stacks = usual.stacks[::-1] if rng.random() < 0.2 else usual.stacks
        notes = {"luck": rng.randrange(-3, 4), "last": (str(ending), None, True)}
        return attrs.evolve(usual, stacks=stacks, player=rng.randrange(len(stacks)), notes=notes)

    def scores(self, state, usual):
        return [score + seat * state.notes.get("luck", 0) for seat, score in enumerate(usual)]


ANY_HOUSE_RULES = st.lists(
    st.sampled_from(EXAMPLES) | st.builds(Whim, st.integers(0, 999)),
    min_size=1,
    max_size=3,
    unique_by=lambda rule: rule.name,
)


def housed(rules=None, house_rules=ANY_HOUSE_RULES):
    """Any rule set with house rules."""
    base = testing.rules() if rules is None else rules
    return st.builds(lambda own, more: attrs.evolve(own, house_rules=more), base, house_rules)
