"""The commands for Bubble Dropper's levels. Each returns its exit code."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bubblegames import dropper, dumps_toml
from bubblegames._cli import files, narration
from bubblegames._core.errors import invalid
from bubblegames._core.files.documents import from_source
from bubblegames._core.text.quoting import printable
from bubblegames.dropper._solver.puzzle import drops_in, start_of

_QUICK_NODES = 100_000  # About a second.


def solve(options: Namespace) -> int:
    level = _level(options.level)
    state = start_of(level)
    limit = {} if options.max_nodes is None else {"max_nodes": options.max_nodes}
    with _progress("searching") as progress:
        search: Callable[..., dropper.Solution] = dropper.find_win if options.any else dropper.solve
        solution = search(state, progress=progress, **limit)
    if solution.status == "solved":
        print(*narration.solution(level, state, solution), sep="\n")
        return 0
    advice = ("" if options.any else "try --any for a win that may be longer, or ") + "raise --max-nodes"
    verdict = "no drops and swaps win it" if solution.status == "impossible" else f"unknown; {advice}"
    print(printable(f"{level.name}: {verdict} ({solution.nodes:,} nodes)"), file=sys.stderr)
    return 1


def rate(options: Namespace) -> int:
    for level in [*map(_level, options.levels)]:
        with _progress("rating") as progress:
            rating = dropper.rate(level, progress=progress)
        print(printable(f"{level.name}: {narration.rating(rating)}"))
    return 0


def generate(options: Namespace) -> int:
    wishes = {name: getattr(options, name) for name in ("seed", "par", "goal", "unique", "difficulty")}
    with _progress("generating") as progress:
        level = dropper.generate(**wishes, progress=progress)
    files.print_file(dumps_toml(level))
    return 0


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
def _progress(doing: str) -> Iterator[Callable[[int, int], None] | None]:
    """One line that a terminal overwrites, and nothing in a pipe or a file."""
    if not sys.stderr.isatty():
        yield None
        return
    try:
        yield lambda done, total: print(
            f"\r{doing}: {done:,} of at most {total:,}\x1b[K", end="", file=sys.stderr, flush=True
        )
    finally:
        print("\r\x1b[K", end="", file=sys.stderr, flush=True)
