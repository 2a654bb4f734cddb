"""What a player can do. Hands are numbered from 0; `order` and `take` are Order ids."""

from typing import TypeAlias, final

from attrs import frozen

from bubblegames._core.files.marks import tagged
from bubblegames._core.values import lenient


@final
@frozen(field_transformer=lenient)
class Pick:
    """Take the card on a `spot` into the first free hand (K4)."""

    player: int
    spot: int


@final
@frozen(field_transformer=lenient)
class PutBack:
    """Return the card in a `hand` to its own spot, face-down (K4)."""

    player: int
    hand: int


@final
@frozen(field_transformer=lenient)
class Place:
    """Put the card in a `hand` on one of the shop's active Orders, for good (K5)."""

    player: int
    hand: int
    order: int


@final
@frozen(field_transformer=lenient)
class Complete:
    """Move an active Order to the scoring pile, right or wrong, and take a new one (K7).

    `take` is an Order on display. None is the top of the deck, or nothing when deck and display are empty.
    """

    player: int
    order: int
    take: int | None = None


@final
@frozen(field_transformer=lenient)
class Send:
    """Put the Picky Customer in a `hand` in front of the player `to`, of another shop (K12)."""

    player: int
    hand: int
    to: int


@final
@frozen(field_transformer=lenient)
class Serve:
    """Give the Ingredient in a `hand` to the player's first waiting customer who asks for it (K12)."""

    player: int
    hand: int


@final
@frozen(field_transformer=lenient)
class Finish:
    """After Close Shop, forfeit the cards in hand (K8)."""

    player: int


Action: TypeAlias = Pick | PutBack | Place | Complete | Send | Serve | Finish
"""Any action of Bubble King."""
tagged(Action)
