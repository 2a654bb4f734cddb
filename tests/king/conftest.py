import pytest

from bubblegames.king import _config


@pytest.fixture(autouse=True)
def _fresh_plans():
    """Each test works out its own plans, so that a cached one cannot hide a fault."""
    _config._plan_for.cache_clear()
