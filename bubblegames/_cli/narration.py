"""Games told in words."""

import textwrap
from collections.abc import Iterator
from itertools import groupby
from typing import Any, Final, NamedTuple

from bubblegames import Outcome, Tick, arena
from bubblegames._cli.files import recommended
from bubblegames._core.contract import AnyGame
from bubblegames._core.text.phrases import name_of
from bubblegames._core.text.quoting import printable
from bubblegames.record import AnyRecord
from bubblegames.table._update import phrased

_WIDTH: Final = 100
# The table is shown at the deal, at the end, and this many times less one in between.
_CHAPTERS: Final = 3
# Most of a game of Bubble King is looking at cards and putting them back, which a commentator passes over.
_UNREMARKABLE: Final = ("king.picked", "king.returned")


class _Move(NamedTuple):
    given: Any
    before: object
    sentences: list[str]
    after: object


def demo(game: AnyGame, seed: int) -> Iterator[str]:
    """A commentary on a whole game between bots, with the table shown now and then."""
    record = arena.play(game, recommended(game, {}), "normal", seed=seed)
    told = [move for move in _told(record, None, _UNREMARKABLE) if move.sentences]
    yield from (printable(f" {game.spec.name}, seed {seed} ").center(_WIDTH, "="), "")
    yield from (game.spec.text(game.view(record.at(0).state, None)), "")
    size = max(-(-len(told) // _CHAPTERS), 1)
    for start in range(0, len(told), size):
        chapter = told[start : start + size]
        for _, turn in groupby(chapter, key=lambda move: getattr(move.given, "player", None)):
            sentences = " ".join(sentence for move in turn for sentence in move.sentences)
            yield textwrap.fill(sentences, _WIDTH, subsequent_indent="  ")
        yield from ("", game.spec.text(chapter[-1].after), "")
    yield _verdict(game, record.result)


def moves(record: AnyRecord, outcome: Outcome | None, viewer: int | None) -> Iterator[str]:
    """The deal, each action with what came of it, and the end, as that viewer saw them."""
    game, number = record.game, 0
    yield from (game.spec.text(game.view(record.at(0).state, viewer)), "")
    for given, before, sentences, _ in _told(record, viewer):
        if not isinstance(given, Tick):
            number += 1
            # Another player's command could name a card that this viewer never saw.
            typed = f": {game.spec.command(before, given)}" if given.player == viewer else ""
            yield printable(f"{number}. {name_of(given.player, (), game.spec.seat_word)}{typed}")
        yield from (f"    {sentence}" for sentence in sentences)
    yield from ("", game.spec.text(game.view(record.state, viewer)), "", _verdict(game, outcome))


def _told(record: AnyRecord, viewer: int | None, skipped: tuple[str, ...] = ()) -> Iterator[_Move]:
    game, view = record.game, record.game.view(record.at(0).state, viewer)
    for given, (state, events) in record.steps():
        phrases = phrased(game, view, game.redact(events, viewer), ())
        # An action that is all bookkeeping, such as a rival's look at a card, is still a move to tell.
        told = [each for each in phrases if not each.bookkeeping] or (() if type(given) is Tick else phrases)
        sentences = [printable(each.text) for each in told if each.key not in skipped]
        before, view = view, game.view(state, viewer)
        yield _Move(given, before, sentences, view)


def _verdict(game: AnyGame, outcome: Outcome | None) -> str:
    return printable(ending(outcome, game.spec.seat_word).replace("_", " "))


def ending(outcome: Outcome | None, seat_word: str = "player") -> str:
    """The outcome, with its reason as a scenario would expect it."""
    if outcome is None:
        return "The game is not over."
    winners = ", ".join(name_of(seat, (), seat_word) for seat in outcome.winners) or "nobody"
    return f"Won by {winners} ({outcome.reason}). Scores: {', '.join(map(str, outcome.scores))}."
