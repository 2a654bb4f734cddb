"""The table as text and as SVG."""

from xml.etree import ElementTree

import attrs
import pytest

from bubblegames import fly
from bubblegames.fly import Damaged, Draw, Hit, Use
from tests.fly.pond import DECK, deal, holding, play, revealed


def words(view):
    return [node.text for node in ElementTree.fromstring(fly.svg(view)).findall(".//{*}text")]


def test_text_shows_the_whole_table():
    state = holding(
        "Sling",
        hit_points=[7, 0],
        pondster_damage=1,
        attack="Nip",
        shop=[Damaged("Sword", 1), "Bomb"],
        event_discards=["Sun"],
    )
    assert fly.text(fly.view(play(state, Use(0, 0))[0], 0)).splitlines() == [
        "BubbleFly: timer 8/8, 0 of 3 Pondsters defeated",
        " Pondster  Newt (3/4 HP)",
        "   Attack  Nip (surface): You lose 1 HP.",
        "    Event  Sun: The timer shrinks by 1.",
        "     Shop  #10 Sword (surface, 2 of 3 to pop): 4 damage.",
        "     Shop  #11 Bomb (deep, 5 of 5 to pop): 9 damage.",
        " > Frog 0  7/10 HP",
        "           slot 0: Sling (shallow, used): 2 damage.",
        "           slot 1: empty",
        "   Frog 1  splashed",
        "This turn  2 damage",
        "    Decks  team 9 (+0 discarded), events 3 (+1 discarded), attacks 2 (+0 discarded), shop 1",
        "Frog 0 to use items, hit or end the turn",
    ]


def test_the_picture_shows_the_whole_table_and_displays_itself():
    view = fly.view(play(holding("Sling", attack="Nip", team_deck=["Rock", "Pin"]), Draw(0))[0], 0)
    assert {"Newt", "Nip", "Sword", "Bomb", "Sling", "Rock", "Pin", "Timer 8 of 8"} <= set(words(view))
    assert fly.svg(view)._repr_svg_() == fly.svg(view)


def test_both_endings_are_announced():
    won, _ = play(holding(pondster="Pike", damage=7), Hit(0, 7))
    lost, _ = revealed(3, event=[fly.Shrink()], timer=1)
    for state, line in (
        (won, "The frogs win: the fly is theirs!"),
        (lost, "The frogs lose: the bubble popped."),
    ):
        assert line in words(fly.view(state, 0))
        assert fly.text(fly.view(state, 0)).endswith(line)


@pytest.mark.parametrize("name", ["珍珠奶茶", 'a,b "', "</text><script>", "\x1b[2J"])
def test_a_cards_name_stays_text(name):
    view = fly.view(deal(deck=attrs.evolve(DECK, pondsters=[fly.Pondster(name, 1)])), 0)
    shown = name.replace("\x1b", "\\x1b")
    assert shown in words(view)
    assert shown in fly.text(view)
