"""The deal, the turn and its items: F3 to F8."""

import pytest

from bubblegames import Tick, dumps, fly, loads
from bubblegames.fly import AtDepth, Discard, Draw, EndTurn, Equip, Hit, Reveal, Use
from tests.fly.pond import (
    DECK,
    PIN,
    ROCK,
    SLING,
    SPEAR,
    SWORD,
    deal,
    holding,
    names,
    play,
    refused,
    revealed,
    slots,
    told,
)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_f3_the_deal(players):
    state = fly.new(fly.Config(players=players), seed=5)
    view, deck = fly.view(state, 0), fly.standard_deck()
    assert [(frog.hit_points, frog.splashed) for frog in view.frogs] == [(10, False)] * players
    for item in (item for frog in view.frogs for item in frog.slots):
        printed = deck.items[item.card.id]
        assert (item.depth, item.status, printed.cost) == (printed.depth, "ready", None)
    assert (view.timer, view.max_timer, view.max_hit_points, view.current) == (8, 8, 10, 0)
    assert (view.phase, view.damage, view.shop_damage, view.bonus) == ("reveal", 0, 0, 0)
    assert (view.pondster.card.name, view.pondster.damage) == (deck.pondsters[0].name, 0)
    assert (view.pondsters_defeated, view.pondster_count, view.pending, view.bought) == (0, 4, (), ())
    assert view.attack.depth == deck.attacks[view.attack.card.id].depth
    assert [(b.cost, b.damage) for b in view.shop] == [(deck.items[b.card.id].cost, 0) for b in view.shop]
    assert (view.team, view.shop_deck_count) == (fly.Pile(10 - 2 * players, ()), 15)
    assert (view.events, view.attacks, view.outcome) == (fly.Pile(15, ()), fly.Pile(8, ()), None)
    fly.validate(state)


def test_f3_play_starts_with_first_and_goes_round():
    state = fly.new(fly.Config(players=3, first=1, hit_points=30, timer=20, deck=DECK), seed=1)
    assert (state.hit_points, state.timer) == ((30, 30, 30), 20)
    for frog in (1, 2, 0, 1):
        assert fly.to_act(state) == (frog,)
        assert fly.legal_actions(state, (frog + 1) % 3) == ()
        assert refused(state, Reveal((frog + 1) % 3)) == ("not_your_turn", "F3")
        state, _ = play(state, Reveal(frog), EndTurn(frog))


def test_f3_every_deck_is_shuffled_by_the_seed():
    config = fly.Config(deck=DECK)
    assert fly.new(config, seed=3) == fly.new(config, seed=3) == fly.new(config, seed=3, setup=fly.Setup())
    views = [fly.view(play(fly.new(config, seed=seed), Reveal(0))[0], 0) for seed in range(12)]
    assert len({view.shop[0].card for view in views}) > 1
    assert len({view.attack.card for view in views}) > 1
    assert len({view.events.discards for view in views}) > 1
    assert len({view.frogs[1].slots for view in views}) > 1


def test_f3_everything_is_open_but_the_order_of_the_decks():
    table = {"items": [["Sling"], ["Rock"]], "shop": ["Sword", "Bomb"], "attack": "Nip"}
    one = deal(seed=1, event_deck=["Sun"], team_deck=["Pin"], attack_deck=["Gulp"], **table)
    other = deal(seed=2, event_deck=["Calm"], team_deck=["Balm"], attack_deck=["Slap"], **table)
    assert len({fly.view(state, viewer) for state in (one, other) for viewer in (0, 1, None)}) == 1


def test_f4_reveal_resolves_the_event_and_then_the_attack():
    state, events = play(deal(event_deck=["Sun"], attack="Nip"), Reveal(0))
    assert told(events) == [
        ("EventRevealed", 0, "Sun"),
        ("TimerShrank", 1, 7),
        ("AttackDropped", "Nip", "shallow"),
        ("FrogHurt", 0, 1, 9),
        ("PhaseBegan", "draw"),
    ]
    assert names(fly.view(state, 0).events.discards) == ["Sun"]


@pytest.mark.parametrize("action", [Draw(0), Equip(0, 0, 0), Discard(0, 0), Use(0, 0), Hit(0, 1), EndTurn(0)])
def test_f4_the_reveal_cannot_be_skipped(action):
    assert fly.legal_actions(deal(), 0) == (Reveal(0),)
    assert refused(deal(), action) == ("reveal_first", "F4")


def test_f4_no_step_is_returned_to():
    state = holding("Sling", "Spear")
    assert fly.legal_actions(state, 0) == (Draw(0), Use(0, 0), Use(0, 1), EndTurn(0))
    assert refused(state, Reveal(0)) == ("already_revealed", "F4")
    state, _ = play(state, Use(0, 0))
    assert refused(state, Draw(0)) == ("too_late_to_draw", "F4")
    state, _ = play(state, Hit(0, 2))
    assert refused(state, Use(0, 1)) == ("too_late_to_use", "F4")
    assert fly.legal_actions(state, 0) == (EndTurn(0),)


def test_f4_every_later_step_may_be_skipped():
    state, events = play(holding("Sling"), EndTurn(0))
    assert told(events) == [("TurnEnded", 0, 0), ("TurnBegan", 1)]
    assert (state.current, state.phase) == (1, "reveal")


def test_f4_time_changes_nothing():
    state = holding("Sling")
    assert fly.step(state, Tick(0)) == fly.step(state, Tick(86_400_000)) == (state, ())


@pytest.mark.parametrize(("item", "uses"), [("Sling", 3), ("Spear", 2), ("Rock", 1)])
def test_f5_surface_shallow_and_deep_items_work_three_times_twice_and_once(item, uses):
    state = holding(item, attack="Nip", event_deck=["Calm"] * 3, attack_deck=["Slap"])
    for _ in range(uses):
        assert slots(state)[0] is not None
        state, _ = play(state, Use(0, 0))
        assert state.damage > 0
        state, _ = play(state, EndTurn(0), Reveal(1), EndTurn(1), Reveal(0))
    assert slots(state) == [None, None]
    assert names(fly.view(state, 0).team.discards) == [item]


def test_f5_an_item_works_as_it_drops_into_the_pond():
    _, events = play(holding(None, "Rock"), Use(0, 1))
    assert told(events) == [
        ("PhaseBegan", "use"),
        ("ItemUsed", 0, "Rock", 1, None, None),
        ("ItemDiscarded", 0, "Rock", 1),
        ("DamageGained", 0, 5, False, 5),
    ]


def test_f6_an_attack_hurts_whichever_frog_is_current():
    state = deal(attack="Nip", event_deck=["Calm"] * 3)
    state, _ = play(state, Reveal(0), EndTurn(0), Reveal(1))
    assert (state.hit_points, fly.view(state, 0).attack.depth) == ((9, 9), "deep")


def test_f6_a_used_up_attack_is_replaced_at_once_and_first_drops_next_turn():
    state, events = play(deal(attack="Gulp", attack_deck=["Slap"], event_deck=["Calm"] * 2), Reveal(0))
    assert told(events)[1:-1] == [
        ("AttackDropped", "Gulp", None),
        ("FrogHurt", 0, 4, 6),
        ("AttackDiscarded", "Gulp"),
        ("AttackPlaced", "Slap", "shallow"),
    ]
    assert play(state, EndTurn(0), Reveal(1))[0].hit_points == (6, 8)


def test_f6_a_pondsters_own_effects_follow_its_attack():
    _, events = revealed(attack=[fly.Hurt(1)], pondster=[fly.Hurt(2)])
    assert told(events)[2:] == [
        ("FrogHurt", 0, 1, 9),
        ("PondsterActed", "It"),
        ("FrogHurt", 0, 2, 7),
        ("PhaseBegan", "draw"),
    ]


def drawn():
    return play(holding("Sling", team_deck=["Rock", "Pin"]), Draw(0))


def test_f7_draw_takes_two_cards_from_the_team_deck():
    state, events = drawn()
    assert told(events) == [("ItemDrawn", 0, "Rock"), ("ItemDrawn", 0, "Pin"), ("PhaseBegan", "equip")]
    assert fly.legal_actions(state, 0) == (
        *(Equip(0, ROCK, 0), Equip(0, ROCK, 1), Discard(0, ROCK)),
        *(Equip(0, PIN, 0), Equip(0, PIN, 1), Discard(0, PIN)),
    )


@pytest.mark.parametrize("action", [Reveal(0), Draw(0), Use(0, 0), Hit(0, 1), EndTurn(0)])
def test_f7_nothing_else_is_allowed_until_both_are_dealt_with(action):
    state, _ = drawn()
    assert refused(state, action) == ("drawn_cards_waiting", "F7")
    assert refused(play(state, Discard(0, PIN))[0], action) == ("drawn_cards_waiting", "F7")


def test_f7_equipping_discards_what_was_there():
    state, events = play(drawn()[0], Equip(0, PIN, 0))
    assert told(events) == [("ItemDiscarded", 0, "Sling", 0), ("ItemEquipped", 0, "Pin", 0, "surface")]
    state, events = play(state, Discard(0, ROCK))
    assert told(events) == [("ItemDiscarded", 0, "Rock", None), ("PhaseBegan", "use")]
    assert slots(state) == [("Pin", "surface"), None]
    assert names(fly.view(state, 0).team.discards) == ["Sling", "Rock"]


def test_f7_the_second_card_may_replace_the_first():
    state, _ = play(drawn()[0], Equip(0, ROCK, 1), Equip(0, PIN, 1))
    assert slots(state) == [("Sling", "surface"), ("Pin", "surface")]


def test_f7_a_frog_draws_once_a_turn():
    state, _ = play(drawn()[0], Discard(0, ROCK), Discard(0, PIN))
    assert refused(state, Draw(0)) == ("too_late_to_draw", "F4")


def test_f7_there_is_no_hand_and_there_are_two_slots():
    assert refused(holding("Sling"), Discard(0, SLING)) == ("not_waiting", "F7")
    assert refused(drawn()[0], Equip(0, SPEAR, 0)) == ("not_waiting", "F7")
    assert refused(drawn()[0], Equip(0, ROCK, 2)) == ("no_such_slot", "F7")


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_f8_each_item_once_a_turn_in_any_order(order):
    state, _ = play(holding("Sling", "Spear"), Use(0, order[0]))
    assert refused(state, Use(0, order[0])) == ("already_used", "F8")
    assert [action for action in fly.legal_actions(state, 0) if isinstance(action, Use)] == [Use(0, order[1])]
    state, _ = play(state, Use(0, order[1]))
    assert (state.damage, slots(state)) == (5, [("Sling", "shallow"), ("Spear", "deep")])
    assert [[item.status for item in frog.slots] for frog in fly.view(state, 1).frogs] == [
        ["used", "used"],
        ["ready", "ready"],
    ]


def test_f8_an_empty_slot_cannot_be_used():
    assert refused(holding("Sling"), Use(0, 1)) == ("empty_slot", "F8")
    assert refused(holding("Sling"), Use(0, 2)) == ("no_such_slot", "F7")


@pytest.mark.parametrize(
    "way",
    [
        [Draw(0), Equip(0, SPEAR, 1), Discard(0, PIN)],
        [Use(0, 0), Hit(0, 3, SWORD), Equip(0, SWORD, 1)],
    ],
    ids=["drawn", "bought"],
)
def test_f8_a_new_item_waits_for_the_frogs_next_turn_even_across_a_save(way):
    state, _ = play(holding(AtDepth("Rock", "surface"), team_deck=["Spear", "Pin"], attack="Nip"), *way)
    state, use = loads(dumps(state), fly.State), Use(0, 1)
    assert fly.view(state, 0).frogs[0].slots[1].status == "fresh"
    assert use not in fly.legal_actions(state, 0)
    assert refused(state, use) == (("just_equipped", "F8") if Draw(0) in way else ("too_late_to_use", "F4"))
    state, _ = play(state, EndTurn(0), Reveal(1), EndTurn(1), Reveal(0))
    assert fly.check(state, use) is None
