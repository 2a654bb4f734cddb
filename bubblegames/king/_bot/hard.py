"""A player who counts everyone's money, and closes the shop at the moment that suits it."""

from collections.abc import Sequence
from typing import Final

from bubblegames.king._actions import Action, Complete, PutBack
from bubblegames.king._bot.normal import Normal
from bubblegames.king._rules.scoring import CARD_VALUE, CUSTOMER_VALUE, match, tally
from bubblegames.king._table import Drink
from bubblegames.king._view import Shop

# The chance that a rival has one card that it needs by Close Shop, and what each further action adds.
_FOUND: Final = 0.35
_FOUND_AN_ACTION: Final = 0.06
# The dollars of lead that it wants for each action that a rush takes.
_MARGIN: Final = 3
# What an action is worth in dollars, when it chooses an Order.
_ACTION_VALUE: Final = 1.5


class Hard(Normal):
    """The normal bot's search, with an eye on the other shops."""

    def _complete(self) -> Action | None:
        """It closes as soon as that would win. While it would lose, it makes its other Orders first."""
        goal, shop = self._view.orders_to_close, self._view.shops[self._seat.shop]
        completions = [action for action in self._others if type(action) is Complete]
        if goal is None or len(self._view.shops) == 1 or not completions:
            return super()._complete()
        to_go = goal - shop.completed
        rush = self._rush(completions, shop, to_go)
        if rush or (to_go == 1 and any(self._needs.values())):
            return rush
        return super()._complete()

    def _rush(self, completions: list[Complete], shop: Shop, to_go: int) -> Action | None:
        """The first of the completions that close the shop, if it would still lead when they are paid for."""
        view = self._view
        lacking = {drink.order.id: self._lacking(drink) for drink in shop.orders}
        ready = {action.order for action in completions}
        fresh = [] if view.min_ingredients else [len(self._orders[each.id].recipe) for each in view.display]
        if not fresh and len(ready) < to_go:
            return None
        # The Orders that are still in the deck are taken to be like the longest on display.
        shortest = sorted([*(lacking[order] for order in ready), *fresh[: 3 * (to_go > 1)]])[:to_go]
        missing = sum(shortest) + (to_go - len(shortest)) * max(fresh, default=0)
        own = self._total(shop) - view.missing_cost * missing
        rivals = (
            self._total(other) + self._threat(other, to_go) for other in view.shops if other is not shop
        )
        if own - max(rivals) <= _MARGIN * (to_go - 1):
            return None
        if view.missing_cost and to_go > 1:
            return min(completions, key=lambda each: (lacking[each.order], self._length(each.take)))
        return min(
            completions, key=lambda each: (lacking[each.order] * view.missing_cost, self._is_begun(each))
        )

    def _length(self, take: int | None) -> float:
        return float("inf") if take is None else len(self._orders[take].recipe)

    def _is_begun(self, action: Complete) -> bool:
        """A rush leaves alone the Order that a card in hand may yet go on."""
        return any(card in self._hands for card in self._needs[action.order] or ())

    def _cards(self, drink: Drink) -> Sequence[str]:
        """The cards on an Order. Those that lie face-down are taken to be right."""
        if not drink.order.delivery:
            return [*filter(None, drink.cards)]
        return self._orders[drink.order.id].recipe[: len(drink.cards)]

    def _lacking(self, drink: Drink) -> int:
        return len(match(self._orders[drink.order.id].recipe, self._cards(drink), self._groups)[2])

    def _total(self, shop: Shop) -> int:
        total = CUSTOMER_VALUE * len(shop.served) + shop.awarded
        for drinks, cost in ((shop.pile, self._view.missing_cost), (shop.orders, 0)):
            for drink in drinks:
                order = self._orders[drink.order.id]
                total += tally(order.price, order.recipe, self._cards(drink), self._groups, cost).earned
        return total

    def _threat(self, shop: Shop, actions: int) -> float:
        """What a rival may be expected to add while this bot takes that many actions."""
        found = min(_FOUND + _FOUND_AN_ACTION * actions * len(shop.players), 1)
        return sum(
            (self._orders[drink.order.id].price - CARD_VALUE * len(drink.cards)) * found**lacking
            for drink in shop.orders
            if (lacking := self._lacking(drink))
        )

    def _worth(self, order: int, recipe: Sequence[str]) -> float:
        """A shop gets few Orders, so it takes the one that pays most beyond the cost of its work."""
        if self._view.orders_to_close is None:
            return super()._worth(order, recipe)
        spots = len(self._view.spots)
        searches = [spots / (1 + self._left[card]) for card in recipe if card not in self._located]
        price = self._orders[order].price
        return price * price / (price + _ACTION_VALUE * 10 * (2 * len(recipe) + max(searches, default=0)))

    def _put_back(self) -> Action | None:
        """It keeps a card that an Order on display needs, unless somebody may be waiting for it."""
        put_backs = [action for action in self._others if type(action) is PutBack]
        soon = {card for order in self._view.display for card in self._missing(order.id, ())}
        useless = [action for action in put_backs if self._hands[action.hand] not in soon]
        return self._dice.choice(useless) if useless and self._patient else super()._put_back()
