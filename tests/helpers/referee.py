"""A second, naive statement of the rules on strings and lists, to check the engine against.

It follows the manual's words and shares no code with the engine.
"""

import itertools

FACES = "12345W"


def points(dice):
    return sum(5 if die == "W" else int(die) for die in dice)


def in_order(dice):
    return "".join(sorted(dice))


def position(state):
    """A state as plain data."""
    return {
        "grill": list(state.grill),
        "stacks": [list(stack) for stack in state.stacks],
        "player": state.player,
        "kept": str(state.kept),
        "thrown": str(state.thrown),
        "rolling": state.rolling,
    }


def legal(rules, at):
    """The text of each legal action, in the published order."""
    kept, left = at["kept"], rules.dice - len(at["kept"])
    if not at["grill"]:
        return []
    if at["rolling"]:
        throws = itertools.combinations_with_replacement(FACES, left)
        return sorted(f"throw {''.join(dice)}" for dice in throws)
    if at["thrown"]:
        return [f"keep {f}" for f in FACES if f in at["thrown"] and f not in kept] or ["bust"]
    if not kept:
        return ["roll"]
    roll = ["roll"] if left > 0 and set(kept) != set(FACES) else []
    if "W" not in kept:
        return [*roll, "bust"]
    total = points(kept)
    exposed = [
        tile
        for seat, stack in enumerate(at["stacks"])
        if seat != at["player"]
        for tile in (stack if rules.steal_from == "anywhere" else stack[-1:])
    ]
    steal = [f"steal {total}"] if total in exposed and rules.steal != "never" else []
    if steal and rules.steal == "forced":
        return roll + steal
    takes = [f"take {tile}" for tile in range(total, 0, -1) if tile in at["grill"]]
    if rules.take == "exact":
        takes = [take for take in takes if take == f"take {total}"]
    return roll + steal + ((takes if rules.take == "any_lower" else takes[:1]) or ["bust"])


def after(rules, at, action):
    """The position after a legal action's text."""
    verb, _, what = action.partition(" ")
    if verb == "roll":
        return at | {"rolling": True}
    if verb == "throw":
        return at | {"rolling": False, "thrown": what}
    if verb == "keep":
        return at | {"kept": in_order(at["kept"] + what * at["thrown"].count(what)), "thrown": ""}
    grill, stacks = list(at["grill"]), [list(stack) for stack in at["stacks"]]
    own = stacks[at["player"]]
    if verb != "bust":
        next(place for place in [grill, *stacks] if int(what) in place).remove(int(what))
        own.append(int(what))
    elif "W" in at["kept"] or not rules.penalty_needs_worm:
        if own and rules.give_back != "nothing":
            returned = max(own) if rules.give_back == "highest" else own[-1]
            own.remove(returned)
            grill.append(returned)
            if max(grill) != returned or rules.flip_returned:
                grill.remove(max(grill))
        elif rules.flip_without_return:
            grill.remove(max(grill))
    return {
        "grill": sorted(grill),
        "stacks": stacks,
        "player": (at["player"] + 1) % len(stacks),
        "kept": "",
        "thrown": "",
        "rolling": False,
    }


def scores(rules, at):
    return [sum(rules.tiles[tile] for tile in stack) for stack in at["stacks"]]


def winners(rules, at):
    if at["grill"]:
        return []
    worms = scores(rules, at)
    tied = [seat for seat, score in enumerate(worms) if score == max(worms)]
    held = {tile: seat for seat in tied for tile in at["stacks"][seat]}
    return [held[max(held)]] if held and rules.tie_break == "highest_tile" else tied


def places(rules, at):
    scored, found = scores(rules, at), []
    highest = [sorted(stack)[-1:] for stack in at["stacks"]]
    for player, own in enumerate(scored):
        ahead = [other for other in scored if other > own]
        if rules.tie_break != "shared":
            level = [tile for seat, tile in enumerate(highest) if scored[seat] == own]
            ahead += [tile for tile in level if tile > highest[player]]
        found.append(len(ahead) + 1)
    return found
