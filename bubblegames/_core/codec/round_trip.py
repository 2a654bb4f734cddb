"""Whether what is written will be read back equal.

The library's own classes are known to, and cost nothing here. Anyone else's is tried, field by field: a
converter, a subclass or two members of a union that look alike can each spoil it.
"""

import enum
import json
from collections.abc import Callable, Mapping
from functools import partial
from itertools import repeat
from typing import Any, TypeVar, get_origin

import attrs

from bubblegames._core import shapes
from bubblegames._core.codec.reading import built, read
from bubblegames._core.codec.writing import write
from bubblegames._core.errors import InvalidInput, invalid
from bubblegames._core.typecheck import Walk, checker, each
from bubblegames._core.wire import PROXIES
from bubblegames._core.words import shown


def check_round_trip(value: object) -> None:
    """Raise `InvalidInput` if the value, which `write` accepts, would not come back equal."""
    _checks[type(value)](value)


@shapes.Plans
def _checks(cls: Any) -> Walk:
    if cls in PROXIES and not is_all_ours(cls):
        return lambda value: check_round_trip(PROXIES[cls].encode(value))
    if issubclass(cls, Mapping):
        return lambda table: each(repeat(check_round_trip), table.values(), list(table))
    if issubclass(cls, tuple) and hasattr(cls, "_fields") and not _is_open(shapes.shape(cls)):
        return partial(_check_part, cls)
    if issubclass(cls, tuple | list | frozenset | set):
        return partial(each, repeat(check_round_trip))
    if issubclass(cls, enum.Enum) and not is_all_ours(cls):
        return partial(_check_part, cls)
    if attrs.has(cls) and isinstance(found := shapes.shape(cls), shapes.Fields) and not is_all_ours(cls):
        return partial(_check_fields, found)
    return lambda _value: None


@shapes.Plans
def is_all_ours(cls: type) -> bool:
    """Whether the class, and all that it can hold, is the library's."""
    seen: set[object] = set()
    todo: list[object] = [cls]
    while todo:
        if (hint := todo.pop()) not in seen:
            seen.add(hint)
            try:
                found = shapes.shape(hint)
            except InvalidInput:
                return False
            named = getattr(found, "cls", None) or tuple
            if isinstance(found, shapes.Anything) or not (named is tuple or shapes.is_ours(named)):
                return False
            todo += shapes.parts(found)
    return True


def _is_open(found: shapes.Shape) -> bool:
    return any(
        isinstance(shapes.shape(part), shapes.Anything) or _has_variables(part)
        for part in shapes.parts(found)
    )


def _has_variables(hint: object) -> bool:
    """Whether the type is up to the reader, who will give the parameters of a generic class."""
    return isinstance(hint, TypeVar) or bool(get_origin(hint) and getattr(hint, "__parameters__", ()))


def _check_fields(found: shapes.Fields, value: object) -> None:
    parts = {field.key: getattr(value, field.name) for field in found.fields}
    if shapes.is_ours(found.cls):
        each(repeat(check_round_trip), parts.values(), list(parts))
        return
    each([partial(_check_part, field.hint) for field in found.fields], parts.values(), list(parts))
    _compare(value, lambda: built(found.cls, parts))


def _check_part(hint: object, part: object) -> None:
    if type(part) is hint and hint in shapes.SCALAR_NAMES:
        return
    if _has_variables(hint):
        checker(hint)(part)
        check_round_trip(part)
    else:
        _compare(part, lambda: read(json.loads(json.dumps(write(part))), hint))


def _compare(value: object, read_back: Callable[[], object]) -> None:
    try:
        again = read_back()
    except InvalidInput as error:
        raise invalid("", f"{shown(value)} could not be read back: {error.problems[0]}") from None
    # Instances of a class with `eq=False` are never equal, but they print alike.
    if again != value and repr(again) != repr(value):
        raise invalid("", f"{shown(value)} would be read back as {shown(again)}")
