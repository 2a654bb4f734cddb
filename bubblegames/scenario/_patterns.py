"""Patterns: the parts of a view, an event or an outcome that a scenario expects, as plain data."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from bubblegames._core.errors import joined
from bubblegames._core.text.names import fold_keyword, likeness, unknown
from bubblegames._core.text.quoting import shown
from bubblegames.scenario._names import Names


class Naming(NamedTuple):
    """The config's names, and the `(name, number)` pairs that a field has at some moment."""

    cards: Names
    of_field: Callable[[str], Iterable[tuple[str, int]]]


def differences(pattern: Any, data: Any, path: str, naming: Naming, field: str = "") -> Iterator[str]:
    """Each way in which the data is not as the pattern says, in words."""
    if isinstance(pattern, dict) and isinstance(data, dict):
        keys = {fold_keyword(key): key for key in data}
        for typed, part in pattern.items():
            if key := keys.get(fold_keyword(typed)):
                yield from differences(part, data[key], joined(path, key), naming, key)
            else:
                yield f"{path}: {unknown('key', typed, data)}"
    elif isinstance(pattern, dict) and isinstance(data, list):
        for key, part in pattern.items():
            if is_index(key) and int(key) < len(data):
                yield from differences(part, data[int(key)], f"{path}[{key}]", naming, field)
            else:
                yield f"{path}: expected an entry at position {shown(key)}, but there are {len(data)}"
    elif isinstance(pattern, list) and isinstance(data, list) and len(pattern) == len(data):
        for index, (part, item) in enumerate(zip(pattern, data, strict=True)):
            yield from differences(part, item, f"{path}[{index}]", naming, field)
    elif not (_spells(pattern, data, naming, field) if isinstance(pattern, str) else _same(pattern, data)):
        yield f"{path}: expected {written(pattern)}, but it is {written(data)}"


def written(data: object) -> str:
    """Plain data as a scenario would write it."""
    if isinstance(data, dict):
        return "{ " + ", ".join(f"{key} = {written(part)}" for key, part in data.items()) + " }"
    if isinstance(data, list):
        return "[" + ", ".join(map(written, data)) + "]"
    if isinstance(data, bool):
        return str(data).lower()
    return '"none"' if data is None else f'"{data}"' if isinstance(data, str) else str(data)


def is_index(key: str) -> bool:
    return key.isdecimal() and len(key) < 10


def _same(pattern: object, data: object) -> bool:
    return pattern == data and isinstance(pattern, bool) == isinstance(data, bool)


def _spells(text: str, data: object, naming: Naming, field: str) -> bool:
    if data is None:
        return likeness(text) == "none"
    if isinstance(data, str):
        return naming.cards.means(text, data, fold_keyword)
    if isinstance(data, dict):
        # A card stands for itself, or lies one level down in the place that holds it.
        holders = [data, *(part for part in data.values() if isinstance(part, dict))]
        name = next((holder["name"] for holder in holders if "name" in holder), data.get("card"))
        return isinstance(name, str) and naming.cards.means(text, name)
    if isinstance(data, list):
        rows = [fold_keyword(line) for line in text.splitlines() if line.strip()]
        return rows == [fold_keyword(row) if isinstance(row, str) else row for row in data]
    return type(data) is int and data in naming.cards.numbers(text, naming.of_field(field))
