import re
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import pytest

from bubblegames import dropper
from bubblegames.dropper import Goal, Popped, Progress, Swap
from tests.dropper.solver.puzzles import cost, is_won, play, random_wins, start

LEVELS = dropper.levels()
ROOT = Path(__file__).parents[3]


def name(level):
    return level.name


def slug(level):
    return re.sub("[^a-z]+", "-", level.name.lower().replace("'", ""))


def test_d22_there_are_forty_levels_each_in_a_file_of_its_name():
    found = sorted(file.name for file in files(dropper).joinpath("levels").iterdir())
    assert found == [f"{number:02}-{slug(level)}.toml" for number, level in enumerate(LEVELS, 1)]
    assert len({slug(level) for level in LEVELS}) == len({level.board for level in LEVELS}) == 40


def test_the_manual_lists_the_names_which_are_permanent():
    page = (ROOT / "docs/dropper-levels.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (\d+) \| (.+?) \| (\w+) \| (\d+) \|", page, re.MULTILINE)
    assert rows == [(str(n), level.name, level.goal, str(level.par)) for n, level in enumerate(LEVELS, 1)]


def test_the_levels_are_read_on_first_use_and_once():
    program = "from bubblegames.dropper import levels; assert levels.cache_info().misses == 0"
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)
    assert dropper.levels() is LEVELS


@pytest.mark.parametrize("level", LEVELS, ids=name)
def test_the_solution_wins_at_par_with_a_bubble_to_spare(level):
    assert is_won(play(start(level), level.solution)[0])
    assert cost(level.solution)[0] == level.par < len(level.queue)
    assert 0 < len(level.hint) <= 80


def test_the_solver_confirms_every_par_within_a_million_nodes():
    left = 1_000_000
    for level in LEVELS:
        found = dropper.solve(start(level), max_nodes=left)
        left -= found.nodes
        assert cost(found.actions) == cost(level.solution), level.name
        assert is_won(play(start(level), found.actions)[0]), level.name


@pytest.mark.parametrize("level", LEVELS[:28], ids=name)
def test_following_hints_makes_par(level):
    state, taken = start(level), []
    while dropper.to_act(state):
        taken.append(dropper.solve(state).actions[0])
        state = dropper.step(state, taken[-1]).state
    assert is_won(state)
    assert cost(taken) == cost(level.solution)


def test_par_climbs_from_one_and_is_at_least_five_in_the_last_ten():
    pars = [level.par for level in LEVELS]
    assert pars == sorted(pars)
    assert pars[0] == 1
    assert min(pars[-10:]) >= 5


def test_later_levels_have_every_goal_long_chains_and_a_swap():
    later = LEVELS[16:]
    assert {level.goal for level in later} == set(Goal)
    assert any(Swap(0) in level.solution for level in later)
    histories = [play(start(level), level.solution)[1] for level in later]
    longest = {max(event.wave for event in events if isinstance(event, Popped)) for events in histories}
    assert {3, 4} <= longest


@pytest.mark.parametrize("level", LEVELS[20:], ids=name)
def test_random_play_wins_under_five_in_a_hundred(level):
    assert random_wins(level, 500) < 25


def test_pitfall_all_levels_are_won_and_then_the_campaign_is_complete():
    progress = Progress()
    for level in LEVELS:
        assert progress.next_level(LEVELS) == level
        assert progress.title(LEVELS) is None
        progress = progress.after(play(start(level), level.solution)[0])
    assert progress.next_level(LEVELS) is None
    assert progress.title(LEVELS) == "Grand Master of the Prismatic Stratosphere"
