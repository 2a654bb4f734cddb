"""A variant's states and views: the game's own classes, extended by what the rules keep.

So whatever reads the game's views, such as its pictures, its bots and a front-end, also reads a variant's.
"""

import typing
from collections.abc import Iterable, Sequence
from typing import Any, cast

import attrs

from bubblegames._core.checks.faults import Faults, require
from bubblegames.house._rule import AnyRule, Rule


class Extension:
    """A class of a variant's values, and the way between it and the class that it extends."""

    def __init__(self, variant: Any, role: str, base: type, name: str, hints: dict[str, Any]) -> None:
        """`role` is the variant's attribute under which a pickle finds this again."""
        fields = {key: attrs.field(type=hint, kw_only=True) for key, hint in hints.items()}
        # Nearly every call needs the value as the game knows it, so the extended one keeps that.
        kept = {"_plain": attrs.field(default=None, init=False, eq=False, repr=False)}
        self.cls = cast("Any", attrs.make_class(name, fields | kept, bases=(base,), frozen=True, slots=True))
        self.cls.__annotations__, self.cls._house_rules = hints, variant.rules
        self._base, self._own = base, tuple(hints)
        self._shared = [field.name for field in attrs.fields(base)]

        def pickled(value: object) -> tuple[object, ...]:
            return _unpickled, (variant, role, self.plain("", value), *(getattr(value, key) for key in hints))

        self.cls.__reduce__ = pickled

    def extended(self, plain: object, *own: object) -> Any:
        """The game's own value, with these in the further fields."""
        return self._copy(self.cls, plain, zip((*self._own, "_plain"), (*own, plain), strict=True))

    def plain(self, path: str, value: Any) -> Any:
        """The value as the game itself knows it."""
        require(path, value, self.cls)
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


def memories_type(rules: Sequence[AnyRule]) -> object:
    row: Any = tuple
    return row[tuple(map(_memory_type, rules))] if rules else tuple[None, ...]


def _memory_type(rule: AnyRule) -> object:
    """The third of the types that the rule's class gave `Rule`, or else the class of its first memory."""
    return _declared(rule, 2, type(rule.memory))


def _declared(rule: AnyRule, position: int, default: object) -> object:
    """One of the types in the brackets of the rule's `Rule[...]`."""
    for cls in type(rule).__mro__:
        for base in vars(cls).get("__orig_bases__", ()):
            if typing.get_origin(base) is Rule and not isinstance(
                hint := typing.get_args(base)[position], typing.TypeVar
            ):
                return hint
    return default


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
        for kind in dict.fromkeys((*rule.actions, *rule.events)):
            if not isinstance(kind, type) or not attrs.has(kind) or kind.__hash__ is None:
                faults.add(path, f"{kind!r} must be a frozen attrs class")
            elif kind in rule.actions and "player" not in attrs.fields_dict(kind):
                faults.add(path, f"the action {kind.__name__} needs a field `player`")
            elif kind.__name__ in names:
                faults.add(path, f"this game already has an action or an event called {kind.__name__}")
            elif kind in rule.events:
                try:
                    rule.events[kind].format(**_sample_args(kind))
                except (AttributeError, LookupError, ValueError) as error:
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
