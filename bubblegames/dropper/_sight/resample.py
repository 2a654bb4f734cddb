"""A random state that fits a view."""

from collections import Counter
from typing import Any

import attrs

from bubblegames._core.checks.faults import Faults, require, require_seed, require_types
from bubblegames._core.errors import foreign_view
from bubblegames._core.rng import Rng
from bubblegames.dropper._config import Config
from bubblegames.dropper._pieces import DROPPABLE
from bubblegames.dropper._reservoir import FULL_BAG, Bag
from bubblegames.dropper._rules.validate import check_meaning
from bubblegames.dropper._sight.view import view as view_of
from bubblegames.dropper._state import State, Tower
from bubblegames.dropper._view import TowerView, View


def resample(config: Config, view: View, /, *, seed: int) -> State:
    """A state with this view, in which the rest of each bag, later bags, tides and Slag are shuffled anew.

    Towers that draw from the same bag keep one sequence, so a tower that lags gets what the leader had.
    """
    require("config", config, Config)
    require("view", view, View)
    seed, faults = require_seed(seed), Faults()
    require_types("view", view, View)
    hoppers = _hoppers(view.towers, Rng(seed, "resample"))
    # Only the order of the last breaches matters, and the winners were among them.
    last = view.outcome.winners if view.outcome else ()
    towers = [
        Tower(
            **_shared(tower, Tower),
            breached_at=((view.time_ms or 0) if seat in last else 0) if tower.breached else None,
            hopper=hoppers[seat],
            bags=tower.bag.number if tower.bag else 0,
            tides=0,
            slag_falls=0,
        )
        for seat, tower in enumerate(view.towers)
    ]
    shown = _shared(view, State)
    shown["towers"] = tuple(towers)
    state = State(**shown, config=config, seed=0 if config.level else seed)
    with faults.within("view"):
        check_meaning(state)
    faults.raise_any()
    if view_of(state, view.player) != view:
        raise foreign_view()
    return state


def _shared(seen: View | TowerView, cls: type[State | Tower]) -> dict[str, Any]:
    """The fields that a view shows as they are, under the same names."""
    names = [field.alias for field in attrs.fields(cls)]
    return {name: getattr(seen, name) for name in names if hasattr(seen, name)}


def _hoppers(towers: tuple[TowerView, ...], rng: Rng) -> list[str]:
    """The rest of each tower's bag, in a random order. The tower that has drawn most is dealt first."""
    hoppers = [""] * len(towers)
    bags = [(seat, tower.bag.number, _contents(tower.bag)) for seat, tower in enumerate(towers) if tower.bag]
    leaders: dict[int, int] = {}
    for seat, number, left in sorted(bags, key=lambda bag: bag[2].total()):
        tail = ""
        if (leader := leaders.get(number)) is not None:
            # What the leader's cannon shows is most likely what it drew last.
            shown = "".join(piece.letter for piece in towers[leader].queue)
            tails = (shown[start:] + hoppers[leader] for start in range(len(shown) + 1))
            tail = next((tail for tail in tails if Counter(tail) <= left), "")
        head, rng = rng.shuffled((left - Counter(tail)).elements())
        hoppers[seat], leaders[number] = "".join(head) + tail, seat
    return hoppers


def _contents(bag: Bag) -> Counter[str]:
    """The bag's letters. A count that no bag could have is cut short here, and refused later."""
    return +Counter({piece.letter: min(getattr(bag, piece), len(FULL_BAG)) for piece in DROPPABLE})
