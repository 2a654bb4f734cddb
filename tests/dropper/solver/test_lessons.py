"""The first sixteen levels teach one thing each. A lesson judges a step's events and the board before it."""

from itertools import combinations

import pytest

from bubblegames import dropper
from bubblegames.dropper import (
    Avalanched,
    Burned,
    Dropped,
    FloorRose,
    Froze,
    Piece,
    Popped,
    Swap,
    Swapped,
    Swept,
)
from tests.dropper.solver.puzzles import choices, is_won, start


def has(kind, test=lambda event: True):
    return lambda board, events: any(isinstance(event, kind) and test(event) for event in events)


def cells(events, kind):
    return [cell for event in events if isinstance(event, kind) for cell in event.cells]


def share_an_edge(one, other):
    return abs(one.column - other.column) + abs(one.row - other.row) == 1


def corners_alone(board, events):
    resting = [cell for cell in cells(events, Popped) if board[cell]]
    return len(resting) > 2 and not any(share_an_edge(*pair) for pair in combinations(resting, 2))


def frozen_in_mid_air(board, events):
    popped = cells(events, Popped)
    return any((column, row - 1) in popped for column, row in cells(events, Froze))


def roots_let_go(board, events):
    # No bubble of this level is on the floor, at a wall or by a support, so its anchors are all rooted.
    vines = any(board[cell] is Piece.VINE for cell in cells(events, Popped))
    return vines and not set(board.anchors).isdisjoint(cells(events, Avalanched))


def two_colours(board, events):
    colours = {board[cell] for cell in cells(events, Popped)} - {None}
    return has(Dropped, lambda drop: drop.piece is Piece.PRISM)(board, events) and len(colours) == 2


def slag_falls(board, events):
    return any(board[cell] is Piece.SLAG for cell in cells(events, Avalanched))


def support_lets_go(board, events):
    beside = [
        (column, row)
        for column, row in board.anchors
        if 0 < column < board.width - 1 and Piece.SUPPORT in (board[column - 1, row], board[column + 1, row])
    ]
    return beside and set(beside) <= set(cells(events, Popped)) and cells(events, Avalanched)


def root_cut(board, events):
    return len(cells(events, Avalanched)) > 2 * len(cells(events, Popped)) > 0


LESSONS = {
    "First Pop": has(Popped),
    "Kitty-Corner": corners_alone,
    "Bank Holiday": has(Dropped, lambda drop: drop.bounces),
    "Roll Call": has(Dropped, lambda drop: drop.rolls),
    "Playing with Fire": has(Burned),
    "Clean Sweep": has(Swept),
    "Trapdoor": has(Dropped, lambda drop: drop.punched),
    "Freeze Frame": frozen_in_mid_air,
    "Clinging Vines": roots_let_go,
    "Double Date": two_colours,
    "Dead Weight": slag_falls,
    "Off the Hook": support_lets_go,
    "Sour Grapes": root_cut,
    "Encore": has(Popped, lambda popped: popped.wave == 2),
    "Switcheroo": has(Swapped),
    "Mind Your Head": has(FloorRose),
}


@pytest.fixture(params=range(len(LESSONS)), ids=list(LESSONS))
def level(request):
    return dropper.levels()[request.param]


def test_the_solution_has_the_lesson(level):
    state, taught = start(level), []
    for action in level.solution:
        board = state.towers[0].board
        state, events = dropper.step(state, action)
        taught.append(LESSONS[level.name](board, events))
    assert any(taught)


def test_par_cannot_be_made_without_the_lesson(level):
    waiting = [(start(level), 0)]
    seen = set(waiting)
    while waiting:
        state, drops = waiting.pop()
        assert not is_won(state)
        for action in choices(state) if drops < level.par else ():
            after, events = dropper.step(state, action)
            reached = after, drops + (not isinstance(action, Swap))
            if reached not in seen and not LESSONS[level.name](state.towers[0].board, events):
                seen.add(reached)
                waiting.append(reached)


def test_d16_the_floor_breaches_a_tower_that_is_left_standing():
    state = start(dropper.levels()[15])
    for column in (0, 1, 6):  # Each pops, and none takes the high Fire.
        state = dropper.step(state, dropper.Drop(0, column)).state
    assert dropper.outcome(state).reason == "breach"
