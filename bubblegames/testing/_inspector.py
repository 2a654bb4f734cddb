"""Following one game input by input, with the laws and the user's invariants."""

import inspect
from collections.abc import Callable, Iterable
from typing import Any, Literal

from bubblegames._core.contract import AnyGame, Step
from bubblegames._core.dice import Dice
from bubblegames._core.errors import invalid
from bubblegames._core.values import frozen
from bubblegames._core.words import shown
from bubblegames.testing._contrast import contrast
from bubblegames.testing._laws import Breach, Referee, check_purity, check_told, check_valid, under

Invariant = Callable[[Any], object] | Callable[[Any, Any, Step[Any, Any]], object]
# "glance" is laws 1, 4 and 6's fold; "quick" is every law, for one viewer; "thorough" is for all viewers.
Depth = Literal["none", "glance", "quick", "thorough"]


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
            parameters = inspect.signature(check).parameters.values() if callable(check) else ()
            arity = sum(parameter.default is parameter.empty for parameter in parameters)
            if arity not in by_arity:
                wish = "a function of (state) or of (before, action, step)"
                raise invalid(f"invariants[{index}]", f"expected {wish}, not {shown(check)}")
            by_arity[arity].append(check)
        return cls(tuple(by_arity[1]), tuple(by_arity[3]))


@frozen
class Inspector:
    """Checks the steps of one deal. Its dice depend only on the seed and the position, so a check repeats."""

    game: AnyGame
    config: object
    setup: object
    seed: int
    invariants: Invariants

    def deal(self) -> object:
        return self.game.new(self.config, seed=self.seed, setup=self.setup)

    def check_deal(self, state: object, depth: Depth) -> None:
        with under(1):
            for _ in range(3):
                if (again := self.deal()) != state:
                    raise Breach(1, f"one seed gives two deals: {contrast(state, again)}")
        check_valid(self.game, state)
        self.check_state(state, 0, depth)
        _hold(self.invariants.of_states, state)

    def check_state(self, state: object, position: int, depth: Depth) -> None:
        for referee in self._referees(position, depth):
            referee.check_state(state)

    def step(self, before: object, given: object, position: int, depth: Depth) -> Step[Any, Any]:
        """Play the input that makes the game `position` inputs long, and check what comes of it."""
        game = self.game
        with under(1):
            fingerprint = None if depth == "none" else hash(before)
        with under(2):
            step = game.step(before, given)
        with under(3):
            # The last position is always worth a close look, and so is one where nobody can act.
            if depth in ("none", "glance") and (not game.to_act(step.state) or game.outcome(step.state)):
                depth = "quick"
        if fingerprint is not None and fingerprint != hash(before):
            raise Breach(1, "step changed the state that it was given")
        referees = self._referees(position, depth)
        if depth != "none":
            check_purity(game, before, given, step)
            check_valid(game, step.state)
        # The state comes first: a view that leaks also fails to follow from the events, but it is a leak.
        for referee in referees:
            referee.check_state(step.state)
        if depth != "none":
            check_told(game, game.spec.players(self.config), before, step)
        for referee in referees:
            referee.check_step(before, given, step)
        _hold(self.invariants.of_states, step.state)
        _hold(self.invariants.of_steps, before, given, step)
        return step

    def _referees(self, position: int, depth: Depth) -> list[Referee]:
        manners = {"quick": [False], "thorough": [False, True]}.get(depth, [])
        return [
            Referee(self.game, self.config, Dice(self.seed, f"referee {position}"), thorough=thorough)
            for thorough in manners
        ]


def _hold(checks: tuple[Callable[..., object], ...], *arguments: object) -> None:
    for check in checks:
        name = getattr(check, "__name__", repr(check))
        with under(name):
            if check(*arguments) is False:
                raise Breach(name, "it returned False")
