"""The cards, and the deck that lists them (K1)."""

from collections.abc import Iterable
from functools import cache
from typing import Final

import attrs
from attrs import frozen

from bubblegames._core.checks.card_names import CardNames
from bubblegames._core.checks.faults import Faults
from bubblegames._core.files.documents import loads_toml
from bubblegames._core.files.marks import at_most, self_checked, typed_by_people, untagged
from bubblegames._core.files.sheets.decks import deck_from_csv, deck_to_csv
from bubblegames._core.limits import MAX_CARDS
from bubblegames._core.text.names import fold, tidy
from bubblegames._core.text.quoting import shown
from bubblegames._core.values import as_tuple, lenient
from bubblegames.king._sheet import NOTATIONS

MAX_PRICE: Final = 1_000_000
MAX_RECIPE: Final = 20
MAX_GROUP: Final = 100


def tidy_names(names: Iterable[str]) -> tuple[str, ...]:
    listed = as_tuple(names)
    return tuple(map(tidy, listed)) if type(listed) is tuple else listed


@untagged
@frozen(field_transformer=lenient)
class Order:
    """An Order card. `recipe` names an Ingredient, or a `Group` of them, once for each card that it needs."""

    name: str = attrs.field(converter=tidy)
    price: int
    recipe: tuple[str, ...] = attrs.field(converter=tidy_names, metadata=at_most(MAX_RECIPE))
    delivery: bool = False
    # Its deck's groups, so that it can be scored by itself.
    _groups: "tuple[Group, ...]" = attrs.field(default=(), init=False, eq=False, repr=False)


@untagged
@frozen(field_transformer=lenient)
class Ingredient:
    """A kind of Ingredient, and how many cards of it a deck has."""

    name: str = attrs.field(converter=tidy)
    count: int = 1


@untagged
@frozen(field_transformer=lenient)
class Customer:
    """A Picky Customer card, and the Ingredient that it `wants` (K12)."""

    name: str = attrs.field(converter=tidy)
    wants: str = attrs.field(converter=tidy)


@untagged
@frozen(field_transformer=lenient)
class Group:
    """A name, such as "Any Tea", by which a recipe accepts any one of these `ingredients` (K16)."""

    name: str = attrs.field(converter=tidy)
    ingredients: tuple[str, ...] = attrs.field(converter=tidy_names, metadata=at_most(MAX_GROUP))


def _groups(groups: Iterable[Group]) -> tuple[Group, ...]:
    return as_tuple(groups)


def _orders(cards: Iterable[Order]) -> tuple[Order, ...]:
    return as_tuple(cards)


def _ingredients(cards: Iterable[Ingredient]) -> tuple[Ingredient, ...]:
    return as_tuple(cards)


def _customers(cards: Iterable[Customer]) -> tuple[Customer, ...]:
    return as_tuple(cards)


@typed_by_people
@self_checked
@frozen(cache_hash=True, field_transformer=lenient)
class Deck:
    """Every card of a game. An Order's id is its index in `orders`.

    Raises `InvalidInput` with every fault. Recipes and customers may spell an Ingredient in any letter
    case; the deck respells them as `ingredients` does.
    """

    orders: tuple[Order, ...] = attrs.field(converter=_orders, metadata=at_most(MAX_CARDS))
    ingredients: tuple[Ingredient, ...] = attrs.field(converter=_ingredients, metadata=at_most(MAX_CARDS))
    customers: tuple[Customer, ...] = attrs.field(
        default=(), converter=_customers, metadata=at_most(MAX_CARDS)
    )
    groups: tuple[Group, ...] = attrs.field(
        default=(), converter=_groups, kw_only=True, metadata=at_most(MAX_GROUP)
    )

    @classmethod
    def from_csv(cls, data: str | bytes, *, source: str = "") -> "Deck":
        """The deck in a spreadsheet: one card a row, under a header row. A fault names its row and column."""
        return deck_from_csv(cls, data, NOTATIONS, source)

    def to_csv(self) -> str:
        """The deck as a spreadsheet, which `from_csv` reads back."""
        return deck_to_csv(self, NOTATIONS)

    def __attrs_post_init__(self) -> None:
        faults = Faults()
        faults.types(self, Deck)
        orders = self.orders if faults.sound("orders") else None
        ingredients = self.ingredients if faults.sound("ingredients") else None
        customers = self.customers if faults.sound("customers") else ()
        groups = self.groups if faults.sound("groups") else ()
        if orders is not None:
            _check_orders(orders, faults)
        if ingredients is not None:
            _check_names(faults, ingredients=ingredients, customers=customers, groups=groups)
            _check_counts(ingredients, len(orders or ()) + len(customers), faults)
            names = [kind.name for kind in ingredients]
            known = CardNames("ingredient", names, faults)
            entries = CardNames("ingredient", names + [g.name for g in groups], faults) if groups else known
            object.__setattr__(self, "orders", _respelled_orders(orders or (), entries))
            object.__setattr__(self, "customers", _respelled_customers(customers, known))
            object.__setattr__(self, "groups", _respelled_groups(groups, known, faults))
            for order in self.orders:
                object.__setattr__(order, "_groups", self.groups)
        faults.raise_any()


def _check_orders(orders: tuple[Order, ...], faults: Faults) -> None:
    if not orders:
        faults.add("orders", "a deck needs Orders")
    for index, order in enumerate(orders):
        faults.name(f"orders[{index}].name", order.name)
        faults.between(f"orders[{index}].price", order.price, 0, MAX_PRICE)
        if not order.recipe:
            faults.add(f"orders[{index}].recipe", "a recipe needs at least one Ingredient")


def _check_names(faults: Faults, **lists: tuple[Ingredient | Customer | Group, ...]) -> None:
    """A card on a spot, or an entry of a recipe, is known by its name alone, so no two may share one."""
    first_use: dict[str, str] = {}
    for field, cards in lists.items():
        for index, card in enumerate(cards):
            path = f"{field}[{index}]"
            faults.name(f"{path}.name", card.name)
            if (first := first_use.setdefault(fold(card.name), path)) != path:
                faults.add(f"{path}.name", f"{shown(card.name)} is already the name of {first}")


def _check_counts(ingredients: tuple[Ingredient, ...], other_cards: int, faults: Faults) -> None:
    total = other_cards
    for index, kind in enumerate(ingredients):
        if faults.between(f"ingredients[{index}].count", kind.count, 1, MAX_CARDS):
            total += kind.count
    if total > MAX_CARDS:
        faults.add("", f"the deck has {total:,} cards; the limit is {MAX_CARDS:,}")


def _respelled_orders(orders: tuple[Order, ...], known: CardNames) -> tuple[Order, ...]:
    # Copies of an Order are found by name, so they share the first one's spelling.
    names: dict[str, str] = {}
    return tuple(
        Order(
            names.setdefault(fold(order.name), order.name),
            order.price,
            [known.find(f"orders[{index}].recipe[{at}]", name) for at, name in enumerate(order.recipe)],
            order.delivery,
        )
        for index, order in enumerate(orders)
    )


def _respelled_customers(customers: tuple[Customer, ...], known: CardNames) -> tuple[Customer, ...]:
    return tuple(
        Customer(customer.name, known.find(f"customers[{index}].wants", customer.wants))
        for index, customer in enumerate(customers)
    )


def _respelled_groups(groups: tuple[Group, ...], known: CardNames, faults: Faults) -> tuple[Group, ...]:
    respelled = []
    for index, group in enumerate(groups):
        path = f"groups[{index}].ingredients"
        if not group.ingredients:
            faults.add(path, "a group needs at least one Ingredient")
        members = [known.find(f"{path}[{at}]", name) for at, name in enumerate(group.ingredients)]
        respelled.append(Group(group.name, [*dict.fromkeys(members)]))
    return tuple(respelled)


@cache
def standard_deck() -> Deck:
    """The built-in deck: 30 Orders, 105 Ingredients and 4 Picky Customers, of this library's own design."""
    from importlib.resources import files

    return loads_toml(files("bubblegames.king").joinpath("deck.toml").read_bytes(), Deck)
