"""Bitboards: a set of cells is an int, and a position is one such set for each kind of piece.

A cell's bit is `row * stride + column`. Each row ends in a spare bit that is never set, so that a shift
to the side cannot wrap into the next row. Row 0 lies on the floor, so a rising floor changes no bit.
"""

from collections.abc import Sequence
from functools import cache
from typing import Final

from bubblegames.dropper._pieces import KINDS, SLAG, SUPPORT, VINE, Cell, Piece

MIN_WIDTH: Final = 3
MAX_WIDTH: Final = 32
MIN_HEIGHT: Final = 2
MAX_HEIGHT: Final = 64

Layers = tuple[int, ...]
"""The cells of each kind of piece, then the targets, then all that are filled."""

TARGET, FILLED = len(Piece), len(Piece) + 1
EMPTY: Final[Layers] = (0,) * 10


class Grid:
    """The masks and tables of one width, for the tallest board. `grid_of` gives the shared instance."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.stride = stride = width + 1
        self.floor = (1 << width) - 1
        self.left = sum(1 << row * stride for row in range(MAX_HEIGHT))
        self.inside = self.left * self.floor
        walls = self.left | self.left << width - 1
        self.rim = walls | self.floor
        self.root_zone = walls | self.left << 1 | self.left << width - 2
        indexes = range(stride * MAX_HEIGHT)
        self.bits = tuple([1 << at for at in indexes])
        self.cells = tuple([Cell(at % stride, at // stride) for at in indexes])
        self.around = tuple([self.neighbours(bit) ^ bit for bit in self.bits])

    def above(self, cells: int) -> int:
        return cells << self.stride

    def neighbours(self, cells: int) -> int:
        """The cells, and all that touch them by an edge or a corner."""
        wide = cells | cells << 1 | cells >> 1
        return (wide | wide << self.stride | wide >> self.stride) & self.inside

    def group(self, cell: int, through: int) -> int:
        """What one cell of `through` reaches in it by edges and corners, itself included."""
        stride, found = self.stride, cell | self.around[cell.bit_length() - 1] & through
        while found != cell:
            cell, wide = found, found | found << 1 | found >> 1
            found = (wide | wide << stride | wide >> stride) & through
        return found

    def anchors(self, layers: Sequence[int]) -> int:
        """The bubbles on the floor, at a wall, beside a support (D4) or held by a Vine's roots (D13)."""
        firm = layers[FILLED] & self.rim
        if rooted := layers[VINE] & self.root_zone:
            firm |= self.neighbours(rooted) & layers[FILLED]
        if supports := layers[SUPPORT]:
            firm |= supports << 1 | supports >> 1 | supports << self.stride | supports >> self.stride
            firm &= layers[FILLED] ^ supports
        return firm

    def loose(self, layers: Sequence[int]) -> int:
        """The bubbles that are not held: no path of shared edges leads from them to an anchor (D4)."""
        stride, front = self.stride, self.anchors(layers)
        loose = layers[FILLED] ^ layers[SUPPORT] ^ front
        while loose and (front := (front << stride | front << 1 | front >> 1 | front >> stride) & loose):
            loose ^= front
        return loose

    def thin(self, layers: Layers) -> int:
        """What Gravity punches out: bubbles other than Slag with an empty cell under them (D15)."""
        return (bubbles(layers) ^ layers[SLAG]) & ~(self.above(layers[FILLED]) | self.floor)

    def rows(self, cells: int) -> int:
        """The whole rows in which these cells lie."""
        # Adding a full row to any part of one carries into its spare bit.
        spare = (cells + self.inside) & (self.left << self.width)
        return spare - (spare >> self.width)

    def top_of_stack(self, filled: int, column: int) -> int:
        """The cell on the column's highest piece, or in row 0."""
        top = (filled >> column & self.left).bit_length()
        return 1 << column + (top - 1 + self.stride if top else 0)

    def bottom_of_fall(self, filled: int, cell: int) -> int:
        """Where a bubble that falls straight down from the cell stops."""
        return self.top_of_stack(filled & cell - 1, self.cell(cell).column)

    def pushed_up(self, layers: Layers, row: Sequence[Piece]) -> Layers:
        """The position with a full row of bubbles under all its pieces (D17)."""
        raised = [self.above(layer) for layer in layers]
        for column, piece in zip(range(self.width), row, strict=True):
            raised[KINDS[piece]] |= 1 << column
        raised[FILLED] |= self.floor
        return tuple(raised)

    def cell(self, bit: int) -> Cell:
        return self.cells[bit.bit_length() - 1]

    def mask(self, cells: Sequence[Cell]) -> int:
        """The set of these cells. Raises `IndexError` for one that no board of this width has."""
        places = set(cells)
        if not all(0 <= column < self.width and row >= 0 for column, row in places):
            raise IndexError(cells)
        return sum(self.bits[row * self.stride + column] for column, row in places)

    def listed(self, cells: int) -> tuple[Cell, ...]:
        """The cells, from the bottom row up and from left to right."""
        found, named, bits = [], self.cells, self.bits
        while cells:
            found.append(named[at := cells.bit_length() - 1])
            cells ^= bits[at]
        found.reverse()
        return tuple(found)


grid_of = cache(Grid)


def lowest(cells: int) -> int:
    """The first of the cells, from the bottom row up and from left to right."""
    return cells & -cells


def bubbles(layers: Sequence[int]) -> int:
    return layers[FILLED] ^ layers[SUPPORT]


def without(layers: Sequence[int], cells: int) -> list[int]:
    kept = ~cells
    return [layer & kept for layer in layers]


def added(layers: Sequence[int], kind: int, cells: int) -> Layers:
    """The position with pieces of one kind put in these empty cells."""
    changed = list(layers)
    changed[kind] |= cells
    changed[FILLED] |= cells
    return tuple(changed)


def move(layers: list[int], start: int, end: int) -> None:
    """Take one piece, and its target mark, from one cell to another."""
    for kind, layer in enumerate(layers):
        if layer & start:
            layers[kind] = layer ^ start | end
