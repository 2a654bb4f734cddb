"""Reading a `Setup`: its names become cards, or all its faults are reported."""

from collections.abc import Sequence
from typing import Final, NamedTuple

import attrs

from bubblegames._core.faults import Faults, require, require_seed
from bubblegames._core.words import fold, shown, unknown
from bubblegames.fly._cards import MAX_AMOUNT, Attack, Card, Item
from bubblegames.fly._config import MAX_PLAYERS, Config
from bubblegames.fly._deck import SLOTS
from bubblegames.fly._setup import AtDepth, Damaged, Placed, Setup
from bubblegames.fly._state import DRAW, HIT, REVEAL, SHOP_PLACES, USE, Afloat, Slots, Stock

_EMPTY_SLOTS: Final = (None,) * SLOTS
_SUGGESTIONS: Final = 20


class Placing(NamedTuple):
    """The cards that a setup has placed, by id. `items`, `events` and `attacks` hold all of their kind."""

    pondster: int = 0
    slots: tuple[Slots | None, ...] = (None,) * MAX_PLAYERS
    team_top: tuple[int, ...] = ()
    team_discards: tuple[int, ...] = ()
    bought: tuple[int, ...] = ()
    shop: tuple[Stock | None, ...] = ()
    shop_top: tuple[int, ...] = ()
    event_top: tuple[int, ...] = ()
    event_discards: tuple[int, ...] = ()
    attack: Afloat | None = None
    attack_top: tuple[int, ...] = ()
    attack_discards: tuple[int, ...] = ()
    items: frozenset[int] = frozenset()
    events: frozenset[int] = frozenset()
    attacks: frozenset[int] = frozenset()


class _Box:
    """The cards of one kind, from which a setup takes those that it names."""

    def __init__(self, kind: str, cards: Sequence[Card], faults: Faults) -> None:
        self.kind, self.cards, self.faults = kind, cards, faults
        self.taken: set[int] = set()
        self._misses = 0
        self._left: dict[str, list[int]] = {}
        for card in reversed(range(len(cards))):
            self._left.setdefault(fold(cards[card].name), []).append(card)

    def take(self, path: str, name: str) -> int | None:
        """The id of the first copy that has not been named yet, or None after a fault."""
        copies = self._left.get(fold(name))
        if copies is None:
            # A suggestion costs a pass over every name, so a hopeless setup gets only the first few.
            self._misses += 1
            known = [card.name for card in self.cards] if self._misses <= _SUGGESTIONS else []
            self.faults.add(path, unknown(self.kind, name, known))
        elif not copies:
            self.faults.add(path, f"{shown(name)} is used more often than the deck has it")
        else:
            self.taken.add(copies[-1])
            return copies.pop()
        return None

    def take_all(self, path: str, names: Sequence[str]) -> tuple[int, ...]:
        cards = [self.take(f"{path}[{index}]", name) for index, name in enumerate(names)]
        return tuple([card for card in cards if card is not None])

    def place(self, path: str, named: Placed, printed: Sequence[Item | Attack]) -> Afloat | None:
        """The named item or attack at the depth given, or else at its printed one."""
        if named is None:
            return None
        card = self.take(path, named.name if isinstance(named, AtDepth) else named)
        if card is None:
            return None
        return Afloat(card, named.depth if isinstance(named, AtDepth) else printed[card].depth)


def placed(config: Config, setup: Setup, seed: int) -> Placing:
    """What the setup fixes. Raises `InvalidInput` with all its faults, and the seed's."""
    faults, deck = Faults(), config.deck
    with faults.within(""):
        require_seed(seed)
    setup = _well_typed(setup, faults)
    _check_frogs(config, setup, faults)
    _check_turn(config, setup, faults)
    items = _Box("item", deck.items, faults)
    events = _Box("event", deck.events, faults)
    attacks = _Box("attack", deck.attacks, faults)
    # The arguments take cards in this order, so `bought` sees just the team's, and the last three see all.
    placing = Placing(
        pondster=_pondster(config, setup, faults),
        slots=tuple(_slots(config, setup, frog, items) for frog in range(config.players)),
        team_top=items.take_all("team_deck", setup.team_deck),
        team_discards=items.take_all("team_discards", setup.team_discards),
        bought=tuple(sorted(items.taken.intersection(deck._index.shop_items))),
        shop=tuple(_stock(config, f"shop[{place}]", named, items) for place, named in enumerate(setup.shop)),
        shop_top=_shop_top(config, setup, items),
        event_top=events.take_all("event_deck", setup.event_deck),
        event_discards=events.take_all("event_discards", setup.event_discards),
        attack=attacks.place("attack", setup.attack, deck.attacks),
        attack_top=attacks.take_all("attack_deck", setup.attack_deck),
        attack_discards=attacks.take_all("attack_discards", setup.attack_discards),
        items=frozenset(items.taken),
        events=frozenset(events.taken),
        attacks=frozenset(attacks.taken),
    )
    _check_enough_left(config, setup, placing, faults)
    faults.raise_any()
    return placing


def _well_typed(setup: Setup, faults: Faults) -> Setup:
    """The setup without its ill-typed fields, so that the others' faults can be found too."""
    require("setup", setup, Setup)
    faults.types(setup, Setup)
    return Setup(**{name: getattr(setup, name) for name in attrs.fields_dict(Setup) if faults.sound(name)})


def _check_frogs(config: Config, setup: Setup, faults: Faults) -> None:
    current = config.first if setup.current is None else setup.current
    faults.between("current", current, 0, config.players - 1)
    for field, listed in (("hit_points", len(setup.hit_points)), ("items", len(setup.items))):
        if listed > config.players:
            faults.add(field, f"lists {listed} frogs, and {config.players} are playing")
    for frog, hit_points in enumerate(setup.hit_points):
        faults.between(f"hit_points[{frog}]", hit_points, 0, config.hit_points)
        if frog == current and not hit_points:
            faults.add(f"hit_points[{frog}]", "the frog whose turn it is cannot have splashed (F12)")


def _check_turn(config: Config, setup: Setup, faults: Faults) -> None:
    if setup.timer is not None:
        faults.between("timer", setup.timer, 1, config.timer)
    if setup.phase not in (REVEAL, DRAW, USE, HIT):
        faults.add("phase", f'a game starts in "reveal", "draw", "use" or "hit", not {shown(setup.phase)}')
    for field, lowest in (("damage", 0), ("shop_damage", 0), ("bonus", -MAX_AMOUNT)):
        amount = getattr(setup, field)
        if faults.between(field, amount, lowest, MAX_AMOUNT) and amount and setup.phase is REVEAL:
            faults.add(field, 'a turn starts with none, so give a later phase, such as "use" (F9)')


def _pondster(config: Config, setup: Setup, faults: Faults) -> int:
    """How many Pondsters come before the one on the lily pad."""
    pondsters = config.deck.pondsters
    name = pondsters[0].name if setup.pondster is None else setup.pondster
    index = _Box("Pondster", pondsters, faults).take("pondster", name) or 0
    if faults.sound("pondster"):
        faults.between("pondster_damage", setup.pondster_damage, 0, pondsters[index].hit_points - 1)
    return index


def _slots(config: Config, setup: Setup, frog: int, items: _Box) -> Slots | None:
    """The frog's slots, or None if they are left to the deal."""
    named = setup.items[frog] if frog < len(setup.items) else None
    splashed = frog < len(setup.hit_points) and not setup.hit_points[frog]
    if named is None:
        return _EMPTY_SLOTS if splashed else None
    path = f"items[{frog}]"
    if len(named) > SLOTS:
        items.faults.add(path, f"a frog has {SLOTS} slots, not {len(named)} (F7)")
    if splashed and any(named):
        items.faults.add(path, "a splashed frog has no items (F12)")
    slots = [items.place(f"{path}[{slot}]", item, config.deck.items) for slot, item in enumerate(named)]
    return (*slots, *_EMPTY_SLOTS)[:SLOTS]


def _stock(config: Config, path: str, named: str | Damaged, items: _Box) -> Stock | None:
    name, damage = (named.name, named.damage) if isinstance(named, Damaged) else (named, 0)
    card = items.take(path, name)
    if card is None:
        return None
    if cost := config.deck.items[card].cost:
        items.faults.between(f"{path}.damage", damage, 0, cost - 1)
    else:
        items.faults.add(path, f"{shown(name)} is a starter item, which the shop does not sell")
    return Stock(card, damage)


def _shop_top(config: Config, setup: Setup, items: _Box) -> tuple[int, ...]:
    top = [_stock(config, f"shop_deck[{index}]", name, items) for index, name in enumerate(setup.shop_deck)]
    return tuple([stock.card for stock in top if stock])


def _check_enough_left(config: Config, setup: Setup, placing: Placing, faults: Faults) -> None:
    """F3: the cards that nobody named must cover the rest of the deal."""
    cards = config.deck._index
    needed, left = SLOTS * placing.slots.count(None), len(set(cards.starters) - placing.items)
    if left < needed:
        faults.add("items", f"{needed} starter items must still be dealt, and only {left} are left (F3)")
    if placing.shop_top and len(placing.shop) + len(set(cards.shop_items) - placing.items) < SHOP_PLACES:
        faults.add("shop_deck", "too few shop items are left to fill the shop (F10)")
    if setup.attack is None and len(placing.attacks) == len(cards.attacks):
        faults.add("attack", "no attack is left to put in play (F3)")
