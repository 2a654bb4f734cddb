"""What may be done: the one validator, and the list of all that it accepts."""

from functools import cache
from typing import assert_never

from bubblegames._core.checks.faults import require, require_player
from bubblegames._core.contract import Tick
from bubblegames._core.errors import (
    GAME_OVER,
    NO_SUCH_PLAYER,
    UNKNOWN_ACTION,
    Refusal,
    blaming_types,
    check_tick,
)
from bubblegames.dropper._actions import MAX_SLOPE, SLOPES, Action, Drop, Nudge, Swap
from bubblegames.dropper._rules.cannon import can_swap
from bubblegames.dropper._state import State

NOT_YOUR_TURN = Refusal("not_your_turn", "D21", "It is not your turn.")
TOWER_BREACHED = Refusal("tower_breached", "D18", "Your tower is breached, so you are out of the game.")
NO_SUCH_COLUMN = Refusal("no_such_column", "D5", "The tower has no such column.")
BAD_SLOPE = Refusal("bad_slope", "D5", "A slope is a whole number from -4 to 4.")
NO_CHARGE = Refusal("no_charge", "D19", "A swap costs a charge, and you have none. Avalanches earn them.")
NO_PREVIEW = Refusal("no_preview", "D19", "There is no preview bubble to swap with.")
NO_NUDGES = Refusal("no_nudges", "D26", "This game is played without nudges.")


def to_act(state: State, /) -> tuple[int, ...]:
    """The player whose turn it is, or in real time all whose towers stand. Empty once the game is over."""
    require("state", state, State)
    return state.to_act


def check(state: State, action: Action | Tick, /) -> Refusal | None:
    """Why `step` would refuse the action, or None."""
    refusal = refusal_of(state, action)
    return refusal and blaming_types(refusal, action)


def refusal_of(state: State, action: Action | Tick) -> Refusal | None:
    require("state", state, State)
    if not state.to_act:
        return GAME_OVER
    if type(action) is not Drop and type(action) is not Swap and type(action) is not Nudge:
        return check_tick(action.ms) if type(action) is Tick else UNKNOWN_ACTION
    player = action.player
    if type(player) is not int:
        return NO_SUCH_PLAYER
    if player not in state.to_act:
        if not 0 <= player < len(state.scores):
            return NO_SUCH_PLAYER
        return NOT_YOUR_TURN if state.time_ms is None else TOWER_BREACHED
    if isinstance(action, Drop):
        if type(action.column) is not int or not 0 <= action.column < state.towers[0].board.width:
            return NO_SUCH_COLUMN
        if type(action.slope) is not int or not -MAX_SLOPE <= action.slope <= MAX_SLOPE:
            return BAD_SLOPE
    elif isinstance(action, Swap):
        if not can_swap(state.charges[player], len(state.towers[0].queue)):
            return NO_PREVIEW if state.charges[player] else NO_CHARGE
    elif isinstance(action, Nudge):
        return None if state.config.nudges else NO_NUDGES
    else:  # pragma: no cover
        assert_never(action)
    return None


def legal_actions(state: State, player: int, /) -> tuple[Action, ...]:
    """Every drop, by column and then by slope; then `Swap` and `Nudge`, where they are allowed."""
    require("state", state, State)
    player = require_player(player, len(state.scores))
    if player not in state.to_act:
        return ()
    # All towers are alike in their width and in the length of their queue.
    tower = state.towers[0]
    swap = can_swap(state.charges[player], len(tower.queue))
    return actions_of(player, tower.board.width, swap, state.config.nudges)


@cache
def actions_of(player: int, width: int, swap: bool, nudge: bool) -> tuple[Action, ...]:
    drops = [Drop(player, column, slope) for column in range(width) for slope in SLOPES]
    return (*drops, *[Swap(player)] * swap, *[Nudge(player)] * nudge)
