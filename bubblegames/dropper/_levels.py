"""The campaign (D22)."""

from functools import cache

from bubblegames._core.documents import loads_toml
from bubblegames.dropper._level import Level


@cache
def levels() -> tuple[Level, ...]:
    """The 40 levels in order, each with its hint, par and a solution. Their names are permanent keys.

    The rulebook prints no level, so they are this library's own design.
    """
    from importlib.resources import files

    folder = files("bubblegames.dropper").joinpath("levels")
    names = sorted(file.name for file in folder.iterdir() if file.name.endswith(".toml"))
    return tuple(loads_toml(folder.joinpath(name).read_bytes(), Level, source=name) for name in names)
