"""A seat as its agent knows it: its spaces, and the game as arrays."""

from array import array
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from bubblegames import king
from bubblegames.rl._actions import Actions, Discrete
from bubblegames.rl._episode import Episode
from bubblegames.rl._memory import KingMemory
from bubblegames.rl._terms import Terms

Observation: TypeAlias = dict[str, NDArray[Any]]

_NO_MEMORY = array("f")


class Seat:
    def __init__(self, terms: Terms, seat: int) -> None:
        game, config = terms.game, terms.config
        assert game.spec.all_actions
        self._terms, self._seat = terms, seat
        self.actions = Actions(game.spec.all_actions(config, seat))
        self._memory = KingMemory(config) if terms.memory and isinstance(config, king.Config) else None
        count, shape = len(self.actions.listed), self._numbers(game.new(config, seed=0)).shape
        self.action_space: spaces.Space[Any] = Discrete(count)
        self.observation_space: spaces.Space[Any] = spaces.Dict(
            {
                "observation": spaces.Box(-1, 1, shape, np.float32),
                "action_mask": spaces.Box(0, 1, (count,), np.int8),
            }
        )

    def forget(self) -> None:
        if self._memory:
            self._memory.forget()

    def observe(self, episode: Episode) -> Observation:
        if self._memory:
            self._memory.hear(self._terms.game.redact(episode.news(self._seat), self._seat))
        return {"observation": self._numbers(episode.state), "action_mask": self.mask(episode)}

    def mask(self, episode: Episode) -> NDArray[np.int8]:
        """A 1 for each legal action. A seat whose move it is not has none."""
        moves = episode.seat == self._seat
        return self.actions.mask(self._terms.game.legal_actions(episode.state, self._seat) if moves else ())

    def _numbers(self, state: object) -> NDArray[np.float32]:
        game = self._terms.game
        assert game.spec.encode
        encoded = game.spec.encode(self._terms.config, game.view(state, self._seat), self._seat)
        return np.frombuffer(encoded + (self._memory.numbers if self._memory else _NO_MEMORY), np.float32)
