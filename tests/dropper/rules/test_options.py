"""The options that mend the printed game (D26 to D30)."""

import attrs
import pytest

from bubblegames import Tick, dropper, dumps, loads
from bubblegames.dropper import (
    Config,
    Drop,
    Dropped,
    DropQueued,
    FloorRose,
    Nudge,
    Setup,
    SlagLanded,
    State,
    Swap,
    TideRose,
    TowerSetup,
    recommended,
)
from tests.dropper.tables import ROOT_CUT, board, game, level, only, play
from tests.refusals import outside, problems, refused_by

due_ms = dropper.spec.due_ms


def reloading(rows="X....", bubbles="FIVSG", **setup):
    """Both cannons are loaded in 400 ms."""
    return game(rows, bubbles, mode="versus", reload_ms=500, setup={"reload_in": 400, **setup})


@pytest.mark.parametrize("mode", ["standard", "versus"])
def test_d26_without_nudges_a_nudge_is_neither_listed_nor_accepted(mode):
    state = game(mode=mode, nudges=False)
    assert Nudge(0) not in dropper.legal_actions(state, 0)
    assert refused_by(dropper, state, Nudge(0)) == ("no_nudges", "D26")
    assert not dropper.view(state, 0).nudges


@pytest.mark.parametrize("make", [Config, recommended])
def test_d26_by_default_nobody_can_nudge_a_game_to_its_end(make):
    assert refused_by(dropper, dropper.new(make(), seed=0), Nudge(0)) == ("no_nudges", "D26")


@pytest.mark.parametrize(
    ("scores", "loses", "winners"),
    [([900, 0], False, (0,)), ([900, 0], True, (1,)), ([900, 5, 5], True, (1, 2)), ([900], True, ())],
)
def test_d27_whoever_breaches_is_not_among_the_winners(scores, loses, winners):
    state = game("X..", "F", height=2, players=len(scores), breach_loses=loses, setup={"scores": scores})
    state, _ = play(state, Drop(0, 0))
    assert dropper.outcome(state).winners == winners
    assert dropper.outcome(dropper.resample(state.config, dropper.view(state, 0), seed=1)).winners == winners


@pytest.mark.parametrize(("width", "rows"), [(7, 6), (3, 1), (7, 0), (32, 15)])
def test_d28_the_layout_is_full_rows_that_leave_the_bag_alone(width, rows):
    first, second = dropper.view(dropper.new(Config(mode="versus", width=width, rows=rows), seed=0), 0).towers
    assert [sum(map(bool, row)) for row in first.board] == [width] * rows + [0] * (16 - rows)
    assert sum(attrs.astuple(first.bag)[1:]) == 110 - 2
    assert first == second


def test_d28_the_tide_does_not_repeat_the_layout_and_a_setups_board_wins():
    state = dropper.new(Config(rows=2, tide=1, rise_turns=1, nudges=True), seed=3)
    assert only(play(state, Nudge(0))[1], TideRose)[0].row not in state.towers[0].board.rows
    assert dropper.new(Config(rows=3), seed=1, setup=Setup(board=board("X.."))).towers[0].board == board(
        "X.."
    )


def test_d28_the_rows_must_leave_the_danger_row_empty():
    assert problems(dropper.new, Config(mode="endless", rows=6, height=8, handicaps=[2]), seed=0) == [
        "height: the starting layout needs 7 rows over the floor, and tower 0 has 6; or give a board (D28)"
    ]


@pytest.mark.parametrize("turns", [1, 2, 5])
def test_d29_the_floor_rises_after_so_many_turns(turns):
    state, floors = game(rise_turns=turns), []
    for _ in range(10):
        state, _ = play(state, Nudge(0))
        floors.append(state.towers[0].floor)
    assert floors == [turn // turns for turn in range(1, 11)]


def test_d30_an_early_drop_waits_and_fires_when_the_cannon_is_loaded():
    state, told = play(reloading(reload_in=0), Drop(0, 1), Tick(100), Drop(0, 2))
    assert (told[-1], due_ms(state)) == (DropQueued(0, 0, Drop(0, 2), 100), 400)
    assert loads(dumps(state), State) == state
    state, later = play(state, Tick(399), Tick(101))
    assert [(drop.column, drop.time_ms) for drop in only(told + later, Dropped)] == [(1, 0), (2, 500)]
    assert (state.towers[0].reload_in, state.towers[0].waiting, due_ms(state)) == (400, None, 4_400)
    assert only(play(state, Tick(400), Drop(0, 3))[1], Dropped)[0].time_ms == 1_000


def test_d30_a_later_drop_replaces_the_waiting_one_and_a_swap_cancels_it():
    state, _ = play(reloading(charges=[1, 0]), Drop(0, 1), Drop(0, 2))
    assert [drop.column for drop in only(play(state, Tick(2_000))[1], Dropped)] == [2]
    assert not only(play(state, Swap(0), Tick(2_000))[1], Dropped)


def test_d30_at_one_instant_rises_come_before_drops():
    _, told = play(reloading(rise_in=400), Drop(0, 1), Tick(400))
    assert [type(event) for event in only(told, FloorRose, Dropped)] == [FloorRose, FloorRose, Dropped]


def test_d30_a_tower_that_the_rise_breaches_does_not_fire():
    towers = [
        TowerSetup(board=board("X.. X..", 3), rise_in=400, reload_in=400),
        TowerSetup(board=board("...", 3)),
    ]
    state = dropper.new(Config(mode="endless", players=2, reload_ms=500), seed=0, setup=Setup(towers=towers))
    state, told = play(state, Drop(0, 2), Tick(500))
    assert (only(told, Dropped), state.to_act, state.towers[0].waiting) == ([], (1,), None)


def test_d30_no_seat_comes_first_when_two_cannons_fire_at_once():
    state, told = play(reloading(ROOT_CUT), Drop(1, 4), Drop(0, 4), Tick(400))
    assert [(landed.tower, len(landed.cells)) for landed in only(told, SlagLanded)] == [(0, 1), (1, 1)]
    assert state.towers[0] == state.towers[1]
    state = game("X..", "F", height=2, mode="versus", reload_ms=9, setup={"reload_in": 9})
    assert dropper.outcome(play(state, Drop(0, 0), Drop(1, 0), Tick(50))[0]).winners == (0, 1)


def test_d30_validate_knows_what_may_wait():
    state = reloading()
    towers = [
        attrs.evolve(state.towers[0], waiting=Drop(1, 5, 5)),
        attrs.evolve(state.towers[1], reload_in=501),
    ]
    assert problems(dropper.validate, attrs.evolve(state, towers=towers)) == [
        "towers[0].waiting: only the tower's own player's drop waits, and only while it reloads (D30)",
        outside("towers[0].waiting.column", 0, 4, 5),
        outside("towers[0].waiting.slope", -4, 4, 5),
        outside("towers[1].reload_in", 0, 500, 501),
    ]


def test_due_ms_is_the_time_to_the_next_rise_and_none_without_a_running_clock():
    state = game(mode="endless", setup={"rise_in": 700, "paused_ms": 50})
    assert due_ms(state) == 750
    assert [len(only(play(state, Tick(ms))[1], FloorRose)) for ms in (749, 750)] == [0, 1]
    assert due_ms(game()) is due_ms(play(state, Tick(10**6))[0]) is None
    assert problems(due_ms, None) == ["state: expected a State of this game, not None"]


def test_an_option_out_of_range_or_of_another_mode_is_refused():
    assert problems(Config, rows=64, rise_turns=0, reload_ms=5, nudges=0) == [
        "nudges: expected true or false, not 0",
        'reload_ms: does not apply to the mode "standard", only to "versus" or "endless"',
        outside("rows", 0, 63, 64),
        outside("rise_turns", 1, 1_000, 0),
    ]
    assert len(problems(Config, mode="campaign", level=level(), rows=1, rise_turns=1, breach_loses=True)) == 3
    assert problems(game, mode="versus", setup={"reload_in": 5}) == [
        "reload_in: does not apply to a game without reload_ms"
    ]


@pytest.mark.parametrize(
    "keywords",
    [
        {},
        {"players": 4, "height": 4, "width": 3},
        {"mode": "Versus", "handicaps": [0, 12]},
        {"mode": "endless", "height": 2},
        {"mode": "campaign", "level": level()},
    ],
)
def test_recommended_deals_a_game_without_nudges_in_every_mode(keywords):
    config = recommended(**keywords)
    assert attrs.evolve(config, **keywords) == config
    assert not config.nudges
    assert config.reload_ms <= 500
    dropper.validate(dropper.new(config, seed=0))


def test_a_keyword_wins_over_the_advice_even_at_its_default():
    printed = attrs.asdict(Config(), recurse=False)
    assert recommended(**printed) == Config()


@pytest.mark.parametrize(
    ("keywords", "height", "rows"),
    [
        ({"rows": 15}, 30, 15),
        ({"handicaps": [10]}, 18, 4),
        ({"handicaps": [12], "rows": None}, 16, None),  # The printed layout has two rows.
        ({"handicaps": [3], "height": 9}, 9, 3),
    ],
)
def test_the_advised_rows_take_at_most_half_the_room_over_the_floor(keywords, height, rows):
    config = recommended(mode="endless", **keywords)
    assert (config.height, config.rows) == (height, rows)


@pytest.mark.parametrize("option", [{"first": 1}, {"handicaps": [0, 1]}])
def test_a_misspelt_mode_says_nothing_of_how_many_play(option):
    [problem] = problems(Config, mode="verses", **option)
    assert problem.startswith("mode: ")


def test_d30_a_breached_tower_does_not_reload():
    state, _ = play(game("X..", "F", height=2, mode="endless", reload_ms=500), Drop(0, 0))
    damaged = attrs.evolve(state, towers=(attrs.evolve(state.towers[0], reload_in=1),))
    assert problems(dropper.validate, damaged) == [outside("towers[0].reload_in", 0, 0, 1)]


def test_d30_a_game_that_a_rise_ends_just_as_a_waiting_drop_is_loaded_is_valid():
    config = dropper.Config(mode="versus", height=6, rows=2, handicaps=(3, 0), rise_ms=500, reload_ms=500)
    state = dropper.new(config, seed=0)
    for given in (dropper.Drop(1, 0), dropper.Drop(1, 1), Tick(500)):
        state = dropper.step(state, given).state
    assert (dropper.outcome(state).winners, state.towers[1].waiting) == ((1,), dropper.Drop(1, 1))
    dropper.validate(state)


def test_d27_someone_who_plays_standard_alone_plays_for_points():
    configs = [Config(), Config(players=2), Config(mode="campaign", level=level())]
    assert [dropper.spec.for_points(config) for config in configs] == [True, False, False]
