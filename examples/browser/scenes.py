"""A table as the people at one screen see it."""

from typing import Any, Generic, TypeVar

import attrs

from bubblegames import AnyGame, Outcome, dropper, fly
from bubblegames.table import AnyTable, Player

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
    """An event, and the view just after it."""

    event: EventT
    view: ViewT


@attrs.frozen(kw_only=True)
class Scene(Generic[ViewT, ActionT, EventT]):
    """The `frames` to animate, the `view` that they end in, and what the people may do next.

    `advice` is the move that a normal bot would make. `saved` is the game to store, when it is time to.
    """

    frames: tuple[Frame[ViewT, EventT], ...]
    log: tuple[str, ...]
    view: ViewT
    moves: tuple[Move[ActionT], ...]
    advice: ActionT | None
    seats: tuple[Player, ...]
    outcome: Outcome | None
    can_undo: bool
    cursor: str
    due_ms: int | None
    saved: str | None = None


def scene(table: AnyTable, before: AnyTable | None) -> Scene[Any, Any, Any]:
    """The table as seat 0 sees it, and what has happened since it was `before`, or else since the deal."""
    game, update = table.record.game, table.update(0, since=before.cursor if before else None)
    view, frames = (before or table).update(0).view, []
    for event in update.events or ():
        view = game.advance(view, event)
        frames.append(Frame(event, view))
    legal = [action for seat in range(len(update.seats)) for action in table.update(seat).legal]
    adviser = fly.bot(table.record.config) if legal and isinstance(view, fly.View) else None
    return Scene(
        frames=tuple(frames),
        log=tuple(phrase.text for told in ([update] if before else table.history(0)) for phrase in told.log),
        view=update.view,
        moves=tuple(move(game, update.view, action) for action in legal),
        advice=adviser.act(update.view, legal, (), seed=0)[0] if adviser else None,
        seats=update.seats,
        outcome=update.outcome,
        can_undo=table.can_undo(undoer(table)),
        cursor=update.cursor,
        due_ms=table.due_ms,
    )


def move(game: AnyGame, view: Any, action: ActionT) -> Move[ActionT]:
    words = game.spec.command(view, action)
    if not isinstance(action, dropper.Drop):
        return Move(action, words, None)
    tower = view.towers[view.tower]
    trace = dropper.trace(tower.board, tower.queue[0], action.column, action.slope)
    column, row = trace.rest
    return Move(action, f"{words}: {tower.queue[0].name.title()} lands in column {column}, row {row}", trace)


def undoer(table: AnyTable) -> int:
    """The person who may take their last action back, or else the first."""
    return next(filter(table.can_undo, range(table.record.config.players)), 0)
