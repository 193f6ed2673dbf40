"""Narrate a whole seeded game between three simple players."""

import pickomino as pk


def choose(state):
    """Win a tile if there is one; otherwise keep the worms, or else the most points."""
    actions = state.legal_actions()
    wins = [action for action in actions if isinstance(action, pk.Steal | pk.Take)]
    if wins:
        return wins[0]
    if isinstance(actions[0], pk.Keep):
        return max(actions, key=lambda keep: worth(keep.face, state.thrown))
    return actions[0]


def worth(face, thrown):
    return face is pk.Face.WORM, face.points * thrown.count(face)


def main():
    game = pk.new_game(["Ann", "Bob", "Cleo"], seed=42)
    while not game.is_terminal():
        game = game.apply(choose(game.state))

    for turn in game.turns():
        print(f"Turn {turn.number}")
        for event in turn.events:
            print(" ", event.describe(game.names))
    print(f"\n{game}")


if __name__ == "__main__":
    main()
