"""The worked cases, which live in the file that ports to other languages also run."""

import hashlib
import json

import pytest

import pickomino as pk
from pickomino._core.values.seeded import seeded_dice

from helpers import ROOT, documented_rule_ids, referee

FILE = json.loads((ROOT / "conformance" / "pickomino-v1.json").read_text("utf-8"))


def rules_of(preset, options):
    merged = FILE["standard_rules"] | FILE["presets"][preset] | options
    return pk.Rules(**merged | {"tiles": {int(t): worms for t, worms in merged["tiles"].items()}})


def test_the_presets():
    assert dict(pk.PRESETS) == {name: rules_of(name, {}) for name in FILE["presets"]}


@pytest.mark.parametrize("case", FILE["cases"], ids=lambda c: f"{c['preset']}: {c['name']}")
def test_case(case):
    state = pk.State.setup(**case["position"], rules=rules_of(case["preset"], case["options"]))
    assert list(map(str, state.legal_actions())) == case["legal"]
    for action, result in case["results"].items():
        after = state.apply(pk.parse_action(action))
        assert referee.position(after) == result
        assert after.is_terminal() == (result["grill"] == [])
    if "scores" in case:
        assert (list(state.scores()), list(state.winners())) == (case["scores"], case["winners"])


@pytest.mark.parametrize("vector", FILE["dice"], ids=lambda vector: vector["dice"])
def test_dice_vector(vector):
    seed, before, count = int(vector["seed"]), vector["throws_before"], vector["count"]
    text = f"pickomino:{seed}:{before}:{count}"
    assert hashlib.sha256(text.encode()).hexdigest() == vector["sha256"]
    assert str(seeded_dice(seed, before, count)) == vector["dice"]


def test_every_rule_and_preset_has_a_case():
    assert {rule for case in FILE["cases"] for rule in case["rule_ids"]} == documented_rule_ids()
    assert {case["preset"] for case in FILE["cases"]} == set(pk.PRESETS)
