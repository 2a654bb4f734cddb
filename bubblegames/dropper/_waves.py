"""What follows when a bubble comes to rest (D8 to D14), on bitboards and without events."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from bubblegames.dropper._grid import (
    COLOURS,
    FILLED,
    FIRE,
    FROST,
    KINDS,
    PRISM,
    SLAG,
    SPARK,
    Grid,
    Layers,
    bubbles,
    moved,
    without,
)
from bubblegames.dropper._pieces import DROPPABLE

MATCH_SIZE: Final = 3
MULTIPLIERS: Final = (1, 2, 3, 5)
AVALANCHE_POINTS: Final = 300
CLEAR_POINTS: Final = 1_000
_POINTS: Final = tuple((KINDS[piece], piece.points) for piece in DROPPABLE)


class Wave(NamedTuple):
    """What one wave did, as sets of cells. `points` is before the multiplier; a fall is two cell indexes."""

    popped: int
    burned: int
    swept: int
    frozen: int
    points: int
    multiplier: int
    cut_off: int
    falls: list[tuple[int, int]]
    stranded: int


Settled = tuple[Layers, int, int, int, bool]
"""The position after a drop, its score, the waves that popped, bubbles avalanched, and if Frost popped."""


def settle(grid: Grid, before: Layers, kind: int, rest: int, punched: int, log: list[Wave] | None) -> Settled:
    """Put a bubble at the bit `rest` and play out every wave (D9). Each wave is added to `log`."""
    layers = without(before, punched) if punched else list(before)
    layers[kind] |= rest
    layers[FILLED] |= rest
    popped = _match(grid, layers, kind, rest)
    if not popped and not punched:
        # It rests on the floor or against something that is held, so nothing else can change.
        return tuple(layers), 0, 0, 0, False

    score = waves = avalanched = frozen = 0
    frost = False
    while True:
        # 1. Pop every match, and apply the powers of the popped bubbles (D11, D14, D12).
        fires, sparks, frosts = popped & layers[FIRE], popped & layers[SPARK], popped & layers[FROST]
        burned = grid.neighbours(fires) & layers[SLAG] if fires else 0
        swept = grid.rows(sparks) & (bubbles(layers) ^ layers[SLAG] ^ popped) if sparks else 0
        points, multiplier = _points(layers, popped | swept), MULTIPLIERS[min(waves, len(MULTIPLIERS) - 1)]
        emptied = popped | burned | swept
        layers = without(layers, emptied)
        chilled = grid.neighbours(frosts) & bubbles(layers) if frosts else 0

        # 2. Avalanche. A bubble that is cut off is no anchor and roots none, so the anchors stay the same.
        anchors = grid.anchors(layers)
        if cut_off := grid.loose(layers, anchors):
            layers = without(layers, cut_off)

        # 3. Fall.
        frozen = (frozen | chilled) & layers[FILLED]
        layers, fallen, falls = _fall(grid, layers, emptied, bubbles(layers) & ~(anchors | frozen))

        # 4. Avalanche again.
        if stranded := grid.loose(layers, grid.anchors(layers)) if fallen else 0:
            layers = without(layers, stranded)

        lost = cut_off.bit_count() + stranded.bit_count()
        score += points * multiplier + lost * AVALANCHE_POINTS
        waves += popped != 0
        avalanched += lost
        frost = frost or frosts != 0
        if log is not None:
            log.append(Wave(popped, burned, swept, chilled, points, multiplier, cut_off, falls, stranded))
        # A wave that pops nothing would find every bubble held and no cell emptied.
        if not (popped := _matches(grid, layers, fallen) if fallen else 0):
            return tuple(layers), score + (0 if bubbles(layers) else CLEAR_POINTS), waves, avalanched, frost
        frozen &= layers[FILLED]


def _match(grid: Grid, layers: Sequence[int], kind: int, bubble: int) -> int:
    """What the dropped bubble pops (D8). Most touch nothing of their colour, which is quick to see."""
    if kind == PRISM:
        return _matches(grid, layers, bubble)
    alike = layers[kind] | layers[PRISM]
    if not (touching := grid.around[bubble.bit_length() - 1] & alike):
        return 0
    group = grid.flood(bubble | touching, alike)
    return group if group.bit_count() >= MATCH_SIZE else 0


def _matches(grid: Grid, layers: Sequence[int], movers: int) -> int:
    """Every group of three or more, of one colour and Prisms, that has a bubble which just moved (D8)."""
    popped = 0
    for colour in COLOURS:
        alike = layers[colour] | layers[PRISM]
        seeds = movers & alike
        while seeds:
            group = grid.flood(seeds & -seeds, alike)
            seeds &= ~group
            if group.bit_count() >= MATCH_SIZE:
                popped |= group
    return popped


def _points(layers: Sequence[int], cells: int) -> int:
    """What these bubbles score in a first wave (D10)."""
    total = 0
    for kind, points in _POINTS:
        total += (layers[kind] & cells).bit_count() * points
    return total


def _fall(
    grid: Grid, layers: list[int], emptied: int, free: int
) -> tuple[list[int], int, list[tuple[int, int]]]:
    """From the bottom up, each `free` bubble over an emptied cell falls as far as it can (D9).

    Returns the position, the cells in which they stopped, and each fall's start and end.
    """
    stride, fallen, falls = grid.stride, 0, []
    unseated = emptied << stride & free
    while unseated:
        bubble = unseated & -unseated
        start = bubble.bit_length() - 1
        end = grid.seat(layers[FILLED] & bubble - 1, start % stride)
        layers = moved(layers, bubble, grid.bits[end])
        fallen |= grid.bits[end]
        falls.append((start, end))
        unseated = unseated ^ bubble | bubble << stride & free
    return layers, fallen, falls
