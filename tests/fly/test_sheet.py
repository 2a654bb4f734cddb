"""Decks as spreadsheets, and the notation of their cells."""

import csv
import io

import attrs
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bubblegames import InvalidInput, fly, testing
from tests.refusals import problems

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
        "a\nitem,b",
        "'007",
        "'90s",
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
        ("None", []),
        ("damage 4 * 3 then grow + sink", [fly.Damage(4, times=3), fly.Grow(), fly.Sink()]),
        pytest.param("damage 1".ljust(50_000, "."), [fly.Damage(1)], id="longest"),
        ("damage 1 per pond ster hit points", [fly.Damage(1, per="pondster_hit_points")]),
        ("if timer = 2 () otherwise (grow)", [fly.If("timer", [], [fly.Grow()], at_least=2, at_most=2)]),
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
        ("damage 1 per missing HP", [fly.Damage(1, per="missing_hit_points")]),
        ("when lose hit points (grow)", [fly.When("lose_hp", [fly.Grow()])]),
        ("gain 2 HP all, hurt others 1 hit points", [fly.Gain(2, "all"), fly.Hurt(1, "others")]),
        ("draw, draw card, draw 2 cards", [fly.DrawCards(), fly.DrawCards(), fly.DrawCards(2)]),
        ("if hp > 2 (); otherwise (grow)", [fly.If("hit_points", [], [fly.Grow()], at_least=3)]),
        (
            "for each frog (hurt 1), each other frog (sink)",
            [fly.ForEach([fly.Hurt(1)]), fly.ForEach([fly.Sink()], "others")],
        ),
        (
            "if Pondster HP ≤ half (grow)",
            [fly.If("pondster_hit_points", [fly.Grow()], at_most="pondster_damage")],
        ),
        ("if hp = timer (grow)", [fly.If("hit_points", [fly.Grow()], at_least="timer", at_most="timer")]),
        ("flip a coin (grow) else (sink)", [fly.Roll([fly.Grow()], [fly.Sink()], sides=2, at_least=2)]),
        ("roll a die (damage 1 per roll)", [fly.Roll([fly.Damage(1, per="roll")])]),
        ("roll d20 > 17 (grow)", [fly.Roll([fly.Grow()], sides=20, at_least=18)]),
        ("once per game (would splash (less 1))", [fly.Would("splash", [fly.Once("game", [fly.Less(1)])])]),
        ("when lose hp by a hero (grow)", [fly.When("lose_hp", [fly.Grow()], by="hero")]),
        ("when lose hp by the Pondster (grow)", [fly.When("lose_hp", [fly.Grow()], by="pondster")]),
        ("for each other frogs (sink)", [fly.ForEach([fly.Sink()], "others")]),
        ("choose (grow); or (sink)", [fly.OneOf([[fly.Grow()], [fly.Sink()]])]),
        ("once each turn (grow)", [fly.Once("turn", [fly.Grow()])]),
        ("flip coin (grow)", [fly.Roll([fly.Grow()], sides=2, at_least=2)]),
        ("roll die (grow), roll a d8 (sink)", [fly.Roll([fly.Grow()]), fly.Roll([fly.Sink()], sides=8)]),
        ("when lose hp by an attack (grow)", [fly.When("lose_hp", [fly.Grow()], by="attack")]),
        ("gain 1 per hit points lost this turn", [fly.Gain(1, per="hp_lost_this_turn")]),
        ("would lose HP (drop 3, less 3)", [fly.Would("lose_hp", [fly.Drop(3), fly.Less(3)])]),
    ],
)
def test_a_cell_of_effects_reads_as_it_is_worded(cell, effects):
    assert pebble(cell).effects == tuple(effects)


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("damge 2", 'unknown effect "damge"; did you mean "damage"?'),
        ("shop damge 2", 'unknown effect "shop damge"; did you mean "shop damage"?'),
        ("damage", '"damage" needs an amount, as in "damage 2"'),
        ("shop damage 2.5", '"shop damage" needs an amount, as in "shop damage 2"'),
        ("shop damage 2 all", '"shop damage" takes no who, so leave out "all"'),
        ("2 when hit (grow)", '"when" takes no amount, so leave out 2'),
        ("damage 2 3", 'expected a comma at "3"'),
        ("damage 1 2 3 4 5 6 7 8 9 10", 'expected a comma at "2 3 4 5 6 7 8 9"'),
        ("damage 2 x", "expected a whole number at the end"),
        ("damage 2 per", "expected the name of a count at the end"),
        ("when hit by", "expected the name of a cause at the end"),
        ("once a", "expected the name of a period at the end"),
        ("if 3", 'expected the name of a count at "3"'),
        ("2 (", 'expected the name of an effect at "("'),
        ("when (strike 2)", 'expected the name of a moment at "( strike 2 )"'),
        ("if timer (grow)", 'expected a comparison such as "<= 3" at "( grow )"'),
        ("if timer <= 2 and <= 4 (grow)", '"<= 4" is a second limit on the same side; keep one of them'),
        ("if timer > 2 and = 4 (grow)", '"= 4" is a second limit on the same side; keep one of them'),
        ("damage 2 hp", 'expected a comma at "hp"'),
        ("hurt all 2 others", 'expected a comma at "others"'),
        ("if timer <= 3 damage 7", 'expected "(" at "damage 7"'),
        ("when turn start (strike 2", 'expected a comma or ")" at the end'),
        ("when hit (strike 2 3)", 'expected a comma or ")" at "3 )"'),
        ("when hit (" * 5, 'expected a comma or ")" at the end'),
        ("when hit (" * 6, "the brackets go too deep"),
        ("if timer = 1 () else (" * 6, "the brackets go too deep"),
        pytest.param("if timer = 1 (" * 500, "the brackets go too deep", id="deep"),
        pytest.param(
            "damage 1".ljust(50_001, "."), "a cell of effects has at most 50,000 characters", id="long"
        ),
    ],
)
def test_a_bad_cell_of_effects_says_what_was_expected(cell, message):
    assert problems(pebble, cell) == [f"row 2, column effects: {message}"]


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("damage 0", "from 1 to 1000"),
        ("when teatime (strike 2)", 'unknown moment "teatime"'),
        ("if tea (grow)", 'unknown count "tea"'),
        ("damage 1 per one two three four", 'unknown count "one two three"'),
    ],
)
def test_a_wrong_word_or_number_in_a_cell_is_named(cell, message):
    [problem] = problems(pebble, cell)
    assert problem.startswith("row 2, column effects: ")
    assert message in problem


@pytest.mark.parametrize(
    "cell",
    [
        "choose (damage 3) or (heal 2)",
        "may (hurt 2, damage 5)",
        "may (damage 3) or (heal 2)",
        "damage 4 x2, sink others, hurt 1 all per bought items",
        "if hit points >= 2 and <= 3 (damage 7, lift) else (damage 3)",
        "if timer <= 3 (grow 1), when others turn end (gain 2), would lose hp (less 1)",
        "for each frog (if items < frogs (roll 6 >= 5 (hurt 2))), when hit by item (once a turn (grow 1))",
    ],
)
def test_effects_are_written_as_a_designer_would_type_them(cell):
    sheet = fly.Deck.from_csv(FLY.format(effects=cell, depth="deep")).to_csv()
    assert next(csv.DictReader(io.StringIO(sheet.lstrip("\ufeff"))))["effects"] == cell


WORDS = "damage|shop|sink|hurt|less|drop|if|else|when|would|all|per|x|timer|lose hp|and|<=|>|(|)|,|.|0|3|٣"


@settings(max_examples=120)
@given(st.lists(st.sampled_from(WORDS.split("|")), max_size=9).map(" ".join) | st.text(max_size=12))
def test_any_cell_of_effects_is_refused_or_is_written_back_the_same(cell):
    try:
        deck = fly.Deck.from_csv(FLY.format(effects=cell, depth="deep"))
    except InvalidInput:
        return
    assert fly.Deck.from_csv(deck.to_csv()) == deck


def test_a_fault_names_the_file_only_if_it_is_given():
    sheet = FLY.format(effects="damage", depth="deep")
    for named, start in (({}, "row 2"), ({"source": "pond.csv"}, "pond.csv: row 2")):
        with pytest.raises(InvalidInput, match=f"^{start}"):
            fly.Deck.from_csv(sheet, **named)
