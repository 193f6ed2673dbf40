"""What the browser gets. It is built from states and names, which never hold the seed."""

from pickomino import odds


def view_of(table):
    game = table.game
    return {
        **picture_of(game.state),
        "key": table.key,
        "ply": game.ply,
        "names": game.names,
        "worms": dict(game.state.rules.tiles),
        "bot_to_move": table.bot_to_move,
        "legal": [] if table.bot_to_move else list(map(str, game.legal_actions())),
        "log": table.log,
    }


def picture_of(state):
    return {
        "grill": state.grill,
        "face_down": state.face_down,
        "stacks": state.stacks,
        "player": state.player,
        "kept": str(state.kept),
        "thrown": str(state.thrown),
        "dice_left": state.dice_left,
        "total": state.total,
        "scores": state.scores(),
        "winners": state.winners(),
    }


def hints_for(state):
    return [
        {"action": str(advice.action), "value": advice.value, "bust_chance": advice.bust_chance}
        for advice in odds.advise(state, "lead")
    ]
