"""The command line's arguments and exit codes. Its commands are in `_cli`."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress

from bubblegames import InvalidInput, __version__, dropper
from bubblegames._cli import balance, commands, playing, printing, puzzles
from bubblegames._cli.files import GAMES

__all__ = ["main"]


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command line. Returns 0 if all went well and 1 if not; wrong usage exits with 2."""
    sys.stderr = sys.stderr or io.StringIO()
    if sys.stdout is None:
        print("the output cannot be written: it is closed", file=sys.stderr)
        return 1
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        try:
            options = _parser().parse_args(arguments)
            return options.command(options) or 0
        finally:
            sys.stdout.flush()
    except InvalidInput as error:
        print(error, file=sys.stderr)
        return 1
    except OSError as error:
        # Python would complain again when it closes the stream.
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):  # As under `| head`.
            return 141
        print(f"the output cannot be written: {error.strerror}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        # Uncaught, it makes Python end by the signal, and only then does a shell stop its loop.
        sys.excepthook = lambda *_: None
        raise


def _parser() -> argparse.ArgumentParser:
    is_script = os.path.basename(sys.argv[0]).startswith("bubblegames")
    parser = argparse.ArgumentParser(
        prog="bubblegames" if is_script else "python -m bubblegames",
        description="A rules engine for Bubble King, BubbleFly and Bubble Dropper.",
        epilog="Exit codes: 0 if all went well, 1 for a bad file or a failed run, 2 for wrong usage.",
    )
    parser.add_argument("--version", action="version", version=__version__)
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(run: Callable[[argparse.Namespace], int | None], about: str) -> Callable[..., object]:
        """Add a command, which may return an exit code, and give the function that adds its arguments."""
        name = run.__name__.rstrip("_")
        added = subparsers.add_parser(name, help=about, description=f"{about[0].upper()}{about[1:]}.")
        added.set_defaults(command=run, usage_error=added.error)
        if run.__module__ != puzzles.__name__:
            about = "import a game or a variant of your own, such as my_rules:game"
            added.add_argument("--game", dest="own", metavar="MODULE:NAME", help=about)
        return added.add_argument

    add = command(commands.demo, "watch bots play a whole game of each kind")
    add("game", nargs="?", type=str.lower, choices=GAMES, help="only this game")
    add("--seed", type=int, default=7, help="the deal (default: %(default)s)")
    add = command(playing.play, "play in the terminal, against bots")
    about = "king, fly, dropper, versus, endless, campaign, a level's number, a deck, a level or a folder"
    add("target", nargs="?", metavar="GAME|FILE", help=about)
    add("--players", type=int, help="you and the bots (default: 2)")
    add("--skill", type=str.lower, choices=("easy", "normal", "hard"), default="normal")
    add("--seed", type=int, help="the deal (default: a new one)")
    add("--progress", metavar="FILE", help="where to keep which levels of a folder or campaign are won")
    add = command(printing.print_, "write a deck as HTML pages of cards to print and cut out")
    add("target", nargs="?", metavar="GAME|FILE", help="king, fly or a deck's file")
    add("--paper", type=str.lower, choices=printing.PAPERS, default="a4", help="default: %(default)s")
    add = command(commands.run, "run scenarios or replay records")
    add("files", nargs="+", metavar="FILE")
    add = command(commands.check, "validate decks, levels, scenarios and saves")
    add("files", nargs="+", metavar="FILE")
    add = command(commands.show, "tell a record or a scenario move by move, in words")
    add("file", metavar="FILE")
    add("--player", type=int, help="as this player saw it (default: a spectator)")
    add("--svg", action="store_true", help="draw the last position, or a level")
    add = command(commands.convert, "print a deck as CSV, TOML or a workbook, or a record as a scenario")
    add("file", metavar="FILE", help="a file, or king or fly for the built-in deck")
    about = "default: csv for a deck that is no spreadsheet, and otherwise toml"
    add("--to", type=str.lower, choices=("csv", "toml", "xlsx"), help=about)
    add = command(balance.balance, "let bots play, and report on the seats, the length and each card")
    add("target", nargs="?", metavar="GAME|FILE", help="king, fly, dropper, versus, a deck or a level")
    add("--players", type=int, nargs="+", default=[None], metavar="N", help="a report for each (default: 2)")
    add("--games", type=int, default=1000, metavar="N", help="for each report (default: %(default)s)")
    add("--bots", nargs="+", default=["normal"], metavar="SKILL", help="easy, normal or hard, or several")
    add("--without", nargs="*", metavar="CARD", help="play again with each of these, or of all, made blank")
    add("--html", metavar="FILE", help="write the report with plots")
    add("--csv", metavar="FILE", help="write the cards' figures")
    add("--dask", metavar="ADDRESS", help="play on this Dask cluster, whose workers can import the game")
    add = command(commands.schema, "print the JSON Schema of a game's values")
    add("game", nargs="?", type=str.lower, choices=GAMES)

    a_level = "a campaign level's number, from 1, or a level's file"
    add = command(puzzles.solve, "solve a Bubble Dropper level in the fewest drops")
    add("level", metavar="LEVEL", help=a_level)
    add("--any", action="store_true", help="find some win quickly, not always the shortest")
    add("--max-nodes", type=int, help="when to give up (default: 1000000, or 100000 with --any)")
    add = command(puzzles.rate, "measure how hard levels are")
    add("levels", nargs="+", metavar="LEVEL", help=a_level)
    add = command(puzzles.generate, "make a Bubble Dropper level, and print it as TOML")
    add("--seed", type=int, default=0, help="which level (default: %(default)s)")
    add("--par", type=int, default=4, help="the fewest drops that win, 1 to 8 (default: %(default)s)")
    add("--goal", type=str.lower, choices=list(map(str, dropper.Goal)), help="by default the seed chooses")
    add("--unique", action="store_true", help="with only one shortest win")
    add("--difficulty", type=float, help="from 0 (easy) to 1 (hard)")
    return parser


if __name__ == "__main__":
    sys.exit(main())
