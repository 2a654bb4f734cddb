"""The hard bot: it chooses a way of thinking to suit the mode."""

from collections.abc import Sequence
from typing import Final, Self

from attrs import frozen

from bubblegames._core.errors import invalid
from bubblegames._core.rng import Stream
from bubblegames.dropper._actions import Action, Swap
from bubblegames.dropper._bot.duel import Duel
from bubblegames.dropper._bot.looking import allowed, seat_of
from bubblegames.dropper._bot.normal import _Pilot
from bubblegames.dropper._bot.race import Race
from bubblegames.dropper._config import Config
from bubblegames.dropper._events import Event
from bubblegames.dropper._reservoir import CANNON
from bubblegames.dropper._sight.resample import resample
from bubblegames.dropper._solver.beam import find_win
from bubblegames.dropper._view import View

_NODES: Final = 3_000


@frozen
class Hard:
    """Its seed decides between equally good moves. In a level it remembers a winning plan."""

    _config: Config
    _plan: tuple[Action, ...] = ()

    def act(
        self, view: View, legal: Sequence[Action], events: Sequence[Event], /, *, seed: int
    ) -> tuple[Action, Self]:
        player, tower = seat_of(view, legal)
        if view.level:
            plan = find_win(resample(self._config, view, seed=0), max_nodes=_NODES, plan=self._plan).actions
            guess, _ = _Pilot(self._config.level).act(view, legal, events, seed=seed)
            return allowed([*plan[:1], guess], legal), type(self)(self._config, plan[1:])
        if len(tower.queue) != CANNON:
            raise invalid("view", "this is a frame in the middle of a drop, not a position to play from")
        shared = len(view.scores) > len(view.towers)
        thinking = Duel(view, player) if shared else Race(view, player, tower, self._config.tide)
        ranked = thinking.ranked(len(set(tower.queue)) > 1 and Swap(player) in legal)
        dice = Stream(seed, "hard")
        ranked.sort(key=lambda plan: -plan[0] - dice.fraction())
        return allowed([action for _, action in ranked], legal), self
