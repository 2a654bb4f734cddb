"""A quick, sensible pilot. It weighs everything in points."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from attrs import frozen

from bubblegames.dropper._actions import Action, Drop, Swap
from bubblegames.dropper._bot.looking import results, seat_of
from bubblegames.dropper._events import Event
from bubblegames.dropper._grid import COLOURS, FILLED, TARGET, Grid, Layers, grid_of
from bubblegames.dropper._level import Goal, Level, goal_met
from bubblegames.dropper._pieces import Piece
from bubblegames.dropper._rules.flight import Flight
from bubblegames.dropper._view import View

_FOLLOWED: Final = 4  # How many of the best first drops are tried with the preview bubble.
_LATER: Final = 0.9  # What the preview's points are worth: a rise or a rival may come between.
_PAIR: Final = 40
_CLUTTER: Final = 30
_TARGET: Final = 2_000
_CHARGE: Final = 120
_DECIDED: Final = 1e7
# What a stack costs whose top is in the danger row, one row under it, two rows under it, and so on.
_PERIL: Final = (_DECIDED, *[int(12_000 * 0.72**rows) for rows in range(15)])


class _Landing(NamedTuple):
    worth: float
    points: int
    layers: Layers
    aim: Flight


@frozen
class _Pilot:
    _level: Level | None

    def act(
        self, view: View, legal: Sequence[Action], events: Sequence[Event], /, *, seed: int
    ) -> "tuple[Action, _Pilot]":
        player, tower = seat_of(view, legal)
        grid, board, score = grid_of(tower.board.width), tower.board, view.scores[player]
        cannon = tower.queue[:2]
        worth, aim = self._plan(grid, board.height, board._layers, score, cannon)
        choice: Action = Drop(player, aim.column, aim.slope)
        if len(set(cannon)) > 1 and Swap(player) in legal:
            swapped, _ = self._plan(grid, board.height, board._layers, score, cannon[::-1])
            choice = Swap(player) if swapped > worth + _CHARGE else choice
        return choice if choice in legal else legal[0], self

    def _plan(
        self, grid: Grid, height: int, layers: Layers, score: int, cannon: Sequence[Piece]
    ) -> tuple[float, Flight]:
        """The best aim for the first bubble of the cannon, and its worth with the second's best drop."""
        firsts = self._ranked(grid, height, layers, score, cannon[0])
        if len(cannon) == 1 or abs(firsts[0].worth) > _DECIDED / 2:
            return firsts[0].worth, firsts[0].aim
        plans = []
        for first in firsts[:_FOLLOWED]:
            if first.worth > -_DECIDED / 2:
                second = self._ranked(grid, height, first.layers, score + first.points, cannon[1])[0]
                plans.append((_LATER * (first.points + second.worth) + (1 - _LATER) * first.worth, first.aim))
        return max(plans, key=lambda plan: plan[0])

    def _ranked(self, grid: Grid, height: int, layers: Layers, score: int, piece: Piece) -> list[_Landing]:
        found = []
        for aim, (after, points, _, _, _) in results(grid, height, layers, piece):
            worth = points + self._outlook(grid, height, after, score + points)
            found.append(_Landing(worth, points, after, aim))
        return sorted(found, key=lambda landing: -landing.worth)

    def _outlook(self, grid: Grid, height: int, layers: Layers, score: int) -> float:
        if self._level and goal_met(self._level, layers, score):
            return _DECIDED
        stride, filled = grid.stride, layers[FILLED]
        headroom = height - 1 - (filled.bit_length() - 1) // stride
        worth = -_CLUTTER * filled.bit_count() - (_PERIL[headroom] if headroom < len(_PERIL) else 0)
        within_reach = grid.neighbours(~filled & grid.floor | filled << stride & ~filled)
        for colour in COLOURS:
            alike = layers[colour] & within_reach
            above = (alike | alike << 1 | alike >> 1) << stride
            worth += _PAIR * ((above | alike << 1) & alike).bit_count()
        if self._level and self._level.goal is Goal.TARGETS:
            worth -= _TARGET * layers[TARGET].bit_count()
        return worth
