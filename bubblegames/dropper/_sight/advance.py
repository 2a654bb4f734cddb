"""A view, one event later. This only writes down what the event says."""

from contextlib import suppress
from typing import assert_never

from attrs import evolve

from bubblegames._core.checks.faults import require, require_typed
from bubblegames._core.errors import InvalidInput, invalid
from bubblegames._core.text.quoting import shown
from bubblegames._core.values import replaced
from bubblegames.dropper import _events as events
from bubblegames.dropper._board import fits, make_board
from bubblegames.dropper._grid import KINDS, SLAG, added, grid_of, move, without
from bubblegames.dropper._state import tallied
from bubblegames.dropper._view import View, check_drawable


def advance(view: View, event: events.Event, /) -> View:
    """The view one event later: a frame of an animation, which `text` and `svg` can always draw."""
    require_event(view, event)
    with suppress(AttributeError, LookupError, TypeError, ValueError):
        after = _advanced(view, event)
        require_typed("view", after, View)
        check_drawable(after)
        if all(fits(tower.board) for tower in after.towers):
            return after
    raise misfit(event)


def require_event(view: View, event: events.Event) -> None:
    """Refuse what is no view, or no event of its seats and towers."""
    require("view", view, View)
    if not isinstance(event, events.Event):
        raise invalid("event", f"expected an event of this game, not {shown(event)}")
    player, tower = getattr(event, "player", 0), getattr(event, "tower", 0)
    if player not in range(len(view.scores)) or tower not in range(len(view.towers)):
        raise misfit(event)


def misfit(event: events.Event) -> InvalidInput:
    return invalid("event", f"this {type(event).__name__} cannot follow this view")


def _advanced(view: View, event: events.Event) -> View:
    match event:
        case events.Scored(player, line, points, score):
            tallies = replaced(view.tallies, player, tallied(view.tallies[player], line, points))
            return evolve(view, scores=replaced(view.scores, player, score), tallies=tallies)
        case events.Awarded():
            return evolve(view, scores=replaced(view.scores, event.player, event.score))
        case events.Charged():
            return evolve(view, charges=replaced(view.charges, event.player, event.charges))
        case events.TurnEnded(_, following, rise_in, turns_left):
            towers = (evolve(view.towers[0], rise_in=rise_in),)
            to_act = () if following is None else (following,)
            return evolve(view, towers=towers, to_act=to_act, turns_left=turns_left, outcome=None)
        case events.ClockRan():
            clocks = zip(view.towers, event.rise_in, event.paused_ms, strict=True)
            running = [
                evolve(tower, rise_in=left, paused_ms=paused, reload_in=max(tower.reload_in - event.ms, 0))
                for tower, left, paused in clocks
            ]
            return evolve(view, towers=tuple(running), time_ms=event.time_ms)
        case events.GameEnded(outcome):
            return evolve(view, to_act=(), outcome=outcome)
    tower = view.towers[event.tower]
    grid, height, layers = grid_of(tower.board.width), tower.board.height, tower.board._layers
    match event:
        case events.Dropped():
            layers = added(
                without(layers, grid.mask(event.punched)), KINDS[event.piece], grid.mask([event.rest])
            )
            tower = evolve(tower, queue=tower.queue[1:], reload_in=view.reload_ms, waiting=None)
        case events.DropQueued():
            tower = evolve(tower, waiting=event.drop)
        case events.Popped() | events.Burned() | events.Swept() | events.Avalanched():
            layers = tuple(without(layers, grid.mask(event.cells)))
        case events.Fell():
            falling = list(layers)
            for fall in event.falls:
                move(falling, grid.mask([fall.start]), grid.mask([fall.end]))
            layers = tuple(falling)
        case events.Froze() | events.Nudged():
            pass
        case events.Swapped():
            tower = evolve(tower, queue=(event.active, event.preview, *tower.queue[2:]), waiting=None)
            view = evolve(view, charges=replaced(view.charges, event.player, event.charges))
        case events.BagOpened():
            tower = evolve(tower, bag=event.bag)
        case events.Loaded(_, piece):
            bag = tower.bag and evolve(tower.bag, **{piece.value: getattr(tower.bag, piece) - 1})
            tower = evolve(tower, queue=(*tower.queue, piece), bag=bag)
        case events.ClockPaused():
            tower = evolve(tower, paused_ms=event.paused_ms)
        case events.FloorRose():
            height = event.height
            tower = evolve(tower, floor=event.floor, rise_in=event.rise_in, tides_left=event.tides_left)
        case events.TideRose():
            layers = grid.pushed_up(layers, event.row)
            tower = evolve(tower, rise_in=event.rise_in, tides_left=event.tides_left)
        case events.SlagSent():
            tower = evolve(tower, slag=event.slag)
        case events.SlagLanded():
            layers, tower = added(layers, SLAG, grid.mask(event.cells)), evolve(tower, slag=event.slag)
        case events.Breached():
            tower = evolve(tower, breached=True, reload_in=0, waiting=None)
            view = evolve(view, to_act=tuple(player for player in view.to_act if player != event.player))
        case _:
            assert_never(event)
    tower = evolve(tower, board=make_board(grid.width, height, layers))
    return evolve(view, towers=replaced(view.towers, event.tower, tower))
