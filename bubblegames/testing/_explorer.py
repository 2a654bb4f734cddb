"""Play that is steered towards what has not happened yet.

An example is one whole game, then excursions from the rarest places reached so far, and then a close look
at the steps least like any that have had one. States are immutable, so any of them can be played on from.
"""

import heapq
from itertools import count
from typing import Any, NamedTuple

from bubblegames._core.chain import Chain
from bubblegames._core.contract import Step
from bubblegames._core.rng import Stream
from bubblegames.testing._coverage import Tally
from bubblegames.testing._inspector import CLOSELY_UP_TO, Depth, Failure, Inspector
from bubblegames.testing._laws import Breach, endless
from bubblegames.testing._novelty import Novelty, Past, Sighting
from bubblegames.testing._walks import Style, Walker

# Only so many inputs of a game earn effort, so that the cost of a very long one stays in bounds.
_EARNING = 150
# Work is counted, never timed, so that a run repeats. A step costs a unit for each event.
_CHECK_COST = 20
_BOT_COST = 40
_LONGEST_EXCURSION = 400
_MOST_WAITING = 2_000


class Effort(NamedTuple):
    """What each input of a whole game earns: `work` on excursions, and a share of a `close_look`.

    Its new steps are checked at `depth`, and its deal and its end at `ends`.
    """

    work: float = 135
    close_look: float = 0.25
    depth: Depth = Depth.GLANCE
    ends: Depth = Depth.QUICK


class Place(Chain[object]):
    """A position, and the inputs that lead to it."""

    __slots__ = ("inspector", "is_over", "sighting", "step")

    def __init__(
        self,
        inspector: Inspector,
        previous: "Place | None",
        given: object,
        step: Step[Any, Any],
        sighting: Sighting,
    ) -> None:
        super().__init__(previous, given)
        self.inspector, self.step, self.sighting, self.is_over = inspector, step, sighting, False

    def way(self) -> "list[Place]":
        """The places after the deal, up to this one."""
        return [*self.back()][-2::-1]

    def inputs(self) -> tuple[object, ...]:
        return tuple(self.since())


class Found(Exception):
    """Play has come upon a failure."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(failure)
        self.failure = failure


class Explorer:
    """Plays examples of one game, and remembers what they reached. Raises `Found`."""

    def __init__(self, seed: int, effort: Effort, tally: Tally, stuck_at: int) -> None:
        self._dice, self._effort, self._tally, self._stuck_at = (
            Stream(seed, "steering"),
            effort,
            tally,
            stuck_at,
        )
        self._novelty = Novelty()
        self._waiting: list[tuple[float, int, Place]] = []
        self._tickets = count()
        self._budget = self._close_looks = 0.0

    def play(self, inspector: Inspector, style: Style) -> None:
        self._tally.add_cards(inspector.config)
        earned = min(self._whole_game(inspector, style), _EARNING)
        self._tally.games += 1
        # Cards multiply what can happen.
        self._budget = earned * self._effort.work * (2 if self._tally.cards else 1)
        while self._budget > 0:
            self._excursion()
        self._close_looks += earned * self._effort.close_look
        self._look_closely()

    def _whole_game(self, inspector: Inspector, style: Style) -> int:
        place = self._dealt(inspector)
        walker = Walker(inspector.game, inspector.config, inspector.seed, style)
        while not place.is_over:
            if place.length >= self._stuck_at:
                raise Found(Failure(inspector, place.inputs(), endless(self._stuck_at)))
            steered = style != "bot" and place.length < _EARNING
            depth = self._effort.depth if place.length < CLOSELY_UP_TO else Depth.NONE
            place = self._onward(place, walker, 2 if steered else 1, depth)
        if place.length:
            self._check(place, self._effort.ends)
        return place.length

    def _dealt(self, inspector: Inspector) -> Place:
        try:
            state = inspector.checked_deal(self._effort.ends)
        except Breach as breach:
            raise Found(Failure(inspector, (), breach)) from None
        place = Place(inspector, None, None, Step(state, ()), Sighting([], False, 0, Past()))
        place.is_over = inspector.game.outcome(state) is not None
        return place

    def _excursion(self) -> None:
        dice, novelty = self._dice, self._novelty
        traits = novelty.mixtures if dice.chance(0.4) else novelty.traits
        trait = min((dice.pick(traits) for _ in range(dice.pick((1, 8, 64)))), key=lambda trait: trait.seen)
        trait.seen += 1
        self._budget -= _CHECK_COST
        if not trait.places:
            return
        place: Place = dice.pick(trait.places)
        # A rare step often has rarer siblings, and what led up to it may be worth doing differently.
        for _ in range(max(dice.pick((0, 0, 1, 1, 2, 4, 16)), place.is_over)):
            place = place.previous or place
        breadth, length = dice.pick(((1, _LONGEST_EXCURSION), (2, 100), (4, 20), (16, 4), (48, 1)))
        style: Style = (
            "bot" if breadth == 1 and dice.chance(0.25) else dice.pick(("habit", "habit", "uniform"))
        )
        walker = Walker(place.inspector.game, place.inspector.config, dice.seed(), style)
        for passed in place.way() if style == "bot" else ():
            walker.hear(passed.step.events)
        for _ in range(length):
            if place.is_over or self._budget <= 0:
                return
            self._budget -= _BOT_COST * (style == "bot")
            place = self._onward(place, walker, breadth, None)

    def _onward(self, place: Place, walker: Walker, breadth: int, depth: Depth | None) -> Place:
        """Try some inputs and take the rarest. All that are new are checked, and at `depth` the one taken."""
        tried = [self._after(place, given) for given in self._choices(place, walker, breadth)]
        best = (
            tried[0] if len(tried) == 1 else max(tried, key=lambda it: (not it.is_over, it.sighting.rarity))
        )
        for after in tried:
            if after is best and depth is not None:
                self._check(after, depth if after.sighting.is_new else min(depth, Depth.GLIMPSE))
            elif after.sighting.is_new:
                self._check(after, Depth.GLIMPSE)
            else:
                self._hold_invariants(after)
                continue
            self._tally.steps += 1
            if after.sighting.is_new or after.is_over:
                self._tally.add_step(after.inspector.game, after.last, after.step)
            if after.length <= CLOSELY_UP_TO:
                self._remember(after)
        walker.hear(best.step.events)
        return best

    def _choices(self, place: Place, walker: Walker, breadth: int) -> list[object]:
        try:
            return walker.choices(place.step.state, breadth)
        except Exception as error:
            # If the state keeps the laws, the fault is the bot's, and its own error says most.
            self._check(place, Depth.THOROUGH)
            error.add_note(f"config: {place.inspector.config!r:.400}\nseed: {place.inspector.seed}")
            raise

    def _after(self, place: Place, given: object) -> Place:
        inspector, game = place.inspector, place.inspector.game
        try:
            step = game.step(place.step.state, given)
            sighting = self._novelty.sight(place.sighting.past, given, step)
            is_over, can_act = game.outcome(step.state) is not None, bool(game.to_act(step.state))
        except Exception as error:
            self._check(place, Depth.THOROUGH)
            raise Found(inspector.crash(place.step.state, (*place.inputs(), given), error)) from None
        self._budget -= len(step.events) or 1
        after = Place(inspector, place, given, step, sighting)
        after.is_over = is_over
        if is_over == can_act:
            self._check(after, Depth.QUICK)
        return after

    def _check(self, place: Place, depth: Depth) -> None:
        self._budget -= _CHECK_COST
        try:
            if place.previous:
                place.inspector.step(place.previous.step.state, place.last, place.length, depth)
            else:
                place.inspector.check_state(place.step.state, 0, depth)
        except Breach as breach:
            raise Found(Failure(place.inspector, place.inputs(), breach)) from None
        self._tally.close_looks += depth >= Depth.QUICK

    def _hold_invariants(self, place: Place) -> None:
        assert place.previous is not None
        try:
            place.inspector.invariants.hold(place.previous.step.state, place.last, place.step)
        except Breach as breach:
            raise Found(Failure(place.inspector, place.inputs(), breach)) from None

    def _remember(self, place: Place) -> None:
        for trait in place.sighting.traits:
            if place.sighting.is_new and (trait.seen < 50 or self._dice.chance(0.1)):
                trait.keep(place, self._dice)
        heapq.heappush(self._waiting, (-_strangeness(place), next(self._tickets), place))

    def _look_closely(self) -> None:
        waiting = self._waiting
        while waiting and self._close_looks >= 1:
            _, ticket, place = heapq.heappop(waiting)
            # Strangeness only ever falls, so a place that is still first after a new reckoning is the best.
            if waiting and (rank := -_strangeness(place)) > waiting[0][0]:
                heapq.heappush(waiting, (rank, ticket, place))
                continue
            self._check(place, Depth.QUICK)
            self._close_looks -= 1
            for trait in place.sighting.traits:
                trait.inspected += 1
        self._waiting = heapq.nsmallest(_MOST_WAITING, waiting)


def _strangeness(place: Place) -> float:
    """How unlike this step is to those that have had a close look."""
    return sum([1 / (1 + trait.inspected) ** 2 for trait in place.sighting.traits])
