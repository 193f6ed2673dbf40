"""pickomino odds"""

from __future__ import annotations

import argparse
import json
from typing import TYPE_CHECKING

import pickomino as pk

from ._arguments import add_json
from ._position import add_position, check_has_choices, position_in
from ._terminal import Screen

if TYPE_CHECKING:
    from pickomino import odds

_WORTH_A_REMARK = 0.02  # The loss from which a review calls a move doubtful.

EXAMPLES = """examples:
  pickomino odds --kept WW44 --thrown 445W
  pickomino odds --kept WWW44 --stack 22 --stack 24,26 --objective win
  pickomino odds game.json
  pickomino odds game.json --turn 3 --kept WWW --thrown 12555"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help="a record with the table; - for standard input")
    add_position(parser)
    add(
        "--objective",
        choices=["worms", "lead", "win"],
        default="worms",
        help="play for worms (the default), for the lead over the others, or to win the game",
    )
    add_json(parser)


def run(arguments: argparse.Namespace) -> None:
    from pickomino import odds

    game = position_in(arguments, arguments.file)
    state = game.state
    check_has_choices(state)
    objective, advice = arguments.objective, odds.advise(state, arguments.objective)
    chances = {each.action: each.value for each in odds.advise(state, "win")}
    if arguments.json:
        choices = [_as_data(each) | {"win_chance": chances[each.action]} for each in advice]
        print(json.dumps({"objective": objective, "choices": choices}))
        return
    screen = Screen()
    screen.table(game)
    screen.say()
    if objective == "win":
        show_hints(screen, state)
        return
    rows = [
        (str(a.action), f"{a.value:+z.3f}", f"{a.bust_chance:.1%}", f"{chances[a.action]:.1%}")
        for a in advice
    ]
    screen.columns(("choice", objective, "bust risk", "win chance"), rows)
    first, to_win = advice[0].action, next(iter(chances))
    if chances[first] == 0 < chances[to_win]:
        screen.say(f"But {first} loses the game. To win, {to_win}.", "bold")
    elif chances[to_win] - chances[first] >= _WORTH_A_REMARK:
        screen.say(f"To win the game, {to_win} is better than {first}.", "bold")


def show_hints(screen: Screen, state: pk.State) -> None:
    from pickomino import odds  # Not at the top, so that `play` loads NumPy only for a hint.

    rows = [
        (
            str(each.action),
            f"{each.value:.1%}",
            f"{each.bust_chance:.1%}",
            "" if rank else "<- best",
        )
        for rank, each in enumerate(odds.advise(state, "win"))
    ]
    screen.columns(("choice", "win chance", "bust risk", ""), rows)


def _as_data(advice: odds.Advice) -> dict[str, object]:
    return {
        "action": str(advice.action),
        "value": advice.value,
        "bust_chance": advice.bust_chance,
        "outcomes": {str(ending): chance for ending, chance in advice.outcomes.items()},
    }
