"""What a house rule is, and what it is given."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from contextlib import suppress
from typing import Any, ClassVar, Concatenate, Generic, ParamSpec, TypeVar, cast

import attrs

from bubblegames._core.checks.faults import require_between
from bubblegames._core.contract import AnyGame, PlayerAction, StateT, Step, ViewT
from bubblegames._core.errors import InvalidInput, Refusal, expected, invalid
from bubblegames._core.files.documents import dumps, to_data
from bubblegames._core.files.marks import tagged
from bubblegames._core.limits import MAX_NUMBER, MAX_SEED
from bubblegames._core.rng import Rng
from bubblegames._core.text.quoting import shown

MemoryT = TypeVar("MemoryT")
P = ParamSpec("P")


@tagged
@attrs.frozen
class Remembered:
    """A rule's memory changed. `memories` has an entry for each rule of the variant."""

    memories: tuple[Any, ...]


@tagged
@attrs.frozen
class Elapsed:
    """`ms` passed, which makes `elapsed_ms` since the deal. Told only in a variant with a `timed` rule."""

    ms: int
    elapsed_ms: int


@tagged
@attrs.frozen
class DieRolled:
    """A rule rolled a die with so many `sides`, which shows `number`."""

    sides: int
    number: int


@attrs.frozen
class Seen(Generic[ViewT, MemoryT]):
    """What a rule knows when it forbids or offers: the `player`'s own `view`, and the rule's `memory`."""

    player: int
    view: ViewT
    memory: MemoryT
    _elapsed_ms: int | None

    @property
    def elapsed_ms(self) -> int:
        """The time since the deal, for a `timed` rule."""
        return _kept(self._elapsed_ms)


@attrs.define(eq=False, repr=False)
class Play(Generic[StateT, ViewT, MemoryT]):
    """A step that a rule adds to. Assign to `memory` to change the rule's; everyone is told."""

    memory: MemoryT
    _game: AnyGame
    _own_events: tuple[type, ...]
    _elapsed_ms: int | None
    _state: StateT
    _rng: Rng | None
    _events: list[object] = attrs.field(factory=list, init=False)

    @property
    def view(self) -> ViewT:
        """The table as it is now, as a spectator sees it."""
        return cast("ViewT", self._game.view(self._state, None))

    @property
    def elapsed_ms(self) -> int:
        """The time since the deal, for a `timed` rule."""
        return _kept(self._elapsed_ms)

    def do(
        self,
        operation: Callable[Concatenate[StateT, P], Step[StateT, Any]],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Change the game by one of its operations, as in `play.do(king.award, player, 10)`."""
        if not callable(operation):
            raise expected("operation", "a function such as fly.apply", operation)
        self._state, events = operation(self._state, *args, **kwargs)
        self._events += without_ending(self._game, self._state, events)

    def roll(self, sides: int) -> int:
        """A number from 1 to `sides`, which nobody could foresee. Everyone is told, and there is no undo."""
        sides = require_between("sides", sides, 1, MAX_NUMBER)
        # A state that was stored with no stream gets one from whatever secrets it has.
        rng = self._rng or Rng(Rng(0, dumps(self._state)).below(MAX_SEED)[0], "house")
        below, self._rng = rng.below(sides)
        self._events.append(DieRolled(sides, below + 1))
        return below + 1

    def tell(self, event: object) -> None:
        """Add one of the rule's own `events`. Everyone hears it."""
        if type(event) not in self._own_events:
            raise invalid("event", f"{shown(event)} is not one of the rule's own `events`")
        self._events.append(event)


class Rule(Generic[StateT, ViewT, MemoryT]):
    """A house rule. Extend it with the types of state, view and memory: `Rule[fly.State, fly.View, bool]`.

    Override only what the rule needs. A rule is a value: it keeps nothing but in its memory.

    - `memory`: what it remembers at the deal. It is public, immutable, and saved with the game.
    - `timed`: whether it needs `elapsed_ms`.
    - `actions`: its own kinds of action, each a frozen attrs class with a `player`.
    - `events`: its own kinds of event, each with a sentence in which `{field}` stands for a field.
    """

    memory: MemoryT = cast("MemoryT", None)
    timed: ClassVar[bool] = False
    actions: ClassVar[Sequence[type]] = ()
    events: ClassVar[Mapping[type, str]] = {}

    def forbid(self, action: Any, seen: Seen[ViewT, MemoryT], /) -> Refusal | None:
        """Why an action that is otherwise legal is not allowed. This lapses if it leaves nobody a move."""
        return None

    def offer(self, seen: Seen[ViewT, MemoryT], /) -> Iterable[PlayerAction]:
        """Those of the rule's own actions that this player may take now."""
        return ()

    def act(self, action: Any, play: Play[StateT, ViewT, MemoryT], /) -> None:
        """Carry out one of the rule's own actions."""

    def react(self, event: object, play: Play[StateT, ViewT, MemoryT], /) -> None:
        """Called after a step for each of its events, as a spectator hears them.

        These include what earlier rules added, and never this rule's own reactions.
        """

    def all_actions(self, player: int, /) -> Iterable[PlayerAction]:
        """All that `offer` can ever give, for learning. Override it if an action has more than a `player`."""
        if wide := [kind.__name__ for kind in self.actions if len(attrs.fields(kind)) > 1]:
            raise invalid("rules", f"{type(self).__name__} must list every {wide[0]} in `all_actions`")
        return [kind(player) for kind in self.actions]

    def __eq__(self, other: object) -> bool:
        return same(self, other)

    def __hash__(self) -> int:
        return hash(type(self))

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


AnyRule = Rule[Any, Any, Any]


def same(one: Any, other: Any) -> bool:
    """Whether they are equal and of one type all the way down. A rule's own `==` may overlook a field."""
    if one is other or type(one) is not type(other):
        return one is other
    if isinstance(one, Rule):
        return same(attributes(one), attributes(other))
    if isinstance(one, dict):
        return same([*one.items()], [*other.items()])
    if isinstance(one, list | tuple):
        return len(one) == len(other) and all(map(same, one, other))
    equal = one == other
    return not isinstance(equal, Sized) and bool(equal)  # Arrays answer with an array.


def attributes(rule: AnyRule) -> list[tuple[str, object]]:
    """Those in its `__dict__`, and those in its slots."""
    state: Any = object.__getstate__(rule)
    in_dict, in_slots = state if isinstance(state, tuple) else (state, {})
    return sorted([*(in_dict or {}).items(), *in_slots.items()])


def described(rule: AnyRule) -> str:
    """The rule's class and settings, alike in every process. A setting that is no data is left out."""
    settings = []
    for name, value in attributes(rule):
        with suppress(InvalidInput):
            settings.append(f"{name}={json.dumps(to_data(value))}")
    return f"{type(rule).__name__}({', '.join(settings)})"


def overrides(rule: AnyRule, method: str) -> bool:
    return getattr(type(rule), method) is not getattr(Rule, method)


def without_ending(game: AnyGame, state: object, events: tuple[object, ...]) -> tuple[object, ...]:
    """The events but for those that close a finished game, which are told once, after every rule's."""
    ending = () if game.to_act(state) else game.spec.ending(state)
    return events[: -len(ending)] if ending and events[-len(ending) :] == ending else events


def _kept(elapsed_ms: int | None) -> int:
    if elapsed_ms is None:
        raise invalid("elapsed_ms", "no time is kept for this rule; set `timed = True` in its class")
    return elapsed_ms
