"""One drop without a game, played by the code that `step` uses."""

from functools import cache

from attrs import frozen

from bubblegames._core.checks.faults import Faults
from bubblegames._core.text.quoting import shown
from bubblegames.dropper._actions import MAX_SLOPE, Drop
from bubblegames.dropper._board import Board, check_playable, redrawn
from bubblegames.dropper._config import Config
from bubblegames.dropper._events import Dropped, Event
from bubblegames.dropper._pieces import Cell, Piece, check_droppable
from bubblegames.dropper._rules.cannon import drop
from bubblegames.dropper._rules.deal import new
from bubblegames.dropper._rules.draft import Draft


@frozen
class Trace:
    """An aim preview: the `path` from the danger row to `rest`, and what Gravity would punch out."""

    path: tuple[Cell, ...]
    rest: Cell
    punched: tuple[Cell, ...]


@frozen
class Resolution:
    """What one drop did: the `board` after it, how many waves popped, and how many bubbles `avalanched`.

    The `events` are those of a game in which player 0 had no points before.
    """

    board: Board
    rest: Cell
    score: int
    wave_count: int
    avalanched: int
    events: tuple[Event, ...]


_any_game = cache(lambda: new(Config(), seed=0))


def trace(board: Board, piece: Piece, column: int, slope: int = 0) -> Trace:
    """Where a bubble would fly. Raises `InvalidInput` for a bad aim, or a board that breaks D4."""
    dropped = resolve(board, piece, column, slope).events[0]
    assert isinstance(dropped, Dropped)
    return Trace(dropped.path, dropped.rest, dropped.punched)


def resolve(board: Board, piece: Piece, column: int, slope: int = 0) -> Resolution:
    """One drop and all its waves, without a game: no floor rises and nothing is breached."""
    faults, aim, game = Faults(), Drop(0, column, slope), Draft(_any_game())
    if isinstance(board, Board):
        check_playable(faults, "board", board)
        faults.between("column", aim.column, 0, board.width - 1)
    else:
        faults.add("board", f"expected a Board, as from Board.parse, not {shown(board)}")
    if isinstance(piece, Piece):
        check_droppable(faults, "piece", piece)
    else:
        faults.add("piece", f"expected a Piece, as from Piece.parse, not {shown(piece)}")
    faults.between("slope", aim.slope, -MAX_SLOPE, MAX_SLOPE)
    faults.raise_any()
    settled = drop(game, 0, board, piece, aim)
    after, events = redrawn(board, settled.layers), tuple(game.events)
    assert isinstance(events[0], Dropped)
    waves = sum(wave.popped != 0 for wave in settled.waves)  # One that follows a punch may pop nothing.
    return Resolution(after, events[0].rest, settled.points, waves, settled.avalanched, events)
