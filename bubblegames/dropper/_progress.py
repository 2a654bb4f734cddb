"""How far a player has come in a campaign (D22)."""

from collections.abc import Iterable
from typing import Final

import attrs

from bubblegames._core.checks.faults import Faults, require, require_types
from bubblegames._core.errors import expected, invalid
from bubblegames._core.files.marks import at_most, self_checked, stored
from bubblegames._core.text.names import fold, tidy
from bubblegames._core.text.quoting import shown
from bubblegames._core.values import Listed, lenient
from bubblegames.dropper._level import Level
from bubblegames.dropper._rules.outcome import outcome
from bubblegames.dropper._state import State

TITLE: Final = "Grand Master of the Prismatic Stratosphere"
MAX_WINS: Final = 100_000


@attrs.frozen(field_transformer=lenient)
class Win:
    """A level that has been won, by name, and the best score of its wins."""

    level: str = attrs.field(converter=tidy)
    score: int


@stored("dropper")
@self_checked
@attrs.frozen(field_transformer=lenient)
class Progress:
    """The levels won so far, in the order of their first wins. `Progress()` is a new campaign.

    It knows levels by name alone, so it serves any list of levels, and outlives changes to the list.
    """

    wins: tuple[Win, ...] = attrs.field(default=(), converter=Listed[Win], metadata=at_most(MAX_WINS))

    def __attrs_post_init__(self) -> None:
        require_types("", self, Progress)
        faults, seen = Faults(), set()
        for index, win in enumerate(self.wins):
            faults.name(f"wins[{index}].level", win.level)
            if fold(win.level) in seen:
                faults.add(f"wins[{index}].level", f"{shown(win.level)} is listed twice")
            seen.add(fold(win.level))
        faults.raise_any()

    def after(self, state: State) -> "Progress":
        """The progress with this Campaign game counted. Only a win, or a better score in one, changes it."""
        ended, level = outcome(state), state.config.level
        if level is None:
            raise invalid("state", "only a Campaign game counts toward a campaign's progress")
        best = self.best_score(level)
        if ended is None or not ended.winners or (best is not None and best >= ended.scores[0]):
            return self
        wins = self._by_name() | {fold(level.name): Win(level.name, ended.scores[0])}
        return Progress(tuple(wins.values()))

    def best_score(self, level: Level) -> int | None:
        """The best score with which the level was won, or None if it has not been."""
        require("level", level, Level)
        win = self._by_name().get(fold(level.name))
        return None if win is None else win.score

    def next_level(self, levels: Iterable[Level]) -> Level | None:
        """The first of the levels that has not been won, or None when the campaign is complete."""
        won = self._by_name()
        return next((level for level in _listed(levels) if fold(level.name) not in won), None)

    def title(self, levels: Iterable[Level]) -> str | None:
        """The rulebook's title, once the last of the levels is won."""
        listed = _listed(levels)
        return TITLE if listed and self.best_score(listed[-1]) is not None else None

    def _by_name(self) -> dict[str, Win]:
        return {fold(win.level): win for win in self.wins}


def _listed(levels: Iterable[Level]) -> tuple[Level, ...]:
    if not isinstance(levels, Iterable):
        raise expected("levels", "a list of levels", levels)
    listed = tuple(levels)
    for index, level in enumerate(listed):
        require(f"levels[{index}]", level, Level)
    return listed
