"""Odds, bots and the arena under house rules, and all that refuses them."""

import copy
import functools
import math
import pickle
import random

import attrs
import pytest
from house_rules import VARIANTS, NinthDie, OneRethrow, ThreeWormsSteal, TwoTeams
from hypothesis import given
from hypothesis import strategies as st

import pickomino as pk
from pickomino import arena, bots, odds, records, review, testing
from pickomino.batch import Batch
from pickomino.envs.encoding import Encoding

from helpers import fewer_examples, refused
from helpers.house import ANY_HOUSE_RULES, EXAMPLES, GRANTING_HOUSE_RULES, house_rule, housed, under
from helpers.search import close, expectimax, followed, worth_for

SAFE, FAT = EXAMPLES[:2]
OPEN = st.sampled_from([pk.Phase.DECIDE, pk.Phase.THROW, pk.Phase.KEEP])


def few_dice(**options):
    """Small enough for a naive search of the whole turn."""
    tiles = st.dictionaries(st.integers(5, 15), st.integers(1, 4), min_size=1, max_size=6)
    return st.builds(
        lambda rules, tiles: attrs.evolve(rules, dice=3, tiles=tiles, **options),
        testing.rules(),
        tiles,
    )


GRANTED = housed(few_dice(), ANY_HOUSE_RULES | GRANTING_HOUSE_RULES)


def positions(rules):
    return OPEN.flatmap(lambda phase: testing.states(rules=rules, phase=phase))


def by_notes(state):
    return random.Random(f"{state.stacks} {state.player} {state.notes}").uniform(-5, 5)


READINGS = [
    lambda state: None,
    lambda state: state.kept.total,
    lambda state: len(state.kept),
    lambda state: state.dice_left,
    lambda state: state.kept.count(1) if 5 in state.kept else state.kept.count("W"),
    lambda state: state.kept.count(3) if state.kept.total % 2 else pk.Face.TWO in state.kept,
    lambda state: str(state.kept),
]


def curious(seed, methods):
    """A rule whose methods each read a little of the dice, and answer arbitrarily by that."""

    def rng(state, method):
        read = random.Random(f"{seed} {method}").choice(READINGS)
        dice = None if method in ("dice", "rethrows") else read(state)
        return random.Random(f"{seed} {method} {state.stacks} {state.rethrown} {dice}")

    def endings(state, usual):
        held = [stack for seat, stack in enumerate(state.stacks) if seat != state.player]
        steals = [pk.Steal(tile) for stack in held for tile in stack]
        every = [*usual, *map(pk.Take, state.grill), *steals, pk.Bust()]
        return rng(state, "endings").choices(every, k=2)

    def after(state, ending, usual):
        luck = rng(state, "after").randrange(-3, 4) + len(state.legal_actions()) * (seed % 2)
        return attrs.evolve(usual, notes={"luck": luck})

    def places(state, usual):
        return rng(state, "places").sample(range(1, len(usual) + 1), len(usual))

    every = {
        "dice": lambda state, usual: rng(state, "dice").randint(1, 3),
        "rethrows": lambda state, usual: rng(state, "rethrows").randint(0, 3),
        "total": lambda state, usual: usual + rng(state, "total").randint(-1, 3),
        "has_worm": lambda state, usual: usual or rng(state, "has_worm").random() < 0.3,
        "allows": lambda state, ending: rng(state, f"allows {ending}").random() < 0.7,
        "endings": endings,
        "after": after,
        "scores": lambda state, usual: [usual[0] + state.notes.get("luck", 0), *usual[1:]],
        "places": places,
    }
    return house_rule(**{method: every[method] for method in methods})


METHODS = [name for name in vars(pk.HouseRule) if name[0] != "_"]


def moments_of_a_turn(methods, seed):
    """Every state of a turn that is played at random."""
    rng = random.Random(f"{methods} {seed}")
    tiles = {6: 1, 7: 1, 9: 2, 10: 3, 12: 3, 14: 4}
    rules = under(curious(seed, methods), dice=3, tiles=tiles, penalty_needs_worm=seed % 3 == 0)
    state = pk.State.setup([[7], [12, 9], []], player=seed % 3, rules=rules)
    while True:
        yield state
        if state.rolling:
            action = state.sample_throw(rng)
        else:
            rolls = pk.Roll() in state.legal_actions() and rng.random() < 0.6
            action = pk.Roll() if rolls else rng.choice(state.legal_actions())
        if isinstance(action, pk.Ending):
            return
        state = state.apply(action)


def by_places(state):
    return by_notes(state) - 3 * state.places()[0]


def reaching(total, exactly):
    def hit(state, _):
        enough = state.total == total if exactly else state.total >= total
        return float(enough and state.has_worm and not state.thrown)

    return expectimax(hit)[0]


MIXES = [random.Random(mix).sample(METHODS, 4) for mix in range(9)]


@pytest.mark.parametrize(
    ("seed", "methods"),
    list(
        enumerate([*([each] for each in METHODS), ["rethrows", "after"], *MIXES, METHODS, METHODS])
    ),
    ids=str,
)
def test_each_method_and_mixes_of_them_agree_with_a_naive_search(seed, methods):
    objective = by_places if "places" in methods else "lead"
    of_state, of_action = expectimax(worth_for(objective))
    chances, reach = followed("lead"), reaching(11, exactly=seed % 2 == 1)
    for state in moments_of_a_turn(methods, seed):
        assert odds.value(state, objective) == close(of_state(state))
        assert odds.reach(state, 11, exactly=seed % 2 == 1) == close(reach(state))
        if not state.rolling:
            for advice in odds.advise(state, objective):
                assert advice.value == close(of_action(state, advice.action))
            for advice in odds.advise(state, "lead"):
                assert dict(advice.outcomes) == close(chances(state, advice.action))


def test_a_rethrow_worked_out_on_paper():
    """One die and two throws, so a worm comes 11 times in 36."""
    start = pk.State.initial(2, rules=under(OneRethrow(), dice=1, tiles={5: 1}))
    assert (odds.value(start), odds.reach(start, 5)) == close((11 / 36, 11 / 36))
    again, keep = odds.advise(attrs.evolve(start, thrown="3"))
    assert (again.action, again.value, again.bust_chance) == (pk.Roll(), close(1 / 6), close(5 / 6))
    assert (keep.action, keep.value) == (pk.Keep(3), 0)


def test_a_rethrow_that_gains_nothing_is_not_used():
    hopeless = pk.State.setup([[], []], kept="1111111", thrown="1", rules=under(OneRethrow()))
    assert [advice.action for advice in odds.advise(hopeless)] == [pk.Bust(), pk.Roll()]


@pytest.mark.parametrize("gain", [-1, 1])
def test_dice_that_roll_with_every_face_kept_can_be_thrown_again(gain):
    rules = under(OneRethrow())
    dead = pk.State.setup([[], []], kept="12345W", thrown="WW", rules=rules)
    best, other = odds.advise(dead, lambda after: gain * len(after.notes))
    assert (best.action, best.value) == ((pk.Roll(), 1) if gain > 0 else (pk.Bust(), 0))
    assert best.outcomes == other.outcomes == {pk.Bust(): 1}


def is_pair_of_worms(state):
    match state.kept:
        case pk.Dice("WW"):
            return True
    return False


def swallows_errors(state):
    try:
        return sorted(state.kept)[0].points
    except Exception:
        return 0


WAYS_TO_THE_DICE = {
    "iter": lambda state: len(set(state.kept)),
    "repr": lambda state: repr(state).count("2"),
    "hash": lambda state: hash(state.kept) % 5,
    "equality": lambda state: pk.Dice("3W") == state.kept,
    "match": is_pair_of_worms,
    "unbound method": lambda state: pk.Dice.count(state.kept, 4),
    "descriptor": lambda state: pk.Dice.total.__get__(state.kept) % 3,
    "new dice": lambda state: pk.Dice(state.kept).count(4),
    "its own class": lambda state: type(state.kept)("4W") == state.kept,
    "copy": lambda state: copy.deepcopy(state.kept).count(4),
    "pickle": lambda state: pickle.loads(pickle.dumps(state.kept)).count(4),
    "attrs": lambda state: attrs.asdict(state, recurse=False)["kept"].count(2),
    "evolve": lambda state: attrs.evolve(state, player=1).kept.count(2),
    "cache": functools.cache(lambda state: state.kept.count(3)),
    "record": lambda state: records.dumps_state(state).count("4"),
    "picture": lambda state: str(state).count("3"),
    "choices": lambda state: len(state.legal_actions()),
    "playing on": lambda state: state.dice_left and len(played_on(state).legal_actions()),
    "caught errors": swallows_errors,
}


def played_on(state):
    return state.apply(pk.Roll()).apply(pk.Throw("234"[: state.dice_left]))


@pytest.mark.parametrize("way", WAYS_TO_THE_DICE)
def test_the_odds_are_exact_however_a_rule_gets_at_the_dice(way):
    def after(state, ending, usual):
        return attrs.evolve(usual, notes={"read": int(WAYS_TO_THE_DICE[way](state))})

    start = pk.State.initial(2, rules=under(house_rule(after=after), dice=3, tiles={9: 1, 12: 2}))
    check_against_a_naive_search(start, objective=by_notes)


@pytest.mark.parametrize(
    ("read", "questions"),
    [
        (lambda state: state.total, 36),  # A worm alone is 5, and eight are 40.
        (
            lambda state: (state.total, state.kept.count("W")),
            sum(1 + 5 * (8 - worms) for worms in range(1, 9)),
        ),
        (lambda state: str(state.kept), math.comb(7 + 6, 6)),  # A worm and up to seven more.
    ],
)
def test_a_rule_is_asked_once_for_all_handfuls_that_it_cannot_tell_apart(read, questions):
    asked = []

    def allows(state, ending):
        asked.append(read(state))
        return True

    odds.value(pk.State.initial(2, rules=under(house_rule(allows=allows), tiles={5: 1})))
    assert len(set(asked)) == questions <= len(asked) <= questions + 1


def test_rules_that_differ_in_a_value_alone_share_no_odds():
    @attrs.frozen
    class Bonus(pk.HouseRule):
        points: int
        name, text = "bonus", "The dice count for more."

        def total(self, state, usual):
            return usual + self.points

    for points, worms in [(0, 1), (1, 2), (0, 1)]:
        start = pk.State.initial(2, rules=under(Bonus(points), dice=1, tiles={5: 1, 6: 2}))
        assert (odds.value(start), odds.reach(start, 6)) == close((worms / 6, points / 6))


def check_against_a_naive_search(*states, objective):
    of_state, of_action = expectimax(worth_for(objective))
    for state in states:
        assert odds.value(state, objective) == close(of_state(state))
        for advice in odds.advise(state, objective):
            assert advice.value == close(of_action(state, advice.action))


@given(positions(housed(few_dice())), st.sampled_from(["worms", "lead", by_notes]))
def test_values_under_any_house_rules_agree_with_a_naive_search(state, objective):
    check_against_a_naive_search(state, objective=objective)


@fewer_examples
@given(positions(housed(few_dice())))
def test_outcomes_are_those_of_following_the_advice(state):
    chances = followed("lead")
    for advice in odds.advise(state, "lead"):
        assert dict(advice.outcomes) == close(chances(state, advice.action))


@fewer_examples
@given(positions(housed(few_dice())), st.integers(-2, 18), st.booleans())
def test_reach_goes_by_the_total_and_the_worm_of_the_house_rules(state, total, exactly):
    assert odds.reach(state, total, exactly=exactly) == close(reaching(total, exactly)(state))


@pytest.mark.parametrize("rules", VARIANTS, ids=lambda rules: rules.house_rules[0].name)
def test_each_example_with_all_its_dice_agrees_with_a_naive_search(rules):
    table = pk.State.setup([[22], [26], [24]], rules=rules, notes={"safe 1": 26, "bonus 0": 1})
    stops = [attrs.evolve(table, kept=kept) for kept in ("222", "WWW", "33W", "11W")]
    check_against_a_naive_search(*stops, objective="lead")


@pytest.mark.parametrize(
    ("option", "allows"),
    [
        ({}, lambda state, ending: True),
        ({"steal": "never"}, lambda state, ending: isinstance(ending, pk.Take)),
        ({"take": "exact"}, lambda state, ending: ending.tile == state.total),
    ],
)
def test_an_option_restated_as_a_house_rule_has_the_same_odds(option, allows):
    built_in = pk.State.setup([[22], [26], [24]], thrown="1233455W", rules=pk.Rules(**option))
    restated = attrs.evolve(built_in, rules=under(house_rule(allows=allows)))
    for ours, theirs in zip(*(odds.advise(s, "lead") for s in (restated, built_in)), strict=True):
        assert (ours.action, ours.value) == (theirs.action, close(theirs.value))
        assert dict(ours.outcomes) == close(dict(theirs.outcomes))


def test_the_solver_asks_no_rule_about_an_ending_that_cannot_happen():
    def after(state, ending, usual):
        assert ending in state.legal_actions() or (state.kept and state.dice_left)
        return usual

    rules = under(house_rule(after=after), dice=1, tiles={5: 1})
    assert odds.value(pk.State.initial(2, rules=rules)) == close(1 / 6)


@fewer_examples
@given(positions(GRANTED).filter(lambda state: not state.rolling), st.randoms())
def test_every_bot_obeys_and_the_expert_plays_for_the_lead(state, rng):
    choices = {name: bot(state, rng) for name, bot in bots.BOTS.items()}
    assert set(choices.values()) <= set(state.legal_actions())
    assert choices["expert"] == choices["turn_optimal"] == odds.advise(state, "lead")[0].action


@pytest.mark.parametrize("rules", VARIANTS, ids=lambda rules: rules.house_rules[0].name)
@pytest.mark.parametrize("seats", [["greedy"] * 4, ["random", "greedy", "turn_optimal", "expert"]])
def test_the_bots_finish_a_game_under_each_example(rules, seats):
    few_tiles = attrs.evolve(rules, tiles={21: 1, 23: 1, 25: 2, 27: 2, 29: 3})
    assert not arena.tournament(seats, games=1, seed=0, rules=few_tiles, max_turns=300).unfinished


@pytest.mark.parametrize(
    ("rule", "position", "action"),
    [
        (OneRethrow(), {"kept": "WW44", "thrown": "44WW"}, "roll"),
        (OneRethrow(), {"kept": "WW44", "thrown": "5555"}, "keep 5"),
        (ThreeWormsSteal(), {"kept": "WWW11122"}, "steal 35"),
        (ThreeWormsSteal(), {"kept": "WWW55554", "stacks": [[], [21], []]}, "take 36"),
        (TwoTeams(), {"kept": "WWW33311"}, "take 25"),  # The partner has the 26.
        (NinthDie(), {"kept": "WW111122"}, "roll"),
    ],
)
@pytest.mark.parametrize("bot", ["greedy", "turn_optimal", "expert"])
def test_the_bots_make_good_use_of_a_rule(bot, rule, position, action):
    state = pk.State.setup(**{"stacks": [[], [22], [26], [35]]} | position, rules=under(rule))
    assert str(bots.BOTS[bot](state, random.Random(0))) == action


def test_a_tournament_follows_the_places_of_the_house_rules():
    rule = house_rule(places=lambda state, usual: [2, 1, 1])
    result = arena.tournament(["greedy"] * 3, games=3, seed=1, rules=under(rule))
    assert (result.wins, result.seat_wins) == ((1, 1, 1), (0, 1.5, 1.5))


def test_a_tournament_counts_the_scores_of_the_house_rules():
    rule = house_rule(scores=lambda state, usual: [-7, 100])
    result = arena.tournament(["greedy", "greedy"], games=1, seed=1, rules=under(rule))
    assert (result.wins, result.mean_scores) == ((0, 1), (-7, 100))


def test_a_failing_house_rule_is_not_blamed_on_the_bot():
    game = pk.new_game(2, rules=under(house_rule(after=lambda *_: None)), seed=1)
    for bot in ("greedy", "turn_optimal"):
        with pytest.raises(pk.PickominoError, match=r"^the house rule 'test' failed in after"):
            arena.play(game, [bot, bot])


def test_advice_under_house_rules_is_a_value():
    advice = odds.advise(pk.State.initial(2, rules=under(FAT, dice=2, tiles={7: 1})))
    assert pickle.loads(pickle.dumps(advice)) == advice


@pytest.mark.parametrize("grill", [[21], []])
def test_all_that_cannot_follow_a_house_rule_says_why(grill):
    state = pk.State.setup([[], []], grill=grill, rules=under(FAT))
    to_win = [functools.partial(ask, objective="win") for ask in (odds.value, odds.advise)]
    for ask in (odds.win_chances, *to_win):
        message = "cannot follow the house rule 'fat-worms': they were learned without it"
        with refused(pk.PickominoError, f"winning chances {message}"):
            ask(state)
    for what, call in [
        ("a review", lambda: review.analyse(pk.Game.from_state(state))),
        ("a batch", lambda: Batch(1, 2, rules=state.rules)),
        ("a batch", lambda: Batch.from_states([state])),
        ("an environment", lambda: Encoding(2, state.rules)),
    ]:
        with pytest.raises(pk.PickominoError, match=f"^{what} cannot follow .*'fat-worms': ."):
            call()


def test_hints_go_by_the_lead_under_house_rules():
    assert odds.hint_objective(pk.new_game(2, rules="quick")) == "win"
    assert odds.hint_objective(pk.State.initial(2, rules=under(FAT))) == "lead"


def test_a_score_beyond_floats_is_a_clear_error():
    rule = house_rule(scores=lambda state, usual: [score * 10**400 for score in usual])
    with refused(pk.PickominoError, "a house rule gives a score too large for a float"):
        odds.value(pk.State.initial(2, rules=under(rule, dice=1, tiles={5: 1})))
