"""A tournament on all cores. With --dask, it runs on a Dask cluster on this machine."""

import sys
from concurrent.futures import ProcessPoolExecutor

from pickomino import arena


def report(executor):
    result = arena.tournament(["turn_optimal", "greedy"], games=100, seed=1, executor=executor)
    for name, rate, (low, high) in zip(
        result.names, result.win_rates, result.intervals, strict=True
    ):
        print(f"{name}: {rate:.0%} ({low:.0%} to {high:.0%})")


if __name__ == "__main__":
    if "--dask" in sys.argv:
        from distributed import Client

        with Client(threads_per_worker=1, dashboard_address="127.0.0.1:0") as client:
            report(client.get_executor())
    else:
        with ProcessPoolExecutor() as pool:
            report(pool)
