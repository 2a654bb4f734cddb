"""The refusals that every game shares. No rule of a game applies to them."""

from typing import get_args

import attrs

from bubblegames._core.contract import Tick
from bubblegames._core.errors import Refusal
from bubblegames._core.limits import DAY_MS

GAME_OVER = Refusal("game_over", None, "The game is over.")
UNKNOWN_ACTION = Refusal("unknown_action", None, "That is not an action of this game.")
NO_SUCH_PLAYER = Refusal("no_such_player", None, "There is no such player in this game.")
BAD_TICK = Refusal("bad_tick", None, "A tick is a whole number of milliseconds, from 0 to a day.")


def check_tick(tick: Tick) -> Refusal | None:
    return None if type(tick.ms) is int and 0 <= tick.ms <= DAY_MS else BAD_TICK


def blaming_types(refusal: Refusal, action: object) -> Refusal:
    """The refusal, reworded if it is for a field that is no int: `1.0` is a bad type, not a bad column."""
    if refusal is GAME_OVER or refusal is UNKNOWN_ACTION or not attrs.has(cls := type(action)):
        return refusal
    for field in attrs.fields(cls):
        given = getattr(action, field.name)
        if field.type in (int, "int", int | None) and type(given) not in (get_args(field.type) or (int,)):
            wrong = "None" if given is None else f"a {type(given).__name__}"
            return attrs.evolve(refusal, message=f"The {field.name} must be a whole number, not {wrong}.")
    return refusal
