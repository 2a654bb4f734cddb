"""The reservoir, the turn and the standard mode."""

from collections import Counter
from functools import partial

import attrs
import pytest

from bubblegames import Outcome, Tick, dropper
from bubblegames.dropper import (
    Bag,
    BagOpened,
    Breached,
    Charged,
    Config,
    Drop,
    Dropped,
    FloorRose,
    GameEnded,
    Loaded,
    Nudge,
    Nudged,
    Popped,
    Scored,
    Swap,
    Swapped,
    Tally,
    TideRose,
    TurnEnded,
)
from tests.dropper.tables import CASCADE, ROOT_CUT, F, G, I, P, S, V, board, drawn, game, only, play
from tests.refusals import outside, problems, refused_by

BAG = {F: 20, I: 20, V: 20, S: 20, G: 20, P: 10}


code = partial(refused_by, dropper)


def sequence(state, count):
    """The events of that many drops, each on an empty board."""
    told = []
    for _ in range(count):
        state = attrs.evolve(
            state, towers=(attrs.evolve(state.towers[0], board=board(".....", 3), rise_in=3),)
        )
        state, events = dropper.step(state, Drop(0, 0))
        told += events
    return told


def test_d3_bubbles_come_in_bags_of_110():
    told = sequence(game("....."), 330)
    pieces = [event.piece for event in only(told, Dropped)]
    bags = [pieces[start : start + 110] for start in (0, 110, 220)]
    assert [Counter(bag) for bag in bags] == [BAG] * 3
    assert bags[0] != bags[1] != bags[2] != bags[0]
    assert only(told, BagOpened) == [
        BagOpened(0, Bag(number, 20, 20, 20, 20, 20, 10)) for number in (2, 3, 4)
    ]


def test_d3_the_layout_and_the_cannon_are_the_first_twelve_as_drawn():
    pieces = [event.piece for event in only(sequence(game(".....", seed=5), 13), Dropped)]
    state = dropper.new(Config(), seed=5)
    tower = state.towers[0]
    assert [tower.board[column, row] for row in (0, 1) for column in range(1, 6)] == pieces[:10]
    assert tower.queue == tuple(pieces[10:12])
    left = Counter(BAG) - Counter(pieces[:12])
    assert dropper.view(state, 0).towers[0].bag == Bag(1, *(left[piece] for piece in BAG))
    state, events = play(state, Drop(0, 0))
    assert (only(events, Loaded), state.towers[0].queue) == ([Loaded(0, pieces[12])], tuple(pieces[11:]))


@pytest.mark.parametrize(
    ("width", "shape"), [(5, "#####"), (6, "#####."), (7, ".#####."), (10, "..#####...")]
)
def test_d3_the_layout_is_centred_with_an_odd_column_on_the_right(width, shape):
    rows = drawn(dropper.new(Config(width=width, height=3), seed=1).towers[0].board)
    assert "".join("#" if letter.isalpha() else letter for letter in rows) == f"{shape} {shape}"


def test_d3_the_layout_needs_room_unless_a_board_is_given():
    assert problems(dropper.new, Config(mode="versus", width=4, height=4, handicaps=[0, 2]), seed=0) == [
        "width: the starting layout needs 5 columns, not 4; or give a board (D3)",
        "height: the starting layout needs 3 rows over the floor, and tower 1 has 2; or give a board (D3)",
    ]
    assert len(problems(dropper.new, Config(width=3), seed=0)) == 1
    assert game("...", height=2, width=3).to_act == (0,)


def test_d3_the_seed_decides_the_game():
    assert dropper.new(Config(), seed=1) == dropper.new(Config(), seed=1)
    assert dropper.new(Config(), seed=1).towers != dropper.new(Config(), seed=2).towers


def test_d5_every_aim_is_legal_and_listed_in_order():
    state = game("...")
    drops = [Drop(0, column, slope) for column in range(3) for slope in range(-4, 5)]
    assert dropper.legal_actions(state, 0) == (*drops, Nudge(0))
    assert {dropper.check(state, action) for action in drops} == {None}


@pytest.mark.parametrize("bad", [-5, 5, True, 1.0, "1", None, [1]])
def test_d5_no_index_wraps_round_or_is_coerced(bad):
    state = game(".....", players=2, first=1, setup={"charges": [1, 1]})
    assert code(state, Drop(1, bad)) == code(state, Drop(1, -1)) == ("no_such_column", "D5")
    assert code(state, Drop(1, 0, bad)) == ("bad_slope", "D5")
    for action in (Drop(bad, 0), Swap(bad), Nudge(bad), Nudge(-1), Nudge(2)):
        assert code(state, action) == ("no_such_player", None)


def test_what_is_no_action_or_no_tick_is_refused():
    assert code(game(), "drop") == ("unknown_action", None)
    assert code(game(), Tick(-1)) == ("bad_tick", None)


def test_d10_a_chain_does_not_outlive_its_drop():
    state, events = play(game(CASCADE, "FI"), Drop(0, 2), Drop(0, 3))
    assert [pop.multiplier for pop in only(events, Popped)] == [1, 2, 1]
    assert state.scores == (300 + 900 + 300 + 300,)
    assert dropper.view(state, 0).tallies == (
        Tally(pops=1050, combos=450, avalanches=300, clears=0, breaches=0),
    )


def test_d16_the_floor_rises_after_every_third_turn():
    state, events = play(game("X....", "FIV"), Drop(0, 1), Drop(0, 2), Drop(0, 3))
    assert only(events, TurnEnded, FloorRose) == [
        TurnEnded(0, 0, 2, None),
        TurnEnded(0, 0, 1, None),
        FloorRose(0, floor=1, height=7, rise_in=3, tides_left=0, time_ms=None),
        TurnEnded(0, 0, 3, None),
    ]
    assert state.towers[0].board == board("XFIV.", 7)


def test_d16_a_turn_in_which_frost_popped_is_not_counted():
    state, events = play(game("II..X", "I", setup={"rise_in": 1}), Drop(0, 2))
    assert (events[-1], state.towers[0].floor) == (TurnEnded(0, 0, 1, None), 0)


def test_d16_frost_in_an_early_wave_counts_too():
    state, events = play(game("....GS. ....FS. ....FSS II.FFGG", "P"), Drop(0, 2))
    assert (len(only(events, Popped)), state.towers[0].rise_in) == (3, 3)


def test_d16_swept_frost_does_not_hold_the_floor():
    assert play(game("SS.IX", "S", setup={"rise_in": 1}), Drop(0, 2))[0].towers[0].floor == 1


def test_d16_no_clock_runs_in_a_turn_based_game():
    state = game()
    assert dropper.step(state, Tick(86_400_000)) == (state, ())


def test_d17_the_first_n_of_every_n_plus_1_rises_push_a_row_under_everything():
    state, events = play(game("F!...=", tide=2, height=12), *[Nudge(0)] * 12)
    first, second, solid, third = only(events, TideRose, FloorRose)
    assert [first, second, solid, third] == [
        TideRose(0, first.row, 0, 3, 1, None),
        TideRose(0, second.row, 0, 3, 0, None),
        FloorRose(0, 1, 11, 3, 2, None),
        TideRose(0, third.row, 1, 3, 1, None),
    ]
    rows = ["".join(piece.letter for piece in tide.row) for tide in (first, second, third)]
    assert (state.towers[0].board, state.scores) == (board(" ".join(["F!...=", *rows]), 11), (0,))


@pytest.mark.parametrize("width", [11, 12, 30])
def test_d17_the_tide_has_bags_of_its_own(width):
    start = state = game("." * width, mode="endless", tide=30, height=32)
    pieces = []
    while len(pieces) < 220:
        state, events = dropper.step(state, Nudge(0))
        pieces += events[1].row
        assert len(events[1].row) == width
    assert Counter(pieces[:110]) == Counter(pieces[110:220]) == BAG
    assert pieces[:110] != pieces[110:220]
    assert state.towers[0].queue == start.towers[0].queue
    dropped = [event.piece for event in only(sequence(game("....."), 10), Dropped)]
    assert dropped not in (pieces[:10], pieces[110:120])


def test_d18_a_bubble_that_stays_in_the_danger_row_breaches():
    state, events = play(game("X..", "FI", height=2, setup={"rise_in": 1}), Drop(0, 0))
    assert events[2:] == [
        Breached(0, 0, None),
        Scored(0, "breaches", -500, -500),
        TurnEnded(0, None, 1, None),
        GameEnded(Outcome([], [-500], "breach")),
    ]
    assert dropper.view(state, 0).tallies == (Tally(0, 0, 0, 0, -500),)


def test_d18_a_bubble_that_pops_in_the_danger_row_is_safe():
    assert play(game("VVX", "V", height=2), Drop(0, 0))[0].to_act == (0,)


@pytest.mark.parametrize(
    ("rows", "height", "over"),
    [("..X ...", 3, True), ("=.. ...", 3, True), ("...", 2, True), ("..X", 3, False)],
)
def test_d18_a_rise_breaches_by_any_piece_or_by_leaving_only_the_danger_row(rows, height, over):
    state, _ = play(game(rows, height=height, setup={"rise_in": 1}), Nudge(0))
    assert (dropper.outcome(state) is not None) == over


def test_d19_each_avalanched_bubble_charges_up_to_three():
    for before, gained in ((0, [Charged(1, 2)]), (2, [Charged(1, 3)]), (3, [])):
        state, events = play(
            game(ROOT_CUT, "F", players=2, first=1, setup={"charges": [1, before]}), Drop(1, 4)
        )
        assert (only(events, Charged), state.charges) == (gained, (1, min(before + 2, 3)))


def test_d19_a_swap_spends_a_charge_and_keeps_the_turn():
    start = game("X..", "PG", players=2, first=1, setup={"charges": [0, 1]})
    assert dropper.legal_actions(start, 1)[-2:] == (Swap(1), Nudge(1))
    state, events = play(start, Swap(1))
    assert events == [Swapped(1, 0, G, P, 0, None)]
    assert (state.towers[0].queue, state.to_act, state.towers[0].rise_in) == ((G, P), (1,), 3)
    assert code(state, Swap(1)) == ("no_charge", "D19")


def test_d20_a_nudge_forfeits_a_counted_turn_and_keeps_the_cannon():
    state, events = play(game("X..", "PG", players=2), Nudge(0), Nudge(1))
    assert events == [
        Nudged(0, 0, None),
        TurnEnded(0, 1, 2, None),
        Nudged(1, 0, None),
        TurnEnded(1, 0, 1, None),
    ]
    assert state.towers[0].queue == (P, G)


def test_d21_players_take_turns_from_first():
    state = game("FF..X", "F", players=3, first=2)
    assert (dropper.to_act(state), dropper.legal_actions(state, 0), dropper.outcome(state)) == (
        (2,),
        (),
        None,
    )
    assert code(state, Drop(0, 0)) == ("not_your_turn", "D21")
    state, events = play(state, Drop(2, 2))
    assert (events[0].player, events[0].tower, state.scores, state.to_act) == (2, 0, (0, 0, 300), (0,))
    assert [play(state, *map(Nudge, range(turns)))[0].to_act for turns in (1, 2)] == [(1,), (2,)]


def test_d21_whoever_has_the_turn_pays_for_the_breach_and_ties_share():
    start = game("...", height=2, players=3, first=1, setup={"rise_in": 1, "scores": [100, 500, 100]})
    state, events = play(start, Nudge(1))
    assert dropper.outcome(state) == Outcome([0, 2], [100, 0, 100], "breach")
    assert only(events, Breached, Scored) == [Breached(1, 0, None), Scored(1, "breaches", -500, 0)]
    assert (dropper.to_act(state), dropper.legal_actions(state, 1)) == ((), ())
    assert code(state, Nudge(1)) == code(state, Tick(0)) == ("game_over", None)


@pytest.mark.parametrize("player", [-1, 2, True, 1.0])
def test_a_bad_player_number_is_invalid_input(player):
    state = game(players=2, first=1)
    for function in (dropper.legal_actions, dropper.view):
        assert problems(function, state, player) == [outside("player", 0, 1, player)]


def test_what_is_no_state_is_invalid_input():
    calls = [(dropper.to_act,), (dropper.outcome,), (dropper.validate,), (dropper.view, 0)]
    for function, *rest in [
        *calls,
        (dropper.legal_actions, 0),
        (dropper.check, Nudge(0)),
        (dropper.step, Nudge(0)),
    ]:
        assert problems(function, 7, *rest) == ["state: expected a State of this game, not 7"]


def test_a_step_gives_a_state_and_towers_that_are_frozen():
    state = dropper.step(game(), Drop(0, 0)).state
    assert (type(state), type(state.towers[0])) == (dropper.State, dropper.Tower)
    assert not hasattr(state, "events")
    with pytest.raises(AttributeError):
        state.towers[0].floor = 1
