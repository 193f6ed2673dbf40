"""Opening an uploaded file in the browser."""

import pytest
from playwright.sync_api import expect

from helpers import ROOT
from helpers.pages import button, says

LEAVE_OUT = "auslassen"


@pytest.fixture
def home(server, visit):
    def open_page(**options):
        page = visit(**options)
        expect(page.locator("#home")).to_be_visible()
        return page

    server.start()
    return open_page


def upload(page, text, encoding="utf-8", kind="text/plain"):
    file = {"name": "game", "mimeType": kind, "buffer": text.encode(encoding)}
    page.locator("#upload").set_input_files(file)


def test_an_archive_offers_its_games_and_the_place_survives_a_reload(home):
    page = home(phone=True)
    page.locator("#upload").set_input_files(ROOT / "examples" / "season.txt")
    expect(page.locator("#games option").nth(1)).to_contain_text("2026-11-13 · Bob, Cy, and Ann")
    # A score sheet has no decisions, which is not the same as no errors.
    expect(page.locator("#replay-review td:nth-child(2)")).to_have_text(["\u2013"] * 2)
    page.locator("#games").select_option("2")
    says(page, "#about-game", "Date: 2026-11-13")
    for _ in range(2):
        button(page, "One turn forward").click()
    page.reload()
    says(page, "#replay-status", "After turn 2 of 3")
    says(page, "#about-game h2", "Club night")
    says(page, "#replay-latest", "Cy steals 30 from Bob")
    says(page, "#rules-in-force", "Standard")
    button(page, "One step back").click()
    expect(page.locator("#replay-board .kept img")).to_have_count(6)
    expect(page.locator('#replay-review th[scope="row"]')).to_have_text(["Bob", "Cy", "Ann"])


def test_a_faulty_game_or_one_with_scores_alone_leaves_the_others_to_choose(home):
    page = home()
    games = ["1. take 99", "Final score: Ann 12, Bob 7", "rules: quick\n1. take 30"]
    upload(page, "\n\n".join(f"players: Ann, Bob\n{game}" for game in games))
    says(page, "#about-game", "line 2")
    says(page, "#standings", "one of the games cannot be read")
    says(page, "#game-list li:first-child", "line 2")
    page.locator("#games").select_option("2")
    says(page, "#about-game", "Ann: 12 worms")
    page.locator("#games").select_option("3")
    says(page, "#replay-status", "Before turn 1 of 1")
    says(page, "#rules-in-force", "Quick")


def test_a_replay_ends_on_the_records_result(home):
    page = home()
    page.locator("#upload").set_input_files(ROOT / "examples" / "club.txt")
    button(page, "Game 2").click()
    says(page, "#about-game p", "wins with 9 worms, on a tie-break")
    expect(page.locator(".ranking li")).to_contain_text(["bob: 9", "Dee: 9", "Ann: 4", "Cy: 0"])
    button(page, "Game 3").click()
    button(page, "To the end").click()
    says(page, "#replay-status", "Ann gave up. Dee wins")
    expect(page.locator("#replay-board .marked h3")).to_have_text(["Dee"])
    expect(page.locator("#chart .spread small")).to_contain_text(["→ 0%", "→ 0%", "→ 100%"])


def test_a_spreadsheet_that_is_not_utf_8_opens_once_its_encoding_is_chosen(home):
    page = home(locale="de", phone=True)
    upload(page, "Spiel;Łukasz;Michał\n1;8;5\n2;4;9\n3;7;2\n", "cp1250")
    says(page, "#about-game", "UTF-8")
    expect(page.locator("#about-game")).not_to_contain_text("is not")
    page.locator("#encoding").select_option("cp1250")
    says(page, "#about-game", "Łukasz hat 8 Würmer und gewinnt")
    page.reload()
    expect(page.locator("#standings tr:has([scope=row]) > *")).to_have_text(
        ["Łukasz", "2", "3", "1,3", "6,3", "Michał", "1", "3", "1,7", "5,3"]
    )
    says(page, "#game-list li:nth-child(2)", "Michał")


def test_a_spreadsheets_doubts_are_asked_in_turn_and_what_was_left_out_is_said(home):
    page = home(locale="de", phone=True)
    upload(page, "Date,Ann,Bob,Rounds,Player count\n2026-01-01,9,7,15,2\n2026-01-08,8,11,12,2\n")
    answers = page.locator("#doubt button")
    says(page, "#doubt-question", "Spalte")
    first = page.locator("#doubt-question").inner_text()
    answers.filter(has_not_text=LEAVE_OUT).first.click()  # That was a slip.
    button(page, "Letzte Antwort zurücknehmen").click()
    says(page, "#doubt-question", first)
    answers.filter(has_text=LEAVE_OUT).click()
    expect(page.locator("#doubt-question")).not_to_have_text(first)
    page.reload()
    answers.filter(has_text=LEAVE_OUT).click()
    expect(page.locator("#standings [scope=row]")).to_have_text(["Bob", "Ann"])
    for words in ("2 Partien", "Rounds", "Player count"):
        says(page, "#upload-summary", words)
    page.locator("#games").select_option("2")
    says(page, "#about-game", "Bob hat 11 Würmer und gewinnt")

    upload(page, "Date,Ann,Bob,Winner\n2026-01-01,9,7,Bob\n")
    says(page, "#doubt-question", "Winner")
    button(page, "Auslassen").click()
    says(page, "#about-game", "Ann hat 9 Würmer und gewinnt")


def test_a_photo_is_told_what_it_is_however_large(home):
    page = home()
    upload(page, "\xff\xd8\xff" + "\0" * 300_000, "latin-1", kind="image/jpeg")
    says(page, "#notice", "This is a picture.")
    upload(page, "\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "latin-1")  # Its name does not show it.
    says(page, "#notice", "is a picture or a PDF file")
    expect(page.locator("#home")).to_be_visible()


def test_too_much_is_refused_with_the_limit(home):
    page = home()
    upload(page, " " * 300_000)
    says(page, "#notice", "the limit is 256 KiB")
    upload(page, "players: A, B\n" + "bust\n" * 50_000)
    says(page, "#notice", "the limit is about 2500 turns")


@pytest.mark.parametrize(
    ("language", "line", "preset", "bot"),
    [
        ("de", "Zeile 2", "Kurz", "Taktiker"),
        ("nl", "egel 2", "Kort", "Tacticus"),
        ("fr", "igne 2", "Rapide", "Tacticien"),
    ],
)
def test_faults_presets_and_bots_are_named_in_the_pages_language(home, language, line, preset, bot):
    page = home(locale=language)
    upload(page, "players: Ann, Bob\n1. dance")
    says(page, "#notice", line)
    expect(page.locator("#notice")).not_to_contain_text("is not")
    says(page, "#presets", preset)
    expect(page.locator('#bot [value="turn_optimal"]')).to_have_text(bot)
