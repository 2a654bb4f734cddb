"""Gathering every fault of an input before refusing it."""

from collections.abc import Iterator
from contextlib import contextmanager

from bubblegames._core import shapes
from bubblegames._core.errors import InvalidInput, Problem, invalid, joined
from bubblegames._core.limits import MAX_NAME_LENGTH, MAX_NUMBER, MAX_PROBLEMS, MAX_SEED
from bubblegames._core.words import shown, unknown


class Faults:
    """A growing list of problems, raised together by `raise_any`."""

    def __init__(self) -> None:
        self._problems: list[Problem] = []
        self._faulty_fields: set[str] = set()

    def add(self, path: str, message: str) -> None:
        """Note a fault. At the limit this raises at once, so that a hopeless input is refused quickly."""
        self._problems.append(Problem(path, message))
        self._faulty_fields.add(path.partition(".")[0].partition("[")[0])
        if len(self._problems) >= MAX_PROBLEMS:
            raise InvalidInput([*self._problems, Problem("", f"stopped after {MAX_PROBLEMS} problems")])

    def absorb(self, path: str, error: InvalidInput) -> None:
        """Note the faults of a part that lies at `path`."""
        for problem in error.problems:
            self.add(joined(path, problem.path), problem.message)

    @contextmanager
    def within(self, path: str) -> Iterator[None]:
        """Absorb the `InvalidInput` that the block raises, if it does."""
        try:
            yield
        except InvalidInput as error:
            self.absorb(path, error)

    def sound(self, *fields: str) -> bool:
        """Whether no fault has been noted in these top-level fields, so that further checks can use them."""
        return self._faulty_fields.isdisjoint(fields)

    def types(self, value: object, cls: type, path: str = "") -> None:
        """Check that `value` is a `cls` whose fields, all the way down, are what they are annotated as."""
        found = shapes.shape(cls)
        if isinstance(found, shapes.Fields) and isinstance(value, cls):
            problems = _field_problems(value, found)
        else:
            problems = _type_problems(value, cls)
        for problem in problems:
            self.add(joined(path, problem.path), problem.message)

    def between(self, path: str, value: object, low: int, high: int) -> bool:
        """Check that the value is an int in the range, and say whether it is."""
        if type(value) is int and low <= value <= high:
            return True
        self.add(path, f"must be a whole number from {low} to {high}, not {shown(value)}")
        return False

    def name(self, path: str, name: str) -> None:
        """Check that a card's or a level's name is neither blank nor endless."""
        if not name.strip():
            self.add(path, "a name cannot be blank")
        elif len(name) > MAX_NAME_LENGTH:
            self.add(path, f"a name has at most {MAX_NAME_LENGTH} characters, not {len(name)}")

    def raise_any(self) -> None:
        if self._problems:
            raise InvalidInput(self._problems)


def require(path: str, value: object, cls: type) -> None:
    """Refuse an argument of the wrong class, such as another game's config."""
    if not isinstance(value, cls):
        raise invalid(path, f"expected {shapes.wanted(cls)} of this game, not {shown(value)}")


def require_seed(seed: object) -> None:
    if type(seed) is not int or not 0 <= seed <= MAX_SEED:
        raise invalid("seed", f"must be a whole number from 0 to 2**128 - 1, not {shown(seed)}")


def require_player(player: object, players: int) -> None:
    if type(player) is not int or not 0 <= player < players:
        raise invalid("player", f"must be a whole number from 0 to {players - 1}, not {shown(player)}")


def scalar_fault(value: object, kind: type) -> str | None:
    """What keeps the value from being this scalar in JSON. `True` and `1.0` are not ints."""
    if type(value) is not kind and not (kind is float and type(value) is int):
        return f"expected {shapes.SCALAR_NAMES[kind]}, not {shown(value)}"
    if isinstance(value, int | float) and not abs(value) <= MAX_NUMBER:
        return f"expected a number no larger than 2**53, not {shown(value)}"
    if isinstance(value, str) and not value.isascii() and value.encode(errors="ignore").decode() != value:
        return f"{shown(value)} is not valid Unicode"
    return None


def _type_problems(value: object, hint: object) -> list[Problem]:
    match shapes.shape(hint):
        case shapes.Scalar(kind):
            fault = scalar_fault(value, kind)
            return [Problem("", fault)] if fault else []
        case shapes.Many(item, container) if (
            isinstance(value, tuple | frozenset) and type(value) is container
        ):
            return _inner_problems([(index, part, item) for index, part in enumerate(value)])
        case shapes.Row(items, _, cls) if isinstance(value, tuple) and isinstance(value, cls):
            if len(value) == len(items):
                return _inner_problems(list(zip(range(len(items)), value, items, strict=True)))
        case shapes.Fields(cls, _, _, marks) as found if isinstance(value, cls):
            return [] if marks.self_checked else _field_problems(value, found)
        case shapes.OneOf(members):
            if type(value) in members:
                return _type_problems(value, type(value))
            attempts = [_type_problems(value, member) for member in members]
            if not all(attempts):
                return []
            if deeper := [problems for problems in attempts if problems[0].path]:
                return deeper[0]
        case shapes.Choice(options, cls):
            if any(type(value) is type(option) and value == option for _, option in options):
                return []
            words = [spelled for spelled, _ in options if isinstance(spelled, str)]
            if cls and isinstance(value, str) and value not in words:
                return [Problem("", unknown(cls.__name__.lower(), value, words))]
            if cls:
                return [Problem("", f"expected a {cls.__name__}, {shapes.wanted(hint)}, not {shown(value)}")]
        case shapes.SeedText() if type(value) is int and 0 <= value <= MAX_SEED:
            return []
        case shapes.Proxied(cls) if isinstance(value, cls):
            return []
        case shapes.Anything():
            return []
    return [Problem("", f"expected {shapes.wanted(hint)}, not {shown(value)}")]


def _field_problems(value: object, found: shapes.Fields) -> list[Problem]:
    parts: list[tuple[int | str, object, object]] = []
    too_long = []
    for field in found.fields:
        part = getattr(value, field.name)
        if field.at_most is not None and isinstance(part, tuple) and len(part) > field.at_most:
            too_long.append(Problem(field.key, too_many(len(part), field.at_most)))
        else:
            parts.append((field.key, part, field.hint))
    return too_long + _inner_problems(parts)


def _inner_problems(parts: list[tuple[int | str, object, object]]) -> list[Problem]:
    return [
        Problem(joined(key if isinstance(key, str) else f"[{key}]", problem.path), problem.message)
        for key, part, hint in parts
        # Most of a state is small ints, which need no closer look.
        if not (type(part) is int and hint is int and -MAX_NUMBER <= part <= MAX_NUMBER)
        for problem in _type_problems(part, hint)
    ]


def too_many(count: int, limit: int) -> str:
    return f"has {count:,} entries; the limit is {limit:,}"
