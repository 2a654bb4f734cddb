"""A view, one event later. This only writes down what the event says."""

from contextlib import suppress
from typing import assert_never

from attrs import evolve

from bubblegames._core.errors import invalid
from bubblegames._core.faults import require
from bubblegames._core.values import replaced
from bubblegames._core.words import shown
from bubblegames.dropper import _events as events
from bubblegames.dropper._board import fits, make_board
from bubblegames.dropper._grid import KINDS, SLAG, added, grid_of, move, without
from bubblegames.dropper._state import tallied
from bubblegames.dropper._view import View


def advance(view: View, event: events.Event, /) -> View:
    """The view one event later: a frame of an animation."""
    require("view", view, View)
    if not isinstance(event, events.Event):
        raise invalid("event", f"expected an event of this game, not {shown(event)}")
    with suppress(AttributeError, LookupError, TypeError, ValueError):
        after = _advanced(view, event)
        if all(fits(tower.board) for tower in after.towers):
            return after
    raise invalid("event", f"this {type(event).__name__} cannot follow this view")


def _advanced(view: View, event: events.Event) -> View:
    match event:
        case events.Scored(player, line, points, score):
            tallies = replaced(view.tallies, player, tallied(view.tallies[player], line, points))
            return evolve(view, scores=replaced(view.scores, player, score), tallies=tallies)
        case events.Charged():
            return evolve(view, charges=replaced(view.charges, event.player, event.charges))
        case events.TurnEnded(_, following, rise_in, turns_left):
            towers = (evolve(view.towers[0], rise_in=rise_in),)
            to_act = () if following is None else (following,)
            return evolve(view, towers=towers, to_act=to_act, turns_left=turns_left)
        case events.ClockRan():
            clocks = zip(view.towers, event.rise_in, event.paused_ms, strict=True)
            running = [evolve(tower, rise_in=left, paused_ms=paused) for tower, left, paused in clocks]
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
            tower = evolve(tower, queue=tower.queue[1:])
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
            tower = evolve(tower, queue=(event.active, event.preview, *tower.queue[2:]))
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
            tower = evolve(tower, breached=True)
            view = evolve(view, to_act=tuple(player for player in view.to_act if player != event.player))
        case _:
            assert_never(event)
    tower = evolve(tower, board=make_board(grid.width, height, layers))
    return evolve(view, towers=replaced(view.towers, event.tower, tower))
