"""One game in progress: whose move it is, how time passes, and what each seat has earned."""

import random
from collections.abc import Sequence
from typing import Any, Final

import gymnasium

from bubblegames._core.contract import Outcome, Tick
from bubblegames._core.errors import IllegalAction, Refusal
from bubblegames._core.seating import Log
from bubblegames.rl._terms import Terms

_ILLEGAL_REWARD: Final = -1.0


class Episode:
    """Play goes in rounds. All who may act do so once, in an order drawn anew, and then `pace_ms` pass.

    `seat` is who moves next, and None once the episode is over.
    """

    def __init__(self, terms: Terms, seed: int) -> None:
        self.terms, self.random = terms, random.Random(seed)
        self.state = terms.game.new(terms.config, seed=seed)
        self.seat: int | None = None
        self.outcome: Outcome | None = None
        self.refusal: Refusal | None = None
        self.truncated = False
        self._offender: int | None = None
        self._actions, self._tick = 0, Tick(terms.pace_ms)
        self.log = Log()
        self._heard = [0 for _ in terms.seats]
        self._sides = terms.game.spec.sides(terms.config)
        self._round: list[int] = []
        self._paid = self._worth()
        self._begin_round(terms.game.to_act(self.state))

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
        if self._actions >= self.terms.max_actions and self.seat is not None:
            self.seat, self.truncated = None, True

    def attempt(self, action: object) -> None:
        """Play for `seat`, and end the episode if the game refuses."""
        try:
            self.play(action)
        except IllegalAction as error:
            self._offender, self.seat, self.refusal = self.seat, None, error.refusal

    def news(self, seat: int) -> Sequence[object]:
        """The events since the last call for that seat, not yet redacted."""
        start, self._heard[seat] = self._heard[seat], self.log.length
        return self.log.events_since(start)

    def collect_rewards(self) -> list[float]:
        """What each seat has earned since the last call."""
        before, self._paid = self._paid, self._worth()
        rewards = [now - then for now, then in zip(self._paid, before, strict=True)]
        if self._offender is not None:
            rewards[self._offender] += _ILLEGAL_REWARD
        return rewards

    def info(self) -> dict[str, Any]:
        return (
            {"outcome": self.outcome} if self.outcome else {"refusal": self.refusal} if self.refusal else {}
        )

    def render(self) -> str | None:
        """The table as a spectator sees it."""
        game, mode = self.terms.game, self.terms.render_mode
        if mode is None:
            gymnasium.logger.warn('There is nothing to render without a render_mode, such as "ansi".')
            return None
        draw = game.spec.svg if mode == "svg" and game.spec.svg else game.spec.text
        drawn = draw(game.view(self.state, None))
        if mode != "human":
            return drawn
        print(drawn)  # noqa: T201
        return None

    def _step(self, given: object) -> tuple[int, ...]:
        """Play an action or a tick, and say who may act after it."""
        game = self.terms.game
        self.state, events = game.step(self.state, given)
        self.log = Log(self.log, events)
        return game.to_act(self.state)

    def _begin_round(self, players: tuple[int, ...]) -> None:
        self._round = list(players)
        if len(players) > 1:
            self.random.shuffle(self._round)
        self.seat = self._round.pop() if players else None
        self.outcome = None if players else self.terms.game.outcome(self.state)

    def _worth(self) -> list[float]:
        """What the game so far is worth to each seat: the mean for its side."""
        game, worth = self.terms.game, [0.0] * len(self._heard)
        if self.terms.reward == "score":
            points = self.outcome.scores if self.outcome else game.spec.scores(game.view(self.state, None))
        elif self.outcome and not self._is_draw(self.outcome):
            points = tuple(1 if seat in self.outcome.winners else -1 for seat in self.terms.seats)
        else:
            return worth
        # The default `scores` is empty where it cannot tell how many play.
        for side in self._sides if points else ():
            mean = sum([points[seat] for seat in side]) / len(side)
            for seat in side:
                worth[seat] = mean
        return worth

    def _is_draw(self, outcome: Outcome) -> bool:
        return len(self._sides) > 1 and len(outcome.winners) == len(self._heard)
