"""Measure random legal play against other engines, and the cost of an action as a game grows."""

import itertools
import random
from functools import partial

import chess
import pyspiel
from peers import PickominoEnvPlayer
from timing import Runner, memory, race

import pickomino as pk
from pickomino import wire

PIG = pyspiel.load_game("pig", {"players": 4})
rng = random.Random(0)
seeds = itertools.count()


def play_pickomino() -> int:
    """Play one random game, and return its number of actions. A roll and its throw are one."""
    game, actions = pk.new_game(4, seed=next(seeds)), 0
    while not game.is_terminal():
        game = game.apply(rng.choice(game.legal_actions()))
        actions += 1
    return actions


def play_chess() -> int:
    """Play one random game of chess, and return its number of moves."""
    board = chess.Board()
    while not board.is_game_over():
        board.push(rng.choice(list(board.legal_moves)))
    return len(board.move_stack)


def play_pig() -> int:
    """Play one random game of pig, and return its number of actions, without those of chance."""
    state, actions = PIG.new_initial_state(), 0
    while not state.is_terminal():
        actions += not state.is_chance_node()
        state.apply_action(rng.choice(state.legal_actions()))
    return actions


def endless_game(actions: int) -> pk.Game:
    """Return a game of so many actions. It never ends, since each player busts after one keep."""
    game = pk.new_game(4, seed=1)
    for _ in range(actions):
        game = game.apply(game.legal_actions()[0 if game.state.thrown else -1])
    assert not game.is_terminal()
    return game


def play_endless_game(actions: int) -> int:
    """Play so many actions of `endless_game`, and return their number."""
    endless_game(actions)
    return actions


def view_and_apply_runners(length: int) -> dict[str, Runner]:
    """Return two functions to time on the last 16 moments of a game of this length.

    One applies an action to each moment, and the other makes a view of each.
    """
    games = [endless_game(length)]
    games += [games[0].undo(back) for back in range(1, 16)]
    moves = [(game, game.legal_actions()[0]) for game in games]
    return {
        "apply": lambda: len([game.apply(action) for game, action in moves]),
        "view": lambda: len([wire.view(game, language="de") for game in games]),
    }


def main() -> None:
    peer = PickominoEnvPlayer(bots=3)
    rates = race(
        {
            "pickomino": play_pickomino,
            "python-chess": play_chess,
            # One keep there also rolls or stops, which are two actions here.
            "pickomino-env": lambda: 2 * peer.play(),
            "OpenSpiel pig (C++)": play_pig,
        }
    )
    print("Random legal play")
    for name, rate in rates.items():
        print(f"  {name:22}{rate:10,.0f} actions/s   ours is {rates['pickomino'] / rate:5.2f}x")

    print("Cost of an action as a game grows")
    sizes = (2_000, 20_000, 200_000)
    by_size = race({size: partial(play_endless_game, size) for size in sizes})
    for size in sizes:
        _, held, _ = memory(partial(endless_game, size))
        time = by_size[sizes[0]] / by_size[size]
        print(f"  {size:7,} actions: time {time:.2f}x, {held / size:.0f} bytes")

    print("A view, as a multiple of an apply")
    for size in (20, 200_000):
        rates = race(view_and_apply_runners(size), seconds=2)
        cost = rates["apply"] / rates["view"]
        print(f"  {size:7,} actions: {cost:.0f}x, {1e6 / rates['view']:.0f} microseconds")


if __name__ == "__main__":
    main()
