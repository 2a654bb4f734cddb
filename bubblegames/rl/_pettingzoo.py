"""PettingZoo's interface: every seat is an agent."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from gymnasium.spaces import Space
from pettingzoo import AECEnv
from pettingzoo.utils.env_logger import EnvLogger

from bubblegames._core.checks.faults import require_between, require_seed
from bubblegames._core.contract import ConfigT, Game
from bubblegames._core.errors import invalid
from bubblegames._core.handles import Handle
from bubblegames._core.text.names import unknown
from bubblegames.rl._episode import Episode, Settings
from bubblegames.rl._seat import Observation, Seat


def env(
    game: Game[ConfigT, Any, Any, Any, Any, Any],
    config: ConfigT,
    *,
    reward: str | None = None,
    memory: bool = True,
    pace_ms: int = 1000,
    max_actions: int = 10_000,
    render_mode: str | None = None,
) -> "PettingZooEnv":
    """The game as a PettingZoo `AECEnv`, whose agents are `"player_0"`, `"player_1"` and so on.

    - `reward`: `"outcome"`, which is 1, 0 or -1 at the end, or `"score"`, each change in the public score.
      By default it is the outcome, or the score for someone who plays alone for points.
    - `memory`: whether an observation includes the game's notes: in Bubble King, the cards seen so far.
    - `pace_ms`: the time that passes once all who may act have done so.
    - `max_actions`: the episode is truncated after this many actions of all seats together.
    - `render_mode`: `"ansi"`, `"svg"`, either with `"_list"` after it, or `"human"`.
    """
    return PettingZooEnv(Settings(Handle(game), config, reward, memory, pace_ms, max_actions, render_mode))


class PettingZooEnv(AECEnv[str, Any, Any]):
    """Make one with `env`."""

    # It makes the checks of PettingZoo's usual wrappers itself: they would cost more than the game does.
    def __init__(self, settings: Settings) -> None:
        self.metadata, self.render_mode = settings.metadata, settings.render_mode
        self._settings, self._random = settings, np.random.default_rng()
        self._seats = {f"player_{seat}": Seat(settings, seat) for seat in settings.seats}
        self.possible_agents = list(self._seats)
        self.observation_spaces = {agent: seat.observation_space for agent, seat in self._seats.items()}
        self.action_spaces = {agent: seat.action_space for agent, seat in self._seats.items()}
        self._begun: Episode | None = None
        self._has_stepped = False

    @property
    def game_state(self) -> Any:
        """The engine's state, secrets included."""
        return self._episode.state

    def observation_space(self, agent: str) -> Space[Any]:
        """The space of an observation with its mask, which depends on the config alone."""
        return self._seat(agent).observation_space

    def action_space(self, agent: str) -> Space[Any]:
        """A number for each of `all_actions`."""
        return self._seat(agent).action_space

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        """Each agent in its turn, until all are done. Call `step` for each."""
        if self._begun is None:
            EnvLogger.error_agent_iter_before_reset()
        return self._turns(super().agent_iter(require_between("max_iter", max_iter, 0, 2**128)))

    def observe(self, agent: str) -> Observation:
        """What that agent may know, with a mask of its legal actions."""
        return self._seat(agent).observe(self._episode)

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal a new game. The same `seed` gives the same one."""
        if seed is None:
            seed = int(self._random.integers(2**63))
        else:
            self._random = np.random.default_rng(seed := require_seed(seed))
        self._begun, self._has_stepped = Episode(self._settings, seed), True
        for seat in self._seats.values():
            seat.forget()
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._report()

    def step(self, action: Any) -> None:
        """Play the selected agent's action, or None for one that is done."""
        episode, agent, self._has_stepped = self._episode, self.agent_selection, True
        if episode.seat is None:
            if self.agents:
                self._was_dead_step(action)
            else:
                EnvLogger.warn_step_after_terminated_truncated()
            return
        episode.attempt(self._seats[agent].actions.numbered(action))
        if episode.refusal:
            EnvLogger.warn_on_illegal_move()
        self._cumulative_rewards[agent] = 0.0
        self._report()

    def render(self) -> Any:
        """The table as `render_mode` asks."""
        return self._episode.render()

    def close(self) -> None:
        """There is nothing to release, but PettingZoo asks it of every environment that renders."""

    @property
    def _episode(self) -> Episode:
        assert self._begun, "No game has been dealt: call reset()."
        return self._begun

    def _turns(self, agents: Iterable[str]) -> Iterator[str]:
        for agent in agents:
            self._has_stepped = False
            yield agent
            if not self._has_stepped:
                raise AssertionError("need to call step() or reset() in a loop over `agent_iter`")

    def _seat(self, agent: str) -> Seat:
        if not isinstance(agent, str) or agent not in self._seats:
            raise invalid("agent", unknown("agent", str(agent), self._seats))
        return self._seats[agent]

    def _report(self) -> None:
        episode = self._episode
        if episode.seat is None or episode.pays_scores:
            self.rewards = dict(zip(self.agents, episode.collect_rewards(), strict=True))
            self._accumulate_rewards()
        self.agent_selection = self.agents[episode.seat or 0]
        if episode.seat is None:
            # After an illegal action, PettingZoo's classic games set both flags.
            self.terminations = dict.fromkeys(self.agents, not episode.truncated)
            self.truncations = dict.fromkeys(self.agents, episode.outcome is None)
            self.infos = {agent: episode.info() for agent in self.agents}
        episode.show()
