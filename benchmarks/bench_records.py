"""Saving and loading against playing, at the usual length of a game and at ten times that."""

import itertools
import random
import tempfile
from pathlib import Path

from timing import memory, race

import pickomino as pk
from pickomino import arena, records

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


def archives(folder):
    print("Archives: time for a game as a multiple of load's, and peak memory by number of games")
    games = [arena.play(pk.new_game(2, seed=seed), ["greedy"] * 2) for seed in range(100)]
    for suffix in (".jsonl", ".txt", ".txt.gz"):
        singles = [folder / f"{seed}{suffix.removesuffix('.gz')}" for seed in range(len(games))]
        for game, path in zip(games, singles, strict=True):
            records.save(game, path)
        path = folder / f"archive{suffix}"

        def write(count, path=path):
            records.write(itertools.islice(itertools.cycle(games), count), path)
            return count

        def read(path=path):
            return sum(1 for _ in records.read(path))

        load = lambda singles=singles: sum(1 for _ in map(records.load, singles))  # noqa: E731
        write(len(games))
        rates = race({"load": load, "read": read, "write": lambda: write(len(games))}, seconds=2)
        print(f"  {suffix}: read {rates['load'] / rates['read']:.2f}x,", end=" ")
        print(f"write {rates['load'] / rates['write']:.2f}x")
    for count in (1_000, 10_000):
        _, _, peak = memory(lambda count=count: write(count) and read())
        print(f"  {count:6,} games written and read: {peak / 1e6:.1f} MB")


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
    with tempfile.TemporaryDirectory() as folder:
        archives(Path(folder))


if __name__ == "__main__":
    main()
