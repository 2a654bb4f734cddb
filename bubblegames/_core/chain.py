"""The list for histories."""

from collections.abc import Iterable, Iterator
from typing import Generic, Self, TypeVar

T = TypeVar("T")


class Chain(Generic[T]):
    """An immutable list that grows at one end, in constant time. Longer ones share the shorter.

    `Chain()` is empty, and `Chain(earlier, item)` is `earlier` and one more.
    """

    __slots__ = ("last", "length", "previous")

    def __init__(self, previous: Self | None = None, last: T = None) -> None:  # type: ignore[assignment]
        self.previous, self.last = previous, last
        self.length: int = 0 if previous is None else previous.length + 1

    @classmethod
    def of(cls, items: Iterable[T]) -> Self:
        chain = cls()
        for item in items:
            chain = cls(chain, item)
        return chain

    def back(self) -> Iterator[Self]:
        """This chain and each shorter one, down to the empty one."""
        link: Self | None = self
        while link is not None:
            yield link
            link = link.previous

    def cut(self, length: int) -> Self:
        """The chain of the first `length` items."""
        return next(link for link in self.back() if link.length == length)

    def since(self, length: int = 0) -> list[T]:
        """The items after the first `length`, oldest first."""
        items, link = [], self
        while link.previous is not None and link.length > length:
            items.append(link.last)
            link = link.previous
        return items[::-1]

    def __reduce__(self) -> tuple[object, tuple[object]]:
        # Flat, because pickle and deepcopy would recurse once for each link.
        return type(self).of, (self.since(),)
