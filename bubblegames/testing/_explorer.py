"""Play that is steered towards what has not happened yet.

An example is one whole game, then excursions from the rarest places reached so far, and then a close look
at the steps least like any that have had one. States are immutable, so any of them can be played on from.
"""

import heapq
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any, NamedTuple, NoReturn, Self

from bubblegames._core.chain import Chain
from bubblegames._core.contract import Step
from bubblegames._core.rng import Stream
from bubblegames.testing._coverage import Tally
from bubblegames.testing._inspector import CLOSELY_UP_TO, Depth, Failure, Inspector
from bubblegames.testing._novelty import Novelty, Rating
from bubblegames.testing._violations import Violation, endless, under
from bubblegames.testing._walks import ENDLESS, Style, Walker

_INPUTS_STEERED = 150
# Work is counted, never timed, so that a run repeats. A step costs a unit for each event.
_CHECK_COST = 20
_BOT_COST = 40
_LONGEST_EXCURSION = 400
_MOST_WAITING = 2_000


class Effort(NamedTuple):
    """How hard the kit tries.

    For each input of a whole game, excursions play about `work` events, and `close_look` steps are checked
    against every law. The game's new steps are checked at `depth`, and its deal and its end at `ends`.
    It counts as at `least` and at `most` so many inputs; past twice `most`, only new steps are checked.
    """

    work: float = 150
    close_look: float = 0.2
    depth: Depth = Depth.ALL_VIEWS
    ends: Depth = Depth.ALL_LAWS
    least: int = 0
    most: int = 110


class Place(Chain[object]):
    """A position, and the inputs that lead to it."""

    __slots__ = ("inspector", "is_over", "rating", "step")

    def __init__(
        self, inspector: Inspector, previous: Self | None, given: object, step: Step[Any, Any], rating: Rating
    ) -> None:
        super().__init__(previous, given)
        self.inspector, self.step, self.rating = inspector, step, rating
        self.is_over = inspector.game.outcome(step.state) is not None

    @contextmanager
    def blamed(self, *further: object) -> Iterator[None]:
        """Turn a `Violation` into the `Failure` of the inputs that lead here, and of some further ones."""
        try:
            yield
        except Violation as violation:
            raise Failure(self.inspector, (*self.since(), *further), violation) from None


class Explorer:
    """Plays examples of one game, and remembers what they reached. Raises `Failure`."""

    def __init__(self, seed: int, effort: Effort, tally: Tally) -> None:
        self._rng, self._effort, self._tally = Stream(seed, "steering"), effort, tally
        self._novelty = Novelty()
        self._waiting: list[tuple[float, int, Place]] = []
        self._tickets = count()
        self._budget = self._close_looks = 0.0

    def play(self, inspector: Inspector, style: Style) -> None:
        counted = min(max(self._whole_game(inspector, style), self._effort.least), self._effort.most)
        self._tally.games += 1
        # Cards multiply what can happen.
        self._budget = counted * self._effort.work * (2 if self._tally.cards else 1)
        while self._budget > 0:
            self._excursion()
        self._close_looks += counted * self._effort.close_look
        self._look_closely()

    def follow(self, inspector: Inspector, solution: tuple[object, ...]) -> None:
        """Play a level's solution, whose positions chance would not reach. Excursions go on from them."""
        place = self._dealt(inspector, Depth.ONE_VIEW)
        for action in solution:
            with self._failing_at(place, 2):
                if inspector.game.check(place.step.state, action):  # A house rule or a setup may spoil it.
                    return
            place = self._take_rarest(place, [action], self._effort.depth)

    def _whole_game(self, inspector: Inspector, style: Style) -> int:
        place = self._dealt(inspector, self._effort.ends)
        walker = self._walker(place, inspector.seed, style)
        while not place.is_over:
            if place.length >= ENDLESS:
                raise Failure(inspector, tuple(place.since()), endless(ENDLESS))
            steered = style != "bot" and place.length < _INPUTS_STEERED
            depth = self._effort.depth if place.length < CLOSELY_UP_TO else Depth.INVARIANTS
            only_if_new = 2 * self._effort.most <= place.length < CLOSELY_UP_TO
            place = self._onward(place, walker, 2 if steered else 1, None if only_if_new else depth)
        if place.length:
            self._check(place, self._effort.ends)
        return place.length

    def _dealt(self, inspector: Inspector, depth: Depth) -> Place:
        try:
            state = inspector.checked_deal(depth)
        except Violation as violation:
            raise Failure(inspector, (), violation) from None
        self._tally.add_config(inspector.config)
        return Place(inspector, None, None, Step(state, ()), self._novelty.start(inspector.config))

    def _excursion(self) -> None:
        rng, novelty = self._rng, self._novelty
        traits = novelty.combinations if rng.chance(0.4) else novelty.traits
        trait = min((rng.pick(traits) for _ in range(rng.pick((1, 8, 64)))), key=lambda trait: trait.seen)
        trait.seen += 1
        self._budget -= _CHECK_COST
        if not trait.places:
            return
        place: Place = rng.pick(trait.places)
        # A rare step often has rarer siblings, and what led up to it may be worth doing differently.
        for _ in range(max(rng.pick((0, 0, 1, 1, 2, 4, 16)), place.is_over)):
            place = place.previous or place
        breadth, length = rng.pick(((1, _LONGEST_EXCURSION), (2, 100), (4, 20), (16, 4), (48, 1)))
        by_bot = breadth == 1 and rng.chance(0.25)
        style: Style = "bot" if by_bot else rng.pick(("habit", "habit", "uniform"))
        walker = self._walker(place, rng.seed(), style)
        for passed in reversed([*place.back()]) if by_bot else ():
            walker.hear(passed.step.events)
        for _ in range(length):
            if place.is_over or self._budget <= 0:
                return
            self._budget -= _BOT_COST * by_bot
            place = self._onward(place, walker, breadth, None)

    def _onward(self, place: Place, walker: Walker, breadth: int, depth: Depth | None) -> Place:
        with self._failing_at(place, "spec.bot" if walker.style == "bot" else 2):
            inputs = walker.choices(place.step.state, breadth)
        best = self._take_rarest(place, inputs, depth)
        walker.hear(best.step.events)
        return best

    def _take_rarest(self, place: Place, inputs: list[object], depth: Depth | None) -> Place:
        """All the inputs that do something new are checked, and at `depth` the one taken."""
        tried = [self._after(place, given) for given in inputs]
        best = max(tried, key=lambda it: (not it.is_over, it.rating.rarity))
        for after in tried:
            if after is best and depth is not None:
                self._check(after, depth if after.rating.is_new else min(depth, Depth.ONE_VIEW))
            elif after.rating.is_new:
                self._check(after, Depth.ONE_VIEW)
            else:
                self._check_invariants(after, place)
                continue
            self._tally.steps += 1
            if after.rating.is_new or after.is_over:
                self._tally.add_step(after.inspector.game, after.last, after.step)
            if after.length <= CLOSELY_UP_TO:
                self._remember(after)
        return best

    def _walker(self, place: Place, seed: int, style: Style) -> Walker:
        with self._failing_at(place, "spec.bot" if style == "bot" else 2):
            return Walker(place.inspector.game, place.inspector.config, seed, style)

    @contextmanager
    def _failing_at(self, place: Place, law: int | str) -> Iterator[None]:
        with place.blamed():
            try:
                with under(law):
                    yield
            except Violation:
                self._check(place, Depth.THOROUGH)  # Only if the state keeps the laws is the fault the bot's.
                raise

    def _after(self, place: Place, given: object) -> Place:
        inspector, game = place.inspector, place.inspector.game
        try:
            step = game.step(place.step.state, given)
            after = Place(inspector, place, given, step, self._novelty.rate(place.rating.past, given, step))
            can_act = bool(game.to_act(step.state))
        except Exception as error:
            self._blame(place, given, error)
        self._budget -= len(step.events) or 1
        if after.is_over == can_act:
            self._check(after, Depth.ALL_LAWS)
        return after

    def _blame(self, place: Place, given: object, error: Exception) -> NoReturn:
        """Find the law that an unchecked step broke by raising. Its error stands even if it now behaves."""
        self._check(place, Depth.THOROUGH)
        with place.blamed(given):
            place.inspector.step(place.step.state, given, place.length + 1, Depth.ALL_LAWS)
            with under(1):
                raise error

    def _check(self, place: Place, depth: Depth) -> None:
        self._budget -= _CHECK_COST
        with place.blamed():
            if place.previous:
                place.inspector.step(place.previous.step.state, place.last, place.length, depth)
            else:
                place.inspector.check_state(place.step.state, 0, depth)
        self._tally.close_looks += depth >= Depth.ALL_LAWS

    def _check_invariants(self, place: Place, before: Place) -> None:
        if place.inspector.invariants:
            with place.blamed():
                place.inspector.check_invariants(place.step.state, before.step.state, place.last, place.step)

    def _remember(self, place: Place) -> None:
        for trait in place.rating.traits:
            if place.rating.is_new and (trait.seen < 50 or self._rng.chance(0.1)):
                trait.keep(place, self._rng)
        heapq.heappush(self._waiting, (-_strangeness(place), next(self._tickets), place))

    def _look_closely(self) -> None:
        waiting = self._waiting
        while waiting and self._close_looks >= 1:
            _, ticket, place = heapq.heappop(waiting)
            # Strangeness only ever falls, so a place that is still first after a new reckoning is the best.
            if waiting and (rank := -_strangeness(place)) > waiting[0][0]:
                heapq.heappush(waiting, (rank, ticket, place))
                continue
            self._check(place, Depth.ALL_LAWS)
            self._close_looks -= 1
            for trait in place.rating.traits:
                trait.inspected += 1
        self._waiting = heapq.nsmallest(_MOST_WAITING, waiting)


def _strangeness(place: Place) -> float:
    """How unlike this step is to those that have had a close look."""
    return sum([1 / (1 + trait.inspected) ** 2 for trait in place.rating.traits])
