"""The declarations of the options, against the manual's table and the versions of the records."""

import ast
import re

import pytest

import pickomino as pk
from pickomino._core.values.rules import OPTIONS

from helpers import ROOT

VARIANTS = (ROOT / "docs" / "variants.md").read_text("utf-8")
ROWS = re.findall(r"^\| (V\d+) \| `(\w+)` \| (.*?) \|", VARIANTS, re.MULTILINE)
LISTED = {
    name: tuple(map(ast.literal_eval, re.findall("`(.*?)`", values)))
    for _, name, values in ROWS
    if values.startswith("`")
}
ADDED_IN_VERSION_2 = {("take", "exact"), ("give_back", "nothing")}


def test_each_option_has_the_id_that_the_manual_gives():
    ids = {name: declared.id for name, declared in OPTIONS.items()}
    assert ids == {name: id for id, name, _ in ROWS} | {"house_rules": None}


def test_an_option_takes_the_listed_values_and_no_other():
    assert {name: each.values for name, each in OPTIONS.items() if each.values} == LISTED
    with pytest.raises(pk.InvalidRulesError, match="tie_break cannot be 'coin'"):
        pk.Rules(tie_break="coin")


def test_each_value_needs_the_version_of_the_records_that_added_it():
    for name, values in LISTED.items():
        for value in values:
            version = 2 if (name, value) in ADDED_IN_VERSION_2 else 1
            assert OPTIONS[name].version_for(value) == version, (name, value)
    assert [OPTIONS[name].since for name in ("dice", "tiles", "house_rules")] == [1, 1, 3]
