"""A copy of the package gets a throwaway option, by one declaration and no other change."""

import shutil
from pathlib import Path

import pytest

import pickomino

from helpers import ROOT, output_of

ANCHOR = "    def __attrs_post_init__(self) -> None:\n"
DECLARATION = '    rain: bool = attrs.field(default=False, metadata=option("V99", since=99))\n\n'

STANDARD_RESULTS = """
import random
import pickomino as pk
from pickomino import arena, odds, records, referee, review, wire
from pickomino.batch import Batch

for rules in [*pk.PRESETS.values(), pk.Rules(take="exact")]:
    game = pk.new_game(3, rules=rules, seed=1)
    game = arena.play(game, ["expert", "greedy", "random"], rng=random.Random(1), max_turns=12)
    state = game.undo().state
    print(rules, records.dumps(game), records.dumps(game, format="text"), wire.view(game))
    print(odds.advise(state), odds.win_chances(state), review.analyse(game).players)
    print(referee.compare(state, game.history[-1]), Batch.from_states([state]).observe().tolist())
"""

WITH_THE_OPTION = """
import jsonschema, pytest, write_schemas
from hypothesis import find
import pickomino as pk
from pickomino import odds, records, testing

game = pk.new_game(2, rules=pk.parse_rules("rain=true"), seed=1).apply(pk.Roll())
data = records.to_dict(game)
assert (data["version"], data["rules"]["rain"]) == (99, True)
for form in ("json", "text"):
    assert records.loads(records.dumps(game, format=form)) == game
jsonschema.validate(data, write_schemas.game(99))
with pytest.raises(jsonschema.ValidationError, match="rain"):
    jsonschema.validate(data | {"version": 2}, write_schemas.game(2))
with pytest.raises(pk.ParseError, match="unknown key 'rain'"):
    records.from_dict(data | {"version": 2})
assert find(testing.rules(), lambda rules: rules.rain) == game.state.rules
assert odds.value(game.start) == odds.value(pk.State.initial(2))
with pytest.raises(pk.PickominoError) as caught:
    odds.win_chances(game.state)
print(caught.value)
"""


@pytest.fixture(scope="module")
def with_rain(tmp_path_factory):
    folder = tmp_path_factory.mktemp("with-rain")
    shutil.copytree(Path(pickomino.__file__).parent, folder / "pickomino")
    shutil.copy(ROOT / "scripts" / "write_schemas.py", folder)
    rules = folder / "pickomino" / "_core" / "values" / "rules.py"
    rules.write_text(rules.read_text("utf-8").replace(ANCHOR, DECLARATION + ANCHOR), "utf-8")
    return {"cwd": folder, "PYTHONPATH": str(folder)}


def test_every_result_record_and_estimate_without_it_stays_as_it_is(with_rain):
    assert output_of("-c", STANDARD_RESULTS, **with_rain) == output_of("-c", STANDARD_RESULTS)


def test_records_schemas_and_strategies_follow_and_the_networks_say_that_they_do_not(with_rain):
    said = output_of("-c", WITH_THE_OPTION, **with_rain)
    assert said == "winning chances were not learned for rain=true\n"
