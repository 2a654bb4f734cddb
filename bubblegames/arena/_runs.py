"""Playing one game, or many, here or on an executor."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, as_completed
from itertools import islice
from typing import Any, Final, TypeAlias

from bubblegames._core.checks.faults import Faults, reporter, require_between, require_seed
from bubblegames._core.contract import (
    ActionT,
    AnyGame,
    Bot,
    ConfigT,
    EventT,
    Game,
    Outcome,
    SetupT,
    StateT,
    ViewT,
)
from bubblegames._core.errors import invalid
from bubblegames._core.text.quoting import shown
from bubblegames.arena._match import Match, new_match
from bubblegames.arena._report import Comparison, Report, difference
from bubblegames.record import Record

_SEEDS_A_TASK: Final = 10
_MOST_SEEDS: Final = 10_000_000

Bots: TypeAlias = Bot[ViewT, ActionT, EventT] | str | Sequence[Bot[ViewT, ActionT, EventT] | str]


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
    return new_match(game, config, bots, setup, pace_ms, max_actions).play(require_seed(seed))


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
) -> Report:
    """`play` once for each seed; a number `n` means the seeds from 0 to `n - 1`.

    `progress(done, total)` is called in this thread as games finish. The report is the same with any
    executor and with none.
    """
    return _reports([new_match(game, config, bots, setup, pace_ms, max_actions)], seeds, executor, progress)[
        0
    ]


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
            matches.append(new_match(**own, setup=setup, pace_ms=pace_ms, max_actions=max_actions))
    faults.raise_any()
    reports = _reports(matches, seeds, executor, progress)
    return Comparison(
        tuple(difference(name, each, reports[0]) for name, each in zip(names, reports, strict=True))
    )


def _reports(
    matches: list[Match],
    seeds: int | Iterable[int],
    executor: Executor | None,
    progress: Callable[[int, int], object] | None,
) -> list[Report]:
    if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
        raise invalid(
            "executor", f"expected an Executor, such as ProcessPoolExecutor(), not {shown(executor)}"
        )
    report = reporter(progress or None)
    chosen = _chosen(seeds)
    batches = [chosen[start : start + _SEEDS_A_TASK] for start in range(0, len(chosen), _SEEDS_A_TASK)]
    results: dict[int, list[tuple[Outcome, int]]] = {}
    done = 0
    for index, games in _finished([(match, batch) for match in matches for batch in batches], executor):
        results[index] = games
        done += len(games)
        report(done, len(chosen) * len(matches))
    played = (game for index in sorted(results) for game in results[index])
    return [Report(*zip(*islice(played, len(chosen)), strict=True)) for _ in matches]


def _chosen(seeds: int | Iterable[int]) -> Sequence[int]:
    if not isinstance(seeds, Iterable):
        return range(require_between("seeds", seeds, 1, _MOST_SEEDS))
    chosen = list(islice(seeds, _MOST_SEEDS + 1))
    if not 0 < len(chosen) <= _MOST_SEEDS:
        raise invalid("seeds", f"expected a count of games or 1 to {_MOST_SEEDS:,} seeds, not {shown(seeds)}")
    return [require_seed(seed) for seed in chosen]


def _finished(
    tasks: list[tuple[Match, Sequence[int]]], executor: Executor | None
) -> Iterator[tuple[int, list[tuple[Outcome, int]]]]:
    """Each task's index and results, as they come in."""
    if executor is None:
        yield from enumerate(match.results(seeds) for match, seeds in tasks)
        return
    futures = {executor.submit(Match.results, *task): index for index, task in enumerate(tasks)}
    try:
        for future in as_completed(futures):
            yield futures[future], future.result()
    finally:
        for future in futures:
            future.cancel()
