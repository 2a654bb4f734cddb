from collections import Counter

import numpy as np
import pytest

from bubblegames import InvalidInput
from bubblegames.dropper import Drop, count_solutions, solve
from tests.dropper.solver.puzzles import play, puzzle, shortest_wins, small_position


def test_it_agrees_with_brute_force():
    seen = Counter()
    for seed in range(120):
        state = small_position(seed)
        expected = shortest_wins(state)
        assert count_solutions(state, limit=10**6) == expected, seed
        assert count_solutions(state) == min(expected, 2), seed
        seen[min(expected, 3), state.charges[0] > 0] += 1
    # No win, one, two and more, each with a charge and without.
    assert len(seen) == 8


def test_aims_that_land_alike_count_once_and_landings_that_differ_do_not():
    assert count_solutions(puzzle("X.X F!FX", "F", "targets"), limit=9) == 1
    # On either Fire, or beside them.
    assert count_solutions(puzzle("FF...", "F"), limit=9) == 3


def test_d19_a_swap_counts_only_if_it_changes_the_bubble():
    assert count_solutions(puzzle("X.X F!FX", "FF", "targets", charges=[3])) == 1
    assert count_solutions(puzzle("X.X F!FX", "FP", "targets", charges=[3]), limit=9) == 2


def test_a_game_that_is_over_has_its_one_win_or_none():
    assert count_solutions(play(puzzle("FF...", "F"), [Drop(0, 2)])[0]) == 1
    assert count_solutions(play(puzzle("FF...", "F"), [Drop(0, 4)])[0]) == 0


def test_it_says_none_if_the_nodes_run_out_before_the_par_or_after_it():
    state = puzzle("FF.II.V", "FIVV")
    for nodes in (0, solve(state).nodes):
        assert count_solutions(state, max_nodes=np.int64(nodes)) is None


@pytest.mark.parametrize("limit", [0, True, 2.0, None])
def test_a_bad_limit_is_refused(limit):
    with pytest.raises(InvalidInput, match="limit: must be a whole number"):
        count_solutions(puzzle("FF...", "F"), limit=limit)
