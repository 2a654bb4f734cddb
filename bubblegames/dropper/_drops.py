"""What `trace` and `resolve` say of one drop."""

from attrs import frozen

from bubblegames._core.files.marks import untagged
from bubblegames.dropper._board import Board
from bubblegames.dropper._events import Event
from bubblegames.dropper._pieces import Cell


@untagged
@frozen
class Trace:
    """An aim preview: the `path` from the danger row to `rest`, and what Gravity would punch out."""

    path: tuple[Cell, ...]
    rest: Cell
    punched: tuple[Cell, ...]


@untagged
@frozen
class Resolution:
    """What one drop did: the `board` after it, how many waves popped, and how many bubbles `avalanched`.

    The `events` are those of a game in which player 0 had no points before.
    """

    board: Board
    rest: Cell
    score: int
    wave_count: int
    avalanched: int
    events: tuple[Event, ...]
