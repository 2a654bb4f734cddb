"""Gymnasium's interface: the agent has seat 0, and bots have the others."""

import copyreg
import importlib
import re
from collections.abc import Sequence
from functools import partial
from types import ModuleType
from typing import Any

import attrs
import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

from bubblegames._core.checks.faults import Faults, require_seed
from bubblegames._core.contract import ActionT, Bot, ConfigT, EventT, Game, Spec, ViewT
from bubblegames._core.handles import Handle
from bubblegames._core.seating import AnyBot, Seated, bots_for
from bubblegames.rl._episode import Episode, Settings
from bubblegames.rl._seat import Observation, Seat


def _by_name(module: ModuleType) -> Any:
    if not isinstance(vars(module).get("spec"), Spec):
        raise TypeError("cannot pickle 'module' object")
    return importlib.import_module, (module.__name__,)


# Gymnasium copies the keywords of a registered environment, and Python cannot copy a module by itself.
copyreg.pickle(ModuleType, _by_name)


def gym_env(
    game: Game[ConfigT, Any, Any, ViewT, ActionT, EventT],
    config: ConfigT,
    *,
    opponents: str | Bot[ViewT, ActionT, EventT] | Sequence[str | Bot[ViewT, ActionT, EventT]] = "normal",
    reward: str | None = None,
    memory: bool = True,
    pace_ms: int = 1000,
    max_actions: int = 10_000,
    render_mode: str | None = None,
) -> "GymEnv":
    """The game as a Gymnasium `Env` for seat 0. The options are those of `env`.

    `opponents` play all other seats, a teammate's too: a skill or a bot, or a list with one for each.
    """
    settings = Settings(Handle(game), config, reward, memory, pace_ms, max_actions, render_mode)
    faults = Faults()
    bots = bots_for(game, config, "opponents", opponents, len(settings.seats) - 1, faults)
    faults.raise_any()
    return GymEnv(settings, bots, render_mode)


class GymEnv(gymnasium.Env[Observation, Any]):
    """Make one with `gym_env`. A step plays the agent's action, and then the bots' until its next move."""

    def __init__(self, settings: Settings, bots: tuple[AnyBot, ...], render_mode: str | None) -> None:
        settings = attrs.evolve(settings, render_mode=render_mode)
        self.metadata, self.render_mode = settings.metadata, render_mode
        # From its spec, Gymnasium makes more like it, perhaps in another render mode.
        name = "bubblegames/" + re.sub(r"\W", "_", settings.game.spec.name)
        self.spec = EnvSpec(name, partial(GymEnv, settings, bots), kwargs={"render_mode": render_mode})
        self._settings, self._fresh_bots, self._seat = settings, bots, Seat(settings, 0)
        self.observation_space, self.action_space = self._seat.observation_space, self._seat.action_space
        self._begun: Episode | None = None
        self._ended = False

    @property
    def game_state(self) -> Any:
        """The engine's state, secrets included."""
        return self._episode.state

    def action_masks(self) -> NDArray[np.bool_]:
        """The observation's mask as booleans, under the name that sb3-contrib looks for."""
        return self._seat.mask(self._episode).astype(np.bool_)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal a game, with `seed` if there is one, and let the bots play until the agent's first move."""
        super().reset(seed=None if seed is None else (seed := require_seed(seed)))
        self._begun = Episode(self._settings, int(self.np_random.integers(2**63)) if seed is None else seed)
        self._bots, self._ended = dict(enumerate(map(Seated, self._fresh_bots), 1)), False
        self._seat.forget()
        return self._let_bots_play(), {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Play the action with that number. If bots ended the game before the first, this only reports it."""
        episode, chosen = self._episode, self._seat.actions.numbered(action)
        if self._ended:
            raise gymnasium.error.ResetNeeded("The episode is over: call reset().")
        if episode.seat is not None:
            episode.attempt(chosen)
        observation = self._let_bots_play()
        self._ended = episode.seat is None
        terminated = self._ended and not episode.truncated
        return observation, episode.collect_rewards()[0], terminated, episode.truncated, episode.info()

    def render(self) -> Any:
        """The table as a spectator sees it, in the environment's `render_mode`."""
        return self._episode.render()

    @property
    def _episode(self) -> Episode:
        if self._begun is None:
            raise gymnasium.error.ResetNeeded("No game has been dealt: call reset().")
        return self._begun

    def _let_bots_play(self) -> Observation:
        episode = self._episode
        while (seat := episode.seat) in self._bots:
            game, seed = self._settings.game, episode.random.getrandbits(53)
            action, self._bots[seat] = self._bots[seat].move(game, episode.state, seat, episode.log, seed)
            episode.play(action)
        episode.show()
        return self._seat.observe(episode)
