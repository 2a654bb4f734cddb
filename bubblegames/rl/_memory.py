"""What a seat has seen of Bubble King's face-down cards. Its view does not say."""

from collections.abc import Iterable

import numpy as np

from bubblegames import king


class KingMemory:
    """`numbers` has a row for each spot and then for each Delivery Order, and a column for each kind of card.

    A spot's row marks the card that the seat saw there, until it is used. A Delivery's row counts the cards
    that the seat knows to lie on it, whoever placed them: each takes its number half of the way to 1.
    """

    def __init__(self, config: king.Config) -> None:
        deck = config.deck
        customers = deck.customers if config.picky else ()
        names = [kind.name for kind in deck.ingredients] + [customer.name for customer in customers]
        spots = sum(kind.count for kind in deck.ingredients) + len(customers)
        deliveries = [at for at, order in enumerate(deck.orders) if order.delivery]
        self._columns = {name: column for column, name in enumerate(names)}
        self._rows = {order: row for row, order in enumerate(deliveries, spots)}
        self._taken_from: dict[tuple[int, int], int] = {}
        self.numbers = np.zeros((spots + len(deliveries), len(names)), np.float32)

    def forget(self) -> None:
        self.numbers.fill(0)

    def hear(self, redacted: Iterable[object]) -> None:
        for event in redacted:
            if isinstance(event, king.Picked):
                self._taken_from[event.player, event.hand] = event.spot
                if event.card is not None:
                    self.numbers[event.spot, self._columns[event.card]] = 1
            elif isinstance(event, (king.Placed, king.CustomerSent, king.CustomerServed)):
                card = self.numbers[self._taken_from[event.player, event.hand]]
                if isinstance(event, king.Placed) and event.face_down:
                    delivery = self.numbers[self._rows[event.order]]
                    delivery += card * (1 - delivery) / 2
                card.fill(0)
