"""Whether what is written will be read back equal.

The library's own classes are known to be, and cost nothing here. Anyone else's is read once and compared: a
converter, a subclass or two members of a union that look alike can each spoil it.
"""

import enum
import json
from collections.abc import Mapping
from functools import partial
from itertools import repeat
from typing import Any, TypeVar, get_origin

import attrs

from bubblegames._core.checks import shapes
from bubblegames._core.checks.types import checker, each
from bubblegames._core.errors import InvalidInput, Problem, invalid
from bubblegames._core.files.marks import PROXIES
from bubblegames._core.files.reading import read
from bubblegames._core.files.writing import write
from bubblegames._core.text.quoting import shown


def check_round_trip(value: Any) -> None:
    """Raise `InvalidInput` if the value, which `write` accepts, would not come back equal."""
    cls = type(value)
    if cls in shapes.SCALAR_NAMES or is_all_ours[cls]:
        return
    has_fields = attrs.has(cls) or hasattr(cls, "_fields")
    if cls in PROXIES:
        check_round_trip(PROXIES[cls].encode(value))
    elif isinstance(value, enum.Enum) or (has_fields and not shapes.is_ours(cls)):
        try:
            again = read(json.loads(json.dumps(write(value))), cls)
        except InvalidInput as error:
            unread = (Problem(p.path, f"could not be read back: {p.message}") for p in error.problems)
            raise InvalidInput(unread) from None
        _compare(cls, (value, again))
    elif attrs.has(cls) or isinstance(value, Mapping):
        parts = value if isinstance(value, Mapping) else {key: part for key, _, part in _fields(value)}
        each(repeat(check_round_trip), parts.values(), list(parts))
    elif isinstance(value, tuple | list | frozenset | set) and not all(map(is_all_ours, {*map(type, value)})):
        each(repeat(check_round_trip), value)


def _compare(hint: object, pair: tuple[Any, Any], *, inside: bool = False) -> None:
    """Refuse a value that differs from what was read, with the path to the part that does."""
    value, again = pair
    if again == value:
        return
    if isinstance(hint, TypeVar) or (get_origin(hint) and getattr(hint, "__parameters__", ())):
        # The type is up to the reader, who will give the parameters of the generic class.
        checker(hint)(value)
        check_round_trip(value)
    elif not inside and (fields := _fields(value)):
        keys, hints, parts = zip(*fields, strict=True)
        pairs = zip(parts, (part for _, _, part in _fields(again)), strict=True)
        each([partial(_compare, inner, inside=True) for inner in hints], pairs, keys)
    elif repr(again) != repr(value):  # Instances of a class with `eq=False` differ, but print alike.
        raise invalid("", f"{shown(value)} would be read back as {shown(again)}")


def _fields(value: Any) -> list[tuple[str, object, object]]:
    """The key, the type and the value of each field, if it is an attrs class or a named tuple."""
    match shapes.shape(type(value)):
        case shapes.Fields(_, fields):
            return [(field.key, field.hint, getattr(value, field.name)) for field in fields]
        case shapes.Row(hints):
            return list(zip(value._fields, hints, value, strict=True))
        case _:
            return []


def holds_only_ours(value: Any) -> bool:
    """`is_all_ours`, but it looks at what a generic class of ours, such as an update, really holds.

    Sparing an update the checks saves a fifth of making and writing it.
    """
    if is_all_ours[cls := type(value)] or cls in PROXIES or not (attrs.has(cls) and shapes.is_ours(cls)):
        return is_all_ours[cls]
    parts = attrs.astuple(value, recurse=False)
    held = {type(one) for part in parts for one in (part if type(part) is tuple else (part,))}
    return all(map(is_all_ours, held))


@shapes.ByType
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
