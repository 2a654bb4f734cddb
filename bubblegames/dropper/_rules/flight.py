"""Where a dropped bubble comes to rest (D5 to D7, D15)."""

from functools import lru_cache
from itertools import pairwise, product

from bubblegames.dropper._actions import SLOPES
from bubblegames.dropper._grid import FILLED, Grid, Layers, grid_of
from bubblegames.dropper._pieces import GRAVITY, Cell


class Flight:
    """The descent of one aim through an empty board (D6). `flight_of` gives the shared instance.

    `bits`, `cells`, `headings`, `bounces` and `sideways` (whether the next step is) have an entry for each
    place on the way. `entries[row]` is the place at which it steps down into that row, and `mask` is all
    its cells.
    """

    def __init__(self, width: int, height: int, column: int, slope: int) -> None:
        self.column, self.slope = column, slope
        self.grid = grid = grid_of(width)
        heading, bounces = (slope > 0) - (slope < 0), 0
        places: list[tuple[int, int, int]] = []
        entries = []
        for n, row in enumerate(reversed(range(height)), 1):
            entries.append(len(places))
            places.append((row * grid.stride + column, heading, bounces))
            for _ in range(n * abs(slope) // 2 - (n - 1) * abs(slope) // 2 if row else 0):
                if not 0 <= column + heading < width:
                    heading, bounces = -heading, bounces + 1
                column += heading
                places.append((row * grid.stride + column, heading, bounces))
        self.bits = tuple([grid.bits[index] for index, _, _ in places])
        self.cells = tuple([grid.cells[index] for index, _, _ in places])
        self.headings = tuple([heading for _, heading, _ in places])
        self.bounces = bytes([bounces for _, _, bounces in places])
        self.sideways = (*[here.row == there.row for here, there in pairwise(self.cells)], False)
        self.entries = bytes(reversed(entries))
        self.mask = sum(set(self.bits))


# Room for every aim at every height of several usual towers; about 20 MB of the largest ones.
flight_of = lru_cache(maxsize=4096)(Flight)


def fly(grid: Grid, flight: Flight, filled: int, thin: int, roll: list[Cell] | None) -> tuple[int, int, int]:
    """The bit at which the bubble rests, the bubbles of `thin` that it punched out, and its last place in
    the flight. The cells that it then rolled through are added to `roll`.
    """
    stride, bits, punched = grid.stride, flight.bits, 0
    while in_the_way := flight.mask & filled:
        place = flight.entries[(in_the_way.bit_length() - 1) // stride]
        below = bits[place]
        if not below & filled:
            # It got into this row, so a step to the side is blocked, and it sticks (D6).
            while not bits[place + 1] & filled:
                place += 1
            return bits[place], punched, place
        if not below & thin:
            break
        punched |= below
        filled ^= below
    else:
        return bits[-1], punched, len(bits) - 1

    # It has landed, and rolls on while there is room beside it and under that (D7).
    place -= 1
    at, heading = bits[place], flight.headings[place]
    while heading:
        beside = at << 1 if heading > 0 else at >> 1
        below = beside >> stride
        if not below & grid.inside or (beside | below) & filled:
            break
        at = beside
        while True:
            if roll is not None:
                roll.append(grid.cell(at))
            if below & thin:
                punched |= below
            elif below & filled or not below:
                break
            at, below = below, below >> stride
    return at, punched, place


def landings(grid: Grid, height: int, layers: Layers, kind: int) -> tuple[tuple[int, int, Flight], ...]:
    """Each distinct `(rest, punched)` of a bubble once, with the plainest aim that gives it."""
    return _landings(grid, height, layers[FILLED], grid.thin(layers) if kind == GRAVITY else 0)


@lru_cache(maxsize=128)
def _landings(grid: Grid, height: int, filled: int, thin: int) -> tuple[tuple[int, int, Flight], ...]:
    """Colours make no difference here, so whoever looks ahead meets the same stacks again."""
    flights, aims = _aims(grid.width, height)
    # Aims that approach the highest piece in their way alike end alike, unless they can punch through.
    ways = [approaches[(mask & filled).bit_length()] for mask, approaches in aims]
    if thin:
        ways = [-at - 1 if flights[at].mask & thin else way for at, way in enumerate(ways)]
    found, at = {}, 0
    for way in dict.fromkeys(ways):
        flight = flights[at := ways.index(way, at)]
        rest, punched, _ = fly(grid, flight, filled, thin, None)
        # The bubble rests in an empty cell or in the lowest hole, so the union tells landings apart.
        if (landing := rest | punched) not in found:
            found[landing] = (rest, punched, flight)
    return tuple(found.values())


@lru_cache(maxsize=16)
def _aims(width: int, height: int) -> tuple[list[Flight], list[tuple[int, dict[int, int]]]]:
    """Every flight, the plainest first, and for each its mask and a number for its approach to each cell.

    Aims that step into a row at one place and with one heading, and reach the same cell of it, share the
    number. A cell is given by its bit's length, and 0 stands for a free way to the floor.
    """
    numbers: dict[tuple[int, ...], int] = {}
    plainest_first = product(sorted(SLOPES, key=abs), range(width))
    flights, aims = [flight_of(width, height, column, slope) for slope, column in plainest_first], []
    for flight in flights:
        approaches = {0: numbers.setdefault((flight.bits[-1],), len(numbers))}
        for bit, cell in zip(flight.bits, flight.cells, strict=True):
            entry = flight.entries[cell.row]
            way = (flight.bits[entry], flight.headings[entry], bit)
            approaches[bit.bit_length()] = numbers.setdefault(way, len(numbers))
        aims.append((flight.mask, approaches))
    return flights, aims
