"""How often each bot wins. Training draws no seeded dice, so it has seen none of these games."""

from concurrent.futures import ProcessPoolExecutor

from pickomino import arena

SEED = 2005
GAMES = 20_000
MATCHES = [
    ("greedy", "random", 2),
    ("turn_optimal", "greedy", 2),
    ("expert", "greedy", 2),
    *[("expert", "turn_optimal", players) for players in range(2, 8)],
]


def main():
    print("| bot | against | players | wins | 95% interval | fair share | unfinished |")
    print("|---|---|---|---|---|---|---|")
    with ProcessPoolExecutor() as pool:
        for bot, other, players in MATCHES:
            table = [bot] + [other] * (players - 1)
            result = arena.tournament(table, games=GAMES, seed=SEED, executor=pool)
            low, high = result.intervals[0]
            print(
                f"| `{bot}` | `{other}` | {players} | {result.win_rates[0]:.1%}"
                f" | {low:.1%} to {high:.1%} | {1 / players:.1%} | {result.unfinished} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
