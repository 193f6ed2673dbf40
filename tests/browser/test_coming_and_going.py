"""Seats at the online table: people who come, go, click twice and cross each other."""

import pytest
from playwright.sync_api import expect

import pickomino as pk

from helpers.pages import (
    FOR_TWO,
    LAST_TILE,
    MIDGAME,
    button,
    click,
    confirm,
    has_seats,
    held_back,
    leave_the_game,
    lose_the_answer,
    resign,
    says,
    seat,
    sit_down,
    unfold_lobby,
)


def test_the_host_leaves_the_lobby(lobby, visit):
    key = lobby(3)
    ann, bob, cleo = (visit(key, name) for name in ("Ann", "Bob", "Cleo"))
    says(cleo, "#waiting", "Ann is the host")
    has_seats(bob, "Ann", "Bob", "Cleo")
    button(ann, "Leave").click()
    says(cleo, "#waiting", "Bob is the host")
    says(bob, "#notice", "Bob is now the host")
    button(bob, "Start the game").click()
    says(cleo, "#status", "Bob is to move")


def test_the_host_closes_the_page_in_their_own_turn(table, visit):
    key = table(FOR_TWO, "--away-after", 3)
    ann, bob = visit(key, "Ann"), visit(key, "Bob")
    says(ann, "#status", "Your turn, Ann")
    ann.close()
    expect(seat(bob, "Bob")).to_contain_text("host")
    unfold_lobby(bob)
    button(seat(bob, "Ann"), "Let a bot play this seat").click()
    says(bob, "#status", "Your turn, Bob")
    back = visit(key, "Ann")
    says(back, "#standing", "A bot is playing for Ann")
    button(back, "Take my seat back").click()
    expect(seat(bob, "Ann")).not_to_contain_text("bot (")


def test_the_host_leaves_a_game_and_the_others_finish_it_and_play_again(table, visit):
    key = table(pk.State.setup([[36], [], []], grill=[21], kept="WWWW1"))
    ann, bob, cleo = (visit(key, name) for name in ("Ann", "Bob", "Cleo"))
    has_seats(bob, "Ann", "Bob", "Cleo")
    leave_the_game(ann)
    says(cleo, "#status", "Ann did not finish. Bob and Cleo share the win")  # Whatever she scored.
    expect(cleo.locator(".ranking li").last).to_have_text("Ann · did not finish")
    expect(cleo.locator("#players .marked h3")).to_have_text(["Bob", "Cleo"])
    expect(cleo.locator("#log")).not_to_contain_text("Ann wins")
    button(bob, "Rematch").click()
    expect(cleo.locator("#players h3")).to_have_text(["Bob", "Cleo"])


def test_a_latecomer_is_told_that_they_watch_and_plays_the_next_game(table, visit):
    key = table(LAST_TILE)
    ann, cy = visit(key, "Ann"), visit(key, phone=True)
    says(cy, "#standing", "You are watching.")
    button(cy, "Join the next game").click()
    cy.keyboard.type("Cy\n")
    says(cy, "#standing", "have a seat in the next game")
    click(ann, "take 21")
    button(ann, "Rematch").click()
    expect(cy.locator("#players h3")).to_have_text(["Ann", "Bob", "Cy"])
    expect(cy.locator("#standing")).to_be_hidden()


def test_one_who_left_can_return_to_this_game_or_join_the_next(lobby, visit):
    key = lobby(2)
    ann, cy = visit(key, "Ann"), visit(key)
    sit_down(cy, "Cy")
    has_seats(ann, "Ann", "Bob", "Cy")
    button(ann, "Start the game").click()
    says(cy, "#status", "Ann is to move")
    leave_the_game(cy)
    button(cy, "Return to this game as Cy").click()
    says(cy, "#players .player:last-child", "you")
    expect(cy.locator("#standing")).to_be_hidden()
    leave_the_game(cy)
    button(cy, "Join the next game").click()
    sit_down(cy, "Cy")
    says(cy, "#standing", "have a seat in the next game")
    says(cy, "#players .player:last-child", "has left")


def test_a_full_table_says_so_until_a_seat_is_free(lobby, visit):
    key = lobby(7)
    late = visit(key)
    says(late, "#standing", "The table is full")
    button(visit(key, "Gus"), "Leave").click()
    sit_down(late, "Hal")
    expect(seat(late, "Hal")).to_contain_text("you")


def twice(locator, how):
    """A second click comes before the answer to the first, or after the page has been redrawn."""
    if how == "at once":
        locator.evaluate("(button) => { button.click(); button.click(); }")
        return
    locator.hover()
    for count in (1, 2):
        locator.page.mouse.down(click_count=count)
        locator.page.mouse.up(click_count=count)
        locator.page.wait_for_timeout(300)


@pytest.mark.parametrize("how", ["at once", "slowly"])
def test_a_double_click_does_one_thing(server, visit, how):
    server.start()
    ann, posted = visit(), []
    ann.on("request", lambda request: request.method == "POST" and posted.append(request.url))
    ann.locator("#host-name").fill("Ann")
    twice(button(ann, "Open the table"), how)
    has_seats(ann, "Ann")
    bob = visit(ann.url.partition("#")[2])
    bob.locator("#name").fill("Bob")
    twice(button(bob, "Sit down"), how)
    has_seats(ann, "Ann", "Bob")
    for count in (1, 2):
        twice(button(ann, "Add the bot"), how)
        has_seats(ann, "Ann", "Bob", *["Robo 1", "Robo 2"][:count])
    twice(button(seat(ann, "Robo 1"), "Remove"), how)
    has_seats(ann, "Ann", "Bob", "Robo 2")
    button(seat(ann, "Robo 2"), "Remove").click()
    has_seats(ann, "Ann", "Bob")
    twice(button(ann, "Start the game"), how)
    resign(bob)
    twice(button(ann, "Rematch"), how)
    says(bob, "#status", "Your turn, Bob")
    routes = [url.partition("?")[0].rpartition("/")[2] for url in posted]
    assert routes == ["rooms", "bots", "bots", "leave", "leave", "start", "start"]
    for page in (ann, bob):
        expect(page.locator("#notice")).to_be_hidden()


def test_a_remove_that_crosses_a_leave_takes_nobody_else(lobby, visit):
    key = lobby(3)
    ann, bob = visit(key, "Ann"), visit(key, "Bob")
    removal = held_back(ann, "leave", button(seat(ann, "Bob"), "Remove").click)
    button(bob, "Leave").click()
    has_seats(ann, "Ann", "Cleo")
    with ann.expect_response("**/leave?*") as answer:
        removal.continue_()
    assert answer.value.ok
    has_seats(visit(key), "Ann", "Cleo")


def test_trying_again_after_a_lost_answer_finds_the_same_table_and_seat(server, visit):
    server.start()
    ann, keys = visit(), []
    ann.route("**/rooms?*", lambda r: (keys.append(r.fetch().json()["key"]), r.abort()), times=1)
    ann.locator("#host-name").fill("Ann")
    button(ann, "Open the table").click()
    says(ann, "#notice", "The server does not answer")
    button(ann, "Open the table").click()
    has_seats(ann, "Ann")
    assert ann.url.endswith(keys[0])

    bob = visit(keys[0])
    lose_the_answer(bob, "seats")
    sit_down(bob, "Bob")
    says(bob, "#notice", "The server does not answer")
    with bob.expect_response("**/seats?*") as answer:
        sit_down(bob, "Bob")
    assert answer.value.ok
    bob.reload()
    has_seats(bob, "Ann", "Bob")
    expect(seat(bob, "Bob")).to_contain_text("you")


def test_a_move_is_made_whatever_else_changes_while_it_travels(table, visit):
    key = table(pk.State.setup([[], []], player=1))
    ann, bob, cy = visit(key, "Ann"), visit(key, "Bob"), visit(key)
    unfold_lobby(cy).locator("#name").fill("Cy")
    move = held_back(bob, "action", button(bob, "Roll").click)
    with ann.expect_response("**/pace?*"):
        ann.get_by_label("Fast bots").check()
    cy.keyboard.press("Enter")
    has_seats(ann, "Ann", "Bob", "Cy")
    move.continue_()
    says(ann, "#log", "Bob throws")


def test_being_replaced_or_removed_is_announced(table, visit):
    key = table(MIDGAME)
    ann, bob, cleo = (visit(key, name) for name in ("Ann", "Bob", "Cleo"))
    for page in (bob, cleo):
        has_seats(page, "Ann", "Bob", "Cleo")
    unfold_lobby(ann)
    button(seat(ann, "Bob"), "Let a bot play this seat").click()
    says(bob, "#notice", "The seat of Bob has been handed to a bot")
    button(seat(ann, "Cleo"), "Remove").click()
    confirm(ann)
    says(bob, "#log", "The host has removed Cleo")
    button(bob, "Take my seat back").click()
    says(cleo, "#log", "Bob is playing again")
    says(cleo, "#standing", "The host has removed you.")
    expect(cleo.locator("#standing button")).to_have_text(["Join the next game"])
