import itertools
import pickle
import random

import attrs
import pytest

import bubblegames
from bubblegames import InvalidInput, dropper
from bubblegames.dropper import Rating, count_solutions, find_win, generate, rate, solve
from bubblegames.dropper._solver import puzzle as moves
from tests.dropper.solver.puzzles import puzzle, start


def level(*drawn):
    return puzzle(*drawn).config.level


def test_a_win_in_sight_is_missed_only_by_a_slip():
    rating = rate(level("FF...", "FV"))
    assert (rating.par, rating.solutions) == (1, 3)
    assert 0 < rating.difficulty < 1 / 16


def test_a_level_that_cannot_be_won_is_always_lost():
    assert rate(level("FF...", "VV")) == Rating(par=None, solutions=0, difficulty=1)


def test_the_par_is_proven_and_not_read():
    assert rate(attrs.evolve(level("FF.II", "FIV"), par=3)).par == 2


def test_the_difficulty_needs_no_proof():
    toadstool = dropper.levels()[17]
    difficulty = rate(toadstool).difficulty
    assert rate(toadstool, max_nodes=0) == Rating(None, None, difficulty)
    assert rate(toadstool, max_nodes=solve(start(toadstool)).nodes) == Rating(4, None, difficulty)


@pytest.mark.parametrize(("tool", "most"), [(rate, 25_000), (solve, 0), (find_win, 0), (count_solutions, 0)])
def test_a_small_budget_bounds_the_work_on_a_large_level(monkeypatch, tool, most):
    pieces = random.Random(0).choices("FIVSG", k=22 * 20 + 160)
    rows = "\n".join("".join(pieces[at : at + 22]) for at in range(0, 22 * 20, 22))
    large = dropper.Level("Large", dropper.Board.parse(rows, height=38), pieces[-160:], "clear")
    played, settle = itertools.count(), moves.settle
    monkeypatch.setattr(moves, "settle", lambda *drop: (next(played), settle(*drop))[1])
    tool(large if tool is rate else start(large), max_nodes=0)
    assert next(played) <= most


def test_the_first_twenty_levels_keep_their_ratings():
    solutions = [1, 2, 2, 1, 2, 1, 1, 2, 18, 8, 3, 15, 11, 18, 8, 210, 2, 10, 14, 8]
    difficulties = [0.0, 0.0, 0.055, 0.01, 0.0, 0.0, 0.0, 0.125, 0.025, 0.04]
    difficulties += [0.13, 0.13, 0.015, 0.045, 0.4, 0.73, 0.555, 0.41, 0.79, 0.465]
    for each, count, difficulty in zip(dropper.levels()[:20], solutions, difficulties, strict=True):
        assert rate(each) == Rating(each.par, count, difficulty)


def test_a_rating_is_a_value():
    rating = rate(level("FF.II", "FI"))
    assert (
        bubblegames.loads(bubblegames.dumps(rating), Rating) == rating == pickle.loads(pickle.dumps(rating))
    )


def test_only_a_level_is_rated():
    with pytest.raises(InvalidInput, match="level: expected"):
        rate(puzzle("FF...", "F"))


@pytest.mark.parametrize(
    "work",
    [
        lambda **told: solve(start(dropper.levels()[29]), **told),
        lambda **told: find_win(start(dropper.levels()[29]), max_nodes=9, **told),
        lambda **told: count_solutions(puzzle("FF...", "F"), **told),
        lambda **told: rate(level("FF...", "F"), **told),
        lambda **told: generate(seed=0, par=2, **told),
        lambda **told: generate(seed=0, par=2, unique=True, **told),
    ],
)
def test_progress_rises_to_one_total_and_changes_no_answer(work):
    told = []
    assert work(progress=lambda done, total: told.append((done, total))) == work()
    done, totals = zip(*told, strict=True)
    assert done[0] == 0
    assert list(done) == sorted(done)
    assert set(totals) == {done[-1]}
    with pytest.raises(InvalidInput, match="progress: expected a function"):
        work(progress=True)
