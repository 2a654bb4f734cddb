"""What a player may see of a state, and may be told of its events."""

from collections.abc import Sequence

from bubblegames._core.checks.faults import require, require_events, require_player
from bubblegames.dropper._config import MAX_PLAYERS, rise_every
from bubblegames.dropper._events import EVENTS, BagOpened, Event, Loaded, SlagLanded, TideRose
from bubblegames.dropper._reservoir import counted
from bubblegames.dropper._rules.cannon import MAX_CHARGES
from bubblegames.dropper._rules.outcome import outcome
from bubblegames.dropper._state import State, Tower
from bubblegames.dropper._view import LevelView, TowerView, TowerViewDraft, View, ViewDraft


def view(state: State, player: int | None, /) -> View:
    """What that player may see. None is a spectator."""
    require("state", state, State)
    if player is not None:
        player = require_player(player, len(state.scores))
    config, level = state.config, state.config.level
    seen = ViewDraft.blank()
    seen.player = player
    seen.mode = config.mode
    seen.towers = tuple(map(_seen, state.towers))
    seen.tower = 0 if player is None or state.time_ms is None else player
    seen.to_act = state.to_act
    seen.scores = state.scores
    seen.tallies = state._tallies
    seen.charges = state.charges
    seen.max_charges = MAX_CHARGES
    seen.rise_every = rise_every(config)
    seen.time_ms = state.time_ms
    seen.level = LevelView(level.name, level.goal, level.points, level.hint, level.par) if level else None
    seen.turns_left = state.turns_left
    seen.outcome = outcome(state)
    seen.nudges = config.nudges
    seen.breach_loses = config.breach_loses
    seen.reload_ms = config.reload_ms
    return seen.sealed()


def _seen(tower: Tower) -> TowerView:
    seen = TowerViewDraft.blank()
    seen.board = tower.board
    seen.queue = tower.queue
    seen.bag = counted(tower._bags, tower._hopper) if tower._bags else None
    seen.floor = tower.floor
    seen.rise_in = tower.rise_in
    seen.paused_ms = tower.paused_ms
    seen.tides_left = tower.tides_left
    seen.slag = tower.slag
    seen.breached = tower._breached_at is not None
    seen.reload_in = tower.reload_in
    seen.waiting = tower.waiting
    return seen.sealed()


def redact(events: Sequence[Event], player: int | None, /) -> tuple[Event, ...]:
    """The events as that player may see them, which is whole: none tells a secret."""
    if player is not None:
        require_player(player, MAX_PLAYERS)
    require_events(events, EVENTS)
    return tuple(events)


def reveals(events: Sequence[Event], /) -> bool:
    """Whether a step showed something that was hidden: a bubble from the bag, a tide, or where Slag lands."""
    require_events(events, EVENTS)
    return any(isinstance(event, BagOpened | Loaded | TideRose | SlagLanded) for event in events)
