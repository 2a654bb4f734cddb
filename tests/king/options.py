"""A short game for each option and kind of card that the rulebook lacks."""

import attrs

from bubblegames import king

TEAS = king.Group("Any Tea", ["Black Tea", "Green Tea", "Oolong Tea"])
SWEET = king.Group("Something Sweet", ["Honey", "Brown Sugar", "Green Tea"])


def with_groups():
    """The built-in deck, in which any tea will do, and Honey gives way to anything sweet."""
    deck, wider = king.standard_deck(), dict.fromkeys(TEAS.ingredients, TEAS.name) | {"Honey": SWEET.name}
    orders = [attrs.evolve(one, recipe=[wider.get(card, card) for card in one.recipe]) for one in deck.orders]
    return attrs.evolve(deck, orders=orders, groups=[TEAS, SWEET])


OPTIONS = {
    "king-recommended": king.recommended(orders_to_close=2),
    "king-groups": king.Config(deck=with_groups(), orders_to_close=2, missing_cost=5),
}
