"""Some win, soon: the search for the shortest while it is cheap, and beam searches that widen."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import Final

import attrs

from bubblegames._core.checks.faults import Faults, OnProgress
from bubblegames._core.values import as_tuple
from bubblegames.dropper._actions import Action
from bubblegames.dropper._grid import FILLED
from bubblegames.dropper._rules.check import check
from bubblegames.dropper._rules.step import step
from bubblegames.dropper._solver.budget import Budget, OutOfNodes
from bubblegames.dropper._solver.distance import BUBBLE, distance
from bubblegames.dropper._solver.puzzle import Position, Puzzle, Way, actions_of, drops_in
from bubblegames.dropper._solver.shortest import Shortest, Solution, Status, decided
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
    puzzle, planned, faults = Puzzle(state, budget), as_tuple(plan), Faults()
    faults.types(planned, tuple[Action, ...], "plan")
    faults.raise_any()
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
        return distance(puzzle, position) + shake * position.layers[FILLED] % 1009 % (3 * BUBBLE)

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
                    return Solution(Status.SOLVED, actions_of(Way(way, swapped, flight)), puzzle.budget.nodes)
                reached.setdefault(after, Way(way, swapped, flight))
    return Solution(Status.IMPOSSIBLE, (), puzzle.budget.nodes) if whole else None
