"""What a level's designer asks: how long is it, has it one solution, and how hard is it?"""

from attrs import frozen

from bubblegames._core.checks.faults import OnProgress, reporter, require, require_between
from bubblegames._core.files.marks import untagged
from bubblegames._core.limits import MAX_NUMBER
from bubblegames.dropper._level import Level
from bubblegames.dropper._solver.budget import Budget, part_of
from bubblegames.dropper._solver.counting import count_wins
from bubblegames.dropper._solver.panel import GAMES, Panel
from bubblegames.dropper._solver.puzzle import Puzzle, drops_in, start_of
from bubblegames.dropper._solver.shortest import Shortest


@untagged
@frozen
class Rating:
    """A level's fewest drops, how many wins take so few, and the share of games that noisy players lose.

    `par` and `solutions` are None if the nodes ran out first. A level that cannot be won has no `par`,
    and 0 `solutions`. `difficulty` is from 0 to 1.
    """

    par: int | None
    solutions: int | None
    difficulty: float


def rate(level: Level, /, *, max_nodes: int = 1_000_000, progress: OnProgress | None = None) -> Rating:
    """Measure a level, the same on every machine. Its own `par` and `solution` are not read.

    `max_nodes` is for proving the par and counting the solutions; the difficulty is always measured.
    `progress(done, total)` is called as the work goes on.
    """
    require("level", level, Level)
    report, state = reporter(progress), start_of(level)
    total = GAMES + require_between("max_nodes", max_nodes, 0, MAX_NUMBER)
    budget = Budget(max_nodes, part_of(report, GAMES, total))
    panel, losses = Panel(Puzzle(state, Budget(MAX_NUMBER))), 0
    for game in range(GAMES):
        report(game, total)
        losses += panel.loses()
    puzzle, par, solutions = Puzzle(state, budget), None, None
    with budget:
        found = Shortest(puzzle).run()
        par = drops_in(found.actions) if found and found.actions else None
        solutions = count_wins(puzzle, par, MAX_NUMBER) if par else 0
    return Rating(par, solutions, losses / GAMES)
