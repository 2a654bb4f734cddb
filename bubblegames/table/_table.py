"""The table itself."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, Self, TypeAlias, cast

import attrs

from bubblegames._core.checks.faults import Faults, require_between, require_player, require_types
from bubblegames._core.contract import (
    ActionT,
    Bot,
    ConfigT,
    EventT,
    Game,
    Outcome,
    SetupT,
    StateT,
    ViewT,
    with_names,
)
from bubblegames._core.errors import IllegalAction, InvalidInput, Refusal, invalid
from bubblegames._core.files.documents import dumps
from bubblegames._core.limits import MAX_NUMBER
from bubblegames._core.seating import AnyBot, as_bot, as_paces, view_of
from bubblegames._core.text.commands import parse_command
from bubblegames._core.text.quoting import shown
from bubblegames._core.values import as_int, as_tuple
from bubblegames.record import Record, new_record
from bubblegames.table import _replay as replay
from bubblegames.table import _seats as seating
from bubblegames.table._journal import BotKind, Entry, Move, Renaming, Resignation, Seating, Undo
from bubblegames.table._news import Cursor, News, news, read_cursor, result
from bubblegames.table._play import Draft, Now, dealt
from bubblegames.table._seats import Seat
from bubblegames.table._update import Player, Update

if TYPE_CHECKING:
    from bubblegames import dropper, fly, king


@attrs.frozen(eq=False, repr=False, getstate_setstate=False)
class Table(Generic[ConfigT, SetupT, StateT, ViewT, ActionT, EventT]):
    """A game and those who play it. Make one with `new_table` or `load_table`, and save it with `dumps`.

    It holds every secret of the game: send players an `update`, and never the table or its record.
    """

    _now: Now

    @property
    def record(self) -> Record[ConfigT, SetupT, StateT, ViewT, ActionT, EventT]:
        """The game so far, without what was undone."""
        return self._now.record

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, resignations counted, or None while it goes on."""
        return self._now.outcome

    @property
    def cursor(self) -> str:
        """The table's place in the game, as in its updates. Every change moves it."""
        return str(Cursor(self._now.changes.length, self._now.time_ms))

    @property
    def due_ms(self) -> int | None:
        """How long the owner may sleep before something happens by itself, or None if nothing will."""
        now = self._now
        if now.outcome:
            return None
        times = [*now.bots_due().values(), now.look_due()]
        waits = [max(time_ms - now.time_ms, 0) for time_ms in times if time_ms is not None]
        clock = now.record.game.spec.due_ms(now.record.state)
        return min(waits if clock is None else [*waits, clock], default=None)

    def check(self, seat: int, action: ActionT, *, at: str | None = None) -> Refusal | None:
        """Why `submit` would refuse the action from that seat, or None.

        With a cursor as `at`, it is `stale` if the seat has acted or undone since.
        """
        refusal = self._stale(seat := as_int(seat), at) or self._now.check_action(seat, action)
        return refusal or self.record.game.check(self.record.state, action)

    def submit(self, seat: int, action: ActionT, *, at: str | None = None) -> Self:
        """The table after a person's action. Raises `IllegalAction` exactly when `check` refuses."""
        if refusal := self.check(seat, action, at=at):
            raise IllegalAction(refusal)
        return self._with(Move(self._now.time_ms, action, "person"))

    def parse(self, seat: int, text: str) -> ActionT:
        """The action that a typed command means.

        Raises `IllegalAction` for a command that is not allowed now, and `InvalidInput` for other text.
        """
        seat, record = require_player(seat, len(self._now.seats)), self.record
        if refusal := self._now.check_action(seat, None):
            raise IllegalAction(refusal)
        game, spec, state = record.game, record.game.spec, record.state

        def others() -> Iterator[ActionT]:
            with suppress(InvalidInput):  # A config may have too many to list.
                yield from spec.all_actions(record.config, seat) if spec.all_actions else ()

        view, legal = game.view(state, seat), game.legal_actions(state, seat)
        read = partial(parse_command, spec.command, view, legal, kinds=spec.action, config=record.config)
        return read(text, others=others(), check=partial(game.check, state))

    def wait(self, ms: int) -> Self:
        """The table `ms` later: the clock has run, and each bot has moved at its own moment."""
        table = Draft(self._now)
        table.wait(table.time_ms + require_between("ms", ms, 0, MAX_NUMBER - table.time_ms))
        return type(self)(table.sealed())

    def update(self, viewer: int | None, *, since: str | None = None) -> Update[ViewT, ActionT, EventT]:
        """What that seat, or a spectator (None), may know, and what happened after the cursor `since`."""
        now, viewer = self._now, self._viewer(viewer)
        game, state = now.record.game, now.record.state
        told = News() if since is None else news(now, viewer, read_cursor("since", since, now))
        may_act = viewer is not None and not now.outcome and not now.check_person(viewer)
        return Update(
            view=view_of(state, game, viewer),
            legal=tuple(game.legal_actions(state, viewer)) if viewer is not None and may_act else (),
            outcome=now.outcome,
            can_undo=viewer is not None and self.can_undo(viewer),
            seats=tuple([Player(seat.name, seat.bot, seat.resigned, seat.idle) for seat in now.seats]),
            cursor=self.cursor,
            events=told.events,
            phrases=told.phrases,
            notices=told.notices,
        )

    def history(self, viewer: int | None) -> tuple[Update[ViewT, ActionT, EventT], ...]:
        """That viewer's update at the deal and after each change, each told since the one before."""
        updates: list[Update[ViewT, ActionT, EventT]] = []
        for table in map(type(self), replay.positions(self._now)):
            updates.append(table.update(viewer, since=(updates[-1] if updates else table).cursor))
        return tuple(updates)

    def text(self, viewer: int | None, *, notes: bool = False) -> str:
        """The game's text for that viewer, with the seats' names and the table's outcome.

        With `notes`, also what that seat has seen and may remember.
        """
        now, game, view = self._now, self.record.game, self._view(viewer)
        lines = [with_names(game.spec.text, view, [seat.name for seat in now.seats])]
        if notes and game.spec.notes and not now.outcome:
            heard = game.redact(now.log.events_since(0) + now.events_since_change(), viewer)
            lines.append(game.spec.notes(self.record.config).after(heard).text(view))
        if now.outcome and now.outcome not in (self.record.result, getattr(view, "outcome", None)):
            lines.append(result(now.outcome, now.seats).text)
        return "\n".join(filter(None, lines))

    def svg(self, viewer: int | None) -> str:
        """The game's picture, likewise. Raises `InvalidInput` for a game that has none."""
        if (draw := self.record.game.spec.svg) is None:
            raise invalid("", "this game has no picture: its Spec needs an `svg`")
        return with_names(draw, self._view(viewer), [seat.name for seat in self._now.seats])

    def seat(self, seat: int, bot: Bot[ViewT, ActionT, EventT] | str | None) -> Self:
        """The table with a bot or a skill in that seat, knowing what the seat has seen. None gives it back.

        Raises `IllegalAction` for giving back a seat that has resigned.
        """
        seat = require_player(seat, len(self._now.seats))
        kind, custom = _kind_of(seat, bot)
        return self._with(Seating(self._now.time_ms, seat, kind), custom)

    def rename(self, seat: int, name: str) -> Self:
        """The table with that name for the seat, as for someone who joins later, if it has another."""
        require_types("name", name, str)
        renamed = self._with(Renaming(self._now.time_ms, require_player(seat, len(self._now.seats)), name))
        return self if renamed._now.seats == self._now.seats else renamed

    def resign(self, seat: int) -> Self:
        """The table in which that seat cannot win. Unless that ends the game, a bot plays the seat out.

        Raises `IllegalAction` if the game is over. Resigning again changes nothing.
        """
        seat = require_player(seat, len(self._now.seats))
        again = self._now.seats[seat].resigned and not self.outcome
        return self if again else self._with(Resignation(self._now.time_ms, seat))

    def can_undo(self, seat: int) -> bool:
        """Whether `undo` would be accepted."""
        return self._check_undo(require_player(seat, len(self._now.seats))) is None

    def undo(self, seat: int, *, at: str | None = None) -> Self:
        """The table without that seat's last action and the bots' moves since, which they also forget.

        Raises `IllegalAction` if one of these showed a secret, if another person has acted since, in real
        time, once a game between people is over, and if `at` is stale as in `check`.
        """
        seat = require_player(seat, len(self._now.seats))
        if refusal := self._stale(seat, at) or self._check_undo(seat):
            raise IllegalAction(refusal)
        return self._with(Undo(self._now.time_ms, seat))

    def row(self, since: str) -> str:
        """All that happened after that cursor, as one short line of JSON for `load_table`'s `rows`.

        It holds secrets, as a save does.
        """
        if (cursor := read_cursor("since", since, self._now)) is None:
            raise invalid("since", f"{shown(since)} is no cursor of this table")
        return dumps(replay.row(self._now, cursor.changes))

    def _with(self, entry: Entry, bot: AnyBot | None = None) -> Self:
        table = Draft(self._now)
        table.enter(entry, bot)
        return type(self)(table.sealed())

    def _viewer(self, viewer: int | None) -> int | None:
        return None if viewer is None else require_player(viewer, len(self._now.seats))

    def _view(self, viewer: int | None) -> ViewT:
        """The view to draw, whose `outcome`, if it has one, is the table's."""
        view: Any = self.record.game.view(self.record.state, self._viewer(viewer))
        has_outcome = attrs.has(type(view)) and "outcome" in attrs.fields_dict(type(view))
        overruled = has_outcome and self.outcome != self.record.result
        return cast("ViewT", attrs.evolve(view, outcome=self.outcome) if overruled else view)

    def _stale(self, seat: object, at: str | None) -> Refusal | None:
        if at is None or type(seat) is not int or not 0 <= seat < len(self._now.seats):
            return None
        cursor = read_cursor("at", at, self._now)
        return seating.STALE if cursor is None or self._now.acted[seat] > cursor.changes else None

    def _check_undo(self, seat: int) -> Refusal | None:
        if refusal := self._now.check_undo(seat):
            return refusal
        people = sum(each.person_has_played or not each.given_to for each in self._now.seats)
        return seating.OUTCOME_IS_FINAL if self.outcome and people > 1 else None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Table) and replay.value(self._now) == replay.value(other._now)

    def __hash__(self) -> int:
        return hash((self.record.seed, self.cursor))

    def __repr__(self) -> str:
        progress = f"{self._now.actions} actions in {self._now.time_ms} ms"
        return f"<Table of {self.record.game.spec.name}: {progress}, {self.outcome or 'not over'}>"


AnyTable: TypeAlias = Table[Any, Any, Any, Any, Any, Any]
KingTable: TypeAlias = Table[
    "king.Config", "king.Setup", "king.State", "king.View", "king.Action", "king.Event"
]
FlyTable: TypeAlias = Table["fly.Config", "fly.Setup", "fly.State", "fly.View", "fly.Action", "fly.Event"]
DropperTable: TypeAlias = Table[
    "dropper.Config", "dropper.Setup", "dropper.State", "dropper.View", "dropper.Action", "dropper.Event"
]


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

    A bot moves `pace_ms` after it could first act or last moved; that is one number, or one a seat, and
    may be 0 in a game with turns. When a person could act and has not for `idle_ms`, a normal bot plays for
    them until they next submit.
    """
    record, faults = new_record(game, config, seed=seed, setup=setup), Faults()
    count, names = game.spec.players(config), as_tuple(names)
    paces = as_paces(pace_ms, count, faults, least=0)
    if faults.sound("pace_ms") and 0 in paces and game.spec.real_time(config):
        faults.add(
            "pace_ms", "must be at least 1 in real time, or the bots would play the whole game at once"
        )
    faults.types(names, tuple[str, ...], "names")
    if faults.sound("names") and len(names) > count:
        faults.add("names", f"expected at most one for each of the {count} players, not {len(names)}")
    typed = (*(names if faults.sound("names") else ()), *[""] * count)
    names = [seating.as_name(f"names[{n}]", typed[n], n, game.spec.seat_word, faults) for n in range(count)]
    if idle_ms is not None:
        faults.between("idle_ms", idle_ms := as_int(idle_ms), 1, MAX_NUMBER)
    if not isinstance(bots := {} if bots is None else bots, Mapping):
        faults.add("bots", f'expected seats with their bots, such as {{1: "easy"}}, not {shown(bots)}')
    faults.raise_any()
    given = {require_between("bots", seat, 0, count - 1): bot for seat, bot in bots.items()}
    seats = tuple(Seat(names[n], paces[n], *_kind_of(n, given.get(n))) for n in range(count))
    return Table(dealt(record, seats, idle_ms))


def _kind_of(seat: int, given: object) -> tuple[BotKind | None, AnyBot | None]:
    """What a journal says of a bot, and the bot itself if that is not enough to make it again."""
    bot = None if given is None else as_bot(f"bots[{seat}]", given)
    return (bot, None) if bot is None or isinstance(bot, str) else ("custom", bot)
