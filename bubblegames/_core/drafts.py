"""The one way to change a state, and the one place that generates code."""

import typing
from typing import Any, ClassVar, Generic, Self, TypeVar

import attrs

from bubblegames._core.contract import Step

T = TypeVar("T")

# Written out field by field, the copy is four times as fast as a loop.
_INIT = "def __init__(draft, value): {assignments}; draft._events = []"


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
    events: list[Any] = vars(Draftable)["_events"]
    _frozen: ClassVar[type]

    def __init__(self, value: T, /) -> None:
        """Copy every field. Each subclass gets its own, from `_INIT`."""

    @classmethod
    def blank(cls) -> Self:
        """A draft to fill in. For a view, that is five times as quick as a frozen class's keywords."""
        return object.__new__(cls)

    def sealed(self) -> T:
        """The frozen value. It is the draft itself, since a second copy would cost a tenth of a step."""
        self._events = None  # type: ignore[misc]
        self.__class__ = self._frozen
        return self  # type: ignore[return-value]

    def as_step(self) -> Step[T, Any]:
        """The same, with the draft's `events`."""
        draft: Any = self
        events, draft._events = tuple(draft._events), None
        draft.__class__ = self._frozen
        return tuple.__new__(Step, (draft, events))

    def __init_subclass__(cls) -> None:
        [cls._frozen] = typing.get_args(vars(cls)["__orig_bases__"][0])
        assignments = "; ".join(f"draft.{f.name} = value.{f.name}" for f in attrs.fields(cls._frozen))
        made: dict[str, Any] = {}
        exec(_INIT.format(assignments=assignments), made)
        cls.__init__ = made["__init__"]  # type: ignore[method-assign]
