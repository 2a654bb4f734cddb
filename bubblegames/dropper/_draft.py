"""Copies of a state and a tower that one step may change, so that a rule reads as plain assignments.

Sealing a draft gives it the frozen class, which saves copying it a second time.
"""

from bubblegames._core.values import replaced
from bubblegames.dropper._board import Board
from bubblegames.dropper._config import Config
from bubblegames.dropper._pieces import Piece
from bubblegames.dropper._state import State, Tally, Tower


class TowerDraft(Tower):
    __slots__ = ()
    __setattr__ = object.__setattr__
    __delattr__ = object.__delattr__

    board: Board
    queue: tuple[Piece, ...]
    floor: int
    rise_in: int
    paused_ms: int
    tides_left: int
    slag: int
    _breached_at: int | None
    _hopper: str
    _bags: int
    _tides: int
    _slag_falls: int

    def __init__(self, tower: Tower) -> None:
        self.board = tower.board
        self.queue = tower.queue
        self.floor = tower.floor
        self.rise_in = tower.rise_in
        self.paused_ms = tower.paused_ms
        self.tides_left = tower.tides_left
        self.slag = tower.slag
        self._breached_at = tower._breached_at
        self._hopper = tower._hopper
        self._bags = tower._bags
        self._tides = tower._tides
        self._slag_falls = tower._slag_falls


class Draft(State):
    __slots__ = ()
    __setattr__ = object.__setattr__
    __delattr__ = object.__delattr__

    config: Config
    towers: tuple[Tower, ...]
    to_act: tuple[int, ...]
    scores: tuple[int, ...]
    charges: tuple[int, ...]
    turns_left: int | None
    time_ms: int | None
    _tallies: tuple[Tally, ...]
    _seed: int

    def __init__(self, state: State) -> None:
        self.config = state.config
        self.towers = state.towers
        self.to_act = state.to_act
        self.scores = state.scores
        self.charges = state.charges
        self.turns_left = state.turns_left
        self.time_ms = state.time_ms
        self._tallies = state._tallies
        self._seed = state._seed

    def keep(self, seat: int, draft: TowerDraft) -> None:
        """Seal a tower's draft and put it in its place."""
        tower: Tower = draft
        tower.__class__ = Tower
        towers = self.towers
        self.towers = (tower,) if len(towers) == 1 else replaced(towers, seat, tower)

    def sealed(self) -> State:
        state: State = self
        state.__class__ = State
        return state
