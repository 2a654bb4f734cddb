"""What a house rule may do to a game. Each operation gives a valid state, and the events that tell it."""

from bubblegames._core.checks.faults import require, require_between, require_player
from bubblegames._core.contract import Step
from bubblegames._core.errors import invalid
from bubblegames._core.limits import DAY_MS
from bubblegames._core.values import replaced
from bubblegames.king._cards import MAX_PRICE
from bubblegames.king._events import Awarded, ClockChanged, Event
from bubblegames.king._rules.draft import Draft
from bubblegames.king._rules.step import close_shop, settled
from bubblegames.king._state import MAKING, MAX_AWARDED, State
from bubblegames.king._table import Reason


def award(state: State, player: int, dollars: int) -> Step[State, Event]:
    """Give the player's shop a tip or, if `dollars` is negative, a fine (K17). Everyone sees it.

    `dollars` is at most a million either way. A game that is over is scored anew.
    """
    require("state", state, State)
    player = require_player(player, state.config.players)
    dollars = require_between("dollars", dollars, -MAX_PRICE, MAX_PRICE)
    if not dollars:
        return Step(state, ())
    game, shop = Draft(state), state.config._plan.shop_of[player]
    before = game._awarded or (0,) * len(game._piles)
    if abs(before[shop] + dollars) > MAX_AWARDED:
        raise invalid("dollars", f"a shop's tips and fines come to at most ${MAX_AWARDED:,}")
    after = replaced(before, shop, before[shop] + dollars)
    game._awarded = after if any(after) else ()
    game.events.append(Awarded(player, shop, dollars))
    return settled(game)


def add_time(state: State, ms: int) -> Step[State, Event]:
    """Put time on the clock or, if `ms` is negative, take it off (K17). At zero the shop closes.

    The clock holds at most a day. After Close Shop it has stopped, and nothing happens. Raises
    `InvalidInput` in a game without a clock.
    """
    require("state", state, State)
    ms = require_between("ms", ms, -DAY_MS, DAY_MS)
    if state.time_left_ms is None:
        raise invalid("state", "this game has no clock; set time_limit_ms in its config")
    left = min(max(state.time_left_ms + ms, 0), DAY_MS)
    if state.phase is not MAKING or left == state.time_left_ms:
        return Step(state, ())
    game = Draft(state)
    game.time_left_ms = left
    game.events.append(ClockChanged(left - state.time_left_ms, left))
    if left == 0:
        close_shop(game, Reason.TIME_UP, None)
    return settled(game)
