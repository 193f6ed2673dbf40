"""Whatever people have done to a room, and in whatever order."""

import contextlib
import json
from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import pickomino as pk
from pickomino.rooms import Room, RoomError

from helpers.house import EXAMPLES

AWAY_AFTER = 60
PEOPLE = [f"secret-{number}" for number in range(4)]
SMALL = {"dice": 3, "tiles": {6: 1, 8: 2}}  # So that games end within a run.
RULES = st.sampled_from(
    [
        pk.Rules(**SMALL),
        pk.Rules(**SMALL, take="any_lower", steal="forced", flip_without_return=True),
        pk.Rules(**SMALL, house_rules=EXAMPLES[:1]),
    ]
)
WHO = st.sampled_from(PEOPLE)
SEAT = st.none() | st.integers(1, 9)
LAG = st.sampled_from([0, 0, 0, 1, 3])


class AnyOrder(RuleBasedStateMachine):
    @initialize(
        rules=RULES,
        limit=st.sampled_from([None, 30]),
        people=st.lists(WHO, max_size=7),
        starts=st.booleans(),
    )
    def open(self, rules, limit, people, starts):
        self.room, self.now = Room(rules=rules, turn_limit=limit, away_after=AWAY_AFTER), 0
        self.seats, self.records = {}, ()
        for number, who in enumerate(people):
            self.room = self.room.join(who, f"Player {number}", now=0)
        if starts and len(people) > 1:
            self.room = self.room.start(people[0], now=0, seed=1)

    def send(self, request, who, *arguments, lag=None, **options):
        """Sends it twice. The second time it is refused, or changes nothing."""
        before = self.room
        if lag is not None:
            options["version"] = before.version - lag
        with contextlib.suppress(RoomError, pk.IllegalActionError):
            self.room = request(before, who, *arguments, now=self.now, **options)
            with contextlib.suppress(RoomError):
                assert request(self.room, who, *arguments, now=self.now, **options) == self.room
        after = self.room
        if after.game != before.game and request is not Room.start:
            assert (request, before.mover.owner, before.bot_to_move) == (Room.move, who, None)
        for seat in set(before.seats) - set(after.seats):
            is_the_stalled_mover = request is Room.hand_over and seat == before.mover
            assert who in (seat.owner, before.host, after.host) or is_the_stalled_mover

    @rule(
        who=WHO,
        name=st.sampled_from(["Ann", "ann", "Bob", "Player 0", "Player 1"]),
        next_game=st.booleans(),
    )
    def join(self, who, name, next_game):
        self.send(Room.join, who, name, next_game=next_game)

    @rule(who=WHO, bot=st.sampled_from(["greedy", "random"]), lag=LAG)
    def add_bot(self, who, bot, lag):
        self.send(Room.add_bot, who, bot, lag=lag)

    @rule(
        request=st.sampled_from([Room.leave, Room.hand_over, Room.take_back, Room.resign]),
        who=WHO,
        seat=SEAT,
        lag=st.none() | LAG,
    )
    def change_a_seat(self, request, who, seat, lag):
        self.send(request, who, seat, lag=lag)

    @rule(who=WHO, rules=RULES, limit=st.sampled_from([None, 30]))
    def choose(self, who, rules, limit):
        self.send(Room.set_rules, who, rules)
        self.send(Room.set_turn_limit, who, limit)

    @rule(who=WHO, seed=st.integers(0, 9), lag=LAG, only_present=st.booleans())
    def start(self, who, seed, lag, only_present):
        before = self.room
        self.send(Room.start, who, seed=seed, lag=lag, only_present=only_present)
        if self.room.games_started > before.games_started:
            seats = self.room.view(None, now=self.now)["seats"]
            assert {s["id"] for s in seats} == {s.id for s in before.seats if not s.has_left}
            for seat in seats:
                assert seat["is_playing"] or seat["is_away"]
                if seat["is_playing"] and seat["is_away"]:
                    assert (only_present, seat["bot"]) == (False, None)

    @precondition(lambda self: self.room.mover)
    @rule(who=st.none() | WHO, choice=st.integers(0, 5), lag=LAG)
    def move(self, who, choice, lag):
        legal = self.room.game.legal_actions()
        who = who or self.room.mover.owner or PEOPLE[0]
        self.send(Room.move, who, legal[choice % len(legal)], lag=lag)

    @rule(seconds=st.sampled_from([1, 31, AWAY_AFTER]), ticks=st.sampled_from([1, 20]))
    def wait(self, seconds, ticks):
        self.now += seconds
        for _ in range(ticks):
            before, self.room = self.room, self.room.tick(now=self.now, rng=Random(0))
            assert self.room.game == before.game or before.bot_to_move

    @rule()
    def pause(self):
        self.room = self.room.pause(now=self.now)

    @rule()
    def restart(self):
        stored = json.loads(json.dumps(self.room.to_dict()))
        assert Room.from_dict(stored, house_rules=EXAMPLES) == self.room

    @rule(who=WHO)
    def anyone_left_alone_can_finish_the_game_and_start_another(self, who):
        self.carry_on_alone(who)

    def teardown(self):
        if hasattr(self, "room"):
            self.carry_on_alone("a newcomer")

    def carry_on_alone(self, who):
        """It asks only for what the view offers, so the view must offer enough."""
        now, rng = self.now + AWAY_AFTER, Random(0)
        room = self.room.visit(who, now=now)
        if not (view := room.view(who, now=now))["is_host"]:
            assert view["free_seats"]
            room = room.join(who, "Last", now=now)
        for _ in range(5000):
            if (view := room.view(who, now=now, since=room))["may_start"] or not room.mover:
                break
            seat = view["seats"][view["game"]["state"]["player"]]
            if view["is_your_turn"]:
                room = room.move(who, rng.choice(view["game"]["legal_actions"]), now=now)
            elif seat["may_hand_over"]:
                room = room.hand_over(who, seat["id"], now=now)
            else:
                room = room.tick(now=now, rng=rng)
        for _ in range(7):
            if (view := room.view(who, now=now))["may_start"]:
                break
            if view["free_seats"]:
                room = room.add_bot(who, "greedy", now=now)
            else:
                away = next(s for s in view["seats"] if s["is_away"] and not s["has_left"])
                room = room.leave(who, away["id"], now=now)
        assert room.start(who, now=now).games_started == self.room.games_started + 1

    @invariant()
    def only_its_owner_can_move_a_seat_or_give_it_up(self):
        room = self.room
        if not (mover := room.mover):
            return
        for who in PEOPLE:
            with contextlib.suppress(RoomError):
                room.move(who, room.game.legal_actions()[0], now=self.now)
                assert (mover.owner, room.bot_to_move) == (who, None)
            with contextlib.suppress(RoomError):
                room.resign(who, mover.id, now=self.now)
                assert mover.owner == who

    @invariant()
    def every_game_that_has_ended_is_kept_unchanged(self):
        records = self.room.records
        assert records[: len(self.records)] == self.records
        rounds = range(1, self.room.games_started + 1 - bool(self.room.mover))
        assert [record.tags["round"] for record in records] == list(map(str, rounds))
        assert all(record.result for record in records)
        self.records = records

    @invariant()
    def whoever_is_out_of_a_running_game_has_forfeited_it(self):
        room = self.room
        if room.mover:
            players = room.seats[: len(room.game.names)]
            out = [n for n, seat in enumerate(players) if seat.has_left or seat.has_resigned]
            assert sorted(room.record.forfeited) == out
        elif room.game:
            assert room.record == room.records[-1]

    @invariant()
    def an_id_always_means_the_same_seat(self):
        for seat in self.room.seats:
            assert self.seats.setdefault(seat.id, (seat.name, seat.owner)) == (
                seat.name,
                seat.owner,
            )

    @invariant()
    def a_view_gives_no_member_and_no_seed_away(self):
        told = json.dumps(self.room.view(PEOPLE[0], now=self.now))
        assert "secret" not in told
        assert "seed" not in told


TestAnyOrder = AnyOrder.TestCase
TestAnyOrder.settings = settings(stateful_step_count=30)
