"""Mutation testing of the core and records. It fails if too many mutants survive.

mutmut switches mutants on inside plain functions, and leaves out decorated functions and
constants. Those hold rules too, so in the rules' files a second pass writes mutmut's mutations
of them into a copy of the source.

Kills are remembered in mutants/; delete that folder for a fresh run. For a quicker look,
--sample tests all the rules' mutants but only so many of each other group. Once you have written
tests for a sample's survivors, it flatters them: take another with --seed. To test one
group alone, name it with --group. On a machine that has other work, limit --workers.
"""

import argparse
import difflib
import hashlib
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import libcst
from mutmut.mutation import file_mutation
from mutmut.mutation.diff_apply import get_diff_for_mutant
from mutmut.stats import status_by_exit_code

PACKAGE = Path("src/pickomino")
SOURCES = sorted([*PACKAGE.glob("_core/**/*.py"), *PACKAGE.glob("records/**/*.py")])
RULE_FILES = {
    *("answer_checks", "house_answers", "legality", "table", "turn", "usual_answers"),
    *("dice", "house_rule_events", "narration", "rules", "seeded", "state", "throws"),
}
TARGETS = {"rules": 1, "rest of the core": 0.95, "records": 0.95}
EQUIVALENT = tomllib.loads(Path(__file__).with_name("equivalent_mutants.toml").read_text("utf-8"))
KILLED_EDITS = Path("mutants/killed-edits")
LONGEST_RUN = 240  # Seconds; a sound run takes a fraction of that.

os.environ["HYPOTHESIS_PROFILE"] = "mutants"


class Mutant(NamedTuple):
    """One small fault that was put into a source file, and whether the tests noticed it."""

    path: Path
    change: str | None
    """The lines that a survivor removes and adds; None for one that was killed."""

    @property
    def group(self) -> str:
        """The name of the group of files whose score this mutant counts towards."""
        return group_of(self.path)

    def is_equivalent(self) -> bool:
        """Return whether equivalent_mutants.toml lists this change as one that alters no result."""
        listed = EQUIVALENT.get(self.path.stem, [])
        return any(self.change in entry["changes"] for entry in listed) or any(
            re.fullmatch(entry["pattern"], self.change or "") for entry in EQUIVALENT["any-file"]
        )

    def is_unexplained(self) -> bool:
        """Return whether the mutant survived the tests and is not listed as equivalent."""
        return self.change is not None and not self.is_equivalent()


def group_of(path: Path) -> str:
    """Return the group in which a file is scored: "rules", "rest of the core" or "records"."""
    if "records" in path.parts:
        return "records"
    return "rules" if path.stem in RULE_FILES else "rest of the core"


def change_in(diff: Iterable[str]) -> str:
    """Return the removed and added lines of a unified diff, joined into one line."""
    lines = [
        line for line in diff if line.startswith(("+", "-")) and line[:3] not in {"+++", "---"}
    ]
    return " ".join(" ".join(f"{line[0]} {line[1:]}" for line in lines).split())


def verdicts() -> dict[tuple[Path, str], int | None]:
    """Read mutmut's results, and return the tests' exit code by source file and mutant's name.

    The code is None for a mutant that has not been tested.
    """
    files = {path: json.loads(Path(f"mutants/{path}.meta").read_text()) for path in SOURCES}
    return {
        (path, name): code
        for path in files
        for name, code in files[path]["exit_code_by_key"].items()
    }


def run_mutmut(names: list[str], workers: int) -> None:
    """Run mutmut on the mutants with these names, in that many processes."""
    mutmut = Path(sys.executable).with_name("mutmut")
    subprocess.run([mutmut, "run", "--max-children", str(workers), *names], check=True)


def switched_mutants(
    groups: list[str], sample: int | None, seed: int, workers: int
) -> Iterator[Mutant]:
    """Run mutmut on the named groups of source files, and yield each mutant with its outcome.

    With `sample`, test only that many mutants, drawn by `seed`, of each group but "rules".
    `workers` is the number of processes.
    """
    run_mutmut(["pickomino._core.turn.*"], workers)  # It writes all mutants.
    chosen = []
    for group in groups:
        members = [key for key in verdicts() if group_of(key[0]) == group]
        if sample is not None and group != "rules":
            members = random.Random(seed).sample(members, sample)
        chosen += members
    codes = verdicts()
    if unsettled := [name for path, name in chosen if is_unsettled(path, name, codes[path, name])]:
        run_mutmut(unsettled, workers)
        codes = verdicts()
    # A time-out counts as a kill, so make sure that it did not come from sharing the machine.
    if slow := [
        name for path, name in chosen if status_by_exit_code[codes[path, name]] == "timeout"
    ]:
        run_mutmut(slow, workers=1)
        codes = verdicts()
    for path, name in chosen:
        yield switched_mutant(path, name, codes[path, name])


def switched_mutant(path: Path, name: str, code: int | None) -> Mutant:
    """Return the outcome of mutmut's mutant of that name, given the tests' exit code for it."""
    if status_by_exit_code[code] in {"killed", "timeout"}:
        return Mutant(path, None)
    return Mutant(path, change_in(get_diff_for_mutant(name, path=path).splitlines()))


def is_unsettled(path: Path, name: str, code: int | None) -> bool:
    """Return whether mutmut's mutant `name` of the file `path` needs to be tested.

    It does if the tests' exit `code` is None, or if it survived and is not listed as equivalent.
    """
    return code is None or switched_mutant(path, name, code).is_unexplained()


def edits_of(path: Path) -> Iterator[tuple[Path, str]]:
    """Yield the path and the mutated source for each of its mutations that mutmut would skip."""
    source = path.read_text("utf-8")
    # mutmut skips decorated functions, so the decorators become comments for a moment.
    hidden = source.replace("\n@", "\n#@").replace("\n    @", "\n    #@")
    module, mutations, *_ = file_mutation.create_mutations(str(path), hidden)
    for mutation in mutations:
        if is_skipped(module, mutation.contained_by_top_level_function):
            edited = module.deep_replace(mutation.original_node, mutation.mutated_node)
            yield path, libcst.ensure_type(edited, libcst.Module).code.replace("#@", "@")


def is_skipped(module: libcst.Module, function: libcst.CSTNode | None) -> bool:
    """Return whether mutmut skips mutations in this node: a decorated function, or no function."""
    if not isinstance(function, libcst.FunctionDef):
        return True
    above = module.code_for_node(function).partition("def ")[0]
    return "#@" in above and "#@classmethod" not in above


def edited_mutant(edit: tuple[Path, str]) -> Mutant:
    """Run the tests on `edit`, a file's path and its mutated source, and return the outcome.

    A kill is remembered on disk. A mutant that was killed before, or that is listed as equivalent,
    is not tested.
    """
    path, source = edit
    mark = KILLED_EDITS / hashlib.sha256(source.encode()).hexdigest()
    diff = difflib.unified_diff(path.read_text("utf-8").splitlines(), source.splitlines())
    survivor = Mutant(path, change_in(diff))
    if survivor.is_equivalent() or (not mark.exists() and passes_tests(path, source)):
        return survivor
    mark.touch()
    return Mutant(path, None)


def passes_tests(path: Path, source: str) -> bool:
    """Return whether the core's tests pass with `source` in place of the file at `path`.

    They run on a temporary copy of the package. A time-out counts as a failure.
    """
    # The test that killed one mutant often kills the next, so earlier failures run first.
    options = ["-xq", "--tb=no", "-m", "not slow", "--ff", "-o", "cache_dir=mutants/failures"]
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(PACKAGE, Path(folder) / "pickomino")
        (folder / path.relative_to("src")).write_text(source, "utf-8")
        try:
            run = subprocess.run(
                [sys.executable, "-m", "pytest", *options, "tests/core", "tests/rules"],
                env=os.environ | {"PYTHONPATH": folder},
                capture_output=True,
                timeout=LONGEST_RUN,
            )
        except subprocess.TimeoutExpired:
            return False
    return run.returncode == 0


def edited_mutants(workers: int) -> list[Mutant]:
    """Test every mutation of the rules that mutmut skips, and return the outcomes."""
    KILLED_EDITS.mkdir(exist_ok=True)
    paths = [path for path in SOURCES if group_of(path) == "rules"]
    if not passes_tests(paths[0], paths[0].read_text("utf-8")):
        sys.exit("the tests fail without any mutant")
    with ThreadPoolExecutor(workers) as pool:
        return list(pool.map(edited_mutant, [edit for path in paths for edit in edits_of(path)]))


def report(groups: list[str], mutants: list[Mutant]) -> bool:
    """Print the unexplained surviving mutants, and a table of counts for each group of files.

    Return whether every group reaches its target share of mutants that are killed or equivalent.
    """
    rows, met = [], True
    for group in groups:
        members = [mutant for mutant in mutants if mutant.group == group]
        survivors = [mutant for mutant in members if mutant.change is not None]
        unexplained = [mutant for mutant in survivors if mutant.is_unexplained()]
        for mutant in unexplained:
            print(f"{mutant.path.stem}: {mutant.change}")
        killed, share = len(members) - len(survivors), 1 - len(unexplained) / len(members)
        figures = len(members), killed, len(survivors) - len(unexplained), len(unexplained)
        rows.append(f"| {group} | {' | '.join(map(str, figures))} | {share:.1%} |")
        met &= share >= TARGETS[group]
    print("| code | mutants | killed | equivalent | other survivors | killed or equivalent |")
    print(*rows, sep="\n")
    return met


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int)
    parser.add_argument("--seed", type=int, default=0, help="of the sample")
    parser.add_argument("--group", action="append", choices=TARGETS, help="may be repeated")
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    options = parser.parse_args()
    groups = options.group or list(TARGETS)
    tried = list(switched_mutants(groups, options.sample, options.seed, options.workers))
    if "rules" in groups:
        tried += edited_mutants(options.workers)
    sys.exit(not report(groups, tried))
