"""A game's position."""

import enum
from typing import Final

import attrs

from bubblegames._core.drafts import Draftable
from bubblegames._core.files.marks import Seed, at_most, stored
from bubblegames._core.values import lenient
from bubblegames.dropper._actions import Drop
from bubblegames.dropper._board import Board
from bubblegames.dropper._config import MAX_PLAYERS, Config
from bubblegames.dropper._level import MAX_QUEUE
from bubblegames.dropper._pieces import Piece

MOST: Final = 10**14
"""Scores, clocks and counters stop here. It is far more than play reaches, and JSON keeps it exact."""


class ScoreLine(enum.StrEnum):
    """The five lines of the rulebook's scoring matrix (D10)."""

    POPS = "pops"
    COMBOS = "combos"
    AVALANCHES = "avalanches"
    CLEARS = "clears"
    BREACHES = "breaches"


@attrs.frozen
class Tally:
    """A player's points on each `ScoreLine`. `combos` is what multipliers added; `breaches` is negative."""

    pops: int
    combos: int
    avalanches: int
    clears: int
    breaches: int


class _Placed(Draftable):
    __slots__ = ("_seat",)
    _seat: int  # Only on a draft: its index among the towers.


@attrs.define
class TowerPosition(_Placed):
    """The fields that a `Tower` and its draft share."""

    board: Board
    queue: tuple[Piece, ...] = attrs.field(metadata=at_most(MAX_QUEUE))
    floor: int
    rise_in: int
    paused_ms: int
    tides_left: int
    slag: int
    _breached_at: int | None  # The game time, or 0 where no clock runs.
    _hopper: str  # The letters of the bubbles still in the bag, in the order in which they will come.
    # How far this tower has read each of the random streams that all towers share.
    _bags: int
    _tides: int
    _slag_falls: int
    reload_in: int = attrs.field(default=0, kw_only=True)
    waiting: Drop | None = attrs.field(default=None, kw_only=True)


@attrs.frozen(field_transformer=lenient)
class Tower(TowerPosition):
    """A board with its cannon and its floor. The public fields mean what they do in a `TowerView`."""


@attrs.define
class Position(Draftable):
    """The fields that a `State` and its draft share."""

    config: Config
    towers: tuple[Tower, ...] = attrs.field(metadata=at_most(MAX_PLAYERS))
    to_act: tuple[int, ...] = attrs.field(metadata=at_most(MAX_PLAYERS))
    scores: tuple[int, ...] = attrs.field(metadata=at_most(MAX_PLAYERS))
    charges: tuple[int, ...] = attrs.field(metadata=at_most(MAX_PLAYERS))
    turns_left: int | None
    time_ms: int | None
    _tallies: tuple[Tally, ...] = attrs.field(metadata=at_most(MAX_PLAYERS))
    _seed: Seed


@stored("dropper")
@attrs.frozen(field_transformer=lenient)
class State(Position):
    """A whole game at one moment, secrets included. The public fields mean what they do in a `View`."""


_PLACES: Final = {line: place for place, line in enumerate(ScoreLine)}


def capped(number: int) -> int:
    return number if abs(number) <= MOST else MOST if number > 0 else -MOST


def tallied(tally: Tally, line: ScoreLine, points: int) -> Tally:
    """The tally with these points added to one line."""
    lines = [tally.pops, tally.combos, tally.avalanches, tally.clears, tally.breaches]
    lines[_PLACES[line]] = capped(lines[_PLACES[line]] + points)
    return Tally(*lines)
