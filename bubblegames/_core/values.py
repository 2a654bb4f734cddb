"""Building immutable values: lists into tuples, and constructors for hot paths."""

import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from operator import attrgetter
from types import FunctionType
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar, cast

import attrs

T = TypeVar("T")
P = ParamSpec("P")


def as_tuple(items: Iterable[T]) -> tuple[T, ...]:
    """A list, range or iterator as a tuple, inner lists too.

    Anything else, such as a bare string, comes back as it is, for the type check to report.
    """
    if not isinstance(items, list | range | Iterator) and type(items) is not tuple:
        return cast("tuple[T, ...]", items)
    return tuple([cast("T", as_tuple(item)) if type(item) in (list, tuple) else item for item in items])


def _tuples(_cls: type, fields: "list[attrs.Attribute[Any]]") -> "list[attrs.Attribute[Any]]":
    return [
        field.evolve(converter=as_tuple) if field.converter is None and "tuple[" in str(field.type) else field
        for field in fields
    ]


def _repr(self: attrs.AttrsInstance) -> str:
    shown = (
        f"{field.name}={(repr if field.repr is True else field.repr)(getattr(self, field.name))}"
        for field in attrs.fields(type(self))
        if field.repr
    )
    return f"{type(self).__name__}({', '.join(shown)})"


def _frozen(cls: Any = None, /, **options: bool) -> Any:
    """`attrs.frozen`, where every tuple field also takes a list.

    attrs compiles `__repr__`, `__eq__` and `__hash__` anew for each class, which is half the time that it
    takes to import a game. These classes share one definition of each, unless they ask for something else.
    """
    if cls is None:
        return partial(_frozen, **options)
    shared_repr = "repr" not in options and "__repr__" not in vars(cls)
    shared_eq = options.keys().isdisjoint({"eq", "cache_hash"}) and "__eq__" not in vars(cls)
    options |= {name: False for name, shared in (("repr", shared_repr), ("eq", shared_eq)) if shared}
    cls = attrs.frozen(cls, field_transformer=_tuples, **options)  # type: ignore[call-overload]
    if shared_repr:
        cls.__repr__ = _repr
    if shared_eq:
        key = attrgetter("__class__", *(field.name for field in attrs.fields(cls) if field.eq))
        cls.__eq__ = lambda self, other: (
            key(self) == key(other) if type(other) is type(self) else NotImplemented
        )
        cls.__hash__ = lambda self: hash(key(self))
    return cls


# Type checkers know attrs's own decorator, and it is the same to them.
if TYPE_CHECKING:
    from attrs import frozen as frozen
else:
    frozen = _frozen


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """The tuple with one item changed."""
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def direct(cls: Callable[P, T]) -> Callable[P, T]:
    """A faster constructor for a frozen, slotted attrs class, for arguments that are known to be right.

    A frozen class pays for a function call on every field that it sets. This fills an unfrozen twin with
    plain assignments and then gives it the real class. Converters, default factories and
    `__attrs_post_init__` do not run.
    """
    # Compiling waits for the first call, which keeps imports quick. The function then takes on the compiled
    # body, so that later calls pass through no wrapper.
    scope: dict[str, Any] = {"_become_real": lambda: _compile_into(build, cast("type[Any]", cls))}
    build: FunctionType = FunctionType(_first_call.__code__, scope)
    return cast("Callable[P, T]", build)


def _first_call(*arguments: object, **keywords: object) -> object:
    return globals()["_become_real"]()(*arguments, **keywords)


def _compile_into(build: FunctionType, real: type[Any]) -> FunctionType:
    fields, scope = attrs.fields(real), build.__globals__
    thawed = {"__setattr__": object.__setattr__, "__delattr__": object.__delattr__}
    twin = type(real.__name__, (real,), {"__slots__": (), "__init__": object.__init__, **thawed})
    scope.update(_twin=twin, _real=real, _defaults=[field.default for field in fields])
    parameters = [
        field.alias if field.default is attrs.NOTHING else f"{field.alias}=_defaults[{index}]"
        for index, field in enumerate(fields)
    ]
    if any(field.kw_only for field in fields):
        parameters.insert([field.kw_only for field in fields].index(True), "*")
    lines = [
        f"def build({', '.join(parameters)}):",
        "_self = _twin()",
        *(f"_self.{field.name} = {field.alias}" for field in fields),
        "_self.__class__ = _real",
        "return _self",
    ]
    exec("\n    ".join(lines), scope)
    compiled = scope["build"]
    build.__defaults__, build.__kwdefaults__ = compiled.__defaults__, compiled.__kwdefaults__
    build.__code__ = compiled.__code__
    return build


def formerly_in(module: str, moved: Callable[..., object]) -> None:
    """Let pickles that name the module in which a release kept a class or a function still find it."""
    sys.modules[module] = sys.modules[moved.__module__]
