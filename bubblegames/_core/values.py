"""Building immutable values from what people pass: lists, NumPy's integers, and words for enums."""

import enum
import operator
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Final, TypeVar, TypeVarTuple, cast

import attrs

from bubblegames._core.text.names import fold_keyword

T = TypeVar("T")
KeyT = TypeVar("KeyT")
WordT = TypeVar("WordT", bound=enum.StrEnum)
Parts = TypeVarTuple("Parts")
_RESULTS_KEPT: Final = 256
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


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """The tuple with one item changed."""
    changed = [*items]
    changed[index] = item
    return tuple(changed)


def grouped(items: Iterable[T], key: Callable[[T], KeyT]) -> dict[KeyT, list[T]]:
    groups: dict[KeyT, list[T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def while_unchanged(function: Callable[[*Parts], T]) -> Callable[[*Parts], T]:
    """Give the same result for the very same immutable arguments: the parts that a move left alone.

    Unlike `lru_cache`, it does not hash them, which would cost as much as the function.
    """
    # An id stays its value's own for as long as the value is kept here.
    known: dict[tuple[int, ...], tuple[T, object]] = {}

    def reusing(*parts: *Parts) -> T:
        if (found := known.get(ids := tuple(map(id, parts)))) is None:
            if len(known) >= _RESULTS_KEPT:
                known.clear()
            found = known[ids] = (function(*parts), parts)
        return found[0]

    return reusing
