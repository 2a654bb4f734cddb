"""A game with the options of its environment, and one episode of it."""

import random
from typing import Any, Final

import gymnasium
from attrs import frozen

from bubblegames._core.checks.faults import Faults, require
from bubblegames._core.contract import AnyGame, Outcome, Tick
from bubblegames._core.errors import IllegalAction, Refusal, invalid
from bubblegames._core.handles import Handle
from bubblegames._core.seating import MAX_PACE_MS, Log, view_of
from bubblegames._core.text.names import unknown
from bubblegames._core.values import lenient

_REWARDS: Final = ("outcome", "score")
_HOOKS: Final = {
    "all_actions": "all_actions(config, player), a tuple of every action that can be legal",
    "encode": 'encode(config, view, player), an array("f") of a fixed length with numbers from -1 to 1',
}
_ILLEGAL_REWARD: Final = -1.0


@frozen(field_transformer=lenient)
class Settings:
    """A game and the options of its environment. Raises `InvalidInput` with every fault."""

    handle: Handle
    config: object
    reward: str | None
    memory: bool
    pace_ms: int
    max_actions: int
    render_mode: str | None

    def __attrs_post_init__(self) -> None:
        spec, faults = self.game.spec, Faults()
        require("config", self.config, spec.config)
        if missing := [wanted for hook, wanted in _HOOKS.items() if getattr(spec, hook) is None]:
            raise invalid("game", f"for learning, give the Spec of {spec.name} {', and '.join(missing)}")
        _check_word("reward", self.reward, _REWARDS, faults)
        faults.types(self.memory, bool, "memory")
        faults.between("pace_ms", self.pace_ms, 1, MAX_PACE_MS)
        faults.between("max_actions", self.max_actions, 1, 10**9)
        _check_word("render_mode", self.render_mode, self.metadata["render_modes"], faults)
        faults.raise_any()

    @property
    def game(self) -> AnyGame:
        return self.handle.game

    @property
    def seats(self) -> range:
        return range(self.game.spec.players(self.config))

    @property
    def metadata(self) -> dict[str, Any]:
        spec = self.game.spec
        modes = ["ansi", "ansi_list", "human", *(["svg", "svg_list"] if spec.svg else [])]
        return {"name": spec.name, "render_modes": modes, "render_fps": 1, "is_parallelizable": False}


def _check_word(path: str, given: str | None, known: tuple[str, ...], faults: Faults) -> None:
    faults.types(given, str | None, path)
    if given is not None and faults.sound(path) and given not in known:
        faults.add(path, unknown(path.replace("_", " "), given, known))


class Episode:
    """Play goes in rounds. All who may act do so once, in an order drawn anew, and then `pace_ms` pass.

    `seat` is who moves next, and None once the episode is over.
    """

    def __init__(self, settings: Settings, seed: int) -> None:
        self.settings, self.game, self.random = settings, settings.game, random.Random(seed)
        self.state = self.game.new(settings.config, seed=seed)
        self.seat: int | None = None
        self.outcome: Outcome | None = None
        self.refusal: Refusal | None = None
        self.truncated = False
        self._offender: int | None = None
        self._actions, self._tick = 0, Tick(settings.pace_ms)
        self.log = Log()
        self._sides, self._frames = self.game.spec.sides(settings.config), list[str]()
        usual = "score" if self.game.spec.for_points(settings.config) else "outcome"
        self.pays_scores = (settings.reward or usual) == "score"
        self._round: list[int] = []
        self._paid = self._worth()
        self._begin_round(self.game.to_act(self.state))

    def play(self, action: object) -> None:
        """Play for `seat`. Raises `IllegalAction` if the game refuses."""
        players = self._step(action)
        while self._round and self._round[-1] not in players:
            self._round.pop()
        if self._round:
            self.seat = self._round.pop()
        else:
            self._begin_round(self._step(self._tick) if players else ())
        self._actions += 1
        if self._actions >= self.settings.max_actions and self.seat is not None:
            self.seat, self.truncated = None, True

    def attempt(self, action: object) -> None:
        """Play for `seat`, and end the episode if the game refuses."""
        try:
            self.play(action)
        except IllegalAction as error:
            self._offender, self.seat, self.refusal = self.seat, None, error.refusal

    def collect_rewards(self) -> list[float]:
        """What each seat has earned since the last call."""
        before, self._paid = self._paid, self._worth()
        rewards = [now - then for now, then in zip(self._paid, before, strict=True)]
        if self._offender is not None:
            rewards[self._offender] += _ILLEGAL_REWARD
        return rewards

    def info(self) -> dict[str, Any]:
        return {key: it for key, it in (("outcome", self.outcome), ("refusal", self.refusal)) if it}

    def show(self) -> None:
        """Do what the render mode asks for after each step of an environment."""
        if (mode := self.settings.render_mode or "") == "human":
            self.render()
        elif mode.endswith("_list"):
            self._frames.append(self._drawn(mode))

    def render(self) -> str | list[str] | None:
        if (mode := self.settings.render_mode) is None:
            gymnasium.logger.warn('There is nothing to render without a render_mode, such as "ansi".')
        elif mode == "human":
            print(self._drawn(mode))  # noqa: T201
        elif mode.endswith("_list"):
            frames, self._frames = self._frames, []
            return frames
        else:
            return self._drawn(mode)
        return None

    def _drawn(self, mode: str) -> str:
        game = self.game
        draw = game.spec.svg if mode.startswith("svg") and game.spec.svg else game.spec.text
        return draw(game.view(self.state, None))

    def _step(self, given: object) -> tuple[int, ...]:
        """Play an action or a tick, and say who may act after it."""
        self.state, events = self.game.step(self.state, given)
        self.log = Log(self.log, events) if events else self.log
        return self.game.to_act(self.state)

    def _begin_round(self, players: tuple[int, ...]) -> None:
        self._round = list(players)
        self.random.shuffle(self._round)
        self.seat = self._round.pop() if players else None
        self.outcome = None if players else self.game.outcome(self.state)

    def _worth(self) -> list[float]:
        """What the game so far is worth to each seat: the mean for its side."""
        game, worth = self.game, [0.0] * len(self.settings.seats)
        if self.pays_scores:
            # Someone who plays alone is about to be shown this very view.
            view = view_of(self.state, game, None if worth[1:] else 0)
            points = self.outcome.scores if self.outcome else game.spec.scores(view)
        elif self.outcome and (len(self._sides) == 1 or len(self.outcome.winners) < len(worth)):  # No draw.
            points = tuple(1 if seat in self.outcome.winners else -1 for seat in self.settings.seats)
        else:
            return worth
        # The default `scores` is empty where it cannot tell how many play.
        for side in self._sides if points else ():
            mean = sum([points[seat] for seat in side]) / len(side)
            for seat in side:
                worth[seat] = mean
        return worth
