"""Decks and configs."""

import pickle
from collections import Counter
from importlib.resources import files

import attrs
import pytest

from bubblegames import dumps, king, loads, loads_toml
from bubblegames.king import Config, Customer, Deck, Ingredient, Order
from tests.king.tables import config, deck, held, play, seen
from tests.refusals import problems

ICE = [Ingredient("Ice", 3)]
SLUSH = [Order("Slush", 10, ["Ice"])]


def test_k1_the_standard_deck_has_the_printed_counts_and_drinks():
    cards = king.standard_deck()
    assert (len(cards.orders), sum(kind.count for kind in cards.ingredients), len(cards.customers)) == (
        30,
        105,
        4,
    )
    assert cards.orders[:3] == (
        Order("Bubble Tea", 55, ["Black Tea", "Milk", "Pearls", "Ice"]),
        Order("Plum Green Tea", 35, ["Plum", "Green Tea", "Ice"]),
        Order("Winter Melon Tea with Pearls", 50, ["Winter Melon", "Pearls", "Ice"]),
    )
    assert Config().deck == cards


def test_k1_the_standard_deck_can_make_all_its_drinks_at_once():
    cards = king.standard_deck()
    needed = Counter(card for order in cards.orders for card in order.recipe)
    assert needed <= Counter({kind.name: kind.count for kind in cards.ingredients})
    assert all(order.price % 5 == 0 and order.price > 5 * len(order.recipe) for order in cards.orders)
    assert sum(order.delivery for order in cards.orders) == 10
    assert (
        len({order.name for order in cards.orders})
        == len({tuple(sorted(o.recipe)) for o in cards.orders})
        == 30
    )


def test_k1_a_copy_of_the_deck_as_people_type_it_loads_equal():
    clean = files("bubblegames.king").joinpath("deck.toml").read_text(encoding="utf-8")
    messy = clean.replace('"Ice"]', '" ICE "]').replace('wants = "Lemon"', 'Wants = "lemon"')
    messy = messy.replace('name = "Bubble Tea"', 'name = " Bubble  Tea"').replace("\n", "\r\n")
    assert loads_toml(messy.encode("utf-8-sig"), Deck) == king.standard_deck()


def test_copies_of_an_order_share_a_spelling_and_keep_their_own_numbers():
    cards = Deck([*SLUSH, Order("SLUSH", 0, ("ice",), True)], ICE, [Customer("Kid", "ICE")])
    assert cards.orders[1] == Order("Slush", 0, ["Ice"], True)
    assert cards.customers == (Customer("Kid", "Ice"),)


def test_a_deck_lists_every_fault_with_the_nearest_name():
    orders = [Order(" ", -5, []), Order("Tea", 1_000_001, ["Ice", "Perls"])]
    ingredients = [Ingredient("Ice", 0), Ingredient("Pearls", 2001), Ingredient("ice"), Ingredient("")]
    assert problems(Deck, orders, ingredients, [Customer("PEARLS", "Pearl")]) == [
        "orders[0].name: a name cannot be blank",
        "orders[0].price: must be a whole number from 0 to 1000000, not -5",
        "orders[0].recipe: a recipe needs at least one Ingredient",
        "orders[1].price: must be a whole number from 0 to 1000000, not 1000001",
        'ingredients[2].name: "ice" is already the name of ingredients[0]',
        "ingredients[3].name: a name cannot be blank",
        'customers[0].name: "PEARLS" is already the name of ingredients[1]',
        "ingredients[0].count: must be a whole number from 1 to 2000, not 0",
        "ingredients[1].count: must be a whole number from 1 to 2000, not 2001",
        'orders[1].recipe[1]: unknown ingredient "Perls"; did you mean "Pearls"?',
        'customers[0].wants: unknown ingredient "Pearl"; did you mean "Pearls"?',
    ]


def test_a_deck_checks_types_and_then_the_fields_that_are_sound():
    assert problems(Deck, [Order("Slush", 1.5, "Ice")], [Ingredient("Ice", 0)], "Kid") == [
        "orders[0].price: expected a whole number, not 1.5",
        'orders[0].recipe: expected a list, not "Ice"',
        'customers: expected a list, not "Kid"',
        "ingredients[0].count: must be a whole number from 1 to 2000, not 0",
    ]
    assert problems(Deck, [], None) == [
        "ingredients: expected a list, not None",
        "orders: a deck needs Orders",
    ]


def test_a_deck_does_not_look_further_at_ingredients_of_the_wrong_type():
    assert problems(Deck, SLUSH, ["Ice"]) == ['ingredients[0]: expected an Ingredient, not "Ice"']


@pytest.mark.parametrize(
    ("field", "options"),
    [
        ("teams", {"teams": "yes", "players": 3}),
        ("picky", {"picky": "yes", "players": 1}),
        ("players", {"players": True, "picky": True}),
        ("players", {"players": "2"}),
        ("picky", {"picky": "yes", "deck": Deck(SLUSH * 7, ICE)}),
        ("teams", {"teams": "yes", "players": 4, "deck": Deck(SLUSH * 11, ICE)}),
    ],
)
def test_an_option_of_the_wrong_type_is_one_fault_and_not_several(field, options):
    assert [problem.partition(":")[0] for problem in problems(Config, **options)] == [field]


def test_a_deck_has_at_most_2000_cards_and_a_recipe_20():
    kid = [Customer("Kid", "Ice")]
    assert Deck([Order("Slush", 10, ["Ice"] * 20)], [Ingredient("Ice", 1997), Ingredient("Tea")], kid)
    too_many = [Ingredient("Ice", 1998), Ingredient("Tea")]
    assert problems(Deck, SLUSH, too_many, kid) == ["the deck has 2,001 cards; the limit is 2,000"]
    assert problems(Deck, [Order("Slush", 10, ["Ice"] * 21)], ICE) == [
        "orders[0].recipe: has 21 entries; the limit is 20"
    ]


def test_only_the_first_twenty_typos_get_a_suggestion():
    found = problems(Deck, [Order("Slush", 10, ["Ic"])] * 21, ICE)
    assert found[19:] == [
        'orders[19].recipe[0]: unknown ingredient "Ic"; did you mean "Ice"?',
        'orders[20].recipe[0]: unknown ingredient "Ic"',
    ]


@pytest.mark.parametrize("name", ["珍珠奶茶", "a,b", '"', "</text><script>"])
def test_separators_in_names_survive_a_save(name):
    cards = Deck([Order(name, 10, [name])] * 7, [Ingredient(name, 2)])
    state = play(king.new(Config(deck=cards), seed=0), king.Pick(0, 0))
    assert held(loads(dumps(state), king.State), 0) == [name, None]


def test_a_config_lists_every_fault():
    assert problems(Config, players=7, time_limit_ms=0, orders_to_close=0, min_ingredients=-1) == [
        "players: must be a whole number from 1 to 6, not 7",
        "time_limit_ms: must be a whole number from 1 to 86400000, not 0",
        "orders_to_close: must be a whole number from 1 to 2000, not 0",
        "min_ingredients: must be a whole number from 0 to 2000, not -1",
    ]
    assert problems(Config, players="2", teams=True, picky=1, deck="standard") == [
        'players: expected a whole number, not "2"',
        "picky: expected true or false, not 1",
        'deck: expected a Deck, not "standard"',
    ]


@pytest.mark.parametrize("players", [1, 2, 3, 5])
def test_k11_teams_need_four_or_six_players(players):
    assert problems(config, players=players, teams=True) == [
        f"teams: teams need 4 or 6 players, not {players}"
    ]


def test_k12_picky_customers_need_opponents_and_customer_cards():
    assert problems(config, players=1, picky=True) == [
        "picky: Picky Customers need an opponent to be sent to"
    ]
    assert problems(Config, picky=True, deck=Deck(SLUSH * 7, ICE)) == [
        "deck.customers: the Picky Customers variant needs at least one customer"
    ]


def test_k2_a_deck_that_would_not_last_through_the_deal_is_refused():
    assert seen(king.new(config(9, players=3), seed=0)).deck_size == 0
    assert problems(config, 8, players=3) == [
        "deck.orders: the deal needs 9 Orders, with the display's, but the deck has 8"
    ]


def test_k11_a_deck_for_teams_needs_both_kinds_of_order():
    to_go = [Order("To Go", 10, ["Ice"], True)]
    assert problems(Config, players=4, teams=True, deck=Deck(SLUSH * 7 + to_go, ICE)) == [
        "deck.orders: the deal needs 9 Orders, with the display's, but the deck has 8",
        "deck.orders: the deal needs 2 Delivery Orders, one a team, but the deck has 1",
    ]
    assert problems(Config, players=4, teams=True, deck=Deck(SLUSH * 3 + to_go * 6, ICE)) == [
        "deck.orders: the deal needs 4 regular Orders, two a team, but the deck has 3"
    ]
    assert Config(deck=Deck(to_go * 7, ICE))


def test_a_config_can_be_evolved_pickled_and_saved():
    game = attrs.evolve(config(players=1), players=3)
    assert king.new(game, seed=0).time_left_ms is None
    for copy in (pickle.loads(pickle.dumps(game)), loads(dumps(game), Config)):
        assert (copy, hash(copy)) == (game, hash(game))
        assert king.new(copy, seed=4) == king.new(game, seed=4)


def test_a_repr_names_the_standard_deck_and_spells_out_any_other():
    assert repr(Config()).endswith("min_ingredients=0, deck=standard_deck())")
    assert repr(config()).endswith(f"deck={deck()!r})")


def test_the_spec_describes_the_game():
    assert (king.spec.name, king.spec.rules) == ("king", 1)
    assert (king.spec.players(config(players=5)), king.spec.real_time(config())) == (5, True)


@pytest.mark.parametrize("pasted", ["Cat’s Milk", "\ufeffcat's\u00a0mi\u00adlk\u200b", "Cat's Milk\u200e"])
def test_a_name_matches_however_it_was_pasted(pasted):
    cards = king.Deck(
        [king.Order("Cat's Milk", 10, [pasted, "Any"])] * 7,
        [king.Ingredient("Cat's Milk", 4)],
        [king.Customer("Tom", pasted)],
        groups=[king.Group("Any", [pasted])],
    )
    assert {cards.orders[0].recipe[0], cards.customers[0].wants, *cards.groups[0].ingredients} == {
        "Cat's Milk"
    }
    assert king.score_order(cards.orders[0], [pasted] * 2, groups=cards.groups) == 10
    state = king.new(Config(deck=cards), seed=0, setup=king.Setup(orders=[[pasted]], hands=[[pasted]]))
    assert king.view(state, 0).seats[0].hands[0].card == "Cat's Milk"


def test_two_ingredients_that_differ_only_invisibly_stay_two():
    milks = ["Milk", "Milk\u200b"]
    cards = king.Deck([king.Order("Both", 30, milks)] * 7, [king.Ingredient(name, 2) for name in milks])
    assert cards.orders[0].recipe == tuple(milks)
    assert [king.score_order(cards.orders[0], used) for used in (milks, ["Milk"] * 2)] == [30, 0]
    setup = king.Setup(orders=[[king.DrinkSetup("Both", milks[::-1])]])
    state = king.new(Config(deck=cards, orders_to_close=1), seed=0, setup=setup)
    assert king.spec.scores(king.view(loads(dumps(state), king.State), 0)) == (30, 0)


def test_k16_an_order_from_a_deck_is_scored_with_that_decks_groups():
    group, order = king.Group("Any Tea", ["Black Tea"]), king.Order("Strong Tea", 30, ["Any Tea"])
    cards = king.Deck([order], [king.Ingredient("Black Tea")], groups=[group])
    assert king.score_order(cards.orders[0], ["Black Tea"]) == 30
    assert cards.orders[0] == order
