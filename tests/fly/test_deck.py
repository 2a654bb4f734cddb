"""The cards and the config: F1, and the parts of F2 and F3 that make a deck playable."""

import pickle
from importlib.resources import files
from typing import get_args

import attrs
import pytest

from bubblegames import dumps, fly, loads, loads_toml
from bubblegames.fly import Damage, Item, PondEvent, Pondster
from tests.fly.pond import DECK, deal, shop
from tests.refusals import problems

TOML = """
[[items]]
name = "Crème brûlée"
depth = "surface"
effects = [{ type = "shop_damage", amount = 1 }, { type = "hurt", amount = 1, who = "others" }]
copies = 4

[[events]]
name = "珍珠奶茶"
effects = [{ type = "shrink" }]

[[attacks]]
name = 'a,b "</text><script>'
depth = "deep"
effects = [{ type = "sink" }]

[[pondsters]]
name = "Eel"
hit_points = 3
"""


def test_f1_the_built_in_deck_has_the_printed_counts():
    deck = fly.standard_deck()
    starters = sum(item.cost is None for item in deck.items)
    counts = starters, len(deck.items) - starters, len(deck.events), len(deck.attacks), len(deck.pondsters)
    assert counts == (10, 17, 15, 9, 4)
    assert fly.Config() == fly.Config(players=2, first=0, hit_points=10, timer=8, deck=deck)


def test_f1_the_built_in_cards_all_differ_and_use_eleven_effects():
    deck = fly.standard_deck()
    cards = [*deck.items, *deck.events, *deck.attacks, *deck.pondsters]
    assert len({card.name for card in cards}) == 55
    for kind in (deck.items, deck.events, deck.attacks):
        assert len({(card.effects, getattr(card, "depth", None)) for card in kind}) == len(kind)
    assert {type(effect) for card in cards for effect in card.effects} == set(get_args(fly.Effect)[:11])


def test_f1_an_owner_can_copy_and_edit_the_built_in_file():
    text = files("bubblegames.fly").joinpath("standard.toml").read_text(encoding="utf-8")
    assert loads_toml(text, fly.Deck) == fly.standard_deck.__wrapped__()
    assert loads_toml(text.replace("Excalibur", "Spoon"), fly.Deck).items[-1].name == "Spoon"


def test_f1_a_face_shows_all_that_is_printed_on_its_card():
    view = fly.view(deal(items=[["Sling"]], event_discards=["Sun"]), 0)
    sling = fly.Face(0, "Sling", fly.Depth.SURFACE, (Damage(2),), "2 damage.", "Twang.", "sling.png")
    assert view.frogs[0].slots[0].card == sling
    assert view.events.discards == (
        fly.Face(3, "Sun", None, (fly.Shrink(),), "The timer shrinks by 1.", "", ""),
    )
    assert fly.describe(sling) == "2 damage."


@pytest.mark.parametrize("first", [1, 2, 3])
def test_f1_copies_are_listed_one_by_one_under_the_first_spelling(first):
    twigs = [
        Item("Twig", "deep", [Damage(1)], copies=first),
        Item(" twig", "DEEP", [Damage(1)], copies=4 - first),
    ]
    assert attrs.evolve(DECK, items=twigs).items == (Item("Twig", fly.Depth.DEEP, (Damage(1),)),) * 4


def test_f1_the_smallest_deck_plays_to_an_end_and_keeps_its_names_through_a_save():
    state = deal(deck=loads_toml(TOML, fly.Deck))
    assert shop(state) == [None, None]
    while fly.to_act(state):
        state = fly.step(state, fly.legal_actions(state, state.current)[-1]).state
    assert loads(dumps(state), fly.State) == pickle.loads(pickle.dumps(state)) == state
    assert state.config.deck.attacks[0].name == 'a,b "</text><script>'


def test_a_deck_as_people_type_it_equals_a_clean_one():
    messy = TOML.replace("Crème brûlée", " Cre\u0300me  brûlée ").replace('"surface"', '" Surface"')
    messy = (
        messy.replace("shop_damage", "Shop Damage")
        .replace("hit_points", "Hit-Points")
        .replace("\n", "\r\n\r\n")
    )
    assert loads_toml(("\ufeff" + messy).encode(), fly.Deck) == loads_toml(TOML, fly.Deck)


def test_a_typo_in_a_deck_gets_its_path_and_the_nearest_word():
    assert problems(loads_toml, TOML.replace('"sink"', '"snik"'), fly.Deck) == [
        'attacks[0].effects[0].type: unknown type "snik"; did you mean "sink"?'
    ]


@pytest.mark.parametrize("misplaced", ["would", "when"])
def test_a_part_inside_an_if_is_not_taken_for_a_typo(misplaced):
    nested = f'"if", count = "timer", at_most = 2, then = [{{ type = "{misplaced}" }}] }}, {{ type = "sink"'
    [problem] = problems(loads_toml, TOML.replace('"sink"', nested), fly.Deck)
    assert f'then[0].type: unknown type "{misplaced}" in this place; expected one of "damage", ' in problem


def item(**fields):
    return {"items": [Item(**{"name": "It", "depth": "deep", "effects": [Damage(1)]} | fields), *DECK.items]}


def between(path, high, value):
    return f"{path}: must be a whole number from 1 to {high}, not {value}"


STARTERS = "starter items, which are items with no cost, and the deck has"


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        (
            {"events": [PondEvent("Calm", [fly.Hurt(1)])]},
            "events: no event shrinks the timer, so a game might never end (F2)",
        ),
        ({"attacks": []}, "attacks: the Pondster needs at least one attack (F3)"),
        ({"pondsters": []}, "pondsters: the frogs need at least one Pondster to defeat (F3)"),
        ({"items": DECK.items[7:]}, f"items: 2 frogs need 4 {STARTERS} 3 (F3)"),
        ({"pondsters": [Pondster("It", 0)]}, between("pondsters[0].hit_points", 1000, 0)),
        (item(effects=[fly.Shrink(-1)]), between("items[0].effects[0].amount", 1000, -1)),
        (item(effects=[Damage(1)] * 11), "items[0].effects: has 11 entries; the limit is 10"),
        (item(cost=0), between("items[0].cost", 1000, 0)),
        (item(copies=0), between("items[0].copies", 2000, 0)),
        (item(copies=10**12), between("items[0].copies", 2000, 10**12)),
        (item(copies=1978), "the deck has 2,001 cards; the limit is 2,000"),
        (item(copies=2000), "the deck has 2,023 cards; the limit is 2,000"),
        (item(name=" "), "items[0].name: a name cannot be blank"),
        (item(name="sling"), 'items[1].name: "Sling" already names a different card, items[0]'),
        (item(text="x" * 1001), "items[0].text: has 1,001 characters; the limit is 1,000"),
        (item(art="x" * 1001), "items[0].art: has 1,001 characters; the limit is 1,000"),
        (item(depth=3), 'items[0].depth: expected a Depth, one of "surface", "shallow", "deep", not 3'),
        (item(effects=[Damage(True)]), "items[0].effects[0].amount: expected a whole number, not True"),
        ({"events": "Sun"}, 'events: expected a list, not "Sun"'),
    ],
)
def test_f2_a_deck_that_cannot_be_played_is_refused_with_the_reason(changes, expected):
    assert problems(attrs.evolve, DECK, **changes) == [expected]


def test_a_deck_may_reach_every_limit():
    deck = attrs.evolve(DECK, **item(copies=1977, cost=1000, text="x" * 1000, effects=[Damage(1000)] * 10))
    assert fly.view(deal(deck=deck), 0).shop_deck_count == 1977 + 3 - 2


def test_a_name_of_the_greatest_length_still_means_one_card():
    twins = [Item("x" * 200, "deep", [Damage(amount)]) for amount in (1, 2)]
    [problem] = problems(attrs.evolve, DECK, items=[*twins, *DECK.items])
    assert problem.endswith("already names a different card, items[0]")


def test_a_deck_lists_all_its_faults():
    found = problems(
        fly.Deck, items=[Item("", "deep", [Damage(0)], cost=0)], events=[], attacks=[7], pondsters=[]
    )
    paths = [
        "attacks[0]",
        "items[0].name",
        "items[0].cost",
        "items[0].effects[0].amount",
        "items",
        "events",
        "pondsters",
    ]
    assert [problem.partition(":")[0] for problem in found] == paths


def test_f3_a_config_lists_all_its_faults():
    assert problems(fly.Config, players=5, first=4, hit_points=0, timer=1001, deck="mine") == [
        "players: must be a whole number from 2 to 4, not 5",
        "first: must be a whole number from 0 to 3, not 4",
        between("hit_points", 1000, 0),
        between("timer", 1000, 1001),
        'deck: expected a Deck, not "mine"',
    ]
    assert problems(fly.Config, first=2) == ["first: must be a whole number from 0 to 1, not 2"]
    assert problems(fly.Config, players=True) == ["players: must be a whole number from 2 to 4, not True"]


def test_f3_the_deck_needs_two_starters_for_each_frog():
    deck = attrs.evolve(DECK, items=DECK.items[:7])
    assert attrs.evolve(fly.Config(deck=deck), players=3).players == 3
    assert problems(fly.Config, players=4, deck=deck) == [f"deck: 4 frogs need 8 {STARTERS} 7 (F3)"]


def test_a_configs_repr_is_short_for_the_built_in_deck():
    assert repr(fly.Config()) == "Config(players=2, first=0, hit_points=10, timer=8, deck=standard_deck())"
    assert repr(DECK) in repr(fly.Config(deck=DECK))


def test_f1_a_face_has_its_cards_printed_depth_wherever_it_lies():
    view = fly.view(deal(deck=attrs.evolve(DECK), attack=fly.AtDepth("Nip", "deep")), 0)
    assert (view.attack.card.depth, view.attack.depth, view.pondster.card.depth) == ("surface", "deep", None)


@pytest.mark.parametrize(("depth", "quoted"), [("wet", '"wet"'), (3, "3")])
def test_a_depth_that_is_none_of_the_three_is_quoted_back(depth, quoted):
    [problem] = problems(attrs.evolve, DECK, **item(depth=depth))
    assert problem.startswith("items[0].depth: ")
    assert quoted in problem


def test_a_subclass_plays_and_saves_as_its_parent():
    class Pierce(Damage): ...

    class Relic(Item): ...

    class Drought(fly.Shrink): ...

    mine = attrs.evolve(DECK, items=[Relic("It", "deep", [Pierce(1)]), *DECK.items])
    assert mine == attrs.evolve(DECK, **item()) == loads(dumps(mine), fly.Deck)
    assert attrs.evolve(DECK, events=[PondEvent("Sun", [Drought()])]).events == DECK.events[-1:]


def test_a_pickled_deck_hashes_and_plays_as_it_did():
    twin = pickle.loads(pickle.dumps(DECK))
    assert {DECK: "found"}[twin] == "found"
    assert fly.view(deal(deck=twin), 0) == fly.view(deal(), 0)
