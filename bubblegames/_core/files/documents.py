"""Values to and from JSON and TOML."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar, cast

from bubblegames._core.errors import InvalidInput
from bubblegames._core.files.parsing import check_json, check_nesting, parse_json, parse_toml, too_deep
from bubblegames._core.files.reading import read
from bubblegames._core.files.round_trip import check_round_trip, holds_only_ours
from bubblegames._core.files.writing import write
from bubblegames._core.limits import MAX_DOCUMENT_BYTES, MAX_JSON_KEYS

if TYPE_CHECKING:
    from typing_extensions import TypeForm

T = TypeVar("T")

_as_json = json.JSONEncoder(check_circular=False).encode


def to_data(value: object) -> Any:
    """The value as plain dicts, lists, strings, numbers, booleans and None."""
    try:
        return write(value)
    except RecursionError:
        raise too_deep() from None


def from_data(data: object, type: TypeForm[T]) -> T:
    """The `type` that the plain data stands for. Raises `InvalidInput` with every fault and its path."""
    check_nesting(data)
    return cast("T", read(data, type))


def dumps(value: object) -> str:
    """The value as JSON. Raises `InvalidInput` for one that `loads` would not give back equal."""
    data = to_data(value)
    if len(text := _as_json(data)) > MAX_DOCUMENT_BYTES:
        text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    # The library's own classes are shallow, and a short text cannot have too many parts.
    if len(text) > MAX_JSON_KEYS or not holds_only_ours(value):
        check_json(text.encode())
        check_round_trip(value)
    return text


def loads(data: str | bytes, type: TypeForm[T], *, source: str = "") -> T:
    """Read a `type` from JSON. `source` is a file's name, for error messages."""
    with from_source(source):
        return cast("T", read(parse_json(data), type))


def loads_toml(data: str | bytes, type: TypeForm[T], *, source: str = "") -> T:
    """Read a `type` from TOML. `source` is a file's name, for error messages."""
    with from_source(source):
        return cast("T", read(parse_toml(data), type))


@contextmanager
def from_source(source: str) -> Iterator[None]:
    """Name the file in the `InvalidInput` that the block raises."""
    try:
        yield
    except InvalidInput as error:
        raise InvalidInput(error.problems, str(source)) from None
