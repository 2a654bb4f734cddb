"""The commands for Bubble Dropper's levels. Each returns its exit code."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bubblegames import dropper, dumps_toml
from bubblegames._cli import files, narration
from bubblegames._cli.commands import print_file
from bubblegames._core.errors import invalid
from bubblegames._core.files.documents import from_source
from bubblegames._core.text.quoting import printable


def solve(options: Namespace) -> int:
    level = _level(options.level)
    state = dropper.new(dropper.Config(mode="campaign", level=level), seed=0)
    limit = {} if options.max_nodes is None else {"max_nodes": options.max_nodes}
    with _progress("searching") as progress:
        search: Callable[..., dropper.Solution] = dropper.find_win if options.any else dropper.solve
        solution = search(state, progress=progress, **limit)
    if solution.status == "solved":
        print(*narration.solution(level, state, solution), sep="\n")
        return 0
    advice = (
        "raise --max-nodes" if options.any else "try --any for a win that may be longer, or raise --max-nodes"
    )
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
    print_file(dumps_toml(level))
    return 0


def _level(argument: str) -> dropper.Level:
    if argument.removeprefix("-").isdecimal() and len(argument) < 10:
        levels = dropper.levels()
        if not 1 <= int(argument) <= len(levels):
            raise invalid("LEVEL", f"the campaign's levels are 1 to {len(levels)}, not {argument}")
        return levels[int(argument) - 1]
    with from_source(argument):
        kind, level = files.read(argument)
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
