"""A record under house rules checks itself."""

import io
from pathlib import Path

import attrs
import pytest
from house_rules import HOUSE_RULES
from hypothesis import given

import pickomino as pk
from pickomino import records, testing

from helpers import fewer_examples, played
from helpers.house import house_rule, housed, under

FORMS = ["json", "text"]
FIXTURES = Path(__file__).parent / "fixtures"
SAME = house_rule()
CHANGED = "; the record or the house rule 'test' has changed since it was saved$"


def ann_takes_30(*rules):
    game = pk.new_game(["Ann", "Bob"], rules=under(*rules), manual_dice=True)
    return records.apply_text(game, "11WWWWWW W, take 30")


@fewer_examples
@given(testing.games(rules=housed()))
def test_any_game_passes_its_own_check_and_so_does_one_from_its_position(game):
    for each in (game, played(pk.Game.from_state(game.state, manual_dice=True), 6)):
        for form in FORMS:
            text = records.dumps(each, format=form)
            assert records.loads(text, house_rules=game.state.rules.house_rules) == each


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("methods", "cause"),
    [
        ({"scores": lambda state, usual: [-1, 5]}, "the scores were 3, 0, but are now -1, 5"),
        ({"places": lambda state, usual: [2, 1]}, "the places were 1, 2, but are now 2, 1"),
        (
            {"after": lambda state, ending, usual: attrs.evolve(usual, notes={"a": 1})},
            "the turns now reach another position",
        ),
        (
            {"after": lambda state, ending, usual: attrs.evolve(usual, player=0)},
            "the turns now reach another position",
        ),
        ({"total": lambda state, usual: usual - 1}, "cannot take 30: .*"),
        ({"dice": lambda state, usual: 9}, ".*dice.*"),
    ],
)
def test_a_changed_rule_of_the_same_name_is_named(form, methods, cause):
    text = records.dumps(ann_takes_30(SAME), format=form)
    with pytest.raises(pk.ParseError, match=f": {cause}{CHANGED}") as caught:
        list(records.read(io.StringIO(text), house_rules=[house_rule(**methods)]))
    assert "Hausregel 'test'" in caught.value.describe("de")
    assert caught.value.game.names == ("Ann", "Bob")


def test_all_the_rules_are_named():
    text = records.dumps(ann_takes_30(SAME, house_rule("other")))
    changed = house_rule("other", scores=lambda state, usual: [0, 0])
    with pytest.raises(pk.ParseError, match="one of the house rules 'test', 'other' has changed"):
        records.loads(text, house_rules=[SAME, changed])


def test_a_version_3_record_opens_unchecked():
    data = records.to_dict(ann_takes_30(SAME)) | {"version": 3}
    with pytest.raises(pk.ParseError, match="unknown key 'reached'"):
        records.from_dict(data, house_rules=[SAME])
    del data["reached"]
    doubled = house_rule(scores=lambda state, usual: [2 * score for score in usual])
    assert records.from_dict(data, house_rules=[doubled]).scores() == (6, 0)


def test_damage_is_not_laid_on_a_rule():
    text = records.dumps(ann_takes_30(SAME), format="text")
    with pytest.raises(pk.ParseError, match="cut off") as caught:
        records.loads(text.removesuffix("end\n"), house_rules=[SAME])
    assert "house rule" not in str(caught.value)
    with pytest.raises(pk.ParseError, match=r"the setting 'places' is missing$"):
        records.loads(text.replace(", places=1 2", "").replace("house_rules=test", ""))


def test_games_without_house_rules_and_noted_ones_hold_no_check():
    noted = records.Record(pk.new_game(2, rules=under(SAME)), noted_scores=[1, 2])
    for item, version in [(played(pk.new_game(2), 9), 1), (noted, 3)]:
        data = records.to_dict(item)
        assert (data["version"], "reached" in data) == (version, False)


def test_version_4_files_open_for_ever_and_are_written_alike(tmp_path):
    """The files are golden: they fix version 4. Never rewrite them."""
    folder = FIXTURES / "v4"
    season = list(records.read(folder / "season.txt", house_rules=HOUSE_RULES))
    forfeit, places, rethrown, teams = season
    assert (forfeit.forfeited, forfeit.resigned) == ((2, 0), 3)
    assert forfeit.result == records.Result((1, 0, 3, 0), (3, 1, 4, 2), "resigned")
    assert places.result == records.Result((8, 12, 8), (3, 1, 2), "noted")
    assert (rethrown.game.start.rethrown, rethrown.game.state.rethrown) == (1, 1)
    assert rethrown.game.state.notes == {"rethrown 0": True}
    assert (teams.result.scores, teams.result.winners()) == ((1, 3, 1, 3), (1, 3))
    state = (folder / "rethrown.state.json").read_bytes()
    assert records.loads_state(state, house_rules=HOUSE_RULES) == rethrown.game.state
    for name in ("season.txt", "season.jsonl"):
        assert list(records.read(folder / name, house_rules=HOUSE_RULES)) == season
        records.write(season, tmp_path / name)
        assert (tmp_path / name).read_bytes() == (folder / name).read_bytes()
