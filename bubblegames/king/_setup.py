"""A starting position, or any part of one, with cards named by name."""

from collections.abc import Iterable
from typing import TypeAlias

import attrs

from bubblegames._core.files.marks import at_most
from bubblegames._core.limits import MAX_CARDS
from bubblegames._core.text.names import tidy
from bubblegames._core.values import lenient
from bubblegames.king._cards import Tidied


@attrs.frozen(field_transformer=lenient)
class DrinkSetup:
    """In a `Setup`: an Order that already has `cards` on it."""

    order: str = attrs.field(converter=tidy)
    cards: tuple[str, ...] = attrs.field(default=(), converter=Tidied[str], metadata=at_most(MAX_CARDS))


@attrs.frozen(field_transformer=lenient)
class SpotSetup:
    """In a `Setup`: the `card` that lies on one particular `spot`."""

    spot: int
    card: str = attrs.field(converter=tidy)


_Drink: TypeAlias = str | DrinkSetup


@attrs.frozen(kw_only=True, field_transformer=lenient)
class Setup:
    """The parts of a starting position that are fixed. The seed deals the rest, and `new` checks it all.

    A list by shop or by player may stop early. Active Orders and the display are filled up by the deal.

    - `orders`, `piles`: by shop, its active Orders and its scoring pile, each a name or a `DrinkSetup`.
    - `display`, `deck`: the Orders on display, and the top of the deck, top first.
    - `spots`: the cards on the spots. A bare name lies on the spot after the entry before it, from spot 0.
    - `hands`: by player, the cards in hand.
    - `waiting`, `served`: the Picky Customers who wait for each player, and whom each shop has served.
    - `time_left_ms`: the clock, in a game that has one.
    """

    orders: tuple[tuple[_Drink, ...], ...] = attrs.field(default=(), converter=Tidied[Iterable[_Drink]])
    piles: tuple[tuple[_Drink, ...], ...] = attrs.field(default=(), converter=Tidied[Iterable[_Drink]])
    display: tuple[str, ...] = attrs.field(default=(), converter=Tidied[str], metadata=at_most(MAX_CARDS))
    deck: tuple[str, ...] = attrs.field(default=(), converter=Tidied[str], metadata=at_most(MAX_CARDS))
    spots: tuple[str | SpotSetup, ...] = attrs.field(
        default=(), converter=Tidied[str | SpotSetup], metadata=at_most(MAX_CARDS)
    )
    hands: tuple[tuple[str, ...], ...] = attrs.field(default=(), converter=Tidied[Iterable[str]])
    waiting: tuple[tuple[str, ...], ...] = attrs.field(default=(), converter=Tidied[Iterable[str]])
    served: tuple[tuple[str, ...], ...] = attrs.field(default=(), converter=Tidied[Iterable[str]])
    time_left_ms: int | None = None
