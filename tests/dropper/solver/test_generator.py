import os
import subprocess
import sys
from pathlib import Path

import pytest

import bubblegames
from bubblegames import InvalidInput, dropper
from bubblegames.dropper import Goal, Level, generate
from tests.dropper.solver.puzzles import breadth_first, cost, is_won, play, random_wins, start


@pytest.mark.parametrize("par", range(1, 7))
@pytest.mark.parametrize("seed", [0, 20261225, 2**128 - 1])
def test_a_level_has_the_par_that_was_asked_for(seed, par):
    level = generate(seed=seed, par=par)
    assert level.par == par == len(level.queue) - 1
    assert is_won(play(start(level), level.solution)[0])
    assert cost(level.solution)[0] == cost(dropper.solve(start(level)).actions)[0] == par
    assert bubblegames.loads(bubblegames.dumps(level), Level) == level


@pytest.mark.parametrize("par", [1, 2, 3])
def test_a_plain_search_finds_the_same_par(par):
    for seed in range(4):
        assert breadth_first(start(generate(seed=seed, par=par)))[0] == par


def test_levels_differ_and_have_every_goal_and_a_symmetric_board():
    levels = [generate(seed=seed, par=3) for seed in range(30)]
    assert len({level.name for level in levels}) == len({level.board for level in levels}) == 30
    assert {level.goal for level in levels} == set(Goal)
    rows = [row for level in levels for row in str(level.board).replace("!", "").split()]
    assert all(row == row[::-1] for row in rows)


def test_random_play_seldom_wins():
    assert sum(random_wins(generate(seed=seed, par=4), 50) for seed in range(10)) < 50


def test_another_process_makes_the_same_level():
    program = (
        "import bubblegames.dropper; print(bubblegames.dumps(bubblegames.dropper.generate(seed=9, par=4)))"
    )
    printed = subprocess.check_output(
        [sys.executable, "-c", program],
        cwd=Path(__file__).parents[3],
        env=os.environ | {"PYTHONHASHSEED": "12345"},
    )
    assert bubblegames.loads(printed, Level) == generate(seed=9, par=4)


@pytest.mark.parametrize(("seed", "par"), [(-1, 0), (2**128, 7), (True, True), ("1", 2.0), (None, None)])
def test_a_bad_seed_and_a_bad_par_are_both_reported(seed, par):
    with pytest.raises(InvalidInput) as caught:
        generate(seed=seed, par=par)
    assert [problem.path for problem in caught.value.problems] == ["seed", "par"]
