"""When a game is over, and who won (D21 to D24)."""

from collections.abc import Sequence

from bubblegames._core.checks.faults import require
from bubblegames._core.contract import Outcome
from bubblegames.dropper._config import Mode
from bubblegames.dropper._events import Event, GameEnded
from bubblegames.dropper._level import goal_met
from bubblegames.dropper._rules.turns import Ending
from bubblegames.dropper._state import Position, State


def outcome(state: State, /) -> Outcome | None:
    """How the game ended, or None while it goes on.

    The reason is `"breach"`, `"goal_met"`, `"out_of_turns"`, `"last_standing"` or `"all_breached"`.
    """
    if type(state) is not State:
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
            return _ended((), scores, Ending.BREACH)
        if goal_met(config.level, state.towers[0].board._layers, scores[0]):
            return _ended((0,), scores, Ending.GOAL_MET)
        return None if state.turns_left else _ended((), scores, Ending.OUT_OF_TURNS)
    if config.mode is Mode.VERSUS and len(standing) == 1:
        return _ended(tuple(standing), scores, Ending.LAST_STANDING)
    if standing:
        return None
    if config.mode is Mode.VERSUS:
        end = max(breach or 0 for breach in breaches)
        last = [seat for seat in everyone if breaches[seat] == end]
        return _ended(highest(scores, last), scores, Ending.ALL_BREACHED)
    if config.mode is Mode.ENDLESS:
        return _ended(highest(scores, everyone), scores, Ending.ALL_BREACHED)
    # D27: the one who breached is the one who paid for it.
    eligible = [seat for seat in everyone if not (config.breach_loses and state._tallies[seat].breaches)]
    return _ended(highest(scores, eligible), scores, Ending.BREACH)


def highest(scores: Sequence[int], players: Sequence[int]) -> tuple[int, ...]:
    """Those of the players who have the highest score. Ties share."""
    best = max([scores[player] for player in players], default=0)
    return tuple([player for player in players if scores[player] == best])


def _ended(winners: tuple[int, ...], scores: tuple[int, ...], reason: Ending) -> Outcome:
    return Outcome(winners, scores, str(reason))
