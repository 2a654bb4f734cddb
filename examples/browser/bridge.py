"""The Python side of the page. `Bridge.answer` takes a request as JSON, and gives the reply as JSON."""

from typing import TypeAlias, assert_never

import attrs
from table import Table

import bubblegames
from bubblegames import dropper, fly, king
from bubblegames.record import new_record

# Enough for every level from its start, and a bound on the wait for a hint.
HINT_NODES = 150_000

KingTable: TypeAlias = Table[king.Config, king.Setup, king.State, king.View, king.Action, king.Event]
FlyTable: TypeAlias = Table[fly.Config, fly.Setup, fly.State, fly.View, fly.Action, fly.Event]
DropperTable: TypeAlias = Table[
    dropper.Config, dropper.Setup, dropper.State, dropper.View, dropper.Action, dropper.Event
]


@attrs.frozen
class StartKing:
    config: king.Config
    seed: int
    pace_ms: int


@attrs.frozen
class StartFly:
    config: fly.Config
    seed: int


@attrs.frozen
class StartVersus:
    config: dropper.Config
    seed: int
    pace_ms: int


@attrs.frozen
class StartLevel:
    index: int


@attrs.frozen
class Play:
    action: object


@attrs.frozen
class Wait:
    ms: int


@attrs.frozen
class Undo:
    pass


@attrs.frozen
class ListPieces:
    pass


@attrs.frozen
class ListAims:
    pass


@attrs.frozen
class Solve:
    pass


@attrs.frozen
class ReadProgress:
    """`saved` is what the browser has stored. With `count_game`, the level just played is added to it."""

    saved: str | None
    count_game: bool


Start: TypeAlias = StartKing | StartFly | StartVersus | StartLevel
Request: TypeAlias = Start | Play | Wait | Undo | ListPieces | ListAims | Solve | ReadProgress


@attrs.frozen
class Failure:
    """The reply to a request that the library finds invalid, such as teams of three."""

    message: str


@attrs.frozen
class Look:
    """How a piece is written on a board, and how it is drawn."""

    piece: dropper.Piece
    letter: str
    colour: str
    symbol: str


@attrs.frozen
class Aim:
    drop: dropper.Drop
    trace: dropper.Trace


@attrs.frozen
class Listing:
    name: str
    board: dropper.Board
    best_score: int | None
    is_next: bool


@attrs.frozen
class Campaign:
    """`saved` is the progress to store. `damage` says why the old one was unreadable, if it was."""

    levels: tuple[Listing, ...]
    title: str | None
    saved: str
    damage: str | None


class Bridge:
    """The one game that the page is showing."""

    _table: KingTable | FlyTable | DropperTable
    _tower: DropperTable

    def answer(self, message: str) -> str:
        try:
            reply = self._reply(bubblegames.loads(message, Request))
        except bubblegames.InvalidInput as error:
            reply = Failure(str(error))
        return bubblegames.dumps(reply)

    def _reply(self, request: Request) -> object:
        match request:
            case StartKing(config, seed, pace_ms):
                baristas = {seat: king.bot(config, forget=0.3) for seat in range(1, config.players)}
                self._table = Table(new_record(king, config, seed=seed), baristas, pace_ms)
            case StartFly(config, seed):
                self._table = Table(new_record(fly, config, seed=seed))
            case StartVersus(config, seed, pace_ms):
                pilots = {seat: dropper.bot(config) for seat in range(1, config.players)}
                self._table = self._tower = Table(new_record(dropper, config, seed=seed), pilots, pace_ms)
            case StartLevel(index):
                level = dropper.Config(mode="campaign", level=dropper.levels()[index])
                self._table = self._tower = Table(new_record(dropper, level, seed=0))
            case Play(action):
                return self._table.play(action)
            case Wait(ms):
                return self._table.wait(ms)
            case Undo():
                return self._table.undo()
            case ListPieces():
                return [Look(piece, piece.letter, piece.colour, piece.symbol) for piece in dropper.Piece]
            case ListAims():
                return _aims(self._tower.record.state)
            case Solve():
                return dropper.solve(self._tower.record.state, max_nodes=HINT_NODES)
            case ReadProgress(saved, count_game):
                return _campaign(saved, self._tower.record.state if count_game else None)
            case _:
                assert_never(request)
        return self._table.update()


def _aims(state: dropper.State) -> list[Aim]:
    """Where each legal drop would fly."""
    view = dropper.view(state, 0)
    tower = view.towers[view.tower]
    return [
        Aim(drop, dropper.trace(tower.board, tower.queue[0], drop.column, drop.slope))
        for drop in dropper.legal_actions(state, 0)
        if isinstance(drop, dropper.Drop)
    ]


def _campaign(saved: str | None, played: dropper.State | None) -> Campaign:
    progress, damage = dropper.Progress(), None
    try:
        if saved is not None:
            progress = bubblegames.loads(saved, dropper.Progress)
    except bubblegames.InvalidInput as error:
        damage = str(error)
    if played is not None:
        progress = progress.after(played)
    levels = dropper.levels()
    upcoming = progress.next_level(levels)
    listings = [Listing(one.name, one.board, progress.best_score(one), one == upcoming) for one in levels]
    return Campaign(tuple(listings), progress.title(levels), bubblegames.dumps(progress), damage)
