"""A view, one event later. This only records what the event says."""

from contextlib import suppress
from typing import Any, TypeVar, assert_never

from attrs import evolve

from bubblegames._core.checks.faults import require, require_typed_event
from bubblegames._core.errors import misfit
from bubblegames._core.limits import DAY_MS
from bubblegames._core.values import replaced
from bubblegames.king import _events as events
from bubblegames.king._cards import Customer
from bubblegames.king._config import DISPLAY_SIZE
from bubblegames.king._events import EVENTS, Event
from bubblegames.king._table import Drink, Held, Phase
from bubblegames.king._view import Seat, View, ViewDraft

T = TypeVar("T")


def advance(view: View, event: Event, /) -> View:
    """The view one redacted event later. Raises `InvalidInput` if the event cannot follow that view."""
    require("view", view, View)
    require_typed_event(event, EVENTS)
    with suppress(IndexError, ValueError):
        if _is_on_the_table(view, event):
            _record(after := ViewDraft(view), event)
            if after.deck_size >= 0:
                return after.sealed()
    raise misfit(event)


def _is_on_the_table(view: View, event: Event) -> bool:
    """Whether the table has every seat, shop and spot that the event names."""
    seats = len(view.seats)
    if isinstance(event, events.GameEnded):
        named = {*event.outcome.winners, *event.owes_drink}
        return len(event.outcome.scores) == seats and named <= {*range(seats)}
    if isinstance(event, events.Returned) and event.spot in view.spots:
        return False
    sizes = {"player": seats, "to": seats, "shop": len(view.shops), "spot": view.spot_count}
    sizes |= {"hand": 2, "position": DISPLAY_SIZE, "time_left_ms": DAY_MS + 1}
    return all(0 <= (getattr(event, name) or 0) < sizes[name] for name in sizes.keys() & event.__match_args__)


def _record(view: ViewDraft, event: Event) -> None:
    match event:
        case events.TimePassed() | events.ClockChanged():
            view.time_left_ms = event.time_left_ms
        case events.Picked():
            _hold(view, event.player, event.hand, Held(event.spot, event.card, event.wants))
            view.spots = _without(view.spots, event.spot)
        case events.Returned():
            _hold(view, event.player, event.hand, None)
            view.spots = tuple(sorted((*view.spots, event.spot)))
        case events.Placed(player, hand, shop, order, card):
            orders = view.shops[shop].orders
            position = [drink.order.id for drink in orders].index(order)
            drink = evolve(orders[position], cards=(*orders[position].cards, card))
            _change_shop(view, shop, orders=replaced(orders, position, drink))
            _hold(view, player, hand, None)
        case events.Completed(_, shop, order):
            orders = view.shops[shop].orders
            drink = orders[[drink.order.id for drink in orders].index(order)]
            pile = (*view.shops[shop].pile, drink)
            _change_shop(view, shop, orders=_without(orders, drink), pile=pile, completed=len(pile))
        case events.OrderTaken(_, shop, taken, position, from_display):
            orders = _inserted(view.shops[shop].orders, position, Drink(taken, (), None))
            _change_shop(view, shop, orders=orders)
            if from_display:
                view.display = _without(view.display, taken)
            else:
                view.deck_size -= 1
        case events.DisplayRefilled(offered, position):
            view.display = _inserted(view.display, position, offered)
            view.deck_size -= 1
        case events.CustomerSent(player, hand, to, customer):
            _queue(view, to, (*view.seats[to].waiting, customer))
            _hold(view, player, hand, None)
        case events.CustomerServed(player, hand, shop, customer):
            _queue(view, player, _without(view.seats[player].waiting, customer))
            _change_shop(view, shop, served=(*view.shops[shop].served, customer))
            _hold(view, player, hand, None)
        case events.CustomerLeft(player, customer):
            _queue(view, player, _without(view.seats[player].waiting, customer))
            view.departed += (customer,)
        case events.Awarded(shop=shop, dollars=dollars):
            _change_shop(view, shop, awarded=view.shops[shop].awarded + dollars)
        case events.ShopClosed(reason):
            view.phase, view.reason = Phase.CLOSING, reason
        case events.Finished():
            pass
        case events.ShopScored(shop, pile, total):
            _change_shop(view, shop, orders=(), pile=pile, total=total)
        case events.GameEnded(outcome, owes_drink, rating):
            view.phase, view.outcome, view.owes_drink, view.rating = Phase.OVER, outcome, owes_drink, rating
        case _:
            assert_never(event)


def _hold(view: ViewDraft, player: int, hand: int, held: Held | None) -> None:
    seat = view.seats[player]
    view.seats = replaced(view.seats, player, Seat(seat.shop, replaced(seat.hands, hand, held), seat.waiting))


def _queue(view: ViewDraft, player: int, waiting: tuple[Customer, ...]) -> None:
    view.seats = replaced(view.seats, player, evolve(view.seats[player], waiting=waiting))


def _change_shop(view: ViewDraft, number: int, **changes: Any) -> None:
    view.shops = replaced(view.shops, number, evolve(view.shops[number], **changes))


def _inserted(items: tuple[T, ...], position: int, item: T) -> tuple[T, ...]:
    return (*items[:position], item, *items[position:])


def _without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    position = items.index(item)
    return items[:position] + items[position + 1 :]
