"""House rules for tests: the examples, and arbitrary ones."""

import hashlib
import random

import attrs
from house_rules import HOUSE_RULES, BonusForOnes, ExactLowTiles, FatWorms, SafeForARound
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


class Arbitrary(random.Random):
    """For a few draws from a text. Python's own generator takes twice as long for those."""

    def seed(self, text):
        self._bits = int.from_bytes(hashlib.shake_128(text.encode()).digest(64))

    def getrandbits(self, count):
        self._bits, bits = divmod(self._bits, 1 << count)
        if self._bits < 1 << 64:
            self.seed(str(self._bits))
        return bits

    def random(self):
        return self.getrandbits(16) / 2**16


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
        return Arbitrary(f"{self.seed} {seen} {more}")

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

    def status(self, state):
        rng = self._rng(state, "status")
        seats = [None, *range(len(state.stacks))]
        return {
            seat: rng.choice(["", "<a> & {b}", "pot: 1"]) for seat in seats if rng.random() < 0.4
        }


@attrs.frozen
class Caprice(Whim):
    """A whim that grants things too, and that undoes or shuffles what a turn did to the tiles."""

    @property
    def name(self):
        return f"caprice-{self.seed}"

    def dice(self, state, usual):
        assert not state.kept
        return min(max(usual + self._rng(state, "dice").choice([-1, 0, 1]), 1), 12)

    def rethrows(self, state, usual):
        assert (state.kept, state.rethrown) == (pk.Dice(), 0)
        return self._rng(state, "rethrows").randrange(4)

    def endings(self, state, usual):
        rng = self._rng(state, "endings", state.rethrown)
        rivals = [stack for seat, stack in enumerate(state.stacks) if seat != state.player]
        steals = [pk.Steal(tile) for stack in rivals for tile in stack]
        more = [rng.choice(kind) for kind in (steals, [*map(pk.Take, state.grill)]) if kind]
        return [e for e in [*usual, *more, pk.Bust()] if rng.random() < 0.6] or usual

    def after(self, state, ending, usual):
        rng = self._rng(state, ending, "tiles", state.rethrown)
        was, piles = piles_of(state), piles_of(usual)
        for tile in state.rules.tiles:
            (home,), (now,) = ([n for n, p in enumerate(ps) if tile in p] for ps in (was, piles))
            if rng.random() < (0.5 if home != now else 0.3 / len(state.rules.tiles)):
                piles[now].remove(tile)
                pile = piles[rng.choice([home, rng.randrange(len(piles))])]
                pile.insert(rng.randint(0, len(pile)), tile)
        moved = attrs.evolve(usual, grill=piles[1], stacks=piles[2:])
        return super().after(state, ending, moved) if rng.random() < 0.5 else moved

    def places(self, state, usual):
        rng = self._rng(state, "places")
        places = [rng.randint(1, len(usual)) for _ in usual]
        places[rng.randrange(len(usual))] = 1
        return rng.choice([usual, places])


def piles_of(state):
    return [list(pile) for pile in (state.face_down, state.grill, *state.stacks)]


_SEEDS = st.integers(0, 999)
ANY_HOUSE_RULES = st.lists(
    st.builds(Caprice, _SEEDS) | st.builds(Whim, _SEEDS) | st.sampled_from(HOUSE_RULES),
    min_size=1,
    max_size=3,
    unique_by=lambda rule: rule.name,
).map(lambda rules: sorted(rules, key=lambda rule: isinstance(rule, Caprice)))
"""Caprices come last, so that no example adds to the most re-throws that there can be."""


def housed(rules=None, house_rules=ANY_HOUSE_RULES):
    """Any rule set with house rules."""
    base = testing.rules() if rules is None else rules
    return st.builds(lambda own, more: attrs.evolve(own, house_rules=more), base, house_rules)
