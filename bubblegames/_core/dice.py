"""Cheap choices for tools that make millions of them. A game's own chance is an `Rng`."""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

from bubblegames._core.rng import Rng

T = TypeVar("T")


class Dice:
    """A mutable stream that is local to one call. It uses only `random()`, which Python keeps stable."""

    def __init__(self, seed: int, purpose: str) -> None:
        self.fraction = random.Random(Rng(seed, purpose).below(2**128)[0]).random

    def below(self, bound: int) -> int:
        return int(self.fraction() * bound)

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self.fraction() * len(items))]

    def chance(self, probability: float) -> bool:
        return self.fraction() < probability

    def seed(self) -> int:
        return self.below(2**53)

    def pick_by_kind(self, actions: Sequence[T]) -> T:
        """A kind of action and then one of that kind, so that a hundred picks do not drown one shout."""
        return self.pick(self.pick(list(by_kind(actions).values())))


def by_kind(actions: Iterable[T]) -> dict[type, list[T]]:
    kinds: dict[type, list[T]] = {}
    for action in actions:
        kinds.setdefault(type(action), []).append(action)
    return kinds
