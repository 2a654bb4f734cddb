"""Playing one game between bots, or many, here or on an executor."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from itertools import groupby, islice, product, repeat
from typing import Any, Final, NamedTuple, Self, TypeAlias, cast

from attrs import evolve, frozen

from bubblegames import AnyGame, Bot, Game, Outcome, Tick
from bubblegames._core.checks.faults import Faults, reporter, require, require_between, require_seed
from bubblegames._core.contract import ActionT, ConfigT, EventT, Mention, SetupT, StateT, Step, ViewT
from bubblegames._core.errors import expected, invalid
from bubblegames._core.handles import Handle
from bubblegames._core.rng import Stream
from bubblegames._core.seating import AnyBot, Log, Seated, as_bot, as_paces, bots_for, for_each_seat
from bubblegames._core.text.quoting import shown
from bubblegames._core.values import as_int
from bubblegames.arena._cards import Tally
from bubblegames.arena._report import Comparison, Report, difference
from bubblegames.record import Record, continued, new_record

_SEEDS_A_TASK: Final = 10
_MOST_SEEDS: Final = 10_000_000

Bots: TypeAlias = Bot[ViewT, ActionT, EventT] | str | Sequence[Bot[ViewT, ActionT, EventT] | str]


class _Played(NamedTuple):
    outcome: Outcome
    length: int
    duration: float
    bots: tuple[str, ...]
    mentions: list[tuple[int, Mention]]


@frozen
class _Match:
    """All of a game but its seed, in a form that can be sent to a worker."""

    handle: Handle
    config: object
    setup: object
    bots: tuple[AnyBot, ...]
    names: tuple[str, ...]
    paces: tuple[int, ...]
    max_actions: int
    rotate: bool = False
    cards: bool = False

    def steps(self, state: object, seed: int) -> Iterator[tuple[Any, Step[Any, Any]]]:
        """Each input after the deal, with its step."""
        game, seated, log = self.handle.game, [Seated(bot) for bot in self.bots], Log()
        rng = Stream(seed, "arena")
        clock = _Clock(self.paces, rng) if game.spec.real_time(self.config) else None
        actions = 0
        while players := game.to_act(state):
            if clock:
                seat, tick = clock.next(players)
                state, events = step = game.step(state, tick)
                yield tick, step
                log = Log(log, events) if events else log
                if seat not in game.to_act(state):
                    continue
            else:
                seat = rng.pick(players)
            if (actions := actions + 1) > self.max_actions:
                raise invalid("max_actions", f"seed {seed} is not over after {self.max_actions} actions")
            try:
                action, seated[seat] = seated[seat].move(game, state, seat, log, rng.seed())
                state, events = step = game.step(state, action)
            except Exception as error:
                error.add_note(f"at seed {seed}, in a move of seat {seat} (the {self.names[seat]} bot)")
                raise
            log = Log(log, events)
            yield action, step

    def results(self, games: Sequence[tuple[int, int]]) -> list[_Played]:
        """The games with these numbers and seeds."""
        return [self._moved(number if self.rotate else 0)._result(seed) for number, seed in games]

    def _moved(self, seats: int) -> Self:
        """With each bot, and its pace, that many seats further on."""
        cut = -seats % len(self.bots)
        bots, names, paces = (each[cut:] + each[:cut] for each in (self.bots, self.names, self.paces))
        return evolve(self, bots=bots, names=names, paces=paces)  # type: ignore[arg-type]

    def _result(self, seed: int) -> _Played:
        game, spec = self.handle.game, self.handle.game.spec
        state = deal = game.new(self.config, seed=seed, setup=self.setup)
        actors, ms = [], 0
        mentions = [(0, each) for each in spec.mentions(deal, ())] if self.cards else []
        for number, (given, (state, events)) in enumerate(self.steps(deal, seed), 1):
            if type(given) is Tick:
                ms += given.ms
            else:
                actors.append(given.player)
            if self.cards and events:
                mentions += [(number, each) for each in spec.mentions(state, events)]
        turns = len(list(groupby(actors)) if len(self.bots) > 1 else actors)
        duration = ms / 60_000 if spec.real_time(self.config) else turns
        return _Played(cast("Outcome", game.outcome(state)), len(actors), duration, self.names, mentions)


class _Clock:
    """When each seat acts next. The moments are fractions, so two seats practically never tie."""

    def __init__(self, paces: tuple[int, ...], rng: Stream) -> None:
        self._paces, self._rng = paces, rng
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
        return self._now + self._paces[seat] * (0.5 + self._rng.fraction())


def _match(
    game: AnyGame, config: object, bots: object, setup: object, pace_ms: int | Sequence[int], max_actions: int
) -> _Match:
    handle, faults = Handle(game), Faults()
    require("config", config, game.spec.config)
    seats = game.spec.players(config)
    seated = bots_for(game, config, "bots", bots, seats, faults)
    paces = as_paces(pace_ms, seats, faults)
    faults.between("max_actions", max_actions := as_int(max_actions), 1, 10**9)
    faults.raise_any()
    given = [as_bot("bots", bot) for bot in for_each_seat("bots", bots, seats, faults)]
    return _Match(handle, config, setup, seated, _names(given), paces, max_actions)


def _names(bots: Sequence[object]) -> tuple[str, ...]:
    """Each bot's skill or class. Several of a class are numbered, not compared: they may hold arrays."""
    names = []
    for bot in bots:
        alike = list(dict.fromkeys(id(other) for other in bots if type(other) is type(bot)))
        number = f" {alike.index(id(bot))}" if len(alike) > 1 else ""
        names.append(bot if isinstance(bot, str) else type(bot).__name__ + number)
    return tuple(names)


def play(
    game: Game[ConfigT, SetupT, StateT, ViewT, ActionT, EventT],
    config: ConfigT,
    bots: Bots[ViewT, ActionT, EventT],
    *,
    seed: int,
    setup: SetupT | None = None,
    pace_ms: int | Sequence[int] = 1000,
    max_actions: int = 100_000,
) -> Record[ConfigT, SetupT, StateT, ViewT, ActionT, EventT]:
    """Let bots play a game to its end. `bots` and `pace_ms` are one for every seat, or one a seat.

    A bot may be given as a skill, such as `"hard"`. In a real-time game it waits a random half to one and a
    half of its pace between actions, so no seat is favoured.
    Raises `InvalidInput` if the game is still going after `max_actions`.
    """
    match, seed = _match(game, config, bots, setup, pace_ms, max_actions), require_seed(seed)
    record = new_record(game, config, seed=seed, setup=setup)
    return continued(record, match.steps(record.state, seed))


def simulate(
    game: Game[ConfigT, SetupT, StateT, ViewT, ActionT, EventT],
    config: ConfigT,
    bots: Bots[ViewT, ActionT, EventT],
    *,
    seeds: int | Iterable[int],
    setup: SetupT | None = None,
    pace_ms: int | Sequence[int] = 1000,
    max_actions: int = 100_000,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
    rotate: bool = False,
    cards: bool = False,
) -> Report:
    """`play` once for each seed; a number `n` means the seeds from 0 to `n - 1`.

    `progress(done, total)` is called in this thread as games finish. The report is the same with any
    executor and with none. With `rotate`, each bot moves on a seat after each game. With `cards`, the report
    also tells how each card fared.
    """
    match = _match(game, config, bots, setup, pace_ms, max_actions)
    return _reports([evolve(match, rotate=rotate, cards=cards)], seeds, executor, progress)[0]


def compare(
    game: AnyGame | Mapping[str, AnyGame],
    config: object,
    bots: Bots[Any, Any, Any] | Mapping[str, Bots[Any, Any, Any]] = "normal",
    *,
    seeds: int | Iterable[int],
    setup: object = None,
    pace_ms: int | Sequence[int] = 1000,
    max_actions: int = 100_000,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Comparison:
    """`simulate` several contenders on the same seeds, and set each against the first.

    Whichever of `game`, `config` and `bots` differ are mappings from the contenders' names.

    >>> compare(fly, {"printed": fly.Config(), "hurried": fly.Config(timer=6)}, "normal", seeds=200)
    """
    parts = {"game": game, "config": config, "bots": bots}
    varied = {path: part for path, part in parts.items() if isinstance(part, Mapping)}
    names = list(next(iter(varied.values()), ()))
    if len(names) < 2 or not all(isinstance(name, str) for name in names):
        raise invalid("", "give the game, the config or the bots as a mapping from two or more names")
    for path, part in varied.items():
        if part.keys() != set(names):
            raise invalid(path, f"expected an entry for each of {shown(names)}, not for {shown(list(part))}")
    matches, faults = [], Faults()
    for name in names:
        own: dict[str, Any] = parts | {path: part[name] for path, part in varied.items()}
        with faults.within(name):
            matches.append(_match(**own, setup=setup, pace_ms=pace_ms, max_actions=max_actions))
    faults.raise_any()
    reports = _reports(matches, seeds, executor, progress)
    return Comparison(tuple(map(difference, names, reports, repeat(reports[0]))))


def _reports(
    matches: list[_Match],
    seeds: int | Iterable[int],
    executor: Executor | None,
    progress: Callable[[int, int], object] | None,
) -> list[Report]:
    if executor is not None and (isinstance(executor, type) or not hasattr(executor, "map")):
        wanted = "an Executor, such as ProcessPoolExecutor()"
        raise expected("executor", wanted, executor)
    report, numbered = reporter(progress), list(enumerate(_chosen(seeds)))
    batches = [numbered[start : start + _SEEDS_A_TASK] for start in range(0, len(numbered), _SEEDS_A_TASK)]
    run = executor.map if executor else map
    results, reports = run(_Match.results, *zip(*product(matches, batches), strict=True)), list[Report]()
    for match in matches:
        spec, played = match.handle.game.spec, []
        tally = Tally(spec.sides(match.config), spec.for_points(match.config))
        for games in islice(results, len(batches)):
            for game in games:
                tally.add(game.outcome, game.bots, game.mentions)
                played.append((game.outcome, game.length, game.duration, game.bots))
            report(len(reports) * len(numbered) + len(played), len(numbered) * len(matches))
        outcomes, lengths, durations, bots = zip(*played, strict=True)
        reports.append(Report(outcomes, lengths, durations, bots, tuple(tally.cards())))
    return reports


def _chosen(seeds: int | Iterable[int]) -> Sequence[int]:
    if not isinstance(seeds, Iterable) or getattr(seeds, "ndim", None) == 0:
        return range(require_between("seeds", cast("int", seeds), 1, _MOST_SEEDS))
    chosen = list(islice(seeds, _MOST_SEEDS + 1))
    if not 0 < len(chosen) <= _MOST_SEEDS:
        raise expected("seeds", f"a count of games or 1 to {_MOST_SEEDS:,} seeds", seeds)
    return [require_seed(seed) for seed in chosen]
