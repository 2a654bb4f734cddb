"""A state that fits a view, with all that the viewer cannot see dealt afresh."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from bubblegames._core.checks.faults import require
from bubblegames._core.errors import InvalidInput, foreign_view
from bubblegames._core.rng import Rng
from bubblegames.king._config import Config
from bubblegames.king._places import Cup, Grip, Lobby
from bubblegames.king._rules.validate import check_meaning
from bubblegames.king._sight.view import view as view_of
from bubblegames.king._state import MAKING, State
from bubblegames.king._table import Drink
from bubblegames.king._view import View


def resample(config: Config, view: View, /, *, seed: int) -> State:
    """A random state that fits the view. Raises `InvalidInput` if no game of this config has that view."""
    require("config", config, Config)
    require("view", view, View)
    rng = Rng(seed, "king resample")
    try:
        state = _guess(config, view, rng)
        check_meaning(state)
        if view_of(state, view.player) == view:
            return state
    except (InvalidInput, LookupError, TypeError, AttributeError):
        pass  # The guess takes the view on trust, so each of these means the same.
    raise foreign_view()


def _guess(config: Config, view: View, rng: Rng) -> State:
    drinks = [drink for shop in view.shops for drink in shop.orders + shop.pile]
    unseen = _unseen_cards(config, view, drinks)
    customers = [name for name in config._plan.customers if unseen.pop(name)]
    face_down, ingredients, rng = _split(view, unseen, sum(drink.cards.count(None) for drink in drinks), rng)
    faces, rng = _spread(view, ingredients, customers, rng)

    lying, hidden = set(view.spots), iter(face_down)
    hands = tuple(
        tuple(Grip(held.spot, held.card or faces[held.spot]) if held else None for held in seat.hands)
        for seat in view.seats
    )
    display = tuple(order.id for order in view.display)
    dealt = {*display, *(drink.order.id for drink in drinks)}
    waiting, served = tuple(seat.waiting for seat in view.seats), tuple(shop.served for shop in view.shops)
    awarded = tuple(shop.awarded for shop in view.shops)
    return State(
        config=config,
        phase=view.phase,
        time_left_ms=view.time_left_ms,
        reason=view.reason,
        stock=tuple([faces[spot] if spot in lying else None for spot in config._plan.spots]),
        hands=hands,
        # A scored pile ends with the Orders that were still active.
        active=tuple(_cups(shop.orders + shop.pile[shop.completed :], hidden) for shop in view.shops),
        piles=tuple(_cups(shop.pile[: shop.completed], hidden) for shop in view.shops),
        display=display,
        deck=rng.shuffled(order.id for order in config._plan.order_cards if order.id not in dealt)[0],
        lobby=Lobby(waiting, served, view.departed),
        awarded=awarded if any(awarded) else (),
    )


def _unseen_cards(config: Config, view: View, drinks: list[Drink]) -> Counter[str]:
    served = [customer for shop in view.shops for customer in shop.served]
    sent = chain(served, view.departed, *(seat.waiting for seat in view.seats))
    unseen = Counter(config._plan.spread)
    unseen.subtract(card for drink in drinks for card in drink.cards if card)
    unseen.subtract(_cards_in_sight(view))
    unseen.subtract(customer.name for customer in sent)
    unseen.subtract(customer.wants for customer in served)
    return unseen


def _cards_in_sight(view: View) -> list[str]:
    return [held.card for seat in view.seats for held in seat.hands if held and held.card]


def _split(view: View, unseen: Counter[str], count: int, rng: Rng) -> tuple[tuple[str, ...], list[str], Rng]:
    """The `count` unseen Ingredients that lie on Deliveries, and those on spots or in hands.

    What a waiting customer asks for is still to be had, and what a departed one asked for is not (K12).
    """
    wanted = {customer.wants for seat in view.seats for customer in seat.waiting}
    kept = sorted(wanted.difference(_cards_in_sight(view)))
    unseen.subtract(kept)
    run_out = {customer.wants for customer in view.departed}
    buried = [card for card in unseen.elements() if card in run_out]
    others, rng = rng.shuffled([card for card in unseen.elements() if card not in run_out])
    room = count - len(buried)
    face_down, rng = rng.shuffled([*buried, *others[:room]])
    return face_down, [*kept, *others[room:]], rng


def _spread(view: View, ingredients: list[str], customers: list[str], rng: Rng) -> tuple[dict[int, str], Rng]:
    """The face of each card on a spot or in another player's hand, by its spot.

    A player holds at most one customer, and none after Close Shop (K12).
    """
    open_to_customers, others = list(view.spots), list[int]()
    for seat in view.seats:
        spots, rng = rng.shuffled(held.spot for held in seat.hands if held and held.card is None)
        room = 1 if view.phase is MAKING else 0
        open_to_customers += spots[:room]
        others += spots[room:]
    # Customers take the first of these places, so each is as likely as the next to get one.
    places, rng = rng.shuffled(open_to_customers) if customers else (tuple(open_to_customers), rng)
    cards, rng = rng.shuffled(ingredients)
    return dict(zip([*places, *others], [*customers, *cards], strict=False)), rng


def _cups(drinks: tuple[Drink, ...], hidden: Iterator[str]) -> tuple[Cup, ...]:
    return tuple(
        Cup(drink.order.id, tuple([card or next(hidden, "") for card in drink.cards])) for drink in drinks
    )
