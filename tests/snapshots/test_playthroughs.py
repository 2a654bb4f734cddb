"""Games play as they did. A change that is meant shows as a diff of the playthroughs."""

import pytest

from bubblegames import dumps
from tests.snapshots import playthroughs
from tests.variants import VARIANTS


@pytest.mark.parametrize("name", VARIANTS)
def test_a_variant_plays_as_its_playthrough_says(name):
    committed = (playthroughs.FOLDER / f"{name}.txt").read_text(encoding="utf-8")
    assert playthroughs.playthrough(name) == committed, "if the change is meant, run `make snapshots`"


@pytest.mark.parametrize("name", ["dropper-standard", "dropper-tide", "dropper-campaign", "dropper-endless"])
def test_a_single_tower_state_is_under_2_kb(name):
    assert max(len(dumps(step.state)) for _, step in playthroughs.played(name).steps()) < 2000
