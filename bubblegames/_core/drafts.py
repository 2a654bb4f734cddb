"""The one way to change a state."""

import inspect
import typing
from typing import Any, Generic, TypeVar

import attrs

from bubblegames._core.contract import Step
from bubblegames._core.fast import compiled

T = TypeVar("T")


class Draftable:
    """The base of a class of fields, with room for two attributes that only its draft has."""

    __slots__ = ("_first", "_second")


class DraftOf(Generic[T]):
    """A copy of a frozen value that one step may change, so that a rule reads as plain assignments.

    The fields are declared once, in a mutable class that the value and its draft both extend. So mypy lets
    a rule assign to a draft and never to a state, and a new field cannot be left behind. Sealing turns the
    draft itself into the value: a second copy would cost up to a tenth of a step.

    >>> @attrs.define
    ... class Position(Draftable):
    ...     timer: int
    >>> @frozen
    ... class State(Position): ...
    >>> class Draft(DraftOf[State], Position):
    ...     __slots__ = ()
    ...     events: list[Event]  # Optional. It starts empty.
    >>> game = Draft(state)
    >>> game.timer -= 1
    >>> state, events = game.as_step()
    """

    __slots__ = ()

    def __init__(self, value: T, /) -> None: ...

    def sealed(self) -> T:
        """The frozen value. The draft may not be used after this."""
        raise NotImplementedError

    def as_step(self) -> Step[T, Any]:
        """The same, with the draft's `events`."""
        raise NotImplementedError

    def __init_subclass__(cls) -> None:
        [real] = typing.get_args(vars(cls)["__orig_bases__"][0])
        own = list(inspect.get_annotations(cls))
        for index, name in enumerate(own):
            setattr(cls, name, vars(Draftable)[Draftable.__slots__[index]])
        copying = [f"self.{field.name} = value.{field.name}" for field in attrs.fields(real)]
        sealing = [*(f"self.{name} = None" for name in own), "self.__class__ = real"]
        # A named tuple's own constructor is a Python function, which ends in `tuple.__new__`.
        stepping = ["events = tuple(self.events)", *sealing, "return new(Step, (self, events))"]
        for method, parameters, body in (
            ("__init__", "self, value", copying + ["self.events = []"] * ("events" in own)),
            ("sealed", "self", [*sealing, "return self"]),
            ("as_step", "self", stepping),
        ):
            setattr(
                cls, method, compiled(parameters, body, {"real": real, "Step": Step, "new": tuple.__new__})
            )
