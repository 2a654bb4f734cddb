"""One drop, rule by rule."""

import pytest

from bubblegames import dropper
from bubblegames.dropper import (
    Avalanched,
    Burned,
    Dropped,
    Fall,
    Fell,
    Froze,
    Piece,
    Popped,
    Scored,
    Swept,
    Trace,
    _pieces,
    resolve,
    trace,
)
from tests.dropper.tables import CASCADE, CHAINS, ROOT_CUT, SUPPORT, F, G, I, P, S, V, X, board, drawn, only
from tests.refusals import outside, problems

EMPTY = board(".......", 4)


def after(rows, piece, column, slope=0):
    return drawn(resolve(board(rows), piece, column, slope).board)


def flight(picture, piece, column, slope):
    return resolve(picture, piece, column, slope).events[0]


def test_d4_the_floor_the_walls_and_the_edges_of_supports_are_anchors():
    picture = board("...F... S.F=FGG ..GF... .......  ...XX..")
    assert picture.anchors == ((3, 0), (4, 0), (3, 2), (0, 3), (2, 3), (4, 3), (6, 3), (3, 4))


def test_d4_a_corner_holds_nothing():
    for function in (trace, resolve):
        assert problems(function, board("...F... ..F...."), F, 0) == [
            "board: nothing holds up what is at (column, row) (3, 1) (D4)"
        ]


def test_d4_the_danger_row_must_be_empty():
    assert problems(trace, board("FFFFFFFF XXXXXXXX", 2), F, 0) == [
        "board: the top row is the danger row and must be empty, but has what is at (column, row) "
        "(0, 1), (1, 1), (2, 1), (3, 1), (4, 1), (5, 1) and 2 more (D4)"
    ]
    assert problems(trace, board("FFFFFF XXXXXX", 2), F, 0)[0].endswith("(4, 1), (5, 1) (D4)")


def test_d4_a_span_hangs_from_either_wall_until_both_ends_are_popped():
    first = resolve(board("FFSGSII ....... X......", 6), F, 0)
    assert (drawn(first.board), first.avalanched) == ("..SGSII ....... X......", 0)
    second = resolve(first.board, I, 6)
    assert only(second.events, Avalanched) == [Avalanched(0, ((2, 2), (3, 2), (4, 2)))]
    assert drawn(second.board) == "X......"


def test_d5_a_bad_aim_lists_every_fault():
    assert problems(trace, EMPTY, X, 7, -5) == [
        outside("column", 0, 6, 7),
        'piece: a cannon holds only the five colours and Prisms, not "slag" (D3)',
        outside("slope", -4, 4, -5),
    ]
    assert problems(resolve, "...", "F", 0, True) == [
        'board: expected a Board, as from Board.parse, not "..."',
        'piece: expected a Piece, as from Piece.parse, not "F"',
        outside("slope", -4, 4, True),
    ]
    assert len(problems(resolve, EMPTY, SUPPORT, -1)) == 2


def test_d5_the_bubble_starts_in_the_danger_row_and_falls_straight_by_default():
    assert trace(EMPTY, F, 2) == Trace(((2, 3), (2, 2), (2, 1), (2, 0)), (2, 0), ())
    assert resolve(EMPTY, F, 2).rest == (2, 0)


@pytest.mark.parametrize(
    ("slope", "path"),
    [
        (1, [(0, 3), (0, 2), (1, 2), (1, 1), (1, 0)]),
        (2, [(0, 3), (1, 3), (1, 2), (2, 2), (2, 1), (3, 1), (3, 0)]),
        (3, [(0, 3), (1, 3), (1, 2), (2, 2), (3, 2), (3, 1), (4, 1), (4, 0)]),
    ],
)
def test_d6_a_slope_is_half_columns_a_row(slope, path):
    assert list(trace(EMPTY, F, 0, slope).path) == path


def test_d6_a_wall_reflects():
    path = ((5, 2), (6, 2), (5, 2), (5, 1), (4, 1), (3, 1), (3, 0))
    assert flight(board(".......", 3), F, 5, 4) == Dropped(0, 0, F, 5, 4, path, (3, 0), (), 1, 0, False, None)
    assert flight(board("...", 5), F, 0, -4).bounces == 4


def test_d6_a_blocked_side_step_sticks():
    path = ((3, 3), (4, 3), (4, 2), (5, 2), (5, 1))
    assert flight(board("......X .......", 4), F, 3, 2) == Dropped(
        0, 0, F, 3, 2, path, (5, 1), (), 0, 0, True, None
    )


def test_d6_no_aim_slips_through_a_diagonal_wall():
    wall = board("....X ...X= ..X=. .X=.. X=...", 8)
    for column in range(5):
        for slope in range(-4, 5):
            rest = trace(wall, G, column, slope).rest
            assert wall[rest] is None
            assert rest.row > rest.column


def test_d7_a_straight_drop_stays_where_it_lands():
    assert trace(board("..X...."), F, 2).rest == (2, 1)


def test_d7_an_angled_drop_rolls_down_each_step():
    path = ((0, 4), (0, 3), (1, 3), (1, 2), (2, 2), (2, 1), (3, 1), (3, 0))
    dropped = flight(board(".X..... .XX....", 5), F, 0, 1)
    assert dropped == Dropped(0, 0, F, 0, 1, path, (3, 0), (), 0, 2, False, None)


def test_d7_a_roll_needs_room_and_never_bounces():
    assert trace(board("..XX..."), F, 2, 1).rest == (2, 1)
    assert trace(board("......X"), F, 6, 1).rest == (6, 1)
    assert trace(board("X......"), F, 0, -1).rest == (0, 1)


def test_d8_three_alike_pop_by_edges_and_corners():
    assert after("X..F...", F, 4) == "X..FF.."
    assert after("..S.... .SG...X", S, 3) == "......X"


def test_d8_prisms_match_one_colour_at_a_time():
    assert after("XFP....", I, 3) == "XFPI..."
    assert after("X.F.I..", P, 3) == "X.FPI.."
    assert after("X.PP...", P, 4) == "X......"


def test_d8_a_resting_group_waits_and_slag_never_matches():
    assert after("FFF.XX.", P, 6) == "FFF.XXP"


def test_d9_a_fall_starts_the_next_wave():
    result = resolve(board(CASCADE), F, 2)
    assert result.events[1:] == (
        Popped(0, 1, 1, ((3, 0), (2, 1), (3, 1))),
        Scored(0, "pops", 300, 300),
        Fell(0, (Fall((3, 2), (3, 0)),)),
        Popped(0, 2, 2, ((1, 0), (2, 0), (3, 0))),
        Scored(0, "pops", 450, 750),
        Scored(0, "combos", 450, 1200),
    )
    assert (drawn(result.board), result.score, result.wave_count) == ("....S.. ....I.. ....I.X", 1200, 2)


def test_d9_what_is_cut_off_leaves_before_anything_falls():
    result = resolve(board(ROOT_CUT), F, 4)
    assert result.events[3:] == (Avalanched(0, ((3, 1), (3, 2))), Scored(0, "avalanches", 600, 900))
    assert (result.score, result.wave_count, result.avalanched) == (900, 1, 2)


def test_d9_a_fall_can_strand_others():
    result = resolve(board("..SGI.. ...FI.. ..FFI.X"), F, 1)
    assert result.events[3:] == (
        Fell(0, (Fall((3, 2), (3, 0)),)),
        Avalanched(0, ((2, 2),)),
        Scored(0, "avalanches", 300, 700),
    )


def test_d9_an_anchor_keeps_its_place():
    assert after("G...... F...... F.....X", F, 1) == "G...... ....... ......X"


def test_d10_waves_score_one_two_three_and_then_five_times():
    rows, column, _ = CHAINS[-1]
    events = resolve(board(rows), F, column).events
    assert [(pop.wave, pop.multiplier) for pop in only(events, Popped)] == list(
        enumerate([1, 2, 3, 5, 5, 5, 5], 1)
    )
    pops, combos = ([e.points for e in only(events, Scored) if e.line == line] for line in ("pops", "combos"))
    assert combos == [points * extra for points, extra in zip(pops[1:], [1, 2, 4, 4, 4, 4], strict=True)]


def test_d10_a_prism_in_two_groups_scores_once():
    assert resolve(board("FF.GG.X"), P, 2).score == 2 * 100 + 2 * 150 + 300


def test_d10_a_board_with_only_supports_is_clear():
    result = resolve(board("VV....="), V, 2)
    assert (result.score, result.events[-1]) == (1300, Scored(0, "clears", 1000, 1300))


def test_d11_fire_burns_the_slag_around_it():
    result = resolve(board("X...... XFF.XXV"), F, 3)
    assert only(result.events, Burned) == [Burned(0, ((0, 0), (4, 0), (0, 1)))]
    assert (drawn(result.board), result.score) == (".....XV", 300)


def test_d12_a_frozen_bubble_does_not_fall():
    result = resolve(board("...GS.. ..IIX.X"), I, 1)
    assert only(result.events, Froze, Fell) == [Froze(0, ((4, 0), (3, 1), (4, 1)))]
    assert drawn(result.board) == "...GS.. ....X.X"


def test_d13_a_vine_near_a_wall_roots_itself_and_its_neighbours():
    assert board("..G.... .V...V. ....SS. .......").anchors == ((4, 1), (5, 1), (1, 2), (5, 2), (2, 3))
    assert board("..V.V.. .......").anchors == ()


def test_d14_a_spark_sweeps_past_slag_and_supports_and_each_cell_scores_once():
    result = resolve(board("SS.X=FP"), S, 2)
    assert only(result.events, Swept, Burned) == [Swept(0, ((5, 0), (6, 0)))]
    assert (drawn(result.board), result.score) == ("...X=..", 3 * 150 + 100 + 300)


def test_d15_gravity_punches_thin_layers_for_nothing_and_may_cut_bubbles_off():
    picture = board("XSF.... ....... XI..... ....... .V.....")
    assert trace(picture, G, 1).punched == ((1, 4), (1, 2))
    result = resolve(picture, G, 1)
    assert (result.rest, result.score, result.wave_count, result.avalanched) == ((1, 1), 300, 0, 1)


@pytest.mark.parametrize("rows", ["XX..... .......", ".=..... .......", ".F..... .F.....", ".F....."])
def test_d15_slag_supports_thick_layers_and_row_0_stop_gravity(rows):
    assert trace(board(rows), G, 1).punched == ()


def test_d15_gravity_punches_after_a_roll():
    assert trace(board("X.. X.. XF. X.."), G, 0, 1) == Trace(
        ((0, 4), (1, 4), (1, 3), (1, 2), (1, 1), (1, 0)), (1, 0), ((1, 1),)
    )


def test_the_preview_is_where_step_puts_the_bubble_for_every_aim():
    picture = board("X=..... X.SS..F .VV=.IF G.X..XX", 7)
    state = dropper.new(dropper.Config(), seed=0, setup=dropper.Setup(board=picture, bubbles=[G]))
    for action in dropper.legal_actions(state, 0)[:-1]:
        dropped = dropper.step(state, action).events[0]
        assert trace(picture, G, action.column, action.slope) == Trace(
            dropped.path, dropped.rest, dropped.punched
        )


def test_d15_gravity_may_punch_again_after_a_roll():
    assert trace(board("X.. X.. XF. X.. XI. X.."), G, 0, 1).punched == ((1, 3), (1, 1))


def test_d2_a_pieces_points_come_from_the_piece(monkeypatch):
    traits = _pieces._TRAITS
    monkeypatch.setitem(traits, Piece.VINE, traits[Piece.VINE]._replace(points=999))
    assert resolve(board("VV..X"), Piece.VINE, 2).score == 3 * 999
    assert resolve(board("FF..X"), Piece.FIRE, 2).score == 3 * 100
