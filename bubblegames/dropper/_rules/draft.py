"""The state and its towers while one step changes them."""

from bubblegames._core.drafts import DraftOf
from bubblegames._core.values import replaced
from bubblegames.dropper._events import Event, Scored
from bubblegames.dropper._state import Position, ScoreLine, State, Tower, TowerPosition, capped, tallied


class TowerDraft(DraftOf[Tower], TowerPosition):
    __slots__ = ()


class Draft(DraftOf[State], Position):
    __slots__ = ()
    events: list[Event]

    def tower_of(self, player: int) -> TowerDraft:
        """The tower that the player drops into. `keep` puts it back."""
        tower = TowerDraft(self.towers[seat := 0 if self.time_ms is None else player])
        tower._seat = seat
        return tower

    def keep(self, tower: TowerDraft) -> None:
        towers = self.towers
        self.towers = (tower.sealed(),) if len(towers) == 1 else replaced(towers, tower._seat, tower.sealed())

    def score(self, player: int, line: ScoreLine, points: int) -> None:
        """D10: the player gains or loses points on one line of the scoring matrix."""
        score = capped(self.scores[player] + points)
        self.scores = replaced(self.scores, player, score)
        self._tallies = replaced(self._tallies, player, tallied(self._tallies[player], line, points))
        self.events.append(Scored(player, line, points, score))
