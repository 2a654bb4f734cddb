import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import bubblegames
from bubblegames import InvalidInput, dropper
from bubblegames.dropper import Goal, Level, _generator, generate, rate
from bubblegames.dropper._generator import bot_wins
from tests.dropper.solver.puzzles import breadth_first, cost, is_won, play, random_wins, shortest_wins, start

SEEDS = (0, 20261225, 2**128 - 1)


@pytest.mark.parametrize("par", range(1, 7))
def test_a_level_has_the_par_that_was_asked_for(par):
    for seed in SEEDS:
        assert_sound(generate(seed=seed, par=par), par)


def test_a_level_is_not_named_as_an_earlier_release_named_another():
    name = generate(seed=7, par=3).name
    assert name.endswith(" (par 3, seed 7)")
    assert dropper.Progress([dropper.Win(name.replace("(par 3, seed 7)", "3-7"), 0)]).next_level(
        [generate(seed=7, par=3)]
    )


def assert_sound(level, par):
    assert level.par == par == len(level.queue) - 1
    assert is_won(play(start(level), level.solution)[0])
    assert cost(level.solution)[0] == cost(dropper.solve(start(level)).actions)[0] == par
    assert bubblegames.loads(bubblegames.dumps(level), Level) == level


@pytest.mark.parametrize("par", [1, 2, 3])
def test_a_plain_search_finds_the_same_par(par):
    for seed in range(4):
        assert breadth_first(start(generate(seed=seed, par=par)))[0] == par


def test_levels_differ_and_have_every_goal():
    levels = [generate(seed=seed, par=3) for seed in range(30)]
    assert len({level.name for level in levels}) == len({level.board for level in levels}) == 30
    assert {level.goal for level in levels} == set(Goal)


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


@pytest.mark.parametrize(("seed", "par"), [(-1, 0), (2**128, 9), (True, True), ("1", 2.0), (None, None)])
def test_a_bad_seed_and_a_bad_par_are_both_reported(seed, par):
    with pytest.raises(InvalidInput) as caught:
        generate(seed=seed, par=par)
    assert [problem.path for problem in caught.value.problems] == ["seed", "par"]


@pytest.mark.parametrize("goal", Goal)
def test_a_unique_level_of_each_goal_has_one_shortest_win_by_brute_force(goal):
    for seed, par in enumerate((1, 2, 2, 3)):
        level = generate(seed=seed, par=par, goal=goal.value, unique=True)
        assert_sound(level, par)
        assert level.goal is goal
        assert shortest_wins(start(level)) == 1


def test_it_reaches_par_8():
    assert_sound(generate(seed=2_001, par=8, goal="clear"), 8)


@pytest.mark.parametrize("difficulty", [0, 0.5, 1])
def test_a_level_is_rated_near_the_difficulty_that_was_asked_for(difficulty):
    level = generate(seed=1, par=4, difficulty=difficulty)
    assert_sound(level, 4)
    assert rate(level).difficulty == pytest.approx(difficulty, abs=0.15)
    assert difficulty < 1 or not bot_wins(level)


@pytest.mark.parametrize(("goal", "difficulty"), [("clear", 1), ("targets", 0.25), ("score", 0.75)])
def test_a_goal_one_solution_and_a_difficulty_are_met_together(goal, difficulty):
    level = generate(seed=0, par=3, goal=goal, unique=True, difficulty=difficulty)
    assert_sound(level, 3)
    rating = rate(level)
    assert (level.goal, rating.solutions) == (goal, 1)
    assert rating.difficulty == pytest.approx(difficulty, abs=0.15)


def test_the_bot_wins_the_first_level_and_not_the_eighteenth():
    assert bot_wins(dropper.levels()[0])
    assert not bot_wins(dropper.levels()[17])


def test_other_options_give_another_name_and_equal_ones_the_same_level():
    options = [{}, {"goal": "clear"}, {"goal": "score"}, {"unique": True}, {"difficulty": 0}]
    assert len({generate(seed=1, par=2, **each).name.split(" ", 2)[2] for each in options}) == len(options)
    typed = generate(seed=np.int64(1), par=np.int8(2), goal=" Clear", difficulty=np.float32(-0.0))
    assert typed == generate(seed=1, par=2, goal=Goal.CLEAR, difficulty=0)


def test_what_cannot_be_made_ends_in_an_error_that_says_what_to_try(monkeypatch):
    # Every player of the panel sees a win that is one drop away.
    monkeypatch.setattr(_generator, "_NODES_A_ROUND", (1_000,))
    with pytest.raises(InvalidInput, match=r"found no level \(par 1, difficulty 1.0\); try a higher par"):
        generate(seed=0, par=1, difficulty=1)
    monkeypatch.setattr(_generator, "_NODES_A_ROUND", (100,) * 8)
    with pytest.raises(InvalidInput, match="a higher difficulty, or without unique"):
        generate(seed=0, par=8, unique=True, difficulty=0)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("goal", ["win", 1, ""]),
        ("unique", ["yes", 1, None]),
        ("difficulty", ["hard", True, -0.1, 1.1, float("nan"), 10**400]),
    ],
)
def test_a_bad_option_is_refused(name, values):
    for value in values:
        with pytest.raises(InvalidInput) as caught:
            generate(seed=0, par=1, **{name: value})
        assert [problem.path for problem in caught.value.problems] == [name]
