"""Step through a record turn by turn: python examples/step_through.py examples/friday.txt"""

import sys

import pickomino as pk
from pickomino import records


def show(game, turns, number):
    """Show the position after that many turns."""
    print(f"\nAfter {number} of {len(turns)} turns")
    for event in turns[number - 1].events if number else ():
        print(" ", event.describe(game.names))
    print(game.at(turns[number].ply) if number < len(turns) else game)


def main(path):
    try:
        game = records.load(path)
    except (OSError, pk.ParseError) as error:
        sys.exit(str(error))
    turns, number = list(game.turns()), 0
    while True:
        show(game, turns, number)
        try:
            key = input("Enter: next, b: back, q: quit > ").strip().lower()
        except (EOFError, KeyboardInterrupt):
            key = "q"
        if key == "q":
            return
        number = max(number - 1, 0) if key == "b" else min(number + 1, len(turns))


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) == 2 else sys.exit(__doc__))
