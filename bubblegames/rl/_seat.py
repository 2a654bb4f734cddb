"""A seat as its agent knows it: actions by number, and the game as arrays."""

from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from bubblegames import king
from bubblegames._core.errors import invalid
from bubblegames._core.faults import require_between
from bubblegames._core.values import as_int
from bubblegames._core.words import shown
from bubblegames.rl._episode import Episode
from bubblegames.rl._memory import KingMemory
from bubblegames.rl._terms import Terms

Observation: TypeAlias = dict[str, NDArray[Any]]


class Seat:
    def __init__(self, terms: Terms, seat: int) -> None:
        game, config = terms.game, terms.config
        assert game.spec.all_actions
        self._terms, self._seat = terms, seat
        self._actions = Numbering(game.spec.all_actions(config, seat))
        self._memory = KingMemory(config) if terms.memory and isinstance(config, king.Config) else None
        count, shape = len(self._actions.listed), self._numbers(game.new(config, seed=0)).shape
        self.action_space: spaces.Space[Any] = spaces.Discrete(count)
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
        return self._actions.mask(self._terms.game.legal_actions(episode.state, self._seat) if moves else ())

    def action(self, number: Any) -> object:
        """The action with that number. Raises `InvalidInput` if it is outside the action space."""
        listed = self._actions.listed
        if type(number := as_int(number)) is not int or not 0 <= number < len(listed):
            require_between("action", number, 0, len(listed) - 1)
        return listed[number]

    def _numbers(self, state: object) -> NDArray[np.float32]:
        game = self._terms.game
        assert game.spec.encode
        encoded = game.spec.encode(self._terms.config, game.view(state, self._seat), self._seat)
        numbers = np.array(encoded, np.float32)
        return np.concatenate((numbers, self._memory.numbers.ravel())) if self._memory else numbers


class Numbering:
    """Finds actions in a seat's list of all of them.

    Hashing an action runs Python code, and games hand out the same ready-made actions, or the same tuple of
    them, again and again. So identity is tried first.
    """

    def __init__(self, listed: tuple[object, ...]) -> None:
        self.listed = listed
        self._by_value = {action: number for number, action in enumerate(listed)}
        self._by_identity = {id(action): number for number, action in enumerate(listed)}
        self._legal: tuple[object, ...] = ()
        self._mask = bytearray(len(listed))

    def mask(self, legal: tuple[object, ...]) -> NDArray[np.int8]:
        if legal is not self._legal:
            mask, by_identity = bytearray(len(self.listed)), self._by_identity
            for action in legal:
                number = by_identity.get(id(action))
                mask[self._find(action) if number is None else number] = 1
            self._legal, self._mask = legal, mask
        return np.frombuffer(self._mask[:], np.int8)

    def _find(self, action: object) -> int:
        if (number := self._by_value.get(action)) is None:
            raise invalid("game", f"{shown(action)} is legal, but all_actions does not list it")
        return number

    def __reduce__(self) -> tuple[object, tuple[object]]:
        """A copy's actions have other identities."""
        return Numbering, (self.listed,)
