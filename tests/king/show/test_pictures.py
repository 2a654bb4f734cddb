"""The table as text and as SVG."""

from xml.etree import ElementTree

import attrs
import pytest

from bubblegames import Tick, king
from tests.king.tables import config, cup, play, random_steps, seen, table
from tests.refusals import problems


def words(view):
    return [node.text for node in ElementTree.fromstring(king.svg(view)).iter() if node.text]


def busy():
    return table(
        config(9, picky=True, time_limit_ms=61_500, orders_to_close=2),
        orders=[[cup("Iced Tea", "Tea", "Plum"), cup("To Go", "Ice")], ["Milk Tea", "Double Ice"]],
        piles=[[cup("Drink 6", "Ice")]],
        display=["Plum Tea", "Drink 5", "Drink 7"],
        spots=[king.SpotSetup(12, "Milk")],
        hands=[["Milk"], ["Tea"]],
        waiting=[[], ["Student"]],
    )


def test_text_reads_like_the_table():
    assert king.text(seen(busy(), 0)).splitlines() == [
        "Bubble King | Making drinks | 1:02 left",
        "Spots (6 of 13 cards): 0-4, 12",
        "Display (1 more in the deck):",
        "  #4 Plum Tea $30 (Plum, Tea)",
        "  #5 Drink 5 [Delivery] $10 (Ice)",
        "  #7 Drink 7 $10 (Ice)",
        "Player 0 (you): 1 of 2 completed",
        "  hand 0: Milk from spot 5",
        "  hand 1: free",
        "  #0 Iced Tea $20 (Tea, Ice) has Tea, Plum",
        "  #2 To Go [Delivery] $40 (Milk, Ice) has ?",
        "  done: #6 Drink 6 has Ice",
        "Player 1: 0 of 2 completed",
        "  hand 0: ? from spot 6",
        "  hand 1: free",
        "  customer: Student wants Ice",
        "  #1 Milk Tea $35 (Tea, Milk, Ice)",
        "  #3 Double Ice $25 (Ice, Ice)",
    ]


def test_the_last_text_and_picture_show_the_scoring():
    view = seen(play(busy(), Tick(61_500), king.Finish(0), king.Finish(1)))
    assert king.text(view).splitlines()[:5] == [
        "Bubble King | Player 0 wins with $15. Player 1 owes a drink. | 0:00 left",
        "Player 0: 1 of 2 completed, $15 in all",
        "    $10 #6 Drink 6: perfect (Ice)",
        "     $0 #0 Iced Tea: correct Tea; wrong Plum; missing Ice",
        "     $5 #2 To Go [Delivery]: correct Ice; missing Milk",
    ]
    assert {"Player 0 wins with $15. Player 1 owes a drink.", "$10", "$5"} <= set(words(view))


def test_a_view_with_more_spots_than_any_deck_is_not_drawn():
    view = attrs.evolve(seen(table()), spot_count=2**53)
    assert problems(king.svg, view) == ["view.spot_count: a table has at most 2,000 spots"]


def test_the_picture_shows_the_table_and_displays_itself():
    view = seen(busy(), 0)
    shown = {"1:02", "Iced Tea", "1 face-down", "from spot 6", "wants Ice", "2 × Ice", "1 in the deck", "P1"}
    assert shown <= set(words(view))
    assert king.svg(view)._repr_svg_() == king.svg(view)


@pytest.mark.parametrize("name", ["珍珠奶茶", "a,b", '"', "</text><script>", "\x1b[2J"])
def test_names_stay_text(name):
    cards = king.Deck([king.Order(name, 10, [name])] * 7, [king.Ingredient(name, 2)])
    view = seen(play(king.new(king.Config(deck=cards), seed=0), king.Pick(0, 0)), 0)
    spelled = name.replace("\x1b", "\\x1b")
    assert spelled in words(view)
    assert f"hand 0: {spelled} from spot 0" in king.text(view)


@pytest.mark.parametrize(
    "options", [{"players": 1}, {"players": 6, "teams": True, "picky": True, "master": True}]
)
def test_every_frame_of_an_animation_can_be_drawn(options):
    for before, _, (_, told) in random_steps(config(12, **options), seed=1):
        view = seen(before, 0)
        for event in king.redact(told, 0):
            view = king.advance(view, event)
            assert words(view)[0] == king.text(view).partition(" |")[0] == "Bubble King"


def test_a_picture_is_ascii():
    assert king.svg(seen(busy(), 0)).isascii()
