"""What the solver prunes by: things that every win needs. Each may ask too little, and none too much.

A *fixed* cell is an anchor whatever else is on the board: on the floor, at a wall or beside a support (D4).
A bubble there never falls and is never cut off. It must be popped, swept, burned or punched where it is,
and each of those has to wait until the queue brings the bubbles for it.
"""

from functools import cache, lru_cache
from typing import Final

from bubblegames.dropper._grid import (
    COLOURS,
    EMPTY,
    FIRE,
    GRAVITY,
    PRISM,
    SLAG,
    SPARK,
    SUPPORT,
    TARGET,
    Grid,
    Layers,
    added,
    bubbles,
    grid_of,
)
from bubblegames.dropper._level import MAX_QUEUE, Goal, Level
from bubblegames.dropper._pieces import Piece
from bubblegames.dropper._waves import AVALANCHE_POINTS, MATCH_SIZE, MULTIPLIERS

_NEVER: Final = MAX_QUEUE + 1
_MOST_POINTS: Final = tuple(max(piece.points * MULTIPLIERS[-1], AVALANCHE_POINTS) for piece in Piece)

_Waits = tuple[int, ...]
"""At index n, the fewest drops that can bring n bubbles of some kinds, up to a whole match."""


def finishing_cells(grid: Grid, layers: Layers, kind: int) -> int:
    """Where a winning bubble can rest if it punches nothing: it must pop, so it touches its like (D8)."""
    return grid.neighbours(bubbles(layers) ^ layers[SLAG] if kind == PRISM else layers[kind] | layers[PRISM])


class Estimator:
    """A lower bound on the drops that a win needs, for the positions of one search."""

    def __init__(self, level: Level, layers: Layers, queue: tuple[int, ...]) -> None:
        self.level, self.queue = level, queue
        self.grid = grid = grid_of(level.board.width)
        supports = layers[SUPPORT]
        self.fixed = grid.anchors(added(added(EMPTY, SUPPORT, supports), SLAG, grid.inside ^ supports))
        self.supply = cache(self._supply)
        self.shortfall = lru_cache(maxsize=1 << 14)(self._shortfall)

    def fewest_drops(self, layers: Layers, score: int, made: int, active: int, preview: int) -> int:
        """At least how many more drops a win takes, after `made`, if the next is `active`."""
        if self.level.points is None:
            doomed = layers[TARGET] if self.level.goal is Goal.TARGETS else bubbles(layers)
            return self._to_remove(layers, doomed, made, active, preview)
        most = sum(
            [
                points * layer.bit_count()
                for points, layer in zip(_MOST_POINTS[:SUPPORT], layers, strict=False)
            ]
        )
        to_score = max(1, (self.level.points - score - most) // max(_MOST_POINTS))
        # An empty board wins whatever the score (D22).
        return min(to_score, self._to_remove(layers, bubbles(layers), made, active, preview))

    def _to_remove(self, layers: Layers, doomed: int, made: int, active: int, preview: int) -> int:
        """The wait for whichever fixed bubble of `doomed` can be removed last. A Prism may go at any time."""
        doomed &= self.fixed
        exact, alike = self.supply(made, active, preview)
        least = 1
        for colour in COLOURS:
            if cells := doomed & layers[colour]:
                group, pops = layers[colour] | layers[PRISM], alike[colour]
                least = max(least, min(pops[self.shortfall(cells, group)], exact[GRAVITY]))
                if exact[GRAVITY] < _NEVER:  # Nothing on the floor is punched out (D15).
                    least = max(least, pops[self.shortfall(cells & self.grid.floor, group)])
        if least > 1:
            least = min(least, self._to_pop(layers, SPARK, exact, alike))
        if doomed & layers[SLAG]:
            least = max(least, self._to_pop(layers, FIRE, exact, alike))
        return least

    def _to_pop(self, layers: Layers, colour: int, exact: _Waits, alike: tuple[_Waits, ...]) -> int:
        """The wait until a bubble of this colour can pop anywhere, and so use its power."""
        group = layers[colour] | layers[PRISM]
        missing = max(MATCH_SIZE - group.bit_count(), 0 if group & ~self.fixed else 1)
        return max(alike[colour][missing], 1 if layers[colour] else exact[colour])

    def _shortfall(self, cells: int, group: int) -> int:
        """How many more of a `group` must be dropped before each of its fixed `cells` can pop.

        A match that holds a cell has three bubbles within two steps of it, which lie there now, or fall
        there from above, or are yet to be dropped. And one bubble of a match has just moved (D8).
        """
        grid, free = self.grid, group & ~self.fixed
        missing = 1 if cells and not free else 0
        while cells:
            cell = cells & -cells
            cells ^= cell
            near = grid.neighbours(grid.neighbours(cell))
            row = near & grid.rows(cell)
            above = row * grid.left
            missing = max(missing, MATCH_SIZE - (group & near | free & above).bit_count())
        return missing

    def _supply(self, made: int, active: int, preview: int) -> tuple[_Waits, tuple[_Waits, ...]]:
        """For each colour, the first drop that can be of it, and the waits for it and Prisms together."""
        coming = (active, preview, *self.queue[made + 2 :])[: len(self.queue) - made]

        def waits(*kinds: int) -> _Waits:
            found = [0]
            for index, kind in enumerate(coming):
                if kind in kinds and len(found) <= MATCH_SIZE:
                    # After this turn, a swap may bring any bubble forward by one drop (D19).
                    found.append(max(index, found[-1] + 1, 2 if index else 1))
            return (*found, *[_NEVER] * MATCH_SIZE)

        return tuple([waits(colour)[1] for colour in COLOURS]), tuple(
            [waits(colour, PRISM) for colour in COLOURS]
        )
