"""What each action does, how a turn ends, and what time does in Versus and Endless."""

from typing import assert_never

from bubblegames._core.checks.faults import require
from bubblegames._core.contract import Step, Tick
from bubblegames._core.errors import IllegalAction, blaming_types
from bubblegames.dropper._actions import Action, Drop, Nudge, Swap
from bubblegames.dropper._config import rise_every
from bubblegames.dropper._events import ClockRan, DropQueued, Event, GameEnded, Nudged, TurnEnded
from bubblegames.dropper._level import goal_met
from bubblegames.dropper._rules import pressure
from bubblegames.dropper._rules.cannon import fire, swap
from bubblegames.dropper._rules.check import refusal_of
from bubblegames.dropper._rules.draft import Draft, TowerDraft
from bubblegames.dropper._rules.outcome import judge
from bubblegames.dropper._state import Position, State, capped


def step(state: State, action: Action | Tick, /) -> Step[State, Event]:
    """Play the action, or let time pass. Raises `IllegalAction` exactly when `check` refuses."""
    if refusal := refusal_of(state, action):
        raise IllegalAction(blaming_types(refusal, action))
    if state.time_ms is None and isinstance(action, Tick):
        return Step(state, ())
    game = Draft(state)
    if isinstance(action, Drop):
        _drop(game, action)
    elif isinstance(action, Tick):
        _run_clocks(game, action.ms)
    elif isinstance(action, Swap):
        swap(game, action.player)
    elif isinstance(action, Nudge):
        _nudge(game, action.player)
    else:  # pragma: no cover
        assert_never(action)
    return finished(game) if len(game.to_act) < len(state.to_act) else game.as_step()


def finished(game: Draft) -> Step[State, Event]:
    """If anything changed and the game is over, its end is the last event."""
    if game.events and (ended := judge(game)):
        game.to_act = ()
        game.events.append(GameEnded(ended))
    return game.as_step()


def _drop(game: Draft, aim: Drop) -> None:
    """The cannon fires, and pressure builds. While it is still loading, the drop waits in it (D30)."""
    tower = game.tower_of(aim.player)
    if game.time_ms is None:
        close_turn(game, aim.player, tower, fire(game, tower, aim))
    elif tower.reload_in:
        tower.waiting = aim
        game.events.append(DropQueued(aim.player, tower._seat, aim, game.time_ms))
    else:
        fire(game, tower, aim)
        pressure.land_slag_or_breach(game, aim.player, tower)
    game.keep(tower)


def _nudge(game: Draft, player: int) -> None:
    """D20: the turn is forfeit. In real time the floor rises at once instead, and its clock runs on."""
    tower = game.tower_of(player)
    game.events.append(Nudged(player, tower._seat, game.time_ms))
    if game.time_ms is None:
        close_turn(game, player, tower, False)
    else:
        pressure.rise(game, player, tower)
    game.keep(tower)


def close_turn(game: Draft, player: int, tower: TowerDraft, frost: bool) -> None:
    """D21, D22: a goal met or a breach ends the game. Else the floor may rise, and play passes on."""
    level = game.config.level
    won = level is not None and goal_met(level, tower.board._layers, game.scores[player])
    if not won and pressure.in_breach(tower):
        pressure.breach(game, player, tower)
    elif not won:
        tower.rise_in, due = pressure.count_turn(tower.rise_in, frost, game.config.rise_turns)
        if due:
            pressure.rise(game, player, tower)
    if game.turns_left is not None:
        game.turns_left -= 1
    over = won or tower._breached_at is not None or game.turns_left == 0
    following = None if over else (player + 1) % len(game.scores)
    game.to_act = () if following is None else (following,)
    game.events.append(TurnEnded(player, following, tower.rise_in, game.turns_left))


def due_ms(state: State, /) -> int | None:
    """How long until a floor rises or a waiting drop fires. None where no clock runs."""
    require("state", state, State)
    return _next_moment(state) if state.time_ms is not None and state.to_act else None


def _next_moment(game: Position) -> int:
    towers = [game.towers[seat] for seat in game.to_act]
    rises = [tower.paused_ms + tower.rise_in for tower in towers]
    return min(rises + [tower.reload_in for tower in towers if tower.waiting])


def _run_clocks(game: Draft, ms: int) -> None:
    """Time passes from one rise or waiting drop to the next, until it is used up or the game is over.

    In one millisecond all floors rise, and then all cannons fire. The game is judged after each of the two,
    so no seat comes first.
    """
    while ms and game.time_ms is not None:
        passed, due = min(ms, moment := _next_moment(game)), ms >= moment
        ms -= passed
        game.time_ms = capped(game.time_ms + passed)
        _count_down(game, passed, game.time_ms)
        for happen in (_raise_floors, _fire_cannons) if due else ():
            happen(game)
            if judge(game):
                return


def _count_down(game: Draft, ms: int, now: int) -> None:
    """D16: a tower's clock runs once Frost's pause is over. D30: its cannon reloads all the while."""
    for tower in map(game.tower_of, game.to_act):
        paused = min(tower.paused_ms, ms)
        tower.paused_ms -= paused
        tower.rise_in -= ms - paused
        tower.reload_in = max(tower.reload_in - ms, 0)
        game.keep(tower)
    rises, pauses = [tower.rise_in for tower in game.towers], [tower.paused_ms for tower in game.towers]
    game.events.append(ClockRan(ms, now, tuple(rises), tuple(pauses)))


def _raise_floors(game: Draft) -> None:
    for tower in map(game.tower_of, game.to_act):
        if not tower.rise_in:
            tower.rise_in = rise_every(game.config)
            pressure.rise(game, tower._seat, tower)
            game.keep(tower)


def _fire_cannons(game: Draft) -> None:
    """D30: every waiting drop whose cannon is loaded plays out, and only then does Slag land."""
    fired = []
    for tower in map(game.tower_of, game.to_act):
        if tower.waiting and not tower.reload_in:
            fire(game, tower, tower.waiting)
            fired.append(tower._seat)
            game.keep(tower)
    for tower in map(game.tower_of, fired):
        pressure.land_slag_or_breach(game, tower._seat, tower)
        game.keep(tower)
