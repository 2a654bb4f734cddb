"""What a level's designer asks: how long is it, has it one solution, and how hard is it?"""

from functools import cache
from itertools import cycle
from typing import Final

from attrs import frozen

from bubblegames._core.checks.faults import OnProgress, reporter, require, require_between
from bubblegames._core.limits import MAX_NUMBER
from bubblegames._core.rng import Stream
from bubblegames.dropper._level import Level
from bubblegames.dropper._solver.puzzle import BUBBLE, Budget, Position, Puzzle, drops_in, part_of, start_of
from bubblegames.dropper._solver.search import Shortest, count_wins

_PLAYERS: Final = ((1, 24), (1, 8), (2, 16), (3, 10))
"""How many drops each looks ahead, and by up to how many bubbles it misjudges a move."""
_SLIPS: Final = 1 / 16
"""The share of moves that are made at random."""
_FOLLOWED: Final = 3
"""How many of a position's most promising moves a player looks beyond."""
_WON: Final = -(10**12)
_DEAD_END: Final = 10 * BUBBLE
GAMES: Final = 200
_LEAST_NODES: Final = 25_000
"""The players may always take so many, which is enough for all their games of a usual level."""


class Panel:
    """The noisy players of one puzzle, whose losses measure how hard it is. They share what they work out."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle, self._stream = puzzle, Stream(0, "noisy players")
        self._players = cycle(_PLAYERS)
        self._moves = cache(self._find_moves)
        self._outlooks = cache(self._find_outlooks)

    def loses(self) -> bool:
        """Play the next of the `GAMES`. The players take turns."""
        depth, noise = next(self._players)
        position: Position | None = self._puzzle.start
        while position and (moves := self._moves(position)):
            outlooks = self._outlooks(position, depth)
            guesses = [outlook + self._stream.below(noise * BUBBLE) for outlook in outlooks]
            best = moves[guesses.index(min(guesses))]
            _, position = self._stream.pick(moves) if self._stream.chance(_SLIPS) else best
        return position is not None

    def _find_moves(self, position: Position) -> list[tuple[int, Position | None]]:
        """The distance and position after each drop that does not lose at once, the nearest first."""
        puzzle = self._puzzle
        moves = [
            (puzzle.distance(after) if after else _WON, after)
            for _, ready in puzzle.choices(position)
            for _, after in puzzle.drops(ready)
        ]
        return sorted(moves, key=lambda move: move[0])

    def _find_outlooks(self, position: Position, depth: int) -> list[int]:
        """For each move, the least distance that it is seen to lead to."""
        moves = self._moves(position)
        followed = list(dict.fromkeys(after for _, after in moves))[:_FOLLOWED] if depth > 1 else []
        return [
            min(self._outlooks(after, depth - 1), default=near + _DEAD_END)
            if after and after in followed
            else near
            for near, after in moves
        ]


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

    `max_nodes` is for proving the par and counting the solutions. The difficulty may take as many again, or
    25,000 if that is more, and is measured on the games that fit.
    `progress(done, total)` is called as the work goes on.
    """
    require("level", level, Level)
    report, state = reporter(progress), start_of(level)
    total = GAMES + require_between("max_nodes", max_nodes, 0, MAX_NUMBER)
    budget = Budget(max_nodes, part_of(report, GAMES, total))
    allowance, lost = Budget(max(max_nodes, _LEAST_NODES)), []
    panel = Panel(Puzzle(state, allowance))
    with allowance:
        for game in range(GAMES):
            report(game, total)
            lost.append(panel.loses())
    puzzle, par, solutions = Puzzle(state, budget), None, None
    with budget:
        found = Shortest(puzzle).run()
        par = drops_in(found.actions) if found and found.actions else None
        solutions = count_wins(puzzle, par, MAX_NUMBER) if par else 0
    return Rating(par, solutions, sum(lost) / len(lost) if lost else 1.0)
