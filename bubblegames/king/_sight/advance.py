"""A view, one event later. This only records what the event says."""

from contextlib import suppress
from typing import Any, TypeVar, assert_never

from attrs import asdict, evolve

from bubblegames._core.checks.faults import require, require_typed_event
from bubblegames._core.errors import invalid
from bubblegames._core.limits import DAY_MS
from bubblegames._core.values import replaced
from bubblegames.king import _events as events
from bubblegames.king._cards import Customer
from bubblegames.king._config import DISPLAY_SIZE
from bubblegames.king._events import Event
from bubblegames.king._table import Drink, Held, Phase
from bubblegames.king._view import Shop, View

T = TypeVar("T")


def advance(view: View, event: Event, /) -> View:
    """The view one redacted event later. Raises `InvalidInput` if the event cannot follow that view."""
    require("view", view, View)
    require_typed_event(event, Event)
    with suppress(IndexError, ValueError):
        if _is_on_the_table(view, event) and (after := _after(view, event)).deck_size >= 0:
            return after
    raise invalid("event", f"this {type(event).__name__} does not follow from the view")


def _is_on_the_table(view: View, event: Event) -> bool:
    """Whether the table has every seat, shop and spot that the event names."""
    seats, fields = len(view.seats), asdict(event, recurse=False)
    sizes = {"player": seats, "to": seats, "shop": len(view.shops), "spot": view.spot_count}
    sizes |= {"hand": 2, "position": DISPLAY_SIZE, "time_left_ms": DAY_MS + 1}
    if isinstance(event, events.GameEnded):
        named = {*event.outcome.winners, *event.owes_drink}
        return len(event.outcome.scores) == seats and named <= {*range(seats)}
    if isinstance(event, events.Returned) and event.spot in view.spots:
        return False
    return all(0 <= (fields.get(name) or 0) < size for name, size in sizes.items())


def _after(view: View, event: Event) -> View:
    match event:
        case events.Picked(player, hand, spot, card, wants):
            view = _with_hand(view, player, hand, Held(spot, card, wants))
            return evolve(view, spots=_without(view.spots, spot))
        case events.Returned(player, hand, spot):
            return evolve(_with_hand(view, player, hand, None), spots=tuple(sorted((*view.spots, spot))))
        case events.Placed():
            return _placed(view, event)
        case events.Completed():
            return _completed(view, event)
        case events.OrderTaken():
            return _order_taken(view, event)
        case events.DisplayRefilled(order, position):
            display = _inserted(view.display, position, order)
            return evolve(view, display=display, deck_size=view.deck_size - 1)
        case events.CustomerSent(player, hand, to, customer):
            view = _with_waiting(view, to, (*view.seats[to].waiting, customer))
            return _with_hand(view, player, hand, None)
        case events.CustomerServed(player, hand, shop, customer):
            view = _with_waiting(view, player, _without(view.seats[player].waiting, customer))
            view = _with_shop(view, shop, served=(*view.shops[shop].served, customer))
            return _with_hand(view, player, hand, None)
        case events.CustomerLeft(player, customer):
            view = _with_waiting(view, player, _without(view.seats[player].waiting, customer))
            return evolve(view, departed=(*view.departed, customer))
        case events.Awarded(shop=shop, dollars=dollars):
            return _with_shop(view, shop, awarded=view.shops[shop].awarded + dollars)
        case events.TimePassed() | events.ClockChanged():
            return evolve(view, time_left_ms=event.time_left_ms)
        case events.ShopClosed(reason):
            return evolve(view, phase=Phase.CLOSING, reason=reason)
        case events.Finished():
            return view
        case events.ShopScored(shop, pile, total):
            return _with_shop(view, shop, orders=(), pile=pile, total=total)
        case events.GameEnded(outcome, owes_drink, rating):
            return evolve(view, phase=Phase.OVER, outcome=outcome, owes_drink=owes_drink, rating=rating)
        case _:
            assert_never(event)


def _placed(view: View, event: events.Placed) -> View:
    shop = view.shops[event.shop]
    position = _position(shop, event.order)
    drink = evolve(shop.orders[position], cards=(*shop.orders[position].cards, event.card))
    view = _with_shop(view, event.shop, orders=replaced(shop.orders, position, drink))
    return _with_hand(view, event.player, event.hand, None)


def _completed(view: View, event: events.Completed) -> View:
    shop = view.shops[event.shop]
    drink = shop.orders[_position(shop, event.order)]
    orders, pile = _without(shop.orders, drink), (*shop.pile, drink)
    return _with_shop(view, event.shop, orders=orders, pile=pile, completed=len(pile))


def _order_taken(view: View, event: events.OrderTaken) -> View:
    orders = _inserted(view.shops[event.shop].orders, event.position, Drink(event.order, (), None))
    view = _with_shop(view, event.shop, orders=orders)
    if event.from_display:
        return evolve(view, display=_without(view.display, event.order))
    return evolve(view, deck_size=view.deck_size - 1)


def _position(shop: Shop, order: int) -> int:
    return [drink.order.id for drink in shop.orders].index(order)


def _with_hand(view: View, player: int, hand: int, held: Held | None) -> View:
    seat = evolve(view.seats[player], hands=replaced(view.seats[player].hands, hand, held))
    return evolve(view, seats=replaced(view.seats, player, seat))


def _with_waiting(view: View, player: int, waiting: tuple[Customer, ...]) -> View:
    return evolve(view, seats=replaced(view.seats, player, evolve(view.seats[player], waiting=waiting)))


def _with_shop(view: View, number: int, **changes: Any) -> View:
    return evolve(view, shops=replaced(view.shops, number, evolve(view.shops[number], **changes)))


def _inserted(items: tuple[T, ...], position: int, item: T) -> tuple[T, ...]:
    return (*items[:position], item, *items[position:])


def _without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    position = items.index(item)
    return items[:position] + items[position + 1 :]
