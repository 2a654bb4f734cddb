"""Dealing a game (F3): what a setup has placed stays, and the seed places the rest."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from bubblegames._core.checks.card_names import Box
from bubblegames._core.checks.faults import Faults, require, require_seed
from bubblegames._core.rng import Rng
from bubblegames._core.text.quoting import shown
from bubblegames._core.values import while_unchanged
from bubblegames.fly._cards import Attack, Item
from bubblegames.fly._config import Config
from bubblegames.fly._deck import SLOTS
from bubblegames.fly._effects import MAX_AMOUNT
from bubblegames.fly._rules.draft import Draft
from bubblegames.fly._setup import AtDepth, Damaged, Placed, Setup
from bubblegames.fly._state import ALL_READY, SHOP_PLACES, Afloat, Phase, State, Stock

_NO_CHANCE: Final = Rng(0)


def new(config: Config, /, *, seed: int, setup: Setup | None = None) -> State:
    """The game, dealt (F3). Raises `InvalidInput` with every fault of the seed and the setup."""
    require("config", config, Config)
    game, deck = Draft(undealt(config)), config.deck
    cards = deck._index.starters, deck._index.shop_items, range(len(deck.events)), range(len(deck.attacks))
    rest = _Rest(range(config.players), *cards)
    if setup is not None:
        rest = _place(game, setup, rest, seed)
    starters, rng = Rng(seed, "fly").shuffled(rest.starters)
    wares, rng = rng.shuffled(rest.shop_items)
    events, rng = rng.shuffled(rest.events)
    attacks, game._rng = rng.shuffled(rest.attacks)
    for frog in rest.frogs:
        for slot, card in enumerate(starters[:SLOTS]):
            game.put(frog, slot, Afloat(card, deck.items[card].depth))
        starters = starters[SLOTS:]
    if setup is None or setup.attack is None:
        game._attack, attacks = Afloat(attacks[0], deck.attacks[attacks[0]].depth), attacks[1:]
    empty = SHOP_PLACES - len(game._shop)
    game._shop += (*[Stock(card, 0) for card in wares[:empty]], *(None,) * (empty - len(wares)))
    game._shop_deck += wares[empty:]
    game._team_deck += starters
    game._event_deck += events
    game._attack_deck += attacks
    return game.sealed()


@while_unchanged
def undealt(config: Config) -> State:
    """The first turn, with every card still in the box. The attack and the chance are stand-ins."""
    return State(
        config=config,
        current=config.first,
        phase=Phase.REVEAL,
        timer=config.timer,
        hit_points=tuple(map(config._full_hit_points, range(config.players))),
        pondsters_defeated=0,
        pondster_damage=0,
        damage=0,
        shop_damage=0,
        bonus=0,
        slots=((None,) * SLOTS,) * config.players,
        statuses=ALL_READY,
        attack=Afloat(0, config.deck.attacks[0].depth),
        rng=_NO_CHANCE,
        pending=(),
        shop=(),
        bought=(),
        shop_deck=(),
        team_deck=(),
        team_discards=(),
        event_deck=(),
        event_discards=(),
        attack_deck=(),
        attack_discards=(),
    )


class _Rest(NamedTuple):
    """What is left to the seed: the frogs that need items, and the cards that nobody named."""

    frogs: Sequence[int]
    starters: Sequence[int]
    shop_items: Sequence[int]
    events: Sequence[int]
    attacks: Sequence[int]


def _place(game: Draft, setup: Setup, whole: _Rest, seed: int) -> _Rest:
    """Put what the setup fixes into the game. Raises `InvalidInput` with all its faults, and the seed's."""
    faults, config, deck = Faults(), game.config, game.config.deck
    with faults.within(""):
        require_seed(seed)
    require("setup", setup, Setup)
    setup = faults.well_typed(setup, Setup)
    _place_frogs(game, setup, faults)
    _place_turn(game, setup, faults)
    _place_pondster(game, setup, faults)
    items = Box("item", deck.items, faults)
    frogs = [frog for frog in whole.frogs if not _place_items(game, setup, frog, items)]
    game._team_deck = items.take_all("team_deck", setup.team_deck)
    game._team_discards = items.take_all("team_discards", setup.team_discards)
    game._bought = tuple(sorted(items.taken.intersection(whole.shop_items)))
    game._shop = tuple(_stock(config, f"shop[{i}]", named, items) for i, named in enumerate(setup.shop))
    top = [_stock(config, f"shop_deck[{i}]", name, items) for i, name in enumerate(setup.shop_deck)]
    game._shop_deck = tuple(stock.card for stock in top if stock)
    events, attacks = Box("event", deck.events, faults), Box("attack", deck.attacks, faults)
    game._event_deck = events.take_all("event_deck", setup.event_deck)
    game._event_discards = events.take_all("event_discards", setup.event_discards)
    game._attack = _afloat("attack", setup.attack, attacks, deck.attacks) or game._attack
    game._attack_deck = attacks.take_all("attack_deck", setup.attack_deck)
    game._attack_discards = attacks.take_all("attack_discards", setup.attack_discards)
    starters, wares = items.others(whole.starters), items.others(whole.shop_items)
    rest = _Rest(frogs, starters, wares, events.others(whole.events), attacks.others(whole.attacks))
    _check_enough_left(game, setup, rest, faults)
    faults.raise_any()
    return rest


def _place_frogs(game: Draft, setup: Setup, faults: Faults) -> None:
    config, game.hit_points = game.config, setup.hit_points + game.hit_points[len(setup.hit_points) :]
    game.current = current = config.first if setup.current is None else setup.current
    faults.between("current", current, 0, config.players - 1)
    for field, listed in (("hit_points", len(setup.hit_points)), ("items", len(setup.items))):
        if listed > config.players:
            faults.add(field, f"lists {listed} frogs, and {config.players} are playing")
    for frog, hit_points in enumerate(setup.hit_points):
        faults.between(f"hit_points[{frog}]", hit_points, 0, config._full_hit_points(frog))
        if frog == current and not hit_points:
            faults.add(f"hit_points[{frog}]", "the frog whose turn it is cannot have splashed (F12)")


def _place_turn(game: Draft, setup: Setup, faults: Faults) -> None:
    if setup.timer is not None:
        faults.between("timer", setup.timer, 1, game.config.timer)
        game.timer = setup.timer
    game.phase, game.bonus = setup.phase, setup.bonus
    game.damage, game.shop_damage = setup.damage, setup.shop_damage
    if setup.phase not in (Phase.REVEAL, Phase.DRAW, Phase.USE, Phase.HIT):
        faults.add("phase", f'a game starts in "reveal", "draw", "use" or "hit", not {shown(setup.phase)}')
    for field, lowest in (("damage", 0), ("shop_damage", 0), ("bonus", -MAX_AMOUNT)):
        amount = getattr(setup, field)
        if faults.between(field, amount, lowest, MAX_AMOUNT) and amount and setup.phase is Phase.REVEAL:
            faults.add(field, 'a turn starts with none, so give a later phase, such as "use" (F9)')


def _place_pondster(game: Draft, setup: Setup, faults: Faults) -> None:
    pondsters = game.config.deck.pondsters
    name = pondsters[0].name if setup.pondster is None else setup.pondster
    game.pondsters_defeated = index = Box("Pondster", pondsters, faults).take("pondster", name) or 0
    game.pondster_damage = setup.pondster_damage
    if faults.sound("pondster"):
        faults.between("pondster_damage", setup.pondster_damage, 0, pondsters[index].hit_points - 1)


def _place_items(game: Draft, setup: Setup, frog: int, items: Box) -> bool:
    """Whether the frog's slots are settled, and not left to the deal."""
    named, splashed = setup.items[frog] if frog < len(setup.items) else None, not game.hit_points[frog]
    if named is None:
        return splashed
    path = f"items[{frog}]"
    if len(named) > SLOTS:
        items.faults.add(path, f"a frog has {SLOTS} slots, not {len(named)} (F7)")
    if splashed and any(named):
        items.faults.add(path, "a splashed frog has no items (F12)")
    for slot, item in enumerate(named):
        game.put(frog, slot, _afloat(f"{path}[{slot}]", item, items, game.config.deck.items))
    return True


def _afloat(path: str, named: Placed, box: Box, printed: Sequence[Item | Attack]) -> Afloat | None:
    """The named item or attack at the depth given, or else at its printed one."""
    if named is None:
        return None
    card = box.take(path, named.name if isinstance(named, AtDepth) else named)
    if card is None:
        return None
    return Afloat(card, named.depth if isinstance(named, AtDepth) else printed[card].depth)


def _stock(config: Config, path: str, named: str | Damaged, items: Box) -> Stock | None:
    name, damage = (named.name, named.damage) if isinstance(named, Damaged) else (named, 0)
    card = items.take(path, name)
    if card is None:
        return None
    if cost := config.deck.items[card].cost:
        items.faults.between(f"{path}.damage", damage, 0, cost - 1)
    else:
        items.faults.add(path, f"{shown(name)} is a starter item, which the shop does not sell")
    return Stock(card, damage)


def _check_enough_left(game: Draft, setup: Setup, rest: _Rest, faults: Faults) -> None:
    """F3: the cards that nobody named must cover the rest of the deal."""
    needed, left = SLOTS * len(rest.frogs), len(rest.starters)
    if left < needed:
        faults.add("items", f"{needed} starter items must still be dealt, and only {left} are left (F3)")
    if game._shop_deck and len(game._shop) + len(rest.shop_items) < SHOP_PLACES:
        faults.add("shop_deck", "too few shop items are left to fill the shop (F10)")
    if setup.attack is None and not rest.attacks:
        faults.add("attack", "no attack is left to put in play (F3)")
