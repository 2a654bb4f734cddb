"""What happened, and how much of it each player may be told."""

from typing import Final, TypeAlias, get_args

from attrs import frozen

from bubblegames._core.contract import Outcome
from bubblegames._core.files.marks import tagged
from bubblegames.king._cards import Customer
from bubblegames.king._table import Drink, OrderCard, Reason


@frozen
class Picked:
    """A card went from a spot to a hand (K4). Only the picker is told `card` and a customer's `wants`."""

    player: int
    hand: int
    spot: int
    card: str | None
    wants: str | None


@frozen
class Returned:
    """A card went from a hand back to its spot (K4, K8). Only its holder is told `card`."""

    player: int
    hand: int
    spot: int
    card: str | None


@frozen
class Placed:
    """A card went from a hand to an Order (K5). If it lies `face_down`, nobody is told `card` (K6)."""

    player: int
    hand: int
    shop: int
    order: int
    card: str | None
    face_down: bool


@frozen
class Completed:
    """An Order went to the shop's scoring pile. `name` is the shout (K7)."""

    player: int
    shop: int
    order: int
    name: str


@frozen
class OrderTaken:
    """A new Order, from the display or the deck, went to this `position` among the shop's Orders (K7)."""

    player: int
    shop: int
    order: OrderCard
    position: int
    from_display: bool


@frozen
class DisplayRefilled:
    """The top of the deck went to this `position` in the display (K7)."""

    order: OrderCard
    position: int


@frozen
class CustomerSent:
    """A Picky Customer went from a hand to the player `to` (K12)."""

    player: int
    hand: int
    to: int
    customer: Customer


@frozen
class CustomerServed:
    """A waiting customer got its Ingredient from a hand, and will pay the shop (K12)."""

    player: int
    hand: int
    shop: int
    customer: Customer


@frozen
class CustomerLeft:
    """A customer who waited for this player left unserved, since its Ingredient has run out (K12)."""

    player: int
    customer: Customer


@frozen
class TimePassed:
    """The clock ran for `ms`, and now shows `time_left_ms`."""

    ms: int
    time_left_ms: int


@frozen
class ShopClosed:
    """Close Shop (K8). `player` completed the Order that did it, and is None if the clock did."""

    reason: Reason
    player: int | None


@frozen
class Finished:
    """A player forfeited the cards in hand (K8). A `Returned` follows for each."""

    player: int


@frozen
class Awarded:
    """A house rule gave the player's shop a tip or, if `dollars` is negative, a fine (K17)."""

    player: int
    shop: int
    dollars: int


@frozen
class ClockChanged:
    """A house rule added `ms`, which may be negative, to the clock. It shows `time_left_ms` (K17)."""

    ms: int
    time_left_ms: int


@frozen
class ShopScored:
    """A shop's Orders, active ones last, lie face-up in its `pile` (K9). `total` is all that it made."""

    shop: int
    pile: tuple[Drink, ...]
    total: int


@frozen
class GameEnded:
    """The last event: the `outcome`, the players who owe a drink (K10), and a solo game's `rating` (K14)."""

    outcome: Outcome
    owes_drink: tuple[int, ...]
    rating: str | None


Event: TypeAlias = (
    Picked
    | Returned
    | Placed
    | Completed
    | OrderTaken
    | DisplayRefilled
    | CustomerSent
    | CustomerServed
    | CustomerLeft
    | TimePassed
    | ShopClosed
    | Finished
    | ShopScored
    | GameEnded
    | Awarded
    | ClockChanged
)
"""Any event of Bubble King. The union may grow."""
EVENTS: Final = frozenset(get_args(Event))
tagged(Event)
