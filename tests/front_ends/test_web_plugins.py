"""The online table under house rules, and with bots of one's own."""

import gc
import io
import sys
import threading

import pytest
from house_rules import FatWorms

import pickomino as pk
from pickomino import records, web

from helpers.house import house_rule
from helpers.web import Visitor, client_of, host_of, refusal, until

FAT = "dice=4, tiles=6:1 9:2, flip_without_return=true, house_rules=fat-worms"


def first_choice(state, rng):
    return state.legal_actions()[0]


def started(client, rules="quick", bot=None):
    """Ann has both seats, unless a bot has the second."""
    ann = host_of(client, rules=rules)
    ann.ask("/bots", bot=bot) if bot else ann.ask("/seats", name="Bob")
    assert ann.refusal("/start") == (200, None)
    return ann


def test_a_plugins_rule_and_bot_play_a_game_whose_hints_go_by_the_lead(tmp_path):
    with client_of(tmp_path / "data", house_rules=[FatWorms()], bots={"mine": first_choice}) as at:
        ann = started(at, FAT, bot="mine")
        assert ann.ask("/hints").json()["objective"] == "lead"
        assert started(at).ask("/hints").json()["objective"] == "win"
        assert "mine" in ann.ask("/bots", bot="x").json()["message"]
        ann.ask("/hand-over", seat=1, bot="expert")
        until(lambda: ann.view()["games_finished"])
        (record,) = records.read(io.BytesIO(ann.ask("/records").content), house_rules=[FatWorms()])
        assert record.game == at.hall.get(ann.key).game.without_seed()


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
        live = client.hall.live(ann.key)
        client.portal.call(live.close)
        may_finish.set()
        until(lambda live=live: not live.is_in_use)
    del client, ann, live  # asyncio logs a task only once it is collected.
    gc.collect()
    assert caplog.text == ""
