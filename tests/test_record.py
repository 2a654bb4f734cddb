import pickle
import types

import attrs
import bubble_bluff as bluff
import jsonschema
import pytest
from bubble_bluff import Play

from bubblegames import IllegalAction, InvalidInput, Outcome, Tick, dumps, loads, schema, to_data
from bubblegames.record import Record, load_record, new_record, record_type

STACKED = bluff.Setup((1, 5, 9, 2, 4, 8, 3, 6, 7))
# Player 1 takes 1 with the 2. Player 0 takes 4 with the 5, and 8 with the 9.
MOVES = (Play(0, 1), Play(1, 2), Play(1, 4), Play(0, 5), Play(0, 9), Play(1, 8))
START = new_record(bluff, bluff.Config(), seed=2**100, setup=STACKED)
WHOLE = START.play(*MOVES)
DAY = 86_400_000


def test_a_record_holds_the_inputs_and_the_result_and_leaves_its_past_alone():
    assert (WHOLE.inputs, WHOLE.result, WHOLE.rules) == (MOVES, Outcome((0,), (12, 1), "three_tricks"), 1)
    assert (START.inputs, START.result, len(START), bool(START)) == ((), None, 0, True)


def test_any_point_has_its_state_and_events():
    state = bluff.new(bluff.Config(), seed=2**100, setup=STACKED)
    assert WHOLE.at(0) == (state, ())
    for count, (move, (given, replayed)) in enumerate(zip(MOVES, WHOLE.steps(), strict=True), 1):
        step = bluff.step(state, move)
        assert (WHOLE.at(count), given, replayed) == (step, move, step)
        state = step.state


def test_events_are_those_of_the_last_call():
    assert START.play(Play(0, 1)).events == (bluff.Led(0, 1),)


def test_undo_gives_the_earlier_record_and_both_branches_live_on():
    earlier = WHOLE.undo(4)
    assert (earlier, earlier.state) == (START.play(*MOVES[:2]), WHOLE.at(2).state)
    assert earlier.play(Play(1, 8)).inputs == (*MOVES[:2], Play(1, 8))
    assert WHOLE.undo(0) == WHOLE


@pytest.mark.parametrize("count", [-1, 7, True, 1.0])
def test_a_point_outside_the_game_is_refused(count):
    for method in (WHOLE.undo, WHOLE.at):
        with pytest.raises(InvalidInput, match="from 0 to 6"):
            method(count)


def test_an_illegal_action_is_not_recorded():
    with pytest.raises(IllegalAction):
        START.play(Play(1, 2))


def test_adjacent_ticks_merge_up_to_a_day():
    record = START.play(*[Tick(16)] * 600, Play(0, 1), Tick(DAY - 1), Tick(1), Tick(1))
    assert record.inputs == (Tick(9600), Play(0, 1), Tick(DAY), Tick(1))


def test_a_record_survives_json_and_pickling():
    for copy in (
        load_record(bluff, dumps(WHOLE)),
        load_record(bluff, to_data(WHOLE)),
        pickle.loads(pickle.dumps(WHOLE)),
    ):
        assert (copy, hash(copy), copy.replay(), copy.state) == (WHOLE, hash(WHOLE), WHOLE.state, WHOLE.state)
    jsonschema.validate(to_data(WHOLE), schema(record_type(bluff)))
    assert list(to_data(WHOLE).items())[:3] == [("format", 2), ("game", "bluff"), ("rules", 1)]


def test_a_long_record_needs_no_recursion_and_undoes_without_replaying_it_all():
    steps = []
    counting = types.SimpleNamespace(**vars(bluff))
    counting.step = lambda state, given: steps.append(given) or bluff.step(state, given)
    record = new_record(counting, bluff.Config(), seed=0).play(*[Tick(DAY)] * 50_000)
    steps.clear()
    assert record.undo().state == record.state
    assert len(steps) < 32
    long = START.play(*[Tick(DAY)] * 50_000)
    assert pickle.loads(pickle.dumps(long)) == long


def test_a_record_that_diverges_still_opens_and_says_where_and_why():
    data = to_data(WHOLE)
    data["inputs"][3]["card"] = 3
    revised = types.SimpleNamespace(**vars(bluff) | {"spec": attrs.evolve(bluff.spec, rules=2)})
    record = load_record(revised, data)
    assert (len(record), record.result, record.at(3).state) == (6, WHOLE.result, WHOLE.at(3).state)
    assert to_data(record) == data
    with pytest.raises(
        InvalidInput, match=r"inputs\[3\].*You lack that card.*revision 1, and this is revision 2"
    ):
        record.replay()
    assert record.undo(3).play(*MOVES[3:]).result == WHOLE.result


def test_a_replay_that_comes_to_another_result_says_so():
    data = to_data(WHOLE)
    data["result"]["scores"] = [13, 1]
    with pytest.raises(InvalidInput, match=r"result: the replay diverges.*13, 1.*12, 1"):
        load_record(bluff, data).replay()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 3, "novelty": 1}, "^format: format 3 needs a newer bubblegames"),
        ({"format": 0}, "^format: expected a whole number from 1 to 2"),
        ({"game": "os.system"}, '^game: this is from the game "os.system"'),
        ({"game": None}, "^game: expected"),
        ({"seed": str(2**128)}, "^seed"),
    ],
)
def test_a_foreign_record_is_refused_by_name(change, message):
    with pytest.raises(InvalidInput, match=message):
        load_record(bluff, to_data(WHOLE) | change)


def test_loads_points_to_load_record():
    with pytest.raises(InvalidInput, match="load_record"):
        loads(dumps(WHOLE), Record)


def test_undo_action_takes_back_the_last_action_and_the_ticks_since():
    record = START.play(Tick(5), MOVES[0], Tick(16))
    assert (record.undo().inputs, record.undo_action().inputs) == ((Tick(5), MOVES[0]), (Tick(5),))
    with pytest.raises(InvalidInput, match="no action"):
        record.undo_action().undo_action()


def test_an_unfinished_record_of_another_revision_opens_but_cannot_be_confirmed():
    revised = types.SimpleNamespace(**vars(bluff) | {"spec": attrs.evolve(bluff.spec, rules=2)})
    record = load_record(revised, dumps(WHOLE.undo(3)))
    assert (record.state, record.at(2)) == (WHOLE.at(3).state, WHOLE.at(2))
    for unfinished in (record, record.play(MOVES[3])):
        assert unfinished.rules == 1
        with pytest.raises(InvalidInput, match=r"no result to confirm.*revision 1, and this is revision 2"):
            unfinished.replay()
