"""Hypothesis strategies for Bubble King."""

from functools import cache

from hypothesis import strategies as st

from bubblegames import king

_INGREDIENTS = ("Ice", "Milk", "Pearls", "珍珠", "Crème", '</text><script>"a,b"')
# Enough for six players, or for three teams, and the display.
_ORDERS_FOR_ANY_TABLE = 15
_TABLES = ((2, False), (1, False), (3, False), (4, True), (4, False), (5, False), (6, True), (6, False))


def king_decks(*, extended: bool = True) -> st.SearchStrategy[king.Deck]:
    """Small custom decks that suit every variant and number of players.

    They have few Ingredients, so that the spots empty, customers leave, and random play gets drinks right.
    If `extended`, a recipe may accept any of a group of Ingredients.
    """
    return _decks(_ORDERS_FOR_ANY_TABLE, extended)


def king_configs(*, extended: bool = True) -> st.SearchStrategy[king.Config]:
    """Configs of every variant, with the built-in deck or one that may barely cover the deal.

    If `extended`, they also use `missing_cost` and groups of Ingredients, and some are as recommended.
    """
    return _configs(extended)


@cache
@st.composite
def _configs(draw: st.DrawFn, extended: bool) -> king.Config:
    players, teams = draw(st.sampled_from(_TABLES))
    if extended and draw(st.integers(0, 7)) == 7:
        return king.recommended(players=players, teams=teams)
    dealt = 3 + (3 * players // 2 if teams else 2 * players)
    return king.Config(
        players=players,
        teams=teams,
        picky=players > 1 and draw(st.booleans()),
        master=draw(st.booleans()),
        time_limit_ms=draw(st.none() | st.sampled_from((1, 1_000, 60_000))),
        orders_to_close=draw(st.none() | st.sampled_from((1, 2, 30))),
        min_ingredients=draw(st.sampled_from((0, 1, 2))),
        missing_cost=draw(st.sampled_from((0, 10))) if extended else 0,
        deck=draw(st.builds(king.standard_deck) | _decks(dealt, extended)),
    )


@st.composite
def _decks(draw: st.DrawFn, least_orders: int, extended: bool) -> king.Deck:
    counts = draw(st.lists(st.integers(1, 4), min_size=1, max_size=len(_INGREDIENTS)))
    names = st.sampled_from(_INGREDIENTS[: len(counts)])
    members = draw(st.lists(st.lists(names, min_size=1, max_size=3), max_size=2)) if extended else []
    groups = [king.Group(f"Any {index}", ingredients) for index, ingredients in enumerate(members)]
    entries = st.sampled_from([*_INGREDIENTS[: len(counts)], *(group.name for group in groups)])
    recipes = st.lists(entries, min_size=1, max_size=3)
    drinks = draw(st.lists(st.tuples(st.integers(0, 20), recipes), min_size=1, max_size=4))
    # Every third Order is a Delivery, as the teams' deal needs, and a few drinks repeat to keep draws cheap.
    orders = [
        king.Order(f"Drink {index}", 5 * fives, recipe, delivery=index % 3 == 2)
        for index in range(least_orders + draw(st.integers(0, 6)))
        for fives, recipe in [drinks[index % len(drinks)]]
    ]
    wishes = draw(st.lists(names, min_size=1, max_size=4))
    return king.Deck(
        orders,
        map(king.Ingredient, _INGREDIENTS, counts),
        [king.Customer(f"Customer {index}", wants) for index, wants in enumerate(wishes)],
        groups=groups,
    )
