"""When a game is over, and who won (F14)."""

from bubblegames._core.contract import Outcome
from bubblegames._core.faults import require
from bubblegames.fly._state import Phase, Position, State


def outcome(state: State, /) -> Outcome | None:
    """None, or the end (F14), whose `reason` is "pondsters_defeated" or "timer_ran_out"."""
    require("state", state, State)
    return result(state) if state.phase is Phase.OVER else None


def result(game: Position) -> Outcome:
    """F14: all win or all lose, and each scores the number of Pondsters defeated."""
    scores = (game.pondsters_defeated,) * game.config.players
    if game.timer:
        return Outcome(tuple(range(game.config.players)), scores, "pondsters_defeated")
    return Outcome((), scores, "timer_ran_out")
