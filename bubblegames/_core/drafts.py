"""The one way to change a state."""

import typing
from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar

import attrs

from bubblegames._core.contract import Step
from bubblegames._core.fast import builder, compiled

T = TypeVar("T")


class Roomy:
    """A base for a value with room for one attribute that only its draft has."""

    __slots__ = ("_room",)


class DraftOf(Generic[T]):
    """A copy of a frozen value that one step may change, so that a rule reads as plain assignments.

    The fields are declared once, in a mutable class that the value and its draft both extend. So mypy lets
    a rule assign to a draft and never to a state, and a new field cannot be left behind.

    >>> @attrs.define
    ... class Position:
    ...     timer: int
    >>> @frozen
    ... class State(Position): ...
    >>> class Draft(DraftOf[State], Position):
    ...     __slots__ = ("events",)  # Optional. It starts as an empty list.
    >>> game = Draft(state)
    >>> game.timer -= 1
    >>> state = game.sealed()

    Sealing copies the draft. If `Position` extends `Roomy`, the draft has empty `__slots__` and annotates
    its one attribute. Then it turns into the value instead, which saves a twentieth of a step.
    """

    __slots__ = ()

    def __init__(self, value: T, /) -> None: ...

    def sealed(self) -> T:
        """The frozen value. The draft may not be used after this."""
        raise NotImplementedError

    def __init_subclass__(cls) -> None:
        [real] = typing.get_args(vars(cls)["__orig_bases__"][0])
        names = [field.name for field in attrs.fields(real)]
        if issubclass(real, Roomy):
            [own] = cls.__annotations__
            setattr(cls, own, vars(Roomy)["_room"])
            becoming = ["self._room = None", "self.__class__ = real", "return self"]
            sealed = compiled("self", becoming, {"real": real})
        else:
            sealed = builder(real, "self", {name: f"self.{name}" for name in names})
        copying = [f"self.{name} = value.{name}" for name in names]
        copying += ["self.events = []"] * hasattr(cls, "events")
        cls.__init__ = compiled("self, value", copying, {})  # type: ignore[method-assign]
        cls.sealed = sealed  # type: ignore[method-assign]


make_step: Callable[[tuple[Any, tuple[Any, ...]]], Step[Any, Any]] = partial(tuple.__new__, Step)
"""`Step(*pair)` in half the time: a named tuple's own constructor is a Python function that ends in this."""
