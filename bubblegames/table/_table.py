"""The table itself."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from typing import Any, Generic, NamedTuple, Self, TypeAlias

from attrs import evolve, frozen

from bubblegames._core.chain import Chain
from bubblegames._core.checks.faults import Faults, require_between, require_player
from bubblegames._core.contract import (
    ActionT,
    Bot,
    ConfigT,
    EventT,
    Game,
    Outcome,
    SetupT,
    StateT,
    Tick,
    ViewT,
)
from bubblegames._core.errors import IllegalAction, Refusal
from bubblegames._core.limits import DAY_MS, MAX_NUMBER
from bubblegames._core.refusals import GAME_OVER, NO_SUCH_PLAYER
from bubblegames._core.rng import Rng
from bubblegames._core.seating import Log, Seated, as_bot, as_paces
from bubblegames._core.text.names import tidy
from bubblegames._core.text.phrases import name_of
from bubblegames._core.text.quoting import printable, shown
from bubblegames._core.values import as_int, as_tuple, replaced
from bubblegames.record import Record, new_record
from bubblegames.table import _seats as seating
from bubblegames.table._history import Moment
from bubblegames.table._journal import Entry, Move, Mover, Resignation, Seating, Undo, saved_type
from bubblegames.table._seats import Seat
from bubblegames.table._update import Player, Update, phrased


class _Undoable(NamedTuple):
    """A person's action, and what to go back to."""

    seat: int
    moment: Moment
    seats: tuple[Seat, ...]
    earlier: "_Undoable | None"


@frozen(eq=False, repr=False, getstate_setstate=False)
class Table(Generic[ConfigT, SetupT, StateT, ViewT, ActionT, EventT]):
    """A game and those who play it. Make one with `new_table` or `load_table`, and save it with `dumps`.

    It holds every secret of the game: send players an `update`, and never the table or its record.
    """

    _now: Moment
    _seats: tuple[Seat, ...]
    _idle_ms: int | None
    _journal: Chain[Entry] = Chain()  # noqa: RUF009  It is immutable.
    _undos: int = 0
    _undoable: _Undoable | None = None

    @property
    def record(self) -> Record[ConfigT, SetupT, StateT, ViewT, ActionT, EventT]:
        """The game so far, without what was undone."""
        return self._now.record

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, resignations counted, or None while it goes on."""
        record, resigned = self.record, {seat for seat, each in enumerate(self._seats) if each.resigned}
        if not resigned:
            return record.result
        if record.result:
            return seating.without_resigned(record.result, resigned)
        return seating.ended_by_resigning(record.game, record.config, record.state, resigned)

    @property
    def due_ms(self) -> int | None:
        """How long the owner may sleep before something happens by itself, or None if nothing will."""
        if self.outcome:
            return None
        waits = [max(moment - self._now.time_ms, 0) for moment in self._bots_due().values()]
        clock = self.record.game.spec.due_ms(self.record.state)
        return min(waits if clock is None else [*waits, clock], default=None)

    def check(self, seat: int, action: ActionT) -> Refusal | None:
        """Why `submit` would refuse the action from that seat, or None."""
        if self.outcome:
            return GAME_OVER
        if refusal := self._check_person(seat := as_int(seat)):
            return refusal
        if isinstance(action, Tick):
            return seating.NOT_AN_ACTION
        if getattr(action, "player", seat) != seat:
            return seating.NOT_YOUR_SEAT
        return self.record.game.check(self.record.state, action)

    def submit(self, seat: int, action: ActionT) -> Self:
        """The table after a person's action. Raises `IllegalAction` exactly when `check` refuses."""
        if refusal := self.check(seat, action):
            raise IllegalAction(refusal)
        return self._moved(action, None, "person")

    def wait(self, ms: int) -> Self:
        """The table `ms` later: the clock has run, and each bot has moved at its own moment."""
        end = self._now.time_ms + require_between("ms", ms, 0, MAX_NUMBER - self._now.time_ms)
        table = self
        while not table.outcome:
            due, time_ms = table._bots_due(), table._now.time_ms
            if ready := [seat for seat, moment in due.items() if moment <= time_ms]:
                # Lots decide between bots that are due together, so that no seat is favoured.
                table = table._moved(*table._ask(table._rng("table lots").choice(ready)[0]))
            elif time_ms < end:
                table = table._towards(min([end, *due.values()]))
            else:
                break
        return table

    def update(self, viewer: int | None, *, since: str | None = None) -> Update[ViewT, ActionT, EventT]:
        """What that seat, or a spectator (None), may know, and what happened after the cursor `since`."""
        viewer = None if viewer is None else require_player(viewer, len(self._seats))
        game, state, outcome = self.record.game, self.record.state, self.outcome
        events = phrases = None
        if since is not None and (news := self._now.since(since)):
            then, events = news[0], tuple(game.redact(news[1], viewer))
            names = [seat.name for seat in self._seats]
            phrases = phrased(game, game.view(then, viewer), events, names) if events else ()
        may_act = viewer is not None and not outcome and not self._check_person(viewer)
        return Update(
            view=game.view(state, viewer),
            legal=tuple(game.legal_actions(state, viewer)) if viewer is not None and may_act else (),
            outcome=outcome,
            can_undo=viewer is not None and self.can_undo(viewer),
            seats=tuple([Player(seat.name, seat.bot, seat.resigned, seat.idle) for seat in self._seats]),
            cursor=self._now.cursor,
            events=events,
            phrases=phrases,
        )

    def seat(self, seat: int, bot: Bot[ViewT, ActionT, EventT] | str | None) -> Self:
        """The table with a bot or a skill in that seat, knowing what the seat has seen. None gives it back.

        Raises `IllegalAction` for giving back a seat that has resigned.
        """
        seat = require_player(seat, len(self._seats))
        if bot is None and self._seats[seat].resigned:
            raise IllegalAction(seating.RESIGNED)
        chosen = None if bot is None else as_bot(f"bots[{seat}]", bot)
        if chosen is None or isinstance(chosen, str):
            return self._reseated(Seating(self._now.time_ms, seat, chosen), None)
        return self._reseated(Seating(self._now.time_ms, seat, "custom"), chosen)

    def resign(self, seat: int) -> Self:
        """The table in which that seat cannot win. Unless that ends the game, a bot plays the seat out.

        Raises `IllegalAction` if the game is over.
        """
        seat = require_player(seat, len(self._seats))
        if self.outcome:
            raise IllegalAction(GAME_OVER)
        if self._seats[seat].resigned:
            return self
        resigned = evolve(self._seats[seat], resigned=True, idle=False, waiting_since=None)
        return self._noting(Resignation(self._now.time_ms, seat), seats=replaced(self._seats, seat, resigned))

    def can_undo(self, seat: int) -> bool:
        """Whether `undo` would be accepted."""
        return self._check_undo(require_player(seat, len(self._seats))) is None

    def undo(self, seat: int) -> Self:
        """The table without that seat's last action and the bots' moves since, which they also forget.

        Raises `IllegalAction` if one of these showed a secret, if another person has acted since, and in
        real time.
        """
        if refusal := self._check_undo(seat := require_player(seat, len(self._seats))):
            raise IllegalAction(refusal)
        assert self._undoable
        _, moment, earlier_seats, earlier = self._undoable
        seats = [
            evolve(now, seated=then.seated if now.seating is then.seating else None, waiting_since=None)
            for now, then in zip(self._seats, earlier_seats, strict=True)
        ]
        return self._noting(
            Undo(self._now.time_ms, seat),
            now=moment.at(self._now.time_ms),
            seats=replaced(tuple(seats), seat, evolve(seats[seat], idle=False)),
            undos=self._undos + 1,
            undoable=earlier,
        )

    def _check_person(self, seat: int) -> Refusal | None:
        if type(seat) is not int or not 0 <= seat < len(self._seats):
            return NO_SUCH_PLAYER
        if self._seats[seat].resigned:
            return seating.RESIGNED
        return seating.BOT_SEAT if self._seats[seat].bot else None

    def _check_undo(self, seat: int) -> Refusal | None:
        record, lately = self.record, self._now.log.last
        if record.game.spec.real_time(record.config):
            return seating.UNDO_IN_REAL_TIME
        if self.outcome and not record.result:
            return GAME_OVER
        if refusal := self._check_person(seat):
            return refusal
        if not self._undoable or self._undoable.seat != seat or (lately and record.game.spec.reveals(lately)):
            return seating.NOTHING_TO_UNDO
        return None

    def _bots_due(self) -> dict[int, int]:
        moments = {number: seat.due_at(self._idle_ms) for number, seat in enumerate(self._seats)}
        return {seat: moment for seat, moment in moments.items() if moment is not None}

    def _rng(self, purpose: str) -> Rng:
        """An `Rng`'s draws do not betray its seed, so a bot's seeds say nothing of the deal."""
        return Rng(self.record.seed, purpose, self._now.actions)

    def _ask(self, seat: int) -> tuple[ActionT, Seated, Mover]:
        game, seed = self.record.game, self._rng("table bots").below(2**64)[0]
        mover = self._seats[seat].mover(game, self.record.config)
        action, after = mover.move(game, self.record.state, seat, self._now.log, seed)
        return action, after, "bot" if after.bot == mover.bot else "learning_bot"

    def _moved(self, action: ActionT, bot: Seated | None, by: Mover) -> Self:
        """The table after an action. `bot` is the one that chose it, as it is afterwards."""
        game, before, number = self.record.game, self._now, action.player
        after, seat = before.after(action, self._undos), self._seats[number]
        seat = evolve(seat, seated=bot or seat.seated, idle=bool(bot) and not seat.bot, waiting_since=None)
        undoable = self._undoable if bot else _Undoable(number, before, self._seats, self._undoable)
        if game.spec.real_time(self.record.config) or game.spec.reveals(
            after.log.events_since(before.log.length - 1)
        ):
            undoable = None
        return self._noting(
            Move(before.time_ms, action, by),
            now=after.at(after.time_ms),
            seats=replaced(self._seats, number, seat),
            undoable=undoable,
        )

    def _reseated(self, entry: Seating, custom: Bot[Any, Any, Any] | None) -> Self:
        seat = self._seats[entry.seat]
        seat = evolve(seat, seating=entry, custom=custom, seated=None, idle=False, waiting_since=None)
        return self._noting(entry, seats=replaced(self._seats, entry.seat, seat))

    def _towards(self, time_ms: int) -> Self:
        """A step towards that time, which stops at the first millisecond that changes who can act."""
        game, now = self.record.game, self._now
        quiet_ms = now.time_ms - now.start.time_ms
        if quiet_ms < DAY_MS and (due := game.spec.due_ms(now.record.state)) is not None:
            # A turn may come and go by the clock. Looking ever less often keeps a long wait cheap.
            time_ms = min(time_ms, now.time_ms + max(due, quiet_ms // 100, 1))
        players, later = game.to_act(now.record.state), now.at(time_ms)
        if game.to_act(later.record.state) == players:
            return evolve(self, now=later)
        times = range(now.time_ms, time_ms + 1)
        first = bisect_left(times, True, key=lambda time: game.to_act(now.at(time).record.state) != players)
        return evolve(self, now=now.at(times[first]))._watching()

    def _noting(self, entry: Entry, **changes: Any) -> Self:
        return evolve(self, journal=Chain(self._journal, entry), **changes)._watching()

    def _watching(self) -> Self:
        """Start the wait of each seat that has become able to act, and end that of the others."""
        players, time_ms = self.record.game.to_act(self.record.state), self._now.time_ms
        seats = [seat.waiting(number in players, time_ms) for number, seat in enumerate(self._seats)]
        return evolve(self, seats=tuple(seats))

    def _value(self) -> tuple[object, dict[int, Bot[Any, Any, Any]]]:
        """What a save holds, and the bots that it cannot."""
        record, entries = self.record, tuple(self._journal.since())
        saved = saved_type(record.game.spec)(
            rules=record.rules,
            config=record.config,
            setup=record.setup,
            seed=record.seed,
            names=tuple(seat.name for seat in self._seats),
            pace_ms=tuple(seat.pace_ms for seat in self._seats),
            idle_ms=self._idle_ms,
            journal=entries,
            time_ms=self._now.time_ms,
        )
        return saved, {number: seat.custom for number, seat in enumerate(self._seats) if seat.custom}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Table) and self._value() == other._value()

    def __hash__(self) -> int:
        return hash((self.record, self._now.cursor))

    def __repr__(self) -> str:
        progress = f"{self._now.actions} actions in {self._now.time_ms} ms"
        return f"<Table of {self.record.game.spec.name}: {progress}, {self.outcome or 'not over'}>"


AnyTable: TypeAlias = Table[Any, Any, Any, Any, Any, Any]


def new_table(
    game: Game[ConfigT, SetupT, StateT, ViewT, ActionT, EventT],
    config: ConfigT,
    *,
    seed: int,
    setup: SetupT | None = None,
    bots: Mapping[int, Bot[ViewT, ActionT, EventT] | str] | None = None,
    names: Sequence[str] = (),
    pace_ms: int | Sequence[int] = 1000,
    idle_ms: int | None = None,
) -> Table[ConfigT, SetupT, StateT, ViewT, ActionT, EventT]:
    """Deal a game and seat its players. `bots` maps a seat to a skill or to any bot; people have the rest.

    A bot moves `pace_ms` after it could first act or last moved; that is one number, or one a seat. When a
    person could act and has not for `idle_ms`, a normal bot plays for them until they next submit.
    """
    record, faults = new_record(game, config, seed=seed, setup=setup), Faults()
    count, names = game.spec.players(config), as_tuple(names)
    paces = as_paces(pace_ms, count, faults)
    faults.types(names, tuple[str, ...], "names")
    if faults.sound("names"):
        if len(names) > count:
            faults.add("names", f"expected at most one for each of the {count} players, not {len(names)}")
        for number, name in enumerate(names):
            faults.name(f"names[{number}]", printable(name.strip()) or name_of(number, ()))
    if idle_ms is not None:
        faults.between("idle_ms", idle_ms := as_int(idle_ms), 1, MAX_NUMBER)
    if not isinstance(bots := {} if bots is None else bots, Mapping):
        faults.add("bots", f'expected seats with their bots, such as {{1: "easy"}}, not {shown(bots)}')
    faults.raise_any()
    seats = [
        Seat(name=printable(name_of(seat, [*map(tidy, names)], game.spec.seat_word)), pace_ms=pace)
        for seat, pace in enumerate(paces)
    ]
    table: AnyTable = Table(Moment(record, Log()).at(0), tuple(seats), idle_ms)._watching()
    for seat in sorted(require_between("bots", seat, 0, count - 1) for seat in bots):
        table = table.seat(seat, bots[seat])
    return table
