"""A player who watches the other shops, and closes at the moment that suits it."""

from collections import Counter
from collections.abc import Sequence
from math import inf, prod
from typing import Final

from bubblegames.king._actions import Action, Complete, Pick, PutBack
from bubblegames.king._bot.normal import Normal
from bubblegames.king._config import Config
from bubblegames.king._events import Event, Returned
from bubblegames.king._rules.outcome import CARD_VALUE, CUSTOMER_VALUE, match, tally
from bubblegames.king._table import Drink
from bubblegames.king._view import Shop, View

BySpot = tuple[tuple[str, ...], ...]

# The chance that a rival already knows where a card is, and the dollars that one in its hand is worth.
_KNOWN: Final = 0.1
_HELD_VALUE: Final = 2
# The dollars of lead that it wants for each further action that a rush takes.
_MARGIN: Final = 2
# With fewer copies left than this, a card that a rival needs is worth more than one that it may need itself.
_SCARCE: Final = 20


class Hard(Normal):
    """The normal bot's plan, with better answers to when to close, what to take and where to look."""

    def _rivals(self) -> list[Shop]:
        return [shop for number, shop in enumerate(self._view.shops) if number != self._seat.shop]

    def _to_go(self) -> int | None:
        """How many more completions of its own would close the shop."""
        goal = self._view.orders_to_close
        return goal and goal - self._view.shops[self._seat.shop].completed

    def _complete(self) -> Action | None:
        """It closes as soon as that would win. While it would lose, it makes its other Orders first."""
        completions = self._all(Complete)
        if completions and self._rivals() and (to_go := self._to_go()):
            rush = self._rush(completions, to_go)
            if rush or (to_go == 1 and any(self._needs.values())):
                return rush
        return super()._complete()

    def _rush(self, completions: list[Complete], to_go: int) -> Action | None:
        """The first of the completions that close the shop, if it would still lead after their cost."""
        view, config = self._view, self._memory._config
        lacking = {drink.order.id: len(_likely_missing(config, drink)) for drink in self._drinks}
        lengths: dict[int | None, int] = {each.id: len(self._missing(each.id, ())) for each in view.display}
        ready = [lacking[order] for order in {action.order for action in completions}]
        fresh = [*lengths.values()] if to_go > 1 and not view.min_ingredients else []
        if len(ready) < to_go and not fresh:
            return None
        # The Orders that are still in the deck are taken to be like the longest on display.
        missing = sum([*sorted(ready + fresh), *[max(fresh, default=0)] * to_go][:to_go])
        own = _likely_total(config, view.shops[self._seat.shop]) - view.missing_cost * missing
        best_rival = max(_likely_total(config, shop) + self._threat(shop, to_go) for shop in self._rivals())
        if own - best_rival <= _MARGIN * (to_go - 1):
            return None

        def cost(action: Complete) -> tuple[int, bool, float]:
            in_hand = any(card in self._hands for card in self._needs[action.order] or ())
            shortness = lengths.get(action.take, inf)
            next_order = shortness if view.missing_cost and to_go > 1 else -self._appeal(action.take)
            return lacking[action.order] * view.missing_cost, in_hand, next_order

        return min(completions, key=cost)

    def _threat(self, shop: Shop, actions: int) -> float:
        """What a rival may be expected to add while this bot takes that many actions."""
        held = sum(bool(card) for player in shop.players for card in self._view.seats[player].hands)
        looks, threat = held + (actions - 1) * len(shop.players) / 2, float(_HELD_VALUE * held)
        share = looks / (1 + len(self._view.spots))
        for drink in shop.orders:
            missing = self._missing(drink.order.id, _likely_cards(self._memory._config, drink))
            if 0 < len(missing) <= looks:
                gain = self._orders[drink.order.id].price - CARD_VALUE * len(drink.cards)
                threat += gain * prod(min(_KNOWN + share * self._left[card], 1) for card in missing)
        return threat

    def _appeal(self, take: int | None) -> float:
        """The Order that comes with Close Shop can get only the cards in hand."""
        if take is None or self._to_go() != 1:
            return super()._appeal(take)
        order = self._orders[take]
        fitting = match(order.recipe, [*filter(None, self._hands)], self._groups)[0]
        return tally(order.price, order.recipe, fitting, self._groups, 0).earned

    def _worth(self, order: int, recipe: Sequence[str]) -> float:
        """The price for each action, where one search turns up the commoner cards on the way."""
        known = Counter([*(self._memory._faces[spot] for spot in self._view.spots), *self._hands])
        claimed = Counter(card for needs in self._needs.values() for card in needs or ())
        waits = []
        for card in recipe:
            if known[card] <= claimed[card]:
                waits.append(known[None] / (1 + max(self._left[card] - known[card] - claimed[card] / 2, 0.5)))
            claimed[card] += 1
        looks = sum(wait / rank**1.5 for rank, wait in enumerate(sorted(waits, reverse=True), 1))
        return float(self._orders[order].price / (1 + 2 * len(recipe) + looks))

    def _search(self, wanted: list[str]) -> Action | None:
        """It fetches known cards only to finish an Order, since a search may turn up their like for free."""
        if self._seat.waiting or not wanted:
            return super()._search(wanted)
        at_hand = self._located.union(self._hands)
        ready = [card for needs in self._needs.values() if needs and at_hand >= {*needs} for card in needs]
        if fetched := [card for card in ready if card in wanted]:
            return super()._search(fetched)
        return self._explore(set(wanted) - self._located) or super()._search(wanted)

    def _explore(self, sought: set[str]) -> Action | None:
        """The unknown spot that is likeliest to have one of these cards."""
        faces, ruled_out, left = self._memory._faces, self._memory._ruled_out, self._left
        picks = [pick for pick in self._all(Pick) if faces[pick.spot] is None]
        if not picks or not sought:
            return None
        odds = {
            cards: sum(left[card] for card in sought if card not in cards)
            / max(len(self._view.spots) - sum(left[card] for card in cards), 1)
            for cards in {ruled_out[pick.spot] for pick in picks}
        }
        best = max(odds.values())
        return self._any([pick for pick in picks if odds[ruled_out[pick.spot]] == best])

    def _put_back(self) -> Action | None:
        """It keeps a scarce card that a rival needs, or else one that an Order on display needs."""
        put_backs = self._all(PutBack)
        if not put_backs or not self._patient or self._seat.waiting:
            return super()._put_back()
        theirs = {card for shop in self._rivals() for card in _likely_needs(self._memory._config, shop)}
        soon = {card for order in self._view.display for card in self._missing(order.id, ())}

        def use(action: PutBack) -> float:
            card = self._hands[action.hand]
            return (card in soon) + _SCARCE * (card in theirs) / max(self._left[card], 1)

        return min(put_backs, key=use)


def _likely_cards(config: Config, drink: Drink) -> list[str]:
    """The cards on an Order. Face-down ones are taken to be right, and the commonest of its recipe."""
    if not drink.order.delivery:
        return [*filter(None, drink.cards)]
    plan, recipe = config._plan, config.deck.orders[drink.order.id].recipe
    cards = [plan.groups.get(entry, [entry])[0] for entry in recipe]
    return sorted(cards, key=plan.copies.__getitem__, reverse=True)[: len(drink.cards)]


def _likely_missing(config: Config, drink: Drink) -> tuple[str, ...]:
    recipe = config.deck.orders[drink.order.id].recipe
    return match(recipe, _likely_cards(config, drink), config._plan.groups)[2]


def _likely_needs(config: Config, shop: Shop) -> set[str]:
    """The Ingredients that the shop would place if it found them."""
    entries = [entry for drink in shop.orders for entry in _likely_missing(config, drink)]
    return {card for entry in entries for card in config._plan.groups.get(entry, [entry])}


def _likely_total(config: Config, shop: Shop) -> int:
    total = CUSTOMER_VALUE * len(shop.served) + shop.awarded
    for drinks, cost in ((shop.pile, config.missing_cost), (shop.orders, 0)):
        for drink in drinks:
            order, cards = config.deck.orders[drink.order.id], _likely_cards(config, drink)
            total += tally(order.price, order.recipe, cards, config._plan.groups, cost).earned
    return total


def ruled_out(config: Config, view: View, events: Sequence[Event], before: BySpot) -> BySpot:
    """By spot, the cards that it probably is not: another player who needed them put it back."""
    after = list(before) or [()] * view.spot_count
    for event in events:
        if type(event) is Returned and event.player != view.player and not view.seats[event.player].waiting:
            needs = _likely_needs(config, view.shops[view.seats[event.player].shop])
            after[event.spot] = tuple(sorted(needs.union(after[event.spot])))
    return tuple(after)
