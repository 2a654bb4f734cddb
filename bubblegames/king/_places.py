"""Where a state keeps its cards, faces known."""

from typing import final

import attrs

from bubblegames._core.files.marks import at_most
from bubblegames._core.limits import MAX_CARDS
from bubblegames.king._cards import Customer


@attrs.frozen
class Grip:
    """A held card, and the spot to which it would go back. A view shows it as a `Held`."""

    spot: int
    card: str


@final
@attrs.frozen
class Cup:
    """An Order's id, and the cards that lie on it. A view shows it as a `Drink`."""

    order: int
    cards: tuple[str, ...] = attrs.field(metadata=at_most(MAX_CARDS))


@attrs.frozen
class Lobby:
    """The Picky Customers who have been sent: `waiting` by player, `served` by shop, and `departed`."""

    waiting: tuple[tuple[Customer, ...], ...]
    served: tuple[tuple[Customer, ...], ...]
    departed: tuple[Customer, ...]


Hands = tuple[tuple[Grip | None, ...], ...]
Cups = tuple[tuple[Cup, ...], ...]
