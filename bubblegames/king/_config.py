"""The choices made before a game, and what follows from them."""

from typing import Final, TypedDict, Unpack

import attrs
from attrs import frozen

from bubblegames._core.checks.faults import Faults
from bubblegames._core.files.marks import self_checked, untagged
from bubblegames._core.limits import DAY_MS, MAX_CARDS
from bubblegames._core.values import lenient
from bubblegames.king._cards import MAX_PRICE, Deck, standard_deck
from bubblegames.king._plan import DISPLAY_SIZE, Plan, make_plan

MAX_PLAYERS: Final = 6
_TEAM_PLAYERS: Final = (4, 6)
_ADVISED_MISSING_COST: Final = 20


def _deck_repr(deck: Deck) -> str:
    return "standard_deck()" if deck == standard_deck() else repr(deck)


@untagged
@self_checked
@frozen(kw_only=True, field_transformer=lenient)
class Config:
    """What everybody knows before the deal. Raises `InvalidInput` with every fault.

    - `players`: 1 to 6. One player is Bubbleholic (K14).
    - `teams`, `picky`, `master`: the variants K11, K12 and K13.
    - `time_limit_ms`: None is five minutes for one player, and no clock for more.
    - `orders_to_close`: None is five Orders, six for teams, and no such limit for one player.
    - `min_ingredients`: how many cards an Order needs before it may be completed (K7).
    - `missing_cost`: the dollars that a completed Order loses for each card that it lacks (K15).
    """

    players: int = 2
    teams: bool = False
    picky: bool = False
    master: bool = False
    time_limit_ms: int | None = None
    orders_to_close: int | None = None
    missing_cost: int = 0
    min_ingredients: int = 0
    deck: Deck = attrs.field(factory=standard_deck, repr=_deck_repr)
    _plan: Plan = attrs.field(init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        faults = Faults()
        faults.types(self, Config)
        _check_numbers(self, faults)
        if faults.sound("players", "teams") and self.teams and self.players not in _TEAM_PLAYERS:
            faults.add("teams", f"teams need 4 or 6 players, not {self.players}")
        if faults.sound("players", "picky") and self.picky and self.players == 1:
            faults.add("picky", "Picky Customers need an opponent to be sent to")
        if faults.sound("deck"):
            _check_deck(self, faults)
        faults.raise_any()
        self._find_plan()

    def __getstate__(self) -> dict[str, object]:
        # The plan is larger than all the rest, and is cheap to find again.
        return {field.name: getattr(self, field.name) for field in attrs.fields(Config) if field.init}

    def __setstate__(self, fields: dict[str, object]) -> None:
        for name, value in fields.items():
            object.__setattr__(self, name, value)
        self._find_plan()

    def _find_plan(self) -> None:
        variants = {"teams": self.teams, "picky": self.picky, "master": self.master}
        limits = {"ms": self.time_limit_ms, "goal": self.orders_to_close}
        object.__setattr__(self, "_plan", make_plan(self.deck, players=self.players, **variants, **limits))


class _Keywords(TypedDict, total=False):
    players: int
    teams: bool
    picky: bool
    master: bool
    time_limit_ms: int | None
    orders_to_close: int | None
    min_ingredients: int
    deck: Deck
    missing_cost: int


def recommended(**keywords: Unpack[_Keywords]) -> Config:
    """The options that we advise for real play, where `Config()` is the rulebook as printed.

    It takes `Config`'s keywords, which win. Its values may be retuned in a later release; a save holds
    them all.
    """
    keywords.setdefault("missing_cost", _ADVISED_MISSING_COST)
    return Config(**keywords)


def _check_numbers(config: Config, faults: Faults) -> None:
    for field, value, low, high in (
        ("players", config.players, 1, MAX_PLAYERS),
        ("time_limit_ms", config.time_limit_ms, 1, DAY_MS),
        ("orders_to_close", config.orders_to_close, 1, MAX_CARDS),
        ("min_ingredients", config.min_ingredients, 0, MAX_CARDS),
        ("missing_cost", config.missing_cost, 0, MAX_PRICE),
    ):
        if value is not None and faults.sound(field):
            faults.between(field, value, low, high)


def _check_deck(config: Config, faults: Faults) -> None:
    """The deck must last through the deal (K2, K11), and have the cards of the variants (K12)."""
    orders = config.deck.orders
    if faults.sound("picky") and config.picky and not config.deck.customers:
        faults.add("deck.customers", "the Picky Customers variant needs at least one customer")
    if not faults.sound("players", "teams"):
        return
    teams = config.players // 2 if config.teams else 0
    needed = DISPLAY_SIZE + (3 * teams or 2 * config.players)
    deliveries = sum(order.delivery for order in orders)
    for kind, least, count in (
        ("Orders, with the display's", needed, len(orders)),
        ("regular Orders, two a team", 2 * teams, len(orders) - deliveries),
        ("Delivery Orders, one a team", teams, deliveries),
    ):
        if count < least:
            faults.add("deck.orders", f"the deal needs {least} {kind}, but the deck has {count}")
