"""A seat's actions by number: its action space, and masks over it."""

from typing import Any, Final

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from bubblegames._core.checks.faults import require_between
from bubblegames._core.errors import invalid
from bubblegames._core.text.quoting import shown
from bubblegames._core.values import as_int

_INT8: Final = np.dtype(np.int8)


class Discrete(spaces.Discrete):
    """Gymnasium's space, with the same draws.

    Its own masked `sample` would take a quarter of random play's time.
    """

    def sample(self, mask: Any = None, *others: Any, **keywords: Any) -> Any:
        if type(mask) is np.ndarray and mask.dtype is _INT8 and mask.shape == (int(self.n),):
            flags = mask.tobytes()
            if (ones := flags.count(1)) and ones + flags.count(0) == len(flags) and not (others or keywords):
                return mask.view(np.bool_).nonzero()[0][self.np_random.integers(ones)]
        return super().sample(mask, *others, **keywords)


class Actions:
    """A seat's list of all actions.

    Hashing an action runs Python code, and games hand out the same actions, or the same tuple of them, again
    and again. So a mask tries identity first.
    """

    def __init__(self, listed: tuple[object, ...]) -> None:
        self.listed = listed
        self._by_value = {action: number for number, action in enumerate(listed)}
        self._by_identity = {id(action): number for number, action in enumerate(listed)}
        self._legal: tuple[object, ...] = ()
        self._mask = bytearray(len(listed))

    def numbered(self, number: Any) -> object:
        """The action with that number. Raises `InvalidInput` if it is outside the action space."""
        if type(number := as_int(number)) is not int or not 0 <= number < len(self.listed):
            require_between("action", number, 0, len(self.listed) - 1)
        return self.listed[number]

    def mask(self, legal: tuple[object, ...]) -> NDArray[np.int8]:
        if legal is not self._legal:
            mask, by_identity = bytearray(len(self.listed)), self._by_identity
            try:
                for action in legal:
                    mask[by_identity[id(action)]] = 1
            except KeyError:
                for action in legal:
                    mask[by_identity.get(id(action)) or self._find(action)] = 1
            self._legal, self._mask = legal, mask
        return np.frombuffer(self._mask[:], _INT8)

    def _find(self, action: object) -> int:
        if (number := self._by_value.get(action)) is None:
            raise invalid("game", f"{shown(action)} is legal, but all_actions does not list it")
        return number

    def __reduce__(self) -> tuple[object, tuple[object]]:
        """A copy's actions have other identities."""
        return Actions, (self.listed,)
