"""For the command line: games and solutions told in words."""

import textwrap
from collections.abc import Iterator
from itertools import groupby

from bubblegames import Outcome, Tick, arena, dropper, to_data
from bubblegames._core.contract import AnyGame
from bubblegames._core.words import printable

_WIDTH = 100
# The table is shown at the deal, at the end, and this many times less one in between.
_CHAPTERS = 3


def demo(game: AnyGame, seed: int) -> Iterator[str]:
    """A whole game between bots: every action, with the table shown now and then."""
    spec, config = game.spec, game.spec.config()
    config = config if spec.players(config) > 1 else spec.config(players=2)
    assert spec.bot is not None
    record = arena.play(game, config, spec.bot(config), seed=seed)
    state = record.at(0).state
    yield from (f" {spec.name}, seed {seed} ".center(_WIDTH, "="), "", spec.text(game.view(state, None)), "")
    moves = []
    for given, step in record.steps():
        if not isinstance(given, Tick):
            moves.append((given.player, described(game, state, given), step.state))
        state = step.state
    size = -(-len(moves) // _CHAPTERS)
    for start in range(0, len(moves), size):
        chapter = moves[start : start + size]
        for player, run in groupby(chapter, key=lambda move: move[0]):
            line = f"Player {player}: {'; '.join(words for _, words, _ in run)}"
            yield textwrap.fill(line, _WIDTH, subsequent_indent=" " * len("Player 0: "))
        yield from (
            "",
            spec.text(game.view(chapter[-1][2] if start + size < len(moves) else state, None)),
            "",
        )
    yield ending(record.result)


def solution(level: dropper.Level, state: dropper.State, found: dropper.Solution) -> Iterator[str]:
    """The level, and the board after each action that solves it."""
    drops = sum(isinstance(action, dropper.Drop) for action in found.actions)
    yield printable(f"{level.name}: solved in {counted(drops, 'drop')} ({counted(found.nodes, 'node')})")
    yield from ("", dropper.text(dropper.view(state, 0)))
    for number, action in enumerate(found.actions, 1):
        words = described(dropper, state, action)
        state = dropper.step(state, action).state
        yield from ("", f"{number}. {words}", dropper.text(dropper.view(state, 0)))


def described(game: AnyGame, state: object, action: object) -> str:
    """An action as a scenario would have it, with its cards' names."""
    fields = to_data(action)
    kind, player = fields.pop("type").replace("_", " "), fields.pop("player")
    words = []
    for field, value in fields.items():
        names = [name for name, number in game.spec.names(state, player, field) if number == value]
        if value is not None:
            words.append(f"{field} {printable(names[0]) if names else value}")
    return f"{kind} ({', '.join(words)})" if words else kind


def ending(outcome: Outcome | None) -> str:
    if outcome is None:
        return "The game is not over."
    winners = ", ".join(f"player {player}" for player in outcome.winners) or "nobody"
    return f"Won by {winners} ({outcome.reason}). Scores: {', '.join(map(str, outcome.scores))}."


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
