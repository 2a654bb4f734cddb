"""What the solver prunes by: things that every win needs. Each may ask too little, and none too much.

A *fixed* cell is an anchor whatever else is on the board: on the floor, at a wall or beside a support (D4).
A bubble there never falls and is never cut off. It must be popped, swept, burned or punched where it is,
and each of those has to wait until the queue brings the bubbles for it.
"""

from bisect import bisect_left
from functools import cache, lru_cache
from itertools import accumulate
from typing import Final, NamedTuple

from bubblegames.dropper._grid import EMPTY, TARGET, Grid, Layers, added, bubbles, grid_of
from bubblegames.dropper._level import MAX_QUEUE, Goal, Level
from bubblegames.dropper._pieces import COLOURS, FIRE, GRAVITY, PRISM, SLAG, SPARK, SUPPORT, Piece
from bubblegames.dropper._rules.waves import AVALANCHE_POINTS, MATCH_SIZE, MULTIPLIERS

_NEVER: Final = MAX_QUEUE + 1
_MOST_POINTS: Final = max(AVALANCHE_POINTS, *[piece.points * max(MULTIPLIERS) for piece in Piece])


class _Supply(NamedTuple):
    """What the queue brings. Drops count from 1, the next one."""

    first: tuple[int, ...]  # For each colour, the earliest drop that can be of it.
    waits: tuple[tuple[int, ...], ...]  # For each colour and n, the drops that bring n of it or of Prisms.


def finishing_cells(grid: Grid, layers: Layers, kind: int) -> int:
    """Where a winning bubble can rest if it punches nothing: it must pop, so it touches its like (D8)."""
    return grid.neighbours(bubbles(layers) ^ layers[SLAG] if kind == PRISM else layers[kind] | layers[PRISM])


class Estimator:
    """A lower bound on the drops that a win needs, for the positions of one search."""

    def __init__(self, level: Level, layers: Layers, queue: tuple[int, ...]) -> None:
        self.level = level
        self.grid = grid = grid_of(level.board.width)
        # Slag roots nothing, so the anchors of a board that is full of it are the fixed cells.
        supports = layers[SUPPORT]
        self.fixed = grid.anchors(added(added(EMPTY, SUPPORT, supports), SLAG, grid.inside ^ supports))
        self.places = [[at for at, kind in enumerate(queue) if kind == wanted] for wanted in range(PRISM + 1)]
        self.length = len(queue)
        self.supply = cache(self._supply)
        self.shortfall = lru_cache(maxsize=1 << 14)(self._shortfall)

    def fewest_drops(self, layers: Layers, score: int, made: int, active: int, preview: int) -> int:
        """At least how many more drops a win takes, after `made`, if the next is of the kind `active`."""
        if self.level.points is None:
            doomed = layers[TARGET] if self.level.goal is Goal.TARGETS else bubbles(layers)
            return self._to_remove(layers, doomed, self.supply(made, active, preview))
        # Each bubble scores once (D10). An empty board wins whatever the score (D22).
        to_score = (self.level.points - score) // _MOST_POINTS - bubbles(layers).bit_count()
        if to_score <= 1:
            return 1
        return min(to_score, self._to_remove(layers, bubbles(layers), self.supply(made, active, preview)))

    def _to_remove(self, layers: Layers, doomed: int, supply: _Supply) -> int:
        """The wait for the fixed bubble of `doomed` that can go last. A Prism might go at any time."""
        doomed &= self.fixed
        least, punch = 1, supply.first[GRAVITY]
        for colour in COLOURS:
            if cells := doomed & layers[colour]:
                group, waits = layers[colour] | layers[PRISM], supply.waits[colour]
                pop = waits[self.shortfall(cells, group)]
                if pop > punch:  # But nothing on the floor is punched out (D15).
                    pop = max(punch, waits[self.shortfall(cells & self.grid.floor, group)])
                least = max(least, pop)
        if least > 1:  # A sweep takes any colour (D14).
            least = min(least, self._to_pop(layers, SPARK, supply))
        if doomed & layers[SLAG]:  # Only Fire gets rid of it (D11).
            least = max(least, self._to_pop(layers, FIRE, supply))
        return least

    def _to_pop(self, layers: Layers, colour: int, supply: _Supply) -> int:
        """The wait until a bubble of this colour can pop anywhere, and so use its power."""
        group = layers[colour] | layers[PRISM]
        missing = max(MATCH_SIZE - group.bit_count(), 0 if group & ~self.fixed else 1)
        return max(supply.waits[colour][missing], 1 if layers[colour] else supply.first[colour])

    def _shortfall(self, cells: int, group: int) -> int:
        """How many more of a `group`, a colour and the Prisms, must come before its fixed `cells` can pop.

        A match that holds a cell has three bubbles within two steps of it, which lie there now, or fall
        there from above, or are yet to be dropped. And one bubble of a match has just moved (D8).
        """
        grid, free = self.grid, group & ~self.fixed
        missing = 1 if cells and not free else 0
        while cells:
            cell = cells & -cells
            cells ^= cell
            near = grid.neighbours(grid.neighbours(cell))
            above = (near & grid.rows(cell)) * grid.left
            missing = max(missing, MATCH_SIZE - (group & near | free & above).bit_count())
        return missing

    def _supply(self, made: int, active: int, preview: int) -> _Supply:
        # The earliest drop for each of a kind's next few. From the next turn on, swaps may bring any
        # bubble forward, though by only one drop (D19).
        drops = []
        for kind, places in enumerate(self.places):
            start = bisect_left(places, made + 2)
            loaded = [1] * (kind == active) + [2] * (kind == preview and made + 1 < self.length)
            drops.append(loaded + [place - made for place in places[start : start + MATCH_SIZE]])

        def waits(colour: int) -> tuple[int, ...]:
            soonest = [0, *sorted(drops[colour] + drops[PRISM]), *[_NEVER] * MATCH_SIZE][: MATCH_SIZE + 1]
            return tuple(accumulate(soonest, lambda last, drop: max(last + 1, drop)))

        first = tuple([min(drops[colour], default=_NEVER) for colour in COLOURS])
        return _Supply(first, tuple([waits(colour) for colour in COLOURS]))
