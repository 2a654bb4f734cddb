"""When a game is over, and who won (F14)."""

from bubblegames._core.checks.faults import require
from bubblegames._core.contract import Outcome
from bubblegames.fly._events import GameEnded
from bubblegames.fly._state import OVER, Position, State


def outcome(state: State, /) -> Outcome | None:
    """None, or the end (F14), whose `reason` is "pondsters_defeated" or "timer_ran_out"."""
    require("state", state, State)
    return ending(state)[0].outcome if state.phase is OVER else None


def ending(game: Position, /) -> tuple[GameEnded, ...]:
    """The closing event of a finished game. F14: all win or lose, and score the Pondsters defeated."""
    if game.phase is not OVER:
        return ()
    scores = (game.pondsters_defeated,) * game.config.players
    winners = tuple(range(game.config.players)) if game.timer else ()
    return (GameEnded(Outcome(winners, scores, "pondsters_defeated" if winners else "timer_ran_out")),)
