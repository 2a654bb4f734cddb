"""What a config implies, worked out once so that no step has to."""

from typing import TYPE_CHECKING, Final

from bubblegames._core.values import frozen
from bubblegames.king._cards import Customer
from bubblegames.king._menu import Menu, make_menu
from bubblegames.king._places import Cup, Hands, Lobby
from bubblegames.king._rules.scoring import tally
from bubblegames.king._table import Drink, Held, OrderCard

if TYPE_CHECKING:
    from bubblegames.king._config import Config

DISPLAY_SIZE: Final = 3
_SOLO_MS: Final = 5 * 60 * 1000


@frozen(kw_only=True, eq=False)
class Plan:
    """The rules' numbers for one config, and values that every game of it can share."""

    shop_of: tuple[int, ...]
    staff: tuple[tuple[int, ...], ...]
    hand_count: int
    active_count: int
    time_limit_ms: int | None
    orders_to_close: int | None
    empty_hands: Hands
    empty_lobby: Lobby
    # The cards that are shuffled onto the spots, and the Picky Customers among them.
    spread: tuple[str, ...]
    customers: tuple[Customer, ...]
    customer_names: frozenset[str]
    # By spot.
    spots: tuple[int, ...]
    card_backs: tuple[Held, ...]
    # By Order id: the card as it is seen in play, as it is dealt, and as it is scored with nothing on it.
    order_cards: tuple[OrderCard, ...]
    empty_cups: tuple[Cup, ...]
    empty_drinks: tuple[Drink, ...]
    # By player.
    players: tuple[int, ...]
    menus: tuple[Menu, ...]

    def customer(self, card: str) -> Customer:
        return self.customers[self.spread.index(card)]

    def wants(self, card: str) -> str | None:
        """The Ingredient that the card asks for, if it is a Picky Customer."""
        return self.customer(card).wants if card in self.customer_names else None


def make_plan(config: "Config") -> Plan:
    deck, solo = config.deck, config.players == 1
    players = tuple(range(config.players))
    team_size, hand_count, active_count, orders_to_close = (2, 1, 3, 6) if config.teams else (1, 2, 2, 5)
    shop_of = tuple(player // team_size for player in players)
    customers = deck.customers if config.picky else ()
    # Customers come first, so that a customer's place in the spread is its place among the customers.
    spread = (
        *(customer.name for customer in customers),
        *(kind.name for kind in deck.ingredients for _ in range(kind.count)),
    )
    spots, hands, ids = range(len(spread)), range(hand_count), range(len(deck.orders))
    faces = tuple(
        OrderCard(index, order.name, order.delivery, order.price, order.recipe)
        for index, order in enumerate(deck.orders)
    )
    backs = (OrderCard(face.id, face.name, face.delivery, None, None) for face in faces)
    return Plan(
        shop_of=shop_of,
        staff=tuple(players[first : first + team_size] for first in players[::team_size]),
        hand_count=hand_count,
        active_count=active_count,
        time_limit_ms=config.time_limit_ms or (_SOLO_MS if solo else None),
        orders_to_close=config.orders_to_close or (None if solo else orders_to_close),
        empty_hands=((None,) * hand_count,) * config.players,
        empty_lobby=Lobby(((),) * config.players, ((),) * (config.players // team_size), ()),
        spread=spread,
        customers=customers,
        customer_names=frozenset(customer.name for customer in customers),
        spots=tuple(spots),
        card_backs=tuple(Held(spot, None, None) for spot in spots),
        order_cards=tuple(backs) if config.master else faces,
        empty_cups=tuple(Cup(order, ()) for order in ids),
        empty_drinks=tuple(
            Drink(faces[index], (), tally(order.price, order.recipe, ()))
            for index, order in enumerate(deck.orders)
        ),
        players=players,
        menus=tuple(
            make_menu(player, [to for to in players if shop_of[to] != shop_of[player]], spots, hands, ids)
            for player in players
        ),
    )
