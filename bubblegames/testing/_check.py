"""Checking the laws over whole games, and reporting the shortest failure."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import cycle
from typing import Any, NoReturn

import attrs
from hypothesis import strategies as st

from bubblegames._core.checks.faults import require_between, require_seed
from bubblegames._core.contract import ConfigT, Game, SetupT
from bubblegames._core.errors import BubbleGamesError, invalid
from bubblegames._core.handles import Handle, require_game
from bubblegames._core.rng import Stream
from bubblegames._core.text.quoting import shown
from bubblegames.record import Record, _unplayed
from bubblegames.testing._coverage import Coverage, Tally
from bubblegames.testing._draws import Draw, drawn_from, draws, simplify
from bubblegames.testing._explorer import Effort, Explorer, Found
from bubblegames.testing._inspector import CLOSELY_UP_TO, Depth, Failure, Inspector, Invariant, Invariants
from bubblegames.testing._laws import Breach, endless
from bubblegames.testing._shrinking import Shrinker, earliest
from bubblegames.testing._story import story
from bubblegames.testing._walks import ENDLESS, STYLES


class LawBroken(BubbleGamesError, AssertionError):
    """A law, an invariant or a hook's promise does not hold.

    `law` is the law's number, the invariant's name, or a hook's, such as "spec.reveals". `record` is the
    shrunk game, which `check_record` fails on again.
    """

    def __init__(self, message: str, law: int | str, record: Record[Any, Any, Any, Any, Any, Any]) -> None:
        super().__init__(message, law, record)
        self.law, self.record = law, record

    def __str__(self) -> str:
        return str(self.args[0])


def check_laws(
    game: Game[ConfigT, SetupT, Any, Any, Any, Any],
    config: ConfigT | st.SearchStrategy[ConfigT],
    *,
    invariants: Iterable[Invariant] = (),
    max_examples: int = 10,
    setup: SetupT | st.SearchStrategy[SetupT] | None = None,
    seed: int = 0,
) -> Coverage:
    """Check laws 1 to 8 and the spec's hooks in `max_examples` whole games, and in excursions from them.

    Play is steered towards what has not happened yet, and the result says what it reached. An invariant is a
    function of `(state)` or of `(before, action, step)`; it fails by raising or by returning False. The same
    `seed` plays the same games. Raises `LawBroken`, an `AssertionError`.
    """
    __tracebackhide__ = True
    require_game(game)
    seed, examples = require_seed(seed), require_between("max_examples", max_examples, 1, 10**9)
    checks, tally, deals = Invariants.sort(invariants), Tally(), Stream(seed, "deals")
    starts = st.tuples(drawn_from(config), drawn_from(setup))
    explorer = Explorer(seed, Effort(), tally, ENDLESS)
    drawn: list[Draw] = []
    failure: Failure | None = None
    try:
        # The styles take turns, so that even three examples have one of each.
        for draw, style in zip(draws(starts, seed, examples), cycle(STYLES)):
            drawn.append(draw)
            explorer.play(
                Inspector(game, draw.value[0], draw.value[1], deals.below(2**32), checks, tally.refusals),
                style,
            )
    except Found as found:
        failure = found.failure
    # Outside the handler, so that the error does not carry the search, which cannot be pickled.
    if failure:
        raise_broken(smallest(failure, starts, drawn))
    return tally.coverage(game)


def smallest(failure: Failure, starts: st.SearchStrategy[Any], drawn: list[Draw]) -> Failure:
    if len(failure.inputs) >= ENDLESS:
        return failure
    origin = next(draw for draw in drawn if draw.value == (failure.inspector.config, failure.inspector.setup))
    shrinker = Shrinker(earliest(failure.played_out()))
    shrinker.shrink()
    simplify(starts, origin, lambda start: shrinker.move_to(*start))
    return shrinker.failure


def check_record(
    record: Record[Any, Any, Any, Any, Any, Any], *, invariants: Iterable[Invariant] = ()
) -> None:
    """Check the laws, for every viewer, at every input of one recorded game. Raises `LawBroken`."""
    __tracebackhide__ = True
    if not isinstance(record, Record):
        raise invalid("record", f"expected a Record, not {shown(record)}")
    inspector = Inspector(record.game, record.config, record.setup, record.seed, Invariants.sort(invariants))
    inputs, position = record.inputs, 0
    try:
        state = inspector.checked_deal(Depth.THOROUGH)
        for position, given in enumerate(inputs, 1):
            closely = position <= CLOSELY_UP_TO or position == len(inputs)
            state = inspector.step(state, given, position, Depth.THOROUGH if closely else Depth.NONE).state
        if len(inputs) >= ENDLESS and record.game.outcome(state) is None:
            raise endless(ENDLESS)
    except Breach as breach:
        raise_broken(Failure(inspector, inputs[:position], breach))


def raise_broken(failure: Failure) -> NoReturn:
    __tracebackhide__ = True
    failure = failure.played_out()
    inspector, breach, game = failure.inspector, failure.breach, failure.inspector.game
    record = _unplayed(
        Handle(game), inspector.config, inspector.setup, inspector.seed, game.spec.rules, None, failure.inputs
    )
    with suppress(Exception):  # The failure may be that the last input cannot be played.
        record = attrs.evolve(record, result=game.outcome(record.state))
    raise LawBroken(story(failure), breach.law, record) from breach.__cause__
