"""A Campaign game as every search sees it: positions on bitboards, and the drops between them."""

from collections.abc import Iterator
from typing import NamedTuple

from bubblegames._core.checks.faults import require
from bubblegames._core.errors import invalid
from bubblegames._core.text.quoting import shown
from bubblegames.dropper._actions import Action, Drop, Swap
from bubblegames.dropper._config import Config
from bubblegames.dropper._grid import KINDS, Layers, grid_of
from bubblegames.dropper._level import Level
from bubblegames.dropper._rules.deal import new
from bubblegames.dropper._rules.flight import Flight, landings
from bubblegames.dropper._rules.turns import Ending, can_swap, charged, end_level_turn
from bubblegames.dropper._rules.waves import settle
from bubblegames.dropper._solver.budget import Budget
from bubblegames.dropper._solver.estimate import Estimator, finishing_cells
from bubblegames.dropper._state import State


class Position(NamedTuple):
    """All that the rest of a level depends on, after `made` drops. `score` is 0 unless the goal counts it."""

    layers: Layers
    height: int
    rise_in: int
    score: int
    charges: int
    made: int
    active: int
    preview: int


class Way(NamedTuple):
    """The last turn on the way to a position, and the way before it, which is None at the start."""

    before: "Way | None"
    swapped: bool
    flight: Flight


class Puzzle:
    """The moves from a state on. Each drop that it plays out is a node of its budget."""

    def __init__(self, state: State, budget: Budget) -> None:
        require("state", state, State)
        level, tower = state.config.level, state.towers[0]
        if level is None:
            mode = shown(state.config.mode)
            raise invalid("state", f'only the mode "campaign" has a goal to solve, not {mode}')
        self.level, self.budget, self.grid = level, budget, grid_of(tower.board.width)
        self.queue = tuple([KINDS[piece] for piece in tower.queue])
        self.turns = state.turns_left or 0
        self._estimator = Estimator(level, tower.board._layers, self.queue)
        active = self.queue[0] if self.queue else 0
        self.start = Position(
            layers=tower.board._layers,
            height=tower.board.height,
            rise_in=tower.rise_in,
            score=state.scores[0] if level.points else 0,
            charges=state.charges[0],
            made=0,
            active=active,
            preview=self._after(0, active),
        )

    def choices(self, position: Position) -> list[tuple[bool, Position]]:
        """Whether to swap, and the position after that. A swap of like bubbles is no choice."""
        _, _, _, _, charges, made, active, preview = position
        if preview == active or not can_swap(charges, len(self.queue) - made):
            return [(False, position)]
        swapped = position._replace(charges=charges - 1, active=preview, preview=active)
        return [(False, position), (True, swapped)]

    def fewest_drops(self, position: Position) -> int:
        """At least how many drops from the start a win takes, if it goes on from here without a swap."""
        layers, _, _, score, _, made, active, preview = position
        return made + self._estimator.fewest_drops(layers, score, made, active, preview)

    def drops(self, position: Position, *, last: bool = False) -> Iterator[tuple[Flight, Position | None]]:
        """Each distinct drop that does not lose, and the position after it, or None if it wins.

        If it is to be the `last`, only those that win.
        """
        layers, height, rise_in, score, charges, made, kind, active = position
        level, grid, spend = self.level, self.grid, self.budget.spend
        made += 1
        preview, within = self._after(made, active), finishing_cells(grid, layers, kind) if last else -1
        for rest, punched, flight in landings(grid, height, layers, kind):
            if not punched and not rest & within:
                continue
            spend()
            after, points, _, avalanched, frost = settle(grid, layers, kind, rest, punched)
            total = score + points if level.points else 0
            ending, left, due = end_level_turn(level, height, after, total, frost, rise_in, self.turns - made)
            if ending is Ending.GOAL_MET:
                yield flight, None
            elif not ending and not last:
                yield (
                    flight,
                    Position(after, left, due, total, charged(charges, avalanched), made, active, preview),
                )

    def _after(self, made: int, active: int) -> int:
        """The preview bubble. Where the queue has none, the active one stands in, so that nobody swaps."""
        return self.queue[made + 1] if made + 1 < len(self.queue) else active


def start_of(level: Level) -> State:
    return new(Config(mode="campaign", level=level), seed=0)


def actions_of(way: Way | None) -> tuple[Action, ...]:
    backwards: list[Action] = []
    while way:
        backwards.append(Drop(0, way.flight.column, way.flight.slope))
        if way.swapped:
            backwards.append(Swap(0))
        way = way.before
    return tuple(reversed(backwards))


def drops_in(actions: tuple[Action, ...]) -> int:
    return sum(isinstance(action, Drop) for action in actions)
