"""The one way to change a state, and the one place that generates code."""

import typing
from typing import Any, Generic, TypeVar

import attrs

from bubblegames._core.contract import Step

T = TypeVar("T")

# Written out field by field, the copy is four times as fast as a loop.
_COPY = """
def __init__(draft, value):
    {assignments}
    draft._events = []
"""


class Draftable:
    """The base of a class of fields. It has room for a draft's events, so that both have one layout."""

    __slots__ = ("_events",)


class DraftOf(Generic[T]):
    """A copy of a frozen value that one step may change, so that a rule reads as plain assignments.

    The fields are declared once, in a mutable class that the value and its draft both extend. So mypy lets
    a rule assign to a draft and never to a state, and a new field cannot be left behind.

    >>> @attrs.define
    ... class Position(Draftable):
    ...     timer: int
    >>> @attrs.frozen
    ... class State(Position): ...
    >>> class Draft(DraftOf[State], Position):
    ...     __slots__ = ()
    >>> game = Draft(state)
    >>> game.timer -= 1
    >>> game.events.append(TimerShrank())
    >>> state, events = game.as_step()
    """

    __slots__ = ()
    _frozen: Any
    events: list[Any] = vars(Draftable)["_events"]

    def __init__(self, value: T, /) -> None:
        """Copy every field. Each subclass gets its own, from `_COPY`."""

    def __init_subclass__(cls) -> None:
        [cls._frozen] = typing.get_args(vars(cls)["__orig_bases__"][0])
        assignments = (f"draft.{field.name} = value.{field.name}" for field in attrs.fields(cls._frozen))
        made: dict[str, Any] = {}
        exec(_COPY.format(assignments="; ".join(assignments)), made)
        cls.__init__ = made["__init__"]  # type: ignore[method-assign]

    def sealed(self: Any) -> T:
        """The draft itself, turned into the frozen value: a second copy would cost a tenth of a step."""
        del self._events
        self.__class__ = self._frozen
        return self  # type: ignore[no-any-return]

    def as_step(self) -> Step[T, Any]:
        """The same, with the draft's `events`."""
        events = tuple(self.events)
        return tuple.__new__(Step, (self.sealed(), events))  # `Step(...)` is twice as slow.
