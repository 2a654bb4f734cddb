"""What has been done at a table, which is what a save and a row hold."""

from functools import lru_cache
from typing import Any, Generic, Literal, TypeAlias

import attrs

from bubblegames._core.contract import ActionT, AnySpec
from bubblegames._core.files.marks import tagged
from bubblegames._core.files.saves import class_of, save_class, sequence, union
from bubblegames._core.skills import Skill

BotKind: TypeAlias = Skill | Literal["custom"]
# After loading, a bot is shown again the moves that changed its memory, and no others.
Mover: TypeAlias = Literal["person", "bot", "learning_bot"]


@attrs.frozen
class Move(Generic[ActionT]):
    time_ms: int
    action: ActionT
    by: Mover


@attrs.frozen
class Seating:
    """A bot took the seat, or a person did."""

    time_ms: int
    seat: int
    bot: BotKind | None


@attrs.frozen
class Renaming:
    time_ms: int
    seat: int
    name: str


@attrs.frozen
class Resignation:
    time_ms: int
    seat: int


@attrs.frozen
class Undo:
    """With `fresh_time`, everyone's time to act starts again."""

    time_ms: int
    seat: int
    fresh_time: bool = False


@attrs.frozen
class Handover:
    """Time alone changed whom the game waits for."""

    time_ms: int


Entry: TypeAlias = Move[Any] | Seating | Renaming | Resignation | Undo | Handover
tagged(Move | Seating | Renaming | Resignation | Undo | Handover)


@lru_cache(maxsize=64)
def row_type(spec: AnySpec) -> type[Any]:
    """The class of a stretch of this game's journals, `after` so many entries.

    `digest` is of the position at `time_ms`.
    """
    move: Any = Move
    entry = union[move[spec.action], Seating, Renaming, Resignation, Undo, Handover]
    return class_of("Row", after=int, journal=sequence[entry, ...], time_ms=int, digest=int | None)


@lru_cache(maxsize=64)
def saved_type(spec: AnySpec) -> type[Any]:
    """The class of this game's saved tables: who sat down at the deal, and one row with all since."""
    return save_class(
        spec,
        "Table",
        names=tuple[str, ...],
        bots=tuple[BotKind | None, ...],
        pace_ms=tuple[int, ...],
        idle_ms=int | None,
        **{field.name: field.type for field in attrs.fields(row_type(spec))[1:]},
    )
