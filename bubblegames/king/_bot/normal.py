"""A quick, sensible player with a memory, and a beginner who plays the same way with mistakes."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Final, TypeVar

import attrs

from bubblegames._core.drafts import Draftable
from bubblegames._core.rng import Rng, by_kind
from bubblegames._core.skills import Skill
from bubblegames._core.values import while_unchanged
from bubblegames.king._actions import Action, Complete, Finish, Pick, Place, PutBack, Send, Serve
from bubblegames.king._config import Config, Plan
from bubblegames.king._rules.outcome import match
from bubblegames.king._state import CLOSING
from bubblegames.king._table import Drink
from bubblegames.king._view import Shop, View

T = TypeVar("T")
Delivered = tuple[tuple[int, str | None], ...]

# How many times over the bot will search the spots in vain before it settles for what it has.
_PATIENCE: Final = 3
_CHANCES: Final = 1_000_000
# The easy bot's chance of overlooking that a card suits an Order other than the fullest one,
_OVERLOOKS: Final = 0.5
# and of adding a second copy of a card to a Delivery, unsure whether the first went in.
_DOUBLES: Final = 0.15


@attrs.define
class Memory(Draftable):
    """What a bot knows. A card always goes back to its own spot, so this may be lost but is never wrong."""

    _config: Config = attrs.field(repr=False)
    _forget: float
    # By spot: the card that belongs there.
    _faces: tuple[str | None, ...] = attrs.field(repr=False)
    # Each card that it has put on a Delivery, after the Order's id. None is one that it has forgotten.
    _delivered: Delivered = attrs.field(repr=False)
    # Its hands at its last action, since a face-down `Placed` does not say what the card was.
    _hands: tuple[str | None, ...] = attrs.field(repr=False)
    # How many cards it has put back since it last got anywhere.
    _misses: int = attrs.field(repr=False)
    # By spot: the cards that it probably is not. Only the hard bot keeps track.
    _ruled_out: tuple[tuple[str, ...], ...] = attrs.field(default=(), kw_only=True, repr=False)
    _skill: Skill = attrs.field(kw_only=True, repr=False)


def happens(probability: float, rng: Rng) -> tuple[bool, Rng]:
    draw, rng = rng.below(_CHANCES) if probability else (0, rng)
    return draw < probability * _CHANCES, rng


@while_unchanged
def _cards_left(shops: tuple[Shop, ...], plan: Plan, delivered: Delivered) -> dict[str | None, int]:
    """How many of each card are, for all that the bot knows, still on a spot or in a hand."""
    left = defaultdict[str | None, int](int, plan.copies.items())
    used = [card for shop in shops for drink in shop.orders + shop.pile for card in drink.cards]
    used += [customer.wants for shop in shops for customer in shop.served]
    for card in used + [card for _, card in delivered]:
        left[card] -= 1
    return left


@lru_cache(maxsize=1024)
def _lacking(plan: Plan, recipe: tuple[str, ...], cards: tuple[str | None, ...]) -> tuple[str, ...]:
    return match(recipe, [*filter(None, cards)], plan.groups)[2]


class Normal:
    """One decision."""

    def __init__(self, memory: Memory, view: View, player: int, legal: Sequence[Action], rng: Rng) -> None:
        self._memory, self._view, self._legal, self._rng = memory, view, legal, rng
        self._orders, self._hands, faces = memory._config.deck.orders, memory._hands, memory._faces
        self._groups = memory._config._plan.groups
        self._seat = view.seats[player]
        self._drinks = view.shops[self._seat.shop].orders
        self._kinds: dict[type, list[Any]] = by_kind(legal)
        self._located = {faces[spot] for spot in view.spots}
        self._unknown = None in self._located or any(
            held and held.card is None for seat in view.seats for held in seat.hands
        )
        self._patient = memory._misses <= _PATIENCE * len(view.spots)
        self._left = _cards_left(view.shops, memory._config._plan, memory._delivered)
        self._needs = {drink.order.id: self._sought_for(drink) for drink in self._drinks}

    def choice(self) -> Action:
        """The first of these that offers an action. Filling both hands pays if the shop closes early."""
        action = self._send() or next(iter(self._all(Serve)), None)
        if self._seat.waiting:
            wanted = [customer.wants for customer in self._seat.waiting]
            action = action or self._search(wanted) or self._finish() or self._put_back()
        else:
            action = action or self._complete() or self._search(self._shortfall()) or self._place()
            action = action or self._finish() or self._pad() or self._put_back() or self._any(self._all(Pick))
        return action or self._rng.choice(self._legal)[0]

    def _all(self, kind: type[T]) -> list[T]:
        """The legal actions of one kind."""
        return self._kinds.get(kind, [])

    def _is_to_be_had(self, card: str) -> bool:
        if card in self._located or card in self._hands:
            return True
        return self._unknown and self._patient and self._left[card] > 0

    def _sought_for(self, drink: Drink) -> list[str] | None:
        """The cards worth finding for an Order. None is a Delivery that is best left to the teammate."""
        cards = drink.cards
        if drink.order.delivery:
            own = tuple([card for order, card in self._memory._delivered if order == drink.order.id])
            if self._memory._config.teams and self._patient and len(cards) > len(own):
                return None
            cards = own + (None,) * (len(cards) - len(own))
        missing = self._missing(drink.order.id, cards)
        # A card that it cannot name is taken to be a right one.
        return [*filter(self._is_to_be_had, missing)] if len(missing) > cards.count(None) else []

    def _missing(self, order: int, cards: Sequence[str | None]) -> Sequence[str]:
        """What the recipe needs beyond these cards. For a group, that is the member nearest to hand."""
        missing = _lacking(self._memory._config._plan, self._orders[order].recipe, tuple(cards))
        if not self._groups:
            return missing
        return [max(self._groups.get(entry, [entry]), key=self._nearness) for entry in missing]

    def _nearness(self, card: str) -> tuple[bool, bool, int]:
        return card in self._hands, card in self._located, self._left[card]

    def _shortfall(self) -> list[str]:
        """The cards that its Orders need beyond those in its hands; none while it can finish an Order."""
        wanted = [card for needs in self._needs.values() for card in needs or ()]
        for card in self._hands:
            if card in wanted:
                wanted.remove(card)
        finishing = any([card] in self._needs.values() for card in self._hands)
        return [] if finishing else wanted

    def _send(self) -> Action | None:
        """The customer goes to whoever is nearest to closing the shop."""
        if not (sends := self._all(Send)):
            return None
        completed = [self._view.shops[seat.shop].completed for seat in self._view.seats]
        most = max(completed[send.to] for send in sends)
        return self._any([send for send in sends if completed[send.to] == most])

    def _finish(self) -> Action | None:
        return next(iter(self._all(Finish)), None) if self._view.phase is CLOSING else None

    def _complete(self) -> Action | None:
        """An Order is done when there is nothing more to find for it."""
        if [] not in self._needs.values():
            return None
        done = [action for action in self._all(Complete) if self._needs[action.order] == []]
        return max(done, key=lambda action: self._appeal(action.take), default=None)

    def _appeal(self, take: int | None) -> float:
        """Roughly what a new Order pays for each action spent on it."""
        if take is None:
            return 0
        recipe = self._missing(take, ())
        if len(recipe) < self._view.min_ingredients or not all(map(self._is_to_be_had, recipe)):
            return -1
        return self._worth(take, recipe)

    def _worth(self, order: int, recipe: Sequence[str]) -> float:
        spots, located = len(self._view.spots), self._located
        looks = sum(1 if card in located else 1 + spots / 3 / max(self._left[card], 1) for card in recipe)
        return self._orders[order].price / (1 + 2 * looks)

    def _search(self, wanted: list[str]) -> Action | None:
        """A spot where it knows a wanted card to be, or else one that it does not know."""
        if not wanted or Pick not in self._kinds:
            return None
        faces, sought = self._memory._faces, self._located.intersection(wanted) or {None}
        return self._any([pick for pick in self._all(Pick) if faces[pick.spot] in sought])

    def _place(self) -> Action | None:
        """A needed card goes to the Order that is nearest to being done."""
        needs, hands = self._needs, self._hands
        fitting = [place for place in self._all(Place) if hands[place.hand] in (needs[place.order] or ())]
        return min(fitting, key=lambda place: len(needs[place.order] or ())) if fitting else None

    def _pad(self) -> Action | None:
        """With nothing left to find, any card will do to bring the cheapest Order up to `min_ingredients`."""
        if any(self._needs.values()) or [] not in self._needs.values():
            return None
        done = [order for order, needs in self._needs.items() if needs == []]
        cheapest = min(done, key=lambda order: self._orders[order].price)
        return next((place for place in self._all(Place) if place.order == cheapest), None)

    def _put_back(self) -> Action | None:
        """Either card, so that it never sits for ever on one that somebody else must have."""
        return self._any(self._all(PutBack))

    def _any(self, items: Sequence[T]) -> T | None:
        if not items:
            return None
        item, self._rng = self._rng.choice(items)
        return item

    def _chance(self, probability: float) -> bool:
        happened, self._rng = happens(probability, self._rng)
        return happened


class Easy(Normal):
    """The normal bot's plan, with a person's mistakes."""

    def choice(self) -> Action:
        started = [drink for drink in self._drinks if self._needs[drink.order.id]]
        if started and self._chance(_OVERLOOKS):
            fullest = max(started, key=lambda drink: len(drink.cards))
            self._needs |= {drink.order.id: None for drink in started if drink is not fullest}
        return super().choice()

    def _worth(self, order: int, recipe: Sequence[str]) -> float:
        """The price, however long the search may be."""
        return self._orders[order].price

    def _put_back(self) -> Action | None:
        places = self._all(Place)
        again = [each for each in places if (each.order, self._hands[each.hand]) in self._memory._delivered]
        if again and self._chance(_DOUBLES):
            return again[0]
        return super()._put_back()
