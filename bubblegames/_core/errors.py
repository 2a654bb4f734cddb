"""The two ways in which the library says no."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import get_args

import attrs

from bubblegames._core.limits import DAY_MS
from bubblegames._core.text.quoting import shown, spelled_out

FOREIGN_VIEW = "no game of this config has such a view"


@attrs.frozen
class Refusal:
    """Why an action is not allowed: a stable `code`, the id of the `rule`, and a `message` for the player."""

    code: str
    rule: str | None
    message: str


@attrs.frozen
class Problem:
    """One fault in an input. `path` leads to it, as in `orders[3].recipe[1]`, and is empty for the whole."""

    path: str
    message: str

    def __str__(self) -> str:
        return f"{self.path}: {self.message}" if self.path else self.message


class BubbleGamesError(Exception):
    """The base of every error that the library raises."""


class IllegalAction(BubbleGamesError, ValueError):
    """`step` was given an action that `check` refuses."""

    refusal: Refusal

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal

    def __str__(self) -> str:
        code, rule, message = attrs.astuple(self.refusal)
        return f"{message} ({code}, rule {rule})" if rule else f"{message} ({code})"


class InvalidInput(BubbleGamesError, ValueError):
    """A config, setup, deck, level, seed, player number, state or file is wrong.

    `problems` lists every fault. `source` names the file, where the loader was told it.
    """

    problems: tuple[Problem, ...]
    source: str

    def __init__(self, problems: Iterable[Problem], source: str = "") -> None:
        self.problems = tuple(problems)
        self.source = source
        super().__init__(self.problems, source)

    def __str__(self) -> str:
        prefix = f"{self.source}: " if self.source else ""
        return "\n".join(spelled_out(f"{prefix}{problem}") for problem in self.problems)


def invalid(path: str, message: str) -> InvalidInput:
    """The error for a single fault."""
    return InvalidInput([Problem(path, message)])


def expected(path: str, wanted: str, given: object) -> InvalidInput:
    return invalid(path, f"expected {wanted}, not {shown(given)}")


@contextmanager
def design_extra(what: str, libraries: str) -> Iterator[None]:
    """Around imports from the extra `design`. `libraries` are their names as pip takes them."""
    try:
        yield
    except ModuleNotFoundError:
        commands = f'pip install ".[design]" in a clone of bubblegames, or pip install {libraries}'
        raise invalid("", f"{what} needs the extra `design`: {commands}") from None


def joined(outer: str, inner: str) -> str:
    """The path to `inner`, which lies inside `outer`."""
    return f"{outer}.{inner}" if outer and inner and not inner.startswith("[") else outer + inner


# The refusals that every game shares. No rule of a game applies to them.
GAME_OVER = Refusal("game_over", None, "The game is over.")
UNKNOWN_ACTION = Refusal("unknown_action", None, "That is not an action of this game.")
NO_SUCH_PLAYER = Refusal("no_such_player", None, "There is no such player in this game.")
BAD_TICK = Refusal("bad_tick", None, "A tick is a whole number of milliseconds, from 0 to a day.")


def check_tick(ms: int) -> Refusal | None:
    return None if type(ms) is int and 0 <= ms <= DAY_MS else BAD_TICK


def blaming_types(refusal: Refusal, action: object) -> Refusal:
    """The refusal, reworded if it is for a field that is no int: `1.0` is a bad type, not a bad column."""
    if refusal is GAME_OVER or refusal is UNKNOWN_ACTION or not attrs.has(cls := type(action)):
        return refusal
    for field in attrs.fields(cls):
        given = getattr(action, field.name)
        if field.type in (int, "int", int | None) and type(given) not in (get_args(field.type) or (int,)):
            wrong = "None" if given is None else f"a {type(given).__name__}"
            return attrs.evolve(refusal, message=f"The {field.name} must be a whole number, not {wrong}.")
    return refusal


def misfit(event: object) -> InvalidInput:
    return invalid("event", f"this {type(event).__name__} does not follow from the view")


def foreign_view() -> InvalidInput:
    return invalid("view", FOREIGN_VIEW)
