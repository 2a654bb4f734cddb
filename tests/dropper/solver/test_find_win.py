import tracemalloc
from collections import Counter

import pytest

from bubblegames import InvalidInput, Tick, dropper
from bubblegames.dropper import Config, Drop, Nudge, Solution, Status, Swap, find_win, solve
from bubblegames.dropper._solver import search
from tests.dropper.solver.puzzles import (
    cost,
    is_won,
    play,
    played_badly,
    puzzle,
    random_level,
    small_position,
    start,
)

# No Fire comes for the Slag, and the score is out of reach, though not so far that pruning can tell.
UNWINNABLE = puzzle("X=IVSGF", "IVSG" * 3, "score", 20_000, height=16)


def test_it_wins_levels_that_are_too_long_to_solve():
    for seed in range(1, 5):
        state = start(random_level(seed))
        assert is_won(play(state, find_win(state, max_nodes=5_000).actions)[0])
        assert solve(state, max_nodes=5_000).status == "unknown"


def test_it_finds_the_shortest_win_of_a_short_level():
    for level in dropper.levels()[:30]:
        assert cost(find_win(start(level)).actions) == cost(level.solution), level.name


def test_a_beams_win_gives_way_to_a_shorter_one(monkeypatch):
    monkeypatch.setattr(search, "_FIRST_EXACT", 0)
    for level in dropper.levels()[16:28]:
        assert cost(find_win(start(level)).actions) == cost(level.solution), level.name


def test_beams_alone_agree_with_the_solver_on_what_can_be_won(monkeypatch):
    monkeypatch.setattr(search, "_FIRST_EXACT", 0)
    monkeypatch.setattr(search, "_MORE_EXACT", 0)
    states = [small_position(seed, longest=5) for seed in range(150)]
    states += [played_badly(level, 0) for level in dropper.levels()[20:28]]
    seen = Counter()
    for state in states:
        found = find_win(state)
        assert found.status == solve(state).status
        assert is_won(play(state, found.actions)[0]) == (found.status == "solved")
        seen[found.status] += 1
    assert min(seen["solved"], seen["impossible"]) > 30


def test_hints_that_pass_on_their_plan_reach_the_win():
    state = start(random_level(1))
    plan = find_win(state, max_nodes=5_000).actions
    assert plan
    while dropper.to_act(state):
        assert find_win(state, plan=list(plan), max_nodes=0) == Solution(Status.SOLVED, plan, 0)
        state, plan = dropper.step(state, plan[0]).state, plan[1:]
    assert is_won(state)


def test_a_plan_is_kept_though_there_is_a_shorter_win_and_ends_with_its_win():
    state, plan = puzzle("F!F...", "FFF", "targets"), (Nudge(0), Drop(0, 4), Drop(0, 2))
    assert find_win(state, plan=plan).actions == plan
    assert find_win(state, plan=[*plan, Drop(0, 0)]).actions == plan


@pytest.mark.parametrize("plan", [[Drop(0, 4)], [Drop(0, 4)] * 3, [Swap(0)], [Drop(0, 99)], [Drop(1, 2)]])
def test_a_plan_that_falls_short_or_loses_or_is_refused_is_dropped(plan):
    state = puzzle("FF...", "FV")
    assert find_win(state, plan=plan) == find_win(state) == solve(state)


@pytest.mark.parametrize("plan", [None, "drop", Drop(0, 2), [2], [Tick(1)]])
def test_a_plan_is_a_sequence_of_actions(plan):
    with pytest.raises(InvalidInput, match="plan"):
        find_win(puzzle("FF...", "F"), plan=plan)


def test_a_game_that_is_over_needs_no_search():
    for column, status in ((2, Status.SOLVED), (4, Status.IMPOSSIBLE)):
        state, _ = play(puzzle("FF...", "F"), [Drop(0, column)])
        assert find_win(state, plan=[Drop(0, 2)]) == Solution(status, (), 0)


@pytest.mark.parametrize("limit", [0, 1, 500])
def test_max_nodes_is_exact(limit):
    assert find_win(UNWINNABLE, max_nodes=limit) == Solution(Status.UNKNOWN, (), limit)


def test_a_win_is_kept_when_the_nodes_run_out_on_the_way_to_a_shorter_one():
    state = start(dropper.levels()[29])
    found = find_win(state, max_nodes=3_000)
    assert solve(state).nodes > found.nodes == 3_000
    assert is_won(play(state, found.actions)[0])


def test_memory_does_not_follow_max_nodes(monkeypatch):
    for name, small in (("_FIRST_EXACT", 100), ("_NARROW", (3,)), ("_WIDEST_COLUMNS", 50)):
        monkeypatch.setattr(search, name, small)
    peaks = []
    for nodes in (1_000, 1_000, 5_000):  # The first fills the engine's caches.
        tracemalloc.start()
        assert find_win(UNWINNABLE, max_nodes=nodes) == Solution(Status.UNKNOWN, (), nodes)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 2 * peaks[1]


def test_only_a_campaign_state_has_a_win_to_find():
    with pytest.raises(InvalidInput, match='only the mode "campaign"'):
        find_win(dropper.new(Config(), seed=1))
