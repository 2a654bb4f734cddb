"""When a game is over, and who won (D21 to D24)."""

from collections.abc import Sequence

from bubblegames._core.checks.faults import require
from bubblegames._core.contract import Outcome
from bubblegames.dropper._config import Mode
from bubblegames.dropper._events import Event, GameEnded
from bubblegames.dropper._level import goal_met
from bubblegames.dropper._state import Position, State


def outcome(state: State, /) -> Outcome | None:
    """How the game ended, or None while it goes on.

    The reason is `"breach"`, `"goal_met"`, `"out_of_turns"`, `"last_standing"` or `"all_breached"`.
    """
    require("state", state, State)
    return None if state.to_act else judge(state)


def ending(state: State, /) -> tuple[Event, ...]:
    """The event that closes a finished game."""
    return (GameEnded(ended),) if (ended := outcome(state)) else ()


def judge(state: Position) -> Outcome | None:
    """The outcome that the position calls for, whoever `to_act` names."""
    config, scores, everyone = state.config, state.scores, range(len(state.scores))
    breaches = [tower._breached_at for tower in state.towers]
    standing = [seat for seat, breach in enumerate(breaches) if breach is None]
    if config.level is not None:
        if not standing:
            return Outcome((), scores, "breach")
        if goal_met(config.level, state.towers[0].board._layers, scores[0]):
            return Outcome((0,), scores, "goal_met")
        return None if state.turns_left else Outcome((), scores, "out_of_turns")
    if config.mode is Mode.VERSUS and len(standing) == 1:
        return Outcome(tuple(standing), scores, "last_standing")
    if standing:
        return None
    if config.mode is Mode.VERSUS:
        end = max(breach or 0 for breach in breaches)
        last = [seat for seat in everyone if breaches[seat] == end]
        return Outcome(highest(scores, last), scores, "all_breached")
    if config.mode is Mode.ENDLESS:
        return Outcome(highest(scores, everyone), scores, "all_breached")
    lost = cannot_win(state)
    return Outcome(highest(scores, [seat for seat in everyone if seat not in lost]), scores, "breach")


def cannot_win(state: Position) -> tuple[int, ...]:
    """D27: whoever breached loses, and that is the one who paid for it."""
    breachers = tuple(seat for seat, tally in enumerate(state._tallies) if tally.breaches)
    return breachers if state.config.breach_loses else ()


def highest(scores: Sequence[int], players: Sequence[int]) -> tuple[int, ...]:
    """Those of the players who have the highest score. Ties share."""
    best = max([scores[player] for player in players], default=0)
    return tuple([player for player in players if scores[player] == best])
