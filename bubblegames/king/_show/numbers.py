"""The game as numbers, for learning: a fixed list of actions, and a view as a flat array."""

from array import array
from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from bubblegames._core.checks.faults import require, require_player
from bubblegames._core.errors import foreign_view, invalid
from bubblegames.king._actions import Action, Finish, Send, Serve
from bubblegames.king._config import Config, Plan
from bubblegames.king._rules.outcome import match
from bubblegames.king._sight.view import scores
from bubblegames.king._state import CLOSING, MAKING
from bubblegames.king._view import View

_MOST_ACTIONS: Final = 100_000
# A count of cards, or a sum of dollars, is written as n / (|n| + this), which stays between -1 and 1.
_CARDS, _DOLLARS = 2, 100


def all_actions(config: Config, player: int, /) -> tuple[Action, ...]:
    """Every action that can be legal for the player, in one order for all seats: that of `legal_actions`.

    A customer's targets are counted from the player's seat. Raises `InvalidInput` above 100,000 actions,
    which takes a deck of about 300 Orders.
    """
    require("config", config, Config)
    player = require_player(player, config.players)
    plan, ids = config._plan, range(len(config.deck.orders))
    actions: list[Action] = [*plan.picks[player]]
    seats = plan.players[player:] + plan.players[:player]
    opponents = [to for to in seats if plan.shop_of[to] != plan.shop_of[player]]
    for hand in range(plan.hand_count):
        actions += [plan.put_backs[player][hand], *plan.places[player][hand]]
        if config.picky:
            actions += [Serve(player, hand), *(Send(player, hand, to) for to in opponents)]
    if (count := len(actions) + len(ids) ** 2 + 1) > _MOST_ACTIONS:
        raise invalid("config", f"this game has {count:,} actions; the limit is {_MOST_ACTIONS:,}")
    actions += [
        plan.completions[player][order][take] for order in ids for take in (*ids, None) if take != order
    ]
    return (*actions, Finish(player))


class _Layout:
    """Where each block of the array starts. `docs/learning.md` has the table."""

    def __init__(self, plan: Plan) -> None:
        self.kinds = {card: index for index, card in enumerate(plan.copies)}
        self.entries = self.kinds | {group: len(self.kinds) + at for at, group in enumerate(plan.groups)}
        players, shops, kinds = len(plan.players), len(plan.staff), len(self.kinds)
        self.per_order = 2 + 2 * shops + plan.hand_count
        self.per_drink = 2 + len(self.entries) + kinds
        self.scores = 4
        self.spots = self.scores + 2 * shops
        self.hands = self.spots + len(plan.spots)
        self.held = self.hands + players * plan.hand_count
        self.customers = self.held + plan.hand_count * kinds
        self.orders = self.customers + len(plan.customers) * (players + 1)
        self.drinks = self.orders + len(plan.order_cards) * self.per_order
        self.rows = tuple(range(self.orders, self.drinks, self.per_order))
        self.used = self.drinks + shops * plan.active_count * self.per_drink
        # Most spots have their card for most of a game, so it is quicker to mark those that do not.
        self.all_spots = frozenset(plan.spots)
        self.start = array("f", bytes(4 * (self.used + kinds)))
        self.start[self.spots : self.hands] = array("f", [1.0] * len(plan.spots))
        # The other seats follow the player's own, a teammate first.
        self.seats = [
            sorted(plan.players, key=lambda seat: (seat != me, (plan.shop_of[seat] - mine) % shops))
            for me, mine in enumerate(plan.shop_of)
        ]


_layout = lru_cache(maxsize=32)(_Layout)


def encode(config: Config, view: View, player: int, /) -> "array[float]":
    """The view as numbers from -1 to 1, with seats and shops counted from the player's own.

    The length depends only on the config.
    """
    require("config", config, Config)
    require("view", view, View)
    player, plan = require_player(player, config.players), config._plan
    at = _layout(plan)
    numbers = at.start[:]
    try:
        if plan.fits(view):
            _write_table(numbers, at, plan, view)
            _write_seats(numbers, at, plan, view, player)
            _write_shops(numbers, at, plan, view, player)
            return numbers
    except LookupError:
        pass  # A card or an Order that this deck lacks.
    raise foreign_view()


def _write_table(numbers: "array[float]", at: _Layout, plan: Plan, view: View) -> None:
    numbers[0], numbers[1] = view.phase is MAKING, view.phase is CLOSING
    numbers[2] = min((view.time_left_ms or 0) / (plan.time_limit_ms or 1), 1)
    numbers[3] = view.deck_size / len(plan.order_cards)
    for spot in at.all_spots.difference(view.spots):
        numbers[at.spots + spot] = 0.0
    for order in view.display:
        numbers[at.rows[order.id]] = 1.0


def _write_seats(numbers: "array[float]", at: _Layout, plan: Plan, view: View, player: int) -> None:
    places = len(plan.players) + 1
    for turn, seat in enumerate(at.seats[player]):
        for hand, held in enumerate(view.seats[seat].hands):
            if held:
                numbers[at.hands + turn * plan.hand_count + hand] = 1.0
                if held.card and seat == player:
                    numbers[at.held + hand * len(at.kinds) + at.kinds[held.card]] = 1.0
        for customer in view.seats[seat].waiting:
            numbers[at.customers + at.kinds[customer.name] * places + turn] = 1.0
    for customer in sum((shop.served for shop in view.shops), view.departed):
        numbers[at.customers + at.kinds[customer.name] * places + places - 1] = 1.0


def _write_shops(numbers: "array[float]", at: _Layout, plan: Plan, view: View, player: int) -> None:
    dollars, shops, hands = scores(view), len(view.shops), view.seats[player].hands
    for number, shop in enumerate(view.shops):
        turn, earned = (number - plan.shop_of[player]) % shops, dollars[shop.players[0]]
        numbers[at.scores + 2 * turn] = earned / (abs(earned) + _DOLLARS)
        numbers[at.scores + 2 * turn + 1] = shop.completed / (plan.orders_to_close or len(plan.order_cards))
        for drink in shop.pile:
            numbers[at.rows[drink.order.id] + 1 + shops + turn] = 1.0
            _count(numbers, at.used, at.kinds, drink.cards)
        for position, drink in enumerate(shop.orders):
            order, cards, recipe = drink.order, drink.cards, drink.order.recipe or ()
            row = at.rows[order.id]
            numbers[row + 1 + turn] = 1.0
            if cards and recipe:
                numbers[row + 1 + 2 * shops] = min(len(cards) / len(recipe), 1)
            first = at.drinks + (turn * plan.active_count + position) * at.per_drink
            numbers[first : first + at.per_drink] = _drink(at, order.price or 0, recipe, cards)
            if turn == 0:
                for hand, held in enumerate(hands):
                    if held and held.card and _is_called_for(held.card, recipe, cards, plan):
                        numbers[row + 2 + 2 * shops + hand] = 1.0


@lru_cache(maxsize=1024)
def _drink(at: _Layout, price: int, recipe: tuple[str, ...], cards: tuple[str | None, ...]) -> "array[float]":
    """An active Order's block, which stays the same for many moves."""
    numbers = array("f", bytes(4 * at.per_drink))
    numbers[0], numbers[1] = price / (price + _DOLLARS), len(cards) / (len(cards) + _CARDS)
    _count(numbers, 2, at.entries, recipe)
    _count(numbers, 2 + len(at.entries), at.kinds, cards)
    return numbers


def _count(numbers: "array[float]", first: int, index: dict[str, int], cards: Sequence[str | None]) -> None:
    """Each card takes its kind's number half of the way to 1."""
    for card in cards:
        if card:
            place = first + index[card]
            numbers[place] = (numbers[place] + 1) / 2


def _is_called_for(card: str, recipe: tuple[str, ...], cards: tuple[str | None, ...], plan: Plan) -> bool:
    """Whether the recipe has room for the card, beside those that lie face-up."""
    if not plan.groups:
        return recipe.count(card) > cards.count(card)
    seen = [*filter(None, cards)]
    return len(match(recipe, [*seen, card], plan.groups)[0]) > len(match(recipe, seen, plan.groups)[0])
