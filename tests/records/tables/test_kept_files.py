"""Whole files as clubs and families keep them. All of them are model-written."""

import json
from pathlib import Path

import pytest

from helpers.spreadsheets import as_workbook, can_be_answered_with, doubt_in, games_in, season

FILES = Path(__file__).parent / "files"
KEPT = {each["name"]: each for each in json.loads((FILES / "kept-by-clubs.json").read_bytes())}
NEED_AN_OPTION = {"pub-club-play-log"}
THREE = "Ann 12, Bob 7, Cy 5 / Ann 4, Bob 9, Cy 8 / Ann 3, Bob 6, Cy 11"


def bytes_of(kept):
    if "csv" in kept:
        return kept["csv"].encode()
    hidden = [sheet["name"] for sheet in kept["sheets"] if sheet["hidden"]]
    return as_workbook({sheet["name"]: sheet["rows"] for sheet in kept["sheets"]}, hidden=hidden)


@pytest.mark.parametrize("name", sorted(KEPT.keys() - NEED_AN_OPTION))
def test_an_ordinary_file_needs_no_option(name):
    assert games_in(bytes_of(KEPT[name])) == KEPT[name]["games"]


@pytest.mark.parametrize("name", sorted(NEED_AN_OPTION))
def test_the_others_ask_a_question_that_leads_to_their_games(name):
    data = bytes_of(KEPT[name])
    assert any(games_in_or_none(data, a) == KEPT[name]["games"] for a in doubt_in(data).answers)


def games_in_or_none(data, answer):
    try:
        return games_in(data, **answer.arguments)
    except ValueError:
        return None


@pytest.mark.parametrize(
    ("name", "games"),
    [
        ("game-id.csv", "Ann 12, Bob 7 / Ann 4, Bob 9"),
        ("summary-row.csv", "Ann 9, Bob 7 / Ann 7, Bob 11"),
        ("numeric-headings.csv", "Ann 5, Bob 9"),
        ("filled-down.csv", "Ann 9, Bob 7"),
        ("hidden-copy.xlsx", THREE),
        ("strict.xlsx", THREE),
        ("empty-fill.xlsx", THREE),
    ],
)
def test_a_file_that_is_easily_misread(name, games):
    assert games_in((FILES / name).read_bytes()) == season(games)


@pytest.mark.parametrize(
    ("name", "named", "games"),
    [
        ("extra-column.csv", "'Rounds'", "Ann 9, Bob 7 / Ann 8, Bob 11"),
        ("player-des.csv", "'Des'", "Ann 5, Des 12, Bob 7"),
        ("word-for-a-score.csv", "'nil'", "Bob 7, Cy 5"),
        (
            "label-with-total.csv",
            "'Total Chaos Abend'",
            "Anna 9, Bernd 7 / Anna 9, Bernd 5 / Anna 3, Bernd 12",
        ),
        ("places.csv", "places", "Ann 1, Bob 2, Cy 3 / Ann 1, Bob 3, Cy 2"),
        ("side-by-side.csv", "E1", "Anna 9, Bernd 7 / Cem 4, Dora 11"),
        ("cash-sheet.xlsx", "'Kasse'", "Ann 9, Bob 7"),
        ("overview-sheet.xlsx", "'Übersicht'", "Ann 9, Bob 7"),
        ("ranking-sheet.xlsx", "'Members'", THREE),
        ("sheet-without-names.xlsx", "'Feb'", "Ann 9, Bob 7 / Ann 6, Bob 10"),
    ],
)
def test_a_file_that_leaves_a_doubt(name, named, games):
    data = (FILES / name).read_bytes()
    assert named in doubt_in(data).question()
    assert can_be_answered_with(data, season(games), most_doubts=1)
