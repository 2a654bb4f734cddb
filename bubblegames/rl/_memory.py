"""What a seat has seen of Bubble King's face-down cards. Its view does not say."""

from array import array
from collections.abc import Iterable

from bubblegames.king import Config, CustomerSent, CustomerServed, Picked, Placed


class KingMemory:
    """`numbers` has a row for each spot and then for each Delivery Order, and a column for each kind of card.

    A spot's row marks the card that the seat saw there, until it is used. A Delivery's row counts the cards
    that the seat knows to lie on it, whoever placed them: each takes its number half of the way to 1.
    """

    def __init__(self, config: Config) -> None:
        deck = config.deck
        customers = deck.customers if config.picky else ()
        names = [kind.name for kind in deck.ingredients] + [customer.name for customer in customers]
        spots = sum(kind.count for kind in deck.ingredients) + len(customers)
        deliveries = [at for at, order in enumerate(deck.orders) if order.delivery]
        self._columns = {name: column for column, name in enumerate(names)}
        self._rows = {order: row for row, order in enumerate(deliveries, spots)}
        self._size = (spots + len(deliveries)) * len(names)
        self.forget()

    def forget(self) -> None:
        self.numbers = array("f", bytes(4 * self._size))
        self._spot_of_hand: dict[tuple[int, int], int] = {}
        self._column_of_spot: dict[int, int] = {}

    def hear(self, redacted: Iterable[object]) -> None:
        for event in redacted:
            if type(event) is Picked:
                self._picked(event)
            elif type(event) is Placed or type(event) is CustomerSent or type(event) is CustomerServed:
                self._used(event)

    def _picked(self, event: Picked) -> None:
        self._spot_of_hand[event.player, event.hand] = event.spot
        if event.card is not None:
            column = self._column_of_spot[event.spot] = self._columns[event.card]
            self.numbers[event.spot * len(self._columns) + column] = 1

    def _used(self, event: Placed | CustomerSent | CustomerServed) -> None:
        spot, width = self._spot_of_hand[event.player, event.hand], len(self._columns)
        if (column := self._column_of_spot.get(spot)) is not None:
            self.numbers[spot * width + column] = 0
            if type(event) is Placed and event.face_down:
                place = self._rows[event.order] * width + column
                self.numbers[place] = (self.numbers[place] + 1) / 2
