"""How much a search may do, and telling its caller how far it is."""

from typing import Final

from bubblegames._core.checks.faults import OnProgress, reporter, require_between
from bubblegames._core.limits import MAX_NUMBER

_NODES_A_REPORT: Final = 4_096


class OutOfNodes(Exception):
    """A search wanted more nodes than its budget allows."""


class Budget:
    """Counts nodes. As a context, it ends the block when they run out, and then makes the last report."""

    def __init__(self, max_nodes: int, progress: OnProgress | None = None) -> None:
        self.max_nodes = require_between("max_nodes", max_nodes, 0, MAX_NUMBER)
        self.progress = reporter(progress)
        self.nodes = self._pause = 0

    def spend(self, nodes: int = 1) -> None:
        if self.nodes + nodes > self._pause:
            if self.nodes + nodes > self.max_nodes:
                raise OutOfNodes
            self.progress(self.nodes, self.max_nodes)
            self._pause = min(self.nodes + _NODES_A_REPORT, self.max_nodes)
        self.nodes += nodes

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if ended := error is None or isinstance(error, OutOfNodes):
            self.progress(self.max_nodes, self.max_nodes)
        return ended


def part_of(progress: OnProgress, before: int, total: int) -> OnProgress:
    """Tells of a part of the work, which begins when so much of the total is done."""
    return lambda done, _: progress(before + done, total)
