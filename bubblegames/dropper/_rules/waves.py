"""What follows when a bubble comes to rest (D8 to D14), on bitboards and without events."""

from collections.abc import Sequence
from typing import Final

from bubblegames.dropper._grid import (
    COLOURS,
    FILLED,
    FIRE,
    FROST,
    GRAVITY,
    PRISM,
    SLAG,
    SPARK,
    VINE,
    Grid,
    Layers,
    bubbles,
    moved,
    without,
)
from bubblegames.dropper._pieces import Piece

MATCH_SIZE: Final = 3
MULTIPLIERS: Final = (1, 2, 3, 5)
AVALANCHE_POINTS: Final = 300
CLEAR_POINTS: Final = 1_000
_PLAIN, _BRIGHT, _PRISM = Piece.FIRE.points, Piece.SPARK.points, Piece.PRISM.points


Wave = tuple[int, int, int, int, int, int, int, list[tuple[int, int]], int]
"""The cells that a wave popped, burned, swept and froze; its points and their multiplier; the cells that it
cut off; each fall, as two cell indexes; and the cells that the falls stranded."""

Settled = tuple[Layers, int, int, int, bool]
"""The position after a drop, its score, the waves that popped, bubbles avalanched, and if Frost popped."""


def settle(grid: Grid, before: Layers, kind: int, rest: int, punched: int, log: list[Wave] | None) -> Settled:
    """Put a bubble at the bit `rest` and play out every wave (D9). Each wave is added to `log`."""
    layers = without(before, punched) if punched else list(before)
    layers[kind] |= rest
    layers[FILLED] |= rest
    # Most bubbles touch nothing of their colour, which is quick to see.
    if kind == PRISM:
        popped = _matches(grid, layers, rest)
    elif touching := grid.around[rest.bit_length() - 1] & (alike := layers[kind] | layers[PRISM]):
        group = grid.flood(rest | touching, alike)
        popped = group if group.bit_count() >= MATCH_SIZE else 0
    else:
        popped = 0
    if not popped and not punched:
        # It rests on the floor or against something that is held, so nothing else can change.
        return tuple(layers), 0, 0, 0, False

    score = waves = avalanched = frozen = frost = 0
    while True:
        # 1. Pop every match, and apply the powers of the popped bubbles (D11, D14, D12).
        fires, sparks, frosts = popped & layers[FIRE], popped & layers[SPARK], popped & layers[FROST]
        burned = grid.neighbours(fires) & layers[SLAG] if fires else 0
        swept = grid.rows(sparks) & (bubbles(layers) ^ layers[SLAG] ^ popped) if sparks else 0
        points = _points(layers, popped | swept)
        multiplier = MULTIPLIERS[waves] if waves < len(MULTIPLIERS) else MULTIPLIERS[-1]
        emptied = popped | burned | swept
        layers = without(layers, emptied)
        chilled = grid.neighbours(frosts) & bubbles(layers) if frosts else 0

        # 2. Avalanche. A bubble that is cut off is no anchor and roots none, so the anchors stay the same.
        anchors = grid.anchors(layers)
        if cut_off := grid.loose(layers, anchors):
            layers = without(layers, cut_off)

        # 3. Fall, and 4. avalanche again.
        frozen = (frozen | chilled) & layers[FILLED]
        free = bubbles(layers) & ~(anchors | frozen)
        falls: list[tuple[int, int]] = []
        fallen = stranded = 0
        if unseated := emptied << grid.stride & free:
            layers, fallen = _fall(grid, layers, unseated, free, falls)
            if stranded := grid.loose(layers, grid.anchors(layers)):
                layers = without(layers, stranded)

        lost = cut_off.bit_count() + stranded.bit_count()
        score += points * multiplier + lost * AVALANCHE_POINTS
        waves += popped != 0
        avalanched += lost
        frost |= frosts
        if log is not None:
            log.append((popped, burned, swept, chilled, points, multiplier, cut_off, falls, stranded))
        # A wave that pops nothing would find every bubble held and no cell emptied.
        if not (popped := fallen and _matches(grid, layers, fallen)):
            score += 0 if bubbles(layers) else CLEAR_POINTS
            return tuple(layers), score, waves, avalanched, frost != 0


def _matches(grid: Grid, layers: Sequence[int], movers: int) -> int:
    """Every group of three or more, of one colour and Prisms, that has a bubble which just moved (D8)."""
    popped, near = 0, grid.neighbours(movers)
    for colour in COLOURS:
        alike = layers[colour] | layers[PRISM]
        seeds = movers & alike
        # A group that reaches nothing beside its first bubble is that bubble alone.
        while seeds and (alike & near).bit_count() > 1:
            group = grid.flood(seeds & -seeds, alike)
            seeds &= ~group
            if group.bit_count() >= MATCH_SIZE:
                popped |= group
    return popped


def _points(layers: Sequence[int], cells: int) -> int:
    """What these bubbles score in a first wave (D10)."""
    plain = cells & (layers[FIRE] | layers[FROST] | layers[VINE])
    bright = cells & (layers[SPARK] | layers[GRAVITY])
    return (
        plain.bit_count() * _PLAIN
        + bright.bit_count() * _BRIGHT
        + (cells & layers[PRISM]).bit_count() * _PRISM
    )


def _fall(
    grid: Grid, layers: list[int], unseated: int, free: int, falls: list[tuple[int, int]]
) -> tuple[list[int], int]:
    """From the bottom up, each unseated bubble falls as far as it can, and unseats a `free` one over it (D9).

    Returns the position and the cells in which they stopped. Each start and end is added to `falls`.
    """
    stride, fallen = grid.stride, 0
    while unseated:
        bubble = unseated & -unseated
        start = bubble.bit_length() - 1
        end = grid.seat(layers[FILLED] & bubble - 1, start % stride)
        layers = moved(layers, bubble, grid.bits[end])
        fallen |= grid.bits[end]
        falls.append((start, end))
        unseated = unseated ^ bubble | bubble << stride & free
    return layers, fallen
