"""Bad input gets `InvalidInput`, and input past a limit gets it before the work."""

import json
import random
import tomllib
from typing import Annotated

import attrs
import numpy as np
import pytest

from bubblegames import (
    Outcome,
    Rng,
    Spec,
    Tick,
    UnknownEvent,
    dropper,
    dumps,
    from_data,
    king,
    loads,
    loads_toml,
    schema,
    to_data,
)
from bubblegames._core import limits
from bubblegames._core.checks.faults import require_typed
from tests.refusals import problems

LOOP = []
LOOP.append(LOOP)
PUNCTUATION = ['"', "'", "\\", "[", "]", "{", "}", ":", ".", ",", "=", "#", "\n", "a", '"""', "'''", "珍"]


@pytest.mark.parametrize(
    "hint",
    [[king.Action], (int, str), {}, "int", 3, king, print, LOOP, np.arange(2), Annotated[int, []]],
    ids=range(10),
)
def test_what_is_no_type_is_refused(hint):
    for call in ((loads, "[]", hint), (loads_toml, "", hint), (from_data, [], hint), (schema, hint)):
        assert problems(*call)[0].endswith("is not a type that JSON can carry")


@pytest.mark.parametrize(
    "call",
    [
        (Rng(1).choice, {1, 2}),
        (Rng(1).choice, {"a": 1}),
        (Rng(1).choice, iter([1])),
        (Rng(1).choice, None),
        (Rng(1).choice, range(2**64)),
        (Rng(1).choice, np.array([])),
        (Rng(1).shuffled, 5),
        (Rng(1).below, np.float64(2)),
        (Rng(1).below, True),
        (Rng, 1, "\ud800"),
        (to_data, LOOP),
        (dumps, np.arange(2)),
        (dumps, king),
        (dumps, king.Pick),
        (dumps, {object(): 1}),
        (dumps, {"\ud800": 1}),
        (from_data, {10**5000: 1}, Tick),
        (from_data, {"type": np.arange(2), "ms": 1}, Tick),
        (from_data, {"type": [], "ms": 1}, king.Action),
        (from_data, np.arange(2), dropper.Piece),
        (from_data, {1: 1}, dict[str, int]),
        (loads, "[[1]]", frozenset[list[int]]),
        (loads, '{"1": 0, " 1": 0}', dict[int, int]),
        (loads, '{"n": 1}', attrs.make_class("Odd", {"n": attrs.field(converter=lambda n: n.nothing)})),
        (schema, attrs.frozen(type("Odd", (), {"__annotations__": {"n": "no such ("}}))),
        (require_typed, "outcome", Outcome(LOOP, (), ""), Outcome),
    ],
    ids=range(26),
)
def test_no_other_error_escapes(call):
    assert problems(*call)


def test_a_stream_takes_numpy_integers_and_arrays():
    assert Rng(np.int64(7), "dice", np.uint8(2)).below(np.int8(6)) == Rng(7, "dice", 2).below(6)
    assert Rng(7).choice(np.arange(5)) == Rng(7).choice(range(5))


def test_a_line_that_looks_right_is_shown_with_its_invisible_character():
    [problem] = problems(loads_toml, "\ufefftype = 'tick'\r\nms =\xa05\r\n", Tick)
    assert problem.endswith(r'(at line 2, column 5): "ms =\xa05"')
    [problem] = problems(loads, '{"type": "tick",' + " " * 500 + '"ms":\u200b5}', Tick)
    assert problem.endswith(r'"ms":\u200b5}"')


def test_a_state_that_was_written_before_its_spec_was_made_is_a_save_afterwards():
    state = attrs.make_class("State", {"turn": attrs.field(type=int)}, frozen=True)
    assert loads(dumps([state(1)]), list[state]) == [state(1)]
    Spec(
        name="mine",
        rules=1,
        players=len,
        config=dict,
        setup=dict,
        state=state,
        view=state,
        action=Tick,
        event=Tick,
    )
    assert dumps([state(1)]) == '[{"format": 2, "game": "mine", "turn": 1}]'
    assert loads(dumps([state(1)]), list[state]) == [state(1)]


def test_an_event_from_a_later_release_passes_only_where_that_is_asked_for():
    sent = [{"type": "tick", "ms": 1}, {"type": "rained", "mm": 3}, {"type": "tick", "ms": 1, "why": 0}]
    lenient = tuple[king.Event | Tick | UnknownEvent, ...]
    events = loads(json.dumps(sent), lenient)
    assert events == (Tick(1), UnknownEvent("rained"), UnknownEvent("tick"))
    assert problems(from_data, sent, tuple[king.Event | Tick, ...])
    for damaged in ({"type": "tick", "ms": "1"}, {"type": "tick"}, {"type": 1}, {}, 1):
        assert problems(from_data, [damaged], lenient)


def test_a_cell_has_a_type_for_tools_that_know_only_items():
    assert schema(dropper.Dropped)["$defs"]["DropperCell"]["items"] == {"type": "integer"}


@pytest.mark.parametrize(
    ("read", "data", "why"),
    [
        (loads, "[" + "[]," * 1_500_000 + "0]", "more lists and tables than the limit of 1,500,000"),
        (loads, "{" + '"":0,' * 3_000_001, "more keys than the limit of 3,000,000"),
        (loads_toml, f"[k{'.a' * 60}]\n" * 2_500, "more lists and tables than the limit of 150,000"),
        (loads_toml, "a = [" + "0," * 500_000, "more keys and entries than the limit of 500,000"),
        (loads_toml, "a = 0x" + "f" * 5_000, "a number of 5,000 digits"),
    ],
    ids=range(5),
)
def test_a_document_of_too_many_parts_is_refused(read, data, why):
    assert why in problems(read, data, object)[0]


@pytest.mark.parametrize("seed", range(5))
def test_punctuation_in_strings_and_comments_counts_towards_no_limit(seed, monkeypatch):
    for limit in ("MAX_JSON_TABLES", "MAX_JSON_KEYS", "MAX_TOML_TABLES", "MAX_TOML_VALUES"):
        monkeypatch.setattr(limits, limit, 3)
    dice = random.Random(seed)
    for _ in range(100):
        text = "".join(dice.choices(PUNCTUATION, k=dice.randrange(30)))
        within, past = {text: [[text]], "b": 1}, {text: [[[text]]], "b": 1}
        assert loads(json.dumps(within), object) == within
        assert "limit of 3" in problems(loads, json.dumps(past), object)[0]
        for string in (json.dumps(text), f'"""{text}"""', f"'''{text}'''", f"'{text}'"):
            toml = f"# {text!r}\n\n# [[\na = [[[{string}]]] # {text!r}\nb = 1"
            try:
                parsed = tomllib.loads(toml)
            except tomllib.TOMLDecodeError:
                continue
            assert loads_toml(toml, object) == parsed
            assert "limit of 3" in problems(loads_toml, toml + "\nc.d = 1", object)[0]
