"""A whole front end: play against a bot, take a move back, and go on from the saved game."""

import random
from pathlib import Path

import pickomino as pk

FILE = Path("my-game.txt")
YOU = 0  # Seats count from 0, and the bot has the other one.


def undo_your_last_move(game: pk.Game) -> pk.Game:
    """Return the game before your last move, or as it is if you have not moved yet."""
    earlier = [moment for moment in game.moments()[:-1] if moment.state.player == YOU]
    return earlier[-1] if earlier else game


def play(game: pk.Game, action: pk.Action) -> pk.Game:
    """Apply the action, print what it did, and return the new game."""
    game = game.apply(action)
    for event in game.last_events:
        print(event.describe(game.names))
    return game


game = pk.records.load(FILE) if FILE.exists() else pk.new_game(["Ann", "Robo"])
rng = random.Random()
while not game.is_terminal():
    if game.state.player != YOU:
        game = play(game, pk.bots.greedy(game, rng))
    else:
        choices = ", ".join(str(action) for action in game.legal_actions())
        try:
            typed = input(f"\n{game}\n{choices} or undo? ")
            if typed.strip() == "undo":
                game = undo_your_last_move(game)
            else:
                game = play(game, pk.parse_move(game, typed))
        except pk.PickominoError as error:
            print(error)
        except (EOFError, KeyboardInterrupt):
            break
    pk.records.save(game, FILE)

if game.is_terminal():
    print(f"The game is saved in {FILE}. Move that file away to start a new one.")
