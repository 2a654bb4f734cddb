"""One game in progress, of any kind, as the people at the screen see it."""

from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

import attrs

from bubblegames import Bot, PlayerAction, Refusal, Rng, Tick, from_data
from bubblegames.record import Record

ConfigT = TypeVar("ConfigT")
SetupT = TypeVar("SetupT")
StateT = TypeVar("StateT")
ViewT = TypeVar("ViewT")
ActionT = TypeVar("ActionT", bound=PlayerAction)
EventT = TypeVar("EventT")


@attrs.frozen
class Frame(Generic[ViewT, EventT]):
    """An event, and the view just after it."""

    event: EventT
    view: ViewT


@attrs.frozen
class Update(Generic[ViewT, ActionT, EventT]):
    """The `frames` to animate, the `view` that they end in, and what the people may do next."""

    frames: tuple[Frame[ViewT, EventT], ...]
    view: ViewT
    legal: tuple[ActionT, ...]
    refusal: Refusal | None


@attrs.define
class _Rival(Generic[ViewT, ActionT, EventT]):
    """A bot, the time until its next move, and the events that it has yet to be told."""

    bot: Bot[ViewT, ActionT, EventT]
    wait_ms: int
    news: tuple[EventT, ...] = ()


class Table(Generic[ConfigT, SetupT, StateT, ViewT, ActionT, EventT]):
    """The screen shows player 0's view. People play every seat that has no bot.

    A bot moves about once in `pace_ms`.
    """

    def __init__(
        self,
        record: Record[ConfigT, SetupT, StateT, ViewT, ActionT, EventT],
        bots: Mapping[int, Bot[ViewT, ActionT, EventT]] | None = None,
        pace_ms: int = 1,
    ) -> None:
        self.record = record
        self._game = record.game
        self._pace_ms = pace_ms
        self._rng = Rng(record.seed, "browser bots")
        self._rivals = {seat: _Rival(bot, self._pause()) for seat, bot in (bots or {}).items()}

    def update(
        self, frames: Iterable[Frame[ViewT, EventT]] = (), refusal: Refusal | None = None
    ) -> Update[ViewT, ActionT, EventT]:
        """The table as it stands."""
        game, state = self._game, self.record.state
        people = [seat for seat in game.to_act(state) if seat not in self._rivals]
        legal = [action for seat in people for action in game.legal_actions(state, seat)]
        return Update(tuple(frames), game.view(state, 0), tuple(legal), refusal)

    def play(self, data: object) -> Update[ViewT, ActionT, EventT]:
        """Play a person's action, or say why not."""
        action = from_data(data, self._game.spec.action)
        if refusal := self._game.check(self.record.state, action):
            return self.update(refusal=refusal)
        return self.update(self._step(action))

    def wait(self, ms: int) -> Update[ViewT, ActionT, EventT]:
        """Run the clock, and let each bot move whose time has come."""
        game = self._game
        frames = self._step(Tick(ms)) if game.to_act(self.record.state) else []
        for seat, rival in self._rivals.items():
            rival.wait_ms -= ms
            state = self.record.state
            if rival.wait_ms <= 0 and (legal := game.legal_actions(state, seat)):
                seen, seed = game.view(state, seat), self._below(2**64)
                action, rival.bot = rival.bot.act(seen, legal, rival.news, seed=seed)
                rival.news, rival.wait_ms = (), self._pause()
                frames += self._step(action)
        return self.update(frames)

    def undo(self) -> Update[ViewT, ActionT, EventT]:
        """Take back the last action, if there is one."""
        self.record = self.record.undo(min(1, len(self.record)))
        return self.update()

    def _step(self, given: ActionT | Tick) -> list[Frame[ViewT, EventT]]:
        game, frames = self._game, []
        view = game.view(self.record.state, 0)
        self.record = self.record.play(given)
        for event in game.redact(self.record.events, 0):
            view = game.advance(view, event)
            frames.append(Frame(event, view))
        for seat, rival in self._rivals.items():
            rival.news += game.redact(self.record.events, seat)
        return frames

    def _pause(self) -> int:
        return self._pace_ms // 2 + self._below(self._pace_ms)

    def _below(self, bound: int) -> int:
        number, self._rng = self._rng.below(bound)
        return number
