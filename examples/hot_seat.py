"""The smallest front end: two people share a keyboard."""

import pickomino as pk

game = pk.new_game(["Ann", "Bob"])
while not game.is_terminal():
    print(f"\n{game}")
    try:
        typed = input(f"{', '.join(map(str, game.legal_actions()))}? ")
        game = game.apply(pk.parse_action(typed))
    except pk.PickominoError as error:
        print(error)
    except (EOFError, KeyboardInterrupt):
        break
    else:
        for event in game.last_events:
            print(event.describe(game.names))
