"""Play any of the three games against bots: `python examples/terminal.py fly`.

You are player 0. This knows no rule: the table runs the game, and the game brings its own words.
"""

import argparse
import re
import secrets
from contextlib import suppress
from typing import Any

from bubblegames import IllegalAction, InvalidInput, dropper, fly, king
from bubblegames.table import AnyTable, Update, new_table

GAMES: dict[str, Any] = {"king": king, "fly": fly, "dropper": dropper}
YOU = 0
# A terminal waits for you, so the game's clock counts this much for each move, yours or a bot's.
MOVE_MS = 2000
HELP = 'Type a command, or enough of it. "help" lists them all. There are also "undo", "resign" and "quit".'


def menu(commands: list[str]) -> list[str]:
    """The commands, with many that differ only in their numbers cut down to the first and the last."""
    runs: dict[str, list[str]] = {}
    for command in commands:
        runs.setdefault(re.sub(r"\d+", "", command), []).append(command)
    return [" ... ".join([run[0], run[-1]]) if len(run) > 2 else " | ".join(run) for run in runs.values()]


def your_move(table: AnyTable, seen: Update[Any, Any, Any]) -> AnyTable:
    spec = table.record.game.spec
    commands = [spec.command(seen.view, action) for action in seen.legal]
    print(f"\n{spec.text(seen.view)}\n\nYou can:", *menu(commands), sep="\n  ")
    while True:
        try:
            match (line := input("> ")).strip().lower():
                case "":
                    print(HELP)
                case "?" | "help":
                    print(HELP, *commands, sep="\n  ")
                case "undo":
                    return table.undo(YOU)
                case "resign":
                    return table.resign(YOU)
                case "quit":
                    raise EOFError
                case _:
                    return table.submit(YOU, spec.parse(seen.view, seen.legal, line)).wait(MOVE_MS)
        except IllegalAction as error:
            print(error.refusal.message)
        except InvalidInput as error:
            print(error)


def play(table: AnyTable) -> AnyTable:
    print(HELP)
    seen = table.update(YOU)
    while not seen.outcome:
        table = your_move(table, seen) if seen.legal else table.wait(MOVE_MS)
        seen = table.update(YOU, since=seen.cursor)
        for phrase in seen.phrases or ():
            if not phrase.bookkeeping:
                print(phrase.text)
    winners = " and ".join(seen.seats[seat].name for seat in seen.outcome.winners) or "Nobody"
    reason = seen.outcome.reason.replace("_", " ")
    print(f"\n{table.record.game.spec.text(seen.view)}\n\n{winners} won ({reason}).")
    return table


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--skill", choices=["easy", "normal", "hard"], default="normal")
    parser.add_argument("--seed", type=int, default=secrets.randbits(128))
    options = parser.parse_args()
    game = GAMES[options.game]
    try:
        config = game.recommended(players=options.players)
        bots = dict.fromkeys(range(1, options.players), options.skill)
        table = new_table(game, config, seed=options.seed, bots=bots, pace_ms=MOVE_MS)
    except InvalidInput as error:
        parser.error(str(error))
    with suppress(EOFError, KeyboardInterrupt):
        play(table)
