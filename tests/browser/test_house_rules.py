"""House rules and bots from a plugin, on a page that knows none of them."""

import re

import house_rules
import pytest
from playwright.sync_api import expect

import pickomino as pk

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
    says(ann, "#replay-status", "After turn 0 of 1")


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
