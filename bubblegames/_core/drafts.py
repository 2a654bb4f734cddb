"""The one way to change a state, and the one place that generates code."""

import typing
from typing import Any, Generic, TypeVar

import attrs

from bubblegames._core.contract import Step

T = TypeVar("T")

# Written out field by field, the copy is four times as fast as a loop. Sealing turns the draft itself into
# the value, since a second copy would cost a tenth of a step.
_METHODS = """
def __init__(draft, value):
    {assignments}
    draft._events = []

def sealed(draft):
    draft._events = None
    draft.__class__ = frozen
    return draft

def as_step(draft):
    events, draft._events = tuple(draft._events), None
    draft.__class__ = frozen
    return new_tuple(Step, (draft, events))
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
    events: list[Any] = vars(Draftable)["_events"]

    # Each subclass gets its own of these three, from `_METHODS`.
    def __init__(self, value: T, /) -> None:
        """Copy every field."""

    def sealed(self) -> T:
        """The frozen value. The draft may not be used after this."""
        raise NotImplementedError

    def as_step(self) -> Step[T, Any]:
        """The same, with the draft's `events`."""
        raise NotImplementedError

    def __init_subclass__(cls) -> None:
        [frozen] = typing.get_args(vars(cls)["__orig_bases__"][0])
        assignments = "; ".join(f"draft.{field.name} = value.{field.name}" for field in attrs.fields(frozen))
        made = {"frozen": frozen, "Step": Step, "new_tuple": tuple.__new__}
        exec(_METHODS.format(assignments=assignments), made)
        for method in ("__init__", "sealed", "as_step"):
            setattr(cls, method, made[method])
