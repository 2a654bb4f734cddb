"""Building immutable values from what people pass: lists, NumPy's integers, and words for enums."""

import enum
import operator
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, Final, TypeVar, cast

import attrs

from bubblegames._core.fast import fast
from bubblegames._core.words import fold_keyword

T = TypeVar("T")
WordT = TypeVar("WordT", bound=enum.StrEnum)

ADDED: Final[Mapping[str, bool]] = {"added": True}
"""Metadata for a field that 1.0.0 lacked: it is written only when not at its default, which old pickles get.

>>> nudges: bool = attrs.field(default=True, kw_only=True, metadata=ADDED)
"""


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
    if not isinstance(items, list | range | Iterator) and type(items) is not tuple:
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


def _lenient(_cls: type, fields: "list[attrs.Attribute[Any]]") -> "list[attrs.Attribute[Any]]":
    def converter(hint: str) -> Callable[[Any], object] | None:
        return as_tuple if "tuple[" in hint else as_int if re.search(r"\b(int|Seed)\b", hint) else None

    return [field.evolve(converter=field.converter or converter(str(field.type))) for field in fields]


def _frozen(cls: Any = None, /, **options: bool) -> Any:
    """`attrs.frozen`, where a tuple field also takes a list, and an int field any integer."""
    if cls is None:
        return partial(_frozen, **options)
    cls = attrs.frozen(cls, field_transformer=_lenient, **options)  # type: ignore[call-overload]
    if defaults := {field.name: field.default for field in attrs.fields(cls) if field.metadata.get("added")}:
        restore = cls.__setstate__
        cls.__setstate__ = lambda self, pickled: restore(self, defaults | pickled)
    return cls


# Type checkers know attrs's own decorator, and it is the same to them.
if TYPE_CHECKING:
    from attrs import frozen as frozen
else:
    frozen = _frozen


def plain_constructor(cls: type[T]) -> Callable[..., T]:
    """For arguments of the right types: `fast`, if the class's own constructor would only be lenient."""
    plain = not any(hasattr(cls, f"__attrs_{hook}init__") for hook in ("", "pre_", "post_")) and all(
        f.init
        and f.converter in (None, as_int, as_tuple)
        and not f.validator
        and type(f.default) is not attrs.Factory
        for f in attrs.fields(cast("Any", cls))
    )
    return fast(cls) if plain else cls


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """The tuple with one item changed."""
    changed = [*items]
    changed[index] = item
    return tuple(changed)


def formerly_in(module: str, moved: Callable[..., object]) -> None:
    """Let pickles that name the module in which a release kept a class or a function still find it."""
    sys.modules[module] = sys.modules[moved.__module__]
