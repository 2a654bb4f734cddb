"""Following one game input by input, with the laws and the user's invariants."""

import enum
import inspect
from collections.abc import Callable, Iterable
from typing import Any

import attrs
from attrs import frozen

from bubblegames._core.contract import AnyGame, Step
from bubblegames._core.errors import InvalidInput, invalid
from bubblegames._core.rng import Stream
from bubblegames._core.text.quoting import shown
from bubblegames.testing._contrast import contrast
from bubblegames.testing._hooks import Hooks
from bubblegames.testing._laws import Breach, Referee, check_purity, check_told, check_valid, raised, under

Invariant = Callable[[Any], object] | Callable[[Any, Any, Step[Any, Any]], object]
# Past so many inputs, only a game's last position is checked for more than the user's invariants.
CLOSELY_UP_TO = 3_000


class Depth(enum.IntEnum):
    """How closely a step is checked. Each depth includes those before it."""

    NONE = 0  # The user's invariants.
    GLIMPSE = 1  # Laws 1 and 4, and that the events lead to one viewer's view.
    GLANCE = 2  # The same for every viewer.
    QUICK = 3  # Every law and hook, with secrecy for one viewer.
    THOROUGH = 4  # The same for every viewer, with more probes.


@frozen
class Invariants:
    """The user's checks, sorted by what they look at."""

    of_states: tuple[Callable[..., object], ...]
    of_steps: tuple[Callable[..., object], ...]

    @classmethod
    def sort(cls, checks: Iterable[Invariant]) -> "Invariants":
        by_arity: dict[int, list[Invariant]] = {1: [], 3: []}
        if not isinstance(checks, Iterable):
            raise invalid("invariants", f"expected a list of functions, not {shown(checks)}")
        for index, check in enumerate(checks):
            arity = _arity(check)
            if arity not in by_arity:
                wish = "a function of (state) or of (before, action, step)"
                raise invalid(f"invariants[{index}]", f"expected {wish}, not {shown(check)}")
            by_arity[arity].append(check)
        return cls(tuple(by_arity[1]), tuple(by_arity[3]))

    def hold(self, before: object, given: object, step: Step[Any, Any]) -> None:
        _hold(self.of_states, step.state)
        _hold(self.of_steps, before, given, step)


@frozen
class Inspector:
    """Checks the steps of one deal. Its dice depend only on the seed and the position, so a check repeats."""

    game: AnyGame
    config: object
    setup: object
    seed: int
    invariants: Invariants
    # The codes of the refusals that were met.
    refusals: set[str] = attrs.field(factory=set, eq=False)

    def deal(self) -> object:
        return self.game.new(self.config, seed=self.seed, setup=self.setup)

    def checked_deal(self, depth: Depth) -> object:
        try:
            state = self.deal()
        except InvalidInput:
            raise  # The caller's config or setup is wrong, not the game.
        except Exception as error:
            raise Breach(4, f"new raised {type(error).__name__}: {error}") from error
        with under(1):
            for _ in range(3):
                if (again := self.deal()) != state:
                    raise Breach(1, f"one seed gives two deals: {contrast(state, again)}")
        check_valid(self.game, state)
        self.check_state(state, 0, depth)
        _hold(self.invariants.of_states, state)
        return state

    def check_state(self, state: object, position: int, depth: Depth) -> None:
        for judge in self._judges(position, depth):
            judge.check_state(state)

    def step(self, before: object, given: object, position: int, depth: Depth) -> Step[Any, Any]:
        """Play the input that makes the game `position` inputs long, and check what comes of it."""
        game = self.game
        with under(1):
            fingerprint = hash(before) if depth else None
        with under(2):
            step = game.step(before, given)
        if depth:
            if fingerprint != hash(before):
                raise Breach(1, "step changed the state that it was given")
            check_purity(game, before, given, step)
            check_valid(game, step.state)
            # The state comes first: a view that leaks also fails to follow from the events, but it is a leak.
            judges = self._judges(position, depth)
            for judge in judges:
                judge.check_state(step.state)
            viewers = [*range(game.spec.players(self.config)), None]
            check_told(
                game, viewers if depth > Depth.GLIMPSE else [viewers[position % len(viewers)]], before, step
            )
            for judge in judges:
                judge.check_step(before, given, step)
        self.invariants.hold(before, given, step)
        return step

    def crash(self, before: object, inputs: tuple[object, ...], error: Exception) -> "Failure":
        """The failure of an unchecked step that raised. It is one even if the step now behaves."""
        try:
            self.step(before, inputs[-1], len(inputs), Depth.QUICK)
        except Breach as breach:
            return Failure(self, inputs, breach)
        return Failure(self, inputs, raised(1, error))

    def _judges(self, position: int, depth: Depth) -> list[Referee | Hooks]:
        if depth < Depth.QUICK:
            return []
        game, config, seed = self.game, self.config, self.seed
        manners = [False, True] if depth is Depth.THOROUGH else [False]
        dice = Stream(seed, f"hooks {position}")
        return [
            *(
                Referee(game, config, Stream(seed, f"referee {position}"), self.refusals, thorough=thorough)
                for thorough in manners
            ),
            Hooks(game, config, dice, from_setup=self.setup is not None),
        ]


@frozen
class Failure:
    """A breach, and the inputs that lead to it."""

    inspector: Inspector
    inputs: tuple[object, ...]
    breach: Breach

    def played_out(self) -> "Failure":
        """If a check crashed as it played on, the failure with those inputs too."""
        inputs, breach = self.inputs + self.breach.further, Breach(self.breach.law, self.breach.detail)
        breach.__cause__ = self.breach.__cause__
        return Failure(self.inspector, inputs, breach)


def _hold(checks: tuple[Callable[..., object], ...], *arguments: object) -> None:
    for check in checks:
        name = getattr(check, "__name__", repr(check))
        with under(name):
            verdict = check(*arguments)
            # NumPy's booleans have a class of their own.
            if type(verdict).__name__ in ("bool", "bool_") and not verdict:
                raise Breach(name, "it returned False")


def _arity(check: Any) -> int:
    try:
        parameters = inspect.signature(check).parameters.values()
    except (TypeError, ValueError):  # It is no function, or a built-in one without a signature.
        return 0
    return sum(parameter.default is parameter.empty for parameter in parameters)
