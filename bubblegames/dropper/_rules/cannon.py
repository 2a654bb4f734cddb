"""The cannon: firing it, reloading it and swapping its bubbles (D3, D19, D30)."""

from bubblegames._core.values import replaced
from bubblegames.dropper._actions import Drop
from bubblegames.dropper._board import make_board
from bubblegames.dropper._config import Mode, frost_pause
from bubblegames.dropper._events import BagOpened, Charged, ClockPaused, Loaded, Swapped
from bubblegames.dropper._pieces import BY_LETTER
from bubblegames.dropper._reservoir import counted, shuffled_bag
from bubblegames.dropper._rules.draft import Draft, TowerDraft
from bubblegames.dropper._rules.drops import drop
from bubblegames.dropper._rules.pressure import queue_slag
from bubblegames.dropper._rules.turns import charged, slag_for
from bubblegames.dropper._state import capped

_VERSUS = Mode.VERSUS  # Python 3.11 is slow to look up an enum's member.


def fire(game: Draft, tower: TowerDraft, aim: Drop) -> bool:
    """The active bubble drops, earns charges (D19) and sends Slag (D23). Returns whether Frost popped."""
    board = tower.board
    settled = drop(game, tower._seat, board, tower.queue[0], aim)
    tower.board = make_board(board.width, board.height, settled.layers)
    if settled.points:
        if settled.avalanched:
            set_charges(game, aim.player, charged(game.charges[aim.player], settled.avalanched))
        if game.config.mode is _VERSUS:
            queue_slag(game, aim.player, slag_for(settled.waves, settled.avalanched))
    if game.config.level is None:
        _draw(game, tower)
    else:
        tower.queue = tower.queue[1:]
    if game.time_ms is not None:
        tower.reload_in, tower.waiting = game.config.reload_ms, None
        if settled.frost:
            tower.paused_ms = frost_pause(game.config)
            game.events.append(ClockPaused(tower._seat, tower.paused_ms))
    return settled.frost


def _draw(game: Draft, tower: TowerDraft) -> None:
    """D3: the preview becomes active, and the next bubble comes from this bag or a new one."""
    if not tower._hopper:
        tower._bags = capped(tower._bags + 1)
        tower._hopper = shuffled_bag(game._seed, tower._bags)
        game.events.append(BagOpened(tower._seat, counted(tower._bags, tower._hopper)))
    preview, tower._hopper = BY_LETTER[tower._hopper[0]], tower._hopper[1:]
    tower.queue = (tower.queue[1], preview)
    game.events.append(Loaded(tower._seat, preview))


def set_charges(game: Draft, player: int, charges: int) -> None:
    if charges != game.charges[player]:
        game.charges = replaced(game.charges, player, charges)
        game.events.append(Charged(player, charges))


def swap(game: Draft, player: int) -> None:
    """D19: a charge exchanges the active and the preview bubble. That cancels a waiting drop (D30)."""
    tower = game.tower_of(player)
    preview, active, *rest = tower.queue
    tower.queue, tower.waiting = (active, preview, *rest), None
    game.charges = replaced(game.charges, player, game.charges[player] - 1)
    game.events.append(Swapped(player, tower._seat, active, preview, game.charges[player], game.time_ms))
    game.keep(tower)
