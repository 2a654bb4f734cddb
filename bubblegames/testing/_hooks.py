"""Checking that a spec's optional hooks agree with the game."""

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any

import attrs

from bubblegames._core.checks.shapes import is_ours
from bubblegames._core.contract import AnyGame, Spec, Step, Tick
from bubblegames._core.errors import InvalidInput
from bubblegames._core.limits import DAY_MS
from bubblegames._core.rng import Stream
from bubblegames._core.text.phrases import Phrase
from bubblegames.table._update import phrased
from bubblegames.testing._laws import who_is
from bubblegames.testing._violations import Violation, under


class HookChecks:
    """The checks of one position. Each yields its complaints, and the first is raised."""

    def __init__(self, game: AnyGame, config: object, rng: Stream, *, from_setup: bool) -> None:
        self._game, self._spec, self._config, self._rng = game, game.spec, config, rng
        self._players, self._from_setup = range(game.spec.players(config)), from_setup

    def check_state(self, state: object) -> None:
        self._check(state, sides=self._sides, scores=self._scores)
        if self._game.to_act(state):
            self._check(state, due_ms=self._due_ms, command=self._command, all_actions=self._all_actions)
            self._check(state, awaited=self._awaited)
        else:
            self._check(state, cannot_win=self._cannot_win, reasons=self._reasons)

    def check_step(self, before: object, given: object, step: Step[Any, Any]) -> None:
        self._check(before, given, step, reveals=self._reveals, narrate=self._narrate)

    def _check(self, *arguments: object, **checks: Callable[..., Iterator[str]]) -> None:
        for hook, check in checks.items():
            if _is_own(self._game, hook):
                with under(f"spec.{hook}"):
                    for complaint in check(*arguments):
                        raise Violation(f"spec.{hook}", complaint)

    def _sides(self, state: object) -> Iterator[str]:
        sides, outcome = self._spec.sides(self._config), self._game.outcome(state)
        seats = sorted(seat for side in sides for seat in side)
        if {type(sides), *map(type, sides)} != {tuple} or not all(sides) or seats != [*self._players]:
            yield f"{sides!r} is not a tuple of tuples that has each seat once"
        if outcome and any(len({seat in outcome.winners for seat in side}) > 1 for side in sides):
            yield f"the winners {outcome.winners} split one of the sides {sides}"

    def _scores(self, state: object) -> Iterator[str]:
        scores = self._spec.scores(self._game.view(state, self._rng.pick([*self._players, None])))
        if type(scores) is not tuple or [*map(type, scores)] != [int] * len(self._players):
            yield f"{scores!r} is not a tuple with a whole number for each seat"

    def _awaited(self, state: object) -> Iterator[str]:
        players = self._game.to_act(state)
        awaited = self._spec.awaited(state) if self._spec.awaited else players
        if not awaited or {*awaited} - {*players}:
            yield f"{awaited!r} is not some of to_act {players}"

    def _cannot_win(self, state: object) -> Iterator[str]:
        seats, outcome = self._spec.cannot_win(state), self._game.outcome(state)
        if any(seat not in self._players or (outcome and seat in outcome.winners) for seat in seats):
            yield f"{seats!r} are not all losers in {outcome}"

    def _reasons(self, state: object) -> Iterator[str]:
        if (outcome := self._game.outcome(state)) and outcome.reason not in self._spec.reasons:
            yield f"{outcome.reason!r} is not listed"

    def _due_ms(self, state: object) -> Iterator[str]:
        """Until the time is due, waiting brings only the kinds of event that one millisecond does."""
        game, due = self._game, self._spec.due_ms(state)
        if due is not None and (type(due) is not int or due < 1):
            yield f"{due!r} is neither None nor a whole number of at least 1"
        ms = DAY_MS if due is None else min(due - 1, DAY_MS)
        instant, wait = game.step(state, Tick(min(ms, 1))), game.step(state, Tick(ms))
        clock = set(map(type, instant.events))
        if news := [event for event in wait.events if type(event) not in clock]:
            yield f"it gives {due}, but Tick({ms}) already brings {news[0]!r:.200}"
        if getattr(game, "is_polled", False):
            return  # A timed rule cannot say when it will allow a move, so its variant asks to be polled.
        if any(game.legal_actions(state, p) != game.legal_actions(wait.state, p) for p in self._players):
            yield f"it gives {due}, but Tick({ms}) already changes the legal actions"

    def _command(self, state: object) -> Iterator[str]:
        player = self._rng.pick(self._game.to_act(state))
        view, legal = self._game.view(state, player), self._game.legal_actions(state, player)
        meant: dict[str, object] = {}
        for action in legal:
            if not isinstance(words := self._spec.command(view, action), str) or not words.strip():
                yield f"{action} has no words, but {words!r}"
            if meant.setdefault(words, action) != action:
                yield f"{meant[words]} and {action} are both {words!r}"
        words = self._spec.command(view, action := self._rng.pick_by_kind(legal))
        if (read := self._spec.parse(view, legal, words)) != action:
            yield f"parse reads {words!r} as {read}, not as {action}"

    def _all_actions(self, state: object) -> Iterator[str]:
        for player in () if self._from_setup else self._game.to_act(state):
            if (listed := _listed(self._spec.all_actions, self._config, player)) is not None:
                for action in self._game.legal_actions(state, player):
                    if action not in listed:
                        yield f"{action} is legal, but is not listed"

    def _reveals(self, before: object, given: object, step: Step[Any, Any]) -> Iterator[str]:
        """A step that showed nothing looks the same in every world that a viewer thought possible."""
        game = self._game
        for viewer in () if self._spec.reveals(step.events) else (*self._players, None):
            twin = game.resample(self._config, game.view(before, viewer), seed=self._rng.seed())
            if game.check(twin, given) is None:
                other = game.step(twin, given)
                seen = [(game.view(it.state, viewer), game.redact(it.events, viewer)) for it in (step, other)]
                if seen[0] != seen[1]:
                    yield f"it says no, but the step showed {who_is(viewer)} something that was hidden"

    def _narrate(self, before: object, _given: object, step: Step[Any, Any]) -> Iterator[str]:
        game, viewer = self._game, self._rng.pick([*self._players, None])
        events = game.redact(step.events, viewer)
        for event, phrase in zip(events, phrased(game, game.view(before, viewer), events, ()), strict=True):
            if not isinstance(phrase, Phrase) or len(phrase.text.splitlines()) != 1:
                yield f"{event!r:.200} is told as {phrase!r:.200}, which is not a Phrase of one line"


def _is_own(game: AnyGame, hook: str) -> bool:
    """A game answers for neither a default, nor what it took over unchanged from a built-in game's spec."""
    field = next(field for field in attrs.fields(Spec) if field.alias == hook)
    function = getattr(game.spec, field.name)
    home = sys.modules[home_of(game.spec.config)] if is_ours(game.spec.config) else game
    return function is not field.default and (home is game or function is not getattr(home.spec, field.name))


def home_of(config: type) -> str:
    """The name of the game's module. A variant has the config of the game that it changes."""
    return config.__module__.partition("._")[0]


@lru_cache(maxsize=16)
def _listed(hook: Callable[[Any, int], Sequence[object]], config: object, player: int) -> set[object] | None:
    try:
        return set(hook(config, player))
    except InvalidInput:  # The hook may refuse a config that has too many.
        return None
