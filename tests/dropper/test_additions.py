"""What an added option or event must not be left out of."""

from pathlib import Path
from typing import get_args

import attrs
from hypothesis import given, settings

from bubblegames import dropper
from bubblegames.testing._dropper import dropper_configs

MANUAL = (Path(__file__).parents[2] / "docs" / "dropper.md").read_text(encoding="utf-8")
FIELDS = attrs.fields_dict(dropper.Config)


def test_the_kit_varies_every_option():
    varied = set()

    @settings(max_examples=60)
    @given(dropper_configs())
    def note(config):
        varied.update(name for name, field in FIELDS.items() if getattr(config, name) != field.default)

    note()
    assert varied == set(FIELDS)


def test_every_option_and_event_is_public_and_in_the_manual():
    events = [event.__name__ for event in get_args(dropper.Event)]
    assert set(events) <= set(dropper.__all__)
    assert [name for name in (*FIELDS, *events) if f"`{name}`" not in MANUAL] == []
