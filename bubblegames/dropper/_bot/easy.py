"""A beginner: it goes for what it notices, and has a person's blind spots and slips."""

from collections.abc import Sequence
from typing import Final, Self

from attrs import frozen

from bubblegames._core.rng import Stream
from bubblegames.dropper._actions import Action, Drop
from bubblegames.dropper._bot.looking import allowed, seat_of
from bubblegames.dropper._events import Event
from bubblegames.dropper._grid import FILLED, KINDS, grid_of
from bubblegames.dropper._rules.turns import is_breached
from bubblegames.dropper._rules.waves import settle
from bubblegames.dropper._view import View

_HOLDS_OUT: Final = 0.75
_SLIPS: Final = 0.25


@frozen
class Easy:
    """It drops straight down, beside its colour if it can. It forgets the preview and its charges.

    Unless the stack is high, it often holds out for a bigger match. Now and then its hand slips by a column.
    """

    def act(
        self, view: View, legal: Sequence[Action], events: Sequence[Event], /, *, seed: int
    ) -> tuple[Action, Self]:
        player, tower = seat_of(view, legal)
        board, kind, dice = tower.board, KINDS[tower.queue[0]], Stream(seed, "easy")
        grid, layers = grid_of(board.width), board._layers

        holding_out = dice.chance(_HOLDS_OUT) and not is_breached(board.width, board.height - 2, layers)

        def appeal(column: int) -> tuple[bool, bool, bool, float]:
            rest = grid.top_of_stack(layers[FILLED], column)
            settled = settle(grid, layers, kind, rest, 0)
            safe = not is_breached(board.width, board.height, settled.layers)
            company = bool(grid.neighbours(rest) & layers[kind])
            return safe, (settled.points > 0) != holding_out, company, dice.fraction()

        columns = sorted(range(board.width), key=appeal, reverse=True)
        if dice.chance(_SLIPS):
            columns.insert(0, columns[0] + dice.pick((-1, 1)))
        return allowed([Drop(player, column) for column in columns], legal), self
