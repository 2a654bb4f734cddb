"""A game with house rules, as a `Game`."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from threading import Lock
from typing import Any, Final, TypeVar, cast
from weakref import WeakSet

from bubblegames._core.checks import shapes
from bubblegames._core.checks.faults import Faults, require_between, require_player, require_types
from bubblegames._core.contract import AnyGame, ConfigT, Game, Outcome, SetupT, StateT, Step, Tick, ViewT
from bubblegames._core.errors import GAME_OVER, NO_SUCH_PLAYER, IllegalAction, Refusal, blaming_types, invalid
from bubblegames._core.files.marks import check_on_load
from bubblegames._core.handles import Handle
from bubblegames._core.limits import MAX_NUMBER
from bubblegames._core.rng import Rng
from bubblegames._core.text.quoting import shown
from bubblegames._core.values import while_unchanged
from bubblegames.house._hooks import spec_of
from bubblegames.house._rule import AnyRule, Elapsed, Play, Remembered, Rule, Seen, overrides, without_ending
from bubblegames.house._values import Parts, check_rules, copied

MemoryT = TypeVar("MemoryT")

NOT_OFFERED: Final = Refusal("not_offered", None, "The house rules do not allow that now.")

# One object for one variant, so that an unpickled state has the very class of the states here.
_MADE: "WeakSet[Variant]" = WeakSet()
_MAKING: Final = Lock()


def variant(
    game: Game[ConfigT, SetupT, StateT, ViewT, Any, Any], name: str, /, *rules: Rule[StateT, ViewT, Any]
) -> Game[ConfigT, SetupT, StateT, ViewT, Any, Any]:
    """The game, played by these rules in this order. Its `name` keeps its saves apart from other games'.

    The game may be a variant too. Configs and setups stay the game's own, and states and views extend its.
    It plays by copies of the rules, as they are now.
    """
    base: AnyGame = Handle(game).game
    require_types("name", name, str)
    faults = Faults()
    faults.name("name", name)
    faults.raise_any()
    taken = [*shapes.members(base.spec.action), *shapes.members(base.spec.event), Remembered, Elapsed]
    check_rules(rules, base.spec.state, taken)
    if isinstance(inner := base, Variant):
        base, rules = inner.base, (*inner.rules, *rules)
    with _MAKING:
        for made in _MADE:
            if made.base is base and made.is_made_of(name, rules):
                return made
        _MADE.add(made := Variant(base, name, tuple(map(copied, rules))))
        return made


def memory(seen: object, rule: type[Rule[Any, Any, MemoryT]], /) -> MemoryT:
    """What the rule of that class remembers, in a variant's view or state."""
    rules = getattr(type(seen), "_house_rules", ())
    for each, remembered in zip(rules, getattr(seen, "house_memories", ()), strict=True):
        if type(each) is rule:
            return cast("MemoryT", remembered)
    raise invalid("rule", f"{shown(seen)} is not a view or a state of a variant with {shown(rule)}")


class Variant(Parts):
    def __init__(self, base: AnyGame, name: str, rules: tuple[AnyRule, ...]) -> None:
        super().__init__(base, name, rules)
        # `to_act`, `legal_actions` and `check` all ask what a player sees of one state.
        self._seen = while_unchanged(self._look)
        check_on_load(self.states.cls, self.validate)
        self.spec = spec_of(self, self.to_act)

    def new(self, config: object, /, *, seed: int, setup: object = None) -> Any:
        state = self.base.new(config, seed=seed, setup=setup)
        memories = tuple(rule.memory for rule in self.rules)
        return self.states.extended(state, memories, 0, self.spec.players(config), Rng(seed, "house"))

    def to_act(self, state: Any, /) -> tuple[int, ...]:
        players = self.base.to_act(self.states.plain(state))
        return (self._not_forbidden(state) or players) if players and self.decides else players

    def legal_actions(self, state: Any, player: int, /) -> tuple[Any, ...]:
        plain = self.states.plain(state)
        legal = self.base.legal_actions(plain, player := require_player(player, state.house_players))
        if not self.decides or not self.base.to_act(plain):
            return legal
        return tuple(self._allowed(state, player)) or (() if self._not_forbidden(state) else legal)

    def check(self, state: Any, action: Any, /) -> Refusal | None:
        plain, own = self.states.plain(state), type(action) in self.own_actions
        if refusal := self._check_own(state, action) if own else self.base.check(plain, action):
            return refusal
        if isinstance(action, Tick) or not self.decides:
            return None
        seen = self._seen(state, action.player)
        if own and action not in _offers(seen):
            return NOT_OFFERED
        refusal = _forbidding(seen, action)
        return refusal if refusal and (own or self._not_forbidden(state)) else None

    def step(self, state: Any, action: Any, /) -> Step[Any, Any]:
        # The game's own step checks an action in which the rules have no say.
        has_say = self.decides or type(action) in self.own_actions or isinstance(action, Tick)
        if has_say and (refusal := self.check(state, action)):
            raise IllegalAction(refusal)
        step, before_ms = _Stepping(self, state), state.house_elapsed_ms
        if isinstance(action, Tick):
            step.wait(action.ms)
        else:
            step.play(action)
        memories, elapsed_ms = tuple(step.memories), step.elapsed_ms if self.timed else 0
        if elapsed_ms != before_ms:
            step.events.insert(0, Elapsed(elapsed_ms - before_ms, elapsed_ms))
        if memories != state.house_memories:
            self._check_memories(memories)
            step.events.append(self.remembered.cls(memories=memories))
        after = self.states.extended(step.state, memories, elapsed_ms, state.house_players, step.rng)
        return Step(after, (*step.events, *step.ending()))

    def view(self, state: Any, player: int | None, /) -> Any:
        view = self.base.view(self.states.plain(state), player)
        return self.views.extended(view, state.house_memories, state.house_elapsed_ms)

    def advance(self, view: Any, event: Any, /) -> Any:
        plain, memories, elapsed_ms = self.views.plain(view), view.house_memories, view.house_elapsed_ms
        if type(event) not in self.own_events:
            plain = self.base.advance(plain, event)
        elif isinstance(event, Remembered):
            self._check_memories(memories := event.memories)
        elif isinstance(event, Elapsed):
            elapsed_ms = require_between("event.elapsed_ms", event.elapsed_ms, 0, MAX_NUMBER)
        return self.views.extended(plain, memories, elapsed_ms)

    def resample(self, config: object, view: Any, /, *, seed: int) -> Any:
        state = self.base.resample(config, self.views.plain(view), seed=seed)
        players, rng = self.spec.players(config), Rng(seed, "house")
        return self.states.extended(state, view.house_memories, view.house_elapsed_ms, players, rng)

    def outcome(self, state: Any, /) -> Outcome | None:
        return self.base.outcome(self.states.plain(state))

    def validate(self, state: Any, /) -> None:
        self.base.validate(self.states.plain(state))
        self._check_memories(state.house_memories)
        require_between("house_elapsed_ms", state.house_elapsed_ms, 0, MAX_NUMBER * self.timed)
        config = getattr(state, "config", None)
        low, high = (1, 1_000) if config is None else (self.spec.players(config),) * 2
        require_between("house_players", state.house_players, low, high)

    def _check_own(self, state: Any, action: Any) -> Refusal | None:
        if self.outcome(state):
            return GAME_OVER
        faults = Faults()
        faults.types(action, type(action), "action")
        if not faults.sound("action"):
            return blaming_types(NOT_OFFERED, action)
        return None if 0 <= action.player < state.house_players else NO_SUCH_PLAYER

    def _check_memories(self, memories: object) -> None:
        require_types("house_memories", memories, self.memories_type)

    def _look(self, state: Any, player: int) -> list[tuple[AnyRule, Seen[Any, Any]]]:
        view = self.view(state, player)
        return [
            (rule, Seen(player, view, remembered, state.house_elapsed_ms if rule.timed else None))
            for rule, remembered in zip(self.rules, state.house_memories, strict=True)
        ]

    def _allowed(self, state: Any, player: int) -> Iterator[object]:
        seen = self._seen(state, player)
        for action in (*self.base.legal_actions(self.states.plain(state), player), *_offers(seen)):
            if _forbidding(seen, action) is None:
                yield action

    def _not_forbidden(self, state: Any) -> tuple[int, ...]:
        """The players whom the rules leave a move. If there are none, all forbidding lapses (law 3)."""
        return tuple(p for p in range(state.house_players) if next(self._allowed(state, p), None) is not None)

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        return _unpickled, (Handle(self.base), self.name, self.rules)

    def __repr__(self) -> str:
        return f"<variant {self.name} of {self.base.spec.name}>"


class _Stepping:
    """The game's state, the rules' memories and the time while a step is played, and its events so far."""

    def __init__(self, parts: Parts, state: Any) -> None:
        self._game, self._rules, self._redact = parts.base, parts.rules, parts.redact
        self.state, self.memories = parts.states.plain(state), list(state.house_memories)
        self.elapsed_ms: int = state.house_elapsed_ms
        self.rng: Rng | None = state.house_rng
        self.events: list[object] = []
        self._last: tuple[object, ...] = ()

    def play(self, action: object) -> None:
        """The action, by the rule that has it or else by the game, and then every rule's reactions."""
        start = len(self.events)
        for index, rule in enumerate(self._rules):
            if type(action) in rule.actions:
                self._adding(index, rule.act, [action])
                break
        else:
            self._step(action)
        for index, rule in enumerate(self._rules):
            if overrides(rule, "react"):
                self._adding(index, rule.react, self._redact((*self.events[start:], *self.ending()), None))

    def wait(self, ms: int) -> None:
        """Rules react at the very millisecond at which something happens, whatever the frame rate (law 7)."""
        while ms and self._game.to_act(self.state):
            due = exact(self.state) if (exact := self._game.spec._due_ms) else self._find_due(ms)
            if quiet := ms if due is None else min(ms, max(due - 1, 0)):
                ms -= quiet
                self._step(Tick(quiet))
            else:
                ms -= 1
                self.play(Tick(1))

    def _find_due(self, ms: int) -> int | None:
        """For a game that does not say: how long until it tells of more than the time, if within `ms`."""
        step = partial(self._game.step, self.state)
        if not step(Tick(ms)).events:
            return None
        later, events = step(Tick(1))
        if not self._game.to_act(later):
            return 1
        # What only tells the time is told twice for two ticks, and once for their sum.
        twice = Counter(map(type, (*events, *self._game.step(later, Tick(1)).events)))
        clock = twice - Counter(map(type, step(Tick(2)).events))
        return bisect_left(
            range(ms + 1), True, 1, key=lambda t: any(type(e) not in clock for e in step(Tick(t)).events)
        )

    def ending(self) -> tuple[object, ...]:
        """The events that close the game, if it is over."""
        return () if self._game.to_act(self.state) else self._game.spec.ending(self.state) or self._last

    def _step(self, given: object) -> None:
        game, step = self._game, partial(self._game.step, self.state)
        self.state, events = step(given)
        over = not game.to_act(self.state)
        if isinstance(given, Tick):
            ms = given.ms
            if over:  # A game that ends in a tick stops the clock there.
                ms = bisect_left(range(ms), True, key=lambda t: not game.to_act(step(Tick(t)).state))
            self.elapsed_ms = min(self.elapsed_ms + ms, MAX_NUMBER)
        if over and not game.spec.ending(self.state):
            events, self._last = events[:-1], events[-1:]
        self.events += without_ending(game, self.state, events) if over else events

    def _adding(self, index: int, method: Callable[[Any, Any], None], causes: Sequence[object]) -> None:
        rule = self._rules[index]
        elapsed_ms = self.elapsed_ms if rule.timed else None
        play: Any = Play(self.memories[index], self._game, (*rule.events,), elapsed_ms, self.state, self.rng)
        for cause in causes:
            method(cause, play)
        self.state, self.memories[index], self.rng = play._state, play.memory, play._rng
        self.events += play._events


def _unpickled(base: Handle, name: str, rules: tuple[AnyRule, ...]) -> AnyGame:
    return variant(base.game, name, *rules)


def _offers(seen: list[tuple[AnyRule, Seen[Any, Any]]]) -> list[object]:
    offers: dict[object, None] = {}
    for rule, known in seen:
        if not isinstance(offered := rule.offer(known) or (), Iterable):
            raise invalid("rules", f"{type(rule).__name__}.offer must give a list, not {shown(offered)}")
        for action in offered:
            if type(action) not in rule.actions or action.player != known.player:
                wrong = f"{shown(action)}, which is not one of its `actions` for player {known.player}"
                raise invalid("rules", f"{type(rule).__name__} offers {wrong}")
            offers[action] = None
    return list(offers)


def _forbidding(seen: list[tuple[AnyRule, Seen[Any, Any]]], action: object) -> Refusal | None:
    for rule, known in seen:
        if (refusal := rule.forbid(action, known)) is not None:
            if not isinstance(refusal, Refusal):
                wrong = f"must give a Refusal or None, not {shown(refusal)}"
                raise invalid("rules", f"{type(rule).__name__}.forbid {wrong}")
            return refusal
    return None
