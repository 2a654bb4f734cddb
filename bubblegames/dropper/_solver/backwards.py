"""Building a level from its end: each step undoes a drop, which makes the puzzle one drop longer."""

from typing import Final, NamedTuple

from bubblegames.dropper._board import make_board
from bubblegames.dropper._config import RISE_TURNS
from bubblegames.dropper._grid import FILLED, KINDS, SLAG, TARGET, Grid, Layers, added, bubbles, move, without
from bubblegames.dropper._level import Goal, Level, goal_met
from bubblegames.dropper._pieces import Piece
from bubblegames.dropper._rules.flight import landings
from bubblegames.dropper._rules.waves import MATCH_SIZE, settle
from bubblegames.dropper._solver.budget import Budget
from bubblegames.dropper._solver.luck import Luck
from bubblegames.dropper._solver.symmetric import HINTS, Move

_MAX_ROWS: Final = 8
_ROWS_TO_AIM: Final = 3
_TRIES: Final = 40
_BYSTANDERS: Final = (0, 0, 1, 1, 2, 3)
"""How many bubbles go with a match, in an avalanche, a sweep, a burn or a cascade."""


class Sketch(NamedTuple):
    """A board, and the drops that lead from it to the board on which the level ends."""

    layers: Layers
    line: tuple[Move, ...] = ()


class Builder(NamedTuple):
    """What all the sketches of one level share.

    About `quiet` drops in a hundred pop nothing. If it is `exact`, only one landing does what a drop should.
    """

    luck: Luck
    budget: Budget
    grid: Grid
    colours: tuple[Piece, ...]
    goal: Goal
    quiet: int
    exact: bool

    def level(self, sketch: Sketch) -> Level:
        """The level whose goal is what the line achieves, with a bubble to spare. There may be other ways."""
        board = make_board(self.grid.width, self._height(sketch.layers, len(sketch.line)), sketch.layers)
        queue = [drop.piece for drop in sketch.line] + [self.colours[0]]
        points = sum(drop.points for drop in sketch.line) if self.goal is Goal.SCORE else None
        return Level("Sketch", board, queue, self.goal, points, hint=HINTS[self.goal])

    def earlier(self, sketch: Sketch) -> Sketch | None:
        """The sketch with one more drop in front, if one is found."""
        quiet = sketch.line and self.luck.pick(range(100)) < self.quiet
        return self._before_a_quiet_drop(sketch) if quiet else self._before_a_pop(sketch)

    def _before_a_pop(self, sketch: Sketch) -> Sketch | None:
        """The sketch with more bubbles, all of which one more drop removes."""
        luck, grid = self.luck, self.grid
        # A colour that the rest of the line lacks has to be used well at once, which shortens its proof.
        fresh = [colour for colour in self.colours if all(drop.piece is not colour for drop in sketch.line)]
        piece = luck.pick([*self.colours, *fresh * 3])
        others = [KINDS[colour] for colour in self.colours]
        kinds = [KINDS[piece]] * luck.pick((MATCH_SIZE - 1, MATCH_SIZE - 1, MATCH_SIZE))
        kinds += [luck.pick(others + [SLAG] * (piece is Piece.FIRE)) for _ in range(luck.pick(_BYSTANDERS))]
        for _ in range(_TRIES):
            self.budget.spend(len(kinds))
            layers, rest = self._scattered(sketch.layers, kinds)
            undone = settle(grid, layers, KINDS[piece], rest, 0).layers == sketch.layers
            if undone and (earlier := self._joined(layers, piece, sketch)):
                return earlier
        return None

    def _before_a_quiet_drop(self, sketch: Sketch) -> Sketch | None:
        """The sketch without a bubble that its line needs, which one more drop puts in place."""
        grid, layers = self.grid, sketch.layers
        for cell in self.luck.shuffled(grid.listed(bubbles(layers) & ~(layers[SLAG] | layers[TARGET]))):
            bit = grid.mask([cell])
            piece = next(piece for piece in self.colours if layers[KINDS[piece]] & bit)
            fewer = tuple(without(layers, bit))
            earlier = self._joined(fewer, piece, sketch) if bubbles(fewer) else None
            if earlier and not self._wins(fewer, sketch):
                return earlier
        return None

    def _scattered(self, layers: Layers, kinds: list[int]) -> tuple[Layers, int]:
        """The board with these bubbles around the top of one column, and the cell on that column.

        Each pushes up whatever is in its cell.
        """
        grid, cell, column = self.grid, 0, self.luck.pick(range(self.grid.width))
        rest = grid.top_of_stack(layers[FILLED], column)
        near = grid.neighbours(rest)
        for index, kind in enumerate(kinds):
            filled = layers[FILLED]
            held = filled | filled << 1 | filled >> 1 | grid.above(filled) | grid.floor
            cell = gap = grid.mask(
                [self.luck.pick(grid.listed(near & held & ~(grid.left << column) or rest))]
            )
            while gap & filled:
                gap = grid.above(gap)
            pushed = list(layers)
            while gap != cell:
                move(pushed, gap >> grid.stride, gap)
                gap >>= grid.stride
            layers = added(pushed, kind, cell)
            near |= grid.neighbours(cell) if index else 0
        return added(layers, TARGET, cell) if self.goal is Goal.TARGETS else layers, rest

    def _joined(self, layers: Layers, piece: Piece, sketch: Sketch) -> Sketch | None:
        """The sketch from this earlier board on, if a drop of the piece leads from it to the sketch's."""
        grid, kind, drops = self.grid, KINDS[piece], []
        if layers[FILLED].bit_length() > _MAX_ROWS * grid.stride or grid.loose(layers):
            return None
        for rest, punched, _ in landings(grid, self._height(layers, len(sketch.line) + 1), layers, kind):
            self.budget.spend()
            after, points, *_ = settle(grid, layers, kind, rest, punched)
            if after == sketch.layers:
                drops.append(Move(piece, rest, punched, after, points))
        if not drops or (self.exact and len(drops) > 1):
            return None
        return Sketch(layers, (drops[0], *sketch.line))

    def _wins(self, layers: Layers, sketch: Sketch) -> bool:
        """Whether the sketch's line would meet its goal from this other board too."""
        score = 0
        for drop in sketch.line:
            if drop.rest & layers[FILLED] & ~drop.punched:
                return False
            layers, points, *_ = settle(self.grid, layers, KINDS[drop.piece], drop.rest, drop.punched)
            score += points
        return goal_met(self.level(sketch), layers, score)

    def _height(self, layers: Layers, drops: int) -> int:
        rows = layers[FILLED].bit_length() // self.grid.stride + 1
        return rows + _ROWS_TO_AIM + (drops - 1) // RISE_TURNS
