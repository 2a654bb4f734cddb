"""A random state that fits a view."""

from collections import Counter

import attrs

from bubblegames._core.errors import invalid
from bubblegames._core.faults import Faults, require, require_seed
from bubblegames._core.rng import Rng
from bubblegames.dropper._config import Config
from bubblegames.dropper._reservoir import FULL_BAG, LETTERS, Bag
from bubblegames.dropper._rules.validate import check_meaning
from bubblegames.dropper._sight.view import view as view_of
from bubblegames.dropper._state import State, make_state, make_tower
from bubblegames.dropper._view import TowerView, View


def resample(config: Config, view: View, /, *, seed: int) -> State:
    """A state with this view, in which the rest of each bag, later bags, tides and Slag are shuffled anew.

    Towers that draw from the same bag keep one sequence, so a tower that lags gets what the leader had.
    """
    require("config", config, Config)
    require("view", view, View)
    require_seed(seed)
    faults = Faults()
    faults.types(view, View, "view")
    faults.raise_any()
    hoppers = _hoppers(view.towers, Rng(seed, "resample"))
    # Only the order of the last breaches matters, and the winners were among them.
    last = view.outcome.winners if view.outcome else ()
    towers = [
        make_tower(
            tower.board,
            tower.queue,
            tower.floor,
            tower.rise_in,
            tower.paused_ms,
            tower.tides_left,
            tower.slag,
            ((view.time_ms or 0) if seat in last else 0) if tower.breached else None,
            hoppers[seat],
            tower.bag.number if tower.bag else 0,
            0,
            0,
        )
        for seat, tower in enumerate(view.towers)
    ]
    state = make_state(
        config,
        tuple(towers),
        view.to_act,
        view.scores,
        view.charges,
        view.turns_left,
        view.time_ms,
        view.tallies,
        0 if config.level else seed,
    )
    with faults.within("view"):
        check_meaning(state)
    faults.raise_any()
    if view_of(state, view.player) != view:
        raise invalid("view", "no game with this config has this view")
    return state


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
    counts = attrs.astuple(bag)[1:]
    return +Counter(
        {letter: min(count, len(FULL_BAG)) for letter, count in zip(LETTERS, counts, strict=True)}
    )
