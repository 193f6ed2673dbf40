"""The online table under house rules, and with bots of one's own."""

import contextlib
import gc
import io
import sys
import threading
import time

import numpy as np
import pytest
from house_rules import FatWorms

import pickomino as pk
from pickomino import records, web

from helpers.house import house_rule
from helpers.web import (
    Visitor,
    client_of,
    host_of,
    refusal,
    table_behind,
    until,
)

FAT = "dice=4, tiles=6:1 9:2, flip_without_return=true, house_rules=fat-worms"


def first_choice(state, rng):
    return state.legal_actions()[0]


def started(client, rules="quick", bot=None):
    """Ann has both seats, unless a bot has the second."""
    ann = host_of(client, rules=rules)
    ann.ask("/bots", bot=bot) if bot else ann.ask("/seats", name="Bob")
    assert ann.refusal("/start") == (200, None)
    return ann


def test_a_plugins_rule_and_bot_play_a_game_whose_hints_go_by_the_standing(tmp_path):
    with client_of(tmp_path / "data", house_rules=[FatWorms()], bots={"mine": first_choice}) as at:
        ann = started(at, FAT, bot="mine")
        assert ann.ask("/hints").json()["objective"] == "standing"
        assert started(at).ask("/hints").json()["objective"] == "win"
        assert "mine" in ann.ask("/bots", bot="x").json()["message"]
        ann.ask("/hand-over", seat=1, bot="expert")
        until(lambda: ann.view()["games_finished"])
        (record,) = records.read(io.BytesIO(ann.ask("/records").content), house_rules=[FatWorms()])
        assert record.game == table_behind(ann).game.without_seed()


@pytest.mark.parametrize(("lacking", "name"), [("house_rules", "fat-worms"), ("bots", "mine")])
def test_a_table_whose_rule_or_bot_is_not_given_stays_stored_and_closed(
    tmp_path, caplog, lacking, name
):
    data, given = tmp_path / "data", {"house_rules": [FatWorms()], "bots": {"mine": first_choice}}
    with client_of(data, **given) as client:
        ann, other = started(client, FAT, bot="mine"), started(client)
        ann.move("roll")
        before = ann.view()["game"]
    with client_of(data, **{key: given[key] for key in given if key != lacking}) as client:
        assert ann.key in caplog.text
        ann.web = other.web = client
        response = ann.ask(language="de")
        assert refusal(response) == (409, "table_closed")
        assert f"'{name}' wurde nicht mitgegeben" in response.json()["message"]
        with ann.page() as page:
            assert ann.hello(page)["reason"] == "table_closed"
        assert host_of(client, secret=ann.secret).refusal("") == (409, "table_closed")
        assert other.move("roll") == (200, None)
    with client_of(data, **given) as ann.web:
        assert ann.view()["game"] == before


@pytest.mark.parametrize("method", ["total", "has_worm", "scores"])
def test_a_rule_that_raises_refuses_that_move_and_costs_no_table(tmp_path, method):
    def broken(state, usual):
        return 1 / 0 if state.kept else usual

    with client_of(tmp_path / "data", house_rules=[house_rule("bad", **{method: broken})]) as at:
        ann, other = started(at, "house_rules=bad"), started(at)
        ann.move("roll")
        seen = ann.view()
        response = ann.ask(
            "/action", version=seen["version"], action=seen["game"]["legal_actions"][0]
        )
        assert refusal(response) == (409, "rule_failed")
        assert f"'bad' failed in {method}" in response.json()["message"]
        assert ann.view()["game"] == seen["game"]
        assert other.move("roll") == (200, None)


def test_a_stored_table_whose_rule_now_raises_tells_its_page_why(tmp_path):
    with client_of(tmp_path / "data", house_rules=[house_rule("bad")]) as client:
        ann = started(client, "house_rules=bad")
    broken = house_rule("bad", total=lambda state, usual: 1 / 0)
    with client_of(tmp_path / "data", house_rules=[broken]) as ann.web:
        with ann.page() as page:
            assert "'bad' failed in total" in ann.hello(page)["message"]
        assert ann.refusal("")[0] == ann.refusal("/hints")[0] == 409


def test_a_bot_that_raises_stops_its_own_table_until_the_host_removes_it(tmp_path, caplog):
    with client_of(tmp_path / "data", bots={"bad": lambda state, rng: 1 / 0}) as client:
        ann, other = started(client, bot="bad"), started(client)
        ann.ask("/hand-over", seat=1, bot="greedy")
        until(lambda: ann.view()["fault"])
        assert "the bot 'bad' raised ZeroDivisionError" in ann.view()["fault"]
        assert caplog.text.count("ZeroDivisionError") == 1
        assert (other.move("roll"), other.view()["fault"]) == ((200, None), None)
        ann.ask("/hand-over", seat=1, bot=None)
        ann.ask("/leave", seat=2)
        until(lambda: ann.view()["is_your_turn"])
        assert ann.view()["fault"] is None


def test_no_request_or_row_makes_the_server_import_code(tmp_path, monkeypatch):
    (tmp_path / "intruder.py").write_text("HOUSE_RULES, BOTS = [], {}", "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    given = {"house_rules": [house_rule("intruder")], "bots": {"intruder": first_choice}}
    with client_of(tmp_path / "data", **given) as client:
        keys = [started(client, "house_rules=intruder").key, started(client, bot="intruder").key]
    with client_of(tmp_path / "data") as client:
        assert {Visitor(client, key).refusal("") for key in keys} == {(409, "table_closed")}
        ann = host_of(client)
        assert ann.refusal("/rules", rules="house_rules=intruder") == (422, "bad_value")
        assert ann.refusal("/bots", bot="intruder") == (400, "unknown_bot")
        upload = client.post("/api/replay", content="players: A, B\nrules: house_rules=intruder")
        assert refusal(upload) == (422, "unreadable")
    assert "intruder" not in sys.modules


def test_what_a_program_gives_is_checked_before_anything_is_written(tmp_path):
    with pytest.raises(pk.InvalidRulesError, match="two house rules"):
        web.serve(data=tmp_path / "data", house_rules=[FatWorms(), house_rule("fat-worms")])
    with pytest.raises(pk.PickominoError, match="'greedy' already"):
        web.serve(data=tmp_path / "data", bots={"greedy": first_choice})
    assert list(tmp_path.iterdir()) == []


def test_a_server_that_stops_while_a_bot_thinks_logs_nothing(tmp_path, caplog):
    is_thinking, may_finish = threading.Event(), threading.Event()

    def slow(state, rng):
        is_thinking.set()
        may_finish.wait(20)
        return 1 / 0

    with client_of(tmp_path / "data", bots={"slow": slow}) as client:
        ann = started(client)
        ann.ask("/hand-over", seat=1, bot="slow")
        assert is_thinking.wait(20)
        live = client.portal.call(client.tables.get, ann.key)
        client.portal.call(live.close)
        may_finish.set()
        ann.view()
    del client, ann, live  # asyncio logs a task only once it is collected.
    gc.collect()
    assert caplog.text == ""


def test_a_game_whose_rule_is_missing_is_marked_alone_and_still_downloaded(tmp_path):
    with client_of(tmp_path / "data", house_rules=[FatWorms()]) as client:
        ann = started(client)
        for rules in (FAT, "quick"):
            ann.ask("/resign", seat=2)
            ann.ask("/start", rules=rules)
        ann.ask("/resign", seat=1)
        closed = started(client, FAT)
        closed.ask("/resign", seat=1)
        before = [each.ask("/records").content for each in (ann, closed)]
    with client_of(tmp_path / "data") as client:
        ann.web = closed.web = client
        listing = ann.ask("/games").json()
        assert [(game["number"], bool(game["result"])) for game in listing["games"]] == [
            (1, True),
            (2, False),
            (3, True),
        ]
        marked = listing["games"][1]
        assert marked["names"] == ["Ann", "Bob"]
        assert marked["fault"].startswith("the house rule 'fat-worms' is not among those given")
        assert [(row["finished"], row["wins"]) for row in listing["standings"]] == [(2, 1), (2, 1)]
        assert [ann.refusal(f"/games/{number}")[0] for number in (1, 2, 3)] == [200, 422, 200]
        for visitor, text in zip((ann, closed), before, strict=True):
            download = visitor.ask("/records")
            assert download.headers["Content-Disposition"].endswith(".jsonl")
            now, then = (
                list(records.read(io.BytesIO(each), house_rules=[FatWorms()]))
                for each in (download.content, text)
            )
            assert now == then


class Loop:
    """Stands for a plugin's code that never returns, and notes when it is stopped."""

    def __init__(self):
        self.has_begun, self.was_stopped = threading.Event(), threading.Event()

    def __call__(self, *_):
        self.has_begun.set()
        try:
            while True:
                with contextlib.suppress(Exception):
                    time.sleep(0.01)
        finally:
            self.was_stopped.set()


def test_a_rule_that_loops_on_a_move_refuses_that_move_while_other_tables_go_on(tmp_path, caplog):
    loop, answers = Loop(), []
    rule = house_rule("stuck", total=lambda state, usual: loop() if state.kept else usual)
    with client_of(tmp_path / "data", house_rules=[rule]) as client:
        ann, other = started(client, "house_rules=stuck"), started(client)
        ann.move("roll")
        before = ann.view()["game"]
        keep = threading.Thread(target=lambda: answers.append(ann.move(before["legal_actions"][0])))
        keep.start()
        assert loop.has_begun.wait(20)
        assert (other.move("roll"), answers) == ((200, None), [])
        keep.join()
        assert (answers, loop.was_stopped.wait(20)) == ([(409, "rule_failed")], True)
        assert ann.view()["game"] == before
        until(lambda: __file__ in caplog.text)  # The log shows where it was stuck.


def test_no_house_rule_is_ever_called_on_the_event_loop(tmp_path):
    """So whichever of its methods loops, and whenever, no other table waits for it."""
    threads = set()

    def usual_answer(*arguments):
        threads.add(threading.current_thread())
        return arguments[-1]

    names = [
        "dice",
        "rethrows",
        "total",
        "has_worm",
        "endings",
        "after",
        "scores",
        "places",
        "worth",
    ]
    methods = dict.fromkeys(names, usual_answer)
    methods["allows"] = lambda state, ending: usual_answer(True)
    methods["status"] = lambda state: usual_answer({None: "watching"})
    given = {"house_rules": [house_rule("spy", **methods)]}
    rules, routes = FAT.replace("fat-worms", "spy"), ["", "/games", "/record", "/records"]
    routes += ["/games/1", "/games/1/review", "/review", "/hints", "/ruling?action=roll"]
    loops = set()
    with client_of(tmp_path / "data", **given) as client:
        loops.add(client.portal.call(threading.current_thread))
        ann = started(client, rules, bot="expert")
        with ann.page() as page:
            ann.hello(page)
            ann.ask("/turn-limit", seconds=1)
            ann.move("roll")
            until(lambda: ann.view()["bot_turns"])
            ann.ask("/hand-over", seat=1, bot="greedy")
            until(lambda: ann.view()["games_finished"])
        answers = [client.get(ann.url + route).status_code for route in routes[:-2]]
        ann.ask("/hand-over", seat=1, bot=None)
        ann.ask("/start")
        answers += [client.get(ann.url + route).status_code for route in routes[-2:]]
        answers.append(ann.ask("/resign", seat=1).status_code)
        answers.append(client.get("/api/rule-book", params={"rules": rules}).status_code)
    with client_of(tmp_path / "data", **given) as ann.web:
        loops.add(ann.web.portal.call(threading.current_thread))
        answers += [ann.ask(route).status_code for route in ("/games", "/delete")]
    assert set(answers) == {200}
    assert threads
    assert not threads & loops
    assert all(thread.daemon for thread in threads)


def test_the_host_removes_a_bot_while_it_loops(tmp_path):
    loop = Loop()
    with client_of(tmp_path / "data", bots={"stuck": loop}) as client:
        ann = started(client, bot="stuck")
        while ann.view()["is_your_turn"]:
            ann.move(ann.view()["game"]["legal_actions"][-1])
        assert loop.has_begun.wait(20)
        assert ann.refusal("/leave", seat=2) == (200, None)
        until(lambda: ann.view()["is_your_turn"])
        assert (ann.view()["fault"], loop.was_stopped.wait(20)) == (None, True)


def test_a_bot_or_hint_that_overruns_the_limit_is_stopped_and_the_table_is_told(tmp_path):
    bot, hint = Loop(), Loop()
    given = {"bots": {"stuck": bot}, "house_rules": [house_rule("slow", worth=hint)]}
    with client_of(tmp_path / "data", think_limit=1, **given) as client:
        ann = started(client, "dice=4, tiles=6:1 9:2, house_rules=slow")
        ann.ask("/hand-over", seat=1, bot="stuck")
        assert ann.refusal("/hints") == (409, "rule_failed")
        until(lambda: ann.view()["fault"])
        assert "the bot stuck has not moved for 1 seconds" in ann.view()["fault"]
        assert bot.was_stopped.wait(20)
        ann.ask("/hand-over", seat=1, bot=None)
        assert (ann.view()["fault"], ann.move("roll")) == (None, (200, None))


@pytest.mark.parametrize("number", [np.float64, np.float32, np.int64])
def test_numbers_and_text_of_other_types_are_served_and_stored(tmp_path, number):
    text = type("Text", (str,), {})
    rule = house_rule(
        text("odd"),
        text("It is odd."),
        total=lambda state, usual: np.int64(usual),
        status=lambda state: {None: np.str_("on")},
    )
    given = {"house_rules": [rule], "bots": {np.str_("mine"): first_choice}}
    given |= dict.fromkeys(["pace", "away_after", "think_limit"], number(60))
    with client_of(tmp_path / "data", **given) as client:
        ann = started(client, "house_rules=odd", bot="mine")
        assert ann.move("roll") == (200, None)
    with client_of(tmp_path / "data", **given) as ann.web, ann.page() as page:
        assert ann.hello(page)["game"]["statuses"] == [{"rule": "odd", "seat": None, "text": "on"}]
