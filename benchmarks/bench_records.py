"""Saving and loading against playing, at the usual length of a game and at ten times that."""

import itertools
import random

from timing import memory, race

import pickomino as pk
from pickomino import records

USUAL = 2_000  # Actions in a random game of four.
ENDLESS = pk.Rules(tiles={39: 1, 40: 1})  # Random play all but never wins these.


def play(seed, rules, actions):
    game, rng = pk.new_game(4, seed=seed, rules=rules), random.Random(seed)
    for _ in range(actions):
        if game.is_terminal():
            break
        game = game.apply(rng.choice(game.legal_actions()))
    return game


def cycling(work, inputs):
    """A runner that works through many different games, and counts their plies."""
    upcoming = itertools.cycle(inputs)

    def run():
        argument, plies = next(upcoming)
        work(argument)
        return plies

    return run


def runners(*setting):
    games = {seed: play(seed, *setting) for seed in range(20)}
    found = {"play": cycling(lambda s: play(s, *setting), [(s, g.ply) for s, g in games.items()])}
    for form in ("json", "text"):
        texts = [(records.dumps(game, format=form), game.ply) for game in games.values()]
        found[f"load {form}"] = cycling(records.loads, texts)
        found[f"save {form}"] = cycling(
            lambda game, form=form: records.dumps(game, format=form),
            [(game, game.ply) for game in games.values()],
        )
    return found


def main():
    print("Records: time as a multiple of playing the game, and peak bytes a ply")
    for title, *setting in [
        ("whole standard games", "standard", 10 * USUAL),
        (f"endless games, {USUAL:,} actions", ENDLESS, USUAL),
        (f"endless games, {10 * USUAL:,} actions", ENDLESS, 10 * USUAL),
    ]:
        tasks = runners(*setting)
        rates = race(tasks, seconds=2)
        print(f"  {title}")
        for name, task in tasks.items():
            plies, _, peak = memory(task)
            print(f"    {name:10}{rates['play'] / rates[name]:5.2f}x {peak / plies:5.0f} bytes")


if __name__ == "__main__":
    main()
