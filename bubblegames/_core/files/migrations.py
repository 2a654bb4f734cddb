"""Opening what was stored in an older format. No other code knows one.

Format 1 left out the options that were at their defaults, and two of Dropper's defaults have changed since.
"""

import sys
from collections.abc import Mapping
from typing import Any, Final

import attrs

from bubblegames._core.limits import FORMAT
from bubblegames._core.text.names import fold_keyword

_FORMAT_1_DEFAULTS: Final[Mapping[str, Mapping[str, object]]] = {
    "bubblegames.dropper._config.Config": {"nudges": True, "breach_loses": False},
}
_MOST_SEATS: Final = 100
_FORMAT_1_SCENARIO_KEYS: Final = {"game", "name", "description", "seed", "config", "setup", "steps", "expect"}


def migrated(data: dict[str, Any], version: int, fields: Mapping[str, object]) -> dict[str, Any]:
    """A save or a scenario of that format, in today's. `fields` has the type of each of today's keys."""
    if version == FORMAT:
        return data
    if isinstance(options := data.get("config"), dict):
        given = {fold_keyword(str(key)) for key in options}
        old = _old_defaults(fields.get("config"))
        data = data | {"config": options | {key: old[key] for key in old if fold_keyword(key) not in given}}
    if "house_rules" in fields and "house_rules" not in data:  # A record or a table.
        data = data | {"house_rules": None}
        if isinstance(journal := data.get("journal"), list):
            data |= _table_of_format_1(journal)
    return data


def _table_of_format_1(journal: list[Any]) -> dict[str, object]:
    """The bots of the deal sat down in the journal, by seat, and an undo gave everyone their time afresh."""
    bots: list[object] = []
    while True:
        match journal:
            case [{"type": "seating", "time_ms": 0, "seat": int(seat), "bot": str(bot)}, *_] if (
                len(bots) <= seat < _MOST_SEATS
            ):
                bots, journal = [*bots, *[None] * (seat - len(bots)), bot], journal[1:]
            case _:
                break
    undone = [
        each | {"fresh_time": True} if isinstance(each, dict) and each.get("type") == "undo" else each
        for each in journal
    ]
    return {"bots": bots, "journal": undone, "digest": None}


def scenario_format(data: Mapping[str, object], *, is_json: bool) -> int:
    """The format of a scenario that does not say. A release wrote it in format 1, or a person typed it."""
    return 1 if is_json or data.keys() == _FORMAT_1_SCENARIO_KEYS else FORMAT


def with_old_defaults(config: Any) -> tuple[Any, str] | None:
    """The config as format 1 would have read it and what to add to a scenario for that, if it differs."""
    old = {key: part for key, part in _old_defaults(type(config)).items() if getattr(config, key) != part}
    options = " and ".join(f"`{key} = {str(part).lower()}`" for key, part in old.items())
    advice = f"If it was written for bubblegames 1, add `format = 1` at its top, or {options} to its config."
    return (attrs.evolve(config, **old), advice) if old else None


def open_old_pickles(package: str) -> None:
    """Let a game's values fill in the fields that an old pickle of them lacks."""
    for name, module in list(sys.modules.items()):
        if name.rpartition(".")[0] == package:
            for cls in vars(module).values():
                if isinstance(cls, type) and cls.__module__ == name and attrs.has(cls):
                    _fill_in_defaults(cls)


def _fill_in_defaults(cls: Any) -> None:
    plain = [field for field in attrs.fields(cls) if type(field.default) is not attrs.Factory]
    if filling := {f.name: f.default for f in plain if f.default is not attrs.NOTHING} | _old_defaults(cls):
        restore = cls.__setstate__
        cls.__setstate__ = lambda value, pickled: restore(value, filling | pickled)


def _old_defaults(cls: object) -> dict[str, object]:
    names = (f"{base.__module__}.{base.__name__}" for base in getattr(cls, "__mro__", ()))
    return {key: part for name in names for key, part in _FORMAT_1_DEFAULTS.get(name, {}).items()}
