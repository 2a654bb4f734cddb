"""The refusals that every game shares. No rule of a game applies to them."""

from bubblegames._core.contract import Tick
from bubblegames._core.errors import Refusal
from bubblegames._core.limits import DAY_MS

GAME_OVER = Refusal("game_over", None, "The game is over.")
UNKNOWN_ACTION = Refusal("unknown_action", None, "That is not an action of this game.")
NO_SUCH_PLAYER = Refusal("no_such_player", None, "There is no such player in this game.")
BAD_TICK = Refusal("bad_tick", None, "A tick is a whole number of milliseconds, from 0 to a day.")


def check_tick(tick: Tick) -> Refusal | None:
    return None if type(tick.ms) is int and 0 <= tick.ms <= DAY_MS else BAD_TICK
