"""What time does in Versus and Endless (D16, D30)."""

from bubblegames._core.checks.faults import require
from bubblegames.dropper._config import rise_every
from bubblegames.dropper._events import ClockRan
from bubblegames.dropper._rules.cannon import fire
from bubblegames.dropper._rules.draft import Draft
from bubblegames.dropper._rules.outcome import judge
from bubblegames.dropper._rules.pressure import land_slag_or_breach, rise
from bubblegames.dropper._state import Position, State, capped


def due_ms(state: State, /) -> int | None:
    """How long until a floor rises or a waiting drop fires. None where no clock runs."""
    require("state", state, State)
    return _next_moment(state) if state.time_ms is not None and state.to_act else None


def _next_moment(game: Position) -> int:
    towers = [game.towers[seat] for seat in game.to_act]
    rises = [tower.paused_ms + tower.rise_in for tower in towers]
    return min(rises + [tower.reload_in for tower in towers if tower.waiting])


def run_clocks(game: Draft, ms: int) -> None:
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
            rise(game, tower)
            land_slag_or_breach(game, tower._seat, tower)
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
        land_slag_or_breach(game, tower._seat, tower)
        game.keep(tower)
