"""One drop's physics, told as events. `step`, `trace` and `resolve` all go through here."""

from functools import cache

from bubblegames._core.checks.faults import Faults
from bubblegames._core.text.quoting import shown
from bubblegames.dropper._actions import MAX_SLOPE, Drop
from bubblegames.dropper._board import Board, check_playable, redrawn
from bubblegames.dropper._config import Config
from bubblegames.dropper._drops import Resolution, Trace
from bubblegames.dropper._events import Avalanched, Burned, Dropped, Fall, Fell, Froze, Popped, Swept
from bubblegames.dropper._grid import FILLED, GRAVITY, KINDS, Grid, bubbles
from bubblegames.dropper._pieces import Cell, Piece, check_droppable
from bubblegames.dropper._rules.deal import new
from bubblegames.dropper._rules.draft import Draft
from bubblegames.dropper._rules.flight import flight_of, fly
from bubblegames.dropper._rules.waves import AVALANCHE_POINTS, CLEAR_POINTS, Settled, Wave, settle
from bubblegames.dropper._state import ScoreLine

_POPS = ScoreLine.POPS  # Python 3.11 is slow to look up an enum's member.
_any_game = cache(lambda: new(Config(), seed=0))


def trace(board: Board, piece: Piece, column: int, slope: int = 0) -> Trace:
    """Where a bubble would fly. Raises `InvalidInput` for a bad aim, or a board that breaks D4."""
    dropped = resolve(board, piece, column, slope).events[0]
    assert isinstance(dropped, Dropped)
    return Trace(dropped.path, dropped.rest, dropped.punched)


def resolve(board: Board, piece: Piece, column: int, slope: int = 0) -> Resolution:
    """One drop and all its waves, without a game: no floor rises and nothing is breached."""
    aim, game = Drop(0, column, slope), Draft(_any_game())
    _check(board, piece, aim)
    settled = drop(game, 0, board, piece, aim)
    after, events = redrawn(board, settled.layers), tuple(game.events)
    assert isinstance(events[0], Dropped)
    waves = sum(wave.popped != 0 for wave in settled.waves)  # One that follows a punch may pop nothing.
    return Resolution(after, events[0].rest, settled.points, waves, settled.avalanched, events)


def _check(board: object, piece: object, aim: Drop) -> None:
    faults = Faults()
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


def drop(game: Draft, seat: int, board: Board, piece: Piece, aim: Drop) -> Settled:
    """D5 to D15: the bubble flies, its waves play out, and the player scores them."""
    player, column, slope = aim.player, aim.column, aim.slope
    flight = flight_of(board.width, board.height, column, slope)
    grid, layers, kind = flight.grid, board._layers, KINDS[piece]
    roll: list[Cell] = []
    bit, punched, place = fly(grid, flight, layers[FILLED], grid.thin(layers) if kind == GRAVITY else 0, roll)
    path, rest, rolls = flight.cells[: place + 1], flight.cells[place], 0
    if roll:
        path, rest, rolls = path + tuple(roll), roll[-1], abs(roll[-1].column - rest.column)
    holes = grid.listed(punched)[::-1] if punched else ()
    bounces, stuck = flight.bounces[place], flight.sideways[place]
    game.events.append(
        Dropped(player, seat, piece, column, slope, path, rest, holes, bounces, rolls, stuck, game.time_ms)
    )
    settled = settle(grid, layers, kind, bit, punched)
    if settled.waves:
        for number, wave in enumerate(settled.waves, 1):
            _tell_wave(game, player, seat, grid, number, wave)
        if not bubbles(settled.layers):
            game.score(player, ScoreLine.CLEARS, CLEAR_POINTS)
    return settled


def _tell_wave(game: Draft, player: int, seat: int, grid: Grid, number: int, wave: Wave) -> None:
    """The wave's events in the order of D9, and its points (D10)."""
    if wave.popped:
        game.events.append(Popped(seat, number, wave.multiplier, grid.listed(wave.popped)))
        if wave.burned:
            game.events.append(Burned(seat, grid.listed(wave.burned)))
        if wave.swept:
            game.events.append(Swept(seat, grid.listed(wave.swept)))
        if wave.frozen:
            game.events.append(Froze(seat, grid.listed(wave.frozen)))
        game.score(player, _POPS, wave.points)
        if wave.multiplier > 1:
            game.score(player, ScoreLine.COMBOS, wave.points * (wave.multiplier - 1))
    if wave.cut_off:
        _tell_avalanche(game, player, seat, grid.listed(wave.cut_off))
    if wave.falls:
        falls = [Fall(grid.cell(start), grid.cell(end)) for start, end in wave.falls]
        game.events.append(Fell(seat, tuple(falls)))
    if wave.stranded:
        _tell_avalanche(game, player, seat, grid.listed(wave.stranded))


def _tell_avalanche(game: Draft, player: int, seat: int, cells: tuple[Cell, ...]) -> None:
    game.events.append(Avalanched(seat, cells))
    game.score(player, ScoreLine.AVALANCHES, AVALANCHE_POINTS * len(cells))
