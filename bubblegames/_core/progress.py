"""Telling a caller how far a long run has come."""

from collections.abc import Callable
from typing import TypeAlias

from bubblegames._core.errors import invalid
from bubblegames._core.words import shown

OnProgress: TypeAlias = Callable[[int, int], object]
"""It is called as `progress(done, total)`, with a `done` that never falls and ends at `total`."""


def reporter(progress: OnProgress | None) -> OnProgress:
    """The caller's function, or one that does nothing."""
    if progress is not None and not callable(progress):
        raise invalid("progress", f"expected a function of (done, total), not {shown(progress)}")
    return (lambda done, total: None) if progress is None else progress
