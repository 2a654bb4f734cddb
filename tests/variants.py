"""Every variant and mode, for the suites that run over all of them."""

import itertools

from bubblegames import InvalidInput, dropper, fly, king
from tests.dropper.options import OPTIONS as DROPPER_OPTIONS
from tests.fly.options import OPTIONS as FLY_OPTIONS
from tests.house.options import VARIANTS as HOUSE_VARIANTS
from tests.king.options import OPTIONS as KING_OPTIONS

GAMES = {"king": king, "fly": fly, "dropper": dropper}

RACE = {"nudges": True, "breach_loses": False}

# One of each, kept short. Each has a playthrough, a stored state and a stored record.
VARIANTS = {
    "king-base": (king, king.Config()),
    "king-teams": (king, king.Config(players=4, teams=True, orders_to_close=2)),
    "king-picky": (king, king.Config(players=3, picky=True, orders_to_close=2)),
    "king-master": (king, king.Config(master=True, orders_to_close=2, min_ingredients=1)),
    "king-solo": (king, king.Config(players=1, time_limit_ms=120_000)),
    "fly-two-frogs": (fly, fly.Config()),
    "fly-four-frogs": (fly, fly.Config(players=4, first=2, timer=4)),
    "dropper-standard": (dropper, dropper.Config(players=2, height=10, **RACE)),
    "dropper-tide": (dropper, dropper.Config(height=9, tide=2, **RACE)),
    "dropper-campaign": (dropper, dropper.Config(mode="campaign", level=dropper.levels()[29], nudges=True)),
    "dropper-versus": (
        dropper,
        dropper.Config(mode="versus", height=10, tide=3, handicaps=(0, 1), nudges=True),
    ),
    "dropper-endless": (dropper, dropper.Config(mode="endless", height=8, rise_ms=3000, nudges=True)),
}

# A short game for each option, kind of card and house rule that the rulebooks lack.
OPTIONS = {
    name: (GAMES[name.partition("-")[0]], config)
    for name, config in (KING_OPTIONS | FLY_OPTIONS | DROPPER_OPTIONS).items()
} | HOUSE_VARIANTS


def combinations():
    """Every player count in every mode, with every combination of variants that the rules allow."""
    for players, teams, picky, master in itertools.product(range(1, 7), *[(False, True)] * 3):
        try:
            yield king, king.Config(players=players, teams=teams, picky=picky, master=master)
        except InvalidInput:
            continue
    for players in (2, 3, 4):
        yield fly, fly.Config(players=players)
    for mode, tide in itertools.product(("standard", "versus", "endless"), (0, 3)):
        for players in range(2 if mode == "versus" else 1, 5):
            yield dropper, dropper.Config(mode=mode, players=players, tide=tide)
    for level in dropper.levels()[::8]:
        yield dropper, dropper.Config(mode="campaign", level=level)
