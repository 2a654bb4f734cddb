"""Every feature's CPU time, beside the last release and the peers: `python -m tests.benchmarks.speed`.

Each release has a process, and they take turns over short rounds. A ratio is the median of the rounds',
so that a slow moment of the machine costs all alike. "x10" is a game with ten times the cards or the cells.
"""

import argparse
import gc
import importlib
import multiprocessing
import platform
import resource
import shutil
import subprocess
import sys
import tempfile
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path
from statistics import median

LAST_RELEASE = "0205d55"
ROUND_SECONDS = 0.02


def tasks():
    """Not imported at the top, since a process must first be told which release it is to use."""
    return importlib.import_module("tests.benchmarks.tasks")


def use(root):
    sys.path.insert(0, str(root))
    assert Path(tasks().bubblegames.__file__).is_relative_to(root)


def process_for(root):
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), use, (root,))


def cpu_seconds():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


@cache
def prepared(name):
    peers = {peer: prepare for group in tasks().PEERS.values() for peer, prepare in group.items()}
    work = (tasks().TASKS | peers)[name]()
    work()
    gc.collect()
    gc.freeze()  # So that no task pays for collecting the inputs of another.
    return work


def seconds_a_unit(name):
    work, start, units = prepared(name), cpu_seconds(), 0
    while (spent := cpu_seconds() - start) < ROUND_SECONDS:
        units += len(work())
    return spent / units


def kilobytes_kept(name):
    tracemalloc.start()
    _kept = tasks().MEMORY[name]()
    gc.collect()
    size, _peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return size / 1e3


def time_row(name, today, before, rounds):
    peers = [peer for start, group in tasks().PEERS.items() if name.startswith(start) for peer in group]
    runners = [(today, name), (before, name), *[(today, peer) for peer in peers if "x10" not in name]]
    times = [[where.submit(seconds_a_unit, what).result() for where, what in runners] for _ in range(rounds)]
    ratios = [median(each[at] / each[0] for each in times) for at in range(1, len(runners))]
    beside = ", ".join(f"{ratio:.2f} x {peer}" for ratio, peer in zip(ratios[1:], peers, strict=False))
    return f"| {name} | {median(each[0] for each in times) * 1e6:,.1f} µs | {ratios[0]:.2f} | {beside} |"


def memory_row(name, today, before):
    now, then = (where.submit(kilobytes_kept, name).result() for where in (today, before))
    return f"| {name} | {now:,.0f} KB | {then / now:.2f} | |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "names",
        nargs="*",
        help="only rows with one of these in their name; $ marks its end",
    )
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--beside", default=LAST_RELEASE, help="another commit to compare with")
    options, root = parser.parse_args(), Path(__file__).resolve().parents[2]
    with tempfile.TemporaryDirectory() as old, process_for(root) as today, process_for(old) as before:
        archive = f"{old}/release.tar"
        subprocess.run(["git", "archive", "-o", archive, options.beside, "bubblegames"], cwd=root, check=True)
        shutil.unpack_archive(archive, old)
        print(f"Python {platform.python_version()}, {options.rounds} rounds. A ratio above 1 is better.\n")
        print(f"| task | cost | beside {options.beside} | beside the peers |\n|---|---|---|---|")
        for name in [*tasks().TASKS, *tasks().MEMORY]:
            if any(part in f"{name}$" for part in options.names or [""]):
                timed = name in tasks().TASKS
                row = (
                    time_row(name, today, before, options.rounds)
                    if timed
                    else memory_row(name, today, before)
                )
                print(row, flush=True)


if __name__ == "__main__":
    main()
