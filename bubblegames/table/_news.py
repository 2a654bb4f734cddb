"""Cursors, and what a viewer is told of all that happened after one."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from types import MappingProxyType
from typing import Any, Final, NamedTuple

from attrs import evolve

from bubblegames._core.chain import Chain
from bubblegames._core.contract import Outcome
from bubblegames._core.errors import expected
from bubblegames._core.seating import view_of
from bubblegames._core.text.phrases import Phrase, worded
from bubblegames.record import AnyRecord
from bubblegames.table._journal import Move, Renaming, Resignation, Seating, Undo
from bubblegames.table._play import Change, Now
from bubblegames.table._seats import Seat, outcome_of
from bubblegames.table._time import waited
from bubblegames.table._update import Notice, phrased

SENTENCES: Final[Mapping[str, str]] = MappingProxyType(
    {
        "table.resigned": "{player} resigns.",
        "table.bot_seated": "A bot takes over for {player}.",
        "table.person_seated": "{player} takes the seat.",
        "table.idle": "{player} is away, so a bot plays for now.",
        "table.back": "{player} is back.",
        "table.renamed": "{before} is now called {player}.",
        "table.undone": "{player} takes back a move: {move}",
        "table.undone_unseen": "{player} takes back a move.",
        "table.nobody_wins": "Game over: nobody wins.",
        "table.one_wins": "Game over: {winners} wins.",
        "table.many_win": "Game over: {winners} win.",
    }
)
"""The English for each key of the table's own phrases. `winners` is names between commas."""

OLDEST_CURSOR: Final = 1_000
_CURSOR: Final = re.compile(r"[0-9]{1,16}(\.[0-9]{1,16})+")
_say = partial(worded, SENTENCES)


class Cursor(NamedTuple):
    """A place in a table's past: after so many changes, at that time."""

    changes: int
    time_ms: int

    def __str__(self) -> str:
        return f"{self.changes}.{self.time_ms}"


def read_cursor(path: str, text: str, now: Now) -> Cursor | None:
    """The cursor, or None if it is of no place that the table has been at."""
    if not isinstance(text, str) or len(text) > 100 or not _CURSOR.fullmatch(text):
        raise expected(path, "the cursor of an earlier update", text)
    numbers = [*map(int, text.split("."))]
    known = len(numbers) == 2 and numbers[0] <= now.changes.length and numbers[1] <= now.time_ms
    return Cursor(*numbers) if known else None


class _Told(NamedTuple):
    """A phrase, with its event if it has one, and the number of the change whose undoing takes it away."""

    phrase: Phrase
    event: Any = None
    change: int = 0


class News(NamedTuple):
    events: tuple[Any, ...] | None = None
    phrases: tuple[Phrase, ...] | None = None
    notices: tuple[Notice, ...] = ()


def news(now: Now, viewer: int | None, cursor: Cursor | None) -> News:
    if cursor is None or now.changes.length - cursor.changes > OLDEST_CURSOR:
        return News()
    later = now.changes.since(cursor.changes)
    last = now.changes.cut(cursor.changes).last
    end_ms = later[0].time_ms if later else now.time_ms
    if not last.time_ms <= cursor.time_ms <= end_ms:
        return News()
    seen = _record_at(last, cursor.time_ms, () if later else now.pauses)
    was_over = bool(outcome_of(seen, last.seats))
    # What time did up to the next change, if the cursor lies in the middle of that.
    rest = waited(seen, end_ms - cursor.time_ms).events if cursor.time_ms > last.time_ms else None
    told: list[_Told] = []
    redraw = False
    for number, change in enumerate(later, cursor.changes + 1):
        waiting = change.waiting_events if rest is None else rest
        told += _phrased(seen, waiting, viewer, last.seats, number - 1)
        if change.undone:
            redraw |= change.undone.length <= cursor.changes
            told, was_over = [each for each in told if each.change < change.undone.length], False
        told += map(_Told, _notices(last, change, viewer))
        start = change.undone.last.before if change.undone else change.before
        told += _phrased(start, change.events, viewer, change.seats, number)
        last, seen, rest = change, change.after, None
    tail = now.events_since_change() if rest is None else rest
    told += _phrased(seen, tail, viewer, now.seats, now.changes.length)
    if now.outcome and not was_over:
        if told and now.record.result and now.record.result.winners != now.outcome.winners:
            # The game's last event names those who would have won, had they not resigned.
            told[-1] = told[-1]._replace(phrase=evolve(told[-1].phrase, bookkeeping=True))
        told.append(_Told(result(now.outcome, now.seats)))
    if redraw:  # Events do not lead on from a view that was undone.
        return News(notices=tuple(Notice(0, each.phrase) for each in told))
    return _sorted(told)


def result(outcome: Outcome, seats: Sequence[Seat]) -> Phrase:
    winners = [seats[seat].name for seat in outcome.winners]
    if not winners:
        return _say("table.nobody_wins")
    return _say("table.many_win" if winners[1:] else "table.one_wins", winners=", ".join(winners))


def _record_at(change: Change, time_ms: int, pauses: Sequence[tuple[int, AnyRecord]]) -> AnyRecord:
    earlier = (pause for pause in reversed(pauses) if pause[0] <= time_ms)
    start_ms, record = next(earlier, (change.time_ms, change.after))
    return waited(record, time_ms - start_ms).record if time_ms > start_ms else record


def _phrased(
    before: AnyRecord, events: tuple[Any, ...], viewer: int | None, seats: Sequence[Seat], change: int
) -> list[_Told]:
    """Each event as the viewer may see it, in words, from the view just before it."""
    if not events:
        return []
    game, seen = before.game, before.game.redact(events, viewer)
    phrases = phrased(game, view_of(before.state, game, viewer), seen, [seat.name for seat in seats])
    return [_Told(phrase, event, change) for phrase, event in zip(phrases, seen, strict=True)]


def _notices(last: Change, change: Change, viewer: int | None) -> Iterator[Phrase]:
    """The table's own sentences for a change."""
    entry = change.entry
    if not isinstance(entry, Move | Undo | Seating | Renaming | Resignation):
        return
    seat = entry.action.player if isinstance(entry, Move) else entry.seat
    was, now = last.seats[seat], change.seats[seat]
    if isinstance(entry, Renaming):
        yield _say("table.renamed", before=was.name, player=now.name)
    elif isinstance(entry, Seating):
        yield _say("table.bot_seated" if entry.bot else "table.person_seated", player=now.name)
    elif isinstance(entry, Resignation):
        yield _say("table.resigned", player=now.name)
        if not was.bot and not outcome_of(change.after, change.seats):
            yield _say("table.bot_seated", player=now.name)
    elif was.idle != now.idle:
        yield _say("table.idle" if now.idle else "table.back", player=now.name)
    if change.undone:
        yield _taken_back(change.undone, viewer, now.name)


def _taken_back(changes: Chain[Change], viewer: int | None, player: str) -> Phrase:
    """The move is named as the viewer was told it, since the action itself may be a secret."""
    move = changes.last
    for told in _phrased(move.before, move.events, viewer, move.seats, 0):
        if not told.phrase.bookkeeping:
            return _say("table.undone", player=player, move=told.phrase.text)
    return _say("table.undone_unseen", player=player)


def _sorted(told: list[_Told]) -> News:
    events, phrases, notices = [], list[Phrase](), []
    for phrase, event, _ in told:
        if event is None:
            notices.append(Notice(len(phrases), phrase))
        else:
            events.append(event)
            phrases.append(phrase)
    return News(tuple(events), tuple(phrases), tuple(notices))
