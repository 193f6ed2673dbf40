"""`pickomino odds`, which rates each choice in a position, and the hints that `play` shows."""

from __future__ import annotations

import argparse
import json
from collections.abc import Sequence
from typing import TYPE_CHECKING

import pickomino as pk

from ._arguments import add_json_option
from ._moves import format_move
from ._position import (
    add_players_option,
    add_position_options,
    check_has_choices,
    chosen_position,
    format_position,
)
from ._terminal import Screen

# Each function imports `odds` for itself, so that `play` loads NumPy only for a hint.
if TYPE_CHECKING:
    from pickomino import odds

# A move that is worse for winning by this much gets a remark.
_CHANCE_WORTH_A_REMARK = 0.02
_LEAD_WORTH_A_REMARK = 0.1
_CERTAIN = 0.9999
_LEAST_CHANCE_SHOWN = 0.005
_LEAD_MEANING = "Lead: the worms that the mover's side can expect to gain on the rest."

EXAMPLES = """examples:
  pickomino odds --kept WW44 --thrown 445W
  pickomino odds --kept WWW44 --stack 22 --stack 24,26 --objective win
  pickomino odds --position "stacks=- / 29 36, grill=21, kept=WWW33"
  pickomino odds game.json
  pickomino odds game.json --turn 3 --kept WWW --thrown 12555"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help="a record or state; - for standard input")
    add(
        "--objective",
        choices=["worms", "lead", "win", "standing"],
        default="worms",
        help="play for worms (the default), for the lead over the others, or to win the game;"
        " standing plays to win under house rules",
    )
    add_players_option(parser)
    add_json_option(parser)
    add_position_options(parser)


def run(arguments: argparse.Namespace) -> None:
    """Run `pickomino odds`: print each choice in a position with its value and risk of a bust."""
    from pickomino import odds

    position = chosen_position(arguments, arguments.file, len(arguments.players or ()))
    state, forfeited, objective = position.state, position.forfeited, arguments.objective
    names = position.as_game(arguments.players).names
    check_has_choices(state)
    winning_objective = odds.hint_objective(state)
    if objective == "win" != winning_objective:
        raise pk.PickominoError(
            "there are no winning chances under house rules: --objective standing plays to win,"
            " and `pickomino simulate` estimates the chances"
        )
    advice = odds.advise(state, objective, forfeited=forfeited)
    to_win = odds.advise(state, winning_objective, forfeited=forfeited)
    chances = {each.action: each.value for each in to_win} if winning_objective == "win" else {}
    if arguments.json:
        data = {
            "objective": objective,
            "choices": [_advice_as_data(each, chances.get(each.action)) for each in advice],
            "best_to_win": str(to_win[0].action),
            "position": format_position(state),
        }
        print(json.dumps(data))
        return
    screen = Screen()
    screen.print_position(state, names, forfeited=forfeited)
    screen.print_line()
    if objective in ("win", "standing"):
        _print_ranking(screen, state, advice, objective)
        return
    if chances:
        rows = [(*_cells(state, each), f"{chances[each.action]:.1%}") for each in advice]
        screen.print_columns(("choice", objective, "bust risk", "win chance"), rows)
    else:
        screen.print_columns(
            ("choice", objective, "bust risk"), [_cells(state, each) for each in advice]
        )
        _print_chances_of_ending(screen, state, advice)
    if remark := _remark_on_first_choice(state, advice[0].action, to_win, winning_objective):
        screen.print_line(remark, "bold")


def print_hints(screen: Screen, state: pk.State, forfeited: Sequence[int]) -> None:
    """Print each legal choice with how good it is for winning, and mark the best.

    `forfeited` are the seats that have left the game, and so cannot win it.
    """
    from pickomino import odds

    objective = odds.hint_objective(state)
    _print_ranking(screen, state, odds.advise(state, objective, forfeited=forfeited), objective)


def _print_ranking(
    screen: Screen, state: pk.State, advice: Sequence[odds.Advice], objective: str
) -> None:
    """Print advice for the objective "win" or "standing", and mark its first choice as the best."""
    is_chance = objective == "win"
    rows = [
        (*_cells(state, each, as_chance=is_chance), "<- best" if each is advice[0] else "")
        for each in advice
    ]
    screen.print_columns(("choice", "win chance" if is_chance else "lead", "bust risk", ""), rows)
    if not is_chance:
        _print_chances_of_ending(screen, state, advice)
        screen.print_line(_LEAD_MEANING)


def _cells(state: pk.State, advice: odds.Advice, *, as_chance: bool = False) -> tuple[str, ...]:
    """Return a choice's move, its value in worms or as a chance, and its risk of a bust."""
    value = f"{advice.value:.1%}" if as_chance else f"{advice.value:+z.3f}"
    return format_move(state, advice.action), value, f"{advice.bust_chance:.1%}"


def _print_chances_of_ending(
    screen: Screen, state: pk.State, advice: Sequence[odds.Advice]
) -> None:
    """Print a line for each choice after which this turn may win or lose the whole game."""
    for each in advice:
        move = format_move(state, each.action)
        if each.ends_won > _CERTAIN:
            screen.print_line(f"{move}: wins the game.")
        elif each.ends_lost > _CERTAIN:
            screen.print_line(f"{move}: loses the game.")
        elif max(each.ends_won, each.ends_lost) >= _LEAST_CHANCE_SHOWN:
            screen.print_line(
                f"{move}: may end the game, {each.ends_won:.0%} won and {each.ends_lost:.0%} lost."
            )


def _remark_on_first_choice(
    state: pk.State, first_action: pk.Action, to_win: Sequence[odds.Advice], objective: str
) -> str | None:
    """Return a sentence that recommends a better move than `first_action` for winning, or None.

    `to_win` ranks all choices, best first, by `objective`, which is "win" or "standing". There is a
    sentence only if `first_action` loses the game needlessly or is clearly worse than the best.
    """
    best = to_win[0]
    first = next(each for each in to_win if each.action == first_action)
    if objective == "win":
        only_first_loses = first.value == 0 < best.value
        is_clearly_worse = best.value - first.value >= _CHANCE_WORTH_A_REMARK
    else:
        only_first_loses = first.ends_lost > _CERTAIN >= best.ends_lost
        better_ending = (best.ends_won - best.ends_lost) - (first.ends_won - first.ends_lost)
        is_clearly_worse = (
            better_ending >= _CHANCE_WORTH_A_REMARK
            or best.value - first.value >= _LEAD_WORTH_A_REMARK
        )
    first_move, best_move = format_move(state, first.action), format_move(state, best.action)
    if only_first_loses:
        return f"But {first_move} loses the game. To win, {best_move}."
    if is_clearly_worse:
        return f"To win the game, {best_move} is better than {first_move}."
    return None


def _advice_as_data(advice: odds.Advice, win_chance: float | None) -> dict[str, object]:
    """Return one choice's action, value, outcomes and chances as a dict for JSON output.

    `win_chance` is the chance of winning the game after that choice, or None if it is unknown.
    """
    return {
        "action": str(advice.action),
        "value": advice.value,
        "bust_chance": advice.bust_chance,
        "outcomes": {str(ending): chance for ending, chance in advice.outcomes.items()},
        "ends_won": advice.ends_won,
        "ends_lost": advice.ends_lost,
        "win_chance": win_chance,
    }
