"""Noisy players, whose losses measure how hard a level is. Whole numbers keep all machines in agreement."""

from functools import cache
from itertools import cycle
from typing import Final, NamedTuple

from bubblegames.dropper._solver.distance import BUBBLE, distance
from bubblegames.dropper._solver.luck import Luck
from bubblegames.dropper._solver.puzzle import Position, Puzzle


class _Player(NamedTuple):
    """It looks `depth` drops ahead, and misjudges each move by up to `noise` bubbles."""

    depth: int
    noise: int


_PLAYERS: Final = (_Player(1, 24), _Player(1, 8), _Player(2, 16), _Player(3, 10))
_GAMES_EACH: Final = 50
_SLIPS: Final = 16
"""Of 256 moves, how many are made at random."""
_FOLLOWED: Final = 3
"""How many of a position's most promising moves a player looks beyond."""
_WON: Final = -(10**12)
_DEAD_END: Final = 10 * BUBBLE
GAMES: Final = len(_PLAYERS) * _GAMES_EACH


class _Move(NamedTuple):
    distance: int
    after: Position | None


class Panel:
    """The players of one puzzle. What one has worked out, the others look up."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle, self._luck = puzzle, Luck(0, "noisy players")
        self._players = cycle(_PLAYERS)
        self._moves = cache(self._find_moves)
        self._outlooks = cache(self._find_outlooks)

    def loses(self) -> bool:
        """Play the next of the `GAMES`. The players take turns."""
        player = next(self._players)
        position: Position | None = self._puzzle.start
        while position and (moves := self._moves(position)):
            outlooks = self._outlooks(position, player.depth)
            care, *errors = self._luck.noise(1 + len(moves))
            guesses = [
                outlook + player.noise * BUBBLE * error // 256
                for outlook, error in zip(outlooks, errors, strict=True)
            ]
            position = (self._luck.pick(moves) if care < _SLIPS else moves[guesses.index(min(guesses))]).after
        return position is not None

    def _find_moves(self, position: Position) -> list[_Move]:
        """Each drop that does not lose at once, with a swap or without, the most promising first."""
        puzzle = self._puzzle
        moves = [
            _Move(distance(puzzle, after) if after else _WON, after)
            for _, ready in puzzle.choices(position)
            for _, after in puzzle.drops(ready)
        ]
        return sorted(moves, key=lambda move: move.distance)

    def _find_outlooks(self, position: Position, depth: int) -> list[int]:
        """For each move, the least distance that it is seen to lead to."""
        moves = self._moves(position)
        followed = list(dict.fromkeys(move.after for move in moves))[:_FOLLOWED] if depth > 1 else []
        return [
            min(self._outlooks(after, depth - 1), default=near + _DEAD_END)
            if after and after in followed
            else near
            for near, after in moves
        ]
