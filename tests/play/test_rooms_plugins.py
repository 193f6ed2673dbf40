"""Rooms under house rules, and with bots of one's own."""

import json
import sys
from random import Random

import attrs
import pytest
from house_rules import HOUSE_RULES, NinthDie, OneRethrow, ThreeWormsSteal, TwoTeams

import pickomino as pk
from pickomino import bots
from pickomino.rooms import Room

from helpers.house import house_rule, under
from helpers.rooms import SHORT, played_out, playing, refused, seated


@attrs.frozen
class Bonus(pk.HouseRule):
    points: int
    name = "bonus"
    text = "Every total is higher."

    def total(self, state, usual):
        return usual + self.points


def first_choice(state, rng):
    return state.legal_actions()[0]


def against(bot, **settings):
    room = seated("Ann", bots={"mine": bot}, **settings).leave("ann", now=0)
    return room.add_bot("ann", "mine", now=0).add_bot("ann", "greedy", now=0).start("ann", now=0)


def test_a_game_under_every_example_at_once_is_stored_at_any_moment_and_kept():
    room = playing("Ann", "Bob", "Cy", "Dan", rules=under(*HOUSE_RULES), stand_in="random")
    for name in ("ann", "bob", "cy", "dan"):
        room = room.hand_over(name, now=0)
    rng, told = Random(0), []
    while room.mover:
        before, room = room, room.tick(now=0, rng=rng)
        told += room.view(None, now=0, since=before.version)["game"]["events"]
        if room.game.state.rethrown or not room.mover:
            data = json.loads(json.dumps(room.to_dict()))
            assert Room.from_dict(data, house_rules=HOUSE_RULES) == room
    assert any(key.startswith("rethrown") for key in room.game.state.notes)
    assert [each["text"] for each in told] == [
        each.describe(room.game.names) for each in room.game.events_since(0)
    ]
    assert room.records[0].result.winners() in [(0, 2), (1, 3)]


def test_a_person_is_offered_what_a_rule_grants():
    def at(stacks, rule, **dice):
        state = pk.State.setup(stacks, rules=under(rule), **dice)
        return attrs.evolve(
            playing("Ann", "Bob"), game=pk.Game.from_state(state, names=["Ann", "Bob"])
        )

    again = at([[], []], OneRethrow(), thrown="11112222").move("ann", "roll", now=0)
    assert again.view("ann", now=0)["game"]["state"]["rethrown"] == 1
    thief = at([[], [36]], ThreeWormsSteal(), kept="WWW").move("ann", "steal 36", now=0)
    assert thief.game.state.stacks == ((36,), ())
    assert len(at([[], [36]], NinthDie()).move("ann", "roll", now=0).game.state.thrown) == 9


def test_a_partner_who_forfeits_does_not_share_the_teams_win():
    names = ["Ann", "Bob", "Cy", "Dan"]
    state = pk.State.setup([[], [], [36], []], grill=[21], kept="WWWW1", rules=under(TwoTeams()))
    room = attrs.evolve(playing(*names), game=pk.Game.from_state(state, names=names))
    seen = room.leave("cy", now=0).move("ann", "take 21", now=0).view(None, now=0)["game"]
    assert (seen["winners"], seen["events"][-1]["text"][:9]) == ([0], "Ann wins ")


def test_a_room_never_holds_two_rules_of_one_name():
    running = playing("Ann", "Bob", rules=under(Bonus(1)))
    later = running.resign("bob", now=0).set_rules("ann", "quick", now=0).start("ann", now=0)
    for room in (running, later):
        with pytest.raises(pk.InvalidRulesError, match="another house rule named 'bonus'"):
            room.set_rules("ann", under(Bonus(2)), now=0)
        with pytest.raises(pk.InvalidRulesError, match="another house rule named 'bonus'"):
            attrs.evolve(room, rules=under(Bonus(2))).to_dict()
        room = room.set_rules("ann", under(Bonus(1), dice=7), now=0)
        assert Room.from_dict(room.to_dict(), house_rules=[Bonus(1)]) == room


def test_a_bot_of_ones_own_sits_stands_in_and_is_needed_to_read_the_room():
    given = {"mine": first_choice}
    room = seated("Ann", "Bob", rules=SHORT, bots=given, stand_in="mine")
    room = room.add_bot("ann", "mine", now=0).start("ann", now=0, seed=1).hand_over("ann", now=0)
    room = played_out(room.hand_over("bob", now=0, bot="greedy"))
    assert room.record.comments[1].startswith("Played by a bot (mine)")
    assert Room.from_dict(room.to_dict(), bots={**bots.BOTS, **given}) == room
    with pytest.raises(pk.ParseError, match="the bot 'mine' is not among those given"):
        Room.from_dict(room.to_dict())
    with refused("unknown_bot"):
        Room(stand_in="mine")


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"greedy": first_choice}, "named 'greedy' already"),
        ({"mine": "greedy"}, "must be a function"),
        ({"a\nb": first_choice}, "cannot be named"),
        ([first_choice], "the bots must be"),
    ],
)
def test_bots_are_checked(given, cause):
    with pytest.raises((pk.PickominoError, TypeError), match=cause):
        Room(bots=given)


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (lambda state, rng: 1 / 0, "raised ZeroDivisionError"),
        (lambda state, rng: sys.exit(), "raised SystemExit"),
        (lambda state, rng: "roll", "chose 'roll', which is not legal"),
        (lambda state, rng: pk.Take(21), "chose Take"),
    ],
)
def test_a_bot_that_fails_is_named_and_the_host_can_remove_it(bot, cause):
    room = against(bot, rules=SHORT)
    with pytest.raises(pk.PickominoError, match=f"the bot 'mine' {cause}"):
        room.tick(now=0)
    assert played_out(room.leave("ann", room.mover.id, now=0)).record.result.places == (2, 1)


def test_a_rule_that_fails_in_a_bots_hands_is_named_and_not_the_bot():
    def try_a_keep(state, rng):
        return state.apply(pk.Keep(next(iter(state.thrown)))).total if state.thrown else pk.Roll()

    rule = house_rule("broken", total=lambda state, usual: 1 // 0 if state.kept else usual)
    with pytest.raises(pk.HouseRuleError, match="'broken' failed in total"):
        against(try_a_keep, rules=under(rule)).tick(now=0).tick(now=0)
