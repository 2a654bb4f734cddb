"""What mypy cannot see: an option, action or event that is missing from the exports, manual or kit."""

from itertools import islice
from pathlib import Path
from typing import get_args

import attrs
import pytest

from bubblegames import testing
from bubblegames.testing._draws import draws
from bubblegames.testing._options import all_options, options_set
from tests.variants import GAMES

DOCS = Path(__file__).parent.parent / "docs"
each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def options(game):
    return [field for field in attrs.fields(game.Config) if field.init]


@each_game
def test_every_option_action_and_event_is_public_and_in_the_manual(game):
    kinds = [kind.__name__ for kind in (*get_args(game.Action), *get_args(game.Event))]
    assert set(kinds) <= set(game.__all__)
    page = (DOCS / f"{game.spec.name}.md").read_text(encoding="utf-8")
    names = [*kinds, *(field.name for field in options(game))]
    assert [name for name in names if f"`{name}`" not in page and f"`{name}(" not in page] == []


@each_game
def test_the_kit_varies_every_option_and_part_of_a_card(game):
    # A deck spells its copies out, Slag and supports cannot be dropped, and solutions are mostly drops.
    never = {"deck.copies", "level.piece=slag", "level.piece=support", "level.nudge", "level.swap"}
    wanted = {*all_options(game.Config)} - never
    assert {field.name for field in options(game)} <= {name.partition("=")[0] for name in wanted}
    for draw in islice(draws(getattr(testing, f"{game.spec.name}_configs")(), 0), 400):
        if not (wanted := wanted - {path[-1] for path in options_set(draw.value)}):
            break
    assert wanted == set()
