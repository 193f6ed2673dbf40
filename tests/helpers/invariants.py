"""What holds at every state and across every action, under any rules."""

import functools
import math

import pickomino as pk
from pickomino import events

from helpers import referee

FIXED_CANDIDATES = [pk.Roll(), pk.Bust(), *map(pk.Keep, pk.Face)]


def candidates(state):
    """Actions of every kind, legal or not."""
    return _candidates(frozenset([*state.rules.tiles, max(state.total, 1), 61]), state.dice_left)


@functools.lru_cache
def _candidates(tiles, dice_left):
    throws = [pk.Throw("W" * count) for count in {1, max(dice_left, 1), dice_left + 1}]
    return (*FIXED_CANDIDATES, *throws, *map(pk.Take, tiles), *map(pk.Steal, tiles))


def check_state(state):
    at, legal = referee.position(state), state.legal_actions()
    everywhere = [*state.grill, *state.face_down, *(tile for s in state.stacks for tile in s)]
    assert sorted(everywhere) == sorted(state.rules.tiles)
    assert len(state.kept) + state.dice_left == state.rules.dice
    assert len(state.thrown) in {0, state.dice_left}
    assert list(map(str, legal)) == referee.legal(state.rules, at)
    assert list(state.scores()) == referee.scores(state.rules, at)
    assert list(state.winners()) == referee.winners(state.rules, at)
    assert state.is_terminal() == (not legal)
    chances = [chance for _, chance in state.chance_outcomes()]
    assert abs(math.fsum(chances) - state.is_chance()) < 1e-12


def check_refusals(value, state):
    """`value`, a state or a game, accepts exactly its legal actions."""
    legal = value.legal_actions()
    for action in candidates(state):
        try:
            value.apply(action)
        except pk.IllegalActionError:
            assert action not in legal
        else:
            assert action in legal


def check_step(state, action):
    after = state.apply(action)
    at = referee.position(state)
    assert referee.position(after) == referee.after(state.rules, at, str(action))
    assert after.rules == state.rules
    check_events(state, state.events(action), after)
    return after


def check_events(before, happened, after):
    """Moving tiles and dice as the events say turns `before` into `after`."""
    grill, stacks = list(before.grill), [list(stack) for stack in before.stacks]
    piles = {"grill": grill, "face_down": list(before.face_down), **dict(enumerate(stacks))}
    own, kept, thrown = stacks[before.player], str(before.kept), str(before.thrown)
    for event in happened:
        match event:
            case events.Rolled(dice=dice):
                thrown = str(dice)
            case events.Kept(face=face, count=count):
                kept, thrown = referee.in_order(kept + str(face) * count), ""
            case events.Took(tile=tile):
                grill.remove(tile)
                own.append(tile)
            case events.Stole(tile=tile, victim=victim):
                stacks[victim].remove(tile)
                own.append(tile)
            case events.Returned(tile=tile):
                own.remove(tile)
                grill.append(tile)
            case events.Flipped(tile=tile):
                grill.remove(tile)
                piles["face_down"].append(tile)
            case events.Ruled(moves=moves):
                for tile, source, target in moves:
                    piles[source].remove(tile)
                    piles[target].append(tile)
        if isinstance(event, events.Took | events.Stole | events.Busted | events.Ruled):
            kept = thrown = ""
        assert getattr(event, "player", before.player) == before.player
    assert (sorted(grill), stacks) == (list(after.grill), list(map(list, after.stacks)))
    assert (kept, thrown) == (str(after.kept), str(after.thrown))
    over = events.GameOver(scores=after.scores(), winners=after.winners())
    assert (happened[-1:] == (over,)) == after.is_terminal()
