"""What mypy cannot see: a part, an option or an event that is not exported, or not in the manual."""

from pathlib import Path
from typing import get_args

import attrs

from bubblegames import fly
from bubblegames._core.text.names import snake_case
from tests.fly.pond import deal, deck_with, play

DOCS = Path(__file__).parents[2] / "docs"


def missing_from(page, words):
    text = (DOCS / page).read_text(encoding="utf-8")
    return [word for word in words if f"`{word}`" not in text and f"`{word}(" not in text]


def test_every_effect_action_and_event_is_public():
    kinds = [*get_args(fly.Effect), *get_args(fly.Action), *get_args(fly.Event)]
    assert {kind.__name__ for kind in kinds} <= set(fly.__all__)


def test_the_manual_has_every_part_of_a_card():
    types = [snake_case(kind.__name__) for kind in get_args(fly.Effect)]
    assert missing_from("fly-cards.md", [*types, *fly.Who, *fly.Count, *fly.Moment]) == []


def test_the_manual_has_every_option_action_event_and_field_of_the_view():
    kinds = [kind.__name__ for kind in (*get_args(fly.Action), *get_args(fly.Event))]
    fields = [name for cls in (fly.Config, fly.Setup, fly.View) for name in attrs.fields_dict(cls)]
    assert missing_from("fly.md", kinds + fields) == []


def test_every_count_can_be_read():
    for count in fly.Count:
        test = fly.If(count, [fly.Strike(1)], at_least=0)
        deck = deck_with(item=[fly.When("hit", [fly.Roll([test])])])
        state, _ = play(deal(deck=deck, items=[["It"]], phase="hit", damage=1), fly.Hit(0, 1))
        assert state.pondster_damage == 2
