"""What the hard bot reads from the other players' cups and hands."""

from collections.abc import Sequence

from bubblegames.king._config import Config
from bubblegames.king._events import Event, Returned
from bubblegames.king._rules.scoring import CUSTOMER_VALUE, match, tally
from bubblegames.king._table import Drink
from bubblegames.king._view import Shop, View

BySpot = tuple[tuple[str, ...], ...]


def likely_cards(config: Config, drink: Drink) -> list[str]:
    """The cards on an Order. Face-down ones are taken to be right, and the commonest of its recipe."""
    if not drink.order.delivery:
        return [*filter(None, drink.cards)]
    plan, recipe = config._plan, config.deck.orders[drink.order.id].recipe
    cards = [plan.groups.get(entry, [entry])[0] for entry in recipe]
    return sorted(cards, key=plan.copies.__getitem__, reverse=True)[: len(drink.cards)]


def likely_missing(config: Config, drink: Drink) -> tuple[str, ...]:
    recipe = config.deck.orders[drink.order.id].recipe
    return match(recipe, likely_cards(config, drink), config._plan.groups)[2]


def likely_needs(config: Config, shop: Shop) -> set[str]:
    """The Ingredients that the shop would place if it found them."""
    entries = [entry for drink in shop.orders for entry in likely_missing(config, drink)]
    return {card for entry in entries for card in config._plan.groups.get(entry, [entry])}


def likely_total(config: Config, shop: Shop) -> int:
    total = CUSTOMER_VALUE * len(shop.served) + shop.awarded
    for drinks, cost in ((shop.pile, config.missing_cost), (shop.orders, 0)):
        for drink in drinks:
            order, cards = config.deck.orders[drink.order.id], likely_cards(config, drink)
            total += tally(order.price, order.recipe, cards, config._plan.groups, cost).earned
    return total


def ruled_out(config: Config, view: View, events: Sequence[Event], before: BySpot) -> BySpot:
    """By spot, the cards that it probably is not: another player who needed them put it back."""
    after = list(before) or [()] * view.spot_count
    for event in events:
        if type(event) is Returned and event.player != view.player and not view.seats[event.player].waiting:
            needs = likely_needs(config, view.shops[view.seats[event.player].shop])
            after[event.spot] = tuple(sorted(needs.union(after[event.spot])))
    return tuple(after)
