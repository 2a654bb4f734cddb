"""One drop's physics, told as events. `step`, `trace` and `resolve` all go through here."""

from collections.abc import Sequence

from bubblegames._core.fast import fast
from bubblegames._core.faults import Faults
from bubblegames._core.words import shown
from bubblegames.dropper._actions import MAX_SLOPE
from bubblegames.dropper._board import Board, check_playable, make_board
from bubblegames.dropper._drops import Resolution, Trace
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
from bubblegames.dropper._grid import FILLED, GRAVITY, KINDS, Grid, bubbles
from bubblegames.dropper._pieces import Cell, Piece, check_droppable
from bubblegames.dropper._rules.flight import flight_of, fly, thin_bubbles
from bubblegames.dropper._rules.waves import AVALANCHE_POINTS, CLEAR_POINTS, Settled, Wave, settle
from bubblegames.dropper._state import ScoreLine

_dropped, _popped, _scored, _fall, _fell = (
    fast(Dropped),
    fast(Popped),
    fast(Scored),
    fast(Fall),
    fast(Fell),
)


_burned, _swept, _froze, _avalanched = fast(Burned), fast(Swept), fast(Froze), fast(Avalanched)


_POPS, _COMBOS, _AVALANCHES, _CLEARS, _ = ScoreLine


_trace, _resolution = fast(Trace), fast(Resolution)


def trace(board: Board, piece: Piece, column: int, slope: int = 0) -> Trace:
    """Where a bubble would fly. Raises `InvalidInput` for a bad aim, or a board that breaks D4."""
    dropped = _dropped_in(resolve(board, piece, column, slope).events)
    return _trace(dropped.path, dropped.rest, dropped.punched)


def resolve(board: Board, piece: Piece, column: int, slope: int = 0) -> Resolution:
    """One drop and all its waves, without a game: no floor rises and nothing is breached."""
    _check(board, piece, column, slope)
    events: list[Event] = []
    layers, score, waves, avalanched, _ = drop(board, piece, column, slope, 0, 0, None, 0, events)
    after = make_board(board.width, board.height, layers)
    return _resolution(after, _dropped_in(events).rest, score, waves, avalanched, tuple(events))


def _dropped_in(events: Sequence[Event]) -> Dropped:
    assert isinstance(events[0], Dropped)
    return events[0]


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
) -> Settled:
    """Fly the bubble and play out its waves, adding their events for a player who had `score`."""
    flight = flight_of(board.width, board.height, column, slope)
    grid, layers, kind = flight.grid, board._layers, KINDS[piece]
    roll: list[Cell] = []
    thin = thin_bubbles(grid, layers) if kind == GRAVITY else 0
    bit, punched, place = fly(grid, flight, layers[FILLED], thin, roll)

    path, rest, rolls = flight.cells[: place + 1], flight.cells[place], 0
    if roll:
        path += tuple(roll)
        rest, rolls = path[-1], abs(path[-1].column - rest.column)
    holes = grid.listed(punched)[::-1] if punched else ()
    bounces, stuck = flight.bounces[place], flight.sideways[place]
    events.append(
        _dropped(player, tower, piece, column, slope, path, rest, holes, bounces, rolls, stuck, time_ms)
    )

    waves: list[Wave] = []
    settled = settle(grid, layers, kind, bit, punched, waves)
    if waves:
        score = _tell_waves(grid, waves, player, tower, score, events)
        if not bubbles(settled[0]):
            events.append(_scored(player, _CLEARS, CLEAR_POINTS, score + CLEAR_POINTS))
    return settled


def _tell_waves(
    grid: Grid, waves: list[Wave], player: int, tower: int, score: int, events: list[Event]
) -> int:
    """Add the waves' events in the order of D9, and return the player's score after them."""
    for number, wave in enumerate(waves, 1):
        popped, burned, swept, frozen, points, multiplier, cut_off, falls, stranded = wave
        if popped:
            events.append(_popped(tower, number, multiplier, grid.listed(popped)))
            if burned:
                events.append(_burned(tower, grid.listed(burned)))
            if swept:
                events.append(_swept(tower, grid.listed(swept)))
            if frozen:
                events.append(_froze(tower, grid.listed(frozen)))
            events.append(_scored(player, _POPS, points, score + points))
            score += points * multiplier
            if multiplier > 1:
                events.append(_scored(player, _COMBOS, points * (multiplier - 1), score))
        if cut_off:
            score = _tell_avalanche(grid.listed(cut_off), player, tower, score, events)
        if falls:
            events.append(_fell(tower, _named_falls(grid, falls)))
        if stranded:
            score = _tell_avalanche(grid.listed(stranded), player, tower, score, events)
    return score


def _tell_avalanche(cells: tuple[Cell, ...], player: int, tower: int, score: int, events: list[Event]) -> int:
    points = AVALANCHE_POINTS * len(cells)
    events += (_avalanched(tower, cells), _scored(player, _AVALANCHES, points, score + points))
    return score + points


def _named_falls(grid: Grid, falls: list[tuple[int, int]]) -> tuple[Fall, ...]:
    return tuple([_fall(grid.cells[start], grid.cells[end]) for start, end in falls])
