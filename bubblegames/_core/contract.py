"""The contract between games and everything that plays them."""

from __future__ import annotations

import inspect
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Final, Generic, NamedTuple, Protocol, TypeAlias, TypeVar, cast

from attrs import frozen

from bubblegames._core.errors import Refusal
from bubblegames._core.files.marks import marks, stored, tagged
from bubblegames._core.skills import Random, as_skill
from bubblegames._core.text.commands import parse_command
from bubblegames._core.text.names import snake_case
from bubblegames._core.text.phrases import Phrase, plain_command, plain_narrate
from bubblegames._core.values import lenient

if TYPE_CHECKING:
    from typing_extensions import TypeForm


POLL_MS = 100
# A card's pile, its name, what happened, for which player, and how much.
Mention: TypeAlias = tuple[str, str, str, int | None, int]
COUNTED: Final = ("dealt", "offered", "taken", "used")
_VERBS: Final = {verb: verb for verb in COUNTED} | {"bought": "taken", "played": "used"}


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


@tagged
@frozen(field_transformer=lenient)
class Tick:
    """Time passing: `ms` whole milliseconds, from 0 to a day. It is an input, but no player's action."""

    ms: int


@frozen(field_transformer=lenient)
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


def _players(config: Any) -> int:
    return cast("int", config.players)


def _never(_config: object) -> bool:
    return False


def _always(_events: object) -> bool:
    return True


def _nothing(*_: object) -> tuple[()]:
    return ()


def _plain_mentions(_state: object, events: Sequence[object], /) -> Iterator[Mention]:
    """Each event with a `card`. Its class's name ends in one of the verbs, or says what the card did."""
    for event in events:
        if (card := getattr(event, "card", None)) is not None:
            words = snake_case(type(event).__name__).split("_")
            verb = _VERBS.get(words[-1])
            what, amount = (verb, 1) if verb else (" ".join(words), getattr(event, "amount", 0))
            yield "card", str(getattr(card, "name", card)), what, getattr(event, "player", None), amount


class Narrator(Protocol[ViewT_contra, EventT_contra]):
    """The type of a game's `narrate`."""

    def __call__(
        self, view: ViewT_contra, event: EventT_contra, /, *, names: Sequence[str] = ()
    ) -> Phrase: ...


class Notes(Protocol[ViewT_contra, EventT_contra]):
    """What one seat has seen and may remember, as an immutable value."""

    def after(self, events: Iterable[EventT_contra], /) -> Notes[ViewT_contra, EventT_contra]:
        """The notes with these events, as that seat was told them."""
        ...

    def text(self, view: ViewT_contra, /) -> str:
        """In words, to stand under the game's text. Empty if there is nothing to say."""
        ...

    def numbers(self) -> array[float]:
        """For learning: as many as at the deal, each from -1 to 1."""
        ...


def with_names(draw: Callable[..., str], view: object, names: Sequence[str]) -> str:
    """A game's text or picture, with the seats' names if it takes them."""
    return draw(view, names=names) if "names" in inspect.signature(draw).parameters else draw(view)


@frozen(kw_only=True)
class Spec(Generic[ConfigT, SetupT, StateT, ViewT, ActionT, EventT]):
    """What tools need to know about a game: its name, its `rules` revision and its six types.

    The rest is optional, and the defaults work for any game:

    - `players(config)`: how many seats there are. By default the config's `players`.
    - `seat_word`: what a seat with no name is called, before its number.
    - `reasons`: every `reason` that an outcome can have.
    - `for_points(config)`: whether there is only a score to play for, and nothing to win or lose.
    - `real_time(config)`: whether players act at once while a clock runs, and not in turns.
    - `names(state, player, field)`: the `(name, number)` pairs by which a scenario may write an int field
      of an action, an event or a view. A name may come with several numbers.
    - `text(view)`, `svg(view)`: the table for a terminal, and as a picture if the game has one. A table
      gives them the keyword `names` if they take it.
    - `bot(config)`: a sensible player.
    - `recommended`, `skilled_bot`, `sides`, `scores`, `due_ms`: functions that answer for the methods of
      those names.
    - `reveals(events)`: whether a step showed anyone something that was hidden. By default it may have.
    - `narrate(view, event, names=())`, `command(view, action)`: an event as a `Phrase`, and an action as a
      person would type it. By default they spell out the class and its fields.
    - `ending(state)`: the closing events of a finished game, which a house rule tells anew if it changes
      the score.
    - `awaited(state)`: those of `to_act` without whom the game cannot go on. A table's bots move only for
      them, and only they can be idle. By default all.
    - `cannot_win(state)`: the seats of a finished game that lose even if all the others have resigned.
    - `notes(config)`: empty `Notes`, for a game in which players remember what the view does not show.
    - `mentions(state, events)`: what a step says of the cards, as `(pile, name, what, player, amount)`, for
      the arena. `what` is "dealt", "offered", "taken", "paid", "used", or a word for what the card did.
      `state` follows the events, and the deal has none. By default, each event that has a `card`.
    - `house_rules`: each house rule with its settings. A save opens only under the same.
    - `all_actions(config, player)`, `encode(config, view, player)`: a fixed action space and a numeric
      observation, for learning.
    """

    name: str
    rules: int
    players: Callable[[ConfigT], int] = _players
    config: type[ConfigT]
    setup: type[SetupT]
    state: type[StateT]
    view: type[ViewT]
    action: TypeForm[ActionT]
    event: TypeForm[EventT]
    real_time: Callable[[ConfigT], bool] = _never
    names: Callable[[StateT, int | None, str], Iterable[tuple[str, int]]] = _nothing
    text: Callable[[ViewT], str] = repr
    bot: Callable[[ConfigT], Bot[ViewT, ActionT, EventT]] | None = None
    svg: Callable[[ViewT], str] | None = None
    reveals: Callable[[Sequence[EventT]], bool] = _always
    narrate: Narrator[ViewT, EventT] = plain_narrate
    command: Callable[[ViewT, ActionT], str] = plain_command
    ending: Callable[[StateT], tuple[EventT, ...]] = _nothing
    all_actions: Callable[[ConfigT, int], tuple[ActionT, ...]] | None = None
    encode: Callable[[ConfigT, ViewT, int], array[float]] | None = None
    awaited: Callable[[StateT], tuple[int, ...]] | None = None
    cannot_win: Callable[[StateT], tuple[int, ...]] = _nothing
    notes: Callable[[ConfigT], Notes[ViewT, EventT]] | None = None
    mentions: Callable[[StateT, Sequence[EventT]], Iterable[Mention]] = _plain_mentions
    house_rules: tuple[str, ...] = ()
    seat_word: str = "Player"
    reasons: tuple[str, ...] = ()
    for_points: Callable[[ConfigT], bool] = _never
    # The hooks whose defaults need the spec's other members, and so are methods.
    _recommended: Callable[..., ConfigT] | None = None
    _skilled_bot: Callable[[ConfigT, str], Bot[ViewT, ActionT, EventT]] | None = None
    _sides: Callable[[ConfigT], tuple[tuple[int, ...], ...]] | None = None
    _scores: Callable[[ViewT], tuple[int, ...]] | None = None
    _due_ms: Callable[[StateT], int | None] | None = None

    def recommended(self, **keywords: Any) -> ConfigT:
        """The config that is advised for real play. It takes the config's keywords, which win."""
        return (self._recommended or self.config)(**keywords)

    def skilled_bot(self, config: ConfigT, skill: str, /) -> Bot[ViewT, ActionT, EventT]:
        """An `"easy"`, `"normal"` or `"hard"` player. By default `bot`, or else `Random`."""
        if self._skilled_bot:
            return self._skilled_bot(config, skill)
        as_skill(skill)
        return self.bot(config) if self.bot else Random()

    def sides(self, config: ConfigT, /) -> tuple[tuple[int, ...], ...]:
        """The groups of seats that win and lose together. By default each seat is alone."""
        return self._sides(config) if self._sides else tuple((seat,) for seat in range(self.players(config)))

    def scores(self, view: ViewT, /) -> tuple[int, ...]:
        """Each seat's points, as far as they are public. By default zeros."""
        if self._scores:
            return self._scores(view)
        try:
            return (0,) * self.players(getattr(view, "config", None) or self.config())
        except TypeError:  # Neither the view nor a default config says how many play.
            return ()

    def due_ms(self, state: StateT, /) -> int | None:
        """How long until time alone does more than run a clock, or None. By default 100 in real time."""
        if self._due_ms:
            return self._due_ms(state)
        config = getattr(state, "config", None)
        timed = self.real_time is not _never if config is None else self.real_time(config)
        return POLL_MS if timed else None

    def parse(self, view: ViewT, legal: Sequence[ActionT], text: str, /) -> ActionT:
        """The one of `legal` that a typed command means. Raises `InvalidInput`, with the nearest commands."""
        return parse_command(self.command, view, legal, text, kinds=self.action)

    def __hash__(self) -> int:
        return hash((self.name, self.state))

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
AnySpec: TypeAlias = Spec[Any, Any, Any, Any, Any, Any]
