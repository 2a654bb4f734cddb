"""What has been done at a table, which is what a save holds."""

from functools import lru_cache
from typing import Any, Generic, Literal, TypeAlias

from attrs import frozen

from bubblegames._core.contract import ActionT, Spec
from bubblegames._core.files.saves import save_class, sequence, union
from bubblegames._core.skills import Skill

BotKind: TypeAlias = Skill | Literal["custom"]
# A bot whose memory a move changed is asked again when the table is loaded. The others need not be.
Mover: TypeAlias = Literal["person", "bot", "learning_bot"]


@frozen
class Move(Generic[ActionT]):
    time_ms: int
    action: ActionT
    by: Mover


@frozen
class Seating:
    """A bot took the seat, or a person did."""

    time_ms: int
    seat: int
    bot: BotKind | None


@frozen
class Resignation:
    time_ms: int
    seat: int


@frozen
class Undo:
    time_ms: int
    seat: int


Entry: TypeAlias = Move[Any] | Seating | Resignation | Undo


@lru_cache(maxsize=64)
def saved_type(spec: Spec[Any, Any, Any, Any, Any, Any]) -> type[Any]:
    """The class whose fields are those of this game's saved tables."""
    move: Any = Move
    return save_class(
        spec,
        "Table",
        names=tuple[str, ...],
        pace_ms=tuple[int, ...],
        idle_ms=int | None,
        journal=sequence[union[move[spec.action], Seating, Resignation, Undo], ...],
        time_ms=int,
    )
