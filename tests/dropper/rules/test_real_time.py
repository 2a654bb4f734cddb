"""Versus and Endless."""

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bubblegames import Outcome, Rng, Tick, dropper
from bubblegames.dropper import (
    Breached,
    ClockPaused,
    ClockRan,
    Config,
    Drop,
    Dropped,
    FloorRose,
    GameEnded,
    Ledger,
    Loaded,
    Nudge,
    Nudged,
    Piece,
    Scored,
    SlagLanded,
    SlagSent,
    Swap,
    Swapped,
    Tally,
    TideRose,
    TowerSetup,
)
from tests.dropper.tables import CASCADE, CHAINS, ROOT_CUT, F, I, board, drawn, game, only, play
from tests.refusals import problems

DAY = 86_400_000


def towers(mode, *plans, bubbles="", rows="X....", height=8, setup=None, **options):
    position = {"towers": [TowerSetup(**plan) for plan in plans], **(setup or {})}
    return game(rows, bubbles, height=height, mode=mode, players=len(plans), setup=position, **options)


def test_d16_the_floor_rises_on_the_millisecond():
    state, events = play(game("X..", mode="endless"), Tick(4_999))
    assert events == [ClockRan(4_999, 4_999, (1,), (0,))]
    assert play(state, Tick(1))[1] == [ClockRan(1, 5_000, (0,), (0,)), FloorRose(0, 1, 7, 5_000, 0, 5_000)]
    assert dropper.step(state, Tick(0)) == (state, ())


def test_d16_one_tick_spans_several_rises_in_order_of_time():
    state, events = play(towers("endless", {}, {"rise_in": 400}, rise_ms=1_000), Tick(2_100))
    rises = [(rose.tower, rose.time_ms) for rose in only(events, FloorRose)]
    assert rises == [(1, 400), (0, 1_000), (1, 1_400), (0, 2_000)]
    assert (events[-1], state.time_ms) == (ClockRan(100, 2_100, (900, 300), (0, 0)), 2_100)


def test_d16_drops_are_not_counted_in_real_time():
    state, events = play(game("X....", "FIVS", mode="endless"), *[Drop(0, column) for column in range(1, 5)])
    assert [type(event) for event in events] == [Dropped, Loaded] * 4
    assert (state.towers[0].floor, state.towers[0].rise_in) == (0, 5_000)


def test_d16_frost_stops_one_clock_for_a_third_of_a_rise_across_ticks():
    state, events = play(towers("endless", {}, {}, rows="II..X", bubbles="I"), Tick(1_000), Drop(1, 2))
    assert events[-1] == ClockPaused(1, 1_666)
    state, events = play(state, Tick(1_000), Tick(1_000))
    assert events == [
        ClockRan(1_000, 2_000, (3_000, 4_000), (0, 666)),
        ClockRan(1_000, 3_000, (2_000, 3_666), (0, 0)),
    ]
    assert [rose.time_ms for rose in only(play(state, Tick(4_000))[1], FloorRose)] == [5_000, 6_666]


def test_d16_pauses_do_not_add_up():
    state, _ = play(game("II.X.II", "II", mode="endless", rise_ms=900), Drop(0, 2), Tick(100), Drop(0, 4))
    assert (state.towers[0].paused_ms, state.towers[0].rise_in) == (300, 900)


@settings(max_examples=25)
@given(st.integers(0, 4_000), st.integers(0, 4_000), st.sampled_from(["versus", "endless"]))
def test_law_7_two_ticks_are_one(first, second, mode):
    slag = 9 if mode == "versus" else None
    plans = {"paused_ms": 333}, {"rise_in": 1, "slag": slag}, {"floor": 2}
    start = towers(mode, *plans, rise_ms=1_000, tide=1, height=7)
    state = dropper.step(start, Tick(first)).state
    state = dropper.step(state, Tick(second)).state if state.to_act else state
    assert state == dropper.step(start, Tick(first + second)).state


@pytest.mark.parametrize("rise_ms", [1, 5_000])
def test_a_day_long_tick_does_only_what_happens_and_stops_at_the_end(rise_ms):
    state, events = play(game("X..", mode="endless", rise_ms=rise_ms), Tick(DAY))
    assert (state.time_ms, len(only(events, ClockRan))) == (7 * rise_ms, 7)
    assert len(dropper.step(game("X..", mode="endless", rise_ms=DAY), Tick(DAY - 1)).events) == 1


def test_d17_every_tower_gets_the_same_tide_whenever_it_comes():
    _, events = play(towers("endless", {}, {}, tide=2), Nudge(1), Tick(5_000))
    early, late, second = only(events, TideRose)
    assert late == TideRose(0, early.row, 0, 5_000, 1, 5_000)
    assert (early.tower, second.tower, second.row != early.row) == (1, 1, True)


def test_d19_a_player_swaps_in_their_own_tower():
    state, events = play(towers("versus", {}, {}, bubbles="FI", setup={"charges": [0, 2]}), Tick(7), Swap(1))
    assert events[1:] == [Swapped(1, 1, I, F, 1, 7)]
    assert [tower.queue for tower in state.towers] == [(F, I), (I, F)]


def test_d20_a_nudge_raises_that_floor_at_once_and_leaves_its_clock_running():
    state, events = play(towers("versus", {}, {}, bubbles="FI"), Tick(4_000), Nudge(1))
    assert events[1:] == [Nudged(1, 1, 4_000), FloorRose(1, 1, 7, 1_000, 0, 4_000)]
    assert [(tower.floor, tower.queue) for tower in state.towers] == [(0, (F, I)), (1, (F, I))]


@pytest.mark.parametrize("mode", ["versus", "endless"])
def test_d23_d24_all_towers_have_one_layout_and_sequence_and_act_at_once(mode):
    state = dropper.new(Config(mode=mode, players=3), seed=3)
    assert (len(state.towers), len(set(state.towers)), dropper.to_act(state)) == (3, 1, (0, 1, 2))
    state, _ = play(state, Drop(2, 0), Drop(2, 6), Drop(0, 0), Drop(0, 6))
    assert state.towers[0].queue == state.towers[2].queue
    assert state.towers[0].board == state.towers[2].board != state.towers[1].board


def test_d23_racing_drops_give_one_state_in_either_order():
    start = towers("endless", {}, {}, rows=CASCADE, bubbles="F")
    assert play(start, Drop(0, 2), Drop(1, 5))[0] == play(start, Drop(1, 5), Drop(0, 2))[0]


def test_d23_a_drop_is_told_for_its_own_player_and_tower():
    rows, column, _ = CHAINS[2]
    state, events = play(
        towers("endless", {}, {}, rows=rows, bubbles="F", setup={"scores": [1, 2]}), Tick(9), Drop(1, column)
    )
    assert {getattr(event, name, 1) for event in events for name in ("player", "tower")} == {1}
    assert (events[1].time_ms, state.scores) == (9, (1, 2 + dropper.resolve(board(rows), F, column).score))


@pytest.mark.parametrize(
    ("rows", "column", "amount"),
    [
        ("FF....X", 2, 0),
        (CASCADE, 2, 1),
        ("...G... ..FF..X", 4, 1),
        (ROOT_CUT, 4, 1),
        ("...I... " + ROOT_CUT, 4, 2),
    ],
)
def test_d23_extra_waves_and_half_the_avalanche_go_to_each_opponent(rows, column, amount):
    state, events = play(towers("versus", {"slag": 4}, {}, {}, rows=rows, bubbles="F"), Drop(1, column))
    sent = [SlagSent(1, 0, amount, 4 + amount), SlagSent(1, 2, amount, amount)]
    assert only(events, SlagSent) == (sent if amount else [])
    assert [tower.slag for tower in state.towers] == [4 + amount, 0, amount]


def test_d23_an_avalanche_without_a_pop_sends_slag_too():
    _, events = play(towers("versus", {}, {}, rows="XSF.. .....", bubbles="G"), Drop(0, 1))
    assert only(events, SlagSent) == [SlagSent(0, 1, 1, 1)]


def test_d23_a_breached_player_is_out_and_gets_no_slag():
    state, _ = play(towers("versus", {"floor": 4}, {}, {}, rows=ROOT_CUT, bubbles="F"), Nudge(0))
    refusal = dropper.check(state, Drop(0, 0))
    assert (refusal.code, refusal.rule, state.to_act) == ("tower_breached", "D18", (1, 2))
    assert dropper.legal_actions(state, 0) == ()
    assert only(play(state, Drop(1, 4))[1], SlagSent) == [SlagSent(1, 2, 1, 1)]
    assert play(state, Tick(6_000))[0].towers[0] == state.towers[0]


@pytest.mark.parametrize("cause", [Drop(1, 4), Nudge(1), Tick(5_000)])
def test_d23_slag_lands_after_a_drop_or_a_rise_on_each_columns_highest_piece(cause):
    state, events = play(towers("versus", {}, {"slag": 7}, rows=".=... ..... F...=", bubbles="V"), cause)
    last = (4, 2) if type(cause) is Drop else (4, 1)
    assert only(events, SlagLanded) == [SlagLanded(1, ((2, 0), (3, 0), (0, 1), last, (1, 3)), 2)]
    assert state.towers[1].slag == 2


def test_d23_slag_waits_through_a_swap_and_a_tick_without_a_rise():
    start = towers("versus", {"slag": 1}, {}, setup={"charges": [1, 0]})
    assert play(start, Swap(0), Tick(4_999), Drop(1, 0))[0].towers[0].slag == 1


def test_d23_each_tower_reads_its_own_copy_of_one_stream_of_columns():
    state = towers("versus", {}, {}, rows="." * 20, height=12)
    columns = {0: [], 1: []}
    for seat in (0, 0, 0, 0, 1, 1, 1, 1):
        state = attrs.evolve(state, towers=tuple(attrs.evolve(tower, slag=2) for tower in state.towers))
        state, events = dropper.step(state, Nudge(seat))
        columns[seat].append(frozenset(cell.column for cell in events[-1].cells))
    assert columns[0] == columns[1]
    assert [len(fall) for fall in columns[0]] == [2] * 4
    assert len(set(columns[0])) > 1


def test_d23_500_slag_overwrite_nothing_and_change_no_bubble():
    start = towers("versus", {"slag": 500}, {}, {}, rows="FIV.. SGF..", bubbles="GS", height=5)
    state, events = play(start, Drop(0, 4), Drop(1, 4), Drop(0, 3), Drop(1, 3))
    landed = sum(len(event.cells) for event in only(events, SlagLanded))
    assert (landed, state.towers[0].slag, state.towers[0].queue) == (10, 490, state.towers[1].queue)
    assert drawn(state.towers[0].board) == "XXX.. XXXXX FIVSX SGFXG"


def test_d18_slag_in_the_danger_row_breaches_and_none_lands_on_a_breach():
    start = towers("versus", {"slag": 3}, {}, rows="F.. F..", bubbles="V", height=3)
    state, events = play(start, Tick(5), Drop(0, 2))
    assert events[-4:] == [
        SlagLanded(0, ((1, 0), (2, 1), (0, 2)), 0),
        Breached(0, 0, 5),
        Scored(0, "breaches", -500, -500),
        GameEnded(Outcome([1], [-500, 0], "last_standing")),
    ]
    assert state.to_act == ()
    for cause in (Drop(0, 0), Nudge(0)):
        assert play(start, cause)[0].towers[0].slag == 3


def test_d23_the_last_tower_standing_wins_whatever_the_scores_and_the_clock_stops():
    start = towers("versus", {"rise_in": 10}, {"rise_in": 11}, height=2, setup={"scores": [9_000, 0]})
    state, _ = play(start, Tick(DAY))
    assert (dropper.outcome(state), state.time_ms) == (Outcome([1], [8_500, 0], "last_standing"), 10)


@pytest.mark.parametrize("scores", [(1, 2, 3), (3, 1, 2), (2, 3, 1), (5, 5, 1), (5, 1, 5), (4, 4, 4)])
def test_d23_towers_that_breach_together_are_ranked_by_score_and_never_by_seat(scores):
    state, _ = play(towers("versus", {}, {}, {}, height=2, setup={"scores": scores}), Tick(DAY))
    best = [seat for seat, score in enumerate(scores) if score == max(scores)]
    assert dropper.outcome(state) == Outcome(best, [score - 500 for score in scores], "all_breached")


@pytest.mark.parametrize("early", [Nudge(0), Tick(4_999)])
def test_d23_one_who_breached_earlier_does_not_share_in_the_last_millisecond(early):
    start = towers("versus", {"rise_in": 4_999}, {}, {}, height=2, setup={"scores": [900, 1, 2]})
    state, _ = play(start, early, Tick(5_000))
    assert dropper.outcome(state).winners == (2,)
    assert dropper.outcome(dropper.resample(state.config, dropper.view(state, 0), seed=1)).winners == (2,)


def test_d24_endless_has_no_slag_and_goes_on_to_the_last_breach():
    state, events = play(
        towers("endless", {"floor": 4}, {}, rows=ROOT_CUT, bubbles="F"), Drop(0, 4), Tick(15_000)
    )
    assert (only(events, SlagSent), state.to_act) == ([], (1,))
    state, _ = play(state, Tick(DAY))
    assert (dropper.outcome(state), state.time_ms) == (Outcome([0], [400, -500], "all_breached"), 25_000)


def test_d25_a_handicap_starts_a_floor_higher():
    first, second = dropper.new(Config(mode="versus", handicaps=[0, 13]), seed=1).towers
    assert [(first.floor, first.board.height), (second.floor, second.board.height)] == [(0, 16), (13, 3)]
    assert drawn(first.board) == drawn(second.board)


def test_d25_the_ledger_totals_the_five_lines_and_names_the_winners():
    cascade = play(game(CASCADE, "F", players=2), Drop(0, 2))[0]
    cleared = play(game("...G... ..FF...", "F", players=2, first=1), Drop(1, 4))[0]
    lost = play(
        game("...", height=2, players=2, first=1, setup={"rise_in": 1, "scores": [0, 100]}), Nudge(1)
    )[0]
    tallies = [Tally(750, 450, 0, 0, 0), Tally(300, 0, 300, 1_000, -500)]
    assert dropper.ledger(iter([cascade, cleared, lost])) == Ledger(3, tuple(tallies), (1_200, 1_200), (0, 1))
    assert dropper.ledger([cascade, cascade]).winners == (0,)


def test_d25_a_ledger_needs_games_with_the_same_players():
    assert problems(dropper.ledger, []) == ["states: expected one or more states, not []"]
    assert problems(dropper.ledger, 3) == ["states: expected one or more states, not 3"]
    assert problems(dropper.ledger, [3, game()]) == ["states[0]: expected a State of this game, not 3"]
    assert problems(dropper.ledger, [game(), game(players=2)]) == [
        "states[1]: has 2 players, and the first has 1"
    ]


def test_d3_d17_d23_the_streams_are_fixed_for_ever_so_that_old_records_replay():
    bag = [piece for piece in Piece for _ in range({"prism": 10, "slag": 0, "support": 0}.get(piece, 20))]
    state = game("." * 20, mode="versus", tide=2, seed=11)
    assert state.towers[0].queue == Rng(11, "bubbles", 1).shuffled(bag)[0][:2]
    for number in range(3):
        state = attrs.evolve(state, towers=tuple(attrs.evolve(tower, slag=3) for tower in state.towers))
        state, (_, rose, landed) = dropper.step(state, Nudge(0))
        assert {cell.column for cell in landed.cells} == set(
            Rng(11, "slag", number).shuffled(range(20))[0][:3]
        )
        if number < 2:
            assert rose.row == Rng(11, "tide", 0).shuffled(bag)[0][20 * number :][:20]


def test_d16_the_floor_keeps_rising():
    state, _ = play(game("X..", mode="endless"), Tick(15_000))
    assert (state.towers[0].floor, state.towers[0].board.height) == (3, 5)
