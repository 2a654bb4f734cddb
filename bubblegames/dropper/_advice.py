"""The options that we advise for real play."""

from collections.abc import Iterable
from typing import Any, Final, TypedDict, Unpack

import attrs

from bubblegames.dropper._config import Config, Mode, size
from bubblegames.dropper._level import Level


class _Keywords(TypedDict, total=False):
    mode: Mode | str
    players: int
    first: int | None
    width: int | None
    height: int | None
    tide: int
    rise_ms: int | None
    handicaps: Iterable[int]
    level: Level | None
    nudges: bool
    breach_loses: bool
    rows: int | None
    rise_turns: int | None
    reload_ms: int


_ADVICE: Final[dict[Mode, _Keywords]] = {
    Mode.STANDARD: {"nudges": False, "rows": 6, "tide": 5, "rise_turns": 2},
    Mode.CAMPAIGN: {"nudges": False},
    Mode.VERSUS: {"nudges": False, "rows": 6, "tide": 3, "reload_ms": 500},
    Mode.ENDLESS: {"nudges": False, "rows": 6, "tide": 3, "reload_ms": 500},
}


def recommended(**keywords: Unpack[_Keywords]) -> Config:
    """The options that we advise for real play, where `Config()` is the rulebook as printed.

    It takes `Config`'s keywords, which win. Its values may be retuned in a later release; a save holds them.
    """
    given = Config(**keywords)
    advice: dict[str, Any] = dict(_ADVICE[given.mode])
    if "rows" in advice:  # A short tower keeps half its room.
        advice["rows"] = min(advice["rows"], max(size(given)[1] - max(given.handicaps, default=0), 0) // 2)
    return attrs.evolve(given, **{name: value for name, value in advice.items() if name not in keywords})
