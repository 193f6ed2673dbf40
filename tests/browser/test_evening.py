"""Several games at one table: the standings, the way back to each game, and the download."""

import re

from playwright.sync_api import expect

import pickomino as pk
from pickomino import league, records

from helpers.pages import (
    LAST_TILE,
    button,
    click,
    confirm,
    has_seats,
    resign,
    says,
    unfold_lobby,
)


def test_every_game_of_an_evening_is_kept_and_counted(table, visit):
    key = table(LAST_TILE)
    ann, bob = visit(key, "Ann"), visit(key, "Bob", phone=True)
    expect(ann.locator("#evening")).to_be_hidden()
    click(ann, "take 21")
    says(bob, "#game-list", "Game 1Bob wins with 1 worm")
    for number, loser in [(2, bob), (3, ann)]:
        button(ann, "Rematch").click()
        expect(loser.locator("#result")).to_be_hidden()
        resign(loser)
        says(bob, "#game-list", f"Game {number}")
    rows = ["Bob", "2", "3", "1.3", "0.3", "Ann", "1", "3", "1.7", "0.3"]
    expect(bob.locator("#standings tr:has([scope=row]) > *")).to_have_text(rows)
    says(bob, "#game-list li:nth-child(2)", "Bob gave up. Ann wins")

    with bob.expect_download() as download:
        button(bob, "Download all games").click()
    assert re.fullmatch(r"pickomino-\d{4}-\d\d-\d\d-\w+\.txt", download.value.suggested_filename)
    standings = league.standings(records.read(download.value.path()))
    assert [(row.name, row.wins) for row in standings] == [("Bob", 2), ("Ann", 1)]

    bob.get_by_role("link", name="Game 1").click()
    button(bob, "To the end").click()
    says(bob, "#replay-status", "Bob wins")
    expect(bob.locator("#replay-review table")).to_be_visible()
    button(ann, "Rematch").click()  # Bob opens the fourth game, and is told so in the replay.
    says(bob, "#standing", "Your turn, Bob")
    bob.get_by_role("link", name="Back to the table").click()
    expect(bob.locator(":focus")).to_have_text("Roll")


def test_the_standings_after_one_game_are_its_places(table, visit):
    # With Ann's 21, the worms are 1, 3, 2, 0, 4, 7 and 5, which is not the order of the names.
    stacks = [[], [29], [25], [], [33], [30, 34], [26, 31]]
    page = visit(table(pk.State.setup(stacks, grill=[21], kept="WWWW1")), "Ann")
    click(page, "take 21")
    ranked = ["Fritz", "Gus", "Evangelina", "Bob", "Cleo", "Ann", "Dee"]
    expect(page.locator("#standings bdi")).to_have_text(ranked)
    expect(page.locator("#result bdi")).to_have_text(ranked)


def test_one_game_and_the_evening_are_downloaded_under_different_names(table, visit):
    page, names = visit(table(LAST_TILE), "Ann"), set()
    click(page, "take 21")
    unfold_lobby(page)
    for label in ("Download the record", "Download all games"):
        with page.expect_download() as download:
            button(page, label).click()
        names.add(download.value.suggested_filename)
        assert "date" in next(records.read(download.value.path())).tags
    assert len(names) == 2


def test_the_host_deletes_a_table_after_being_offered_its_games(table, visit):
    key = table(LAST_TILE)
    ann, bob = visit(key, "Ann"), visit(key, "Bob")
    click(ann, "take 21")
    button(ann, "Rematch").click()
    says(bob, "#status", "Your turn, Bob")
    expect(button(unfold_lobby(bob), "Delete this table")).to_be_hidden()
    button(unfold_lobby(ann), "Delete this table").click()
    button(ann, "Cancel").click()
    click(bob, "roll")
    says(ann, "#log", "Bob throws")

    button(ann.locator("#lobby"), "Delete this table").click()
    for label, is_over in [("Download all games", True), ("Download the unfinished game", False)]:
        with ann.expect_download() as download:
            button(ann.locator("#confirmation"), label).click()
        assert records.load(download.value.path()).is_terminal() == is_over
    confirm(ann)
    for page in (ann, bob):
        says(page, "#notice", "deleted")
        expect(page.locator("#home")).to_be_visible()
        expect(page.locator("#your-tables")).to_be_hidden()
    says(visit(key), "#notice", "There is no such table")

    ann.locator("#host-name").fill("Ann")
    button(ann, "Open the table").click()
    has_seats(ann, "Ann")
    assert key not in ann.locator("#link").input_value()
    expect(ann.locator("#evening")).to_be_hidden()
