"""The one fast way to build a frozen value, afresh or from another."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar, cast

import attrs

T = TypeVar("T")
P = ParamSpec("P")


def fast(cls: Callable[P, T]) -> Callable[P, T]:
    """A constructor for hot paths, for a frozen attrs class and arguments that are known to be right.

    It is about three times as fast as the class's own, and runs no converter and no `__attrs_post_init__`.
    A field whose default is a factory must be given.
    """
    real = cast("type[Any]", cls)
    fields = sorted(attrs.fields(real), key=lambda field: field.kw_only)
    plain = [field for field in fields if type(field.default) not in (attrs.Factory, type(attrs.NOTHING))]
    defaults = {f"_default_{field.alias}": field.default for field in plain}
    parameters = [f"{f.alias}=_default_{f.alias}" if f in plain else f.alias for f in fields]
    if keywords := sum(field.kw_only for field in fields):
        parameters.insert(-keywords, "*")
    return builder(real, ", ".join(parameters), {field.name: field.alias for field in fields}, **defaults)


def _evolve(value: Any, /, **changes: object) -> Any:
    """`attrs.evolve` on the terms of `fast`, and for a view about eight times as fast."""
    return _evolver(cast("Any", type(value)))(value, **changes)


@cache
def _evolver(real: Any) -> Callable[..., Any]:
    fields = attrs.fields(real)
    parameters = ", ".join(["_old, /", *(f"{f.alias}=_same" for f in fields)])
    sources = {f.name: f"_old.{f.name} if {f.alias} is _same else {f.alias}" for f in fields}
    return builder(real, parameters, sources, _same=object())


# mypy checks the keywords of attrs's own function, and it is the same to mypy.
if TYPE_CHECKING:
    from attrs import evolve as evolve
else:
    evolve = _evolve


def builder(real: type, parameters: str, sources: dict[str, str], **scope: object) -> Callable[..., Any]:
    """A frozen class pays for a call on every field that it sets. This fills an unfrozen twin instead."""
    thawed = {"__setattr__": object.__setattr__, "__delattr__": object.__delattr__}
    twin = type(real.__name__, (real,), {"__slots__": (), "__init__": object.__init__, **thawed})
    filling = [f"_made.{name} = {source}" for name, source in sources.items()]
    filling += ["_made._attrs_cached_hash = None"] * hasattr(real, "_attrs_cached_hash")
    body = ["_made = _twin()", *filling, "_made.__class__ = _real", "return _made"]
    return compiled(parameters, body, {"_twin": twin, "_real": real, **scope})


def compiled(parameters: str, body: Iterable[str], scope: dict[str, Any]) -> Callable[..., Any]:
    exec("\n    ".join([f"def made({parameters}):", *body]), scope)
    return cast("Callable[..., Any]", scope["made"])
