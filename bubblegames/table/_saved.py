"""Saving a table as its journal, and loading it by doing all that again."""

import copyreg
from collections.abc import Mapping
from functools import partial
from typing import Any, assert_never

from attrs import evolve

from bubblegames._core.checks.faults import require_between, require_player
from bubblegames._core.contract import ActionT, Bot, ConfigT, EventT, Game, SetupT, StateT, ViewT
from bubblegames._core.errors import IllegalAction, InvalidInput, invalid
from bubblegames._core.files.documents import from_source, to_data
from bubblegames._core.files.marks import written_as
from bubblegames._core.files.saves import diverged, load_save, needs_its_game
from bubblegames._core.handles import Handle
from bubblegames._core.limits import MAX_NUMBER
from bubblegames._core.refusals import GAME_OVER
from bubblegames._core.seating import AnyBot, Seated, as_bot
from bubblegames._core.skills import Random
from bubblegames._core.text.quoting import shown
from bubblegames.table._journal import Entry, Move, Resignation, Seating, Undo, saved_type
from bubblegames.table._table import AnyTable, Table, new_table


def load_table(
    game: Game[ConfigT, SetupT, StateT, ViewT, ActionT, EventT],
    data: str | bytes | dict[str, Any],
    *,
    bots: Mapping[int, Bot[ViewT, ActionT, EventT]] | None = None,
    source: str = "",
) -> Table[ConfigT, SetupT, StateT, ViewT, ActionT, EventT]:
    """Open what `dumps` or `to_data` made of a table. It plays on exactly as the original would.

    A bot that is not a skill is not saved: pass it again in `bots`, as it was first seated. It gets its
    memory back by being shown the game once more.
    """
    saved = load_save(saved_type(Handle(game).game.spec), data, source)
    with from_source(source):
        options = {name: getattr(saved, name) for name in ("seed", "setup", "names", "pace_ms", "idle_ms")}
        table: AnyTable = new_table(game, saved.config, **options)
        deal = table._now.start  # Its record keeps the revision under which it was dealt.
        table = evolve(table, now=evolve(deal, record=evolve(deal.record, rules=saved.rules)).at(0))
        custom = _custom_bots(saved.journal, {} if bots is None else bots)
        for index, entry in enumerate(saved.journal):
            try:
                table = _redone(_clocked(table, entry.time_ms), entry, custom.get(index))
            except (IllegalAction, InvalidInput) as error:
                raise diverged(f"journal[{index}]", error, saved.rules, game.spec) from None
        return _clocked(table, saved.time_ms)


def custom_seats(journal: tuple[Entry, ...]) -> dict[int, int]:
    """The seats whose bots are no skill, each with the place in the journal at which its bot sat down."""
    latest = {entry.seat: (index, entry.bot) for index, entry in enumerate(journal) if type(entry) is Seating}
    return {seat: index for seat, (index, kind) in sorted(latest.items()) if kind == "custom"}


def _custom_bots(journal: tuple[Entry, ...], bots: Mapping[int, AnyBot]) -> dict[int, AnyBot]:
    """The bots that still have their seats, by the place in the journal at which each sat down."""
    places = custom_seats(journal)
    if not isinstance(bots, Mapping) or bots.keys() != places.keys():
        wanted = (
            f"the bots of the seats {list(places)} again" if places else "none: every bot here is a skill"
        )
        raise invalid("bots", f"expected {wanted}, not {shown(bots)}")
    for seat, bot in bots.items():
        if isinstance(as_bot(f"bots[{seat}]", bot), str):
            raise invalid(f"bots[{seat}]", "expected the bot that had this seat; `seat` gives it to a skill")
    return {index: bots[seat] for seat, index in places.items()}


def _clocked(table: AnyTable, time_ms: int) -> AnyTable:
    require_between(
        "time_ms", time_ms, table._now.time_ms, table._now.time_ms if table.outcome else MAX_NUMBER
    )
    while table._now.time_ms < time_ms and not table.outcome:
        table = table._towards(time_ms)
    return table


def _redone(table: AnyTable, entry: Entry, custom: AnyBot | None) -> AnyTable:
    match entry:
        case Move(_, action, "person"):
            return table.submit(action.player, action)
        case Move(_, action, by):
            # The move stands as it was written, even if a later release's bot would choose another.
            seat, record = require_player(action.player, len(table._seats)), table.record
            if refusal := GAME_OVER if table.outcome else record.game.check(record.state, action):
                raise IllegalAction(refusal)
            bot = table._seats[seat].mover(record.game, record.config).bot
            learnt = table._ask(seat)[1] if by == "learning_bot" else Seated(bot, table._now.log.length)
            return table._moved(action, learnt, by)
        case Seating(_, seat, kind):
            # A bot that has since left its seat is never asked anything that matters.
            return table.seat(seat, (custom or Random()) if kind == "custom" else kind)
        case Resignation(_, seat):
            return table.resign(seat)
        case Undo(_, seat):
            return table.undo(seat)
        case _:
            assert_never(entry)


def _unpickled(handle: Handle, data: dict[str, Any], bots: dict[int, AnyBot]) -> AnyTable:
    return load_table(handle.game, data, bots=bots)


def _pickled(table: AnyTable) -> tuple[Any, ...]:
    saved, bots = table._value()
    return _unpickled, (Handle(table.record.game), to_data(saved), bots)


written_as(Table, Any, lambda table: table._value()[0], partial(needs_its_game, "table"))
copyreg.pickle(Table, _pickled)
