"""Values to and from JSON and TOML.

The work is imported on first use: cattrs alone takes longer to import than a whole game.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar, cast

from bubblegames._core.errors import InvalidInput

if TYPE_CHECKING:
    from typing_extensions import TypeForm

T = TypeVar("T")


def to_data(value: object) -> Any:
    """The value as plain dicts, lists, strings, numbers, booleans and None."""
    from bubblegames._core.codec.writing import write

    return write(value)


def from_data(data: object, type: TypeForm[T]) -> T:
    """The `type` that the plain data stands for. Raises `InvalidInput` with every fault and its path."""
    from bubblegames._core.codec.parsing import check_nesting

    check_nesting(data)
    return _read(data, type)


def dumps(value: object) -> str:
    """The value as JSON, with every field written."""
    import json

    return json.dumps(to_data(value))


def loads(data: str | bytes, type: TypeForm[T], *, source: str = "") -> T:
    """Read a `type` from JSON. `source` is a file's name, for error messages."""
    from bubblegames._core.codec.parsing import parse_json

    with from_source(source):
        return _read(parse_json(data), type)


def loads_toml(data: str | bytes, type: TypeForm[T], *, source: str = "") -> T:
    """Read a `type` from TOML. `source` is a file's name, for error messages."""
    from bubblegames._core.codec.parsing import parse_toml

    with from_source(source):
        return _read(parse_toml(data), type)


def schema(*types: object) -> dict[str, Any]:
    """A JSON Schema that accepts any of the types, listed in order under "anyOf", with shared "$defs"."""
    from bubblegames._core.codec.schemas import build

    return build(types)


@contextmanager
def from_source(source: str) -> Iterator[None]:
    """Name the file in the `InvalidInput` that the block raises."""
    try:
        yield
    except InvalidInput as error:
        raise InvalidInput(error.problems, str(source)) from None


def _read(data: object, hint: TypeForm[T]) -> T:
    from bubblegames._core.codec.reading import read

    return cast("T", read(data, hint))
