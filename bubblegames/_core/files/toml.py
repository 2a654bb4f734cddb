"""Values as TOML, without what a person would not have typed."""

import json
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from itertools import groupby, repeat
from types import NoneType
from typing import Any

import attrs
import tomli_w

from bubblegames._core.checks import shapes
from bubblegames._core.checks.types import each
from bubblegames._core.errors import invalid
from bubblegames._core.files.documents import dumps
from bubblegames._core.files.marks import PROXIES
from bubblegames._core.files.parsing import check_toml
from bubblegames._core.files.writing import write
from bubblegames._core.limits import MAX_NUMBER
from bubblegames._core.text.quoting import printable, shown


def dumps_toml(value: object) -> str:
    """A deck, a level, a scenario or another value with fields, as a person would have typed it.

    Defaults are left out. Raises `InvalidInput` for what could not be read back, such as None in a list.
    """
    as_json = dumps(value)  # It refuses what would not come back.
    if not isinstance(data := as_typed(value), dict):
        raise invalid("", f"a TOML file is a table of keys and values, not {shown(value)}")
    # A string of several lines would lose its carriage returns.
    laid_out = partial(tomli_w.dumps, multiline_strings="\\r" not in as_json)
    cards = {key: data.pop(key) for key, part in list(data.items()) if _are_cards_or_steps(key, part)}
    # The writer would put short ones on a line each, where people give each a heading.
    headed = (
        f"[[{key}]]" + laid_out({key: one}).removeprefix(f"[{key}]") for key in cards for one in cards[key]
    )
    text = "\n".join(filter(None, [laid_out(data), *headed]))
    unsafe = {char for char in set(text) - {"\n"} if printable(char) != char}
    check_toml(text := text.translate({ord(char): f"\\u{ord(char):04x}" for char in unsafe}))
    return text


def _are_cards_or_steps(key: str, part: object) -> bool:
    tables = part if isinstance(part, list) and key.isascii() and key.isidentifier() else []
    return bool(tables) and all(
        isinstance(table, dict) and isinstance(table.get("name", table.get("do")), str) for table in tables
    )


def as_typed(value: Any, hint: object = Any) -> Any:
    """Plain data as `write` makes it, less what the reader can do without."""
    if value is None:
        raise invalid("", "TOML has no way to write None here; use JSON")
    kinds = [shapes.shape(member) for member in shapes.members(hint) if member is not NoneType]
    expected = kinds[0] if len(kinds) == 1 else None
    if proxy := PROXIES.get(type(value)):
        return as_typed(proxy.as_typed(value))
    if attrs.has(type(value)):
        found = expected if isinstance(expected, shapes.Fields) else shapes.shape(type(value))
        assert isinstance(found, shapes.Fields)
        header = {} if found is expected and found.tag else found.header
        return header | _fields(found, value)
    if isinstance(value, tuple | list):
        item = expected.item if isinstance(expected, shapes.Many) else Any
        return each(repeat(partial(as_typed, hint=item)), value)
    if isinstance(value, Mapping):
        keys = list(json.loads(json.dumps(write(dict.fromkeys(value)))))
        return dict(zip(keys, each(repeat(as_typed), value.values(), keys), strict=True))
    if isinstance(expected, shapes.SeedText):
        return as_typed_seed(value)
    return as_typed(write(value)) if isinstance(value, set | frozenset) else write(value)


def _fields(found: shapes.Fields, value: object) -> dict[str, object]:
    defaults = {field.alias: field.default for field in attrs.fields(found.cls)}
    given = {field.key: getattr(value, field.name) for field in found.fields}
    for field in found.fields:
        default, part = defaults[field.key], given[field.key]
        rest = {key: other for key, other in given.items() if key != field.key}
        # A default may be worked out, as a config's deck is, and then only the class can tell it.
        worked_out = not field.required and (found.marks.self_checked or type(default) is attrs.Factory)
        if part == default or (worked_out and _gives(value, found.cls, rest)):
            given = rest
        elif (folded := _with_copies(part)) and _gives(value, found.cls, rest | {field.key: folded}):
            given[field.key] = folded
    writers = [partial(as_typed, hint=field.hint) for field in found.fields if field.key in given]
    return dict(zip(given, each(writers, given.values(), list(given)), strict=True))


def _with_copies(cards: Any) -> tuple[object, ...] | None:
    """Each run of equal cards as one card with `copies`, if they are such cards and there is a run."""
    if type(cards) is tuple and all(attrs.has(type(c)) and getattr(c, "copies", None) == 1 for c in cards):
        runs = [(card, len(list(run))) for card, run in groupby(cards)]
        if len(runs) < len(cards):
            return tuple(attrs.evolve(card, copies=count) for card, count in runs)
    return None


def _gives(value: object, cls: type, arguments: dict[str, object]) -> bool:
    with suppress(ValueError):
        return bool(cls(**arguments) == value)
    return False


def as_typed_seed(seed: int) -> object:
    return write(seed) if seed <= MAX_NUMBER else str(seed)
