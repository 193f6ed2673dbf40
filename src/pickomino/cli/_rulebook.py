"""pickomino rulebook"""

from __future__ import annotations

import argparse
import json

import pickomino as pk
from pickomino import referee

from ._arguments import add_json, add_rules, rules_in
from ._language import add_language
from ._terminal import Screen, shortened

EXAMPLES = """examples:
  pickomino rulebook
  pickomino rulebook B3
  pickomino rulebook --rules quick --option steal=forced --language nl"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", nargs="?", metavar="ID", help="only that rule, as in B3 or fat-worms")
    add_rules(parser)
    add_language(parser)
    add_json(parser)


def run(arguments: argparse.Namespace) -> None:
    book = referee.rule_book(rules_in(arguments), language=arguments.language)
    if arguments.id is not None:
        id = next((id for id in book if id.lower() == arguments.id.strip().lower()), None)
        if id is None:
            raise pk.PickominoError(
                f"no rule {shortened(arguments.id)!r} is in force: choose from {', '.join(book)}"
            )
        book = {id: book[id]}
    if arguments.json:
        print(json.dumps({"rules": book}))
        return
    screen = Screen(arguments.language)
    for id, sentence in book.items():
        screen.paragraph(sentence, f"{id:3} ", " " * 4)
