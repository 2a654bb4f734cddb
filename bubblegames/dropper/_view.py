"""What a player sees. Only the order of what is still to come is secret, so all see the same."""

import attrs

from bubblegames._core.checks.faults import Faults
from bubblegames._core.contract import Outcome
from bubblegames._core.drafts import Draftable, DraftOf
from bubblegames._core.files.marks import check_on_load
from bubblegames._core.limits import DAY_MS
from bubblegames.dropper._actions import Drop
from bubblegames.dropper._board import Board
from bubblegames.dropper._config import MAX_PLAYERS, Mode
from bubblegames.dropper._grid import MAX_HEIGHT
from bubblegames.dropper._level import Goal
from bubblegames.dropper._pieces import Piece
from bubblegames.dropper._reservoir import Bag
from bubblegames.dropper._state import Tally


@attrs.define
class TowerViewFields(Draftable):
    """The fields that a `TowerView` and its draft share."""

    board: Board
    queue: tuple[Piece, ...]
    bag: Bag | None
    floor: int
    rise_in: int
    paused_ms: int
    tides_left: int
    slag: int
    breached: bool
    reload_in: int = attrs.field(default=0, kw_only=True)
    waiting: Drop | None = attrs.field(default=None, kw_only=True)


@attrs.frozen
class TowerView(TowerViewFields):
    """A tower, as everyone sees it.

    - `queue`: the active bubble, then the preview, and in Campaign all the rest.
    - `bag`: what is left in the bag, in no order. None in Campaign.
    - `floor`: how many rows high the floor stands. The tower is `floor + board.height` rows tall.
    - `rise_in`: the turns, or in real time the milliseconds, until the next rise.
    - `paused_ms`: how long Frost still stops that clock.
    - `tides_left`: how many rises will bring a row of bubbles before the next solid one.
    - `slag`: how much Slag waits to land.
    - `reload_in`: the milliseconds until the cannon can fire, and `waiting`: the drop that it then will.
    """


class TowerViewDraft(DraftOf[TowerView], TowerViewFields):
    __slots__ = ()


@attrs.frozen
class LevelView:
    """What a level asks for, without its solution."""

    name: str
    goal: Goal
    points: int | None
    hint: str | None
    par: int | None


@attrs.define
class ViewFields(Draftable):
    """The fields that a `View` and its draft share."""

    player: int | None
    mode: Mode
    towers: tuple[TowerView, ...]
    tower: int
    to_act: tuple[int, ...]
    scores: tuple[int, ...]
    tallies: tuple[Tally, ...]
    charges: tuple[int, ...]
    max_charges: int
    rise_every: int
    time_ms: int | None
    level: LevelView | None
    turns_left: int | None
    outcome: Outcome | None
    nudges: bool = attrs.field(default=True, kw_only=True)
    breach_loses: bool = attrs.field(default=False, kw_only=True)
    reload_ms: int = attrs.field(default=0, kw_only=True)


@attrs.frozen
class View(ViewFields):
    """The table as `player` sees it, or a spectator if that is None.

    - `towers`: one that all share, or in real time one for each player. `tower` is the index of the one
      that `player` drops into, and 0 for a spectator.
    - `to_act`: whose turn it is, or in real time all who are still playing.
    - `scores`, `tallies` and `charges`: one for each player. A meter holds `max_charges`.
    - `rise_every`: what a tower's `rise_in` starts from.
    - `time_ms`: the game time, and None in the turn-based modes.
    - `level` and `turns_left`: None outside Campaign.
    - `nudges`, `breach_loses` and `reload_ms`: as in the config.
    """


class ViewDraft(DraftOf[View], ViewFields):
    __slots__ = ()


def check_drawable(view: View) -> None:
    """Refuse a view that could not be drawn."""
    faults, players = Faults(), len(view.scores)
    if not (
        1 <= len(view.towers) <= players <= MAX_PLAYERS and players == len(view.charges) == len(view.tallies)
    ):
        faults.add("", "a view has 1 to 4 players, each with a score, a tally and charges, and their towers")
    faults.between("rise_every", view.rise_every, 1, DAY_MS)
    for seat, tower in enumerate(view.towers):
        faults.between(f"towers[{seat}].floor", tower.floor, 0, MAX_HEIGHT - tower.board.height)
    faults.raise_any()


check_on_load(View, check_drawable)
