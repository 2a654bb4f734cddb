"""One drop's physics, told as events. `step`, `trace` and `resolve` all go through here."""

import attrs

from bubblegames._core.faults import Faults
from bubblegames._core.values import direct, tuples
from bubblegames._core.wire import untagged
from bubblegames._core.words import shown
from bubblegames.dropper._board import Board, check_playable, make_board
from bubblegames.dropper._events import (
    Avalanched,
    Burned,
    Dropped,
    Event,
    Fall,
    Fell,
    Froze,
    Popped,
    Scored,
    Swept,
)
from bubblegames.dropper._flight import MAX_SLOPE, flight_of, fly, thin_bubbles
from bubblegames.dropper._grid import FILLED, GRAVITY, KINDS, Grid, bubbles, grid_of
from bubblegames.dropper._pieces import Cell, Piece, check_droppable
from bubblegames.dropper._state import ScoreLine
from bubblegames.dropper._waves import AVALANCHE_POINTS, CLEAR_POINTS, Settled, Wave, settle

_dropped, _popped, _scored, _fall, _fell = (
    direct(Dropped),
    direct(Popped),
    direct(Scored),
    direct(Fall),
    direct(Fell),
)
_burned, _swept, _froze, _avalanched = direct(Burned), direct(Swept), direct(Froze), direct(Avalanched)
_POPS, _COMBOS, _AVALANCHES, _CLEARS, _ = ScoreLine


@untagged
@attrs.frozen(field_transformer=tuples)
class Trace:
    """An aim preview: the `path` from the danger row to `rest`, and what Gravity would punch out."""

    path: tuple[Cell, ...]
    rest: Cell
    punched: tuple[Cell, ...]


@untagged
@attrs.frozen(field_transformer=tuples)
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


def trace(board: Board, piece: Piece, column: int, slope: int = 0) -> Trace:
    """Where a bubble would fly. Raises `InvalidInput` for a bad aim, or a board that breaks D4."""
    _check(board, piece, column, slope)
    dropped, _ = drop(board, piece, column, slope, 0, 0, None, 0, [])
    return Trace(dropped.path, dropped.rest, dropped.punched)


def resolve(board: Board, piece: Piece, column: int, slope: int = 0) -> Resolution:
    """One drop and all its waves, without a game: no floor rises and nothing is breached."""
    _check(board, piece, column, slope)
    events: list[Event] = []
    dropped, (layers, score, waves, avalanched, _) = drop(board, piece, column, slope, 0, 0, None, 0, events)
    after = make_board(board.width, board.height, layers)
    return Resolution(after, dropped.rest, score, waves, avalanched, tuple(events))


def _check(board: object, piece: object, column: object, slope: object) -> None:
    faults = Faults()
    if isinstance(board, Board):
        check_playable(faults, "board", board)
        faults.between("column", column, 0, board.width - 1)
    else:
        faults.add("board", f"expected a Board, as from Board.parse, not {shown(board)}")
    if isinstance(piece, Piece):
        check_droppable(faults, "piece", piece)
    else:
        faults.add("piece", f"expected a Piece, as from Piece.parse, not {shown(piece)}")
    faults.between("slope", slope, -MAX_SLOPE, MAX_SLOPE)
    faults.raise_any()


def drop(
    board: Board,
    piece: Piece,
    column: int,
    slope: int,
    player: int,
    tower: int,
    time_ms: int | None,
    score: int,
    events: list[Event],
) -> tuple[Dropped, Settled]:
    """Fly the bubble and play out its waves, adding their events for a player who had `score`."""
    grid, layers, kind = grid_of(board.width), board._layers, KINDS[piece]
    flight = flight_of(board.width, board.height, column, slope)
    roll: list[int] = []
    thin = thin_bubbles(grid, layers) if kind == GRAVITY else 0
    rest, punched, place = fly(grid, flight, layers[FILLED], thin, roll)

    path, rolls = flight.cells[: place + 1], 0
    stuck = path[-1].row > 0 and flight.cells[place + 1].row == path[-1].row
    if roll:
        path += tuple([grid.cells[bit.bit_length() - 1] for bit in roll])
        rolls = abs(path[-1].column - path[place].column)
    holes = grid.listed(punched)[::-1] if punched else ()
    dropped = _dropped(
        player,
        tower,
        piece,
        column,
        slope,
        path,
        path[-1],
        holes,
        flight.bounces[place],
        rolls,
        stuck,
        time_ms,
    )
    events.append(dropped)

    waves: list[Wave] = []
    settled = settle(grid, layers, kind, rest, punched, waves)
    if waves:
        score = _tell_waves(grid, waves, player, tower, score, events)
        if not bubbles(settled[0]):
            events.append(_scored(player, _CLEARS, CLEAR_POINTS, score + CLEAR_POINTS))
    return dropped, settled


def _tell_waves(
    grid: Grid, waves: list[Wave], player: int, tower: int, score: int, events: list[Event]
) -> int:
    """Add the waves' events in the order of D9, and return the player's score after them."""

    def gain(line: ScoreLine, points: int) -> None:
        nonlocal score
        score += points
        events.append(_scored(player, line, points, score))

    def avalanche(cells: int) -> None:
        events.append(_avalanched(tower, grid.listed(cells)))
        gain(_AVALANCHES, AVALANCHE_POINTS * cells.bit_count())

    for number, wave in enumerate(waves, 1):
        if wave.popped:
            events.append(_popped(tower, number, wave.multiplier, grid.listed(wave.popped)))
            if wave.burned:
                events.append(_burned(tower, grid.listed(wave.burned)))
            if wave.swept:
                events.append(_swept(tower, grid.listed(wave.swept)))
            if wave.frozen:
                events.append(_froze(tower, grid.listed(wave.frozen)))
            gain(_POPS, wave.points)
            if wave.multiplier > 1:
                gain(_COMBOS, wave.points * (wave.multiplier - 1))
        if wave.cut_off:
            avalanche(wave.cut_off)
        if wave.falls:
            falls = [_fall(grid.cells[start], grid.cells[end]) for start, end in wave.falls]
            events.append(_fell(tower, tuple(falls)))
        if wave.stranded:
            avalanche(wave.stranded)
    return score
