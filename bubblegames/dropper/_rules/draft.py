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
    __init__ = object.__init__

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


class Draft(State):
    __slots__ = ()
    __setattr__ = object.__setattr__
    __delattr__ = object.__delattr__
    __init__ = object.__init__

    config: Config
    towers: tuple[Tower, ...]
    to_act: tuple[int, ...]
    scores: tuple[int, ...]
    charges: tuple[int, ...]
    turns_left: int | None
    time_ms: int | None
    _tallies: tuple[Tally, ...]
    _seed: int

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


def thawed_tower(tower: Tower) -> TowerDraft:
    draft: TowerDraft = TowerDraft()
    draft.board = tower.board
    draft.queue = tower.queue
    draft.floor = tower.floor
    draft.rise_in = tower.rise_in
    draft.paused_ms = tower.paused_ms
    draft.tides_left = tower.tides_left
    draft.slag = tower.slag
    draft._breached_at = tower._breached_at
    draft._hopper = tower._hopper
    draft._bags = tower._bags
    draft._tides = tower._tides
    draft._slag_falls = tower._slag_falls
    return draft


def thawed_state(state: State) -> Draft:
    draft: Draft = Draft()
    draft.config = state.config
    draft.towers = state.towers
    draft.to_act = state.to_act
    draft.scores = state.scores
    draft.charges = state.charges
    draft.turns_left = state.turns_left
    draft.time_ms = state.time_ms
    draft._tallies = state._tallies
    draft._seed = state._seed
    return draft
