"""How the hard bot takes turns at a shared tower: its points, less what it leaves for the next player."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from bubblegames.dropper._actions import Action, Nudge, Swap
from bubblegames.dropper._bot.looking import drop_along, results
from bubblegames.dropper._grid import Layers, grid_of
from bubblegames.dropper._pieces import DROPPABLE, Piece
from bubblegames.dropper._rules.pressure import BREACH_POINTS
from bubblegames.dropper._rules.turns import count_turn, is_breached
from bubblegames.dropper._rules.waves import Settled
from bubblegames.dropper._view import View

_FOLLOWED: Final = 3  # How many of the best moves are followed into the turn after the reply.
_LATER: Final = 0.5  # What that turn's points are worth.
_CHARGE: Final = 100
_DECIDED: Final = 100_000


class _Turn(NamedTuple):
    """The tower as a player finds it, and by how much that player leads."""

    layers: Layers
    height: int
    rise_in: int
    lead: int


class _Move(NamedTuple):
    worth: float
    action: Action
    after: _Turn | None  # None if the game is over.


class Duel:
    """It takes all the rivals for one, who has the best of their scores."""

    def __init__(self, view: View, player: int) -> None:
        self.view, self.player, self.tower = view, player, view.towers[0]
        self.grid = grid_of(self.tower.board.width)

    def ranked(self, may_swap: bool) -> list[tuple[float, Action]]:
        tower, scores = self.tower, self.view.scores
        lead = scores[self.player] - max(scores[: self.player] + scores[self.player + 1 :])
        turn, (active, preview) = (
            _Turn(tower.board._layers, tower.board.height, tower.rise_in, lead),
            tower.queue,
        )
        ranked = self._plans(turn, active, preview)
        if may_swap:
            ranked.append(
                (max(worth for worth, _ in self._plans(turn, preview, active)) - _CHARGE, Swap(self.player))
            )
        return ranked

    def _plans(self, turn: _Turn, active: Piece, preview: Piece) -> list[tuple[float, Action]]:
        """Each move less its best reply. The best few gain what the next bubble can be expected to score."""
        answered = []
        for move in self._moves(turn, active):
            if move.after:
                reply = self._best(move.after, active if isinstance(move.action, Nudge) else preview)
                move = _Move(move.worth - reply.worth, move.action, reply.after)
            answered.append(move)
        answered.sort(key=lambda move: -move.worth)
        return [
            (worth + (_LATER * self._expected(after) if after and rank < _FOLLOWED else 0), action)
            for rank, (worth, action, after) in enumerate(answered)
        ]

    def _expected(self, turn: _Turn) -> float:
        left = {piece: getattr(self.tower.bag, piece) or 0.01 for piece in DROPPABLE}
        total: float = sum(count * self._best(turn, piece).worth for piece, count in left.items())
        return total / float(sum(left.values()))

    def _best(self, turn: _Turn, piece: Piece) -> _Move:
        return max(self._moves(turn, piece), key=lambda move: move.worth)

    def _moves(self, turn: _Turn, piece: Piece) -> Iterator[_Move]:
        for aim, settled in results(self.grid, turn.height, turn.layers, piece):
            yield self._move(turn, drop_along(aim, self.player), settled)
        if self.view.nudges:
            yield self._move(turn, Nudge(self.player), Settled(turn.layers, 0, (), 0, False))

    def _move(self, turn: _Turn, action: Action, settled: Settled) -> _Move:
        """A tide's row cannot be known, so every rise is taken for the floor's, which costs as much room."""
        rise_in, due = count_turn(turn.rise_in, settled.frost, self.view.rise_every)
        height, lead = turn.height - due, turn.lead + settled.points
        if not is_breached(self.grid.width, height, settled.layers):
            return _Move(settled.points, action, _Turn(settled.layers, height, rise_in, -lead))
        wins = lead + BREACH_POINTS > 0 and not self.view.breach_loses
        return _Move(settled.points + (_DECIDED if wins else -_DECIDED), action, None)
