"""What a config implies, worked out once so that no step has to."""

from collections import Counter
from functools import lru_cache
from typing import Final

from attrs import frozen

from bubblegames.king._actions import Complete, Finish, Pick, Place, PutBack, Send
from bubblegames.king._cards import Customer, Deck
from bubblegames.king._places import Cup, Lobby
from bubblegames.king._table import Drink, Held, OrderCard, Score
from bubblegames.king._view import View

DISPLAY_SIZE: Final = 3
# There is a `Complete` for every pair of Orders, too many to make in advance for a larger deck.
_MOST_ORDERS_PAIRED: Final = 64


@frozen(kw_only=True, eq=False)
class Menu:
    """One player's ready-made actions, each indexed by its other fields in turn."""

    picks: tuple[Pick, ...]
    put_backs: tuple[PutBack, ...]
    places: tuple[tuple[Place, ...], ...]
    # Empty for a large deck. Each Order's row ends with `take=None`.
    completions: tuple[tuple[Complete, ...], ...]
    # By hand, to each opponent.
    sends: tuple[tuple[Send, ...], ...]
    finish: Finish


@frozen(kw_only=True, eq=False)
class Plan:
    """The rules' numbers for one config, and values that every game of it can share."""

    shop_of: tuple[int, ...]
    staff: tuple[tuple[int, ...], ...]
    hand_count: int
    active_count: int
    time_limit_ms: int | None
    orders_to_close: int | None
    empty_lobby: Lobby
    # The cards that are shuffled onto the spots; by name, how many of each, and the Picky Customers.
    spread: tuple[str, ...]
    copies: dict[str, int]
    customers: dict[str, Customer]
    # The Ingredients of each group, by its name.
    groups: dict[str, tuple[str, ...]]
    # By spot.
    spots: tuple[int, ...]
    card_backs: tuple[Held, ...]
    # By Order id: the card as it is seen in play, and with nothing on it as it is dealt, seen and scored.
    order_cards: tuple[OrderCard, ...]
    empty_cups: tuple[Cup, ...]
    fresh_drinks: tuple[Drink, ...]
    empty_drinks: tuple[Drink, ...]
    # By player.
    players: tuple[int, ...]
    menus: tuple[Menu, ...]

    def fits(self, view: View) -> bool:
        """Whether the view has this game's numbers of spots, seats and Orders."""
        orders = len(view.display) + view.deck_size + sum([len(s.orders) + len(s.pile) for s in view.shops])
        sizes = (len(self.spots), len(self.players), len(self.order_cards))
        return (view.spot_count, len(view.seats), orders) == sizes

    def wants(self, card: str) -> str | None:
        """The Ingredient that the card asks for, if it is a Picky Customer."""
        return self.customers[card].wants if card in self.customers else None


@lru_cache(maxsize=32)
def make_plan(
    deck: Deck, *, players: int, teams: bool, picky: bool, master: bool, ms: int | None, goal: int | None
) -> Plan:
    """The plan for a config's fields. `ms` and `goal` are its time limit and its Orders to close."""
    seats, solo = tuple(range(players)), players == 1
    team_size, hand_count, active_count, usual_goal = (2, 1, 3, 6) if teams else (1, 2, 2, 5)
    shop_of = tuple(player // team_size for player in seats)
    customers = {customer.name: customer for customer in deck.customers if picky}
    spread = (*customers, *(kind.name for kind in deck.ingredients for _ in range(kind.count)))
    spots, hands, ids = range(len(spread)), range(hand_count), range(len(deck.orders))
    faces = tuple(OrderCard(at, o.name, o.delivery, o.price, o.recipe) for at, o in enumerate(deck.orders))
    backs = (OrderCard(face.id, face.name, face.delivery, None, None) for face in faces)
    return Plan(
        shop_of=shop_of,
        staff=tuple(seats[first : first + team_size] for first in seats[::team_size]),
        hand_count=hand_count,
        active_count=active_count,
        time_limit_ms=ms or (5 * 60 * 1000 if solo else None),
        orders_to_close=goal or (None if solo else usual_goal),
        empty_lobby=Lobby(((),) * players, ((),) * (players // team_size), ()),
        spread=spread,
        copies=dict(Counter(spread)),
        customers=customers,
        groups={group.name: group.ingredients for group in deck.groups},
        spots=tuple(spots),
        card_backs=tuple(Held(spot, None, None) for spot in spots),
        order_cards=(seen := tuple(backs) if master else faces),
        empty_cups=tuple(Cup(order, ()) for order in ids),
        fresh_drinks=tuple(Drink(card, (), None) for card in seen),
        empty_drinks=tuple(Drink(face, (), Score(0, (), (), face.recipe or ())) for face in faces),
        players=seats,
        menus=tuple(_menu(player, shop_of, spots, hands, ids) for player in seats),
    )


def _menu(player: int, shop_of: tuple[int, ...], spots: range, hands: range, ids: range) -> Menu:
    paired = ids if len(ids) <= _MOST_ORDERS_PAIRED else ()
    opponents = [to for to, shop in enumerate(shop_of) if shop != shop_of[player]]
    return Menu(
        picks=tuple(Pick(player, spot) for spot in spots),
        put_backs=tuple(PutBack(player, hand) for hand in hands),
        places=tuple(tuple(Place(player, hand, order) for order in ids) for hand in hands),
        completions=tuple(tuple(Complete(player, order, take) for take in (*ids, None)) for order in paired),
        sends=tuple(tuple(Send(player, hand, to) for to in opponents) for hand in hands),
        finish=Finish(player),
    )
