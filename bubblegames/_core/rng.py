"""Chance: a value for games, and a quicker, mutable stream for tools."""

import hashlib
import random
import struct
from collections.abc import Iterable, Sequence
from functools import partial
from typing import TypeVar

from attrs import frozen

from bubblegames._core.checks.faults import Faults, require_seed
from bubblegames._core.errors import expected, invalid
from bubblegames._core.files.marks import Seed, self_checked
from bubblegames._core.limits import MAX_NUMBER, MAX_SEED
from bubblegames._core.text.quoting import shown
from bubblegames._core.values import as_int, grouped

T = TypeVar("T")


@self_checked
@frozen
class Rng:
    """A random stream that is the same on every machine. Each draw returns its result and the next stream.

    Streams of one seed with different purposes are independent, and draws do not betray the seed.

    >>> roll, rng = Rng(7, "dice").below(6)
    """

    seed: Seed
    purpose: str = ""
    counter: int = 0

    def __attrs_post_init__(self) -> None:
        seed, purpose, counter = self.seed, self.purpose, self.counter
        plain = type(seed) is type(counter) is int and type(purpose) is str and purpose.isascii()
        if not (plain and 0 <= seed <= MAX_SEED and 0 <= counter < MAX_NUMBER):
            object.__setattr__(self, "seed", require_seed(seed))
            object.__setattr__(self, "counter", as_int(counter))
            faults = Faults()
            faults.types(self.purpose, str, "purpose")
            faults.between("counter", self.counter, 0, MAX_NUMBER - 1)
            faults.raise_any()

    def below(self, bound: int) -> "tuple[int, Rng]":
        """A whole number from 0 to `bound - 1`, each equally likely."""
        if (type(bound) is not int and type(bound := as_int(bound)) is not int) or bound < 1:
            raise invalid("bound", f"must be a whole number of at least 1, not {shown(bound)}")
        size = bound.bit_length() // 8 + 8
        block, after = self._block(size)
        number = int.from_bytes(block, "little")
        # The last, incomplete run of `bound` numbers would favour the low ones.
        return (number % bound, after) if number < 256**size // bound * bound else after.below(bound)

    def choice(self, items: Sequence[T]) -> "tuple[T, Rng]":
        """One of the items, each equally likely."""
        try:
            if not len(items):
                raise invalid("items", "there is nothing to choose from")
            index, after = self.below(len(items))
            return items[index], after
        except (TypeError, KeyError, OverflowError):
            raise expected("items", "a list or another sequence", items) from None

    def shuffled(self, items: Iterable[T]) -> "tuple[tuple[T, ...], Rng]":
        """The items in a random order, each order equally likely."""
        try:
            iter(items)
        except TypeError:
            raise expected("items", "a list or another iterable", items) from None
        pile = tuple(items)
        block, after = self._block(8 * len(pile))
        keys = struct.unpack(f"<{len(pile)}Q", block)
        if len(set(keys)) < len(pile):  # A tie would favour the old order.
            return after.shuffled(pile)
        return tuple(sorted(pile, key=partial(next, iter(keys)))), after

    def _block(self, size: int) -> "tuple[bytes, Rng]":
        key = f"{self.seed}:{self.counter}:{self.purpose}".encode()
        after = Rng(self.seed, self.purpose, (self.counter + 1) % MAX_NUMBER)
        return hashlib.shake_128(key).digest(size), after


class Stream:
    """Cheap choices, local to one call. It uses only `random()`, which Python keeps stable."""

    def __init__(self, seed: int, purpose: str) -> None:
        self.fraction = random.Random(Rng(seed, purpose).below(2**128)[0]).random

    def below(self, bound: int) -> int:
        return int(self.fraction() * bound)

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self.fraction() * len(items))]

    def chance(self, probability: float) -> bool:
        return self.fraction() < probability

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.fraction())

    def seed(self) -> int:
        return self.below(2**53)

    def pick_by_kind(self, actions: Sequence[T]) -> T:
        """A kind of action and then one of that kind, so that a hundred picks do not drown one shout."""
        return self.pick(self.pick(list(by_kind(actions).values())))


def by_kind(actions: Iterable[T]) -> dict[type, list[T]]:
    return grouped(actions, type)
