"""Finding a shorter way to a failure."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

import attrs

from bubblegames._core.rng import Stream
from bubblegames.testing._inspector import Depth, Failure, Inspector
from bubblegames.testing._violations import Violation
from bubblegames.testing._walks import Style, Walker

# The work that shrinking may take, and what a check at each depth costs, in steps.
_BUDGET = 60_000
_COSTS = dict(zip(Depth, (1, 5, 10, 200, 1_500), strict=True))
_SHORT_ENOUGH = 6
_LAST_TRIES = 100
_TRIES_A_CONFIG = 10
_STYLES: tuple[Style, ...] = ("habit", "habit", "by_kind", "bot")


class Shrinker:
    """Holds the shortest `failure` of one law that it has found."""

    def __init__(self, failure: Failure) -> None:
        self.failure, self._budget = failure, _BUDGET
        self._rng = Stream(failure.inspector.seed, "shrinking")
        self._depth = Depth.THOROUGH
        # Of the input and the events of the failing step.
        self._rarest_kind: type = object
        self._is_first_of_kind = False
        if failure.inputs:
            self._study()
        else:
            fails = (depth for depth in Depth if self._fails_at_the_deal(failure.inspector, depth))
            self._depth = next(fails, Depth.THOROUGH)

    def shrink(self) -> None:
        self._cut_kinds()
        if len(self.failure.inputs) > _SHORT_ENOUGH:
            self._cut(until=_BUDGET * 3 // 4)
        while len(self.failure.inputs) > _SHORT_ENOUGH and self._budget > _BUDGET * 2 // 5:
            if self._try_another_way(self.failure.inspector, len(self.failure.inputs) - 1):
                self._cut_kinds()
        self._cut(until=_BUDGET // 10)
        for _ in range(_LAST_TRIES if self._depth < Depth.ALL_LAWS else 0):
            if 1 < len(self.failure.inputs) <= _SHORT_ENOUGH:
                self._try_another_way(self.failure.inspector, len(self.failure.inputs) - 1)

    def move_to(self, config: object, setup: object) -> bool:
        """Look for as short a failure in another game."""
        inspector = attrs.evolve(self.failure.inspector, config=config, setup=setup)
        inputs = self.failure.inputs
        return self._attempt(inspector, inputs, len(inputs), mend=True) or any(
            self._try_another_way(inspector, len(inputs))
            for _ in range(_TRIES_A_CONFIG)
            if inputs and self._budget > 0
        )

    def _study(self) -> None:
        """Find the cheapest check that shows the failure, and what marks out its last step."""
        inspector, (*lead, last) = self.failure.inspector, self.failure.inputs
        state, kinds = inspector.deal(), Counter[type]()
        for given in lead:
            state, events = inspector.game.step(state, given)
            kinds.update(map(type, (given, *events)))
        fails = (depth for depth in Depth if self._violation(inspector, state, last, len(lead) + 1, depth))
        self._depth = next(fails, Depth.THOROUGH)
        if self._depth >= Depth.ALL_LAWS:
            with suppress(Exception):  # The failure may be a step that raises only now and then.
                marks = map(type, (last, *inspector.game.step(state, last).events))
                self._rarest_kind = min(marks, key=kinds.__getitem__)
                self._is_first_of_kind = not kinds[self._rarest_kind]

    def _cut_kinds(self) -> None:
        """Leave out all the inputs of one kind."""
        for kind in dict.fromkeys(map(type, self.failure.inputs[:-1])):
            *lead, last = self.failure.inputs
            if len(rest := [given for given in lead if type(given) is not kind]) < len(lead):
                self._attempt(self.failure.inspector, (*rest, last), len(lead))

    def _cut(self, *, until: int) -> None:
        """Leave out runs of inputs, from long ones down to single ones, for as long as that helps."""
        size = len(self.failure.inputs) - 1
        while size > 0 and self._budget > until:
            start, length = 0, len(self.failure.inputs)
            while start < len(inputs := self.failure.inputs) - 1 and self._budget > until:
                rest = (*inputs[:start], *inputs[start:-1][size:], inputs[-1])
                start += 0 if self._attempt(self.failure.inspector, rest, len(rest)) else size
            size = size // 2 if size > 1 else int(len(self.failure.inputs) < length)

    def _try_another_way(self, inspector: Inspector, limit: int) -> bool:
        """Keep a beginning, or take another deal. Then follow the rest loosely, and play on."""
        rng, inputs = self._rng, self.failure.inputs
        start = rng.below(len(inputs))
        if rng.chance(0.3):
            inspector, start = attrs.evolve(inspector, seed=rng.below(1_000)), 0
        rest = inputs[start + rng.pick((1, 2, 4, 8, 16, len(inputs))) :]
        return self._attempt(inspector, (*inputs[:start], *rest), limit, mend=True)

    def _attempt(self, inspector: Inspector, plan: Sequence[object], limit: int, mend: bool = False) -> bool:
        """Whether the plan fails within `limit` inputs. If so, that is the new `failure`."""
        played: list[object] = []
        self._budget -= 10
        with suppress(Exception):  # Another fault on the way is no shorter route to this one.
            if not self.failure.inputs:
                return self._fails_at_the_deal(inspector, self._depth)
            for state, given, is_last in islice(self._follow(inspector, plan, mend=mend), limit):
                played.append(given)
                if self._is_worth_checking(inspector, state, given, is_last):
                    self._budget -= _COSTS[self._depth]
                    if violation := self._violation(inspector, state, given, len(played), self._depth):
                        self.failure = Failure(inspector, tuple(played), violation)
                        return True
        return False

    def _follow(
        self, inspector: Inspector, plan: Sequence[object], *, mend: bool
    ) -> Iterator[tuple[object, object, bool]]:
        """Each planned input that is legal, with the state before it and whether it is the plan's last.

        To `mend` is to put a legal action of its kind in the place of one that is not, and to play on.
        """
        game, state, rng = inspector.game, inspector.deal(), self._rng
        for number, given in enumerate(plan, 1):
            self._budget -= 1
            if game.check(state, given):
                legal = (it for player in game.to_act(state) for it in game.legal_actions(state, player))
                if not mend or not (alike := [action for action in legal if type(action) is type(given)]):
                    continue
                given = rng.pick(alike)
            yield state, given, number == len(plan)
            state = game.step(state, given).state
        if mend:
            walker = Walker(game, inspector.config, rng.seed(), rng.pick(_STYLES))
            while game.to_act(state):
                self._budget -= 3
                yield state, (given := walker.choose(state)), False
                state, events = game.step(state, given)
                walker.hear(events)

    def _fails_at_the_deal(self, inspector: Inspector, depth: Depth) -> bool:
        found = inspector.first_failure((), depth)
        if found and found.violation.headline == self.failure.violation.headline:
            self.failure = found
        return found is self.failure

    def _is_worth_checking(self, inspector: Inspector, state: object, given: object, is_last: bool) -> bool:
        """The costlier the check, the more a step must be like the failing one to get it."""
        if self._depth is Depth.INVARIANTS:
            return True
        if type(given) is not type(self.failure.inputs[-1]):
            return False
        if self._depth < Depth.ALL_LAWS:
            return True
        kinds = map(type, (given, *inspector.game.step(state, given).events))
        return (is_last or self._is_first_of_kind) and self._rarest_kind in (object, *kinds)

    def _violation(
        self, inspector: Inspector, state: object, given: object, position: int, depth: Depth
    ) -> Violation | None:
        try:
            inspector.step(state, given, position, depth)
        except Violation as violation:
            return violation if violation.headline == self.failure.violation.headline else None
        return None
