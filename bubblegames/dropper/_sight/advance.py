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
from bubblegames.dropper._grid import KINDS, SLAG, added, grid_of, moved, pushed_up, without
from bubblegames.dropper._state import tallied
from bubblegames.dropper._view import TowerView, View

_BoardEvent = (
    events.Dropped
    | events.Popped
    | events.Burned
    | events.Swept
    | events.Avalanched
    | events.Fell
    | events.SlagLanded
    | events.TideRose
)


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
    if isinstance(event, _BoardEvent):
        tower = _redrawn(tower, event)
    match event:
        case events.Dropped():
            tower = evolve(tower, queue=tower.queue[1:])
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
        case events.FloorRose(_, floor, height, rise_in, tides_left):
            board = make_board(tower.board.width, height, tower.board._layers)
            tower = evolve(tower, board=board, floor=floor, rise_in=rise_in, tides_left=tides_left)
        case events.TideRose():
            tower = evolve(tower, rise_in=event.rise_in, tides_left=event.tides_left)
        case events.SlagSent() | events.SlagLanded():
            tower = evolve(tower, slag=event.slag)
        case events.Breached():
            tower = evolve(tower, breached=True)
            view = evolve(view, to_act=tuple(player for player in view.to_act if player != event.player))
    return evolve(view, towers=replaced(view.towers, event.tower, tower))


def _redrawn(tower: TowerView, event: _BoardEvent) -> TowerView:
    board, grid = tower.board, grid_of(tower.board.width)
    layers = board._layers
    match event:
        case events.Dropped():
            layers = tuple(without(layers, grid.mask(event.punched)))
            layers = added(layers, KINDS[event.piece], grid.mask([event.rest]))
        case events.Popped() | events.Burned() | events.Swept() | events.Avalanched():
            layers = tuple(without(layers, grid.mask(event.cells)))
        case events.Fell():
            for fall in event.falls:
                layers = tuple(moved(layers, grid.mask([fall.start]), grid.mask([fall.end])))
        case events.SlagLanded():
            layers = added(layers, SLAG, grid.mask(event.cells))
        case events.TideRose():
            layers = pushed_up(grid, layers, event.row)
        case _:
            assert_never(event)
    return evolve(tower, board=make_board(board.width, board.height, layers))
