"""The worked cases, which live in the file that ports to other languages also run."""

import hashlib
import itertools

import ports
import pytest
from ports import SUITE

import pickomino as pk
from pickomino._core.values.seeded import seeded_dice

from helpers import documented_rule_ids, referee, seeded_play

STANDARD = [case for case in SUITE["cases"] if ports.is_standard(case)]
TABLE_SIZES = range(2, 8)


def rules_of(preset, options):
    return pk.Rules(**ports.options_of({"preset": preset, "options": options}))


def test_the_presets():
    assert dict(pk.PRESETS) == {name: rules_of(name, {}) for name in SUITE["presets"]}


@pytest.mark.parametrize("case", SUITE["cases"], ids=lambda c: f"{c['preset']}: {c['name']}")
def test_case(case):
    state = pk.State.setup(**case["position"], rules=rules_of(case["preset"], case["options"]))
    assert list(map(str, state.legal_actions())) == case["legal"]
    for action, result in case["results"].items():
        after = state.apply(pk.parse_action(action))
        assert referee.position(after) == result
        assert after.is_terminal() == (result["grill"] == [])
    if "scores" in case:
        assert (list(state.scores()), list(state.winners())) == (case["scores"], case["winners"])
        assert list(state.places()) == case["places"]


@pytest.mark.parametrize("worked", SUITE["games"], ids=lambda game: game["name"])
def test_game(worked):
    rules = rules_of(worked["preset"], worked["options"])
    start = pk.State.setup(**worked["position"], rules=rules)
    game = pk.Game.from_state(start, seed=int(worked["seed"]))
    for action in worked["actions"]:
        game = game.apply(pk.parse_action(action))
    assert [str(each.dice) for each in game.history if type(each) is pk.Throw] == worked["throws"]
    assert referee.position(game.state) == worked["end"]
    for key in ("scores", "winners", "places"):
        assert (
            list(getattr(game, key)()) == worked[key] == getattr(referee, key)(rules, worked["end"])
        )
    naive = seeded_play.play(
        referee.after, rules, worked["position"], worked["seed"], worked["actions"]
    )
    assert naive == (worked["throws"], worked["end"])


@pytest.mark.parametrize("vector", SUITE["dice"], ids=lambda vector: vector["dice"])
def test_dice_vector(vector):
    seed, before, count = int(vector["seed"]), vector["throws_before"], vector["count"]
    text = f"pickomino:{seed}:{before}:{count}"
    assert hashlib.sha256(text.encode()).hexdigest() == vector["sha256"]
    assert str(seeded_dice(seed, before, count)) == vector["dice"]


def test_every_rule_and_preset_has_a_case():
    assert {rule for case in SUITE["cases"] for rule in case["rule_ids"]} == documented_rule_ids()
    assert {case["preset"] for case in SUITE["cases"]} == set(pk.PRESETS)


def test_every_seat_steals_from_every_other_at_every_table_size():
    steals = set()
    for case in STANDARD:
        stacks, mover = case["position"]["stacks"], case["position"]["player"]
        for victim, stack in enumerate(stacks):
            if stack and f"steal {stack[-1]}" in case["results"]:
                steals.add((len(stacks), mover, victim))
    assert steals == {
        (size, *seats) for size in TABLE_SIZES for seats in itertools.permutations(range(size), 2)
    }


def test_any_number_of_players_tie_at_every_table_size():
    finals = [case["scores"] for case in STANDARD if case.get("winners")]
    shapes = {(len(scores), scores.count(max(scores))) for scores in finals if any(scores)}
    assert shapes >= {(size, tied) for size in TABLE_SIZES for tied in range(2, size + 1)}


def test_the_naive_rules_pass():
    assert list(ports.failures(ports.NAIVE_RULES, SUITE["cases"])) == []


@pytest.mark.parametrize("misreading", ports.misreadings(), ids=lambda each: each.name)
def test_a_misreading_is_caught(misreading):
    """A port that has no options runs the standard cases alone."""
    cases = SUITE["cases"] if misreading.is_of_an_option() else STANDARD
    assert any(ports.failures(misreading.source(), cases))
