"""The rules of a turn on plain numbers and bitboards, which `step` and the solver share (D16 to D22)."""

import enum
from collections.abc import Sequence
from typing import Final

from bubblegames.dropper._config import RISE_TURNS
from bubblegames.dropper._grid import FILLED, Layers
from bubblegames.dropper._level import Level, goal_met
from bubblegames.dropper._rules.waves import Wave

MAX_CHARGES: Final = 3


class Ending(enum.StrEnum):
    """The reasons of an `Outcome`."""

    GOAL_MET = "goal_met"
    OUT_OF_TURNS = "out_of_turns"
    BREACH = "breach"
    LAST_STANDING = "last_standing"
    ALL_BREACHED = "all_breached"


def charged(charges: int, avalanched: int) -> int:
    """Each bubble lost in an avalanche gives a charge, up to three (D19)."""
    return min(charges + avalanched, MAX_CHARGES)


def can_swap(charges: int, bubbles_in_queue: int) -> bool:
    """A swap takes a charge and a preview bubble (D19)."""
    return charges > 0 and bubbles_in_queue > 1


def slag_for(waves: Sequence[Wave], avalanched: int) -> int:
    """The Slag that a drop sends: one for each wave after the first, and one for two bubbles lost (D23)."""
    return max(len(waves) - 1, 0) + (avalanched + 1) // 2


def is_breached(width: int, height: int, layers: Layers) -> bool:
    """Whether a piece is in the danger row, or only that row is left (D18)."""
    return height == 1 or layers[FILLED].bit_length() > (height - 1) * (width + 1)


def count_turn(rise_in: int, frost: bool, rise_turns: int | None = None) -> tuple[int, bool]:
    """The turns left until a rise, and whether one is due now. A turn in which Frost popped is free (D16)."""
    if frost:
        return rise_in, False
    return (rise_in - 1, False) if rise_in > 1 else (rise_turns or RISE_TURNS, True)


def end_level_turn(
    level: Level, height: int, layers: Layers, score: int, frost: bool, rise_in: int, turns_left: int
) -> tuple[Ending | None, int, int]:
    """How the level ends with this turn, if it does, and the board's height and `rise_in` after it (D22).

    `layers` and `score` are those after the drop, and `turns_left` no longer counts this turn.
    """
    width = level.board.width
    if goal_met(level, layers, score):
        return Ending.GOAL_MET, height, rise_in
    if is_breached(width, height, layers):
        return Ending.BREACH, height, rise_in
    rise_in, due = count_turn(rise_in, frost)
    if due:
        height -= 1
        if is_breached(width, height, layers):
            return Ending.BREACH, height, rise_in
    return None if turns_left else Ending.OUT_OF_TURNS, height, rise_in
