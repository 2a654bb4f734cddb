"""What closes in on a tower: the floor, the tide, Slag and the clock (D16 to D18, D23)."""

from typing import Final

from bubblegames._core.fast import fast
from bubblegames._core.values import replaced
from bubblegames.dropper._board import make_board
from bubblegames.dropper._config import rise_every
from bubblegames.dropper._events import (
    Breached,
    ClockRan,
    Event,
    FloorRose,
    Scored,
    SlagLanded,
    SlagSent,
    TideRose,
)
from bubblegames.dropper._grid import FILLED, SLAG, added, grid_of, pushed_up
from bubblegames.dropper._reservoir import slag_columns, tide_row
from bubblegames.dropper._rules.draft import Draft, TowerDraft, thawed_tower
from bubblegames.dropper._rules.outcome import judge
from bubblegames.dropper._rules.turns import is_breached
from bubblegames.dropper._state import ScoreLine, tallied

BREACH_POINTS: Final = -500
_floor_rose, _tide_rose, _clock_ran = fast(FloorRose), fast(TideRose), fast(ClockRan)
_breached, _scored = fast(Breached), fast(Scored)


def rise(game: Draft, seat: int, tower: TowerDraft, events: list[Event]) -> None:
    """The tide pushes a row in (D17), or else the floor rises and shortens the board (D16)."""
    board = tower.board
    if tower.tides_left:
        row = tide_row(game._seed, tower._tides, board.width)
        tower.board = make_board(
            board.width, board.height, pushed_up(grid_of(board.width), board._layers, row)
        )
        tower.tides_left -= 1
        tower._tides += 1
        events.append(_tide_rose(seat, row, tower.floor, tower.rise_in, tower.tides_left, game.time_ms))
    else:
        tower.board = make_board(board.width, board.height - 1, board._layers)
        tower.tides_left = game.config.tide
        tower.floor += 1
        events.append(
            _floor_rose(seat, tower.floor, board.height - 1, tower.rise_in, tower.tides_left, game.time_ms)
        )


def in_breach(tower: TowerDraft) -> bool:
    board = tower.board
    return is_breached(board.width, board.height, board._layers)


def breach(game: Draft, player: int, seat: int, tower: TowerDraft, events: list[Event]) -> None:
    """The tower is out, and the player pays for it (D10, D18)."""
    tower._breached_at = game.time_ms or 0
    game.to_act = tuple([other for other in game.to_act if other != player])
    game.scores = replaced(game.scores, player, game.scores[player] + BREACH_POINTS)
    game._tallies = replaced(
        game._tallies, player, tallied(game._tallies[player], ScoreLine.BREACHES, BREACH_POINTS)
    )
    events.append(_breached(player, seat, game.time_ms))
    events.append(_scored(player, ScoreLine.BREACHES, BREACH_POINTS, game.scores[player]))


def send_slag(game: Draft, player: int, waves: int, avalanched: int, events: list[Event]) -> None:
    """Cascades and avalanches queue Slag for each opponent who is still playing (D23)."""
    amount = max(waves - 1, 0) + (avalanched + 1) // 2
    for opponent in game.to_act:
        if amount and opponent != player:
            tower = thawed_tower(game.towers[opponent])
            tower.slag += amount
            events.append(SlagSent(player, opponent, amount, tower.slag))
            game.keep(opponent, tower)


def bear_down(game: Draft, player: int, tower: TowerDraft, events: list[Event]) -> None:
    """After a drop or a rise in real time: waiting Slag lands unless it breached, and may breach in turn."""
    if tower.slag and not in_breach(tower):
        _land_slag(game, player, tower, events)
    if in_breach(tower):
        breach(game, player, player, tower, events)


def _land_slag(game: Draft, seat: int, tower: TowerDraft, events: list[Event]) -> None:
    """As many as wait, up to one a column, land on the column's highest piece or in row 0 (D23)."""
    board, grid = tower.board, grid_of(tower.board.width)
    columns = slag_columns(game._seed, tower._slag_falls, board.width)[: tower.slag]
    cells = sum(grid.bits[grid.seat(board._layers[FILLED], column)] for column in columns)
    tower.board = make_board(board.width, board.height, added(board._layers, SLAG, cells))
    tower.slag -= len(columns)
    tower._slag_falls += 1
    events.append(SlagLanded(seat, grid.listed(cells), tower.slag))


def run_clocks(game: Draft, time_ms: int, ms: int, events: list[Event]) -> None:
    """Let time pass from one rise to the next, until it is used up or the game is over (D16).

    Every rise that is due in one millisecond happens before the game is judged, so no seat comes first.
    """
    while ms:
        towers = {seat: thawed_tower(game.towers[seat]) for seat in game.to_act}
        passed = min(ms, *[tower.paused_ms + tower.rise_in for tower in towers.values()])
        ms -= passed
        game.time_ms = time_ms = time_ms + passed
        for tower in towers.values():
            paused = min(tower.paused_ms, passed)
            tower.paused_ms -= paused
            tower.rise_in -= passed - paused
        clocks = [towers.get(seat, tower) for seat, tower in enumerate(game.towers)]
        rises, pauses = [tower.rise_in for tower in clocks], [tower.paused_ms for tower in clocks]
        events.append(_clock_ran(passed, time_ms, tuple(rises), tuple(pauses)))
        for seat, tower in towers.items():
            if not tower.rise_in:
                tower.rise_in = rise_every(game.config)
                rise(game, seat, tower, events)
                bear_down(game, seat, tower, events)
            game.keep(seat, tower)
        if len(game.to_act) < len(towers) and judge(game):
            return
