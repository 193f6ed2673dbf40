"""The online table's routes for replays: of uploads, and of a table's own games."""

import gzip
import io
import json
import random
import zipfile

import house_rules
import openpyxl
import pytest

import pickomino as pk
from pickomino import arena, records, wire

from helpers import ROOT
from helpers.rooms import playing
from helpers.web import client_of, host_of, refusal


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
def test_an_upload_of_too_many_turns_is_refused_before_it_is_replayed(web, route):
    # A replay would stop at the illegal first turn, and give that as the reason.
    response = web.post(route, content="players: A, B\ntake 99\n" + "bust\n" * 50_000)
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


def test_a_replay_ends_on_the_records_result(web):
    club = (ROOT / "examples" / "club.txt").read_bytes()
    noted, resigned = (web.post(f"/api/replay?game={n}", content=club).json() for n in (2, 3))
    assert (noted["result"]["places"], noted["frames"][-1]["winners"]) == ([2, 3, 1, 4], [2])
    assert (resigned["result"]["resigned"], resigned["frames"][-1]["winners"]) == (1, [2])
    chances = web.post("/api/replay/review?game=3", content=club).json()["chances"]
    assert chances[-1] == [0, 0, 1]


def test_nothing_in_a_replay_says_that_a_forfeited_seat_has_won(web):
    state = pk.State.setup([[36], [22], []], grill=[21], kept="WWWW1")
    game = pk.Game.from_state(state, names=["Dan", "Eve", "Fay"]).apply(pk.Take(21))
    upload = records.dumps(records.Record(game, forfeited=[0]))
    last = web.post("/api/replay", content=upload).json()["frames"][-1]
    assert last["winners"] == last["events"][-1]["winners"] == [1]
    assert "Dan wins" not in last["events"][-1]["text"]


ROWS = [["Spiel", "Jürgen", "Käthe"], [1, 8, 5], [2, 4, 9], [3, 7, 2]]
CSV = "".join(";".join(map(str, row)) + "\n" for row in ROWS)


def workbook():
    book = openpyxl.Workbook()
    for row in ROWS:
        book.active.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize(
    ("upload", "encoding"),
    [
        (CSV.encode("utf-8-sig"), ""),
        (CSV.encode("utf-16"), ""),
        (CSV.encode("cp1252"), "cp1252"),
        (workbook(), ""),
    ],
    ids=["UTF-8", "UTF-16", "cp1252", "workbook"],
)
def test_a_spreadsheet_of_results_is_listed_with_its_standings(web, upload, encoding):
    listing = web.post(f"/api/replay/games?encoding={encoding}", content=upload).json()
    assert [game["result"]["winners"] for game in listing["games"]] == [[0], [1], [0]]
    standings = [(row["name"], row["wins"]) for row in listing["standings"]]
    assert standings == [("Jürgen", 2), ("Käthe", 1)]
    second = web.post(f"/api/replay?game=2&encoding={encoding}", content=upload).json()
    assert second["result"]["scores"] == [4, 9]


def test_a_doubt_is_asked_in_each_language_and_its_answer_opens_the_games(web):
    sheet = "Date,Ann,Bob,Rounds\n2026-01-01,9,7,15\n2026-01-08,8,11,12\n"

    def send(route, **query):
        return web.post(f"/api/replay{route}", params=query, content=sheet).json()

    doubts = [send("/games", language=language)["doubt"] for language in pk.LANGUAGES]
    assert len({doubt["question"] for doubt in doubts}) == 4
    assert not any("--" in doubt["question"] for doubt in doubts)
    answers = [each["answer"] for each in doubts[0]["answers"]]
    players = {tuple(send("", game=2, answer=answer)["names"]): answer for answer in answers}
    assert {("Ann", "Bob"), ("Ann", "Bob", "Rounds")} <= set(players)
    listing = send("/games", answer=players["Ann", "Bob"])
    read, left_out = listing["summary"]
    assert (listing["doubt"], "2 games" in read, "Rounds" in left_out) == (None, True, True)


@pytest.mark.parametrize(
    "answer",
    ["{", "[]", '{"rows": 3}', '{"rows": [{}]}', '{"sheets": [1]}', '{"columns": {"A": []}}'],
)
def test_a_malformed_answer_is_refused(web, answer):
    response = web.post("/api/replay/games", params={"answer": answer}, content=CSV)
    assert refusal(response)[0] in (400, 422)


@pytest.mark.parametrize("route", ["", "/games", "/review"])
@pytest.mark.parametrize(
    "start", [b"BM6\x03\x01\0\0\0", b"II*\0\x08\0\0\0", b"\x7fELF\2\1\1\0", b"SQLite format 3\0"]
)
def test_a_file_that_is_not_text_is_not_told_to_change_its_encoding(web, route, start):
    upload = start + random.Random(1).randbytes(5000)
    response = web.post(f"/api/replay{route}", content=upload)
    assert (refusal(response), "neither text" in response.text) == ((422, "unreadable"), True)


def test_no_damaged_byte_in_a_workbooks_directory_crashes_the_server(web):
    sound = workbook()
    start = sound.rindex(b"PK\x01\x02")  # The entry of its last part, which has 46 bytes.
    for place in range(start, start + 48):
        damaged = sound[:place] + b"\xff" + sound[place + 1 :]
        assert web.post("/api/replay?game=1", content=damaged).status_code in (200, 413, 422)


def test_bytes_that_are_not_utf_8_are_refused_until_their_encoding_is_named(web):
    upload = "players: Łukasz, Michał".encode("cp1250")
    assert web.post("/api/replay/games", content=upload).json()["needs_encoding"]
    refused = web.post("/api/replay", content=upload)
    assert (refusal(refused), "UTF-8" in refused.text) == ((422, "unreadable"), True)
    named = web.post("/api/replay?encoding=cp1250", content=upload)
    assert named.json()["names"] == ["Łukasz", "Michał"]
    assert refusal(web.post("/api/replay?encoding=idna", content=upload)) == (422, "bad_value")


@pytest.mark.parametrize("route", ["", "/games", "/review"])
@pytest.mark.parametrize(
    "text", ["Ann", "Friday", "title", "Rain", "pickomino-game", "best", "roll"]
)
def test_a_lone_surrogate_anywhere_in_an_upload_is_its_fault(web, route, text):
    game = pk.new_game(["Ann", "Bob"], seed=1).apply(pk.Roll())
    sound = records.dumps(records.Record(game, tags={"title": "Friday"}, comments={0: "Rain"}))
    assert text in sound
    answer = web.post(f"/api/replay{route}", content=sound.replace(text, "\\ud800"))
    assert answer.json()["standings"] is None if route == "/games" else refusal(answer)[0] == 422


def test_a_lone_surrogate_in_a_positions_notes_does_not_crash_the_review(web):
    state = pk.State.setup([[], [29, 36]], grill=[21], kept="WWW33", notes={"note": "odd"})
    sound = records.dumps(pk.Game.from_state(state).apply(pk.Take(21)))
    answer = web.post("/api/replay/review", content=sound.replace("odd", "\\ud800"))
    assert answer.status_code in (200, 422)


def test_a_small_upload_that_would_give_a_huge_answer_is_refused(web):
    heading = f"title: {'x' * 900}\n\n" + "scores: A 1, B 2\n" * 2000
    with zipfile.ZipFile(packed := io.BytesIO(workbook()), "a", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/worksheets/sheet2.xml", " " * 5_000_000)
    for upload in (heading, packed.getvalue()):
        answer = web.post("/api/replay/games", content=upload)
        assert refusal(answer) == (413, "request_entity_too_large")


def test_an_upload_opens_under_the_servers_house_rules_and_is_reviewed_in_worms(web, tmp_path):
    rule = house_rules.FatWorms()
    game = arena.play(pk.new_game(2, rules=pk.Rules(house_rules=[rule]), seed=1), ["greedy"] * 2)
    upload = records.dumps(game, format="text")
    assert "fat-worms" in web.post("/api/replay", content=upload).json()["message"]
    with client_of(tmp_path / "other.sqlite", house_rules=[rule]) as with_it:
        replay = with_it.post("/api/replay", content=upload).json()
        assert replay["result"]["scores"] == list(game.scores())
        review = with_it.post("/api/replay/review", content=upload).json()
        first, second = game.scores()
        assert (review["objective"], review["chances"]) == ("standing", [])
        assert review["leads"][-1] == [first - second, second - first]


@pytest.mark.parametrize("rules", ["quick", *house_rules.VARIANTS], ids=pk.format_rules)
def test_a_replay_has_every_moment_with_its_line_its_events_and_its_statuses(tmp_path, rules):
    played = arena.play(pk.new_game(3, rules=rules, seed=2), ["random"] * 3)
    moments = played.moments()[:40]  # The last turn may be unfinished.
    with client_of(tmp_path / "other.sqlite", house_rules=house_rules.HOUSE_RULES) as web:
        frames = web.post("/api/replay", content=records.dumps(moments[-1])).json()["frames"]
    given = [(frame, moment) for frame in frames for moment in frame["moments"]]
    for (frame, moment), game in zip(given, moments, strict=True):
        view = wire.view(game)
        assert (moment["ply"], moment.get("statuses", [])) == (game.ply, view["statuses"])
        state = records.loads_state(moment["position"], house_rules=house_rules.HOUSE_RULES)
        assert state == game.state
        count = moment["event_count"]
        assert frame["events"][count - len(view["events"]) : count] == view["events"]


def test_a_moment_and_a_mistake_know_who_had_forfeited_by_then(web):
    turns = ["11WWWW23 W, 1345 1, take 21", "1WWWWW23 W, take 25", "12WWWW23 1, bust"]
    sheet = "\n".join(["version: 4", "players: Ann, Bob, Cy", "forfeited: Bob", *turns, "end"])
    frames = web.post("/api/replay", content=sheet).json()["frames"]
    forfeits = [[moment.get("forfeited", []) for moment in frame["moments"]] for frame in frames]
    assert forfeits == [[[]], [[]] * 5, [[], [], [1]], [[1]] * 3]
    review = web.post("/api/replay/review", content=sheet).json()
    assert (review["forfeits"], review["plies"]) == ([{"player": 1, "turn": 3}], [0, 7, 11, 15])
    mistakes = [each for each in review["mistakes"] if each["turn"] == 3]
    assert {(each["ply"], each["played"], *each["forfeited"]) for each in mistakes} >= {
        (13, "keep 1", 1)
    }


def test_each_game_of_a_table_is_listed_replayed_and_reviewed(web):
    ann = host_of(web)
    bob = ann.invite("Bob")
    assert ann.ask("/games").json() == {"games": [], "standings": []}
    for number, (loser, seat) in enumerate([(ann, 1), (bob, 2), (ann, 1)], 1):
        ann.ask("/start")
        assert ann.refusal(f"/games/{number}") == (404, "no_such_game")  # Not while it runs.
        loser.ask("/resign", seat=seat)
        assert len(ann.ask("/games").json()["games"]) == number
    evening = ann.ask("/games").json()
    assert [game["result"]["winners"] for game in evening["games"]] == [[1], [0], [1]]
    assert [(row["name"], row["wins"]) for row in evening["standings"]] == [("Bob", 2), ("Ann", 1)]
    assert ann.ask("/games/2").json()["result"]["resigned"] == 1
    assert ann.ask("/games/2/review").json()["chances"][-1] == [1, 0]


@pytest.mark.parametrize(
    "go",
    [
        lambda room: room.hand_over("ann", now=0),
        lambda room: room.resign("ann", now=0),
        lambda room: room.leave("ann", now=0),
        lambda room: room.visit("bob", now=60).leave("bob", 1, now=60),
        lambda room: room.tick(now=30),
    ],
    ids=["handed over", "resigned", "left", "removed", "timed out"],
)
def test_a_rooms_comment_on_a_bots_turn_is_replayed_in_each_language(web, go):
    record = go(playing("Ann", "Bob", "Cy", turn_limit=30)).tick(now=60).record
    upload = records.dumps(record)
    english, *others = (
        web.post(f"/api/replay?language={tag}", content=upload).json()["frames"][1]["comment"]
        for tag in pk.LANGUAGES
    )
    assert (english, len(set(others))) == (record.comments[1], 3)
    for part in english.split(" (greedy): "):
        assert part not in " ".join(others)


@pytest.mark.parametrize("language", pk.LANGUAGES)
@pytest.mark.parametrize("column", ["Winner", "Won by"])
def test_a_column_that_makes_a_game_faulty_can_be_left_out_without_a_flag(web, language, column):
    def ask(route, answer):
        query = {"language": language, "answer": answer}
        return web.post(f"/api/replay{route}", params=query, content=upload)

    upload = f"Date,Ann,Bob,Old rounds,{column}\n2026-01-01,9,7,15,Bob\n"
    earlier = json.dumps({"columns": {"Old rounds": "ignore", column: "winner"}})
    listing = ask("/games", earlier)
    assert column in listing.json()["remedy"]["question"]
    assert "--column" not in listing.text + ask("", earlier).text
    mended = ask("/games", listing.json()["remedy"]["answers"][0]["answer"]).json()
    assert (mended["games"][0]["result"]["scores"], mended["remedy"]) == ([9, 7], None)


def test_words_that_an_error_quotes_from_an_upload_never_become_a_remedy(web):
    upload = "players: Ann, Bob\nrules: holds something else, leave it out: --rows 1-2"
    listing = web.post("/api/replay/games", content=upload).json()
    assert listing["games"][0]["fault"]
    assert listing["remedy"] is None
