"""How many shortest wins a position has."""

from bubblegames._core.checks.faults import OnProgress, require_between
from bubblegames._core.limits import MAX_NUMBER
from bubblegames.dropper._solver.budget import Budget
from bubblegames.dropper._solver.distance import distance
from bubblegames.dropper._solver.puzzle import Position, Puzzle, drops_in
from bubblegames.dropper._solver.shortest import Shortest, Status, decided
from bubblegames.dropper._state import State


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
            for after in sorted(reached, key=lambda after: distance(puzzle, after) if after else 0):
                if after and after not in known:
                    known[after] = wins(after)
                total += known[after] if after else 1
                if total >= limit:
                    return limit
        return total

    return wins(puzzle.start)
