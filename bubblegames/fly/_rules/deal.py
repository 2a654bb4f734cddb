"""Dealing a game (F3): what a setup has placed stays, and the seed places the rest."""

from collections.abc import Sequence
from typing import Final

from bubblegames._core.fast import fast
from bubblegames._core.faults import require
from bubblegames._core.rng import Rng
from bubblegames.fly._config import Config
from bubblegames.fly._deck import SLOTS
from bubblegames.fly._rules.draft import afloat, stocked
from bubblegames.fly._rules.placing import Placing, placed
from bubblegames.fly._setup import Setup
from bubblegames.fly._state import ALL_READY, SHOP_PLACES, Slots, State

_NO_SETUP: Final = Setup()
_NOTHING_PLACED: Final = Placing()
_state = fast(State)


def new(config: Config, /, *, seed: int, setup: Setup | None = None) -> State:
    """The game, dealt (F3). Raises `InvalidInput` with every fault of the seed and the setup."""
    require("config", config, Config)
    fixed = _NOTHING_PLACED if setup is None else placed(config, setup, seed)
    setup, deck, rng = setup or _NO_SETUP, config.deck, Rng(seed, "fly")
    starters, rng = rng.shuffled(_others(deck._index.starters, fixed.items))
    wares, rng = rng.shuffled(_others(deck._index.shop_items, fixed.items))
    weather, rng = rng.shuffled(_others(range(len(deck.events)), fixed.events))
    threats, rng = rng.shuffled(_others(range(len(deck.attacks)), fixed.attacks))

    slots: list[Slots] = []
    for frog in range(config.players):
        if (given := fixed.slots[frog]) is None:
            given = tuple([afloat(card, deck.items[card].depth) for card in starters[:SLOTS]])
            starters = starters[SLOTS:]
        slots.append(given)
    if (attack := fixed.attack) is None:
        attack, threats = afloat(threats[0], deck.attacks[threats[0]].depth), threats[1:]
    empty = SHOP_PLACES - len(fixed.shop)
    shop = (*fixed.shop, *[stocked(card, 0) for card in wares[:empty]], *(None,) * (empty - len(wares)))

    return _state(
        config=config,
        current=config.first if setup.current is None else setup.current,
        phase=setup.phase,
        timer=setup.timer or config.timer,
        hit_points=setup.hit_points + (config.hit_points,) * (config.players - len(setup.hit_points)),
        pondsters_defeated=fixed.pondster,
        pondster_damage=setup.pondster_damage,
        damage=setup.damage,
        shop_damage=setup.shop_damage,
        bonus=setup.bonus,
        slots=tuple(slots),
        statuses=ALL_READY,
        pending=(),
        attack=attack,
        shop=shop,
        bought=fixed.bought,
        shop_deck=fixed.shop_top + wares[empty:],
        team_deck=fixed.team_top + starters,
        team_discards=fixed.team_discards,
        event_deck=fixed.event_top + weather,
        event_discards=fixed.event_discards,
        attack_deck=fixed.attack_top + threats,
        attack_discards=fixed.attack_discards,
        rng=rng,
    )


def _others(cards: Sequence[int], taken: frozenset[int]) -> Sequence[int]:
    return [card for card in cards if card not in taken] if taken else cards
