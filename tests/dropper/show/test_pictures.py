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
    used = [use.get("href") for use in ElementTree.fromstring(picture).iter(f"{SVG}use")]
    assert (used.count("#dropper-fire"), used.count("#dropper-support"), len(set(used))) == (6, 2, 8)
    assert picture._repr_svg_() == picture
    assert dropper.text(seen).count("Floor rises in 3.5 s") == picture.count("Floor rises in 3.5 s") == 2


def test_a_levels_words_stay_text():
    state, _ = play(campaign(level("FF...", name="</text><script>珍珠", hint="a & b\x1b[2J")), Drop(0, 2))
    seen = dropper.view(state, 0)
    words = "".join(ElementTree.fromstring(dropper.svg(seen)).itertext())
    assert "</text><script>珍珠" in words
    assert "a & b\\x1b[2J" in words
    assert dropper.text(seen).endswith("The goal is met. The level is won.")
