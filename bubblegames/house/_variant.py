"""A game with house rules, as a `Game`."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, Final, TypeVar, cast
from weakref import WeakValueDictionary

from bubblegames._core.checks import shapes
from bubblegames._core.checks.faults import Faults, require_between, require_player
from bubblegames._core.contract import AnyGame, ConfigT, Game, Outcome, SetupT, StateT, Step, Tick, ViewT
from bubblegames._core.errors import IllegalAction, Refusal, invalid
from bubblegames._core.files.marks import check_on_load, marks, stored, untagged
from bubblegames._core.handles import Handle
from bubblegames._core.limits import MAX_NUMBER
from bubblegames._core.refusals import GAME_OVER, NO_SUCH_PLAYER, blaming_types
from bubblegames._core.text.quoting import shown
from bubblegames.house._hooks import spec_of
from bubblegames.house._rule import AnyRule, Elapsed, Remembered, Rule, Seen, overrides
from bubblegames.house._stepping import Stepping
from bubblegames.house._values import Extension, check_rules, memories_type

MemoryT = TypeVar("MemoryT")

NOT_OFFERED: Final = Refusal("not_offered", None, "The house rules do not allow that now.")

# One object for one variant, so that an unpickled state has the very class of the states here.
_MADE: "WeakValueDictionary[object, Variant]" = WeakValueDictionary()


def variant(
    game: Game[ConfigT, SetupT, StateT, ViewT, Any, Any], name: str, /, *rules: Rule[StateT, ViewT, Any]
) -> Game[ConfigT, SetupT, StateT, ViewT, Any, Any]:
    """The game, played by these rules in this order. Its `name` keeps its saves apart from other games'.

    The game may be a variant too. Configs and setups stay the game's own, and states and views extend its.
    """
    base: AnyGame = Handle(game).game
    faults = Faults()
    faults.types(name, str, "name")
    faults.raise_any()
    faults.name("name", name)
    faults.raise_any()
    taken = [*shapes.members(base.spec.action), *shapes.members(base.spec.event), Remembered, Elapsed]
    check_rules(rules, base.spec.state, taken)
    if isinstance(inner := base, Variant):
        base, rules = inner.base, (*inner.rules, *rules)
    key = id(base), name, rules
    return _MADE.get(key) or _MADE.setdefault(key, Variant(base, name, rules))


def memory(seen: object, rule: type[Rule[Any, Any, MemoryT]], /) -> MemoryT:
    """What the rule of that class remembers, in a variant's view or state."""
    rules = getattr(type(seen), "_house_rules", ())
    for each, remembered in zip(rules, getattr(seen, "house_memories", ()), strict=True):
        if type(each) is rule:
            return cast("MemoryT", remembered)
    raise invalid("rule", f"{shown(seen)} is not a view or a state of a variant with {shown(rule)}")


class Variant:
    def __init__(self, base: AnyGame, name: str, rules: tuple[AnyRule, ...]) -> None:
        self.base, self.name, self.rules = base, name, rules
        self.own_actions = tuple(kind for rule in rules for kind in rule.actions)
        self.sentences = {kind: sentence for rule in rules for kind, sentence in rule.events.items()}
        self.timed = any(rule.timed for rule in rules)
        self._decides = any(overrides(rule, method) for rule in rules for method in ("forbid", "offer"))
        self._memories = memories_type(rules)
        kept = {"house_memories": self._memories, "house_elapsed_ms": int}
        title = name.title().replace("_", "").replace(" ", "")
        # The contract gives no way from a state to its number of players but through the config.
        self.states = Extension(
            self, "states", base.spec.state, f"{title}State", kept | {"house_players": int}
        )
        self.views = Extension(self, "views", base.spec.view, f"{title}View", kept)
        self.remembered = Extension(
            self, "remembered", Remembered, "Remembered", {"memories": self._memories}
        )
        self.own_events = (*self.sentences, self.remembered.cls, Elapsed)
        check_on_load(stored(name)(self.states.cls), self.validate)
        if check_view := marks(base.spec.view).on_load:
            check_on_load(self.views.cls, check_view)
        untagged(self.views.cls)
        self.spec = spec_of(self)

    def new(self, config: object, /, *, seed: int, setup: object = None) -> Any:
        state = self.base.new(config, seed=seed, setup=setup)
        return self.states.extended(
            state, tuple(rule.memory for rule in self.rules), 0, self.spec.players(config)
        )

    def to_act(self, state: Any, /) -> tuple[int, ...]:
        players = self.base.to_act(self.states.plain("state", state))
        return (self._not_forbidden(state) or players) if players and self._decides else players

    def legal_actions(self, state: Any, player: int, /) -> tuple[Any, ...]:
        plain = self.states.plain("state", state)
        legal = self.base.legal_actions(plain, player := require_player(player, state.house_players))
        if not self._decides or not self.base.to_act(plain):
            return legal
        return tuple(self._allowed(state, player)) or (() if self._not_forbidden(state) else legal)

    def check(self, state: Any, action: Any, /) -> Refusal | None:
        plain, own = self.states.plain("state", state), type(action) in self.own_actions
        if refusal := self._check_own(state, action) if own else self.base.check(plain, action):
            return refusal
        if isinstance(action, Tick) or not self._decides:
            return None
        seen = self._seen(state, action.player)
        if own and action not in _offers(seen):
            return NOT_OFFERED
        refusal = _forbidding(seen, action)
        return refusal if refusal and (own or self._not_forbidden(state)) else None

    def step(self, state: Any, action: Any, /) -> Step[Any, Any]:
        if refusal := self.check(state, action):
            raise IllegalAction(refusal)
        before_ms = state.house_elapsed_ms
        step = Stepping(
            self.base,
            self.rules,
            self.redact,
            self.states.plain("state", state),
            state.house_memories,
            before_ms,
        )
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
        after = self.states.extended(step.state, memories, elapsed_ms, state.house_players)
        return Step(after, (*step.events, *step.ending()))

    def view(self, state: Any, player: int | None, /) -> Any:
        view = self.base.view(self.states.plain("state", state), player)
        return self.views.extended(view, state.house_memories, state.house_elapsed_ms)

    def redact(self, events: Sequence[object], player: int | None, /) -> tuple[Any, ...]:
        if not isinstance(events, Sequence) or not events:
            return self.base.redact(events, player)
        runs = groupby(events, key=lambda event: type(event) in self.own_events)
        return tuple(
            event for own, run in runs for event in (run if own else self.base.redact(tuple(run), player))
        )

    def advance(self, view: Any, event: Any, /) -> Any:
        plain, memories, elapsed_ms = (
            self.views.plain("view", view),
            view.house_memories,
            view.house_elapsed_ms,
        )
        if type(event) not in self.own_events:
            plain = self.base.advance(plain, event)
        elif isinstance(event, Remembered):
            self._check_memories(memories := event.memories)
        elif isinstance(event, Elapsed):
            elapsed_ms = require_between("event.elapsed_ms", event.elapsed_ms, 0, MAX_NUMBER)
        return self.views.extended(plain, memories, elapsed_ms)

    def resample(self, config: object, view: Any, /, *, seed: int) -> Any:
        state = self.base.resample(config, self.views.plain("view", view), seed=seed)
        return self.states.extended(
            state, view.house_memories, view.house_elapsed_ms, self.spec.players(config)
        )

    def outcome(self, state: Any, /) -> Outcome | None:
        return self.base.outcome(self.states.plain("state", state))

    def validate(self, state: Any, /) -> None:
        self.base.validate(self.states.plain("state", state))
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
        faults = Faults()
        faults.types(memories, self._memories, "house_memories")
        faults.raise_any()

    def _seen(self, state: Any, player: int) -> list[tuple[AnyRule, Seen[Any, Any]]]:
        view = self.view(state, player)
        return [
            (rule, Seen(player, view, remembered, state.house_elapsed_ms if rule.timed else None))
            for rule, remembered in zip(self.rules, state.house_memories, strict=True)
        ]

    def _allowed(self, state: Any, player: int) -> Iterator[object]:
        seen = self._seen(state, player)
        for action in (*self.base.legal_actions(self.states.plain("state", state), player), *_offers(seen)):
            if _forbidding(seen, action) is None:
                yield action

    def _not_forbidden(self, state: Any) -> tuple[int, ...]:
        """The players whom the rules leave a move. If there are none, all forbidding lapses (law 3)."""
        return tuple(p for p in range(state.house_players) if next(self._allowed(state, p), None) is not None)

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        return _unpickled, (Handle(self.base), self.name, self.rules)

    def __repr__(self) -> str:
        return f"<variant {self.name} of {self.base.spec.name}>"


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
                raise invalid(
                    "rules", f"{type(rule).__name__}.forbid must give a Refusal or None, not {shown(refusal)}"
                )
            return refusal
    return None
