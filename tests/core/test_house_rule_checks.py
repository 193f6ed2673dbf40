"""House rules and notes as values, and what is refused of them."""

import pickle

import attrs
import numpy as np
import pytest
from house_rules import NinthDie, OneRethrow, ThreeWormsSteal
from hypothesis import given

import pickomino as pk
from pickomino import State, testing
from pickomino._core.support import internal
from pickomino._core.values.house_rule import refuse_house_rules

from helpers import fewer_examples, refused
from helpers.house import EXAMPLES, Whim, house_rule, housed, under

SAFE, FAT = EXAMPLES[:2]


class Plain(pk.HouseRule):
    name = "plain"
    text = "A rule that is\n    no attrs class."


@fewer_examples
@given(testing.games(rules=housed()))
def test_games_and_states_under_house_rules_are_values(game):
    for value in (game, game.state, game.state.rules):
        same = pickle.loads(pickle.dumps(value))
        assert (same, hash(same)) == (value, hash(value))
    rules = game.state.rules
    assert pk.parse_rules(pk.format_rules(rules), house_rules=rules.house_rules[::-1]) == rules


def test_the_order_of_house_rules_is_part_of_the_value():
    assert under(SAFE, FAT) != under(FAT, SAFE)
    assert house_rule() != house_rule()
    assert under(Plain()).house_rules == (Plain(),)


def test_house_rules_as_text():
    rules = under(SAFE, FAT, flip_returned=True)
    text = "standard, flip_returned=true, house_rules=safe-for-a-round fat-worms"
    assert pk.format_rules(rules) == text
    typed = "quick, House rules = Safe-for-a-round  fat-worms"
    assert pk.parse_rules(typed, house_rules=EXAMPLES) == rules
    assert repr(under(FAT)) == "Rules(house_rules=(FatWorms(),))"
    message = (
        "the house rule 'fat-worms' is not among those given:"
        " a command takes it with --plugin, and a function with house_rules="
    )
    with refused(pk.ParseError, message) as caught:
        pk.parse_rules("quick, house_rules=fat-worms")
    assert caught.value.column == 8


BAD_NAME = "a house rule's name is up to 100 lower-case letters, digits and hyphens, not"


@pytest.mark.parametrize(
    ("house_rules", "error", "message"),
    [
        (FAT, TypeError, "house_rules must be a list, not FatWorms"),
        ({FAT}, TypeError, "house_rules must be a list, not set"),
        ([Plain], TypeError, "a house rule must be an instance, as in Plain(), not a class"),
        (["fat-worms"], TypeError, "a house rule must be a HouseRule, not str"),
        ([house_rule(name=1)], TypeError, "the name of Rule must be a str, not int"),
        ([pk.HouseRule()], pk.InvalidRulesError, "the house rule HouseRule needs a name"),
        ([house_rule(text=" ")], pk.InvalidRulesError, "the house rule Rule needs a text"),
        ([house_rule("T1")], pk.InvalidRulesError, f"{BAD_NAME} 'T1'"),
        ([house_rule("a b")], pk.InvalidRulesError, f"{BAD_NAME} 'a b'"),
        ([house_rule("a" * 101)], pk.InvalidRulesError, f"{BAD_NAME} '{'a' * 30}'..."),
        (
            [house_rule(text="\x1b[2J")],
            pk.InvalidRulesError,
            "the text of Rule holds a character that cannot be printed",
        ),
        ([Whim(1), Whim(2)], pk.InvalidRulesError, "two house rules are named 'whim'"),
        (
            [Whim([])],
            TypeError,
            "Whim must be immutable, as attrs.frozen makes it:"
            " Whim.seed holds a list, which can change",
        ),
    ],
)
def test_bad_house_rules(house_rules, error, message):
    with refused(error, message):
        pk.Rules(house_rules=house_rules)


def test_a_tile_may_be_out_of_the_usual_reach_only_if_a_rule_can_bring_it_within():
    high, low = {"tiles": {41: 1}}, {"tiles": {4: 1}, "take": "exact"}
    any_dice = house_rule(has_worm=lambda state, usual: True)
    more_dice, granting = NinthDie(), ThreeWormsSteal()
    lifted = [(FAT, high), (FAT, low), (any_dice, low), (more_dice, high)]
    for rule, options in [*lifted, (granting, high), (granting, low)]:
        assert under(SAFE, rule, **options).tiles == options["tiles"]
    for rule, options in [(SAFE, high), (SAFE, low), (any_dice, high), (more_dice, low)]:
        with pytest.raises(pk.InvalidRulesError, match=r"^tile 41? "):
            under(rule, **options)


ENDINGS = "a Take, Steal or Bust"
NO_DICE = "PickominoError: its answer must start a turn or be over, with no dice in play"
SAME_GAME = "PickominoError: the rules and the number of players cannot change"
CIRCULAR = "PickominoError: it asks the state for {}, which waits for this answer"
NO_CHOICES = "only `after` can ask the state for its legal actions, or apply one"
ENDLESS = "it calls itself without end, perhaps through a state that it makes or plays on"


def play_a_turn(rules):
    """Every method is asked."""
    state = State.setup([[30], []], kept="WWWW4", rules=rules)
    return state.rethrows_left, state.apply(pk.Take(24)).places()


def changing(**change):
    return lambda state, ending, usual: attrs.evolve(usual, **change)


@pytest.mark.parametrize(
    ("method", "function", "cause"),
    [
        ("total", lambda *_: 1 // 0, "ZeroDivisionError: "),
        ("total", lambda *_: 21.0, "TypeError: its answer must be an integer, not float"),
        ("has_worm", lambda *_: 1, "TypeError: its answer must be a bool, not int"),
        ("allows", lambda *_: None, "TypeError: its answer must be a bool, not NoneType"),
        ("scores", lambda *_: 3, "TypeError: its answer must be a list, not int"),
        ("scores", lambda *_: [1, 0.5], "TypeError: a score must be an integer, not float"),
        ("scores", lambda *_: [1], "PickominoError: 2 seats need as many scores, not 1"),
        ("dice", lambda *_: 0, "PickominoError: its answer must be from 1 to 12, not 0"),
        ("dice", lambda *_: 13, "PickominoError: its answer must be from 1 to 12, not 13"),
        ("dice", lambda state, usual: state.dice_left, CIRCULAR.format("dice")),
        ("rethrows", lambda *_: -1, "PickominoError: its answer must be from 0 to 3, not -1"),
        ("rethrows", lambda *_: 4, "PickominoError: its answer must be from 0 to 3, not 4"),
        ("rethrows", lambda *_: True, "TypeError: its answer must be an integer, not bool"),
        ("endings", lambda *_: pk.Bust(), "TypeError: its answer must be a list, not Bust"),
        ("endings", lambda *_: [], "PickominoError: it must leave an ending, if only Bust()"),
        ("endings", lambda *_: [pk.Roll()], f"TypeError: an ending must be {ENDINGS}, not Roll"),
        ("endings", lambda *_: [pk.Take(30)], "PickominoError: 30 is not face up, so it cannot"),
        ("endings", lambda *_: [pk.Steal(30)], "PickominoError: no rival holds 30, so it cannot"),
        ("endings", lambda *_: [pk.Steal(21)], "PickominoError: no rival holds 21, so it cannot"),
        ("endings", lambda state, usual: state.legal_actions(), NO_CHOICES),
        ("places", lambda *_: [1], "PickominoError: 2 seats need as many places, not 1"),
        ("places", lambda *_: [0, 1], "PickominoError: a place must be from 1 to 2, not 0"),
        ("places", lambda *_: [1, 3], "PickominoError: a place must be from 1 to 2, not 3"),
        ("places", lambda *_: [2, 2], "PickominoError: some seat must have place 1"),
        ("places", lambda state, usual: state.places(), CIRCULAR.format("places")),
        ("after", lambda *_: None, "TypeError: its answer must be a State, not NoneType"),
        ("after", changing(kept="1"), NO_DICE),
        ("after", changing(thrown="1" * 8), NO_DICE),
        ("after", changing(rolling=True), NO_DICE),
        ("after", changing(rules="standard"), SAME_GAME),
        ("after", changing(stacks=[[], [], []]), SAME_GAME),
        ("after", changing(grill=[24]), "InvalidStateError: tile 24 is on the table more than"),
        ("total", lambda state, usual: state.total, CIRCULAR.format("total")),
        ("total", lambda state, usual: state.has_worm, CIRCULAR.format("has_worm")),
        ("total", lambda state, usual: state.totl, "AttributeError: "),
        ("scores", lambda state, usual: state.scores(), CIRCULAR.format("scores")),
        ("allows", lambda state, ending: ending in state.legal_actions(), NO_CHOICES),
        ("after", lambda state, ending, usual: state.apply(ending), ENDLESS),
    ],
)
def test_a_method_that_fails_is_named_with_its_cause(method, function, cause):
    asking = house_rule("asking", has_worm=lambda state, usual: state.total > 0)
    rules = under(asking, house_rule("broken", **{method: function}))
    with pytest.raises(pk.HouseRuleError) as caught:
        play_a_turn(rules)
    assert str(caught.value).startswith(f"the house rule 'broken' failed in {method}: {cause}")
    assert caught.value.__cause__ is not None
    error = caught.value.with_traceback(None)  # Dask would have the endless one pickled too.
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


def deep(state, ending, usual, frames=100):
    return deep(state, ending, usual, frames - 1) if frames else usual


def take_24(rules):
    return State.setup([[], []], kept="WWWW4", rules=rules).apply(pk.Take(24))


def test_the_endless_rule_is_named_when_the_stack_runs_out_in_another():
    endless = house_rule("endless", after=lambda state, ending, usual: state.apply(ending))
    with pytest.raises(pk.PickominoError, match=f"'endless' failed in after: {ENDLESS}"):
        take_24(under(house_rule("sound", after=deep), endless))


def test_of_two_rules_that_ask_each_other_without_end_one_is_named():
    ping = house_rule("ping", after=lambda state, ending, usual: usual.scores() and usual)
    pong = house_rule("pong", scores=lambda state, usual: take_24(state.rules) and usual)
    with pytest.raises(pk.PickominoError, match=rf"'p[io]ng' failed in \w+: {ENDLESS}"):
        take_24(under(house_rule("sound", after=deep), ping, pong))


def test_a_rule_that_only_asks_an_endless_one_is_not_named():
    def forever(state, usual):
        return forever(state, usual)

    asking = house_rule("asking", has_worm=lambda state, usual: state.total > 0)
    with pytest.raises(pk.PickominoError, match=f"'endless' failed in total: {ENDLESS}"):
        take_24(under(asking, house_rule("endless", total=forever)))


@pytest.mark.parametrize("answer", [np.True_, np.False_])
def test_a_method_may_answer_with_a_numpy_boolean(answer):
    rule = house_rule(has_worm=lambda state, usual: answer)
    assert State.setup([[], []], kept="1", rules=under(rule)).has_worm is bool(answer)


def test_turns_without_dice_are_refused():
    state = State.initial(2, rules=under(FAT, SAFE))
    message = (
        "a turn without dice cannot follow the house rule 'fat-worms':"
        " a house rule may look at the dice"
    )
    for call in (
        state.possible_endings,
        lambda: state.end_turn(pk.Take(24)),
        lambda: pk.Game.from_state(state, manual_dice=True, optional_dice=True),
    ):
        with refused(pk.PickominoError, message):
            call()


def test_a_part_that_cannot_follow_house_rules_names_the_first():
    refuse_house_rules(pk.Rules(), "a kite", "it has no dice")
    message = "a kite cannot follow the house rule 'fat-worms': it has no dice"
    with refused(pk.PickominoError, message):
        refuse_house_rules(under(FAT, SAFE), "a kite", "it has no dice")


def test_the_internal_interface_follows_house_rules():
    stop = internal.state_with_kept(State.setup([[], [24]], rules=under(SAFE)), pk.Dice("WWWW4"))
    assert stop == State.setup([[], [24]], kept="WWWW4", rules=under(SAFE))
    assert internal.state_after_ending(stop, pk.Steal(24)) == State.setup(
        [[24], []], player=1, notes={"safe 0": 24}, rules=under(SAFE)
    )


def test_a_stop_for_the_solver_has_the_choices_that_it_is_given():
    rules = under(OneRethrow(), ThreeWormsSteal())
    start = internal.turn_start(State.setup([[], [30]], kept="1", rethrown=1, rules=rules))
    stop = internal.state_with_kept(start, pk.Dice("WWW"), 1, (pk.Roll(),))
    assert stop == State.setup([[], [30]], kept="WWW", rethrown=1, rules=rules)
    assert stop.legal_actions() == (pk.Roll(),)
    assert internal.legal_endings(stop) == (pk.Steal(30), pk.Bust())
    assert (start.rethrown, internal.claim(stop)) == (0, 15)
    assert [internal.is_overridden(rules, method) for method in ("endings", "dice")] == [
        True,
        False,
    ]


class Text(str):
    pass


def test_notes_are_a_sorted_read_only_copy_in_plain_types():
    given_notes = {"b": (np.int8(-1), True, None), Text("a"): Text("x")}
    state = State.setup([[], []], kept="1", notes=given_notes)
    given_notes.clear()
    assert repr(state.notes) == "{'a': 'x', 'b': (-1, True, None)}"
    assert [type(each) for each in (*state.notes, state.notes["a"])] == [str] * 3
    assert f"kept=1 notes={state.notes} tiles_left" in repr(state)
    with pytest.raises(TypeError):
        state.notes["c"] = 1


def test_notes_start_empty_carry_over_and_are_part_of_the_value():
    assert State.initial(2).notes == State(rules="quick", grill=[], stacks=[[], []]).notes == {}
    state = noted = State.setup([[], []], notes={"a": 1})
    for text in ("roll", "throw 11111111", "keep 1", "bust"):
        state = state.apply(pk.parse_action(text))
        assert state.notes == {"a": 1}
    assert noted != State.initial(2)
    assert hash(noted) != hash(State.initial(2))


KINDS = "must be None, a boolean, an integer, text or a tuple of those"


@pytest.mark.parametrize(
    ("notes", "error", "message"),
    [
        ([], TypeError, "the notes must be a Mapping, not list"),
        ({0: 1}, TypeError, "a note's name must be a str, not int"),
        ({"a": [1]}, TypeError, f"the note 'a' {KINDS}, not list"),
        ({"a": (1.0,)}, TypeError, f"the note 'a' {KINDS}, not float"),
        ({"a": -(10**100)}, pk.InvalidStateError, "the note 'a' has more than 100 digits"),
    ],
)
def test_bad_notes(notes, error, message):
    with refused(error, message):
        State.setup([[], []], notes=notes)


@pytest.mark.parametrize(
    ("method", "helper", "parameters"),
    [
        ("worth", lambda self, tile: 1, "self, state, usual"),
        ("status", lambda self, state, seat: "", "self, state"),
        ("after", lambda self, state, usual: usual, "self, state, ending, usual"),
    ],
)
def test_a_method_with_other_parameters_is_refused_before_play(method, helper, parameters):
    rule = type("Mine", (pk.HouseRule,), {"name": "mine", "text": "Mine.", method: helper})
    with pytest.raises(TypeError, match=rf"Mine.{method} must take \({parameters}\)"):
        pk.Rules(house_rules=[rule()])
