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
_WORMS = "+z.3f"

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

    game = position_in(arguments, arguments.file).game
    state = game.state
    check_has_choices(state)
    objective, advice = arguments.objective, odds.advise(state, arguments.objective)
    has_chances = odds.hint_objective(state) == "win"
    chances = {each.action: each.value for each in odds.advise(state, "win")} if has_chances else {}
    if arguments.json:
        choices = [_as_data(each) | {"win_chance": chances.get(each.action)} for each in advice]
        print(json.dumps({"objective": objective, "choices": choices}))
        return
    screen = Screen()
    screen.table(game)
    screen.say()
    if objective == "win":
        show_hints(screen, state)
    elif has_chances:
        rows = [(*_row(each), f"{chances[each.action]:.1%}") for each in advice]
        screen.columns(("choice", objective, "bust risk", "win chance"), rows)
        _remark_on(screen, advice[0].action, chances)
    else:
        screen.columns(("choice", objective, "bust risk"), list(map(_row, advice)))
        screen.say("There are no winning chances under house rules.")


def show_hints(screen: Screen, state: pk.State) -> None:
    from pickomino import odds  # Not at the top, so that `play` loads NumPy only for a hint.

    objective = odds.hint_objective(state)
    heading, style = ("win chance", ".1%") if objective == "win" else ("lead", _WORMS)
    rows = [
        (*_row(each, style), "" if rank else "<- best")
        for rank, each in enumerate(odds.advise(state, objective))
    ]
    screen.columns(("choice", heading, "bust risk", ""), rows)
    if objective == "lead":
        screen.say("Under house rules, hints go by the lead: the worms gained on the others.")


def _row(advice: odds.Advice, style: str = _WORMS) -> tuple[str, str, str]:
    return str(advice.action), format(advice.value, style), f"{advice.bust_chance:.1%}"


def _remark_on(screen: Screen, first: pk.Action, chances: dict[pk.Action, float]) -> None:
    to_win = next(iter(chances))
    if chances[first] == 0 < chances[to_win]:
        screen.say(f"But {first} loses the game. To win, {to_win}.", "bold")
    elif chances[to_win] - chances[first] >= _WORTH_A_REMARK:
        screen.say(f"To win the game, {to_win} is better than {first}.", "bold")


def _as_data(advice: odds.Advice) -> dict[str, object]:
    return {
        "action": str(advice.action),
        "value": advice.value,
        "bust_chance": advice.bust_chance,
        "outcomes": {str(ending): chance for ending, chance in advice.outcomes.items()},
    }
