"""The mode and its options."""

import enum
from typing import Any, Final

import attrs

from bubblegames._core.checks.faults import Faults
from bubblegames._core.files.marks import at_most, self_checked
from bubblegames._core.limits import DAY_MS
from bubblegames._core.text.quoting import shown
from bubblegames._core.values import Listed, Spelled, lenient, with_keywords_of
from bubblegames.dropper._grid import MAX_HEIGHT, MAX_WIDTH, MIN_HEIGHT, MIN_WIDTH
from bubblegames.dropper._level import Level

MAX_PLAYERS: Final = 4
MAX_TIDE: Final = 1_000
MAX_RISE_TURNS: Final = 1_000
WIDTH: Final = 7
HEIGHT: Final = 16
RISE_TURNS: Final = 3
RISE_MS: Final = 5_000


class Mode(enum.StrEnum):
    """Turns at one tower (D21), a level (D22), or a tower each in real time, with Slag (D23) or not (D24)."""

    STANDARD = "standard"
    CAMPAIGN = "campaign"
    VERSUS = "versus"
    ENDLESS = "endless"


_REAL_TIME = (Mode.VERSUS, Mode.ENDLESS)
_NO_LEVEL = (Mode.STANDARD, *_REAL_TIME)
_APPLIES_TO = {
    "first": (Mode.STANDARD,),
    "width": _NO_LEVEL,
    "height": _NO_LEVEL,
    "tide": _NO_LEVEL,
    "rise_ms": _REAL_TIME,
    "handicaps": _REAL_TIME,
    "level": (Mode.CAMPAIGN,),
    "breach_loses": (Mode.STANDARD,),
    "rows": _NO_LEVEL,
    "rise_turns": (Mode.STANDARD,),
    "reload_ms": _REAL_TIME,
}


def _least_players(config: "Config") -> int:
    return 2 if config.mode is Mode.VERSUS else 1


def _is_standard(config: "Config") -> bool:
    return config.mode is Mode.STANDARD


@self_checked
@attrs.frozen(kw_only=True, field_transformer=lenient)
class Config:
    """What all players know before a game. None means "by the rules"; an option of another mode is refused.

    - `players`: by default the least that the mode allows. `first` starts a standard game (0).
    - `width` and `height`: the tower's size, by default that of a setup's board, or else 7 by 16.
    - `tide`: the first `tide` of every `tide + 1` rises push a row of bubbles in (D17).
    - `rise_ms`: the time between rises in Versus and Endless (5,000).
    - `handicaps`: how many rows higher each player's floor starts in Versus and Endless (D25).
    - `level`: what Campaign plays.
    - `nudges`: whether `Nudge` is an action, which by the rules it is not (D26).
    - `breach_loses`: in Standard, whoever breaches cannot win. False is a pure race for points (D27).
    - `rows`: the starting layout is this many full rows (D28).
    - `rise_turns`: the turns between rises in Standard (3, D29).
    - `reload_ms`: the least time between two drops in Versus and Endless (D30).
    """

    mode: Mode = attrs.field(default=Mode.STANDARD, converter=Spelled[Mode])
    players: int = attrs.field(default=attrs.Factory(_least_players, takes_self=True))
    first: int | None = None
    width: int | None = None
    height: int | None = None
    tide: int = 0
    rise_ms: int | None = None
    handicaps: tuple[int, ...] = attrs.field(default=(), converter=Listed[int], metadata=at_most(MAX_PLAYERS))
    level: Level | None = None
    nudges: bool = False
    breach_loses: bool = attrs.field(default=attrs.Factory(_is_standard, takes_self=True))
    rows: int | None = None
    rise_turns: int | None = None
    reload_ms: int = 0

    def __attrs_post_init__(self) -> None:
        faults = Faults()
        faults.types(self, Config)
        if faults.sound("mode"):
            self._check_mode(faults)
        for name, low, high in (
            ("width", MIN_WIDTH, MAX_WIDTH),
            ("height", MIN_HEIGHT, MAX_HEIGHT),
            ("tide", 0, MAX_TIDE),
            ("rise_ms", 1, DAY_MS),
            ("rows", 0, MAX_HEIGHT - 1),
            ("rise_turns", 1, MAX_RISE_TURNS),
            ("reload_ms", 0, DAY_MS),
        ):
            if faults.sound(name) and getattr(self, name) is not None:
                faults.between(name, getattr(self, name), low, high)
        if faults.sound("mode", "players", "first") and self.first is not None:
            faults.between("first", self.first, 0, self.players - 1)
        if faults.sound("handicaps") and self.handicaps:
            self._check_handicaps(faults)
        faults.raise_any()

    def _check_mode(self, faults: Faults) -> None:
        for name, modes in _APPLIES_TO.items():
            unused = False if name == "breach_loses" else attrs.fields_dict(Config)[name].default
            given = faults.sound(name) and getattr(self, name) != unused
            if given and self.mode not in modes:
                allowed = " or ".join(map(shown, modes))
                faults.add(name, f"does not apply to the mode {shown(self.mode)}, only to {allowed}")
        if self.mode is Mode.CAMPAIGN and self.level is None:
            faults.add("level", 'the mode "campaign" needs a level, such as one of levels()')
        if faults.sound("players"):
            most = 1 if self.mode is Mode.CAMPAIGN else MAX_PLAYERS
            faults.between("players", self.players, _least_players(self), most)

    def _check_handicaps(self, faults: Faults) -> None:
        if faults.sound("mode", "players") and len(self.handicaps) != self.players:
            given = len(self.handicaps)
            faults.add("handicaps", f"needs an entry for each player, which is {self.players}, not {given}")
        height = self.height if faults.sound("height") and self.height else MAX_HEIGHT
        for player, rows in enumerate(self.handicaps):
            faults.between(f"handicaps[{player}]", rows, 0, height - MIN_HEIGHT)


def real_time(config: Config) -> bool:
    return config.mode in _REAL_TIME


def tower_count(config: Config) -> int:
    return config.players if real_time(config) else 1


def size(config: Config) -> tuple[int, int]:
    """The towers' width and height, unless a setup brings a board."""
    board = config.level and config.level.board
    return (board.width, board.height) if board else (config.width or WIDTH, config.height or HEIGHT)


def rise_every(config: Config) -> int:
    """The turns, or in real time the milliseconds, from one rise to the next (D16)."""
    return (config.rise_ms or RISE_MS) if config.mode in _REAL_TIME else config.rise_turns or RISE_TURNS


def frost_pause(config: Config) -> int:
    """How many milliseconds a popped Frost stops a tower's clock (D16)."""
    return rise_every(config) // 3 if real_time(config) else 0


_ADVICE: Final[dict[Mode, dict[str, int]]] = {
    # A rise after every turn treats all seats alike, and a thin start makes up for moving first.
    Mode.STANDARD: {"height": 20, "rows": 1, "tide": MAX_TIDE, "rise_turns": 1},
    Mode.CAMPAIGN: {},
    Mode.VERSUS: {"height": 12, "rows": 4, "tide": 3, "rise_ms": 7_000, "reload_ms": 500},
    Mode.ENDLESS: {"height": 12, "rows": 4, "tide": 3, "rise_ms": 7_000, "reload_ms": 500},
}


@with_keywords_of(Config)
def recommended(**keywords: Any) -> Config:
    """The options that we advise for real play, where `Config()` is the rulebook as printed.

    It takes `Config`'s keywords, which win. Its values may be retuned in a later release; a save holds them.
    """
    given = Config(**keywords)
    advice: dict[str, Any] = {key: to for key, to in _ADVICE[given.mode].items() if key not in keywords}
    # Whatever the keywords, the starting rows take at most half the room over the highest floor.
    floor = max(given.handicaps, default=0)
    if "height" in advice:
        rows = advice.get("rows", given.rows) or 0
        advice["height"] = min(max(advice["height"], floor + 2 * max(rows, 2)), MAX_HEIGHT)
    if "rows" in advice:
        advice["rows"] = min(advice["rows"], max(advice.get("height", size(given)[1]) - floor, 0) // 2)
    return attrs.evolve(given, **advice)
