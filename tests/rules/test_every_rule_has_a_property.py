import re
import runpy
from pathlib import Path

from hypothesis import is_hypothesis_test

from helpers import documented_rule_ids


def ids_with_a_property():
    return {
        name.split("_")[1]
        for path in Path(__file__).parent.glob("test_*.py")
        for name, test in runpy.run_path(str(path)).items()
        if re.match(r"test_[A-Z]\d+_", name) and is_hypothesis_test(test)
    }


def test_the_manual_and_the_properties_cover_the_same_rules():
    assert ids_with_a_property() == documented_rule_ids() != set()
