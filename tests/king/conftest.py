import pytest

from bubblegames.king import _config
from bubblegames.king._sight import view


@pytest.fixture(autouse=True)
def _fresh_plans():
    """Each test works out its own plans, so that a cached one cannot hide a fault."""
    _config.shared_plan.cache_clear()
    view._earned.cache_clear()
