"""Measure how many faulty ports the conformance cases catch. It fails if they miss one.

The faults are the misreadings, and all of mutmut's mutations of the tests' naive rules.
"""

import argparse
import sys
from collections.abc import Iterator, Sequence

import ports
from mutmut.mutation import file_mutation
from ports import NAIVE_RULES, SUITE, Case

from pickomino import conformance

COUNT = 2000


def mutants() -> Iterator[tuple[str, str]]:
    """Yield each mutation of the tests' naive rules, as its changed line and its whole source."""
    module, mutations, *_ = file_mutation.create_mutations("referee.py", NAIVE_RULES)
    right_lines = NAIVE_RULES.splitlines()
    for mutation in mutations:
        function = mutation.contained_by_top_level_function
        if function is not None and "def position(" in module.code_for_node(function):
            continue  # It reads the engine's states, and a port has no such part.
        source = module.deep_replace(mutation.original_node, mutation.mutated_node).code
        changed = [line.strip() for line in source.splitlines() if line not in right_lines]
        yield " ".join(changed), source


def is_caught(source: str, cases: Sequence[Case]) -> bool:
    """Return whether the rules implemented by the Python `source` fail or crash on any case."""
    try:
        return any(ports.failures(source, cases))
    except Exception:  # A port that crashes fails too.
        return True


def main() -> int:
    """Print how many faulty implementations of the rules the conformance cases catch.

    Return the exit code, which is 1 if the cases miss one and otherwise 0.
    """
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10, help="how many to try, from 1")
    seeds = range(1, parser.parse_args().seeds + 1)
    generated = [list(conformance.cases(COUNT, seed=seed)) for seed in seeds]
    worked_standard = list(filter(ports.is_standard, SUITE["cases"]))
    any_standard = [*worked_standard, *conformance.cases(5 * COUNT, seed=0, rules="standard")]
    groups = {
        "misreadings": [(each.name, each.source()) for each in ports.misreadings()],
        "mutants": list(mutants()),
    }
    rows, missed = [], []
    for kind, faults in groups.items():
        # A fault is in the standard rules if any standard case shows it.
        in_standard = [fault for fault in faults if is_caught(fault[1], any_standard)]
        in_options = [fault for fault in faults if fault not in in_standard]
        for where, some, worked in [
            ("the standard rules", in_standard, worked_standard),
            ("the options", in_options, SUITE["cases"]),
        ]:
            pass_worked = [name for name, source in some if not is_caught(source, worked)]
            pass_generated = [
                name
                for name, source in some
                if not all(is_caught(source, cases) for cases in generated)
            ]
            missed += [f"the worked cases miss: {name}" for name in pass_worked]
            missed += [f"generated cases miss: {name}" for name in pass_generated]
            figures = len(some), len(some) - len(pass_worked), len(some) - len(pass_generated)
            rows.append(f"| {kind} of {where} | {' | '.join(map(str, figures))} |")
    heading = f"| faults | tried | caught by the worked cases | by {COUNT:,} of each seed |"
    print(*missed, heading, *rows, sep="\n")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
