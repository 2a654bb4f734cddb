"""A failure in words: the law, the last few moves, and the table before and after."""

import textwrap
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from bubblegames._core.contract import AnyGame, Step, Tick
from bubblegames._core.text.phrases import name_of, plain_command, plain_narrate
from bubblegames._core.text.quoting import printable
from bubblegames.testing._inspector import Failure
from bubblegames.testing._laws import NAMES

_MOVES_SHOWN = 8


class _Move(NamedTuple):
    """`step` is None if the input could not be played."""

    number: int
    before: object
    given: Any
    step: Step[Any, Any] | None


def story(failure: Failure) -> str:
    inspector, law = failure.inspector, failure.breach.law
    if isinstance(law, int):
        subject = f"Law {law} ({NAMES[law]})"
    else:
        subject = f"The hook {law}" if law.startswith("spec.") else f"The invariant {law}"
    lines = [
        f"{subject} is broken: {failure.breach.detail}",
        *_or_else(lambda: _account(failure), ["", "The game could not be played again to be shown."]),
        "",
        f"config: {inspector.config!r:.400}",
        *([] if inspector.setup is None else [f"setup: {inspector.setup!r:.400}"]),
        f"seed: {inspector.seed}",
        f"inputs: {len(failure.inputs) or 'none, it is so at the deal'}",
        *(["  ..."] if len(failure.inputs) > _MOVES_SHOWN else []),
        *(f"  {given!r}" for given in failure.inputs[-_MOVES_SHOWN:]),
        "check_record(error.record) fails again, and Scenario.from_record(error.record) makes it a scenario.",
    ]
    return "\n".join(map(printable, lines))


def _account(failure: Failure) -> list[str]:
    game, moves = failure.inspector.game, deque(_moves(failure), _MOVES_SHOWN)
    if not moves:
        return _table(game, "The deal:", failure.inspector.deal(), None)
    last = moves.pop()
    viewer = getattr(last.given, "player", None)
    lead = [line for move in moves for line in _told(game, move)]
    crisis = [
        *_table(game, f"The table before input {last.number:,}:", last.before, viewer),
        *("", "The input that breaks it:", *_told(game, last)),
        *(_table(game, "The table after it:", last.step.state, viewer) if last.step else []),
    ]
    if last.number > _MOVES_SHOWN:
        return [*crisis, "", "The moves that led there:", "  ...", *lead]
    return ["", "From the deal:", *lead, *crisis] if lead else crisis


def _moves(failure: Failure) -> Iterator[_Move]:
    game, state = failure.inspector.game, failure.inspector.deal()
    for number, given in enumerate(failure.inputs, 1):
        try:
            step = game.step(state, given)
        except Exception:  # That is the failure, and its error is in the first line.
            yield _Move(number, state, given, None)
            return
        yield _Move(number, state, given, step)
        state = step.state


def _told(game: AnyGame, move: _Move) -> list[str]:
    """The input and its events, as the player who made it saw them."""
    given, events = move.given, move.step.events if move.step else ()
    viewer = getattr(given, "player", None)

    def own_command() -> list[str]:
        return [game.spec.command(game.view(move.before, viewer), given)]

    def own_phrases() -> list[str]:
        view, phrases = game.view(move.before, viewer), []
        for event in game.redact(events, viewer):
            phrases.append(game.spec.narrate(view, event))
            view = game.advance(view, event)
        return [phrase.text for phrase in phrases if not phrase.bookkeeping]

    if isinstance(given, Tick):
        words = f"{given.ms:,} ms pass"
    else:
        who = name_of(viewer, (), game.spec.seat_word) if type(viewer) is int else f"Player {viewer}"
        words = f"{who}: {_or_else(own_command, [plain_command(None, given)])[0]}"
    phrases = _or_else(own_phrases, [plain_narrate(None, event).text for event in events])
    return [f"  {move.number}. {words}", *(f"       {text}" for text in phrases)]


def _table(game: AnyGame, heading: str, state: object, viewer: int | None) -> list[str]:
    def drawn() -> list[str]:
        return textwrap.indent(game.spec.text(game.view(state, viewer)), "  ").splitlines()

    return ["", heading, *_or_else(drawn, ["  It cannot be drawn."])]


def _or_else(lines: Callable[[], list[str]], plainer: list[str]) -> list[str]:
    """A broken game may break its own words too, and that must not hide the failure."""
    try:
        return lines()
    except Exception:
        return plainer
