"""Levels made to order: a sketch grows a drop at a time, while the solver and the panel agree."""

from typing import Final, NamedTuple

import attrs

from bubblegames.dropper._actions import Action
from bubblegames.dropper._bot.normal import _Pilot
from bubblegames.dropper._grid import EMPTY, FILLED, KINDS, MIN_WIDTH, added, grid_of
from bubblegames.dropper._level import Goal, Level
from bubblegames.dropper._pieces import Piece
from bubblegames.dropper._rules.check import legal_actions
from bubblegames.dropper._rules.outcome import outcome
from bubblegames.dropper._rules.step import step
from bubblegames.dropper._sight.view import view
from bubblegames.dropper._solver.backwards import Builder, Sketch
from bubblegames.dropper._solver.budget import Budget
from bubblegames.dropper._solver.counting import count_wins
from bubblegames.dropper._solver.luck import Luck
from bubblegames.dropper._solver.panel import GAMES, Panel
from bubblegames.dropper._solver.puzzle import Puzzle, Way, actions_of, start_of
from bubblegames.dropper._solver.symmetric import PALETTE

# For each par. Fewer columns give fewer landings, which keeps a proof short.
_WIDTHS: Final = (7, 7, 7, 7, 6, 5, 4, 4)
_NARROW_WIDTHS: Final = (7, 7, 7, 6, 5, 4, 4, 3)
"""For a score, which prunes the least, and for a unique win, whose proof goes a drop deeper."""
_PROOF_NODES: Final = 120_000
"""The most that a search as deep as the par may take. It is a third as much for each drop less."""
_TRIES_A_DROP: Final = 5
"""The longer a sketch is, the more it has cost, and the more drops are tried before it is given up."""
_TOLERANCE: Final = 0.15
_GAIN: Final = 0.45
"""About the most difficulty that one more drop adds."""
_RIPE: Final = 5
"""The hardest levels must be so in their last few drops: a longer sketch costs too much to replace."""
_EARLY_LUCK: Final = 3
"""By how many games the panel's first losses may be off course before the rest are not played."""
_BEYOND_THE_BOT: Final = 0.9
"""From this difficulty on, a level must beat the normal bot too, which sees things that the panel misses."""
_MOST_QUIET: Final = 75
"""Of a hundred drops that are tried for the hardest level, how many pop nothing."""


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
        return max((min(self.par, _RIPE) if self.beats_the_bot else self.par) - drops, 0)


def grown(luck: Luck, budget: Budget, order: Order, *, narrower: int) -> Level:
    """The first level that meets the order, on a board with so many columns fewer than is usual."""
    while True:
        builder = _builder(luck, budget, order, narrower)
        grid, left = builder.grid, EMPTY
        for _ in range(0 if builder.goal is Goal.CLEAR else luck.pick(range(2, grid.width + 2))):
            cell = grid.top_of_stack(left[FILLED], luck.pick(range(grid.width)))
            left = added(left, KINDS[luck.pick([*builder.colours, Piece.SLAG])], cell)
        if level := _completed(builder, Sketch(left), order):
            return level


def _builder(luck: Luck, budget: Budget, order: Order, narrower: int) -> Builder:
    """A hard level has drops that pop nothing, and a spare bubble that mends no mistake.

    An easy one has a Prism to spare, and if it has only one win, large pops and few places to land.
    """
    hardness = 1 / 2 if order.difficulty is None else order.difficulty
    easy, hard = hardness < 1 / 3, hardness > 2 / 3
    goal, (*colours, absent) = order.goal or luck.pick(list(Goal)), luck.shuffled(PALETTE)
    width = (_NARROW_WIDTHS if order.unique or goal is Goal.SCORE else _WIDTHS)[order.par - 1]
    return Builder(
        luck,
        budget,
        grid_of(max(width - narrower - (2 if easy and order.unique else 0), MIN_WIDTH)),
        tuple(colours),
        spare=Piece.PRISM if easy else absent if hard else colours[0],
        goal=goal,
        quiet=int(_MOST_QUIET * hardness * hardness),
        bystanders=range(8, 13) if easy and order.unique else range(9),
        exact=order.unique,
    )


def _completed(builder: Builder, sketch: Sketch, order: Order) -> Level | None:
    """A level that ends as the sketch does. Each shorter one on the way is held to the order too."""
    drops, budget = len(sketch.line) + 1, builder.budget
    beats_the_bot = order.beats_the_bot and not order.drops_to_harden(drops)
    for longer in builder.earlier(sketch, _TRIES_A_DROP * drops):
        level = builder.level(longer)
        # The cheapest checks go first.
        solution = _aims(level, longer, budget)
        if not solution or (beats_the_bot and bot_wins(level)):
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
    return actions_of(way)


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
        luck = _EARLY_LUCK * (games - played) / games
        if not least * played - luck < losses < most * played + luck:
            return False
    return True


def bot_wins(level: Level) -> bool:
    """Whether the normal bot, which needs no memory and no chance, wins the level."""
    state, pilot = start_of(level), _Pilot(level)
    while not (ended := outcome(state)):
        state = step(state, pilot.act(view(state, 0), legal_actions(state, 0), (), seed=0)[0]).state
    return bool(ended.winners)
