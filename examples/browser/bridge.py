"""The Python side of the page. `Bridge.answer` takes a request as JSON, and gives the reply as JSON."""

import json
from typing import Any, Final, Literal, TypeAlias

import attrs
from scenes import Scene, move, scene, undoer

from bubblegames import IllegalAction, InvalidInput, dropper, dumps, fly, from_data, king, loads, to_data
from bubblegames.table import AnyTable, load_table, new_table

GameName: TypeAlias = Literal["king", "fly", "dropper"]
GAMES: Final[dict[GameName, Any]] = {"king": king, "fly": fly, "dropper": dropper}
# A save grows with the game, so what bots and clocks do is saved only this often.
SAVE_EVERY_MS: Final = 1_000
DAILY_PAR: Final = 3


@attrs.frozen(kw_only=True)
class Start:
    """`options` are keywords of the game's `Config`. Bots take the seats after the `people`."""

    game: GameName
    options: dict[str, bool | int | str]
    recommended: bool
    seed: int
    names: tuple[str, ...]
    people: int
    skill: str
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
    """`words` are those of the move that the screen offered `at` that cursor, or None if it offered none."""

    action: object
    words: str | None
    at: str


@attrs.frozen
class Wait:
    ms: int


@attrs.frozen
class Undo:
    at: str


@attrs.frozen
class Hint:
    pass


@attrs.frozen
class ReadNotes:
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
Request: TypeAlias = Opening | Play | Wait | Undo | Hint | ReadNotes | ListCards | ReadProgress


@attrs.frozen
class Failure:
    """The reply to a request that is refused, such as an illegal move or teams of three."""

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
    """`saved` is the progress to store. `is_damaged` if the old one could not be read."""

    levels: tuple[Listing, ...]
    title: str | None
    saved: str
    is_damaged: bool


class Bridge:
    """The one game that the page is showing."""

    _table: AnyTable
    _unsaved_ms = 0
    # What is left of the last hint, so that the next one leads to the same win.
    _plan: tuple[dropper.Action, ...] = ()

    def answer(self, message: str) -> str:
        try:
            reply = self._reply(loads(message, Request))
        except IllegalAction as error:
            reply = Failure(error.refusal.message)
        except InvalidInput as error:
            reply = Failure("; ".join(problem.message for problem in error.problems))
        # Python never reads a reply back, so it is spared the check that `dumps` makes.
        return json.dumps(to_data(reply))

    def _reply(self, request: Request) -> object:
        match request:
            case Start() | StartLevel() | StartDaily() | Resume():
                self._plan = ()
                return self._show(_opened(request), None)
            case Play(action, words, at):
                return self._play(from_data(action, self._table.record.game.spec.action), words, at)
            case Wait(ms):
                self._unsaved_ms += ms
                return self._show(self._table.wait(ms), self._table, save=self._unsaved_ms >= SAVE_EVERY_MS)
            case Undo(at):
                return self._show(self._table.undo(undoer(self._table), at=at), self._table)
            case Hint():
                found = dropper.find_win(self._table.record.state, plan=self._plan)
                self._plan = found.actions
                return found
            case ReadNotes():
                return self._table.text(0, notes=True).splitlines()[len(self._table.text(0).splitlines()) :]
            case ListCards():
                looks = [Look(piece, piece.letter, piece.colour, piece.symbol) for piece in dropper.Piece]
                return Cards(tuple(looks), king.standard_deck().orders, king.recommended().missing_cost)
            case ReadProgress(saved, played):
                return _campaign(saved, played)

    def _play(self, action: Any, words: str | None, at: str) -> Scene[Any, Any, Any] | Failure:
        """Play the action only if it still does what the screen said that it would."""
        before = self._table
        after = before.submit(action.player, action, at=at)
        if move(before.record.game, before.update(0).view, action).words != words:
            return Failure(f"Too {'late' if words else 'soon'}: the table has changed. Have another look.")
        self._plan = self._plan[1:]
        return self._show(after, before)

    def _show(self, table: AnyTable, before: AnyTable | None, *, save: bool = True) -> Scene[Any, Any, Any]:
        self._table = table
        if not save and not table.outcome:
            return scene(table, before)
        self._unsaved_ms = 0
        return attrs.evolve(scene(table, before), saved=dumps(table))


def _opened(request: Opening) -> AnyTable:
    match request:
        case Start():
            game = GAMES[request.game]
            config = (game.recommended if request.recommended else game.Config)(**request.options)
            bots = dict.fromkeys(range(request.people, config.players), request.skill)
            names = request.names[: config.players]
            return new_table(game, config, seed=request.seed, bots=bots, names=names, pace_ms=request.pace_ms)
        case StartLevel(index):
            return _puzzle(dropper.levels()[index])
        case StartDaily(day):
            return _puzzle(dropper.generate(seed=day, par=DAILY_PAR))
        case Resume(name, saved):
            table = load_table(GAMES[name], saved)
            level = table.record.config.level if name == "dropper" else None
            # Whoever opens a level that they have won wants to play it again.
            return _puzzle(level) if level and table.outcome and table.outcome.winners else table


def _puzzle(level: dropper.Level) -> AnyTable:
    return new_table(dropper, dropper.Config(mode="campaign", level=level), seed=0, names=["Player"])


def _campaign(saved: str | None, played: str | None) -> Campaign:
    progress, is_damaged = dropper.Progress(), False
    try:
        if saved is not None:
            progress = loads(saved, dropper.Progress)
    except InvalidInput:
        is_damaged = True
    if played is not None:
        progress = progress.after(load_table(dropper, played).record.state)
    levels = dropper.levels()
    upcoming = progress.next_level(levels)
    listings = [Listing(one.name, one.board, progress.best_score(one), one == upcoming) for one in levels]
    return Campaign(tuple(listings), progress.title(levels), dumps(progress), is_damaged)
