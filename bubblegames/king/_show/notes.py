"""What a seat has seen of the face-down cards. Its view does not say."""

from array import array
from collections.abc import Iterable
from typing import Final, NamedTuple

from bubblegames._core.checks.faults import require
from bubblegames._core.text.quoting import printable
from bubblegames.king._config import Config
from bubblegames.king._events import CustomerSent, CustomerServed, Picked, Placed, Returned
from bubblegames.king._show.text import runs
from bubblegames.king._view import View

_UNSEEN_SHOWN: Final = 5


class Notes(NamedTuple):
    """`grid` has a row for each spot and then for each Delivery Order, and a column for each kind of card.

    A spot's row marks the card that the seat saw there, until it is used. A Delivery's row counts the cards
    that the seat knows to lie on it, whoever placed them: each takes its number half of the way to 1.
    """

    columns: dict[str, int]
    rows: dict[int, int]
    grid: "array[float]"
    # The spot that each player's hand last picked from, the card seen on each spot, and each Delivery's.
    picked: dict[tuple[int, int], int]
    faces: dict[int, str]
    delivered: tuple[tuple[int, str], ...]

    def after(self, events: Iterable[object], /) -> "Notes":
        """Most events tell nothing new, so a part is copied only when it changes."""
        columns, rows, grid, picked, faces, delivered = self
        for event in events:
            if type(event) is Picked:
                picked = {**picked, (event.player, event.hand): event.spot}
            if (type(event) is Picked or type(event) is Returned) and event.card and event.spot not in faces:
                faces, grid = {**faces, event.spot: event.card}, grid[:]
                grid[event.spot * len(columns) + columns[event.card]] = 1
            elif type(event) is Placed or type(event) is CustomerSent or type(event) is CustomerServed:
                # A card that a setup put in the hand was never picked.
                spot = picked.get((event.player, event.hand), -1)
                if card := faces.get(spot):
                    grid = grid[:]
                    grid[spot * len(columns) + columns[card]] = 0
                    if type(event) is Placed and event.face_down:
                        place = rows[event.order] * len(columns) + columns[card]
                        grid[place], delivered = (grid[place] + 1) / 2, (*delivered, (event.order, card))
        return Notes(columns, rows, grid, picked, faces, delivered)

    def text(self, view: View, /) -> str:
        lying: dict[str | None, list[int]] = {}
        for spot in view.spots:
            lying.setdefault(self.faces.get(spot), []).append(spot)
        seen = "; ".join(f"{card} at {runs(lying[card])}" for card in sorted(filter(None, lying)))
        unseen = lying.get(None, [])
        more = f" and {len(unseen) - _UNSEEN_SHOWN} more" if unseen[_UNSEEN_SHOWN:] else ""
        lines = [f"Seen: {seen}", f"Not seen: {runs(unseen[:_UNSEEN_SHOWN])}{more}"] if seen else []
        active = {drink.order.id for shop in view.shops for drink in shop.orders}
        for order in filter(active.__contains__, dict(self.delivered)):
            lines.append(f"On #{order}: {', '.join(card for on, card in self.delivered if on == order)}")
        return "\n".join(map(printable, lines))

    def numbers(self) -> "array[float]":
        return self.grid[:]


def notes(config: Config, /) -> Notes:
    """The notes of a seat that has seen nothing yet."""
    require("config", config, Config)
    deck, plan = config.deck, config._plan
    names = [*(kind.name for kind in deck.ingredients), *plan.customers]
    deliveries = [at for at, order in enumerate(deck.orders) if order.delivery]
    columns = {name: column for column, name in enumerate(names)}
    rows = {order: row for row, order in enumerate(deliveries, len(plan.spots))}
    grid = array("f", bytes(4 * (len(plan.spots) + len(rows)) * len(columns)))
    return Notes(columns, rows, grid, {}, {}, ())
