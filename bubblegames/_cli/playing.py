"""`play`: one person against bots in a terminal. It knows no rule, since the table runs the game."""

import io
import os
import re
import secrets
import sys
from argparse import Namespace
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any, Final

from bubblegames import IllegalAction, InvalidInput, dropper, dumps, loads
from bubblegames._cli import files
from bubblegames._cli.files import chosen
from bubblegames._core.contract import AnyGame
from bubblegames._core.errors import invalid
from bubblegames._core.files.documents import from_source
from bubblegames._core.text.names import fold, fold_keyword
from bubblegames._core.text.quoting import printable, shown
from bubblegames.table import AnyTable, new_table

_YOU: Final = 0
# Typing is slow, so in real time the clock waits for you, and counts this much for anyone's move.
_MOVE_MS: Final = 1_500
_HELP: Final = 'Type a command, or enough of it. There are also "help", "undo", "resign" and "quit".'
_CLOCK: Final = f'The clock stands while you type. Each move, and "wait", takes {_MOVE_MS / 1000} seconds.'


def play(options: Namespace) -> None:
    sys.stdin = sys.stdin or io.StringIO()
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  (It gives `input` line editing and a history.)
    with suppress(EOFError):
        if (names := _level_names(options)) is None:
            _show(*_played(*chosen(options.target, options.own, options.players), options))
        else:
            _campaign([chosen(name, options.own, options.players) for name in names], options)


def _played(game: AnyGame, config: Any, options: Namespace) -> tuple[AnyTable, str]:
    """The table at the end, and the cursor since which nothing has been shown."""
    # A level is dealt as `solve` deals it.
    fresh = 0 if getattr(config, "level", None) else secrets.randbelow(10**6)
    seed = fresh if options.seed is None else options.seed
    pace_ms = _MOVE_MS if game.spec.real_time(config) else 0
    bots = dict.fromkeys(range(1, game.spec.players(config)), options.skill)
    table = new_table(game, config, seed=seed, bots=bots, pace_ms=pace_ms)
    print(printable(f"You are {table.update(_YOU).seats[_YOU].name}, and the seed is {seed}."))
    print(f"{_HELP}\n{_CLOCK}" if pace_ms else _HELP)
    since, table = table.cursor, table.wait(0)
    while not table.outcome:
        if table.update(_YOU).legal:
            _show(table, since)
            since, table = table.cursor, _moved(table, pace_ms)
        else:
            table = table.wait(_MOVE_MS)
    return table, since


def _moved(table: AnyTable, pace_ms: int) -> AnyTable:
    seen = table.update(_YOU)
    commands = [printable(table.record.game.spec.command(seen.view, action)) for action in seen.legal]
    alike: dict[str, list[str]] = {}
    for command in commands:
        alike.setdefault(re.sub(r" *[-+]?\d+", "", command), []).append(command)
    menu = (f"{run[0]} ... {run[-1]}" if len(run) > 2 else " | ".join(run) for run in alike.values())
    print("\nYou can:", *menu, sep="\n  ")
    while True:
        try:
            match "help" if (line := input("> ")).strip() in ("", "?") else fold_keyword(line.rstrip(". ")):
                case "help":
                    print(_HELP, " | ".join(commands), sep="\n")
                case "quit" | "exit":
                    raise EOFError
                case "undo":
                    return table.undo(_YOU)
                case "resign":
                    return table.resign(_YOU)
                case "wait" if pace_ms and "wait" not in commands:
                    return table.wait(pace_ms)
                case _:
                    return table.submit(_YOU, table.parse(_YOU, line)).wait(pace_ms)
        except (IllegalAction, InvalidInput) as error:
            print(printable(error.refusal.message) if isinstance(error, IllegalAction) else error)


def _show(table: AnyTable, since: str) -> None:
    """The log comes last, so that a tall game does not push it off the screen."""
    print(f"\n{table.text(_YOU, notes=True)}")
    if log := table.update(_YOU, since=since).log:
        print("", *(phrase.text for phrase in log), sep="\n")


def _level_names(options: Namespace) -> list[str] | None:
    """The levels to play one after another, if that is what was asked for."""
    if (target := options.target or "").lower() in files.GAMES or not os.path.isdir(target):
        if target.lower() == "campaign":
            return [str(number + 1) for number in range(len(dropper.levels()))]
        if options.progress:
            options.usage_error("--progress is for a folder of levels, or for campaign")
        return None
    kept = os.path.realpath(options.progress or "")
    paths = (path for path in Path(target).glob("[!.]*") if path.suffix.lower() in (".toml", ".json"))
    names = [str(path) for path in paths if os.path.realpath(path) != kept]
    return sorted(names, key=lambda name: re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.lower()))


def _campaign(games: list[tuple[AnyGame, Any]], options: Namespace) -> None:
    levels: list[Any] = [getattr(config, "level", None) for _, config in games]
    if not levels or None in levels:
        raise invalid("", f"{shown(options.target)} must hold levels, as .toml or .json, and no deck")
    names = Counter(fold(level.name) for level in levels)
    if twice := next((level.name for level in levels if names[fold(level.name)] > 1), None):
        raise invalid("", f"two levels are called {shown(twice)}, and progress knows a level by its name")
    progress = _kept(options.progress, dropper.Progress())
    while level := progress.next_level(levels):
        print(f"\nLevel {levels.index(level) + 1} of {len(levels)}")
        table, since = _played(*games[levels.index(level)], options)
        won = table.outcome is not None and bool(table.outcome.winners)
        progress = _kept(options.progress, progress, table.record.state if won else None)
        _show(table, since)
        question = f"\nPress Enter to {'go on' if won else 'try again'}, or type quit: "
        if progress.next_level(levels) and fold_keyword(input(question)) in ("quit", "exit"):
            return
    print(f"\nEvery level is won. You are the {progress.title(levels)}.")


def _kept(path: str | None, progress: dropper.Progress, won: Any = None) -> dropper.Progress:
    """The progress with a win counted. With a file, that has the last word, and is brought up to date."""
    with from_source(path or ""):
        if path and os.path.exists(path):
            progress = loads(files.contents(path), dropper.Progress)
        progress = progress if won is None else progress.after(won)
        if path:
            files.replace(path, dumps(progress))
    return progress
