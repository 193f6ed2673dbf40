"""Several games at one table: the standings, the way back to each game, and the download."""

import re

from playwright.sync_api import expect

from pickomino import league, records

from helpers.pages import (
    LAST_TILE,
    button,
    click,
    resign,
    says,
)


def test_every_game_of_an_evening_is_kept_and_counted(table, visit):
    key = table(LAST_TILE)
    ann, bob = visit(key, "Ann"), visit(key, "Bob", phone=True)
    expect(ann.locator("#evening")).to_be_hidden()
    click(ann, "take 21")
    says(bob, "#game-list", "Game 1Won by Bob")
    for number, loser in [(2, bob), (3, ann)]:
        button(ann, "Rematch").click()
        expect(loser.locator("#result")).to_be_hidden()
        resign(loser)
        says(bob, "#game-list", f"Game {number}")
    rows = ["Bob", "2", "3", "0.3", "Ann", "1", "3", "0.3"]
    expect(bob.locator("#standings tr:has([scope=row]) > *")).to_have_text(rows)
    says(bob, "#game-list li:nth-child(2)", "Won by Ann: Bob has resigned")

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
