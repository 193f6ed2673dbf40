"""Saving and loading against playing, at the usual length of a game and at ten times that."""

import csv
import itertools
import random
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TypeVar

import openpyxl
from timing import Runner, memory, race

import pickomino as pk
from pickomino import arena, records

Input = TypeVar("Input")

USUAL = 2_000  # Actions in a random game of four.
SEASON = 100  # Games in a club's usual spreadsheet.
ENDLESS = pk.Rules(tiles={39: 1, 40: 1})  # Random play all but never wins these.
# Files of any length: their first lines, a row, and how often the smaller size repeats it.
GROWING = {
    'rows like a",b,"c, to 320 KB': ("name,move\n", 'a",b,"c\n', 4_000),
    "players: 1,1,1,... to 10 KB": ("players: ", "1,", 490),
    "a row for each player, to 100,000 rows": (
        "game,name,worms\n",
        "{0},Ann,8\n{0},Bob,5\n{0},Cy,3\n{0},Dee,9\n",
        2_500,
    ),
    "a row for each game, to 100,000 rows": ("game,Ann,Bob,Cy\n", "{0},8,5,3\n", 10_000),
}
# Linux alone tells the peak of a process without that of its parent.
STATS = """
import re, sys
from pickomino import cli
cli.main(["stats", sys.argv[1]])
print(re.search("VmHWM.*", open("/proc/self/status").read())[0])
"""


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
    """Return a runner that works through many different games, and counts their plies."""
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
    records.write(itertools.islice(itertools.cycle(games), count), path, overwrite=True)
    return count


def read(path: Path) -> int:
    return sum(1 for _ in records.read(path))


def scan(path: Path, *wanted: str) -> int:
    return len([[getattr(entry, name) for name in wanted] for entry in records.scan(path)])


def load(paths: list[Path]) -> int:
    return sum(1 for _ in map(records.load, paths))


def write_and_read(games: list[pk.Game], count: int, path: Path) -> int:
    write(games, count, path)
    return read(path)


def archives(folder: Path) -> None:
    print("Archives: time for a game as a multiple of load's, and peak memory by number of games")
    # More games than the reader's caches hold, or reading them again would flatter it.
    games = [arena.play(pk.new_game(2, seed=seed), ["greedy"] * 2) for seed in range(300)]
    for suffix in (".jsonl", ".txt", ".txt.gz"):
        singles = [folder / f"{seed}{suffix.removesuffix('.gz')}" for seed in range(len(games))]
        for game, path in zip(games, singles, strict=True):
            records.save(game, path)
        path = folder / f"archive{suffix}"
        write(games, len(games), path)
        tasks: dict[str, Runner] = {
            "load": partial(load, singles),
            "read": partial(read, path),
            "names": partial(scan, path, "names"),
            "tags too": partial(scan, path, "names", "tags"),
            "write": partial(write, games, len(games), path),
        }
        rates = race(tasks, seconds=2)
        print(f"  {suffix}: read {rates['load'] / rates['read']:.2f}x,", end=" ")
        for name in ("names", "tags too"):
            print(f"scan for {name} {rates[name] / rates['read']:.1f} times as fast,", end=" ")
        print(f"write {rates['load'] / rates['write']:.2f}x")
    for count in (1_000, 10_000):
        _, _, peak = memory(partial(write_and_read, games, count, folder / "archive.txt.gz"))
        print(f"  {count:6,} games written and read: {peak / 1e6:.1f} MB")


def replay(start_and_actions: tuple[pk.Game, list[pk.Action]]) -> pk.Game:
    game, actions = start_and_actions
    for action in actions:
        game = game.apply(action)
    return game


def typed_sheet(game: pk.Game) -> str:
    turns = (f"{t.number}. {game.names[t.player]}: {t.actions[-1]}" for t in game.turns())
    return "\n".join([f"players: {', '.join(game.names)}", *turns])


def against_replaying() -> None:
    print("Loading: time as a multiple of applying the same game's actions, with all its dice")
    names = ["Ann", "Bob", "Cy", "Dee"]
    games = [arena.play(pk.new_game(names, seed=seed), ["greedy"] * 4) for seed in range(50)]
    played: list[tuple[tuple[pk.Game, list[pk.Action]], int]] = [
        ((game.at(0), [each for each in game.history if not isinstance(each, pk.Throw)]), game.ply)
        for game in games
    ]
    forms: dict[str, Callable[[pk.Game], str]] = {
        "JSON": records.dumps,
        "text": partial(records.dumps, format="text"),
        "typed score sheet": typed_sheet,
    }
    tasks = {
        name: cycling(records.loads, [(form(game), game.ply) for game in games])
        for name, form in forms.items()
    }
    rates = race({"replay": cycling(replay, played), **tasks}, seconds=2)
    for name in forms:
        print(f"  {name:18}{rates['replay'] / rates[name]:5.2f}x")


def lines_of_scores_against_csv(folder: Path) -> None:
    print("Noted results among changing players: time for a game as a multiple of CSV's")
    rng = random.Random(1)
    club = ["".join(letters).title() for letters in itertools.product("bdlmn", "aeiou", "rs")]
    for count in (200, 2_000):
        games = [
            [(name, rng.randrange(10)) for name in rng.sample(club, rng.randint(2, 4))]
            for _ in range(count)
        ]
        lists = [", ".join(f"{name} {worms}" for name, worms in game) for game in games]
        rows = [f"{n},{name},{worms}" for n, game in enumerate(games) for name, worms in game]
        files = {
            "CSV": ["game,name,worms", *rows],
            "scores:": [f"scores: {each}" for each in lists],
            "dated": [f"12.7. {each}" for each in lists],
        }
        tasks: dict[str, Runner] = {}
        for number, (name, lines) in enumerate(files.items()):
            path = folder / f"results-{number}.txt"
            path.write_text("\n".join(lines), "utf-8")
            tasks[name] = partial(read, path)
        rates = race(tasks, seconds=2)
        ratios = (f"{name} {rates['CSV'] / rates[name]:.2f}x" for name in ("scores:", "dated"))
        print(f"  {count:5,} games: {', '.join(ratios)}")


def grids_by_shape(count: int) -> dict[str, list[list[object]]]:
    """Return one season of that many games among four, laid out in each shape of spreadsheet."""
    rng, names = random.Random(2), ["Ann", "Bob", "Cy", "Dee"]
    games = {n: {name: rng.randrange(10) for name in names} for n in range(1, count + 1)}
    pairs = [label for seat in range(1, 5) for label in (f"Player {seat}", f"Score {seat}")]
    return {
        "a row for each player": [
            ["game", "name", "worms"],
            *([n, name, worms] for n, game in games.items() for name, worms in game.items()),
        ],
        "pairs of name and worms": [
            ["game", *pairs],
            *([n, *itertools.chain(*game.items())] for n, game in games.items()),
        ],
        "a list in one cell": [
            ["game", "result"],
            *(
                [n, ", ".join(f"{name} {worms}" for name, worms in game.items())]
                for n, game in games.items()
            ),
        ],
        "a column for each player": [
            ["game", *names],
            *(list[object]([n, *game.values()]) for n, game in games.items()),
        ],
        "a column for each game": [
            ["name", *(f"Game {n}" for n in games)],
            *([name, *(game[name] for game in games.values())] for name in names),
        ],
    }


def write_spreadsheet(grid: list[list[object]], path: Path) -> None:
    if path.suffix == ".csv":
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(grid)
        return
    workbook = openpyxl.Workbook(write_only=True)
    sheet = workbook.create_sheet()
    for row in grid:
        sheet.append(row)
    workbook.save(path)


def shapes_of_spreadsheets(folder: Path) -> None:
    print(f"Spreadsheets of {SEASON} and {10 * SEASON} games: time for a game as a multiple of")
    print("reading the same games as JSON")
    grids = {count: grids_by_shape(count) for count in (SEASON, 10 * SEASON)}
    tasks: dict[tuple[str, str, int], Runner] = {}
    for count, by_shape in grids.items():
        for (shape, grid), suffix in itertools.product(by_shape.items(), (".csv", ".xlsx")):
            path = folder / f"{shape} {count}{suffix}"
            write_spreadsheet(grid, path)
            if read(path) != count:
                raise SystemExit(f"{path.name} does not give its {count} games")
            tasks[shape, suffix, count] = partial(read, path)
        records.write(records.read(path), as_json := folder / f"season {count}.jsonl")
        tasks["JSON", ".jsonl", count] = partial(read, as_json)
    rates = race(tasks, seconds=0.5)
    for shape in grids[SEASON]:
        print(f"  {shape:26}", end="")
        for suffix in (".csv", ".xlsx"):
            usual, large = (rates["JSON", ".jsonl", n] / rates[shape, suffix, n] for n in grids)
            print(f"  {suffix} {usual:.2f}x and {large:.2f}x", end="")
        print()


def stats_on_faulty_games(folder: Path) -> None:
    print("pickomino stats on faulty games: the process's peak memory")
    path = folder / "faulty.txt"
    for count in (1_000, 100_000):
        path.write_text("players: Ann, Bob\n1. take 24\n2. steal 25\n\n" * count, "utf-8")
        command = [sys.executable, "-c", STATS, str(path)]
        run = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, check=True)
        print(f"  {count:7,} games: {int(run.stdout.split()[-2]) / 1024:.0f} MB")


def by_size(folder: Path) -> None:
    print("Ten times the input: time as a multiple, and peak memory for both sizes")
    for title, (head, row, count) in GROWING.items():
        seconds, peaks, path = [], [], folder / "growing.csv"
        for rows in (count, 10 * count):
            path.write_text(head + "".join(map(row.format, range(rows))), "utf-8")
            seconds.append(seconds_to_read(path))
            peaks.append(f"{memory(partial(scan_through, path))[2] / 1e6:.1f}")
        print(f"  {title:42}{seconds[1] / seconds[0]:5.1f}x, {' and '.join(peaks)} MB")


def scan_through(path: Path) -> None:
    deque(records.scan(path), maxlen=0)


def seconds_to_read(path: Path) -> float:
    start, runs = time.process_time(), 0
    while (taken := time.process_time() - start) < 0.5:
        deque(records.read(path, on_error=lambda error: None), maxlen=0)
        runs += 1
    return taken / runs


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
        against_replaying()
        archives(Path(folder))
        lines_of_scores_against_csv(Path(folder))
        shapes_of_spreadsheets(Path(folder))
        by_size(Path(folder))
        if sys.platform == "linux":
            stats_on_faulty_games(Path(folder))


if __name__ == "__main__":
    main()
