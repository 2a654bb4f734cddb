"""Dealing a game (F3): what a setup has placed stays, and the seed places the rest."""

from bubblegames._core.checks.faults import require
from bubblegames._core.rng import Rng
from bubblegames.fly._config import Config
from bubblegames.fly._deck import SLOTS
from bubblegames.fly._rules.draft import Draft
from bubblegames.fly._rules.placing import EMPTY_SLOTS, Rest, place
from bubblegames.fly._setup import Setup
from bubblegames.fly._state import ALL_READY, SHOP_PLACES, Afloat, Phase, State, Stock

_NO_CHANCE = Rng(0)


def new(config: Config, /, *, seed: int, setup: Setup | None = None) -> State:
    """The game, dealt (F3). Raises `InvalidInput` with every fault of the seed and the setup."""
    require("config", config, Config)
    game, deck = undealt(config), config.deck
    rest = Rest.of(config) if setup is None else place(game, setup, seed)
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


def undealt(config: Config) -> Draft:
    """The first turn, with every card still in the box. The attack and the chance are stand-ins."""
    state = State(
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
        slots=(EMPTY_SLOTS,) * config.players,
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
    return Draft(state)
