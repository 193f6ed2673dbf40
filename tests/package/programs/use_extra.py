"""Use what one extra brings, and see each module that lacks its extra name it."""

import importlib
import sys

import pickomino as pk
from pickomino import arena, conformance, records, referee, rooms, svg, wire

EXTRA_OF = {
    "odds": "ai",
    "batch": "ai",
    "review": "ai",
    "envs.encoding": "ai",
    "cli": "cli",
    "envs.gymnasium": "rl",
    "envs.pettingzoo": "rl",
    "envs.openspiel": "openspiel",
    "testing": "testing",
    "web": "web",
}
extra = sys.argv[1]
installed = {extra, "ai"} if extra in {"cli", "rl", "openspiel", "web"} else {extra}
if extra == "web":
    installed.add("cli")

modules = {}
for name, needed in EXTRA_OF.items():
    try:
        modules[name], message = importlib.import_module(f"pickomino.{name}"), None
    except ImportError as error:
        message = str(error)
    assert message is None if needed in installed else f"pickomino[{needed}]" in message, name

game = pk.new_game(2, seed=1)
assert records.loads(records.dumps(game)) == game
assert svg.render(game.state).startswith("<svg")
assert wire.view(game, language="de")["labels"] == {"roll": "Würfeln"}
assert referee.explain(game.state, pk.Roll(), language="nl").text.startswith("Dat mag")
assert conformance.worked_cases()["cases"][0].keys() == next(conformance.cases(1, seed=0)).keys()
assert arena.play(game, ["random", "greedy"]).is_terminal()
assert rooms.Room().join("a", "Ann", now=0).add_bot("a", "greedy", now=0).start("a", now=0).mover
if "ai" in installed:
    for players in (2, 3):
        assert arena.play(pk.new_game(players), ["expert"] * players).is_terminal()
if extra == "rl":
    assert modules["envs.gymnasium"].PickominoEnv().reset()[1]["action_mask"][0]
    table = modules["envs.pettingzoo"].env(render_mode="rgb_array")
    table.reset()
    assert table.render().ndim == 3
    assert table.last()[0]["action_mask"][0]
if extra == "openspiel":
    spiel = importlib.import_module("pyspiel").load_game("python_pickomino")
    assert spiel.new_initial_state().legal_actions() == [0]
if extra == "testing":
    find = importlib.import_module("hypothesis").find
    assert find(modules["testing"].states(), pk.State.is_terminal).winners()
