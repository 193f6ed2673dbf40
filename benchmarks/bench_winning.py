"""How true the winning chances are, on games and tile sets that training never saw."""

import argparse
import random
from concurrent.futures import Executor, ProcessPoolExecutor

import attrs
import exact_games
import numpy as np
import saved_rethrow
from numpy.typing import NDArray

import pickomino as pk
from pickomino import arena, bots, odds, review

TABLES = [*[(preset, 2, 800) for preset in pk.PRESETS], ("standard", 4, 500), ("standard", 7, 300)]
# Training skips every tile set whose numbers add up to a multiple of 5.
SMALL_GAMES = [
    (preset, 8, {tile: pk.Rules().worms(tile) for tile in tiles})
    for preset, tiles in [
        ("standard", (21, 25, 29)),
        ("standard", (22, 23, 26, 29)),
        ("standard", (21, 22, 23, 25, 29)),
        ("quick", (21, 24, 27, 33)),
        ("quick", (21, 23, 25, 27, 29)),
        ("brettspielwelt", (21, 24, 25, 30)),
        ("brettspielwelt-quick", (22, 25, 28)),
        ("jesta", (21, 22, 26, 31)),
    ]
]
SMALL_GAMES += [("standard", 3, {8: 1, 10: 2, 12: 3}), ("quick", 4, {10: 1, 12: 1, 13: 2, 15: 3})]


def forecasts(preset: str, players: int, seed: int) -> list[NDArray[np.number]]:
    """Play one game of `expert` against itself, and sort its forecasts into ten bins.

    Return three arrays by bin: the count of forecasts, their sum, and the sum of the real results.
    """
    game, predictions = pk.new_game(players, rules=preset, seed=seed), []
    rng = random.Random(seed)
    while not game.is_terminal():
        if not (game.state.kept or game.state.thrown):
            predictions.append(odds.win_chances(game.state))
        game = game.apply(bots.expert(game.state, rng))
    chances, results = (
        np.ravel(predictions),
        np.tile(odds.win_chances(game.state), len(predictions)),
    )
    tenths = np.minimum(chances * 10, 9).astype(int)
    return [np.bincount(tenths, weights, 10) for weights in (None, chances, results)]


def calibration(pool: Executor) -> None:
    """Print how far the forecasts are from the results of real games."""
    print("| rules | players | games | largest gap | largest gap beyond sampling error |")
    for preset, players, games in TABLES:
        jobs = pool.map(forecasts, [preset] * games, [players] * games, range(games), chunksize=50)
        counts, predicted, won = np.transpose(list(jobs), (1, 0, 2))
        total = np.maximum(counts.sum(axis=0), 1)
        gaps = (won - predicted).sum(axis=0) / total
        # One game's forecasts share its result, so the game is the unit of sampling.
        errors = np.sqrt((((won - predicted) - gaps * counts) ** 2).sum(axis=0)) / total
        beyond = max(0, (np.abs(gaps) - 1.96 * errors).max())
        print(
            f"| `{preset}` | {players} | {games:,} | {np.abs(gaps).max():.3f} | {beyond:.3f} |",
            flush=True,
        )


def errors_in(preset: str, dice: int, tiles: dict[int, int]) -> list[float]:
    """Return the error of the estimate in each position of a small game that is solved exactly."""
    assert sum(tiles) % 5 == 0
    exact = exact_games.solve(attrs.evolve(pk.PRESETS[preset], dice=dice, tiles=tiles))
    return [abs(odds.win_chances(state)[0] - chance) for state, chance in exact.items()]


def exactness(pool: Executor) -> None:
    """Print how far the estimates are from the exact chances of small games."""
    print("| rules | dice | tiles | positions | mean error | largest |")
    found = pool.map(errors_in, *zip(*SMALL_GAMES, strict=True))
    for (preset, dice, tiles), errors in zip(SMALL_GAMES, found, strict=True):
        print(
            f"| `{preset}` | {dice} | {' '.join(map(str, tiles))} | {len(errors):,}"
            f" | {np.mean(errors):.3f} | {max(errors):.3f} |",
            flush=True,
        )


def result_less_luck(preset: str, seed: int) -> float:
    """Play `expert` against `turn_optimal` once, and return its result less its net luck."""
    seat, table = seed % 2, ["expert", "turn_optimal"]
    game = arena.play(pk.new_game(2, rules=preset, seed=seed), table[::-1] if seat else table)
    report = review.analyse(game)
    # Luck averages zero, so taking it out leaves the mean as it is and cuts the noise.
    return report.chances[-1][seat] - report.players[seat].net_luck


def edge(pool: Executor) -> None:
    """Print how often `expert` beats `turn_optimal`, with the luck of the dice taken out."""
    games = 600
    print("| rules | games | expert's wins against turn_optimal, luck taken out | 95% interval |")
    for preset in pk.PRESETS:
        results = np.array(list(pool.map(result_less_luck, [preset] * games, range(games))))
        pairs = results.reshape(-1, 2).mean(axis=1)  # Each has one game in either seat.
        mean, margin = pairs.mean(), 1.96 * pairs.std() / len(pairs) ** 0.5
        print(
            f"| `{preset}` | {games:,} | {mean:.1%} | {mean - margin:.1%} to {mean + margin:.1%} |",
            flush=True,
        )


def worth(pool: Executor) -> None:
    """Print how often `expert` wins under `one-rethrow` against itself without the rule's worth."""
    games = 600
    results = np.array(list(pool.map(saved_rethrow.play, range(games), chunksize=20)), float)
    pairs = results.reshape(games // 2, 2, -1).mean(axis=1)  # Each has one game in either seat.
    means, margins = pairs.mean(axis=0), 1.96 * pairs.std(axis=0) / len(pairs) ** 0.5
    figures = [
        "wins with the worth",
        "wins with the worth, luck taken out",
        "re-throw spent in the first turn, with the worth",
        "re-throw spent in the first turn, without it",
    ]
    print(f"| `one-rethrow` | share of {games} games | 95% interval |")
    for figure, mean, margin in zip(figures, means, margins, strict=True):
        print(f"| {figure} | {mean:.1%} | {mean - margin:.1%} to {mean + margin:.1%} |", flush=True)


def main() -> None:
    parts = {"exactness": exactness, "calibration": calibration, "edge": edge, "worth": worth}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    with ProcessPoolExecutor(options.jobs) as pool:
        for name in [options.only] if options.only else parts:
            parts[name](pool)


if __name__ == "__main__":
    main()
