"""Decks as spreadsheets, and the notation of their cells."""

import csv
import io

import attrs
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bubblegames import InvalidInput, fly, testing

FLY = """\
kind,name,depth,effects,hp,copies
item,Pebble,{depth},"{effects}",,4
event,Sun,,shrink,,
attack,Nip,deep,hurt 1,,
pondster,Newt,,,5,
"""


def pebble(effects="damage 1", depth="deep"):
    return fly.Deck.from_csv(FLY.format(effects=effects, depth=depth)).items[0]


@pytest.mark.parametrize(
    "text",
    [
        "=1+1",
        "+SUM(A1)",
        "-",
        "@me",
        "'=1",
        "''",
        "'Tis",
        '\'"a"',
        "\t=1",
        "a\r\nb",
        " a",
        "a\x00\x1b",
        "a\nb",
    ],
)
def test_text_stays_text_and_comes_back_unchanged(text):
    deck = fly.standard_deck()
    deck = attrs.evolve(deck, pondsters=[fly.Pondster(text, 5, text=text)])
    cells = [cell for row in csv.reader(io.StringIO(deck.to_csv())) for cell in row]
    assert not any(cell.lstrip().startswith(("=", "+", "-", "@")) for cell in cells)
    assert fly.Deck.from_csv(deck.to_csv()) == deck


@settings(max_examples=25)
@example(fly.standard_deck())
@given(testing.fly_decks(extended=True))
def test_any_deck_comes_back_from_its_sheet(deck):
    assert fly.Deck.from_csv(deck.to_csv()) == deck


@pytest.mark.parametrize(
    ("cell", "depth"), [("3", "surface"), ("2.0", "shallow"), ("1 line", "deep"), ("DEEP", "deep")]
)
def test_a_depth_may_be_its_number_of_lines(cell, depth):
    assert pebble(depth=cell).depth == depth


@pytest.mark.parametrize(
    ("cell", "effects"),
    [
        ("", []),
        ("No effect.", []),
        ("damage 4 x3", [fly.Damage(4, times=3)]),
        ("2 damage and 5 Shop Damage.", [fly.Damage(2), fly.ShopDamage(5)]),
        (
            "shop_damage: 1 per bought items\nsink others",
            [fly.ShopDamage(1, per="bought_items"), fly.Sink("others")],
        ),
        ("hurt 2 weakest; grow", [fly.Hurt(2, "weakest"), fly.Grow()]),
        (
            "if hit points ≤ 3 (damage 7) else (damage 3)",
            [fly.If("hit_points", at_most=3, then=[fly.Damage(7)], otherwise=[fly.Damage(3)])],
        ),
        ("if timer > 1 and < 5 (grow)", [fly.If("timer", at_least=2, at_most=4, then=[fly.Grow()])]),
        ("when others splash (gain 2)", [fly.When("splash", [fly.Gain(2)], "others")]),
        ("would lose HP (drop 3, less 3)", [fly.Would("lose_hp", [fly.Drop(3), fly.Less(3)])]),
    ],
)
def test_a_cell_of_effects_reads_as_it_is_worded(cell, effects):
    assert pebble(cell).effects == tuple(effects)


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("damge 2", 'unknown effect "damge"; did you mean "damage"'),
        ("damage", 'needs an amount, as in "damage 2"'),
        ("damage 2.5", "needs an amount"),
        ("damage 2 all", 'takes no who, so leave out "all"'),
        ("damage 2 3", "expected a comma"),
        ("damage 0", "from 1 to 1000"),
        ("if timer <= 3 damage 7", 'expected "("'),
        ("when turn start (strike 2", 'expected a comma or ")" at the end'),
        ("when teatime (strike 2)", "unknown moment"),
        ("if timer = 1 (" * 500, "too deep"),
    ],
)
def test_a_bad_cell_of_effects_says_what_was_expected(cell, message):
    with pytest.raises(InvalidInput, match=r"^row 2, column effects: ") as caught:
        pebble(cell)
    assert message in str(caught.value)


WORDS = "damage|shop|sink|hurt|less|drop|if|else|when|would|all|per|x|timer|lose hp|and|<=|>|(|)|,|.|0|3|٣"


@settings(max_examples=300)
@given(st.lists(st.sampled_from(WORDS.split("|")), max_size=9).map(" ".join) | st.text(max_size=12))
def test_any_cell_of_effects_is_refused_or_is_written_back_the_same(cell):
    try:
        deck = fly.Deck.from_csv(FLY.format(effects=cell, depth="deep"))
    except InvalidInput:
        return
    assert fly.Deck.from_csv(deck.to_csv()) == deck
