"""Short games with the cards and heroes that the built-in deck lacks, for the suites over all variants."""

from pathlib import Path

import attrs

from bubblegames import fly, loads_toml

FOLDER = Path(__file__).parents[2] / "examples" / "expansion"
EXPANSION = loads_toml((FOLDER / "cards.toml").read_bytes(), fly.Deck)
_WEAK = [attrs.evolve(pondster, hit_points=5) for pondster in EXPANSION.pondsters]

OPTIONS = {
    "fly-expansion": fly.Config(players=3, timer=3, deck=EXPANSION),
    "fly-heroes": fly.Config(
        timer=3, deck=attrs.evolve(EXPANSION, pondsters=_WEAK), heroes=["Bullfrog", "Tree Frog"]
    ),
}


def read(name):
    return (FOLDER / name).read_bytes()
