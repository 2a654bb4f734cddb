"""What went wrong, and whose fault it is: a broken law, or a crash."""

import sysconfig
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from bubblegames._core.errors import IllegalAction, InvalidInput
from bubblegames.house import Rule

_LAWS = ("Pure", "Agreed", "Never stuck", "Valid", "Secret", "Told", "Frame-rate free", "Saved")
# The errors that are a game's own answer, and so break the law that is being checked.
_ANSWERS: dict[int | str, tuple[type[Exception], ...]] = {
    **dict.fromkeys((2, 3, 7), (IllegalAction,)),
    4: (InvalidInput, AssertionError),
    **dict.fromkeys((5, 8), (InvalidInput, IllegalAction)),
}
_NOT_THE_USERS = ("bubblegames", "attr", "cattrs", "contextlib")
_INSTALLED = ("<attrs", "<frozen", *map(sysconfig.get_path, ("stdlib", "purelib", "platlib")))


class Violation(Exception):
    """`law` is a law's number, the name of a user's invariant or of a hook, or "crash".

    `further` are the inputs that a check played on from its position, of which the last one crashed.
    """

    further: tuple[object, ...] = ()

    def __init__(self, law: int | str, detail: str, headline: str = "") -> None:
        super().__init__(law, detail)
        subject = f"Law {law} ({_LAWS[law - 1]})" if isinstance(law, int) else f"The {_part(law)}"
        self.law, self.detail, self.headline = law, detail, headline or f"{subject} is broken"


def endless(inputs: int) -> Violation:
    return Violation(3, f"play with ticks has not ended after {inputs:,} inputs")


@contextmanager
def under(law: int | str, further: Sequence[object] = ()) -> Iterator[None]:
    """Turn whatever is raised while that law is checked into a `Violation`."""
    try:
        yield
    except Violation:
        raise
    except Exception as error:
        violation = _blamed(law, error)
        violation.further = tuple(further)
        raise violation from error


def _blamed(law: int | str, error: Exception) -> Violation:
    frames = [it for it in traceback.walk_tb(error.__traceback__) if it[0].f_code.co_name != "__hash__"]
    modules = [frame.f_globals.get("__name__", "") for frame, _ in frames]
    own = [it for it, name in zip(frames, modules, strict=True) if name.split(".")[0] not in _NOT_THE_USERS]
    in_rule = [it for it in own if isinstance(it[0].f_locals.get("self"), Rule)]
    answers = _ANSWERS.get(law, ()) if isinstance(law, int) else (AssertionError,)
    # The kit's own code raises when it is handed what a law forbids, such as a state that has no hash.
    if not in_rule and (isinstance(error, answers) or modules[-1].startswith(f"{__package__}.")):
        return Violation(law, f"{type(error).__name__}: {error}")
    # The last line of the user's that ran is wanted, and not one in a library that it called.
    written = [it for it in own if not it[0].f_code.co_filename.startswith(_INSTALLED)]
    frame, line = (written or in_rule or own or frames)[-1]
    if in_rule:
        law, culprit = "crash", "rule"
    else:
        law, culprit = ("crash", "game") if isinstance(law, int) else (law, _part(law))
    place = f"{frame.f_code.co_filename}, line {line}, in {frame.f_code.co_qualname}"
    return Violation(law, str(error), f"Your {culprit} raised {type(error).__name__} at {place}")


def _part(name: str) -> str:
    kind = "hook" if name.startswith("spec.") else "invariant"
    return "bot" if name == "spec.bot" else f"{kind} {name}"
