"""States that play cannot reach."""

import attrs
import pytest

from bubblegames import fly, from_data, to_data
from tests.fly.pond import AXE, BOMB, SLING, SWORD, deal
from tests.refusals import outside, problems

STATE = deal(
    items=[["Sling"], ["Rock", "Spear"]],
    team_deck=["Pin", "Balm"],
    team_discards=["Twig"] * 5,
    shop=["Sword", "Bomb"],
    attack="Nip",
    attack_deck=["Slap", "Gulp"],
    event_deck=["Calm", "Calm", "Calm", "Sun"],
)
SAVE = to_data(STATE)
OVER = 'phase: must be "over" exactly when the timer is 0 or no Pondster is left (F14)'
NO_ITEMS = [None, None]


def stock(card, damage=0):
    return {"card": card, "damage": damage}


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"current": 2}, [outside("current", 0, 1, 2)]),
        ({"timer": 9}, [outside("timer", 0, 8, 9)]),
        ({"timer": 0}, [OVER]),
        ({"phase": "over"}, [OVER]),
        ({"pondsters_defeated": 3}, [OVER]),
        ({"pondsters_defeated": 4}, [outside("pondsters_defeated", 0, 3, 4)]),
        (
            {"pondsters_defeated": 3, "timer": 0, "phase": "over"},
            ["timer: the frogs cannot have both won and lost (F14)"],
        ),
        (
            {"pondsters_defeated": 3, "pondster_damage": 1, "phase": "over"},
            [outside("pondster_damage", 0, 0, 1)],
        ),
        ({"pondster_damage": 4}, [outside("pondster_damage", 0, 3, 4)]),
        ({"hit_points": [10]}, ["hit_points: must have 2 entries, not 1"]),
        ({"hit_points": [11, 1]}, [outside("hit_points[0]", 0, 10, 11)]),
        ({"hit_points": [1, 0]}, ["slots[1]: a splashed frog has no items (F12)"]),
        (
            {"hit_points": [0, 1], "slots": [NO_ITEMS, SAVE["slots"][1]], "team_deck": [3, 4, SLING]},
            ["hit_points[0]: the frog whose turn it is cannot have splashed (F12)"],
        ),
        ({"slots": [*SAVE["slots"], NO_ITEMS]}, ["slots: must have 2 entries, not 3"]),
        ({"slots": [SAVE["slots"][0][:1], SAVE["slots"][1]]}, ["slots[0]: must have 2 entries, not 1"]),
        ({"damage": -1}, [outside("damage", 0, 10**7, -1)]),
        ({"shop_damage": -1}, [outside("shop_damage", 0, 10**7, -1)]),
        ({"bonus": 10**8}, [outside("bonus", -(10**7), 10**7, 10**8)]),
        ({"phase": "use", "statuses": []}, ["statuses: must have 2 entries, not 0"]),
        ({"statuses": ["used", "ready"]}, ["statuses: every item is ready when a turn begins (F8)"]),
        ({"phase": "equip"}, ['pending: 0 cards cannot be waiting in the phase "equip"']),
        ({"phase": "buy"}, ['pending: 0 cards cannot be waiting in the phase "buy"']),
        (
            {"phase": "buy", "pending": [3, 4], "team_deck": []},
            ['pending: 2 cards cannot be waiting in the phase "buy"'],
        ),
        ({"pending": [3], "team_deck": [4]}, ['pending: 1 cards cannot be waiting in the phase "reveal"']),
        ({"shop": [stock(SWORD)], "shop_deck": [BOMB, AXE]}, ["shop: must have 2 entries, not 1"]),
        (
            {"shop": [stock(SWORD), None], "shop_deck": [BOMB, AXE]},
            ["shop[1]: a place is refilled while the shop deck lasts (F10)"],
        ),
        ({"shop": [stock(SWORD, 3), stock(BOMB)]}, [outside("shop[0].damage", 0, 2, 3)]),
        (
            {"shop": [stock(SLING, 1), stock(13)], "shop_deck": [SWORD, BOMB, AXE]},
            [
                'shop_deck: card 0, "Sling", does not belong with this deck',
                "shop_deck: card 13 does not belong with this deck",
            ],
        ),
        (
            {"team_deck": [3, 3]},
            [
                'team_deck: card 3, "Pin", is in 2 places, not 1',
                'team_deck: card 4, "Balm", is in 0 places, not 1',
            ],
        ),
        ({"team_deck": [3, 4, AXE]}, ['team_deck: card 12, "Axe", does not belong with this deck']),
        ({"event_discards": [-1]}, ["event_deck: card -1 does not belong with this deck"]),
        ({"event_discards": [3]}, ['event_deck: card 3, "Sun", is in 2 places, not 1']),
        ({"attack_discards": [0]}, ['attack_deck: card 0, "Nip", is in 2 places, not 1']),
    ],
)
def test_a_damaged_save_is_refused_with_its_faults(changes, expected):
    assert problems(from_data, SAVE | changes, fly.State) == expected


def test_damage_on_the_first_card_of_a_deck_is_checked_too():
    deck = attrs.evolve(STATE.config.deck, items=STATE.config.deck.items[::-1])
    save = to_data(deal(deck=deck, shop=["Axe", "Bomb"])) | {"shop": [stock(0, 4), stock(1)]}
    assert problems(from_data, save, fly.State) == [outside("shop[0].damage", 0, 3, 4)]


def test_a_house_rule_may_evolve_the_public_fields():
    state = attrs.evolve(STATE, timer=2, hit_points=[3, 4], pondster_damage=3, damage=1)
    fly.validate(state)
    assert fly.step(state, fly.Reveal(0)).state.hit_points == (2, 4)
    assert problems(fly.validate, attrs.evolve(STATE, timer=2.0)) == [
        "timer: expected a whole number, not 2.0"
    ]
