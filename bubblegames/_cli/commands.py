"""The commands that work for any game."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable
from typing import Any

import bubblegames
from bubblegames import InvalidInput, Outcome, Tick, dropper, dumps_toml, fly, king
from bubblegames._cli import files, narration, puzzles
from bubblegames._cli.files import GAMES, chosen, print_file
from bubblegames._core.errors import invalid
from bubblegames._core.files.documents import from_source
from bubblegames._core.files.sheets.workbooks import as_workbook, is_sheet
from bubblegames._core.text.phrases import plural
from bubblegames._core.text.quoting import printable
from bubblegames.record import AnyRecord, Record, new_record, record_type
from bubblegames.scenario import Scenario, ScenarioFailure
from bubblegames.table import Table, update_type

_DECKS: dict[str, Callable[[], Any]] = {"king": king.standard_deck, "fly": fly.standard_deck}


def demo(options: Namespace) -> None:
    named = [GAMES[options.game]] if options.game else []
    for game in named + files.imported(options.own) or GAMES.values():
        print(*narration.demo(game, options.seed), "", sep="\n")


def run(options: Namespace) -> int:
    def ran(_path: str, kind: str, value: object) -> str:
        if isinstance(value, Scenario):
            value.run()
            return f"passed, {plural(len(value.steps), 'step')}"
        record, outcome = _played(kind, value)
        record.replay()
        return f"replayed, {plural(len(record), 'input')}. {narration.ending(outcome)}"

    return _each_file(options, ran)


def check(options: Namespace) -> int:
    def checked(path: str, kind: str, value: object) -> str:
        if isinstance(value, Record):
            value.replay()
        for warning in files.warnings(value):
            print(printable(f"{path}: warning: {warning}"), file=sys.stderr)
        return puzzles.check_level(value) if isinstance(value, dropper.Level) else f"a valid {kind}"

    return _each_file(options, checked)


def show(options: Namespace) -> None:
    games = files.imported(options.own)
    with from_source(options.file):
        kind, value = files.read_or_level(options.file, *games)
        if options.svg and isinstance(value, dropper.Level):
            value = new_record(*chosen(options.file, options.own), seed=0)
        record, outcome = _played(kind, value)
        if not options.svg:
            print(*narration.moves(record, outcome, options.player), sep="\n")
        elif isinstance(value, Table):
            print(value.svg(options.player))
        elif draw := record.game.spec.svg:
            print(draw(record.game.view(record.state, options.player)))
        else:
            raise invalid("", "this game has no picture: its Spec needs an `svg`")


def convert(options: Namespace) -> None:
    games, built_in = files.imported(options.own), _DECKS.get(options.file.lower())
    with from_source(options.file):
        kind, value = ("deck", built_in()) if built_in else files.read(options.file, *games)
        is_deck = isinstance(value, king.Deck | fly.Deck)
        to = options.to or ("csv" if is_deck and not is_sheet(options.file) else "toml")
        if to == "toml":
            played = isinstance(value, Record | Table)
            print_file(dumps_toml(Scenario.from_record(_played(kind, value)[0]) if played else value))
        elif not is_deck:
            raise invalid("", f"this is a {kind}, and only a deck can be CSV or a workbook")
        elif to == "csv":
            text = value.to_csv()
            print_file(text if text.isascii() else f"\ufeff{text}")  # Excel needs this mark to see UTF-8.
        elif sys.stdout.isatty():
            options.usage_error("a workbook is no text; add > cards.xlsx")
        else:
            sys.stdout.buffer.write(as_workbook(value.to_csv()))


def schema(options: Namespace) -> None:
    if bool(options.game) == bool(options.own):
        options.usage_error("name one game: king, fly, dropper or --game MODULE:NAME")
    [game] = files.imported(options.own) or [GAMES[options.game]]
    types = (*files.public_types(game), Tick, record_type(game), update_type(game))
    print(json.dumps(bubblegames.schema(*types), indent=2))


def _played(kind: str, value: object) -> tuple[AnyRecord, Outcome | None]:
    """The game that a file holds, and its outcome, which for a table counts resignations."""
    if isinstance(value, Table):
        return value.record, value.outcome
    try:
        record = value.run() if isinstance(value, Scenario) else value
    except ScenarioFailure as error:
        raise invalid("", str(error).partition("\n")[0] + " `run` says why") from None
    if not isinstance(record, Record):
        raise invalid("", f"this is a {kind}, not a scenario or a record; `check` validates it")
    return record, record.result


def _each_file(options: Namespace, handle: Callable[[str, str, object], str]) -> int:
    """Report on every file, going on past the bad ones."""
    games, failed = files.imported(options.own), False
    for path in options.files:
        try:
            with from_source(path):
                print(printable(f"{path}: {handle(path, *files.read(path, *games))}"))
        except (InvalidInput, ScenarioFailure) as error:
            start = "" if isinstance(error, InvalidInput) else f"{printable(path)}: "
            print(f"{start}{error}", file=sys.stderr)
            failed = True
    return int(failed)
