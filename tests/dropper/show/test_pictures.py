from xml.etree import ElementTree

from bubblegames import Tick, dropper
from bubblegames.dropper import Drop
from tests.dropper.tables import campaign, game, level, play

SVG = "{http://www.w3.org/2000/svg}"


def test_text_shows_the_table():
    state = game(
        "F!.= VVX", "PI", height=4, players=2, setup={"floor": 1, "scores": [1_200, 0], "charges": [1, 0]}
    )
    assert dropper.text(dropper.view(state, 1)).splitlines() == [
        "Bubble Dropper: Standard",
        "Whoever breaches loses.",
        "Cannon: Prism, then I",
        "! - - - !",
        "| F!. = |",
        "| V V X |",
        "|#######|",
        "+-------+",
        "  0 1 2",
        "Floor rises in 3 turns",
        "Player 0: 1,200 points, 1 charge",
        "Player 1 (you): 0 points, 0 charges",
        "Player 0 to drop.",
    ]


def test_the_picture_has_every_tower_and_every_piece():
    state, _ = play(game("FIV SGP X=.", "FF", mode="versus", setup={"slag": 12}), Tick(1_500))
    seen = dropper.view(state, None)
    picture = dropper.svg(seen)
    used = [part.get("class") for part in ElementTree.fromstring(picture).iterfind(f".//{SVG}g[@class]")]
    assert (used.count("dropper-fire"), used.count("dropper-support"), len(set(used))) == (6, 2, 8)
    assert picture._repr_svg_() == picture
    assert dropper.text(seen).count("Floor rises in 3.5 s") == picture.count("Floor rises in 3.5 s") == 2


def test_a_levels_words_stay_text():
    state, _ = play(campaign(level("FF...", name="</text><script>珍珠", hint="a & b\x1b[2J")), Drop(0, 2))
    seen = dropper.view(state, 0)
    words = "".join(ElementTree.fromstring(dropper.svg(seen)).itertext())
    assert "</text><script>珍珠" in words
    assert "a & b\\x1b[2J" in words
    assert dropper.text(seen).endswith("The goal is met. The level is won.")


def test_a_picture_is_ascii_and_has_no_id_and_nothing_that_pygame_skips():
    picture = dropper.svg(
        dropper.view(game("FIV SGP X=.", "FP", mode="versus", setup={"slag": 2, "floor": 2}), 0)
    )
    parts = list(ElementTree.fromstring(picture).iter())
    assert {part.tag.removeprefix(SVG) for part in parts} == {
        "svg",
        "title",
        "g",
        "rect",
        "circle",
        "path",
        "text",
    }
    assert not any("id" in part.attrib for part in parts)
    assert picture.isascii()


def test_the_options_and_a_waiting_drop_are_shown():
    loading, _ = play(game(mode="versus", nudges=False, reload_ms=500), Drop(0, 1), Tick(200))
    seen = dropper.view(play(loading, Drop(0, 4, 2))[0], 0)
    assert ">Cannons reload in 0.5 s.<" in dropper.svg(seen)
    assert dropper.svg(seen) != dropper.svg(dropper.view(loading, 0))
    assert "Loaded in 0.3 s\nA drop waits at 4\n" in dropper.text(seen)
    assert "Whoever breaches loses." in dropper.text(dropper.view(game(breach_loses=True), 0))
