"""Checking at run time that a value is what its annotations say, with the parts that reading shares."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from itertools import repeat
from types import NoneType
from typing import Any

from bubblegames._core import shapes
from bubblegames._core.errors import InvalidInput, Problem, invalid, joined
from bubblegames._core.fast import compiled
from bubblegames._core.limits import MAX_NUMBER, MAX_PROBLEMS, MAX_SEED
from bubblegames._core.words import shown, unknown

Walk = Callable[[Any], Any]
"""Checks or reads a value of one type. It raises `InvalidInput` with every fault."""


def plain_test(hint: object) -> str | None:
    """Source that gives a quick yes for the usual `v` of a scalar type. It spares most values a call."""
    tests = {
        int: f"type(v) is int and {-MAX_NUMBER} <= v <= {MAX_NUMBER}",
        str: "type(v) is str and v.isascii()",
        bool: "type(v) is bool",
    }
    for kind, test in tests.items():
        if hint in (kind, kind | None):
            return test if hint is kind else f"v is None or {test}"
    return None


def mismatch(value: object, hint: object, none: str = "None") -> InvalidInput:
    return invalid("", f"expected {shapes.wanted(hint)}, not {none if value is None else shown(value)}")


def scalar(kind: object, value: Any, none: str = "None") -> Any:
    """The value, if it is this scalar in JSON. `True` and `1.0` are not ints."""
    if type(value) is not kind and not (kind is float and type(value) is int):
        raise mismatch(value, kind, none)
    if kind is str:
        if not value.isascii() and value.encode(errors="ignore").decode() != value:
            raise invalid("", f"{shown(value)} is not valid Unicode")
    elif value and not -MAX_NUMBER <= value <= MAX_NUMBER:
        raise invalid("", f"expected a number no larger than 2**53, not {shown(value)}")
    return value


def each(walks: Iterable[Walk], parts: Iterable[object], keys: Sequence[object] = ()) -> list[Any]:
    """Each part through its walk. A fault's path begins with the part's key, or else its index."""
    done: list[object] = []
    problems: list[Problem] = []
    for walk, part in zip(walks, parts):  # noqa: B905  The keyword doubles the cost of a short list.
        try:
            done.append(walk(part))
        except InvalidInput as error:
            problems += _inside(as_path(keys[len(done)]) if keys else f"[{len(done)}]", error)
            done.append(None)
            if len(problems) >= MAX_PROBLEMS:
                break
    if problems:
        raise InvalidInput(problems)
    return done


def as_path(key: object) -> str:
    """A table's key, short and safe enough for the path of a fault."""
    return shown(key)[1:-1] if isinstance(key, str) else shown(key)


def field_walk(plans: Callable[[object], Walk], field: shapes.Field) -> Walk:
    """The walk for a field's type, which first refuses a list that is too long for the field."""
    walk, limit = plans(field.hint), field.at_most or 0

    def bounded(value: object) -> object:
        if isinstance(value, (list, tuple)) and len(value) > limit:
            raise invalid("", f"has {len(value):,} entries; the limit is {limit:,}")
        return walk(value)

    return walk if field.at_most is None else bounded


@shapes.Plans
def checker(hint: Any) -> Walk:
    """The check for a type. It trusts a class that checks itself."""
    match found := shapes.shape(hint):
        case shapes.Scalar(kind):
            return partial(scalar, kind)
        case shapes.Many(item, container):
            check = partial(_items, hint, container, None, repeat(checker(item)))
            return _with_quick_yes(check, container, item)
        case shapes.Row(items, _, cls):
            check = partial(_items, hint, cls, len(items), [*map(checker, items)])
            return _with_quick_yes(check, cls, items[0], len(items)) if len(set(items)) == 1 else check
        case shapes.Table(item, _):
            return partial(_values, hint, checker(item))
        case shapes.Fields() if not found.marks.self_checked:
            return fields_checker(hint)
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


def _with_quick_yes(check: Walk, cls: type, item: object, length: int | None = None) -> Walk:
    """For a collection of one plain type, a check that passes the usual one with no call for each part."""
    if not (test := plain_test(item)):
        return check
    body = [
        f"if type(value) is not cls or {length is not None} and len(value) != {length}: return check(value)",
        "for v in value:",
        f"    if not ({test}): return check(value)",
    ]
    return compiled("value", body, {"cls": cls, "check": check})


@shapes.Plans
def fields_checker(hint: Any) -> Walk:
    """The check that looks inside a class, even one that checks itself."""
    if not isinstance(found := shapes.shape(hint), shapes.Fields):
        return checker(hint)
    body = ["if not isinstance(value, cls): raise mismatch(value, hint)", "problems = []"]
    for index, field in enumerate(found.fields):
        body += [
            f"v = value.{field.name}",
            f"try: ({plain_test(field.hint)}) or checks()[{index}](v)",
            f"except InvalidInput as error: problems += inside({field.key!r}, error)",
        ]
    # Made on first use, since a class may hold itself.
    checks = cache(lambda: [field_walk(checker, field) for field in found.fields])
    scope = {"cls": found.cls, "hint": hint, "checks": checks, "mismatch": mismatch, "inside": _inside}
    return compiled(
        "value", [*body, "if problems: raise InvalidInput(problems)"], scope | {"InvalidInput": InvalidInput}
    )


def _inside(path: str, error: InvalidInput) -> list[Problem]:
    return [Problem(joined(path, problem.path), problem.message) for problem in error.problems]


def _holds(hint: object, test: Callable[[object], bool], value: object) -> None:
    if not test(value):
        raise mismatch(value, hint)


def _items(hint: object, cls: type[Any], length: int | None, checks: Iterable[Walk], value: Any) -> None:
    if not isinstance(value, cls) or (length is not None and len(value) != length):
        raise mismatch(value, hint)
    if value:
        each(checks, value)


def _values(hint: object, check: Walk, value: object) -> None:
    if not isinstance(value, Mapping):
        raise mismatch(value, hint)
    each(repeat(check), value.values(), list(value))


def _one_of(hint: object, checks: dict[object, Walk], value: object) -> object:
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
    raise invalid("", f"expected a {cls.__name__}, {shapes.wanted(hint)}, not {shown(value)}")
