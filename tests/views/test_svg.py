from xml.etree import ElementTree

import pytest
from hypothesis import given

import pickomino as pk
from pickomino import odds, referee, svg, testing
from pickomino.svg._layout import draw

from helpers import refused

NAMESPACE = "{http://www.w3.org/2000/svg}"
ALLOWED_TAGS = {"svg", "title", "desc", "g", "rect", "text", "path", "circle"}


def words(picture):
    return [node.text for node in ElementTree.fromstring(picture).iter(f"{NAMESPACE}text")]


@given(testing.games())
def test_any_table_is_self_contained_svg_that_shows_every_tile_and_name(game):
    picture = game._repr_svg_()
    root = ElementTree.fromstring(picture)
    assert {node.tag.removeprefix(NAMESPACE) for node in root.iter()} <= ALLOWED_TAGS
    assert not any("href" in key or key == "id" for node in root.iter() for key in node.attrib)
    shown = words(picture)
    assert {str(tile) for tile in game.state.rules.tiles} <= set(shown)
    in_xml = dict.fromkeys([0xFFFE, 0xFFFF], "\ufffd")
    for name in game.names:
        letters = "".join(name.translate(in_xml).split())
        assert letters in "".join("".join(filter(None, shown)).split())
    assert root.get("role") == "img"
    assert root.find(f"{NAMESPACE}desc").text == str(game).translate(in_xml)


@pytest.mark.parametrize("name", ["<script>x</script>", "]]>&amp;", '"><a href="x">'])
def test_a_name_stays_text(name):
    assert name in words(svg.render(pk.State.initial(2), names=[name, "Bob"]))


def test_a_caption_holds_no_character_that_xml_lacks():
    picture = draw(pk.State.initial(2), None, "en", ["a\x00\x1b\ud800\uffffz"])
    assert "a\ufffd\ufffd\ufffd\ufffdz" in words(picture)


def test_the_total_the_mover_and_the_winner_are_named():
    state = pk.State.setup([[25], [21]], player=1, kept="44WW", thrown="445W")
    assert {"Kept: total 18", "Thrown", "2 worms", "1 worm · to move"} <= {
        *words(svg.render(state))
    }
    end = pk.State.setup([[25], [21]], player=1, grill=[])
    assert {"Game over", "2 worms · winner", "1 worm"} <= set(words(svg.render(end)))


def test_each_face_and_place_of_a_die_or_tile_looks_different():
    dice = [{"kept": face} for face in "12345W"] + [{"thrown": face * 8} for face in "12345W"]
    states = [pk.State.setup([[], []], **more) for more in [*dice, {}, {"grill": range(22, 37)}]]
    states += [pk.State.setup(stacks) for stacks in ([[21, 22], []], [[22, 21], []])]
    assert len({svg.render(state).partition("</desc>")[2] for state in states}) == len(states)


def test_notebooks_show_states():
    assert pk.State.initial(3)._repr_svg_() == svg.render(pk.State.initial(3))


def test_bad_arguments():
    with refused(TypeError, "the state must be a State, not Game"):
        svg.render(pk.new_game(2))
    with refused(pk.PickominoError, "2 players need 2 names, not 1"):
        svg.render(pk.State.initial(2), names=["Ann"])


def test_unnamed_seats_are_called_alike_everywhere():
    state = pk.State.initial(2)
    assert str(state) == str(pk.new_game(2))
    assert {"Player 1", "Player 2", "8 dice to roll"} <= set(words(svg.render(state)))
    assert {"Joueur 1", "Brochette", "8 dés à lancer"} <= set(
        words(svg.render(state, language="fr"))
    )


@pytest.mark.parametrize(
    "symbol",
    ["\U0001f1e9\U0001f1ea", "\U0001f468\u200d\U0001f467", "\U0001f44d\U0001f3fd", "1\ufe0f\u20e3"],
)
@pytest.mark.parametrize("lead", ["", "x", "xx"])
def test_a_long_name_never_wraps_inside_a_joined_emoji(symbol, lead):
    shown = words(svg.render(pk.State.initial(2), names=[lead + symbol * 32, "Bob"]))
    lines = [line.removeprefix(lead) for line in shown if symbol[-1] in line]
    assert len(lines) > 1
    assert not any(line.replace(symbol, "") for line in lines)


def test_notebooks_show_turns_rulings_and_advice():
    state = pk.State.setup([[29], []], kept="44455WW")
    (turn,) = pk.Game.from_state(state, names=["<Ann>", "Bob"]).apply(pk.Take(32)).turns()
    assert {"<Ann> takes 32", "6 worms"} <= set(words(turn._repr_svg_()))
    ruling = referee.explain(state, pk.Take(33))
    assert ruling.text in " ".join(words(ruling._repr_svg_()))
    assert "roll: +0.500, bust risk 50.0%" in words(odds.advise(state)._repr_svg_())


def test_single_pieces():
    assert len({svg.render_die(face) for face in pk.Face}) == 6
    assert svg.render_die(5).count("<circle") == 5
    assert words(svg.render_tile(29, 3)) == ["29"]
    with refused(pk.PickominoError, "a tile's worms must be from 1 to 99, not 0"):
        svg.render_tile(29, 0)
