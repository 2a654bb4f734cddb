"""Opening a saved table, and pickling one as its save."""

import copyreg
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from attrs import evolve

from bubblegames._core.checks.faults import Faults
from bubblegames._core.contract import ActionT, AnyGame, Bot, ConfigT, EventT, Game, SetupT, StateT, ViewT
from bubblegames._core.errors import IllegalAction, InvalidInput, expected, invalid
from bubblegames._core.files.documents import from_source, loads, to_data
from bubblegames._core.files.marks import written_as
from bubblegames._core.files.saves import diverged, load_save, needs_its_game
from bubblegames._core.handles import Handle
from bubblegames._core.seating import AnyBot, as_bot
from bubblegames._core.skills import Random
from bubblegames.table import _replay as replay
from bubblegames.table._journal import Seating, row_type, saved_type
from bubblegames.table._play import Draft, dealt
from bubblegames.table._table import AnyTable, Table, new_table


def load_table(
    game: Game[ConfigT, SetupT, StateT, ViewT, ActionT, EventT],
    data: str | bytes | dict[str, Any],
    *,
    rows: Iterable[str | bytes] = (),
    bots: Mapping[int, Bot[ViewT, ActionT, EventT]] | None = None,
    source: str = "",
) -> Table[ConfigT, SetupT, StateT, ViewT, ActionT, EventT]:
    """Open what `dumps` or `to_data` made of a table, and then each later `Table.row` of it, in order.

    It plays on exactly as the original would, and no bot is asked for a move. A bot that is not a skill is
    not saved: pass it again in `bots`, as it was first seated. It is shown the game when it is next due.
    """
    spec = Handle(game).game.spec
    saved = load_save(saved_type(spec), data, source, spec)
    with from_source(source):
        saved = _with_rows(game, saved, rows)
        return _replayed(game, saved, _custom_bots(saved, {} if bots is None else bots))


def custom_seats(saved: Any) -> list[int]:
    """The seats whose bots are no skill."""
    later = {entry.seat: entry.bot for entry in saved.journal if type(entry) is Seating}
    kinds = dict(enumerate(saved.bots)) | later
    return sorted(seat for seat, kind in kinds.items() if kind == "custom")


def _with_rows(game: AnyGame, saved: Any, rows: Iterable[str | bytes]) -> Any:
    if isinstance(rows, str | bytes) or not isinstance(rows, Iterable):
        raise expected("rows", "a list of rows", rows)
    journal, last, faults = [*saved.journal], saved, Faults()
    for index, text in enumerate(rows):
        with faults.within(f"rows[{index}]"):
            earlier_ms, last = last.time_ms, loads(text, row_type(game.spec))
            if last.after != len(journal):
                raise invalid(
                    "", f"it follows change {last.after}, not {len(journal)}: a row is missing or repeated"
                )
            if last.time_ms < earlier_ms:
                raise invalid("", "it ends before the row above it: the rows are out of order")
            journal += last.journal
        faults.raise_any()
    return evolve(saved, journal=tuple(journal), time_ms=last.time_ms, digest=last.digest)


def _custom_bots(saved: Any, bots: Mapping[int, AnyBot]) -> Mapping[int, AnyBot]:
    seats = custom_seats(saved)
    if not isinstance(bots, Mapping) or bots.keys() != set(seats):
        wanted = f"the bots of the seats {seats} again" if seats else "none: every bot here is a skill"
        raise expected("bots", wanted, bots)
    for seat, bot in bots.items():
        if isinstance(as_bot(f"bots[{seat}]", bot), str):
            raise invalid(f"bots[{seat}]", "expected the bot that had this seat; `seat` gives it to a skill")
    return bots


def _replayed(game: AnyGame, saved: Any, custom: Mapping[int, AnyBot]) -> AnyTable:
    # A bot that has since left its seat is never asked anything, so any bot can stand for it.
    custom = defaultdict(Random, custom)
    options = {name: getattr(saved, name) for name in ("seed", "setup", "names", "pace_ms", "idle_ms")}
    seated = {n: custom[n] if kind == "custom" else kind for n, kind in enumerate(saved.bots) if kind}
    deal = new_table(game, saved.config, bots=seated, **options)._now
    table = Draft(dealt(evolve(deal.record, rules=saved.rules), deal.seats, deal.idle_ms))
    for index, entry in enumerate(saved.journal):
        bot = custom[entry.seat] if type(entry) is Seating and entry.bot == "custom" else None
        try:
            replay.catch_up(table, entry.time_ms)
            table.enter(entry, bot)
        except (IllegalAction, InvalidInput) as error:
            raise diverged(f"journal[{index}]", error, saved.rules, game.spec) from None
    replay.catch_up(table, saved.time_ms)
    if saved.digest is not None and saved.rules == game.spec.rules and saved.digest != replay.digest(table):
        raise invalid(
            "digest", "the moves now lead to another position: a house rule has changed since the save"
        )
    return Table(table.sealed())


def _unpickled(handle: Handle, data: dict[str, Any], bots: dict[int, AnyBot]) -> AnyTable:
    return load_table(handle.game, data, bots=bots)


def _pickled(table: AnyTable) -> tuple[Any, ...]:
    saved, bots = replay.value(table._now)
    return _unpickled, (Handle(table.record.game), to_data(saved), bots)


written_as(Table, Any, lambda table: replay.value(table._now)[0], partial(needs_its_game, "table"))
copyreg.pickle(Table, _pickled)
