from starlette.testclient import TestClient
from typed_server import app

client = TestClient(app)


def test_a_game_through_typed_routes():
    key = client.post("/games", json={"names": ["A", "B"], "rules": {"steal": "never"}}).json()
    seen = client.post(f"/games/{key}/moves?language=fr", json={"ply": 0, "action": "roll"}).json()
    assert seen["events"][0]["text"].startswith("A lance")
    assert (seen["state"]["rules"]["steal"], client.get(f"/games/{key}").json()["ply"]) == (
        "never",
        2,
    )
    for move, status in [((0, "roll"), 409), ((2, "roll"), 422), ((2, "rool"), 422)]:
        answer = client.post(
            f"/games/{key}/moves", json=dict(zip(("ply", "action"), move, strict=True))
        )
        assert answer.status_code == status
    assert client.post("/games", json={"names": ["Bob", "bob"]}).status_code == 422
    assert client.get("/games/nowhere").status_code == 404


def test_the_openapi_page_describes_our_types():
    schemas = client.get("/openapi.json").json()["components"]["schemas"]
    assert "exact" in schemas["Rules"]["properties"]["take"]["enum"]
    assert schemas["Take"]["pattern"].startswith("^take")
    assert {"legal_actions", "tiles", "state"} <= set(schemas["View"]["required"])
