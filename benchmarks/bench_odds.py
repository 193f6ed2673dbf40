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
    """Return at least `count` distinct starts of turns, from games between `greedy` bots."""
    found: dict[pk.State, None] = {}
    seeds = itertools.count()
    while len(found) < count:
        game = arena.play(pk.new_game(players, seed=next(seeds), rules=rules), ["greedy"] * players)
        found |= dict.fromkeys(turn.before for turn in game.turns())
    return list(found)


def solving(solve: Callable[[Problem], object], problems: Iterable[Problem]) -> Runner:
    """Return a runner that solves the next of the problems at each call, round and round."""
    upcoming = itertools.cycle(problems)

    def run() -> int:
        solve(next(upcoming))
        return 1

    return run


def after_the_first_throw(starts: Iterable[pk.State]) -> list[pk.State]:
    """Return each start of a turn once its dice have been thrown, from fixed seeds."""
    return [
        pk.Game.from_state(start, seed=seed).apply(pk.Roll()).state
        for seed, start in enumerate(starts)
    ]


def reviewing(rules: pk.Rules) -> Runner:
    """Return a runner that reviews a game for two under these rules, and makes its page."""
    starts = [pk.new_game(2, rules=rules, seed=seed) for seed in range(20)]
    played = [arena.play(start, ["greedy"] * 2) for start in starts]
    return solving(lambda game: review.analyse(game).html(), played)


def first_call(solver: str, rules: pk.Rules) -> float:
    """Return the seconds that a solver takes for the first turn of a game."""
    start = time.perf_counter()
    SOLVERS[solver](pk.State.initial(4, rules=rules))
    return time.perf_counter() - start


def memory_with_full_caches(rules: pk.Rules) -> tuple[int, int]:
    """Return the bytes that the odds hold once their caches are full, and those at the peak."""
    states = positions(rules, 100)
    return memory(lambda: [odds.advise(state)[0].value for state in states])[1:]


def in_a_new_process(function: Callable[..., Result], *arguments: object) -> Result:
    """Call the function in a fresh interpreter, where nothing is cached, and return its result."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def compare(title: str, rules: pk.Rules) -> None:
    """Print the solver's speed, first call and memory under these rules, beside the baseline."""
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
    """Print the time of the odds, a hint and a review under each example of a house rule."""
    print("Odds under each example of a house rule, as a multiple of the plain solver's time")
    plain = solving(plain_solver.solve, positions(pk.Rules(), 100))
    examples = runpy.run_path(str(Path(__file__).parents[1] / "examples" / "house_rules.py"))
    for rules in examples["VARIANTS"]:
        # Each runner has its own third of the turns, so that none finds another's work cached.
        states = positions(rules, 300)
        thrown = after_the_first_throw(states)
        runners = {
            "value": solving(odds.value, states[::3]),
            "lead": solving(lambda state: odds.advise(state, "lead"), thrown[1::3]),
            "hint": solving(lambda state: odds.advise(state, "standing"), thrown[2::3]),
            "plain": plain,
        }
        rates = race(runners, 1)
        name, share = rules.house_rules[0].name, rates["plain"] / rates["value"]
        print(
            f"  {name}: {1000 / rates['value']:.1f} ms, {share:.3f}x; a hint"
            f" {1000 / rates['hint']:.1f} ms, {rates['lead'] / rates['hint']:.1f}x advice for lead"
        )
    with_rule = pk.Rules(house_rules=[examples["OneRethrow"]()])
    rates = race({"rule": reviewing(with_rule), "plain": reviewing(pk.Rules())}, 2)
    print(
        f"  the review of a game for two under one-rethrow, with its page:"
        f" {1000 / rates['rule']:.0f} ms, {rates['plain'] / rates['rule']:.1f}x a plain review"
    )


def beside_a_first_hint() -> tuple[float, float]:
    """Return the seconds of a first hint in a thread, and the longest that it holds up another."""
    game = pk.new_game(4, rules=pk.Rules(dice=12), seed=1).apply(pk.Roll())
    with ThreadPoolExecutor(1) as pool:
        times = [time.perf_counter()]
        hint = pool.submit(odds.advise, game, "win")
        while not hint.done():
            time.sleep(0.001)
            times.append(time.perf_counter())
    return times[-1] - times[0], max(b - a for a, b in itertools.pairwise(times))


def winning() -> None:
    """Print the time of winning chances, of advice and of a review, without house rules."""
    print("Winning chances, at tables not seen before")
    for players in (2, 4, 7):
        states = positions(pk.Rules(), 2000, players)
        thrown = after_the_first_throw(states)
        runners = {
            "value": solving(odds.value, states[::4]),
            "chances": solving(odds.win_chances, states[1::4]),
            "lead": solving(lambda state: odds.advise(state, "lead"), thrown[2::4]),
            "win": solving(lambda state: odds.advise(state, "win"), thrown[3::4]),
        }
        rates = race(runners, seconds=1.5)
        print(
            f"  {players} players: win_chances {1000 / rates['chances']:.2f} ms,"
            f" {rates['value'] / rates['chances']:.1f}x odds.value; advice for the lead"
            f" {1000 / rates['lead']:.2f} ms, to win {rates['lead'] / rates['win']:.1f}x that"
        )
    rate = race({"review": reviewing(pk.Rules())}, 2)["review"]
    print(f"  the review of a game for two, with its page: {1000 / rate:.0f} ms")


def games(seeds: Iterator[int], count: int, executor: Executor | None = None) -> Runner:
    """Return a runner that plays a tournament of `count` games of `turn_optimal` at each call."""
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
