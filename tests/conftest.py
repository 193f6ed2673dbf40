import os

from hypothesis import HealthCheck, Phase, settings

PROFILE = os.environ.get("HYPOTHESIS_PROFILE", "quick")
# Timing checks would fail on a busy machine, and say nothing about the code.
UNTIMED = {"deadline": None, "suppress_health_check": [HealthCheck.too_slow]}

settings.register_profile("quick", derandomize=True, max_examples=100, **UNTIMED)
settings.register_profile("thorough", max_examples=2000, **UNTIMED)
settings.register_profile(
    "mutants",
    settings.get_profile("quick"),
    max_examples=25,
    phases=[Phase.explicit, Phase.generate],
    report_multiple_bugs=False,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.differing_executors],
)
settings.load_profile(PROFILE)


def pytest_configure(config):
    if PROFILE == "mutants":
        config.pluginmanager.import_plugin("helpers.under_mutants")


def pytest_terminal_summary(terminalreporter):
    reports = terminalreporter.stats.get("passed", [])
    counts = [value for r in reports for name, value in r.user_properties if name == "states"]
    if counts:
        terminalreporter.write_line(f"Explored {sum(counts):,} states of {len(counts):,} games")
