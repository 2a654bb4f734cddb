"""Configs and setups from hypothesis strategies, made from bytes of our own.

Hypothesis's own search depends on its settings and on the constants in every imported module. Its entry point
for fuzzers depends on the bytes alone, and lower bytes give simpler values.
"""

import hashlib
from bisect import bisect_left
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count
from threading import RLock
from typing import Any, NamedTuple, TypeVar

import hypothesis
from hypothesis import strategies as st

from bubblegames._core.errors import invalid

T = TypeVar("T")
_BYTES = 16_384
_MOST_REJECTED = 1_000
_SIMPLER_TRIED = 100
_MOSTLY_ZEROS = bytes(160) + bytes(range(160, 256))
# Hypothesis seeds the global `random` while it draws, and restores it afterwards.
_DRAWING = RLock()


class Draw(NamedTuple):
    """A value, and the bytes that it was made from."""

    value: Any
    source: bytes


def drawn_from(source: T | st.SearchStrategy[T]) -> st.SearchStrategy[Any]:
    return source if isinstance(source, st.SearchStrategy) else st.just(source)


def draws(strategy: st.SearchStrategy[Any], seed: int) -> Iterator[Draw]:
    """Values without end. Every fourth is rich in the least numbers and the shortest lists."""
    make, rejected = _maker(strategy), 0
    for number in count(1):
        source = hashlib.shake_128(f"{seed}:{number}".encode()).digest(_BYTES)
        if draw := make(source if number % 4 else source.translate(_MOSTLY_ZEROS)):
            rejected = 0
            yield draw
        elif (rejected := rejected + 1) == _MOST_REJECTED:
            raise invalid("config", f"the strategies for it and the setup gave nothing in {rejected:,} tries")


def simplify(strategy: st.SearchStrategy[Any], draw: Draw, fails: Callable[[Any], bool]) -> None:
    """Put ever simpler values to `fails`, starting from a drawn one that does."""
    make, tries, verdicts = _maker(strategy), count(), {repr(draw.value): True}

    def take(source: bytes) -> bool:
        nonlocal draw
        with suppress(Exception):  # The caller has its failure already, and nothing may hide it.
            if next(tries) < _SIMPLER_TRIED and (simpler := make(source.ljust(_BYTES, b"\0"))):
                if (key := repr(simpler.value)) not in verdicts:
                    verdicts[key] = fails(simpler.value)
                draw = simpler if verdicts[key] else draw
                return verdicts[key]
        return False

    def take_lower(source: bytes, index: int, byte: int) -> bool:
        return take(source[:index] + bytes([byte]) + source[index + 1 :])

    for index in count():
        if index >= len(draw.source) or take(draw.source[:index]):
            return
        if (byte := draw.source[index]) and not (lower := partial(take_lower, draw.source, index))(0):
            bisect_left(range(byte), True, 1, key=lower)


def _maker(strategy: st.SearchStrategy[Any]) -> Callable[[bytes], Draw | None]:
    """A function from bytes to a value, or to None where the strategy rejects them."""
    values: list[object] = []
    if hypothesis.currently_in_test_context():  # Within a test of its own, only another thread may ask.
        with ThreadPoolExecutor(1) as pool:
            given = pool.submit(hypothesis.given, strategy).result()
    else:
        given = hypothesis.given(strategy)
    quiet = hypothesis.settings(database=None, deadline=None, verbosity=hypothesis.Verbosity.quiet)
    test: Any = quiet(given(lambda value: values.append(value)))

    def make(source: bytes) -> Draw | None:
        with _DRAWING:
            used = test.hypothesis.fuzz_one_input(source)
        return None if used is None else Draw(values.pop(), used)

    return make
