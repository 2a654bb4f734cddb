"""Looking inside any game's values: where two differ, and what one holds."""

from collections import Counter
from collections.abc import Iterator
from itertools import starmap, zip_longest
from typing import Any

import attrs

from bubblegames._core.errors import joined
from bubblegames._core.rng import Rng
from bubblegames._core.text.quoting import printable

_SHOWN = 200


def contrast(first: object, second: object, path: str = "") -> str:
    """The first place at which two unequal values differ, and what each has there."""
    if parts := _unequal_parts(first, second, path):
        return contrast(*parts[0])
    return printable(f"{f'at {path}, ' if path else ''}{first!r:.{_SHOWN}} against {second!r:.{_SHOWN}}")


def equal_but_for_chance(first: object, second: object) -> bool:
    """Whether two values differ in nothing but their random streams."""
    if isinstance(first, Rng) or first == second:
        return True
    parts = _unequal_parts(first, second, "")
    return bool(parts) and all(equal_but_for_chance(one, other) for one, other, _ in parts)


def reordered(first: object, second: object, path: str = "") -> str | None:
    """The path of a pile that holds the same things in two unequal values, in another order."""
    if isinstance(first, tuple) and isinstance(second, tuple) and Counter(first) == Counter(second):
        return path
    return next(filter(None, starmap(reordered, _unequal_parts(first, second, path))), None)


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


def inside(value: object) -> Iterator[Any]:
    """The value and all that it holds, at any depth."""
    unseen = [value]
    while unseen:
        yield (part := unseen.pop())
        if isinstance(part, tuple | frozenset):
            unseen += part
        else:
            unseen += [getattr(part, f.name) for f in getattr(type(part), "__attrs_attrs__", ()) if f.init]


def _unequal_parts(first: Any, second: Any, path: str) -> list[tuple[object, object, str]]:
    parts: list[tuple[object, object, str]] = []
    if type(first) is type(second) and attrs.has(cls := type(first)):
        fields = [field for field in attrs.fields(cls) if field.eq]
        parts = [(getattr(first, f.name), getattr(second, f.name), joined(path, f.alias)) for f in fields]
    elif isinstance(first, tuple | list) and isinstance(second, tuple | list):
        pairs = zip_longest(first, second, fillvalue="nothing")
        parts = [(one, other, f"{path}[{index}]") for index, (one, other) in enumerate(pairs)]
    return [part for part in parts if part[0] != part[1]]
