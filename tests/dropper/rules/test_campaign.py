"""Levels, the campaign's turn, and progress."""

import attrs
import pytest

from bubblegames import Outcome, dropper, dumps, loads, loads_toml, to_data
from bubblegames.dropper import (
    Breached,
    Config,
    Drop,
    FloorRose,
    GameEnded,
    Level,
    LevelView,
    Loaded,
    Nudge,
    Progress,
    Scored,
    Swap,
    TurnEnded,
    Win,
)
from tests.dropper.tables import F, G, I, V, board, campaign, game, level, only, play
from tests.refusals import outside, problems


def result(puzzle, *actions, **setup):
    return dropper.outcome(play(campaign(puzzle, **setup), *actions)[0])


def test_d22_the_whole_queue_is_visible_and_nothing_depends_on_the_seed():
    puzzle = level(queue="VIGF", goal="score", points=900, hint=" Aim  low ", par=2)
    state = dropper.new(Config(mode="campaign", level=puzzle, nudges=True), seed=9)
    assert state == campaign(puzzle) == dropper.resample(state.config, dropper.view(state, 0), seed=4)
    state, events = play(state, Drop(0, 2))
    seen = dropper.view(state, 0)
    assert (seen.towers[0].queue, seen.towers[0].bag, seen.turns_left) == ((I, G, F), None, 3)
    assert seen.level == LevelView("Test", "score", 900, "Aim low", 2)
    assert only(events, Loaded, TurnEnded) == [TurnEnded(0, 0, 2, 3)]


def test_d22_clear_wants_every_bubble_gone():
    assert result(level("FF..X"), Drop(0, 2)) is None
    _, events = play(campaign(level("FF..=")), Drop(0, 2))
    assert events[-2:] == [TurnEnded(0, None, 3, 2), GameEnded(Outcome([0], [1_300], "goal_met"))]


@pytest.mark.parametrize(
    ("rows", "queue"),
    [("F!F...X", "F"), ("FF.X!.X", "F"), ("SS..V!X", "S"), (".I!.... VV...X", "V")],
)
def test_d22_targets_may_go_in_any_way(rows, queue):
    assert result(level(rows, queue, "targets"), Drop(0, 2)).reason == "goal_met"


def test_d22_a_punched_target_is_gone_and_a_second_target_still_counts():
    assert result(level("XF!. ...", "G", "targets"), Drop(0, 1)).winners == (0,)
    assert result(level("F!F..X!", "FF", "targets"), Drop(0, 2)) is None


def test_d22_a_score_must_be_reached_unless_the_board_is_empty():
    assert result(level(goal="score", points=300), Drop(0, 2)).winners == (0,)
    assert result(level(goal="score", points=301), Drop(0, 2)) is None
    assert result(level("FF...", goal="score", points=9_000), Drop(0, 2)).winners == (0,)


def test_d22_the_goal_is_checked_before_the_rise():
    state, events = play(campaign(level("F!F..X", goal="targets", height=2), rise_in=1), Drop(0, 2))
    assert (dropper.outcome(state), only(events, FloorRose)) == (Outcome([0], [300], "goal_met"), [])


def test_d22_running_out_of_turns_loses_without_the_500():
    assert result(level(queue="V"), Drop(0, 2)) == Outcome([], [0], "out_of_turns")


def test_d22_a_breach_on_the_last_turn_costs_the_500_by_its_rise_too():
    assert result(level(queue="V", height=2), Drop(0, 0)) == Outcome([], [-500], "breach")
    assert play(campaign(level(queue="V", height=2), rise_in=1), Drop(0, 2))[1][1:] == [
        FloorRose(0, 1, 1, 3, 0, None),
        Breached(0, 0, None),
        Scored(0, "breaches", -500, -500),
        TurnEnded(0, None, 3, 0),
        GameEnded(Outcome([], [-500], "breach")),
    ]


def test_d16_a_levels_floor_rises_and_waits_for_frost():
    state, _ = play(campaign(level("II..X", "IFVGS"), rise_in=1), Drop(0, 2))
    assert (state.towers[0].floor, state.turns_left) == (0, 4)
    state, _ = play(state, Drop(0, 0))
    assert (state.towers[0].floor, state.towers[0].board.height, state.to_act) == (1, 5, (0,))


def test_d19_the_last_bubble_has_no_preview_to_swap_with():
    state, _ = play(campaign(level(queue="FIV"), charges=[3]), Swap(0))
    assert state.towers[0].queue == (I, F, V)
    state, _ = play(state, Drop(0, 3), Swap(0), Drop(0, 3))
    refusal = dropper.check(state, Swap(0))
    assert (refusal.code, refusal.rule, Swap(0) in dropper.legal_actions(state, 0)) == (
        "no_preview",
        "D19",
        False,
    )


def test_d20_a_nudge_uses_up_one_of_a_levels_turns():
    state, _ = play(campaign(level(queue="FI")), Nudge(0))
    assert (state.turns_left, state.towers[0].queue, state.towers[0].rise_in) == (1, (F, I), 2)
    assert dropper.outcome(play(state, Nudge(0))[0]).reason == "out_of_turns"


def test_d22_a_level_whose_goal_is_met_is_invalid():
    assert problems(level, "..=") == ["board: the board has no bubble, so the goal is already met (D22)"]
    assert problems(level, goal="targets") == [
        'board: the board has no target, so the goal is already met; put "!" after a bubble (D22)'
    ]
    assert problems(campaign, level(goal="score", points=5), scores=[5]) == [
        "scores[0]: the goal of 5 points is already met (D22)"
    ]
    assert problems(campaign, level(), board=board(".....")) == [
        "board: the board has no bubble, so the goal is already met (D22)"
    ]
    assert level(goal="score", points=1).points == 1


def test_d22_a_setup_replaces_a_levels_board_and_queue():
    state = campaign(level(), board=board("V...V", 9), bubbles=[G] * 25, floor=1)
    assert (state.towers[0].board, state.towers[0].queue, state.turns_left) == (
        board("V...V", 9),
        (G,) * 25,
        25,
    )
    assert problems(campaign, level(), board=board("V..")) == [
        "board: a board of 3 columns by 2 rows does not fit tower 0, which is 5 by 2"
    ]


def test_a_level_lists_all_its_faults():
    notes = {"hint": "h" * 501, "par": 3, "solution": [Swap(1), Drop(0, 5, -5)]}
    assert problems(level, ".F... .....", "XF", "clear", 5, name=" ", **notes) == [
        "name: a name cannot be blank",
        "hint: a hint has at most 500 characters",
        'queue[0]: a cannon holds only the five colours and Prisms, not "slag" (D3)',
        outside("par", 1, 2, 3),
        'points: only the goal "score" has points, and the goal is "clear"',
        "solution[0].player: a level's only player is player 0",
        outside("solution[1].column", 0, 4, 5),
        outside("solution[1].slope", -4, 4, -5),
        "board: nothing holds up what is at (column, row) (1, 1) (D4)",
    ]
    assert problems(level, queue="", goal="score") == [
        "queue: a level needs at least one bubble to drop",
        'points: the goal "score" needs the points to reach',
    ]
    assert problems(level, goal="score", points=0) == [outside("points", 1, 10**9, 0)]
    assert problems(level, queue=["Fier"], goal="cleer") == [
        'queue[0]: unknown piece "Fier"; did you mean "fire"?',
        'goal: unknown goal "cleer"; did you mean "clear"?',
    ]
    paths = [problem.partition(":")[0] for problem in problems(Level, 1, "FF.", "FI", 2, hint=3, solution=4)]
    assert paths == ["name", "board", "queue", "goal", "hint", "solution"]


def test_a_level_file_as_people_type_it_equals_the_clean_level():
    typed = """\ufeffName = " Crème   brûlée "
    board = '''
        . . . . .
        f f!. . x
    '''
    queue = ["f", " Ice", "VINE"]
    goal = " Targets"
    par = 1
    solution = [{ type = "Drop", player = 0, column = 2 }]
    """
    clean = level("FF!..X", "FIV", " TARGETS ", height=2, name="Crème brûlée", par=1, solution=[Drop(0, 2)])
    assert loads_toml(typed.replace("\n", "\r\n"), Level) == clean == loads(dumps(clean), Level)
    assert to_data(clean)["board"] == [".....", "FF!..X"]


def won(name, score=0):
    return play(campaign(level("FF...", name=name), scores=[score]), Drop(0, 2))[0]


def test_d22_progress_leads_through_any_list_of_levels_to_the_title():
    levels = [level(name="One"), level(name="Two"), level(name="Last")]
    progress = Progress().after(won("two"))
    assert (progress.next_level(levels), progress.title(levels), progress.title([])) == (
        levels[0],
        None,
        None,
    )
    progress = progress.after(won("One"))
    assert progress.next_level(iter(levels)) == levels[2]
    progress = progress.after(won("Last"))
    assert progress.next_level(levels) is None
    assert progress.title(levels) == "Grand Master of the Prismatic Stratosphere"


def test_progress_keeps_the_best_score_of_wins_alone():
    progress = Progress().after(won("Test", -1_300))
    assert (progress.best_score(level()), Progress().best_score(level())) == (0, None)
    assert progress.after(won("Test", 5)).after(won("Test", 1)) == Progress([Win("Test", 1_305)])
    lost = play(campaign(level(queue="F")), Drop(0, 2))[0]
    assert progress.after(lost) == progress.after(campaign(level())) == progress


def test_progress_is_saved_with_its_format_and_game():
    progress = Progress([Win(" 珍珠 ", 7)])
    assert to_data(progress) == {"format": 2, "game": "dropper", "wins": [{"level": "珍珠", "score": 7}]}
    assert loads(dumps(progress), Progress) == attrs.evolve(progress)


def test_progress_refuses_what_is_no_campaign():
    assert problems(Progress().after, game()) == [
        "state: only a Campaign game counts toward a campaign's progress"
    ]
    assert problems(Progress, [Win("a", 1), Win("A", 2), Win("", 3)]) == [
        'wins[1].level: "A" is listed twice',
        "wins[2].level: a name cannot be blank",
    ]
    assert problems(Progress, [3]) == ["wins[0]: expected a Win, not 3"]
    assert problems(Progress().next_level, 3) == ["levels: expected a list of levels, not 3"]
    assert problems(Progress().title, [3]) == ["levels[0]: expected a Level of this game, not 3"]
    assert problems(Progress().best_score, 3) == ["level: expected a Level of this game, not 3"]


def test_d18_a_levels_floor_may_rise_to_just_under_the_danger_row():
    assert result(level(height=3), Nudge(0), rise_in=1) is None


@pytest.mark.parametrize("goal", [{"goal": "clear", "points": None}, {"goal": "score", "points": 500}])
@pytest.mark.parametrize("field", list(attrs.fields_dict(Level)))
def test_a_level_field_of_the_wrong_type_is_one_fault(field, goal):
    sound = level(hint="h" * 500, par=1, solution=[Drop(0, 0, -4), Drop(0, 4, 4)], **goal)
    assert [fault.partition(":")[0] for fault in problems(attrs.evolve, sound, **{field: 1.5})] == [field]


def test_an_endless_queue_is_refused_unread():
    assert problems(level, queue=["?"] * 2_001) == ["queue: has 2,001 entries; the limit is 2,000"]
    assert len(level(queue="F" * 2_000).queue) == 2_000


@pytest.mark.parametrize("points", [0, 300])
def test_a_misspelt_goal_says_nothing_of_its_points(points):
    [problem] = problems(level, goal="scroe", points=points)
    assert problem.startswith("goal: ")


def test_a_win_that_only_equals_the_best_score_changes_nothing():
    progress = Progress([Win("TEST", 1_300)])
    won, _ = play(campaign(level("FF...")), Drop(0, 2))
    assert (won.scores, progress.after(won)) == ((1_300,), progress)
