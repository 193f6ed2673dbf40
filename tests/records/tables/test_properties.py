"""Any season in any layout gives that season, or a doubt whose answers lead to it."""

import contextlib
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pickomino import records

from helpers.spreadsheets import as_csv, as_workbook, can_be_answered_with, games_in

NAMES = ["Ann", "Bob", "Zoë", "Oma Riet", "Jan", "Max", "Des", "Tom H", "JB", "Player 2", "Noé"]
_KEYS = ["game", "date", "name", "worms", "total", "time"]
_LANGUAGES = [
    "Game Date Player Worms Total Minutes",
    "Spiel Datum Name Punkte Summe Dauer",
    "Potje Datum Naam Wormen Totaal Duur",
    "Partie Date Joueur Score Total Durée",
]
WORDS = [dict(zip(_KEYS, words.split(), strict=True)) for words in _LANGUAGES]
SIDE_SHEETS = {
    "Notes": "Bring dice\nName;Phone\nAnn;55512",
    "Cash": "Date;In;Out\n5.1.;20;12",
    "Standings": "Rank;Name;Games;Points\n1;Ann;3;12\n2;Bob;3;9",
    "Members": "Name;Points\nAnn;9\nBob;11",
    "Overview": "Month;Ann;Bob\nMay;9;7",
}


def random_season(rng, most_games=6):
    """Return the players and their games, with scores as the sixteen tiles can give them."""
    players = rng.sample(NAMES, rng.randint(2, 5))
    games = []
    for _ in range(rng.randint(1, most_games)):
        present = players if not games or rng.random() < 0.7 else rng.sample(players, 2)
        scores = dict.fromkeys([name for name in players if name in present], 0)
        for worms in rng.sample([1, 2, 3, 4] * 4, rng.randint(4, 14)):
            scores[rng.choice(present)] += worms
        games.append(scores)
    return players, games


def labels_for(rng, words, games):
    """Return the name of a column of labels, and a label for each game."""
    name, form = rng.choice(
        [(words["game"], "{}"), (words["date"], "{}.3.2026"), ("", words["game"] + " {}")]
    )
    return name, [form.format(number) for number in range(1, len(games) + 1)]


def sums(players, games):
    return [sum(game.get(name, 0) for game in games) for name in players]


def column_for_each_player(rng, words, players, games):
    corner, labels = labels_for(rng, words, games)
    absent = rng.choice(["", "-", "x", "krank"])
    extras = {
        words["total"]: lambda game: sum(game.values()),
        words["time"]: lambda game: rng.randint(10, 50),
        "Rounds": lambda game: rng.randint(5, 12),
        "Comment": lambda game: rng.choice(["", "close", "at Ann's"]),
    }
    extras = dict(rng.sample(sorted(extras.items()), rng.randint(0, 2)))
    rows = [[corner, *players, *extras]]
    for label, game in zip(labels, games, strict=True):
        scores = [game.get(name, absent) for name in players]
        rows.append([label, *scores, *(extra(game) for extra in extras.values())])
    highest = [max(game.get(name, 0) for game in games) for name in players]
    summaries = [
        [words["total"], *sums(players, games)],
        ["So far", *sums(players, games)],
        ["Top", *highest],
    ]
    return rows + [[]] * rng.randint(0, 1) + rng.sample(summaries, rng.randint(0, 2))


def regulars_and_guests(rng, words, players, games):
    corner, labels = labels_for(rng, words, games)
    regulars, guest = players[:2], rng.choice(["Guest", "Gast", "Invité"])
    seats = range(1, max(len(players) - 2, 1) + 1)
    in_pairs = [name for n in seats for name in (f"{guest} {n}", f"{words['worms']} {n}")]
    has_pairs = rng.random() < 0.5
    rows = [[corner, *regulars, *(in_pairs if has_pairs else [guest])]]
    for label, game in zip(labels, games, strict=True):
        guests = [(name, worms) for name, worms in game.items() if name not in regulars]
        listed = ", ".join(f'"{name}" {worms}' for name, worms in guests)
        cells = [cell for pair in guests for cell in pair] if has_pairs else [listed]
        rows.append([label, *(game.get(name, "") for name in regulars), *cells])
    return rows


def two_games_in_each_row(rng, words, players, games):
    evenings = [games[start : start + 2] for start in range(0, len(games), 2)]
    form = rng.choice(["{name} G{n}", "{name} ({n})", words["game"] + " {n} {name}"])
    rows = [[words["date"], *(form.format(name=name, n=n) for n in (1, 2) for name in players)]]
    for day, evening in enumerate(evenings, start=1):
        rows.append(
            [f"{day}.3.2026", *(game.get(name, "") for game in evening for name in players)]
        )
    return rows


def column_for_each_game(rng, words, players, games):
    _, labels = labels_for(rng, words, games)
    has_totals = rng.random() < 0.5
    rows = [[words["name"], *labels, *[words["total"]] * has_totals]]
    for name, total in zip(players, sums(players, games), strict=True):
        rows.append([name, *(game.get(name, "") for game in games), *[total] * has_totals])
    return rows + [[words["total"], *(sum(game.values()) for game in games)]] * rng.randint(0, 1)


def row_for_each_player(rng, words, players, games):
    corner, labels = labels_for(rng, words, games)
    repeats_labels, has_totals = rng.random() < 0.5, rng.random() < 0.3
    ditto = rng.choice(["", '"', "idem"]) if corner else ""
    rows = [[corner, words["name"], words["worms"], "Rounds"]]
    for label, game in zip(labels, games, strict=True):
        for seat, (name, worms) in enumerate(game.items()):
            rows.append([label if repeats_labels or not seat else ditto, name, worms, seat + 7])
        rows += [["", words["total"], sum(game.values())]] * has_totals
    return rows


def pairs(rng, words, players, games):
    corner, labels = labels_for(rng, words, games)
    seats = range(1, len(players) + 1)
    rows = [[corner, *(f"{words[key]} {seat}" for seat in seats for key in ("name", "worms"))]]
    for label, game in zip(labels, games, strict=True):
        rows.append([label, *(cell for pair in game.items() for cell in pair)])
    return rows


def lists(rng, words, players, games):
    corner, labels = labels_for(rng, words, games)
    rows = [[corner or words["game"], "Players", words["worms"], words["time"]]]
    for label, game in zip(labels, games, strict=True):
        rows.append([label, ", ".join(game), ", ".join(map(str, game.values())), 25])
    return rows


def random_file(rng):
    """Return a spreadsheet in a random layout, and the games in it."""
    players, games = random_season(rng)
    shapes = [column_for_each_player, column_for_each_game, row_for_each_player, pairs, lists]
    shapes += [regulars_and_guests, two_games_in_each_row]
    table = rng.choice(shapes)(rng, rng.choice(WORDS), players, games)
    titles = rng.choice([[], [["Worm league 2026"]], [["Our club"], ["Since May"], []]])
    margin = [""] * rng.randint(0, 1)
    rows = [margin + row for row in titles + table + rng.choice([[], [[], ["* guest"]]])]
    if rng.random() < 0.7:
        return as_csv(rows, rng.choice(",;\t")), games
    sides = dict(rng.sample(sorted(SIDE_SHEETS.items()), rng.randint(0, 2)))
    return as_workbook({"Sheet1": rows, **sides, "Old": rows}, hidden=["Old"]), games


seeded = st.integers(0, 2**32).map(random.Random)


@given(seeded)
def test_any_season_in_any_layout_gives_that_season_or_a_doubt(rng):
    data, games = random_file(rng)
    with contextlib.suppress(records.DoubtError):
        assert games_in(data) == games


@given(seeded)
def test_an_answer_leads_to_a_season_of_players_rows_without_a_row_of_names(rng):
    _, games = random_season(rng)
    first_number, order = rng.randint(1, 60), rng.sample(range(3), 3)
    rows = [
        [(number, name, worms)[position] for position in order]
        for number, game in enumerate(games, start=first_number)
        for name, worms in game.items()
    ]
    assert can_be_answered_with(as_csv(rows), games)


@given(seeded)
def test_the_answers_to_its_doubts_lead_to_that_season(rng):
    assert can_be_answered_with(*random_file(rng))


@pytest.mark.parametrize("label", ["{}", "{}.3.2026", None])
@pytest.mark.parametrize("most_games", [1, 2, 3, 5])
def test_honest_scores_are_never_taken_for_a_summary(label, most_games):
    rng, doubts = random.Random(most_games), 0
    for _ in range(150):
        players, games = random_season(rng, most_games)
        players = {name: f"{name[0]}y{seat * 'x'}" for seat, name in enumerate(players)}
        games = [{players[name]: worms for name, worms in game.items()} for game in games]
        rows = [["Game", *players.values()]] + [
            [(label or "").format(number), *(game.get(name, "") for name in players.values())]
            for number, game in enumerate(games, start=1)
        ]
        try:
            assert games_in([row if label else row[1:] for row in rows]) == games
        except records.DoubtError:
            doubts += 1
    assert doubts < 15  # Refusing everything would also pass the check above.
