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
from pickomino import arena, bots, odds, records, svg, testing
from pickomino.batch import Batch
from pickomino.envs.encoding import Encoding

from helpers import fewer_examples, refused
from helpers.house import EXAMPLES, house_rule, housed, under, with_house_rules
from helpers.search import close, expectimax, followed, worth_for

SAFE, FAT = EXAMPLES[:2]
OPEN = [pk.Phase.DECIDE, pk.Phase.THROW, pk.Phase.KEEP]


def few_dice(**options):
    """Small enough for a naive search of the whole turn."""
    tiles = st.dictionaries(st.integers(5, 15), st.integers(1, 4), min_size=1, max_size=6)
    return st.builds(
        lambda rules, tiles: attrs.evolve(rules, dice=3, tiles=tiles, **options),
        testing.rules(),
        tiles,
    )


def positions(rules):
    return st.one_of(testing.states(rules=rules, phase=phase) for phase in OPEN)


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
        "status": lambda state: {None: "anything"},
        "worth": lambda state, usual: [rng(state, "worth").uniform(-1, 1) + each for each in usual],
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


def matched_text(state):
    match state.kept:
        case pk.Dice(str(text)):
            return text.find("4")
    return 9


def swallows_errors(state):
    try:
        return sorted(state.kept)[0].points
    except Exception:
        return 0


def has_a_total_of_seven(state):
    match state:
        case pk.State(kept=pk.Dice(total=7)):
            return True
    return False


threes_in = functools.cache(lambda dice: dice.count(3))
threes_in_a_throw = functools.cache(lambda throw: throw.dice.count(3))
ONLY_DICE = attrs.filters.include(pk.Dice)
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
    "its class": lambda state: state.kept.__class__ is pk.Dice and state.kept.count(2),
    "its type": lambda state: type(state.kept) is pk.Dice and state.kept.count(2),
    "its type, late": lambda state: state.kept.total > 8 and type(state.kept) is pk.Dice,
    "the type of its total": lambda state: type(state.kept.total) is int and state.kept.total,
    "a list by its total": lambda state: list(range(20))[state.kept.total] % 3,
    "its matched text": matched_text,
    "a filter by type": lambda state: str(attrs.astuple(state, filter=ONLY_DICE)).count("2"),
    "a cache by the dice": lambda state: threes_in(state.kept),
    "a cache by a throw": lambda state: threes_in_a_throw(pk.Throw(state.kept)),
    "equal states": lambda state: state == attrs.evolve(state, kept="3W"),
    "a pickled state": lambda state: pickle.loads(pickle.dumps(state)).kept.count(4),
    "a copied state": lambda state: copy.deepcopy(state).kept.count(4),
    "a matched state": has_a_total_of_seven,
    "dice left": lambda state: state.dice_left,
    "the odds": lambda state: 100 * odds.reach(state, 12),
    "a drawing": lambda state: svg.render(state).count("circle"),
}


def played_on(state):
    return state.apply(pk.Roll()).apply(pk.Throw("234"[: state.dice_left]))


@attrs.frozen
class Reading(pk.HouseRule):
    way: str
    name, text = "reading", "What is read of the dice is noted."

    def after(self, state, ending, usual):
        return attrs.evolve(usual, notes={"read": int(WAYS_TO_THE_DICE[self.way](state))})


@pytest.mark.parametrize("way", WAYS_TO_THE_DICE)
def test_the_odds_are_exact_however_a_rule_gets_at_the_dice(way):
    start = pk.State.initial(2, rules=under(Reading(way), dice=3, tiles={9: 1, 12: 2}))
    check_against_a_naive_search(start, objective=by_notes)


def test_no_dice_get_from_the_solver_into_notes_or_to_an_objective():
    def start(note):
        rule = house_rule(
            after=lambda state, _, usual: attrs.evolve(usual, notes={"a": note(state)})
        )
        return pk.State.initial(2, rules=under(rule, dice=2, tiles={7: 1}))

    for note in (lambda state: state.kept, lambda state: (state,)):
        with pytest.raises(pk.HouseRuleError, match="the note 'a' must be"):
            odds.value(start(note))
    rated = []
    odds.value(start(lambda state: tuple(map(str, state.kept))), lambda s: rated.append(s) or 0)
    assert {(type(state.kept), len(state.kept)) for state in rated} == {(pk.Dice, 0)}
    assert len({state.notes["a"] for state in rated}) == 6 + 21  # Each handful of one die or two.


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


@pytest.mark.parametrize("dice", [1, 7])  # Seven dice can show every face, with a die to spare.
def test_the_solver_asks_no_rule_about_an_ending_that_cannot_happen(dice):
    def after(state, ending, usual):
        can_throw_dead = ending == pk.Bust() and pk.Roll() in state.legal_actions()
        assert ending in state.legal_actions() or can_throw_dead
        return usual

    plain = pk.State.initial(2, rules=pk.Rules(dice=dice, tiles={5: 1}))
    assert odds.value(with_house_rules(plain, house_rule(after=after))) == close(odds.value(plain))


@fewer_examples
@given(positions(housed(few_dice())).filter(lambda state: not state.rolling), st.randoms())
def test_every_bot_obeys_and_the_expert_follows_the_hint(state, rng):
    choices = {name: bot(state, rng) for name, bot in bots.BOTS.items()}
    assert set(choices.values()) <= set(state.legal_actions())
    assert choices["expert"] == odds.advise(state, odds.hint_objective(state))[0].action
    if all(type(rule).places is pk.HouseRule.places for rule in state.rules.house_rules):
        assert choices["turn_optimal"] == odds.advise(state, "lead")[0].action
    else:
        assert choices["turn_optimal"] == choices["expert"]


def placed_by(merit, **methods):
    """A rule under which the seat is first whose score and stack have the highest merit."""

    def places(state, usual):
        merits = list(map(merit, state.scores(), state.stacks))
        return [1 + sum(other > own for other in merits) for own in merits]

    return house_rule(places=places, **methods)


FEWEST_WORMS = placed_by(lambda worms, stack: -worms)
FEWEST_BUT_SOME = placed_by(lambda worms, stack: (bool(stack), -worms))
# From an empty stack, worms first help and then harm. Only a worth can say that.
FEWEST_BUT_SOME_WITH_WORTH = placed_by(
    lambda worms, stack: (bool(stack), -worms),
    worth=lambda state, usual: [-worms if worms else -10 for worms in usual],
)
MOST_WORMS = placed_by(lambda worms, stack: worms)
MOST_TILES = placed_by(lambda worms, stack: len(stack))
NEAREST_TO_FIVE = placed_by(lambda worms, stack: -abs(worms - 5))


@pytest.mark.parametrize(
    ("rule", "stacks", "grill", "dice", "action"),
    [
        (FEWEST_WORMS, [[], [35, 36]], None, "5555 WWW1", "keep 1"),  # Far ahead.
        (FEWEST_WORMS, [[35, 36], []], None, "5555 WWW1", "keep 1"),  # Far behind.
        (FEWEST_WORMS, [[22], [25]], None, "WWW11233", "take 24"),  # A steal would hand over.
        (FEWEST_WORMS, [[], [36]], [21], "WWWW1", "take 21"),  # That ends the game, and wins it.
        (FEWEST_BUT_SOME_WITH_WORTH, [[], [36]], None, "WWWW1", "take 21"),
        (FEWEST_BUT_SOME_WITH_WORTH, [[], []], None, "WWWW1", "take 21"),
        (FEWEST_BUT_SOME, [[22, 23], [35, 36]], None, "5555 WWW1", "keep 1"),
        (MOST_WORMS, [[], [29, 36]], [21], "WWW33", "roll"),  # The last tile would lose.
        (MOST_WORMS, [[35, 36], [33]], [21], "WWWW5521", "take 21"),  # A win, before any lead.
        (MOST_TILES, [[36], [22, 23, 24]], None, "WWWW55", "take 30"),
        (NEAREST_TO_FIVE, [[36], [33, 29]], [21, 35], "WWWW5211", "take 21"),
    ],
)
@pytest.mark.parametrize("bot", [bots.turn_optimal, bots.expert])
def test_the_solving_bots_play_for_the_places_of_a_rule(bot, rule, stacks, grill, dice, action):
    kept, _, thrown = dice.partition(" ")
    state = pk.State.setup(stacks, grill=grill, kept=kept, thrown=thrown, rules=under(rule))
    assert str(bot(state, random.Random(0))) == action


@pytest.mark.parametrize("seed", range(25))
def test_no_bot_ends_the_game_in_a_worse_place_than_another_ending_gives(seed):
    """The places are arbitrary, and some or all of five endings end the game."""

    def rng(state):
        return random.Random(f"{seed} {state.grill} {state.stacks}")

    rule = house_rule(
        endings=lambda state, usual: [*map(pk.Take, state.grill), pk.Steal(8), pk.Steal(9)],
        after=lambda state, _, usual: (
            attrs.evolve(usual, grill=()) if rng(usual).random() < seed / 20 else usual
        ),
        places=lambda state, usual: rng(state).sample(range(1, 5), 4),
    )
    rules = under(rule, dice=1, tiles={5: 1, 6: 2, 7: 3, 8: 1, 9: 4})
    state = pk.State.setup([[], [8], [9], []], kept="W", rules=rules)
    afters = list(map(state.apply, state.legal_actions()))
    for bot in (bots.greedy, bots.turn_optimal, bots.expert):
        chosen = state.apply(bot(state, random.Random(0)))
        if chosen.is_terminal():
            assert chosen.places()[0] == min(after.places()[0] for after in afters)
        if bot is not bots.greedy and any(0 in after.winners() for after in afters):
            assert 0 in chosen.winners()


def test_places_that_follow_the_scores_change_no_move_before_the_last_tiles():
    plain, placed = (
        arena.play(pk.new_game(3, rules=rules, seed=1), ["turn_optimal"] * 3, max_turns=9)
        for rules in (pk.Rules(), under(MOST_WORMS))
    )
    assert plain.history == placed.history


@pytest.mark.parametrize("rule", [FEWEST_WORMS, NEAREST_TO_FIVE])
def test_the_expert_beats_one_who_plays_for_the_lead_where_that_is_not_the_aim(rule):
    def for_the_lead(state, rng):
        return odds.advise(state, "lead")[0].action

    rules = under(rule, dice=5, tiles={12 + n: 1 + n // 2 for n in range(8)})
    result = arena.tournament(["expert", for_the_lead], games=20, seed=1, rules=rules)
    assert result.intervals[0][0] > 0.5


@pytest.mark.parametrize("bot", ["random", "greedy"])
def test_the_simple_bots_use_rethrows_and_finish(bot):
    rethrown = []

    def watched(state, rng):
        action = bots.BOTS[bot](state, rng)
        if state.thrown and state.rethrows_left:
            rethrown.append(action == pk.Roll())
        return action

    rule = house_rule(rethrows=lambda state, usual: 3)
    rules = under(rule, dice=4, tiles={8: 1, 10: 1, 12: 2})
    assert not arena.tournament([watched] * 2, games=10, seed=1, rules=rules).unfinished
    assert set(rethrown) == {True, False}


@pytest.mark.parametrize("rules", VARIANTS, ids=lambda rules: rules.house_rules[0].name)
@pytest.mark.parametrize("seats", [["greedy"] * 4, ["random", "greedy", "turn_optimal", "expert"]])
def test_the_bots_finish_a_game_under_each_example(rules, seats):
    few_tiles = attrs.evolve(rules, tiles={21: 1, 23: 1, 25: 2, 27: 2, 29: 3})
    assert not arena.tournament(seats, games=1, seed=0, rules=few_tiles, max_turns=300).unfinished


@pytest.mark.parametrize(
    ("rule", "position", "action"),
    [
        # A bust would cost the 36, so here the one re-throw is worth spending.
        (OneRethrow(), {"kept": "WW44", "thrown": "44WW", "stacks": [[36], []]}, "roll"),
        (OneRethrow(), {"kept": "WW44", "thrown": "5555"}, "keep 5"),
        # Keeping the 3 is a sure bust, and in the last turn a saved re-throw is worth little.
        (
            OneRethrow(),
            {"kept": "4445555", "thrown": "3", "stacks": [[36], []], "grill": [21]},
            "roll",
        ),
        (OneRethrow(), {"kept": "4445555", "thrown": "W"}, "keep W"),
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
        ("a batch", lambda: Batch(1, 2, rules=state.rules)),
        ("a batch", lambda: Batch.from_states([state])),
        ("an environment", lambda: Encoding(2, state.rules)),
    ]:
        with pytest.raises(pk.PickominoError, match=f"^{what} cannot follow .*'fat-worms': ."):
            call()


def test_hints_go_by_the_standing_under_house_rules():
    assert odds.hint_objective(pk.new_game(2, rules="quick")) == "win"
    assert odds.hint_objective(pk.State.initial(2, rules=under(FAT))) == "standing"


def test_a_score_beyond_floats_is_a_clear_error():
    rule = house_rule(scores=lambda state, usual: [score * 10**400 for score in usual])
    for objective in ("worms", "standing"):
        with refused(pk.PickominoError, "a house rule gives a score too large for a float"):
            odds.value(pk.State.initial(2, rules=under(rule, dice=1, tiles={5: 1})), objective)
