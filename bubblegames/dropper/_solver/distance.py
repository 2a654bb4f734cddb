"""A guess at how far a position is from the goal, by which beams and noisy players choose."""

from typing import Final

from bubblegames.dropper._grid import COLOURS, FILLED, PRISM, TARGET, Grid, Layers
from bubblegames.dropper._level import Goal
from bubblegames.dropper._solver.puzzle import Position, Puzzle

# What is left to do, in tenths of a bubble. Those at a wall or on the floor never avalanche.
BUBBLE: Final = 10
_LONE: Final = 10
_ON_RIM: Final = 5
_TARGET: Final = 30
_CHARGE: Final = 10
_POINTS_A_TENTH: Final = 10


def distance(puzzle: Puzzle, position: Position) -> int:
    """A guess at how much is left to do. It only orders, and proves nothing."""
    layers, grid = position.layers, puzzle.grid
    targets = layers[TARGET] if puzzle.level.goal is Goal.TARGETS else 0
    return (
        BUBBLE * layers[FILLED].bit_count()
        + _LONE * _lone(grid, layers).bit_count()
        + _ON_RIM * (layers[FILLED] & grid.rim).bit_count()
        + _TARGET * targets.bit_count()
        - _CHARGE * position.charges
        - position.score // _POINTS_A_TENTH
    )


def _lone(grid: Grid, layers: Layers) -> int:
    """The coloured bubbles that touch neither their like nor a Prism."""
    lone = 0
    for colour in COLOURS:
        alike = layers[colour] | layers[PRISM]
        beside = alike << 1 | alike >> 1
        lone |= layers[colour] & ~(beside | (alike | beside) << grid.stride | (alike | beside) >> grid.stride)
    return lone
