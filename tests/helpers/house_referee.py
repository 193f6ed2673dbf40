"""The naive referee, with five example house rules stated again in their own words.

It shares no code with the engine or with the examples. A position here also has `rethrown`, and
what the examples keep in notes: `turns`, and the seats that `have_rethrown`.
"""

import types

import attrs

from helpers import referee


def start(state):
    return referee.position(state) | {"rethrown": 0, "turns": 0, "have_rethrown": set()}


def in_force(rules, name):
    return any(rule.name == name for rule in rules.house_rules)


def scores(rules, at):
    own = referee.scores(rules, at)
    if not in_force(rules, "two-teams"):
        return own
    return [sum(own[n] for n in side(at, seat)) for seat in range(len(own))]


def side(at, seat):
    return [other for other in range(len(at["stacks"])) if (other - seat) % 2 == 0]


def places(rules, at):
    highest = [max([0, *stack]) * (rules.tie_break == "highest_tile") for stack in at["stacks"]]
    merits = list(zip(scores(rules, at), highest, strict=True))
    own = [sorted(merits, reverse=True).index(merit) + 1 for merit in merits]
    if not in_force(rules, "two-teams"):
        return own
    return [min(own[n] for n in side(at, seat)) for seat in range(len(own))]


def dice(rules, at):
    ranking = places(rules, at)
    own = ranking[at["player"]]
    is_last = all(place <= own for place in ranking) and any(place < own for place in ranking)
    return rules.dice + (is_last and in_force(rules, "ninth-die"))


def legal(rules, at):
    this_turn = attrs.asdict(rules, recurse=False) | {"dice": dice(rules, at)}
    actions = referee.legal(types.SimpleNamespace(**this_turn), at)
    if at["thrown"]:
        unused = at["rethrown"] == 0 and at["player"] not in at["have_rethrown"]
        return ["roll", *actions] if unused and in_force(rules, "one-rethrow") else actions
    if at["rolling"] or at["kept"].count("W") < 3 or not in_force(rules, "three-worms-steal"):
        return actions
    tops = [stack[-1] for seat, stack in enumerate(at["stacks"]) if stack and seat != at["player"]]
    actions += [f"steal {tile}" for tile in tops]
    falling = [f"{verb} {tile}" for verb in ("steal", "take") for tile in range(60, 0, -1)]
    return [action for action in ["roll", *falling, "bust"] if action in actions]


def after(rules, at, action):
    if action == "roll" and at["thrown"]:
        return at | {"thrown": "", "rolling": True, "rethrown": at["rethrown"] + 1}
    then = at | referee.after(rules, at, action)
    if action.split()[0] in ("roll", "throw", "keep"):
        return then
    then |= {"rethrown": 0, "turns": at["turns"] + 1}
    if at["rethrown"]:
        then["have_rethrown"] = at["have_rethrown"] | {at["player"]}
    rounds, into_the_next = divmod(then["turns"], len(at["stacks"]))
    if not into_the_next and in_force(rules, f"end-after-{rounds}-rounds"):
        then["grill"] = []
    return then
