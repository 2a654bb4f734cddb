"""The wins of a Campaign position: the shortest by A*, a count of those, and some win soon by beam search."""

import enum
from collections.abc import Iterable
from contextlib import suppress
from heapq import heappop, heappush
from itertools import islice
from typing import Final

import attrs

from bubblegames._core.checks.faults import OnProgress, require_between, require_types
from bubblegames._core.limits import MAX_NUMBER
from bubblegames._core.values import as_tuple
from bubblegames.dropper._actions import Action
from bubblegames.dropper._grid import FILLED, TARGET
from bubblegames.dropper._rules.check import check
from bubblegames.dropper._rules.outcome import judge
from bubblegames.dropper._rules.step import step
from bubblegames.dropper._solver.puzzle import BUBBLE, Budget, OutOfNodes, Position, Puzzle, Way, drops_in
from bubblegames.dropper._state import State

_FIRST_EXACT: Final = 12_000
"""The nodes that go to the search for the shortest before any beam: enough for most wins of four drops."""
_MORE_EXACT: Final = 50_000
"""What it gets later on a short level. It keeps all that it sees, so this limits its memory."""
_SHORT: Final = 8
"""The most drops for which that is likely to end in a proof."""
_NARROW: Final = (3, 9, 27, 81)
_WIDEST_COLUMNS: Final = 10_000
"""The widest beam times the board's columns, with which the drops of each position grow."""


class Status(enum.StrEnum):
    """What a search found: a win, a proof that there is none, or neither before its nodes ran out."""

    SOLVED = "solved"
    IMPOSSIBLE = "impossible"
    UNKNOWN = "unknown"


@attrs.frozen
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
                    return Solution(Status.SOLVED, Way(way, swapped, flight).actions(), budget.nodes)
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


def count_solutions(
    state: State, /, *, limit: int = 2, max_nodes: int = 1_000_000, progress: OnProgress | None = None
) -> int | None:
    """How many wins have the fewest drops, up to `limit`, or None if the nodes run out. So 1 means unique.

    Two wins differ if, at some drop, the bubble is of another kind or lands otherwise: aims that land alike
    count once, and so do swaps that change nothing. Nodes and `progress` are as in `solve`.
    """
    budget = Budget(max_nodes, progress)
    puzzle, limit = Puzzle(state, budget), require_between("limit", limit, 1, MAX_NUMBER)
    with budget:
        found = decided(state) or Shortest(puzzle).run()
        if found and found.actions:
            return count_wins(puzzle, drops_in(found.actions), limit)
        return int(found is not None and found.status is Status.SOLVED)
    return None


def count_wins(puzzle: Puzzle, drops: int, limit: int) -> int:
    """How many wins take at most so many drops, up to `limit`."""
    known: dict[Position, int] = {}

    def wins(position: Position) -> int:
        total = 0
        for _, ready in puzzle.choices(position):
            if puzzle.fewest_drops(ready) > drops:
                continue
            reached = [after for _, after in puzzle.drops(ready, last=ready.made + 1 == drops)]
            # The most promising go first, so that the limit is soon reached if it can be.
            for after in sorted(reached, key=lambda after: puzzle.distance(after) if after else 0):
                if after and after not in known:
                    known[after] = wins(after)
                total += known[after] if after else 1
                if total >= limit:
                    return limit
        return total

    return wins(puzzle.start)


def find_win(
    state: State,
    /,
    *,
    max_nodes: int = 100_000,
    plan: Iterable[Action] = (),
    progress: OnProgress | None = None,
) -> Solution:
    """Some win from this Campaign position, soon: the shortest on a short level, but not on every level.

    A hint is its first action. Pass the rest as the next call's `plan`: one that still wins comes back as
    it is, so that hints do not wander. `"impossible"` is a proof, and nodes and `progress` are as in
    `solve`. Its memory has a limit that does not depend on `max_nodes`.
    """
    budget = Budget(max_nodes, progress)
    puzzle, planned = Puzzle(state, budget), as_tuple(plan)
    require_types("plan", planned, tuple[Action, ...])
    with budget:
        return decided(state) or _followed(state, planned) or _search(puzzle)
    return Solution(Status.UNKNOWN, (), budget.nodes)


def _followed(state: State, plan: tuple[Action, ...]) -> Solution | None:
    """The plan as far as its win, if it has one."""
    for taken, action in enumerate(plan, 1):
        if check(state, action):
            break
        state = step(state, action).state
        if (ended := decided(state)) and ended.status is Status.SOLVED:
            return Solution(Status.SOLVED, plan[:taken], 0)
    return None


def _search(puzzle: Puzzle) -> Solution:
    budget, exact = puzzle.budget, Shortest(puzzle)
    if proven := exact.run(min(_FIRST_EXACT, budget.max_nodes // 2)):
        return proven
    found = next(filter(None, (_beam(puzzle, width) for width in _NARROW)), None)
    if found and found.status is Status.IMPOSSIBLE:
        return found
    if (drops_in(found.actions) if found else puzzle.turns) <= _SHORT:
        with suppress(OutOfNodes):
            found = exact.run(_MORE_EXACT) or found
    width, widest, shake = _NARROW[-1], _WIDEST_COLUMNS // puzzle.grid.width, 0
    while not found:
        shake += width == widest
        width = min(2 * width, widest)
        found = _beam(puzzle, width, shake)
    return attrs.evolve(found, nodes=budget.nodes)


def _beam(puzzle: Puzzle, width: int, shake: int = 0) -> Solution | None:
    """Follow the `width` most promising turns of each depth. If that is all of them, failure is a proof.

    Each `shake` but 0 disturbs their order in its own way, so that a beam of the same width sees others.
    """

    def promise(position: Position) -> int:
        return puzzle.distance(position) + shake * position.layers[FILLED] % 1009 % (3 * BUBBLE)

    reached: dict[Position, Way | None] = {puzzle.start: None}
    whole = True
    while reached:
        turns = (
            (ready, swapped, reached[position])
            for position in sorted(reached, key=promise)
            for swapped, ready in puzzle.choices(position)
            if puzzle.fewest_drops(ready) <= puzzle.turns
        )
        beam = list(islice(turns, width))
        whole = whole and not next(turns, None)
        reached = {}
        for position, swapped, way in beam:
            for flight, after in puzzle.drops(position, last=position.made + 1 == puzzle.turns):
                if after is None:
                    return Solution(Status.SOLVED, Way(way, swapped, flight).actions(), puzzle.budget.nodes)
                reached.setdefault(after, Way(way, swapped, flight))
    return Solution(Status.IMPOSSIBLE, (), puzzle.budget.nodes) if whole else None
