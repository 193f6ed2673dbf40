"""Stepping through a game, its review, and the way from both to the analysis board."""

import house_rules
import pytest
from playwright.sync_api import expect

import pickomino as pk
from pickomino import records

from helpers import ROOT
from helpers.pages import button, click, says

FRIDAY = (ROOT / "examples" / "friday.txt").read_text("utf-8")
FORFEIT = """version: 4
players: Ann, Bob, Cy
forfeited: Cy

1. Ann: 11WWWW23 W, 1345 1, take 21
2. Bob: 1WWWWW23 W, take 25
3. Cy: 55WWWW23 W, 5523 5, take 30
4. Ann: 12WWWW23 W, 2345 2, take 22
5. Bob: 13WWWW23 W, 3345 3, take 26
end
"""


def lost_by_a_blunder(rules="standard"):
    """Return a record in which Ann takes the last tile and loses 1 to 7, where a roll might win."""
    state = pk.State.setup([[], [29, 36]], grill=[21], kept="WWW", thrown="12334", rules=rules)
    game = pk.Game.from_state(state, names=["Ann", "Bob"], manual_dice=True)
    game = game.apply(pk.Keep(3)).apply(pk.Take(21))
    return records.dumps(game, format="text")


@pytest.fixture
def replay(server, visit):
    """Return a function that uploads a record's text in a new page."""

    def open_replay(text, **options):
        page = visit(**options)
        expect(page.locator("#home")).to_be_visible()
        file = {"name": "game.txt", "mimeType": "text/plain", "buffer": text.encode()}
        page.locator("#upload").set_input_files(file)
        expect(page.locator("#chart")).to_be_visible()
        return page

    server.start("--plugin", ROOT / "examples" / "house_rules.py")
    return open_replay


def test_keys_and_buttons_step_by_throw_and_by_turn_and_dice_are_the_movers(replay):
    page = replay(FORFEIT)
    expect(button(page, "One step back")).to_be_disabled()
    page.locator("#upload").press("ArrowRight")  # Choosing a file leaves the focus there.
    says(page, "#replay-status", "Turn 1 of 5. Ann is to move")
    expect(page.locator("#replay-board .thrown-dice img")).to_have_count(8)
    page.keyboard.press("ArrowRight")
    says(page, "#replay-board .kept", "Total 20")
    page.keyboard.press("Shift+ArrowRight")
    says(page, "#replay-status", "After turn 1 of 5. Bob is to move")
    says(page, "#replay-latest", "Ann takes 21.")
    expect(page.locator("#replay-board .tray img")).to_have_count(0)  # Ann's dice are not Bob's.
    button(page, "One step back").click()
    says(page, "#replay-board .kept", "Total 21")
    expect(page.locator("#replay-board .marked h3")).to_have_text("Ann")
    button(page, "To the end").click()
    says(page, "#replay-status", "After turn 5 of 5")
    expect(button(page, "One turn forward")).to_be_disabled()
    button(page, "One turn back").click()
    says(page, "#replay-status", "After turn 4 of 5")

    page.locator("#move-list").get_by_text("Cy takes 30").click()
    page.locator("#move-list").get_by_text("Cy keeps four worms").click()
    page.reload()
    says(page, '#move-list [aria-current="true"]', "Cy keeps four worms")
    page.keyboard.press("Home")
    says(page, "#replay-status", "Before turn 1 of 5")


def test_a_record_shows_its_title_and_each_comment_at_its_turn(replay):
    page = replay(FRIDAY, phone=True)
    says(page, "#about-game h2", "Friday night at Ann's")
    for _ in range(3):
        expect(page.locator("#replay-remarks blockquote")).to_have_count(0)
        button(page, "One turn forward").click()
    says(page, "#replay-remarks", "could have rolled on")


def test_the_chart_leads_to_a_moment_and_the_board_keeps_its_names_and_forfeits(replay):
    page = replay(FORFEIT)
    strip = page.locator("#chart svg").first
    strip.click(position={"x": strip.bounding_box()["width"] * 2 / 5, "y": 2})
    says(page, "#replay-status", "After turn 2 of 5")
    button(page, "Turn 4: Cy is out of the game.").click()
    page.keyboard.press("ArrowRight")
    page.get_by_role("link", name="Analyse").click()

    expect(page.locator("#line")).to_have_value("stacks=21 22 / 25 / 30, player=1, thrown=1233WWWW")
    expect(page.locator(".player")).to_contain_text(["Ann", "Bob", "out of the game"])
    click(page, "keep W")
    says(page, "#moves-played", "Bob keeps four worms")
    page.reload()
    page.get_by_role("link", name="Back to the game").click()
    says(page, "#replay-status", "Turn 5 of 5. Bob is to move")


def test_a_mistake_is_tried_again_with_the_answer_hidden_until_a_move_is_chosen(replay):
    page = replay(lost_by_a_blunder(), phone=True)
    card = page.locator("#replay-review .mistake-card", has_text="Take 21")
    expect(card.get_by_text("Best was “Roll”")).to_be_hidden()
    card.get_by_role("button").click()
    says(page, "#replay-board .kept", "Total 21")
    expect(page.locator("#replay-board")).to_be_in_viewport()
    page.locator("#replay-remarks").get_by_role("link", name="Try again").click()

    says(page, "#practice", "In the game, Ann chose “Take 21”. Find the best move.")
    expect(page.locator("#legal-moves")).not_to_contain_text("%")
    expect(page.locator(".starred, .best")).to_have_count(0)
    click(page, "take 21")
    says(page, "#practice", "“Roll” is better than “Take 21”.")
    says(page, '#legal-moves [data-action="take 21"]', "0.0% to win")
    page.go_back()
    expect(page.locator("#legal-moves")).not_to_contain_text("%")
    click(page, "roll")
    says(page, "#practice", "“Roll” is the best move.")


def test_under_house_rules_the_review_is_in_worms_of_lead_and_statuses_show(replay):
    page = replay(lost_by_a_blunder(pk.Rules(house_rules=[house_rules.OneRethrow()])))
    expect(page.locator("#replay-board .rule-status")).to_have_text(["re-throw unused"] * 2)
    says(page, "#chart", "losses and luck are in worms of lead")
    says(page, "#chart .spread >> nth=0", "-7 → -6")
    says(page, "#replay-review .mistake-card >> nth=0", "threw the game away with “Take 21”")
    expect(page.locator("#chart .strip .blunder")).to_have_count(1)
    expect(page.locator("#replay-review table")).not_to_contain_text("%")


def test_the_review_at_a_table_leads_to_the_replay_and_the_board_and_back(table, visit):
    key = table(pk.State.setup([[], [29, 36]], grill=[21], kept="WWW33"))
    page = visit(key, "Ann")
    page.locator('#moves [data-action="take 21"]').click()
    if page.locator("#confirmation").is_visible():
        page.locator("#confirmation .danger").click()
    at_the_table = page
    with page.expect_popup() as new_tab:  # The table stays open, so that Ann is not away.
        page.locator("#review").get_by_role("link", name="Try again").click()
    page = new_tab.value
    says(page, "#practice", "Find the best move")
    assert key in at_the_table.url
    assert key not in page.url
    page.get_by_role("link", name="Back to the game").click()
    page.locator("#review .mistake-card button").click()
    says(page, "#replay-remarks", "Ann gave up")
