"""What the command line has been given: which kind of file, and which game."""

import enum
import importlib
import io
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import attrs

from bubblegames import InvalidInput, Outcome, Refusal, Spec, dropper, fly, from_data, king
from bubblegames._core.checks import shapes
from bubblegames._core.checks.card_names import lookalikes
from bubblegames._core.contract import AnyGame
from bubblegames._core.errors import expected, invalid
from bubblegames._core.files.documents import from_source
from bubblegames._core.files.parsing import parse_json
from bubblegames._core.files.sheets.columns import header_score
from bubblegames._core.files.sheets.decks import Sheet, fit
from bubblegames._core.files.sheets.rows import read_csv
from bubblegames._core.files.sheets.workbooks import as_csv, is_sheet
from bubblegames._core.limits import MAX_DOCUMENT_BYTES
from bubblegames._core.skills import Random
from bubblegames._core.text.names import fold_keyword
from bubblegames._core.text.quoting import printable, shown
from bubblegames.fly._describe import too_late_note
from bubblegames.fly._effects import Repeatable, parts
from bubblegames.record import load_record, record_type
from bubblegames.scenario import Scenario, load_scenario
from bubblegames.scenario._file import Files, ScenarioFile, find_game, parsed
from bubblegames.table import load_table
from bubblegames.table._journal import saved_type
from bubblegames.table._saved import custom_seats

GAMES: Mapping[str, AnyGame] = {"king": king, "fly": fly, "dropper": dropper}
_TYPED: Mapping[str, Any] = {"King deck": king.Deck, "Fly deck": fly.Deck, "Dropper level": dropper.Level}
_KEYS_COMPARED = 100


def chosen(target: str | None, own: str | None, players: int | None = None) -> tuple[AnyGame, Any]:
    """The game and its recommended config, by default for two players if it can have two."""
    game, options = named(target, own)
    with from_source(target or ""):
        return game, recommended(game, options | ({} if players is None else {"players": players}))


def named(target: str | None, own: str | None) -> tuple[AnyGame, dict[str, Any]]:
    """The game, and the keywords for its config.

    `target` is a game's name, a mode of Dropper, a campaign level's number, or the file of a deck or a
    level. A scenario's file gives any other config. `own` is what was typed after --game.
    """
    games = imported(own)
    if target is None and not games:
        raise invalid("", "name a game (king, fly or dropper), a file, or --game MODULE:NAME")
    with from_source(target or ""):
        base, options = (games[0], {}) if target is None else _meant(target, games)
        [game] = games or [base]
        if not issubclass(game.spec.config, base.spec.config):
            raise invalid("", f"this is for the game {base.spec.name}, which --game {own} is not based on")
    return game, options


def recommended(game: AnyGame, options: dict[str, Any]) -> Any:
    with suppress(TypeError, InvalidInput):
        return game.spec.recommended(**{"players": 2} | options)
    try:
        return game.spec.recommended(**options)
    except TypeError as error:
        raise invalid(
            "--game", f"its config needs a default for every field, and `players`: {error}"
        ) from None


def _meant(target: str, games: list[AnyGame]) -> tuple[AnyGame, dict[str, Any]]:
    if (word := target.lower()) in GAMES:
        return GAMES[word], {}
    if word in ("versus", "endless"):
        return dropper, {"mode": word}
    kind, value = read_or_level(target, *games)
    match value:
        case king.Deck():
            return king, {"deck": value}
        case fly.Deck():
            return fly, {"deck": value}
        case dropper.Level():
            return dropper, {"mode": "campaign", "level": value}
        case Scenario(setup=None, steps=()):
            fields = [field for field in attrs.fields(type(value.config)) if field.init]
            return value.game, {field.alias: getattr(value.config, field.name) for field in fields}
    raise invalid("", f"this is a {kind}, not a deck, a level, or a scenario with nothing but a config")


def imported(typed: str | None) -> list[AnyGame]:
    """The game that the user typed after --game, if any. This is the only name that is ever imported."""
    if typed is None or typed.lower() in GAMES:
        return [GAMES[typed.lower()]] if typed else []
    module, _, name = typed.partition(":")
    if not all(part.isidentifier() for part in (*module.split("."), name or "game")):
        raise expected("--game", "MODULE:NAME, such as my_rules:game for my_rules.py", typed)
    if os.getcwd() not in sys.path:  # `python -m` looks here, and the console script should too.
        sys.path.insert(0, os.getcwd())
    try:
        found = importlib.import_module(module)
    except ImportError as error:
        raise invalid("--game", f"{module} cannot be imported from this folder: {error}") from None
    # A module is a game itself, or has one called `game`.
    game: Any = found if not name and hasattr(found, "spec") else getattr(found, name or "game", None)
    if not isinstance(getattr(game, "spec", None), Spec):
        example = f"{name or 'game'} = house.variant(...)"
        raise invalid("--game", f"{module} has no game called {name or 'game'}; it needs {example}")
    return [game]


def read(path: str, *games: AnyGame) -> tuple[str, Any]:
    """What the file is, in words, and its value."""
    data = contents(path)
    if path.lower().endswith((".ods", ".xls", ".xlsm", ".numbers")):
        raise invalid("", "save this spreadsheet as .xlsx or as CSV")
    if not is_sheet(path):
        return load(data, *games, is_json=path.lower().endswith(".json"), files=partial(_beside, path))
    text, other_sheets = as_csv(path, data)
    rows = read_csv(text, header_score)
    kind = max(("King deck", "Fly deck"), key=lambda kind: fit(_TYPED[kind], rows))
    for what, unread in (("sheets", other_sheets), ("columns", Sheet(_TYPED[kind], rows).unread.values())):
        if unread:
            print(f"{printable(path)}: {what} left alone: {', '.join(map(shown, unread))}", file=sys.stderr)
    return kind, _TYPED[kind].from_csv(text)


def read_or_level(typed: str, *games: AnyGame) -> tuple[str, Any]:
    """The same, where a number stands for that level of the campaign."""
    if not (typed.removeprefix("-").isdecimal() and len(typed) < 10):
        return read(typed, *games)
    levels = dropper.levels()
    if not 1 <= int(typed) <= len(levels):
        raise invalid("", f"the campaign's levels are 1 to {len(levels)}")
    return "Dropper level", levels[int(typed) - 1]


def contents(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            # One byte more than the limit is enough to refuse a file of any size.
            return file.read(MAX_DOCUMENT_BYTES + 1)
    except OSError as error:
        raise invalid("", f"cannot be read: {error.strerror}") from None


def replace(path: str, text: str) -> None:
    """Write a file so that a kill or a full disk leaves either the old text or the new."""
    path = os.path.realpath(path)
    try:
        with open(new := f"{path}.{os.getpid()}.new", "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        os.replace(new, path)
    except OSError as error:
        with suppress(OSError):
            os.remove(new)
        raise invalid("", f"cannot be written: {error.strerror}") from None


def _beside(scenario: str, name: str) -> bytes:
    folder = os.path.realpath(os.path.dirname(scenario))
    path = Path(os.path.realpath(os.path.join(folder, name)))
    if not path.is_relative_to(folder):
        raise invalid("", "this is a link that leaves the scenario's folder")
    if not path.is_file():
        raise invalid("", "there is no such file beside the scenario")
    return contents(str(path))


def load(data: bytes, *games: AnyGame, is_json: bool, files: Files | None = None) -> tuple[str, Any]:
    """A document, which is taken for the kind whose keys it shares most."""
    table = parse_json(data) if is_json else parsed(data)[0]
    first = islice(table.items(), _KEYS_COMPARED) if isinstance(table, dict) else ()
    entries = {fold_keyword(key): part for key, part in first}
    kinds: dict[str, type] = {"scenario": ScenarioFile, **_TYPED}
    if isinstance(name := entries.get("game"), str):
        game = find_game(name, *games)
        title = game.spec.name.title()
        kinds |= {f"{title} record": record_type(game), f"{title} state": game.spec.state}
        kinds |= {f"{title} table": saved_type(game.spec)}
        kinds |= {"campaign progress": dropper.Progress} if title == "Dropper" else {}
    shared = {kind: _shared_keys(entries, cls) for kind, cls in kinds.items()}
    kind = max(shared, key=shared.__getitem__)
    if not shared[kind]:
        raise invalid("", "this is not a deck, a level, a scenario or a save: it has none of their keys")
    if kind == "scenario":
        return kind, load_scenario(data, *games, files=files)
    if kind.endswith(" record"):
        return kind, load_record(game, table)
    value: Any = from_data(table, kinds[kind])
    if kind.endswith(" table"):
        # The bots' moves stand as they were written, so any bot can stand in for one that was not saved.
        return kind, load_table(game, table, bots=dict.fromkeys(custom_seats(value), Random()))
    return kind, value


def warnings(value: object) -> Iterator[str]:
    """Of a deck, or the one in a scenario or a save: cards that look alike, and parts that cannot act."""
    config = getattr(getattr(value, "record", value), "config", None)
    if not isinstance(deck := getattr(config, "deck", value), king.Deck | fly.Deck):
        return
    cards = [card for field in attrs.fields(type(deck)) if field.init for card in getattr(deck, field.name)]
    for one, other in lookalikes([card.name for card in cards]):
        yield f"a player could not tell {one!a} from {other!a}"
    for card in dict.fromkeys(cards) if isinstance(deck, fly.Deck) else ():
        deeds = [(it, top) for top in card.effects for it in parts([top]) if isinstance(it, Repeatable)]
        if any(too_late_note(deed, card, (top,)) for deed, top in deeds):
            yield f"a part of {shown(card.name)} may not act: {fly.describe(card)}"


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
    [form] = shapes.classes(cls)
    keys = {fold_keyword(field.key) for field in form.fields} | ({"game"} if form.marks.game else set())
    return len(keys & entries.keys() - {"format"})


def print_file(text: str) -> None:
    """Print what is meant for a file: in UTF-8 with its own line ends, and on a terminal as harmless text."""
    if sys.stdout.isatty():
        text = "".join(f"{printable(line)}\n" for line in text.removeprefix("\ufeff").splitlines())
    elif isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    sys.stdout.write(text)
