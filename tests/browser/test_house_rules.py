"""House rules and bots from a plugin, on a page that knows none of them."""

import re

import house_rules
import pytest
from playwright.sync_api import expect

import pickomino as pk
from pickomino import records

from helpers import ROOT
from helpers.pages import (
    button,
    click,
    confirm,
    has_seats,
    resign,
    says,
    stop_after_one_throw,
    unfold_lobby,
)

EXAMPLES = ("--plugin", ROOT / "examples" / "house_rules.py")
PLUGIN = """
import attrs
import pickomino as pk

class Charity(pk.HouseRule):
    name = "charity"
    text = "Whoever busts gives <b>their</b> top tile to the next player."

    def after(self, state, ending, usual):
        own = state.stacks[state.player]
        if ending != pk.Bust() or not own:
            return usual
        stacks = list(state.stacks)
        stacks[state.player], stacks[usual.player] = own[:-1], (*stacks[usual.player], own[-1])
        return attrs.evolve(usual, stacks=stacks, grill=state.grill)

class Faulty(pk.HouseRule):
    name = "faulty"
    text = "It cannot count."

    def after(self, state, ending, usual):
        raise ValueError("no luck")

def broken(state, rng):
    raise ValueError("no idea")

HOUSE_RULES, BOTS = [Charity(), Faulty()], {"broken": broken}
"""


def under(rule, stacks, **position):
    return pk.State.setup(stacks, rules=pk.Rules(house_rules=[rule]), **position)


@pytest.fixture
def plugin(tmp_path):
    """The arguments that load it, and its rules."""
    (path := tmp_path / "plugin.py").write_text(PLUGIN, "utf-8")
    exec(PLUGIN, names := {})
    return ("--plugin", path), *names["HOUSE_RULES"]


def test_the_host_ticks_a_house_rule_and_it_is_explained_and_played(lobby, visit):
    key, rule = lobby(2, *EXAMPLES), house_rules.OneRethrow()
    ann, bob = visit(key, "Ann"), visit(key, "Bob", phone=True)
    ann.get_by_text("Change the rules").click()
    ann.get_by_label(rule.text).check()
    ann.locator('[name="rules"][value="quick"]').check()
    expect(bob.locator("#summary li")).to_contain_text(["Rules: Quick", rule.text])
    expect(bob.locator("#rule-book li").last).to_have_text(rule.text)
    button(ann, "Start the game").click()
    click(ann, "roll")
    ann.locator("#show-hints").check()
    says(ann, "#advice", "Then comes the lead")
    says(ann, "#hints", re.compile(r"Re-throw \(only 1 left\): lead [-+]?\d\.\d\d"))
    says(ann, "#moves", "Choose the dice to keep.")
    button(ann, "Re-throw (only 1 left)").click()
    expect(bob.locator("#log .throw")).to_have_count(2)
    expect(button(ann, "Re-throw (only 1 left)")).to_be_hidden()
    resign(bob)
    says(ann, "#review", "worms of lead")
    ann.get_by_role("link", name="Game 1").click()
    says(ann, "#replay-status", "Before turn 1 of 1")


def test_an_ending_that_a_rule_grants_is_offered(table, visit):
    state = under(house_rules.ThreeWormsSteal(), [[], [30], [33]], kept="WWW")
    page = visit(table(state, *EXAMPLES), "Ann")
    expect(page.locator("#players .legal")).to_have_count(2)
    click(page, "steal 30")
    says(page, "#last-turn", "Ann steals 30 from Bob")


def test_what_a_rule_moves_is_shown_before_and_after(table, visit, plugin):
    arguments, charity, _ = plugin
    page = visit(table(under(charity, [[29], []], kept="44445555"), *arguments), "Ann")
    says(page, "#note", re.compile("After a bust: .*29.*charity"))
    expect(page.locator(".at-stake")).to_have_attribute("data-tile", "29")
    click(page, "bust")
    says(page, "#last-turn", re.compile("Ann busts.*29.*charity"))
    expect(page.locator("#players .player:last-child .tile")).to_have_attribute("data-tile", "29")
    expect(page.locator("#rule-book li").last).to_have_text(charity.text)


def test_a_rule_that_fails_says_so_and_without_it_the_table_is_closed(server, table, visit, plugin):
    arguments, _, faulty = plugin
    page = visit(table(under(faulty, [[], []], kept="WWWW5"), *arguments), "Ann")
    click(page, "take 25")
    says(page, "#notice", re.compile("A house rule failed.*faulty"))
    server.kill()
    server.start()
    says(page, "#notice", re.compile("This table is closed for now.*faulty"))


def test_a_plugins_bot_is_seated_and_its_failure_is_shown(lobby, visit, plugin):
    page = visit(lobby(1, *plugin[0]), "Ann")
    page.locator("#bot").select_option("broken")
    button(page, "Add the bot").click()
    says(page, "#seats", "bot (broken)")
    button(page, "Start the game").click()
    stop_after_one_throw(page)
    says(page, "#standing", re.compile("Play stands still.*broken"))
    button(unfold_lobby(page), "Remove").click()
    confirm(page)
    has_seats(page, "Ann")
    says(page, "#status", "Your turn, Ann")
    expect(page.locator("#standing")).to_be_hidden()


def test_statuses_are_shown_and_their_changes_are_logged(table, visit):
    rules = pk.Rules(house_rules=[house_rules.BonusForOnes(), house_rules.LastRound()])
    state = pk.State.setup([[], []], rules=rules, kept="11WWWW")
    page = visit(table(state, *EXAMPLES), "Ann", phone=True)
    says(page, "#board .game-statuses", "round 1 of 10")
    expect(page.locator("#players .rule-status")).to_have_count(0)
    click(page, "take 22")
    expect(page.locator("#players .player:first-child .rule-status")).to_have_text("bonus worms: 1")
    expect(page.locator("#players .player:last-child .rule-status")).to_have_count(0)
    ruled, status = page.locator("#log .house-rule").all_inner_texts()
    assert re.search("Ann gains 1 worm.*earns a bonus worm", ruled)
    assert re.search("Ann.*bonus worms: 1", status)


def test_an_extra_turn_is_explained(table, visit):
    rule = house_rules.ExtraTurn()
    page = visit(table(under(rule, [[], []], kept="WWWW5"), *EXAMPLES), "Ann")
    click(page, "take 25")
    says(page, "#last-turn", re.compile(f"Ann takes 25.*Ann moves again.*{rule.text}"))
    says(page, "#status", "Your turn, Ann")


def test_a_rethrow_looks_unlike_a_roll_and_is_named_in_the_log(table, visit):
    page = visit(table(under(house_rules.OneRethrow(), [[], []]), *EXAMPLES), "Ann", phone=True)
    look = "(node) => [getComputedStyle(node).backgroundColor, node.getBoundingClientRect().x]"
    roll_colour, roll_x = button(page, "Roll").evaluate(look)
    says(page, "#players .player:first-child", "re-throw unused")
    click(page, "roll")
    colour, x = button(page, "Re-throw (only 1 left)").evaluate(look)
    assert colour != roll_colour
    assert x > roll_x + 100
    button(page, "Re-throw (only 1 left)").click()
    lines = ["Ann throws", "Ann uses a re-throw", "Ann throws"]
    expect(page.locator("#log > *")).to_contain_text(lines)
    says(page, "#players .player:first-child", "re-throw used")


def test_a_total_names_the_rule_that_changed_it(table, visit):
    state = under(house_rules.FatWorms(), [[], []], kept="4444", thrown="123W")
    page = visit(table(state, *EXAMPLES), "Ann", phone=True)
    says(page, "#kept", "Total 16")
    expect(page.locator("#board .total-rules")).to_be_hidden()
    click(page, "keep W")
    says(page, "#board .total-rules", "The total is 22 by the house rule “A worm counts 6.”")


@pytest.mark.parametrize(
    ("stacks", "starred", "take"),
    [([[], [29, 36]], "roll", "loses the game"), ([[29, 36], []], "take 21", "wins the game")],
)
def test_a_hint_says_that_a_move_wins_or_loses_at_once(table, visit, stacks, starred, take):
    state = under(house_rules.FatWorms(), stacks, grill=[21], kept="WWW33")
    page = visit(table(state, *EXAMPLES), "Ann", script="")
    expect(page.locator("#moves .starred")).to_have_attribute("data-action", starred)
    says(page, "#hints", f"Take 21: {take}")


def test_a_game_whose_rule_is_missing_is_marked_and_the_others_count(server, table, visit):
    last_tile = under(house_rules.FatWorms(), [[], [22]], grill=[21], kept="WWWW1")
    page = visit(key := table(last_tile, *EXAMPLES), "Ann")
    click(page, "take 21")
    says(page, "#game-list", "Bob wins")
    server.post(f"rooms/{key}/start", {"rules": "standard"}, secret="Ann")
    server.post(f"rooms/{key}/resign", {"seat": 2}, secret="Bob")
    says(page, "#game-list", "Game 2")
    server.kill()
    server.start()
    page.reload()
    says(page, "#game-list li:first-child", re.compile("⚠.*fat-worms"))
    says(page, "#game-list li:last-child", "Ann wins")
    says(page, "#standings", "The game marked ⚠ cannot be read, and is not counted.")
    expect(page.locator("#standings bdi")).to_have_text(["Ann", "Bob"])
    with page.expect_download() as download:
        button(page, "Download all games").click()
    assert len(list(records.read(download.value.path(), house_rules=house_rules.HOUSE_RULES))) == 2


def test_a_table_whose_last_game_needs_a_missing_rule_still_shows_its_evening(server, table, visit):
    last_tile = pk.State.setup([[], [22]], grill=[21], kept="WWWW1")
    page = visit(key := table(last_tile, *EXAMPLES), "Ann")
    click(page, "take 21")
    says(page, "#game-list", "Bob wins")
    server.post(f"rooms/{key}/start", {"rules": "house_rules=fat-worms"}, secret="Ann")
    server.post(f"rooms/{key}/resign", {"seat": 2}, secret="Bob")
    says(page, "#game-list", "Game 2")
    server.kill()
    server.start()
    page.reload()
    says(page, "#notice", "nothing of it is lost: the house rule 'fat-worms'")
    says(page, "#game-list li:last-child", re.compile("⚠.*fat-worms"))
    expect(page.locator("#standings bdi")).to_have_text(["Bob", "Ann"])
    expect(page.locator("#standings")).to_be_in_viewport()
    with page.expect_download() as download:
        button(page, "Download all games").click()
    assert len(list(records.read(download.value.path(), house_rules=house_rules.HOUSE_RULES))) == 2
    page.get_by_role("link", name="Game 1").click()
    says(page, "#replay-status", "Before turn 1 of 1")


def test_a_phone_has_room_for_a_busts_cost_and_the_rule_behind_the_total(table, visit):
    state = under(house_rules.FatWorms(), [[29], []], kept="455W", thrown="44WW")
    page = visit(table(state, *EXAMPLES), "Ann", phone=True, locale="de")
    for part in ("#note", "#board .total-rules"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
