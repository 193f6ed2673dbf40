"""How fast the online table answers, on this machine's loopback address.

First it times moves at 100 tables with 300 open pages, beside the same at one table. Each table has
two people and a bot, and a page for each person and a watcher. People move about twice a second.

Then it times four things that must not slow a table down: a hundred earlier games, the list of a
thousand games, another table's first hint under 12 dice, and 2,000 watchers. Last, it times the
analysis board's answers beside a hint at a table, for the same positions.
"""

import asyncio
import json
import random
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import attrs
import httpx2
from websockets.asyncio.client import connect

from pickomino import records, rooms

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from helpers.web import Server, Table, Visitor, host_of, owner_of, store

SECONDS, THINKING = 20, 0.5


async def play_on_a_page(
    address: str,
    key: str,
    secret: str,
    client: httpx2.AsyncClient,
    sent: dict[int, float],
    delays: list[float],
) -> None:
    """Keep a page open, move at random, and add how long each move took to arrive to `delays`."""
    headers, rng = {"Authorization": f"Bearer {secret or 'none'}"}, random.Random(key + secret)
    async with connect(f"{address.replace('http', 'ws')}/api/rooms/{key}/live", proxy=None) as page:
        await page.send(json.dumps({"secret": secret, "language": "de", "answers_pulses": True}))
        seen = None
        async for text in page:
            view = json.loads(text)
            if not view:
                await page.send(json.dumps({"read": True}))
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


async def time_moves_at(address: str, tables: int) -> list[float]:
    """Play at that many tables, and return the seconds until each move reached a page, sorted."""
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
        pages += [
            play_on_a_page(address, key, secret, client, sent, delays)
            for secret in (host, guest, "")
        ]
    ended, running = await asyncio.wait(list(map(asyncio.create_task, pages)), timeout=SECONDS)
    assert not ended, [task.exception() for task in ended]
    for task in running:
        task.cancel()
    return sorted(delays)


def start_game_on_one_screen(client: httpx2.Client, rules: str) -> Visitor:
    """Start a game for two at a new table, and return its host, who has both seats."""
    host = host_of(client, rules=rules)
    host.ask("/seats", name="Bob")
    host.ask("/start")
    return host


def seconds_for_a_move(host: Visitor) -> float:
    """Make one move, in a new game if the last is over, and return how long the answer took."""
    if (view := host.view())["game"]["result"]:
        host.ask("/start")
        view = host.view()
    legal = view["game"]["legal_actions"]
    action = legal[0] if legal == ["roll", "bust"] else legal[-1]
    began = time.perf_counter()
    host.ask("/action", version=view["version"], action=action).raise_for_status()
    return time.perf_counter() - began


def table_after(games: int) -> Table:
    """Return a table that has had that many games. The secret "Ann" has both its seats."""
    room, rng, ann = rooms.Room(rules="quick"), random.Random(0), owner_of("Ann")
    room = room.join(ann, "Ann", now=0).join(ann, "Bob", now=0).hand_over(ann, now=0)
    while len(room.records) < 9:
        room = room.tick(now=0, rng=rng) if room.mover else room.start(ann, now=0)
    repeated = [
        attrs.evolve(room.records[number % 9], tags={"round": str(number + 1)})
        for number in range(games)
    ]
    room = attrs.evolve(room, records=tuple(repeated), games_started=games)
    return Table(room=room.take_back(ann, now=0))


def measure_list_of_games(folder: Path) -> None:
    tables = [table_after(5), table_after(995)]
    store(folder / "tables.sqlite", *tables)
    medians = []
    with Server(folder) as server:
        for table in tables:
            host, seconds = Visitor(server.client, table.key, "Ann"), []
            for _ in range(5):
                host.ask("/start")
                host.ask("/resign", seat=1)
                began = time.perf_counter()
                host.ask("/games").raise_for_status()
                seconds.append(time.perf_counter() - began)
            medians.append(statistics.median(seconds[1:]))
    print(
        f"The list after the 1,000th game: {1000 * medians[1]:.0f} ms"
        f" ({medians[1] / medians[0]:.1f}x after the 10th);"
        f" the first list after a restart takes {seconds[0]:.1f} s"
    )


def measure_late_game(folder: Path) -> None:
    store(folder / "tables.sqlite", table := table_after(99))
    with Server(folder) as server:
        hosts = (
            start_game_on_one_screen(server.client, "quick"),
            Visitor(server.client, table.key, "Ann"),
        )
        times = [[seconds_for_a_move(host) for host in hosts] for _ in range(150)]
    first, late = (statistics.median(each) for each in zip(*times, strict=True))
    print(f"A move in the 100th game: {1000 * late:.1f} ms ({late / first:.2f}x the first game)")


def measure_many_watchers() -> None:
    seconds = []
    for watchers in (2_000, 20_000):
        room, began = rooms.Room().join("a", "Ann", now=0), time.process_time()
        for number in range(watchers):
            room = room.visit(str(number), now=1)
        seconds.append(time.process_time() - began)
    print(
        f"2,000 watchers visit a room in {1000 * seconds[0]:.0f} ms;"
        f" ten times as many take {seconds[1] / seconds[0]:.1f}x"
    )


def measure_first_hint(folder: Path) -> None:
    with Server(folder) as server, ThreadPoolExecutor() as beside:
        thinker, other = (
            start_game_on_one_screen(server.client, each) for each in ("dice=12", "quick")
        )
        usual = statistics.median(seconds_for_a_move(other) for _ in range(20))
        hint, during = beside.submit(thinker.ask, "/hints"), [seconds_for_a_move(other)]
        while not hint.done():
            during.append(seconds_for_a_move(other))
        hint.result().raise_for_status()
    print(
        f"During the first hint under 12 dice, another table's slowest move takes"
        f" {1000 * max(during):.0f} ms ({max(during) / usual:.1f}x its usual one)"
    )


def measure_analysis_board(folder: Path) -> None:
    def seconds_to_ask(route: str, line: str) -> float:
        began = time.perf_counter()
        if route == "table":
            host.ask("/hints").raise_for_status()
        elif route.endswith("/hints"):
            server.client.get(route, params={"position": line}).raise_for_status()
        else:
            server.client.post(route, json={"position": line}).raise_for_status()
        return time.perf_counter() - began

    routes = ["table", "/api/analysis/hints", "/api/analysis"]
    seconds: dict[str, list[float]] = {route: [] for route in routes}
    with Server(folder) as server:
        host = start_game_on_one_screen(server.client, "standard")
        for number in range(150):
            seconds_for_a_move(host)
            game = records.loads(host.ask("/record").text)
            if game.is_terminal():
                continue
            line = records.dumps_state(game.state, format="text")
            # Whoever asks first about a turn fills the solver's cache, so they take turns at that.
            for route in routes if number % 2 else reversed(routes):
                seconds[route].append(seconds_to_ask(route, line))
    table, hints, position = (statistics.mean(seconds[route]) for route in routes)
    print(
        f"A hint at a table takes {1000 * table:.1f} ms. On the analysis board, hints take"
        f" {1000 * hints:.1f} ms ({hints / table:.2f}x), and the position with its moves"
        f" {1000 * position:.1f} ms ({position / table:.2f}x)"
    )


def measure_full_server() -> None:
    medians = []
    for tables in (1, 100):
        with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
            delays = asyncio.run(time_moves_at(server.address, tables))
        medians.append(statistics.median(delays))
        print(
            f"{tables} tables, {3 * tables} pages: {len(delays):,} moves seen after"
            f" {1000 * medians[-1]:.1f} ms ({medians[-1] / medians[0]:.1f}x one table);"
            f" 99% within {1000 * delays[len(delays) * 99 // 100]:.0f} ms,"
            f" all within {1000 * delays[-1]:.0f} ms"
        )


def main() -> None:
    measure_full_server()
    for measure in (
        measure_late_game,
        measure_list_of_games,
        measure_first_hint,
        measure_analysis_board,
    ):
        with tempfile.TemporaryDirectory() as folder:
            measure(Path(folder))
    measure_many_watchers()


if __name__ == "__main__":
    main()
