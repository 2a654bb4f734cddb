"""What time alone makes of a game, and when a table looks whether it has given someone a turn."""

from bisect import bisect_left
from typing import Any, Final, NamedTuple

from bubblegames._core.contract import POLL_MS, Tick
from bubblegames._core.errors import invalid
from bubblegames._core.limits import DAY_MS
from bubblegames.record import AnyRecord, continued

LAST_DAY_OF_A_CLOCK: Final = 3_650
# After so many looks with nothing done, and again after each half as many, they come half as often.
_LOOKS: Final = 4_000


class Waited(NamedTuple):
    """The game after `ms`, which is less than was asked for if it ended, and what happened."""

    record: AnyRecord
    ms: int
    events: tuple[Any, ...]


def waited(record: AnyRecord, ms: int, quiet_ms: int = 0) -> Waited:
    """The game `ms` later, where `quiet_ms` have already passed since its last action.

    Ticks end on whole days, so that a record does not depend on how a wait was cut. Time that does nothing is
    left out, but for a day of it in real time.
    """
    game, passed = record.game, 0
    events: list[Any] = []
    while passed < ms and not record.result:
        day, into_day = divmod(quiet_ms + passed, DAY_MS)
        tick = Tick(min(ms - passed, DAY_MS - into_day))
        step = game.step(before := record.state, tick)
        if (day or not game.spec.real_time(record.config)) and (step.state is before or step.state == before):
            return Waited(record, ms, tuple(events))
        if (later := continued(record, [(tick, step)])).result:
            later = record.play(tick := Tick(_ends_after(record, tick.ms)))
        if day >= LAST_DAY_OF_A_CLOCK:  # Each day is an input, so the cost must end somewhere.
            raise invalid("ms", f"a game whose clock never stops lasts at most {LAST_DAY_OF_A_CLOCK:,} days")
        record, passed = later, passed + tick.ms
        events += later.events
    return Waited(record, passed, tuple(events))


def _ends_after(record: AnyRecord, at_most: int) -> int:
    return bisect_left(range(at_most), True, key=lambda ms: bool(record.play(Tick(ms)).result))


def next_look(quiet_ms: int) -> int:
    """The first look at or after so long with nothing done. No cut of a wait moves one."""
    gap = POLL_MS << (quiet_ms // (POLL_MS * _LOOKS)).bit_length()
    return -(-quiet_ms // gap) * gap
