"""A naive statement of a seeded game, from the manual's page on dice. It shares no code with the
engine, and takes the rules as a function."""

import hashlib


def dice(seed, k, n):
    x = int(hashlib.sha256(f"pickomino:{seed}:{k}:{n}".encode()).hexdigest(), 16)
    return "".join(sorted("12345W"[x // 6**i % 6] for i in range(n)))


def play(after, rules, at, seed, actions):
    """Every throw, and the last position."""
    throws = []
    for action in actions:
        at = after(rules, at, action)
        if action == "roll":
            throws.append(dice(seed, len(throws), rules.dice - len(at["kept"])))
            at = after(rules, at, f"throw {throws[-1]}")
    return throws, at
