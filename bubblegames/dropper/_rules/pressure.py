"""What closes in on a tower: the floor, the tide, Slag and the clock (D16 to D18, D23)."""

from typing import Final

from bubblegames._core.fast import fast
from bubblegames.dropper._board import make_board, redrawn
from bubblegames.dropper._config import rise_every
from bubblegames.dropper._events import Breached, ClockRan, FloorRose, SlagLanded, SlagSent, TideRose
from bubblegames.dropper._grid import FILLED, SLAG, added, grid_of
from bubblegames.dropper._reservoir import slag_columns, tide_row
from bubblegames.dropper._rules.draft import Draft, TowerDraft
from bubblegames.dropper._rules.outcome import judge
from bubblegames.dropper._rules.turns import is_breached
from bubblegames.dropper._state import ScoreLine

BREACH_POINTS: Final = -500
_floor_rose, _clock_ran = fast(FloorRose), fast(ClockRan)


def rise(game: Draft, tower: TowerDraft) -> None:
    """The tide pushes a row in (D17), or else the floor rises and shortens the board (D16)."""
    seat, board, now = tower.seat, tower.board, game.time_ms
    if tower.tides_left:
        row = tide_row(game._seed, tower._tides, board.width)
        tower.board = redrawn(board, grid_of(board.width).pushed_up(board._layers, row))
        tower.tides_left -= 1
        tower._tides += 1
        game.events.append(TideRose(seat, row, tower.floor, tower.rise_in, tower.tides_left, now))
    else:
        tower.board = make_board(board.width, board.height - 1, board._layers)
        tower.tides_left = game.config.tide
        tower.floor += 1
        game.events.append(
            _floor_rose(seat, tower.floor, board.height - 1, tower.rise_in, tower.tides_left, now)
        )


def in_breach(tower: TowerDraft) -> bool:
    return is_breached(tower.board.width, tower.board.height, tower.board._layers)


def breach(game: Draft, player: int, tower: TowerDraft) -> None:
    """D18: the tower is out, and the player pays for it (D10)."""
    tower._breached_at = game.time_ms or 0
    game.to_act = tuple([other for other in game.to_act if other != player])
    game.events.append(Breached(player, tower.seat, game.time_ms))
    game.score(player, ScoreLine.BREACHES, BREACH_POINTS)


def send_slag(game: Draft, player: int, waves: int, avalanched: int) -> None:
    """D23: cascades and avalanches queue Slag for each opponent who is still playing."""
    amount = max(waves - 1, 0) + (avalanched + 1) // 2
    for opponent in game.to_act:
        if amount and opponent != player:
            tower = game.tower_of(opponent)
            tower.slag += amount
            game.events.append(SlagSent(player, opponent, amount, tower.slag))
            game.keep(tower)


def land_slag_or_breach(game: Draft, tower: TowerDraft) -> None:
    """D23: after a drop or a rise that did not breach, waiting Slag lands, which may breach too."""
    if tower.slag and not in_breach(tower):
        board, grid = tower.board, grid_of(tower.board.width)
        columns = slag_columns(game._seed, tower._slag_falls, board.width)[: tower.slag]
        cells = sum(grid.top_of_stack(board._layers[FILLED], column) for column in columns)
        tower.board = redrawn(board, added(board._layers, SLAG, cells))
        tower.slag -= len(columns)
        tower._slag_falls += 1
        game.events.append(SlagLanded(tower.seat, grid.listed(cells), tower.slag))
    if in_breach(tower):
        breach(game, tower.seat, tower)


def run_clocks(game: Draft, ms: int) -> None:
    """D16: time passes from one rise to the next, until it is used up or the game is over.

    Every rise that is due in one millisecond happens before the game is judged, so no seat comes first.
    """
    while ms and game.time_ms is not None:
        towers = {seat: game.tower_of(seat) for seat in game.to_act}
        passed = min(ms, *[tower.paused_ms + tower.rise_in for tower in towers.values()])
        ms -= passed
        game.time_ms += passed
        for tower in towers.values():
            paused = min(tower.paused_ms, passed)
            tower.paused_ms -= paused
            tower.rise_in -= passed - paused
        clocks = [towers.get(seat, tower) for seat, tower in enumerate(game.towers)]
        rises, pauses = [tower.rise_in for tower in clocks], [tower.paused_ms for tower in clocks]
        game.events.append(_clock_ran(passed, game.time_ms, tuple(rises), tuple(pauses)))
        for tower in towers.values():
            if not tower.rise_in:
                tower.rise_in = rise_every(game.config)
                rise(game, tower)
                land_slag_or_breach(game, tower)
            game.keep(tower)
        if len(game.to_act) < len(towers) and judge(game):
            return
