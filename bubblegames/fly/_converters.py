"""Converters for fields, as in `converter=Listed[Item]`. mypy takes a type there, but no generic function."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Generic, TypeVar

from bubblegames._core.values import WordT, as_member, as_tuple

T = TypeVar("T")


class Listed(Generic[T]):
    """Takes any iterable, and keeps a tuple."""

    def __init__(self, items: Iterable[T]) -> None: ...

    def __class_getitem__(cls, _item: object) -> Callable[[Any], object]:
        return as_tuple


class Spelled(Generic[WordT]):
    """Takes a word, and keeps the enum's member."""

    def __init__(self, word: str) -> None: ...

    def __class_getitem__(cls, words: type[WordT]) -> Callable[[Any], object]:
        return partial(as_member, words)
