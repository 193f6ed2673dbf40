"""An evening at the online table: its games, its clock, and its place among the other tables."""

import contextlib
import gc
import io
import json
import re
import sqlite3
import threading
import time
import weakref

import attrs
import pytest

import pickomino as pk
from pickomino import odds, records, review, wire
from pickomino.web import list_tables

from helpers.web import (
    Visitor,
    client_of,
    host_of,
    refusal,
    seated_at,
    table_behind,
    table_for,
    until,
)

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


def test_a_move_writes_as_much_in_a_late_game_as_in_the_first(web):
    ann, bob = game_for_two(web)
    written, sizes = [], []
    web.tables.store._database._connection.set_trace_callback(written.append)
    for _ in range(30):
        written.clear()
        (ann if ann.view()["is_your_turn"] else bob).move("roll")
        sizes.append(len("".join(written)))
        bob.ask("/resign", seat=2)
        ann.ask("/start")
    assert max(sizes[10:]) < 1.05 * sizes[10]  # By then, the room holds all the news that it will.
    assert len(downloaded(ann)) == 30


def test_a_table_has_a_thousand_games_at_most(web):
    table = table_for(["Ann", "Bob"])
    web.portal.call(web.tables.create, table.with_room(attrs.evolve(table.room, games_started=999)))
    ann = Visitor(web, table.key, "Ann")
    assert ann.refusal("/start") == ann.refusal("/resign", seat=1) == (200, None)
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
    assert table_behind(ann).game.state.rules == pk.PRESETS["jesta"]


@pytest.mark.parametrize("header", [None, "", "Bearer", "Bearer null", f"Basic {SECRET}"])
def test_without_a_secret_one_only_watches(tmp_path, header):
    with client_of(tmp_path / "data", away_after=0.001) as web:
        ann = host_of(web)
        for _ in range(6):
            ann.ask("/bots", bot="greedy")
        time.sleep(0.002)
        before, headers = table_behind(ann), {} if header is None else {"Authorization": header}
        for route, message in [("leave", {"seat": 1}), ("pace", {"fast": True}), ("start", {})]:
            assert refusal(web.post(f"{ann.url}/{route}", json=message, headers=headers))[0] == 403
        watcher = Visitor(web, ann.key, (header or "").partition("Bearer ")[2])
        with watcher.page() as page:
            assert not watcher.hello(page)["is_host"]
        assert not web.get(ann.url, headers=headers).json()["is_host"]
        assert table_behind(ann) == before
        assert Visitor(web, ann.key, SECRET).refusal("/leave", seat=2) == (200, None)


def test_the_clock_stands_once_the_last_players_page_has_closed(web):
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
    until(lambda: table_behind(ann).room.is_paused)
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
        until(lambda: table_behind(ann).room.is_paused)
        assert ann.view()["seconds_left"] > 20


def test_a_table_leaves_memory_and_its_link_opens_it_again(web):
    (ann, _), watched = game_for_two(web), host_of(web)
    ann.move("roll")
    before = ann.view()["game"]
    with watched.page() as page:
        watched.hello(page)
        in_memory = [weakref.ref(web.portal.call(web.tables.get, v.key)) for v in (ann, watched)]
        for _ in range(100):
            web.portal.call(web.tables.create, table_for(["Cy"]))
        gc.collect()
        assert [each() is not None for each in in_memory] == [False, True]
    assert ann.view()["game"] == before
    assert ann.move(before["legal_actions"][0]) == (200, None)


@pytest.mark.parametrize("work", ["a hint", "a bot"])
def test_long_thinking_at_one_table_holds_up_no_other(tmp_path, monkeypatch, work):
    is_thinking, may_finish, was_released = threading.Event(), threading.Event(), []

    def think(state, _, **options):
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


def test_past_ten_thousand_tables_only_an_idle_lobby_or_a_deletion_makes_room(
    tmp_path, monkeypatch
):
    with client_of(tmp_path / "data") as web:
        (adjourned, _), lobby, (over, _) = game_for_two(web), host_of(web), game_for_two(web)
        over.ask("/resign", seat=1)
    with contextlib.closing(sqlite3.connect(tmp_path / "data")) as database, database:
        others = [(number, str(number)) for number in range(-9_997, 0)]
        database.executemany("INSERT INTO tables (rowid, key) VALUES (?, ?)", others)
    message, real_time = {"name": "Ann", "rules": "quick", "hints": True}, time.time
    with client_of(tmp_path / "data") as web:
        adjourned.web = lobby.web = over.web = web
        monkeypatch.setattr(time, "time", lambda: real_time() + 3500)
        assert refusal(web.post("/api/rooms", json=message)) == (429, "too_many_tables")
        monkeypatch.setattr(time, "time", lambda: real_time() + 3601)
        newcomer, _ = game_for_two(web)
        assert refusal(web.post("/api/rooms", json=message)) == (429, "too_many_tables")
        assert lobby.refusal("") == (404, "no_such_table")
        assert {each.refusal("") for each in (adjourned, over, newcomer)} == {(200, None)}
        over.ask("/delete")
        assert web.post("/api/rooms", json=message).status_code == 201


def test_one_games_download_has_the_day_of_its_end_and_a_name_of_its_own(web, monkeypatch):
    def name_and_date(route):
        answer = ann.ask(route)
        (record,) = records.read(io.BytesIO(answer.content))
        return answer.headers["Content-Disposition"].partition("=")[2], record.tags["date"]

    noon = time.mktime((2031, 5, 6, 12, 0, 0, 0, 0, -1))
    monkeypatch.setattr(time, "time", lambda: noon)
    ann, bob = game_for_two(web)
    running = name_and_date("/record")
    bob.ask("/resign", seat=2)
    monkeypatch.setattr(time, "time", lambda: noon + 86_400)
    ann.ask("/pace", fast=True)
    evening, _ = name_and_date("/records")
    assert re.fullmatch(r"pickomino-2031-05-06-\w{6}\.txt", evening)
    one_game = evening.replace(".txt", "-game-1.txt"), "2031-05-06"
    assert running == name_and_date("/record") == one_game


def test_the_list_replays_each_game_once_and_speaks_each_language(web, monkeypatch):
    replayed, from_dict = [], records.Record.from_dict

    def counted(data, **options):
        replayed.append(data["tags"]["round"])
        return from_dict(data, **options)

    monkeypatch.setattr(records.Record, "from_dict", counted)
    ann, bob = game_for_two(web)
    for _ in range(3):
        bob.ask("/resign", seat=2)
        english, german = (ann.ask("/games", language=tag).json() for tag in ("en", "de"))
        ann.ask("/start")
    assert replayed == ["1", "2", "3"]
    for language, listing in [("en", english), ("de", german)]:
        outcomes = [tuple(game["result"]["outcome"]) for game in listing["games"]]
        assert outcomes == [record.outcome(language) for record in downloaded(ann)]
    assert [(row["name"], row["wins"]) for row in german["standings"]] == [("Ann", 3), ("Bob", 0)]


def test_the_standings_after_one_game_among_seven_are_its_places(web):
    stacks = [[], [22], [25], [29], [33], [34, 23], [35, 26]]  # With 0 to 6 worms.
    state = pk.State.setup(stacks, grill=[21], kept="WWWW1", player=6)
    ann = seated_at(web, pk.Game.from_state(state, names=["Ann", *"BCDEFG"]))
    Visitor(web, ann.key, "G").move("take 21")
    rows = ann.ask("/games").json()["standings"]
    assert [row["name"] for row in rows] == [*"GFEDCB", "Ann"]
    assert [row["mean_place"] for row in rows] == [1, 2, 3, 4, 5, 6, 7]


def test_hints_and_bots_know_that_someone_who_resigned_cannot_win(web):
    state = pk.State.setup([[25], [], [36, 35]], grill=[21], kept="WWWW1")
    ann = seated_at(web, pk.Game.from_state(state, names=["Ann", "Bob", "Cy"], seed=1))
    assert ann.ask("/hints").json()["hints"][0]["action"] == "roll"
    Visitor(web, ann.key, "Cy").ask("/resign", seat=3)
    best = ann.ask("/hints").json()["hints"][0]
    assert (best["action"], best["value"], best["ends_won"]) == ("take 21", 1, 1)
    ann.ask("/hand-over", seat=1, bot="expert")
    until(lambda: ann.view()["games_finished"])
    assert table_behind(ann).game.history == (pk.Take(21),)


def test_someone_who_is_away_is_not_dealt_in_and_plays_again_on_returning(web, monkeypatch):
    def playing():
        return [seat["name"] for seat in ann.view()["seats"] if seat["is_playing"]]

    ann, real_time = host_of(web), time.time
    bob = ann.invite("Bob")
    monkeypatch.setattr(time, "time", lambda: real_time() + 60)
    assert (ann.view()["may_start"], ann.view()["seats"][1]["is_away"]) == (False, True)
    assert ann.refusal("/start") == (409, "too_few_players")
    ann.invite("Cy")
    ann.ask("/start")
    assert playing() == ["Ann", "Cy"]
    assert bob.view()["seats"][2]["is_yours"]
    ann.ask("/resign", seat=1)
    ann.ask("/start")
    assert playing() == ["Ann", "Cy", "Bob"]


def test_the_others_are_told_when_the_mover_is_away_and_they_may_go_on(tmp_path):
    with client_of(tmp_path / "data", away_after=1) as web:
        ann, _ = game_for_two(web)
        ann.ask("/resign", seat=1)
        ann.ask("/start")  # Bob is to move.
        cy = ann.invite("Cy")
        with ann.page() as hosts_page, cy.page() as page:
            ann.hello(hosts_page)
            views = [cy.hello(page)]
            while not (views[-1]["seats"][1]["is_away"] and views[-1]["seats"][1]["may_hand_over"]):
                views += filter(None, [page.receive_json()])
    assert views[-1]["seconds_until_hand_over"] == 0
    assert len(views) <= 3  # Nothing is sent while nothing changes.


def test_the_host_deletes_a_table_with_its_games_and_its_pages_are_told(tmp_path):
    with client_of(tmp_path / "data") as web:
        ann, (other, _) = host_of(web, secret=SECRET), game_for_two(web)
        bob = ann.invite("Bob")
        ann.ask("/start")
        bob.ask("/resign", seat=2)
        ann.ask("/start")
        ann.ask("/hand-over", seat=2, bot="random")  # It must not write the table again.
        for stranger in (bob, Visitor(web, ann.key)):
            assert stranger.refusal("/delete") == (403, "not_the_host")
        with bob.page() as page:
            bob.hello(page, "de")
            assert ann.refusal("/delete") == (200, None)
            told = next(each for each in iter(page.receive_json, None) if "reason" in each)
        assert told == {
            "reason": "table_deleted",
            "message": "Der Gastgeber hat diesen Tisch gelöscht.",
        }
        for route in ("", "/records", "/games", "/delete"):
            assert ann.refusal(route) == (404, "no_such_table")
        assert [table.key for table in list_tables(tmp_path / "data")] == [other.key]
        again = host_of(web, secret=SECRET)
        assert (again.key, again.ask("/games").json()["games"]) == (ann.key, [])


@pytest.mark.parametrize(
    ("has_a_bot", "seconds_closed", "is_back", "is_dealt_in"),
    [
        (True, 10, False, False),
        (True, 0, False, True),
        (True, 10, True, True),
        (False, 10, False, True),
    ],
)
def test_a_closed_page_sits_out_a_rematch_only_behind_a_bot_and_the_view_says_so(
    web, monkeypatch, has_a_bot, seconds_closed, is_back, is_dealt_in
):
    (ann, bob), now = game_for_two(web), time.time()
    monkeypatch.setattr(time, "time", lambda: now)
    ann.invite("Cy")
    with bob.page() as page:
        bob.hello(page)
        bob.ask("/hand-over", seat=2, bot="greedy" if has_a_bot else None)
    until(lambda: not ann.view()["seats"][1]["is_present"])
    ann.ask("/resign", seat=1)
    now += seconds_closed
    if is_back:
        bob.view()
    assert ann.view()["seats"][1]["is_away"] != is_dealt_in
    ann.ask("/start")
    seat = next(seat for seat in ann.view()["seats"] if seat["name"] == "Bob")
    assert (seat["is_playing"], seat["bot"]) == (is_dealt_in, None)


@pytest.mark.parametrize("limit", [None, 600])
def test_a_network_that_drops_for_everyone_counts_against_nobody(web, monkeypatch, limit):
    (ann, bob), now = game_for_two(web, limit), time.time()
    monkeypatch.setattr(time, "time", lambda: now)
    with ann.page() as first, bob.page() as second:
        ann.hello(first, answers_pulses=True)
        bob.hello(second, answers_pulses=True)
    now += 80
    with bob.page() as page:
        seen = bob.hello(page, answers_pulses=True)
        anns_seat = seen["seats"][0]
        assert (anns_seat["is_host"], anns_seat["may_hand_over"]) == (True, False)
        assert seen["seconds_until_hand_over"] == pytest.approx(60, abs=5)
        for _ in range(16):  # Bob is in reach from now on, so Ann's absence counts.
            now += 4
            seen = bob.view()
        assert seen["is_host"]


def test_a_replay_does_not_wait_for_the_tables_review(web, monkeypatch):
    is_reviewing, may_finish, was_released = threading.Event(), threading.Event(), []

    def slow_analysis(record, analyse=review.analyse):
        is_reviewing.set()
        was_released.append(may_finish.wait(20))
        return analyse(record)

    monkeypatch.setattr(review, "analyse", slow_analysis)
    ann = seated_at(web, pk.new_game(["Ann", "Slow"]))  # No cached review has these names.
    ann.ask("/resign", seat=1)
    (thread := threading.Thread(target=ann.ask, args=["/review"])).start()
    assert is_reviewing.wait(20)
    assert ann.refusal("/games/1") == (200, None)
    may_finish.set()
    thread.join()
    assert was_released == [True]
