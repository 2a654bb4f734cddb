"""Values as TOML, laid out as a person would type them."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import groupby, repeat
from types import NoneType
from typing import Any

import attrs

from bubblegames._core import shapes
from bubblegames._core.codec.documents import dumps
from bubblegames._core.codec.parsing import check_toml
from bubblegames._core.codec.writing import write
from bubblegames._core.errors import InvalidInput, invalid
from bubblegames._core.limits import MAX_NUMBER
from bubblegames._core.typecheck import each
from bubblegames._core.wire import PROXIES, Proxy
from bubblegames._core.words import printable, shown

_WIDTH = 100


class _Section(dict[str, Any]):
    """A table whose keys may come in any order, so that it can have a heading."""


def dumps_toml(value: object) -> str:
    """A deck, a level, a scenario or another value with fields, as a person would have typed it.

    Defaults are left out. Raises `InvalidInput` for what could not be read back, such as None in a list.
    """
    dumps(value)  # For its refusals.
    if not isinstance(data := _typed(Any, value), dict):
        raise invalid("", f"a TOML file is a table of keys and values, not {shown(value)}")
    text = "".join(f"{line}\n" for line in _section(data, "")).lstrip("\n")
    check_toml(text)
    return text


def _typed(hint: object, value: Any) -> Any:
    """Plain data as `write` makes it, less what the reader can do without."""
    if value is None:
        raise invalid("", "TOML has no way to write None here; use JSON")
    kinds = [shapes.shape(member) for member in shapes.members(hint) if member is not NoneType]
    expected = kinds[0] if len(kinds) == 1 else None
    if proxy := PROXIES.get(type(value)):
        return _proxied(proxy, value)
    if attrs.has(type(value)):
        found = expected if isinstance(expected, shapes.Fields) else shapes.shape(type(value))
        assert isinstance(found, shapes.Fields)
        header = {} if found is expected and found.tag else found.header
        return _Section(header | _fields(found, value))
    if isinstance(value, tuple | list):
        return each(
            repeat(partial(_typed, expected.item if isinstance(expected, shapes.Many) else Any)), value
        )
    if isinstance(value, Mapping):
        keys = list(json.loads(json.dumps(write(dict.fromkeys(value)))))
        return dict(zip(keys, each(repeat(partial(_typed, Any)), value.values(), keys), strict=True))
    if isinstance(expected, shapes.SeedText):
        return _seed(value)
    return _typed(Any, write(value)) if isinstance(value, set | frozenset) else write(value)


def _fields(found: shapes.Fields, value: object) -> dict[str, object]:
    defaults = {field.alias: field.default for field in attrs.fields(found.cls)}
    given = {field.key: getattr(value, field.name) for field in found.fields}
    for field in found.fields:
        default, part = defaults[field.key], given[field.key]
        rest = {key: other for key, other in given.items() if key != field.key}
        # A default may be worked out, as a config's deck is, and then only the class can tell it.
        worked_out = not field.required and (found.marks.self_checked or type(default) is attrs.Factory)
        if part == default or (worked_out and _gives(value, partial(found.cls, **rest))):
            given = rest
        elif (folded := _with_copies(part)) and _gives(
            value, partial(found.cls, **rest, **{field.key: folded})
        ):
            given[field.key] = folded
    walks = [partial(_typed, field.hint) for field in found.fields if field.key in given]
    return dict(zip(given, each(walks, given.values(), list(given)), strict=True))


def _with_copies(cards: Any) -> tuple[object, ...] | None:
    """Each run of equal cards as one card with `copies`, if they are such cards and there is a run."""
    if type(cards) is tuple and all(attrs.has(type(c)) and getattr(c, "copies", None) == 1 for c in cards):
        runs = [(card, len(list(run))) for card, run in groupby(cards)]
        if len(runs) < len(cards):
            return tuple(attrs.evolve(card, copies=count) for card, count in runs)
    return None


def _gives(value: object, make: Callable[[], object]) -> bool:
    with suppress(ValueError):
        return make() == value
    return False


def _proxied(proxy: Proxy, value: object) -> object:
    if str in shapes.members(proxy.accepted) and _gives(value, partial(proxy.decode, text := f"{value}\n")):
        return text
    if not isinstance(written := proxy.encode(value), dict):
        return _typed(proxy.written, written)
    # A scenario and its parts. An action's field that is None is left out.
    given = {key: _in_words(key, part) for key, part in written.items() if part is not None}
    data = _Section(_typed(Any, given))
    if "seed" in data and "game" in data:
        data["seed"] = _seed(int(data["seed"]))
        data = _Section({key: part for key, part in data.items() if part != ""})
        with suppress(InvalidInput):  # Only a built-in game's scenario can be read here.
            whole = proxy.decode(data)
            for key in [key for key, part in data.items() if not part]:
                if _gives(whole, partial(proxy.decode, {k: part for k, part in data.items() if k != key})):
                    del data[key]
    return data


def _in_words(path: str, data: object) -> object:
    """In what a scenario expects, None is "none", and an event with no fields is its name."""
    if type(data) is list:
        return [_in_words(path, part) for part in data]
    if type(data) is not dict:
        return "none" if data is None else data
    if path.removeprefix("expect.") in ("events", "without") and data.keys() == {"type"}:
        return data["type"]
    return {key: _in_words(f"{path}.{key}", part) for key, part in data.items()}


def _seed(seed: int) -> object:
    return write(seed) if seed <= MAX_NUMBER else str(seed)


def _section(table: dict[str, Any], path: str) -> Iterator[str]:
    headed = [key for key, part in table.items() if _takes_headings(part, nested=bool(path))]
    for key, part in table.items():
        if key not in headed:
            yield from _pairs(_key(key), part)
    for key in headed:
        inner, listed = path + _key(key), isinstance(table[key], list)
        for part in table[key] if listed else [table[key]]:
            yield f"\n[[{inner}]]" if listed else f"\n[{inner}]"
            yield from _section(part, f"{inner}.")


def _takes_headings(part: object, *, nested: bool) -> bool:
    tables: list[Any] = part if isinstance(part, list) else [part]
    if not tables or not all(isinstance(table, _Section) for table in tables):
        return False
    # Effects and actions read best one to a line.
    if all("type" in table and _fits(_inline(table)) for table in tables):
        return False
    return not (nested and _fits(_inline(part)))


def _pairs(key: str, part: object) -> Iterator[str]:
    line = f"{key} = {_inline(part)}"
    if isinstance(part, str) and "\n" in part:
        # A quote needs its backslash only where it could help to close the string.
        lines = (re.sub(r'\\"(?!\\"|$)', '"', _escaped(line)) for line in part.split("\n"))
        yield f'{key} = """\n' + "\n".join(lines) + '"""'
    elif isinstance(part, dict) and part and (key == "expect" or not _fits(line) or "= { " in _inline(part)):
        for inner, item in part.items():
            yield from _pairs(f"{key}.{_key(inner)}", item)
    elif isinstance(part, list) and part and not _fits(line):
        yield from (f"{key} = [", *(f"    {_inline(item)}," for item in part), "]")
    else:
        yield line


def _fits(line: str) -> bool:
    return len(line) <= _WIDTH and "\\n" not in line


def _inline(part: object) -> str:
    if isinstance(part, dict):
        pairs = ", ".join(f"{_key(key)} = {_inline(item)}" for key, item in part.items())
        return f"{{ {pairs} }}" if part else "{}"
    if isinstance(part, list):
        return f"[{', '.join(map(_inline, part))}]"
    return f'"{_escaped(part)}"' if isinstance(part, str) else json.dumps(part)


def _key(key: str) -> str:
    return key if re.fullmatch("[A-Za-z0-9_-]+", key) else _inline(key)


def _escaped(text: str) -> str:
    quoted = json.dumps(text, ensure_ascii=False)[1:-1]
    return "".join(char if printable(char) == char else f"\\u{ord(char):04x}" for char in quoted)
