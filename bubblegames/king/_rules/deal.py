"""A new game (K2, K11): what a setup fixes, then the rest from the seed."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import TypeVar

from bubblegames._core.checks.card_names import Box, CardNames
from bubblegames._core.checks.faults import Faults, require, require_seed
from bubblegames._core.rng import Rng
from bubblegames._core.text.quoting import shown
from bubblegames._core.values import while_unchanged
from bubblegames.king._cards import Customer
from bubblegames.king._config import DISPLAY_SIZE, Config
from bubblegames.king._places import Cup, Cups, Grip, Lobby
from bubblegames.king._rules.draft import Draft
from bubblegames.king._setup import DrinkSetup, Setup, SpotSetup
from bubblegames.king._state import MAKING, State

T = TypeVar("T")
Names = tuple[str, ...]
Queues = tuple[tuple[Customer, ...], ...]


def new(config: Config, /, *, seed: int, setup: Setup | None = None) -> State:
    """The game, dealt. `setup` fixes any part of the position, and the seed deals the rest.

    Raises `InvalidInput` with every fault of an impossible setup.
    """
    require("config", config, Config)
    if setup is not None:
        return _Dealer(config, setup).deal(seed)
    game = Draft(_empty_table(config))
    game._stock, rng = Rng(require_seed(seed), "king").shuffled(config._plan.spread)
    _deal_orders(game, rng, range(len(config.deck.orders)))
    return game.sealed()


@while_unchanged
def _empty_table(config: Config) -> State:
    plan = config._plan
    return State(
        config=config,
        phase=MAKING,
        time_left_ms=plan.time_limit_ms,
        reason=None,
        stock=(),
        hands=((None,) * plan.hand_count,) * config.players,
        active=((),) * len(plan.staff),
        piles=((),) * len(plan.staff),
        display=(),
        deck=(),
        lobby=Lobby(((),) * config.players, ((),) * len(plan.staff), ()),
    )


def _deal_orders(game: Draft, rng: Rng, orders: Iterable[int]) -> None:
    """Shuffle the Orders and fill up each shop, then the display. What is left goes under the deck."""
    config, plan, deck, dealt = game.config, game.config._plan, list(rng.shuffled(orders)[0]), []
    for cups in game._active:
        while deck and len(cups) < plan.active_count:
            cups += (plan.empty_cups[deck.pop(_next_for_team(config, deck, cups) if config.teams else 0)],)
        dealt.append(cups)
    gaps = DISPLAY_SIZE - len(game._display)
    game._active = tuple(dealt)
    game._display += tuple(deck[:gaps])
    game._deck += tuple(deck[gaps:])


def _next_for_team(config: Config, deck: list[int], cups: tuple[Cup, ...]) -> int:
    """Where the team's next card is: two regular Orders and one Delivery (K11), as far as a setup allows."""
    orders = config.deck.orders
    delivery = [orders[cup.order].delivery for cup in cups] == [False, False]
    return next((index for index, order in enumerate(deck) if orders[order].delivery == delivery), 0)


class _Dealer:
    """Takes the cards that a setup names out of the box, and notes whatever is impossible."""

    def __init__(self, config: Config, setup: Setup) -> None:
        self._faults = faults = Faults()
        require("setup", setup, Setup)
        self._setup: Setup = faults.well_typed(setup, Setup)
        self._config, self._plan, deck = config, config._plan, config.deck
        self._cards = Counter(self._plan.spread)
        self._orders = Box("Order", deck.orders, faults)
        ingredients = [kind.name for kind in deck.ingredients]
        customers = [customer.name for customer in deck.customers]
        self._ingredient_names = CardNames("ingredient", ingredients, faults)
        self._customer_names = CardNames("customer", customers, faults)
        self._card_names = CardNames("card", ingredients + customers, faults)

    def deal(self, seed: int) -> State:
        with self._faults.within(""):
            require_seed(seed)
        setup, plan, config, game = self._setup, self._plan, self._config, Draft(_empty_table(self._config))
        shops, most_completed = len(plan.staff), plan.orders_to_close and plan.orders_to_close - 1
        game._active = self._cups("orders", setup.orders, plan.active_count)
        game._piles = self._cups("piles", setup.piles, most_completed)
        self._check_length("display", setup.display, DISPLAY_SIZE, "Orders")
        game._display = self._orders.take_all("display", setup.display)
        game._deck = self._orders.take_all("deck", setup.deck)
        served = self._customers("served", setup.served, shops, "shops")
        for shop, customers in enumerate(served):
            for customer in customers:
                self._card(f"served[{shop}]", customer.wants, self._ingredient_names)
        waiting = self._customers("waiting", setup.waiting, config.players, "players")
        held, lying = self._held(), self._lying()
        self._check_waiting(waiting, {*+self._cards, *lying.values(), *chain(*held)})
        game._lobby, game.time_left_ms = Lobby(waiting, served, ()), self._clock()
        rest = self._orders.others(range(len(config.deck.orders)))
        self._check_supply(game, len(rest))
        self._faults.raise_any()

        cards, rng = Rng(seed, "king").shuffled(self._cards.elements())
        self._spread(game, cards, lying, held)
        _deal_orders(game, rng, rest)
        return game.sealed()

    def _check_length(self, path: str, items: Sequence[object], most: int | None, what: str) -> None:
        if most is not None and len(items) > most:
            self._faults.add(path, f"lists {len(items)} {what}, but this game can start with at most {most}")

    def _rows(self, field: str, rows: Sequence[tuple[T, ...]], count: int, what: str) -> list[tuple[T, ...]]:
        """Exactly one row a shop or a player."""
        self._check_length(field, rows, count, what)
        return [*rows, *[()] * count][:count]

    def _card(self, path: str, typed: str, names: CardNames) -> str | None:
        name = names.find(path, typed)
        if self._cards[name]:
            self._cards[name] -= 1
            return name
        if name in self._cards:
            count = self._plan.copies[name]
            self._faults.add(path, f"{shown(name)} is used more often than the deck has it ({count})")
        elif name:
            self._faults.add(path, f"{shown(name)} is a Picky Customer, and that variant is off")
        return None

    def _card_row(self, path: str, row: Names, names: CardNames) -> Names:
        return tuple(filter(None, [self._card(f"{path}[{at}]", name, names) for at, name in enumerate(row)]))

    def _cups(self, field: str, rows: tuple[tuple[str | DrinkSetup, ...], ...], most: int | None) -> Cups:
        shops = []
        for shop, row in enumerate(self._rows(field, rows, len(self._plan.staff), "shops")):
            self._check_length(f"{field}[{shop}]", row, most, "Orders")
            cups = [self._cup(f"{field}[{shop}][{index}]", drink) for index, drink in enumerate(row)]
            shops.append(tuple(filter(None, cups)))
        return tuple(shops)

    def _cup(self, path: str, drink: str | DrinkSetup) -> Cup | None:
        if isinstance(drink, str):
            order, cards = self._orders.take(path, drink), Names()
        else:
            order = self._orders.take(f"{path}.order", drink.order)
            cards = self._card_row(f"{path}.cards", drink.cards, self._ingredient_names)
        return None if order is None else Cup(order, cards)

    def _customers(self, field: str, rows: tuple[Names, ...], count: int, what: str) -> Queues:
        known = self._plan.customers
        return tuple(
            tuple(known[name] for name in self._card_row(f"{field}[{index}]", row, self._customer_names))
            for index, row in enumerate(self._rows(field, rows, count, what))
        )

    def _held(self) -> list[Names]:
        held = []
        for player, row in enumerate(self._rows("hands", self._setup.hands, self._config.players, "players")):
            self._check_length(f"hands[{player}]", row, self._plan.hand_count, "cards")
            held.append(self._card_row(f"hands[{player}]", row, self._card_names))
            customers = self._plan.customers.keys() & held[-1]
            self._check_length(f"hands[{player}]", list(customers), 1, "Picky Customers")
        return held

    def _lying(self) -> dict[int, str]:
        lying: dict[int, str] = {}
        spot = -1
        for index, entry in enumerate(self._setup.spots):
            path = f"spots[{index}]"
            spot, name = (entry.spot, entry.card) if isinstance(entry, SpotSetup) else (spot + 1, entry)
            if spot in lying:
                self._faults.add(path, f"spot {spot} already has a card")
            elif not 0 <= spot < len(self._plan.spots):
                self._faults.add(path, f"there is no spot {spot}; the last is {self._plan.spots[-1]}")
            lying[spot] = self._card(path, name, self._card_names) or name
        return lying

    def _check_waiting(self, waiting: Queues, loose: set[str]) -> None:
        for player, queue in enumerate(waiting):
            for customer in queue:
                if customer.wants not in loose:
                    name, card = shown(customer.name), shown(customer.wants)
                    self._faults.add(f"waiting[{player}]", f"{name} would have left: no {card} is to be had")

    def _check_supply(self, game: Draft, rest: int) -> None:
        """Orders run out in the deck first, then in the display, and last in the shops (K7)."""
        gaps = sum(self._plan.active_count - len(cups) for cups in game._active)
        if game._deck and rest < gaps + DISPLAY_SIZE - len(game._display):
            self._faults.add("deck", "leaves too few Orders to fill the shops and the display")
        if game._display and rest < gaps:
            self._faults.add("display", "leaves too few Orders to fill the shops")
        if not (rest or any(game._active)):
            self._faults.add("piles", "no shop is left with an active Order, so the game would be over")

    def _clock(self) -> int | None:
        time_left_ms = self._setup.time_left_ms
        if time_left_ms is None:
            return self._plan.time_limit_ms
        if self._plan.time_limit_ms is None:
            self._faults.add("time_left_ms", "this game has no clock; set time_limit_ms in its config")
        else:
            self._faults.between("time_left_ms", time_left_ms, 1, self._plan.time_limit_ms)
        return time_left_ms

    def _spread(self, game: Draft, cards: Sequence[str], lying: dict[int, str], held: list[Names]) -> None:
        """The seed's cards take the lowest free spots, and held cards came from the next."""
        free = iter([spot for spot in self._plan.spots if spot not in lying])
        lying = lying | dict(zip(islice(free, len(cards)), cards, strict=True))
        game._stock = tuple(map(lying.get, self._plan.spots))
        for player, row in enumerate(held):
            for hand, card in enumerate(row):
                game.hold(player, hand, Grip(next(free), card))
