"""Which events put an Order on offer, take it or complete it, and what it then earns."""

from collections.abc import Iterator, Sequence

from bubblegames._core.contract import Mention
from bubblegames.king._events import Completed, DisplayRefilled, Event, OrderTaken, ShopScored
from bubblegames.king._sight.view import view
from bubblegames.king._state import State


def mentions(state: State, events: Sequence[Event]) -> Iterator[Mention]:
    if not events:
        table = view(state, None)
        for shop in table.shops:
            yield from (("order", drink.order.name, "dealt", shop.players[0], 1) for drink in shop.orders)
        yield from (("order", order.name, "offered", None, 1) for order in table.display)
    for event in events:
        if type(event) is DisplayRefilled:
            yield "order", event.order.name, "offered", None, 1
        elif type(event) is OrderTaken:
            yield "order", event.order.name, "taken" if event.from_display else "dealt", event.player, 1
        elif type(event) is Completed:
            yield "order", event.name, "used", event.player, 1
        elif type(event) is ShopScored:
            completed = event.pile[: view(state, None).shops[event.shop].completed]
            yield from (
                ("order", it.order.name, "earns", None, it.score.earned) for it in completed if it.score
            )
