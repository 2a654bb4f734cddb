"""Building a level from its end: each step undoes a drop, which makes the puzzle one drop longer."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from bubblegames.dropper._board import make_board
from bubblegames.dropper._config import RISE_TURNS
from bubblegames.dropper._grid import (
    FILLED,
    KINDS,
    SLAG,
    TARGET,
    Grid,
    Layers,
    added,
    bubbles,
    lowest,
    move,
    without,
)
from bubblegames.dropper._level import Goal, Level, goal_met
from bubblegames.dropper._pieces import Piece
from bubblegames.dropper._rules.flight import landings
from bubblegames.dropper._rules.waves import MATCH_SIZE, settle
from bubblegames.dropper._solver.budget import Budget
from bubblegames.dropper._solver.estimate import finishing_cells
from bubblegames.dropper._solver.luck import Luck
from bubblegames.dropper._solver.symmetric import HINTS, Move

_MAX_ROWS: Final = 10
_ROWS_TO_AIM: Final = 3
_TRIES: Final = 50
"""Most matches that are put on a board disturb it, so many are tried for one drop."""
_PUSHES: Final = 3
"""One bubble in so many may go under others, which fall back when it pops."""


class Sketch(NamedTuple):
    """A board, and the drops that lead from it to the board on which the level ends."""

    layers: Layers
    line: tuple[Move, ...] = ()


class Builder(NamedTuple):
    """What all the sketches of one level share.

    About `quiet` drops in a hundred pop nothing. A number of `bystanders` are tried beside each match, and
    those stay that go with it, say in an avalanche. If it is `exact`, one landing alone does a drop's job.
    """

    luck: Luck
    budget: Budget
    grid: Grid
    colours: tuple[Piece, ...]
    spare: Piece
    goal: Goal
    quiet: int
    bystanders: range
    exact: bool

    def level(self, sketch: Sketch) -> Level:
        """The level whose goal is what the line achieves, with a bubble to spare. There may be other ways."""
        board = make_board(self.grid.width, self._height(sketch.layers, len(sketch.line)), sketch.layers)
        queue = [drop.piece for drop in sketch.line] + [self.spare]
        points = sum(drop.points for drop in sketch.line) if self.goal is Goal.SCORE else None
        return Level("Sketch", board, queue, self.goal, points, hint=HINTS[self.goal])

    def earlier(self, sketch: Sketch, tries: int) -> Iterator[Sketch]:
        """The sketch with one more drop in front, in up to so many ways."""
        quiet = self._before_quiet_drops(sketch)
        for _ in range(tries):
            is_quiet = sketch.line and self.luck.pick(range(100)) < self.quiet
            found = quiet if is_quiet else (self._before_a_pop(sketch) for _ in range(_TRIES))
            if earlier := next(filter(None, found), None):
                yield earlier

    def _before_a_pop(self, sketch: Sketch) -> Sketch | None:
        """The sketch with more bubbles, all of which one more drop removes."""
        luck, grid = self.luck, self.grid
        # A colour that the rest of the line lacks has to be used well at once, which shortens its proof.
        fresh = [colour for colour in self.colours if all(drop.piece is not colour for drop in sketch.line)]
        piece = luck.pick([*self.colours, *fresh * 3])
        rest = grid.top_of_stack(sketch.layers[FILLED], luck.pick(range(grid.width)))

        def undone(layers: Layers) -> bool:
            self.budget.spend(3)  # Placing the bubbles takes twice as long as the drop.
            return not grid.loose(layers) and settle(grid, layers, KINDS[piece], rest, 0)[0] == sketch.layers

        layers, cells = sketch.layers, rest
        for count in range(luck.pick((MATCH_SIZE - 1, MATCH_SIZE - 1, MATCH_SIZE))):
            layers, cells = self._beside(layers, cells, rest, piece, target=not count)
        if not undone(layers):
            return None
        for _ in range(luck.pick(self.bystanders)):
            other = luck.pick([*self.colours, *[Piece.SLAG] * (piece is Piece.FIRE)])
            more, wider = self._beside(layers, cells, rest, other, target=True)
            if undone(more):
                layers, cells = more, wider
        return self._joined(layers, piece, finishing_cells(grid, layers, KINDS[piece]), sketch)

    def _before_quiet_drops(self, sketch: Sketch) -> Iterator[Sketch]:
        """The sketch without each bubble that its line needs, which one more drop puts in place."""
        grid, layers = self.grid, sketch.layers
        for cell in self.luck.shuffled(grid.listed(bubbles(layers) & ~(layers[SLAG] | layers[TARGET]))):
            bit = grid.mask([cell])
            piece = next(piece for piece in self.colours if layers[KINDS[piece]] & bit)
            fewer = tuple(without(layers, bit))
            earlier = bubbles(fewer) and not grid.loose(fewer) and self._joined(fewer, piece, bit, sketch)
            if earlier and not self._wins(fewer, sketch):
                yield earlier

    def _beside(
        self, layers: Layers, cells: int, rest: int, piece: Piece, *, target: bool
    ) -> tuple[Layers, int]:
        """The board and the cells with one more piece next to them, but not in the column of `rest`.

        It pushes up whatever is in its cell.
        """
        grid, filled = self.grid, layers[FILLED]
        held = filled | filled << 1 | filled >> 1 | grid.above(filled) | grid.floor
        near = grid.neighbours(cells) & held & ~(grid.left << grid.cell(rest).column) or rest
        if near & ~filled and self.luck.pick(range(_PUSHES)):
            near &= ~filled
        for _ in range(self.luck.pick(range(near.bit_count()))):
            near ^= lowest(near)
        cell = gap = lowest(near)
        while gap & filled:
            gap = grid.above(gap)
        pushed = list(layers)
        while gap != cell:
            move(pushed, gap >> grid.stride, gap)
            gap >>= grid.stride
        if target and self.goal is Goal.TARGETS:
            pushed[TARGET] |= cell
        return added(pushed, KINDS[piece], cell), cells | cell

    def _joined(self, layers: Layers, piece: Piece, within: int, sketch: Sketch) -> Sketch | None:
        """The sketch from this earlier board on, if the piece leads to it by resting `within` these cells."""
        grid, kind, drops = self.grid, KINDS[piece], []
        if layers[FILLED].bit_length() > _MAX_ROWS * grid.stride:
            return None
        for rest, punched, _ in landings(grid, self._height(layers, len(sketch.line) + 1), layers, kind):
            self.budget.spend()
            if rest & within:
                after, points, *_ = settle(grid, layers, kind, rest, punched)
                if after == sketch.layers:
                    drops.append(Move(piece, rest, punched, after, points))
        if not drops or (self.exact and len(drops) > 1):
            return None
        return Sketch(layers, (drops[0], *sketch.line))

    def _wins(self, layers: Layers, sketch: Sketch) -> bool:
        """Whether the sketch's line could be played on this other board too, and would meet its goal."""
        grid, height, score = self.grid, self._height(sketch.layers, len(sketch.line)), 0
        for piece, rest, punched, _, _ in sketch.line:
            if all(
                landing[:2] != (rest, punched) for landing in landings(grid, height, layers, KINDS[piece])
            ):
                return False
            layers, points, *_ = settle(grid, layers, KINDS[piece], rest, punched)
            score += points
        return goal_met(self.level(sketch), layers, score)

    def _height(self, layers: Layers, drops: int) -> int:
        rows = layers[FILLED].bit_length() // self.grid.stride + 1
        return rows + _ROWS_TO_AIM + (drops - 1) // RISE_TURNS
