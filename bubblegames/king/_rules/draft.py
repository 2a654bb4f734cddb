"""A state in the middle of a step, and the small moves that the rules are made of."""

from bubblegames._core.drafts import DraftOf
from bubblegames._core.values import replaced
from bubblegames.king._events import Event, Returned
from bubblegames.king._places import Grip
from bubblegames.king._state import Position, State


class Draft(DraftOf[State], Position):
    """A state that a rule may change, with the `events` so far."""

    __slots__ = ()
    events: list[Event]

    def hold(self, player: int, hand: int, held: Grip | None) -> None:
        everyone, own = [*self._hands], [*self._hands[player]]
        own[hand] = held
        everyone[player] = tuple(own)
        self._hands = tuple(everyone)

    def let_go(self, player: int, hand: int) -> Grip:
        held = self._hands[player][hand]
        assert held is not None
        self.hold(player, hand, None)
        return held

    def put_back(self, player: int, hand: int) -> None:
        """K4: the card returns to its own spot."""
        held = self.let_go(player, hand)
        self._stock = replaced(self._stock, held.spot, held.card)
        self.events.append(Returned(player, hand, held.spot, held.card))

    def position_of(self, shop: int, order: int) -> int:
        """Where an Order lies among the shop's active ones."""
        cups, position = self._active[shop], 0
        while cups[position].order != order:
            position += 1
        return position
