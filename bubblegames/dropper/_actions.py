"""What a player can do."""

from typing import Final

from attrs import frozen

from bubblegames._core.files.marks import tagged
from bubblegames._core.values import lenient


@frozen(field_transformer=lenient)
class Drop:
    """Release the active bubble over `column`. `slope` is half-columns a row, from -4 (left) to 4 (D5)."""

    player: int
    column: int
    slope: int = 0


@frozen(field_transformer=lenient)
class Swap:
    """Spend a charge to exchange the active and the preview bubble. The turn goes on (D19)."""

    player: int


@frozen(field_transformer=lenient)
class Nudge:
    """Report that the player shook the tower: the turn is forfeit, or in real time the floor rises (D20)."""

    player: int


Action = Drop | Swap | Nudge
MAX_SLOPE: Final = 4
SLOPES: Final = range(-MAX_SLOPE, MAX_SLOPE + 1)
tagged(Action)
