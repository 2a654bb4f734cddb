"""A campaign level (D22)."""

import enum
from collections.abc import Iterable
from functools import cache
from typing import Final, cast

import attrs

from bubblegames._core.checks.faults import Faults
from bubblegames._core.files.documents import loads_toml
from bubblegames._core.files.marks import at_most, self_checked, typed_by_people
from bubblegames._core.limits import MAX_CARDS
from bubblegames._core.text.names import tidy
from bubblegames._core.text.quoting import shown
from bubblegames._core.values import Listed, Spelled, as_tuple, lenient
from bubblegames.dropper._actions import MAX_SLOPE, Action, Drop
from bubblegames.dropper._board import Board, check_playable
from bubblegames.dropper._grid import TARGET, Layers, bubbles
from bubblegames.dropper._pieces import Piece, check_droppable, spelled_piece

MAX_QUEUE: Final = MAX_CARDS
MAX_POINTS: Final = 10**9
MAX_HINT: Final = 500


class Goal(enum.StrEnum):
    """What wins a level: no bubble left, no target left, or a score. An empty board always wins."""

    CLEAR = "clear"
    TARGETS = "targets"
    SCORE = "score"


def as_pieces(pieces: Iterable[Piece | str]) -> tuple[Piece, ...]:
    """Letters and names as pieces. Anything else stays as it is, for the type check to report."""
    typed = as_tuple(pieces)
    readable = type(typed) is tuple and len(typed) <= MAX_QUEUE
    return tuple(map(spelled_piece, typed)) if readable else cast("tuple[Piece, ...]", typed)


def _as_hint(hint: str | None) -> str | None:
    return hint and tidy(hint)


@typed_by_people
@self_checked
@attrs.frozen(field_transformer=lenient)
class Level:
    """A puzzle: a `board`, a `queue` of bubbles with a turn for each, and a `goal`.

    `points` is the score that the goal `"score"` asks for. `hint`, `par` (the fewest drops that win) and
    `solution` are notes for players and front-ends: no rule reads them.
    """

    name: str = attrs.field(converter=tidy)
    board: Board
    queue: tuple[Piece, ...] = attrs.field(converter=as_pieces, metadata=at_most(MAX_QUEUE))
    goal: Goal = attrs.field(converter=Spelled[Goal])
    points: int | None = None
    hint: str | None = attrs.field(default=None, kw_only=True, converter=_as_hint)
    par: int | None = attrs.field(default=None, kw_only=True)
    solution: tuple[Action, ...] = attrs.field(
        default=(), kw_only=True, converter=Listed[Action], metadata=at_most(2 * MAX_QUEUE)
    )

    def __attrs_post_init__(self) -> None:
        faults = Faults()
        faults.types(self, Level)
        if faults.sound("name"):
            faults.name("name", self.name)
        if faults.sound("hint") and len(self.hint or "") > MAX_HINT:
            faults.add("hint", f"a hint has at most {MAX_HINT} characters")
        if faults.sound("queue"):
            self._check_queue(faults)
        if faults.sound("goal", "points"):
            self._check_points(faults)
        if faults.sound("board", "solution"):
            self._check_solution(faults)
        if faults.sound("board"):
            check_playable(faults, "board", self.board)
            if faults.sound("goal", "points"):
                check_unmet(faults, "board", self, self.board, 0)
        faults.raise_any()

    def _check_queue(self, faults: Faults) -> None:
        for index, piece in enumerate(self.queue):
            check_droppable(faults, f"queue[{index}]", piece)
        if not self.queue:
            faults.add("queue", "a level needs at least one bubble to drop")
        elif faults.sound("par") and self.par is not None:
            faults.between("par", self.par, 1, len(self.queue))

    def _check_points(self, faults: Faults) -> None:
        if self.goal is not Goal.SCORE:
            if self.points is not None:
                faults.add("points", f'only the goal "score" has points, and the goal is {shown(self.goal)}')
        elif self.points is None:
            faults.add("points", 'the goal "score" needs the points to reach')
        else:
            faults.between("points", self.points, 1, MAX_POINTS)

    def _check_solution(self, faults: Faults) -> None:
        for index, action in enumerate(self.solution):
            if action.player != 0:
                faults.add(f"solution[{index}].player", "a level's only player is player 0")
            if isinstance(action, Drop):
                faults.between(f"solution[{index}].column", action.column, 0, self.board.width - 1)
                faults.between(f"solution[{index}].slope", action.slope, -MAX_SLOPE, MAX_SLOPE)


def goal_met(level: Level, layers: Layers, score: int) -> bool:
    """Whether this position wins the level (D22)."""
    if level.points is not None and score >= level.points:
        return True
    return not (layers[TARGET] if level.goal == "targets" else bubbles(layers))


def check_unmet(faults: Faults, path: str, level: Level, board: Board, score: int) -> None:
    """A level cannot start already won (D22)."""
    if not bubbles(board._layers):
        faults.add(path, "the board has no bubble, so the goal is already met (D22)")
    elif level.goal is Goal.TARGETS and not board.targets:
        faults.add(path, 'the board has no target, so the goal is already met; put "!" after a bubble (D22)')
    elif goal_met(level, board._layers, score):
        faults.add("scores[0]", f"the goal of {level.points} points is already met (D22)")


@cache
def levels() -> tuple[Level, ...]:
    """The 40 levels in order, each with its hint, par and a solution. Their names are permanent keys.

    The rulebook prints no level, so they are this library's own design.
    """
    from importlib.resources import files

    folder = files("bubblegames.dropper").joinpath("levels")
    names = sorted(file.name for file in folder.iterdir() if file.name.endswith(".toml"))
    return tuple(loads_toml(folder.joinpath(name).read_bytes(), Level, source=name) for name in names)
