"""The online table's rooms, without a browser."""

import io
import threading

import attrs
import httpx2
import pytest

import pickomino as pk
from pickomino import records, referee

from helpers.web import (
    Server,
    Visitor,
    host_of,
    seated_at,
    table_behind,
    until,
)


def test_each_seat_moves_only_itself(web):
    ann = host_of(web)
    bob, watcher, guesser = ann.invite("Bob"), Visitor(web, ann.key), Visitor(web, ann.key, "x")
    assert ann.move("roll") == (409, "not_started")
    for route, message in [("/start", {}), ("/bots", {"bot": "greedy"}), ("/pace", {"fast": True})]:
        assert bob.refusal(route, **message) == (403, "not_the_host")
    for route in ("/leave", "/hand-over"):
        assert bob.refusal(route, seat=1, bot="random") == (403, "not_the_host")
    ann.ask("/start")
    assert bob.move("roll") == (403, "not_your_turn")
    assert watcher.move("roll") == guesser.move("roll") == (403, "not_seated")
    assert ann.refusal("/start") == (409, "already_started")
    assert ann.move("roll") == (200, None)
    assert ann.refusal("/action", version=0, action="roll") == (409, "stale_version")
    assert [each.view()["is_your_turn"] for each in (ann, bob, watcher)] == [True, False, False]


def test_no_advice_is_given_during_a_game_without_hints(web):
    ann = host_of(web, hints=False)
    ann.invite("Bob")
    ann.ask("/start")
    assert ann.refusal("/hints") == (403, "no_hints")
    assert ann.refusal("/review") == (409, "not_over")


def test_taking_and_leaving_seats(web):
    ann = host_of(web)
    assert ann.refusal("/start") == (409, "too_few_players")
    for name in ("ann ", "Ann"):
        assert ann.refusal("/seats", name=name) == (409, "name_taken")
    for name in ("\u200b", "x" * 25, "\x1b"):
        assert ann.refusal("/seats", name=name) == (422, "bad_name")
    assert ann.ask("/seats", name="Greedy").json() == {"secret": None}
    bob = ann.invite("Bob")
    for _ in range(4):
        ann.ask("/bots", bot="greedy")
    assert ann.refusal("/bots", bot="greedy") == (409, "table_full")
    assert ann.refusal("/hand-over", seat=4, bot=None) == (409, "bots_seat")
    assert ann.refusal("/leave", seat=8) == (404, "no_such_seat")
    bob.ask("/leave", seat=3)
    ann.ask("/leave", seat=7)
    assert [(seat["name"], seat["is_yours"]) for seat in ann.view()["seats"]] == [
        ("Ann", True),
        ("Greedy", True),
        *((f"greedy {number}", False) for number in (2, 3, 4)),
    ]


def test_every_page_hears_of_each_move_in_its_own_language(web):
    ann = host_of(web)
    bob = ann.invite("Bob")
    ann.ask("/start")
    with bob.page() as page:
        assert [seat["is_present"] for seat in bob.hello(page, "nl")["seats"]] == [False, True]
        ann.move("roll")
        told = page.receive_json()
    assert (told["is_backlog"], told["game"]["events"][0]["text"][:9]) == (False, "Ann gooit")


def test_a_hint_gives_the_best_action_first(web):
    state = pk.State.setup([[], [26]], kept="WWW11333")
    ann = seated_at(web, pk.Game.from_state(state, names=["Ann", "Bob"]))
    best, other = ann.ask("/hints").json()["hints"]
    assert (best["action"], best["bust_chance"], other["action"]) == ("steal 26", 0, "take 25")


def test_bots_play_to_the_end_with_no_page_open_and_no_answer_holds_a_seed_or_secret(web):
    ann = host_of(web)
    bob = ann.invite("Bob")
    ann.ask("/start")
    state = pk.State.setup([[], [26]], grill=[21, 22, 25], kept="WWW11333", rules="quick")
    live, game = (
        web.portal.call(web.tables.get, ann.key),
        pk.Game.from_state(state, names=["Ann", "Bob"]),
    )
    live.table = live.table.with_room(attrs.evolve(live.table.room, game=game))
    answers = [ann.ask("/hints"), ann.ask("/ruling", action="roll", language="de")]
    assert "Würfel" in answers[1].json()["text"]
    ann.move("take 25")  # The one move in the review, as bots make the rest.
    for seat in (1, 2):
        ann.ask("/hand-over", seat=seat, bot="greedy")
    until(lambda: table_behind(ann).game.is_terminal())
    answers += [
        bob.ask(route) for route in ("", "/record", "/records", "/games", "/games/1", "/review")
    ]
    assert len(answers[-1].json()["moves"]) == 1
    hidden = [str(table_behind(ann).game.seed), ann.secret, table_behind(ann).room.host]
    assert not any(each in answer.text for each in hidden for answer in answers)

    bob.ask("/hand-over", seat=2, bot=None)
    ann.ask("/start")
    assert (bob.view()["is_your_turn"], bob.view()["game"]["ply"]) == (True, 0)


def test_a_move_that_cannot_be_stored_is_not_made(web):
    ann = host_of(web)
    ann.invite("Bob")
    ann.ask("/start")
    web.tables.store._database.query("PRAGMA query_only = ON")
    assert ann.move("roll") == (503, "not_stored")
    assert ann.view()["game"]["ply"] == 0


def test_a_request_about_seats_that_have_changed_is_stale(web):
    ann = host_of(web)
    bob, _ = ann.invite("Bob"), ann.invite("Cy")
    seen = ann.view()["version"]
    ann.ask("/pace", fast=True)
    assert bob.refusal("/leave", seat=2, version=seen) == (200, None)
    for route in ("/leave", "/hand-over"):
        assert ann.refusal(route, seat=3, version=seen, bot="greedy") == (409, "stale_seats")
    assert [(seat["name"], seat["bot"]) for seat in ann.view()["seats"]] == [
        ("Ann", None),
        ("Cy", None),
    ]


def test_a_request_with_the_clients_own_secret_can_be_repeated(web):
    ann, again = (host_of(web, secret="a" * 22) for _ in range(2))
    for _ in range(2):
        Visitor(web, ann.key).ask("/seats", name="Bob", secret="b" * 22)
    seats = Visitor(web, again.key, "b" * 22).view()["seats"]
    assert [(seat["name"], seat["is_yours"]) for seat in seats] == [("Ann", False), ("Bob", True)]
    assert ann.refusal("/seats", name="Cy", secret="short") == (400, "bad_request")


def test_resigning_ends_a_game_for_two_and_its_record_says_so(web):
    ann = host_of(web)
    bob = ann.invite("Bob")
    ann.ask("/start")
    assert ann.refusal("/resign", seat=2) == (403, "not_your_seat")
    bob.ask("/resign", seat=2)
    result = next(records.read(io.BytesIO(ann.ask("/record").content))).result
    assert (result.how, result.places) == ("resigned", (1, 2))
    assert ann.move("roll") == (422, "game_over")
    assert ann.refusal("/review") == ann.refusal("/start") == (200, None)


def test_a_bot_finishes_a_turn_that_is_overdue_with_no_page_open(web):
    ann = host_of(web)
    bob = ann.invite("Bob")
    assert ann.refusal("/turn-limit", seconds=0) == (422, "bad_value")
    ann.ask("/turn-limit", seconds=1)
    ann.ask("/start")
    until(lambda: bob.view()["is_your_turn"])
    assert "timed_out" in [news["type"] for news in bob.view()["news"]]


def test_the_host_sets_any_rules_and_the_rule_book_is_the_referees(web):
    ann, rules = host_of(web), "quick, dice=6, steal=never, tiles=12:1 14:2"
    assert ann.invite("Bob").refusal("/rules", rules=rules) == (403, "not_the_host")
    assert ann.refusal("/rules", rules="dice=99") == (422, "bad_value")
    ann.ask("/rules", rules=rules)
    ann.ask("/start")
    assert table_behind(ann).game.state.rules == pk.parse_rules(rules)
    asked = {"rules": ann.view()["rules_in_force"], "language": "fr"}
    book = web.get("/api/rule-book", params=asked).json()
    assert book["sentences"] == referee.rule_book(pk.parse_rules(rules), language="fr")


@pytest.mark.subprocess
def test_killing_the_server_loses_no_move_that_it_acknowledged(tmp_path):
    with Server(tmp_path) as server, httpx2.Client(base_url=server.address, trust_env=False) as web:
        ann = host_of(web)
        ann.ask("/seats", name="Bob")
        ann.ask("/start")
        acknowledged = []
        while True:
            if len(acknowledged) == 20:
                threading.Timer(0.01, server.process.kill).start()
            try:
                view = ann.view()
                legal = view["game"]["legal_actions"]
                answer = ann.ask("/action", version=view["version"], action=legal[-1])
            except httpx2.TransportError:
                break
            acknowledged.append(answer.json()["version"])
        server.kill()
        server.start()
        assert ann.view()["version"] - acknowledged[-1] in (0, 1)
        assert ann.move(ann.view()["game"]["legal_actions"][0]) == (200, None)
    assert ann.secret.encode() not in b"".join(file.read_bytes() for file in tmp_path.iterdir())
