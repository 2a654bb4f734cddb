"""The fewest drops that win a campaign position: an A* search over the engine's own physics."""

import enum
from collections.abc import Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from bubblegames._core.faults import Faults, require
from bubblegames._core.limits import MAX_NUMBER
from bubblegames._core.values import frozen
from bubblegames._core.wire import untagged
from bubblegames._core.words import shown
from bubblegames.dropper._actions import Action, Drop, Swap
from bubblegames.dropper._grid import FILLED, KINDS, TARGET, Grid, Layers, grid_of
from bubblegames.dropper._level import Level
from bubblegames.dropper._rules.flight import Flight, landings
from bubblegames.dropper._rules.outcome import judge
from bubblegames.dropper._rules.turns import Ending, can_swap, charged, end_level_turn
from bubblegames.dropper._rules.waves import Settled, settle
from bubblegames.dropper._solver.estimate import Estimator, finishing_cells
from bubblegames.dropper._state import State


class Status(enum.StrEnum):
    """What a search found: a win, a proof that there is none, or neither before its nodes ran out."""

    SOLVED = "solved"
    IMPOSSIBLE = "impossible"
    UNKNOWN = "unknown"


@untagged
@frozen
class Solution:
    """The answer of `solve`. `actions` is empty unless it is solved. `nodes` counts the drops it tried."""

    status: Status
    actions: tuple[Action, ...]
    nodes: int


def solve(state: State, /, *, max_nodes: int = 1_000_000) -> Solution:
    """A win from this Campaign position in the fewest drops and, among those, with the fewest swaps.

    A hint is its first action. It never nudges: `"impossible"` means that no drops and swaps win.
    A node is one drop played out, with all its waves; time and memory grow in step with `max_nodes`.
    """
    require("state", state, State)
    faults, level = Faults(), state.config.level
    if level is None:
        faults.add("state", f'only the mode "campaign" has a goal to solve, not {shown(state.config.mode)}')
    faults.between("max_nodes", max_nodes, 0, MAX_NUMBER)
    faults.raise_any()
    assert level is not None
    if ended := judge(state):
        return Solution(Status.SOLVED if ended.winners else Status.IMPOSSIBLE, (), 0)
    return _Search(level, state).run(max_nodes)


def distinct_drops(
    grid: Grid, height: int, layers: Layers, kind: int, within: int = -1
) -> Iterator[tuple[Flight, Settled]]:
    """Play out each distinct landing once, but for those that punch nothing and rest outside `within`."""
    for rest, punched, flight in landings(grid, height, layers, kind):
        if punched or rest & within:
            yield flight, settle(grid, layers, kind, rest, punched)


_Position = tuple[Layers, int, int, int, int, int, int]
"""The layers, height, `rise_in`, score (if the goal counts it), charges, drops made and active bubble."""


class _Turn(NamedTuple):
    """A position in which it is settled whether to swap, and how the search came to it."""

    position: _Position
    swapped: bool
    way: "_Way"


_Way = tuple[_Turn, Flight] | None
"""The last turn and its drop, or None at the start."""


class _Search:
    """Takes turns in the order of the fewest drops, and then swaps, that a win through them could have.

    A turn that might be the last is taken twice: first for the few drops that could win at once, and
    for all its drops only when no shorter win is left. Most turns never get that far.
    """

    def __init__(self, level: Level, state: State) -> None:
        tower = state.towers[0]
        self.level, self.grid = level, grid_of(tower.board.width)
        self.queue = tuple([KINDS[piece] for piece in tower.queue])
        self.turns = state.turns_left or 0
        self.estimator = Estimator(level, tower.board._layers, self.queue)
        self.fewest_swaps: dict[_Position, int] = {}  # The transposition table.
        self.waiting: list[tuple[int, int, int, int, _Turn]] = []
        self.added = 0
        layers, height, charges = tower.board._layers, tower.board.height, state.charges[0]
        score = state.scores[0] if level.points else 0
        self.reach((layers, height, tower.rise_in, score, charges, 0, self.queue[0]), 1, 0, None)

    def run(self, max_nodes: int) -> Solution:
        level, grid, queue, nodes = self.level, self.grid, self.queue, 0
        while self.waiting:
            least, swaps, _, _, turn = heappop(self.waiting)
            layers, height, rise_in, score, charges, made, kind = turn.position
            made += 1
            preview = queue[made] if made < len(queue) else kind
            if turn.swapped:
                kind, preview, charges = preview, kind, charges - 1
            last = least == made
            within = finishing_cells(grid, layers, kind) if last else -1
            for flight, (after, points, _, avalanched, frost) in distinct_drops(
                grid, height, layers, kind, within
            ):
                if nodes == max_nodes:
                    return Solution(Status.UNKNOWN, (), nodes)
                nodes += 1
                total = score + points if level.points else 0
                ending, left, due = end_level_turn(
                    level, height, after, total, frost, rise_in, self.turns - made
                )
                if ending is Ending.GOAL_MET:
                    return Solution(Status.SOLVED, _actions((turn, flight)), nodes)
                if not ending and not last:
                    position = after, left, due, total, charged(charges, avalanched), made, preview
                    self.reach(position, least, swaps, (turn, flight))
            if last:
                self.add(turn, least + 1, swaps)
        return Solution(Status.IMPOSSIBLE, (), nodes)

    def reach(self, position: _Position, least: int, swaps: int, way: _Way) -> None:
        """Queue the position's turn without a swap and with one, unless it is known or cannot be won."""
        if self.fewest_swaps.get(position, MAX_NUMBER) <= swaps:
            return
        self.fewest_swaps[position] = swaps
        layers, _, _, score, charges, made, active = position
        preview = self.queue[made + 1] if made + 1 < len(self.queue) else active
        drops = made + self.estimator.fewest_drops(layers, score, made, active, preview)
        self.add(_Turn(position, False, way), max(least, drops), swaps)
        if preview != active and can_swap(charges, len(self.queue) - made):
            drops = made + self.estimator.fewest_drops(layers, score, made, preview, active)
            self.add(_Turn(position, True, way), max(least, drops), swaps + 1)

    def add(self, turn: _Turn, least: int, swaps: int) -> None:
        if least > self.turns:
            return
        layers, _, _, score, _, made, _ = turn.position
        # Among equals, the one that looks nearest to the goal goes first. This only orders, and never prunes.
        distance = layers[FILLED].bit_count() + 4 * layers[TARGET].bit_count() - score // 200 - 2 * made
        self.added += 1
        heappush(self.waiting, (least, swaps, distance, self.added, turn))


def _actions(way: _Way) -> tuple[Action, ...]:
    backwards: list[Action] = []
    while way:
        turn, flight = way
        backwards.append(Drop(0, flight.column, flight.slope))
        if turn.swapped:
            backwards.append(Swap(0))
        way = turn.way
    return tuple(reversed(backwards))
