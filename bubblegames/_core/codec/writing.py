"""Typed values into plain JSON ones."""

import enum
from collections.abc import Callable, Mapping
from typing import Any

import cattrs

from bubblegames._core import shapes
from bubblegames._core.errors import invalid
from bubblegames._core.limits import FORMAT
from bubblegames._core.typecheck import is_plain, scalar_fault
from bubblegames._core.wire import Seed


def write(value: object) -> Any:
    if value is None or is_plain(value, type(value)):
        return value
    return _converter.unstructure(value)


def header(found: shapes.Fields) -> dict[str, object]:
    """The keys that are written before a class's fields."""
    if found.marks.game:
        return {"format": FORMAT, "game": found.marks.game}
    return {"type": found.tag} if found.tag else {}


def _write_scalar(value: object) -> object:
    if isinstance(value, enum.Enum):
        return shapes.spelling(value)
    if isinstance(value, str):
        return str(value)
    if fault := scalar_fault(value, bool if isinstance(value, bool) else float):
        raise invalid("", fault)
    return value


def _writer(cls: Any) -> Callable[[Any], object]:
    if issubclass(cls, tuple | list):
        return lambda items: [write(item) for item in items]
    if issubclass(cls, frozenset | set):
        return lambda items: sorted(map(write, items), key=repr)
    if issubclass(cls, Mapping):
        return lambda table: {key: write(item) for key, item in table.items()}
    match shapes.shape(cls):
        case shapes.Proxied(_, proxy):
            return lambda value: write(proxy.encode(value))
        case shapes.Fields() as found:
            start = header(found)
            plan = [(f.key, f.name, f.unwritten, str if f.hint == Seed else write) for f in found.fields]
            return lambda value: (
                start
                | {
                    key: put(part)
                    for key, name, unwritten, put in plan
                    if (part := getattr(value, name)) != unwritten
                }
            )
        case _:
            return _write_scalar


# Hooks are chosen by a value's own class, so that an action keeps its tag outside its union.
_converter = cattrs.BaseConverter()
_converter.register_unstructure_hook_factory(lambda _cls: True, _writer)
for _scalar in (str, bytes, enum.Enum):
    _converter.register_unstructure_hook(_scalar, _write_scalar)
