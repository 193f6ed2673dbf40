"""Passing over a saved game at once changes nothing that a caller can see."""

import io

from hypothesis import given, settings
from hypothesis import strategies as st

import pickomino as pk
from pickomino import records
from pickomino.records import Record

from helpers import played

GAME = played(pk.new_game(["Zoë", "Bob, jr."], seed=1), 30)
SHORT = records.loads("players: Ann, Bob\ntake 24\nsteal 24\nbust")
UNPLAYED = pk.new_game(3, rules="quick")
TEXTS = [
    records.dumps(record, format="text")
    for record in [
        Record(GAME),
        Record(SHORT, tags={"date": "5.1.", "title": '"a"'}, comments={0: "Rain", 2: "Oh"}),
        Record(SHORT, resigned=0, forfeited=[1]),
        Record(UNPLAYED.without_seed(), noted_scores=[4, 4, 4], noted_places=[2, 3, 1]),
    ]
]
SLIPS = ["", "\n", "\v", "\udc81", "#", ":", ",", '"', " ", "x", "9", "end\n", "date: 1\n"]


class LineByLine(io.StringIO):
    """The reader then never holds a whole game, and so must read each of its lines."""

    def read(self, size):
        return self.readline(size)


def all_that_scan_gives(stream):
    found = []
    for entry in records.scan(stream):
        try:
            found.append((entry.line, entry.names, entry.tags, entry.turns, entry.record()))
        except pk.ParseError as error:
            found.append((entry.line, entry.names, str(error)))
    return found


@settings(max_examples=25)
@given(st.lists(st.sampled_from(TEXTS), min_size=2, max_size=3), st.randoms(use_true_random=True))
def test_an_archive_reads_the_same_whole_and_line_by_line(texts, rng):
    sound = "\n".join(texts)
    places = rng.sample(range(len(sound)), 5)
    damaged = [sound[:at] + rng.choice(SLIPS) + sound[at + rng.randrange(2) :] for at in places]
    for text in (sound, *damaged):
        assert all_that_scan_gives(io.StringIO(text)) == all_that_scan_gives(LineByLine(text))


def test_a_saved_game_with_faulty_players_costs_that_game_alone():
    text = TEXTS[1].replace("Ann, Bob", "Ann") + "\n" + TEXTS[0]
    faulty, sound = all_that_scan_gives(io.StringIO(text))
    assert faulty[2].startswith("game 1, line 2, column 10: a game needs 2 to 7 players")
    assert sound[-1] == Record(GAME)
