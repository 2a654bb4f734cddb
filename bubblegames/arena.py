"""Bots against bots: one game with its record, or many with their statistics."""

import math
import statistics
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, as_completed
from typing import Any

from bubblegames._core.contract import (
    ActionT,
    Bot,
    ConfigT,
    EventT,
    Game,
    Outcome,
    SetupT,
    StateT,
    Tick,
    ViewT,
)
from bubblegames._core.dice import Dice
from bubblegames._core.errors import invalid
from bubblegames._core.faults import Faults, require, require_seed
from bubblegames._core.handles import Handle
from bubblegames._core.values import frozen
from bubblegames._core.wire import untagged
from bubblegames._core.words import shown
from bubblegames.record import Record, new_record

__all__ = ["Estimate", "Report", "play", "simulate"]

_Z_95 = 1.959963984540054
_SEEDS_A_TASK = 10
_LONGEST_PACE_MS = 60 * 60 * 1000


@untagged
@frozen
class Estimate:
    """A mean and its 95% confidence interval: Wilson's for a rate, and the normal one otherwise."""

    mean: float
    low: float
    high: float


@untagged
@frozen
class Report:
    """What `simulate` found. `outcomes` and `lengths` (in actions) have one entry a seed, in order."""

    outcomes: tuple[Outcome, ...]
    lengths: tuple[int, ...]

    @property
    def win_rates(self) -> tuple[Estimate, ...]:
        """How often each seat was among the winners. A tie counts for all who share it."""
        seats = range(len(self.outcomes[0].scores))
        return tuple(_rate([seat in outcome.winners for outcome in self.outcomes]) for seat in seats)

    @property
    def scores(self) -> tuple[Estimate, ...]:
        """Each seat's mean score."""
        return tuple(map(_mean, zip(*(outcome.scores for outcome in self.outcomes), strict=True)))

    @property
    def length(self) -> Estimate:
        """The mean number of actions in a game, ticks not counted."""
        return _mean(self.lengths)

    @property
    def reasons(self) -> tuple[tuple[str, int], ...]:
        """How many games ended for each reason, the commonest first."""
        return tuple(Counter(outcome.reason for outcome in self.outcomes).most_common())

    def __str__(self) -> str:
        endings = ", ".join(f"{reason} {count}" for reason, count in self.reasons)
        lines = [f"{len(self.outcomes)} games of {self.length.mean:.0f} actions on average ({endings})"]
        lines += [
            f"seat {seat}: wins {rate.mean:.1%} ({rate.low:.1%} to {rate.high:.1%}), "
            f"scores {score.mean:.1f} ({score.low:.1f} to {score.high:.1f})"
            for seat, (rate, score) in enumerate(zip(self.win_rates, self.scores, strict=True))
        ]
        return "\n".join(lines)


def play(
    game: Game[ConfigT, SetupT, StateT, ViewT, ActionT, EventT],
    config: ConfigT,
    bots: Bot[ViewT, ActionT, EventT] | Sequence[Bot[ViewT, ActionT, EventT]],
    *,
    seed: int,
    setup: SetupT | None = None,
    pace_ms: int | Sequence[int] = 1000,
    max_actions: int = 100_000,
) -> Record[ConfigT, SetupT, StateT, ViewT, ActionT, EventT]:
    """Let bots play a game to its end. `bots` and `pace_ms` are one for every seat, or one a seat.

    In a real-time game a bot waits a random half to one and a half of its pace between actions, so no seat
    is favoured. Raises `InvalidInput` if the game is still going after `max_actions`.
    """
    return _match(game, config, bots, setup, pace_ms, max_actions).play(seed)


def simulate(
    game: Game[ConfigT, SetupT, StateT, ViewT, ActionT, EventT],
    config: ConfigT,
    bots: Bot[ViewT, ActionT, EventT] | Sequence[Bot[ViewT, ActionT, EventT]],
    *,
    seeds: int | Iterable[int],
    setup: SetupT | None = None,
    pace_ms: int | Sequence[int] = 1000,
    max_actions: int = 100_000,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Report:
    """`play` once for each seed; a number `n` means the seeds from 0 to `n - 1`.

    `progress(done, total)` is called in this thread as games finish. The report is the same with any
    executor and with none.
    """
    match = _match(game, config, bots, setup, pace_ms, max_actions)
    chosen = list(seeds if isinstance(seeds, Iterable) else range(seeds) if type(seeds) is int else ())
    if not chosen:
        raise invalid("seeds", f"expected a count of games or some seeds, not {shown(seeds)}")
    for seed in chosen:
        require_seed(seed)
    tasks = [chosen[start : start + _SEEDS_A_TASK] for start in range(0, len(chosen), _SEEDS_A_TASK)]
    results: dict[int, list[tuple[Outcome, int]]] = {}
    done = 0
    for index, games in _finished(match, tasks, executor):
        results[index] = games
        done += len(games)
        if progress:
            progress(done, len(chosen))
    outcomes, lengths = zip(*(game for index in sorted(results) for game in results[index]), strict=True)
    return Report(outcomes, lengths)


@frozen
class _Match:
    """All of a game but its seed, in a form that can be sent to a worker."""

    handle: Handle
    config: object
    setup: object
    bots: tuple[Bot[Any, Any, Any], ...]
    paces: tuple[int, ...]
    max_actions: int

    def play(self, seed: int) -> Record[Any, Any, Any, Any, Any, Any]:
        game, bots = self.handle.game, list(self.bots)
        record = new_record(game, self.config, seed=seed, setup=self.setup)
        dice = Dice(seed, "arena")
        clock = _Clock(self.paces, dice) if game.spec.real_time(self.config) else None
        events: list[object] = []
        heard = [0] * len(bots)
        actions = 0
        while players := game.to_act(record.state):
            if clock:
                seat, tick = clock.next(players)
                record = record.play(tick)
                events += record.events
                if seat not in game.to_act(record.state):
                    continue
            else:
                seat = dice.pick(players)
            if (actions := actions + 1) > self.max_actions:
                raise invalid("max_actions", f"seed {seed} is not over after {self.max_actions} actions")
            state, news = record.state, game.redact(tuple(events[heard[seat] :]), seat)
            legal = game.legal_actions(state, seat)
            action, bots[seat] = bots[seat].act(game.view(state, seat), legal, news, seed=dice.seed())
            if getattr(action, "player", seat) != seat or isinstance(action, Tick):
                raise invalid(f"bots[{seat}]", f"{action} is not this seat's to play")
            heard[seat] = len(events)
            record = record.play(action)
            events += record.events
        return record

    def results(self, seeds: list[int]) -> list[tuple[Outcome, int]]:
        records = (self.play(seed) for seed in seeds)
        return [
            (record.result, sum(not isinstance(given, Tick) for given in record.inputs))
            for record in records
            if record.result
        ]


class _Clock:
    """When each seat acts next. The moments are fractions, so two seats practically never tie."""

    def __init__(self, paces: tuple[int, ...], dice: Dice) -> None:
        self._paces, self._dice = paces, dice
        self._now = 0.0
        self._due = [self._after(seat) for seat in range(len(paces))]

    def next(self, players: tuple[int, ...]) -> tuple[int, Tick]:
        """The player who is first to act, and the time that passes until then."""
        for seat in players:
            if self._due[seat] < self._now:
                self._due[seat] = self._after(seat)
        seat = min(players, key=self._due.__getitem__)
        tick = Tick(int(self._due[seat]) - int(self._now))
        self._now = self._due[seat]
        self._due[seat] = self._after(seat)
        return seat, tick

    def _after(self, seat: int) -> float:
        return self._now + self._paces[seat] * (0.5 + self._dice.fraction())


def _match(
    game: Game[ConfigT, Any, Any, Any, Any, Any],
    config: ConfigT,
    bots: Bot[Any, Any, Any] | Sequence[Bot[Any, Any, Any]],
    setup: object,
    pace_ms: int | Sequence[int],
    max_actions: int,
) -> _Match:
    handle, faults = Handle(game), Faults()
    require("config", config, game.spec.config)
    seats = game.spec.players(config)
    seated = tuple(bots) if isinstance(bots, Sequence) else (bots,) * seats
    paces = tuple(pace_ms) if isinstance(pace_ms, Sequence) else (pace_ms,) * seats
    for path, given in (("bots", seated), ("pace_ms", paces)):
        if len(given) != seats:
            faults.add(path, f"expected one for each of the {seats} players, not {len(given)}")
    for seat, bot in enumerate(seated):
        if isinstance(bot, type) or not hasattr(bot, "act"):
            faults.add(f"bots[{seat}]", f"expected a bot, such as bots.Random(), not {shown(bot)}")
    for seat, pace in enumerate(paces):
        faults.between(f"pace_ms[{seat}]", pace, 1, _LONGEST_PACE_MS)
    faults.between("max_actions", max_actions, 1, 10**9)
    faults.raise_any()
    return _Match(handle, config, setup, seated, paces, max_actions)


def _finished(
    match: _Match, tasks: list[list[int]], executor: Executor | None
) -> Iterator[tuple[int, list[tuple[Outcome, int]]]]:
    """Each task's index and results, as they come in."""
    if executor is None:
        yield from enumerate(map(match.results, tasks))
        return
    futures = {executor.submit(_Match.results, match, task): index for index, task in enumerate(tasks)}
    try:
        for future in as_completed(futures):
            yield futures[future], future.result()
    finally:
        for future in futures:
            future.cancel()


def _rate(trials: Sequence[bool]) -> Estimate:
    count, share = len(trials), sum(trials) / len(trials)
    weight = _Z_95**2 / count
    centre = (share + weight / 2) / (1 + weight)
    reach = math.sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return Estimate(share, min(max(centre - reach, 0.0), share), max(min(centre + reach, 1.0), share))


def _mean(values: Sequence[int]) -> Estimate:
    mean = statistics.fmean(values)
    reach = _Z_95 * statistics.stdev(values) / math.sqrt(len(values)) if len(values) > 1 else 0.0
    return Estimate(mean, mean - reach, mean + reach)
