"""Finding the action that a typed command means."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Final, TypeVar

from bubblegames._core.errors import invalid
from bubblegames._core.limits import MAX_COMMAND_LENGTH
from bubblegames._core.text.names import likeness
from bubblegames._core.text.quoting import shown

ViewT = TypeVar("ViewT")
T = TypeVar("T")

_SUGGESTED: Final = 4
_WORD: Final = re.compile(r"-?\d+|[^\s\d()#,:_]+")


def parse_command(command: Callable[[ViewT, T], str], view: ViewT, legal: Sequence[T], text: str) -> T:
    """The one of `legal` whose command is `text`: exactly, but for case and spaces, or abbreviated."""
    if not isinstance(text, str) or len(text) > MAX_COMMAND_LENGTH:
        raise invalid(
            "", f"a command is text of at most {MAX_COMMAND_LENGTH:,} characters, not {shown(text)}"
        )
    if not isinstance(legal, Sequence) or isinstance(legal, str):
        raise invalid("legal", f"expected the legal actions, not {shown(legal)}")
    actions = {command(view, action): action for action in legal}
    if text in actions:
        return actions[text]
    if not actions:
        raise invalid("", "there is nothing that you can do now")
    typed, words = _words(text), {known: _words(known) for known in actions}
    for fits in (_is_same, _has_every_word, _is_short_for):
        meant = [known for known in actions if fits(typed, words[known])]
        if len(meant) == 1:
            return actions[meant[0]]
        if meant:
            raise invalid("", f"{shown(text)} could mean {_listed(meant)}")
    pairs = _pairs(typed)
    nearest = sorted(
        actions, key=lambda known: -len(pairs & (own := _pairs(words[known]))) / len(pairs | own)
    )
    raise invalid("", f"you cannot {shown(text)} now; try {_listed(nearest[:_SUGGESTED])}")


def _words(text: str) -> list[str]:
    return _WORD.findall(likeness(text))


def _pairs(words: list[str]) -> set[tuple[str, str]]:
    return set(pairwise(f" {' '.join(words)} "))


def _is_same(typed: list[str], words: list[str]) -> bool:
    """`putback` is `put back`, but `drop 31` is not `drop 3 1`."""
    return "".join(typed) == "".join(words) and _numbers(typed) == _numbers(words)


def _numbers(words: list[str]) -> list[str]:
    return [word for word in words if word[-1].isdecimal()]


def _has_every_word(typed: list[str], words: list[str]) -> bool:
    """`d 3` is `drop 3`, and not the start of `drop 3 left 1`."""
    return len(typed) == len(words) and _is_short_for(typed, words)


def _is_short_for(typed: list[str], words: list[str]) -> bool:
    """The verb and any later words, in order. A word may be cut short, and a number may not."""

    def begins(short: str, word: str) -> bool:
        return word == short if word[-1].isdecimal() else word.startswith(short)

    if typed and _is_same(typed[:1], words[:2]):  # `putback` for `put back`.
        typed = words[:2] + typed[1:]
    rest = iter(words[1:])
    return (
        bool(typed and words)
        and begins(typed[0], words[0])
        and all(any(begins(short, word) for word in rest) for short in typed[1:])
    )


def _listed(commands: list[str]) -> str:
    quoted = [f'"{known}"' for known in commands[:_SUGGESTED]]
    quoted += [f"{len(commands) - _SUGGESTED} more"] * (len(commands) > _SUGGESTED)
    return " or ".join(filter(None, [", ".join(quoted[:-1]), quoted[-1]]))
