"""Building immutable values from what people pass: lists, NumPy's integers, and words for enums."""

import enum
import operator
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import groupby
from typing import Any, Final, Generic, ParamSpec, TypeVar, TypeVarTuple, cast

import attrs

from bubblegames._core.text.names import fold_keyword

T = TypeVar("T")
KeyT = TypeVar("KeyT")
WordT = TypeVar("WordT", bound=enum.StrEnum)
Parts = TypeVarTuple("Parts")
P = ParamSpec("P")
_PLAIN: Final = frozenset((int, str))


def lenient(_cls: type, fields: "list[attrs.Attribute[Any]]") -> "list[attrs.Attribute[Any]]":
    """A `field_transformer` for values that users build or evolve.

    A public tuple field then takes a list, and a public int field any integer.
    """
    return [field.evolve(converter=field.converter or _converter(field)) for field in fields]


def _converter(field: "attrs.Attribute[Any]") -> Callable[[Any], object] | None:
    hint = "" if field.name.startswith("_") else str(field.type)
    return as_tuple if "tuple[" in hint else as_int if re.search(r"\b(int|Seed)\b", hint) else None


def as_int(number: T) -> T:
    """Any integer but a bool as a plain int. Anything else comes back as it is, for a check to report."""
    if type(number) is int or type(number) is bool or not hasattr(number, "__index__"):
        return number
    try:
        return cast("T", int(operator.index(number)))
    except TypeError:  # A NumPy array has the method, and refuses.
        return number


def as_tuple(items: Iterable[T]) -> tuple[T, ...]:
    """A list, range or iterator as a tuple of plain ints and other values, and its inner lists too.

    Anything else, such as a bare string, comes back as it is, for the type check to report.
    """
    if type(items) is tuple and _PLAIN.issuperset(map(type, items)):
        return items
    if type(items) is not tuple and not isinstance(items, (list, range, Iterator)):
        return cast("tuple[T, ...]", items)
    try:
        return _nested(items)
    except RecursionError:  # The list holds itself.
        return cast("tuple[T, ...]", items)


def _nested(items: Iterable[Any]) -> tuple[Any, ...]:
    return tuple([_nested(item) if type(item) in (list, tuple) else as_int(item) for item in items])


def as_member(words: type[WordT], typed: str) -> WordT:
    """The enum's member that a person means. Anything else comes back for the type check to report."""
    if type(typed) is not words and isinstance(typed, str):
        key = fold_keyword(typed)
        return next((word for word in words if fold_keyword(word) == key), cast("WordT", typed))
    return typed


class Listed(Generic[T]):
    """`as_tuple` for a field: `converter=Listed[Item]`. mypy takes a type there, but no generic function."""

    def __init__(self, items: Iterable[T]) -> None: ...

    def __class_getitem__(cls, _item: object) -> Callable[[Any], object]:
        return as_tuple


class Spelled(Generic[WordT]):
    """Likewise `as_member`: `converter=Spelled[Depth]`."""

    def __init__(self, word: str) -> None: ...

    def __class_getitem__(cls, words: type[WordT]) -> Callable[[Any], object]:
        return partial(as_member, words)


def with_keywords_of(_cls: Callable[P, T]) -> Callable[[Callable[..., T]], Callable[P, T]]:
    """Tell type checkers that the function takes what the class does."""
    return lambda function: function


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """The tuple with one item changed."""
    changed = [*items]
    changed[index] = item
    return tuple(changed)


def grouped(items: Iterable[T], key: Callable[[T], KeyT]) -> dict[KeyT, list[T]]:
    groups: dict[KeyT, list[T]] = {}
    for name, run in groupby(items, key):
        groups.setdefault(name, []).extend(run)
    return groups


def while_unchanged(function: Callable[[*Parts], T], kept: int = 16) -> Callable[[*Parts], T]:
    """Give the same result for the same immutable arguments: the parts that a move left alone.

    It finds them by the identity of the first and the last. `lru_cache` would hash them all, which costs as
    much as the function. Few are `kept`, since old results slow down the allocation of new ones.
    """
    # An id stays its value's own for as long as the value is kept here.
    known: dict[tuple[int, int], tuple[T, object]] = {}

    def reusing(*parts: *Parts) -> T:
        found = known.get(ids := (id(parts[0]), id(parts[-1])))  # type: ignore[misc]
        if found is None or found[1] != parts:
            if len(known) >= kept:
                known.clear()
            found = known[ids] = (function(*parts), parts)
        return found[0]

    return reusing
