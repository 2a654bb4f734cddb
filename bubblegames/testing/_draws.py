"""Configs and setups from hypothesis strategies: the same for one seed, whatever else has been imported."""

import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from itertools import count, cycle, islice
from typing import Any, NamedTuple, TypeVar
from unittest import mock

import hypothesis
from hypothesis import strategies as st

from bubblegames._core.rng import Stream

T = TypeVar("T")
_BATCH = 100
_SIMPLER_TRIED = 25


class Draw(NamedTuple):
    """A value, and the seed and size of the batch that it came from."""

    value: Any
    seed: int
    size: int


class _Enough(BaseException):
    """Stops hypothesis, for which each attempt at shrinking costs a game."""


class _Wanted(Exception):
    """Makes hypothesis shrink a value."""


def drawn_from(source: T | st.SearchStrategy[T]) -> st.SearchStrategy[Any]:
    return source if isinstance(source, st.SearchStrategy) else st.just(source)


def draws(strategy: st.SearchStrategy[Any], seed: int, wanted: int) -> Iterator[Draw]:
    """So many values. Those of a strategy that has fewer come round again."""
    rng, size = Stream(seed, "configs"), min(wanted, _BATCH)

    def batch(seed: int) -> Iterator[Draw]:
        values: list[object] = []
        _offer(strategy, seed, size, values.append)
        return (Draw(value, seed, size) for value in islice(cycle(values), size))

    return islice((draw for _ in count() for draw in batch(rng.seed())), wanted)


def simplify(strategy: st.SearchStrategy[Any], draw: Draw, fails: Callable[[Any], bool]) -> None:
    """Put ever simpler values to `fails`, starting from a drawn one that does."""
    verdicts: dict[str, bool] = {}

    def consider(value: object) -> None:
        if (key := repr(value)) not in verdicts and (verdicts or value == draw.value):
            if len(verdicts) > _SIMPLER_TRIED:
                raise _Enough
            verdicts[key] = not verdicts or fails(value)
        if verdicts.get(key):
            raise _Wanted

    # The verdicts are only a guide here: the caller has its failure already, and raises it whatever happens.
    with suppress(_Enough, _Wanted, hypothesis.errors.Flaky):
        _offer(strategy, draw.seed, draw.size, consider)


def _offer(strategy: st.SearchStrategy[Any], seed: int, size: int, consider: Callable[[Any], None]) -> None:
    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=size,
        database=None,
        deadline=None,
        derandomize=False,
        report_multiple_bugs=False,
        verbosity=hypothesis.Verbosity.quiet,
        phases=(hypothesis.Phase.generate, hypothesis.Phase.shrink),
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(strategy)
    def offer(value: object) -> None:
        consider(value)

    # Recent hypothesis mixes in constants from every imported module, and has no setting against it.
    providers = sys.modules.get("hypothesis.internal.conjecture.providers")
    provider, method = getattr(providers, "HypothesisProvider", None), "_maybe_draw_constant"
    with mock.patch.object(provider, method, _no_constant) if hasattr(provider, method) else nullcontext():
        offer()


def _no_constant(*_arguments: object, **_keywords: object) -> None:
    return None
