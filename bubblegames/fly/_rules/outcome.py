"""When a game is over, and who won (F14)."""

from bubblegames._core.checks.faults import require
from bubblegames._core.contract import Outcome
from bubblegames.fly._events import GameEnded
from bubblegames.fly._state import OVER, Position, State


def outcome(state: State, /) -> Outcome | None:
    """None, or the end (F14), whose `reason` is "pondsters_defeated" or "timer_ran_out"."""
    require("state", state, State)
    return _result(state) if state.phase is OVER else None


def ending(game: Position, /) -> tuple[GameEnded, ...]:
    """The event that closes a finished game."""
    return (GameEnded(_result(game)),) if game.phase is OVER else ()


def _result(game: Position) -> Outcome:
    """F14: all win or all lose, and each scores the number of Pondsters defeated."""
    scores = (game.pondsters_defeated,) * game.config.players
    if game.timer:
        return Outcome(tuple(range(game.config.players)), scores, "pondsters_defeated")
    return Outcome((), scores, "timer_ran_out")
