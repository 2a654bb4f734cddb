"""The kinds of piece (D2) and the cells that they stand in (D1)."""

import enum
from typing import Final, NamedTuple, cast

from bubblegames._core.checks.faults import Faults
from bubblegames._core.errors import expected, invalid
from bubblegames._core.text.names import fold, unknown
from bubblegames._core.text.quoting import shown


class Cell(NamedTuple):
    """A place on a board. Column 0 is on the left, and row 0 lies on the floor wherever that stands."""

    column: int
    row: int


class Piece(enum.StrEnum):
    """What a cell can hold. Every piece but a support is a bubble."""

    FIRE = "fire"
    FROST = "frost"
    VINE = "vine"
    SPARK = "spark"
    GRAVITY = "gravity"
    PRISM = "prism"
    SLAG = "slag"
    SUPPORT = "support"

    @classmethod
    def parse(cls, text: str) -> "Piece":
        """The piece with this letter or name, in any letter case."""
        if not isinstance(text, str):
            raise expected("", "a piece's letter or name", text)
        if piece := _SPELLINGS.get(fold(text)):
            return piece
        raise invalid("", unknown("piece", text, cls))

    @property
    def letter(self) -> str:
        """How a board's text writes it."""
        return _TRAITS[self].letter

    @property
    def points(self) -> int:
        """What it scores when it is popped or swept in a first wave."""
        return _TRAITS[self].points

    @property
    def colour(self) -> str:
        """Its colour, as `#rrggbb`."""
        return _TRAITS[self].colour

    @property
    def symbol(self) -> str:
        """The shape that tells it apart without colour. Slag and supports have none: an empty string."""
        return _TRAITS[self].symbol


class _Traits(NamedTuple):
    letter: str
    points: int
    colour: str
    symbol: str


_TRAITS = {
    Piece.FIRE: _Traits("F", 100, "#ff3355", "triangle"),
    Piece.FROST: _Traits("I", 100, "#2fa8ff", "square"),
    Piece.VINE: _Traits("V", 100, "#22dd77", "circle"),
    Piece.SPARK: _Traits("S", 150, "#ffe033", "bolt"),
    Piece.GRAVITY: _Traits("G", 150, "#b366ff", "diamond"),
    Piece.PRISM: _Traits("P", 300, "#f4f4ff", "star"),
    Piece.SLAG: _Traits("X", 0, "#26262e", ""),
    Piece.SUPPORT: _Traits("=", 0, "#8890b0", ""),
}
BY_LETTER = {piece.letter: piece for piece in Piece}
_SPELLINGS = {fold(word): piece for piece in Piece for word in (piece.letter, piece)} | {"ice": Piece.FROST}
DROPPABLE = (Piece.FIRE, Piece.FROST, Piece.VINE, Piece.SPARK, Piece.GRAVITY, Piece.PRISM)

# A piece's kind is its number, by which a board's layers are indexed.
FIRE, FROST, VINE, SPARK, GRAVITY, PRISM, SLAG, SUPPORT = range(len(Piece))
COLOURS: Final = (FIRE, FROST, VINE, SPARK, GRAVITY)
KINDS: Final = {piece: kind for kind, piece in enumerate(Piece)}
KIND_BY_LETTER = {case(piece.letter): KINDS[piece] for piece in Piece for case in (str.upper, str.lower)}


def spelled_piece(typed: Piece | str) -> Piece:
    """The piece that a letter or a name means. Anything else comes back as it is."""
    return cast("Piece", _SPELLINGS.get(fold(typed), typed) if type(typed) is str else typed)


def check_droppable(faults: Faults, path: str, piece: Piece) -> None:
    """A cannon holds only what a bag does (D3)."""
    if piece not in DROPPABLE:
        faults.add(path, f"a cannon holds only the five colours and Prisms, not {shown(piece)} (D3)")
