"""The Python side of the page. `Bridge.answer` takes a request as JSON, and gives the reply as JSON."""

from typing import Any, Final, Literal, TypeAlias, assert_never

import attrs
from scenes import Scene, move, scene, undoer

import bubblegames
from bubblegames import Refusal, dropper, fly, king
from bubblegames.table import AnyTable, load_table, new_table

GameName: TypeAlias = Literal["king", "fly", "dropper"]
GAMES: Final[dict[GameName, Any]] = {"king": king, "fly": fly, "dropper": dropper}
TOO_LATE: Final = Refusal("changed", None, "Too late: the table has changed. Have another look.")
TOO_SOON: Final = Refusal("changing", None, "Too soon: the table was still changing. Try again.")
# A save grows with the game, so what bots and clocks do is saved only this often.
SAVE_EVERY_MS: Final = 1_000
DAILY_PAR: Final = 3


@attrs.frozen(kw_only=True)
class Start:
    """`options` are keywords of the game's `Config`. With a `skill`, bots take every seat but the first."""

    game: GameName
    options: dict[str, bool | int | str]
    recommended: bool
    seed: int
    names: tuple[str, ...]
    skill: str | None
    pace_ms: int


@attrs.frozen
class StartLevel:
    index: int


@attrs.frozen
class StartDaily:
    """`day` is a date, as in 20270131."""

    day: int


@attrs.frozen
class Resume:
    game: GameName
    saved: str


@attrs.frozen
class Play:
    """`words` are those of the move that the screen offered. None asks why it offered no such move."""

    action: object
    words: str | None


@attrs.frozen
class Wait:
    ms: int


@attrs.frozen
class Undo:
    pass


@attrs.frozen
class Hint:
    pass


@attrs.frozen
class ListCards:
    pass


@attrs.frozen
class ReadProgress:
    """`saved` is what the browser has stored. `played` is a saved game of a level, to be counted."""

    saved: str | None
    played: str | None


Opening: TypeAlias = Start | StartLevel | StartDaily | Resume
Request: TypeAlias = Opening | Play | Wait | Undo | Hint | ListCards | ReadProgress


@attrs.frozen
class Failure:
    """The reply to a request that the library finds invalid, such as teams of three."""

    message: str


@attrs.frozen
class Look:
    """How one of Dropper's pieces is written on a board, and how it is drawn."""

    piece: dropper.Piece
    letter: str
    colour: str
    symbol: str


@attrs.frozen
class Cards:
    looks: tuple[Look, ...]
    menu: tuple[king.Order, ...]
    missing_cost: int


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

    _table: AnyTable
    _unsaved_ms = 0
    # What is left of the last hint, so that the next one leads to the same win.
    _plan: tuple[dropper.Action, ...] = ()

    def answer(self, message: str) -> str:
        try:
            reply = self._reply(bubblegames.loads(message, Request))
        except bubblegames.InvalidInput as error:
            reply = Failure("; ".join(problem.message for problem in error.problems))
        return bubblegames.dumps(reply)

    def _reply(self, request: Request) -> object:
        match request:
            case Start() | StartLevel() | StartDaily() | Resume():
                self._plan = ()
                return self._show(_opened(request), None)
            case Play(action, words):
                return self._play(bubblegames.from_data(action, self._table.record.game.spec.action), words)
            case Wait(ms):
                self._unsaved_ms += ms
                return self._show(self._table.wait(ms), self._table, save=self._unsaved_ms >= SAVE_EVERY_MS)
            case Undo():
                seat = undoer(self._table)
                return self._show(self._table if seat is None else self._table.undo(seat), None)
            case Hint():
                found = dropper.find_win(self._table.record.state, plan=self._plan)
                self._plan = found.actions
                return found
            case ListCards():
                looks = [Look(piece, piece.letter, piece.colour, piece.symbol) for piece in dropper.Piece]
                return Cards(tuple(looks), king.standard_deck().orders, king.recommended().missing_cost)
            case ReadProgress(saved, played):
                return _campaign(saved, played)
            case _:
                assert_never(request)

    def _play(self, action: Any, words: str | None) -> Scene[Any, Any, Any]:
        """Play the action only if it still does what the screen said that it would."""
        table = self._table
        refusal = table.check(action.player, action)
        if refusal or move(table.record.game, table.update(0).view, action).words != words:
            return attrs.evolve(scene(table, table), refusal=refusal or (TOO_LATE if words else TOO_SOON))
        self._plan = self._plan[1:]
        return self._show(table.submit(action.player, action), table)

    def _show(self, table: AnyTable, before: AnyTable | None, *, save: bool = True) -> Scene[Any, Any, Any]:
        self._table = table
        if not save and not table.outcome:
            return scene(table, before)
        self._unsaved_ms = 0
        return attrs.evolve(scene(table, before), saved=bubblegames.dumps(table))


def _opened(request: Opening) -> AnyTable:
    match request:
        case Start():
            game = GAMES[request.game]
            config = (game.recommended if request.recommended else game.Config)(**request.options)
            bots = dict.fromkeys(range(1, config.players), request.skill) if request.skill else {}
            names = request.names[: config.players]
            return new_table(game, config, seed=request.seed, bots=bots, names=names, pace_ms=request.pace_ms)
        case StartLevel(index):
            return _puzzle(dropper.levels()[index])
        case StartDaily(day):
            return _puzzle(dropper.generate(seed=day, par=DAILY_PAR))
        case Resume(name, saved):
            return load_table(GAMES[name], saved)
        case _:
            assert_never(request)


def _puzzle(level: dropper.Level) -> AnyTable:
    return new_table(dropper, dropper.Config(mode="campaign", level=level), seed=0, names=["Player"])


def _campaign(saved: str | None, played: str | None) -> Campaign:
    progress, damage = dropper.Progress(), None
    try:
        if saved is not None:
            progress = bubblegames.loads(saved, dropper.Progress)
    except bubblegames.InvalidInput as error:
        damage = str(error)
    if played is not None:
        progress = progress.after(load_table(dropper, played).record.state)
    levels = dropper.levels()
    upcoming = progress.next_level(levels)
    listings = [Listing(one.name, one.board, progress.best_score(one), one == upcoming) for one in levels]
    return Campaign(tuple(listings), progress.title(levels), bubblegames.dumps(progress), damage)
