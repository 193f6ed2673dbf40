"""The web example's server, without a browser."""

import io
import json

import pytest
import server
import tables
from hypothesis import given
from hypothesis import strategies as st

import pickomino as pk
from pickomino import records

from helpers import ROOT

SEATS = [{"name": "Ann"}, {"name": "Bob", "bot": "greedy"}]
client = server.app.test_client()


@pytest.fixture(autouse=True)
def no_tables(monkeypatch):
    monkeypatch.setattr(server, "tables", tables.Tables())


def sit_down(seats=SEATS, **more):
    return client.post("/api/tables", json={"seats": seats, "rules": "quick"} | more)


def url_of(game, bots=(None, None)):
    return f"/api/tables/{server.tables.open(game, bots).key}"


def refusal(response):
    assert response.json["message"]
    return response.status_code, response.json["reason"]


def test_the_seed_never_reaches_the_browser():
    responses = [sit_down([{"name": name, "bot": "greedy"} for name in "AB"], seed=42)]
    key = responses[0].json["key"]
    url = f"/api/tables/{key}"
    while not responses[-1].json["winners"]:
        responses.append(client.post(f"{url}/bot", json={"ply": responses[-1].json["ply"]}))
    game = server.tables.get(key).game
    responses += [client.get(url + route) for route in ("", "/hints", "/record")]
    assert records.loads(responses[-1].data) == game.without_seed()
    responses.append(client.post("/api/replay", data=records.dumps(game)))
    assert game.seed > 2**64
    for response in responses:
        assert response.status_code < 300
        assert str(game.seed) not in f"{response.headers}{response.text}"


def test_a_repeated_stale_or_early_action_is_refused():
    url = url_of(pk.new_game(2, seed=42))
    assert client.post(f"{url}/action", json={"ply": 0, "action": "roll"}).json["ply"] == 2
    for ply, action in [(0, "roll"), (0, "keep W"), (3, "keep W")]:
        response = client.post(f"{url}/action", json={"ply": ply, "action": action})
        assert refusal(response) == (409, "stale_ply")
    assert client.get(url).json["ply"] == 2


def test_of_two_racing_actions_only_one_counts():
    table = server.tables.open(pk.new_game(2, seed=42).apply(pk.Roll()), [None, None])
    server.tables.advance(table, pk.Keep("W"))
    with pytest.raises(tables.Refusal, match="stale_ply"):
        server.tables.advance(table, pk.Keep(1))
    assert str(server.tables.get(table.key).game.state.kept) == "WW"


def test_people_and_bots_move_only_for_themselves():
    move = {"ply": 0, "action": "roll"}
    assert refusal(client.post(f"{url_of(pk.new_game(2))}/bot", json=move))[1] == "no_bot_to_move"
    url = url_of(pk.new_game(2), ["greedy", None])
    assert refusal(client.post(f"{url}/action", json=move)) == (409, "bots_turn")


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
def test_a_bad_action(message, answer):
    assert refusal(client.post(f"{url_of(pk.new_game(2))}/action", json=message)) == answer


def test_other_bad_requests():
    assert refusal(sit_down(SEATS[:1])) == refusal(sit_down(rules="x")) == (422, "bad_value")
    assert refusal(sit_down([{"name": "A", "bot": "x"}])) == (400, "unknown_bot")
    assert refusal(client.get("/api/tables/x")) == (404, "no_such_table")
    assert refusal(client.post("/api/tables", data="{}"))[0] == 415
    assert refusal(client.get("/", headers={"Host": "elsewhere.example"}))[0] == 400
    for body in ("{", "[" * 15_000, "9" * 9_000, b"\xff"):
        response = client.post("/api/tables", data=body, content_type="application/json")
        assert refusal(response) == (400, "bad_request")


JSON = st.recursive(
    st.none() | st.booleans() | st.integers(0, 2) | st.text() | st.sampled_from(["roll", "quick"]),
    lambda inner: (
        st.lists(inner)
        | st.dictionaries(
            st.sampled_from(["ply", "action", "seats", "rules", "name", "bot"]), inner
        )
    ),
    max_leaves=10,
)


@given(JSON)
def test_no_message_crashes_the_server(message):
    server.tables = tables.Tables()
    url = url_of(pk.new_game(2, seed=1))
    for route in ("/api/tables", "/api/replay", f"{url}/action", f"{url}/bot"):
        response = client.post(route, data=json.dumps(message), content_type="application/json")
        assert response.status_code < 300 or 400 <= refusal(response)[0] < 500


def test_an_upload_is_checked_and_capped():
    record = (ROOT / "examples" / "friday.txt").read_bytes()
    assert len(client.post("/api/replay", data=record).json["frames"]) == 6
    wrong = record.replace(b"take 23", b"take 24")
    assert refusal(client.post("/api/replay", data=wrong)) == (422, "total_too_low")
    large = record + b"\n" * server.MAX_UPLOAD
    assert refusal(client.post("/api/replay", data=large))[0] == 413
    chunked = {"wsgi.input_terminated": True, "HTTP_TRANSFER_ENCODING": "chunked"}
    response = client.post("/api/replay", input_stream=io.BytesIO(large), environ_overrides=chunked)
    assert refusal(response)[0] == 413


def test_tables_are_capped_and_only_abandoned_ones_make_room(monkeypatch):
    assert {sit_down().status_code for _ in range(tables.MAX_TABLES)} == {201}
    assert refusal(sit_down()) == (429, "too_many_tables")
    monkeypatch.setattr(tables, "IDLE", -1)
    assert sit_down().status_code == 201
