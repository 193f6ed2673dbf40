"""What house rules decide, and the examples of totals, forbidden tiles and notes."""

from functools import partial

import attrs
import pytest
from house_rules import LOW_TILES, BonusForOnes, ExactLowTiles, FatWorms, SafeForARound
from hypothesis import given
from hypothesis import strategies as st

import pickomino as pk
from pickomino import Bust, Roll, State, Steal, Take, events, testing
from pickomino._core.support import internal
from pickomino._core.values.house_rule import METHODS
from pickomino.events import TileMove

from helpers import fewer_examples, invariants, referee, refused, rules_with, stops
from helpers.house import Whim, house_rule, housed, under, with_house_rules

NO_STEALS = house_rule(allows=lambda state, ending: isinstance(ending, Take))
EXACT = house_rule(allows=lambda state, ending: ending.tile == state.total)
DEFERRING = house_rule(
    "deferring",
    **{method: partial(getattr(pk.HouseRule, method), pk.HouseRule()) for method in METHODS},
)


def answers(state):
    """All that a state says, but for its rules and the reasons for its refusals."""
    moves = () if state.rolling else state.legal_actions()
    results = [(referee.position(state.apply(move)), state.events(move)) for move in moves]
    return state.legal_actions(), results, state.total, state.has_worm, state.places()


def refusal(state, action):
    with pytest.raises(pk.IllegalActionError) as caught:
        state.apply(action)
    return caught.value.reason, caught.value.rule, dict(caught.value.details)


@given(testing.states())
def test_a_rule_that_overrides_nothing_or_defers_to_its_base_changes_nothing(state):
    idle = with_house_rules(state, house_rule(), DEFERRING)
    assert answers(idle) == answers(state)
    for action in set(invariants.candidates(state)) - set(state.legal_actions()):
        assert refusal(idle, action) == refusal(state, action)


@given(stops(steal="never"), st.sampled_from(["optional", "forced"]))
def test_no_stealing_restated_as_a_house_rule(state, steal):
    rules = attrs.evolve(state.rules, steal=steal, house_rules=[NO_STEALS])
    assert answers(attrs.evolve(state, rules=rules)) == answers(state)


@given(stops(take="exact"), st.sampled_from(["best", "any_lower"]))
def test_exact_taking_restated_as_a_house_rule(state, take):
    rules = attrs.evolve(state.rules, take=take, house_rules=[EXACT])
    assert answers(attrs.evolve(state, rules=rules)) == answers(state)


@given(stops(), st.data())
def test_a_forbidden_tile_is_out_of_reach_so_a_move_is_always_left(state, data):
    tiles = st.sampled_from(list(state.rules.tiles))
    forbidden = data.draw(st.sets(tiles) | st.just(set(state.rules.tiles)))
    rule = house_rule(allows=lambda state, ending: ending.tile not in forbidden)
    limited = with_house_rules(state, rule)

    def hidden(place):  # 99 is out of reach, and still covers what lies below it.
        return [99 if tile in forbidden else tile for tile in place]

    at = referee.position(state)
    at |= {"grill": hidden(state.grill), "stacks": list(map(hidden, state.stacks))}
    assert list(map(str, limited.legal_actions())) == referee.legal(state.rules, at)
    assert set(limited.legal_actions()) - {Roll()}
    invariants.check_refusals(limited, limited)
    for action in set(state.legal_actions()) - set(limited.legal_actions()):
        assert refusal(limited, action) == ("house_rule", "test", {"rule": "test"})


@fewer_examples
@given(testing.games(rules=housed()))
def test_a_game_under_any_house_rules_holds_together(game):
    state = game.state
    invariants.check_refusals(state, state)
    assert state.is_terminal() == (not state.legal_actions())
    assert attrs.evolve(state) == state
    if game.ply:
        assert list(game.turns())[-1].after == state
        assert game.undo().ply < game.ply
    if state.is_terminal() and not internal.is_overridden(state.rules, "places"):
        assert {state.scores()[seat] for seat in state.winners()} == {max(state.scores())}


@given(stops(), st.integers(-3, 65), st.booleans())
def test_tiles_and_busts_go_by_the_total_and_the_worm_that_a_rule_gives(state, total, worm):
    rule = house_rule(total=lambda state, usual: total, has_worm=lambda state, usual: worm)
    ruled = with_house_rules(state, rule)
    assert (ruled.total, ruled.has_worm) == (total, worm)
    # Dice with that total, which the naive rules do not count. No tile is below 1 or lacks a worm.
    at = referee.position(state) | {"kept": "W" if worm else "1"}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(referee, "points", lambda dice: total)
        expected = [text for text in referee.legal(state.rules, at) if text != "roll"]
    assert [str(action) for action in ruled.legal_actions() if action != Roll()] == expected
    for text in expected:
        after = ruled.apply(pk.parse_action(text))
        assert referee.position(after) == referee.after(state.rules, at, text)
        invariants.check_events(ruled, ruled.events(pk.parse_action(text)), after)


@pytest.mark.parametrize(("total", "stack"), [(0, ()), (1, (30, 1))])
def test_a_worm_with_no_points_wins_no_tile_and_is_still_a_worm(total, stack):
    rule = house_rule(total=lambda state, usual: total)
    rules = under(rule, tiles={1: 1, 30: 1, 31: 1}, penalty_needs_worm=True)
    state = State.setup([[30], []], kept="W", rules=rules)
    assert state.apply(state.legal_actions()[-1]).stacks[0] == stack


def test_rules_apply_in_order_each_on_the_answer_before():
    add = house_rule(
        "add",
        total=lambda state, usual: usual + 1,
        has_worm=lambda state, usual: True,
        scores=lambda state, usual: [score + 1 for score in usual],
        after=lambda state, ending, usual: attrs.evolve(usual, notes={"n": usual.notes["n"] + 1}),
    )
    double = house_rule(
        "double",
        total=lambda state, usual: usual * 2,
        has_worm=lambda state, usual: not usual,
        scores=lambda state, usual: [score * 2 for score in usual],
        after=lambda state, ending, usual: attrs.evolve(usual, notes={"n": usual.notes["n"] * 2}),
    )
    for order, expected in [
        ((add, double), (8, False, (4, 2), 12)),
        ((double, add), (7, True, (3, 1), 11)),
    ]:
        state = State.setup([[21], []], kept="3", rules=under(*order), notes={"n": 5})
        after = state.apply(Bust())
        assert (state.total, state.has_worm, state.scores(), after.notes["n"]) == expected


def test_the_first_rule_that_forbids_is_cited():
    never = {"allows": lambda state, ending: False}
    rules = under(house_rule("idle"), house_rule("one", **never), house_rule("two", **never))
    state = State.setup([[], []], kept="WWWW4", rules=rules)
    message = 'cannot take 24: the house rule one forbids it: "A rule under test."'
    with refused(pk.IllegalActionError, message) as caught:
        state.apply(Take(24))
    assert (caught.value.reason, caught.value.rule) == ("house_rule", "one")


def test_other_refusals_name_the_tile_that_the_house_rules_leave():
    rule = house_rule(allows=lambda state, ending: ending.tile < 23)
    state = State.setup([[], [24]], kept="WWWW4", rules=under(rule, steal="forced"))
    assert refusal(state, Bust()) == ("tile_available", "C6", {"instead": 22})
    assert refusal(state, Take(21)) == ("higher_tile_available", "C2", {"total": 24, "instead": 22})
    assert refusal(state, Take(25)) == ("total_too_low", "C2", {"total": 24})


@given(testing.states(rules=rules_with(), phase=pk.Phase.KEEP), st.integers(0, 99))
def test_no_method_sees_the_throw(state, seed):
    """`Whim` fails if it does."""
    thrown = with_house_rules(state, Whim(seed))
    bare = attrs.evolve(thrown, thrown="")
    assert (thrown.total, thrown.has_worm) == (bare.total, bare.has_worm)
    assert attrs.evolve(thrown, thrown="", rolling=True).scores() == bare.scores()
    for action in thrown.legal_actions():
        assert thrown.events(action)


def test_after_sees_what_the_player_could_have_done():
    def note_choices(state, ending, usual):
        return attrs.evolve(usual, notes={"could": tuple(map(str, state.legal_actions()))})

    state = State.setup([[], [21]], kept="WWWW1", rules=under(house_rule(after=note_choices)))
    for position in (state, attrs.evolve(state, thrown="111")):
        assert position.apply(Bust()).notes == {"could": ("roll", "steal 21", "bust")}


@pytest.mark.parametrize(
    ("change", "moves"),
    [
        ({"grill": [21, 36]}, [(23, "grill", "face_down")]),
        ({"stacks": [[24, 22], []]}, [(22, 0, 0)]),
        ({"player": 0}, []),
        ({"notes": {"score": 1}}, []),
        ({"notes": {"places": (2, 1)}}, []),
        ({"notes": {"other": 1}}, None),
        ({}, None),
    ],
)
def test_a_change_of_tiles_scores_places_or_mover_is_an_event(change, moves):
    rule = house_rule(
        after=lambda state, ending, usual: attrs.evolve(usual, **change),
        scores=lambda state, usual: [state.notes.get("score", 0), 0],
        places=lambda state, usual: state.notes.get("places", usual),
    )
    rules = under(rule, house_rule("idle"))
    state = State.setup([[22], []], grill=[21, 23, 24, 36], kept="WWWW4", rules=rules)
    told = [] if moves is None else [events.Ruled(player=0, rule="test", moves=tuple(moves))]
    assert list(state.events(Take(24))) == [events.Took(player=0, tile=24), *told]


def test_a_rule_may_end_the_game_and_its_scores_decide():
    rule = house_rule(
        after=lambda state, ending, usual: attrs.evolve(usual, grill=[]),
        scores=lambda state, usual: [-score for score in usual],
    )
    state = State.setup([[21], [], [33]], grill=[24, 30], player=1, kept="WWWW4", rules=under(rule))
    assert state.events(Take(24)) == (
        events.Took(player=1, tile=24),
        ruled := events.Ruled(player=1, rule="test", moves=(TileMove(30, "grill", "face_down"),)),
        events.GameOver(scores=(-1, -1, -4), winners=(1,)),
    )
    assert state.apply(Take(24)).places() == (2, 1, 3)
    assert ruled.describe(["Ann", "Bob"]) == "30 is turned face down, by the house rule test"


def turn(state, kept, ending):
    return attrs.evolve(state, kept=kept).apply(ending)


def test_the_example_of_the_safe_tile():
    state = turn(State.setup([[], [24], []], rules=under(SafeForARound())), "WWWW4", Steal(24))
    for _ in range(2):
        assert refusal(attrs.evolve(state, kept="WWWW4"), Steal(24))[1] == "safe-for-a-round"
        state = turn(state, "1", Bust())
    state = turn(attrs.evolve(state, stacks=[[24, 30], [], []], grill=[21, 36]), "1", Bust())
    assert turn(state, "WWWW4", Steal(24)).stacks == ((), (24,), ())


def test_the_example_of_fat_worms():
    rules = under(FatWorms(), tiles={24: 1, 27: 1, 48: 9})
    assert State.setup([[], []], kept="WWWW3", rules=rules).legal_actions() == (Roll(), Take(27))
    assert State.setup([[], []], kept="W" * 8, rules=rules).legal_actions() == (Take(48),)


@pytest.mark.parametrize(
    ("kept", "stack", "endings"),
    [
        ("WW1", [], [Take(11)]),
        ("WW2", [], [Bust()]),
        ("WW3", [13], [Bust()]),
        ("WWWW1", [21], [Steal(21), Bust()]),
        ("WWWW2", [22], [Steal(22), Take(21)]),
    ],
)
def test_the_example_of_low_tiles(kept, stack, endings):
    state = State.setup([[], stack], kept=kept, rules=under(ExactLowTiles(), tiles=LOW_TILES))
    assert state.legal_actions() == (Roll(), *endings)


def test_the_example_of_the_bonus():
    state = turn(State.initial(2, rules=under(BonusForOnes())), "11WWWW", Take(22))
    assert turn(state, "1WWWW", Take(21)).scores() == (2, 1)
    assert turn(turn(state, "111", Bust()), "11", Bust()).scores() == (2, 1)
