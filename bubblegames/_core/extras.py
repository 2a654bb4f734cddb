"""What to say when a library of the extra `design` is not installed."""

from collections.abc import Iterator
from contextlib import contextmanager

from bubblegames._core.errors import invalid


@contextmanager
def design_extra(what: str, libraries: str) -> Iterator[None]:
    """Around the imports that `what` needs. `libraries` are their names as pip takes them."""
    try:
        yield
    except ModuleNotFoundError:
        commands = f'pip install ".[design]" in a clone of bubblegames, or pip install {libraries}'
        raise invalid("", f"{what} needs the extra `design`: {commands}") from None
