"""Saving and loading against playing, at the usual length of a game and at ten times that."""

import itertools
import random
import tempfile
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TypeVar

from timing import Runner, memory, race

import pickomino as pk
from pickomino import arena, records

Input = TypeVar("Input")

USUAL = 2_000  # Actions in a random game of four.
ENDLESS = pk.Rules(tiles={39: 1, 40: 1})  # Random play all but never wins these.


def play(seed: int, rules: pk.Rules, actions: int) -> pk.Game:
    game, rng = pk.new_game(4, seed=seed, rules=rules), random.Random(seed)
    for _ in range(actions):
        if game.is_terminal():
            break
        game = game.apply(rng.choice(game.legal_actions()))
    return game


def cycling(
    work: Callable[[Input], object], inputs: Iterable[tuple[Input, int]]
) -> Callable[[], int]:
    """A runner that works through many different games, and counts their plies."""
    upcoming = itertools.cycle(inputs)

    def run() -> int:
        argument, plies = next(upcoming)
        work(argument)
        return plies

    return run


def runners(rules: pk.Rules, actions: int) -> dict[str, Callable[[], int]]:
    play_seed = partial(play, rules=rules, actions=actions)
    games = list(map(play_seed, range(20)))
    found = {"play": cycling(play_seed, [(seed, game.ply) for seed, game in enumerate(games)])}
    for form in ("json", "text"):
        dump = partial(records.dumps, format=form)
        found[f"load {form}"] = cycling(records.loads, [(dump(game), game.ply) for game in games])
        found[f"save {form}"] = cycling(dump, [(game, game.ply) for game in games])
    return found


def write(games: list[pk.Game], count: int, path: Path) -> int:
    records.write(itertools.islice(itertools.cycle(games), count), path)
    return count


def read(path: Path) -> int:
    return sum(1 for _ in records.read(path))


def load(paths: list[Path]) -> int:
    return sum(1 for _ in map(records.load, paths))


def write_and_read(games: list[pk.Game], count: int, path: Path) -> int:
    write(games, count, path)
    return read(path)


def archives(folder: Path) -> None:
    print("Archives: time for a game as a multiple of load's, and peak memory by number of games")
    games = [arena.play(pk.new_game(2, seed=seed), ["greedy"] * 2) for seed in range(100)]
    for suffix in (".jsonl", ".txt", ".txt.gz"):
        singles = [folder / f"{seed}{suffix.removesuffix('.gz')}" for seed in range(len(games))]
        for game, path in zip(games, singles, strict=True):
            records.save(game, path)
        path = folder / f"archive{suffix}"
        write(games, len(games), path)
        tasks: dict[str, Runner] = {
            "load": partial(load, singles),
            "read": partial(read, path),
            "write": partial(write, games, len(games), path),
        }
        rates = race(tasks, seconds=2)
        print(f"  {suffix}: read {rates['load'] / rates['read']:.2f}x,", end=" ")
        print(f"write {rates['load'] / rates['write']:.2f}x")
    for count in (1_000, 10_000):
        _, _, peak = memory(partial(write_and_read, games, count, folder / "archive.txt.gz"))
        print(f"  {count:6,} games written and read: {peak / 1e6:.1f} MB")


def main() -> None:
    print("Records: time as a multiple of playing the game, and peak bytes a ply")
    for title, rules, actions in [
        ("whole standard games", pk.Rules(), 10 * USUAL),
        (f"endless games, {USUAL:,} actions", ENDLESS, USUAL),
        (f"endless games, {10 * USUAL:,} actions", ENDLESS, 10 * USUAL),
    ]:
        tasks = runners(rules, actions)
        rates = race(tasks, seconds=2)
        print(f"  {title}")
        for name, task in tasks.items():
            plies, _, peak = memory(task)
            print(f"    {name:10}{rates['play'] / rates[name]:5.2f}x {peak / plies:5.0f} bytes")
    with tempfile.TemporaryDirectory() as folder:
        archives(Path(folder))


if __name__ == "__main__":
    main()
