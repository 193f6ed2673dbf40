"""The five principles of the reader, each as a property, and a sample of each kind of fault."""

import contextlib
import importlib
import io
import json
import logging
import random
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
TITLES += ["Winner takes all", "Take 2", "Friday\nat the club", "Endgame night"]
TITLES += ["Final 1 of 3", "Final 2026: Ann vs Bob"]
TABLES = [("Ann", "Bob"), ("Cy", "Dee", "Eve"), ("Zoë", "Mary Ann", "Bob", "Fay")]
STYLES = ["{n}. {name}: {move}", "{name}: {move}", "{move}", "Turn {n} - {name} {move}"]
STYLES += ["{round}. {name}: {move}", "{n},{name},{move}"]
REMARKS = ["no stealing", "mode: quick", "rules: jesta", "2. Bob: take 27", "take 30", "end"]
REMARKS += ["players: A, B", "version: 1", "Bob and Cy: hi", "turn,player,move", '"', "it's", "{"]
COMMENTS = st.sampled_from(REMARKS) | st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]))


@st.composite
def sheets(draw, turns=st.integers(0, 6)):  # noqa: B008
    """A typed game, and the record that it means."""
    names, style = draw(st.sampled_from(TABLES)), draw(st.sampled_from(STYLES))
    tags = draw(st.fixed_dictionaries({}, optional={"date": st.just("2026-03-02")}))
    rules, title = (
        draw(st.sampled_from(["standard", "quick"])),
        draw(st.sampled_from(["", *TITLES])),
    )
    headers = [f"players: {', '.join(names)}", *(f"{key}: {text}" for key, text in tags.items())]
    headers += [f"rules: {rules}"] if rules != "standard" else []
    lines = [*title.splitlines(), *draw(st.permutations(headers))]
    count, gap = draw(turns), draw(st.sampled_from([[], [""]]))
    game = pk.new_game(names, rules=rules, manual_dice=True, optional_dice=count > 0)
    for turn in range(count):
        move = draw(st.sampled_from(game.legal_actions()[1:]))
        place = {"n": turn + 1, "round": turn // len(names) + 1, "name": names[game.state.player]}
        lines += [*gap, style.format(move=move, **place)]
        game = game.apply(move)
    if count and draw(st.booleans()):
        lines += [*gap, "Score: " + ", ".join(map("{} {}".format, names, game.scores()))]
    return "\n".join(lines), Record(game, tags=tags | ({"title": title} if title else {}))


@st.composite
def written(draw, form):
    game = played(pk.new_game(draw(st.sampled_from(TABLES)), seed=1), draw(st.integers(0, 12)))
    record = Record(game, tags=draw(st.sampled_from([{}, {"title": "1. Spieltag"}])))
    return records.dumps(record, format=form).rstrip(), record


ANY_GAME = sheets() | written("text") | written("json")


def read(data):
    faults = []
    source = io.BytesIO(data if isinstance(data, bytes) else data.encode())
    return list(records.read(source, on_error=faults.append)), list(map(str, faults))


def games_in(data):
    found, faults = read(data)
    return [record.game for record in found], faults


@given(st.lists(sheets() | written("text"), min_size=1, max_size=2), st.data())
def test_a_comment_never_changes_or_refuses_a_game(games, data):
    lines = "\n\n".join(text for text, _ in games).split("\n")
    for _ in range(data.draw(st.integers(1, 4))):
        at, comment = data.draw(st.integers(0, len(lines) - 1)), data.draw(COMMENTS)
        if lines[at] and data.draw(st.booleans()):
            lines[at] += f" # {comment}"
        else:
            lines.insert(at, f"# {comment}")
    assert games_in("\n".join(lines)) == ([record.game for _, record in games], [])
    if len(games) == 1:
        assert records.loads("\n".join(lines)) == games[0][1].game


@given(st.lists(ANY_GAME, min_size=1, max_size=4), st.sampled_from(["\n\n", "\n\n\n", "\n---\n"]))
def test_a_game_reads_the_same_alone_and_in_an_archive(games, between):
    if "-" in between and any(text[0] in "{v" for text, _ in games):
        between = "\n\n"
    archive = between.join(text for text, _ in games)
    assert [records.loads(text) for text, _ in games] == [record.game for _, record in games]
    assert read(archive) == ([record for _, record in games], [])
    entries = list(records.scan(io.StringIO(archive)))
    for number, (entry, (text, record)) in enumerate(zip(entries, games, strict=True), start=1):
        assert (entry.number, entry.names, entry.tags) == (number, record.game.names, record.tags)
        assert archive.split("\n")[entry.line - 1] == text.split("\n")[0]
        assert 0 <= len(list(record.game.turns())) - entry.turns <= (text[0] == "{")


def damaged(text, rng):
    """Cut short, or with one character lost, added or changed."""
    at = rng.randrange(1, len(text))
    typed = rng.choice(["", rng.choice(string.ascii_letters + string.digits + " .,:")])
    return rng.choice([text[:at], text[:at] + typed + text[at + rng.randrange(2) :]])


def is_cut_to_a_heading(text, whole):
    """Cut above its turns, a typed game may leave what could head the next game."""
    _, players, rest = text.partition("players")
    if whole[0] in "{v" or not whole.startswith(text) or rest.count("\n\n") != bool(players):
        return False
    stump = text.rpartition("\n\n")[2]
    is_short = stump.count(" ") < (12 if stump == text else 3)
    try:
        return is_short and records.loads(f"{stump}\nplayers: A, B").ply == 0
    except pk.ParseError:
        return False


@given(
    st.sampled_from([written("text"), written("json"), sheets(st.integers(2, 6))]).flatmap(
        lambda kind: st.lists(kind, min_size=3, max_size=3)
    ),
    st.integers(0, 2),
    st.integers(),
)
def test_a_faulty_game_costs_itself_alone(games, victim, seed):
    texts, expected = [text for text, _ in games], [record for _, record in games]
    between = "\n" if texts[0][0] == "{" else "\n\n"
    for attempt in range(5):
        text = damaged(games[victim][0], random.Random(seed + attempt))
        if is_cut_to_a_heading(text, games[victim][0]):
            continue
        texts[victim] = text
        found, faults = read(between.join(texts))
        try:
            own = [records.loads(text)]
        except pk.ParseError:
            own = []
        assert found[:victim] == expected[:victim]
        assert found[len(found) + victim - 2 :] == expected[victim + 1 :]
        if own:
            assert (found[victim].game, len(found), faults) == (own[0], 3, [])
        else:
            assert faults[0].startswith(f"game {victim + 1}, ")


SHEET = "players: Ann, Bob\n1. Ann: take 36\n2. Bob: steal 36"


@pytest.mark.parametrize(
    "title",
    [
        "Round2",
        "Final 1 of 3",
        "Final 2, table 3",
        "Final 2026: Ann vs Bob",
        "Last time: Ann 4, Bob 0",
    ],
)
def test_a_title_that_is_like_the_scores_heads_the_next_game(title):
    found, faults = read(f"{SHEET}\n\n{title}\n{SHEET}")
    assert ([record.tags for record in found], faults) == ([{}, {"title": title}], [])


@pytest.mark.parametrize("following", [0, 1])
@pytest.mark.parametrize(
    "line",
    [
        *("Turn 3 - An", "Turn 3 - Ann ta", "Ourn 3 - Ann take 30", "Turn - Ann bust"),
        *("core: Ann 0, Bob 4", "Sc ore: Ann 0, Bob 4", "Tally: Ann 0, Bob 4"),
        *("Final score: A 0, B 4", "Final 4-0", "Final 4-0.", "Final Ann 0, Bib 4"),
    ],
)
def test_a_faulty_last_line_below_a_blank_one_costs_its_own_game(line, following):
    found, faults = read("\n\n".join([SHEET, line, *[SHEET] * following]))
    assert found == read(SHEET)[0] * following
    assert [fault.partition(", column")[0] for fault in faults] == ["game 1, line 5"]


SPACED = SHEET.replace("\n", "\n\n")
LIKE_A_TURN = ["Tur", "3", "2,", "3,A", "3,Ann,take", "3,Anin,bust", "An", "stea", "Scor"]
LIKE_A_TURN += ["tke 25", "takeF25", "steaO 36", "Anna take 33", "3,Ann,take 2z3"]


@pytest.mark.parametrize("following", [0, 1])
@pytest.mark.parametrize("line", LIKE_A_TURN)
def test_among_turns_that_stand_alone_so_does_a_line_like_one(line, following):
    found, faults = read("\n\n".join([SPACED, line, *[SHEET] * following]))
    assert found == read(SHEET)[0] * following
    assert [fault.partition(", column")[0] for fault in faults] == ["game 1, line 7"]


@pytest.mark.parametrize(
    ("above", "heading"),
    [
        *((SHEET, f"{line}\n\n") for line in ("A", "3", "Stage 21", "Turn 2000 party")),
        ("Final\n\nplayers: Ann, Bob", "A\n\n"),
        *((SPACED, f"{line}\n") for line in ("A", "3", "Stage 21", "Final\n\nA\n", "A\nB\n")),
        *((SPACED, f"{line}\n\n") for line in ("B", "4", "Group A", "Game 21", "Take 2")),
        *((SPACED, f"{line}\n\n") for line in ("Ann or bust", "Ann's birthday", "2. Spieltag")),
    ],
)
def test_any_other_such_line_is_a_title(above, heading):
    expected = read(above)[0] + read(heading + SHEET)[0]
    assert (len(expected), read(f"{above}\n\n{heading}{SHEET}")) == (2, (expected, []))


@pytest.mark.parametrize(
    "faulty",
    [
        "players: Ann, Pob\n\n1. Ann: take 36\n\n1. Bob: bust",
        "playersd Ann, Bob\ntake 30\nbust",
        *("playersF Zoë, Mary Ann, Bob, Fay", "players. Ann, Bob", "1. Spieltagplayers: Cy, Dee"),
    ],
)
def test_a_mistyped_players_header_costs_its_own_game(faulty):
    found, faults = read(f"{SHEET}\n\n{faulty}\n\n{SHEET}")
    assert found == read(SHEET)[0] * 2
    assert [fault.partition(",")[0] for fault in faults] == ["game 2"]


TEXTS = st.sampled_from([*REMARKS, *TITLES, "players", "\u2028", "}{"]) | st.text(max_size=8)


@pytest.mark.parametrize("name", ["season.txt", "season.jsonl"])
@given(st.lists(st.tuples(testing.games(), st.dictionaries(TEXTS, TEXTS), TEXTS), max_size=2))
def test_what_write_accepts_read_gives_back(tmp_path_factory, name, parts):
    items = [Record(game, tags=tags, comments={0: comment}) for game, tags, comment in parts]
    records.write(items, path := tmp_path_factory.getbasetemp() / name)
    assert list(records.read(path)) == items


def test_so_it_does_with_any_number_of_tags(tmp_path):
    game = pk.new_game(2, seed=1)
    items = [Record(game, tags={f"tag{n}": "players" for n in range(2100)}), Record(game)]
    records.write(items, tmp_path / "season.txt")
    assert list(records.read(tmp_path / "season.txt")) == items


RELEASED = json.loads((Path(__file__).parent / "fixtures" / "golden-loaded.json").read_bytes())


@given(st.sampled_from(RELEASED), st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
def test_what_a_release_loaded_loads_in_any_released_encoding(case, encoding):
    with contextlib.suppress(UnicodeEncodeError):
        data = case["text"].lstrip("\ufeff").encode(encoding)
        assert records.loads(data) == records.from_dict(case["game"])


def test_what_a_release_loaded_still_loads_as_the_same_game():
    """The file is golden: damaged and odd texts, each with the game that a release read in it."""
    for case in RELEASED:
        game = records.from_dict(case["game"])
        assert (records.loads(case["text"]), games_in(case["text"])) == (game, ([game], []))


def test_comments_that_read_like_rules_or_turns():
    text = "players: Ann, Bob\n# no stealing\n# mode: quick\n1. Ann: take 24\n# 2. Bob: take 27"
    ((record,), _) = read(text)
    assert (record.game.state.rules, record.game.history) == (pk.Rules(), (pk.Take(24),))
    assert record.comments == {0: "no stealing\nmode: quick", 1: "2. Bob: take 27"}


def test_the_turns_and_never_a_comment_tell_how_many_play():
    head = "players: Ann, Bob and Cy\n"
    for rest, names in [
        ("# Bob and Cy: good luck\nAnn: bust", ("Ann", "Bob", "Cy")),
        ("Ann: bust\nBob and Cy: bust", ("Ann", "Bob and Cy")),
    ]:
        (entry,) = records.scan(io.StringIO(head + rest))
        assert records.loads(head + rest).names == entry.names == names
    (entry,) = records.scan(io.StringIO(f"{head}Ann: bust\nBob and Cy: bust\nAnn: take 99"))
    with pytest.raises(pk.ParseError, match="line 4"):
        entry.record()
    assert entry.names == ("Ann", "Bob", "Cy")


def test_windows_1252_loads_with_one_warning(caplog):
    data = "players: Zoë, McÉtienne\n1. Zoë: take 24  # Bob…schade\n\n".encode("cp1252")
    found, _ = read(data * 2)
    assert [(r.game.names, r.comments[1]) for r in found] == [
        (("Zoë", "McÉtienne"), "Bob…schade")
    ] * 2
    ((name, level, words),) = caplog.record_tuples
    assert (name, level, "encoding=" in words) == ("pickomino.records", logging.WARNING, True)
    caplog.clear()
    assert records.loads(data, encoding="cp1252") == found[0].game
    assert not caplog.text


@pytest.mark.slow
def test_faults_stay_apart_once_dask_has_changed_how_errors_are_copied():
    importlib.import_module("dask.multiprocessing")
    _, faults = read("players: Ann, Bob\n\nrules: quick\n\ndate: 1\nplayers: Cy, Dee")
    assert ["could belong to the game above" in fault for fault in faults] == [True, True]


def test_headers_between_two_games_without_turns():
    first, second = "players: Ann, Bob\n# called off\n\n", "players: Cy, Dee\n1. Cy: take 30"
    cause = (
        "the lines from line 4 could belong to the game above or below:"
        " leave one blank line between the games, and none among a game's headers"
    )
    assert read(f"{first}rules: quick\n\n{second}\n\n{second}") == (
        read(second)[0],
        [f"game 1, line 1: {cause}", f"game 2, line 4: {cause}"],
    )
    for between, presets in [
        ("rules: quick\n", ["standard", "quick"]),
        ("rules: quick\n\nFinal\n", ["quick", "standard"]),
        ("Final\n\nrules: quick\n\n", ["standard", "quick"]),
    ]:
        games, _ = games_in(first + between + second)
        assert [pk.format_rules(game.state.rules) for game in games] == presets


SOUND = "players: Eve, Fay\n1. take 21"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (f"{SOUND}\n\nplayres: Cy, Dee\ntake 30\n\n{SOUND}", "game 2, line 4, column 1: unknown"),
        (f"{SOUND}\n\n1. Cy: take 30\n\n{SOUND}", "game 2, line 4, column 1: a header like"),
        (f"{SOUND}\n\nFinal\n1. take 30\n\n{SOUND}", "game 2, line 5, column 1: a header like"),
        (f"{SOUND}\n\n{SOUND}\n\nSee you all", "game 3, line 7, column 12: a header like"),
        (f"{SOUND}\n\npl\n\n{SOUND}", "game 2, line 4, column 1: the game is cut off in its first"),
        (f"date: 1\n\ndate: 2\n{SOUND}\n\n{SOUND}", "game 1, line 1, column 8: a header like"),
        (
            f"version: 1\nplayers: A, B\nrules: stand\nversion: 1\n{SOUND}\nend\n{SOUND}",
            "game 1, line 3, column 8: there is no preset",
        ),
        (f"{SOUND}\nbust\n\n1. bust\n\n{SOUND}\n\n{SOUND}", None),
    ],
)
def test_a_broken_neighbour(text, fault):
    games, (message,) = games_in(text)
    assert games[-2:] == [records.loads(SOUND)] * 2
    assert message.startswith(fault or "game 2, line 5, column 1: a header like")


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
        ((), {}, 0),
        (("A", "B"), {}, 0),
        (("A", "B"), {}, 0),
    ]
    with refused(pk.ParseError, "game 3, line 4: $: the key 'format' is missing"):
        entries[2].record()
