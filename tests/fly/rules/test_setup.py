"""Starting anywhere."""

import pytest

from bubblegames import dumps, fly, loads, loads_toml
from bubblegames.fly import AtDepth, Damaged, Draw, Hit, Reveal, Setup
from tests.fly.pond import DECK, SWORD, deal, names, play, shop, slots
from tests.refusals import outside, problems

CONFIG = fly.Config(deck=DECK)


def test_a_setup_fixes_every_part_of_the_table():
    state = deal(
        3,
        hit_points=[4, 0],
        items=[[None, AtDepth("Sling", "deep")], None, ["Axe"]],
        timer=3,
        pondster="Eel",
        pondster_damage=5,
        attack=AtDepth("Gulp", "surface"),
        shop=[Damaged("Bomb", 4)],
        team_discards=["Rock", "Pin"],
        event_discards=["Sun", "Calm"],
        attack_discards=["Nip"],
        current=2,
        phase="use",
        damage=1,
        shop_damage=2,
        bonus=-3,
    )
    view = fly.view(state, None)
    assert [(frog.hit_points, frog.splashed) for frog in view.frogs] == [(4, False), (0, True), (10, False)]
    assert [slots(state, frog) for frog in range(3)] == [
        [None, ("Sling", "deep")],
        [None, None],
        [("Axe", "shallow"), None],
    ]
    assert (view.timer, view.pondsters_defeated, view.pondster.card.name, view.pondster.damage) == (
        3,
        1,
        "Eel",
        5,
    )
    assert (view.attack.card.name, view.attack.depth) == ("Gulp", "surface")
    assert (shop(state), names(view.bought)) == ([("Bomb", 4), ("Sword", 0)], ["Axe"])
    piles = view.team, view.events, view.attacks
    assert [(pile.count, names(pile.discards)) for pile in piles] == [
        (7, ["Rock", "Pin"]),
        (2, ["Sun", "Calm"]),
        (1, ["Nip"]),
    ]
    assert (view.current, view.phase, view.damage, view.shop_damage, view.bonus) == (2, "use", 1, 2, -3)


@pytest.mark.parametrize("seed", range(4))
def test_a_setup_stacks_the_top_of_each_deck(seed):
    tops = {
        "event_deck": ["Sun"],
        "attack_deck": ["Nip"],
        "team_deck": ["Pin", "Rock"],
        "shop_deck": ["Bomb"],
    }
    state, _ = play(deal(seed=seed, attack="Gulp", **tops), Reveal(0), Draw(0))
    view = fly.view(state, 0)
    assert names([*view.events.discards, view.attack.card, *view.pending]) == ["Sun", "Nip", "Pin", "Rock"]
    state, _ = play(deal(seed=seed, shop=["Sword"], phase="hit", damage=3, **tops), Hit(0, 3, SWORD))
    assert shop(state) == [("Bomb", 0), ("Axe", 0)]


def test_what_is_left_out_is_dealt_from_the_seed():
    states = [deal(seed=seed, items=[None, ["Sling", "Twig"]]) for seed in range(8)]
    assert all(all(slots(state)) and slots(state, 1)[0] == ("Sling", "surface") for state in states)
    assert len({tuple(slots(state)) for state in states}) > 1


def test_the_shop_is_short_when_the_team_has_its_items():
    assert shop(deal(team_deck=["Sword", "Axe"])) == [("Bomb", 0), None]


def test_a_setup_may_use_every_card():
    state = deal(
        items=[[], None],
        team_discards=["Twig"] * 5 + ["Sling", "Spear", "Rock"],
        attack="Nip",
        attack_deck=["Slap", "Gulp"],
    )
    assert sorted(slots(state, 1)) == [("Balm", "surface"), ("Pin", "surface")]


def test_the_limits_of_a_setups_numbers_are_allowed():
    state = deal(timer=8, hit_points=[1, 10], phase="hit", damage=1000, bonus=-1000, current=1)
    assert (state.damage, state.bonus) == (1000, -1000)


def test_a_setup_as_people_type_it():
    typed = b'\xef\xbb\xbfItems = [[" sling ", { name = "ROCK", depth = "Surface" }]]\r\nphase = "Use"\r\n'
    clean = Setup(items=[["Sling", AtDepth("Rock", "surface")]], phase="use")
    assert fly.new(CONFIG, seed=1, setup=loads_toml(typed, Setup)) == fly.new(CONFIG, seed=1, setup=clean)
    assert loads(dumps(clean), Setup) == clean


@pytest.mark.parametrize(
    ("setup", "expected"),
    [
        (Setup(items=[["Slign"]]), 'items[0][0]: unknown item "Slign"; did you mean "Sling"?'),
        (Setup(team_deck=["Pin", "Pinn"]), 'team_deck[1]: unknown item "Pinn"; did you mean "Pin"?'),
        (Setup(event_deck=["Sunn"]), 'event_deck[0]: unknown event "Sunn"; did you mean "Sun"?'),
        (Setup(attack="Nipp"), 'attack: unknown attack "Nipp"; did you mean "Nip"?'),
        (Setup(shop=["Axes"]), 'shop[0]: unknown item "Axes"; did you mean "Axe"?'),
        (
            Setup(pondster="Pyke", pondster_damage=6),
            'pondster: unknown Pondster "Pyke"; did you mean "Pike"?',
        ),
        (
            Setup(items=[["Pin"]], team_discards=["Pin"]),
            'team_discards[0]: "Pin" is used more often than the deck has it',
        ),
        (
            Setup(event_discards=["Calm"] * 4),
            'event_discards[3]: "Calm" is used more often than the deck has it',
        ),
        (
            Setup(attack="Nip", attack_deck=["Nip"]),
            'attack_deck[0]: "Nip" is used more often than the deck has it',
        ),
        (
            Setup(attack_discards=["Nip"] * 2),
            'attack_discards[1]: "Nip" is used more often than the deck has it',
        ),
        (Setup(shop=["Pin"]), 'shop[0]: "Pin" is a starter item, which the shop does not sell'),
        (Setup(shop_deck=["Pin"]), 'shop_deck[0]: "Pin" is a starter item, which the shop does not sell'),
        (Setup(shop=["Axe", "Bomb", "Sword"]), "shop: has 3 entries; the limit is 2"),
        (Setup(shop=[Damaged("Sword", 3)]), outside("shop[0].damage", 0, 2, 3)),
        (Setup(shop_deck=["Axe", "Bomb"]), "shop_deck: too few shop items are left to fill the shop (F10)"),
        (Setup(attack_deck=["Nip", "Slap", "Gulp"]), "attack: no attack is left to put in play (F3)"),
        (
            Setup(team_deck=["Twig"] * 5 + ["Pin", "Rock"]),
            "items: 4 starter items must still be dealt, and only 3 are left (F3)",
        ),
        (Setup(items=[["Twig"] * 3]), "items[0]: a frog has 2 slots, not 3 (F7)"),
        (Setup(items=[[], [], []]), "items: lists 3 frogs, and 2 are playing"),
        (Setup(hit_points=[1, 1, 1]), "hit_points: lists 3 frogs, and 2 are playing"),
        (Setup(hit_points=[1, 11]), outside("hit_points[1]", 0, 10, 11)),
        (Setup(hit_points=[0]), "hit_points[0]: the frog whose turn it is cannot have splashed (F12)"),
        (Setup(hit_points=[1, 0], items=[None, ["Pin"]]), "items[1]: a splashed frog has no items (F12)"),
        (Setup(timer=0), outside("timer", 1, 8, 0)),
        (Setup(current=2), outside("current", 0, 1, 2)),
        (Setup(pondster_damage=4), outside("pondster_damage", 0, 3, 4)),
        (Setup(phase="buy"), 'phase: a game starts in "reveal", "draw", "use" or "hit", not "buy"'),
        (Setup(phase="use", damage=-1), outside("damage", 0, 1000, -1)),
        (Setup(shop_damage=-1), outside("shop_damage", 0, 1000, -1)),
        (Setup(phase="use", bonus=1001), outside("bonus", -1000, 1000, 1001)),
        (Setup(damage=1), 'damage: a turn starts with none, so give a later phase, such as "use" (F9)'),
        (Setup(team_deck="Pin"), 'team_deck: expected a list, not "Pin"'),
    ],
)
def test_an_impossible_setup_is_refused(setup, expected):
    assert problems(fly.new, CONFIG, seed=0, setup=setup) == [expected]


def test_an_impossible_setup_lists_all_its_faults():
    setup = Setup(timer=True, items=[[AtDepth("Pin", "wet")]], attack="Hug", hit_points=[11])
    paths = [problem.partition(":")[0] for problem in problems(fly.new, CONFIG, seed=-1, setup=setup)]
    assert paths == ["seed", "items[0][0].depth", "timer", "hit_points[0]", "attack"]


def test_only_the_first_twenty_typos_get_a_suggestion():
    found = problems(fly.new, CONFIG, seed=0, setup=Setup(team_deck=["Pinn"] * 22))
    assert ["did you mean" in problem for problem in found] == [True] * 20 + [False] * 2
