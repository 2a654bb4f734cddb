"""The cannon: a drop told as events, reloading, and swapping its bubbles (D3, D5 to D15, D19, D30)."""

from typing import Final

from bubblegames._core.values import replaced
from bubblegames.dropper import _events as events
from bubblegames.dropper._actions import Drop
from bubblegames.dropper._board import Board, make_board
from bubblegames.dropper._config import Mode, frost_pause
from bubblegames.dropper._grid import FILLED, Grid, bubbles
from bubblegames.dropper._pieces import BY_LETTER, GRAVITY, KINDS, Cell, Piece
from bubblegames.dropper._reservoir import counted, shuffled_bag
from bubblegames.dropper._rules.draft import Draft, TowerDraft
from bubblegames.dropper._rules.flight import flight_of, fly
from bubblegames.dropper._rules.pressure import queue_slag, slag_for
from bubblegames.dropper._rules.waves import AVALANCHE_POINTS, CLEAR_POINTS, Settled, Wave, settle
from bubblegames.dropper._state import ScoreLine, capped

MAX_CHARGES: Final = 3


def charged(charges: int, avalanched: int) -> int:
    """Each bubble lost in an avalanche gives a charge, up to three (D19)."""
    return min(charges + avalanched, MAX_CHARGES)


def can_swap(charges: int, bubbles_in_queue: int) -> bool:
    """A swap takes a charge and a preview bubble (D19)."""
    return charges > 0 and bubbles_in_queue > 1


def fire(game: Draft, tower: TowerDraft, aim: Drop) -> bool:
    """The active bubble drops, earns charges (D19) and sends Slag (D23). Returns whether Frost popped."""
    board = tower.board
    settled = drop(game, tower._seat, board, tower.queue[0], aim)
    tower.board = make_board(board.width, board.height, settled.layers)
    if settled.waves:
        set_charges(game, aim.player, charged(game.charges[aim.player], settled.avalanched))
        if game.config.mode is Mode.VERSUS:
            queue_slag(game, aim.player, slag_for(settled.waves, settled.avalanched))
    if game.config.level is None:
        _draw(game, tower)
    else:
        tower.queue = tower.queue[1:]
    if game.time_ms is not None:
        tower.reload_in, tower.waiting = game.config.reload_ms, None
        if settled.frost:
            tower.paused_ms = frost_pause(game.config)
            game.events.append(events.ClockPaused(tower._seat, tower.paused_ms))
    return settled.frost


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
    bounces, stuck, now = flight.bounces[place], flight.sideways[place], game.time_ms
    game.events.append(
        events.Dropped(player, seat, piece, column, slope, path, rest, holes, bounces, rolls, stuck, now)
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
        game.events.append(events.Popped(seat, number, wave.multiplier, grid.listed(wave.popped)))
        if wave.burned:
            game.events.append(events.Burned(seat, grid.listed(wave.burned)))
        if wave.swept:
            game.events.append(events.Swept(seat, grid.listed(wave.swept)))
        if wave.frozen:
            game.events.append(events.Froze(seat, grid.listed(wave.frozen)))
        game.score(player, ScoreLine.POPS, wave.points)
        if wave.multiplier > 1:
            game.score(player, ScoreLine.COMBOS, wave.points * (wave.multiplier - 1))
    if wave.cut_off:
        _tell_avalanche(game, player, seat, grid.listed(wave.cut_off))
    if wave.falls:
        falls = [events.Fall(grid.cell(start), grid.cell(end)) for start, end in wave.falls]
        game.events.append(events.Fell(seat, tuple(falls)))
    if wave.stranded:
        _tell_avalanche(game, player, seat, grid.listed(wave.stranded))


def _tell_avalanche(game: Draft, player: int, seat: int, cells: tuple[Cell, ...]) -> None:
    game.events.append(events.Avalanched(seat, cells))
    game.score(player, ScoreLine.AVALANCHES, AVALANCHE_POINTS * len(cells))


def _draw(game: Draft, tower: TowerDraft) -> None:
    """D3: the preview becomes active, and the next bubble comes from this bag or a new one."""
    if not tower._hopper:
        tower._bags = capped(tower._bags + 1)
        tower._hopper = shuffled_bag(game._seed, tower._bags)
        game.events.append(events.BagOpened(tower._seat, counted(tower._bags, tower._hopper)))
    preview, tower._hopper = BY_LETTER[tower._hopper[0]], tower._hopper[1:]
    tower.queue = (tower.queue[1], preview)
    game.events.append(events.Loaded(tower._seat, preview))


def set_charges(game: Draft, player: int, charges: int) -> None:
    if charges != game.charges[player]:
        game.charges = replaced(game.charges, player, charges)
        game.events.append(events.Charged(player, charges))


def swap(game: Draft, player: int) -> None:
    """D19: a charge exchanges the active and the preview bubble. That cancels a waiting drop (D30)."""
    tower = game.tower_of(player)
    preview, active, *rest = tower.queue
    tower.queue, tower.waiting = (active, preview, *rest), None
    game.charges = replaced(game.charges, player, left := game.charges[player] - 1)
    game.events.append(events.Swapped(player, tower._seat, active, preview, left, game.time_ms))
    game.keep(tower)
