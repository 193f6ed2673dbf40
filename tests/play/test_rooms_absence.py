"""What a room does about people who are away, and what it tells them and the others."""

import json

import attrs
import numpy as np
import pytest

import pickomino as pk
from pickomino.rooms import Room

from helpers.house import house_rule, under
from helpers.rooms import SHORT, played_out, playing, refused, seated


def seats(room, key, now=0):
    return [seat[key] for seat in room.view(None, now=now)["seats"]]


def bots_turn_played(room, now=0):
    mover = room.mover
    while room.mover == mover:
        assert room.bot_to_move
        room = room.tick(now=now)
    return room


def own_turn_played(room, now=0):
    mover = room.mover
    while room.mover == mover:
        room = room.move(mover.owner, room.game.legal_actions()[-1], now=now)
    return room


def test_someone_whom_a_bot_replaced_is_not_dealt_in_again_until_they_return():
    room = played_out(playing("Ann", "Bob", "Cy", rules=SHORT).hand_over("ann", 2, now=0))
    room = room.start("ann", now=1, seed=1)
    assert (room.game.names, room.mover.name) == (("Ann", "Cy"), "Cy")
    assert seats(room, "is_away", 1) == [False, False, True]
    room = played_out(room.visit("bob", now=2), now=2).start("ann", now=2)
    assert (room.game.names, seats(room, "bot")) == (("Ann", "Cy", "Bob"), [None] * 3)


def test_someone_whose_time_ran_out_and_who_stays_away_is_not_dealt_in():
    room = bots_turn_played(playing("Ann", "Bob", turn_limit=30).tick(now=30), 30)
    room = room.resign("bob", now=61)
    assert (room.host, room.view("bob", now=61)["may_start"]) == ("bob", False)
    with refused("too_few_players"):
        room.start("bob", now=61)
    assert room.visit("ann", now=62).start("bob", now=62).game.names == ("Ann", "Bob")


def test_mere_silence_leaves_someone_out_only_where_the_front_end_asks_for_that():
    room = seated("Ann", "Bob", "Cy").visit("ann", now=50).visit("cy", now=50)
    assert room.start("ann", now=60).game.names == ("Ann", "Bob", "Cy")
    assert room.start("ann", now=59, only_present=True).game.names == ("Ann", "Bob", "Cy")
    assert room.start("ann", now=60, only_present=True).game.names == ("Ann", "Cy")


def test_missed_turns_are_counted_until_the_person_plays_again_and_survive_storage():
    room = playing("Ann", "Bob").hand_over("ann", now=0)
    for missed in (1, 2):
        room = own_turn_played(bots_turn_played(room))
        assert seats(room, "missed_turns") == [missed, 0]
    room = Room.from_dict(json.loads(json.dumps(room.take_back("ann", now=0).to_dict())))
    assert seats(room, "missed_turns") == [2, 0]
    assert seats(room.move("ann", "roll", now=0), "missed_turns") == [0, 0]


def test_a_bots_turn_points_at_its_first_event_in_any_view():
    steps = [playing("Ann", "Bob", turn_limit=30).hand_over("bob", now=0)]
    steps.append(steps[-1].move("ann", "roll", now=0))
    for _ in range(120):  # Ann's first turn runs out of time, and she plays the later ones.
        room = steps[-1].visit("ann", now=30)
        if room.bot_to_move or room.game.ply == 2:
            steps.append(room.tick(now=30))
        else:
            steps.append(room.move("ann", room.game.legal_actions()[-1], now=30))
        if not steps[-1].mover:
            break
    room = steps[-1]
    turns = [t for t in room.game.turns() if t.number == 1 or t.player == 1]
    for since in [None, *steps]:
        view = room.view("ann", now=30, since=since)
        told = {each["turn"]: each for each in view["bot_turns"]}
        assert list(told) == [turn.number for turn in turns]
        for turn in turns:
            from_its_start = len(room.game.events_since(turn.ply))
            index = len(view["game"]["events"]) - from_its_start
            expected = None if index + len(turn.events) <= 0 else max(index, 0)
            assert told[turn.number]["first_event"] == expected
    assert [(told[n]["is_yours"], told[n]["text"]) for n in (1, 2)] == [
        (True, "A bot finishes this turn for Ann: time ran out"),
        (False, "A bot plays this turn for Bob"),
    ]


def test_a_missed_turn_is_the_right_persons_where_a_rule_changes_the_order():
    def after(state, ending, usual):
        return attrs.evolve(usual, player=(state.player - 1) % 3)

    backwards = house_rule("backwards", after=after)
    room = playing("Ann", "Bob", "Cy", rules=under(backwards)).hand_over("cy", now=0)
    assert seats(bots_turn_played(own_turn_played(room)), "missed_turns") == [0, 0, 1]


def test_the_others_are_told_how_long_they_must_wait_for_the_mover():
    room = playing("Ann", "Bob").move("ann", "roll", now=10)
    waits = [room.view("bob", now=now)["seconds_until_hand_over"] for now in (10, 69, 70, 99)]
    assert waits == [60, 1, 0, 0]
    assert room.hand_over("ann", now=10).view("bob", now=10)["seconds_until_hand_over"] is None


def test_a_bot_can_think_outside_the_request_that_makes_its_move():
    room = playing("Ann", "Bob").hand_over("ann", now=0).tick(now=0)
    assert room.tick(now=1, bots_action=room.ask_bot()) == room.tick(now=1)
    assert room.tick(now=1, bots_action=pk.Keep(1)).game.state.kept == pk.Dice("11")
    with pytest.raises(pk.PickominoError, match="no bot is to move"):
        playing("Ann", "Bob").ask_bot()


@pytest.mark.parametrize("number", [np.float64, np.float32, np.int64])
def test_numbers_and_text_of_other_types_are_stored_and_told_as_plain_values(number):
    def types_in(value):
        parts = [*value, *value.values()] if type(value) is dict else value
        inner = map(types_in, parts) if type(value) in (dict, list) else []
        return {type(value)}.union(*inner)

    ann, now, mine = np.str_("ann"), number(1), np.str_("mine")
    room = Room(away_after=number(60), stand_in=np.str_("greedy"), bots={mine: pk.Roll})
    room = room.join(ann, np.str_("Ann"), now=now).add_bot(ann, mine, now=now)
    room = room.set_turn_limit(ann, number(30), now=now).start(ann, now=now)
    room = room.move(ann, "roll", now=now).pause(now=now)
    plain = {dict, list, str, int, float, bool, type(None)}
    assert types_in([room.to_dict(), room.view(ann, now=now)]) <= plain


@pytest.mark.parametrize(("only_present", "bobs_bot"), [(True, None), (False, "greedy")])
def test_a_rematch_ends_a_hand_over_only_if_all_are_known_to_be_there(only_present, bobs_bot):
    room = playing("Ann", "Bob", rules=SHORT).add_bot("ann", "greedy", now=0)
    room = played_out(room.hand_over("bob", now=0)).start("ann", now=1, only_present=only_present)
    assert (room.game.names[:2], seats(room, "bot")) == (("Ann", "Bob"), [None, bobs_bot, "greedy"])


def test_a_departure_makes_away_only_a_guest_for_whom_a_bot_has_been_playing():
    room = playing("Ann", "Bob", "Cy").hand_over("ann", now=0).hand_over("bob", now=0)
    for who in ("ann", "bob", "cy"):
        room = room.note_departure(who)
    assert seats(room, "is_away") == [False, True, False]
    assert seats(room.visit("bob", now=1), "is_away") == [False] * 3


def test_an_outage_counts_towards_nobodys_being_away():
    room = seated("Ann", "Bob").note_outage(since=10, until=500).visit("bob", now=500)
    assert [room.tick(now=now).host for now in (549, 550)] == ["ann", "bob"]
