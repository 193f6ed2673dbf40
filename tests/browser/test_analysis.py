"""The analysis board in a browser."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from helpers import ROOT
from helpers.pages import button, held_back, says

MIDGAME = "stacks=22 / 26, kept=44WW, thrown=235W"
FITS_THE_SCREEN = "document.documentElement.scrollWidth <= innerWidth"
SOURCES = "(all) => all.map((each) => each.src)"


@pytest.fixture
def board(server, visit):
    """Return a function that opens the board at a position, for Ann and Bob unless told others."""

    def open_board(position="", names=("Ann", "Bob"), **options):
        query = urlencode({"position": position, "name": names}, doseq=True)
        return visit(address=f"{server.address}/analysis?{query}", **options)

    server.start("--plugin", ROOT / "examples" / "house_rules.py")
    return open_board


def has_line(page, line):
    expect(page.locator("#line")).to_have_value(line)


def move(page, action):
    return page.locator(f'#legal-moves [data-action="{action}"]')


def enter(page, keys, faces):
    for face in faces:
        page.locator(f'{keys} [data-face="{face}"]').click()


def test_real_dice_take_a_tap_each_on_a_phone_and_get_their_best_move(server, visit):
    server.start()
    page = visit(phone=True, has_touch=True)
    page.get_by_role("link", name="Analysis board").tap()
    says(page, "#legal-moves", "to win")
    keys = {face: page.locator(f'#dice-keys [data-face="{face}"]') for face in "125W"}
    places = {face: key.bounding_box() for face, key in keys.items()}
    for face in "WW1WW2W5":  # Quickly, and without looking again where the keys are.
        page.touchscreen.tap(places[face]["x"] + 10, places[face]["y"] + 10)
    has_line(page, "stacks=- / -, thrown=125WWWWW")
    says(page, "#legal-moves .best", "Keep five worms")
    says(page, "#legal-moves .best", "Makes a total of 25, with 3 dice left.")
    expect(page.locator("#legal-moves .best")).to_be_in_viewport(ratio=1)
    expect(page.locator("#legal-moves button")).to_contain_text(["risk of a bust"] * 4)
    assert page.evaluate(FITS_THE_SCREEN)


def test_moves_are_stepped_through_and_survive_back_a_reload_and_a_link(board, visit):
    page = board(MIDGAME)
    page.locator('.thrown-dice [data-action="keep 5"]').click()
    says(page, '#legal-moves [data-action="take 23"]', "Ann takes 23.")
    move(page, "take 23").click()
    says(page, "#status", "Bob is to move")
    button(page, "Throw for me").click()
    expect(page.locator(".thrown-dice img")).to_have_count(8)
    thrown = page.locator("#line").input_value()

    page.keyboard.press("Home")
    has_line(page, MIDGAME)
    page.keyboard.press("ArrowRight")
    has_line(page, "stacks=22 / 26, kept=445WW")
    page.reload()
    button(page, "To the end").click()
    has_line(page, thrown)
    page.go_back()
    has_line(page, "stacks=22 / 26, kept=445WW")

    friend = visit(address=page.url)
    has_line(friend, "stacks=22 / 26, kept=445WW")
    expect(friend.locator(".player h3")).to_have_text(["Ann", "Bob"])

    page.keyboard.type("12")  # Another move replaces the later ones.
    page.keyboard.press("Backspace")
    page.keyboard.type("w3")
    has_line(page, "stacks=22 / 26, kept=445WW, thrown=13W")
    expect(page.locator("#moves-played li")).to_have_count(3)


def test_another_language_keeps_the_moves_and_says_them_in_that_language(board):
    page = board("stacks=22 / 26, kept=445WW")
    move(page, "take 23").click()
    says(page, "#status", "Bob is to move")
    button(page, "Throw for me").click()
    expect(page.locator(".thrown-dice img")).to_have_count(8)
    thrown = page.locator("#moves-played .throw img").evaluate_all(SOURCES)
    page.locator("#language").select_option("de")
    expect(page.locator("#moves-played li")).to_contain_text(["", "Ann nimmt", "Bob würfelt"])
    assert page.locator("#moves-played .throw img").evaluate_all(SOURCES) == thrown


def test_a_position_is_set_up_and_a_contradiction_loses_nothing(board, visit):
    page = board(names=(), phone=True)
    button(page, "Set up").click()
    page.locator("#name-0").fill("<b>Ann</b>")
    for tile in (29, 22, 30, 30):  # The second tap puts 30 back.
        page.locator(f"#tile-{tile}").click()
    button(page, "Add a player").click()
    page.locator("#place-2").check()
    page.locator("#tile-26").click()
    page.locator("#place-face_down").check()
    page.locator("#tile-36").click()
    button(page, "Remove Player 2").click()
    page.locator("#mover-1").check()
    page.locator('#presets [value="quick"]').check()
    enter(page, "#set-kept", "W44W")
    enter(page, "#set-thrown", "12345")
    says(page, "#contradiction", "the throw has 5 dice, but 4 are not kept")
    expect(button(page, "Analyse")).to_be_disabled()
    assert page.evaluate(FITS_THE_SCREEN)

    page = visit(address=page.url)
    says(page, "#contradiction", "the throw has 5 dice")
    page.locator("#set-thrown").get_by_role("button", name="Remove one 1").click()
    button(page, "Analyse").click()
    says(page, "#status", "Player 2 is to move")
    grill = "21 23 24 25 27 28 30 31 32 33 34 35"
    has_line(page, f"quick, stacks=29 22 / 26, grill={grill}, player=1, kept=44WW, thrown=2345")
    expect(page.locator(".player h3")).to_have_text(["<b>Ann</b>", "Player 2"])


def test_rules_that_cannot_be_played_stay_in_the_form_through_a_reload(board):
    page = board(MIDGAME)
    button(page, "Set up").click()
    page.get_by_text("All options").click()
    page.locator("#option-steal").select_option("never")
    page.locator("#option-dice").fill("99")
    page.keyboard.press("Tab")
    says(page, "#contradiction", "99")
    page.reload()
    page.get_by_text("All options").click()
    expect(page.locator("#option-dice")).to_have_value("99")
    expect(page.locator("#all-tiles button")).to_have_count(16)
    page.locator("#option-dice").fill("8")
    page.keyboard.press("Tab")
    has_line(page, f"steal=never, {MIDGAME}")


def test_the_keyboard_alone_sets_up_a_position_and_plays_on(board):
    page = board("stacks=- / -, kept=1WWWW")
    says(page, "#legal-moves", "to win")
    button(page, "Set up").press("Enter")
    expect(page.locator("#place-0")).to_be_focused()
    for key in ("ArrowRight", "Tab", "Enter"):
        page.keyboard.press(key)
    has_line(page, "stacks=- / 21, kept=1WWWW")
    expect(page.locator("#tile-21")).to_be_focused()
    button(page, "Analyse").press("Enter")
    expect(page.locator("#legal-moves .best")).to_be_focused()
    move(page, "steal 21").press("Enter")
    has_line(page, "stacks=21 / -, player=1")
    expect(move(page, "roll")).to_be_focused()


def test_an_illegal_move_gets_a_ruling_and_the_rules_that_would_allow_it(board):
    page = board("stacks=- / -, kept=4WWWW", phone=True)
    page.locator('[data-tile="21"]').click()
    says(page, "#ruling .verdict", "Cannot take 21")
    says(page, "#ruling .cited-rules", "the highest on the grill")
    expect(page.locator("#ruling .other-rulings button")).to_have_text(
        [
            "Rules: BrettspielWelt",
            "Rules: BrettspielWelt, quick",
            "From the grill, take: any tile within the total",
        ]
    )
    page.locator("#ruling .other-rulings button").last.click()
    says(page, '#legal-moves [data-action="take 21"]', "to win")
    page.go_back()
    has_line(page, "stacks=- / -, kept=4WWWW")
    page.locator("#asked-move").fill("take 24")
    button(page, "Ask").click()
    says(page, "#ruling .verdict", "That is allowed. Ann takes 24.")


def test_a_line_is_copied_and_pasted_and_a_faulty_one_stays_to_be_mended(board):
    page = board("stacks=22 / 22", permissions=["clipboard-read"])
    says(page, "#loading", "tile 22 is on the table more than once")
    has_line(page, "stacks=22 / 22")
    button(page, "Set up").click()
    says(page, "#line-fault", "tile 22 is on the table more than once")
    has_line(page, "stacks=22 / 22")
    page.locator("#line").fill("stacks=22 / 99")
    page.keyboard.press("Enter")
    says(page, "#line-fault", "no tile 99")
    has_line(page, "stacks=22 / 99")
    page.locator("#line").fill("Stacks = 22 / 26 / -")
    button(page, "Open").click()
    expect(page.locator(".player h3")).to_have_text(["Ann", "Bob", "Player 3"])
    button(page, "Copy the line").click()
    assert page.evaluate("navigator.clipboard.readText()") == "stacks=22 / 26 / -"
    button(page, "Copy the link").click()
    assert page.evaluate("navigator.clipboard.readText()") == page.url


def test_a_house_rule_shows_its_status_its_rethrow_and_values_in_worms_of_lead(board):
    page = board(MIDGAME)
    button(page, "Set up").click()
    page.locator('#house-rules [value="one-rethrow"]').check()
    button(page, "Analyse").click()
    expect(page.locator(".player .rule-status")).to_have_text(["re-throw unused"] * 2)
    says(page, '#legal-moves [data-action="keep 5"]', "lead")
    says(page, '#legal-moves [data-action="roll"]', "Re-throw")
    enter(page, "#dice-keys", "5555")
    has_line(page, "house_rules=one-rethrow, stacks=22 / 26, kept=44WW, thrown=5555, rethrown=1")


def test_a_late_answer_never_covers_a_later_position(board):
    page = board(MIDGAME)
    hints = held_back(page, "analysis/hints", move(page, "keep 5").click)
    says(page, "#hints-note", "Working it out")
    move(page, "take 23").click()  # The moves can be played before their hints have come.
    says(page, "#status", "Bob is to move")
    hints.continue_()
    says(page, "#legal-moves .best", "Roll")
    expect(page.locator("#legal-moves button")).to_have_count(1)


def test_dice_that_are_entered_while_hints_are_late_stay_entered(board):
    page = board("stacks=- / -, kept=44WW")
    says(page, "#legal-moves", "to win")
    hints = held_back(page, "analysis/hints", lambda: enter(page, "#dice-keys", "1235"))
    move(page, "keep 5").click()
    enter(page, "#dice-keys", "12")
    hints.continue_()
    says(page, "#legal-moves", "to win")
    enter(page, "#dice-keys", "3")
    has_line(page, "stacks=- / -, kept=445WW, thrown=123")


@pytest.mark.parametrize(
    ("language", "set_up", "best", "contradiction"),
    [
        ("de", "Aufbauen", "Siegchance", "Würfel"),
        ("nl", "Opzetten", "winkans", "dobbelstenen"),
        ("fr", "Modifier", "de gagner", "dés"),
    ],
)
def test_the_board_speaks_each_language_and_fits_a_phone(
    board, language, set_up, best, contradiction
):
    page = board(MIDGAME, locale=language, phone=True)
    says(page, "#legal-moves .best", best)
    assert page.evaluate(FITS_THE_SCREEN)
    button(page, set_up).click()
    enter(page, "#set-thrown", "1")
    says(page, "#contradiction", contradiction)
    assert page.evaluate(FITS_THE_SCREEN)


def test_editing_an_option_keeps_the_order_of_the_house_rules(board):
    line = "house_rules=two-teams bonus-for-ones, stacks=21 / 23 / 24 / 25, kept=11WWWW"
    page = board(line)
    button(page, "Set up").click()
    expect(page.locator('#house-rules [value="two-teams"]')).to_be_checked()
    page.get_by_text("All options").click()
    page.locator("#option-steal").select_option("never")
    has_line(page, f"steal=never, {line}")
