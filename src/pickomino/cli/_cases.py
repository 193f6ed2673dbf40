"""`pickomino cases`, which prints test cases for a port of the rules."""

from __future__ import annotations

import argparse
import json

import pickomino as pk
from pickomino import conformance

from ._arguments import add_rules_options, chosen_rules, parse_positive_number, parse_seed

EXAMPLES = """examples:
  pickomino cases --count 2000 --seed 1 > more.jsonl
  pickomino cases --rules standard
  pickomino cases --rules quick --option steal=forced"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--count", type=parse_positive_number, default=2000, metavar="N", help="default %(default)s"
    )
    add(
        "--seed",
        type=parse_seed,
        default=0,
        metavar="S",
        help="fixes the cases; default %(default)s",
    )
    add_rules_options(parser, default="a mix of all presets and options")


def run(arguments: argparse.Namespace) -> None:
    """Run `pickomino cases`: print test cases for other rules engines, as one JSON line each."""
    if any("house_rules" in option for option in arguments.option or ()):
        raise pk.PickominoError("a case is plain data, so it cannot follow a house rule")
    rules = chosen_rules(arguments) if arguments.rules or arguments.option else None
    for case in conformance.cases(arguments.count, seed=arguments.seed, rules=rules):
        print(json.dumps(case))
