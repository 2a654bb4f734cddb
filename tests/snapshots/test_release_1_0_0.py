"""What 1.0.0 pickled still loads, and what it sent is still sent, byte for byte."""

import json
import pickle
from functools import cache

import attrs
import pytest

from bubblegames import Spec, dumps, loads
from tests.snapshots import pickled, sent
from tests.variants import GAMES

WRITTEN = json.loads(pickled.JSON.read_text())
made_today = cache(pickled.samples)


@pytest.fixture(scope="module")
def unpickled():
    return pickle.loads(pickled.PICKLES.read_bytes())


@pytest.mark.parametrize("name", sent.NAMES)
def test_views_and_events_are_sent_as_they_were(name):
    lines = (sent.FORMAT_1 / f"{name}.sent.jsonl").read_text().splitlines()
    messages = sent.messages(name)
    assert [dumps(message) for message in messages] == lines
    assert [loads(line, type(message)) for line, message in zip(lines, messages, strict=True)] == messages


def test_a_pickled_value_equals_the_one_made_today(unpickled):
    for name, old in unpickled.items():
        new = made_today()[name]
        assert type(old) is type(new), name
        if isinstance(old, Exception):
            assert (old.args, str(old)) == (new.args, str(new))
        elif isinstance(old, Spec):  # Unions of actions and events may grow.
            assert attrs.evolve(old, action=new.action, event=new.event) == new
        else:
            assert (old, hash(old), repr(old)) == (new, hash(new), repr(new)), name
        assert type(pickle.loads(pickle.dumps(old))) is type(old)


def test_each_class_is_written_and_read_as_it_was(unpickled):
    assert {name: dumps(unpickled[name]) for name in WRITTEN} == WRITTEN
    for name, text in WRITTEN.items():
        if name.partition(".")[0] in GAMES:
            assert loads(text, type(unpickled[name])) == unpickled[name]


@pytest.mark.parametrize("name", sent.NAMES)
def test_a_pickled_state_plays_on_to_its_record_s_end(name, unpickled):
    record, state = unpickled[f"{name} record"], unpickled[f"{name} step"].state
    for given in record.inputs[len(record) // 2 :]:
        state = record.game.step(state, given).state
    assert state == record.replay()


@pytest.mark.parametrize("name", GAMES)
def test_a_pickled_bot_and_spec_still_work(name, unpickled):
    game, spec, bot = GAMES[name], unpickled[f"{name} spec"], unpickled[f"{name} bot"]
    state = game.new(spec.config(), seed=1)
    view, legal = game.view(state, 0), game.legal_actions(state, 0)
    assert isinstance(spec, Spec)
    assert spec.text(view) == game.text(view)
    assert bot.act(view, legal, (), seed=1) == made_today()[f"{name} bot"].act(view, legal, (), seed=1)
