import os
import sys

import pytest
from hypothesis import HealthCheck, Phase, settings

# Timing checks would fail on a busy machine, and say nothing about the code.
UNTIMED = {"deadline": None, "suppress_health_check": [HealthCheck.too_slow]}

settings.register_profile("quick", derandomize=True, max_examples=100, **UNTIMED)
settings.register_profile("thorough", max_examples=2000, **UNTIMED)
settings.register_profile(
    "mutants",
    settings.get_profile("quick"),
    phases=[Phase.explicit, Phase.generate],
    report_multiple_bugs=False,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.differing_executors],
)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture(autouse=True)
def no_cache_hides_a_mutant():
    if os.environ.get("HYPOTHESIS_PROFILE") == "mutants":
        for name, module in list(sys.modules.items()):
            if name.startswith("pickomino."):
                for value in vars(module).values():
                    getattr(value, "cache_clear", lambda: None)()


def pytest_terminal_summary(terminalreporter):
    reports = terminalreporter.stats.get("passed", [])
    counts = [value for r in reports for name, value in r.user_properties if name == "states"]
    if counts:
        terminalreporter.write_line(f"Explored {sum(counts):,} states of {len(counts):,} games")
