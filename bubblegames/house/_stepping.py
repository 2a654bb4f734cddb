"""One step of a variant: the game's own, and then what each rule adds."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import Any

from bubblegames._core.contract import AnyGame, Tick
from bubblegames._core.limits import MAX_NUMBER
from bubblegames.house._rule import AnyRule, Play, overrides, without_ending


class Stepping:
    """The game's state, the rules' memories and the time while a step is played, and its events so far."""

    def __init__(
        self,
        game: AnyGame,
        rules: Sequence[AnyRule],
        redact: Callable[[Sequence[object], None], Sequence[object]],
        state: object,
        memories: Sequence[object],
        elapsed_ms: int,
    ) -> None:
        self._game, self._rules, self._redact = game, rules, redact
        self.state, self.memories, self.elapsed_ms = state, list(memories), elapsed_ms
        self.events: list[object] = []
        self._last: tuple[object, ...] = ()

    def play(self, action: object) -> None:
        """The action, by the rule that has it or else by the game, and then every rule's reactions."""
        start = len(self.events)
        owners = [index for index, rule in enumerate(self._rules) if type(action) in rule.actions]
        if owners:
            self._adding(owners[0], self._rules[owners[0]].act, [action])
        else:
            self._step(action)
        for index, rule in enumerate(self._rules):
            if overrides(rule, "react"):
                self._adding(index, rule.react, self._redact((*self.events[start:], *self.ending()), None))

    def wait(self, ms: int) -> None:
        """Rules react at the very millisecond at which something happens, whatever the frame rate (law 7)."""
        exact = self._game.spec._due_ms
        while ms and self._game.to_act(self.state):
            due = exact(self.state) if exact else None
            if quiet := ms if due is None else min(ms, max(due - 1, 0)):
                ms -= quiet
                self._step(Tick(quiet))
            else:
                ms -= 1
                self.play(Tick(1))

    def ending(self) -> tuple[object, ...]:
        """The events that close the game, if it is over."""
        return () if self._game.to_act(self.state) else self._game.spec.ending(self.state) or self._last

    def _step(self, given: object) -> None:
        game, before = self._game, self.state
        self.state, events = game.step(before, given)
        over = not game.to_act(self.state)
        if isinstance(given, Tick):
            # A game that ends in a tick stops the clock there.
            times = range(given.ms if not over else 0, given.ms + 1)
            ended = bisect_left(
                times[:-1], True, key=lambda ms: not game.to_act(game.step(before, Tick(ms)).state)
            )
            self.elapsed_ms = min(self.elapsed_ms + times[ended], MAX_NUMBER)
        if over and not game.spec.ending(self.state):
            events, self._last = events[:-1], events[-1:]
        self.events += without_ending(game, self.state, events)

    def _adding(
        self, index: int, method: Callable[[Any, Play[Any, Any, Any]], None], causes: Sequence[object]
    ) -> None:
        rule = self._rules[index]
        elapsed_ms = self.elapsed_ms if rule.timed else None
        play: Play[Any, Any, Any] = Play(
            self.memories[index], self._game, tuple(rule.events), elapsed_ms, self.state
        )
        for cause in causes:
            method(cause, play)
        self.state, self.memories[index] = play._state, play.memory
        self.events += play._events
