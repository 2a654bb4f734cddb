"""The fewest drops that win a campaign position: an A* search over the engine's own physics."""

import enum
from heapq import heappop, heappush

from attrs import frozen

from bubblegames._core.checks.faults import OnProgress
from bubblegames._core.files.marks import untagged
from bubblegames._core.limits import MAX_NUMBER
from bubblegames.dropper._actions import Action
from bubblegames.dropper._grid import FILLED, TARGET
from bubblegames.dropper._rules.outcome import judge
from bubblegames.dropper._solver.budget import Budget
from bubblegames.dropper._solver.puzzle import Position, Puzzle, Way, actions_of
from bubblegames.dropper._state import State


class Status(enum.StrEnum):
    """What a search found: a win, a proof that there is none, or neither before its nodes ran out."""

    SOLVED = "solved"
    IMPOSSIBLE = "impossible"
    UNKNOWN = "unknown"


@untagged
@frozen
class Solution:
    """What a search found. `actions` is empty unless it is solved. `nodes` counts the drops it tried."""

    status: Status
    actions: tuple[Action, ...]
    nodes: int


def solve(state: State, /, *, max_nodes: int = 1_000_000, progress: OnProgress | None = None) -> Solution:
    """A win from this Campaign position in the fewest drops and, among those, with the fewest swaps.

    A hint is its first action. It never nudges: `"impossible"` means that no drops and swaps win.
    A node is one drop played out, with all its waves; time and memory grow in step with `max_nodes`.
    `progress(done, total)` is called as they are spent.
    """
    budget = Budget(max_nodes, progress)
    puzzle = Puzzle(state, budget)
    with budget:
        if found := decided(state) or Shortest(puzzle).run():
            return found
    return Solution(Status.UNKNOWN, (), budget.nodes)


def decided(state: State) -> Solution | None:
    """The answer for a game that is over."""
    if not (ended := judge(state)):
        return None
    return Solution(Status.SOLVED if ended.winners else Status.IMPOSSIBLE, (), 0)


class Shortest:
    """Takes turns in the order of the fewest drops, and then swaps, that a win through them could have.

    A turn that might be the last is taken twice: first for the few drops that could win at once, and
    for all its drops only when no shorter win is left. Most turns never get that far.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._fewest_swaps: dict[Position, int] = {}  # The transposition table.
        self._waiting: list[tuple[int, int, int, int, Position, bool, Way | None]] = []
        self._added = 0
        self._reach(puzzle.start, 1, 0, None)

    def run(self, nodes: int = MAX_NUMBER) -> Solution | None:
        """The answer, or None after about this many more nodes. Another call goes on from there."""
        puzzle, budget = self._puzzle, self._puzzle.budget
        pause = budget.nodes + nodes
        while self._waiting:
            if budget.nodes >= pause:
                return None
            least, swaps, _, _, position, swapped, way = heappop(self._waiting)
            last = least == position.made + 1
            for flight, after in puzzle.drops(position, last=last):
                if after is None:
                    return Solution(Status.SOLVED, actions_of(Way(way, swapped, flight)), budget.nodes)
                self._reach(after, least, swaps, Way(way, swapped, flight))
            if last:
                self._add(position, swapped, way, least + 1, swaps)
        return Solution(Status.IMPOSSIBLE, (), budget.nodes)

    def _reach(self, position: Position, least: int, swaps: int, way: Way | None) -> None:
        """Queue the position's turn without a swap and with one, unless it is known or cannot be won."""
        if self._fewest_swaps.get(position, MAX_NUMBER) <= swaps:
            return
        self._fewest_swaps[position] = swaps
        for swapped, ready in self._puzzle.choices(position):
            self._add(ready, swapped, way, max(least, self._puzzle.fewest_drops(ready)), swaps + swapped)

    def _add(self, position: Position, swapped: bool, way: Way | None, least: int, swaps: int) -> None:
        if least > self._puzzle.turns:
            return
        layers, _, _, score, _, made, _, _ = position
        # Among equals, the one that looks nearest to the goal goes first. This only orders, and never prunes.
        distance = layers[FILLED].bit_count() + 4 * layers[TARGET].bit_count() - score // 200 - 2 * made
        self._added += 1
        heappush(self._waiting, (least, swaps, distance, self._added, position, swapped, way))
