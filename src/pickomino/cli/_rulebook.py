"""`pickomino rulebook`, which prints the rules in force."""

from __future__ import annotations

import argparse
import json

import pickomino as pk
from pickomino import referee

from ._arguments import add_json_option, add_language_option, add_rules_options, chosen_rules
from ._terminal import Screen, shorten

EXAMPLES = """examples:
  pickomino rulebook
  pickomino rulebook B3
  pickomino rulebook --rules quick --option steal=forced --language nl"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", nargs="?", metavar="ID", help="only that rule, as in B3 or fat-worms")
    add_rules_options(parser)
    add_language_option(parser)
    add_json_option(parser)


def run(arguments: argparse.Namespace) -> None:
    """Run `pickomino rulebook`: print each rule in force with its id, or only the one asked for."""
    book = referee.rule_book(chosen_rules(arguments), language=arguments.language)
    if arguments.id is not None:
        id = next((id for id in book if id.lower() == arguments.id.strip().lower()), None)
        if id is None:
            raise pk.PickominoError(
                f"no rule {shorten(arguments.id)!r} is in force: choose from {', '.join(book)}"
            )
        book = {id: book[id]}
    if arguments.json:
        print(json.dumps({"rules": book}))
        return
    screen = Screen(arguments.language)
    for id, sentence in book.items():
        screen.print_paragraph(sentence, f"{id:3} ", " " * 4)
