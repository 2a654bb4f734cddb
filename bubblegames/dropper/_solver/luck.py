"""Chance for the generator and for noisy players, the same on every machine."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from bubblegames._core.rng import Rng

T = TypeVar("T")


class Luck:
    """A random stream that keeps its own place."""

    def __init__(self, seed: int, purpose: str) -> None:
        self._rng = Rng(seed, purpose)

    def pick(self, items: Sequence[T]) -> T:
        item, self._rng = self._rng.choice(items)
        return item

    def shuffled(self, items: Iterable[T]) -> tuple[T, ...]:
        pile, self._rng = self._rng.shuffled(items)
        return pile

    def noise(self, count: int) -> bytes:
        """So many numbers from 0 to 255, for the price of one draw."""
        number, self._rng = self._rng.below(256**count)
        return number.to_bytes(count)
