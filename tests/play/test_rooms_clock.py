"""The time for a turn stands while nobody could move."""

from helpers.rooms import playing, refused


def left(room, now):
    return room.view(None, now=now)["seconds_left"]


def test_a_pause_keeps_the_time_that_was_left_until_someone_seated_is_back():
    before = playing("Ann", "Bob", turn_limit=30)
    room = before.pause(now=10)
    assert (room.version, room.view(None, now=500)["is_paused"]) == (before.version + 1, True)
    assert room.tick(now=500) == room.pause(now=500) == room
    assert left(room.visit("watcher", now=500), 510) == 20
    room = room.visit("bob", now=500)
    assert (room.is_paused, left(room, 505), room.tick(now=519).bot_to_move) == (False, 15, None)
    assert room.tick(now=520).bot_to_move


def test_nobody_has_kept_the_others_waiting_during_a_pause():
    room = playing("Ann", "Bob").pause(now=10).visit("ann", now=500)
    with refused("not_the_host"):
        room.hand_over("bob", 1, now=549)
    assert room.hand_over("bob", 1, now=550).bot_to_move


def test_a_turn_that_begins_during_a_pause_has_its_whole_time():
    room = playing("Ann", "Bob", turn_limit=30).hand_over("ann", now=0).pause(now=10)
    while room.bot_to_move:
        room = room.tick(now=100)
    assert left(room.visit("bob", now=200), 200) == 30


def test_a_pause_from_before_the_turn_gives_no_extra_time():
    room = playing("Ann", "Bob", turn_limit=30).pause(now=-100)
    assert left(room.visit("bob", now=200), 200) == 30


def test_a_deserted_game_does_not_play_itself_to_the_end():
    room = playing("Ann", "Bob", turn_limit=30)
    for now in range(1000):
        room = room.tick(now=now)
    # The time ran out twice before everyone had been away, at 60, for a whole turn's time.
    assert (len(list(room.game.turns())), room.is_paused) == (2, True)
    assert left(room.visit("bob", now=1000), 1000) == 30


def test_after_a_long_silence_the_turn_starts_afresh_whatever_comes_first():
    room = playing("Ann", "Bob", turn_limit=30)
    for back in (room.tick(now=1000).visit("bob", now=1000), room.visit("bob", now=1000)):
        assert (back.tick(now=1000).bot_to_move, left(back, 1000)) == (None, 30)


def test_a_limit_that_is_longer_than_being_away_still_holds():
    room = playing("Ann", "Bob", turn_limit=86_400)
    assert room.tick(now=86_400).bot_to_move


def test_a_crowd_of_watchers_does_not_make_the_room_grow():
    room = playing("Ann", "Bob")
    for number in range(2000):
        room = room.visit(f"watcher {number}", now=1)
    assert len(str(room.to_dict())) < 2 * len(str(playing("Ann", "Bob").to_dict()))
    assert [seat["is_present"] for seat in room.view(None, now=1)["seats"]] == [True, True]
