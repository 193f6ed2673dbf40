"""A table's settings: what the screen shows is what the table has, and what is played."""

import attrs
import pytest
from playwright.sync_api import expect

import pickomino as pk
from pickomino import referee

from helpers.pages import (
    button,
    confirm,
    has_seats,
    held_back,
    lose_the_answer,
    says,
)


def open_the_options(page):
    for summary in ("Change the rules", "All options"):
        page.get_by_text(summary).click()


def test_the_host_sets_any_option_and_the_guests_see_it(lobby, visit):
    key = lobby(2)
    ann, bob = visit(key, "Ann"), visit(key, "Bob", locale="nl")
    says(bob, "#summary", "Regels: Standaard")
    open_the_options(ann)
    expect(ann.locator("#options label")).to_have_count(len(attrs.fields(pk.Rules)) - 1)
    expect(ann.locator("#house-rules")).to_be_hidden()
    ann.locator("#option-dice").fill("2")
    ann.keyboard.press("Tab")
    says(ann, "#rules-fault", "out of reach")
    button(ann, "Start the game").click()
    says(ann, "#notice", "out of reach")
    ann.locator("#option-tiles").fill("5:1, 7:2")
    ann.keyboard.press("Tab")
    expect(ann.locator("#rules-fault")).to_be_hidden()
    ann.locator("#option-steal").select_option("never")
    ann.locator("#turn-limit").select_option("60")
    book = referee.rule_book(pk.Rules(dice=2, tiles={5: 1, 7: 2}, steal="never"), language="nl")
    expect(bob.locator("#rule-book li")).to_have_text(list(book.values()))
    seen = ["Dobbelstenen: 2", ": 5:1 7:2", ": verboden", ": 60 seconden", "Hints zijn"]
    expect(bob.locator("#summary li")).to_contain_text(seen)
    expect(bob.locator("#table")).to_be_hidden()
    button(ann, "Start the game").click()
    expect(bob.locator("#grill .tile")).to_have_count(2)


@pytest.mark.parametrize("slow", ["rule-book", "rules"])
def test_an_option_typed_just_before_the_start_is_played(lobby, visit, slow):
    ann = visit(lobby(2), "Ann")
    open_the_options(ann)
    ann.locator("#option-dice").fill("12")
    held_back(ann, slow, button(ann, "Start the game").click).continue_()
    expect(ann.locator("#dice .unthrown")).to_have_count(12)


def test_a_setting_that_fails_to_save_goes_back_and_starts_no_game(lobby, visit):
    ann = visit(lobby(2), "Ann")
    open_the_options(ann)
    for path in ("rules", "turn-limit", "pace"):
        ann.route(f"**/{path}?*", lambda route: route.abort())
    ann.locator("#turn-limit").select_option("30")
    says(ann, "#notice", "The server does not answer")
    expect(ann.locator("#turn-limit")).to_have_value("")
    ann.locator('[name="rules"][value="quick"]').click()
    expect(ann.locator('[name="rules"][value="standard"]')).to_be_checked()
    expect(ann.locator("#option-flip_returned")).to_have_value("false")
    ann.locator("#option-dice").fill("9")
    held_back(ann, "rule-book", button(ann, "Start the game").click).continue_()
    expect(ann.locator("#option-dice")).to_have_value("8")
    says(ann, "#notice", "The server does not answer")
    expect(ann.locator("#table")).to_be_hidden()
    button(ann, "Start the game").click()
    expect(ann.locator("#dice .unthrown")).to_have_count(8)
    ann.get_by_label("Fast bots").click()
    says(ann, "#notice", "The server does not answer")
    expect(ann.get_by_label("Fast bots")).not_to_be_checked()


def test_opening_again_with_other_choices_gives_a_table_that_has_them(server, visit):
    server.start()
    ann = visit()
    ann.locator("#host-name").fill("Ann")
    lose_the_answer(ann, "rooms")
    button(ann, "Open the table").click()
    says(ann, "#notice", "The server does not answer")
    ann.locator('[name="rules"][value="quick"]').check()
    ann.locator("#allow-hints").uncheck()
    button(ann, "Open the table").click()
    expect(ann.locator("#summary li")).to_contain_text(["Rules: Quick", "without hints"])
    expect(ann.locator('[name="rules"][value="quick"]')).to_be_checked()


def test_the_home_page_lists_this_browsers_tables(server, lobby, visit):
    page = visit(lobby(2), "Bob")
    has_seats(page, "Ann", "Bob")
    page.get_by_role("link", name="New game").click()
    page.locator("#host-name").fill("Bobby")
    button(page, "Open the table").click()
    has_seats(page, "Bobby")
    page.get_by_role("link", name="New game").click()
    expect(page.locator("#known-tables a")).to_have_text(["Bobby", "Ann and Bob"])
    button(page, "Take off the list").first.click()
    confirm(page)
    expect(page.locator("#known-tables a")).to_have_text(["Ann and Bob"])
    page.get_by_role("link", name="Ann and Bob").click()
    says(page, "#seats", "Bob you")
    expect(page.locator("#your-tables")).to_be_hidden()
