import itertools
import json
from types import SimpleNamespace

import ports
import pytest
from hypothesis import given
from hypothesis import strategies as st
from ports import SUITE

import pickomino as pk
from pickomino import conformance, events, testing
from pickomino._core.values.rules import CHOICES
from pickomino.conformance._rule_ids import deciding_rules

from helpers import documented_rule_ids, fewer_examples, output_of, referee, refused
from helpers.house import FatWorms, under


def state_of(case):
    return pk.State.setup(**case["position"], rules=pk.Rules(**ports.options_of(case)))


def test_the_naive_rules_agree_with_every_case(generated):
    assert len(generated) == 2000
    assert list(ports.failures(ports.NAIVE_RULES, generated)) == []


@fewer_examples
@given(testing.rules(), st.integers(0, 2**256 - 1))
def test_cases_are_under_the_rules_given(rules, seed):
    cases = list(conformance.cases(20, seed=seed, rules=rules))
    assert {state_of(case).rules for case in cases} == {rules}
    assert list(ports.failures(ports.NAIVE_RULES, cases)) == []


@pytest.mark.parametrize("preset", pk.PRESETS)
def test_a_preset_is_written_by_its_name(preset):
    (case,) = conformance.cases(1, seed=0, rules=preset)
    assert (case["preset"], case["options"]) == (preset, {})


def test_a_case_is_plain_json_with_every_key_and_every_result(generated):
    assert json.loads(json.dumps(generated)) == generated
    for case in generated:
        assert list(case) == list(SUITE["cases"][0])
        assert list(case["results"]) == case["legal"]


def test_no_dice_roll_after_all_six_faces_are_kept(generated):
    positions = [case["position"] for case in generated]
    assert max(len(set(at["kept"])) for at in positions if at["rolling"] or at["thrown"]) == 5


def test_cases_range_over_the_seats_presets_options_and_rules(generated):
    states = list(map(state_of, generated))
    assert {(len(state.stacks), state.player) for state in states} == {
        (size, seat) for size in range(2, 8) for seat in range(size)
    }
    assert {state.rules for state in states} >= set(pk.PRESETS.values())
    assert {state.rules.dice for state in states} == set(range(1, 13))
    for option, values in CHOICES.items():
        assert {getattr(state.rules, option) for state in states} == set(values)
    assert {rule for case in generated for rule in case["rule_ids"]} == documented_rule_ids()


def rare_moments(state):
    if state.is_terminal() and state.scores().count(max(state.scores())) > 1:
        yield "tie"
    for action in state.legal_actions():
        for event in state.events(action):
            match event:
                case events.Stole():
                    yield "steal"
                case events.GameOver():
                    yield "last tile"
                case events.Busted(reason="dead_throw"):
                    yield "dead throw"
                case events.Returned(tile=tile) if tile > max(state.grill):
                    yield "returned highest tile"


def test_each_rare_moment_is_in_one_case_of_twenty_five_or_more(generated):
    moments = [set(rare_moments(state_of(case))) for case in generated]
    for moment in ("steal", "last tile", "tie", "dead throw", "returned highest tile"):
        assert sum(moment in each for each in moments) >= len(generated) / 25, moment


@pytest.fixture(scope="module")
def named_answers(generated):
    """Only a finished game names the rules for scores and places."""
    result = {"scores", "winners", "places"}
    return [
        case if case["winners"] else {key: case[key] for key in case.keys() - result}
        for case in generated
    ]


@pytest.mark.parametrize("misreading", ports.misreadings(), ids=lambda each: each.name)
def test_a_misreading_is_caught_by_cases_that_name_its_rule(misreading, generated, named_answers):
    assert any(ports.failures(misreading.source(), generated))
    rules = set(misreading.rules)
    others = (case for case in named_answers if rules.isdisjoint(case["rule_ids"]))
    assert list(ports.failures(misreading.source(), others)) == []


@pytest.mark.parametrize(
    ("stacks", "more", "ids"),
    [
        ([[], []], {}, "T1"),
        ([[], []], {"kept": "55", "thrown": "123455"}, "T2"),
        ([[], []], {"kept": "WWWWWWW", "rolling": True}, "S3 T1"),
        ([[36], []], {"kept": "WWWWWWW", "thrown": "W"}, "S1 T3 B1 B2"),
        ([[36], []], {"kept": "WWWWWWW", "thrown": "W", "rules": "quick"}, "S1 T3 B1 B2 V7"),
        ([[21], []], {"kept": "WWWWWWW", "thrown": "W", "rules": "quick"}, "S1 T3 B1 B2"),
        ([[], []], {"kept": "44445555"}, "S1 T5 C1 C6 B3"),
        ([[21], []], {"grill": []}, "S2 E1 E2 E4"),
        ([[21], [22], [36]], {"grill": []}, "S2 E1 E2 E3 E4"),
        ([[21], [22]], {"grill": []}, "S2 E1 E2 E3 E4"),
        ([[21], [22]], {"grill": [], "rules": pk.Rules(tie_break="shared")}, "S2 E1 E2 E3 E4 V10"),
    ],
)
def test_the_rules_that_decide(stacks, more, ids):
    assert deciding_rules(pk.State.setup(stacks, **more)) == ids.split()


def answers(case, options):
    """By the naive rules, with these options in place of the case's own choices."""
    standard = {option: SUITE["standard_rules"][option] for option in CHOICES}
    rules, at = SimpleNamespace(**ports.options_of(case) | standard | options), case["position"]
    after = {action: referee.after(rules, at, action) for action in referee.legal(rules, at)}
    return after, referee.winners(rules, at)


def interacting(case):
    """Pairs of the case's options where each changes the answers, alone or with the other."""
    options = ports.options_of(case)
    changed = [(name, options[name]) for name in CHOICES if options[name] != CHOICES[name][0]]
    for one, other in itertools.combinations(changed, 2):
        neither, first, second, both = (
            answers(case, dict(chosen)) for chosen in ([], [one], [other], [one, other])
        )
        if (first, both) != (neither, second) and (second, both) != (neither, first):
            yield one, other


def test_each_pair_of_options_that_interact_has_a_worked_case(generated):
    worked = {pair for case in SUITE["cases"] for pair in interacting(case)}
    found = {pair for case in generated for pair in interacting(case)}
    assert (("steal", "forced"), ("steal_from", "anywhere")) in found
    assert found <= worked


def test_a_seed_fixes_the_cases_and_a_larger_count_adds_to_them(generated):
    program = "from pickomino import conformance; print(list(conformance.cases(100, seed=1)))"
    assert output_of("-c", program, PYTHONHASHSEED="7") == f"{generated[:100]}\n"
    other = [case["position"] for case in conformance.cases(100, seed=2)]
    assert other != [case["position"] for case in generated[:100]]


def test_bad_arguments_are_refused_at_the_call():
    assert list(conformance.cases(0, seed=0)) == []
    with refused(pk.PickominoError, "the number of cases must be 0 or more, not -1"):
        conformance.cases(-1, seed=0)
    with refused(TypeError, "a seed must be an integer, not NoneType"):
        conformance.cases(1, seed=None)
    with refused(pk.InvalidRulesError, "there is no preset 'quik': did you mean 'quick'?"):
        conformance.cases(1, seed=0, rules="quik")


def test_house_rules_are_refused_at_the_call():
    with pytest.raises(pk.PickominoError, match="a case cannot follow the house rule 'fat-worms'"):
        conformance.cases(1, seed=0, rules=under(FatWorms()))
