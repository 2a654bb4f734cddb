"""The cards, and the deck that lists them (K1)."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, Final, Generic, TypeVar

import attrs

from bubblegames._core.checks.card_names import CardNames
from bubblegames._core.checks.faults import Faults
from bubblegames._core.files.documents import loads_toml
from bubblegames._core.files.marks import at_most, self_checked, typed_by_people
from bubblegames._core.files.sheets.decks import deck_from_csv, deck_to_csv
from bubblegames._core.limits import MAX_CARDS
from bubblegames._core.text.names import fold, tidy
from bubblegames._core.text.quoting import shown
from bubblegames._core.values import Listed, as_tuple, lenient
from bubblegames.king._sheet import NOTATIONS

MAX_PRICE: Final = 1_000_000
MAX_RECIPE: Final = 20
MAX_GROUP: Final = 100


T = TypeVar("T")


class Tidied(Generic[T]):
    """`Listed`, with the names in it tidied at any depth."""

    def __init__(self, items: Iterable[T]) -> None: ...

    def __class_getitem__(cls, _item: object) -> Callable[[Any], object]:
        return _tidied


def _tidied(given: Any) -> object:
    return tuple(map(_tidied, listed)) if type(listed := as_tuple(given)) is tuple else tidy(given)


@attrs.frozen(field_transformer=lenient)
class Order:
    """An Order card. `recipe` names an Ingredient, or a `Group` of them, once for each card that it needs."""

    name: str = attrs.field(converter=tidy)
    price: int
    recipe: tuple[str, ...] = attrs.field(converter=Tidied[str], metadata=at_most(MAX_RECIPE))
    delivery: bool = False
    # Its deck's groups, so that it can be scored by itself.
    _groups: "tuple[Group, ...]" = attrs.field(default=(), init=False, eq=False, repr=False)


@attrs.frozen(field_transformer=lenient)
class Ingredient:
    """A kind of Ingredient, and how many cards of it a deck has."""

    name: str = attrs.field(converter=tidy)
    count: int = 1


@attrs.frozen(field_transformer=lenient)
class Customer:
    """A Picky Customer card, and the Ingredient that it `wants` (K12)."""

    name: str = attrs.field(converter=tidy)
    wants: str = attrs.field(converter=tidy)


@attrs.frozen(field_transformer=lenient)
class Group:
    """A name, such as "Any Tea", by which a recipe accepts any one of these `ingredients` (K16)."""

    name: str = attrs.field(converter=tidy)
    ingredients: tuple[str, ...] = attrs.field(converter=Tidied[str], metadata=at_most(MAX_GROUP))


@typed_by_people
@self_checked
@attrs.frozen(cache_hash=True, field_transformer=lenient)
class Deck:
    """Every card of a game. An Order's id is its index in `orders`.

    Raises `InvalidInput` with every fault. Recipes and customers may spell an Ingredient in any letter
    case; the deck respells them as `ingredients` does.
    """

    orders: tuple[Order, ...] = attrs.field(converter=Listed[Order], metadata=at_most(MAX_CARDS))
    ingredients: tuple[Ingredient, ...] = attrs.field(
        converter=Listed[Ingredient], metadata=at_most(MAX_CARDS)
    )
    customers: tuple[Customer, ...] = attrs.field(
        default=(), converter=Listed[Customer], metadata=at_most(MAX_CARDS)
    )
    groups: tuple[Group, ...] = attrs.field(
        default=(), converter=Listed[Group], kw_only=True, metadata=at_most(MAX_GROUP)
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
        for field in ("orders", "customers", "groups"):
            if not faults.sound(field):  # It has been reported; without it, the others can still be checked.
                object.__setattr__(self, field, ())
        self._check_orders(faults)
        if faults.sound("ingredients"):
            self._check_names(faults)
            self._check_counts(faults)
            self._respell(faults)
        faults.raise_any()

    def _check_orders(self, faults: Faults) -> None:
        if faults.sound("orders") and not self.orders:
            faults.add("orders", "a deck needs Orders")
        for index, order in enumerate(self.orders):
            faults.name(f"orders[{index}].name", order.name)
            faults.between(f"orders[{index}].price", order.price, 0, MAX_PRICE)
            if not order.recipe:
                faults.add(f"orders[{index}].recipe", "a recipe needs at least one Ingredient")

    def _check_names(self, faults: Faults) -> None:
        """A card on a spot, or an entry of a recipe, is known by its name alone, so no two may share one."""
        first_use: dict[str, str] = {}
        for field in ("ingredients", "customers", "groups"):
            for index, card in enumerate(getattr(self, field)):
                path = f"{field}[{index}]"
                faults.name(f"{path}.name", card.name)
                if (first := first_use.setdefault(fold(card.name), path)) != path:
                    faults.add(f"{path}.name", f"{shown(card.name)} is already the name of {first}")

    def _check_counts(self, faults: Faults) -> None:
        total = len(self.orders) + len(self.customers)
        for index, kind in enumerate(self.ingredients):
            if faults.between(f"ingredients[{index}].count", kind.count, 1, MAX_CARDS):
                total += kind.count
        if total > MAX_CARDS:
            faults.add("", f"the deck has {total:,} cards; the limit is {MAX_CARDS:,}")

    def _respell(self, faults: Faults) -> None:
        """Copies of an Order are found by name, so they too share the first one's spelling."""
        names, first_spelling = [kind.name for kind in self.ingredients], dict[str, str]()
        known = entries = CardNames("ingredient", names, faults)
        if self.groups:
            entries = CardNames("ingredient", names + [group.name for group in self.groups], faults)
        orders, customers, groups = [], [], []
        for index, order in enumerate(self.orders):
            recipe = _found(entries, f"orders[{index}].recipe", order.recipe)
            name = first_spelling.setdefault(fold(order.name), order.name)
            orders.append(Order(name, order.price, recipe, order.delivery))
        for index, customer in enumerate(self.customers):
            customers.append(Customer(customer.name, known.find(f"customers[{index}].wants", customer.wants)))
        for index, group in enumerate(self.groups):
            path = f"groups[{index}].ingredients"
            if not group.ingredients:
                faults.add(path, "a group needs at least one Ingredient")
            groups.append(Group(group.name, [*dict.fromkeys(_found(known, path, group.ingredients))]))
        for field, cards in (("orders", orders), ("customers", customers), ("groups", groups)):
            object.__setattr__(self, field, tuple(cards))
        for order in orders:
            object.__setattr__(order, "_groups", self.groups)


def _found(known: CardNames, path: str, names: tuple[str, ...]) -> list[str]:
    return [known.find(f"{path}[{at}]", name) for at, name in enumerate(names)]


@cache
def standard_deck() -> Deck:
    """The built-in deck: 30 Orders, 105 Ingredients and 4 Picky Customers, of this library's own design."""
    from importlib.resources import files

    return loads_toml(files("bubblegames.king").joinpath("deck.toml").read_bytes(), Deck)
