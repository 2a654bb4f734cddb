"""What a type annotation asks for, worked out once for the reader, the writer, the schema and the checker."""

import enum
import inspect
import types
import typing
from collections import abc
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeVar

import attrs

from bubblegames._core.errors import InvalidInput, invalid
from bubblegames._core.files.marks import CACHES, PROXIES, Marks, Seed, marks
from bubblegames._core.files.marks import Proxied as Proxied
from bubblegames._core.limits import FORMAT
from bubblegames._core.text.names import snake_case
from bubblegames._core.text.quoting import shown

T = TypeVar("T")

SCALAR_NAMES: Mapping[object, str] = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "a string",
    types.NoneType: "nothing",
}
_CONTAINERS: Mapping[object, type] = {
    **dict.fromkeys((tuple, abc.Sequence, abc.Collection, abc.Iterable), tuple),
    **dict.fromkeys((list, abc.MutableSequence), list),
    **dict.fromkeys((frozenset, abc.Set), frozenset),
    **dict.fromkeys((set, abc.MutableSet), set),
}


class Scalar(NamedTuple):
    kind: type


class SeedText(NamedTuple):
    pass


class Anything(NamedTuple):
    pass


class Choice(NamedTuple):
    """An enum or a `Literal`: each value that it allows, under its spelling on the wire."""

    options: tuple[tuple[object, object], ...]
    cls: type | None


class Many(NamedTuple):
    item: object
    container: type


class Row(NamedTuple):
    """A tuple of fixed length, named or not."""

    items: tuple[object, ...]
    build: Callable[[Iterable[object]], object]
    cls: type


class Table(NamedTuple):
    """A mapping. A key that is not written as a string is the text of its JSON."""

    item: object
    key: object


class OneOf(NamedTuple):
    members: tuple[object, ...]


class Field(NamedTuple):
    name: str
    key: str
    hint: object
    required: bool
    at_most: int | None


class Fields(NamedTuple):
    """An attrs class."""

    cls: type
    fields: tuple[Field, ...]
    tag: str | None
    marks: Marks

    @property
    def header(self) -> dict[str, object]:
        """The keys that are written before the fields."""
        if self.marks.game:
            return {"format": FORMAT, "game": self.marks.game}
        return {"type": self.tag} if self.tag else {}


Shape = Scalar | SeedText | Anything | Choice | Many | Row | Table | OneOf | Fields | Proxied


class ByType(dict[Any, T]):
    """Decorates a function of an annotation, to work it out once. `function[cls]` is quickest."""

    def __init__(self, make: Callable[[Any], T]) -> None:
        self._make = make
        CACHES.append(self)

    def __missing__(self, key: Any) -> T:
        made = self[key] = self._make(key[0] if type(key) is tuple else key)
        return made

    def __call__(self, hint: Any) -> T:
        try:
            return self[hint if type(hint) is type else _in_order(hint)]
        except (TypeError, RecursionError):
            raise _no_type(hint) from None


def _in_order(hint: Any) -> tuple[object, ...]:
    """Python holds `A | B` and `B | A` equal, but a reader tries the members in order."""
    inner = () if isinstance(hint, type) else getattr(hint, "__args__", ())
    return hint, *[part if type(part) is type else _in_order(part) for part in inner]


def _no_type(hint: object) -> InvalidInput:
    return invalid("", f"{shown(hint)} is not a type that JSON can carry")


def is_ours(cls: type) -> bool:
    return cls.__module__.startswith("bubblegames.")


def spelling(member: enum.Enum) -> str:
    """How an enum's member is written."""
    return member.value if isinstance(member.value, str) else str(member.name).lower()


@ByType
def shape(hint: Any) -> Shape:
    """The shape of an annotation. Raises `InvalidInput` for one that JSON cannot carry."""
    origin, arguments = typing.get_origin(hint) or hint, typing.get_args(hint)
    if hint == Seed:
        return SeedText()
    if hint is Any or hint is object or isinstance(hint, TypeVar):
        return Anything()
    if hint is None or hint in SCALAR_NAMES:
        return Scalar(hint or types.NoneType)
    if origin in (typing.Annotated, typing.Final) and arguments:
        return shape(arguments[0])
    if aliased := getattr(hint, "__supertype__", None) or getattr(hint, "__value__", None):
        return shape(aliased)
    if origin is typing.Union or origin is types.UnionType:
        return OneOf(tuple(member for argument in arguments for member in members(argument)))
    if origin is typing.Literal:
        return Choice(tuple((spelling(v) if isinstance(v, enum.Enum) else v, v) for v in arguments), None)
    if origin is tuple and hasattr(hint, "__args__") and ... not in arguments:
        return Row(arguments, tuple, tuple)
    if origin in _CONTAINERS:
        return Many(arguments[0] if arguments else Any, _CONTAINERS[origin])
    if origin in (dict, Mapping, abc.MutableMapping):
        return Table(*reversed(arguments or (Any, Any)))
    if isinstance(origin, type) and (found := _class_shape(origin, arguments)):
        return found
    raise _no_type(hint)


def members(hint: object) -> tuple[object, ...]:
    """The members of a union, or the one type that is no union."""
    found = shape(hint)
    return found.members if isinstance(found, OneOf) else (hint,)


def classes(hint: object) -> list[Fields]:
    """Those of its members that are attrs classes."""
    return [found for found in map(shape, members(hint)) if isinstance(found, Fields)]


def parts(found: Shape) -> tuple[object, ...]:
    """The types that a shape is made of."""
    match found:
        case Many(item):
            return (item,)
        case Table(item, key):
            return item, key
        case Row(inner) | OneOf(inner):
            return inner
        case Fields(_, fields):
            return tuple(field.hint for field in fields)
        case Proxied(_, written):
            return (written,)
        case _:
            return ()


def _class_shape(cls: Any, arguments: tuple[object, ...]) -> Shape | None:
    if cls in PROXIES:
        return PROXIES[cls]
    if issubclass(cls, enum.Enum):
        distinct = dict.fromkeys(cls.__members__.values())
        return Choice(tuple((spelling(member), member) for member in distinct), cls)
    if issubclass(cls, tuple) and hasattr(cls, "_fields"):
        hints = _hints(cls, arguments)
        return Row(tuple(hints.get(name, Any) for name in cls._fields), cls._make, cls)
    if not attrs.has(cls):
        return None
    hints = _hints(cls, arguments)
    fields = tuple(
        Field(
            field.name,
            field.alias,
            hints.get(field.name, field.type or Any),
            field.default is attrs.NOTHING,
            field.metadata.get("at_most"),
        )
        for field in attrs.fields(cls)
        if field.init
    )
    own = marks(cls)
    tagged = (own.tagged or not (own.game or is_ours(cls))) and all(field.key != "type" for field in fields)
    return Fields(cls, fields, snake_case(cls.__name__) if tagged else None, own)


def _hints(cls: type, arguments: tuple[object, ...]) -> dict[str, object]:
    """The class's annotations, with its own and its bases' type parameters filled in."""
    hints, own = _resolved(cls), inspect.get_annotations(cls)
    for base in reversed(vars(cls).get("__orig_bases__", cls.__bases__)):
        if isinstance(origin := typing.get_origin(base) or base, type) and attrs.has(origin):
            inherited = _hints(origin, typing.get_args(base))
            hints |= {name: hint for name, hint in inherited.items() if name not in own}
    given = dict(zip(getattr(cls, "__parameters__", ()), arguments, strict=False))

    def filled(hint: Any) -> object:
        if isinstance(hint, TypeVar):
            return given.get(hint, hint)
        if typing.get_origin(hint) and (inner := getattr(hint, "__parameters__", ())):
            return hint[tuple(map(filled, inner))]
        return hint

    return {name: filled(hint) for name, hint in hints.items()}


def _resolved(cls: type, local: dict[str, object] | None = None) -> dict[str, object]:
    try:
        return typing.get_type_hints(cls, localns=local, include_extras=True)
    except (NameError, AttributeError, SyntaxError, TypeError) as error:
        if local is None:  # A class that is made in a function may name itself.
            return _resolved(cls, {cls.__name__: cls})
        raise invalid("", f"the annotations of {cls.__name__} cannot be resolved: {error}") from None


def wanted(hint: object) -> str:
    """What the annotation asks for, in words."""
    match shape(hint):
        case Scalar(kind):
            return SCALAR_NAMES[kind]
        case SeedText():
            return "a whole number from 0 to 2**128 - 1"
        case Choice(options):
            return "one of " + ", ".join(shown(spelled) for spelled, _ in options)
        case Row(items):
            return f"a list of {len(items)}"
        case Many():
            return "a list"
        case OneOf(choices):
            return " or ".join(dict.fromkeys(map(wanted, choices)))
        case Fields(cls) | Proxied(cls):
            return f"{'an' if cls.__name__[0] in 'AEIO' else 'a'} {cls.__name__}"
        case _:
            return "a table of keys and values"
