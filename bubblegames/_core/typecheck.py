"""Checking at run time that a value is what its annotations say, all the way down."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from itertools import count, repeat
from typing import Any

from bubblegames._core import shapes
from bubblegames._core.errors import Problem, joined
from bubblegames._core.limits import MAX_NUMBER, MAX_PROBLEMS, MAX_SEED
from bubblegames._core.words import shown, unknown

Checker = Callable[[Any], Sequence[Problem]]


def is_plain(value: object, hint: object) -> bool:
    """A quick yes for the small ints, simple strings and booleans that most values are made of."""
    if type(value) is int:
        return hint is int and -MAX_NUMBER <= value <= MAX_NUMBER
    return type(value) is hint and (hint is bool or (type(value) is str and value.isascii()))


def scalar_fault(value: object, kind: type) -> str | None:
    """What keeps the value from being this scalar in JSON. `True` and `1.0` are not ints."""
    if type(value) is not kind and not (kind is float and type(value) is int):
        return f"expected {shapes.SCALAR_NAMES[kind]}, not {shown(value)}"
    if isinstance(value, int | float) and not abs(value) <= MAX_NUMBER:
        return f"expected a number no larger than 2**53, not {shown(value)}"
    if isinstance(value, str) and not value.isascii() and value.encode(errors="ignore").decode() != value:
        return f"{shown(value)} is not valid Unicode"
    return None


def too_many(length: int, limit: int) -> str:
    return f"has {length:,} entries; the limit is {limit:,}"


@cache
def checker(hint: Any, *, trusting: bool = True) -> Checker:
    """The function that lists a value's faults as this type. It trusts a class that checks itself."""
    match found := shapes.shape(hint):
        case shapes.Scalar(kind):
            return partial(_scalar, kind)
        case shapes.Many(item, container):
            return partial(_many, hint, container, checker(item))
        case shapes.Row(items, _, cls):
            return partial(_row, hint, cls, [checker(item) for item in items])
        case shapes.Fields(cls, fields, _, marks) if not (marks.self_checked and trusting):
            return partial(_fields, hint, cls, [(field, checker(field.hint)) for field in fields])
        case shapes.Fields(cls) | shapes.Proxied(cls):
            return lambda value: () if isinstance(value, cls) else _wrong(value, hint)
        case shapes.OneOf(members):
            return partial(_one_of, hint, {member: checker(member) for member in members})
        case shapes.Choice():
            return partial(_choice, hint, found)
        case shapes.SeedText():
            return lambda value: () if type(value) is int and 0 <= value <= MAX_SEED else _wrong(value, hint)
        case _:
            return lambda _value: ()


def _wrong(value: object, hint: object) -> list[Problem]:
    return [Problem("", f"expected {shapes.wanted(hint)}, not {shown(value)}")]


def _inside(path: str, problems: Iterable[Problem]) -> list[Problem]:
    return [Problem(joined(path, problem.path), problem.message) for problem in problems]


def _scalar(kind: type, value: object) -> Sequence[Problem]:
    if is_plain(value, kind) or not (fault := scalar_fault(value, kind)):
        return ()
    return [Problem("", fault)]


def _items(checks: Iterable[Checker], items: Iterable[object]) -> list[Problem]:
    problems: list[Problem] = []
    for index, check, item in zip(count(), checks, items):
        if found := check(item):
            problems += _inside(f"[{index}]", found)
            if len(problems) >= MAX_PROBLEMS:
                break
    return problems


def _many(hint: object, container: type[Any], check: Checker, value: Any) -> Sequence[Problem]:
    return _items(repeat(check), value) if isinstance(value, container) else _wrong(value, hint)


def _row(hint: object, cls: type[Any], checks: list[Checker], value: Any) -> Sequence[Problem]:
    if isinstance(value, cls) and len(value) == len(checks):
        return _items(checks, value)
    return _wrong(value, hint)


def _fields(
    hint: object, cls: type, checks: list[tuple[shapes.Field, Checker]], value: object
) -> list[Problem]:
    if not isinstance(value, cls):
        return _wrong(value, hint)
    problems = []
    for (name, key, _, _, at_most, _), check in checks:
        part = getattr(value, name)
        if at_most is not None and isinstance(part, tuple) and len(part) > at_most:
            problems.append(Problem(key, too_many(len(part), at_most)))
        elif found := check(part):
            problems += _inside(key, found)
    return problems


def _one_of(hint: object, checks: dict[object, Checker], value: object) -> Sequence[Problem]:
    if check := checks.get(type(value)):
        return () if value is None else check(value)
    attempts = [check(value) for check in checks.values()]
    if not all(attempts):
        return ()
    # A fault inside the value means that its outer form was that member's.
    return next((problems for problems in attempts if problems[0].path), None) or _wrong(value, hint)


def _choice(hint: object, choice: shapes.Choice, value: object) -> Sequence[Problem]:
    options, cls = choice
    if type(value) is cls or any(type(value) is type(option) and value == option for _, option in options):
        return ()
    if cls is None:
        return _wrong(value, hint)
    words = [spelled for spelled, _ in options if isinstance(spelled, str)]
    if isinstance(value, str) and value not in words:
        return [Problem("", unknown(cls.__name__.lower(), value, words))]
    return [Problem("", f"expected a {cls.__name__}, {shapes.wanted(hint)}, not {shown(value)}")]
