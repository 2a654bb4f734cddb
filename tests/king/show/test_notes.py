"""What a seat may remember, and a player who has nothing but the table's text."""

import re
from collections import Counter

import pytest

from bubblegames import house, king
from bubblegames.king import Pick, Place, PutBack
from bubblegames.table import new_table
from tests.king.tables import ICED_TEA, TO_GO, config


def played(*actions, game=king, **setup):
    orders = [["Iced Tea", "To Go"], ["Milk Tea", "Double Ice"]]
    table = new_table(game, config(), seed=0, setup=king.Setup(orders=orders, **setup))
    for action in actions:
        table = table.submit(action.player, action)
    return table


def notes(table, viewer):
    return table.text(viewer, notes=True).removeprefix(table.text(viewer)).strip().splitlines()


def looks(player, *spots):
    return [action for spot in spots for action in (Pick(player, spot), PutBack(player, 0))]


@pytest.mark.parametrize("game", [king, house.variant(king, "king_with_notes")], ids=["king", "variant"])
def test_k4_only_the_seat_that_looked_has_the_cards_in_its_notes(game):
    table = played(*looks(0, 0, 1, 2, 3), game=game, spots=["Milk", "Ice", "Ice", "Milk"])
    assert notes(table, 0) == ["Seen: Ice at 1-2; Milk at 0, 3", "Not seen: 4-8 and 1 more"]
    assert notes(table, 1) == notes(table, None) == []


def test_a_card_is_listed_only_while_it_lies_on_its_spot():
    table = played(*looks(1, 0), Pick(0, 0), spots=["Tea"])
    assert notes(table, 1) == []
    assert notes(table.submit(0, PutBack(0, 0)), 1)[0] == "Seen: Tea at 0"
    assert notes(table.submit(0, Place(0, 0, ICED_TEA)), 1) == []


def test_k6_a_seat_knows_those_cards_on_a_delivery_that_it_had_seen():
    placing = [Pick(0, 0), Place(0, 0, TO_GO), Pick(0, 1), Place(0, 0, TO_GO)]
    table = played(*looks(1, 1), *placing, spots=["Ice", "Milk"])
    assert [notes(table, viewer) for viewer in (0, 1, None)] == [["On #2: Ice, Milk"], ["On #2: Milk"], []]


def test_a_completed_delivery_leaves_the_notes():
    table = played(Pick(0, 0), Place(0, 0, TO_GO), spots=["Ice"])
    assert notes(table, 0) == ["On #2: Ice"]
    done = next(it for it in table.update(0).legal if type(it) is king.Complete and it.order == TO_GO)
    assert notes(table.submit(0, done), 0) == []


def test_a_card_that_was_dealt_to_a_hand_is_noted_when_it_is_put_back():
    table = played(Place(0, 1, ICED_TEA), hands=[["Plum", "Tea"]])
    spot = table.update(0).view.seats[0].hands[0].spot
    assert notes(table.submit(0, PutBack(0, 0)), 0)[0] == f"Seen: Plum at {spot}"


def test_notes_are_values():
    blank = king.spec.notes(config())
    later = blank.after([king.Picked(0, 0, 3, "Ice", None)])
    later.numbers()[0] = 1
    assert (sum(blank.numbers()), sum(later.numbers())) == (0, 1)
    assert blank == king.spec.notes(config()) != later


def test_a_rivals_looking_and_putting_back_are_left_out_of_the_log():
    table = played(*looks(0, 0), *looks(1, 1), spots=["Ice", "Milk"])
    log = [phrase.text for update in table.history(0) for phrase in update.log]
    assert log == ["Player 0 finds Ice on spot 0.", "Player 0 puts Ice back on spot 0."]


def reply(text):
    """The command that a player with no memory types on reading the text."""
    own = text.partition("(you)")[2].partition("\nPlayer")[0]
    held = re.findall(r"hand (\d): (.+) from spot", own)
    lacks = {}
    for order, recipe, cards in re.findall(r"^  (#\d+) .*\$\d+ \((.*)\)(?: has (.*))?", own, re.M):
        noted = re.search(rf"^On {order}: (.*)", text, re.M)
        lacks[order] = Counter(recipe.split(", ")) - Counter((noted[1] if noted else cards).split(", "))
    for hand, card in held:
        order = next((order for order in lacks if lacks[order][card]), None)
        return f"place hand {hand} on {order}" if order else f"put back hand {hand}"
    if "Close Shop" in text:
        return "finish"
    seen = dict(re.findall(r"(?:Seen:|;) ([^;\n]+) at (\d+)", text))
    unseen = re.search(r"^(?:Not seen|Spots.*cards\)): (\d+)(?!.*^Not seen)", text, re.M | re.S)
    wanted = [seen[card] for cards in lacks.values() for card in cards if card in seen]
    done = min(lacks, key=lambda order: lacks[order].total())
    if lacks[done] and (wanted or unseen):
        return f"pick {wanted[0] if wanted else unseen[1]}"
    return f"complete {done} and draw"


def wins(seed):
    table = new_table(king, king.recommended(), seed=seed, bots={1: "easy"})
    while not table.outcome:
        if table.update(0).legal:
            table = table.submit(0, table.parse(0, reply(table.text(0, notes=True))))
        table = table.wait(1000)
    return table.outcome.winners == (0,)


def test_the_text_with_notes_is_enough_to_beat_the_easy_bot_at_its_own_pace():
    assert sum(map(wins, range(5))) >= 4
