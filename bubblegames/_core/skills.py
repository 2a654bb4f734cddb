"""The skills of a game's bots, and the bot that any game has."""

from collections.abc import Sequence
from typing import Final, Literal, Self, TypeAlias, TypeVar, get_args

from attrs import frozen

from bubblegames._core.errors import expected, invalid
from bubblegames._core.rng import Rng
from bubblegames._core.text.names import fold_keyword, unknown
from bubblegames._core.text.quoting import shown

T = TypeVar("T")

Skill: TypeAlias = Literal["easy", "normal", "hard"]
SKILLS: Final[tuple[Skill, ...]] = get_args(Skill)


def as_skill(typed: object, path: str = "skill") -> Skill:
    """The skill that a person means. Raises `InvalidInput` for any other word."""
    if not isinstance(typed, str):
        raise expected(path, ", ".join(map(shown, SKILLS)), typed)
    for skill in SKILLS:
        if skill == fold_keyword(typed):
            return skill
    raise invalid(path, unknown("skill", typed, SKILLS))


@frozen
class Random:
    """Takes any legal action, each as likely as the next."""

    def act(
        self, view: object, legal: Sequence[T], events: Sequence[object], /, *, seed: int
    ) -> tuple[T, Self]:
        """One of `legal`, and the same bot."""
        return Rng(seed, "random bot").choice(legal)[0], self
