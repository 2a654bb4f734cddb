"""Looking inside any game's values: where two differ, and what one holds."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import attrs

from bubblegames._core.errors import joined
from bubblegames._core.rng import Rng
from bubblegames._core.text.quoting import printable

_SHOWN = 200


def contrast(first: object, second: object) -> str:
    """The first place at which two unequal values differ, and what each has there."""
    path, one, other = list(_descent(first, second, ""))[-1]
    return printable(f"{f'at {path}, ' if path else ''}{one!r:.{_SHOWN}} against {other!r:.{_SHOWN}}")


def without_chance(value: Any) -> Any:
    """The value as nested tuples of named parts, without its random streams. Its config is kept whole."""
    if isinstance(value, Rng):
        return None
    if attrs.has(cls := type(value)):
        parts = ((field.alias, getattr(value, field.name)) for field in attrs.fields(cls) if field.eq)
        return _Named((name, part if name == "config" else without_chance(part)) for name, part in parts)
    return tuple(map(without_chance, value)) if type(value) is tuple else value


def reordered(first: object, second: object, path: str = "") -> str | None:
    """The path of a pile that holds the same things in both results of `without_chance`, in another order."""
    if first == second or not isinstance(first, tuple) or not isinstance(second, tuple):
        return None
    if isinstance(first, _Named) and isinstance(second, _Named):
        inner = [
            (joined(path, name), one, other) for (name, one), (_, other) in zip(first, second, strict=False)
        ]
    elif Counter(first) == Counter(second):
        return path
    else:
        inner = [
            (f"{path}[{i}]", one, other) for i, (one, other) in enumerate(zip(first, second, strict=False))
        ]
    return next(filter(None, (reordered(one, other, at) for at, one, other in inner)), None)


def with_chance_of(source: Any, value: Any) -> Any:
    """The value with the random streams that `source` has in the same places."""
    if isinstance(value, Rng) and isinstance(source, Rng):
        return source
    if type(value) is not type(source) or value == source:
        return value
    if attrs.has(cls := type(value)):
        fields = [field for field in attrs.fields(cls) if field.init]
        return cls(
            **{f.alias: with_chance_of(getattr(source, f.name), getattr(value, f.name)) for f in fields}
        )
    paired = type(value) is tuple and len(value) == len(source)
    return tuple(map(with_chance_of, source, value)) if paired else value


def numbers_in(value: object) -> Iterator[int]:
    """Every int that the value holds, at any depth."""
    unseen = [value]
    while unseen:
        if type(part := unseen.pop()) is int:
            yield part
        elif isinstance(part, tuple | frozenset):
            unseen += part
        else:
            unseen += [getattr(part, field.name) for field in getattr(part, "__attrs_attrs__", ())]


class _Named(tuple[tuple[str, object], ...]):
    __slots__ = ()


def _descent(first: Any, second: Any, path: str) -> Iterator[tuple[str, object, object]]:
    yield path, first, second
    parts: list[tuple[str, object, object]] = []
    if type(first) is type(second) and attrs.has(cls := type(first)):
        names = [field.name for field in attrs.fields(cls) if field.eq]
        parts = [(joined(path, name), getattr(first, name), getattr(second, name)) for name in names]
    elif isinstance(first, tuple | list) and isinstance(second, tuple | list):
        padded = [[*items, "nothing"] for items in (first, second)]
        parts = [(f"{path}[{i}]", one, other) for i, (one, other) in enumerate(zip(*padded, strict=False))]
    for at, one, other in parts:
        if one != other:
            yield from _descent(one, other, at)
            return
