"""What each action does, and how a turn ends in each mode."""

from typing import assert_never

from bubblegames._core.contract import Step, Tick
from bubblegames._core.errors import IllegalAction
from bubblegames._core.refusals import blaming_types
from bubblegames.dropper._actions import Action, Drop, Nudge, Swap
from bubblegames.dropper._events import DropQueued, Event, GameEnded, Nudged, TurnEnded
from bubblegames.dropper._level import Level
from bubblegames.dropper._rules import pressure
from bubblegames.dropper._rules.cannon import fire, swap
from bubblegames.dropper._rules.check import refusal_of
from bubblegames.dropper._rules.clock import run_clocks
from bubblegames.dropper._rules.draft import Draft, TowerDraft
from bubblegames.dropper._rules.outcome import judge
from bubblegames.dropper._rules.turns import Ending, count_turn, end_level_turn, is_breached
from bubblegames.dropper._state import State


def step(state: State, action: Action | Tick, /) -> Step[State, Event]:
    """Play the action, or let time pass. Raises `IllegalAction` exactly when `check` refuses."""
    if refusal := refusal_of(state, action):
        raise IllegalAction(blaming_types(refusal, action))
    game = Draft(state)
    if isinstance(action, Drop):
        _drop(game, action)
    elif isinstance(action, Tick):
        run_clocks(game, action.ms)
    elif isinstance(action, Swap):
        swap(game, action.player)
    elif isinstance(action, Nudge):
        _nudge(game, action.player)
    else:  # pragma: no cover
        assert_never(action)
    if len(game.to_act) < len(state.to_act) and (ended := judge(game)):
        game.to_act = ()
        game.events.append(GameEnded(ended))
    return game.as_step()


def _drop(game: Draft, aim: Drop) -> None:
    """The cannon fires, and pressure builds. While it is still loading, the drop waits in it (D30)."""
    tower = game.tower_of(aim.player)
    if game.time_ms is None:
        _end_turn(game, aim.player, tower, fire(game, tower, aim))
    elif tower.reload_in:
        tower.waiting = aim
        game.events.append(DropQueued(aim.player, tower._seat, aim, game.time_ms))
    else:
        fire(game, tower, aim)
        pressure.land_slag_or_breach(game, aim.player, tower)
    game.keep(tower)


def _nudge(game: Draft, player: int) -> None:
    """D20: the turn is forfeit. In real time the floor rises at once instead, and its clock runs on."""
    tower = game.tower_of(player)
    game.events.append(Nudged(player, tower._seat, game.time_ms))
    if game.time_ms is None:
        _end_turn(game, player, tower, False)
    else:
        pressure.rise(game, tower)
        pressure.land_slag_or_breach(game, player, tower)
    game.keep(tower)


def _end_turn(game: Draft, player: int, tower: TowerDraft, frost: bool) -> None:
    """D21: a breach ends the game. Otherwise the turn is counted, the floor may rise, and play passes on."""
    if game.config.level is not None:
        _end_level_turn(game, game.config.level, tower, frost)
        return
    board = tower.board
    if not (breached := is_breached(board.width, board.height, board._layers)):
        tower.rise_in, due = count_turn(tower.rise_in, frost, game.config.rise_turns)
        if due:
            pressure.rise(game, tower)
            breached = pressure.in_breach(tower)
    if breached:
        pressure.breach(game, player, tower)
    else:
        game.to_act = ((player + 1) % len(game.scores),)
    game.events.append(TurnEnded(player, None if breached else game.to_act[0], tower.rise_in, None))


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
    game.events.append(TurnEnded(0, None if ending else 0, tower.rise_in, game.turns_left))
