"""A table's position as a save or a row, and doing a journal again."""

import zlib
from collections.abc import Iterator, Mapping
from typing import Any

from bubblegames._core.checks.faults import require_between
from bubblegames._core.files.documents import to_data
from bubblegames._core.limits import MAX_NUMBER
from bubblegames._core.seating import AnyBot
from bubblegames.record import dealt_as
from bubblegames.table._journal import row_type, saved_type
from bubblegames.table._play import Draft, Now, Position, dealt


def row(now: Now, changes: int) -> Any:
    entries = tuple([change.entry for change in now.changes.since(changes)])
    return row_type(now.record.game.spec)(changes, entries, now.time_ms, digest(now))


def value(now: Now) -> tuple[Any, Mapping[int, AnyBot]]:
    """What a save holds, and the bots that it cannot."""
    seats, whole = now.changes.cut(0).last.seats, row(now, 0)
    saved = saved_type(now.record.game.spec)(
        *dealt_as(now.record),
        names=tuple(seat.name for seat in seats),
        bots=tuple(seat.given_to for seat in seats),
        pace_ms=tuple(seat.pace_ms for seat in seats),
        idle_ms=now.idle_ms,
        journal=whole.journal,
        time_ms=whole.time_ms,
        digest=whole.digest,
    )
    return saved, {number: seat.custom for number, seat in enumerate(now.seats) if seat.custom is not None}


def digest(now: Position) -> int | None:
    """Under house rules, whose code may change unannounced, a checksum of the numbers that a spectator sees.

    Words and zeros are left out, so that a new wording or a new option leaves it as it is.
    """
    game = now.record.game
    if not game.spec.house_rules:
        return None
    seen = to_data([game.view(now.record.state, None), now.record.result])
    return zlib.crc32(" ".join(sorted(_numbers("", seen))).encode())


def _numbers(path: str, data: object) -> Iterator[str]:
    if isinstance(data, dict | list):
        for key, part in data.items() if isinstance(data, dict) else enumerate(data):
            yield from _numbers(f"{path}.{key}", part)
    elif isinstance(data, int) and data:
        yield f"{path}={data:d}"


def catch_up(table: Draft, time_ms: int) -> None:
    """Run the clock to a stored time. No bot moves: its moves stand as they were written."""
    if time_ms > table.time_ms and not table.outcome:
        table.run_clock(time_ms)
    if time_ms != table.time_ms:
        require_between("time_ms", time_ms, table.time_ms, table.time_ms if table.outcome else MAX_NUMBER)


def positions(now: Now) -> Iterator[Now]:
    """The table at the deal, after each change, and now."""
    deal = now.changes.cut(0).last
    yield (then := dealt(deal.after, deal.seats, now.idle_ms))
    for change in now.changes.since():
        assert change.entry
        table = Draft(then)
        catch_up(table, change.time_ms)
        table.enter(change.entry)
        yield (then := table.sealed())
    if now.time_ms > then.time_ms:
        yield now
