"""Rooms, case by case. test_rooms_any_order.py tries requests in any order."""

import json
import pickle
from random import Random
from typing import get_args

import attrs
import pydantic
import pytest

import pickomino as pk
from pickomino import rooms
from pickomino.rooms import Room, RoomError, Seat

from helpers import ROOT, output_of
from helpers.house import EXAMPLES, under
from helpers.rooms import playing, refused, seated

FIRST_FORMAT = ROOT / "tests" / "play" / "fixtures" / "room-v1.json"  # Never write it anew.


def news(room, before, who=None, language="en"):
    return [each["text"] for each in room.view(who, now=0, since=before, language=language)["news"]]


def test_a_seat_keeps_its_id_and_a_second_removal_takes_nobody_else():
    room = seated("Ann", "Bob", "Cy").leave("bob", now=0)
    assert [(seat.id, seat.name) for seat in room.seats] == [(1, "Ann"), (3, "Cy")]
    assert room.leave("ann", 2, now=0) == room
    assert room.join("bob", "Bob", now=0).seats[-1].id == 4
    with refused("no_such_seat"):
        room.leave("ann", 4, now=0)
    with refused("not_the_host"):
        room.leave("cy", 1, now=0)


def test_names_and_the_number_of_seats_are_checked():
    room = seated("Ann")
    for name, reason in [("ann ", "name_taken"), ("\u200b", "bad_name"), ("x" * 101, "bad_name")]:
        with refused(reason):
            room.join("bob", name, now=0)
    with refused("unknown_bot"):
        room.add_bot("ann", "nobody", now=0)
    room = room.join("bob", "robo 2", now=0)
    for _ in range(5):
        room = room.add_bot("ann", "random", now=0)
    assert [seat.name for seat in room.seats[2:]] == [f"Robo {n}" for n in (1, 3, 4, 5, 6)]
    with refused("table_full"):
        room.join("cy", "Cy", now=0)


def test_a_bot_with_a_name_or_a_version_is_added_once():
    room = seated("Ann")
    once = room.add_bot("ann", "greedy", now=0, name="Hal", version=room.version)
    assert once.add_bot("ann", "greedy", now=0, name="Hal") == once
    with refused("stale_seats"):
        once.add_bot("ann", "greedy", now=0, version=room.version)


def test_a_move_is_stale_only_once_the_game_has_moved():
    room = playing("Ann", "Bob")
    seen = room.version
    room = room.join("cy", "Cy", now=0).hand_over("bob", now=0).set_turn_limit("ann", 30, now=0)
    room = room.move("ann", pk.Roll(), now=0, version=seen)
    for version in (seen, room.version + 1):
        with refused("stale_version"):
            room.move("ann", pk.Keep("W"), now=0, version=version)


def test_a_request_from_the_last_game_does_not_reach_the_next():
    first = playing("Ann", "Bob")
    second = first.resign("bob", now=0).start("ann", now=0)
    with refused("stale_version"):
        second.resign("bob", now=0, version=first.version)
    with refused("stale_version"):
        second.move("bob", "roll", now=0, version=first.version)


def test_a_latecomer_waits_for_the_next_game_which_the_next_seat_opens():
    room = playing("Ann", "Bob").join("cy", "Cy", now=0)
    assert [seat["is_playing"] for seat in room.view("cy", now=0)["seats"]] == [True, True, False]
    with refused("not_seated"):
        room.move("cy", "roll", now=0)
    room = room.resign("ann", now=0).set_rules("ann", "jesta", now=0).start("ann", now=0)
    assert (room.game.names, room.mover.name) == (("Ann", "Bob", "Cy"), "Bob")
    assert room.game.state.rules == pk.PRESETS["jesta"]


def test_a_bot_plays_for_someone_who_leaves_until_they_come_back():
    before = playing("Ann", "Bob")
    room = before.leave("ann", now=0)
    assert (room.host, room.bot_to_move) == ("bob", "greedy")
    assert news(room, before) == ["Ann leaves the table", "Bob is now the host"]
    back = room.join("ann", "Ann", now=0)
    assert (back.seats, back.host) == (before.seats, "bob")


def test_a_host_who_stays_away_is_succeeded_by_someone_who_is_here():
    room = seated("Ann", "Bob", "Cy").visit("cy", now=59).visit("watcher", now=59)
    assert [room.tick(now=now).host for now in (59, 60, 200)] == ["ann", "cy", "ann"]
    assert room.visit("ann", now=59).tick(now=60).host == "ann"
    assert room.start("bob", now=200).host == "bob"


def test_a_watcher_becomes_host_only_where_no_seat_is_free():
    assert seated("Ann", "Bob").visit("watcher", now=99).host == "ann"
    assert seated("Ann", *"BCDEFG").visit("watcher", now=99).host == "watcher"


def test_a_host_without_a_seat_can_let_bots_play_until_a_person_sits_down():
    room = seated("Ann").leave("ann", now=0)
    room = room.add_bot("ann", "greedy", now=0).add_bot("ann", "random", now=0).start("ann", now=0)
    assert room.join("bob", "Bob", now=0).host == "bob"


def test_anyone_seated_can_replace_a_player_who_keeps_them_waiting_even_the_host():
    room = playing("Ann", "Bob").visit("ann", now=59)
    for who, now in [("bob", 59), ("watcher", 60)]:
        assert not room.view(who, now=now)["seats"][0]["may_hand_over"]
        with refused("not_the_host"):
            room.hand_over(who, 1, now=now)
    assert room.view("bob", now=60)["seats"][0]["may_hand_over"]
    handed = room.hand_over("bob", 1, now=60)
    (told,) = handed.view("ann", now=60, since=room)["news"]
    assert (told["type"], told["is_yours"]) == ("replaced", True)
    with refused("bots_turn"):
        handed.move("ann", "roll", now=60)
    assert handed.take_back("ann", now=60).view("ann", now=60)["is_your_turn"]


def test_a_bot_finishes_a_turn_that_is_overdue_and_only_that_turn():
    room = playing("Ann", "Bob", turn_limit=30).move("ann", "roll", now=20)
    assert room.view("bob", now=20)["seconds_left"] == 10
    assert room.tick(now=29.9) == room
    late = room.tick(now=30)
    assert news(late, room) == ["Time is up for Ann, so a bot finishes the turn"]
    while late.bot_to_move:
        late = late.tick(now=31)
    assert (late.mover.name, late.seats) == ("Bob", room.seats)
    assert late.view("bob", now=31)["seconds_left"] == 30


def test_resigning_ends_a_game_for_two():
    room = playing("Ann", "Bob").resign("ann", now=0)
    game = room.view("bob", now=0)["game"]
    assert (room.resigned, room.mover) == (0, None)
    assert (game["phase"], game["winners"], game["legal_actions"]) == ("over", [1], [])
    assert room.resign("ann", now=0) == room
    assert (room.record.result.how, room.record.result.places) == ("resigned", (2, 1))
    assert (room.record.game.seed, seated("Ann").record) == (None, None)
    with refused("game_over"):
        room.resign("bob", now=0)


def test_with_more_seats_a_bot_plays_on_until_everyone_has_given_up():
    room = playing("Ann", "Bob", "Cy").resign("ann", now=0)
    assert (room.resigned, room.bot_to_move) == (None, "greedy")
    with refused("seat_given_up"):
        room.take_back("ann", now=0)
    with refused("not_your_seat"):
        room.resign("ann", 2, now=0)
    with refused("already_started"):
        room.resign("bob", now=0).start("ann", now=0)
    room = room.resign("bob", now=0).leave("cy", now=0).start("ann", now=0)
    assert room.seats == seated("Ann", "Bob").seats


def test_a_view_has_the_events_since_the_last_one():
    before = playing("Ann", "Bob").move("ann", "roll", now=0)
    room = before.move("ann", "keep W", now=0)
    told = [room.view("bob", now=0, since=since, language="de") for since in (before, None)]
    assert [(each["is_backlog"], len(each["game"]["events"])) for each in told] == [
        (False, 1),
        (True, 2),
    ]
    assert told[0]["game"]["events"][0]["text"] == "Ann legt WW beiseite"


def test_a_view_misses_no_event_however_far_behind_the_member_is():
    steps, rng = [playing("Ann", "Bob").hand_over("ann", now=0).hand_over("bob", now=0)], Random(0)
    for _ in range(30):
        steps.append(room := steps[-1].tick(now=0, rng=rng))
        for since in steps[-4:]:
            seen = room.view("bob", now=0, since=since)
            assert seen == room.view("bob", now=0, since=since.version)
            told = seen["game"]["events"]
            happened = room.game.events_since(since.game.ply)
            assert [each["text"] for each in told] == [e.describe(["Ann", "Bob"]) for e in happened]


@pytest.mark.parametrize("since", [None, 3])
def test_the_game_is_the_same_for_every_member_and_can_be_left_out(since):
    room = playing("Ann", "Bob").move("ann", "roll", now=0)
    game = room.view(None, now=0, since=since)["game"]
    for who in ("ann", "bob", "a watcher"):
        rest = room.view(who, now=0, since=since, with_game=False)
        assert rest["game"] is None
        assert room.view(who, now=0, since=since) == rest | {"game": game}


def test_a_version_from_another_game_or_the_future_starts_a_new_log():
    first = playing("Ann", "Bob").move("ann", "roll", now=0)
    room = first.resign("bob", now=0).start("ann", now=0).join("cy", "Cy", now=0)
    versions = [-1, first.version, room.version - 1, room.version, room.version + 1]
    backlogs = [room.view("bob", now=0, since=each)["is_backlog"] for each in versions]
    assert backlogs == [True, True, False, False, True]
    with pytest.raises(TypeError, match="since"):
        room.view("bob", now=0, since="3")


def test_a_view_is_a_field_of_a_pydantic_model():
    seen = playing("Ann", "Bob").view("ann", now=0)
    parts = {
        rooms.RoomView: seen,
        rooms.SeatView: seen["seats"][0],
        rooms.NewsView: seen["news"][0],
    }
    for shape, value in parts.items():
        assert pydantic.TypeAdapter(shape).validate_json(json.dumps(value)) == value
        assert set(pydantic.TypeAdapter(shape).json_schema()["required"]) == set(value)


def test_a_room_plays_under_house_rules_and_needs_them_to_be_read():
    room = playing("Ann", "Bob", rules=under(*EXAMPLES, flip_returned=True))
    room = room.hand_over("ann", now=0).hand_over("bob", now=0)
    rng = Random(0)
    while room.mover:
        room = room.tick(now=0, rng=rng)
    assert Room.from_dict(room.to_dict(), house_rules=iter(EXAMPLES)) == room
    with pytest.raises(pk.ParseError, match="safe-for-a-round"):
        Room.from_dict(room.to_dict())


def test_damaged_data_is_a_parse_error():
    data = playing("Ann", "Bob").to_dict()
    damaged = [None, [], data | {"format_version": 3}, data | {"seats": data["seats"][::-1]}]
    damaged += [data | {key: [[]]} for key in data]
    damaged += [{key: data[key] for key in data if key != lost} for lost in data]
    damaged += [data | {"ledger": data["ledger"] | {key: "x"}} for key in data["ledger"]]
    for each in damaged:
        with pytest.raises(pk.ParseError):
            Room.from_dict(each)


def test_a_room_of_the_first_format_opens():
    room = Room.from_dict(json.loads(FIRST_FORMAT.read_bytes()))
    assert (room.host, room.mover.name, room.game.state.thrown) == (
        "ann",
        "Ann",
        pk.Dice("112445WW"),
    )
    assert room.view("ann", now=10)["seconds_left"] == 20


@pytest.mark.parametrize("seconds", [0, -1, float("nan"), float("inf")])
def test_a_limit_is_a_positive_time(seconds):
    with pytest.raises(pk.PickominoError, match="seconds"):
        seated("Ann").set_turn_limit("ann", seconds, now=0)


def test_a_room_that_is_built_by_hand_is_checked():
    seats = [Seat(id=1, name="Ann", owner="a"), Seat(id=2, name="Hal", bot="greedy")]
    room = Room(seats=seats, host="a", game=pk.new_game(["Ann", "Hal"]))
    assert room.join("b", "Bob", now=0).seats[-1].id == 3
    for wrong in [{"seats": seats * 2}, {"game": pk.new_game(2)}]:
        with pytest.raises(pk.PickominoError, match="seats"):
            attrs.evolve(room, **wrong)
    with pytest.raises(pk.PickominoError, match="seed"):
        attrs.evolve(room, game=room.game.without_seed())


@pytest.mark.parametrize("reason", get_args(rooms.RoomReason))
def test_each_refusal_speaks_four_languages_and_is_in_the_manual(reason):
    error = pickle.loads(pickle.dumps(RoomError(reason)))
    assert len({error.describe(language) for language in pk.LANGUAGES}) == 4
    assert f"`{reason}`" in (ROOT / "docs" / "rooms.md").read_text("utf-8")


@pytest.mark.subprocess
def test_rooms_need_no_numpy_and_a_bot_that_does_is_refused_at_once():
    program = """if True:
        import sys
        sys.modules["numpy"] = None
        from pickomino.rooms import Room
        room = Room().join("a", "Ann", now=0).add_bot("a", "random", now=0).start("a", now=0)
        room = room.hand_over("a", now=0)
        while room.mover:
            room = room.tick(now=0)
        try:
            room.add_bot("a", "expert", now=0)
        except ModuleNotFoundError as error:
            print(error)
    """
    assert "pickomino[ai]" in output_of("-c", program)
