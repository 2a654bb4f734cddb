import pickle
import tracemalloc
from collections import Counter

import attrs
import pytest

import bubblegames
from bubblegames import InvalidInput, dropper
from bubblegames.dropper import Config, Drop, Nudge, Solution, Status, Swap, solve
from bubblegames.dropper._solver import puzzle as moves
from tests.dropper.solver.puzzles import breadth_first, choices, cost, is_won, play, puzzle, small_position


def solved(state):
    """The cost of the solver's win, which is first played through `step`."""
    found = solve(state)
    assert found.status == "solved"
    assert is_won(play(state, found.actions)[0])
    return cost(found.actions)


def test_it_agrees_with_a_breadth_first_search_over_step():
    seen = Counter()
    for seed in range(400):
        state = small_position(seed)
        expected = breadth_first(state)
        if expected is None:
            assert solve(state).status == "impossible", seed
        else:
            assert solved(state) == expected, seed
        level = state.config.level
        seen[level.goal, expected is not None] += 1
        seen["three drops"] += expected is not None and expected[0] == 3
        seen["swap"] += expected is not None and expected[1] > 0
        seen["mid-level with a charge"] += state.turns_left < len(level.queue) and state.charges[0] > 0
    # The agreement means little unless each goal was both won and lost, and the rare cases came up.
    assert len(seen) == 9
    assert min(seen.values()) >= 10, seen


@pytest.mark.parametrize(
    ("rows", "queue", "goal", "drops"),
    [
        pytest.param("V!V...", "P", "targets", 1, id="a Prism stands in for a colour"),
        pytest.param("V!....", "PP", "targets", 2, id="two Prisms do"),
        pytest.param("P!P...", "F", "targets", 1, id="Prisms pop with any colour"),
        pytest.param("V!.... ..... .....", "G", "targets", 1, id="Gravity punches a bubble off the wall"),
        pytest.param("FV!... ..... .....", "G", "targets", 1, id="a punch cuts a bubble off"),
        pytest.param("..V!.. ..F.. ..F..", "F", "targets", 1, id="an avalanche takes any colour"),
        pytest.param("..X!.. ..I.. ..I..", "I", "targets", 1, id="an avalanche takes Slag"),
        pytest.param("V!..SS", "S", "targets", 1, id="a sweep takes any colour"),
        pytest.param("V!..SS", "P", "targets", 1, id="a Prism sets off a sweep"),
        pytest.param("V!..PP", "S", "targets", 1, id="the only Spark is in the queue"),
        pytest.param("X!PP..", "F", "targets", 1, id="the only Fire is in the queue"),
        pytest.param("GI... GF... GF... GF... I!FI..", "F", "targets", 1, id="the third falls from afar"),
        pytest.param("GS... GF... SFS.V!", "F", "targets", 1, id="a falling Spark sets off a sweep"),
        pytest.param("FF...", "F", "clear", 1, id="the last bubble of the queue"),
    ],
)
def test_pruning_keeps_every_way_to_remove_a_bubble(rows, queue, goal, drops):
    assert solved(puzzle(rows, queue, goal)) == (drops, 0)


def test_d19_it_swaps_to_save_a_drop():
    assert solved(puzzle("F!F...", "VF", "targets")) == (2, 0)
    assert solved(puzzle("F!F...", "VF", "targets", charges=[1])) == (1, 1)


def test_d19_it_keeps_a_charge_that_would_save_nothing():
    assert solved(puzzle("FF.II", "FI", charges=[3])) == (2, 0)


def test_d19_it_earns_the_charge_that_it_needs():
    assert solved(puzzle("..G.. ..F.. ..F.. ..=.. II...", "FVI")) == (2, 1)


def test_d19_each_swap_takes_a_charge():
    assert solve(puzzle("FF.II", "VFI", charges=[1])).status == "impossible"
    assert solved(puzzle("FF.II", "VFI", charges=[2])) == (2, 2)


def test_d16_the_floor_rises_unless_frost_pops():
    tower = "X...... X...... X.{0}{0}.V!V"
    assert solve(puzzle(tower.format("G"), "GV", "targets", height=4, rise_in=1)).status == "impossible"
    assert solved(puzzle(tower.format("I"), "IV", "targets", height=4, rise_in=1)) == (2, 0)


def test_d22_points_already_scored_count():
    assert solve(puzzle("FF..X", "F", "score", 500)).status == "impossible"
    assert solved(puzzle("FF..X", "F", "score", 500, scores=[200])) == (1, 0)


def test_d10_prisms_in_a_second_wave_score_600_each():
    rows = " ".join(row.ljust(20, ".") for row in ("IS", "IG", "SGS.." + "P" * 13 + ".X"))
    points = 3 * 150 + 2 * (3 * 150 + 13 * 300)
    assert solved(puzzle(rows, "G", "score", points)) == (1, 0)


def test_d22_an_empty_board_meets_any_score():
    assert solved(puzzle("FF.II", "FI", "score", 10**9)) == (2, 0)


def test_d20_it_never_nudges():
    # A nudge keeps the cannon's bubbles, so this level is left with a turn too few.
    state, _ = play(puzzle("FF.II", "FI"), [Nudge(0)])
    assert solve(state).status == "impossible"


def test_a_game_that_is_over_needs_no_search():
    won, _ = play(puzzle("FF...", "F"), [Drop(0, 2)])
    lost, _ = play(puzzle("FF...", "F"), [Drop(0, 4)])
    assert solve(won) == Solution(Status.SOLVED, (), 0)
    assert solve(lost) == Solution(Status.IMPOSSIBLE, (), 0)


def test_it_reads_a_house_rules_changes():
    assert solved(attrs.evolve(puzzle("FF...", "VF"), charges=(1,))) == (1, 1)


def test_a_node_is_a_drop_played_out_and_max_nodes_is_exact(monkeypatch):
    state, played = puzzle("FF.II.V", "FIVV"), []
    settle = moves.settle
    monkeypatch.setattr(moves, "settle", lambda *drop: played.append(drop) or settle(*drop))
    found = solve(state)
    assert found.nodes == len(played) > 4
    assert solve(state, max_nodes=found.nodes) == found
    for limit in (0, 1, found.nodes - 1):
        assert solve(state, max_nodes=limit) == Solution(Status.UNKNOWN, (), limit)


def test_each_distinct_landing_is_tried_once():
    state = puzzle("F.F.F", "F", "score", 5_000, height=4)
    rests = {dropper.step(state, drop).events[0].rest for drop in choices(state)}
    assert solve(state) == Solution(Status.IMPOSSIBLE, (), len(rests))


def test_the_longest_queue_on_the_largest_board():
    row = "F!" + "." * 30 + "F"
    assert solved(puzzle(row, "F" * 2_000, "targets", height=64)) == (2, 0)
    assert solve(puzzle(row, "V" * 2_000, "targets", height=64)) == Solution(Status.IMPOSSIBLE, (), 0)
    far = puzzle(row, "VI" * 999 + "FF", "targets", height=64)
    assert solve(far, max_nodes=3_000) == Solution(Status.UNKNOWN, (), 3_000)


def test_memory_follows_max_nodes():
    state = puzzle("FIVSGFI", "FIVSG" * 8, "score", 20_000, height=16)
    tracemalloc.start()
    found = solve(state, max_nodes=5_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found.status == "unknown"
    assert peak < 1_000 * found.nodes


def test_a_solution_is_a_value():
    found = solve(puzzle("FF...", "VF", charges=[1]))
    assert found.actions[0] == Swap(0)
    assert bubblegames.to_data(found)["status"] == "solved"
    assert bubblegames.loads(bubblegames.dumps(found), Solution) == found == pickle.loads(pickle.dumps(found))


@pytest.mark.parametrize("max_nodes", [-1, True, 1.0, "9", None, 2**53 + 1])
def test_a_bad_limit_is_refused(max_nodes):
    with pytest.raises(InvalidInput, match="max_nodes: must be a whole number"):
        solve(puzzle("FF...", "F"), max_nodes=max_nodes)


def test_only_a_campaign_state_is_solved():
    with pytest.raises(InvalidInput, match='only the mode "campaign"'):
        solve(dropper.new(Config(), seed=1))
    with pytest.raises(InvalidInput, match="state: expected"):
        solve(puzzle("FF...", "F").config.level)


def test_pruning_changes_no_answer_in_longer_levels(monkeypatch):
    states = [small_position(seed, longest=5) for seed in range(1_000, 1_300)]
    pruned = [solve(state) for state in states]
    monkeypatch.setattr(moves.Estimator, "fewest_drops", lambda *_: 1)
    monkeypatch.setattr(moves, "finishing_cells", lambda *_: -1)
    plain = [solve(state) for state in states]
    assert [(found.status, cost(found.actions)) for found in pruned] == [
        (found.status, cost(found.actions)) for found in plain
    ]
    assert sum(found.nodes for found in pruned) < sum(found.nodes for found in plain) / 2
