"""The contract between games and everything that plays them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeAlias, TypeVar

from bubblegames._core.errors import Refusal
from bubblegames._core.values import frozen
from bubblegames._core.wire import marks, stored, untagged

if TYPE_CHECKING:
    from typing_extensions import TypeForm


class PlayerAction(Protocol):
    """All that the contract asks of an action. It is the bound for a generic front-end's action type."""

    @property
    def player(self) -> int:
        """Who acts."""
        ...


ConfigT = TypeVar("ConfigT")
SetupT = TypeVar("SetupT")
StateT = TypeVar("StateT")
ViewT = TypeVar("ViewT")
ActionT = TypeVar("ActionT", bound=PlayerAction)
EventT = TypeVar("EventT")
ViewT_contra = TypeVar("ViewT_contra", contravariant=True)
EventT_contra = TypeVar("EventT_contra", contravariant=True)


@frozen
class Tick:
    """Time passing: `ms` whole milliseconds, from 0 to a day. It is an input, but no player's action."""

    ms: int


@untagged
@frozen
class Outcome:
    """How a game ended: who won (perhaps nobody), each player's score, and a stable code for the `reason`."""

    winners: tuple[int, ...]
    scores: tuple[int, ...]
    reason: str


class Step(NamedTuple, Generic[StateT, EventT]):
    """The state after an input, and all that happened on the way, in order."""

    state: StateT
    events: tuple[EventT, ...]


class Bot(Protocol[ViewT_contra, ActionT, EventT_contra]):
    """An immutable player that never sees a state."""

    def act(
        self,
        view: ViewT_contra,
        legal: Sequence[ActionT],
        events: Sequence[EventT_contra],
        /,
        *,
        seed: int,
    ) -> tuple[ActionT, Bot[ViewT_contra, ActionT, EventT_contra]]:
        """One of `legal`, and the bot to ask next time, which carries this one's memory.

        `events` are the redacted events since the bot last acted.
        """
        ...


def _never(_config: object) -> bool:
    return False


def _no_names(_state: object, _player: int | None, _field: str) -> Iterable[tuple[str, int]]:
    return ()


@frozen(kw_only=True)
class Spec(Generic[ConfigT, SetupT, StateT, ViewT, ActionT, EventT]):
    """What tools need to know about a game: its name, its `rules` revision, its seats and its six types.

    The rest are optional hooks:

    - `real_time(config)`: whether players act at once while a clock runs, and not in turns.
    - `names(state, player, field)`: the `(name, number)` pairs by which a scenario may write an int field
      of an action, an event or a view. A name may come with several numbers.
    - `text(view)`: the table, for a terminal.
    - `bot(config)`: a sensible player.
    """

    name: str
    rules: int
    players: Callable[[ConfigT], int]
    config: type[ConfigT]
    setup: type[SetupT]
    state: type[StateT]
    view: type[ViewT]
    action: TypeForm[ActionT]
    event: TypeForm[EventT]
    real_time: Callable[[ConfigT], bool] = _never
    names: Callable[[StateT, int | None, str], Iterable[tuple[str, int]]] = _no_names
    text: Callable[[ViewT], str] = repr
    bot: Callable[[ConfigT], Bot[ViewT, ActionT, EventT]] | None = None

    def __attrs_post_init__(self) -> None:
        # Anyone's state is a save, and carries its format and its game's name.
        keys = {field.alias for field in getattr(self.state, "__attrs_attrs__", ())}
        if keys and keys.isdisjoint({"format", "game"}) and not marks(self.state).game:
            stored(self.name)(self.state)


class Game(Protocol[ConfigT, SetupT, StateT, ViewT, ActionT, EventT]):
    """A game's rules as pure functions. A module that has these members is a `Game`."""

    @property
    def spec(self) -> Spec[ConfigT, SetupT, StateT, ViewT, ActionT, EventT]:
        """The game's name, types and hooks."""
        ...

    def new(self, config: ConfigT, /, *, seed: int, setup: SetupT | None = None) -> StateT:
        """The game, dealt. `setup` fixes any part of the position, and the seed deals the rest."""
        ...

    def to_act(self, state: StateT, /) -> tuple[int, ...]:
        """The players who have a legal action. Empty exactly when the game is over."""
        ...

    def legal_actions(self, state: StateT, player: int, /) -> tuple[ActionT, ...]:
        """All that `step` accepts from that player, in a stable order."""
        ...

    def check(self, state: StateT, action: ActionT | Tick, /) -> Refusal | None:
        """Why `step` would refuse the action, or None."""
        ...

    def step(self, state: StateT, action: ActionT | Tick, /) -> Step[StateT, EventT]:
        """Play the action. Raises `IllegalAction` exactly when `check` refuses."""
        ...

    def view(self, state: StateT, player: int | None, /) -> ViewT:
        """What that player may see. None is a spectator."""
        ...

    def redact(self, events: Sequence[EventT], player: int | None, /) -> tuple[EventT, ...]:
        """The events as that player may see them."""
        ...

    def advance(self, view: ViewT, event: EventT, /) -> ViewT:
        """The view one redacted event later."""
        ...

    def resample(self, config: ConfigT, view: ViewT, /, *, seed: int) -> StateT:
        """A random state that fits the view."""
        ...

    def outcome(self, state: StateT, /) -> Outcome | None:
        """How the game ended, or None while it goes on."""
        ...

    def validate(self, state: StateT, /) -> None:
        """Raise `InvalidInput` if the state is inconsistent."""
        ...


AnyGame: TypeAlias = Game[Any, Any, Any, Any, Any, Any]
