"""How the hard bot plays a tower of its own: stay low, hold the floor back with Frost, and send Slag."""

from typing import Final, NamedTuple

from bubblegames.dropper._actions import Action, Swap
from bubblegames.dropper._bot.looking import drop_along, results
from bubblegames.dropper._config import Mode
from bubblegames.dropper._grid import COLOURS, FILLED, FROST, PRISM, SLAG, Layers, grid_of
from bubblegames.dropper._pieces import Piece
from bubblegames.dropper._rules.flight import Flight
from bubblegames.dropper._rules.turns import slag_for
from bubblegames.dropper._view import TowerView, View

_FOLLOWED: Final = 6  # How many of the best first drops are tried with the preview bubble.
_LATER: Final = 0.9  # What the preview's drop is worth: a rise or Slag may come between.
_SWAP: Final = 400  # It takes as long as a drop.
_CLUTTER: Final = 120
_SLAG: Final = 100
_PAIR: Final = 100
_PRISM: Final = 100
_PERIL: Final = 12_000  # A stack just under the danger row.
_EASING: Final = 0.72  # What each row of room leaves of that.
_DECIDED: Final = 1e7


class _Prizes(NamedTuple):
    sent: int
    frost: int
    frost_pair: int


_USUAL: Final = _Prizes(sent=400, frost=600, frost_pair=200)
# In Versus without a tide any careful player stays low, so Slag and Frost decide the game.
_BOLD: Final = _Prizes(sent=2_500, frost=2_500, frost_pair=500)


class _Landing(NamedTuple):
    worth: float
    gain: float
    layers: Layers
    aim: Flight


class Race:
    """It weighs everything in points. In Versus, where the score hardly matters, it counts Slag instead."""

    def __init__(self, view: View, player: int, tower: TowerView, tide: int) -> None:
        self.player, self.tower, self.versus = player, tower, view.mode is Mode.VERSUS
        self.grid = grid_of(tower.board.width)
        self.prizes = _BOLD if self.versus and not tide else _USUAL

    def ranked(self, may_swap: bool) -> list[tuple[float, Action]]:
        active, preview = self.tower.queue
        ranked = self._plans(active, preview)
        if may_swap:
            swapped = max(worth for worth, _ in self._plans(preview, active))
            ranked.append((swapped - _SWAP, Swap(self.player)))
        return ranked

    def _plans(self, active: Piece, preview: Piece) -> list[tuple[float, Action]]:
        """The best few drops of the active bubble are judged with the preview's best. The rest come last."""
        plans: list[tuple[float, Action]] = []
        for rank, first in enumerate(self._landings(self.tower.board._layers, active)):
            worth = first.worth - _DECIDED
            if rank < _FOLLOWED and first.worth > -_DECIDED / 2:
                second = self._landings(first.layers, preview)[0]
                worth = _LATER * (first.gain + second.worth) + (1 - _LATER) * first.worth
            plans.append((worth, drop_along(first.aim, self.player)))
        return plans

    def _landings(self, layers: Layers, piece: Piece) -> list[_Landing]:
        found, height = [], self.tower.board.height
        for aim, (after, points, waves, avalanched, frost) in results(self.grid, height, layers, piece):
            attack = self.prizes.sent * slag_for(waves, avalanched) if self.versus else points
            gain = attack + self.prizes.frost * frost
            found.append(_Landing(gain + self._outlook(after), gain, after, aim))
        return sorted(found, key=lambda landing: -landing.worth)

    def _outlook(self, layers: Layers) -> float:
        grid, filled = self.grid, layers[FILLED]
        headroom = self.tower.board.height - 1 - (filled.bit_length() - 1) // grid.stride
        if headroom < 1:
            return -_DECIDED
        headroom -= self.tower.slag > 0  # It lands after this drop.
        worth = -_PERIL * _EASING ** (headroom - 1)
        worth -= _CLUTTER * filled.bit_count() + _SLAG * layers[SLAG].bit_count()
        within_reach = grid.neighbours((grid.floor | grid.above(filled)) & ~filled)
        for colour in COLOURS:
            if alike := layers[colour] & within_reach:
                pairs = (grid.above(alike | alike << 1 | alike >> 1) | alike << 1) & alike
                worth += (self.prizes.frost_pair if colour == FROST else _PAIR) * bool(pairs)
        return worth + _PRISM * (layers[PRISM] & within_reach).bit_count()
