"""Winning chances, and advice that plays to win."""

import functools
import math
import random
from importlib import resources

import attrs
import exact_games
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pickomino as pk
from pickomino import arena, bots, odds, testing

from helpers import ROOT, output_of, refused


@given(testing.states())
def test_chances_sum_to_one_and_the_movers_is_the_value_of_winning(state):
    chances = odds.win_chances(state)
    assert len(chances) == len(state.stacks)
    assert all(0 <= chance <= 1 for chance in chances)
    assert math.fsum(chances) == pytest.approx(1, abs=1e-8)
    assert odds.value(state, "win") == chances[state.player]
    if winners := state.winners():
        assert chances == tuple((seat in winners) / len(winners) for seat in range(len(chances)))


@given(testing.states(), st.integers(1, 6))
def test_chances_go_with_the_players_and_not_the_seats(state, shift):
    shift %= len(state.stacks)
    stacks = state.stacks[shift:] + state.stacks[:shift]
    turned = attrs.evolve(state, stacks=stacks, player=(state.player - shift) % len(stacks))
    chances = odds.win_chances(state)
    assert odds.win_chances(turned) == pytest.approx(chances[shift:] + chances[:shift], abs=1e-4)


@pytest.mark.parametrize("players", [2, 4])
def test_a_roll_is_worth_the_mean_of_its_throws_to_every_seat(players):
    state = pk.State.setup([[22], [27, 25], *[[]] * (players - 2)], kept="WW444", rolling=True)
    after = [(p, odds.win_chances(state.apply(throw))) for throw, p in state.chance_outcomes()]
    means = [sum(p * chances[seat] for p, chances in after) for seat in range(players)]
    assert odds.win_chances(state) == pytest.approx(means, abs=1e-7)


@st.composite
def endgames(draw):
    """One or two tiles are left, and three dice at most."""
    state = draw(testing.states(phase=draw(st.sampled_from([pk.Phase.DECIDE, pk.Phase.KEEP]))))
    extra = max(state.dice_left - 3, 0)
    kept = f"{state.kept}{draw(st.text('45WW', min_size=extra, max_size=extra))}"
    grill = state.grill[: draw(st.sampled_from([1, 1, 2]))]
    return attrs.evolve(state, kept=kept, thrown=str(state.thrown)[extra:], grill=grill)


@given(endgames())
def test_a_certain_loss_comes_last_and_a_certain_win_first(state):
    @functools.cache
    def is_certain(after, to_win):
        """By plain search, within this turn."""
        if after.player != state.player:
            winners = after.winners()
            return (
                winners == (state.player,)
                if to_win
                else bool(winners and state.player not in winners)
            )
        following = (is_certain(after.apply(action), to_win) for action in after.legal_actions())
        return any(following) if to_win and not after.is_chance() else all(following)

    advice = odds.advise(state, "win")
    for each in advice:
        assert each.value == 1 or not is_certain(state.apply(each.action), True)
        assert each.value == 0 or not is_certain(state.apply(each.action), False)
    values = [each.value for each in advice]
    assert values == pytest.approx(sorted(values, reverse=True), abs=1e-8)
    if state.rules.steal != "never" or state.rules.give_back != "nothing":
        wins, losses = (
            [is_certain(state.apply(a.action), w) for a in advice] for w in (True, False)
        )
        assert (wins, losses) == (sorted(wins, reverse=True), sorted(losses))
    assert bots.expert(state, random.Random()) == advice[0].action


def test_the_remotest_hope_beats_a_certain_loss():
    """Only ten fives in a row reach the tile to steal. Any other ending ends the game, lost."""
    rules = pk.Rules(dice=12, tiles={6: 1, 56: 1, 7: 99}, flip_without_return=True)
    state = pk.State.setup([[], [7, 56]], kept="W1", rules=rules)
    assert [each.action for each in odds.advise(state, "win")] == [pk.Roll(), pk.Take(6)]


def test_a_lead_that_cannot_be_lost_is_a_certain_win():
    rules = pk.Rules(steal="never", give_back="nothing")
    state = pk.State.setup([[25], [21]], grill=[22, 29], kept="WWWW45", rules=rules)
    take, roll = odds.advise(state, "win")
    assert (take.action, take.value, roll.value < 1) == (pk.Take(29), 1, True)
    assert odds.win_chances(state.apply(pk.Take(29))) == (1, 0)


def test_where_all_moves_win_or_all_lose_the_worms_choose():
    rules = pk.Rules(steal="never", give_back="nothing", take="any_lower")
    for stacks in ([[35, 36], []], [[], [35, 36]]):
        state = pk.State.setup(stacks, grill=[21, 25], kept="WWWWW", rules=rules)
        advice = odds.advise(state, "win")
        assert (advice[0].action, {each.value for each in advice}) == (
            pk.Take(25),
            {bool(stacks[0])},
        )


def test_a_game_of_one_die_and_one_tile_worked_out_on_paper():
    # The mover wins with a worm, or else the other gets the same chance: p = 1/6 + 5/6 (1 - p).
    rules = pk.Rules(dice=1, tiles={5: 1})
    assert list(exact_games.solve(rules, 1e-9).values()) == [pytest.approx(6 / 11)]


@pytest.mark.parametrize("preset", ["standard", "quick", "brettspielwelt"])
def test_the_shipped_weights_agree_with_a_game_solved_exactly(preset):
    """On tiles that training never saw. With all its weights at 0, a network errs by 0.1 here."""
    rules = attrs.evolve(pk.PRESETS[preset], dice=3, tiles={8: 1, 10: 2, 12: 3})
    exact = exact_games.solve(rules, 1e-3)
    errors = [abs(odds.win_chances(state)[0] - chance) for state, chance in exact.items()]
    assert sum(errors) / len(errors) < 0.03


@pytest.mark.parametrize("players", [3, 5])
def test_the_shipped_weights_foretell_the_winner_at_a_larger_table(players):
    """With two tiles left, their squared error is below that of two simple forecasts."""
    errors = np.zeros(3)
    for seed in range(80):
        game = arena.play(pk.new_game(players, seed=seed), ["greedy"] * players)
        late = next(turn.before for turn in game.turns() if len(turn.before.grill) <= 2)
        worms = np.add(late.scores(), 0.01)
        forecasts = [odds.win_chances(late), worms / worms.sum(), [1 / players] * players]
        errors += ((np.array(forecasts) - odds.win_chances(game.state)) ** 2).sum(axis=1)
    assert errors[0] < 0.95 * errors[1:].min()


def test_the_weights_are_small():
    assert sum(len(f.read_bytes()) for f in (resources.files(odds) / "weights").iterdir()) < 10**6


@pytest.mark.parametrize(
    "options",
    [
        {"give_back": "nothing"},
        {"give_back": "nothing", "steal": "never", "tie_break": "shared"},
        {"penalty_needs_worm": True, "take": "any_lower", "steal_from": "anywhere"},
        {"take": "exact", "tiles": {21: 1, 23: 1, 25: 2, 28: 3}},
    ],
    ids=str,
)
def test_experts_finish_their_games_even_where_a_player_may_pass(options):
    result = arena.tournament(
        ["expert"] * 2, games=6, seed=0, rules=pk.Rules(**options), max_turns=1000
    )
    assert result.unfinished == 0


@pytest.mark.training
@pytest.mark.subprocess
def test_training_is_fixed_by_its_seed(tmp_path):
    runs = {}
    for name, seed in [("a", 1), ("b", 1), ("c", 2)]:
        script, folder = ROOT / "scripts" / "train_evaluator.py", tmp_path / name
        output_of(script, "--share", 0, "--seed", seed, "--out", folder)
        runs[name] = [(folder / f"{net}.npz").read_bytes() for net in ("duel", "table")]
    assert runs["a"] == runs["b"] != runs["c"]


def test_rules_are_no_state():
    with refused(TypeError, "the state must be a State or a Game, not Rules"):
        odds.win_chances(pk.Rules())
