"""Advice that never throws a game away: the objective "standing", and seats that forfeited."""

import functools
import random
from pathlib import Path

import attrs
import pytest
from house_rules import VARIANTS, FatWorms, OneRethrow, TwoTeams
from hypothesis import assume, given
from hypothesis import strategies as st

import pickomino as pk
from pickomino import arena, bots, odds, records, review, testing

from helpers import fewer_examples, refused
from helpers.house import house_rule, housed, under
from helpers.search import close, expectimax

RNG = random.Random(0)


def places_by(merits):
    return [1 + sum(other > own for other in merits) for own in merits]


def teams_by(measure):
    """Every other seat is a partner. Only the places say so: the scores are not pooled."""

    def places(state, usual):
        scores = state.scores()
        return places_by([measure(scores[seat % 2 :: 2]) for seat in range(len(scores))])

    return house_rule(places=places)


FEWEST = house_rule(places=lambda state, usual: places_by([-each for each in state.scores()]))
TEAMS = teams_by(sum)


def hint(state, **options):
    return odds.advise(state, odds.hint_objective(state), **options)


def winners(end, forfeited):
    """By the rules of records, and not by those of the odds."""
    return records.Record(pk.Game.from_state(end), forfeited=forfeited).result.winners()


def dice(count, faces):
    return st.lists(st.sampled_from(faces), min_size=count, max_size=count).map("".join)


@st.composite
def endgames(draw, rules):
    """Return a choice late in a turn with one or two tiles left, and some seats that forfeited."""
    state = draw(testing.states(rules=rules, phase=pk.Phase.DECIDE))
    grill = state.grill[: draw(st.sampled_from([1, 1, 1, 2]))]
    start = attrs.evolve(state, grill=grill, kept="", rethrown=0)
    left = min(draw(st.sampled_from([1, 2])), start.dice_left - 1)
    kept = draw(dice(start.dice_left - left, "WWW54"))
    thrown = draw(st.just("") | dice(left, "W54321"))
    state = attrs.evolve(start, kept=kept, thrown=thrown)
    seats = st.integers(0, len(state.stacks) - 1)
    return state, draw(st.lists(seats, unique=True, max_size=len(state.stacks) - 1))


THREE_DICE = st.builds(
    lambda rules, tiles: attrs.evolve(rules, dice=3, tiles=tiles),
    testing.rules(),
    st.dictionaries(st.integers(5, 10), st.integers(1, 4), min_size=2, max_size=6),
)


def certainties(state, forfeited, *, alone):
    """Return the actions that win for certain and those that lose for certain, by plain search."""

    @functools.cache
    def verdict(after):
        if not after.is_terminal():
            return "open"
        first = winners(after, forfeited)
        if state.player not in first:
            return "lost"
        return "shared" if alone and len(first) > 1 else "won"

    # Only a sum of zeros is exactly 0, so neither search can be misled by rounding.
    _, to_win = expectimax(lambda at, ending: -(verdict(at.apply(ending)) != "won"))
    _, to_escape = expectimax(lambda at, ending: verdict(at.apply(ending)) != "lost")
    legal = state.legal_actions()
    return (
        [action for action in legal if to_win(state, action) == 0],
        [action for action in legal if to_escape(state, action) == 0],
    )


@given(endgames(housed(THREE_DICE)) | endgames(THREE_DICE))
def test_the_best_move_takes_a_certain_win_and_avoids_a_certain_loss(endgame):
    state, forfeited = endgame
    objectives = {"standing", odds.hint_objective(state)}
    if not forfeited and not (state.rules.steal != "never" or state.rules.give_back != "nothing"):
        objectives = {"standing"}  # "win" may know that the game is decided before it is over.
    for objective in objectives:
        # "win" splits a shared win, and so may prefer a good chance of winning alone.
        wins, losses = certainties(state, forfeited, alone=objective == "win")
        best = odds.advise(state, objective, forfeited=forfeited)[0].action
        assert best in wins or not wins
        assert best not in losses or len(losses) == len(state.legal_actions())
        if objective == odds.hint_objective(state) == "standing" and state.player not in forfeited:
            assert bots.expert(state, RNG, forfeited=forfeited) == best


@fewer_examples
@given(endgames(housed(THREE_DICE)) | endgames(THREE_DICE), st.sampled_from(["worms", "standing"]))
def test_the_chances_of_finishing_are_those_of_following_the_advice(endgame, objective):
    state, forfeited = endgame

    @functools.cache
    def won_and_lost(at, action):
        after = at.apply(action)
        if isinstance(action, pk.Ending):
            won = after.is_terminal() and state.player in winners(after, forfeited)
            return int(won), int(after.is_terminal() and not won)
        steps = after.chance_outcomes() or [
            (odds.advise(after, objective, forfeited=forfeited)[0].action, 1)
        ]
        return tuple(sum(p * won_and_lost(after, step)[n] for step, p in steps) for n in (0, 1))

    if state.dice_left + state.rethrows_left <= 3:  # Following more is slow.
        for each in odds.advise(state, objective, forfeited=forfeited):
            assert (each.ends_won, each.ends_lost) == close(won_and_lost(state, each.action))


@given(testing.states(phase=pk.Phase.KEEP).filter(lambda state: len(state.grill) > 1))
def test_where_the_game_cannot_end_the_standing_is_the_lead(state):
    standing = odds.advise(state, "standing")
    by_lead = {each.action: each.value for each in odds.advise(state, "lead")}
    assert {each.action: each.value for each in standing} == close(by_lead)
    assert odds.value(state, "standing") == close(standing[0].value)


@pytest.mark.parametrize("rules", VARIANTS, ids=lambda rules: rules.house_rules[0].name)
def test_no_rule_makes_a_hint_take_the_last_tile_and_lose(rules):
    state = pk.State.setup([[], [29, 36]], grill=[21], kept="WWW33", rules=rules)
    roll, take = (each for each in hint(state) if not isinstance(each.action, pk.Steal))
    assert (roll.action, take.action, take.ends_lost, take.ends_won) == (
        pk.Roll(),
        pk.Take(21),
        1,
        0,
    )
    assert bots.expert(state, RNG) != pk.Take(21)


def test_the_value_is_the_lead_although_the_order_counts_the_end():
    """A 1, 2 or 3 must take the 21 and lose. The other three throws bust, for nothing."""
    state = pk.State.setup([[], [29, 36]], grill=[21], kept="44455WW", rules=under(house_rule()))
    assert [(each.action, each.value, each.ends_lost) for each in hint(state)] == [
        (pk.Roll(), close(1 / 2), close(1 / 2)),
        (pk.Take(21), 1, 1),
    ]
    assert odds.value(state, "standing") == close(1 / 2)
    assert odds.value(state.apply(pk.Roll()), "standing") == close(1 / 2)
    assert odds.value(state.apply(pk.Take(21)), "standing") == 0


def test_where_the_fewest_worms_win_hint_and_expert_both_roll():
    state = pk.State.setup([[21], [25]], grill=[29], kept="WWW555", rules=under(FEWEST))
    roll, take = hint(state)
    assert (roll.action, bots.expert(state, RNG)) == (pk.Roll(), pk.Roll())
    assert (take.action, take.value, take.ends_lost) == (pk.Take(29), -3, 1)


@pytest.mark.parametrize("measure", [sum, max, min])
@pytest.mark.parametrize("bot", ["greedy", "turn_optimal", "expert"])
def test_nobody_robs_a_partner(bot, measure):
    state = pk.State.setup([[], [22], [26], [21]], kept="WWW33311", rules=under(teams_by(measure)))
    values = {each.action: each.value for each in hint(state)}
    assert values == {pk.Take(25): 2 / 2, pk.Steal(26): 0}  # The lead is between the sides' means.
    assert bots.BOTS[bot](state, RNG) == pk.Take(25)


def test_greedy_rolls_on_rather_than_rob_a_partner():
    rules = under(TEAMS, steal="forced")
    state = pk.State.setup([[], [22], [21], []], kept="WWWW1", rules=rules)
    assert state.legal_actions() == (pk.Roll(), pk.Steal(21))
    assert bots.greedy(state, RNG) == pk.Roll()


@given(
    st.sampled_from([3, 4, 6]).flatmap(
        lambda players: testing.states(rules="standard", players=players, phase=pk.Phase.DECIDE)
    ),
    st.sampled_from([sum, max, min, lambda worms: sum(worms) / len(worms)]),
)
def test_however_teams_are_ranked_more_worms_never_seem_to_harm(state, measure):
    state = attrs.evolve(state, rules=under(teams_by(measure)), kept="WWWW5555")
    assert all(each.value > 0 for each in hint(state) if isinstance(each.action, pk.Take))


@given(testing.states(rules="standard", players=2, phase=pk.Phase.DECIDE))
def test_where_the_fewest_worms_win_a_tile_always_harms(state):
    state = attrs.evolve(state, rules=under(FEWEST), kept="WWWW5555")
    assert all(each.value < 0 for each in hint(state) if isinstance(each.action, pk.Take))


@given(
    st.sampled_from([4, 6]).flatmap(
        lambda players: testing.states(rules="standard", players=players, phase=pk.Phase.DECIDE)
    )
)
def test_where_the_team_with_the_fewest_worms_wins_a_tile_always_harms(state):
    assume(len(state.grill) > 8)  # So that there are turns left in which the places can change.
    rule = teams_by(lambda worms: -sum(worms))
    state = attrs.evolve(state, rules=under(rule), kept="WWWW5555")
    assert all(each.value < 0 for each in hint(state) if isinstance(each.action, pk.Take))


@pytest.mark.parametrize(
    "stacks",
    [
        [[35, 36], [21], [], []],
        # The mover's team has more worms in all, but its poorer member has the fewest.
        [[34, 35, 36], [21], [], [22]],
    ],
)
def test_a_team_that_is_last_with_the_most_worms_gives_some_back(stacks):
    rules = under(teams_by(lambda worms: -sum(worms)))
    best = hint(pk.State.setup(stacks, rules=rules, kept="WWWW1"))[0]
    assert (best.action, best.value) == (pk.Bust(), 2)  # It returns 4 worms, shared by two.


def test_teams_that_only_a_later_turn_shows_are_not_taken_for_single_players():
    stacks = [[21, 22, 26], [], [25], [], [], []]
    state = pk.State.setup(stacks, player=3, rules=under(teams_by(min)), kept="WWWW5555")
    assert hint(state)[0].action == pk.Take(36)


def test_a_rule_that_fails_only_in_a_later_turn_does_not_cost_the_hint():
    def places(state, usual):
        if state.player > 1:
            raise RuntimeError("not now")
        return [1, 1, 1]

    state = pk.State.setup([[], [], []], rules=under(house_rule(places=places)), kept="WWWW5555")
    assert hint(state)[0].action == pk.Take(36)


@pytest.mark.parametrize("players", [2, 3])
def test_expert_finishes_where_the_fewest_worms_win(players):
    rules = under(FEWEST, tiles={21: 1, 25: 2, 29: 3})
    result = arena.tournament(["expert"] * players, games=2, seed=0, rules=rules, max_turns=300)
    assert not result.unfinished


def test_a_rule_is_asked_only_about_states_that_the_turn_can_reach():
    asked = set()

    def places(state, usual):
        asked.add((state.grill, state.stacks, state.player, state.notes))
        if not state.is_terminal():
            return usual
        return [1 if seat == state.notes["last"] else 2 for seat in range(len(usual))]

    rule = house_rule(
        after=lambda state, _, usual: attrs.evolve(usual, notes={"last": state.player}),
        places=places,
    )
    rules = under(rule, dice=3, tiles={6: 1, 8: 2, 10: 3})
    game = arena.play(pk.new_game(3, rules=rules, seed=1), ["expert"] * 3)
    assert game.winners() == (list(game.turns())[-1].player,)

    start = pk.State.setup([[6], [10], []], rules=rules)
    reachable = {start}
    expectimax(lambda at, ending: reachable.add(at.apply(ending)) or 0)[0](start)
    asked.clear()
    hint(start)
    assert asked
    assert asked <= {(each.grill, each.stacks, each.player, each.notes) for each in reachable}


def saving_the_rethrow(worth_of_it, **methods):
    def worth(state, usual):
        return [usual[0] + worth_of_it * ("used" not in state.notes), *usual[1:]]

    return house_rule(
        rethrows=lambda state, usual: 1,
        after=lambda state, _, usual: (
            attrs.evolve(usual, notes={"used": True}) if state.rethrown else usual
        ),
        worth=worth,
        **methods,
    )


@pytest.mark.parametrize(("worth", "action"), [(0.25, pk.Roll()), (0.75, pk.Bust())])
def test_a_worth_decides_whether_a_rethrow_is_spent(worth, action):
    """The last die makes 33, 34 or 35 half the time, and these tiles have one worm each."""
    rules = under(saving_the_rethrow(worth), tiles={33: 1, 34: 1, 35: 1})
    dead = pk.State.setup([[], []], kept="44455WW", thrown="4", rules=rules)
    assert {each.action: each.value for each in hint(dead)} == close(
        {pk.Roll(): 1 / 2 - worth, pk.Bust(): 0}
    )
    assert bots.expert(dead, RNG) == action
    assert odds.advise(dead, "lead")[0].value == close(1 / 2)


def test_what_a_rule_adds_counts_for_a_seat_even_where_worms_harm():
    rule = saving_the_rethrow(0.25, places=FEWEST.places)
    rules = under(rule, tiles={33: 1, 34: 1, 35: 1})
    dead = pk.State.setup([[], []], kept="44455WW", thrown="4", rules=rules)
    assert {each.action: each.value for each in hint(dead)} == close(
        {pk.Roll(): -1 / 2 - 0.25, pk.Bust(): 0}
    )


def test_the_example_saves_its_rethrow_for_a_turn_that_needs_it():
    rules = under(OneRethrow())
    poor_start = pk.State.setup([[], []], thrown="11122334", rules=rules)
    assert odds.advise(poor_start, "lead")[0].action == pk.Roll()
    assert bots.expert(poor_start, RNG) != pk.Roll()
    costly_bust = pk.State.setup([[36], []], kept="WWW55", thrown="55W", rules=rules)
    assert bots.expert(costly_bust, RNG) == pk.Roll()


def test_the_move_that_wins_once_the_leader_has_resigned():
    (record,) = records.read(Path(__file__).parent / "forfeit.txt")
    last = record.game.at(record.game.ply - 1)
    assert odds.advise(last, "win")[-1].value == 0
    for objective in ("win", "standing"):
        best = odds.advise(last, objective, forfeited=record.forfeited)[0]
        assert (best.action, best.ends_won) == (pk.Take(24), 1)
    assert odds.value(last, "win", forfeited=record.forfeited) == 1
    assert odds.win_chances(last, forfeited=record.forfeited) == (1, 0, 0)
    decision = review.analyse(record).decisions[-1]
    assert (decision.played, decision.loss) == (pk.Take(24), 0)
    assert decision.reasons()[0] == "take 24: wins 100.0%"


@given(testing.states(), st.data())
def test_seats_that_forfeited_have_no_chance(state, data):
    seats = st.integers(0, len(state.stacks) - 1)
    forfeited = data.draw(st.lists(seats, unique=True, min_size=1, max_size=len(state.stacks) - 1))
    chances = odds.win_chances(state, forfeited=forfeited)
    assert sum(chances) == pytest.approx(1)
    assert all(0 <= chance <= 1 for chance in chances)
    assert not any(chances[seat] for seat in forfeited)
    assert odds.value(state, "win", forfeited=iter(forfeited)) == chances[state.player]
    if state.is_terminal():
        assert tuple(seat for seat, p in enumerate(chances) if p) == winners(state, forfeited)


@pytest.mark.parametrize("house_rules", [(), (house_rule(),)])
@pytest.mark.parametrize("bot", [bots.turn_optimal, bots.expert])
def test_a_bot_does_not_play_against_a_seat_that_forfeited(bot, house_rules):
    """Seat 1 is far ahead. Once it has forfeited, the last tile wins."""
    stacks, rules = [[25], [35, 36, 26], [22]], under(*house_rules)
    state = pk.State.setup(stacks, grill=[21], kept="WWW33311", rules=rules)
    assert bot(state, RNG) == pk.Steal(26)
    assert bot(state, RNG, forfeited=[1]) == pk.Take(21)
    assert bot(state, RNG, forfeited=[0]) == pk.Steal(26)  # A stand-in plays as if it could win.
    assert bot(state, RNG, forfeited=[0, 1, 2]) == pk.Take(21)


def test_the_lead_leaves_out_a_side_only_once_all_of_it_has_forfeited():
    def value_of_a_steal(rule, forfeited):
        state = pk.State.setup([[], [26], [], []], kept="WWW33311", rules=under(rule))
        values = {each.action: each.value for each in hint(state, forfeited=forfeited)}
        return values[pk.Steal(26)]

    assert value_of_a_steal(house_rule(), []) == close(2 + 2 / 3)
    assert value_of_a_steal(house_rule(), [2]) == 2 + 2 / 2
    assert value_of_a_steal(house_rule(), [1]) == 2
    assert value_of_a_steal(TwoTeams(), [1]) == 2 + 2


def test_forfeits_change_no_worms():
    state = pk.State.setup([[], [26], []], kept="WWWW33", rules=under(FatWorms()))
    for objective in ("worms", "lead"):
        assert odds.advise(state, objective, forfeited=[1]) == odds.advise(state, objective)


@pytest.mark.parametrize("ask", [odds.advise, odds.value, odds.win_chances])
def test_bad_forfeits(ask):
    state = pk.State.initial(2)
    with refused(pk.PickominoError, "a seat that forfeited must be from 0 to 1, not 2"):
        ask(state, forfeited=[2])
    with refused(pk.PickominoError, "every seat has forfeited, so nobody can win"):
        ask(state, forfeited=[1, 0])
    with pytest.raises(TypeError, match=r"^the seats that forfeited must be .*, not int"):
        ask(state, forfeited=1)
