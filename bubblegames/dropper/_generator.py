"""New levels from a seed: a sketch grows a drop at a time, while the solver and the noisy players agree."""

from collections.abc import Iterator
from numbers import Real
from typing import Final, NamedTuple

import attrs

from bubblegames._core.checks.faults import Faults, OnProgress, reporter, require_seed
from bubblegames._core.errors import invalid
from bubblegames._core.rng import Stream
from bubblegames._core.text.quoting import shown
from bubblegames._core.values import as_int, as_member
from bubblegames.dropper._actions import Action
from bubblegames.dropper._board import make_board
from bubblegames.dropper._bot import Normal
from bubblegames.dropper._config import RISE_TURNS, Config
from bubblegames.dropper._grid import (
    EMPTY,
    FILLED,
    MIN_WIDTH,
    TARGET,
    Layers,
    added,
    bubbles,
    grid_of,
    lowest,
    move,
    without,
)
from bubblegames.dropper._level import Goal, Level, goal_met
from bubblegames.dropper._pieces import KINDS, SLAG, Piece
from bubblegames.dropper._rules.check import legal_actions
from bubblegames.dropper._rules.flight import landings
from bubblegames.dropper._rules.outcome import outcome
from bubblegames.dropper._rules.step import step
from bubblegames.dropper._rules.waves import MATCH_SIZE, settle
from bubblegames.dropper._sight.view import view
from bubblegames.dropper._solver.estimate import finishing_cells
from bubblegames.dropper._solver.puzzle import Budget, Puzzle, Way, part_of, start_of
from bubblegames.dropper._solver.rating import GAMES, Panel
from bubblegames.dropper._solver.search import count_wins

MAX_PAR: Final = 8
_ROUNDS: Final = 9
_NODES_A_ROUND: Final = (10_000, 20_000, 40_000, 60_000, 100_000, 150_000, 200_000, 300_000)
"""For each par. A round starts afresh, so that no poor ending takes all the time."""

_MOODS: Final = "Amber Breezy Cloudy Dizzy Fizzy Gilded Hazy Lofty Misty Neon Quiet Rosy Silver Velvet Wobbly"
_PLACES: Final = "Arbour Attic Belfry Bower Cairn Cove Gable Garden Grotto Harbour Nest Orchard Perch Terrace"

_COLOURS: Final = (Piece.FIRE, Piece.FROST, Piece.VINE, Piece.SPARK, Piece.GRAVITY)
# For each par. Fewer columns give fewer landings, which keeps a proof short.
_WIDTHS: Final = (7, 7, 7, 7, 6, 5, 4, 4)
_NARROW_WIDTHS: Final = (7, 7, 7, 6, 5, 4, 4, 3)
"""For a score, which prunes the least, and for a unique win, whose proof goes a drop deeper."""
_PROOF_NODES: Final = 120_000
"""The most that a search as deep as the par may take. It is a third as much for each drop less."""
_TRIES_A_DROP: Final = 5
"""The longer a sketch is, the more it has cost, and the more drops are tried before it is given up."""
_RANDOM_GAMES: Final = 5
"""For each drop of par. Unless a difficulty or a unique win was ordered, all of them must be lost."""
_TOLERANCE: Final = 0.15
_GAIN: Final = 0.45
"""About the most difficulty that one more drop adds."""
_HARD_WITHIN: Final = 5
"""The hardest levels must be so in their last few drops: a longer sketch costs too much to replace."""
_EARLY_SLACK: Final = 3
"""By how many games the panel's first losses may be off course before the rest are not played."""
_BEYOND_THE_BOT: Final = 0.9
"""From this difficulty on, a level must beat the normal bot too, which sees things that the panel misses."""
_MOST_QUIET: Final = 75
"""Of a hundred drops that are tried for the hardest level, how many pop nothing."""

_MAX_ROWS: Final = 10
_ROWS_TO_AIM: Final = 3
_TRIES: Final = 50
"""Most matches that are put on a board disturb it, so many are tried for one drop."""
_PUSHES: Final = 3
"""One bubble in so many may go under others, which fall back when it pops."""
_HINTS: Final = {
    Goal.CLEAR: "Leave nothing behind.",
    Goal.TARGETS: "Only the marked bubbles have to go.",
    Goal.SCORE: "Avalanches and later waves pay best.",
}


class Order(NamedTuple):
    """What `generate` was asked for."""

    par: int
    goal: Goal | None
    unique: bool
    difficulty: float | None

    @property
    def beats_the_bot(self) -> bool:
        return self.difficulty is not None and self.difficulty >= _BEYOND_THE_BOT

    def drops_to_harden(self, drops: int) -> int:
        """How many more drops a sketch of so many may take to become as hard as was ordered."""
        return max((min(self.par, _HARD_WITHIN) if self.beats_the_bot else self.par) - drops, 0)


def generate(
    *,
    seed: int,
    par: int,
    goal: Goal | str | None = None,
    unique: bool = False,
    difficulty: float | None = None,
    progress: OnProgress | None = None,
) -> Level:
    """A new level whose fewest drops are `par`, from 1 to 8, with a solution and one bubble to spare.

    If `unique`, just one win takes so few. With a `difficulty` from 0 to 1, `rate` gives one within 0.15
    of it. The same arguments give the same level on every machine, so a date makes a daily puzzle.
    It raises `InvalidInput` if it finds none in a limited search, of which `progress(done, total)` tells.
    """
    seed, order = _checked(seed, par, goal, unique, difficulty)
    report, wishes = reporter(progress), _in_words(order)
    stream = Stream(seed, f"level of {wishes}")
    # All that was asked for is in the name, because `Progress` knows a level by its name alone.
    name = f"{stream.pick(_MOODS.split())} {stream.pick(_PLACES.split())} ({wishes}, seed {seed})"
    share, level = _NODES_A_ROUND[order.par - 1], None
    for done in range(_ROUNDS):
        budget = Budget(share, part_of(report, done * share, _ROUNDS * share))
        with budget:
            # Every other round takes off a column, which leaves fewer wins and shorter proofs.
            while not level:
                builder = Builder(stream, budget, order, narrower=(done + 1) // 2)
                level = _completed(builder, builder.ending(), order)
        if level:
            report(_ROUNDS * share, _ROUNDS * share)
            return attrs.evolve(level, name=name)
    raise invalid("", f"found no level ({wishes}); try {_advice(order)}")


def _checked(
    seed: int, par: int, goal: Goal | str | None, unique: bool, difficulty: float | None
) -> tuple[int, Order]:
    faults, member = Faults(), None if goal is None else as_member(Goal, goal)
    with faults.within(""):
        seed = require_seed(seed)
    faults.between("par", par := as_int(par), 1, MAX_PAR)
    if member is not None:
        faults.types(member, Goal, "goal")
    faults.types(unique, bool, "unique")
    is_number = isinstance(difficulty, Real) and not isinstance(difficulty, bool)
    if difficulty is not None and not (is_number and 0 <= difficulty <= 1):
        faults.add("difficulty", f"must be a number from 0 to 1, not {shown(difficulty)}")
    faults.raise_any()
    # Equal numbers, such as 0, 0.0 and -0.0, are written alike, and so give the same level.
    return seed, Order(par, member, unique, None if difficulty is None else abs(float(difficulty)))


def _in_words(order: Order) -> str:
    words = [f"par {order.par}"]
    words += [order.goal.value] if order.goal else []
    words += ["unique"] if order.unique else []
    words += [] if order.difficulty is None else [f"difficulty {order.difficulty}"]
    return ", ".join(words)


def _advice(order: Order) -> str:
    if order.difficulty is None:
        return "another seed"
    if order.difficulty > 1 / 2:
        return "a higher par, a lower difficulty or another seed"
    if order.unique:
        return "a lower par, a higher difficulty, or without unique"
    return "a lower par, a higher difficulty or another seed"


class PlayedDrop(NamedTuple):
    """The cell where a bubble rests, those that it punched out, and what it leaves and scores."""

    piece: Piece
    rest: int
    punched: int
    after: Layers
    points: int


class Sketch(NamedTuple):
    """A board, and the drops that lead from it to the board on which the level ends."""

    layers: Layers
    line: tuple[PlayedDrop, ...] = ()


class Builder:
    """It builds a level from its end: each step undoes a drop, which makes the puzzle one drop longer.

    About `quiet` drops in a hundred pop nothing. A number of `bystanders` are tried beside each match, and
    those stay that go with it, say in an avalanche. If it is `exact`, one landing alone does a drop's job.
    """

    def __init__(self, stream: Stream, budget: Budget, order: Order, narrower: int) -> None:
        """A hard level has drops that pop nothing, and a spare bubble that mends no mistake.

        An easy one has a Prism to spare, and if it has only one win, large pops and few places to land.
        """
        self.stream, self.budget, self.exact = stream, budget, order.unique
        hardness = 1 / 2 if order.difficulty is None else order.difficulty
        easy, hard = hardness < 1 / 3, hardness > 2 / 3
        self.goal = order.goal or stream.pick(list(Goal))
        *self.colours, absent = stream.shuffled(_COLOURS)
        width = (_NARROW_WIDTHS if order.unique or self.goal is Goal.SCORE else _WIDTHS)[order.par - 1]
        self.grid = grid_of(max(width - narrower - (2 if easy and order.unique else 0), MIN_WIDTH))
        self.spare = Piece.PRISM if easy else absent if hard else self.colours[0]
        self.quiet = int(_MOST_QUIET * hardness * hardness)
        self.bystanders = range(8, 13) if easy and order.unique else range(9)

    def ending(self) -> Sketch:
        """A board on which a level may end."""
        stream, grid, left = self.stream, self.grid, EMPTY
        for _ in range(0 if self.goal is Goal.CLEAR else stream.pick(range(2, grid.width + 2))):
            cell = grid.top_of_stack(left[FILLED], stream.below(grid.width))
            left = added(left, KINDS[stream.pick([*self.colours, Piece.SLAG])], cell)
        return Sketch(left)

    def level(self, sketch: Sketch) -> Level:
        """The level whose goal is what the line achieves, with a bubble to spare. There may be other ways."""
        board = make_board(self.grid.width, self._height(sketch.layers, len(sketch.line)), sketch.layers)
        queue = [drop.piece for drop in sketch.line] + [self.spare]
        points = sum(drop.points for drop in sketch.line) if self.goal is Goal.SCORE else None
        return Level("Sketch", board, queue, self.goal, points, hint=_HINTS[self.goal])

    def earlier(self, sketch: Sketch, tries: int) -> Iterator[Sketch]:
        """The sketch with one more drop in front, in up to so many ways."""
        quiet = self._before_quiet_drops(sketch)
        for _ in range(tries):
            is_quiet = sketch.line and self.stream.below(100) < self.quiet
            found = quiet if is_quiet else (self._before_a_pop(sketch) for _ in range(_TRIES))
            if earlier := next(filter(None, found), None):
                yield earlier

    def _before_a_pop(self, sketch: Sketch) -> Sketch | None:
        """The sketch with more bubbles, all of which one more drop removes."""
        stream, grid = self.stream, self.grid
        # A colour that the rest of the line lacks has to be used well at once, which shortens its proof.
        fresh = [colour for colour in self.colours if all(drop.piece is not colour for drop in sketch.line)]
        piece = stream.pick([*self.colours, *fresh * 3])
        rest = grid.top_of_stack(sketch.layers[FILLED], stream.below(grid.width))

        def undone(layers: Layers) -> bool:
            self.budget.spend(3)  # Placing the bubbles takes twice as long as the drop.
            return not grid.loose(layers) and settle(grid, layers, KINDS[piece], rest, 0)[0] == sketch.layers

        layers, cells = sketch.layers, rest
        for count in range(stream.pick((MATCH_SIZE - 1, MATCH_SIZE - 1, MATCH_SIZE))):
            layers, cells = self._beside(layers, cells, rest, piece, target=not count)
        if not undone(layers):
            return None
        for _ in range(stream.pick(self.bystanders)):
            other = stream.pick([*self.colours, *[Piece.SLAG] * (piece is Piece.FIRE)])
            more, wider = self._beside(layers, cells, rest, other, target=True)
            if undone(more):
                layers, cells = more, wider
        return self._joined(layers, piece, finishing_cells(grid, layers, KINDS[piece]), sketch)

    def _before_quiet_drops(self, sketch: Sketch) -> Iterator[Sketch]:
        """The sketch without each bubble that its line needs, which one more drop puts in place."""
        grid, layers = self.grid, sketch.layers
        for cell in self.stream.shuffled(grid.listed(bubbles(layers) & ~(layers[SLAG] | layers[TARGET]))):
            bit = grid.mask([cell])
            piece = next(piece for piece in self.colours if layers[KINDS[piece]] & bit)
            fewer = tuple(without(layers, bit))
            earlier = bubbles(fewer) and not grid.loose(fewer) and self._joined(fewer, piece, bit, sketch)
            if earlier and not self._wins(fewer, sketch):
                yield earlier

    def _beside(
        self, layers: Layers, cells: int, rest: int, piece: Piece, *, target: bool
    ) -> tuple[Layers, int]:
        """The board and the cells with one more piece next to them, but not in the column of `rest`.

        It pushes up whatever is in its cell.
        """
        grid, filled = self.grid, layers[FILLED]
        held = filled | filled << 1 | filled >> 1 | grid.above(filled) | grid.floor
        near = grid.neighbours(cells) & held & ~(grid.left << grid.cell(rest).column) or rest
        if near & ~filled and self.stream.below(_PUSHES):
            near &= ~filled
        for _ in range(self.stream.below(near.bit_count())):
            near ^= lowest(near)
        cell = gap = lowest(near)
        while gap & filled:
            gap = grid.above(gap)
        pushed = list(layers)
        while gap != cell:
            move(pushed, gap >> grid.stride, gap)
            gap >>= grid.stride
        if target and self.goal is Goal.TARGETS:
            pushed[TARGET] |= cell
        return added(pushed, KINDS[piece], cell), cells | cell

    def _joined(self, layers: Layers, piece: Piece, within: int, sketch: Sketch) -> Sketch | None:
        """The sketch from this earlier board on, if the piece leads to it by resting `within` these cells."""
        grid, kind, drops = self.grid, KINDS[piece], []
        if layers[FILLED].bit_length() > _MAX_ROWS * grid.stride:
            return None
        for rest, punched, _ in landings(grid, self._height(layers, len(sketch.line) + 1), layers, kind):
            self.budget.spend()
            if rest & within:
                after, points, *_ = settle(grid, layers, kind, rest, punched)
                if after == sketch.layers:
                    drops.append(PlayedDrop(piece, rest, punched, after, points))
        if not drops or (self.exact and len(drops) > 1):
            return None
        return Sketch(layers, (drops[0], *sketch.line))

    def _wins(self, layers: Layers, sketch: Sketch) -> bool:
        """Whether the sketch's line could be played on this other board too, and would meet its goal."""
        grid, height, score = self.grid, self._height(sketch.layers, len(sketch.line)), 0
        for piece, rest, punched, _, _ in sketch.line:
            if (rest, punched) not in [each[:2] for each in landings(grid, height, layers, KINDS[piece])]:
                return False
            layers, points, *_ = settle(grid, layers, KINDS[piece], rest, punched)
            score += points
        return goal_met(self.level(sketch), layers, score)

    def _height(self, layers: Layers, drops: int) -> int:
        rows = layers[FILLED].bit_length() // self.grid.stride + 1
        return rows + _ROWS_TO_AIM + (drops - 1) // RISE_TURNS


def _completed(builder: Builder, sketch: Sketch, order: Order) -> Level | None:
    """A level that ends as the sketch does. Each shorter one on the way is held to the order too."""
    drops, budget = len(sketch.line) + 1, builder.budget
    beats_the_bot = order.beats_the_bot and not order.drops_to_harden(drops)
    not_by_chance = drops == order.par and order.difficulty is None and not order.unique
    for longer in builder.earlier(sketch, _TRIES_A_DROP * drops):
        level = builder.level(longer)
        # The cheapest checks go first.
        solution = _aims(level, longer, budget)
        if not solution or (beats_the_bot and bot_wins(level)):
            continue
        if not_by_chance and any(_chance_wins(level, builder.stream) for _ in range(_RANDOM_GAMES * drops)):
            continue
        if not _proven(level, drops, order, budget) or not _on_course(level, drops, order, budget):
            continue
        if drops == order.par:
            return attrs.evolve(level, par=drops, solution=solution)
        if whole := _completed(builder, longer, order):
            return whole
    return None


def _aims(level: Level, sketch: Sketch, budget: Budget) -> tuple[Action, ...]:
    """The actions that play the sketch's line, if that wins the level with its last drop."""
    puzzle = Puzzle(start_of(level), budget)
    position, way = puzzle.start, None
    for wanted in [*[drop.after for drop in sketch.line[:-1]], None]:
        for flight, after in puzzle.drops(position):
            if (after.layers if after else None) == wanted:
                position, way = after or position, Way(way, False, flight)
                break
        else:
            return ()
    return way.actions() if way else ()


def _proven(level: Level, drops: int, order: Order, budget: Budget) -> bool:
    """Whether a short proof shows that no win has fewer drops, and if it is to be unique, just one as few."""
    depth, wins = (drops, 1) if order.unique else (drops - 1, 0)
    proof, proven = Budget(max(_PROOF_NODES // 3 ** (order.par - depth), 500)), False
    with proof:
        proven = count_wins(Puzzle(start_of(level), proof), depth, wins + 1) == wins
    budget.spend(proof.nodes)
    return proven


def _on_course(level: Level, drops: int, order: Order, budget: Budget) -> bool:
    """Whether the panel loses as often as was ordered, or might once the level has all its drops."""
    if order.difficulty is None:
        return True
    games = GAMES if drops == order.par else GAMES // 4
    least = order.difficulty - _TOLERANCE - _GAIN * order.drops_to_harden(drops)
    most = order.difficulty + _TOLERANCE
    if most < 1:  # Each drop to come is another chance to go wrong.
        most *= (drops + 1) / (order.par + 1)
    if drops < order.par and (drops == 1 or (least <= 0 and most >= 1)):
        return True
    panel, losses = Panel(Puzzle(start_of(level), budget)), 0
    for played in range(1, games + 1):
        budget.spend(drops)
        losses += panel.loses()
        slack = _EARLY_SLACK * (games - played) / games
        if not least * played - slack < losses < most * played + slack:
            return False
    return True


def _chance_wins(level: Level, stream: Stream) -> bool:
    state = start_of(level)
    while not (ended := outcome(state)):
        state = step(state, stream.pick(legal_actions(state, 0))).state
    return bool(ended.winners)


def bot_wins(level: Level) -> bool:
    """Whether the normal bot, which needs no memory and no chance, wins the level."""
    state, player = start_of(level), Normal(Config(mode="campaign", level=level))
    while not (ended := outcome(state)):
        state = step(state, player.act(view(state, 0), legal_actions(state, 0), (), seed=0)[0]).state
    return bool(ended.winners)
