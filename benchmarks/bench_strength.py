"""How often each bot wins. Training draws no seeded dice, so it has seen none of these games."""

import argparse
from concurrent.futures import ProcessPoolExecutor

import pickomino as pk
from pickomino import arena

SEED = 2005
# A bot, its opponents, the rules, players and games. 4,200 games give every seat its share.
MATCHES = [
    *[("expert", "turn_optimal", preset, 2, 20_000) for preset in pk.PRESETS],
    *[("expert", "turn_optimal", "standard", players, 4_200) for players in (3, 4, 7)],
    ("turn_optimal", "greedy", "standard", 2, 4_200),
    ("greedy", "random", "standard", 2, 4_200),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", type=int, default=range(len(MATCHES)), help="from 0")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    print("| bot | against | rules | players | games | wins | interval | fair share | unfinished |")
    print("|---|---|---|---|---|---|---|---|---|")
    with ProcessPoolExecutor(options.jobs) as pool:
        for bot, other, rules, players, games in map(MATCHES.__getitem__, options.rows):
            table = [bot] + [other] * (players - 1)
            result = arena.tournament(table, games=games, seed=SEED, rules=rules, executor=pool)
            low, high = result.intervals[0]
            print(
                f"| `{bot}` | `{other}` | `{rules}` | {players} | {games:,}"
                f" | {result.win_rates[0]:.1%} | {low:.1%} to {high:.1%} | {1 / players:.1%}"
                f" | {result.unfinished} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
