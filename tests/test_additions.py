"""What mypy cannot see: an option, action or event that is missing from the exports, manual or kit."""

from pathlib import Path
from typing import get_args

import attrs
import pytest
from hypothesis import given, settings

from bubblegames import testing
from tests.variants import GAMES

DOCS = Path(__file__).parent.parent / "docs"
each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def options(game):
    return [field for field in attrs.fields(game.Config) if field.init]


def changed(game, config):
    return {
        field.name
        for field in options(game)
        if getattr(config, field.name) != getattr(game.Config(), field.name)
    }


@each_game
def test_every_option_action_and_event_is_public_and_in_the_manual(game):
    kinds = [kind.__name__ for kind in (*get_args(game.Action), *get_args(game.Event))]
    assert set(kinds) <= set(game.__all__)
    page = (DOCS / f"{game.spec.name}.md").read_text(encoding="utf-8")
    names = [*kinds, *(field.name for field in options(game))]
    assert [name for name in names if f"`{name}`" not in page and f"`{name}(" not in page] == []


@each_game
def test_the_kit_varies_every_option(game):
    varied = set()

    @settings(max_examples=25 if game.spec.name == "fly" else 60)
    @given(getattr(testing, f"{game.spec.name}_configs")(extended=True))
    def note(config):
        varied.update(changed(game, config))

    note()
    assert varied == {field.name for field in options(game)}
