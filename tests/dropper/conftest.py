import pytest

from bubblegames.dropper._grid import grid_of
from bubblegames.dropper._rules.check import actions_of
from bubblegames.dropper._rules.flight import _aims, flight_of


@pytest.fixture(autouse=True)
def cold_caches():
    """Each test builds the tables that it uses, so that a fault in building them cannot hide in a cache."""
    for cached in (grid_of, flight_of, _aims, actions_of):
        cached.cache_clear()
