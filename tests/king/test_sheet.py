"""Decks as spreadsheets."""

import csv
import io

import pytest
from hypothesis import example, given, settings

from bubblegames import InvalidInput, king, testing

KING = """\
kind,name,price,recipe,delivery,count,wants
order,Crème Tea,65,"Tea, 珍珠, 珍珠",yes,,
order,Plain,1000,Tea,,2,
ingredient,Tea,,,,3,
ingredient,珍珠,,,,,
customer,Ann,,,,,Tea
"""
DECK = king.Deck(
    [king.Order("Crème Tea", 65, ["Tea", "珍珠", "珍珠"], True), *[king.Order("Plain", 1000, ["Tea"])] * 2],
    [king.Ingredient("Tea", 3), king.Ingredient("珍珠")],
    [king.Customer("Ann", "Tea")],
)


def rewritten(change=lambda row: row, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(map(change, csv.reader(io.StringIO(KING))))
    return out.getvalue()


def test_a_deck_is_written_one_card_a_row_under_a_header():
    assert (DECK.to_csv(), king.Deck.from_csv(KING)) == (KING, DECK)


@pytest.mark.parametrize(
    "sheet",
    [
        KING.encode("utf-8-sig"),
        "\ufeff" + KING,
        KING.replace("\n", "\r"),
        rewritten(delimiter=";"),
        rewritten(delimiter="\t", quoting=csv.QUOTE_ALL),
        rewritten(lambda row: ["", *row[::-1], ""]),
        rewritten(lambda row: [f" {cell} " for cell in row]),
        "sep=;\nMy cards; version 2\n\n" + rewritten(delimiter=";").replace("\r\n", "\r\n;;;\r\n\r\n"),
        KING.replace("kind,name,price", "Type,Card Name,PRICE ($)").replace("order,", "Order,"),
        KING.replace("65", "$65").replace("yes", "TRUE").replace("1000", '"$1,000.00"'),
        KING.replace("65", '"65,00 €"').replace("Tea,,,,3", "Tea,-,,FALSE,3.0"),
        KING.replace("65", "6.50E+01"),
        KING.replace("Tea, 珍珠, 珍珠", "tea + 2 x 珍珠"),
        KING.replace("wants\n", "wants,Notes\n# Drinks\n").replace("yes,,", "yes,,,too dear?"),
        KING.replace("ingredient,Tea", KING.splitlines()[0] + "\ningredient,Tea"),
    ],
)
def test_a_sheet_as_people_save_it_gives_the_same_deck(sheet):
    assert king.Deck.from_csv(sheet) == DECK


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("65", "6.5", 'row 2, column price: expected a whole number, not "6.5"'),
        ("1000", "1.000", 'row 3, column price: "1.000" could be thousands or decimals; write 1000'),
        ("65", "", 'row 2, column price: a card of the kind "order" needs this'),
        ("65", "-5", "row 2, column price: must be a whole number from 0"),
        ("yes", "maybe", "row 2, column delivery: expected yes or no"),
        ("1000,Tea", "1000,Tae", 'row 3, column recipe: unknown ingredient "Tae"'),
        ("Tea,,,,3", "Tea,4,,,3", 'row 4, column price: a card of the kind "ingredient" has none'),
        ("Tea,,,,3", "Tea,,,,0", "row 4, column count: must be a whole number from 1"),
        ("customer,Ann", "customer,tea", 'row 6, column name: "tea" is already the name of row 4'),
        ("customer,", "custmer,", 'row 6, column kind: unknown kind "custmer"; did you mean "customer"'),
        ("delivery", "delivry", 'row 1: unknown column "delivry"; did you mean "delivery"'),
        ("wants", "Price", 'row 1: "price" and "Price" are both the column "price"'),
        (",,,,,Tea", ",,,,,Tea,Milk", 'row 6: "Milk" is under no heading'),
        ("kind,", "sort,", 'it needs the columns "kind" and "name"'),
        ('珍珠",yes', "珍珠,yes", "row 2: this is not valid CSV; is a quote left open?"),
        (",2,", ",2000,", "row 3: a deck has at most 2,000 cards"),
    ],
)
def test_a_fault_names_its_row_and_column(old, new, message):
    with pytest.raises(InvalidInput) as caught:
        king.Deck.from_csv(KING.replace(old, new), source="cards.csv")
    assert str(caught.value).startswith("cards.csv: ")
    assert message in str(caught.value)


def test_a_sheet_that_is_not_utf_8_says_how_to_save_it():
    with pytest.raises(InvalidInput, match="save the file as UTF-8"):
        king.Deck.from_csv(KING.encode("utf-16"))


@pytest.mark.parametrize("name", ["=A1", "Salt, Pepper", 'A "B"', "2 x Ice", "Ice x2", "-", "A+B", "#1"])
def test_any_name_can_stand_in_a_recipe(name):
    deck = king.Deck([king.Order(name, 5, [name, name]), king.Order("B", 5, [name])], [king.Ingredient(name)])
    assert king.Deck.from_csv(deck.to_csv()) == deck


@settings(max_examples=25)
@example(king.standard_deck())
@given(testing.king_decks(extended=True))
def test_any_deck_comes_back_from_its_sheet(deck):
    assert king.Deck.from_csv(deck.to_csv()) == deck


@pytest.mark.parametrize("cell", ['"""Tea"" Milk"', "Tea," * 20_000], ids=["quotes", "long"])
def test_a_recipe_that_cannot_be_read_says_what_was_expected(cell):
    with pytest.raises(InvalidInput, match="row 3, column recipe: expected names between commas"):
        king.Deck.from_csv(KING.replace("1000,Tea", f"1000,{cell}" if cell[0] == '"' else f'1000,"{cell}"'))


def test_a_hash_before_a_name_in_the_first_column_is_not_guessed_at():
    sheet = "name,kind,price,recipe\n# Drinks, hot\n{},order,5,Tea\nTea,ingredient"
    assert king.Deck.from_csv(sheet.format('\'"#1"')).orders == (king.Order("#1", 5, ["Tea"]),)
    with pytest.raises(InvalidInput, match='row 3: "#1" could start a comment or a card'):
        king.Deck.from_csv(sheet.format("#1"))
