"""The choices made before a game, and what follows from them."""

from collections import Counter
from functools import cached_property, lru_cache
from typing import Any, Final

import attrs

from bubblegames._core.checks.faults import Faults
from bubblegames._core.files.marks import self_checked
from bubblegames._core.limits import DAY_MS, MAX_CARDS
from bubblegames._core.values import lenient, with_keywords_of
from bubblegames.king._actions import Complete, Pick, Place, PutBack
from bubblegames.king._cards import MAX_PRICE, Deck, standard_deck
from bubblegames.king._places import Cup
from bubblegames.king._table import Drink, Held, OrderCard, Score
from bubblegames.king._view import View

MAX_PLAYERS: Final = 6
DISPLAY_SIZE: Final = 3
_TEAM_PLAYERS: Final = (4, 6)
_ADVISED_MISSING_COST: Final = 20


def _deck_repr(deck: Deck) -> str:
    return "standard_deck()" if deck == standard_deck() else repr(deck)


@self_checked
# With slots, attrs caches `_plan` through `__getattr__`, which slows the reading of every field.
@attrs.frozen(kw_only=True, field_transformer=lenient, slots=False, getstate_setstate=True)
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

    def __attrs_post_init__(self) -> None:
        faults = Faults()
        faults.types(self, Config)
        for field, low, high in (
            ("players", 1, MAX_PLAYERS),
            ("time_limit_ms", 1, DAY_MS),
            ("orders_to_close", 1, MAX_CARDS),
            ("min_ingredients", 0, MAX_CARDS),
            ("missing_cost", 0, MAX_PRICE),
        ):
            if faults.sound(field) and getattr(self, field) is not None:
                faults.between(field, getattr(self, field), low, high)
        if faults.sound("players", "teams") and self.teams and self.players not in _TEAM_PLAYERS:
            faults.add("teams", f"teams need 4 or 6 players, not {self.players}")
        if faults.sound("players", "picky") and self.picky and self.players == 1:
            faults.add("picky", "Picky Customers need an opponent to be sent to")
        if faults.sound("deck"):
            _check_deck(self, faults)
        faults.raise_any()

    @cached_property
    def _plan(self) -> "Plan":
        return shared_plan(self)


class _Completions(dict[int | None, Complete]):
    """The ways to complete one Order, by what is taken. They are too many to make in advance."""

    def __init__(self, player: int, order: int) -> None:
        self._player, self._order = player, order

    def __missing__(self, take: int | None) -> Complete:
        return self.setdefault(take, Complete(self._player, self._order, take))


class Plan:
    """What a config implies, worked out once so that no step has to."""

    def __init__(self, config: Config) -> None:
        deck, solo = config.deck, config.players == 1
        self.hand_count, self.active_count = (1, 3) if config.teams else (2, 2)
        team_size, usual_goal = (2, 6) if config.teams else (1, 5)
        self.players = seats = tuple(range(config.players))
        self.shop_of = tuple(player // team_size for player in seats)
        self.staff = tuple(seats[first : first + team_size] for first in seats[::team_size])
        self.time_limit_ms = config.time_limit_ms or (5 * 60 * 1000 if solo else None)
        self.orders_to_close = config.orders_to_close or (None if solo else usual_goal)
        self.customers = {customer.name: customer for customer in deck.customers if config.picky}
        self.groups = {group.name: group.ingredients for group in deck.groups}
        # The cards that are shuffled onto the spots, and how many there are of each.
        self.spread = (*self.customers, *(kind.name for kind in deck.ingredients for _ in range(kind.count)))
        self.copies = dict(Counter(self.spread))
        self.spots = tuple(range(len(self.spread)))
        # Actions are made once, and indexed by their fields. That saves much of a step.
        hands, ids = range(self.hand_count), range(len(deck.orders))
        self.picks = [[Pick(player, spot) for spot in self.spots] for player in seats]
        self.put_backs = [[PutBack(player, hand) for hand in hands] for player in seats]
        self.places = [[[Place(player, hand, at) for at in ids] for hand in hands] for player in seats]
        self.completions = [[_Completions(player, at) for at in ids] for player in seats]
        # By id, each Order as it is scored, and as it is seen in play (K13).
        faces = [OrderCard(at, o.name, o.delivery, o.price, o.recipe) for at, o in enumerate(deck.orders)]
        # Many Orders end with nothing on them, and these need not be made and scored each time.
        self.empty_drinks = [Drink(face, (), Score(0, (), (), face.recipe or ())) for face in faces]
        self.empty_cups = [Cup(order, ()) for order in ids]
        backs = [OrderCard(face.id, face.name, face.delivery, None, None) for face in faces]
        self.order_cards = backs if config.master else faces
        self.held_face_down = [Held(spot, None, None) for spot in self.spots]

    def fits(self, view: View) -> bool:
        """Whether the view has this game's numbers of spots, seats and Orders."""
        orders = len(view.display) + view.deck_size + sum([len(s.orders) + len(s.pile) for s in view.shops])
        sizes = (len(self.spots), len(self.players), len(self.order_cards))
        return (view.spot_count, len(view.seats), orders) == sizes

    def wants(self, card: str) -> str | None:
        """The Ingredient that the card asks for, if it is a Picky Customer."""
        return self.customers[card].wants if card in self.customers else None


shared_plan = lru_cache(maxsize=32)(Plan)


@with_keywords_of(Config)
def recommended(**keywords: Any) -> Config:
    """The options that we advise for real play, where `Config()` is the rulebook as printed.

    It takes `Config`'s keywords, which win. Its values may be retuned in a later release; a save holds
    them all.
    """
    keywords.setdefault("missing_cost", _ADVISED_MISSING_COST)
    return Config(**keywords)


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
