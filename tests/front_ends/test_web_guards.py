"""The online table's guards and limits."""

import json
from urllib.parse import urljoin

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from starlette.applications import Starlette
from starlette.routing import Mount
from starlette.testclient import TestClient

import pickomino as pk
from pickomino.web import make_app

from helpers import endless, fewer_examples
from helpers.web import POSTS, client_of, host_of, refusal, seated_at

AS_JSON = {"Content-Type": "application/json"}


def open_room(web, **more):
    return web.post("/api/rooms", json={"name": "Ann", "rules": "quick", "hints": True} | more)


@pytest.mark.parametrize(
    ("message", "answer"),
    [
        ({"version": 0, "action": "take 21"}, (422, "must_roll")),
        ({"version": 0, "action": "throw WWWWWWWW"}, (422, "seeded_dice")),
        ({"version": 0, "action": "dance"}, (422, "unreadable")),
        ({"action": "roll"}, (400, "bad_request")),
        ({"version": False, "action": "roll"}, (400, "bad_request")),
        ([], (400, "bad_request")),
    ],
)
def test_a_bad_action(web, message, answer):
    ann = seated_at(web, pk.new_game(["Ann", "Bob"]))
    assert refusal(web.post(f"{ann.url}/action", json=message, headers=ann.headers)) == answer


def test_other_bad_requests(web):
    assert refusal(open_room(web, rules="x")) == (422, "bad_value")
    assert host_of(web).refusal("/bots", bot="x") == (400, "unknown_bot")
    assert refusal(web.get("/api/rooms/x")) == (404, "no_such_table")
    assert refusal(web.get("/static/nothing")) == (404, "not_found")
    assert refusal(web.post("/api/rooms", content="{}"))[0] == 415
    assert refusal(web.get("/", headers={"Host": "elsewhere.example"}))[0] == 400
    for body in ("{", "[" * 15_000, "9" * 9_000, b"\xff"):
        response = web.post("/api/rooms", content=body, headers=AS_JSON)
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
    digits, room = "9" * 4301, seated_at(web, pk.new_game(2)).url
    assert refusal(web.get(f"/pieces/tile/{digits}/1")) == (422, "bad_value")
    assert refusal(web.get(f"/pieces/tile/21/{digits}")) == (422, "bad_value")
    assert refusal(web.get("/pieces/tile/x/1")) == (404, "not_found")
    assert refusal(web.get(f"{room}/ruling?action=take+{digits}")) == (422, "unreadable")
    assert refusal(web.get(f"/api/rule-book?rules=dice={digits}")) == (422, "bad_value")
    upload = web.post(f"/api/replay?game={digits}", content="players: A, B")
    assert refusal(upload) == (404, "no_such_game")


KEYS = ["action", "rules", "name", "bot", "hints", "version", "fast"]
KEYS += ["seat", "secret", "seconds"]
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
def test_no_message_crashes_the_server(web, message):
    for host in (seated_at(web, pk.new_game(["Ann", "Bob"], seed=1)), host_of(web)):
        routes = [f"{host.url}/{path}" for path in POSTS]
        for route in ["/api/rooms", "/api/replay", *routes]:
            response = web.post(route, content=json.dumps(message), headers=AS_JSON | host.headers)
            assert response.status_code < 300 or 400 <= refusal(response)[0] < 500


def test_a_chunked_message_past_the_limit_is_not_acted_on(web):
    ann = seated_at(web, pk.new_game(["Ann", "Bob"]))
    chunks = iter([b'{"version": 0, "action": "roll"}', b" " * 17_000])
    response = web.post(f"{ann.url}/action", content=chunks, headers=AS_JSON | ann.headers)
    assert refusal(response) == (413, "request_entity_too_large")
    assert ann.view()["game"]["ply"] == 0


def test_a_game_stops_growing_before_its_download_could_not_be_replayed(web):
    game = endless(4 * (2500 - 10), seed=1)
    visitor = seated_at(web, game)
    for _ in range(50):
        seen = visitor.view()["game"]
        visitor.secret = game.names[seen["state"]["player"]]
        answer = visitor.move(seen["legal_actions"][0 if seen["state"]["thrown"] else -1])
        if answer != (200, None):
            break
    assert answer == (413, "request_entity_too_large")
    assert visitor.refusal("/resign", seat=seen["state"]["player"] + 1) == (200, None)
    replay = web.post("/api/replay", content=visitor.ask("/records").content)
    assert (replay.status_code, len(replay.content) < 2**21) == (200, True)


def test_http_is_spoken_as_its_standard_has_it(web):
    ann = host_of(web)
    for scheme in ("bearer ", "BEARER  "):
        assert web.get(ann.url, headers={"Authorization": scheme + ann.secret}).json()["is_host"]
    for response, allowed in [(web.get("/api/rooms"), "POST"), (web.put(ann.url), "GET HEAD")]:
        assert refusal(response) == (405, "method_not_allowed")
        assert sorted(response.headers["Allow"].split(", ")) == allowed.split()


@pytest.mark.parametrize("runs_its_lifespan", [False, True])
def test_the_table_works_under_a_path_prefix(tmp_path, runs_its_lifespan):
    table = make_app(tmp_path / "data")
    lifespan = table.router.lifespan_context if runs_its_lifespan else None
    site = Starlette(routes=[Mount("/club/dice", table)], lifespan=lifespan)
    with TestClient(site, "http://localhost/club/dice") as client:
        ann = host_of(client)
        assert ann.invite("Bob").view()["seats"][1]["is_yours"]
        with client.websocket_connect(f"ws://localhost/club/dice{ann.url}/live") as page:
            assert ann.hello(page)["is_host"]
        assert refusal(client.get("/api/rooms/x")) == (404, "no_such_table")
        if not runs_its_lifespan:
            client.portal.call(table.state.open_tables().close)


@pytest.mark.parametrize(
    ("asked", "meant"),
    [("api/options/?a=b", "api/options?a=b"), ("api/rooms/x/", "api/rooms/x"), (").", "")],
)
def test_a_redirect_keeps_a_prefix_that_the_server_does_not_know_of(web, asked, meant):
    answer = web.get(f"/{asked}", follow_redirects=False)
    outside = "https://club.example/games/"
    assert urljoin(outside + asked, answer.headers["Location"]) == outside + meant


def test_a_websocket_that_arrives_as_a_plain_request_is_explained_to_page_and_owner(web, caplog):
    address = f"{host_of(web).url}/live"
    assert (refusal(web.get(address)), caplog.text) == ((426, "no_websocket"), "")
    for _ in range(2):
        web.get(address, headers={"Sec-WebSocket-Key": "x"})
    assert caplog.text.count("Upgrade and Connection") == 1
