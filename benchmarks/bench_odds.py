"""The turn solver and the arena against a plain memoised solver."""

import itertools
import math
import multiprocessing
import runpy
import statistics
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

import plain_solver
from timing import Runner, memory, race

import pickomino as pk
from pickomino import arena, odds, review

Problem = TypeVar("Problem")
Result = TypeVar("Result")

TWELVE_DICE = pk.Rules(dice=12, tiles={tile: 1 + tile // 10 for tile in range(1, 61)})
SOLVERS: dict[str, Callable[[pk.State], float]] = {"ours": odds.value, "plain": plain_solver.solve}


def positions(rules: pk.Rules, count: int, players: int = 4) -> list[pk.State]:
    """Distinct tables at the start of a turn: far more than the solver's cache holds."""
    found: dict[pk.State, None] = {}
    seeds = itertools.count()
    while len(found) < count:
        game = arena.play(pk.new_game(players, seed=next(seeds), rules=rules), ["greedy"] * players)
        found |= dict.fromkeys(turn.before for turn in game.turns())
    return list(found)


def solving(solve: Callable[[Problem], object], problems: Iterable[Problem]) -> Runner:
    upcoming = itertools.cycle(problems)

    def run() -> int:
        solve(next(upcoming))
        return 1

    return run


def first_call(solver: str, rules: pk.Rules) -> float:
    start = time.perf_counter()
    SOLVERS[solver](pk.State.initial(4, rules=rules))
    return time.perf_counter() - start


def memory_with_full_caches(rules: pk.Rules) -> tuple[int, int]:
    states = positions(rules, 100)
    return memory(lambda: [odds.advise(state)[0].value for state in states])[1:]


def in_a_new_process(function: Callable[..., Result], *arguments: object) -> Result:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def compare(title: str, rules: pk.Rules) -> None:
    states = positions(rules, 5000)
    assert math.isclose(odds.value(states[20]), plain_solver.solve(states[20]))
    rates = race({name: solving(solve, states) for name, solve in SOLVERS.items()})
    first = {
        name: statistics.median(in_a_new_process(first_call, name, rules) for _ in range(3))
        for name in SOLVERS
    }
    held, peak = in_a_new_process(memory_with_full_caches, rules)
    print(title)
    print(f"  a new table: {1000 / rates['ours']:.2f} ms, {rates['ours'] / rates['plain']:.0f}x")
    print(f"  first call: {1000 * first['ours']:.0f} ms, {first['plain'] / first['ours']:.1f}x")
    print(f"  memory with full caches: {held / 1e6:.0f} MB, {peak / 1e6:.0f} MB at the peak")


def house_rules() -> None:
    print("Odds under each example of a house rule, as a multiple of the plain solver's time")
    plain = solving(plain_solver.solve, positions(pk.Rules(), 100))
    examples = runpy.run_path(str(Path(__file__).parents[1] / "examples" / "house_rules.py"))
    for rules in examples["VARIANTS"]:
        rates = race({"ours": solving(odds.value, positions(rules, 200)), "plain": plain}, 1.5)
        name, share = rules.house_rules[0].name, rates["plain"] / rates["ours"]
        print(f"  {name}: {1000 / rates['ours']:.1f} ms, {share:.3f}x")


def beside_a_first_hint() -> tuple[float, float]:
    """The seconds that it takes in a thread, and the longest that another thread is held up."""
    game = pk.new_game(4, rules=pk.Rules(dice=12), seed=1).apply(pk.Roll())
    with ThreadPoolExecutor(1) as pool:
        times = [time.perf_counter()]
        hint = pool.submit(odds.advise, game, "win")
        while not hint.done():
            time.sleep(0.001)
            times.append(time.perf_counter())
    return times[-1] - times[0], max(b - a for a, b in itertools.pairwise(times))


def winning() -> None:
    print("Winning chances, at tables not seen before")
    for players in (2, 4, 7):
        states = positions(pk.Rules(), 2000, players)
        thrown = [
            pk.Game.from_state(s, seed=n).apply(pk.Roll()).state for n, s in enumerate(states)
        ]
        runners = {
            "value": solving(odds.value, states),
            "chances": solving(odds.win_chances, states[::-1]),
            "lead": solving(lambda state: odds.advise(state, "lead"), thrown),
            "win": solving(lambda state: odds.advise(state, "win"), thrown),
        }
        rates = race(runners, seconds=1.5)
        print(
            f"  {players} players: win_chances {1000 / rates['chances']:.2f} ms,"
            f" {rates['value'] / rates['chances']:.1f}x odds.value; advice for the lead"
            f" {1000 / rates['lead']:.2f} ms, to win {rates['lead'] / rates['win']:.1f}x that"
        )
    played = [arena.play(pk.new_game(2, seed=seed), ["greedy"] * 2) for seed in range(20)]
    rate = race({"review": solving(lambda game: review.analyse(game).html(), played)}, 2)["review"]
    print(f"  the review of a game for two, with its page: {1000 / rate:.0f} ms")


def games(seeds: Iterator[int], count: int, executor: Executor | None = None) -> Runner:
    pair = ["turn_optimal"] * 2
    return lambda: arena.tournament(pair, games=count, seed=next(seeds), executor=executor).games


def main() -> None:
    compare("Odds: 8 dice, standard tiles, as a multiple of the plain solver's speed", pk.Rules())
    compare("Odds: 12 dice, 60 tiles", TWELVE_DICE)
    taken, pause = in_a_new_process(beside_a_first_hint)
    print(
        f"  the first hint, in a thread: {taken:.2f} s; others wait {1000 * pause:.0f} ms at most"
    )
    house_rules()
    winning()

    seeds, plain = itertools.count(), solving(plain_solver.solve, positions(pk.Rules(), 100))
    with ProcessPoolExecutor(2) as pool:
        rates = race({"plain": plain, 1: games(seeds, 200), 2: games(seeds, 200, pool)}, 10)
    print("Arena: turn_optimal against itself")
    print(f"  {rates[1] / rates['plain']:.1f} games while the plain solver does one turn")
    print(f"  {rates[1]:.0f} games/s, and {rates[2] / rates[1]:.2f}x that on two processes")


if __name__ == "__main__":
    main()
