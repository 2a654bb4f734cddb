"""New levels from a seed: what may be asked for, and how long it is looked for."""

from numbers import Real
from typing import Final

import attrs

from bubblegames._core.checks.faults import Faults, OnProgress, reporter, require_between, require_seed
from bubblegames._core.errors import invalid
from bubblegames._core.text.quoting import shown
from bubblegames._core.values import as_member
from bubblegames.dropper._level import Goal, Level
from bubblegames.dropper._solver import symmetric
from bubblegames.dropper._solver.budget import Budget, part_of
from bubblegames.dropper._solver.growing import Order, grown
from bubblegames.dropper._solver.luck import Luck

MAX_PAR: Final = 8
_ROUNDS: Final = 9
_NODES_A_ROUND: Final = (10_000, 20_000, 40_000, 60_000, 100_000, 150_000, 200_000, 300_000)
"""For each par. A round starts afresh, so that no poor ending takes all the time."""

_MOODS: Final = "Amber Breezy Cloudy Dizzy Fizzy Gilded Hazy Lofty Misty Neon Quiet Rosy Silver Velvet Wobbly"
_PLACES: Final = "Arbour Attic Belfry Bower Cairn Cove Gable Garden Grotto Harbour Nest Orchard Perch Terrace"


def generate(
    *,
    seed: int,
    par: int,
    goal: Goal | str | None = None,
    unique: bool = False,
    difficulty: float | None = None,
    progress: OnProgress | None = None,
) -> Level:
    """A new level whose fewest drops are `par`, from 1 to 8, with a solution and one bubble to spare.

    If `unique`, just one win takes so few. With a `difficulty` from 0 to 1, `rate` gives one within 0.15
    of it. The same arguments give the same level on every machine, so a date makes a daily puzzle.
    It raises `InvalidInput` if it finds none in a limited search, of which `progress(done, total)` tells.
    """
    seed, order = _checked(seed, par, goal, unique, difficulty)
    report, options = reporter(progress), _in_words(order)
    luck = Luck(seed, f"level of par {order.par}{options}")
    # All that was asked for is in the name, because `Progress` knows a level by its name alone.
    name = f"{luck.pick(_MOODS.split())} {luck.pick(_PLACES.split())} {order.par}-{seed}{options}"
    share, level = _NODES_A_ROUND[order.par - 1], None
    for done in range(_ROUNDS):
        budget = Budget(share, part_of(report, done * share, _ROUNDS * share))
        with budget:
            if options or order.par > symmetric.MAX_PAR:
                # Every other round takes off a column, which leaves fewer wins and shorter proofs.
                level = grown(luck, budget, order, narrower=(done + 1) // 2)
            else:
                level = symmetric.first_sound(luck, budget, order.par)
        if level:
            report(_ROUNDS * share, _ROUNDS * share)
            return attrs.evolve(level, name=name)
    raise invalid("", f"found no level of par {order.par}{options}; try {_advice(order)}")


def _checked(
    seed: int, par: int, goal: Goal | str | None, unique: bool, difficulty: float | None
) -> tuple[int, Order]:
    faults, member = Faults(), None if goal is None else as_member(Goal, goal)
    with faults.within(""):
        seed = require_seed(seed)
    with faults.within(""):
        par = require_between("par", par, 1, MAX_PAR)
    if member is not None:
        faults.types(member, Goal, "goal")
    faults.types(unique, bool, "unique")
    if difficulty is not None and not _is_share(difficulty):
        faults.add("difficulty", f"must be a number from 0 to 1, not {shown(difficulty)}")
    faults.raise_any()
    # Equal numbers, such as 0, 0.0 and -0.0, are written alike, and so give the same level.
    return seed, Order(par, member, unique, None if difficulty is None else abs(float(difficulty)))


def _is_share(number: object) -> bool:
    return isinstance(number, Real) and not isinstance(number, bool) and not number < 0 and number <= 1


def _in_words(order: Order) -> str:
    """All that was asked for but the par, in brackets, or nothing."""
    words = [order.goal.value] if order.goal else []
    words += ["unique"] if order.unique else []
    words += [] if order.difficulty is None else [f"difficulty {order.difficulty}"]
    return f" ({', '.join(words)})" if words else ""


def _advice(order: Order) -> str:
    if order.difficulty is None:
        return "another seed"
    if order.difficulty > 1 / 2:
        return "a higher par, a lower difficulty or another seed"
    if order.unique:
        return "a lower par, a higher difficulty, or without unique"
    return "a lower par, a higher difficulty or another seed"
