"""The online table's routes for uploads."""

import gzip

import pytest

import pickomino as pk
from pickomino import records

from helpers import ROOT
from helpers.web import refusal


def test_the_seed_of_an_upload_is_not_in_its_replay(web):
    game = pk.new_game(2).apply(pk.Roll())
    response = web.post("/api/replay", content=records.dumps(game))
    assert (response.status_code, str(game.seed) in response.text) == (200, False)


def test_an_upload_is_checked_and_capped_and_so_is_its_reply(web):
    record = (ROOT / "examples" / "friday.txt").read_bytes()
    assert len(web.post("/api/replay", content=record).json()["frames"]) == 6
    wrong = record.replace(b"take 23", b"take 24")
    assert refusal(web.post("/api/replay", content=wrong)) == (422, "total_too_low")
    response = web.post("/api/replay", content=record + b"\n" * 256 * 1024)
    assert (response.status_code, "the limit is 256 KiB" in response.text) == (413, True)
    assert "Unpack it" in web.post("/api/replay", content=gzip.compress(record)).text
    long_names = "players: " + ", ".join(face * 100 for face in "\U0001f600\U0001f601")
    sheet = f"{long_names}\nrules: dice=1, tiles=5:1\n" + "1 1, bust\n" * 7900
    assert refusal(web.post("/api/replay", content=sheet))[0] == 413


@pytest.mark.parametrize("route", ["/api/replay", "/api/replay/review"])
def test_an_upload_of_too_many_turns_is_refused_before_it_is_replayed(web, monkeypatch, route):
    monkeypatch.delattr(records.Entry, "record")
    response = web.post(route, content="players: A, B\n" + "bust\n" * 50_000)
    assert refusal(response) == (413, "request_entity_too_large")


def test_an_archive_is_listed_and_a_faulty_game_costs_itself_alone(web):
    archive = "players: Ann, Bob\n1. take 99\n\nplayers: Bob, Cy\n1. take 30\n"
    listed = web.post("/api/replay/games", content=archive).json()["games"]
    assert [(each["number"], each["names"]) for each in listed] == [
        (1, ["Ann", "Bob"]),
        (2, ["Bob", "Cy"]),
    ]
    assert refusal(web.post("/api/replay", content=archive)) == (422, "unreadable")
    for language in pk.LANGUAGES:
        faulty = web.post(f"/api/replay?game=1&language={language}", content=archive)
        assert (faulty.status_code, " 2" in faulty.json()["message"]) == (422, True)  # Its line.
    second = web.post("/api/replay?game=2", content=archive).json()
    assert second["frames"][-1]["scores"] == [3, 0]
