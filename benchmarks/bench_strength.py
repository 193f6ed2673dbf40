"""How often each bot wins. Training draws no seeded dice, so it has seen none of these games."""

from concurrent.futures import ProcessPoolExecutor

from pickomino import arena

SEED = 2005
# A bot, its opponents, players and games. 4,200 games give every seat its share at any table.
MATCHES = [
    ("expert", "turn_optimal", 2, 20_000),
    *[("expert", "turn_optimal", players, 4_200) for players in (3, 4, 7)],
    ("turn_optimal", "greedy", 2, 4_200),
    ("greedy", "random", 2, 4_200),
]


def main():
    print("| bot | against | players | games | wins | 95% interval | fair share | unfinished |")
    print("|---|---|---|---|---|---|---|---|")
    with ProcessPoolExecutor() as pool:
        for bot, other, players, games in MATCHES:
            table = [bot] + [other] * (players - 1)
            result = arena.tournament(table, games=games, seed=SEED, executor=pool)
            low, high = result.intervals[0]
            print(
                f"| `{bot}` | `{other}` | {players} | {games:,} | {result.win_rates[0]:.1%}"
                f" | {low:.1%} to {high:.1%} | {1 / players:.1%} | {result.unfinished} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
