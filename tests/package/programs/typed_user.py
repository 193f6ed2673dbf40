"""A user's program, which must pass mypy's strictest checks with no Any from the package."""

import random
from typing import assert_never, assert_type

import pickomino as pk
from pickomino import arena, bots, events, odds, records, referee, review, svg, wire


class Rethrows(pk.HouseRule):
    """A name or a text may be a string or a property."""

    name = "rethrows"

    @property
    def text(self) -> str:
        return f"The rule {self.name} lets a player throw again."

    def rethrows(self, state: pk.State, usual: int) -> int:
        return usual + 1


def saved(game: pk.Game) -> str:
    """Use a module that is loaded on first use."""
    return assert_type(pk.records.dumps(game), str)


def label(action: pk.Action) -> str:
    match action:
        case pk.Roll() | pk.Bust():
            return str(action)
        case pk.Throw(dice):
            return str(assert_type(dice, pk.Dice).count("W"))
        case pk.Keep(face):
            return str(assert_type(face, pk.Face).points)
        case pk.Take(tile) | pk.Steal(tile):
            return str(assert_type(tile, int))
        case _:
            assert_never(action)


def sound(event: events.Event) -> str:
    match event:
        case events.Rolled(dice=dice) | events.Rethrew(dice=dice):
            return str(dice.total)
        case events.Kept(face=face, count=count):
            return str(face) * count
        case events.Took(tile=tile) | events.Returned(tile=tile) | events.Flipped(tile=tile):
            return str(tile)
        case events.Stole(victim=victim):
            return str(victim)
        case events.Busted(reason=reason):
            return reason
        case events.Ruled(rule=rule) | events.StatusChanged(rule=rule):
            return rule
        case events.GameOver(winners=winners):
            return str(assert_type(winners, tuple[int, ...]))
        case _:
            assert_never(event)


def advised(state: pk.State, rng: random.Random) -> pk.Action:
    best = odds.advise(state, "lead")[0]
    assert_type(best.outcomes.get(pk.Bust(), 0.0) + odds.reach(state, 21), float)
    return best.action


def holder(tile: wire.TileView, names: list[str]) -> str:
    if tile["place"] == "stack":
        return names[tile["seat"]] * (tile["depth"] + 1)
    assert_type(tile["seat"], None)
    return tile["place"]


steal: pk.StealOption = "forced"
objective: odds.Objective = "win"
rules = pk.Rules(steal="forced", dice=3, tiles={8: 1, 11: 2})
game = arena.play(pk.new_game(["Ann", "Bob"], rules=rules, seed=1), [advised, bots.BOTS["greedy"]])
for turn in records.loads(records.dumps(game, format="text")).turns():
    print([label(action) for action in turn.actions], [sound(event) for event in turn.events])

state = pk.State.setup([[], [26]], kept="WW44", rolling=True, rules="quick")
state = state.apply(pk.Throw("445W")).apply(pk.Keep(5))
assert_type(state.rules.tiles[21] + state.stacks[1][0] + state.total, int)
assert_type(svg.render(state, names=game.names), str)
assert_type(arena.tournament(["greedy", advised], games=1, seed=1).win_rates, tuple[float, ...])
assert_type(wire.view(game)["tiles"][0]["worms"], int)
print([holder(tile, list(game.names)) for tile in wire.view(game)["tiles"]])
assert_type(referee.explain(state, pk.Roll()).rules, tuple[str, ...])
assert_type(
    review.analyse(records.Record(game)).players[0].luck + odds.value(state, objective), float
)
try:
    state.apply(pk.parse_action("take 36"))
except pk.IllegalActionError as error:
    print(assert_type(error.reason, pk.Reason), label(error.action))
