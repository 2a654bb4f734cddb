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
from bubblegames.dropper._solver.puzzle import Puzzle, drops_in, start_of
from bubblegames.dropper._solver.shortest import Shortest
from bubblegames.dropper._solver.symmetric import PALETTE

# For each par. Fewer columns give fewer landings, which keeps a proof short. A score prunes the least.
_WIDTHS: Final = (7, 7, 7, 7, 6, 5, 4, 4)
_SCORE_WIDTHS: Final = (7, 7, 7, 6, 5, 4, 4, 3)
_PROOF_NODES: Final = 120_000
"""The most that a level's proof may take. A sketch gets a third as much for each drop that it lacks."""
_TRIES_A_DROP: Final = 4
"""The longer a sketch is, the more it has cost, and the more drops are tried before it is given up."""
_TOLERANCE: Final = 0.15
_GAIN: Final = 0.3
"""About the most difficulty that one more drop adds."""
_EARLY_LUCK: Final = 3
"""By how many games the panel's first losses may be off course before the rest are not played."""
_BEYOND_THE_BOT: Final = 0.9
"""From this difficulty on, a level must beat the normal bot too, which sees things that the panel misses."""


class Order(NamedTuple):
    """What `generate` was asked for."""

    par: int
    goal: Goal | None
    unique: bool
    difficulty: float | None


def grown(luck: Luck, budget: Budget, order: Order, *, narrower: int) -> Level:
    """The first level that meets the order, on a board with so many columns fewer than is usual."""
    # Hard levels come of drops that pop nothing, and of drops that have only one place to land.
    hardness = 1 / 2 if order.difficulty is None else order.difficulty
    quiet, exact = int(60 * hardness), order.unique or hardness > 1 / 2
    while True:
        goal, colours = order.goal or luck.pick(list(Goal)), luck.shuffled(PALETTE)[: _palette(order)]
        width = (_SCORE_WIDTHS if goal is Goal.SCORE else _WIDTHS)[order.par - 1]
        grid, left = grid_of(max(width - narrower, MIN_WIDTH)), EMPTY
        for _ in range(0 if goal is Goal.CLEAR else luck.pick(range(2, grid.width + 2))):
            cell = grid.top_of_stack(left[FILLED], luck.pick(range(grid.width)))
            left = added(left, KINDS[luck.pick([*colours, Piece.SLAG])], cell)
        if level := _completed(Builder(luck, budget, grid, colours, goal, quiet, exact), Sketch(left), order):
            return level


def _palette(order: Order) -> int:
    """How many colours. Few make tempting wrong moves, and many keep out short cuts and other wins."""
    return 5 if order.unique or order.par > 6 else 3 if order.par < 5 else 4


def _completed(builder: Builder, sketch: Sketch, order: Order) -> Level | None:
    """A level that ends as the sketch does. Each shorter one on the way is held to the order too."""
    drops = len(sketch.line) + 1
    for _ in range(_TRIES_A_DROP * drops):
        if not (longer := builder.earlier(sketch)):
            continue
        level = builder.level(longer)
        solution = _proven(level, drops, order, builder.budget)
        if not solution or not _on_course(level, drops, order, builder.budget):
            continue
        if drops == order.par:
            return attrs.evolve(level, par=drops, solution=solution)
        if whole := _completed(builder, longer, order):
            return whole
    return None


def _proven(level: Level, drops: int, order: Order, budget: Budget) -> tuple[Action, ...]:
    """The shortest win, if a short proof shows that it takes so many drops and is as unique as ordered."""
    proof, found = Budget(max(_PROOF_NODES // 3 ** (order.par - drops), 500)), None
    puzzle = Puzzle(start_of(level), proof)
    with proof:
        if not order.unique or count_wins(puzzle, drops, 2) == 1:
            found = Shortest(puzzle).run()
    solution = found.actions if found and drops_in(found.actions) == drops else ()
    budget.spend(proof.nodes)
    return solution


def _on_course(level: Level, drops: int, order: Order, budget: Budget) -> bool:
    """Whether the panel loses as often as was ordered, or might once the level has all its drops."""
    if order.difficulty is None or drops == 1 < order.par:
        return True
    wanted, games = order.difficulty, GAMES if drops == order.par else GAMES // 4
    least, most = wanted - _TOLERANCE - _GAIN * (order.par - drops), wanted + _TOLERANCE
    panel, losses = Panel(Puzzle(start_of(level), budget)), 0
    for played in range(1, games + 1):
        budget.spend(drops)
        losses += panel.loses()
        luck = _EARLY_LUCK * (games - played) / games
        if not least * played - luck < losses < most * played + luck:
            return False
    return drops < order.par or wanted < _BEYOND_THE_BOT or not bot_wins(level)


def bot_wins(level: Level) -> bool:
    """Whether the normal bot, which needs no memory and no chance, wins the level."""
    state, pilot = start_of(level), _Pilot(level)
    while not (ended := outcome(state)):
        state = step(state, pilot.act(view(state, 0), legal_actions(state, 0), (), seed=0)[0]).state
    return bool(ended.winners)
