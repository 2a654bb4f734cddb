"""A scenario, and running it."""

from itertools import chain
from math import inf
from typing import Generic

import attrs

from bubblegames._core.checks.faults import Faults, require, require_seed, require_types
from bubblegames._core.contract import ActionT, ConfigT, EventT, Game, SetupT, StateT, Tick, ViewT
from bubblegames._core.errors import BubbleGamesError, InvalidInput, joined
from bubblegames._core.files.migrations import with_old_defaults
from bubblegames._core.handles import Handle
from bubblegames._core.text.quoting import printable
from bubblegames.record import Record, new_record
from bubblegames.scenario._matching import Change, refusal_complaints, unmet, written
from bubblegames.scenario._names import NamedAction, Names, by_name
from bubblegames.scenario._proofreader import Proofreader
from bubblegames.scenario._steps import Do, Expect, expectations, table_of


class ScenarioFailure(BubbleGamesError, AssertionError):
    """A scenario did not go as it says. `step` counts from 1, and is None for the closing expectations."""

    def __init__(self, message: str, step: int | None = None) -> None:
        super().__init__(message)
        self.step = step


@attrs.frozen(init=False)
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
        require_types("name", name, str)
        require_types("description", description, str)
        seed = require_seed(seed)
        scripted = tuple(step if isinstance(step, Do) else Do(step) for step in steps)
        expect = Do(expect=expect).expect
        self.__attrs_init__(handle, config, scripted, setup, seed, expect, name, description)
        try:
            game.new(config, seed=seed, setup=setup)
        except InvalidInput as error:
            for problem in error.problems:
                placed = problem.path.startswith(("setup", "seed", "config"))
                faults.add(problem.path if placed else joined("setup", problem.path), problem.message)
        Proofreader(game, config, faults).read(enumerate(scripted), self.expect)
        faults.raise_any()

    @classmethod
    def from_record(
        cls,
        record: Record[ConfigT, SetupT, StateT, ViewT, ActionT, EventT],
        *,
        name: str = "",
        description: str = "",
    ) -> "Scenario[ConfigT, SetupT, StateT, ViewT, ActionT, EventT]":
        """A played game as a scenario: its steps with cards by name, expecting its outcome."""
        require("record", record, Record)
        game, config, cards = record.game, record.config, Names(record.game, record.config)
        # The last input is never played here: in a failure's record, it may be the one that crashes.
        states = chain([record.at(0).state], (step.state for _, step in record.steps()))
        steps = [by_name(cards, state, given) for given, state in zip(record.inputs, states, strict=False)]
        expect, about = Expect(outcome=record.result or "none"), {"name": name, "description": description}
        return cls(game, config, *steps, setup=record.setup, seed=record.seed, expect=expect, **about)

    @property
    def game(self) -> Game[ConfigT, SetupT, StateT, ViewT, ActionT, EventT]:
        """The game that the scenario is for."""
        return self._handle.game

    def run(self) -> Record[ConfigT, SetupT, StateT, ViewT, ActionT, EventT]:
        """Play the steps and return the record. Raises `ScenarioFailure` at the first that goes wrong."""
        __tracebackhide__ = True
        try:
            return self._played(self.config)
        except ScenarioFailure as failure:
            raise ScenarioFailure(f"{failure}{self._advice(failure)}", failure.step) from None

    def _advice(self, failure: ScenarioFailure) -> str:
        """What to add to a scenario that gets further under the defaults of an older format."""
        if (old := with_old_defaults(self.config)) is None:
            return ""
        try:
            self._played(old[0])
        except ScenarioFailure as other:
            if (other.step or inf) <= (failure.step or inf):
                return ""
        return f"\n\n{old[1]}"

    def _played(self, config: ConfigT) -> Record[ConfigT, SetupT, StateT, ViewT, ActionT, EventT]:
        game, cards = self.game, Names(self.game, config)
        record = new_record(game, config, seed=self.seed, setup=self.setup)
        changes = [Change(cards, record.state, record.state)]
        for number, step in enumerate(self.steps, 1):
            expected, change = expectations(step.expect), Change(cards, record.state, record.state)
            viewer, complaints = expected.seat, list[str]()
            if table := table_of(step):
                named = NamedAction(cards, table)
                viewer = named.player() if expected.viewer is None else viewer
                try:
                    action = named.action(record.state)
                except InvalidInput as error:
                    complaints += map(str, error.problems)
                else:
                    if (refusal := game.check(record.state, action)) is None:
                        record = record.play(action)
                        change = Change(cards, change.before, record.state, record.events)
                    complaints += refusal_complaints(expected.refusal, refusal)
            if complaints := complaints or list(unmet(game, expected, [change])):
                where = f"step {number}, {written(table_of(step))}{f' ({step.note})' if step.note else ''}"
                raise ScenarioFailure(self._report(where, complaints, record.state, viewer), number)
            changes.append(change)
        expected = expectations(self.expect)
        if complaints := list(unmet(game, expected, changes)):
            raise ScenarioFailure(self._report("the end", complaints, record.state, expected.seat))
        return record

    def _report(self, where: str, complaints: list[str], state: StateT, viewer: int | None) -> str:
        heading = f"{self.name or 'The scenario'} fails at {where}:"
        lines = map(printable, [heading, *(f"  {complaint}" for complaint in complaints)])
        return "\n".join([*lines, "", self.game.spec.text(self.game.view(state, viewer))])
