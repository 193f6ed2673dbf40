"""An evening at the online table: its games, its clock, and its place among the other tables."""

import io
import json
import re
import threading
import time

import pytest

import pickomino as pk
from pickomino import odds, records, wire
from pickomino.web import _evening_routes, _hall, _limits, _live_table

from helpers.web import Visitor, client_of, host_of, refusal, seated_at, until

SECRET = "s" * 22


def game_for_two(web, limit=None):
    ann = host_of(web)
    bob = ann.invite("Bob")
    ann.ask("/turn-limit", seconds=limit)
    ann.ask("/start")
    return ann, bob


def downloaded(visitor):
    return list(records.read(io.BytesIO(visitor.ask("/records").content)))


def test_one_download_has_every_finished_game_dated_and_without_seeds(tmp_path):
    dates = {time.strftime("%Y-%m-%d")}
    with client_of(tmp_path / "data") as web:
        ann, bob = game_for_two(web)
        assert ann.refusal("/records") == (409, "not_over")
        for loser, seat in [(bob, 2), (ann, 1), (bob, 2)]:
            loser.ask("/resign", seat=seat)
            ann.ask("/start")
        other, _ = game_for_two(web)
        other.ask("/resign", seat=1)
        names = [each.ask("/records").headers["Content-Disposition"] for each in (ann, other)]
    with client_of(tmp_path / "data") as web:
        games = downloaded(Visitor(web, ann.key))
    dates.add(time.strftime("%Y-%m-%d"))
    assert [(each.tags["round"], each.result.winners(), each.game.seed) for each in games] == [
        ("1", (0,), None),
        ("2", (1,), None),
        ("3", (0,), None),
    ]
    assert {each.tags["date"] for each in games} <= dates
    assert re.fullmatch(
        rf"attachment; filename=pickomino-{games[-1].tags['date']}-\w+\.txt", names[0]
    )
    assert names[0] != names[1]


def test_stats_on_the_download_gives_the_tables_standings(web, command):
    ann = host_of(web, rules="dice=4, tiles=6:1 9:2 12:3, flip_without_return=true")
    bob, _ = ann.invite("Bob"), ann.ask("/bots", bot="greedy")
    for games in (1, 2):
        ann.ask("/start")
        ann.ask("/hand-over", seat=1, bot="random")
        bob.ask("/resign", seat=2)
        until(lambda games=games: ann.view()["games_finished"] == games)
        ann.ask("/hand-over", seat=1, bot=None)
    code, printed, _ = command("stats", "-", "--json", stdin=ann.ask("/records").content)
    standings = ann.ask("/games").json()["standings"]
    rows = json.loads(printed)["players"]
    assert [{key: row[key] for key in standings[0]} for row in rows] == standings
    assert (code, rows[-1]["name"], rows[-1]["mean_place"]) == (0, "Bob", 3)


def test_a_move_writes_as_much_in_a_late_game_as_in_the_first(web, monkeypatch):
    ann, bob = game_for_two(web)
    written, sizes = [], []
    web.hall._store._database.set_trace_callback(written.append)
    for _ in range(30):
        written.clear()
        (ann if ann.view()["is_your_turn"] else bob).move("roll")
        sizes.append(len("".join(written)))
        bob.ask("/resign", seat=2)
        ann.ask("/start")
    assert max(sizes[10:]) < 1.05 * sizes[10]  # By then, the room holds all the news that it will.
    assert len(downloaded(ann)) == 30
    monkeypatch.setattr(_limits, "MAX_GAMES_AT_A_TABLE", 31)
    bob.ask("/resign", seat=2)
    assert ann.refusal("/start") == (429, "too_many_games")


def test_the_winner_of_a_last_move_is_the_records_before_and_after_it(web):
    state = pk.State.setup([[], [22], [36]], grill=[21], kept="WWWW1")
    ann = seated_at(web, pk.Game.from_state(state, names=["Ann", "Bob", "Dan"]))
    Visitor(web, ann.key, "Dan").ask("/resign", seat=3)
    foretold = ann.view()["endings"]["take 21"][-1]
    ann.move("take 21")
    seen = ann.view()["game"]
    assert foretold == seen["events"][-1]
    assert foretold["text"] == "Bob wins with 1 worm: the highest tile breaks the tie"
    assert (seen["winners"], seen["result"]["places"]) == ([1], [2, 1, 3])
    assert downloaded(ann)[0].result.places == (2, 1, 3)


def test_joining_is_for_the_next_game_and_only_one_who_left_can_return(web):
    ann = host_of(web)
    bob, cy = ann.invite("Bob"), ann.invite("Cy")
    ann.ask("/start")
    bob.ask("/leave", seat=2)
    ann.ask("/leave", seat=3)
    for guest, name in [(bob, "Bob"), (cy, "Cy")]:
        guest.ask("/seats", name=name, secret=guest.secret)
        assert [seat["is_playing"] for seat in guest.view()["seats"] if seat["is_yours"]] == [False]
    assert cy.refusal("/return", seat=3) == (409, "seat_given_up")
    assert cy.refusal("/return", seat=2) == (403, "not_your_seat")
    assert cy.refusal("/return", seat=9) == (404, "no_such_seat")
    assert bob.refusal("/return", seat=2) == bob.refusal("/return", seat=2) == (200, None)
    assert [(seat["id"], seat["bot"]) for seat in bob.view()["seats"] if seat["is_yours"]] == [
        (2, None)
    ]


def test_a_start_with_rules_has_those_rules_or_does_not_happen(web):
    ann = host_of(web)
    assert ann.refusal("/start", rules="jesta") == (409, "too_few_players")
    ann.invite("Bob")
    assert ann.refusal("/start", rules="dice=99") == (422, "bad_value")
    assert (ann.view()["rules"], ann.view()["game"]) == ("quick", None)
    ann.ask("/start", rules="jesta")
    assert web.hall.get(ann.key).game.state.rules == pk.PRESETS["jesta"]


@pytest.mark.parametrize("header", [None, "", "Bearer", "Bearer null", f"Basic {SECRET}"])
def test_without_a_secret_one_only_watches(tmp_path, header):
    with client_of(tmp_path / "data", away_after=0.001) as web:
        ann = host_of(web)
        for _ in range(6):
            ann.ask("/bots", bot="greedy")
        time.sleep(0.002)
        before, headers = web.hall.get(ann.key), {} if header is None else {"Authorization": header}
        for route, message in [("leave", {"seat": 1}), ("pace", {"fast": True}), ("start", {})]:
            assert refusal(web.post(f"{ann.url}/{route}", json=message, headers=headers))[0] == 403
        watcher = Visitor(web, ann.key, (header or "").partition("Bearer ")[2])
        with watcher.page() as page:
            assert not watcher.hello(page)["is_host"]
        assert not web.get(ann.url, headers=headers).json()["is_host"]
        assert web.hall.get(ann.key) == before
        assert Visitor(web, ann.key, SECRET).refusal("/leave", seat=2) == (200, None)


def test_the_clock_stands_once_the_last_players_page_has_closed(web, monkeypatch):
    monkeypatch.setattr(_live_table, "_CLOCK_STEP", 0.01)
    ann, bob = game_for_two(web, limit=600)
    watcher = Visitor(web, ann.key)
    with watcher.page() as gallery:
        watcher.hello(gallery)
        with bob.page() as page:
            assert not bob.hello(page)["is_paused"]
        while not (seen := gallery.receive_json()).get("is_paused"):
            pass
        assert watcher.view()["seconds_left"] == seen["seconds_left"]
    assert not ann.view()["is_paused"]


def test_the_clock_stands_when_the_programs_at_a_table_fall_silent(web):
    ann, _ = game_for_two(web, limit=1)
    until(lambda: web.hall.get(ann.key).room.is_paused)
    seen = Visitor(web, ann.key).view()
    assert (seen["game"]["ply"], seen["seconds_left"] > 0) == (0, True)


def test_the_clock_stands_while_the_server_is_down(tmp_path, monkeypatch):
    with client_of(tmp_path / "data") as web:
        ann, bob = game_for_two(web, limit=30)
    real_time = time.time
    monkeypatch.setattr(time, "time", lambda: real_time() + 70)
    with client_of(tmp_path / "data") as web:
        seen = Visitor(web, ann.key, bob.secret).view()
    assert (seen["seconds_left"] > 20, seen["is_paused"]) == (True, False)
    assert (seen["is_host"], seen["seats"][0]["may_hand_over"]) == (False, False)


def test_the_clock_stands_while_the_machine_sleeps(web, monkeypatch):
    ann, bob = game_for_two(web, limit=30)
    with bob.page() as page:
        bob.hello(page)
        real_time = time.time
        monkeypatch.setattr(time, "time", lambda: real_time() + 70)
        until(lambda: web.hall.get(ann.key).room.is_paused)
        assert ann.view()["seconds_left"] > 20


def test_a_table_leaves_memory_and_its_link_opens_it_again(web, monkeypatch):
    monkeypatch.setattr(_hall, "MAX_TABLES_IN_MEMORY", 2)
    (ann, _), watched = game_for_two(web), host_of(web)
    ann.move("roll")
    before = ann.view()["game"]
    with watched.page() as page:
        watched.hello(page)
        others = [host_of(web) for _ in range(3)]
        assert set(web.hall._in_memory) == {watched.key, others[-1].key}
    assert ann.view()["game"] == before
    assert ann.move(before["legal_actions"][0]) == (200, None)


def test_past_the_limit_only_an_idle_lobby_makes_room(web, monkeypatch):
    monkeypatch.setattr(_hall, "MAX_TABLES", 3)
    (adjourned, _), lobby, (over, _) = game_for_two(web), host_of(web), game_for_two(web)
    over.ask("/resign", seat=1)
    message = {"name": "Ann", "rules": "quick", "hints": True}
    assert refusal(web.post("/api/rooms", json=message)) == (429, "too_many_tables")
    monkeypatch.setattr(_hall, "IDLE", -1)
    newcomer, _ = game_for_two(web)
    assert refusal(web.post("/api/rooms", json=message)) == (429, "too_many_tables")
    assert lobby.refusal("") == (404, "no_such_table")
    assert {each.refusal("") for each in (adjourned, over, newcomer)} == {(200, None)}


@pytest.mark.parametrize("work", ["a hint", "a bot"])
def test_long_thinking_at_one_table_holds_up_no_other(tmp_path, monkeypatch, work):
    is_thinking, may_finish, was_released = threading.Event(), threading.Event(), []

    def think(state, _):
        is_thinking.set()
        was_released.append(may_finish.wait(20))
        return [] if work == "a hint" else state.legal_actions()[0]

    monkeypatch.setattr(odds, "advise", think)
    with client_of(tmp_path / "data", bots={"slow": think}) as web:
        (ann, _), (other, _) = game_for_two(web), game_for_two(web)
        asked = ("/hints", {}) if work == "a hint" else ("/hand-over", {"seat": 1, "bot": "slow"})
        (thread := threading.Thread(target=ann.ask, args=asked[:1], kwargs=asked[1])).start()
        assert is_thinking.wait(20)
        assert other.move("roll") == (200, None)
        may_finish.set()
        thread.join()
        until(lambda: was_released)
    assert was_released[0]


def test_a_watcher_who_comes_or_goes_is_announced_to_nobody(web):
    ann, _ = game_for_two(web)
    watcher = Visitor(web, ann.key, SECRET)
    with ann.page() as page:
        ann.hello(page)
        with watcher.page() as gallery:
            watcher.hello(gallery)
        ann.move("roll")
        while not (seen := page.receive_json()):
            pass
        assert seen["game"]["ply"] == 2


def test_the_pages_of_a_table_share_a_view_of_the_game_for_each_language(web, monkeypatch):
    ann, built, view = seated_at(web, pk.new_game(["Ann", "Bob"], seed=42)), [], wire.view
    bob, watcher = Visitor(web, ann.key, "Bob"), Visitor(web, ann.key)
    with ann.page() as first, bob.page() as second, watcher.page() as third:
        version = ann.hello(first)["version"]
        bob.hello(second, "de")
        watcher.hello(third)

        def counted(record, **options):
            built.append((record.game.ply, options["language"]))
            return view(record, **options)

        monkeypatch.setattr(wire, "view", counted)
        ann.ask("/action", version=version, action="roll")
        told = [
            next(each for each in iter(page.receive_json, None) if each.get("version", 0) > version)
            for page in (first, second, third)
        ]
        assert sorted(language for ply, language in built if ply == 2) == ["de", "en"]
    assert [each["is_your_turn"] for each in told] == [True, False, False]
    assert [event["text"] for each in told for event in each["game"]["events"]] == [
        "Ann throws 112445WW",
        "Ann würfelt 112445WW",
        "Ann throws 112445WW",
    ]


def test_a_list_of_games_that_failed_is_made_again(web, monkeypatch):
    def fail(_):
        raise pk.PickominoError("not now")

    ann, bob = game_for_two(web)
    bob.ask("/resign", seat=2)
    with monkeypatch.context() as patch:
        patch.setattr(_evening_routes, "standings_of", fail)
        assert ann.refusal("/games") == (422, "bad_value")
    assert len(ann.ask("/games").json()["games"]) == 1
