"""Typed values into plain JSON ones."""

import enum
from collections.abc import Mapping
from functools import partial
from operator import attrgetter
from typing import Any

import attrs

from bubblegames._core import shapes
from bubblegames._core.fast import compiled
from bubblegames._core.limits import MAX_NUMBER
from bubblegames._core.typecheck import Walk, scalar
from bubblegames._core.wire import Seed

# Source that says whether `v` is written as it is. Sparing these fields a call halves the time of writing.
_IS_PLAIN: Mapping[object, str] = {
    int: f"type(v) is int and {-MAX_NUMBER} <= v <= {MAX_NUMBER}",
    str: "type(v) is str and v.isascii()",
    bool: "type(v) is bool",
    int | None: f"v is None or type(v) is int and {-MAX_NUMBER} <= v <= {MAX_NUMBER}",
}


def write(value: object) -> Any:
    return _writers[type(value)](value)


@shapes.Plans
def _writers(cls: Any) -> Walk:
    """Writers go by a value's own class, so that an action keeps its tag outside its union."""
    if issubclass(cls, enum.Enum):
        return attrgetter("_value_") if issubclass(cls, str) else shapes.spelling
    if issubclass(cls, str):
        return lambda text: scalar(str, str(text))
    if issubclass(cls, tuple | list):
        item = f"v if {_IS_PLAIN[int]} or {_IS_PLAIN[str]} else writers[type(v)](v)"
        return compiled("items", [f"return [{item} for v in items] if items else []"], {"writers": _writers})
    if issubclass(cls, frozenset | set):
        return lambda items: sorted(map(write, items), key=repr)
    if issubclass(cls, Mapping):
        return lambda table: {key: write(item) for key, item in table.items()}
    match found := shapes.shape(cls):
        case shapes.Proxied(_, proxy):
            return lambda value: write(proxy.encode(value))
        case shapes.Fields():
            return _class_writer(found)
        case _:
            return partial(scalar, cls if cls in shapes.SCALAR_NAMES else float)


def _class_writer(found: shapes.Fields) -> Walk:
    body = [f"data = {found.header!r}"]
    for index, field in enumerate(found.fields):
        part = "str(v)" if field.hint == Seed else "writers[type(v)](v)"
        part = f"v if {_IS_PLAIN.get(field.hint, 'v is None')} else {part}"
        unless = "" if field.unwritten is attrs.NOTHING else f"if v != fields[{index}].unwritten: "
        body += [f"v = value.{field.name}", f"{unless}data[{field.key!r}] = {part}"]
    return compiled("value", [*body, "return data"], {"writers": _writers, "fields": found.fields})
