"""The options that we advise for real play."""

from collections.abc import Iterable
from typing import Any, Final, TypedDict, Unpack

import attrs

from bubblegames.dropper._config import MAX_TIDE, Config, Mode, size
from bubblegames.dropper._grid import MAX_HEIGHT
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
    # A rise after every turn treats all seats alike, and a thin start makes up for moving first.
    Mode.STANDARD: {"height": 20, "rows": 1, "tide": MAX_TIDE, "rise_turns": 1},
    Mode.CAMPAIGN: {},
    Mode.VERSUS: {"height": 12, "rows": 4, "tide": 3, "rise_ms": 7_000, "reload_ms": 500},
    Mode.ENDLESS: {"height": 12, "rows": 4, "tide": 3, "rise_ms": 7_000, "reload_ms": 500},
}


def recommended(**keywords: Unpack[_Keywords]) -> Config:
    """The options that we advise for real play, where `Config()` is the rulebook as printed.

    It takes `Config`'s keywords, which win. Its values may be retuned in a later release; a save holds them.
    """
    given = Config(**keywords)
    advice: dict[str, Any] = {
        name: part for name, part in _ADVICE[given.mode].items() if name not in keywords
    }
    # Whatever the keywords, the starting rows take at most half the room over the highest floor.
    floor = max(given.handicaps, default=0)
    if "height" in advice:
        rows = advice.get("rows", given.rows) or 0
        advice["height"] = min(max(advice["height"], floor + 2 * max(rows, 2)), MAX_HEIGHT)
    if "rows" in advice:
        advice["rows"] = min(advice["rows"], max(advice.get("height", size(given)[1]) - floor, 0) // 2)
    return attrs.evolve(given, **advice)
