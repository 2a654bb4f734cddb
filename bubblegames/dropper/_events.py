"""All that can happen. `tower` indexes the view's towers, and `time_ms` is None where no clock runs."""

from typing import Final, get_args

from attrs import frozen

from bubblegames._core.contract import Outcome
from bubblegames._core.files.marks import tagged
from bubblegames.dropper._actions import Drop
from bubblegames.dropper._pieces import Cell, Piece
from bubblegames.dropper._reservoir import Bag
from bubblegames.dropper._state import ScoreLine


@frozen
class Dropped:
    """The active bubble flew along `path`, from the danger row to `rest`, and Gravity `punched` these out.

    It turned at a wall `bounces` times, and then either `stuck` to a piece's side or rolled `rolls` columns.
    """

    player: int
    tower: int
    piece: Piece
    column: int
    slope: int
    path: tuple[Cell, ...]
    rest: Cell
    punched: tuple[Cell, ...]
    bounces: int
    rolls: int
    stuck: bool
    time_ms: int | None


@frozen
class DropQueued:
    """The cannon is not loaded yet, so this `drop` waits in it, in place of any other (D30)."""

    player: int
    tower: int
    drop: Drop
    time_ms: int | None


@frozen
class Popped:
    """The matches of a wave popped (D8). The first `wave` of a drop is 1."""

    tower: int
    wave: int
    multiplier: int
    cells: tuple[Cell, ...]


@frozen
class Burned:
    """Popped Fire destroyed this Slag (D11)."""

    tower: int
    cells: tuple[Cell, ...]


@frozen
class Swept:
    """Popped Sparks swept these bubbles out of their rows (D14)."""

    tower: int
    cells: tuple[Cell, ...]


@frozen
class Froze:
    """Popped Frost froze these bubbles, which will not fall in this drop (D12)."""

    tower: int
    cells: tuple[Cell, ...]


@frozen
class Avalanched:
    """These bubbles were no longer held, and left the board (D9)."""

    tower: int
    cells: tuple[Cell, ...]


@frozen
class Fall:
    """One bubble's way straight down."""

    start: Cell
    end: Cell


@frozen
class Fell:
    """Bubbles that lost their seats fell, the lowest first (D9)."""

    tower: int
    falls: tuple[Fall, ...]


@frozen
class Scored:
    """A player gained or lost `points` on one `line` of the scoring matrix, and now has `score` (D10)."""

    player: int
    line: ScoreLine
    points: int
    score: int


@frozen
class Awarded:
    """A house rule gave a player `points`, or took some away, which makes `score`."""

    player: int
    points: int
    score: int


@frozen
class Charged:
    """An avalanche or a house rule brought the player's meter to `charges` (D19)."""

    player: int
    charges: int


@frozen
class Swapped:
    """The player exchanged the cannon's bubbles, and has `charges` left (D19)."""

    player: int
    tower: int
    active: Piece
    preview: Piece
    charges: int
    time_ms: int | None


@frozen
class Nudged:
    """The player shook the tower (D20)."""

    player: int
    tower: int
    time_ms: int | None


@frozen
class BagOpened:
    """The cannon's bag was empty, and the next one was shuffled (D3)."""

    tower: int
    bag: Bag


@frozen
class Loaded:
    """A bubble came out of the bag, and is the new preview (D3)."""

    tower: int
    piece: Piece


@frozen
class TurnEnded:
    """`player`'s turn is over. `next_player` is None if the game is too. `rise_in` is in turns (D16)."""

    player: int
    next_player: int | None
    rise_in: int
    turns_left: int | None


@frozen
class ClockRan:
    """`ms` passed, up to `time_ms`. `rise_in` and `paused_ms` are what is left on each tower's clocks."""

    ms: int
    time_ms: int
    rise_in: tuple[int, ...]
    paused_ms: tuple[int, ...]


@frozen
class ClockPaused:
    """Popped Frost stopped the tower's clock for `paused_ms` from now (D16)."""

    tower: int
    paused_ms: int


@frozen
class FloorRose:
    """The floor rose a row, to `floor`, leaving the board `height` rows. Cells keep their names (D16)."""

    tower: int
    floor: int
    height: int
    rise_in: int
    tides_left: int
    time_ms: int | None


@frozen
class TideRose:
    """Every piece moved up a row, and `row` came in under them. The floor stays at `floor` (D17)."""

    tower: int
    row: tuple[Piece, ...]
    floor: int
    rise_in: int
    tides_left: int
    time_ms: int | None


@frozen
class SlagSent:
    """`player` sent `amount` Slag to `tower`, where `slag` now waits (D23)."""

    player: int
    tower: int
    amount: int
    slag: int


@frozen
class SlagLanded:
    """Slag landed in these cells, and `slag` still waits (D23)."""

    tower: int
    cells: tuple[Cell, ...]
    slag: int


@frozen
class Breached:
    """The tower is breached, and `player` pays for it (D18)."""

    player: int
    tower: int
    time_ms: int | None


@frozen
class GameEnded:
    """The game is over."""

    outcome: Outcome


Event = (
    Dropped
    | Popped
    | Burned
    | Swept
    | Froze
    | Avalanched
    | Fell
    | Scored
    | Charged
    | Swapped
    | Nudged
    | BagOpened
    | Loaded
    | TurnEnded
    | ClockRan
    | ClockPaused
    | FloorRose
    | TideRose
    | SlagSent
    | SlagLanded
    | Breached
    | GameEnded
    | DropQueued
    | Awarded
)
EVENTS: Final = frozenset(get_args(Event))
tagged(Event)
