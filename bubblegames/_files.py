"""For the command line: telling what kind of file it has been given."""

import enum
from collections.abc import Mapping
from typing import Any

import attrs

from bubblegames import Outcome, Refusal, dropper, fly, from_data, king
from bubblegames._core import shapes
from bubblegames._core.codec.parsing import parse_json, parse_toml
from bubblegames._core.contract import AnyGame
from bubblegames._core.errors import invalid
from bubblegames._core.words import fold_keyword
from bubblegames.record import load_record, record_type
from bubblegames.scenario import load_scenario
from bubblegames.scenario._file import ScenarioFile, find_game

GAMES: Mapping[str, AnyGame] = {"king": king, "fly": fly, "dropper": dropper}
_TYPED = {"King deck": king.Deck, "Fly deck": fly.Deck, "Dropper level": dropper.Level}


def load(data: bytes, *, is_json: bool) -> tuple[str, Any]:
    """What the file is, in words, and its value. It is taken for the kind whose keys it shares most."""
    # TOML cannot begin with a brace, so a save is known under any file name.
    table = (
        parse_json(data) if is_json or data.lstrip(b"\xef\xbb\xbf \t\r\n")[:1] == b"{" else parse_toml(data)
    )
    entries = {fold_keyword(key): part for key, part in table.items()} if isinstance(table, dict) else {}
    kinds: dict[str, type] = {"scenario": ScenarioFile, **_TYPED}
    if isinstance(name := entries.get("game"), str):
        game = find_game(name)
        title = game.spec.name.title()
        kinds |= {f"{title} record": record_type(game), f"{title} state": game.spec.state}
        kinds |= {"campaign progress": dropper.Progress} if title == "Dropper" else {}
    shared = {kind: _shared_keys(entries, cls) for kind, cls in kinds.items()}
    kind = max(shared, key=shared.__getitem__)
    if not shared[kind]:
        raise invalid("", "this is not a deck, a level, a scenario or a save: it has none of their keys")
    if kind == "scenario":
        return kind, load_scenario(table)
    return kind, load_record(game, table) if kind.endswith("record") else from_data(table, kinds[kind])


def public_types(game: AnyGame) -> list[object]:
    """The game's six types, what `check` and `outcome` return, and its other public values."""
    spec = game.spec
    first: list[object] = [spec.config, spec.setup, spec.state, spec.view, spec.action, spec.event]
    exported = (getattr(game, name) for name in getattr(game, "__all__", ()))
    others = [
        cls for cls in exported if isinstance(cls, type) and (attrs.has(cls) or issubclass(cls, enum.Enum))
    ]
    covered = {member for hint in first for member in shapes.members(hint)}
    return [*first, Outcome, Refusal, *(cls for cls in others if cls not in covered)]


def _shared_keys(entries: Mapping[str, object], cls: type) -> int:
    form = shapes.shape(cls)
    assert isinstance(form, shapes.Fields)
    keys = {fold_keyword(field.key) for field in form.fields} | ({"game"} if form.marks.game else set())
    return len(keys & entries.keys())
