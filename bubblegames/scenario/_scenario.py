"""A scenario, and running it."""

from collections.abc import Iterable, Iterator
from typing import Any, Generic, Literal

import attrs

from bubblegames._core.contract import (
    ActionT,
    AnyGame,
    ConfigT,
    EventT,
    Game,
    Outcome,
    SetupT,
    StateT,
    Tick,
    ViewT,
)
from bubblegames._core.documents import from_data, to_data
from bubblegames._core.errors import BubbleGamesError, InvalidInput, joined
from bubblegames._core.faults import Faults, require
from bubblegames._core.handles import Handle
from bubblegames._core.values import frozen
from bubblegames._core.wire import untagged
from bubblegames._core.words import fold, fold_keyword, printable
from bubblegames.record import Record, new_record
from bubblegames.scenario._actions import Script
from bubblegames.scenario._patterns import check_keys, differences, written
from bubblegames.scenario._steps import Do, Expect, table_of

_AnyRecord = Record[Any, Any, Any, Any, Any, Any]


class ScenarioFailure(BubbleGamesError, AssertionError):
    """A scenario did not go as it says. `step` counts from 1, and is None for the closing expectations."""

    def __init__(self, message: str, step: int | None = None) -> None:
        super().__init__(message, step)
        self.step = step

    def __str__(self) -> str:
        return str(self.args[0])


@untagged
@frozen
class Expectations:
    """An `Expect`, read and checked."""

    refusal: str | None = None
    events: tuple[str | dict[str, Any], ...] | None = None
    without: tuple[str | dict[str, Any], ...] | None = None
    view: dict[str, Any] | None = None
    viewer: int | Literal["spectator"] | None = None
    outcome: dict[str, Any] | Literal["none"] | None = None


@frozen(init=False)
class Scenario(Generic[ConfigT, SetupT, StateT, ViewT, ActionT, EventT]):
    """A game to play through. A step is an action, a tick or a `Do`.

    `expect` is checked at the end, and its events are those of the whole scenario. Raises `InvalidInput`
    with every fault that shows without playing.
    """

    _handle: Handle
    config: ConfigT = attrs.field(repr=False)
    steps: tuple[Do, ...] = attrs.field(repr=False)
    setup: SetupT | None = attrs.field(repr=False)
    seed: int
    expect: Expect = attrs.field(repr=False)
    name: str
    description: str

    def __init__(
        self,
        game: Game[ConfigT, SetupT, StateT, ViewT, ActionT, EventT],
        config: ConfigT,
        *steps: ActionT | Tick | Do,
        setup: SetupT | None = None,
        seed: int = 0,
        expect: Expect | None = None,
        name: str = "",
        description: str = "",
    ) -> None:
        handle, faults = Handle(game), Faults()
        require("config", config, game.spec.config)
        scripted = tuple(step if isinstance(step, Do) else Do(step) for step in steps)
        self.__attrs_init__(handle, config, scripted, setup, seed, expect or Expect(), name, description)
        try:
            game.new(config, seed=seed, setup=setup)
        except InvalidInput as error:
            for problem in error.problems:
                placed = problem.path.startswith(("setup", "seed", "config"))
                faults.add(problem.path if placed else joined("setup", problem.path), problem.message)
        for index, step in enumerate(scripted):
            with faults.within(f"steps[{index}]"):
                self._check(table_of(step), step.expect)
        with faults.within(""):
            self._check({}, self.expect)
        faults.raise_any()

    @property
    def game(self) -> Game[ConfigT, SetupT, StateT, ViewT, ActionT, EventT]:
        """The game that the scenario is for."""
        return self._handle.game

    def run(self) -> Record[ConfigT, SetupT, StateT, ViewT, ActionT, EventT]:
        """Play the steps and return the record. Raises `ScenarioFailure` at the first that goes wrong."""
        __tracebackhide__ = True
        record = new_record(self.game, self.config, seed=self.seed, setup=self.setup)
        start, everything = record.state, list[EventT]()
        for number, step in enumerate(self.steps, 1):
            trial = _Trial(record, _expectations(step.expect))
            if table := table_of(step):
                trial.attempt(Script(self.game, table))
            if complaints := trial.complaints():
                where = f"step {number}, {written(table_of(step))}{f' ({step.note})' if step.note else ''}"
                raise ScenarioFailure(self._report(where, complaints, trial), number)
            record = trial.record
            everything += trial.events
        trial = _Trial(record, _expectations(self.expect), start, tuple(everything))
        if complaints := trial.complaints():
            raise ScenarioFailure(self._report("the end", complaints, trial))
        return record

    def _check(self, action: dict[str, Any], expect: Expect) -> None:
        faults, spec = Faults(), self.game.spec
        if "do" in action:
            with faults.within(""):
                Script(self.game, dict(action))
        elif action:
            faults.add("do", "this key is missing: it names the action")
        with faults.within("expect"):
            expected = _expectations(expect)
            if expected.refusal is not None and not action:
                faults.add("expect.refusal", "only a step that does something can be refused")
            if isinstance(expected.viewer, int):
                faults.between("expect.viewer", expected.viewer, 0, spec.players(self.config) - 1)
            for key, patterns in (("events", expected.events), ("without", expected.without)):
                for index, pattern in enumerate(patterns or ()):
                    check_keys(pattern, (spec.event,), f"expect.{key}[{index}]", faults)
            check_keys(expected.view, (spec.view,), "expect.view", faults)
            check_keys(expected.outcome, (Outcome,), "expect.outcome", faults)
        faults.raise_any()

    def _report(self, where: str, complaints: list[str], trial: "_Trial") -> str:
        heading = f"{self.name or 'The scenario'} fails at {where}:"
        lines = map(printable, [heading, *(f"  {complaint}" for complaint in complaints)])
        table = self.game.spec.text(self.game.view(trial.record.state, trial.onlooker))
        return "\n".join([*lines, "", table])


def _expectations(expect: Expect) -> Expectations:
    return from_data(table_of(expect), Expectations)


class _Trial:
    """One step as it really goes, set against what was expected of it."""

    def __init__(
        self, record: _AnyRecord, expected: Expectations, before: object = None, events: tuple[Any, ...] = ()
    ) -> None:
        self.record, self.events = record, events
        self._game: AnyGame = record.game
        self._expected = expected
        self._before = record.state if before is None else before
        self._viewer = expected.viewer if isinstance(expected.viewer, int) else None
        self._players = self._game.spec.players(record.config)
        self._mishaps: list[str] = []
        self.onlooker = self._viewer

    def attempt(self, script: Script) -> None:
        if self._expected.viewer is None:
            self.onlooker = script.player(self._players)
        try:
            action = script.action(self._before, self._players)
        except InvalidInput as error:
            self._mishaps += map(str, error.problems)
            return
        refusal, code = self._game.check(self._before, action), self._expected.refusal
        if refusal is None:
            self.record = self.record.play(action)
            self.events = self.record.events
            if code is not None:
                self._mishaps.append(f'expected the refusal "{code}", but the action was allowed')
        elif code is None or fold_keyword(code) != fold_keyword(refusal.code):
            wish = "the action to be allowed" if code is None else f'the refusal "{code}"'
            rule = f" (rule {refusal.rule})" if refusal.rule else ""
            self._mishaps.append(f'expected {wish}, but got "{refusal.code}"{rule}: {refusal.message}')

    def complaints(self) -> list[str]:
        if self._mishaps:
            return self._mishaps
        game, state, expected = self._game, self.record.state, self._expected
        found = list(self._event_complaints())
        if expected.view is not None:
            found += self._differences(expected.view, to_data(game.view(state, self._viewer)), "view")
        if expected.outcome is not None:
            found += self._differences(expected.outcome, to_data(game.outcome(state)), "outcome")
        return found

    def _event_complaints(self) -> Iterator[str]:
        expected = self._expected
        if expected.events is None and expected.without is None:
            return
        seen = self.events if expected.viewer is None else self._game.redact(self.events, self._viewer)
        happened = to_data(seen)
        remaining = iter(happened)
        missing = next((wish for wish in expected.events or () if not self._among(wish, remaining)), None)
        unwanted = next((fear for fear in expected.without or () if self._among(fear, happened)), None)
        if missing is not None:
            late = " after the ones listed before it" if self._among(missing, happened) else ""
            yield f"expected the event {written(missing)}{late}, but the events were:"
        elif unwanted is not None:
            yield f"expected no event {written(unwanted)}, but the events were:"
        elif expected.events == () and happened:
            yield "expected no events, but they were:"
        else:
            return
        yield from [f"  {written(event)}" for event in happened] or ["  none"]

    def _among(self, pattern: object, events: Iterable[object]) -> bool:
        return any(not any(self._differences(pattern, event, "event")) for event in events)

    def _differences(self, pattern: object, data: object, path: str) -> Iterator[str]:
        return differences(pattern, data, path, self._is_named)

    def _is_named(self, field: str, name: str, number: int) -> bool:
        return any(
            number == known and fold(name) == fold(card)
            for state in (self.record.state, self._before)
            for player in (range(self._players) if self.onlooker is None else [self.onlooker])
            for card, known in self._game.spec.names(state, player, field)
        )
