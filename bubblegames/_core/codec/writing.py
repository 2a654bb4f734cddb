"""Typed values into plain JSON ones."""

import enum
import json
from collections.abc import Mapping
from functools import partial
from operator import attrgetter
from typing import Any

import attrs

from bubblegames._core import shapes
from bubblegames._core.errors import invalid
from bubblegames._core.fast import compiled
from bubblegames._core.typecheck import Walk, checker, plain_test, scalar
from bubblegames._core.values import as_int
from bubblegames._core.wire import Seed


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
        item = f"v if {plain_test(int)} or {plain_test(str)} else writers[type(v)](v)"
        return compiled("items", [f"return [{item} for v in items] if items else []"], {"writers": _writers})
    if issubclass(cls, frozenset | set):
        return lambda items: sorted(map(write, items), key=repr)
    if issubclass(cls, Mapping):
        return _write_table
    if issubclass(cls, float):
        return lambda number: scalar(float, float(number))
    if hasattr(cls, "__index__") and cls is not bool and not attrs.has(cls):
        return lambda number: scalar(int, as_int(number))
    match found := shapes.shape(cls):
        case shapes.Proxied(_, proxy):
            return lambda value: write(proxy.encode(value))
        case shapes.Fields():
            return _class_writer(found)
        case _:
            return partial(scalar, cls if cls in shapes.SCALAR_NAMES else float)


def _write_table(table: Mapping[object, object]) -> object:
    if all(type(key) is str and key.isascii() for key in table):
        return {key: write(item) for key, item in table.items()}
    data, texts = {}, set()
    for given, item in table.items():
        key = write(given)
        texts.add(text := key if type(key) is str else json.dumps(key))
        data[text if isinstance(key, list | dict) else key] = write(item)
    if not len(table) == len(data) == len(texts):
        raise invalid("", "two keys of a mapping would be written alike")
    return data


def _class_writer(found: shapes.Fields) -> Walk:
    body = [f"data = {found.header!r}"]
    for index, field in enumerate(found.fields):
        part = "str(v)" if field.hint == Seed else "writers[type(v)](v)"
        plain = plain_test(field.hint)
        if plain and shapes.is_ours(found.cls):
            part = f"checker(fields[{index}].hint)({part})"
        part = f"v if {plain or 'v is None'} else {part}"
        unless = (
            ""
            if field.unwritten is attrs.NOTHING
            else f"if v is not default{index} and v != default{index}: "
        )
        body += [f"v = value.{field.name}", f"{unless}data[{field.key!r}] = {part}"]
    scope = {"writers": _writers, "fields": found.fields, "checker": checker}
    defaults = {f"default{index}": field.unwritten for index, field in enumerate(found.fields)}
    return compiled("value", [*body, "return data"], scope | defaults)
