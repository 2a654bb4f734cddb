"""The solver's speed, the campaign and the generator, in figures: `python -m tests.benchmarks.solver`."""

import argparse
import statistics
import time

from bubblegames import dropper
from bubblegames.dropper._grid import PRISM, grid_of
from bubblegames.dropper._rules.flight import landings
from bubblegames.dropper._rules.waves import settle
from tests.dropper.solver.puzzles import random_wins, start

# Each has 35 bubbles, as they came from a shuffled bag.
BOARDS = [
    dropper.Board.parse(rows.replace(" ", "\n"), height=10)
    for rows in (
        "VVPVSVF SPVFSSI VVSGFVF PGGFSFS VVGIPVG",
        ".I...F. .GSF.SG GFVSFGG PIIIIGV IIVPFGV VPSPSSG",
        "F...... IS....P IG...FG VGS.IVI GGPFGFS VVSIIGF VSSIFSS",
        "...P... ..ISG.. ..SFPS. .GSFSVF GIVVSPS FSFSIPG IVFIGFP",
    )
]


def distinct_drops() -> int:
    """Resolve every distinct drop of each of the six kinds on each board, and say how many there were."""
    count = 0
    for board in BOARDS:
        grid = grid_of(board.width)
        for kind in range(PRISM + 1):
            for rest, punched, _ in landings(grid, board.height, board._layers, kind):
                settle(grid, board._layers, kind, rest, punched)
                count += 1
    return count


def campaign(tries):
    began = time.process_time()
    nodes = [dropper.solve(start(level)).nodes for level in dropper.levels()]
    print(f"All 40 pars: {sum(nodes):,} nodes in {time.process_time() - began:.1f} s, ", end="")
    print(f"at most {max(nodes):,} for one (level {nodes.index(max(nodes)) + 1})")
    wins, name = max((random_wins(level, tries), level.name) for level in dropper.levels()[20:])
    print(f"Random play at the last twenty: at most {wins / tries:.2%} of {tries:,} tries ({name})")


def generator(seeds):
    for par in range(1, 7):
        seconds = []
        for seed in range(seeds):
            began = time.process_time()
            dropper.generate(seed=seed, par=par)
            seconds.append(time.process_time() - began)
        print(f"generate, par {par}: median {statistics.median(seconds):.3f} s, at most {max(seconds):.2f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tries", type=int, default=5_000, help="random games at each level")
    parser.add_argument("--seeds", type=int, default=50, help="generated levels of each par")
    options = parser.parse_args()
    began = time.process_time()
    drops = sum(distinct_drops() for _ in range(200))
    print(f"Distinct drops on half-full 7 x 10 boards: {drops / (time.process_time() - began):,.0f} a second")
    campaign(options.tries)
    generator(options.seeds)


if __name__ == "__main__":
    main()
