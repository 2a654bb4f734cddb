"""A Campaign game as every search sees it: positions, the drops between them, and a budget of drops."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from bubblegames._core.checks.faults import OnProgress, reporter, require, require_between
from bubblegames._core.errors import invalid
from bubblegames._core.limits import MAX_NUMBER
from bubblegames._core.text.quoting import shown
from bubblegames.dropper._actions import Action, Drop, Swap
from bubblegames.dropper._config import Config
from bubblegames.dropper._grid import FILLED, TARGET, Layers, grid_of
from bubblegames.dropper._level import Goal, Level, goal_met
from bubblegames.dropper._pieces import COLOURS, KINDS, PRISM
from bubblegames.dropper._rules.cannon import can_swap, charged
from bubblegames.dropper._rules.deal import new
from bubblegames.dropper._rules.flight import Flight, landings
from bubblegames.dropper._rules.pressure import count_turn, is_breached
from bubblegames.dropper._rules.waves import settle
from bubblegames.dropper._solver.estimate import Estimator, finishing_cells
from bubblegames.dropper._state import State

_NODES_A_REPORT: Final = 4_096
# What is left to do, in tenths of a bubble. Those at a wall or on the floor never avalanche.
BUBBLE: Final = 10
_LONE: Final = 10
_ON_RIM: Final = 5
_TARGET: Final = 30
_CHARGE: Final = 10
_POINTS_A_TENTH: Final = 10


class OutOfNodes(Exception):
    """A search wanted more nodes than its budget allows."""


class Budget:
    """Counts nodes. As a context, it ends the block when they run out, and then makes the last report."""

    def __init__(self, max_nodes: int, progress: OnProgress | None = None) -> None:
        self.max_nodes = require_between("max_nodes", max_nodes, 0, MAX_NUMBER)
        self.progress = reporter(progress)
        self.nodes = self._pause = 0

    def spend(self, nodes: int = 1) -> None:
        if self.nodes + nodes > self._pause:
            if self.nodes + nodes > self.max_nodes:
                raise OutOfNodes
            self.progress(self.nodes, self.max_nodes)
            self._pause = min(self.nodes + _NODES_A_REPORT, self.max_nodes)
        self.nodes += nodes

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if ended := error is None or isinstance(error, OutOfNodes):
            self.progress(self.max_nodes, self.max_nodes)
        return ended


def part_of(progress: OnProgress, before: int, total: int) -> OnProgress:
    """Tells of a part of the work, which begins when so much of the total is done."""
    return lambda done, _: progress(before + done, total)


class Position(NamedTuple):
    """All that the rest of a level depends on, after `made` drops. `score` is 0 unless the goal counts it."""

    layers: Layers
    height: int
    rise_in: int
    score: int
    charges: int
    made: int
    active: int
    preview: int


class Way(NamedTuple):
    """The last turn on the way to a position, and the way before it, which is None at the start."""

    before: "Way | None"
    swapped: bool
    flight: Flight

    def actions(self) -> tuple[Action, ...]:
        backwards: list[Action] = []
        way: Way | None = self
        while way:
            backwards.append(Drop(0, way.flight.column, way.flight.slope))
            if way.swapped:
                backwards.append(Swap(0))
            way = way.before
        return tuple(reversed(backwards))


class Puzzle:
    """The moves from a state on. Each drop that it plays out is a node of its budget."""

    def __init__(self, state: State, budget: Budget) -> None:
        require("state", state, State)
        level, tower = state.config.level, state.towers[0]
        if level is None:
            mode = shown(state.config.mode)
            raise invalid("state", f'only the mode "campaign" has a goal to solve, not {mode}')
        self.level, self.budget, self.grid = level, budget, grid_of(tower.board.width)
        self.queue = tuple([KINDS[piece] for piece in tower.queue])
        self.turns = state.turns_left or 0
        self._estimator = Estimator(level, tower.board._layers, self.queue)
        active = self.queue[0] if self.queue else 0
        score, preview = state.scores[0] if level.points else 0, self._after(0, active)
        layers, height = tower.board._layers, tower.board.height
        self.start = Position(layers, height, tower.rise_in, score, state.charges[0], 0, active, preview)

    def choices(self, position: Position) -> list[tuple[bool, Position]]:
        """Whether to swap, and the position after that. A swap of like bubbles is no choice."""
        _, _, _, _, charges, made, active, preview = position
        if preview == active or not can_swap(charges, len(self.queue) - made):
            return [(False, position)]
        swapped = position._replace(charges=charges - 1, active=preview, preview=active)
        return [(False, position), (True, swapped)]

    def fewest_drops(self, position: Position) -> int:
        """At least how many drops from the start a win takes, if it goes on from here without a swap."""
        layers, _, _, score, _, made, active, preview = position
        return made + self._estimator.fewest_drops(layers, score, made, active, preview)

    def drops(self, position: Position, *, last: bool = False) -> Iterator[tuple[Flight, Position | None]]:
        """Each distinct drop that does not lose, and the position after it, or None if it wins.

        If it is to be the `last`, only those that win.
        """
        layers, height, rise_in, score, charges, made, kind, active = position
        level, grid, spend = self.level, self.grid, self.budget.spend
        made += 1
        preview, within = self._after(made, active), finishing_cells(grid, layers, kind) if last else -1
        for rest, punched, flight in landings(grid, height, layers, kind):
            if not punched and not rest & within:
                continue
            spend()
            after, points, _, avalanched, frost = settle(grid, layers, kind, rest, punched)
            total = score + points if level.points else 0
            if goal_met(level, after, total):
                yield flight, None
            elif not last and made < self.turns:
                wait, due = count_turn(rise_in, frost)
                if not is_breached(grid.width, height - due, after):
                    meter = charged(charges, avalanched)
                    yield flight, Position(after, height - due, wait, total, meter, made, active, preview)

    def distance(self, position: Position) -> int:
        """A guess at how much is left to do. It only orders, and proves nothing."""
        layers, stride = position.layers, self.grid.stride
        targets = layers[TARGET] if self.level.goal is Goal.TARGETS else 0
        lone = 0  # The coloured bubbles that touch neither their like nor a Prism.
        for colour in COLOURS:
            alike = layers[colour] | layers[PRISM]
            beside = alike << 1 | alike >> 1
            lone |= layers[colour] & ~(beside | (alike | beside) << stride | (alike | beside) >> stride)
        return (
            BUBBLE * layers[FILLED].bit_count()
            + _LONE * lone.bit_count()
            + _ON_RIM * (layers[FILLED] & self.grid.rim).bit_count()
            + _TARGET * targets.bit_count()
            - _CHARGE * position.charges
            - position.score // _POINTS_A_TENTH
        )

    def _after(self, made: int, active: int) -> int:
        """The preview bubble. Where the queue has none, the active one stands in, so that nobody swaps."""
        return self.queue[made + 1] if made + 1 < len(self.queue) else active


def start_of(level: Level) -> State:
    return new(Config(mode="campaign", level=level), seed=0)


def drops_in(actions: tuple[Action, ...]) -> int:
    return sum(isinstance(action, Drop) for action in actions)
