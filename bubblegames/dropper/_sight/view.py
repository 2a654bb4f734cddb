"""What a player may see of a state, and may be told of its events."""

from collections.abc import Sequence

from bubblegames._core.checks.faults import require, require_events, require_player
from bubblegames._core.values import while_unchanged
from bubblegames.dropper._config import MAX_PLAYERS, rise_every
from bubblegames.dropper._events import BagOpened, Event, Loaded, SlagLanded, TideRose
from bubblegames.dropper._reservoir import counted
from bubblegames.dropper._rules.cannon import MAX_CHARGES
from bubblegames.dropper._rules.outcome import outcome
from bubblegames.dropper._state import State, Tower
from bubblegames.dropper._view import LevelView, TowerView, View


def view(state: State, player: int | None, /) -> View:
    """What that player may see. None is a spectator."""
    require("state", state, State)
    if player is not None:
        player = require_player(player, len(state.scores))
    config, level = state.config, state.config.level
    return View(
        player=player,
        mode=config.mode,
        towers=tuple(map(_seen, state.towers)),
        tower=0 if player is None or state.time_ms is None else player,
        to_act=state.to_act,
        scores=state.scores,
        tallies=state._tallies,
        charges=state.charges,
        max_charges=MAX_CHARGES,
        rise_every=rise_every(config),
        time_ms=state.time_ms,
        level=LevelView(level.name, level.goal, level.points, level.hint, level.par) if level else None,
        turns_left=state.turns_left,
        outcome=outcome(state),
        nudges=config.nudges,
        breach_loses=config.breach_loses,
        reload_ms=config.reload_ms,
    )


@while_unchanged
def _seen(tower: Tower) -> TowerView:
    return TowerView(
        board=tower.board,
        queue=tower.queue,
        bag=counted(tower._bags, tower._hopper) if tower._bags else None,
        floor=tower.floor,
        rise_in=tower.rise_in,
        paused_ms=tower.paused_ms,
        tides_left=tower.tides_left,
        slag=tower.slag,
        breached=tower._breached_at is not None,
        reload_in=tower.reload_in,
        waiting=tower.waiting,
    )


def redact(events: Sequence[Event], player: int | None, /) -> tuple[Event, ...]:
    """The events as that player may see them, which is whole: none tells a secret."""
    if player is not None:
        require_player(player, MAX_PLAYERS)
    require_events(events, Event)
    return tuple(events)


def reveals(events: Sequence[Event], /) -> bool:
    """Whether a step showed something that was hidden: a bubble from the bag, a tide, or where Slag lands."""
    require_events(events, Event)
    return any(isinstance(event, BagOpened | Loaded | TideRose | SlagLanded) for event in events)
