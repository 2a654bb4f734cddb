"""Finding a shorter way to a failure."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

import attrs

from bubblegames._core.rng import Stream
from bubblegames.testing._inspector import CLOSELY_UP_TO, Depth, Failure, Inspector
from bubblegames.testing._laws import Breach
from bubblegames.testing._walks import Walker

# The work that shrinking may take, and what a check at each depth costs, in steps.
_BUDGET = 60_000
_COSTS = {Depth.NONE: 1, Depth.GLIMPSE: 5, Depth.GLANCE: 10, Depth.QUICK: 200, Depth.THOROUGH: 1_500}
_SHORT_ENOUGH = 6
_LAST_TRIES = 100
_TRIES_A_CONFIG = 10


def earliest(failure: Failure) -> Failure:
    """Excursions leave most steps unchecked, so the first thing to go wrong may lie earlier on the way."""
    inspector, inputs = failure.inspector, failure.inputs
    state = inspector.deal() if inputs else None
    for position, given in enumerate(inputs[:-1][:CLOSELY_UP_TO], 1):
        try:
            state = inspector.step(state, given, position, Depth.GLANCE).state
        except Breach as breach:
            return Failure(inspector, inputs[:position], breach)
    return failure


class Shrinker:
    """Holds the shortest `failure` of one law that it has found."""

    def __init__(self, failure: Failure) -> None:
        self.failure, self._budget = failure, _BUDGET
        self._dice = Stream(failure.inspector.seed, "shrinking")
        self._depth = Depth.THOROUGH
        # The rarest kind in the failing step, and whether that was its first time.
        self._sign: type = object
        self._is_telling = False
        if failure.inputs:
            self._study()
        else:
            self._depth = next(
                (d for d in Depth if self._fails_at_the_deal(failure.inspector, d)), self._depth
            )

    def shrink(self) -> None:
        self._cut_kinds()
        if len(self.failure.inputs) > _SHORT_ENOUGH:
            self._cut(until=_BUDGET * 3 // 4)
        while len(self.failure.inputs) > _SHORT_ENOUGH and self._budget > _BUDGET * 2 // 5:
            if self._try_another_way(self.failure.inspector, len(self.failure.inputs) - 1):
                self._cut_kinds()
        self._cut(until=_BUDGET // 10)
        for _ in range(_LAST_TRIES if self._depth < Depth.QUICK else 0):
            if 1 < len(self.failure.inputs) <= _SHORT_ENOUGH:
                self._try_another_way(self.failure.inspector, len(self.failure.inputs) - 1)

    def move_to(self, config: object, setup: object) -> bool:
        """Look for as short a failure in another game."""
        inspector, inputs = (
            attrs.evolve(self.failure.inspector, config=config, setup=setup),
            self.failure.inputs,
        )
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
        fails = (depth for depth in Depth if self._breach(inspector, state, last, len(lead) + 1, depth))
        self._depth = next(fails, Depth.THOROUGH)
        if self._depth >= Depth.QUICK:
            with suppress(Exception):  # The failure may be a step that raises only now and then.
                marks = map(type, (last, *inspector.game.step(state, last).events))
                self._sign = min(marks, key=kinds.__getitem__)
                self._is_telling = not kinds[self._sign]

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
        dice, inputs = self._dice, self.failure.inputs
        start = dice.below(len(inputs))
        if dice.chance(0.3):
            inspector, start = attrs.evolve(inspector, seed=dice.below(1_000)), 0
        rest = inputs[start + dice.pick((1, 2, 4, 8, 16, len(inputs))) :]
        return self._attempt(inspector, (*inputs[:start], *rest), limit, mend=True)

    def _attempt(
        self, inspector: Inspector, plan: Sequence[object], limit: int, *, mend: bool = False
    ) -> bool:
        """Whether the plan fails within `limit` inputs. If so, that is the new `failure`."""
        played: list[object] = []
        self._budget -= 10
        try:
            if not self.failure.inputs:
                return self._fails_at_the_deal(inspector, self._depth)
            for state, given, is_last in islice(self._follow(inspector, plan, mend=mend), limit):
                played.append(given)
                if self._is_suspect(inspector, state, given, is_last):
                    self._budget -= _COSTS[self._depth]
                    if breach := self._breach(inspector, state, given, len(played), self._depth):
                        self.failure = Failure(inspector, tuple(played), breach)
                        return True
        except Exception:  # Another fault on the way is no shorter route to this one, which will be raised.
            return False
        return False

    def _follow(
        self, inspector: Inspector, plan: Sequence[object], *, mend: bool
    ) -> Iterator[tuple[object, object, bool]]:
        """Each planned input that is legal, with the state before it and whether it is the plan's last.

        To `mend` is to put a legal action of its kind in the place of one that is not, and to play on.
        """
        game, state, dice = inspector.game, inspector.deal(), self._dice
        for number, given in enumerate(plan, 1):
            self._budget -= 1
            if game.check(state, given):
                legal = (it for player in game.to_act(state) for it in game.legal_actions(state, player))
                if not mend or not (alike := [action for action in legal if type(action) is type(given)]):
                    continue
                given = dice.pick(alike)
            yield state, given, number == len(plan)
            state = game.step(state, given).state
        if mend:
            walker = Walker(
                game, inspector.config, dice.seed(), dice.pick(("habit", "habit", "by_kind", "bot"))
            )
            while game.to_act(state):
                self._budget -= 3
                yield state, (given := walker.choose(state)), False
                state, events = game.step(state, given)
                walker.hear(events)

    def _fails_at_the_deal(self, inspector: Inspector, depth: Depth) -> bool:
        try:
            inspector.checked_deal(depth)
        except Breach as breach:
            if breach.law == self.failure.breach.law:
                self.failure = Failure(inspector, (), breach)
                return True
        return False

    def _is_suspect(self, inspector: Inspector, state: object, given: object, is_last: bool) -> bool:
        """The costlier the check, the more a step must be like the failing one to get it."""
        if self._depth is Depth.NONE:
            return True
        if type(given) is not type(self.failure.inputs[-1]):
            return False
        if self._depth < Depth.QUICK:
            return True
        marks = (given, *inspector.game.step(state, given).events)
        return (is_last or self._is_telling) and any(isinstance(mark, self._sign) for mark in marks)

    def _breach(
        self, inspector: Inspector, state: object, given: object, position: int, depth: Depth
    ) -> Breach | None:
        try:
            inspector.step(state, given, position, depth)
        except Breach as breach:
            return breach if breach.law == self.failure.breach.law else None
        return None
