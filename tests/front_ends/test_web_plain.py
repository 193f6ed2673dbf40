"""The web example's routes for plain tables, and its guards."""

import json

import hall
import pytest
import server
import store
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from starlette.testclient import TestClient
from tables import Seat, Table

import pickomino as pk
from pickomino import records

from helpers import ROOT, endless

SEATS = [{"name": "Ann"}, {"name": "Bob", "bot": "greedy"}]
AS_JSON = {"Content-Type": "application/json"}


def sit_down(web, seats=SEATS, **more):
    return web.post("/api/tables", json={"seats": seats, "rules": "quick"} | more)


def url_of(web, game, bots=(None, None)):
    seats = tuple(Seat(name, None, bot) for name, bot in zip(game.names, bots, strict=True))
    return f"/api/tables/{web.hall.open(Table(rules='standard', seats=seats, game=game)).key}"


def refusal(response):
    assert response.json()["message"]
    return response.status_code, response.json()["reason"]


def test_the_seed_never_reaches_the_browser(web):
    responses = [sit_down(web, [{"name": name, "bot": "greedy"} for name in "AB"], seed=42)]
    key = responses[0].json()["key"]
    url = f"/api/tables/{key}"
    while not (view := responses[-1].json())["winners"]:
        responses.append(web.post(f"{url}/bot", json={"ply": view["ply"]}))
    game = web.hall.get(key).game
    said = [event.describe(game.names) for event in game.events_since(0)]
    assert view["log"] == said[-len(view["log"]) :]
    assert len(view["log"]) == min(len(said), 200)
    responses += [web.get(url + route) for route in ("", "/hints", "/record")]
    assert records.loads(responses[-1].content) == game.without_seed()
    responses.append(web.post("/api/replay", content=records.dumps(game)))
    assert game.seed > 2**64
    for response in responses:
        assert response.status_code < 300
        assert str(game.seed) not in f"{response.headers}{response.text}"


def test_a_view_and_its_hints_have_their_released_keys(web):
    url = url_of(web, pk.Game.from_state(pk.State.setup([[], [26]], kept="WWW11333")))
    keys = "grill face_down stacks player kept thrown dice_left total scores winners key ply names"
    assert set(web.get(url).json()) == {*keys.split(), "worms", "bot_to_move", "legal", "log"}
    best = {"action": "steal 26", "value": 4, "bust_chance": 0}
    assert web.get(f"{url}/hints").json()["hints"][0] == best


def test_a_repeated_stale_or_early_action_is_refused(web):
    url = url_of(web, pk.new_game(2, seed=42))
    assert web.post(f"{url}/action", json={"ply": 0, "action": "roll"}).json()["ply"] == 2
    for ply, action in [(0, "roll"), (0, "keep W"), (3, "keep W")]:
        response = web.post(f"{url}/action", json={"ply": ply, "action": action})
        assert refusal(response) == (409, "stale_ply")
    assert web.get(url).json()["ply"] == 2


def test_people_and_bots_move_only_for_themselves(web):
    move = {"ply": 0, "action": "roll"}
    assert refusal(web.post(f"{url_of(web, pk.new_game(2))}/bot", json=move))[1] == "no_bot_to_move"
    url = url_of(web, pk.new_game(2), ["greedy", None])
    assert refusal(web.post(f"{url}/action", json=move)) == (409, "bots_turn")


@pytest.mark.parametrize(
    ("message", "answer"),
    [
        ({"ply": 0, "action": "take 21"}, (422, "must_roll")),
        ({"ply": 0, "action": "throw WWWWWWWW"}, (422, "seeded_dice")),
        ({"ply": 0, "action": "dance"}, (422, "unreadable")),
        ({"action": "roll"}, (400, "bad_request")),
        ({"ply": False, "action": "roll"}, (400, "bad_request")),
        ([], (400, "bad_request")),
    ],
)
def test_a_bad_action(web, message, answer):
    assert refusal(web.post(f"{url_of(web, pk.new_game(2))}/action", json=message)) == answer


def test_other_bad_requests(web):
    assert refusal(sit_down(web, SEATS[:1])) == (422, "bad_value")
    assert refusal(sit_down(web, rules="x")) == (422, "bad_value")
    assert refusal(sit_down(web, [{"name": "Bob"}, {"name": "Bob "}])) == (422, "bad_value")
    assert refusal(sit_down(web, [{"name": "A", "bot": "x"}])) == (400, "unknown_bot")
    assert refusal(web.get("/api/tables/x")) == (404, "no_such_table")
    assert refusal(web.get("/static/nothing")) == (404, "not_found")
    assert refusal(web.post("/api/tables", content="{}"))[0] == 415
    assert refusal(web.get("/", headers={"Host": "elsewhere.example"}))[0] == 400
    for body in ("{", "[" * 15_000, "9" * 9_000, b"\xff"):
        response = web.post("/api/tables", content=body, headers=AS_JSON)
        assert refusal(response) == (400, "bad_request")
        assert response.json()["message"].startswith("the JSON is")


@pytest.mark.parametrize(("lan", "status"), [(False, 400), (True, 200)])
def test_only_the_lan_option_lets_an_address_stand_as_the_host(tmp_path, lan, status):
    with TestClient(server.make_app(store.Store(tmp_path / "data"), lan=lan)) as web:
        assert web.get("/", headers={"Host": "127.0.0.2:8000"}).status_code == status
        assert web.get("/", headers={"Host": "elsewhere.example"}).status_code == 400


KEYS = ["ply", "action", "seats", "rules", "name", "bot", "hints", "version", "fast"]
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(0, 2)
    | st.text()
    | st.sampled_from(["roll", "quick", "\ud800"]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=10,
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(JSON)
def test_no_message_crashes_the_server(web, monkeypatch, message):
    monkeypatch.setattr(hall, "IDLE", -1)
    url = url_of(web, pk.new_game(2, seed=1))
    room = url.replace("tables", "rooms")
    routes = ["/api/tables", "/api/rooms", "/api/replay", f"{url}/action", f"{url}/bot"]
    for route in (*routes, f"{room}/seats", f"{room}/action", f"{room}/seats/0/bot"):
        response = web.post(route, content=json.dumps(message), headers=AS_JSON)
        assert response.status_code < 300 or 400 <= refusal(response)[0] < 500


def test_a_chunked_message_past_the_limit_is_not_acted_on(web):
    url, chunks = url_of(web, pk.new_game(2)), [b'{"ply": 0, "action": "roll"}', b" " * 17_000]
    response = web.post(f"{url}/action", content=iter(chunks), headers=AS_JSON)
    assert refusal(response) == (413, "request_entity_too_large")
    assert web.get(url).json()["ply"] == 0


def test_an_upload_is_checked_and_capped_and_so_is_its_reply(web):
    record = (ROOT / "examples" / "friday.txt").read_bytes()
    assert len(web.post("/api/replay", content=record).json()["frames"]) == 6
    wrong = record.replace(b"take 23", b"take 24")
    assert refusal(web.post("/api/replay", content=wrong)) == (422, "total_too_low")
    response = web.post("/api/replay", content=record + b"\n" * 256 * 1024)
    assert (response.status_code, response.json()["message"]) == (413, "the limit is 256 KiB")
    long_names = "players: " + ", ".join(face * 100 for face in "\U0001f600\U0001f601")
    sheet = f"{long_names}\nrules: dice=1, tiles=5:1\n" + "1 1, bust\n" * 7900
    assert refusal(web.post("/api/replay", content=sheet))[0] == 413


def test_a_game_stops_growing_before_its_download_could_not_be_replayed(web):
    url = url_of(web, endless(4 * (store.MAX_TURNS - 10), seed=1))
    for _ in range(50):
        view = web.get(url).json()
        move = {"ply": view["ply"], "action": view["legal"][0 if view["thrown"] else -1]}
        response = web.post(f"{url}/action", json=move)
    assert refusal(response) == (413, "request_entity_too_large")
    replay = web.post("/api/replay", content=web.get(f"{url}/record").content)
    assert (replay.status_code, len(replay.content) < 2**21) == (200, True)


def test_tables_are_capped_and_only_abandoned_ones_make_room(web, monkeypatch):
    assert {sit_down(web).status_code for _ in range(100)} == {201}
    assert refusal(sit_down(web)) == (429, "too_many_tables")
    monkeypatch.setattr(hall, "IDLE", -1)
    assert sit_down(web).status_code == 201
