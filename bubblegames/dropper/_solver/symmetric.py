"""Levels with no options: build a symmetric board, play a good line on it, and let the solver judge.

Each draw of luck here decides which level a seed gives, and that must not change.
"""

from typing import Final, NamedTuple

import attrs

from bubblegames.dropper._actions import Drop
from bubblegames.dropper._board import Board, redrawn
from bubblegames.dropper._config import RISE_TURNS
from bubblegames.dropper._grid import FILLED, KINDS, TARGET, Layers, bubbles, grid_of, without
from bubblegames.dropper._level import Goal, Level
from bubblegames.dropper._pieces import Piece
from bubblegames.dropper._rules.check import legal_actions
from bubblegames.dropper._rules.flight import landings
from bubblegames.dropper._rules.outcome import outcome
from bubblegames.dropper._rules.step import step
from bubblegames.dropper._rules.turns import is_breached
from bubblegames.dropper._rules.waves import settle
from bubblegames.dropper._solver.budget import Budget
from bubblegames.dropper._solver.luck import Luck
from bubblegames.dropper._solver.puzzle import drops_in, start_of
from bubblegames.dropper._solver.shortest import solve
from bubblegames.dropper._state import State

MAX_PAR: Final = 6
_TRIALS: Final = 5
"""Random games for each drop of par, none of which may win."""
_NODES: Final = 6_000
"""A candidate whose par takes more to prove is dropped, which also keeps a hint quick."""

# The left half and the middle column, top row first. `o` is a bubble, and `?` may be one.
_WIDE: Final = (
    "...? ..?o .ooo oooo",
    "?... o?.. oo?. oooo",
    "..?o .ooo ...o ..?o",
    "o?.. oooo o... o..?",
    ".??. .ooo .o.. .o.?",
    "..?o ..oo ..== .... oo?.",
    ".?.. oo?. .=.. ...o ..oo",
    "...? ..oo .o=. .o.. oo.?",
    "?..? o.?o oXoo oo.o",
)
_NARROW: Final = (
    "..? .oo ooo ooo",
    "..o .oo ooo .o. oo?",
    "o.. oo. ?oo ..o ?oo",
    ".?. oo? =oo ... o?o",
    "o.o ooo ooo .oo",
    "?.. oo? ooo o.. o.?",
    ".?o .oo ..= ?.. oo?",
    "?.? o.o oXo ooo",
)
PALETTE: Final = (Piece.FIRE, Piece.FROST, Piece.VINE, Piece.SPARK, Piece.GRAVITY)
HINTS: Final = {
    Goal.CLEAR: "Leave nothing behind.",
    Goal.TARGETS: "Only the marked bubbles have to go.",
    Goal.SCORE: "Avalanches and later waves pay best.",
}


def first_sound(luck: Luck, budget: Budget, par: int) -> Level:
    """The first candidate that random play loses and whose par the solver proves."""
    while True:
        budget.spend()
        if not (candidate := _candidate(luck, par)):
            continue
        state = start_of(candidate)
        if _takes_thought(luck, state, par):
            found = solve(state, max_nodes=_NODES)
            if drops_in(found.actions) == par:
                return attrs.evolve(candidate, par=par, solution=found.actions)


def _takes_thought(luck: Luck, start: State, par: int) -> bool:
    """Whether random aims keep losing."""
    aims = [action for action in legal_actions(start, 0) if isinstance(action, Drop)]
    for _ in range(_TRIALS * par):
        state = start
        while not (ended := outcome(state)):
            state = step(state, luck.pick(aims)).state
        if ended.winners:
            return False
    return True


class Move(NamedTuple):
    """A drop played out: the cell where it rests, those it punched out, and what it leaves and scores."""

    piece: Piece
    rest: int
    punched: int
    after: Layers
    points: int


def _candidate(luck: Luck, par: int) -> Level | None:
    """A level whose goal is what `par` good drops achieve. There may be a shorter way."""
    colours = luck.shuffled(PALETTE)[: luck.pick((3, 4) if par < 4 else (4, 5))]
    board = _board(luck, colours, par)
    line = _good_line(luck, board, colours, par)
    if len(line) < par or not line[-1].points:
        return None
    queue = [move.piece for move in line] + [luck.pick(colours)]
    if not bubbles(line[-1].after):
        return Level("Sketch", board, queue, Goal.CLEAR, hint=HINTS[Goal.CLEAR])
    if luck.pick((True, False, False, False)):
        points = sum(move.points for move in line)
        return Level("Sketch", board, queue, Goal.SCORE, points, hint=HINTS[Goal.SCORE])
    if not (targets := _targets(board, line)):
        return None
    marked = list(board._layers)
    marked[TARGET] = targets
    board = redrawn(board, tuple(marked))
    return Level("Sketch", board, queue, Goal.TARGETS, hint=HINTS[Goal.TARGETS])


def _board(luck: Luck, colours: tuple[Piece, ...], par: int) -> Board:
    """One of the shapes, coloured and mirrored, with room above it for the floor to rise."""
    letters, rows = [piece.letter for piece in colours], []
    # Fewer columns give fewer landings, which keeps the longest proofs short.
    for half in luck.pick(_NARROW if par == MAX_PAR else _WIDE + _NARROW).split():
        choices = {"o": letters, "?": [*letters, ".", "."]}
        left = "".join(luck.pick(choices[cell]) if cell in choices else cell for cell in half)
        rows.append(left + left[-2::-1])
    board = Board.parse("\n".join(rows), height=len(rows) + 3 + (par - 1) // RISE_TURNS)
    return redrawn(board, tuple(without(board._layers, grid_of(board.width).loose(board._layers))))


def _good_line(luck: Luck, board: Board, colours: tuple[Piece, ...], par: int) -> list[Move]:
    """Up to `par` drops, each the best of two colours. Some are quiet, and only make ready for the next."""
    grid, layers = grid_of(board.width), board._layers
    line: list[Move] = []
    while len(line) < par and bubbles(layers):
        height, moves = board.height - len(line) // RISE_TURNS, []
        for piece in luck.shuffled(list(colours))[:2]:
            for rest, punched, _ in landings(grid, height, layers, KINDS[piece]):
                after, points, *_ = settle(grid, layers, KINDS[piece], rest, punched)
                if not is_breached(board.width, height - 1, after):
                    moves.append(Move(piece, rest, punched, after, points))
        if not moves:
            break
        line.append(max(luck.shuffled(moves), key=lambda move: (move.points, _company(board, move))))
        layers = line[-1].after
    return line


def _company(board: Board, move: Move) -> bool:
    """Whether the bubble rests by one of its colour."""
    around = grid_of(board.width).neighbours(move.rest) ^ move.rest
    return bool(around & move.after[KINDS[move.piece]])


def _targets(board: Board, line: list[Move]) -> int:
    """For each drop of the line, one of the board's bubbles that it removes."""
    grid = grid_of(board.width)
    by_drop: dict[int, int] = {}
    for cell in grid.listed(bubbles(board._layers)):
        bit = grid.mask([cell])
        layers = (*board._layers[:TARGET], bit, board._layers[FILLED])
        for index, move in enumerate(line):
            layers = settle(grid, layers, KINDS[move.piece], move.rest, move.punched).layers
            if not layers[TARGET]:
                by_drop.setdefault(index, bit)
                break
    return sum(by_drop.values()) if len(line) - 1 in by_drop else 0
