"""Any part of a starting position."""

import attrs

from bubblegames._core.files.marks import at_most
from bubblegames._core.values import Listed, lenient
from bubblegames.dropper._board import Board
from bubblegames.dropper._config import MAX_PLAYERS
from bubblegames.dropper._level import MAX_QUEUE, as_pieces
from bubblegames.dropper._pieces import Piece


@attrs.frozen(kw_only=True, field_transformer=lenient)
class _TowerFields:
    board: Board | None = None
    bubbles: tuple[Piece, ...] = attrs.field(default=(), converter=as_pieces, metadata=at_most(MAX_QUEUE))
    floor: int | None = None
    rise_in: int | None = None
    paused_ms: int | None = None
    tides_left: int | None = None
    slag: int | None = None
    reload_in: int | None = None


@attrs.frozen(kw_only=True, field_transformer=lenient)
class TowerSetup(_TowerFields):
    """How one tower starts. What is left out comes from the `Setup`, and then from the rules and the seed.

    - `board`: the rows above the floor, as in a view. Empty rows are added to its top, or taken off, to fit
      a config's height, a taller tower beside it or a handicap.
    - `bubbles`: the first to come, the active one first. They are taken out of the first bag. In Campaign
      they replace the level's queue, and give as many turns.
    - `floor`: how many rows high the floor stands, in place of any handicap.
    - `rise_in`, `paused_ms`, `tides_left`, `slag` and `reload_in`: as in a `TowerView`.
    """


@attrs.frozen(kw_only=True, field_transformer=lenient)
class Setup(_TowerFields):
    """A starting position, which `new` checks.

    The fields that a `TowerSetup` also has apply to every tower. `towers`, with an entry for each tower,
    sets them apart. `scores` and `charges` have an entry for each player.
    """

    towers: tuple[TowerSetup, ...] = attrs.field(
        default=(), converter=Listed[TowerSetup], metadata=at_most(MAX_PLAYERS)
    )
    scores: tuple[int, ...] = attrs.field(default=(), converter=Listed[int], metadata=at_most(MAX_PLAYERS))
    charges: tuple[int, ...] = attrs.field(default=(), converter=Listed[int], metadata=at_most(MAX_PLAYERS))
