"""The wire, for classes that the library has never seen."""

import enum
import json
import pickle
from typing import Literal, NamedTuple

import attrs
import jsonschema
import pytest

from bubblegames import (
    BubbleGamesError,
    IllegalAction,
    InvalidInput,
    Outcome,
    Problem,
    Refusal,
    Step,
    Tick,
    dumps,
    from_data,
    king,
    loads,
    loads_toml,
    schema,
    to_data,
)
from tests.refusals import problems


class Suit(enum.Enum):
    SEA_WEED = enum.auto()
    CORAL = enum.auto()


class Spot(NamedTuple):
    x: int
    y: int


@attrs.frozen
class PutDown:
    player: int
    suit: Suit = Suit.CORAL
    where: Spot | None = None


@attrs.frozen
class Pass:
    player: int = attrs.field(validator=attrs.validators.ge(0))


@attrs.frozen
class Tree:
    name: str
    branches: "tuple[Tree, ...]" = ()


@attrs.frozen
class Everything:
    moves: tuple[PutDown | Pass, ...]
    pair: tuple[int, str]
    marks: frozenset[int]
    counts: dict[str, list[float]]
    side: Literal["left", "right"]
    tree: Tree
    _secret: bool


Move = PutDown | Pass
EVERYTHING = Everything(
    (PutDown(0, Suit.SEA_WEED, Spot(1, 2)), Pass(1)),
    (1, '珍珠奶茶 a,b " </text><script>'),
    frozenset({3, 1}),
    {"a": [0.5]},
    "left",
    Tree("root", (Tree("twig"),)),
    True,
)


@pytest.mark.parametrize(
    ("value", "hint"),
    [
        (EVERYTHING, Everything),
        (Pass(1), Move),
        ((Pass(1), Tick(5)), tuple[Move | Tick, ...]),
        (None, Outcome | None),
        (Outcome([0], [3, -1], "done"), Outcome | None),
        (Refusal("no", None, "No."), Refusal),
        (Step(Tree("a"), (Pass(0),)), Step[Tree, Move]),
    ],
)
def test_a_value_survives_json_and_fits_its_schema(value, hint):
    assert loads(dumps(value), hint) == value
    jsonschema.Draft202012Validator.check_schema(schema(hint))
    jsonschema.validate(to_data(value), schema(hint))


def test_a_lone_action_carries_its_name_and_every_field():
    assert dumps(PutDown(0)) == '{"type": "put_down", "player": 0, "suit": "coral", "where": null}'


def test_capitals_in_a_row_are_one_word_of_a_name():
    assert to_data(attrs.make_class("GainHPNow", [])()) == {"type": "gain_hp_now"}


def test_the_schema_refuses_what_the_reader_refuses():
    for wrong in ({"type": "pass"}, {"type": "pass", "player": "0"}, {"type": "pass", "player": 0, "x": 1}):
        assert not jsonschema.Draft202012Validator(schema(Move)).is_valid(wrong)


@pytest.mark.parametrize(
    ("data", "hint"),
    [
        ("3.9", int),
        ("1e16", int),
        ("true", int),
        ('"1"', int),
        ("1", bool),
        ("null", str),
        ("3", str),
        ('"Ice"', tuple[str, ...]),
        ("[1]", Spot),
        ("NaN", float),
        ("1e999", float),
        (str(2**53 + 1), int),
        ("9" * 5000, int),
        ('"\\ud800"', str),
        ('{"type": "pass", "player": 0, "player": 1}', Move),
        ('{"type": "pass", "player": 0, "Player": 1}', Move),
        ('{"type": "pass", "player": -1}', Move),
        ('{"player": 0}', Move),
        ('{"type": "tick", "ms": 5}', Move),
        ('{"type": "put_down", "player": 0}', Pass),
        ('{"type": "pass", "pla', Move),
        ("", Move),
        (None, Move),
    ],
    ids=lambda value: str(value)[:40],
)
def test_reading_is_strict_about_meaning(data, hint):
    assert problems(loads, data, hint)


def test_a_whole_number_may_be_written_with_a_point_as_the_schema_allows():
    data = {"type": "pass", "player": 3.0}
    jsonschema.validate(data, schema(Move))
    assert repr(loads(json.dumps(data), Move)) == "Pass(player=3)"


def test_toml_is_version_1_1_on_every_python():
    assert loads_toml('name = "a"\nbranches = [{\n  name = "b",\n}]', Tree) == Tree("a", (Tree("b"),))


def test_every_fault_is_listed_with_its_path_and_the_nearest_name():
    data = [
        {"type": "put_down", "playr": 0, "suit": "corel"},
        {"type": "pas"},
        {"type": "pass", "player": 0.5},
    ]
    assert problems(from_data, data, tuple[Move, ...]) == [
        '[0].playr: unknown key "playr"; did you mean "player"?',
        "[0].player: this key is missing",
        '[0].suit: unknown value "corel"; did you mean "coral"?',
        '[1].type: unknown type "pas"; did you mean "pass"?',
        "[2].player: expected a whole number, not 0.5",
    ]


@pytest.mark.parametrize("encode", [str, str.encode])
def test_reading_is_lenient_about_spelling(encode):
    typed = '\ufeffType = "Put Down"\r\n\r\n  PLAYER = 0 \r\nsuit = " Sea Weed "\r\n'
    assert loads_toml(encode(typed), Move) == PutDown(0, Suit.SEA_WEED)


def test_another_encoding_is_named_as_the_cause():
    assert "save the file as UTF-8" in problems(loads_toml, 'name = "é"'.encode("utf-16"), Tree)[0]


def test_an_error_names_its_file():
    with pytest.raises(InvalidInput, match=r"^oak\.toml: name: expected a string, not 3$"):
        loads_toml("name = 3", Tree, source="oak.toml")


@pytest.mark.parametrize(
    ("read", "data"),
    [
        (loads, "[" * 65 + "]" * 65),
        (loads, "[" * 1_000_000),
        (loads_toml, "a = " + "[" * 100_000),
        (loads_toml, "a." * 1_000_000 + "a = 1"),
        (loads_toml, "[" + "'a' . " * 1_000_000 + "a]"),
        (loads_toml, "x = {" + "a." * 1_000_000 + "a = 1}"),
    ],
    ids=range(6),
)
def test_deep_nesting_is_refused(read, data):
    [problem] = problems(read, data, Tree)
    # Newer Pythons' own parsers refuse some of these first.
    assert "limit of 64" in problem or "not valid" in problem


def test_nesting_up_to_the_limit_is_read():
    deep = "[" * 64 + "]" * 64
    assert loads(deep, object) == json.loads(deep)


def test_data_that_contains_itself_is_refused():
    loop = []
    loop += [loop, loop]
    assert "limit of 64" in problems(from_data, loop, Tree)[0]


@pytest.mark.parametrize("filler", [b" ", " ", "珍"])
def test_an_oversized_document_is_refused(filler):
    size = len(filler.encode()) if isinstance(filler, str) else 1
    assert "limit of 32 MB" in problems(loads, filler * (2**25 // size + 1), Tree)[0]


def test_a_hopeless_document_is_given_up_on():
    found = problems(from_data, ["x"] * 100_000, tuple[int, ...])
    assert len(found) == 2001
    assert found[-1] == "stopped after 2000 problems"


@pytest.mark.parametrize("value", [2**53 + 1, float("nan"), object(), b"bytes", Pass(2**60)])
def test_what_json_cannot_carry_is_not_written(value):
    assert problems(dumps, value)


def test_a_name_in_a_message_cannot_steer_the_terminal():
    with pytest.raises(InvalidInput) as caught:
        loads('{"name": "a", "\\u001b[2J": 1}', Tree, source="\x07.json")
    assert str(caught.value).isprintable()


def test_errors_are_value_errors_that_survive_pickling():
    refused = pickle.loads(pickle.dumps(IllegalAction(Refusal("no", "K4", "Not now."))))
    wrong = pickle.loads(pickle.dumps(InvalidInput([Problem("a[0]", "too big")], "f.toml")))
    assert (refused.refusal, str(refused)) == (Refusal("no", "K4", "Not now."), "Not now. (no, rule K4)")
    assert (wrong.problems, str(wrong)) == ((Problem("a[0]", "too big"),), "f.toml: a[0]: too big")
    assert all(
        isinstance(error, ValueError) and isinstance(error, BubbleGamesError) for error in (refused, wrong)
    )


def test_a_deck_that_was_read_before_excuses_no_fault_in_one_that_equals_it():
    data = to_data(king.standard_deck())
    assert from_data(data, king.Deck) is from_data(data, king.Deck)
    data["orders"][0]["delivery"] = int(data["orders"][0]["delivery"])
    with pytest.raises(InvalidInput, match=r"orders\[0\]\.delivery: expected true or false"):
        from_data(data, king.Deck)
    data["orders"][0] |= {"delivery": False, "price": 12_345}
    assert from_data(data, king.Deck).orders[0].price == 12_345
    data["orders"][0]["price"] = lambda: 1
    with pytest.raises(InvalidInput, match=r"orders\[0\]\.price: expected a whole number"):
        from_data(data, king.Deck)
