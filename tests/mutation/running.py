"""Trying mutants. The tests are collected once, and each mutant runs in a fork of that process."""

import functools
import gc
import itertools
import os
import pickle
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import traceback
from collections import Counter, defaultdict
from pathlib import Path

import coverage
import pytest
from _pytest.runner import runtestprotocol

from tests.mutation.making import ROOT

KILLED, TIMED_OUT, SURVIVED, UNDECIDED, BROKEN = "killed", "timed out", "survived", "undecided", "broken"
MEMORY = 2 * 1024**3
# A test is endless if it takes so many CPU seconds more than thrice its usual time.
GRACE = 2


class Runner:
    """A pytest plugin that tries the `mutants`, and gives each with its verdict to `report`."""

    def __init__(self, mutants, report, workers, patience):
        self._mutants, self._report, self._workers, self._patience = mutants, report, workers, patience
        self._kills = defaultdict(Counter)

    def pytest_runtestloop(self, session):
        if session.testsfailed:
            pytest.exit("The tests cannot be collected.", 2)
        self._items = session.items
        self._caches = [it for it in gc.get_objects() if _is_a_games_cache(it)]
        gc.freeze()
        verdict, found = self._result(*self._fork(self._survey), wait=True)
        if verdict != SURVIVED:
            culprit = self._items[found].nodeid if verdict == KILLED else found
            pytest.exit(f"A test fails without any mutant: {culprit}", 2)
        self._seconds, self._reaching = found
        running = {}
        for mutant in [*self._mutants, *[None] * self._workers]:
            if running and (mutant is None or len(running) == self._workers):
                pid, _ = os.wait()
                tried, answer = running.pop(pid)
                verdict, killer = self._result(pid, answer)
                if verdict == KILLED and killer is not None:
                    self._kills[tried.function][killer] += 1
                    self._kills[tried.path, tried.span.start_line][killer] += 1
                self._report(tried, verdict, killer if verdict == BROKEN else "")
            if mutant:
                pid, answer = self._fork(functools.partial(self._try, mutant))
                running[pid] = mutant, answer
        return True

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, item, call):
        """Stop at the first failure, before pytest spends time on describing it."""
        if call.excinfo and not call.excinfo.errisinstance(pytest.skip.Exception):
            self._answer(KILLED, self._items.index(item))

    def _fork(self, work):
        self._out = tempfile.TemporaryFile()  # noqa: SIM115
        if pid := os.fork():
            return pid, self._out
        try:
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
            self._answer(*work())
        except BaseException:
            self._answer(BROKEN, traceback.format_exc())

    def _answer(self, verdict, detail):
        pickle.dump((verdict, detail), self._out)
        self._out.flush()
        os._exit(0)

    def _result(self, pid, answer, wait=False):
        if wait:
            os.waitpid(pid, 0)
        with answer:
            answer.seek(0)
            return pickle.loads(written) if (written := answer.read()) else (TIMED_OUT, None)

    def _survey(self):
        """Each test's CPU time, and the tests that reach each line."""
        tracer = coverage.Coverage(
            data_file=None, config_file=False, include=list({str(m.path) for m in self._mutants})
        )
        seconds, reaching = [], {}
        tracer.start()
        for index in self._run(range(len(self._items))):
            seconds.append(time.process_time())
            tracer.switch_context(str(index))
            self._forget()
        seconds.append(time.process_time())
        tracer.stop()
        data = tracer.get_data()
        for file in data.measured_files():
            for line, tests in data.contexts_by_lineno(file).items():
                reaching[Path(file), line] = {int(test) for test in tests if test}
        return SURVIVED, ([later - sooner for sooner, later in itertools.pairwise(seconds)], reaching)

    def _try(self, mutant):
        body = range(mutant.function.lineno, mutant.function.end_lineno + 1)
        tests = self._tests_of(mutant.path, mutant.lines()) or self._tests_of(mutant.path, body)
        if not tests:
            return self._try_afresh(mutant), None
        mutant.install()
        self._forget()
        on_line, in_function = self._kills[mutant.path, mutant.span.start_line], self._kills[mutant.function]
        # First the tests that killed its neighbours, and then the quickest.
        order = sorted(
            tests, key=lambda test: self._seconds[test] / (1 + 30 * on_line[test] + 10 * in_function[test])
        )
        for test in self._run(order):
            if time.process_time() > self._patience:
                return UNDECIDED, None
            signal.setitimer(signal.ITIMER_PROF, GRACE + 3 * self._seconds[test])
        return SURVIVED, None

    def _try_afresh(self, mutant):
        """A function that runs only on import needs a new Python, with a mutated copy of the package."""
        with tempfile.TemporaryDirectory() as folder:
            shutil.copytree(ROOT / "bubblegames", Path(folder, "bubblegames"))
            Path(folder, mutant.path.relative_to(ROOT)).write_text(mutant.source())
            game = mutant.path.relative_to(ROOT).parts[1]
            command = [sys.executable, "-P", "-m", "pytest", "-x", "-o", f"pythonpath={folder} . examples"]
            resource.setrlimit(resource.RLIMIT_CPU, (limit := int(5 * self._patience) + 5, limit))
            code = subprocess.run(
                [*command, *pytest_arguments([game])], cwd=ROOT, capture_output=True
            ).returncode
        return SURVIVED if code == 0 else KILLED if code > 0 else UNDECIDED

    def _tests_of(self, path, lines):
        return {test for line in lines for test in self._reaching.get((path, line), ())}

    def _run(self, tests):
        """Yields each test just before it is run."""
        for test, following in itertools.pairwise([*tests, None]):
            yield test
            runtestprotocol(
                self._items[test], log=False, nextitem=None if following is None else self._items[following]
            )

    def _forget(self):
        for cache in self._caches:
            cache.cache_clear()


def pytest_arguments(games):
    quiet = ["-qq", "--tb=no", "--assert=plain", "--capture=sys", "-W", "default"]
    return [
        *(f"tests/{game}" for game in games),
        "-m",
        "rules",
        *quiet,
        "-p",
        "no:cacheprovider",
        "-p",
        "no:cov",
    ]


def _is_a_games_cache(value):
    is_cache = type(value) is functools._lru_cache_wrapper
    return is_cache and (value.__module__ or "").startswith(
        ("bubblegames.king", "bubblegames.fly", "bubblegames.dropper")
    )
