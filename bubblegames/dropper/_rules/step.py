"""What each action does, and how a turn ends in each mode."""

from functools import cache, lru_cache
from typing import assert_never

from bubblegames._core.contract import Step, Tick
from bubblegames._core.drafts import make_step
from bubblegames._core.errors import IllegalAction
from bubblegames._core.values import replaced
from bubblegames.dropper import _events as events
from bubblegames.dropper._actions import Action, Drop, Nudge, Swap
from bubblegames.dropper._board import make_board
from bubblegames.dropper._config import Mode, frost_pause
from bubblegames.dropper._events import Event
from bubblegames.dropper._level import Level
from bubblegames.dropper._pieces import BY_LETTER
from bubblegames.dropper._reservoir import counted, shuffled_bag
from bubblegames.dropper._rules import pressure
from bubblegames.dropper._rules.check import check
from bubblegames.dropper._rules.draft import Draft, TowerDraft
from bubblegames.dropper._rules.drops import drop, popping
from bubblegames.dropper._rules.outcome import judge
from bubblegames.dropper._rules.turns import Ending, charged, count_turn, end_level_turn
from bubblegames.dropper._state import State

# Nearly every step tells these two, and they have few values.
_loaded, _turn_ended = cache(events.Loaded), lru_cache(maxsize=1024)(events.TurnEnded)


def step(state: State, action: Action | Tick, /) -> Step[State, Event]:
    """Play the action, or let time pass. Raises `IllegalAction` exactly when `check` refuses."""
    if refusal := check(state, action):
        raise IllegalAction(refusal)
    game = Draft(state)
    if isinstance(action, Drop):
        _drop(game, action)
    elif isinstance(action, Tick):
        pressure.run_clocks(game, action.ms)
    elif isinstance(action, Swap):
        _swap(game, action.player)
    elif isinstance(action, Nudge):
        _nudge(game, action.player)
    else:  # pragma: no cover
        assert_never(action)
    if len(game.to_act) < len(state.to_act) and (ended := judge(game)):
        game.to_act = ()
        game.events.append(events.GameEnded(ended))
    return make_step((game.sealed(), tuple(game.events)))


def _drop(game: Draft, aim: Drop) -> None:
    """The drop earns charges (D19) and sends Slag (D23). Then the cannon reloads, and pressure builds."""
    player, tower = aim.player, game.tower_of(aim.player)
    board = tower.board
    settled = drop(game, tower.seat, board, tower.queue[0], aim)
    tower.board = make_board(board.width, board.height, settled.layers)
    if settled.points:
        if (charges := charged(game.charges[player], settled.avalanched)) != game.charges[player]:
            game.charges = replaced(game.charges, player, charges)
            game.events.append(events.Charged(player, charges))
        if game.config.mode is Mode.VERSUS:
            pressure.send_slag(game, player, popping(settled), settled.avalanched)
    if game.config.level is None:
        _reload(game, tower)
    else:
        tower.queue = tower.queue[1:]
    if game.time_ms is None:
        _end_turn(game, player, tower, settled.frost)
    else:
        if settled.frost:
            tower.paused_ms = frost_pause(game.config)
            game.events.append(events.ClockPaused(tower.seat, tower.paused_ms))
        pressure.land_slag_or_breach(game, tower)
    game.keep(tower)


def _reload(game: Draft, tower: TowerDraft) -> None:
    """D3: the preview becomes active, and the next bubble comes from this bag or a new one."""
    if not tower._hopper:
        tower._bags += 1
        tower._hopper = shuffled_bag(game._seed, tower._bags)
        game.events.append(events.BagOpened(tower.seat, counted(tower._bags, tower._hopper)))
    preview, tower._hopper = BY_LETTER[tower._hopper[0]], tower._hopper[1:]
    tower.queue = (tower.queue[1], preview)
    game.events.append(_loaded(tower.seat, preview))


def _swap(game: Draft, player: int) -> None:
    """D19: a charge exchanges the active and the preview bubble."""
    tower = game.tower_of(player)
    preview, active, *rest = tower.queue
    tower.queue = (active, preview, *rest)
    game.charges = replaced(game.charges, player, game.charges[player] - 1)
    game.events.append(
        events.Swapped(player, tower.seat, active, preview, game.charges[player], game.time_ms)
    )
    game.keep(tower)


def _nudge(game: Draft, player: int) -> None:
    """D20: the turn is forfeit. In real time the floor rises at once instead, and its clock runs on."""
    tower = game.tower_of(player)
    game.events.append(events.Nudged(player, tower.seat, game.time_ms))
    if game.time_ms is None:
        _end_turn(game, player, tower, False)
    else:
        pressure.rise(game, tower)
        pressure.land_slag_or_breach(game, tower)
    game.keep(tower)


def _end_turn(game: Draft, player: int, tower: TowerDraft, frost: bool) -> None:
    """D21: a breach ends the game. Otherwise the turn is counted, the floor may rise, and play passes on."""
    if game.config.level is not None:
        _end_level_turn(game, game.config.level, tower, frost)
        return
    if not (breached := pressure.in_breach(tower)):
        tower.rise_in, due = count_turn(tower.rise_in, frost)
        if due:
            pressure.rise(game, tower)
            breached = pressure.in_breach(tower)
    if breached:
        pressure.breach(game, player, tower)
    else:
        game.to_act = ((player + 1) % len(game.scores),)
    game.events.append(_turn_ended(player, None if breached else game.to_act[0], tower.rise_in, None))


def _end_level_turn(game: Draft, level: Level, tower: TowerDraft, frost: bool) -> None:
    """D22: carry out what `end_level_turn` decides."""
    assert game.turns_left is not None
    game.turns_left -= 1
    board = tower.board
    ending, height, tower.rise_in = end_level_turn(
        level, board.height, board._layers, game.scores[0], frost, tower.rise_in, game.turns_left
    )
    if height < board.height:
        pressure.rise(game, tower)
    if ending is Ending.BREACH:
        pressure.breach(game, 0, tower)
    if ending:
        game.to_act = ()
    game.events.append(_turn_ended(0, None if ending else 0, tower.rise_in, game.turns_left))
