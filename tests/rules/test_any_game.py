"""Whole games and set-up positions under random rule sets."""

import copy
import functools
import pickle

from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import pickomino as pk
from pickomino import testing

from helpers import invariants, played, referee


@settings(max_examples=4 * settings.default.max_examples)
@given(testing.states(), st.data())
def test_any_position_agrees_with_the_referee(state, data):
    invariants.check_state(state)
    invariants.check_refusals(state, state)
    for action in [data.draw(testing.actions(state))] if state.rolling else state.legal_actions():
        invariants.check_state(invariants.check_step(state, action))


def snapshot(game):
    return referee.position(game.state), list(map(str, game.history)), hash(game)


class AnyGame(RuleBasedStateMachine):
    @initialize(start=testing.states(phase=pk.Phase.DECIDE), seed=st.none() | st.integers(0, 999))
    def begin(self, start, seed):
        self.game = pk.Game.from_state(start, seed=seed, manual_dice=seed is None)
        self.path = [self.game]
        self.seen = [(self.game, snapshot(self.game))]

    def move_to(self, game):
        invariants.check_events(self.game.state, game.last_events, game.state)
        self.game = game
        self.path.append(game)
        self.seen.append((game, snapshot(game)))

    @precondition(lambda self: not self.game.is_terminal())
    @rule(data=st.data())
    def act(self, data):
        action = data.draw(testing.actions(self.game))
        invariants.check_step(self.game.state, action)
        self.move_to(self.game.apply(action))

    @precondition(lambda self: not self.game.is_terminal())
    @rule()
    def play_out_the_turn(self):
        player = self.game.state.player
        while self.game.state.player == player:
            self.move_to(played(self.game, 1))

    @rule(count=st.integers(0, 3))
    def undo(self, count):
        count = min(count, len(self.path) - 1)
        del self.path[len(self.path) - count :]
        self.game = self.game.undo(count)
        assert self.game == self.path[-1]
        assert self.game.state == self.path[-1].state

    @rule()
    def go_on_from_a_pickle(self):
        for value in (self.game.state, self.game):
            twin = pickle.loads(pickle.dumps(value))
            assert twin == value == copy.deepcopy(value)
            assert hash(twin) == hash(value)
        self.game = twin

    @invariant()
    def the_rules_hold(self):
        invariants.check_state(self.game.state)
        invariants.check_refusals(self.game, self.game.state)

    @invariant()
    def the_history_leads_here(self):
        game = self.game
        assert functools.reduce(pk.State.apply, game.history, game.start) == game.state
        assert game.ply == len(game.history)

    def teardown(self):
        for game, as_it_was in getattr(self, "seen", []):
            assert snapshot(game) == as_it_was


TestAnyGame = AnyGame.TestCase
TestAnyGame.settings = settings(
    max_examples=settings.default.max_examples // 2, stateful_step_count=30
)
