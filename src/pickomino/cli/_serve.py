"""`pickomino serve`, which runs the server of the online table."""

from __future__ import annotations

import argparse

EXAMPLES = """examples:
  pickomino serve
  pickomino serve 8080 --lan
  pickomino serve --lan --allow-host annpc.fritz.box
  pickomino serve --plugin house_rules.py

To list, remove or back up its tables, see pickomino tables --help."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("port", nargs="?", type=int, default=8000, metavar="PORT", help="default %(default)s")
    add("--lan", action="store_true", help="let the local network join")
    add("--data", metavar="FILE", help="the database; default pickomino-tables-PORT.sqlite")
    add(
        "--pace",
        type=float,
        default=0.9,
        metavar="SECONDS",
        help="between a bot's actions; default %(default)s",
    )
    add(
        "--allow-host",
        action="append",
        default=[],
        metavar="NAME",
        help="answer under this name too; may be repeated",
    )
    add(
        "--away-after",
        type=float,
        default=60,
        metavar="SECONDS",
        help="until the others may go on without someone; default %(default)s",
    )
    add(
        "--think-limit",
        type=float,
        default=60,
        metavar="SECONDS",
        help="until a bot, a hint or a review is stopped; default %(default)s",
    )


def run(arguments: argparse.Namespace) -> None:
    """Run `pickomino serve`: serve the game's web page until the process is stopped."""
    from pickomino import web  # Imported here, so that --help works without the extra.

    web.serve(
        arguments.port,
        data=arguments.data or None,
        lan=arguments.lan,
        allowed_hosts=arguments.allow_host,
        pace=arguments.pace,
        away_after=arguments.away_after,
        think_limit=arguments.think_limit,
        house_rules=arguments.plugins.house_rules,
        bots=arguments.plugins.bots,
    )
