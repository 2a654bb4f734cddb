"""Checking at run time that a value is what its annotations say, with the parts that reading shares."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from functools import cache, partial
from itertools import repeat
from operator import attrgetter
from types import NoneType
from typing import Any

from bubblegames._core.checks import shapes
from bubblegames._core.errors import InvalidInput, Problem, expected, invalid, joined
from bubblegames._core.limits import MAX_NUMBER, MAX_PROBLEMS, MAX_SEED
from bubblegames._core.text.names import unknown
from bubblegames._core.text.quoting import shown
from bubblegames._core.values import while_unchanged

Check = Callable[[Any], Any]
"""It raises `InvalidInput` with every fault of a value."""


def mismatch(value: object, hint: object, none: str = "None") -> InvalidInput:
    return invalid("", f"expected {shapes.wanted(hint)}, not {none if value is None else shown(value)}")


def scalar(kind: object, value: Any, none: str = "None") -> Any:
    """The value, if it is this scalar in JSON. `True` and `1.0` are not ints."""
    if kind is str and isinstance(value, str) and not isinstance(value, Enum) and shapes.is_ours(type(value)):
        value = str(value)  # A command or a picture.
    if type(value) is not kind and not (kind is float and type(value) is int):
        raise mismatch(value, kind, none)
    if kind is str:
        if not value.isascii() and value.encode(errors="ignore").decode() != value:
            raise invalid("", f"{shown(value)} is not valid Unicode")
    elif value and not -MAX_NUMBER <= value <= MAX_NUMBER:
        raise expected("", "a number no larger than 2**53", value)
    return value


def check_int(value: Any) -> Any:
    return value if type(value) is int and -MAX_NUMBER <= value <= MAX_NUMBER else scalar(int, value)


def check_str(value: Any) -> Any:
    return value if type(value) is str and value.isascii() else scalar(str, value)


def bounded(check: Check, at_most: int | None) -> Callable[..., Any]:
    """A field's check, or its hook for reading, which refuses a longer list before it looks at the items."""
    if at_most is None:
        return check

    def length_first(value: object, _type: object = None) -> object:
        if isinstance(value, (list, tuple)) and len(value) > at_most:
            raise invalid("", f"has {len(value):,} entries; the limit is {at_most:,}")
        return check(value)

    return length_first


def each(checks: Iterable[Check], parts: Iterable[object], keys: Sequence[object] = ()) -> list[Any]:
    """Each part through its function. A fault's path begins with the part's key, or else its index."""
    done: list[object] = []
    problems: list[Problem] = []
    for check, part in zip(checks, parts):  # noqa: B905  The keyword doubles the cost of a short list.
        try:
            done.append(check(part))
        except InvalidInput as error:
            path = as_path(keys[len(done)]) if keys else f"[{len(done)}]"
            problems += [Problem(joined(path, inner.path), inner.message) for inner in error.problems]
            done.append(None)
            if len(problems) >= MAX_PROBLEMS:
                break
    if problems:
        raise InvalidInput(problems)
    return done


def as_path(key: object) -> str:
    """A table's key, short and safe enough for the path of a fault."""
    return shown(key)[1:-1] if isinstance(key, str) else shown(key)


@shapes.ByType
def checker(hint: Any) -> Check:
    """The check for a type. It trusts a class that checks itself."""
    match found := shapes.shape(hint):
        case shapes.Scalar(kind):
            return check_int if kind is int else check_str if kind is str else partial(scalar, kind)
        case shapes.Many(item, container):
            return partial(_items, hint, container, None, repeat(checker(item)))
        case shapes.Row(items, _, cls):
            return partial(_items, hint, cls, len(items), [*map(checker, items)])
        case shapes.Table(item, _):
            return partial(_values, hint, checker(item))
        case shapes.Fields() if not found.marks.self_checked:
            return while_unchanged(fields_checker(hint), 256) if found.marks.shared else fields_checker(hint)
        case shapes.Fields(cls) | shapes.Proxied(cls):
            return partial(_holds, hint, lambda value: isinstance(value, cls))
        case shapes.OneOf(members):
            return partial(_one_of, hint, {member: checker(member) for member in members})
        case shapes.Choice():
            return partial(_choice, hint, found)
        case shapes.SeedText():
            return partial(_holds, hint, lambda value: type(value) is int and 0 <= value <= MAX_SEED)
        case _:
            return lambda value: value


@shapes.ByType
def fields_checker(hint: Any) -> Check:
    """The check that looks inside a class, even one that checks itself."""
    if not isinstance(found := shapes.shape(hint), shapes.Fields):
        return checker(hint)
    cls, fields = found.cls, found.fields
    keys, parts = [field.key for field in fields], attrgetter(*[field.name for field in fields], "__class__")
    # Made on first use, since a class may hold itself.
    checks = cache(lambda: [bounded(checker(field.hint), field.at_most) for field in fields])

    def check_fields(value: object) -> None:
        if not isinstance(value, cls):
            raise mismatch(value, hint)
        if keys:
            each(checks(), parts(value), keys)

    return check_fields


def _holds(hint: object, test: Callable[[object], bool], value: object) -> None:
    if not test(value):
        raise mismatch(value, hint)


def _items(hint: object, cls: type[Any], length: int | None, checks: Iterable[Check], value: Any) -> None:
    if cls is tuple and type(value) is list:
        raise invalid("", f"expected a tuple, not the list {shown(value)}")
    if not isinstance(value, cls) or (length is not None and len(value) != length):
        raise mismatch(value, hint)
    if value:
        each(checks, value)


def _values(hint: object, check: Check, value: object) -> None:
    if not isinstance(value, Mapping):
        raise mismatch(value, hint)
    each(repeat(check), value.values(), list(value))


def _one_of(hint: object, checks: dict[object, Check], value: object) -> object:
    if check := checks.get(type(value)):
        return check(value)
    errors = []
    for member, check in checks.items():
        try:
            if member is not NoneType:
                return check(value)
        except InvalidInput as error:
            errors.append(error)
    # A fault inside the value means that its outer form was that member's.
    raise next((error for error in errors if error.problems[0].path), mismatch(value, hint))


def _choice(hint: object, choice: shapes.Choice, value: object) -> None:
    options, cls = choice
    if type(value) is cls or any(type(value) is type(option) and value == option for _, option in options):
        return
    if cls is None:
        raise mismatch(value, hint)
    words = [spelled for spelled, _ in options if isinstance(spelled, str)]
    if isinstance(value, str) and value not in words:
        raise invalid("", unknown(cls.__name__.lower(), value, words))
    raise expected("", f"a {cls.__name__}, {shapes.wanted(hint)}", value)
