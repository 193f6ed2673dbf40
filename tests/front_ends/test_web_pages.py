"""The open pages of the online table: their pulses, the clock that they keep, and their limits."""

import contextlib
import json
import time

import pytest
from websockets.sync.client import connect

from helpers.web import Server, Visitor, client_of, host_of, table_behind, until

ANSWER = {"read": True}


def started(web, limit):
    ann = host_of(web)
    bob = ann.invite("Bob")
    ann.ask("/turn-limit", seconds=limit)
    ann.ask("/start")
    return ann, bob


def next_message_with(key, page):
    return next(message for message in iter(page.receive_json, None) if key in message)


def answer_pulses_until(condition, page):
    for _ in range(100):
        message = page.receive_json()
        if not message:
            page.send_json(ANSWER)
        elif condition(message):
            return message
    raise TimeoutError


def skip_ahead(monkeypatch, seconds):
    real_time = time.time
    monkeypatch.setattr(time, "time", lambda: real_time() + seconds)


def test_a_quiet_page_gets_a_pulse_and_in_time_the_view_again(web, monkeypatch):
    ann = host_of(web)
    ann.invite("Bob")  # He has no page, so the server keeps looking whether he is away.
    with ann.page() as page:
        assert "seats" in ann.hello(page)
        assert page.receive_json() == {}
        skip_ahead(monkeypatch, 10)
        assert "seats" in page.receive_json()


def test_a_turn_outlasts_a_network_that_drops_without_closing_a_socket(web):
    ann, _ = started(web, limit=3)
    with ann.page() as page:
        before = ann.hello(page, answers_pulses=True)["seconds_left"]
        ann.move("roll")  # The last that the server hears, for longer than the turn lasts.
        until(lambda: table_behind(ann).room.is_paused)
        seen = Visitor(web, ann.key).view()
        assert (seen["game"]["ply"], seen["bot_turns"]) == (2, [])
        assert before >= seen["seconds_left"] > 1
        page.send_json(ANSWER)
        until(lambda: not table_behind(ann).room.is_paused)


def test_time_runs_out_while_any_seated_page_answers_and_the_mover_is_told_later(web):
    ann, bob = started(web, limit=1)
    with bob.page() as page:
        bob.hello(page, answers_pulses=True)
        answer_pulses_until(lambda view: view["is_your_turn"], page)
    with ann.page() as page:
        seen = ann.hello(page)
    assert [seat["missed_turns"] for seat in seen["seats"]] == [1, 0]
    assert [(turn["is_yours"], turn["first_event"]) for turn in seen["bot_turns"]] == [(True, 0)]


def test_a_page_that_has_stopped_reading_is_dropped_at_a_busy_table(web, monkeypatch):
    ann, bob = started(web, limit=None)
    with bob.page() as page:
        bob.hello(page, answers_pulses=True)
        skip_ahead(monkeypatch, 10)
        until(lambda: ann.ask("/pace", fast=True) and not ann.view()["seats"][1]["is_present"])


def test_a_page_that_only_answers_pulses_does_not_keep_the_host(tmp_path, monkeypatch):
    with client_of(tmp_path / "data", away_after=0.4) as web:
        ann = host_of(web)
        bob = ann.invite("Bob")
        with ann.page() as page:
            ann.hello(page)
            skip_ahead(monkeypatch, 300)
            # Nobody was heard during the jump, so `away_after` must pass after it.
            for _ in range(8):
                page.send_json(ANSWER)
                page.receive_json()
            assert bob.view()["is_host"]
            page.send_json({})  # The visitor has touched the page.
            until(lambda: not bob.view()["seats"][0]["is_away"])


def open_pages(stack, visitor, count):
    pages = [stack.enter_context(visitor.page()) for _ in range(count)]
    assert all("seats" in visitor.hello(page) for page in pages)
    return pages


def first_message_to(visitor):
    with visitor.page() as page:
        return visitor.hello(page)


def test_at_a_full_table_someone_seated_takes_the_newest_watchers_place(web):
    ann = host_of(web)
    bob, watcher = ann.invite("Bob"), Visitor(web, ann.key, "w" * 22)
    with contextlib.ExitStack() as stack:
        pages = open_pages(stack, watcher, 50)
        assert first_message_to(watcher)["reason"] == "too_many_pages"
        for seated in (ann, bob):
            open_pages(stack, seated, 1)
            assert next_message_with("reason", pages.pop())["reason"] == "too_many_pages"
        assert first_message_to(watcher)["reason"] == "too_many_pages"


def test_one_persons_many_pages_lock_nobody_out(web):
    ann = host_of(web)
    with contextlib.ExitStack() as stack:
        pages = open_pages(stack, ann.invite("Bob"), 50)
        assert first_message_to(ann)["is_host"]
        assert next_message_with("reason", pages[0])["reason"] == "too_many_pages"


@pytest.mark.subprocess
def test_on_a_full_server_someone_seated_takes_a_watchers_place_at_any_table(tmp_path):
    def hello(visitor):
        address = f"ws://127.0.0.1:{server.port}{visitor.url}/live"
        page = stack.enter_context(connect(address, proxy=None, ping_interval=None, max_queue=None))
        page.send(json.dumps({"secret": visitor.secret, "language": "en"}))
        return json.loads(page.recv())

    with contextlib.ExitStack() as stack, Server(tmp_path) as server:
        for _ in range(12):
            watcher = Visitor(server.client, host_of(server.client).key)
            assert all("seats" in hello(watcher) for _ in range(50))
        ann = host_of(server.client)
        assert hello(Visitor(server.client, ann.key))["reason"] == "too_many_pages"
        assert hello(ann)["is_host"]


def test_a_page_at_a_table_that_does_not_exist_is_told_so(web):
    assert first_message_to(Visitor(web, "x"))["reason"] == "no_such_table"
