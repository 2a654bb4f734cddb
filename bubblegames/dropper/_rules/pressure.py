"""What closes in on a tower: the floor, the tide and Slag (D16 to D18, D23)."""

from collections.abc import Iterable, Sequence
from typing import Final

from bubblegames.dropper._board import make_board, redrawn
from bubblegames.dropper._config import RISE_TURNS
from bubblegames.dropper._events import Breached, FloorRose, SlagLanded, SlagSent, TideRose
from bubblegames.dropper._grid import FILLED, Layers, added, grid_of
from bubblegames.dropper._pieces import SLAG
from bubblegames.dropper._reservoir import slag_columns, tide_row
from bubblegames.dropper._rules.draft import Draft, TowerDraft
from bubblegames.dropper._rules.waves import Wave
from bubblegames.dropper._state import ScoreLine, capped

BREACH_POINTS: Final = -500


def slag_for(waves: Sequence[Wave], avalanched: int) -> int:
    """The Slag that a drop sends: one for each wave after the first, and one for two bubbles lost (D23)."""
    return max(len(waves) - 1, 0) + (avalanched + 1) // 2


def is_breached(width: int, height: int, layers: Layers) -> bool:
    """Whether a piece is in the danger row, or only that row is left (D18)."""
    return height == 1 or layers[FILLED].bit_length() > (height - 1) * (width + 1)


def count_turn(rise_in: int, frost: bool, rise_turns: int | None = None) -> tuple[int, bool]:
    """The turns left until a rise, and whether one is due now. A turn in which Frost popped is free (D16)."""
    if frost:
        return rise_in, False
    return (rise_in - 1, False) if rise_in > 1 else (rise_turns or RISE_TURNS, True)


def rise(game: Draft, player: int, tower: TowerDraft) -> None:
    """The tide pushes a row in (D17), or else the floor rises and shortens the board (D16). It may breach."""
    seat, board, now = tower._seat, tower.board, game.time_ms
    if tower.tides_left:
        row = tide_row(game._seed, tower._tides, board.width)
        tower.board = redrawn(board, grid_of(board.width).pushed_up(board._layers, row))
        tower.tides_left -= 1
        tower._tides = capped(tower._tides + 1)
        game.events.append(TideRose(seat, row, tower.floor, tower.rise_in, tower.tides_left, now))
    else:
        tower.board = make_board(board.width, height := board.height - 1, board._layers)
        tower.tides_left = game.config.tide
        tower.floor += 1
        game.events.append(FloorRose(seat, tower.floor, height, tower.rise_in, tower.tides_left, now))
    land_slag_or_breach(game, player, tower)


def in_breach(tower: TowerDraft) -> bool:
    return is_breached(tower.board.width, tower.board.height, tower.board._layers)


def breach(game: Draft, player: int, tower: TowerDraft) -> None:
    """D18: the tower is out, and the player pays for it (D10)."""
    tower._breached_at, tower.reload_in, tower.waiting = game.time_ms or 0, 0, None
    game.to_act = tuple([other for other in game.to_act if other != player])
    game.events.append(Breached(player, tower._seat, game.time_ms))
    game.score(player, ScoreLine.BREACHES, BREACH_POINTS)


def queue_slag(game: Draft, player: int, amount: int) -> None:
    """D23: Slag joins the queue of each opponent who is still playing."""
    for opponent in game.to_act:
        if amount and opponent != player:
            tower = game.tower_of(opponent)
            tower.slag = capped(tower.slag + amount)
            game.events.append(SlagSent(player, opponent, amount, tower.slag))
            game.keep(tower)


def land_slag_or_breach(game: Draft, player: int, tower: TowerDraft) -> None:
    """D23: after a drop or a rise that did not breach, waiting Slag lands, which may breach too."""
    if tower.slag and not in_breach(tower):
        columns = slag_columns(game._seed, tower._slag_falls, tower.board.width)[: tower.slag]
        tower.slag -= len(columns)
        tower._slag_falls = capped(tower._slag_falls + 1)
        land_slag(game, tower, columns)
    if in_breach(tower):
        breach(game, player, tower)


def land_slag(game: Draft, tower: TowerDraft, columns: Iterable[int]) -> None:
    """D23: in each of the columns, one Slag lands on the highest piece or in row 0."""
    board, grid = tower.board, grid_of(tower.board.width)
    cells = sum(grid.top_of_stack(board._layers[FILLED], column) for column in columns)
    tower.board = redrawn(board, added(board._layers, SLAG, cells))
    game.events.append(SlagLanded(tower._seat, grid.listed(cells), tower.slag))
