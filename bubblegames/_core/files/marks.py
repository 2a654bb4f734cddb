"""Marks that say how a class is written as JSON.

An attrs class is written as its fields. Someone else's may be an action or an event, so it also has its
snake-case name under "type", unless it is a save. The library's own have that where they are `tagged`.
"""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple, TypeVar, cast, get_args

T = TypeVar("T")

Seed = Annotated[int, "seed"]
"""An int that is written as a string, since JSON readers round large numbers."""


class Marks(NamedTuple):
    tagged: bool = False
    versioned: bool = False
    game: str | None = None
    self_checked: bool = False
    shared: bool = False
    on_load: Callable[[Any], None] | None = None


class Proxied(NamedTuple):
    """A class for which another type stands in a file."""

    cls: type
    written: object
    accepted: object
    encode: Callable[[Any], object]
    decode: Callable[[Any], object]
    as_typed: Callable[[Any], object]


MARKS: dict[type, Marks] = {}
PROXIES: dict[type, Proxied] = {}
# What has been worked out from the marks, and is forgotten when they change.
CACHES: list[dict[Any, Any]] = []


def marks(cls: type) -> Marks:
    return MARKS.get(cls, Marks())


def _mark(cls: type[T], **changes: Any) -> type[T]:
    MARKS[cls] = marks(cls)._replace(**changes)
    for cache in CACHES:
        cache.clear()
    return cls


def tagged(kinds: T) -> T:
    """Write the name of this class, or of each in this union, under "type"."""
    for cls in get_args(kinds) or [kinds]:
        _mark(cast("type", cls), tagged=True)
    return kinds


def typed_by_people(cls: type[T]) -> type[T]:
    """A deck, level or scenario, whose file may say its `format`."""
    return _mark(cls, versioned=True)


def stored(game: str) -> Callable[[type[T]], type[T]]:
    """A save, which always carries its format and its game's name."""
    return lambda cls: _mark(cls, versioned=True, game=game)


def self_checked(cls: type[T]) -> type[T]:
    """The constructor refuses bad fields, so a type check need not look inside an instance."""
    return _mark(cls, self_checked=True)


def shared(cls: type[T]) -> type[T]:
    """Many values hold the very same immutable instance, so a type check looks inside it only once."""
    return _mark(cls, shared=True)


def check_on_load(cls: type[T], check: Callable[[T], None]) -> None:
    """Run `check`, which raises `InvalidInput`, on every instance that is read."""
    _mark(cls, on_load=check)


def written_as(
    cls: type[T],
    written: object,
    encode: Callable[[T], object],
    decode: Callable[[Any], T],
    *,
    accepted: object = None,
    as_typed: Callable[[T], object] | None = None,
) -> None:
    """Write `cls` as the type `written`.

    Where people type one, `accepted` is a wider type to read, and `as_typed` encodes it for TOML.
    """
    PROXIES[cls] = Proxied(cls, written, accepted or written, encode, decode, as_typed or encode)
    _mark(cls)


def at_most(count: int) -> dict[str, int]:
    """Field metadata: a longer list is refused before its items are read."""
    return {"at_most": count}
