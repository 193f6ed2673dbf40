"""The online table with 100 tables and 300 open pages, on this machine's loopback address.

Each table has two people and a bot, and a page for each person and for a watcher. People move
about twice a second. The same is measured with one table first, as the peer.
"""

import asyncio
import json
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

import httpx2
from websockets.asyncio.client import connect

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from helpers.web import Server

SECONDS, THINKING = 20, 0.5


async def sit(
    address: str,
    key: str,
    secret: str,
    client: httpx2.AsyncClient,
    sent: dict[int, float],
    delays: list[float],
) -> None:
    """One page. It notes how long each person's move took to reach it."""
    headers, rng = {"Authorization": f"Bearer {secret or 'none'}"}, random.Random(key + secret)
    async with connect(f"{address.replace('http', 'ws')}/api/rooms/{key}/live", proxy=None) as page:
        await page.send(json.dumps({"secret": secret, "language": "de"}))
        seen = None
        async for text in page:
            view = json.loads(text)
            if not view or view["version"] == seen:
                continue
            seen = view["version"]
            if seen in sent:
                delays.append(time.perf_counter() - sent[seen])
            if view["is_your_turn"]:
                await asyncio.sleep(rng.uniform(0, 2 * THINKING))
                move = {"version": seen, "action": rng.choice(view["game"]["legal_actions"])}
                sent[seen + 1] = time.perf_counter()
                answer = await client.post(f"/api/rooms/{key}/action", json=move, headers=headers)
                answer.raise_for_status()


async def load(address: str, tables: int) -> list[float]:
    delays: list[float] = []
    pages = []
    for _ in range(tables):
        client = httpx2.AsyncClient(base_url=address, trust_env=False, verify=False)
        opened = await client.post(
            "/api/rooms", json={"name": "A", "rules": "quick", "hints": True}
        )
        key, host = opened.json().values()
        room, as_host = f"/api/rooms/{key}", {"Authorization": f"Bearer {host}"}
        guest = (await client.post(f"{room}/seats", json={"name": "B"})).json()["secret"]
        await client.post(f"{room}/bots", json={"bot": "expert"}, headers=as_host)
        await client.post(f"{room}/start", json={}, headers=as_host)
        sent: dict[int, float] = {}
        pages += [sit(address, key, secret, client, sent, delays) for secret in (host, guest, "")]
    ended, running = await asyncio.wait(list(map(asyncio.create_task, pages)), timeout=SECONDS)
    assert not ended, [task.exception() for task in ended]
    for task in running:
        task.cancel()
    return sorted(delays)


def main() -> None:
    medians = []
    for tables in (1, 100):
        with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
            delays = asyncio.run(load(server.address, tables))
        medians.append(statistics.median(delays))
        print(
            f"{tables} tables, {3 * tables} pages: {len(delays):,} moves seen after"
            f" {1000 * medians[-1]:.1f} ms ({medians[-1] / medians[0]:.1f}x one table);"
            f" 99% within {1000 * delays[len(delays) * 99 // 100]:.0f} ms,"
            f" all within {1000 * delays[-1]:.0f} ms"
        )


if __name__ == "__main__":
    main()
