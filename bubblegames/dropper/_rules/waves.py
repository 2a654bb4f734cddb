"""What follows when a bubble comes to rest (D8 to D14), on bitboards and without events."""

from collections.abc import Sequence
from typing import Final, NamedTuple

import attrs

from bubblegames.dropper._grid import FILLED, Grid, Layers, bubbles, lowest, move, without
from bubblegames.dropper._pieces import COLOURS, DROPPABLE, FIRE, FROST, PRISM, SLAG, SPARK

MATCH_SIZE: Final = 3
MULTIPLIERS: Final = (1, 2, 3, 5)
AVALANCHE_POINTS: Final = 300
CLEAR_POINTS: Final = 1_000


@attrs.define
class Wave:
    """The cells that each step of D9 touched. `points` is what those popped and swept score unmultiplied."""

    multiplier: int
    popped: int
    burned: int = 0
    swept: int = 0
    frozen: int = 0
    points: int = 0
    cut_off: int = 0
    falls: tuple[tuple[int, int], ...] = ()  # Where each bubble started and ended.
    stranded: int = 0


class Settled(NamedTuple):
    """The position after a drop, its `points`, how many bubbles `avalanched`, and whether `frost` popped."""

    layers: Layers
    points: int
    waves: Sequence[Wave]
    avalanched: int
    frost: bool


_new_tuple = tuple.__new__  # A named tuple's own constructor would cost the solver a tenth of its speed.


def settle(grid: Grid, before: Layers, kind: int, rest: int, punched: int) -> Settled:
    """D9: put a bubble in the cell `rest`, and play out every wave."""
    layers = without(before, punched) if punched else list(before)
    layers[kind] |= rest
    layers[FILLED] |= rest
    if kind == PRISM:
        matched = _matches(grid, layers, rest)
    elif (matched := grid.group(rest, layers[kind] | layers[PRISM])).bit_count() < MATCH_SIZE:
        matched = 0
    if not matched and not punched:
        return _new_tuple(Settled, (tuple(layers), 0, (), 0, False))

    waves: list[Wave] = []
    points = avalanched = frozen = frost = 0
    multipliers = iter(MULTIPLIERS)
    while matched or not waves:
        frost |= matched & layers[FROST]
        wave = Wave(next(multipliers, MULTIPLIERS[-1]), matched)
        _pop(grid, layers, wave)
        wave.cut_off = _avalanche(grid, layers)
        frozen = (frozen | wave.frozen) & layers[FILLED]
        if fallen := _fall(grid, layers, wave, frozen):
            wave.stranded = _avalanche(grid, layers)
        waves.append(wave)
        lost = wave.cut_off.bit_count() + wave.stranded.bit_count()
        avalanched += lost
        points += wave.points * wave.multiplier + lost * AVALANCHE_POINTS
        matched = fallen and _matches(grid, layers, fallen)
    points += 0 if bubbles(layers) else CLEAR_POINTS
    return _new_tuple(Settled, (tuple(layers), points, waves, avalanched, frost != 0))


def _matches(grid: Grid, layers: Sequence[int], movers: int) -> int:
    """D8: every match, in any colour, of the bubbles that just moved."""
    matched, near = 0, grid.neighbours(movers)
    for colour in COLOURS:
        alike = layers[colour] | layers[PRISM]
        untried = movers & alike
        while untried and (alike & near).bit_count() > 1:
            group = grid.group(lowest(untried), alike)
            untried ^= untried & group
            if group.bit_count() >= MATCH_SIZE:
                matched |= group
    return matched


def _pop(grid: Grid, layers: list[int], wave: Wave) -> None:
    """D9, step 1: the matches pop. Fire burns Slag (D11), Spark sweeps (D14), then Frost freezes (D12)."""
    popped, frosts = wave.popped, wave.popped & layers[FROST]
    if fires := popped & layers[FIRE]:
        wave.burned = grid.neighbours(fires) & layers[SLAG]
    if sparks := popped & layers[SPARK]:
        wave.swept = grid.rows(sparks) & bubbles(layers) & ~(layers[SLAG] | popped)
    scoring = popped | wave.swept
    for kind, piece in enumerate(DROPPABLE):
        if cells := scoring & layers[kind]:
            wave.points += piece.points * cells.bit_count()
    layers[:] = without(layers, scoring | wave.burned)
    if frosts:
        wave.frozen = grid.neighbours(frosts) & bubbles(layers)


def _avalanche(grid: Grid, layers: list[int]) -> int:
    """D9, steps 2 and 4: every bubble that is not held leaves the board. Returns their cells."""
    if loose := grid.loose(layers):
        layers[:] = without(layers, loose)
    return loose


def _fall(grid: Grid, layers: list[int], wave: Wave, frozen: int) -> int:
    """D9, step 3: from the bottom up, bubbles over an emptied cell fall. Returns where they stopped."""
    if not (unseated := grid.above(wave.popped | wave.burned | wave.swept) & layers[FILLED]):
        return 0
    free, fallen = bubbles(layers) & ~(grid.anchors(layers) | frozen), 0
    while unseated := unseated & free:
        start = lowest(unseated)
        end = grid.bottom_of_fall(layers[FILLED], start)
        move(layers, start, end)
        wave.falls += ((start, end),)
        fallen |= end
        unseated = unseated & ~start | grid.above(start)
    return fallen
