"""Checking the laws over whole games, and reporting the shortest failure."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import attrs
import hypothesis
from hypothesis import strategies as st

from bubblegames._core.contract import ConfigT, Game, SetupT
from bubblegames._core.dice import Dice
from bubblegames._core.errors import BubbleGamesError, InvalidInput
from bubblegames._core.faults import Faults, require_seed
from bubblegames._core.handles import Handle, require_game
from bubblegames._core.values import frozen
from bubblegames._core.words import printable
from bubblegames.record import Record, _unplayed
from bubblegames.testing._inspector import Depth, Inspector, Invariant, Invariants
from bubblegames.testing._laws import NAMES, Breach
from bubblegames.testing._strategies import drawn_from, seeds
from bubblegames.testing._walks import ENDLESS, STYLES, Style, Walker

# Every law is checked at each of a game's first inputs, and then ever more sparsely, so that the cost of a
# very long game stays in bounds.
_CHECKED_IN_FULL = 150
_GLANCED_AT = 3_000
_CONFIG_SHRINKS = 25
_INPUT_SHRINKS = 200
_INPUTS_SHOWN = 40


class LawBroken(BubbleGamesError, AssertionError):
    """A law or an invariant does not hold.

    `law` is the law's number or the invariant's name. `record` is the shrunk game, which `check_record`
    fails on again.
    """

    def __init__(self, message: str, law: int | str, record: Record[Any, Any, Any, Any, Any, Any]) -> None:
        super().__init__(message, law, record)
        self.law, self.record = law, record

    def __str__(self) -> str:
        return str(self.args[0])


@frozen
class Failure:
    """A breach, and the inputs that lead to it."""

    inspector: Inspector
    inputs: tuple[object, ...]
    breach: Breach


class _Enough(BaseException):
    """Stops hypothesis, for which each attempt at shrinking costs a whole game."""


def check_laws(
    game: Game[ConfigT, SetupT, Any, Any, Any, Any],
    config: ConfigT | st.SearchStrategy[ConfigT],
    *,
    invariants: Iterable[Invariant] = (),
    max_examples: int = 10,
    setup: SetupT | st.SearchStrategy[SetupT] | None = None,
    seed: int = 0,
) -> None:
    """Play `max_examples` whole games, with ticks, and check laws 1 to 8 all the way.

    An invariant is a function of `(state)` or of `(before, action, step)`; it fails by raising or by
    returning False. The same `seed` plays the same games. Raises `LawBroken`, an `AssertionError`.
    """
    __tracebackhide__ = True
    require_game(game)
    require_seed(seed)
    faults = Faults()
    faults.between("max_examples", max_examples, 1, 10**9)
    faults.raise_any()
    checks = Invariants.sort(invariants)
    failures: list[Failure] = []
    played = shrinks = 0

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=max_examples,
        database=None,
        deadline=None,
        derandomize=False,
        report_multiple_bugs=False,
        verbosity=hypothesis.Verbosity.quiet,
        phases=(hypothesis.Phase.generate, hypothesis.Phase.shrink),
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(drawn_from(config), drawn_from(setup), seeds())
    def one_game(config: object, setup: object, deal: int) -> None:
        nonlocal played, shrinks
        if failures and (shrinks := shrinks + 1) > _CONFIG_SHRINKS:
            raise _Enough
        # The styles take turns, so that even three examples have one of each.
        style = STYLES[played % len(STYLES)]
        _, failure = inspect_game(Inspector(game, config, setup, deal, checks), style)
        if failure:
            failures.append(failure)
            raise failure.breach
        played += not failures

    with suppress(_Enough, Breach, hypothesis.errors.Flaky):
        one_game()
    if failures:
        raise_broken(shrunk(failures[-1]))


def check_record(
    record: Record[Any, Any, Any, Any, Any, Any], *, invariants: Iterable[Invariant] = ()
) -> None:
    """Check the laws, for every viewer, at every input of one recorded game. Raises `LawBroken`."""
    __tracebackhide__ = True
    inspector = Inspector(record.game, record.config, record.setup, record.seed, Invariants.sort(invariants))
    inputs, state, position = record.inputs, inspector.deal(), 0
    try:
        inspector.check_deal(state, "thorough")
        for position, given in enumerate(inputs, 1):
            state = inspector.step(state, given, position, _depth(position, Dice(0, ""), "thorough")).state
        if len(inputs) >= ENDLESS and record.game.outcome(state) is None:
            raise _endless()
    except Breach as breach:
        raise_broken(Failure(inspector, inputs[:position], breach))


def inspect_game(inspector: Inspector, style: Style, *, share: float = 1.0) -> tuple[int, Failure | None]:
    """Play one game. Returns how many inputs it took, and its failure if it has one.

    A `share` below 1 spends the costly checks on only that part of the positions.
    """
    game, dice, inputs = inspector.game, Dice(inspector.seed, "depth"), list[object]()
    try:
        state = _dealt(inspector)
        inspector.check_deal(state, "quick")
        walker = Walker(game, inspector.config, inspector.seed, style)
        while game.outcome(state) is None:
            if len(inputs) >= ENDLESS:
                raise _endless()
            try:
                inputs.append(walker.choose(state))
            except Exception:
                # If the state keeps the laws, the fault is the bot's, and its own error says most.
                inspector.check_state(state, len(inputs), "thorough")
                raise
            depth = _depth(len(inputs), dice, "quick" if dice.chance(share) else "glance")
            state, events = inspector.step(state, inputs[-1], len(inputs), depth)
            walker.hear(events)
    except Breach as breach:
        return len(inputs), Failure(inspector, tuple(inputs), breach)
    return len(inputs), None


def shrunk(failure: Failure) -> Failure:
    """The failure without the inputs that it can do without."""
    size, attempts = max(len(failure.inputs) - 1, 0), 0
    while size and len(failure.inputs) < ENDLESS:
        start, length = 0, len(failure.inputs)
        while start < len(failure.inputs) - 1 and (attempts := attempts + 1) <= _INPUT_SHRINKS:
            *lead, last = failure.inputs
            shorter = _retried(failure, [*lead[:start], *lead[start + size :]], last)
            failure, start = (shorter, start) if shorter else (failure, start + size)
        # Single inputs are tried again for as long as that helps.
        size = size // 2 if size > 1 else int(len(failure.inputs) < length)
    return failure


def raise_broken(failure: Failure) -> None:
    __tracebackhide__ = True
    inspector, breach, inputs = failure.inspector, failure.breach, failure.inputs
    game, law = inspector.game, breach.law
    record = _unplayed(
        Handle(game), inspector.config, inspector.setup, inspector.seed, game.spec.rules, None, inputs
    )
    with suppress(Exception):  # The failure may be that the last input cannot be played.
        record = attrs.evolve(record, result=game.outcome(record.state))
    subject = f"Law {law} ({NAMES[law]})" if isinstance(law, int) else f"The invariant {law}"
    lines = [
        f"{subject} is broken: {breach.detail}",
        f"config: {inspector.config!r:.400}",
        *([] if inspector.setup is None else [f"setup: {inspector.setup!r:.400}"]),
        f"seed: {inspector.seed}",
        f"inputs: {len(inputs) or 'none, it is so at the deal'}",
        *(["  ..."] if len(inputs) > _INPUTS_SHOWN else []),
        *(f"  {given!r}" for given in inputs[-_INPUTS_SHOWN:]),
        "This error's `record` replays it: check_record(error.record).",
    ]
    raise LawBroken("\n".join(map(printable, lines)), law, record) from breach.__cause__


def _dealt(inspector: Inspector) -> object:
    try:
        return inspector.deal()
    except InvalidInput:
        raise  # The caller's config or setup is wrong, not the game.
    except Exception as error:
        raise Breach(4, f"new raised {type(error).__name__}: {error}") from error


def _depth(position: int, dice: Dice, full: Depth) -> Depth:
    if position <= (_GLANCED_AT if full == "thorough" else _CHECKED_IN_FULL):
        return full
    if position > _GLANCED_AT:
        return "none"
    return full if dice.chance(_CHECKED_IN_FULL / position) else "glance"


def _endless() -> Breach:
    return Breach(3, f"play with ticks has not ended after {ENDLESS:,} inputs")


def _retried(failure: Failure, lead: list[object], last: object) -> Failure | None:
    """The same breach at `last`, after those of the leading inputs that are still legal."""
    inspector, kept = failure.inspector, list[object]()
    game = inspector.game
    try:
        state = inspector.deal()
        for given in lead:
            if game.check(state, given) is None:
                state = game.step(state, given).state
                kept.append(given)
        if game.check(state, last) is not None:
            return None
    except Exception:  # Another fault on the way is no shorter route to this one.
        return None
    try:
        inspector.step(state, last, len(kept) + 1, "thorough")
    except Breach as breach:
        return Failure(inspector, (*kept, last), breach) if breach.law == failure.breach.law else None
    return None
