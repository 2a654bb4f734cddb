"""What a variant is made of. Its states and views are the game's own classes, extended by what rules keep.

So whatever reads the game's views, such as its pictures, its bots and a front-end, also reads a variant's.
"""

import typing
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from itertools import groupby, zip_longest
from typing import Any, cast

import attrs

from bubblegames._core.checks.faults import Faults, require
from bubblegames._core.contract import AnyGame
from bubblegames._core.files.marks import check_on_load, marks, stored, tagged
from bubblegames._core.rng import Rng
from bubblegames.house._rule import AnyRule, DieRolled, Elapsed, Remembered, Rule, attributes, overrides, same


def _same_stream(one: Rng | None, other: Rng | None) -> bool:
    """A state may be stored with no stream, and is then the same as one whose stream is unused."""
    return one == other if one and other else not any(rng and rng.counter for rng in (one, other))


_STREAM: Any = {"default": None, "hash": False, "eq": attrs.cmp_using(_same_stream, require_same_type=False)}


class Parts:
    """A game, its house rules, and the classes of the values that they make together."""

    def __init__(self, base: AnyGame, name: str, rules: tuple[AnyRule, ...]) -> None:
        self.base, self.name, self.rules, self._settings = base, name, rules, _settings(rules)
        self.own_actions = tuple(kind for rule in rules for kind in rule.actions)
        self.sentences = {kind: sentence for rule in rules for kind, sentence in rule.events.items()}
        self.timed = any(rule.timed for rule in rules)
        deciding = [rule for rule in rules if overrides(rule, "forbid") or overrides(rule, "offer")]
        # A timed rule may allow something at any moment, so whoever waits should look again soon.
        self.decides, self.is_polled = bool(deciding), any(rule.timed for rule in deciding)
        row: Any = tuple
        self.memories_type = row[tuple(map(_memory_type, rules))] if rules else tuple[None, ...]
        kept = {"house_memories": self.memories_type, "house_elapsed_ms": int}
        title = name.title().replace("_", "").replace(" ", "")
        # The contract gives no way from a state to its number of players but through the config.
        unseen = {"house_players": int, "house_rng": Rng | None}
        self.states = Extension(self, "states", base.spec.state, f"{title}State", kept | unseen)
        self.views = Extension(self, "views", base.spec.view, f"{title}View", kept)
        told = {"memories": self.memories_type}
        self.remembered = Extension(self, "remembered", Remembered, "Remembered", told)
        self.own_events = (*self.sentences, self.remembered.cls, Elapsed, DieRolled)
        stored(name)(self.states.cls)
        if check_view := marks(base.spec.view).on_load:
            check_on_load(self.views.cls, check_view)
        tagged(self.remembered.cls)

    def is_made_of(self, name: str, rules: tuple[AnyRule, ...]) -> bool:
        return same((self.name, self.rules, self._settings), (name, rules, _settings(rules)))

    def redact(self, events: Sequence[object], player: int | None, /) -> tuple[Any, ...]:
        if not isinstance(events, (tuple, Sequence)) or {*map(type, events)}.isdisjoint(self.own_events):
            return self.base.redact(events, player)
        runs = groupby(events, key=lambda event: type(event) in self.own_events)
        return tuple(
            event for own, run in runs for event in (run if own else self.base.redact(tuple(run), player))
        )


class Extension:
    """A class of a variant's values, and the way between it and the class that it extends."""

    def __init__(self, variant: Parts, role: str, base: type, name: str, hints: dict[str, Any]) -> None:
        """`role` is the variant's attribute under which a pickle finds this again."""
        fields = {key: attrs.field(type=hint, kw_only=True) for key, hint in hints.items()}
        if "house_rng" in hints:
            fields["house_rng"] = attrs.field(type=hints["house_rng"], kw_only=True, **_STREAM)
        # Nearly every call needs the value as the game knows it, so the extended one keeps that.
        kept = {"_plain": attrs.field(default=None, init=False, eq=False, repr=False)}
        self.cls = cast("Any", attrs.make_class(name, fields | kept, bases=(base,), frozen=True, slots=True))
        self.cls.__annotations__, self.cls._house_rules = hints, variant.rules
        self._base, self._own, self._path = base, tuple(hints), role.removesuffix("s")
        self._shared = [field.name for field in attrs.fields(base)]

        def pickled(value: object) -> tuple[object, ...]:
            return _unpickled, (variant, role, self.plain(value), *(getattr(value, key) for key in hints))

        self.cls.__reduce__ = pickled

    def extended(self, plain: object, *own: object) -> Any:
        """The game's own value, with these in the further fields, and None in any that are left."""
        return self._copy(self.cls, plain, zip_longest(("_plain", *self._own), (plain, *own)))

    def plain(self, value: Any) -> Any:
        """The value as the game itself knows it."""
        require(self._path, value, self.cls)
        return self._copy(self._base, value, ()) if value._plain is None else value._plain

    def _copy(self, cls: type, value: object, further: Iterable[tuple[str, object]]) -> Any:
        """No constructor runs: the fields have been through the game's own."""
        made: object = object.__new__(cls)
        put = object.__setattr__
        for name in self._shared:
            put(made, name, getattr(value, name))
        for name, part in further:
            put(made, name, part)
        if hasattr(cls, "_attrs_cached_hash"):
            put(made, "_attrs_cached_hash", None)
        return made


def _unpickled(variant: object, role: str, plain: object, *kept: object) -> object:
    return getattr(variant, role).extended(plain, *kept)


def copied(rule: AnyRule) -> AnyRule:
    """The rule as it is now, which no later change to the original or to a list of its can reach."""
    copy = object.__new__(type(rule))
    for name, part in attributes(rule):
        try:
            hash(part)
        except TypeError:
            with suppress(TypeError):  # What cannot be copied, such as a list of modules, is shared.
                part = deepcopy(part)
        object.__setattr__(copy, name, part)
    return copy


def _settings(rules: Sequence[AnyRule]) -> list[object]:
    """What a variant reads from its rules' classes only once."""
    return [(rule.memory, rule.timed, [*rule.actions], {**rule.events}) for rule in rules]


def _memory_type(rule: AnyRule) -> object:
    """The third of the types that the rule's class gave `Rule`, or else the class of its first memory."""
    return _declared(rule, 2, type(rule.memory))


def _declared(rule: AnyRule, position: int, default: object) -> object:
    """One of the types in the brackets of the rule's `Rule[...]`."""
    bases = (base for cls in type(rule).__mro__ for base in vars(cls).get("__orig_bases__", ()))
    hints = (typing.get_args(base)[position] for base in bases if typing.get_origin(base) is Rule)
    return next((hint for hint in hints if not isinstance(hint, typing.TypeVar)), default)


def check_rules(rules: Sequence[object], state: type, taken: Sequence[object]) -> None:
    """Refuse what is no rule, or could not be saved. `taken` are the game's own kinds of action and event."""
    faults, names = Faults(), {getattr(kind, "__name__", "") for kind in taken}
    for index, rule in enumerate(rules):
        path = f"rules[{index}]"
        if not isinstance(rule, Rule) or type(rule).__hash__ is None:
            hint = f"; did you mean {rule.__name__}()?" if isinstance(rule, type) else ""
            faults.add(path, f"expected an immutable instance of a class that extends house.Rule{hint}")
            continue
        meant = _declared(rule, 0, state)
        if isinstance(meant, type) and attrs.has(meant) and not issubclass(state, meant):
            faults.add(path, f"{type(rule).__name__} is a rule for the states of another game")
        with faults.within(f"{path}.memory"):
            faults.types(rule.memory, _memory_type(rule), f"{path}.memory")
        if type(rule.memory).__hash__ is None:
            faults.add(f"{path}.memory", "must be immutable: use a tuple or a frozenset")
        if not isinstance(rule.actions, Iterable) or not isinstance(rule.events, Mapping):
            faults.add(path, "`actions` must be a list of classes, and `events` a dict of their sentences")
            continue
        # By identity, since what is wrongly given here may have no hash.
        for kind in {id(kind): kind for kind in (*rule.actions, *rule.events)}.values():
            if not isinstance(kind, type) or not attrs.has(kind) or kind.__hash__ is None:
                faults.add(path, f"{kind!r} must be a frozen attrs class")
            elif kind in rule.actions and "player" not in attrs.fields_dict(kind):
                faults.add(path, f"the action {kind.__name__} needs a field `player`")
            elif kind.__name__ in names:
                faults.add(path, f"this game already has an action or an event called {kind.__name__}")
            elif kind in rule.events:
                try:
                    rule.events[kind].format(**_sample_args(kind))
                except (AttributeError, LookupError, TypeError, ValueError) as error:
                    allowed = "may name only its fields, and format only an int as a number"
                    faults.add(path, f"the sentence of {kind.__name__} {allowed}: {error}")
            names.add(getattr(kind, "__name__", ""))
    faults.raise_any()


def _sample_args(event: type) -> dict[str, int | str]:
    """In a phrase, the player is a name, and whatever is not an int is text."""
    return {
        field.name: 0 if field.type in (int, "int", None) and field.name != "player" else ""
        for field in attrs.fields(event)
    }
