"""The commands for Bubble Dropper's levels."""

import io
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from bubblegames import dropper, dumps_toml
from bubblegames._cli import files
from bubblegames._core.errors import invalid
from bubblegames._core.files.documents import from_source
from bubblegames._core.text.phrases import plural
from bubblegames._core.text.quoting import printable
from bubblegames.dropper._solver.puzzle import drops_in, start_of

_QUICK_NODES = 100_000  # About a second.
_NO_WIN = "no drops and swaps win it"


def solve(options: Namespace) -> int:
    level = _level(options.level)
    state = start_of(level)
    limit = {} if options.max_nodes is None else {"max_nodes": options.max_nodes}
    with _progress("searching") as progress:
        search: Callable[..., dropper.Solution] = dropper.find_win if options.any else dropper.solve
        solution = search(state, progress=progress, **limit)
    if solution.status != "solved":
        advice = ("" if options.any else "try --any for a win that may be longer, or ") + "raise --max-nodes"
        verdict = _NO_WIN if solution.status == "impossible" else f"unknown; {advice}"
        print(printable(f"{level.name}: {verdict} ({solution.nodes:,} nodes)"), file=sys.stderr)
        return 1
    drops, nodes = plural(drops_in(solution.actions), "drop"), plural(solution.nodes, "node")
    print(printable(f"{level.name}: solved in {drops} ({nodes})"))
    print(f"\n{dropper.text(dropper.view(state, 0))}")
    for number, action in enumerate(solution.actions, 1):
        print(f"\n{number}. {dropper.command(dropper.view(state, 0), action)}")
        state = dropper.step(state, action).state
        print(dropper.text(dropper.view(state, 0)))
    return 0


def rate(options: Namespace) -> None:
    for level in [*map(_level, options.levels)]:
        with _progress("rating") as progress:
            rating = dropper.rate(level, progress=progress)
        wins = "solutions not counted" if rating.solutions is None else plural(rating.solutions, "solution")
        par = "unknown" if rating.par is None else rating.par
        words = _NO_WIN if rating.solutions == 0 else f"par {par}, {wins}, difficulty {rating.difficulty:.2f}"
        print(printable(f"{level.name}: {words}"))


def generate(options: Namespace) -> None:
    wishes = {name: getattr(options, name) for name in ("seed", "par", "goal", "unique", "difficulty")}
    with _progress("generating") as progress:
        level = dropper.generate(**wishes, progress=progress)
    files.print_file(dumps_toml(level))


def check_level(level: dropper.Level) -> str:
    """Play the level's solution, and prove its par if that is quick. A wrong one is `InvalidInput`."""
    state = start_of(level)
    for index, action in enumerate(level.solution):
        if refusal := dropper.check(state, action):
            raise invalid(f"solution[{index}]", f"cannot be played: {refusal.message}")
        state = dropper.step(state, action).state
    if level.solution and not ((ended := dropper.outcome(state)) and ended.winners):
        raise invalid("solution", "it does not win the level; `solve` looks for one that does")
    if level.par is None:
        return "a valid Dropper level"
    if level.solution and drops_in(level.solution) < level.par:
        raise invalid("par", f"is {level.par}, but the solution wins in {drops_in(level.solution)}")
    shortest = dropper.solve(start_of(level), max_nodes=_QUICK_NODES)
    if shortest.status == "unknown":
        return "a valid Dropper level, whose par is too long to prove quickly; `solve` tries for longer"
    if shortest.status == "impossible":
        raise invalid("par", f"is {level.par}, but no drops and swaps win the level")
    if (fewest := drops_in(shortest.actions)) != level.par:
        raise invalid("par", f"is {level.par}, but the fewest drops that win are {fewest}")
    return "a valid Dropper level"


def _level(argument: str) -> dropper.Level:
    with from_source(argument):
        kind, level = files.read_or_level(argument)
        if not isinstance(level, dropper.Level):
            raise invalid("", f"this is a {kind}, not a level")
    return level


@contextmanager
def _progress(doing: str) -> Iterator[Callable[[int, int], None]]:
    """One line that a terminal overwrites, and nothing in a pipe or a file."""
    terminal = sys.stderr if sys.stderr.isatty() else io.StringIO()
    show = partial(print, end="\x1b[K", file=terminal, flush=True)
    try:
        yield lambda done, total: show(f"\r{doing}: {done:,} of at most {total:,}")
    finally:
        show("\r")
