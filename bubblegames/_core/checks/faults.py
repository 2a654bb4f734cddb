"""Gathering every fault of an input before refusing it, and the checks of common arguments."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeAlias

import attrs

from bubblegames._core.checks.shapes import wanted
from bubblegames._core.checks.types import fields_checker
from bubblegames._core.errors import InvalidInput, Problem, expected, invalid, joined
from bubblegames._core.limits import MAX_NAME_LENGTH, MAX_PROBLEMS, MAX_SEED
from bubblegames._core.text.quoting import shown
from bubblegames._core.values import as_int, while_unchanged

OnProgress: TypeAlias = Callable[[int, int], object]
"""It is called as `progress(done, total)`, with a `done` that never falls and ends at `total`."""


class Faults:
    """A growing list of problems, raised together by `raise_any`."""

    def __init__(self) -> None:
        self._problems: list[Problem] = []
        self._faulty_fields: set[str] = set()

    def add(self, path: str, message: str) -> None:
        """Note a fault. At the limit this raises at once, so that a hopeless input is refused quickly."""
        self._problems.append(Problem(path, message))
        self._faulty_fields.add(field_of(path))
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

    def sound_everywhere(self) -> bool:
        return not self._problems

    def types(self, value: object, cls: object, path: str = "") -> None:
        """Check that `value` is a `cls` whose fields, all the way down, are what they are annotated as."""
        try:
            fields_checker(cls)(value)
        except InvalidInput as error:
            self.absorb(path, error)

    def well_typed(self, value: Any, cls: type[Any]) -> Any:
        """The value without its ill-typed fields, so that the others' faults can be found too."""
        self.types(value, cls)
        return cls(**{name: getattr(value, name) for name in attrs.fields_dict(cls) if self.sound(name)})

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


def field_of(path: str) -> str:
    """The top-level field that a path begins with."""
    return path.partition(".")[0].partition("[")[0]


def require(path: str, value: object, cls: type) -> None:
    """Refuse an argument of the wrong class, such as another game's config."""
    if not isinstance(value, cls):
        raise wrong_class(path, value, cls)


def wrong_class(path: str, value: object, cls: type) -> InvalidInput:
    return expected(path, f"{wanted(cls)} of this game", value)


def require_types(path: str, value: object, hint: object) -> None:
    """Refuse a value that is not what the annotation says, all the way down."""
    faults = Faults()
    faults.types(value, hint, path)
    faults.raise_any()


def require_typed(path: str, value: object, cls: type) -> None:
    """The same for a whole argument, such as a state, whose faults' paths begin at its fields."""
    require(path, value, cls)
    require_types("", value, cls)


# One event goes to `narrate` and to `advance`, for each viewer.
_check_event = while_unchanged(lambda event: require_types("event", event, type(event)))


def require_typed_event(event: object, kinds: frozenset[type]) -> None:
    """Refuse what is not one of a game's events, with fields of the right types."""
    if type(event) not in kinds:
        raise expected("event", "an event of this game", event)
    _check_event(event)


def require_events(events: object, kinds: frozenset[type]) -> None:
    if not isinstance(events, (tuple, Sequence)) or not kinds.issuperset(map(type, events)):
        raise expected("events", "a list of this game's events", events)


def require_between(path: str, number: int, low: int, high: int) -> int:
    """The number as a plain int. Raises `InvalidInput` if it is none, or is out of range."""
    faults = Faults()
    faults.between(path, number := as_int(number), low, high)
    faults.raise_any()
    return number


def require_seed(seed: int) -> int:
    """The seed as a plain int."""
    if type(seed := as_int(seed)) is not int or not 0 <= seed <= MAX_SEED:
        raise invalid("seed", f"must be a whole number from 0 to 2**128 - 1, not {shown(seed)}")
    return seed


def require_player(player: int, players: int) -> int:
    """The seat as a plain int."""
    if type(player) is int and 0 <= player < players:
        return player
    return require_between("player", player, 0, players - 1)


def reporter(progress: OnProgress | None) -> OnProgress:
    """The caller's function, or one that does nothing."""
    if progress is not None and not callable(progress):
        raise expected("progress", "a function of (done, total)", progress)
    return (lambda done, total: None) if progress is None else progress
