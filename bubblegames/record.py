"""Records: a game's whole history as an immutable value that can be undone, replayed and saved."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, Generic, Self, TypeAlias

from attrs import evolve, frozen

from bubblegames._core.chain import Chain
from bubblegames._core.checks.faults import require_between
from bubblegames._core.contract import (
    ActionT,
    AnyGame,
    AnySpec,
    ConfigT,
    EventT,
    Game,
    Outcome,
    SetupT,
    StateT,
    Step,
    Tick,
    ViewT,
)
from bubblegames._core.errors import IllegalAction, InvalidInput, invalid
from bubblegames._core.files import saves
from bubblegames._core.files.marks import written_as
from bubblegames._core.handles import Handle
from bubblegames._core.limits import DAY_MS

if TYPE_CHECKING:
    from bubblegames import dropper, fly, king

__all__ = [
    "AnyRecord",
    "DropperRecord",
    "FlyRecord",
    "KingRecord",
    "Record",
    "load_record",
    "new_record",
    "record_type",
]

# A record keeps one state in this many. Any other is a short replay away.
_CHECKPOINT_EVERY = 32


class _Link(Chain[Any]):
    """The inputs so far."""

    __slots__ = ("checkpoint",)
    checkpoint: Any

    def reached(self, state: object) -> None:
        if self.length % _CHECKPOINT_EVERY == 0:
            self.checkpoint = state

    def then(self, given: object, state: object) -> "_Link":
        """With one more input, which leads to that state. A tick merges with one before it."""
        if type(given) is Tick and type(self.last) is Tick and self.last.ms + given.ms <= DAY_MS:
            link = _Link(self.previous, Tick(self.last.ms + given.ms))
        else:
            link = _Link(self, given)
        link.reached(state)
        return link


@frozen(eq=False, repr=False, getstate_setstate=False)
class Record(Generic[ConfigT, SetupT, StateT, ViewT, ActionT, EventT]):
    """How a game began and every input since. Make one with `new_record` or `load_record`.

    `rules` is the game's revision when it was dealt and `result` its outcome, as they were stored.
    `events` are those of the `play` call that made this record, ready to animate. `len(record)` counts
    the inputs. Save a record with `bubblegames.dumps`.
    """

    _handle: Handle
    config: ConfigT
    setup: SetupT | None
    seed: int
    rules: int
    result: Outcome | None
    _last: _Link
    events: tuple[EventT, ...] = ()
    _state: StateT | None = None

    @property
    def game(self) -> Game[ConfigT, SetupT, StateT, ViewT, ActionT, EventT]:
        """The game that is being played."""
        return self._handle.game

    @property
    def inputs(self) -> tuple[ActionT | Tick, ...]:
        """Every action and tick, in order."""
        return tuple(self._last.since())

    @property
    def state(self) -> StateT:
        """The state after the last input. Raises `InvalidInput` if a loaded record no longer replays."""
        state = self._state
        if state is None:
            state = self._state_at(self._last)
            object.__setattr__(self, "_state", state)  # A cache: it takes no part in the record's value.
        return state

    def play(self, *inputs: ActionT | Tick) -> Self:
        """The record with these inputs played, each in constant time. A tick merges with one before it."""
        step, state, link = self._handle.game.step, self.state, self._last
        events: list[EventT] = []
        for given in inputs:
            state, happened = step(state, given)
            events += happened
            link = link.then(given, state)
        return self._ending_in(link, state, tuple(events))

    def _ending_in(self, link: _Link, state: StateT, events: tuple[EventT, ...]) -> Self:
        handle, result = self._handle, self._handle.game.outcome(state)
        return type(self)(handle, self.config, self.setup, self.seed, self.rules, result, link, events, state)

    def undo(self, count: int = 1) -> Self:
        """The record without its last `count` inputs. A merged tick is one input."""
        last = self._last.cut(len(self) - require_between("count", count, 0, len(self)))
        return evolve(self, result=None if count else self.result, last=last, events=(), state=None)

    def undo_action(self) -> Self:
        """The record without its last action and the ticks since. Raises `InvalidInput` if it has none."""
        for link in self._last.back():
            if link.previous is not None and type(link.last) is not Tick:
                return self.undo(len(self) - link.previous.length)
        raise invalid("", "the record has no action to take back")

    def at(self, count: int) -> Step[StateT, EventT]:
        """The state after `count` inputs, and the events of the last of them. `at(0)` is the deal."""
        link = self._last.cut(require_between("count", count, 0, len(self)))
        if link.previous is None:
            return Step(self._state_at(link), ())
        return self._step(self._state_at(link.previous), link)

    def steps(self) -> Iterator[tuple[ActionT | Tick, Step[StateT, EventT]]]:
        """Each input with the step that it made, played afresh from the deal."""
        state = self._deal()
        for link in list(self._last.back())[-2::-1]:
            step = self._step(state, link)
            state = step.state
            yield link.last, step

    def replay(self) -> StateT:
        """Play the whole game afresh and return its last state.

        Raises `InvalidInput`, which says at which input and why, if one is refused or the game does not
        come to the stored `result`. It also does for an unfinished record of another rules revision, since
        nothing stored can confirm that it still plays the same.
        """
        state = self._deal()
        for _, step in self.steps():
            state = step.state
        if (result := self.game.outcome(state)) != self.result:
            stored_as, now = self.result or "no result", result or "no result"
            raise self._diverged("result", f"after {len(self)} inputs the record has {stored_as}, not {now}")
        if result is None and (revised := saves.revisions(self.rules, self.game.spec)):
            raise invalid("rules", f"the record has no result to confirm that it plays as it did{revised}")
        return state

    def _state_at(self, end: _Link) -> StateT:
        ahead = []
        while not hasattr(end, "checkpoint") and end.previous is not None:
            ahead.append(end)
            end = end.previous
        state: StateT = end.checkpoint if hasattr(end, "checkpoint") else self._deal()
        for link in reversed(ahead):
            state = self._step(state, link).state
            link.reached(state)
        return state

    def _deal(self) -> StateT:
        return self.game.new(self.config, seed=self.seed, setup=self.setup)

    def _step(self, state: StateT, link: _Link) -> Step[StateT, EventT]:
        try:
            return self.game.step(state, link.last)
        except IllegalAction as error:
            raise self._diverged(f"inputs[{link.length - 1}]", f"{link.last} is refused: {error}") from None

    def _diverged(self, path: str, why: str) -> InvalidInput:
        return saves.diverged(path, why, self.rules, self.game.spec)

    def _value(self) -> tuple[object, ...]:
        return self._handle, self.config, self.setup, self.seed, self.rules, self.result, self.inputs

    def __len__(self) -> int:
        return self._last.length

    def __bool__(self) -> bool:
        return True  # Without this, a game that has just been dealt would look like no game.

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and self._value() == other._value()

    def __hash__(self) -> int:
        return hash(self._value())

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        return _unplayed, self._value()

    def __repr__(self) -> str:
        return f"<Record of {self._handle}: {len(self)} inputs, {self.result or 'not over'}>"


AnyRecord: TypeAlias = Record[Any, Any, Any, Any, Any, Any]
KingRecord: TypeAlias = Record[
    "king.Config", "king.Setup", "king.State", "king.View", "king.Action", "king.Event"
]
FlyRecord: TypeAlias = Record["fly.Config", "fly.Setup", "fly.State", "fly.View", "fly.Action", "fly.Event"]
DropperRecord: TypeAlias = Record[
    "dropper.Config", "dropper.Setup", "dropper.State", "dropper.View", "dropper.Action", "dropper.Event"
]


def new_record(
    game: Game[ConfigT, SetupT, StateT, ViewT, ActionT, EventT],
    config: ConfigT,
    *,
    seed: int,
    setup: SetupT | None = None,
) -> Record[ConfigT, SetupT, StateT, ViewT, ActionT, EventT]:
    """Deal a game and start its record."""
    handle, start = Handle(game), _Link()
    state = game.new(config, seed=seed, setup=setup)
    start.reached(state)
    return Record(handle, config, setup, seed, game.spec.rules, game.outcome(state), start, (), state)


def load_record(
    game: Game[ConfigT, SetupT, StateT, ViewT, ActionT, EventT],
    data: str | bytes | dict[str, Any],
    *,
    source: str = "",
) -> Record[ConfigT, SetupT, StateT, ViewT, ActionT, EventT]:
    """Open what `dumps` or `to_data` made of a record. It is not replayed yet."""
    saved = saves.load_save(record_type(game), data, source, game.spec)
    return _unplayed(
        Handle(game), saved.config, saved.setup, saved.seed, saved.rules, saved.result, saved.inputs
    )


def record_type(game: AnyGame) -> type[Any]:
    """The class whose fields are those of this game's saved records, for `bubblegames.schema`."""
    return _record_type(Handle(game).game.spec)


@lru_cache(maxsize=64)
def _record_type(spec: AnySpec) -> type[Any]:
    inputs = saves.sequence[saves.union[spec.action, Tick], ...]
    return saves.save_class(spec, "Record", inputs=inputs, result=Outcome | None)


def _unplayed(*value: Any) -> AnyRecord:
    """The record that has this `_value`."""
    handle, config, setup, seed, rules, result, inputs = value
    return Record(handle, config, setup, seed, rules, result, _Link.of(inputs))


def continued(record: AnyRecord, steps: Iterable[tuple[object, Step[Any, Any]]]) -> AnyRecord:
    """`play`, for inputs that come with their steps."""
    link, last = record._last, (record.state, record.events)
    for given, last in steps:
        link = link.then(given, last[0])
    return record._ending_in(link, *last)


def dealt_as(record: AnyRecord) -> tuple[object, ...]:
    """The first fields of any `save_class`."""
    return record.rules, record.game.spec.house_rules, record.config, record.setup, record.seed


def _saved(record: AnyRecord) -> object:
    return record_type(record.game)(*dealt_as(record), record.inputs, record.result)


written_as(Record, Any, _saved, partial(saves.needs_its_game, "record"))
