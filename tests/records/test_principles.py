"""The reader's principles, each as a property: the right game, or an error that says why."""

import csv
import importlib
import io
import json
import random
import re
import string
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pickomino as pk
from pickomino import records, testing
from pickomino.records import Record

from helpers import played, refused

TITLES = ["1. Spieltag", "2. Runde: Finale", "Game 2", "Round 2", "Final 2026", "25.12.2026"]
TITLES += ["Winner takes all", "Take 2", "Friday\nat the club", "Endgame night", "Saison: 2026"]
TITLES += ["Final 1 of 3", "Final 2026: Ann vs Bob", "Ann's birthday", "Dice, tiles"]
TABLES = [("Ann", "Bob"), ("Cy", "Dee", "Eve"), ("Zoë", "Mary Ann", "İsmail", "Van")]
STYLES = ["{n}. {name}: {move}", "{name}: {move}", "{move}", "Turn {n} - {name} {move}"]
STYLES += ["{round}. {name}: {move}", "{n},{name},{move}"]
REMARKS = ["no stealing", "mode: quick", "rules: jesta", "2. Bob: take 27", "take 30", "end"]
REMARKS += ["players: A, B", "version: 1", "Bob and Cy: hi", "turn,player,move", '"', "it's", "{"]
COMMENTS = st.sampled_from(REMARKS) | st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]))
RANDOMS = st.integers().map(random.Random)


def typed_game(rng, *, titled=True, spaced=True, least=0):
    """A sheet, and the record that it means."""
    names, style, rules = rng.choice(TABLES), rng.choice(STYLES), rng.choice(["standard", "quick"])
    tags, title = rng.choice([{}, {"date": "2026-03-02"}]), rng.choice(["", *TITLES]) * titled
    headers = [f"players: {', '.join(names)}", *(f"{key}: {text}" for key, text in tags.items())]
    headers += [f"rules: {rules}"] * (rules != "standard")
    lines = [*title.splitlines(), *rng.sample(headers, len(headers))]
    count, gap, noted = rng.randrange(least, 7), rng.choice([[], [""] * spaced]), None
    game = pk.new_game(names, rules=rules, manual_dice=True, optional_dice=count > 0)
    for turn in range(count):
        move = rng.choice(game.legal_actions()[1:])
        place = {"n": turn + 1, "round": turn // len(names) + 1, "name": names[game.state.player]}
        lines += [*gap, style.format(move=move, **place)]
        game = game.apply(move)
    if rng.random() < 0.5:
        noted = None if count else [rng.randint(1, 9) for _ in names]
        lines += [*gap, "Score: " + ", ".join(map("{} {}".format, names, noted or game.scores()))]
    tags |= {"title": title} if title else {}
    return "\n".join(lines), Record(game, tags=tags, noted_scores=noted)


def saved_game(rng, form="text"):
    game = played(pk.new_game(rng.choice(TABLES), seed=rng.randrange(9)), rng.randrange(13))
    record = Record(game, tags=rng.choice([{}, {"title": "1. Spieltag"}]))
    return records.dumps(record, format=form).rstrip(), record


def any_game(rng):
    return rng.choice([typed_game, typed_game, saved_game, lambda rng: saved_game(rng, "json")])(
        rng
    )


def read(data):
    faults = []
    source = io.BytesIO(data if isinstance(data, bytes) else data.encode())
    return list(records.read(source, on_error=faults.append)), list(map(str, faults))


def games_in(data):
    found, faults = read(data)
    return [(record.game, record.result) for record in found], faults


def damaged(text, rng):
    """Cut short, or with one character or line lost, added or changed."""
    at, lines = rng.randrange(1, len(text)), text.split("\n")
    typed = rng.choice(["", rng.choice(string.ascii_letters + string.digits + ' .,:#"\n\udcff')])
    del lines[rng.randrange(len(lines))]
    slip = text[:at] + typed + text[at + rng.randrange(2) :]
    return rng.choice([text[:at], slip, slip, "\n".join(lines) or slip])


# 1. What is written comes back. The stored records of each version are opened with its tests.

TEXTS = st.sampled_from([*REMARKS, *TITLES, "players", "\u2028", "}{"]) | st.text(max_size=8)


@given(st.lists(st.tuples(testing.games(), st.dictionaries(TEXTS, TEXTS), TEXTS), max_size=2))
def test_what_write_accepts_read_gives_back(tmp_path_factory, parts):
    items = [Record(game, tags=tags, comments={0: comment}) for game, tags, comment in parts]
    for name in ("season.txt", "season.jsonl"):
        records.write(items, path := tmp_path_factory.mktemp("written") / name)
        assert list(records.read(path)) == items


ODD_NAMES = ["W", "bust", "Ann # 2", "take 24", "24", "=A", "'=A", "Date", "total", "quick", "name"]
ODD_NAMES += [
    "A and B",
    " A",
    "a",
    "A",
    'A, "B"',
    "Fehlwurf",
    "players: x",
    "#",
    "x;=1",
    "- A",
    "end",
]


@given(st.lists(st.sampled_from(ODD_NAMES), min_size=2, max_size=4, unique=True), st.integers(0, 9))
def test_so_it_does_whatever_the_names_in_text_and_in_rows(names, seed):
    game = played(pk.new_game(names, seed=seed), 60)
    assert records.loads(records.dumps(game, format="text")) == game
    rows = list(records.rows([game]))
    writer = csv.DictWriter(file := io.StringIO(), rows[0])
    writer.writeheader()
    guard = re.compile(r"(^|;)(?='*[-=])")
    writer.writerows(
        {key: guard.sub(r"\1'", v) if isinstance(v, str) else v for key, v in row.items()}
        for row in rows
    )
    back = records.loads(file.getvalue())
    assert (back.names, len(list(back.turns()))) == (game.names, len(rows))
    assert back.history == game.history[: back.ply]


def test_so_it_does_for_a_tag_that_is_written_bare():
    for value in (";", ",a;", "=", "**a**", '"a"', "> a", "|a|", "-", "quick", "bust"):
        record = Record(pk.new_game(["title", "B"], seed=1), tags={"title": value})
        assert read(records.dumps(record, format="text")) == ([record], [])


def test_so_it_does_with_any_number_of_tags(tmp_path):
    game = pk.new_game(2, seed=1)
    items = [Record(game, tags={f"tag{n}": "players" for n in range(2100)}), Record(game)]
    records.write(items, tmp_path / "season.txt")
    assert list(records.read(tmp_path / "season.txt")) == items


@given(RANDOMS, st.sampled_from(["\n\n", "\n\n\n", "\n---\n"]))
def test_a_game_reads_the_same_alone_and_in_an_archive(rng, between):
    games = [any_game(rng) for _ in range(rng.randint(1, 4))]
    if "-" in between and any(text[0] in "{v" for text, _ in games):
        between = "\n\n"
    archive = between.join(text for text, _ in games)
    assert [read(text) for text, _ in games] == [([record], []) for _, record in games]
    assert read(archive) == ([record for _, record in games], [])
    entries = list(records.scan(io.StringIO(archive)))
    for number, (entry, (text, record)) in enumerate(zip(entries, games, strict=True), start=1):
        assert (entry.number, entry.names, entry.tags) == (number, record.game.names, record.tags)
        assert archive.split("\n")[entry.line - 1] == text.split("\n")[0]
        assert 0 <= len(list(record.game.turns())) - entry.turns <= (text[0] == "{")


# 2. What is not play changes no game.


@given(RANDOMS, st.lists(COMMENTS, min_size=1, max_size=4))
def test_a_comment_never_changes_or_refuses_a_game(rng, comments):
    clean = "\n\n".join(rng.choice([typed_game, saved_game])(rng)[0] for _ in range(2))
    lines = clean.split("\n")
    for comment in comments:
        at = rng.randrange(len(lines))
        if lines[at] and rng.random() < 0.5:
            lines[at] += f" # {comment}"
        else:
            lines.insert(at, f"# {comment}")
    assert games_in("\n".join(lines)) == (games_in(clean)[0], [])


@given(RANDOMS)
def test_nor_does_a_blank_line_between_turns_a_title_or_another_letter_case(rng):
    games = [typed_game(rng, titled=False, spaced=False) for _ in range(3)]
    texts = []
    for text, _ in games:
        lines = [rng.choice(TITLES)]
        for line in text.split("\n"):
            key, colon, value = line.partition(": ")
            case = rng.choice([str.upper, str.lower, str.title])
            is_a_header = key in ("players", "rules", "date")
            lines += [""] * (0 if is_a_header else rng.randrange(3))
            lines.append(case(key) + colon + (value if key == "players" else case(value)))
        texts.append("\n".join(lines))
    assert games_in("\n\n".join(texts)) == ([(r.game, r.result) for _, r in games], [])


# 3. No play is lost in silence.

PLAY = ["Ann: take 24", "Bob: bust", "Cy takes 30", "3. Ann: 27", "Bob nimmt die 31", "take 25"]
PLAY += ["Final score: Ann 8, Bob 5", "Cy 4, Dee 9", "Endstand: Cy 4, Dee 9", "Bob resigns"]
NO_PLAY = ["", "", "", "players: Ann, Bob", "players: Ann, Bob", "plyers: Cy, Dee", "Club night"]
NO_PLAY += ["date: 2026-03-02", "rules: quick", "# so", "end", "version: 1"]


@given(RANDOMS)
def test_every_turn_and_result_is_in_some_game_or_in_some_error(rng):
    for _ in range(20):
        lines = [rng.choice(rng.choice([PLAY, NO_PLAY, NO_PLAY])) for _ in range(rng.randrange(12))]
        entries = list(records.scan(io.StringIO("\n".join(lines))))
        starts = sorted(entry.line for entry in entries)
        assert not set(PLAY) & set(lines[: starts[0] - 1] if starts else lines)
        sound, blamed = [], set()
        for entry in entries:
            try:
                sound.append((entry.line, entry.record()))
            except pk.ParseError as error:
                blamed.add(error.line)
        for start, record in sound:
            end = next((line for line in starts if line > start), len(lines) + 1)
            own = [lines[n - 1] for n in range(start, end) if n not in blamed]
            assert record.game.ply == sum(line in PLAY[:6] for line in own), lines
            for line in set(own) & set(PLAY[6:9]):
                scores = record.result.scores if record.result else record.game.scores()
                assert list(scores) == list(map(int, re.findall("[0-9]", line))), lines
            assert (record.resigned is not None) == ("Bob resigns" in own), lines


# 4. A faulty saved game costs itself alone.


@given(RANDOMS, st.sampled_from([("text", "\n\n"), ("text", "\n"), ("json", "\n")]))
def test_a_faulty_saved_game_costs_itself_alone(rng, form_and_gap):
    form, gap = form_and_gap
    games = [saved_game(rng, form) for _ in range(3)]
    for _ in range(10):
        texts, expected = map(list, zip(*games, strict=True))
        victim = rng.randrange(3)
        texts[victim] = damaged(texts[victim], rng)
        found, faults = read(gap.join(texts).encode(errors="surrogateescape"))
        alone = read(texts[victim].encode(errors="surrogateescape"))
        assert found == [*expected[:victim], *alone[0], *expected[victim + 1 :]], texts
        assert bool(faults) == bool(alone[1]), texts


@given(RANDOMS)
def test_a_slip_in_a_typed_game_changes_no_neighbours_play(rng):
    """Without turns or players, what is left of a game is a heading."""
    games = [typed_game(rng, least=least) for least in (0, 2, 0)]
    for _ in range(5):
        texts = [text for text, _ in games]
        at, slip = rng.randrange(len(texts[1])), rng.choice(["", *string.ascii_letters])
        texts[1] = texts[1][:at] + slip + texts[1][at + 1 :]
        found, faults = games_in("\n\n".join(texts))
        for _, record in games[::2]:
            assert (record.game, record.result) in found or faults, texts


RELEASED = json.loads((Path(__file__).parent / "fixtures" / "golden-loaded.json").read_bytes())


def test_what_a_release_loaded_still_loads_as_the_same_game():
    """The file is golden: damaged and odd texts, each with the game that a release read in it."""
    for case in RELEASED:
        text, game = case["text"], records.from_dict(case["game"])
        found, faults = games_in(text)
        if ";1;take 24;;" in text:  # A row whose cells have shifted.
            assert faults == ["game 1, line 5: it is the turn of 'Ann', not 'take 24'"]
        else:
            assert ([each for each, _ in found], faults) == ([game], []), text
            assert records.loads(text.lstrip("\ufeff").encode("utf-16")) == game


@pytest.mark.slow
def test_faults_stay_apart_once_dask_has_changed_how_errors_are_copied():
    importlib.import_module("dask.multiprocessing")
    _, faults = read("date: 1\ndate: 2\n\nplayers: Ann, Bob\n\nplayers: Cy, Dee")
    assert faults == [f"game {n}, line 2, column 1: the tag 'date' is given twice" for n in (1, 2)]


@pytest.mark.parametrize("between", ["", " ", "\n "])
@pytest.mark.parametrize("sort_keys", [False, True])
def test_json_records_need_no_line_of_their_own(between, sort_keys):
    items = [Record(pk.new_game(2, seed=n), comments={0: 'a\u2028b} {"c": 1'}) for n in range(3)]
    texts = [json.dumps(records.to_dict(r), ensure_ascii=False, sort_keys=sort_keys) for r in items]
    assert read(between.join(texts)) == (items, [])
    assert records.loads(texts[0]) == items[0].game


def test_scan_leaves_out_the_names_or_tags_that_are_faulty():
    text = 'players: Ann\ndate: 1\n{"players": ["A", "B"], "tags": []}\n{"players": ["A", "B"]}'
    entries = list(records.scan(io.StringIO(text)))
    assert [(each.names, dict(each.tags), each.turns) for each in entries] == [
        ((), {"date": "1"}, 0),
        (("A", "B"), {}, 0),
        (("A", "B"), {}, 0),
    ]
    with refused(pk.ParseError, "game 3, line 4: $: the key 'format' is missing"):
        entries[2].record()
