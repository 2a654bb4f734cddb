"""A table's position, and each thing that changes it."""

from typing import Any, Final, NamedTuple, assert_never

import attrs

from bubblegames._core.chain import Chain
from bubblegames._core.checks.faults import Faults, require_player
from bubblegames._core.contract import POLL_MS, Outcome, Tick
from bubblegames._core.drafts import Draftable, DraftOf
from bubblegames._core.errors import GAME_OVER, NO_SUCH_PLAYER, IllegalAction, Refusal
from bubblegames._core.limits import DAY_MS
from bubblegames._core.rng import Rng
from bubblegames._core.seating import AnyBot, Log, Seated
from bubblegames._core.values import replaced
from bubblegames.record import AnyRecord
from bubblegames.table import _seats as seating
from bubblegames.table._journal import Entry, Handover, Move, Renaming, Resignation, Seating, Undo
from bubblegames.table._seats import Seat
from bubblegames.table._time import next_look, waited

_PAUSES_KEPT: Final = 64


class Change(NamedTuple):
    """An entry of the journal, or with none the deal, and the table around it."""

    entry: Entry | None
    time_ms: int
    # What time alone did since the change before, and the game that this left.
    waiting_events: tuple[Any, ...]
    before: AnyRecord
    events: tuple[Any, ...]
    after: AnyRecord
    seats: tuple[Seat, ...]
    # For an undo: the changes up to the move that it took back.
    undone: "Chain[Change] | None" = None


class Asked(NamedTuple):
    """A moment at which a bot moved."""

    state: object
    log: Log
    heard: int
    actions: int


class Memory(NamedTuple):
    """The bot that plays for a seat, once it is needed, and the stored moves that it has yet to be shown."""

    bot: AnyBot | None = None
    heard: int = 0
    missed: Chain[Asked] = Chain()


class Undoable(NamedTuple):
    """A person's move, as the changes up to it, and the table just before."""

    changes: Chain[Change]
    before: "Now"


@attrs.define(eq=False, repr=False)
class Position(Draftable):
    record: AnyRecord
    changes: Chain[Change]
    seats: tuple[Seat, ...]
    idle_ms: int | None
    # By seat: its bot's memory; since when the game has waited for it; the number of its last move or undo.
    memories: tuple[Memory, ...]
    waiting_since: tuple[int | None, ...]
    acted: tuple[int, ...]
    # The events up to the last change, and the actions, without those that were undone.
    log: Log = attrs.Factory(Log)
    actions: int = 0
    time_ms: int = 0
    last_action_ms: int = 0
    # The game at the ends of the latest waits, from which a recent cursor is quickly found.
    pauses: tuple[tuple[int, AnyRecord], ...] = ()
    # What time did since the last change, if one wait spanned all of it.
    waiting_events: tuple[Any, ...] | None = ()
    undoable: Undoable | None = None
    outcome: Outcome | None = None

    def events_since_change(self) -> tuple[Any, ...]:
        """They are told as of one wait, however it was cut."""
        last = self.changes.last
        known = self.waiting_events
        return waited(last.after, self.time_ms - last.time_ms).events if known is None else known

    def check_person(self, seat: object) -> Refusal | None:
        if type(seat) is not int or not 0 <= seat < len(self.seats):
            return NO_SUCH_PLAYER
        if self.seats[seat].resigned:
            return seating.RESIGNED
        return seating.BOT_SEAT if self.seats[seat].given_to else None

    def check_action(self, seat: int, action: object) -> Refusal | None:
        """What the table has against a person's action, before the game is asked."""
        if refusal := GAME_OVER if self.outcome else self.check_person(seat):
            return refusal
        if isinstance(action, Tick):
            return seating.NOT_AN_ACTION
        player = getattr(action, "player", seat)
        return seating.NOT_YOUR_SEAT if type(player) is int and player != seat else None

    def check_undo(self, seat: int) -> Refusal | None:
        spec = self.record.game.spec
        if spec.real_time(self.record.config):
            return seating.UNDO_IN_REAL_TIME
        if refusal := GAME_OVER if self.outcome and not self.record.result else self.check_person(seat):
            return refusal
        move = self.undoable and self.undoable.changes.last.entry
        if not isinstance(move, Move) or move.action.player != seat:
            return seating.NOTHING_TO_UNDO
        news = self.events_since_change()
        return seating.NOTHING_TO_UNDO if news and spec.reveals(news) else None

    def awaited(self) -> tuple[int, ...]:
        game = self.record.game
        return (game.spec.awaited or game.to_act)(self.record.state)

    def bots_due(self) -> dict[int, int]:
        """When a bot will move for each seat, if nothing comes between."""
        last, due = self.changes.last.entry, {}
        for number, (seat, since) in enumerate(zip(self.seats, self.waiting_since, strict=True)):
            # With no pace, a stand-in would play every turn before the person could come back.
            same_turn = type(last) is Move and last.action.player == number and len(self.seats) > 1
            is_paced = seat.bot or (seat.idle and (seat.pace_ms or same_turn))
            patience = seat.pace_ms if is_paced else self.idle_ms
            if since is not None and patience is not None:
                due[number] = since + patience
        return due

    def is_behind(self) -> bool:
        """Whether time has changed whom the game waits for, since the last change."""
        waiting = {seat for seat, since in enumerate(self.waiting_since) if since is not None}
        return self.record.state is not self.changes.last.after.state and waiting != set(self.awaited())

    def look_due(self) -> int | None:
        """When the table must next look whom the game waits for. It matters only where a bot may move."""
        if self.idle_ms is None and not any(seat.bot for seat in self.seats):
            return None
        clock = 1 if self.is_behind() else self.record.game.spec.due_ms(self.record.state)
        if clock is None:
            return None
        # A game that cannot say when something is due asks to be looked at soon.
        earliest, last_ms = self.time_ms + (clock if clock > POLL_MS else 1), self.changes.last.time_ms
        return last_ms + next_look(earliest - last_ms)


@attrs.frozen(eq=False, repr=False)
class Now(Position):
    """All that a table holds."""


def dealt(record: AnyRecord, seats: tuple[Seat, ...], idle_ms: int | None) -> Now:
    deal, count = Chain(None, Change(None, 0, (), record, (), record, seats)), len(seats)
    table = Draft(Now(record, deal, seats, idle_ms, (Memory(),) * count, (None,) * count, (0,) * count))
    table.watch()
    table.outcome = record.result
    return table.sealed()


class Draft(DraftOf[Now], Position):
    __slots__ = ()

    def wait(self, until_ms: int) -> None:
        """Run the clock, and let each bot move at its own moment."""
        while not self.outcome:
            due, quiet_ms = self.bots_due(), self.time_ms - self.changes.last.time_ms
            ready = [seat for seat, time_ms in due.items() if time_ms <= self.time_ms]
            look = self.look_due()
            if look and (ready or next_look(quiet_ms) == quiet_ms) and self.is_behind():
                self.enter(Handover(self.time_ms))
            elif ready:
                # Lots decide between bots that are due together, so that no seat is favoured.
                lots = Rng(self.record.seed, "table lots", self.actions)
                self._let_bot_move(lots.choice(ready)[0] if ready[1:] else ready[0])
            elif self.time_ms < until_ms:
                self.run_clock(min(until_ms, look or until_ms, *due.values()))
            else:
                break
        self.pauses = (*self.pauses[-_PAUSES_KEPT:], (self.time_ms, self.record))

    def run_clock(self, until_ms: int) -> None:
        """Let time pass with no bot moving. It stops where the game ends."""
        self.record, ms, events = waited(
            self.record, until_ms - self.time_ms, self.time_ms - self.last_action_ms
        )
        is_whole = self.time_ms == self.changes.last.time_ms and until_ms - self.last_action_ms <= DAY_MS
        self.waiting_events = events if is_whole else None
        self.time_ms += ms
        if self.record.result:
            self.outcome = seating.outcome_of(self.record, self.seats)

    def enter(self, entry: Entry, bot: AnyBot | None = None) -> None:
        """Do what the entry says, and add it to the journal. `bot` is one that sits down, or that just moved.

        Raises `IllegalAction` or `InvalidInput` for what cannot have happened.
        """
        before, waiting_events, events, undone = self.record, self.events_since_change(), (), None
        if waiting_events:
            self._hear(waiting_events)
        earlier = None
        match entry:
            case Move():
                if entry.by == "person" and not before.game.spec.real_time(before.config):
                    earlier = Draft(self).sealed()  # type: ignore[arg-type]
                events = self._move(entry, bot)
            case Undo():
                undone, events = self._undo(entry)
            case Seating() | Renaming() | Resignation():
                self._reseat(entry, bot)
            case Handover():
                pass
            case _:
                assert_never(entry)
        change = Change(entry, self.time_ms, waiting_events, before, events, self.record, self.seats, undone)
        self.changes, self.pauses, self.waiting_events = Chain(self.changes, change), (), ()
        if earlier:
            self.undoable = Undoable(self.changes, earlier)
        if type(entry) is Move or events:
            self._hear(events)
        self.watch()
        if self.record.result or type(entry) is not Move:
            self.outcome = seating.outcome_of(self.record, self.seats)

    def watch(self) -> None:
        """Start the wait of each seat that the game now waits for, and end that of the others."""
        awaited, now = self.awaited(), self.time_ms
        self.waiting_since = tuple(
            [
                None if seat not in awaited else now if since is None else since
                for seat, since in enumerate(self.waiting_since)
            ]
        )

    def _hear(self, events: tuple[Any, ...]) -> None:
        self.log = Log(self.log, events)
        if self.undoable and self.record.game.spec.reveals(events):
            self.undoable = None

    def _move(self, move: Move[Any], bot: AnyBot | None) -> Any:
        by_person, before = move.by == "person", self.record
        if self.outcome:
            raise IllegalAction(GAME_OVER)
        self.record = before.play(move.action)
        number = move.action.player
        seat = self.seats[number]
        if by_person and (refusal := self.check_person(number)):
            raise IllegalAction(refusal)
        idle = not by_person and not seat.bot
        if idle != seat.idle or by_person > seat.person_has_played:
            self._change_seat(number, idle=idle, person_has_played=by_person or seat.person_has_played)
        if not by_person:
            known, heard, missed = self.memories[number]
            if bot is None and move.by == "learning_bot":
                missed = Chain(missed, Asked(before.state, self.log, heard, self.actions))
            memory = Memory(known, self.log.length, missed) if bot is None else Memory(bot, self.log.length)
            self.memories = replaced(self.memories, number, memory)
        self.actions, self.last_action_ms = self.actions + 1, self.time_ms
        self.waiting_since = replaced(self.waiting_since, number, None)
        self.acted = replaced(self.acted, number, self.changes.length + 1)
        return self.record.events

    def _let_bot_move(self, number: int) -> None:
        seat, (bot, heard, missed) = self.seats[number], self.memories[number]
        if bot is None:
            spec, config = self.record.game.spec, self.record.config
            bot = spec.skilled_bot(config, seat.bot or "normal") if seat.custom is None else seat.custom
        for moment in missed.since():
            _, bot = self._ask(bot, number, moment)
        log = Log(self.log, news) if (news := self.events_since_change()) else self.log
        self.waiting_events = news
        action, after = self._ask(bot, number, Asked(self.record.state, log, heard, self.actions))
        unchanged = after is bot or after == bot
        self.enter(Move(self.time_ms, action, "bot" if unchanged else "learning_bot"), after)

    def _ask(self, bot: AnyBot, seat: int, at: Asked) -> tuple[Any, AnyBot]:
        # An `Rng`'s draws do not betray its seed, so a bot's seeds say nothing of the deal.
        seed = Rng(self.record.seed, "table bots", at.actions).below(2**64)[0]
        action, seated = Seated(bot, at.heard).move(self.record.game, at.state, seat, at.log, seed)
        return action, seated.bot

    def _undo(self, undo: Undo) -> tuple[Chain[Change], Any]:
        self.waiting_events = ()  # `enter` has heard them.
        if refusal := self.check_undo(undo.seat):
            raise IllegalAction(refusal)
        assert self.undoable
        move, then = self.undoable
        self.record, _, events = waited(
            then.record, self.time_ms - then.time_ms, then.time_ms - then.last_action_ms
        )
        self.log, self.actions, self.last_action_ms = then.log, then.actions, then.last_action_ms
        self.undoable = then.undoable
        self.memories = tuple(
            memory if seat.given_at == earlier.given_at else Memory()
            for memory, seat, earlier in zip(then.memories, self.seats, then.seats, strict=True)
        )
        # An undone move earns no time.
        self.waiting_since = replaced(self.waiting_since, undo.seat, then.waiting_since[undo.seat])
        if undo.fresh_time:
            self.waiting_since = (None,) * len(self.seats)
        self.acted = replaced(self.acted, undo.seat, self.changes.length + 1)
        self._change_seat(undo.seat, idle=False)
        return move, events

    def _reseat(self, entry: Seating | Renaming | Resignation, custom: AnyBot | None) -> None:
        number = require_player(entry.seat, len(self.seats))
        if isinstance(entry, Renaming):
            faults = Faults()
            name = seating.as_name("name", entry.name, number, self.record.game.spec.seat_word, faults)
            faults.raise_any()
            self._change_seat(number, name=name)
            return
        if isinstance(entry, Resignation):
            if self.outcome:
                raise IllegalAction(GAME_OVER)
            self._change_seat(number, resigned=True, idle=False)
        else:
            if entry.bot is None and self.seats[number].resigned:
                raise IllegalAction(seating.RESIGNED)
            self._change_seat(
                number, given_to=entry.bot, custom=custom, given_at=self.changes.length + 1, idle=False
            )
            self.memories = replaced(self.memories, number, Memory())
        self.waiting_since = replaced(self.waiting_since, number, None)

    def _change_seat(self, number: int, **changes: Any) -> None:
        self.seats = replaced(self.seats, number, self.seats[number]._replace(**changes))
