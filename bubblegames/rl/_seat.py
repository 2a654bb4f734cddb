"""A seat as its agent knows it: its actions by number, and the game as arrays."""

from typing import Any, Final, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from bubblegames._core.checks.faults import require_between
from bubblegames._core.errors import invalid
from bubblegames._core.seating import view_of
from bubblegames._core.text.quoting import shown
from bubblegames._core.values import as_int
from bubblegames.rl._episode import Episode, Settings

Observation: TypeAlias = dict[str, NDArray[Any]]

_INT8: Final = np.dtype(np.int8)


class Seat:
    def __init__(self, settings: Settings, seat: int) -> None:
        game, config = settings.game, settings.config
        assert game.spec.all_actions
        self._game, self._config, self._seat = game, config, seat
        self.actions = Actions(game.spec.all_actions(config, seat))
        self._blank = game.spec.notes(config) if settings.memory and game.spec.notes else None
        self.forget()
        count, shape = len(self.actions.listed), self._numbers(game.new(config, seed=0)).shape
        self.action_space: spaces.Space[Any] = Discrete(count)
        numbers, mask = spaces.Box(-1, 1, shape, np.float32), spaces.Box(0, 1, (count,), np.int8)
        self.observation_space: spaces.Space[Any] = spaces.Dict({"observation": numbers, "action_mask": mask})

    def forget(self) -> None:
        self._notes, self._heard = self._blank, 0

    def observe(self, episode: Episode) -> Observation:
        if self._notes is not None:
            told = self._game.redact(episode.log.events_since(self._heard), self._seat)
            self._notes, self._heard = self._notes.after(told), episode.log.length
        return {"observation": self._numbers(episode.state), "action_mask": self.mask(episode)}

    def mask(self, episode: Episode) -> NDArray[np.int8]:
        """A 1 for each legal action. A seat whose move it is not has none."""
        moves = episode.seat == self._seat
        return self.actions.mask(self._game.legal_actions(episode.state, self._seat) if moves else ())

    def _numbers(self, state: object) -> NDArray[np.float32]:
        game = self._game
        assert game.spec.encode
        encoded = game.spec.encode(self._config, view_of(state, game, self._seat), self._seat)
        numbers = encoded[:] if self._notes is None else encoded + self._notes.numbers()
        return np.frombuffer(numbers, np.float32)


class Discrete(spaces.Discrete):
    """Gymnasium's space and draws. Its own masked `sample` takes a quarter of random play's time."""

    def sample(self, mask: Any = None, *others: Any, **keywords: Any) -> Any:
        if type(mask) is np.ndarray and mask.dtype is _INT8 and mask.shape == (int(self.n),):
            flags = mask.tobytes()
            if (ones := flags.count(1)) and ones + flags.count(0) == len(flags) and not (others or keywords):
                return mask.view(np.bool_).nonzero()[0][self.np_random.integers(ones)]
        return super().sample(mask, *others, **keywords)


class Actions:
    """A seat's list of all actions.

    Hashing an action runs Python code, and games hand out the same actions, or the same tuple of them, again
    and again. So a mask tries identity first, which saves about a tenth of random play's time.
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
