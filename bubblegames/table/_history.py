"""The game after each action, and what time alone makes of it.

Time is always played in one piece from the last action, so nothing depends on how a wait was cut up.
"""

import re
from typing import Any, Final

from attrs import frozen

from bubblegames._core.contract import Tick
from bubblegames._core.errors import invalid
from bubblegames._core.limits import DAY_MS
from bubblegames._core.seating import Log
from bubblegames._core.text.quoting import shown
from bubblegames.record import AnyRecord

OLDEST_CURSOR: Final = 1_000
LAST_DAY_OF_A_CLOCK: Final = 3_650
_CURSOR: Final = re.compile(r"([0-9]{1,16})\.([0-9]{1,16})\.([0-9]{1,16})")


@frozen(eq=False, repr=False)
class Moment:
    """The game at `time_ms`, after `actions` actions."""

    record: AnyRecord
    log: Log
    time_ms: int = 0
    actions: int = 0
    # How many undos came before the last action, which tells it from one that took its place.
    undos: int = 0
    # The moment of the last action, or of the deal. None if this is that moment.
    _start: "Moment | None" = None
    # For the moment of an action: the one just before it.
    before: "Moment | None" = None

    @property
    def start(self) -> "Moment":
        return self._start or self

    @property
    def cursor(self) -> str:
        return f"{self.undos}.{self.actions}.{self.time_ms}"

    def at(self, time_ms: int) -> "Moment":
        """The game at another time, with no further action."""
        start = self.start
        record = _ticked(start.record, start.time_ms, time_ms)
        events = () if record is start.record else record.events
        return Moment(record, Log(start.log, events), time_ms, self.actions, self.undos, start)

    def after(self, action: object, undos: int) -> "Moment":
        record = self.record.play(action)
        return Moment(
            record, Log(self.log, record.events), self.time_ms, self.actions + 1, undos, before=self
        )

    def since(self, cursor: str) -> tuple[Any, tuple[Any, ...]] | None:
        """The state at the cursor and the events after it, or None if it is too old or was undone."""
        if not isinstance(cursor, str) or not (parts := _CURSOR.fullmatch(cursor)):
            raise invalid("since", f"expected the cursor of an earlier update, not {shown(cursor)}")
        undos, actions, time_ms = map(int, parts.groups())
        if not 0 <= self.actions - actions <= OLDEST_CURSOR:
            return None
        last = self
        while last.actions > actions and last.start.before:
            last = last.start.before
        if last.undos != undos or not last.start.time_ms <= time_ms <= last.time_ms:
            return None
        if time_ms == last.start.time_ms:
            return last.start.record.state, self.log.events_since(last.start.log.length)
        seen = (last if time_ms == last.time_ms else last.at(time_ms)).record
        rest = _ticked(seen, time_ms, last.time_ms)
        return seen.state, (() if rest is seen else rest.events) + self.log.events_since(last.log.length)


def _ticked(record: AnyRecord, from_ms: int, to_ms: int) -> AnyRecord:
    """The record at a later time. Time that does nothing is left out, but for a day of it in real time."""
    game, state, ms = record.game, record.state, to_ms - from_ms
    ticks: list[Tick] = []
    keeps_time = game.spec.real_time(record.config)
    while ms > DAY_MS and game.to_act(state):
        before, state = state, game.step(state, Tick(DAY_MS)).state
        if state == before:
            break
        if (
            to_ms - ms >= LAST_DAY_OF_A_CLOCK * DAY_MS
        ):  # Each day is an input, so the cost must end somewhere.
            raise invalid("ms", f"a game whose clock never stops lasts at most {LAST_DAY_OF_A_CLOCK:,} days")
        ticks.append(Tick(DAY_MS))
        ms -= DAY_MS
    if not ms or not game.to_act(state):
        return record.play(*ticks) if ticks else record
    later = record.play(*ticks, Tick(min(ms, DAY_MS)))
    return later if keeps_time or later.state != record.state else record
