import gc
import importlib.util
import os

import coverage
from hypothesis import HealthCheck, Phase, settings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # The tests keep every core busy already.
gc.set_threshold(20_000)  # With so many tests and modules alive, collections are slow.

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


# The tests that need a framework which a new Python may not have yet. In CI, all must be there.
NEED = {
    "pyspiel": ["envs/test_openspiel.py", "project/test_public_api.py"],
    "pettingzoo": [
        "envs/test_chosen_starts.py",
        "envs/test_pettingzoo.py",
        "project/test_public_api.py",
    ],
    "gymnasium": [
        "envs/test_chosen_starts.py",
        "envs/test_example.py",
        "envs/test_gymnasium.py",
        "envs/test_vector.py",
        "envs/test_vector_against_sync.py",
    ],
}
MISSING = [name for name in NEED if not (os.environ.get("CI") or importlib.util.find_spec(name))]
collect_ignore = [file for name in MISSING for file in NEED[name]]


def pytest_collection_modifyitems(items):
    for item in items:  # Coverage is slow, and these folders must reach 100% by themselves.
        if item.path.parent.name not in ("core", "rules", "records", "tables", "views"):
            item.add_marker("no_cover")
    if os.name == "nt":
        items[:] = [item for item in items if not item.get_closest_marker("posix")]


def pytest_configure(config):
    if PROFILE == "mutants":
        config.pluginmanager.import_plugin("helpers.under_mutants")
    # In a worker, pytest-cov starts one measurement now and its real one later. `no_cover` pauses
    # only the real one, and this one would take over.
    in_a_measured_worker = hasattr(config, "workerinput") and config.getoption("cov_source")
    if in_a_measured_worker and (early := coverage.Coverage.current()):
        early.stop()


def pytest_terminal_summary(terminalreporter):
    for name in MISSING:
        terminalreporter.write_line(f"Left out, for lack of {name}: {', '.join(NEED[name])}")
    reports = terminalreporter.stats.get("passed", [])
    counts = [value for r in reports for name, value in r.user_properties if name == "states"]
    if counts:
        terminalreporter.write_line(f"Explored {sum(counts):,} states of {len(counts):,} games")


def pytest_make_parametrize_id(val, argname):
    """Name a case by its argument, and not by its content, if that is a zip or a gzip file."""
    # Such a file holds the time at which it was made, and all workers must agree on the names.
    return argname if isinstance(val, bytes) and val.startswith((b"PK", b"\x1f\x8b")) else None
