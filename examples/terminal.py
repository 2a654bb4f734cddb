"""Play any of the three games against bots: `python examples/terminal.py fly`.

You are player 0. This knows no rule: all that it does goes through the `Game` protocol.
"""

import argparse
import secrets
from collections.abc import Sequence
from typing import Any

from bubblegames import (
    Game,
    InvalidInput,
    Outcome,
    Tick,
    bots,
    dropper,
    fly,
    from_data,
    king,
    schema,
    to_data,
)

AnyGame = Game[Any, Any, Any, Any, Any, Any]
GAMES: dict[str, AnyGame] = {"king": king, "fly": fly, "dropper": dropper}
YOU = 0
# A terminal waits for you, so in a real-time game each of your moves takes this long.
A_MOVE = Tick(1000)


def fields(action: object) -> dict[str, Any]:
    return {key: value for key, value in to_data(action).items() if key not in ("type", "player")}


def menu(legal: Sequence[object]) -> list[str]:
    """A line for each kind of action, with the values that each of its fields may take."""
    kinds: dict[str, dict[str, dict[object, None]]] = {}
    for action in legal:
        options = kinds.setdefault(to_data(action)["type"], {})
        for key, value in fields(action).items():
            options.setdefault(key, {})[value] = None
    return [
        " ".join([f"  {kind}", *(f"{key}[{listed(list(values))}]" for key, values in options.items())])
        for kind, options in kinds.items()
    ]


def listed(values: list[object]) -> str:
    words = ["-" if value is None else str(value) for value in values]
    return " ".join(words if len(words) <= 12 else [*words[:3], "...", words[-1]])


def parse(game: AnyGame, line: str) -> Any:
    """`drop 3 -1` as an action: its name, and then its fields in order."""
    kind, *words = line.lower().split() or [""]
    shapes = [shape["properties"] for shape in schema(game.spec.action)["$defs"].values()]
    keys = next((list(shape)[2:] for shape in shapes if shape["type"]["const"] == kind), [])
    values = [
        None if word == "-" else int(word) if word.removeprefix("-").isdecimal() else word for word in words
    ]
    return from_data({"type": kind, "player": YOU, **dict(zip(keys, values, strict=False))}, game.spec.action)


def your_move(game: AnyGame, state: object) -> Any:
    legal = game.legal_actions(state, YOU)
    print(f"\n{game.spec.text(game.view(state, YOU))}\n", *menu(legal), sep="\n")
    while True:
        try:
            action = parse(game, input("> "))
        except InvalidInput as error:
            print(error)
            continue
        if (refusal := game.check(state, action)) is None:
            return action
        print(refusal.message)


def play(game: AnyGame, config: object, seed: int) -> Outcome | None:
    state, seats = game.new(config, seed=seed), range(game.spec.players(config))
    opponents = {seat: game.spec.bot(config) if game.spec.bot else bots.Random() for seat in seats[1:]}
    unheard: dict[int, list[object]] = {seat: [] for seat in opponents}

    def step(given: object) -> None:
        nonlocal state
        state, events = game.step(state, given)
        for seat, news in unheard.items():
            news += game.redact(events, seat)

    while game.outcome(state) is None:
        for seat in seats:
            if seat == YOU and seat in game.to_act(state):
                step(your_move(game, state))
            elif seat in game.to_act(state):
                view, legal = game.view(state, seat), game.legal_actions(state, seat)
                action, opponents[seat] = opponents[seat].act(
                    view, legal, unheard[seat], seed=secrets.randbits(64)
                )
                unheard[seat] = []
                print(f"Player {seat}:", to_data(action)["type"], listed(list(fields(action).values())))
                step(action)
        if game.outcome(state) is None:
            step(A_MOVE)
    print(game.spec.text(game.view(state, YOU)))
    return game.outcome(state)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--seed", type=int, default=secrets.randbits(128))
    options = parser.parse_args()
    try:
        play(GAMES[options.game], GAMES[options.game].spec.config(players=options.players), options.seed)
    except InvalidInput as error:
        parser.error(str(error))
    except (EOFError, KeyboardInterrupt):
        print()
