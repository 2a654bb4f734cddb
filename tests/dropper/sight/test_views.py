"""Views, resampling, saves and `validate`."""

import pickle
from collections import Counter

import attrs
import pytest

from bubblegames import Tick, dropper, dumps, from_data, loads, to_data
from bubblegames.dropper import (
    Bag,
    Board,
    Config,
    Drop,
    FloorRose,
    Loaded,
    Nudge,
    Nudged,
    SlagLanded,
    State,
    Tally,
    TowerView,
    View,
    advance,
    redact,
    resample,
    validate,
    view,
)
from tests.dropper.tables import F, I, X, board, campaign, game, level, only, play
from tests.refusals import outside, problems

MOST = 10**14


def changed(state, seat=0, **fields):
    towers = list(state.towers)
    towers[seat] = attrs.evolve(towers[seat], **fields)
    return attrs.evolve(state, towers=towers)


def loaded(state, player, count):
    """The bubbles that the player's next drops bring out of the bag, and the state after them."""
    pieces = []
    for _ in range(count):
        state, events = dropper.step(changed(state, player, board=Board(5, 8)), Drop(player, 0))
        pieces += [event.piece for event in only(events, Loaded)]
    return pieces, state


def test_a_view_has_the_whole_table():
    state = game("X..", "FI", players=2, first=1, tide=2, setup={"scores": [3, 4], "charges": [1, 2]})
    tower = TowerView(board("X..", 8), (F, I), Bag(1, 19, 19, 20, 20, 20, 10), 0, 3, 0, 2, 0, False)
    tallies = (Tally(0, 0, 0, 0, 0),) * 2
    assert view(state, 1) == View(
        1,
        "standard",
        (tower,),
        0,
        (1,),
        (3, 4),
        tallies,
        (1, 2),
        3,
        3,
        None,
        None,
        None,
        None,
        breach_loses=True,
    )
    state = game(mode="versus", rise_ms=70)
    assert [(seen.tower, seen.rise_every) for seen in (view(state, 1), view(state, None))] == [
        (1, 70),
        (0, 70),
    ]


def test_no_view_depends_on_the_seed_or_the_order_to_come():
    one, other = (game("X..", "FI" + later, seed=seed) for seed, later in ((1, "VS"), (2**100, "PP")))
    assert view(one, 0) == view(other, 0)


def test_events_have_no_secrets_to_redact():
    events = play(game(), Drop(0, 0))[1]
    assert redact(events, None) == redact(events, 3) == tuple(events)
    assert problems(redact, events, 4) == [outside("player", 0, 3, 4)]
    assert problems(redact, [1], 0) == ["events: expected a list of this game's events, not [1]"]
    assert len(problems(redact, 1, 0)) == 1


def test_advance_follows_a_new_bag_and_a_fall_with_its_target():
    state = changed(game("...G!S.. ..FFI.X", "F"), hopper="")
    state, _ = play(state, Drop(0, 1))
    assert (state.towers[0].board.targets, view(state, 0).towers[0].bag.number) == (((3, 0),), 2)


def test_advance_follows_punches_burns_and_sweeps():
    state, _ = play(game("XV..... ....... FFXSS.V", "GSF"), Drop(0, 1))
    assert state.towers[0].board == board("X...... .G..... FFXSS.V", 8)
    assert play(game("FF.XV", "F"), Drop(0, 2))[0].towers[0].board == board("....V", 8)
    assert play(game("SS.XV", "S"), Drop(0, 2))[0].towers[0].board == board("...X.", 8)


def test_advance_refuses_what_cannot_follow():
    seen = view(game("..X ..X"), 0)
    assert problems(advance, 1, Nudged(0, 0, None)) == ["view: expected a View of this game, not 1"]
    assert problems(advance, seen, 1) == ["event: expected an event of this game, not 1"]
    assert problems(advance, seen, Loaded(1, F)) == ["event: this Loaded does not follow from the view"]
    for event in (
        FloorRose(0, 7, 1, 3, 0, None),
        SlagLanded(0, ((0, 8),), 0),
        SlagLanded(0, (None,), 0),
        Loaded(0, X),
    ):
        assert len(problems(advance, seen, event)) == 1
    for event in (Loaded("0", F), dropper.ClockRan(1, 1, (1, 1), (0, 0))):
        assert len(problems(advance, seen, event)) == 1


def test_a_resample_fits_the_view_and_reshuffles_only_what_is_left_in_the_bag():
    start = game(
        ".....", mode="versus", tide=2, setup={"slag": 40, "paused_ms": 90, "floor": 1, "charges": [1, 2]}
    )
    state, _ = play(start, Tick(20), Drop(0, 0), Drop(1, 0))
    others = [resample(state.config, view(state, 1), seed=seed) for seed in (1, 2)]
    assert [view(other, 1) for other in others] == [view(state, 1)] * 2
    futures = [loaded(changed(each, slag=0), 0, 120)[0] for each in (state, *others)]
    assert Counter(futures[0][:107]) == Counter(futures[1][:107])
    assert (
        len({tuple(future[:107]) for future in futures})
        == len({tuple(future[107:]) for future in futures})
        == 3
    )
    assert resample(state.config, view(state, 1), seed=1) == others[0]


@pytest.mark.parametrize("drops", [(0, 0, 0), (9, 0, 4), (0, 1, 30), (0, 50, 80)])
def test_in_a_resample_a_lagging_tower_gets_what_the_leader_had(drops):
    state = game(".....", mode="endless", players=3)
    for player, count in enumerate(drops):
        state = loaded(state, player, count)[1]
    other = resample(state.config, view(state, None), seed=1)
    futures = [loaded(other, player, 108 - count)[0] for player, count in enumerate(drops)]
    last, lead = drops.index(min(drops)), drops.index(max(drops))
    assert [futures[last][count:] for count in drops] == futures
    shown = futures[last][max(max(drops) - 2, 0) : max(drops)]
    assert tuple(shown) == other.towers[lead].queue[2 - len(shown) :]


def test_towers_whose_bags_disagree_are_resampled_apart():
    state = changed(changed(game(mode="versus"), 0, hopper="FFI"), 1, hopper="VS")
    assert view(resample(state.config, view(state, 0), seed=1), 0) == view(state, 0)


def test_a_finished_game_can_be_resampled():
    for start in (game("...", height=2, setup={"rise_in": 1}), campaign(level(height=2), rise_in=1)):
        state, _ = play(start, Nudge(0))
        assert view(resample(state.config, view(state, 0), seed=1), 0) == view(state, 0)


def test_resample_refuses_a_view_that_no_state_has():
    config, seen = Config(), view(game(), 0)
    assert problems(resample, 1, seen, seed=0) == ["config: expected a Config of this game, not 1"]
    assert problems(resample, config, 1, seed=0) == ["view: expected a View of this game, not 1"]
    assert problems(resample, config, seen, seed=None)[0].startswith("seed: ")
    assert problems(resample, config, attrs.evolve(seen, scores=1), seed=0) == [
        "view.scores: expected a list, not 1"
    ]
    assert problems(resample, Config(players=2), seen, seed=0)[0] == "view.scores: must have 2 entries, not 1"
    assert problems(resample, config, attrs.evolve(seen, rise_every=4), seed=0) == [
        "view: no game of this config has such a view"
    ]
    huge = attrs.evolve(seen.towers[0], bag=Bag(1, 10**12, -1, 0, 0, 0, 0))
    assert len(problems(resample, config, attrs.evolve(seen, towers=(huge,)), seed=0)) == 1


def test_a_save_is_small_and_plays_on_through_later_shuffles():
    state, events = play(
        game(mode="endless", tide=3, seed=2**128 - 1), Drop(0, 3), Tick(36_000), Drop(0, 1, 2)
    )
    copy = loads(dumps(state), State)
    assert len(dumps(state)) < 2_000
    assert {copy, pickle.loads(pickle.dumps(state))} == {state}
    assert dropper.step(copy, Tick(20_000)) == dropper.step(state, Tick(20_000))
    assert loads(dumps(events), tuple[dropper.Event, ...]) == tuple(events)
    assert loads(dumps(view(state, 0)), View) == view(state, 0)


def test_a_damaged_save_or_view_is_refused():
    assert problems(from_data, to_data(game()) | {"charges": [4]}, State) == [outside("charges[0]", 0, 3, 4)]
    seen = to_data(view(game(mode="versus", players=4), 0))
    assert from_data(seen, View).scores == (0,) * 4
    seen["towers"][0]["floor"] = 49
    assert problems(from_data, seen | {"rise_every": 0, "charges": []}, View) == [
        "a view has 1 to 4 players, each with a score, a tally and charges, and their towers",
        outside("rise_every", 1, 86_400_000, 0),
        outside("towers[0].floor", 0, 48, 49),
    ]
    assert len(problems(from_data, seen | {"towers": []}, View)) == 1


def test_a_house_rule_may_change_scores_charges_the_turn_and_the_floor():
    state = attrs.evolve(changed(game(players=2), rise_in=1), scores=(50, 0), charges=(0, 3), to_act=(1,))
    validate(state)
    assert play(state, Nudge(1))[0].towers[0].floor == 1


def test_validate_checks_types_then_counts():
    state = game(mode="versus")
    assert problems(validate, attrs.evolve(state, scores=(True, 0))) == [
        "scores[0]: expected a whole number, not True"
    ]
    assert problems(validate, attrs.evolve(state, config=Config(mode="versus", players=3))) == [
        f"{path}: must have 3 entries, not 2" for path in ("towers", "scores", "charges", "tallies")
    ]


def test_validate_bounds_every_number():
    numbers = {"floor": 49, "rise_in": 0, "paused_ms": -1, "tides_left": 3, "slag": -1, "bags": 0}
    state = changed(game(mode="versus", tide=2), 1, **numbers, tides=-1, slag_falls=-1)
    tallies = (Tally(0, 0, 0, 0, 0), Tally(0, MOST + 1, 0, 0, 0))
    assert problems(
        validate, attrs.evolve(state, scores=(MOST + 1, 0), time_ms=None, turns_left=1, tallies=tallies)
    ) == [
        outside("scores[0]", -MOST, MOST, MOST + 1),
        outside("tallies[1].combos", -MOST, MOST, MOST + 1),
        outside("time_ms", 0, MOST, None),
        "turns_left: only a level limits the turns",
        outside("towers[1].floor", 0, 48, 49),
        outside("towers[1].rise_in", 1, 5_000, 0),
        outside("towers[1].paused_ms", 0, 1_666, -1),
        outside("towers[1].tides_left", 0, 2, 3),
        outside("towers[1].slag", 0, MOST, -1),
        outside("towers[1].bags", 1, MOST, 0),
        outside("towers[1].tides", 0, MOST, -1),
        outside("towers[1].slag_falls", 0, MOST, -1),
    ]


def test_validate_knows_what_a_level_lacks():
    state = changed(campaign(level()), hopper="F", paused_ms=1, slag=1, bags=1, board=board("F.."))
    assert problems(validate, attrs.evolve(state, time_ms=0, turns_left=4)) == [
        "time_ms: no clock runs in a turn-based mode",
        outside("turns_left", 0, 3, 4),
        "towers[0].board: must have 5 columns, not 3",
        "towers[0].hopper: holds what is not in this game's bag (D3)",
        outside("towers[0].paused_ms", 0, 0, 1),
        outside("towers[0].slag", 0, 0, 1),
        outside("towers[0].bags", 0, 0, 1),
    ]
    assert len(problems(validate, attrs.evolve(campaign(level()), turns_left="1"))) == 1
    assert len(problems(validate, attrs.evolve(campaign(level()), turns_left=None))) == 1


def test_validate_checks_the_cannon_and_the_bag():
    assert problems(validate, changed(game(), queue=[X], hopper="P" * 11)) == [
        'towers[0].queue[0]: a cannon holds only the five colours and Prisms, not "slag" (D3)',
        "towers[0].queue: a cannon holds 2 bubbles, not 1 (D3)",
        "towers[0].hopper: holds what is not in this game's bag (D3)",
    ]
    full = "FIVSG" * 20 + "P" * 10
    validate(changed(game(), hopper=full))
    assert len(problems(validate, changed(game(), hopper=full + "F"))) == 1


def test_d4_validate_wants_held_bubbles_and_a_breach_only_where_there_is_one():
    floating = "towers[0].board: nothing holds up what is at (column, row) (2, 1) (D4)"
    loose = board("..F.. .....")
    assert problems(validate, changed(game(), board=loose)) == [floating]
    assert problems(validate, changed(game(), board=loose, breached_at=1)) == [
        floating,
        "towers[0].breached_at: the tower has nothing in its danger row (D18)",
        outside("towers[0].breached_at", 0, 0, 1),
    ]
    assert problems(validate, changed(campaign(level("F!....", goal="targets")), board=loose)) == [floating]
    assert "danger row" in problems(validate, changed(campaign(level()), board=board("X.... X....", 2)))[0]
    assert problems(validate, changed(game(mode="versus"), 1, board=Board(5, 5))) == [
        "towers[1].board: must have 7 columns, not 5"
    ]
    assert len(problems(validate, changed(game(width=7), board=Board(5, 5)))) == 1


def test_validate_knows_who_is_to_act():
    for state, to_act, wanted in (
        (game(players=2), [], "[0] or [1]"),
        (game(mode="versus"), [1, 0], "[0, 1]"),
        (attrs.evolve(campaign(level()), turns_left=0), [0], "[]"),
    ):
        assert problems(validate, attrs.evolve(state, to_act=to_act)) == [
            f"to_act: must be {wanted} in this position"
        ]


def test_a_frame_shows_nobody_to_act_once_the_last_turn_has_ended():
    seen = view(campaign(level(queue="F")), 0)
    assert advance(seen, dropper.TurnEnded(0, None, 2, 0)).to_act == ()


def test_the_spec_gives_the_scores_the_sides_and_a_bot_of_each_skill():
    state, spec = game(players=2, setup={"scores": [5, 7]}), dropper.spec
    assert (spec.scores(view(state, None)), spec.sides(state.config)) == ((5, 7), ((0,), (1,)))
    assert spec.skilled_bot(state.config, "hard") == dropper.bot(state.config, skill="hard")
