"""How a spreadsheet's cell lists a recipe."""

import pytest

from bubblegames import king
from tests.refusals import problems


def deck_with(cell):
    quoted = cell.replace('"', '""')
    return king.Deck.from_csv(f'kind,name,price,recipe\norder,Slush,5,"{quoted}"\ningredient,Ice,,\n')


@pytest.mark.parametrize("cell", ["3 x Ice", "Ice x3", "Ice × 2, Ice"])
def test_a_count_may_stand_before_or_after_its_ingredient(cell):
    assert deck_with(cell).orders[0].recipe == ("Ice",) * 3


def test_a_spare_separator_names_nothing():
    assert deck_with("Ice,, ;Ice,").orders[0].recipe == ("Ice", "Ice")


def test_a_fault_shows_the_cell_from_where_it_cannot_be_read():
    assert problems(deck_with, 'Ice,"Milk') == [
        'row 2, column recipe: expected names between commas, not ""Milk"'
    ]


def test_a_cell_has_at_most_50000_characters():
    longest = "Ice,".ljust(49_997) + "Ice"
    assert deck_with(longest).orders[0].recipe == ("Ice", "Ice")
    assert "expected names between commas" in problems(deck_with, longest + ",")[0]
