"""A table as the people at one screen see it."""

from collections.abc import Iterator
from typing import Any, Generic, TypeVar

import attrs

from bubblegames import AnyGame, Outcome, Phrase, Refusal, dropper
from bubblegames.table import AnyTable

ViewT = TypeVar("ViewT")
ActionT = TypeVar("ActionT")
EventT = TypeVar("EventT")


@attrs.frozen
class Move(Generic[ActionT]):
    """A legal action and what it would do: in `words`, and for a drop as the `trace` of its flight."""

    action: ActionT
    words: str
    trace: dropper.Trace | None


@attrs.frozen
class Frame(Generic[ViewT, EventT]):
    """An event, its sentence, and the view just after it."""

    event: EventT
    phrase: Phrase
    view: ViewT


@attrs.frozen(kw_only=True)
class Scene(Generic[ViewT, ActionT, EventT]):
    """The `frames` to animate, the `view` that they end in, and what the people may do next.

    `frames` is None if the view is to be drawn afresh. `saved` is the game to store, when it is time to.
    """

    frames: tuple[Frame[ViewT, EventT], ...] | None
    view: ViewT
    moves: tuple[Move[ActionT], ...]
    names: tuple[str, ...]
    outcome: Outcome | None
    can_undo: bool
    due_ms: int | None
    refusal: Refusal | None = None
    saved: str | None = None


def scene(table: AnyTable, before: AnyTable | None = None) -> Scene[Any, Any, Any]:
    """The table, and what has happened since it was `before`. The screen shows seat 0's view."""
    game, seen = table.record.game, before.update(0) if before else None
    update = table.update(0, since=seen.cursor if seen else None)
    frames = None
    if seen and update.events is not None and update.phrases is not None:
        view, frames = seen.view, []
        for event, phrase in zip(update.events, update.phrases, strict=True):
            view = game.advance(view, event)
            frames.append(Frame(event, phrase, view))
    return Scene(
        frames=None if frames is None else tuple(frames),
        view=update.view,
        moves=tuple(move(game, update.view, action) for action in _legal(table)),
        names=tuple(player.name for player in update.seats),
        outcome=update.outcome,
        can_undo=undoer(table) is not None,
        due_ms=table.due_ms,
    )


def move(game: AnyGame, view: Any, action: ActionT) -> Move[ActionT]:
    words = str(game.spec.command(view, action))
    if not isinstance(action, dropper.Drop):
        return Move(action, words, None)
    tower = view.towers[view.tower]
    trace = dropper.trace(tower.board, tower.queue[0], action.column, action.slope)
    column, row = trace.rest
    return Move(action, f"{words}: {tower.queue[0].name.title()} lands in column {column}, row {row}", trace)


def undoer(table: AnyTable) -> int | None:
    """The person who may take their last action back."""
    return next((seat for seat in _seats(table) if table.can_undo(seat)), None)


def _legal(table: AnyTable) -> Iterator[Any]:
    for seat in _seats(table):
        yield from table.update(seat).legal


def _seats(table: AnyTable) -> range:
    return range(table.record.game.spec.players(table.record.config))
