"""The command line: the only place that prints or opens a user's files."""

import argparse
import io
import json
import os
import sys
from collections.abc import Callable, Sequence
from typing import Any

from bubblegames import InvalidInput, Tick, _files, _narration, dropper, schema
from bubblegames._core.codec.documents import from_source
from bubblegames._core.errors import invalid
from bubblegames._core.limits import MAX_DOCUMENT_BYTES
from bubblegames._core.words import printable
from bubblegames._files import GAMES
from bubblegames.record import Record, record_type
from bubblegames.scenario import Scenario, ScenarioFailure

__all__ = ["main"]


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command line. Returns 0 if all went well and 1 if not; wrong usage exits with 2."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    options = _parser().parse_args(arguments)
    try:
        status: int = options.command(options)
        sys.stdout.flush()
    except InvalidInput as error:
        print(error, file=sys.stderr)
        return 1
    except BrokenPipeError:  # As under `| head`. Python would complain again when it closes the stream.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m bubblegames",
        description="A rules engine for Bubble King, BubbleFly and Bubble Dropper.",
        epilog="Exit codes: 0 if all went well, 1 for a bad file or a failed run, 2 for wrong usage.",
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: Callable[[argparse.Namespace], int], about: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=about, description=f"{about[0].upper()}{about[1:]}.")
        added.set_defaults(command=run)
        return added

    demo = command("demo", _demo, "watch bots play a whole game of each kind")
    demo.add_argument("game", nargs="?", type=str.lower, choices=GAMES, help="only this game")
    demo.add_argument("--seed", type=int, default=7, help="the deal (default: %(default)s)")
    run = command("run", _run, "run scenarios or replay records")
    run.add_argument("files", nargs="+", metavar="FILE")
    check = command("check", _check, "validate decks, levels, scenarios and saves")
    check.add_argument("files", nargs="+", metavar="FILE")
    described = command("schema", _schema, "print the JSON Schema of a game's values")
    described.add_argument("game", type=str.lower, choices=GAMES)
    solve = command("solve", _solve, "solve a Bubble Dropper level in the fewest drops")
    solve.add_argument("level", metavar="LEVEL", help="a campaign level's number, from 1, or a level's file")
    solve.add_argument(
        "--max-nodes", type=int, default=1_000_000, help="when to give up (default: %(default)s)"
    )
    return parser


def _demo(options: argparse.Namespace) -> int:
    for name in [options.game] if options.game else GAMES:
        print(*_narration.demo(GAMES[name], options.seed), "", sep="\n")
    return 0


def _run(options: argparse.Namespace) -> int:
    def run(kind: str, value: object) -> str:
        if isinstance(value, Scenario):
            value.run()
            return f"passed, {_narration.counted(len(value.steps), 'step')}"
        if isinstance(value, Record):
            value.replay()
            return f"replayed, {_narration.counted(len(value), 'input')}. {_narration.ending(value.result)}"
        raise invalid("", f"this is a {kind}, not a scenario or a record; `check` validates it")

    return _each_file(options.files, run)


def _check(options: argparse.Namespace) -> int:
    def check(kind: str, value: object) -> str:
        if isinstance(value, Record):
            value.replay()
        return f"a valid {kind}"

    return _each_file(options.files, check)


def _schema(options: argparse.Namespace) -> int:
    game = GAMES[options.game]
    print(json.dumps(schema(*_files.public_types(game), Tick, record_type(game)), indent=2))
    return 0


def _solve(options: argparse.Namespace) -> int:
    level = _level(options.level)
    state = dropper.new(dropper.Config(mode="campaign", level=level), seed=0)
    solution = dropper.solve(state, max_nodes=options.max_nodes)
    if solution.status == "solved":
        print(*_narration.solution(level, state, solution), sep="\n")
        return 0
    verdict = "no drops and swaps win it" if solution.status == "impossible" else "unknown; raise --max-nodes"
    print(printable(f"{level.name}: {verdict} ({solution.nodes:,} nodes)"), file=sys.stderr)
    return 1


def _level(argument: str) -> dropper.Level:
    if argument.removeprefix("-").isdecimal() and len(argument) < 10:
        levels = dropper.levels()
        if not 1 <= int(argument) <= len(levels):
            raise invalid("LEVEL", f"the campaign's levels are 1 to {len(levels)}, not {argument}")
        return levels[int(argument) - 1]
    with from_source(argument):
        kind, level = _open(argument)
        if not isinstance(level, dropper.Level):
            raise invalid("", f"this is a {kind}, not a level")
    return level


def _each_file(paths: list[str], handle: Callable[[str, object], str]) -> int:
    """Report on every file, going on past the bad ones."""
    failed = False
    for path in paths:
        try:
            with from_source(path):
                print(printable(f"{path}: {handle(*_open(path))}"))
        except (InvalidInput, ScenarioFailure) as error:
            print(
                error if isinstance(error, InvalidInput) else f"{printable(path)}: {error}", file=sys.stderr
            )
            failed = True
    return int(failed)


def _open(path: str) -> tuple[str, Any]:
    try:
        with open(path, "rb") as file:
            # One byte more than the limit is enough to refuse a file of any size.
            data = file.read(MAX_DOCUMENT_BYTES + 1)
    except OSError as error:
        raise invalid("", f"cannot be read: {error.strerror}") from None
    return _files.load(data, is_json=path.lower().endswith(".json"))


if __name__ == "__main__":
    sys.exit(main())
