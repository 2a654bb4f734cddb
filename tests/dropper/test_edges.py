"""Foreign integers, numbers at their bounds, and events that do not fit."""

import itertools
from contextlib import suppress

import attrs
import numpy as np
import pytest

from bubblegames import InvalidInput, Tick, dropper, dumps, loads
from bubblegames.dropper import Board, Cell, Drop, Dropped, FloorRose, Nudge, State, Tally, View
from tests.dropper.tables import (
    CASCADE,
    ROOT_CUT,
    SUPPORT,
    F,
    V,
    X,
    board,
    game,
    one_of_each_event,
    only,
    play,
)
from tests.integers import Index
from tests.refusals import problems, refused_by

MOST = 10**14


def test_any_integer_is_an_int():
    def calls(n):
        config = dropper.Config(mode="versus", players=n(2), rows=n(3), handicaps=[n(0), n(1)])
        state, picture = dropper.new(config, seed=n(5)), Board.parse("FF.", height=n(4))
        seen = dropper.view(state, n(1))
        return [
            *play(state, Drop(n(1), n(3), n(-2)), Tick(n(7))),
            *dropper.award(state, n(1), n(5)),
            dropper.legal_actions(state, n(1)),
            dropper.resample(config, seen, seed=n(2)),
            dropper.redact([], n(0)),
            dropper.resolve(picture, F, n(2), n(0)),
            dropper.trace(picture, F, n(0), n(1)),
            (picture[n(0), n(0)], picture[Cell(n(2), n(0))], Board(n(3), n(2)), picture, seen),
            dropper.advance(seen, dropper.Popped(0, 1, 1, (Cell(0, 0),))),
        ]

    assert repr(calls(Index)) == repr(calls(int))


@pytest.mark.parametrize(("column", "kind"), [(True, "bool"), (1.0, "float"), ("1", "str")])
def test_what_is_no_integer_is_blamed_for_its_type(column, kind):
    assert refused_by(dropper, game(), Drop(0, column)) == ("no_such_column", "D5")
    assert (
        dropper.check(game(), Drop(0, column)).message == f"The column must be a whole number, not a {kind}."
    )


def test_a_state_at_every_bound_plays_into_states_that_load():
    state = game(ROOT_CUT, "F", mode="versus", tide=1, players=3)
    counters = {"slag": MOST, "bags": MOST, "tides": MOST, "slag_falls": MOST, "hopper": ""}
    state = attrs.evolve(
        state,
        towers=tuple(attrs.evolve(tower, **counters) for tower in state.towers),
        time_ms=MOST,
        scores=(MOST, -MOST, 0),
        tallies=(Tally(MOST, MOST, MOST, MOST, -MOST),) * 3,
    )
    state, _ = play(loads(dumps(state), State), Tick(1), Drop(0, 4), Nudge(1), Tick(10**6))
    assert loads(dumps(state), State) == state
    assert (state.time_ms, state.scores[1]) == (MOST, -MOST)
    assert dropper.award(state, 0, 10**9).state.scores[0] == MOST


def test_a_board_gives_its_rows_and_pieces_in_bulk():
    picture = board("F!.= .VX")
    assert list(picture) == list(picture.rows) == [(None, V, X), (F, None, SUPPORT), (None, None, None)]
    assert picture.pieces == {(1, 0): V, (2, 0): X, (0, 1): F, (2, 1): SUPPORT}
    assert (Board(3, 2).rows, Board(3, 2).pieces) == (((None,) * 3,) * 2, {})
    assert board("... ..X", 2).rows == ((None, None, X), (None,) * 3)


def test_every_frame_can_be_drawn_and_sent():
    state = game(CASCADE, "F")
    frames = list(
        itertools.accumulate(play(state, Drop(0, 2))[1], dropper.advance, initial=dropper.view(state, 0))
    )
    assert {len(frame.towers[0].queue) for frame in frames} == {1, 2}
    for frame in frames:
        assert dropper.svg(frame).count('class="dropper-') == len(frame.towers[0].board.pieces) + len(
            frame.towers[0].queue
        )
        assert loads(dumps(frame), View) == frame


def test_advance_refuses_a_floor_or_a_cell_that_no_tower_has():
    state = game()
    [dropped] = only(play(state, Drop(0, 0))[1], Dropped)
    for event in (
        FloorRose(0, 10**12, 15, 3, 0, None),
        FloorRose(-1, 1, 15, 3, 0, None),
        *[
            attrs.evolve(dropped, rest=Cell(*cell))
            for cell in ((-1, 3), (7, 3), (0, -1), (0, 16), (0, 10**9))
        ],
    ):
        assert problems(dropper.advance, dropper.view(state, 0), event) == [
            f"event: this {type(event).__name__} does not follow from the view"
        ]


def test_no_damaged_event_gives_a_view_that_cannot_be_drawn_or_an_error_of_another_kind():
    drawn = set()
    for seen, event in one_of_each_event():
        for field in attrs.fields(type(event)):
            for wrong in (-1, 0, 70, 10**12, 10**400, 1.5, None, "x", (), [(-1, 0)], [F] * 40):
                damaged = attrs.evolve(event, **{field.name: wrong})
                with suppress(InvalidInput):
                    dropper.narrate(seen, damaged)
                with suppress(InvalidInput):
                    drawn.add(dropper.advance(seen, damaged))
    assert len(drawn) > 50
    for frame in drawn:
        assert len(dropper.text(frame)) + len(dropper.svg(frame)) < 200_000
        assert loads(dumps(frame), View) == frame


@pytest.mark.parametrize("player", [-1, 1])
def test_advance_refuses_an_event_of_a_player_who_has_no_seat(player):
    assert problems(dropper.advance, dropper.view(game(), 0), dropper.Nudged(player, 0, None)) == [
        "event: this Nudged does not follow from the view"
    ]


def test_an_array_is_no_list_of_handicaps():
    [problem] = problems(dropper.Config, mode="versus", handicaps=np.array([0, 1]))
    assert problem.startswith("handicaps: expected a list")


def test_a_board_of_endless_accents_is_too_wide():
    text = "a" + "\u0301" * 30_000 + "\u0316" * 30_000
    assert problems(Board.parse, text) == ["a board has 3 to 32 columns, not 60001"]
