"""Following one game input by input, with the laws and the user's invariants."""

import enum
import inspect
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import attrs

from bubblegames._core.contract import AnyGame, Step
from bubblegames._core.errors import InvalidInput, expected
from bubblegames._core.rng import Stream
from bubblegames.testing._contrast import contrast
from bubblegames.testing._hooks import HookChecks
from bubblegames.testing._laws import LawChecks, check_purity, check_told
from bubblegames.testing._violations import Violation, endless, under
from bubblegames.testing._walks import ENDLESS

Invariant = Callable[[Any], object] | Callable[[Any, Any, Step[Any, Any]], object]
# Past so many inputs, only a game's last position is checked for more than the user's invariants.
CLOSELY_UP_TO = 3_000


class Depth(enum.IntEnum):
    """How closely a step is checked. Each depth includes those before it."""

    INVARIANTS = 0  # Only the user's.
    ONE_VIEW = 1  # Laws 1 and 4, and that the events lead to one viewer's view.
    ALL_VIEWS = 2  # The same for every viewer.
    ALL_LAWS = 3  # Every law and hook, with secrecy for one viewer.
    THOROUGH = 4  # The same for every viewer, with more probes.


class _Invariant(NamedTuple):
    name: str
    holds: Callable[..., object]
    takes_step: bool


@attrs.frozen
class Inspector:
    """Checks the steps of one deal. A check repeats: its chance comes from the seed and the position."""

    game: AnyGame
    config: object
    setup: object
    seed: int
    invariants: tuple[_Invariant, ...] = ()
    # The codes of the refusals that were met.
    refusals: set[str] = attrs.field(factory=set, eq=False)

    def deal(self) -> object:
        return self.game.new(self.config, seed=self.seed, setup=self.setup)

    def checked_deal(self, depth: Depth) -> object:
        try:
            state = self.deal()
        except InvalidInput:
            raise  # The caller's config or setup is wrong, not the game.
        except Exception:
            with under(1):
                raise
        with under(1):
            for _ in range(3):
                if (again := self.deal()) != state:
                    raise Violation(1, f"one seed gives two deals: {contrast(state, again)}")
        with under(4):
            self.game.validate(state)
            self.game.spec.players(self.config)
        self.check_state(state, 0, depth)
        self.check_invariants(state)
        return state

    def check_state(self, state: object, position: int, depth: Depth) -> None:
        for checker in self._checks(position, depth):
            checker.check_state(state)

    def step(self, before: object, given: object, position: int, depth: Depth) -> Step[Any, Any]:
        """Play the input that makes the game `position` inputs long, and check what comes of it."""
        game = self.game
        with under(1):
            fingerprint = hash(before) if depth else None
        with under(2):
            step = game.step(before, given)
        if depth:
            if fingerprint != hash(before):
                raise Violation(1, "step changed the state that it was given")
            check_purity(game, before, given, step)
            with under(4):
                game.validate(step.state)
            # The state comes first: a view that leaks also fails to follow from the events, but it is a leak.
            checks = self._checks(position, depth)
            for checker in checks:
                checker.check_state(step.state)
            viewers = [*range(game.spec.players(self.config)), None]
            asked = viewers if depth > Depth.ONE_VIEW else [viewers[position % len(viewers)]]
            check_told(game, asked, before, step)
            for checker in checks:
                checker.check_step(before, given, step)
        self.check_invariants(step.state, before, given, step)
        return step

    def check_invariants(self, state: object, *step: object) -> None:
        """`step` is the arguments of the invariants that take a step. At the deal there are none."""
        for name, holds, takes_step in self.invariants:
            with under(name):
                verdict = (step and holds(*step)) if takes_step else holds(state)
                # NumPy's booleans have a class of their own.
                if type(verdict).__name__ in ("bool", "bool_") and not verdict:
                    raise Violation(name, "it returned False")

    def first_failure(self, inputs: tuple[object, ...], depth: Depth) -> "Failure | None":
        """Check a game from its deal."""
        position = 0
        try:
            state = self.checked_deal(depth)
            for position, given in enumerate(inputs, 1):
                closely = position <= CLOSELY_UP_TO or position == len(inputs)
                state = self.step(state, given, position, depth if closely else Depth.INVARIANTS).state
            if position >= ENDLESS and self.game.outcome(state) is None:
                raise endless(ENDLESS)
        except Violation as violation:
            return Failure(self, inputs[:position], violation)
        return None

    def _checks(self, position: int, depth: Depth) -> list[LawChecks | HookChecks]:
        if depth < Depth.ALL_LAWS:
            return []
        game, config, seed = self.game, self.config, self.seed
        laws = (
            LawChecks(game, config, Stream(seed, f"referee {position}"), self.refusals, thorough=thorough)
            for thorough in ([False, True] if depth is Depth.THOROUGH else [False])
        )
        from_setup = self.setup is not None
        return [*laws, HookChecks(game, config, Stream(seed, f"hooks {position}"), from_setup=from_setup)]


@attrs.define(auto_exc=True)
class Failure(Exception):
    """A violation, and the inputs that lead to it."""

    inspector: Inspector
    inputs: tuple[object, ...]
    violation: Violation

    def played_out(self) -> "Failure":
        """If a check crashed as it played on, the failure with those inputs too."""
        violation = Violation(self.violation.law, self.violation.detail, self.violation.headline)
        violation.__cause__ = self.violation.__cause__
        return Failure(self.inspector, self.inputs + self.violation.further, violation)


def as_invariants(checks: Iterable[Invariant]) -> tuple[_Invariant, ...]:
    if not isinstance(checks, Iterable):
        raise expected("invariants", "a list of functions", checks)
    found = []
    for index, check in enumerate(checks):
        if (arity := _arity(check)) not in (1, 3):
            wanted = "a function of (state) or of (before, action, step)"
            raise expected(f"invariants[{index}]", wanted, check)
        found.append(_Invariant(getattr(check, "__name__", repr(check)), check, arity == 3))
    return tuple(found)


def _arity(check: Any) -> int:
    try:
        parameters = inspect.signature(check).parameters.values()
    except (TypeError, ValueError):  # It is no function, or a built-in one without a signature.
        return 0
    return sum(parameter.default is parameter.empty for parameter in parameters)
