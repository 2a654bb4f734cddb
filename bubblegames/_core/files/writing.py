"""Typed values into plain data, with cattrs."""

import enum
import json
from collections.abc import Iterable, Mapping
from functools import partial
from operator import attrgetter
from types import NoneType
from typing import Any

import attrs

from bubblegames._core.checks import shapes
from bubblegames._core.checks.types import Check, check_int, check_str, checker, scalar
from bubblegames._core.errors import invalid
from bubblegames._core.files.marks import Seed
from bubblegames._core.files.reading import converter
from bubblegames._core.limits import MAX_NUMBER
from bubblegames._core.values import as_int


def write(value: object) -> Any:
    return None if value is None else _hooks[type(value)](value)


@shapes.ByType
def _hooks(cls: Any) -> Check:
    """Hooks go by a value's own class, so that an action keeps its tag outside its union."""
    if issubclass(cls, enum.Enum):
        return attrgetter("_value_") if issubclass(cls, str) else shapes.spelling
    if cls in (int, str, bool, NoneType):
        return checker(cls)
    if issubclass(cls, str):
        return lambda text: check_str(str(text))
    if issubclass(cls, tuple | list):
        return _list
    if issubclass(cls, frozenset | set):
        return lambda items: sorted(map(write, items), key=repr)
    if issubclass(cls, Mapping):
        return _table
    if issubclass(cls, float):
        return lambda number: scalar(float, float(number))
    if hasattr(cls, "__index__") and not attrs.has(cls):
        return lambda number: check_int(as_int(number))
    match found := shapes.shape(cls):
        case shapes.Proxied(encode=encode):
            return lambda value: write(encode(value))
        case shapes.Fields():
            return _class_hook(found)
        case _:
            return partial(scalar, float)


def _list(items: Iterable[object]) -> list[object]:
    if not items:
        return []
    return [
        item if type(item) is int and -MAX_NUMBER <= item <= MAX_NUMBER else _hooks[type(item)](item)
        for item in items
    ]


def _table(table: Mapping[object, object]) -> object:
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


def _class_hook(found: shapes.Fields) -> Check:
    from cattrs.gen import make_dict_unstructure_fn_from_attrs, override

    cls, is_ours = found.cls, shapes.is_ours(found.cls)
    hooks: Any = {f.name: override(unstruct_hook=_field_hook(f.hint, is_ours)) for f in found.fields}
    fields: Check = make_dict_unstructure_fn_from_attrs(attrs.fields(cls), cls, converter(), **hooks)
    header = found.header
    return (lambda value: header | fields(value)) if header else fields


def _field_hook(hint: Any, is_ours: bool) -> Check:
    """The library's own classes are not read back as a trial, so their plain fields are checked here."""
    if hint == Seed:
        return str
    if not is_ours:
        return write
    if hint in (int, str, bool):
        return {int: _int, str: _str, bool: _bool}[hint]
    if hint in (int | None, str | None, bool | None):
        filled = _field_hook(next(kind for kind in shapes.members(hint) if kind is not NoneType), is_ours)
        return lambda part: part if part is None else filled(part)
    return write


def _int(part: object) -> object:
    return part if type(part) is int and -MAX_NUMBER <= part <= MAX_NUMBER else check_int(write(part))


def _str(part: object) -> object:
    return part if type(part) is str and (part.isascii() or part.isprintable()) else check_str(write(part))


def _bool(part: object) -> object:
    return part if type(part) is bool else scalar(bool, write(part))
