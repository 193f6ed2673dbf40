import json

import pytest

import pickomino as pk
from pickomino import conformance


@pytest.mark.parametrize(
    ("flags", "rules"),
    [
        ([], None),
        (["--rules", "standard"], "standard"),
        (["--option", "steal=never"], pk.Rules(steal="never")),
        (["--rules", "quick", "--option", "dice=9"], pk.Rules(flip_returned=True, dice=9)),
    ],
)
def test_each_case_is_a_line_of_json(command, flags, rules):
    code, out, err = command("cases", "--count", 30, "--seed", 5, *flags)
    assert (code, err) == (0, "")
    printed = [json.loads(line) for line in out.splitlines()]
    assert printed == list(conformance.cases(30, seed=5, rules=rules))


@pytest.mark.parametrize(
    ("flags", "exit_code", "cause"),
    [
        (["--count", "0"], 2, "expected a whole number from 1"),
        (["--seed", "9" * 100], 1, "a seed must be from 0 to 2**256 - 1"),
        (["--option", "steal=always"], 1, "steal cannot be 'always'"),
        (["--option", "house_rules=fat-worms"], 1, "cannot follow a house rule"),
    ],
)
def test_bad_input_prints_no_case(command, flags, exit_code, cause):
    code, out, err = command("cases", *flags)
    assert (code, out) == (exit_code, "")
    assert cause in err
