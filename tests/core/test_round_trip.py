"""Whatever `dumps` writes, `loads` gives back equal."""

import enum
import random
from collections import abc
from typing import Any, Generic, Literal, NamedTuple, NewType, TypeVar, Union

import attrs
import jsonschema
import numpy as np
import pytest

from bubblegames import InvalidInput, Phrase, Tick, dumps, from_data, king, loads, schema, to_data
from bubblegames._core import limits
from bubblegames._core.files import documents, parsing
from bubblegames.scenario import Expect
from tests.refusals import problems

T = TypeVar("T")


class Wear(enum.Flag):
    WET = 1
    STUCK = 2
    TORN = 4
    RUINED = 5


class Bits(enum.IntFlag):
    LOW = 1
    HIGH = 2


class Suit(enum.Enum):
    CORAL = 1
    KELP = 2


class Rank(enum.IntEnum):
    ONE = 1
    TWO = 2


class Side(enum.StrEnum):
    LEFT = "left"
    RIGHT = "Right"


class Spot(NamedTuple):
    x: int
    y: int


@attrs.frozen
class Card:
    number: int = 0


@attrs.frozen
class Joker(Card):
    pass


@attrs.frozen
class Box(Generic[T]):
    content: T
    spares: tuple[T, ...] = ()


@attrs.frozen
class CardBox(Box[Card]):
    pass


@attrs.frozen
class Chain:
    rest: "Chain | None" = None


# Types with values of theirs. No two of these look alike on the wire.
DISTINCT = [
    (int, [0, -7, 2**53]),
    (bool, [True, False]),
    (None, [None]),
    (Wear, [Wear.WET, Wear.WET | Wear.STUCK, Wear.RUINED, ~Wear.WET, Wear(0)]),
    (Suit, list(Suit)),
    (Side, list(Side)),
    (Rank, list(Rank)),
    (Spot, [Spot(1, 2)]),
    (Card, [Card(3)]),
    (CardBox, [CardBox(Card(), (Card(1),))]),
    (Box[Suit], [Box(Suit.KELP)]),
    (Chain, [Chain(Chain(Chain()))]),
    (Literal["up", 0.5], ["up", 0.5]),
]
PLAIN = [
    *DISTINCT,
    (float, [0.1, -0.0, 1e-300, 3]),
    (str, ["", "1", "coral", "Left", "null", '珍珠 "\\ [{\n']),
    (NewType("Id", int), [4]),
    (Bits, [Bits(3), Bits(0)]),
    (Phrase, [Phrase("Hi.", "hi", {"a": 1, "b": "2"})]),
]
AWKWARD = [
    *PLAIN,
    (Card, [Joker(1)]),
    (Any, [1, (1, 2), Card(), Suit.KELP, "x"]),
    (int, [2**53 + 1, "1", 1.5, None]),
    (float, [float("inf"), 1e300]),
    (str, ["\ud800"]),
    (bytes, [b"x"]),
    (Bits, [Bits(9), Bits(8)]),
    (Box, [Box(Card())]),
]


def generated(dice, leaves, depth, hashable=False):
    """A type, and a function that draws its values."""
    if depth == 0 or dice.random() < 0.2:
        hint, values = dice.choice(leaves)
        return hint, lambda: dice.choice(values)
    kind = dice.choice(
        ["tuple", "pair", "frozenset", "union", "class"] + ["list", "set", "dict"] * (not hashable)
    )
    one, draw = generated(dice, leaves, depth - 1, hashable or kind in ("frozenset", "set", "dict"))
    other, draw_other = generated(dice, leaves, depth - 1, hashable)

    def some():
        return [draw() for _ in range(dice.randrange(3))]

    match kind:
        case "tuple":
            return dice.choice([tuple[one, ...], abc.Sequence[one]]), lambda: tuple(some())
        case "pair":
            return tuple[one, other], lambda: (draw(), draw_other())
        case "dict":
            return dict[one, other], lambda: {key: draw_other() for key in some()}
        case "class":
            fields = {
                "first": attrs.field(type=one or type(None)),
                "_second": attrs.field(type=other, kw_only=True),
            }
            cls = attrs.make_class("Made", fields, frozen=True, slots=dice.random() < 0.5)
            return cls, lambda: cls(draw(), second=draw_other())
        case "union":
            members = [(one, draw), (other, draw_other)]
            if leaves is PLAIN:
                members = [generated(dice, [leaf], 0) for leaf in dice.sample(DISTINCT, 3)]
            return Union[tuple(hint for hint, _ in members)], lambda: dice.choice(members)[1]()  # noqa: UP007
        case _:
            container = {"list": list, "set": set, "frozenset": frozenset}[kind]
            return container[one], lambda: container(some())


def holding(hint, value, **options):
    return attrs.make_class("Holder", {"part": attrs.field(type=hint, **options)}, frozen=True)(value)


@pytest.mark.parametrize("seed", range(4))
def test_a_class_with_any_usual_type_of_field_comes_back_equal(seed):
    dice = random.Random(seed)
    for count in range(100):
        hint, draw = generated(dice, PLAIN, 3)
        value = holding(hint, draw())
        assert loads(dumps(value), type(value)) == value
        assert from_data(to_data(value), type(value)) == value
        if count % 4 == 0:
            jsonschema.validate(loads(dumps(value), object), schema(type(value)))


@pytest.mark.parametrize("seed", range(4))
def test_an_awkward_class_comes_back_equal_or_is_refused(seed):
    dice, refused = random.Random(seed), 0
    for _ in range(200):
        hint, draw = generated(dice, AWKWARD, 3)
        value = holding(hint, draw())
        try:
            text = dumps(value)
        except InvalidInput:
            refused += 1
        else:
            assert loads(text, type(value)) == value
    assert 0 < refused < 150


def test_flags_and_keys_are_written_as_text():
    assert dumps([Wear.WET | Wear.STUCK, Wear(0)]) == '["wet|stuck", "none"]'
    assert dumps({1: 0, Suit.KELP: 0, Spot(1, 2): 0}) == '{"1": 0, "kelp": 0, "[1, 2]": 0}'
    assert loads('"Stuck | WET"', Wear) == Wear.WET | Wear.STUCK


@pytest.mark.parametrize(
    ("value", "why"),
    [
        (holding(str | Suit, Suit.KELP), 'part: <Suit.KELP: 2> would be read back as "kelp"'),
        (holding(tuple[int, ...], [1]), "part: [1] would be read back as (1,)"),
        (
            holding(Card, Joker()),
            'part.type: could not be read back: expected "card", not "joker"',
        ),
        (holding(int, 1, converter=lambda n: 2 * n), "part: 2 would be read back as 4"),
        ({"a": [Box(holding(object, (1,)))]}, "a[0].content.part: (1,) would be read back as [1]"),
        (Box(1, [2]), "spares: expected a tuple, not the list [2]"),
        ({1: "a", "1": "b"}, "two keys of a mapping would be written alike"),
        (king.Pick(0, "5"), 'expected a whole number, not "5"'),
        (Tick(True), "expected a whole number, not True"),
    ],
    ids=range(9),
)
def test_a_refusal_says_what_would_not_come_back(value, why):
    assert problems(dumps, value) == [why]


def test_the_order_of_a_union_counts_whichever_was_seen_first():
    assert loads('["kelp"]', list[str | Suit]) == ["kelp"]
    assert loads('["kelp"]', list[Suit | str]) == [Suit.KELP]


def test_a_converter_that_changes_nothing_twice_and_a_class_without_equality_are_written():
    @attrs.define(eq=False)
    class Node:
        tags: list[str] = attrs.field(converter=sorted)
        below: "Node | None" = None

    again = loads(dumps(Node("ba", Node("c"))), Node)
    assert (again.tags, again.below.tags) == (["a", "b"], ["c"])


def test_a_field_that_json_cannot_carry_may_be_left_out():
    cls = attrs.make_class("Holder", {"part": attrs.field(type=bytes, default=b"")})
    assert loads("{}", cls) == cls()
    assert problems(loads, '{"part": "x"}', cls) == [
        "part: <class 'bytes'> is not a type that JSON can carry"
    ]


def test_numpy_integers_are_written_and_read_as_ints():
    assert dumps({np.int8(1): [np.uint64(2), holding(int, np.int64(3))]}) == dumps({1: [2, holding(int, 3)]})
    read = from_data([np.int64(1)] * 4, tuple[int, float, Literal[1], int | str])
    assert [(type(number), number) for number in read] == [(int, 1)] * 4
    assert problems(from_data, np.True_, int)


def test_nothing_is_written_that_is_too_deep_to_read():
    nested = ["[{" * 99]
    for _ in range(63):
        nested = [nested]
    assert loads(dumps(nested), object) == nested
    loop = []
    loop += [loop, loop]
    for value in ([nested], loop, {"a": loop}):
        assert problems(dumps, value) == ["the document is nested deeper than the limit of 64"]


def test_what_is_too_large_in_ascii_is_written_in_utf_8_or_refused(monkeypatch):
    for module in (documents, parsing):
        monkeypatch.setattr(module, "MAX_DOCUMENT_BYTES", 1000)
    monkeypatch.setattr(documents, "MAX_JSON_KEYS", 100)
    assert dumps("珍" * 166).isascii()
    assert loads(dumps("珍" * 332), str) == "珍" * 332
    assert "larger than the limit" in problems(dumps, "珍" * 333)[0]


def test_nothing_is_written_that_has_too_many_parts_to_read(monkeypatch):
    monkeypatch.setattr(limits, "MAX_JSON_TABLES", 100)
    assert loads(dumps([[]] * 99), object) == [[]] * 99
    assert problems(dumps, [[]] * 100) == ["the document has more lists and tables than the limit of 100"]


def test_a_command_and_a_picture_are_text_wherever_text_may_stand():
    view = king.view(king.new(king.Config(), seed=1), 0)
    for text in (king.command(view, king.Pick(0, 1)), king.svg(view)):
        assert loads(dumps(Box(1, (holding(str, text),))), object)["spares"][0]["part"] == text
        assert from_data(text, str) == text
    assert king.Deck([king.Order(king.command(view, king.Pick(0, 1)), 5, ["Tea"])], [king.Ingredient("Tea")])


def test_a_pattern_that_is_too_deep_to_be_read_is_not_written():
    view = {}
    for _ in range(limits.MAX_NESTING):
        view = {"seats": view}
    assert problems(dumps, Expect(view=view)) == ["the document is nested deeper than the limit of 64"]
