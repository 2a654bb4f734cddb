"""The bags that bubbles come from (D3, D17), and the columns that Slag falls in (D23)."""

from functools import lru_cache
from typing import Final

from attrs import frozen

from bubblegames._core.rng import Rng
from bubblegames.dropper._pieces import BY_LETTER, DROPPABLE, Piece

FULL_BAG: Final = "".join(piece.letter * (10 if piece is Piece.PRISM else 20) for piece in DROPPABLE)
CANNON: Final = 2
LETTERS: Final = tuple(piece.letter for piece in DROPPABLE)


@frozen
class Bag:
    """Which bag a cannon is drawing from, counting from 1, and how many of each kind are still in it (D3)."""

    number: int
    fire: int
    frost: int
    vine: int
    spark: int
    gravity: int
    prism: int


def counted(number: int, hopper: str) -> Bag:
    return Bag(number, *map(hopper.count, LETTERS))


def shuffled_bag(seed: int, number: int, purpose: str = "bubbles") -> str:
    """The letters of a game's bag with this number, in the order in which they are drawn."""
    return "".join(Rng(seed, purpose, number).shuffled(FULL_BAG)[0])


def pieces(letters: str) -> tuple[Piece, ...]:
    return tuple([BY_LETTER[letter] for letter in letters])


@lru_cache(maxsize=512)
def _tide_bag(seed: int, number: int) -> str:
    """A bag lasts for many rows, and all towers read the same."""
    return shuffled_bag(seed, number, "tide")


def tide_row(seed: int, number: int, width: int) -> tuple[Piece, ...]:
    """The row that the tide brings after `number` others (D17)."""
    bag, start = divmod(number * width, len(FULL_BAG))
    letters = _tide_bag(seed, bag)[start:]
    if len(letters) < width:
        letters += _tide_bag(seed, bag + 1)
    return pieces(letters[:width])


def slag_columns(seed: int, number: int, width: int) -> tuple[int, ...]:
    """The columns in the order in which they take Slag, after `number` other falls of it (D23)."""
    return Rng(seed, "slag", number).shuffled(range(width))[0]
