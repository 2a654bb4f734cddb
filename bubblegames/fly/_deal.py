"""Dealing a game (F3): the setup's cards go where it says, and the seed places the rest."""

from collections.abc import Sequence
from functools import cached_property
from typing import Final

import attrs

from bubblegames._core.faults import Faults, require, require_seed
from bubblegames._core.rng import Rng
from bubblegames._core.values import direct
from bubblegames._core.words import fold, shown, unknown
from bubblegames.fly._cards import MAX_AMOUNT, Attack, Card, Item
from bubblegames.fly._config import Config
from bubblegames.fly._deck import SLOTS
from bubblegames.fly._setup import AtDepth, Damaged, Placed, Setup
from bubblegames.fly._state import ALL_READY, DRAW, HIT, REVEAL, SHOP_PLACES, USE, Afloat, Slots, State, Stock
from bubblegames.fly._table import afloat

_NO_SETUP: Final = Setup()
_EMPTY_SLOTS: Final = (None,) * SLOTS
_state = direct(State)


class _Box:
    """The cards of one kind, from which a setup takes those that it names."""

    def __init__(self, kind: str, cards: Sequence[Card], faults: Faults) -> None:
        self.kind, self.cards, self.faults = kind, cards, faults
        self.taken: set[int] = set()

    @cached_property
    def _left(self) -> dict[str, list[int]]:
        by_name: dict[str, list[int]] = {}
        for card in reversed(range(len(self.cards))):
            by_name.setdefault(fold(self.cards[card].name), []).append(card)
        return by_name

    def take(self, path: str, name: str, *, for_shop: bool = False) -> int | None:
        """The id of a copy that has not been named yet, or None after a fault."""
        copies = self._left.get(fold(name))
        if copies is None:
            self.faults.add(path, unknown(self.kind, name, [card.name for card in self.cards]))
        elif not copies:
            self.faults.add(path, f"{shown(name)} is used more often than the deck has it")
        elif for_shop and getattr(self.cards[copies[-1]], "cost", None) is None:
            self.faults.add(path, f"{shown(name)} is a starter item, which the shop does not sell")
        else:
            self.taken.add(copies[-1])
            return copies.pop()
        return None

    def take_all(self, path: str, names: Sequence[str], *, for_shop: bool = False) -> tuple[int, ...]:
        cards = [self.take(f"{path}[{index}]", name, for_shop=for_shop) for index, name in enumerate(names)]
        return tuple([card for card in cards if card is not None])

    def place(self, path: str, placed: Placed, printed: Sequence[Item | Attack]) -> Afloat | None:
        """The named item or attack at the depth given, or else at its printed one."""
        if placed is None:
            return None
        card = self.take(path, placed.name if isinstance(placed, AtDepth) else placed)
        if card is None:
            return None
        return afloat(card, placed.depth if isinstance(placed, AtDepth) else printed[card].depth)

    def rest(self, cards: Sequence[int], rng: Rng) -> tuple[tuple[int, ...], Rng]:
        """Those of the cards that nobody named, shuffled."""
        return rng.shuffled([card for card in cards if card not in self.taken] if self.taken else cards)


def new(config: Config, /, *, seed: int, setup: Setup | None = None) -> State:
    """The game, dealt (F3). Raises `InvalidInput` with every fault of the seed and the setup."""
    require("config", config, Config)
    faults = Faults()
    with faults.within(""):
        require_seed(seed)
    setup = _NO_SETUP if setup is None else _well_typed(setup, faults)
    deck, rng = config.deck, Rng(seed if faults.sound("seed") else 0, "fly")
    current = config.first if setup.current is None else setup.current
    timer = config.timer if setup.timer is None else setup.timer
    hit_points = setup.hit_points + (config.hit_points,) * (config.players - len(setup.hit_points))
    _check_numbers(config, setup, current, timer, faults)
    defeated = _pondster(config, setup, faults)

    items = _Box("item", deck.items, faults)
    given = [_given_slots(config, setup, frog, items) for frog in range(config.players)]
    team_top = items.take_all("team_deck", setup.team_deck)
    team_discards = items.take_all("team_discards", setup.team_discards)
    bought = tuple(sorted(items.taken.intersection(deck._index.shop_items)))
    on_sale = [_given_stock(config, place, named, items) for place, named in enumerate(setup.shop)]
    shop_top = items.take_all("shop_deck", setup.shop_deck, for_shop=True)
    starters, rng = items.rest(deck._index.starters, rng)
    slots, starters = _deal_starters(config, given, starters, faults)
    wares, rng = items.rest(deck._index.shop_items, rng)
    empty = SHOP_PLACES - len(on_sale)
    if shop_top and len(wares) < empty:
        faults.add("shop_deck", "too few shop items are left to fill the shop (F10)")
    shop = (*on_sale, *[Stock(card, 0) for card in wares[:empty]], *(None,) * (empty - len(wares)))

    events = _Box("event", deck.events, faults)
    event_top = events.take_all("event_deck", setup.event_deck)
    event_discards = events.take_all("event_discards", setup.event_discards)
    weather, rng = events.rest(range(len(deck.events)), rng)

    attacks = _Box("attack", deck.attacks, faults)
    attack = attacks.place("attack", setup.attack, deck.attacks)
    attack_top = attacks.take_all("attack_deck", setup.attack_deck)
    attack_discards = attacks.take_all("attack_discards", setup.attack_discards)
    threats, rng = attacks.rest(range(len(deck.attacks)), rng)
    if setup.attack is None and threats:
        attack, threats = afloat(threats[0], deck.attacks[threats[0]].depth), threats[1:]
    elif setup.attack is None:
        faults.add("attack", "no attack is left to put in play (F3)")

    faults.raise_any()
    assert attack is not None
    return _state(
        config=config,
        current=current,
        phase=setup.phase,
        timer=timer,
        hit_points=hit_points,
        pondsters_defeated=defeated,
        pondster_damage=setup.pondster_damage,
        damage=setup.damage,
        shop_damage=setup.shop_damage,
        bonus=setup.bonus,
        slots=slots,
        statuses=ALL_READY,
        pending=(),
        attack=attack,
        shop=shop,
        bought=bought,
        shop_deck=shop_top + wares[empty:],
        team_deck=team_top + starters,
        team_discards=team_discards,
        event_deck=event_top + weather,
        event_discards=event_discards,
        attack_deck=attack_top + threats,
        attack_discards=attack_discards,
        rng=rng,
    )


def _well_typed(setup: Setup, faults: Faults) -> Setup:
    """The setup without its ill-typed fields, so that the others' faults can be found too."""
    require("setup", setup, Setup)
    faults.types(setup, Setup)
    return Setup(**{name: getattr(setup, name) for name in attrs.fields_dict(Setup) if faults.sound(name)})


def _check_numbers(config: Config, setup: Setup, current: int, timer: int, faults: Faults) -> None:
    faults.between("current", current, 0, config.players - 1)
    faults.between("timer", timer, 1, config.timer)
    for field, listed in (("hit_points", len(setup.hit_points)), ("items", len(setup.items))):
        if listed > config.players:
            faults.add(field, f"lists {listed} frogs, and {config.players} are playing")
    for frog, hit_points in enumerate(setup.hit_points):
        if faults.between(f"hit_points[{frog}]", hit_points, 0, config.hit_points) and (
            frog == current and not hit_points
        ):
            faults.add(f"hit_points[{frog}]", "the frog whose turn it is cannot have splashed (F12)")
    if setup.phase not in (REVEAL, DRAW, USE, HIT):
        faults.add("phase", f'a game starts in "reveal", "draw", "use" or "hit", not {shown(setup.phase)}')
    for field, lowest in (("damage", 0), ("shop_damage", 0), ("bonus", -MAX_AMOUNT)):
        amount = getattr(setup, field)
        if faults.between(field, amount, lowest, MAX_AMOUNT) and amount and setup.phase is REVEAL:
            faults.add(field, 'a turn starts with none, so give a later phase, such as "use" (F9)')


def _pondster(config: Config, setup: Setup, faults: Faults) -> int:
    """How many Pondsters come before the one on the lily pad."""
    pondsters = config.deck.pondsters
    index = (
        0 if setup.pondster is None else _Box("Pondster", pondsters, faults).take("pondster", setup.pondster)
    )
    if index is None or not faults.sound("pondster"):
        return 0
    faults.between("pondster_damage", setup.pondster_damage, 0, pondsters[index].hit_points - 1)
    return index


def _given_slots(config: Config, setup: Setup, frog: int, items: _Box) -> Slots | None:
    """The frog's slots, or None if they are left to the deal."""
    named = setup.items[frog] if frog < len(setup.items) else None
    splashed = setup.hit_points[frog : frog + 1] == (0,)
    if named is None:
        return _EMPTY_SLOTS if splashed else None
    path = f"items[{frog}]"
    if len(named) > SLOTS:
        items.faults.add(path, f"a frog has {SLOTS} slots, not {len(named)} (F7)")
    if splashed and any(named):
        items.faults.add(path, "a splashed frog has no items (F12)")
    slots = [items.place(f"{path}[{slot}]", placed, config.deck.items) for slot, placed in enumerate(named)]
    return (*slots, *_EMPTY_SLOTS)[:SLOTS]


def _given_stock(config: Config, place: int, named: str | Damaged, items: _Box) -> Stock | None:
    name, damage = (named.name, named.damage) if isinstance(named, Damaged) else (named, 0)
    card = items.take(f"shop[{place}]", name, for_shop=True)
    if card is None:
        return None
    items.faults.between(f"shop[{place}].damage", damage, 0, config.deck._index.costs[card] - 1)
    return Stock(card, damage)


def _deal_starters(
    config: Config, given: list[Slots | None], starters: tuple[int, ...], faults: Faults
) -> tuple[tuple[Slots, ...], tuple[int, ...]]:
    """F3: two starters at their printed depths for each frog that needs them, and the cards left over."""
    if len(starters) < (needed := SLOTS * given.count(None)):
        faults.add(
            "items", f"{needed} starter items must still be dealt, and only {len(starters)} are left (F3)"
        )
    frogs = []
    for slots in given:
        if slots is None:
            slots = tuple([afloat(card, config.deck.items[card].depth) for card in starters[:SLOTS]])
            starters = starters[SLOTS:]
        frogs.append(slots)
    return tuple(frogs), starters
