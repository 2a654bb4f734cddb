"""For the command line: games and solutions told in words."""

import textwrap
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from bubblegames import Outcome, Tick, arena, dropper, to_data
from bubblegames._core.contract import AnyGame
from bubblegames._core.words import printable
from bubblegames.record import Record

_WIDTH = 100
# The table is shown at the deal, at the end, and this many times less one in between.
_CHAPTERS = 3
# The events that an onlooker would remark on.
_NEWS = {
    *("shop_closed", "splashed", "timer_shrank", "item_popped", "pondster_defeated"),
    *("popped", "burned", "swept", "froze", "avalanched", "floor_rose", "breached"),
}


def demo(game: AnyGame, seed: int) -> Iterator[str]:
    """A whole game between bots: every action, with the table shown now and then."""
    spec, config = game.spec, game.spec.config(players=2)
    assert spec.bot is not None
    record = arena.play(game, config, spec.bot(config), seed=seed)
    yield from (f" {spec.name}, seed {seed} ".center(_WIDTH, "="), "")
    yield from (spec.text(game.view(record.at(0).state, None)), "")
    moves = list(_moves(record))
    size = -(-len(moves) // _CHAPTERS)
    for start in range(0, len(moves), size):
        chapter = moves[start : start + size]
        for player, run in groupby(chapter, key=lambda move: move[0]):
            line = f"Player {player}: {'; '.join(words for _, words, _ in run)}"
            yield textwrap.fill(line, _WIDTH, subsequent_indent=" " * len("Player 0: "))
        state = chapter[-1][2] if start + size < len(moves) else record.state
        yield from ("", spec.text(game.view(state, None)), "")
    yield ending(record.result)


def _moves(record: Record[Any, Any, Any, Any, Any, Any]) -> Iterator[tuple[int, str, object]]:
    """Each action's player, its words with what came of it, and the state after it."""
    state = record.at(0).state
    for given, step in record.steps():
        if not isinstance(given, Tick):
            kinds = dict.fromkeys(event["type"] for event in to_data(step.events))
            news = ", ".join(kind.replace("_", " ") for kind in kinds if kind in _NEWS)
            yield given.player, described(record.game, state, given) + (news and f" -> {news}"), step.state
        state = step.state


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
    details = []
    for index, (field, value) in enumerate(fields.items()):
        names = [printable(name) for name, number in game.spec.names(state, player, field) if number == value]
        if names and index == 0:
            kind += f" {names[0]}"
        elif value is not None:
            details.append(f"{field} {names[0] if names else value}")
    return f"{kind} ({', '.join(details)})" if details else kind


def ending(outcome: Outcome | None) -> str:
    if outcome is None:
        return "The game is not over."
    winners = ", ".join(f"player {player}" for player in outcome.winners) or "nobody"
    return f"Won by {winners} ({outcome.reason}). Scores: {', '.join(map(str, outcome.scores))}."


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
