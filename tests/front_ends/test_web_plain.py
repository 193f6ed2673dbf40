"""The online table's routes for plain tables and uploads, and its guards."""

import gzip
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import pickomino as pk
from pickomino import records
from pickomino.web import _hall, _limits, _room_routes
from pickomino.web._tables import plain_table

from helpers import ROOT, endless, fewer_examples
from helpers.web import client_of

SEATS = [{"name": "Ann"}, {"name": "Bob", "bot": "greedy"}]
AS_JSON = {"Content-Type": "application/json"}


def sit_down(web, seats=SEATS, **more):
    return web.post("/api/tables", json={"seats": seats, "rules": "quick"} | more)


def url_of(web, game, bots=(None, None)):
    return f"/api/tables/{web.portal.call(web.hall.open, plain_table(game, bots)).key}"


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


@pytest.mark.parametrize(
    ("host", "alone", "with_lan"),
    [
        *((host, 200, 200) for host in ("localhost", "LOCALHOST.:80", "127.0.0.1:8000")),
        *((host, 200, 200) for host in ("annpc.fritz.box", "AnnPC.fritz.box:8000")),
        *((host, 400, 200) for host in ("127.0.0.2:8000", "[::1]:8000")),
        *((host, 400, 400) for host in ("other.example", "other.example:99999", "localhost:x")),
        *((host, 400, 400) for host in ("", "[", "other.example@localhost", "localhost/x")),
        *((host, 400, 400) for host in ("x.annpc.fritz.box", "localhost:99999")),
    ],
)
def test_the_names_that_the_server_answers_under(tmp_path, host, alone, with_lan):
    for lan, status in [(False, alone), (True, with_lan)]:
        with client_of(tmp_path / "data", lan=lan, allowed_hosts=["annpc.fritz.box"]) as web:
            assert web.get("/", headers={"Host": host}).status_code == status


def test_a_huge_number_in_an_address_is_refused_like_any_other(web):
    digits, room = "9" * 4301, url_of(web, pk.new_game(2)).replace("tables", "rooms")
    assert refusal(web.get(f"/pieces/tile/{digits}/1")) == (422, "bad_value")
    assert refusal(web.get(f"/pieces/tile/21/{digits}")) == (422, "bad_value")
    assert refusal(web.get("/pieces/tile/x/1")) == (404, "not_found")
    assert refusal(web.get(f"{room}/ruling?action=take+{digits}")) == (422, "unreadable")
    assert refusal(web.get(f"/api/rule-book?rules=dice={digits}")) == (422, "bad_value")
    upload = web.post(f"/api/replay?game={digits}", content="players: A, B")
    assert refusal(upload) == (404, "no_such_game")


KEYS = ["ply", "action", "seats", "rules", "name", "bot", "hints", "version", "fast"]
KEYS += ["seat", "secret", "seconds", "next_game"]
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(0, 2)
    | st.text()
    | st.sampled_from(["roll", "quick", "\ud800"]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=10,
)


@settings(
    fewer_examples,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(JSON)
def test_no_message_crashes_the_server(web, monkeypatch, message):
    monkeypatch.setattr(_hall, "IDLE", -1)
    url = url_of(web, pk.new_game(2, seed=1))
    opened = web.post("/api/rooms", json={"name": "Ann", "rules": "quick", "hints": True}).json()
    as_host = AS_JSON | {"Authorization": f"Bearer {opened['secret']}"}
    routes = ["/api/tables", "/api/rooms", "/api/replay", f"{url}/action", f"{url}/bot"]
    for room in (url.replace("tables", "rooms"), f"/api/rooms/{opened['key']}"):
        routes += [f"{room}/{path.format(number=0)}" for path in _room_routes._POSTS]
    for route in routes:
        response = web.post(route, content=json.dumps(message), headers=as_host)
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


def test_a_game_stops_growing_before_its_download_could_not_be_replayed(web):
    url = url_of(web, endless(4 * (_limits.MAX_TURNS - 10), seed=1))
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
    monkeypatch.setattr(_hall, "IDLE", -1)
    assert sit_down(web).status_code == 201
