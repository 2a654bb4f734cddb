"""A view, one event later. This only writes down what the event says."""

from contextlib import suppress
from typing import assert_never

from attrs import evolve

from bubblegames._core.checks.faults import require, require_typed_event
from bubblegames._core.errors import misfit
from bubblegames._core.values import replaced
from bubblegames.dropper import _events as events
from bubblegames.dropper._board import make_board
from bubblegames.dropper._grid import FILLED, added, grid_of, move, without
from bubblegames.dropper._pieces import KINDS, SLAG
from bubblegames.dropper._state import tallied
from bubblegames.dropper._view import TowerViewDraft, View, ViewDraft, check_drawable


def advance(view: View, event: events.Event, /) -> View:
    """The view one event later: a frame of an animation, which `text` and `svg` can always draw."""
    require_event(view, event)
    with suppress(AttributeError, LookupError, TypeError, ValueError):
        _record(draft := ViewDraft(view), event)
        check_drawable(after := draft.sealed())
        return after
    raise misfit(event)


def require_event(view: View, event: events.Event) -> None:
    """Refuse what is no view, or no event of its seats and towers."""
    require("view", view, View)
    require_typed_event(event, events.EVENTS)
    player, tower = getattr(event, "player", 0), getattr(event, "tower", 0)
    if player not in range(len(view.scores)) or tower not in range(len(view.towers)):
        raise misfit(event)


def _record(view: ViewDraft, event: events.Event) -> None:
    towers = [*map(TowerViewDraft, view.towers)]
    tower = towers[getattr(event, "tower", 0)]
    grid, height, layers = grid_of(tower.board.width), tower.board.height, tower.board._layers
    match event:
        case events.ClockRan():
            view.time_ms = event.time_ms
            for each, rise_in, paused_ms in zip(towers, event.rise_in, event.paused_ms, strict=True):
                each.rise_in, each.paused_ms = rise_in, paused_ms
                each.reload_in = max(each.reload_in - event.ms, 0)
        case events.Dropped():
            punched, rest = grid.mask(event.punched), grid.mask([event.rest])
            layers = added(without(layers, punched), KINDS[event.piece], rest)
            tower.queue, tower.reload_in, tower.waiting = tower.queue[1:], view.reload_ms, None
        case events.TurnEnded(_, following, rise_in, turns_left):
            tower.rise_in, view.turns_left, view.outcome = rise_in, turns_left, None
            view.to_act = () if following is None else (following,)
        case events.Scored(player, line, points, score):
            view.tallies = replaced(view.tallies, player, tallied(view.tallies[player], line, points))
            view.scores = replaced(view.scores, player, score)
        case events.Loaded(_, piece):
            tower.queue += (piece,)
            tower.bag = tower.bag and evolve(tower.bag, **{piece.value: getattr(tower.bag, piece) - 1})
        case events.DropQueued():
            tower.waiting = event.drop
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
            tower.queue, tower.waiting = (event.active, event.preview, *tower.queue[2:]), None
            view.charges = replaced(view.charges, event.player, event.charges)
        case events.BagOpened():
            tower.bag = event.bag
        case events.ClockPaused():
            tower.paused_ms = event.paused_ms
        case events.FloorRose():
            height, tower.floor = event.height, event.floor
            tower.rise_in, tower.tides_left = event.rise_in, event.tides_left
        case events.TideRose():
            layers = grid.pushed_up(layers, event.row)
            tower.rise_in, tower.tides_left = event.rise_in, event.tides_left
        case events.SlagSent():
            tower.slag = event.slag
        case events.SlagLanded():
            layers, tower.slag = added(layers, SLAG, grid.mask(event.cells)), event.slag
        case events.Breached():
            tower.breached, tower.reload_in, tower.waiting = True, 0, None
            view.to_act = tuple(player for player in view.to_act if player != event.player)
        case events.Awarded():
            view.scores = replaced(view.scores, event.player, event.score)
        case events.Charged():
            view.charges = replaced(view.charges, event.player, event.charges)
        case events.GameEnded(outcome):
            view.to_act, view.outcome = (), outcome
        case _:
            assert_never(event)
    if layers[FILLED].bit_length() >= height * grid.stride:  # No row is left, or a piece is over the top.
        raise misfit(event)
    tower.board = make_board(grid.width, height, layers)
    view.towers = tuple([each.sealed() for each in towers])
