"""An evening in a room: every game is kept, and every result is true."""

import json

import attrs
import pytest

from pickomino import league
from pickomino.rooms import Room

from helpers import ROOT
from helpers.rooms import SHORT, played_out, playing, refused, seated

FIXTURES = ROOT / "tests" / "play" / "fixtures"  # Never write them anew.


def short(*names, **settings):
    return playing(*names, rules=SHORT, **settings)


def stored(room):
    return Room.from_dict(json.loads(json.dumps(room.to_dict())))


def test_every_finished_game_is_kept_with_its_number_and_without_its_seed():
    room = short("Ann", "Bob")
    assert room.records == ()
    first = played_out(room)
    room = first.start("ann", now=0).resign("bob", now=0).start("ann", now=0)
    assert [record.tags for record in room.records] == [{"round": "1"}, {"round": "2"}]
    assert room.records[0] == first.record
    assert room.records[0].game == first.game.without_seed()
    assert (room.records[1].resigned, room.records[1].forfeited) == (1, ())
    assert (room.view(None, now=0)["games_finished"], stored(room)) == (2, room)


@pytest.mark.parametrize(
    ("request_", "why"),
    [
        (lambda room: room.resign("dan", now=0), "the player had resigned"),
        (lambda room: room.leave("dan", now=0), "the player had left"),
        (lambda room: room.leave("ann", 3, now=0), "the host had removed the player"),
    ],
)
def test_a_bot_cannot_win_for_someone_who_has_gone(request_, why):
    before = request_(short("Ann", "Bob", "Dan"))
    room = played_out(before)
    (record,) = room.records
    assert room.game.winners() == (2,)
    assert (record.forfeited, record.result.places[2], record.result.how) == ((2,), 3, "resigned")
    dans_turns = [turn.number for turn in record.game.turns() if turn.player == 2]
    assert record.comments == dict.fromkeys(dans_turns, f"Played by a bot (greedy): {why}")
    assert list(record.stand_in_turns) == dans_turns

    seen, winners = room.view("ann", now=0, since=before)["game"], list(record.result.winners())
    last = seen["events"][-1]
    assert seen["winners"] == seen["result"]["winners"] == last["winners"] == winners
    assert "Dan" not in last["text"]
    assert league.standings(room.records)[-1].name == "Dan"


def test_the_earliest_to_go_is_last_of_all_and_one_who_returns_has_not_forfeited():
    room = short("Ann", "Bob", "Cy", "Dan").leave("bob", now=0).leave("dan", now=0)
    room = room.resign("cy", now=0).leave("cy", now=0).join("cy", "Cy", now=0)
    assert room.forfeited == (1, 3, 2)
    room = played_out(stored(room).join("bob", "Bob", now=0))
    assert (room.record.forfeited, room.record.result.places[2:]) == ((3, 2), (3, 4))


def test_coming_and_going_after_the_end_changes_no_result():
    over = played_out(short("Ann", "Bob", "Cy").leave("cy", now=0))
    room = over.leave("bob", now=0).join("cy", "Cy", now=0)
    assert (room.record, room.records) == (over.record, over.records)


def test_a_game_that_everyone_gave_up_is_kept_when_the_next_replaces_it():
    room = short("Ann", "Bob", "Cy").resign("bob", now=0).leave("cy", now=0).resign("ann", now=0)
    (record,) = room.start("ann", now=0).records
    assert (record.forfeited, record.resigned, record.result.places) == ((1, 2), 0, (1, 3, 2))


def test_a_turn_that_a_bot_only_finished_says_so_and_a_bots_own_turn_does_not():
    room = seated("Ann", turn_limit=30).add_bot("ann", "greedy", now=0).start("ann", now=0, seed=42)
    room = room.move("ann", "roll", now=1).tick(now=30)
    while room.bot_to_move:
        room = room.tick(now=30)
    room = room.hand_over("ann", now=30, bot="random").tick(now=30).take_back("ann", now=30)
    assert room.record.comments == {
        1: "Played by a bot (greedy): time ran out",
        3: "Played by a bot (random): the seat was handed over",
    }
    assert room.record.forfeited == ()


def test_joining_the_next_game_is_not_returning_to_this_one():
    before = playing("Ann", "Bob", "Cy")
    left = before.leave("bob", now=0)
    waiting = left.join("bob", "Bob", now=0, next_game=True)
    assert waiting.join("bob", "Bob", now=0, next_game=True) == waiting
    seats = waiting.view("bob", now=0)["seats"]
    assert [(s["name"], s["is_yours"], s["may_return"]) for s in seats[1::2]] == [
        ("Bob", False, True),
        ("Bob", True, False),
    ]
    assert not waiting.view("ann", now=0)["seats"][1]["may_return"]
    assert (waiting.forfeited, waiting.join("bob", "Bob", now=0).seats) == ((1,), before.seats)
    assert not left.join("dee", "Bob", now=0).view("bob", now=0)["seats"][1]["may_return"]


def test_someone_whom_the_host_removed_can_only_wait_for_the_next_game():
    room = stored(playing("Ann", "Bob", "Cy").leave("ann", 2, now=0))
    assert not room.view("bob", now=0)["seats"][1]["may_return"]
    room = room.join("bob", "Bob", now=0)
    assert (room.forfeited, room.seats[-1].name) == ((1,), "Bob")
    with refused("not_seated"):
        room.move("bob", "roll", now=0)


@pytest.mark.parametrize(
    ("between", "openers"),
    [
        (lambda room: room, "Ann Bob Cy Ann"),
        (lambda room: room.leave("ann", now=0), "Ann Bob Cy Bob"),
        (lambda room: room.leave("bob", now=0), "Ann Cy Ann Cy"),
        (lambda room: room.join("dan", "Dan", now=0), "Ann Bob Cy Dan"),
        (lambda room: room.leave("ann", now=0).join("a", "Ann", now=0), "Ann Bob Cy Ann"),
    ],
)
def test_the_opening_goes_round_whoever_comes_or_goes(between, openers):
    room = between(played_out(short("Ann", "Bob", "Cy")))
    for _ in range(3):
        room = played_out(room.start(room.host, now=0, seed=1))
    assert [each.game.names[each.game.start.player] for each in room.records] == openers.split()


def test_a_room_whose_records_are_moved_elsewhere_stays_small_and_counts_on():
    room = playing("Ann", "Bob").resign("bob", now=0)
    room = attrs.evolve(room, records=()).start("ann", now=0).resign("bob", now=0)
    assert [record.tags["round"] for record in stored(room).records] == ["2"]


def test_a_room_of_the_first_format_keeps_its_last_game_and_who_forfeited_it():
    """Dan resigned, Cy was removed, a bot won for Dan, and then Bob left."""
    room = Room.from_dict(json.loads((FIXTURES / "room-v1-over.json").read_bytes()))
    (record,) = room.records
    assert (room.game.winners(), record.game) == ((3,), room.game.without_seed())
    assert (record.tags["round"], record.forfeited, record.result.places[2:]) == (
        "2",
        (3, 2),
        (3, 4),
    )
    assert [seat.was_removed for seat in room.seats] == [False, False, True, False]
    assert stored(room) == room


def test_a_room_of_the_second_format_opens():
    """Bob resigned game 1. In game 2, Cy was removed and a bot finished Bob's turn."""
    room = Room.from_dict(json.loads((FIXTURES / "room-v2.json").read_bytes()))
    assert [record.result.places for record in room.records] == [(1, 2)]
    assert (room.forfeited, room.seats[2].was_removed, room.is_paused) == ((2,), True, True)
    assert room.record.comments[1] == "Played by a bot (greedy): time ran out"
    assert room.view("ann", now=9999)["seconds_left"] == 20
