"""Splashes, empty decks and the end: F12 to F14."""

import attrs
import pytest

from bubblegames import Outcome, Tick, fly
from bubblegames.fly import Discard, Draw, EndTurn, Hit, Hurt, Reveal, Use
from tests.fly.pond import DECK, deal, deck_with, holding, names, play, refused, revealed, slots, told


def test_f12_after_an_events_splash_the_attack_does_not_drop():
    state, events = revealed(
        event=[Hurt(5)], attack=[Hurt(1, "all")], hit_points=[3], items=[["Sling", "Rock"]]
    )
    assert told(events)[1:] == [
        ("FrogHurt", 0, 3, 0),
        ("Splashed", 0),
        ("ItemDiscarded", 0, "Sling", 0),
        ("ItemDiscarded", 0, "Rock", 1),
        ("TimerShrank", 1, 7),
        ("TurnEnded", 0, 0),
        ("TurnBegan", 1),
    ]
    view = fly.view(state, 0)
    assert (view.frogs[0], view.attack.depth) == (fly.Frog(0, True, (None, None)), "surface")


def test_f12_a_used_up_attack_is_replaced_before_the_turn_ends():
    _, events = revealed(
        attack=[Hurt(3)], pondster=[Hurt(1, "all")], depth="deep", hit_points=[3], items=[[]]
    )
    assert [kind for kind, *_ in told(events)][-5:] == [
        "TimerShrank",
        "AttackDiscarded",
        "AttackPlaced",
        "TurnEnded",
        "TurnBegan",
    ]


def test_f12_a_pondsters_own_effect_can_splash_a_frog():
    state, _ = revealed(pondster=[Hurt(1)], hit_points=[1])
    assert (state.current, state.phase, state.hit_points) == (1, "reveal", (0, 10))


def test_f12_a_frogs_own_item_ends_its_turn_and_its_damage_is_lost():
    state = holding("It", "Sling", deck=deck_with(item=[Hurt(2), fly.Damage(9)]), hit_points=[2])
    state, events = play(state, Use(0, 0))
    assert (state.current, state.damage, slots(state)) == (1, 0, [None, None])
    assert told(events, fly.TurnEnded) == [("TurnEnded", 0, 9)]


def test_f12_a_splashed_frog_is_beyond_hurt_and_healing():
    state, events = revealed(event=[Hurt(1), fly.Gain(5), Hurt(1)], hit_points=[1])
    assert (state.hit_points[0], state.timer, len(told(events, fly.FrogHurt))) == (0, 7, 1)


def test_f12_a_splashed_frog_starts_its_next_turn_with_full_hit_points():
    state, _ = revealed(3, event=[Hurt(1, "others")], hit_points=[5, 2, 1])
    assert (state.hit_points, state.current, state.phase) == ((5, 1, 0), 0, "draw")
    state = attrs.evolve(play(state, EndTurn(0))[0], phase=fly.Phase.HIT)
    assert state.hit_points == (5, 1, 0)
    state, events = play(state, EndTurn(1))
    assert (state.hit_points, events[-1], slots(state, 2)) == ((5, 1, 10), fly.Revived(2, 10), [None, None])


def test_f12_frogs_that_splash_together_cost_one_each():
    state, _ = revealed(3, event=[Hurt(1, "all")], hit_points=[1, 1, 1])
    assert (state.timer, state.current, state.hit_points) == (5, 1, (0, 10, 0))


@pytest.mark.parametrize(("before", "healed"), [(9, [("FrogHealed", 0, 1, 10)]), (10, [])])
def test_f12_hit_points_never_exceed_the_start(before, healed):
    state, events = revealed(event=[fly.Gain(3)], hit_points=[before])
    assert (state.hit_points[0], told(events, fly.FrogHealed)) == (10, healed)


def test_f13_the_team_deck_is_reshuffled_in_the_middle_of_a_draw():
    state = holding("Sling", "Spear", players=4, team_deck=["Pin"], team_discards=["Rock"])
    state, events = play(state, Draw(0))
    assert told(events)[:-1] == [("ItemDrawn", 0, "Pin"), ("Reshuffled", "team", 1), ("ItemDrawn", 0, "Rock")]
    assert fly.view(state, 0).team == fly.Pile(0, ())


@pytest.mark.parametrize(("spare", "phase"), [(1, "equip"), (0, "use")])
def test_f13_fewer_cards_are_drawn_when_the_discard_pile_is_empty_too(spare, phase):
    deck = attrs.evolve(DECK, items=DECK.items[: 4 + spare])
    state, events = play(deal(deck=deck, phase="draw"), Draw(0))
    assert (len(fly.view(state, 0).pending), state.phase, told(events, fly.Reshuffled)) == (spare, phase, [])


def test_f13_events_and_attacks_are_reshuffled_when_a_card_is_needed():
    weather = ["Calm", "Calm", "Calm", "Sun"]
    state, events = play(
        deal(event_discards=weather, attack="Gulp", attack_discards=["Nip", "Slap"]), Reveal(0)
    )
    assert told(events, fly.Reshuffled) == [("Reshuffled", "events", 4), ("Reshuffled", "attacks", 3)]
    view = fly.view(state, 0)
    assert (view.events.count, len(view.events.discards), view.attacks) == (3, 1, fly.Pile(2, ()))


def test_f13_each_reshuffle_is_a_new_order():
    deck = attrs.evolve(DECK, events=[fly.PondEvent(name, [fly.Shrink()]) for name in "abcdef"])
    state, orders = fly.new(fly.Config(deck=deck, timer=99, hit_points=99), seed=0), set()
    for turn in range(24):
        state = fly.step(fly.step(state, Reveal(turn % 2)).state, EndTurn(turn % 2)).state
        if turn % 6 == 5:
            orders.add("".join(names(fly.view(state, 0).events.discards)))
    assert len(orders) == 4
    assert all(sorted(order) == list("abcdef") for order in orders)


def test_f13_four_frogs_that_draw_every_turn_play_on_to_an_end():
    state, draws = fly.new(fly.Config(players=4), seed=2), 0
    while fly.to_act(state):
        legal = fly.legal_actions(state, state.current)
        draws += isinstance(legal[0], Draw)
        action = next(a for a in legal if isinstance(a, Reveal | Draw | Discard | EndTurn))
        state = fly.step(state, action).state
    assert draws > 4
    assert fly.outcome(state).reason == "timer_ran_out"


def won():
    return play(holding(players=3, pondster="Pike", damage=9), Hit(0, 7))


def test_f14_all_win_as_soon_as_the_last_pondster_is_defeated():
    state, events = won()
    assert fly.outcome(state) == events[-1].outcome == Outcome((0, 1, 2), (3, 3, 3), "pondsters_defeated")
    assert (fly.to_act(state), fly.legal_actions(state, 0), fly.view(state, 0).pondster) == ((), (), None)


@pytest.mark.parametrize("action", [Reveal(0), Hit(0, 1), EndTurn(0), EndTurn(9), Tick(0)])
def test_f14_nothing_is_played_after_the_end(action):
    assert refused(won()[0], action) == ("game_over", None)


def test_f14_all_lose_when_the_timer_runs_out_and_score_the_pondsters_defeated():
    state, events = revealed(event=[fly.Shrink(3), fly.Gain(1)], timer=2, hit_points=[5])
    assert told(events)[1:-1] == [("TimerShrank", 2, 0), ("FrogHealed", 0, 1, 6)]
    assert fly.outcome(state) == Outcome((), (0, 0), "timer_ran_out")
    state, _ = play(deal(pondster="Pike", timer=1, event_deck=["Sun"]), Reveal(0))
    assert fly.outcome(state).scores == (2, 2)
    assert fly.outcome(deal()) is None


def test_f14_one_card_splashes_three_frogs_at_timer_2_and_there_is_one_ending():
    state, events = revealed(3, attack=[Hurt(1, "all")], depth="deep", hit_points=[1, 1, 1], timer=2)
    assert told(events, fly.Splashed, fly.TimerShrank, fly.TurnEnded, fly.GameEnded) == [
        ("Splashed", 0),
        ("TimerShrank", 1, 1),
        ("Splashed", 1),
        ("TimerShrank", 1, 0),
        ("Splashed", 2),
        ("GameEnded", Outcome((), (0, 0, 0), "timer_ran_out")),
    ]
    assert (state.timer, state.hit_points, type(events[-2])) == (0, (0, 0, 0), fly.AttackPlaced)


def test_f14_an_item_that_empties_the_timer_loses_before_its_damage_is_spent():
    state = holding("It", deck=deck_with(item=[fly.Damage(9), fly.Shrink()]), timer=1, pondster="Pike")
    assert fly.outcome(play(state, Use(0, 0))[0]).winners == ()
